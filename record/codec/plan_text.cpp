#include "record/codec/plan_text.h"

#include "core/json_reader.h"
#include "record/codec/stored_json.h"

namespace ferrule::record {
namespace {

/// The index of the quote that ends the string which starts at `start`.
std::size_t endOfString(std::string_view text, std::size_t start) {
    auto at = start + 1;
    while (at < text.size() && text[at] != '"') {
        at += text[at] == '\\' ? 2 : 1;
    }
    return at;
}

/// Calls `visit` with the index and the depth of each bracket, comma and string, until it returns false. A
/// bracket has the depth of what it encloses.
template <typename Visit>
void forEachMark(std::string_view text, const Visit& visit) {
    int depth = 0;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const char letter = text[at];
        const bool opens = letter == '[' || letter == '{';
        const bool closes = letter == ']' || letter == '}';
        depth += opens ? 1 : 0;
        if ((opens || closes || letter == ',' || letter == '"') && !visit(at, depth)) {
            return;
        }
        depth -= closes ? 1 : 0;
        if (letter == '"') {
            at = endOfString(text, at);
        }
    }
}

/// The index of the bracket that opens the top level's "links".
std::size_t startOfLinks(std::string_view payload) {
    std::size_t start = payload.size();
    bool isNamed = false;
    forEachMark(payload, [&](std::size_t at, int depth) {
        if (isNamed && payload[at] == '[') {
            start = at;
            return false;
        }
        isNamed = depth == 1 && payload.substr(at).starts_with(R"("links")");
        return true;
    });
    return start;
}

} // namespace

PlanText splitPlan(std::string_view payload) {
    PlanText plan;
    const auto start = startOfLinks(payload);
    const auto list = payload.substr(start);
    std::size_t last = 0; // The bracket or the comma before the next link.
    forEachMark(list, [&](std::size_t at, int depth) {
        if (depth != 1 || (list[at] != ',' && list[at] != ']')) {
            return true;
        }
        const auto text = list.substr(last + 1, at - last - 1);
        const bool isEmptyList =
            last == 0 && list[at] == ']' && text.find_first_not_of(" \t\r\n") == std::string_view::npos;
        if (!isEmptyList) {
            plan.links.push_back(text);
        }
        last = at;
        return list[at] == ',';
    });
    // The parser checks all that is not a link, including that the list was found and closed.
    plan.rest = parsedAs<PlanRevision>(std::string(payload.substr(0, start + 1)).append(list.substr(last)));
    if (!plan.rest.links.empty()) {
        throw Failure("its links cannot be told apart");
    }
    return plan;
}

Link linkIn(std::string_view text) {
    return parsedAs<Link>(text);
}

} // namespace ferrule::record
