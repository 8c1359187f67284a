#include "core/json.h"

namespace ferrule {

bool nestsTooDeeply(std::string_view text) {
    constexpr int deepest = 32;
    int depth = 0;
    bool inString = false;
    for (std::size_t index = 0; index < text.size() && depth <= deepest; ++index) {
        const char letter = text[index];
        if (inString && letter == '\\') {
            ++index;
        } else if (letter == '"') {
            inString = !inString;
        } else if (!inString) {
            depth += static_cast<int>(letter == '[' || letter == '{') -
                     static_cast<int>(letter == ']' || letter == '}');
        }
    }
    return depth > deepest;
}

Json objectIn(std::string_view text) {
    auto value = nestsTooDeeply(text) ? Json() : Json::parse(text, nullptr, false);
    return value.is_object() ? value : Json();
}

std::string textOf(const Json& value) {
    return value.dump(-1, ' ', false, Json::error_handler_t::replace);
}

Json orNull(const std::string& text) {
    return text.empty() ? Json() : Json(text);
}

} // namespace ferrule
