#include "formats/plans/label_text.h"

#include "core/text.h"
#include "formats/table/letters.h"

#include <algorithm>
#include <charconv>
#include <regex>

namespace ferrule::formats {
namespace {

constexpr std::size_t longestLabel = 1000;
constexpr std::size_t mostWordsInAnId = 16;

bool isOfAWord(char letter) {
    return isDigit(letter) || isUpper(letter) || static_cast<unsigned char>(letter) >= 0x80;
}

std::string percentDecoded(std::string_view text) {
    std::string plain;
    for (std::size_t at = 0; at < text.size(); ++at) {
        unsigned code = 0;
        const auto* digits = text.data() + at + 1;
        const bool isEscape = text[at] == '%' && at + 2 < text.size() &&
                              std::from_chars(digits, digits + 2, code, 16).ptr == digits + 2;
        plain += isEscape ? static_cast<char>(code) : text[at];
        at += isEscape ? 2 : 0;
    }
    return plain;
}

/// The cable end that a suffix such as "-A", " end B", "/Z" or "(B2)" names at the start of `after`. Empty if
/// there is none.
std::string endIn(const std::string& after, bool isFileName) {
    static const std::regex inLabel(
        R"([-_./:# (]{1,3}(?:(?:END|SIDE)[-_ ]?)?([ABZ]\d?)(?:[-_ ]?(?:END|SIDE))?\)?(?:$|[ ,;|&]))");
    static const std::regex inName(R"([-_. (]{1,3}(?:(?:END|SIDE)[-_ ]?)?([ABZ]\d?)(?:$|[-_. )]))");
    std::smatch parts;
    const auto start = after.substr(0, 20);
    if (!std::regex_search(start, parts, isFileName ? inName : inLabel,
                           std::regex_constants::match_continuous)) {
        return {};
    }
    return (parts.str(1).front() == 'A' ? "A" : "B") + parts.str(1).substr(1);
}

struct Label {
    std::string text;
    bool isFileName = false;
    bool isUrl = false;

    /// Whether this character could as well be inside a longer ID.
    [[nodiscard]] bool joins(std::size_t at) const {
        return at < text.size() && (text[at] == '-' || (!isFileName && (text[at] == '_' || text[at] == '.')));
    }

    /// Whether the text after a piece makes it part of a longer ID. "P1-L01-A08" is a different cable from
    /// P1-L01, but "P1-L01-F08.sor" is one of its fibers.
    [[nodiscard]] bool goesOnAsAnId(const std::string& after) const {
        const auto digit = after.find_first_of("0123456789");
        const auto letters = after.substr(1, digit - 1);
        return (digit == 2 || digit == 3) && std::ranges::all_of(letters, isOfAWord) &&
               !(isFileName && (letters == "F" || letters == "FO" || letters == "CH"));
    }

    [[nodiscard]] bool isSetOff(const LabelPiece& piece) const {
        const bool joinedBefore = piece.from > 0 && joins(piece.from - 1);
        const bool joinedAfter = joins(piece.to) && piece.end.empty() && piece.after.size() > 1;
        if (joinedAfter && goesOnAsAnId(piece.after)) {
            return false;
        }
        const auto size = piece.text.size();
        if (std::ranges::all_of(piece.text, isDigit)) {
            const bool isLast = piece.after.empty() || piece.after == "/";
            const bool isAnnounced = piece.from > 0 && (text[piece.from - 1] == '#' || (isUrl && isLast));
            constexpr std::size_t tellingDigits = 5;
            return !joinedBefore && !joinedAfter && (size >= tellingDigits || isAnnounced || piece.from == 0);
        }
        // "C1-2" is more likely the cable after C1-1 than C1.
        constexpr std::size_t tellingLength = 6;
        const bool goesOn = joinedAfter && !isFileName;
        const bool goesOnWithDigit = goesOn && isDigit(piece.after[1]);
        return (size >= tellingLength || (!joinedBefore && !goesOn)) && !goesOnWithDigit;
    }
};

} // namespace

std::vector<LabelPiece> piecesOf(std::string_view label, bool isFileName) {
    label = label.substr(0, longestLabel);
    const bool isUrl = label.find("://") != std::string::npos;
    const Label whole{folded(trimmed(isUrl ? percentDecoded(label) : std::string(label))), isFileName, isUrl};
    const auto& text = whole.text;
    std::vector<std::pair<std::size_t, std::size_t>> words;
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (isOfAWord(text[at]) && (at == 0 || !isOfAWord(text[at - 1]))) {
            words.emplace_back(at, at);
        }
        if (isOfAWord(text[at])) {
            words.back().second = at + 1;
        }
    }
    std::vector<LabelPiece> pieces;
    for (std::size_t last = 0; last < words.size(); ++last) {
        const auto to = words[last].second;
        const auto after = text.substr(to);
        const auto end = endIn(after, isFileName);
        for (auto first = last - std::min(last, mostWordsInAnId); first <= last; ++first) {
            const auto from = words[first].first;
            LabelPiece piece{text.substr(from, to - from), from, to, end, after};
            if (isName(piece.text) && whole.isSetOff(piece)) {
                pieces.push_back(std::move(piece));
            }
        }
    }
    std::ranges::stable_sort(pieces, std::greater{}, [](const LabelPiece& it) { return it.text.size(); });
    return pieces;
}

} // namespace ferrule::formats
