#include "formats/instruments/loss_table.h"

#include "core/connector.h"
#include "core/say.h"
#include "core/text.h"
#include "formats/instruments/loose_lines.h"
#include "formats/table/cell_times.h"
#include "formats/table/cell_values.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <sstream>

namespace ferrule::formats {
namespace {

struct LossColumn {
    const Column* column = nullptr;
    int wavelengthNm = 0;
    int position = 0;
    const Column* wavelength = nullptr; ///< The paired column, such as "Wavelength 2" for "Loss 2".
};

std::vector<LossColumn> lossColumnsOf(const Header& header) {
    std::vector<LossColumn> found;
    for (const auto& column : header.columns) {
        if (column.field.starts_with("Loss")) {
            auto& entry = found.emplace_back(LossColumn{&column});
            std::istringstream(column.field.substr(4)) >> entry.wavelengthNm >> entry.position;
            // Where each row names its fiber, the number in "Loss 2" cannot be a fiber too.
            entry.wavelength = header[fmt::format("Wavelength {}", entry.position)];
            if (entry.wavelength != nullptr || header["Position"] != nullptr) {
                entry.position = 0;
            }
        }
    }
    return found.empty() ? std::vector<LossColumn>(1) : found;
}

std::optional<int> wavelengthIn(const std::string& text) {
    auto digits = text;
    // In "1,310" or "1.310" the mark separates thousands, since no wavelength is below 2 nm.
    if (digits.size() >= 5 && (digits[1] == ',' || digits[1] == '.')) {
        digits.erase(1, 1);
    }
    const auto number = parseDecimal(digits, {"nm"});
    if (!text.empty() && !(number >= 600 && number <= 1700)) {
        throw Failure(say("Wavelength '{}' is not from 600 to 1700 nm", text));
    }
    return number ? std::optional(static_cast<int>(*number)) : std::nullopt;
}

/// Whether a direction cell means from end B. Returns nothing if the text is not understood.
std::optional<bool> isFromB(const std::string& text) {
    static const std::map<std::string, bool> words{{"", false},   {"a", false},       {"az", false},
                                                   {"12", false}, {"forward", false}, {"b", true},
                                                   {"za", true},  {"21", true},       {"reverse", true}};
    auto word = squeezed(text);
    if (words.contains(word)) {
        return words.at(word);
    }
    const bool fromB = takeDirection(word) == Direction::FromB;
    return word.empty() ? std::optional(fromB) : std::nullopt;
}

bool saysFactory(std::string_view text) {
    const auto words = squeezed(text.substr(0, longestName));
    return !mentions(words, {"aifactory", "satisfactory", "field", "notfactory", "nonfactory", "onsite"}) &&
           (words == "factory" ||
            mentions(words, {"factorytest", "factorydata", "factoryloss", "factoryil", "factoryinsertion",
                             "factoryre", "factoryaccept", "factorymeas", "factorycert", "factorybase"}));
}

const std::initializer_list<std::string_view> cableWords{"cableid", "cable", "cablelabel", "linkid",
                                                         "cableserial"};
const std::initializer_list<std::string_view> wavelengthWords{"wavelength", "wavelengthnm"};

const std::initializer_list<std::string_view> verdictWords{
    "result",  "status",      "overallresult", "testresult", "overall",
    "summary", "testsummary", "passfail",      "verdict",    "overallstatus"};
const std::initializer_list<std::string_view> limitWords{"limit",       "limitdb",    "losslimit",
                                                         "losslimitdb", "lossbudget", "budget"};

/// A row such as "Average" repeats what the rows above it say.
bool isSummary(const Row& row) {
    const auto words = wordsIn(row.firstText());
    return !words.empty() &&
           hasWord({words.front()},
                   {"total", "totals", "subtotal", "sum", "average", "avg", "mean", "min", "minimum", "max",
                    "maximum", "worst", "best", "limit", "margin", "reference", "page", "count"});
}

bool hasNumbers(const Row& row) {
    return std::ranges::any_of(
        row.cells, [](const std::string& it) { return parseDecimal(it, {"db"}) || parsePosition(it); });
}

/// Whether the reading breaks a limit that its own table gives for it.
bool breaks(const LossResult& result, const OwnLimit& limit) {
    const auto words = wordsIn(limit.name);
    const bool isOfOtherWavelength = std::ranges::any_of(words, [&](const std::string& word) {
        return result.wavelengthNm && word.size() > 2 && parseCount(word) &&
               parseCount(word) != result.wavelengthNm;
    });
    if (hasWord(words, {"rl", "orl", "return", "reflectance"})) {
        return !isOfOtherWavelength && result.returnLossDb && *result.returnLossDb < std::abs(limit.value);
    }
    return !isOfOtherWavelength && limit.value > 0 && result.lossDb > limit.value;
}

/// Reads one table's rows in order. Throws Failure for what makes a row unusable.
class LossRowReader {
public:
    LossRowReader(const Table& table, LossTable& loss)
        : table_(table), loss_(loss), spare_(table), columns_(lossColumnsOf(table.header)),
          instrument_(table.statedAbove({"instrument", "tester", "meter"})),
          reference_(table.statedAbove({"referencemethod", "reference"})), firstResult_(loss.results.size()),
          loose_(table.grid->name) {
        for (const auto& row : table.above) {
            verdictComesFirst_ =
                verdictComesFirst_ || (cable_.empty() && !Table::statedIn(row, verdictWords).empty() &&
                                       Table::statedIn(row, cableWords).empty());
            takeHeading(row);
        }
        for (const auto& row : table.above) {
            loose_.add(row, cableOfLooseLine());
        }
        // "Wavelength, 1310" over "Fiber, Loss" reads like a header of two rows, but holds only for its
        // block.
        if (auto& only = columns_.front(); columns_.size() == 1 && only.column != nullptr &&
                                           !wavelength_.empty() && only.column->group == wavelength_) {
            only.wavelengthNm = 0;
        }
        if (table.header["Cable ID"] != nullptr || cable_.empty()) {
            cable_.clear();
            verdictComesFirst_ = false;
            if (std::exchange(nextCableFails_, false) || !failedCables_.empty()) {
                failedCables_ = {""};
            }
        }
    }

    void read(const Row& row) {
        const bool hasCableColumn = table_.header["Cable ID"] != nullptr;
        if (repeatsLineAbove(row) && hasCableColumn) {
            return;
        }
        const bool isHeading =
            (hasCableColumn ? takeVerdict(row, "") : takeHeading(row)) || repeatsLineAbove(row);
        // What follows a heading that is not understood may be another cable's.
        if (!isHeading && !hasCableColumn && hasReadings_ && !hasNumbers(row)) {
            cable_ = std::string(unknownCable);
        }
        const auto* positions = table_.header["Position"];
        const bool isBelowTheFibers =
            positions != nullptr && isSummary(row) && !parsePosition(Table::cell(row, positions));
        if (isHeading || isBelowTheFibers) {
            if (!verdictComesFirst_) {
                loose_.add(row, cableOfLooseLine());
            }
            return;
        }
        // Rows after one that cannot be read must not go to the cable before it.
        const auto above = std::exchange(cable_, hasCableColumn ? unknownCable : cable_);
        LossResult common{row.number, table_.grid->name, text(row, "Cable ID", above)};
        if (common.cable == unknownCable) {
            throw Failure(say("It is not clear which cable it is of"));
        }
        if (isMangled(common.cable)) {
            throw Failure(say("Cable ID '{}' was changed by a spreadsheet", common.cable));
        }
        cable_ = common.cable;
        readCommonCells(row, common);
        const auto spare = spare_.in(row);
        common.testerFails = !spare.objections.empty();
        for (const auto& name : spare.unread) {
            addUnread(common.unread, name);
        }
        const auto before = loss_.results.size();
        for (const auto& column : columns_) {
            readColumn(row, column, common, spare.limits);
        }
        if (loss_.results.size() == before && !common.testerFails && common.unread.empty()) {
            throw Failure(say("It has no loss and no polarity"));
        }
        if (loss_.results.size() == before) {
            loss_.results.push_back(std::move(common));
        }
        hasReadings_ = true;
    }

    /// A row that is left out may have held a failing reading, so its cable's test stays incomplete.
    void leaveOut(const Row& row) {
        const auto holdsReading = [&](const LossColumn& it) {
            const auto& cell = Table::cell(row, it.column);
            return looksLikeReading(cell) || meansNoLight(cell) || isSpreadsheetError(cell);
        };
        const auto spare = spare_.in(row);
        if (isSummary(row) ||
            (std::ranges::none_of(columns_, holdsReading) && spare.unread.empty() &&
             spare.objections.empty() && Table::cell(row, table_.header["Arrives at"]).empty())) {
            loose_.add(row, cableOfLooseLine());
            return;
        }
        const auto& named = Table::cell(row, table_.header["Cable ID"]);
        loss_.results.push_back({.row = row.number,
                                 .sheet = table_.grid->name,
                                 .cable = isName(named) ? named : cable_,
                                 .position = parsePosition(Table::cell(row, table_.header["Position"])),
                                 .unread = {placeOfRow(row.number, table_.grid->name)}});
    }

    /// Applies the FAIL verdicts of headings, unless a row that they cover already fails. One cable's FAIL
    /// fails all its fibers, and a FAIL for several cables is reported as unread for each.
    void finish() {
        const auto results = std::span(loss_.results).subspan(firstResult_);
        for (const auto& cable : failedCables_) {
            const auto isMeant = [&](const LossResult& it) { return cable.empty() || it.cable == cable; };
            if (std::ranges::any_of(results,
                                    [&](const LossResult& it) { return isMeant(it) && it.testerFails; })) {
                continue;
            }
            const bool isOfOneCable =
                !cable.empty() || std::ranges::all_of(results, [&](const LossResult& it) {
                    return it.cable == results.front().cable;
                });
            for (auto& result : results) {
                if (isMeant(result) && isOfOneCable) {
                    result.testerFails = true;
                } else if (isMeant(result)) {
                    addUnread(result.unread, say("the FAIL of the whole table"));
                }
            }
        }
        loose_.applyTo(loss_.results, firstResult_);
        if (unclearTime_) {
            loss_.problems.push_back(*unclearTime_);
        }
    }

private:
    [[nodiscard]] std::string text(const Row& row, const char* field,
                                   const std::string& otherwise = {}) const {
        return table_.text(row, field).empty() ? otherwise : table_.text(row, field);
    }

    /// A copy of the line above the header is the next block's heading or a page's title, and never a
    /// reading.
    [[nodiscard]] bool repeatsLineAbove(const Row& row) const {
        return !table_.above.empty() && row.cells == table_.above.back().cells;
    }

    /// The cable that a line between the readings is about. Empty if the line is about the whole table.
    [[nodiscard]] std::string cableOfLooseLine() const {
        return table_.header["Cable ID"] != nullptr || cable_ == unknownCable ? "" : cable_;
    }

    void cannotRead(const Row& row, const Column& column, LossResult& result) {
        addUnread(result.unread, nameOf(column));
        loss_.problems.push_back(
            {row.number, say("{} '{}' is no number of dB", nameOf(column), Table::text(row, &column)),
             table_.grid->name});
    }

    void readCommonCells(const Row& row, LossResult& common) {
        common.position = positionIn("Position", text(row, "Position"));
        common.wavelengthNm = wavelengthIn(text(row, "Wavelength", wavelength_));
        const auto fromB = isFromB(text(row, "Direction", direction_));
        common.fromB = fromB.value_or(false);
        // If the direction is unclear, drop the time: a later reading may be from the other end, and must not
        // count as a repair.
        const auto taken = timeOfRow(table_, row, unclearTime_);
        common.taken = fromB ? taken : std::nullopt;
        if (Table::cell(row, table_.header["Time"]).empty() &&
            Table::cell(row, table_.header["Date"]).empty()) {
            common.taken = fromB ? timeAbove_ : std::nullopt;
        }
        common.instrument = text(row, "Instrument", instrument_);
        common.reference = text(row, "Reference", reference_);
        readPolarity(text(row, "Arrives at"), text(row, "Polarity"), common);
        for (const auto& column : table_.header.columns) {
            if (column.field != "Return loss" || Table::text(row, &column).empty()) {
                continue;
            }
            // Testers print ">65" for a reflection that is too faint to measure.
            const auto& cell = Table::text(row, &column);
            if (const auto db = parseDecimal(
                    cell.substr(cell.starts_with('>') || cell.starts_with("<-") ? 1 : 0), {"db"})) {
                common.returnLossDb = std::min(common.returnLossDb.value_or(std::abs(*db)), std::abs(*db));
            } else {
                cannotRead(row, column, common);
            }
        }
    }

    void readColumn(const Row& row, const LossColumn& at, LossResult result,
                    const std::vector<OwnLimit>& limits) {
        if (at.wavelengthNm > 0) {
            result.wavelengthNm = at.wavelengthNm;
        } else if (at.wavelength != nullptr) {
            result.wavelengthNm = wavelengthIn(Table::text(row, at.wavelength));
        }
        if (at.position > 0) {
            result.position = at.position;
        }
        result.fromB = result.fromB || (at.column != nullptr && at.column->field.ends_with("from B"));
        const auto& cell = Table::text(row, at.column);
        result.lossDb = parseDecimal(cell, {"db"});
        result.dark = !result.lossDb && (cell.starts_with('>') || meansNoLight(cell));
        if (!cell.empty() && !result.lossDb && !result.dark) {
            cannotRead(row, *at.column, result);
        }
        result.testerFails =
            result.testerFails || breaks(result, {"limit", limitAbove_}) ||
            std::ranges::any_of(limits, [&](const OwnLimit& it) { return breaks(result, it); });
        if (!cell.empty() || result.arrivesAt || result.polarity != 0) {
            loss_.results.push_back(std::move(result));
        }
    }

    /// True if the row states a verdict, as in "Overall result: FAIL".
    bool takeVerdict(const Row& row, const std::string& cable) {
        const auto verdict = parseVerdict(Table::statedIn(row, verdictWords));
        if (verdict == false && verdictComesFirst_) {
            nextCableFails_ = true;
        } else if (verdict == false) {
            failedCables_.insert(cable);
        }
        return verdict.has_value();
    }

    /// Takes the cable, wavelength, direction, time, limit or verdict that a heading states for the rows
    /// below it. Returns false if the row states none of these.
    bool takeHeading(const Row& row) {
        const auto cable = Table::statedIn(row, cableWords);
        const auto wavelength = Table::statedIn(row, wavelengthWords);
        const auto limit = parseDecimal(Table::statedIn(row, limitWords), {"db"});
        const auto time =
            parseTestTime(Table::statedIn(row, {"testdate", "testtime", "testedat"}), DateOrder::NotKnown);
        if (!cable.empty()) {
            const bool isNextPage = cable == cable_ && repeatsLineAbove(row);
            cable_ = cable;
            if (hasReadings_ && !isNextPage) {
                timeAbove_ = std::nullopt;
            }
            hasReadings_ = false;
        }
        const auto direction = Table::statedIn(row, {"direction", "testdirection"});
        if (!direction.empty()) {
            direction_ = direction;
        }
        if (!wavelength.empty()) {
            wavelength_ = wavelength;
        }
        limitAbove_ = limit.value_or(limitAbove_);
        if (time) {
            timeAbove_ = time;
        }
        const bool hasVerdict = takeVerdict(row, cable_);
        if (!cable.empty() && std::exchange(nextCableFails_, false)) {
            failedCables_.insert(cable);
        }
        return !cable.empty() || !wavelength.empty() || !direction.empty() || limit || time || hasVerdict;
    }

    static std::optional<int> positionIn(const char* field, const std::string& text) {
        const auto position = parsePosition(text);
        if (!position && !text.empty()) {
            throw Failure(say("{} '{}' is no fiber from 1 to {}", field, text, mostPositions));
        }
        return position;
    }

    static void readPolarity(const std::string& arrival, const std::string& polarity, LossResult& result) {
        const auto word = squeezed(arrival);
        result.arrivesAt =
            word == "0" || word == "open" || word == "none" ? 0 : positionIn("Arrives at", arrival);
        const auto type = polarityIn(polarity);
        result.polarity = type.value_or(0);
        if (!result.arrivesAt) {
            result.arrivesAt = parsePosition(polarity);
        }
        if (!type && !result.arrivesAt && !polarity.empty() && squeezed(polarity) != "pass" &&
            squeezed(polarity) != "ok") {
            result.arrivesAt = 0; // Other text, such as "Fail" or "unknown", counts as no arrival.
        }
    }

    const Table& table_;
    LossTable& loss_;
    SpareColumns spare_;
    std::vector<LossColumn> columns_;
    std::string cable_; ///< The cable named by the last row or heading.
    std::string wavelength_;
    std::string direction_;

    std::string instrument_;
    std::string reference_;
    bool hasReadings_ = false; ///< A reading has come since a heading last named a cable.
    std::size_t firstResult_;  ///< The index of this table's first result in `loss_`.
    LooseLines loose_;
    double limitAbove_ = 0;
    std::optional<TestTime> timeAbove_;
    std::optional<RowProblem> unclearTime_;
    /// The cables that a heading fails. An empty name stands for the whole table.
    std::set<std::string> failedCables_;
    bool verdictComesFirst_ = false; ///< Each block gives its verdict before it names its cable.
    bool nextCableFails_ = false;
};

} // namespace

LossTable readLossTable(const Book& book, const TableChoice& choice) {
    LossTable loss;
    for (const auto& table : book.tables(lossVocabulary(), choice, loss)) {
        LossRowReader reader(table, loss);
        table.forEachRow(
            loss.problems, [&](const Row& row) { reader.read(row); },
            [&](const Row& row) { reader.leaveOut(row); });
        reader.finish();
        loss.isFactoryData =
            loss.isFactoryData || saysFactory(table.grid->name) ||
            std::ranges::any_of(table.above, [](const Row& it) { return saysFactory(it.cells.front()); }) ||
            std::ranges::any_of(table.header.columns,
                                [](const Column& it) { return it.field == "Loss" && saysFactory(it.title); });
    }
    return loss;
}

std::optional<int> parsePosition(std::string_view text) {
    auto word = lowerCase(trimmed(text));
    const auto digits = std::min(word.find_first_of("0123456789"), word.size());
    constexpr std::array names{"", "f", "fo", "fiber", "fibre", "ch", "channel", "pos", "position"};
    const auto number = parseDecimal(word.substr(digits));
    const bool isWhole = number >= 1 && number <= mostPositions && *number == static_cast<int>(*number);
    return isWhole && !word.starts_with('-') &&
                   std::ranges::count(names, squeezed(word.substr(0, digits))) > 0
               ? std::optional(static_cast<int>(*number))
               : std::nullopt;
}

} // namespace ferrule::formats
