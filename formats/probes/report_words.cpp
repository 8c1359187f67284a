#include "formats/probes/report_words.h"

#include "core/text.h"
#include "formats/table/cell_values.h"
#include "formats/table/letters.h"

#include <algorithm>

namespace ferrule::formats {
namespace {

/// Longer texts are no labels and no verdicts, and may be whole pictures in Base64.
constexpr std::size_t longestPhrase = 60;

/// Takes the first of the prefixes that fits off the text, and says whether there was one.
bool dropPrefix(std::string_view& text, std::initializer_list<std::string_view> prefixes) {
    for (const auto prefix : prefixes) {
        if (text.starts_with(prefix)) {
            text.remove_prefix(prefix.size());
            return true;
        }
    }
    return false;
}

/// The words in lower case, each between two spaces. "PassFail" is two words.
std::string spacedWords(std::string_view text) {
    // Pictures are embedded as Base64, where any word turns up by chance.
    constexpr std::size_t longestRun = 70;
    std::string words = " ";
    for (std::size_t start = 0; start < text.size();) {
        const auto end = std::min(text.find_first_of(" \t\r\n", start), text.size());
        const auto run = text.substr(start, end - start);
        start = end + 1;
        if (run.size() > longestRun && run.find_first_of(".,;:_-") == std::string_view::npos) {
            continue;
        }
        char last = ' ';
        for (const char letter : run) {
            const bool isLetter = isLower(letter) || isUpper(letter);
            if (words.back() != ' ' && (!isLetter || (isUpper(letter) && isLower(last)))) {
                words += ' ';
            }
            if (isLetter) {
                words += letter;
            }
            last = letter;
        }
        if (words.back() != ' ') {
            words += ' ';
        }
    }
    return lowerCase(words);
}

} // namespace

ReportLabel reportLabelOf(std::string_view text) {
    const auto whole = text.size() > longestPhrase ? "" : squeezed(text);
    if (isAmong(whole,
                {"cableid", "cable", "cablelabel", "cablename", "cablenumber", "cableno", "label", "id",
                 "labelid", "fiberid", "fibreid", "connectorid", "identifier", "testid", "linkid"})) {
        return ReportLabel::Id;
    }
    if (isAmong(whole, {"end", "side", "cableend", "connectorend", "endid", "endname"})) {
        return ReportLabel::End;
    }
    if (isAmong(whole, {"date", "datetime", "dateandtime", "time", "timestamp", "testdate", "testtime",
                        "inspectiondate", "inspectiontime"})) {
        return ReportLabel::Date;
    }
    if (isAmong(whole, {"fiber", "fibre", "fiberno", "fibernumber", "position", "channel", "zone", "zones",
                        "zonename"})) {
        return ReportLabel::Part;
    }
    std::string_view name = whole;
    const bool isOfPart = dropPrefix(name, {"part", "fiber", "fibre", "zone"});
    dropPrefix(name, {"overall", "final", "global"});
    dropPrefix(name, {"inspection", "test", "analysis", "connector", "endface"});
    if (whole == "overall" ||
        isAmong(name, {"result", "verdict", "status", "outcome", "passfail", "passorfail", "passfailresult",
                       "passfailstatus", "judgement", "judgment"})) {
        return isOfPart ? ReportLabel::PartResult : ReportLabel::Result;
    }
    return ReportLabel::None;
}

std::optional<Verdict> verdictWordIn(std::string_view text) {
    // Testers put a star on a result that is too close to call.
    if (text.size() > longestPhrase || text.find_first_of("*?") != std::string_view::npos) {
        return std::nullopt;
    }
    const auto word = squeezed(text);
    if (isAmong(word, {"pass", "passed"})) {
        return Verdict::Pass;
    }
    return isAmong(word, {"fail", "failed"}) ? std::optional(Verdict::Fail) : std::nullopt;
}

bool speaksOfFailure(std::string_view text) {
    auto words = spacedWords(text);
    for (const std::string_view heading : {" pass fail ", " pass or fail ", " passfail "}) {
        // One pass over the text, however often it has the heading.
        for (auto at = words.find(heading); at != std::string::npos; at = words.find(heading, at)) {
            std::fill_n(words.begin() + static_cast<long>(at), heading.size(), ' ');
        }
    }
    return mentions(words, {" fail", " reject", " not pass", " no pass", " not ok ", " ng ", " nok "});
}

bool speaksOfTrouble(std::string_view text) {
    return mentions(spacedWords(text), {" incomplete ", " abort", " cancel", " not tested ", " untested ",
                                        " not inspected ", " not analy", " marginal ", " out of focus ",
                                        " low focus ", " not found ", " overrid", " invalid ", " skipped "});
}

bool speaksOfEndface(std::string_view text) {
    return text.find("61300-3-35") != std::string_view::npos ||
           mentions(spacedWords(text), {" inspection ", " endface ", " end face ", " scratch", " defect",
                                        " cladding ", " microscope ", " probe "});
}

bool speaksOfOtherTest(std::string_view text) {
    return mentions(spacedWords(text), {" otdr ", " olts ", " loss ", " db ", " d b ", " dbm ", " d bm ",
                                        " ber ", " polarity ", " continuity ", " workload ", " wavelength "});
}

std::string endNameIn(std::string_view text) {
    const auto whole = text.size() > longestPhrase ? "" : squeezed(text);
    std::string_view name = whole;
    dropPrefix(name, {"end", "side"});
    if (name.ends_with("end") || name.ends_with("side")) {
        name.remove_suffix(name.ends_with("end") ? 3 : 4);
    }
    const bool isEnd = name.find_first_of("abz") == 0 && name.size() <= 3 &&
                       name.find_first_not_of("0123456789", 1) == std::string_view::npos;
    return isEnd ? (name.front() == 'a' ? "A" : "B") + std::string(name.substr(1)) : "";
}

} // namespace ferrule::formats
