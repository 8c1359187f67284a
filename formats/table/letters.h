#pragma once

#include <initializer_list>
#include <string>
#include <string_view>

/// Small steps on text that many readers take. None depends on the locale.
namespace ferrule::formats {

constexpr bool isDigit(char letter) {
    return letter >= '0' && letter <= '9';
}

constexpr bool isUpper(char letter) {
    return letter >= 'A' && letter <= 'Z';
}

constexpr bool isLower(char letter) {
    return letter >= 'a' && letter <= 'z';
}

/// Whether the whole of `word` is one of the words.
[[nodiscard]] bool isAmong(std::string_view word, std::initializer_list<std::string_view> words);

/// Turns each line break and tab into a space.
[[nodiscard]] std::string onOneLine(std::string text);

/// Takes one line ending off the front of the text, if it starts with one.
void skipLineEnding(std::string_view& text);

} // namespace ferrule::formats
