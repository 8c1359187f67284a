#include "formats/table/letters.h"

#include <algorithm>

namespace ferrule::formats {

bool isAmong(std::string_view word, std::initializer_list<std::string_view> words) {
    return std::ranges::find(words, word) != words.end();
}

std::string onOneLine(std::string text) {
    std::ranges::replace_if(
        text, [](char it) { return it == '\n' || it == '\r' || it == '\t'; }, ' ');
    return text;
}

void skipLineEnding(std::string_view& text) {
    // The first is what a Windows script writes when it converts its line endings twice.
    for (const std::string_view ending : {"\r\r\n", "\r\n", "\n", "\r"}) {
        if (text.starts_with(ending)) {
            text.remove_prefix(ending.size());
            return;
        }
    }
}

} // namespace ferrule::formats
