#include "formats/instruments/loose_lines.h"

#include "core/connector.h"
#include "core/say.h"
#include "core/text.h"

#include <algorithm>

namespace ferrule::formats {
namespace {

using Results = std::vector<LossResult*>;

/// The polarity that a line states. A bare "Polarity: B" is ignored, because it may be only what the tester
/// was set to expect.
std::optional<char> polarityStatedIn(const Row& row) {
    if (const auto measured = polarityIn(Table::statedIn(row, {"measuredpolarity", "detectedpolarity"}))) {
        return measured;
    }
    const auto type = polarityIn(Table::statedIn(row, {"polarity", "polaritytype"}));
    return type == 'B' ? std::nullopt : type;
}

/// Whether a line such as "Worst loss: 5.2" speaks of a reading that the rows do not have.
bool statesHigherLoss(const Row& row, const Results& results) {
    constexpr double roundingDb = 0.05;
    const auto lossDb =
        parseDecimal(Table::statedIn(row, {"loss", "lossdb", "worstloss", "worstlossdb", "worstil",
                                           "worstildb", "highestloss", "highestlossdb"}),
                     {"db"});
    return lossDb && std::ranges::none_of(results, [&](const LossResult* it) {
               return it->dark || it->lossDb > *lossDb - roundingDb;
           });
}

/// "Tested, Passed, Failed" over "12, 12, 0"
bool headsCountOfNoFails(const Row& row, const Row& next) {
    if (next.number != row.number + 1 || next.cells.size() != row.cells.size()) {
        return false;
    }
    bool countsPasses = false;
    for (std::size_t column = 0; column < row.cells.size(); ++column) {
        const auto count = parseCount(next.cells[column]);
        // A cell such as "Warning: not passed" states something itself, and is no heading.
        const bool isHeading = row.cells[column].find_first_of(":=0123456789") == std::string::npos;
        if (!count || !isHeading || (*count > 0 && saysFail(row.cells[column]))) {
            return false;
        }
        countsPasses = countsPasses || mentions(squeezed(row.cells[column]), {"pass"});
    }
    return countsPasses;
}

/// Applies a loss limit that is stated below the rows. A limit above them was applied while they were read.
void applyLimitBelow(const Row& row, const Results& results) {
    const auto limitDb =
        parseDecimal(Table::statedIn(row, {"limit", "limitdb", "losslimit", "losslimitdb"}), {"db"});
    if (limitDb > 0 && row.number > results.back()->row) {
        for (auto* result : results) {
            result->testerFails = result->testerFails || result->lossDb > limitDb;
        }
    }
}

} // namespace

bool saysFail(std::string_view line) {
    const auto words = wordsIn(line);
    for (std::size_t index = 0; index < words.size(); ++index) {
        const auto before = index > 0 ? words[index - 1] : "";
        const auto after = index + 1 < words.size() ? words[index + 1] : "";
        const bool isOnlyAName =
            before == "pass" || (before == "or" && index > 1) || after == "limit" || after == "criteria";
        const bool countsNone = after == "0" || (before == "0" && !parseCount(after)) || before == "no";
        if ((words[index] == "fail" || words[index] == "failed") && !isOnlyAName && !countsNone) {
            return true;
        }
    }
    return false;
}

bool holdsBadNews(const Row& row) {
    constexpr std::size_t cellsOfALine = 20;
    const auto cells = std::span(row.cells).first(std::min(row.cells.size(), cellsOfALine));
    const auto line = lowerCase(joined({cells.begin(), cells.end()}, " "));
    const bool warns = line.starts_with("warning:") || line.starts_with("error:") || line.starts_with("-e- ");
    const auto marginDb =
        parseDecimal(Table::statedIn(row, {"margin", "margindb", "headroom", "headroomdb"}), {"db"});
    return saysFail(line) || (warns && !line.ends_with(": none") && !line.ends_with(": 0")) ||
           marginDb.value_or(0) < 0;
}

void LooseLines::applyTo(std::vector<LossResult>& results, std::size_t first) const {
    std::map<std::string, Results> byCable;
    for (auto& result : std::span(results).subspan(lines_.empty() ? results.size() : first)) {
        byCable[""].push_back(&result);
        if (!result.cable.empty()) {
            byCable[result.cable].push_back(&result);
        }
    }
    std::vector<LossResult> polarities;
    for (auto line = lines_.begin(); line != lines_.end(); ++line) {
        const auto& [row, cable] = *line;
        const auto found = byCable.find(cable);
        if (found == byCable.end()) {
            continue;
        }
        const auto& meant = found->second;
        applyLimitBelow(*row, meant);
        const bool countsNone =
            std::next(line) != lines_.end() && headsCountOfNoFails(*row, *std::next(line)->first);
        const bool isInDoubt =
            (holdsBadNews(*row) && !countsNone && std::ranges::none_of(meant, &LossResult::testerFails)) ||
            statesHigherLoss(*row, meant);
        const auto type = polarityStatedIn(*row);
        if (!isInDoubt && !type) {
            continue;
        }
        std::set<std::string> cables;
        for (auto* result : meant) {
            if (isInDoubt) {
                addUnread(result->unread, placeOfRow(row->number, sheet_));
            }
            if (type && cables.insert(result->cable).second) {
                polarities.push_back({.row = row->number,
                                      .sheet = sheet_,
                                      .cable = result->cable,
                                      .polarity = *type,
                                      .taken = result->taken});
            }
        }
    }
    std::ranges::move(polarities, std::back_inserter(results));
}

} // namespace ferrule::formats
