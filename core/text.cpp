#include "core/text.h"

#include "core/result.h"

#include <unicode/locid.h>
#include <unicode/normalizer2.h>
#include <unicode/uchar.h>
#include <unicode/utf8.h>

#include <algorithm>
#include <array>

namespace ferrule {
namespace {

/// Returns the character at `offset` and moves `offset` past it. Negative for bytes that are not UTF-8.
UChar32 nextCharacter(std::string_view text, std::size_t& offset) {
    UChar32 character = 0;
    U8_NEXT(text.data(), offset, text.size(), character);
    return character;
}

std::string withLettersMoved(std::string_view text, char from, char to) {
    std::string moved(text);
    for (auto& letter : moved) {
        if (letter >= from && letter < from + 26) {
            letter = static_cast<char>(letter - from + to);
        }
    }
    return moved;
}

} // namespace

std::string trimmed(std::string_view text) {
    constexpr std::array<std::string_view, 7> spaces{" ", "\t", "\r", "\n", "\u00A0", "\u200B", "\uFEFF"};
    const auto isPlain = [](char it) { return it > ' ' && it <= '~'; };
    if (text.empty() || (isPlain(text.front()) && isPlain(text.back()))) {
        return std::string(text);
    }
    for (std::size_t before = 0; before != text.size();) {
        before = text.size();
        for (const auto space : spaces) {
            text.remove_prefix(text.starts_with(space) ? space.size() : 0);
            text.remove_suffix(text.ends_with(space) ? space.size() : 0);
        }
    }
    return std::string(text);
}

std::string lowerCase(std::string_view text) {
    return withLettersMoved(text, 'A', 'a');
}

std::string upperCase(std::string_view text) {
    return withLettersMoved(text, 'a', 'A');
}

std::string folded(std::string_view text) {
    if (isAscii(text)) {
        return upperCase(text);
    }
    UErrorCode status = U_ZERO_ERROR;
    const auto* folder = icu::Normalizer2::getNFKCCasefoldInstance(status);
    if (U_FAILURE(status) != 0) {
        throw Failure(std::string("the Unicode library cannot start: ") + u_errorName(status));
    }
    std::string result;
    folder->normalize(icu::UnicodeString::fromUTF8(text), status)
        .toUpper(icu::Locale::getRoot())
        .toUTF8String(result);
    return result;
}

std::string inCountingOrder(const std::string& text) {
    constexpr std::size_t width = 8;
    std::string key;
    for (std::size_t at = 0; at < text.size();) {
        const auto digits = std::min(text.find_first_not_of("0123456789", at), text.size()) - at;
        key.append(digits > 0 && digits < width ? width - digits : 0, '0');
        key += text.substr(at, std::max<std::size_t>(digits, 1));
        at += std::max<std::size_t>(digits, 1);
    }
    return upperCase(key);
}

std::string joined(const std::vector<std::string>& parts, const std::string& between) {
    std::string text;
    for (const auto& part : parts) {
        text += text.empty() || part.empty() ? part : between + part;
    }
    return text;
}

bool isAscii(std::string_view text) {
    return std::ranges::all_of(text, [](unsigned char it) { return it < 0x80; });
}

bool isUtf8(std::string_view text) {
    for (std::size_t offset = 0; offset < text.size();) {
        if (nextCharacter(text, offset) < 0) {
            return false;
        }
    }
    return true;
}

std::string printable(std::string_view text) {
    std::string safe;
    for (std::size_t offset = 0; offset < text.size();) {
        const auto start = offset;
        const auto character = nextCharacter(text, offset);
        const bool isPrintable = character >= 0 && u_charType(character) != U_CONTROL_CHAR;
        safe += isPrintable ? text.substr(start, offset - start) : "\uFFFD";
    }
    return safe;
}

std::string cutOnCharacter(std::string text, std::size_t mostBytes) {
    if (text.size() <= mostBytes) {
        return text;
    }
    // Every byte of a UTF-8 character but the first starts with the bits 10.
    while (mostBytes > 0 && (static_cast<unsigned char>(text[mostBytes]) & 0xC0U) == 0x80U) {
        --mostBytes;
    }
    text.resize(mostBytes);
    return text;
}

bool isName(std::string_view text) {
    return !text.empty() && text.size() <= longestName &&
           (std::ranges::all_of(text, [](char it) { return it >= ' ' && it <= '~'; }) ||
            printable(text) == text);
}

} // namespace ferrule
