#include "core/json_reader.h"

#include <fmt/core.h>

#include <cmath>

namespace ferrule {
namespace {

template <typename T>
T valueOf(simdjson::dom::element element, const char* kind) {
    T value{};
    if (element.get(value) != simdjson::SUCCESS) {
        throw Failure(fmt::format("a value is not {}", kind));
    }
    return value;
}

} // namespace

// If a name stands twice, the last one counts, as it does in a `Json` tree.
std::optional<JsonReader> JsonReader::find(std::string_view name) const {
    std::optional<JsonReader> found;
    const auto fields = object();
    for (auto field = fields.begin(), end = fields.end(); field != end; ++field) {
        if (field.key_equals(name)) {
            found.emplace(field.value());
        }
    }
    return found;
}

JsonReader JsonReader::at(std::string_view name) const {
    const auto field = find(name);
    if (!field) {
        throw Failure(fmt::format("the field '{}' is missing", name));
    }
    return *field;
}

JsonReader JsonReader::at(std::size_t index) const {
    simdjson::dom::element item;
    if (list().at(index).get(item) != simdjson::SUCCESS) {
        throw Failure("a list is too short");
    }
    return JsonReader(item);
}

simdjson::dom::object JsonReader::object() const {
    return valueOf<simdjson::dom::object>(element_, "an object");
}

simdjson::dom::array JsonReader::list() const {
    return valueOf<simdjson::dom::array>(element_, "a list");
}

std::string_view JsonReader::text() const {
    return valueOf<std::string_view>(element_, "a text");
}

bool JsonReader::truth() const {
    return valueOf<bool>(element_, "true or false");
}

std::int64_t JsonReader::wholeNumber() const {
    if (!element_.is_double()) {
        return valueOf<std::int64_t>(element_, "a whole number");
    }
    // Another program may write a whole number as 20.0.
    constexpr double largest = 9e18;
    if (std::abs(number()) > largest) {
        throw Failure("a number is too large");
    }
    return static_cast<std::int64_t>(number());
}

double JsonReader::number() const {
    return valueOf<double>(element_, "a number");
}

void JsonReader::failForUnknownName() const {
    throw Failure("unknown value " + simdjson::minify(element_));
}

void withParsedJson(std::string_view text, const std::function<void(const JsonReader&)>& visit) {
    constexpr std::size_t deepest = 32;
    // A parser keeps its memory for the next text, so a large text gets one of its own.
    constexpr std::size_t largestUsual = std::size_t{256} << 10U;
    thread_local simdjson::dom::parser forUsual;
    simdjson::dom::parser forLarge;
    auto& parser = text.size() > largestUsual ? forLarge : forUsual;
    simdjson::dom::element root;
    auto status = simdjson::SUCCESS;
    if (parser.capacity() == 0) {
        status = parser.allocate(std::max(text.size(), largestUsual), deepest + 1);
    }
    if (status == simdjson::SUCCESS) {
        status = parser.parse(text.empty() ? "" : text.data(), text.size()).get(root);
    }
    if (status == simdjson::MEMALLOC) {
        throw std::bad_alloc();
    }
    if (status != simdjson::SUCCESS) {
        throw Failure(status == simdjson::DEPTH_ERROR ? "it is nested too deeply" : "it is not JSON");
    }
    visit(JsonReader(root));
}

} // namespace ferrule
