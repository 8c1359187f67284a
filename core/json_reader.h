#pragma once

#include "core/id.h"
#include "core/names.h"

#include <simdjson.h>

#include <functional>
#include <vector>

namespace ferrule {

/// One value of a JSON text, which is read straight into structs. This is for the record, of which a site has
/// millions of texts: simdjson reads them several times as fast as a `Json` tree can be built.
///
/// A struct is read by a `readJson(const JsonReader&, Struct&)` in its own namespace. Methods throw Failure.
class JsonReader {
public:
    explicit JsonReader(simdjson::dom::element element) : element_(element) {}

    /// Reads a field that must be there. Fields that nobody asks for, such as a later version's, are ignored.
    template <typename T>
    void operator()(std::string_view name, T& value) const {
        at(name).readInto(value);
    }

    /// Leaves the value as it is if the field is absent.
    template <typename T>
    void optional(std::string_view name, T& value) const {
        if (const auto field = find(name)) {
            field->readInto(value);
        }
    }

    /// A field that is always written, and that earlier versions did not have.
    template <typename T>
    void defaulted(std::string_view name, T& value) const {
        optional(name, value);
    }

    [[nodiscard]] JsonReader at(std::string_view name) const;
    [[nodiscard]] JsonReader at(std::size_t index) const;

    template <typename Visit>
    void forEachItem(const Visit& visit) const {
        for (const auto item : list()) {
            visit(JsonReader(item));
        }
    }

    template <typename T>
    [[nodiscard]] T as() const {
        T value{};
        readInto(value);
        return value;
    }

    template <typename T>
    void readInto(T& value) const {
        if constexpr (std::is_base_of_v<std::string, T>) {
            value.assign(text());
        } else if constexpr (std::is_same_v<T, bool>) {
            value = truth();
        } else if constexpr (std::is_integral_v<T>) {
            value = static_cast<T>(wholeNumber());
        } else if constexpr (std::is_floating_point_v<T>) {
            value = number();
        } else if constexpr (NamedEnum<T>) {
            value = namedValue<T>();
        } else if constexpr (requires { value.has_value(); }) {
            value.reset();
            if (!element_.is_null()) {
                value = as<typename T::value_type>();
            }
        } else if constexpr (requires { typename T::mapped_type; }) {
            readMap(value);
        } else if constexpr (requires { value.clear(); }) {
            value.clear();
            forEachItem(
                [&](const JsonReader& it) { value.insert(value.end(), it.as<typename T::value_type>()); });
        } else if constexpr (requires { std::tuple_size<T>::value; }) {
            std::size_t index = 0;
            std::apply([&](auto&... parts) { (at(index++).readInto(parts), ...); }, value);
        } else {
            readJson(*this, value);
        }
    }

private:
    template <typename Enum>
    [[nodiscard]] Enum namedValue() const {
        const auto found = named<Enum>(text());
        if (!found) {
            failForUnknownName();
        }
        return *found;
    }

    /// A map with texts for keys is an object, and any other is a list of pairs.
    template <typename Map>
    void readMap(Map& map) const {
        using Key = typename Map::key_type;
        map.clear();
        if constexpr (std::is_base_of_v<std::string, Key>) {
            for (const auto field : object()) {
                map.insert_or_assign(map.end(), Key(std::string(field.key)),
                                     JsonReader(field.value).as<typename Map::mapped_type>());
            }
        } else {
            forEachItem([&](const JsonReader& it) {
                map.insert(it.as<std::pair<Key, typename Map::mapped_type>>());
            });
        }
    }

    [[nodiscard]] std::optional<JsonReader> find(std::string_view name) const;
    [[nodiscard]] simdjson::dom::object object() const;
    [[nodiscard]] simdjson::dom::array list() const;
    [[nodiscard]] std::string_view text() const;
    [[nodiscard]] bool truth() const;
    [[nodiscard]] std::int64_t wholeNumber() const;
    [[nodiscard]] double number() const;
    [[noreturn]] void failForUnknownName() const;

    simdjson::dom::element element_;
};

/// The value is valid only while `visit` runs, and `visit` must not parse another text. Throws Failure unless
/// the text is JSON of at most 32 levels.
void withParsedJson(std::string_view text, const std::function<void(const JsonReader&)>& visit);

template <typename T>
[[nodiscard]] T parsedAs(std::string_view text) {
    T value{};
    withParsedJson(text, [&](const JsonReader& root) { root.readInto(value); });
    return value;
}

} // namespace ferrule
