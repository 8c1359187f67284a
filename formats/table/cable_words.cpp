#include "formats/table/cable_words.h"

#include "core/text.h"
#include "formats/table/cell_values.h"
#include "formats/table/letters.h"

#include <map>
#include <sstream>

namespace ferrule::formats {
namespace {

using WordKind = CableWord::Kind;
using WordList = std::map<std::string, CableWord, std::less<>>;

constexpr std::string_view decimalDigits = "0123456789";

std::string withoutLastNumber(const std::string& text) {
    return text.substr(0, text.find_last_not_of(decimalDigits) + 1);
}

void addWords(WordList& list, WordKind kind, std::string_view spellings, Connector connector = {}) {
    std::istringstream words{std::string(spellings)};
    for (std::string word; words >> word;) {
        list.try_emplace(word, CableWord{kind, word, 0, connector});
    }
}

void addCatalog(WordList& list) {
    for (const auto& entry : connectorCatalog) {
        const Connector connector(entry);
        std::istringstream words(std::string(entry.spellings) + " " + squeezed(entry.name));
        for (std::string word; words >> word;) {
            if (!familyOf(connector).empty()) {
                addWords(list, WordKind::Family, withoutLastNumber(word), connector);
            }
            addWords(list, WordKind::Plug, word, connector);
        }
    }
}

const WordList& knownCableWords() {
    static const auto list = [] {
        WordList made;
        addCatalog(made);
        addWords(made, WordKind::Angled, "apc");
        addWords(made, WordKind::Flat, "upc pc");
        addWords(made, WordKind::Male, "male pinned");
        addWords(made, WordKind::Female, "female unpinned");
        addWords(made, WordKind::Duplex, "duplex dx dplx dpx uniboot zipcord");
        addWords(made, WordKind::Simplex, "simplex splx");
        addWords(made, WordKind::Sx, "sx");
        addWords(made, WordKind::SingleMode, "sm smf os1 os2 singlemode");
        addWords(made, WordKind::Multimode, "mm mmf om1 om2 om3 om4 om5 multimode");
        addWords(made, WordKind::Fiber, "fiber fibers fibre fibres optic optical");
        addWords(made, WordKind::Base, "base");
        addWords(made, WordKind::Legs, "trunk trunks shuffle cassette harness");
        addWords(made, WordKind::Optic, "sr vr dr fr lr er zr lx psm cwdm swdm bidi");
        addWords(made, WordKind::Not, "no non not");
        addWords(
            made, WordKind::Filler,
            "to and with patch cord cable cabling jumper lead plug connector connectors breakout fanout "
            "splitter elite lowloss standard passive active lszh ofnp ofnr plenum riser crossover straight "
            "typea typeb typec pola polb polc polarity fullduplex halfduplex dd ib ethernet edr hdr ndr xdr "
            "cores strands m f x");
        return made;
    }();
    return list;
}

/// The words that mean something only after a number.
const WordList& wordsAfterNumbers() {
    static const auto list = [] {
        WordList made;
        addWords(made, WordKind::FiberCount, "f fiber fibers fibre fibres core cores strand strands");
        addWords(made, WordKind::Times, "x");
        addWords(made, WordKind::Speed, "g gb gbe gbps gbase");
        addWords(made, WordKind::Filler, "m mm ft");
        return made;
    }();
    return list;
}

/// Drops the lengths and ratios, so that "MPO 16m" is not read as an MPO-16.
std::string withoutMeasures(std::string_view text) {
    std::istringstream words(lowerCase(text.substr(0, longestName)));
    std::string kept;
    for (std::string word; words >> word;) {
        const bool isLength = !isDigit(word.back()) && parseMeters(word);
        const bool isRatio = word.size() == 3 && isDigit(word[0]) && word[1] == ':';
        if (!isLength && !isRatio) {
            kept += word + " ";
        }
    }
    return kept;
}

/// Reads the text's letters and digits in a row, and remembers where punctuation or a space stood.
class CableWordReader {
public:
    explicit CableWordReader(std::string_view text) {
        for (const char letter : withoutMeasures(text)) {
            if (isDigit(letter) || isLower(letter)) {
                letters_ += letter;
                isGap_.push_back(false);
            } else {
                isGap_.back() = true;
            }
        }
    }

    std::vector<CableWord> read() {
        std::size_t at = 0;
        while (at < letters_.size()) {
            const auto end = nextGap(at);
            const auto word = letters_.substr(at, end - at);
            // "SN MTP" starts like "SN-MT", so the second try keeps within the word.
            if (!takeKnown(at, letters_.size()) && !takeKnown(at, end)) {
                words_.push_back(
                    {mentions(word, {"sfp", "qdd"}) ? WordKind::FormFactor : WordKind::Unknown, word});
                at = end;
            }
        }
        return std::move(words_);
    }

private:
    [[nodiscard]] std::size_t nextGap(std::size_t at) const {
        ++at;
        while (!isGap_[at]) {
            ++at;
        }
        return at;
    }

    /// Takes known words up to a gap, and moves `at` there. Takes nothing if some letters are not known.
    bool takeKnown(std::size_t& at, std::size_t limit) {
        const auto countBefore = words_.size();
        auto next = at;
        while (next == at || !isGap_[next]) {
            const auto word = wordAt(next, limit);
            if (!word) {
                words_.resize(countBefore);
                return false;
            }
            next += word->text.size();
            words_.push_back(*word);
        }
        at = next;
        return true;
    }

    [[nodiscard]] std::optional<CableWord> wordAt(std::size_t at, std::size_t limit) const {
        auto word = longestIn(knownCableWords(), at, limit);
        if (!word) {
            return isDigit(letters_[at]) ? std::optional(numberAt(at, limit)) : std::nullopt;
        }
        // The "F" of "MPO-12F" and "MTPF" is a word, but the "M" of "STM" is not.
        if (word->text.size() == 1 && !isGap_[at] && !isDigit(letters_[at - 1]) &&
            words_.back().kind != WordKind::Family) {
            return std::nullopt;
        }
        const auto end = at + word->text.size();
        const bool hasNumber = end < limit && isDigit(letters_[end]);
        if (hasNumber && (word->kind == WordKind::Base || (word->kind == WordKind::Optic && !isGap_[end]))) {
            const auto number = digitsAt(end);
            word->text += number.text;
            word->number = number.number;
        }
        return word;
    }

    [[nodiscard]] CableWord digitsAt(std::size_t at) const {
        const auto end = std::min(letters_.find_first_not_of(decimalDigits, at), nextGap(at));
        const auto digits = letters_.substr(at, end - at);
        constexpr std::size_t mostDigits = 6;
        return {WordKind::Number, digits, digits.size() <= mostDigits ? std::stoi(digits) : 0};
    }

    [[nodiscard]] CableWord numberAt(std::size_t at, std::size_t limit) const {
        auto word = digitsAt(at);
        if (const auto unit = longestIn(wordsAfterNumbers(), at + word.text.size(), limit)) {
            word.kind = unit->kind;
            word.text += unit->text;
        }
        return word;
    }

    [[nodiscard]] std::optional<CableWord> longestIn(const WordList& list, std::size_t at,
                                                     std::size_t limit) const {
        constexpr std::size_t longestWord = 24;
        for (auto end = std::min(limit, at + longestWord); end > at; --end) {
            const auto found = list.find(std::string_view(letters_).substr(at, end - at));
            if (found != list.end() && canBeOneWord(at, end)) {
                return found->second;
            }
        }
        return std::nullopt;
    }

    [[nodiscard]] bool canBeOneWord(std::size_t start, std::size_t end) const {
        // "SN5600" does not start with the word "SN", nor "MPO 120F" with "MPO-12".
        const bool runsIntoNumber = !isGap_[end] && isDigit(letters_[end]);
        if (runsIntoNumber && (isDigit(letters_[end - 1]) || isShortPlug(start, end))) {
            return false;
        }
        for (auto at = start + 1; at < end; ++at) {
            // A gap cannot be inside a number, or between the letters of a short word: "S/N" is no SN plug.
            if (isGap_[at] && isDigit(letters_[at]) && isDigit(letters_[at - 1])) {
                return false;
            }
            if (isGap_[at] && end - start <= 3 && !isDigit(letters_[at])) {
                return false;
            }
        }
        return true;
    }

    [[nodiscard]] bool isShortPlug(std::size_t start, std::size_t end) const {
        const auto found = knownCableWords().find(std::string_view(letters_).substr(start, end - start));
        return end - start == 2 && found != knownCableWords().end() && found->second.kind == WordKind::Plug;
    }

    std::string letters_;
    std::vector<bool> isGap_{true}; ///< For the place before each letter, and the one after the last.
    std::vector<CableWord> words_;
};

} // namespace

std::vector<CableWord> cableWordsIn(std::string_view text) {
    return CableWordReader(text).read();
}

std::string familyOf(Connector connector) {
    if (connector->layout.holes() == 1) {
        return {};
    }
    const std::string name(connector->name);
    return name.substr(0, name.find_last_not_of("0123456789- ") + 1);
}

} // namespace ferrule::formats
