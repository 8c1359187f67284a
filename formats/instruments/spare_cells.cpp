#include "formats/instruments/spare_cells.h"

#include "core/connector.h"
#include "core/say.h"
#include "core/text.h"
#include "formats/instruments/port_cells.h"
#include "formats/table/cell_times.h"
#include "formats/table/letters.h"

#include <algorithm>

namespace ferrule::formats {
namespace {

/// A column that only counts rows or names a thing: "No.", "Test ID", "Port LID".
bool namesNumbering(const std::string& name) {
    const auto words = wordsIn(name);
    if (words.empty()) {
        return name == "#";
    }
    return isAmong(words.back(),
                   {"id",      "no",       "nr",   "num",  "number", "index",  "idx",       "row",
                    "seq",     "sequence", "item", "line", "test",   "record", "iteration", "sweep",
                    "sample",  "lid",      "port", "slot", "fiber",  "fibre",  "fibers",    "fibres",
                    "channel", "position", "lane", "ru",   "u",      "end",    "state"});
}

/// The instrument's own verdict counts even where the user has mapped its column to something harmless.
bool isVerdictUnderAnotherName(const Column& column) {
    return mentions(squeezed(column.title.empty() ? column.header : column.title),
                    {"result", "verdict", "passfail", "status", "margin", "headroom"}) &&
           !isAmong(column.field, {"State", "Polarity", "Arrives at", "Loopback"});
}

/// Whether the cell holds a word that would fail the link if its column were recognized.
bool looksLikeBadNews(const std::string& cell) {
    return meansNoLight(cell) || parseLinkState(cell) == false || parseVerdict(cell) == false ||
           saysLoopback(cell);
}

} // namespace

SpareColumns::Holds SpareColumns::kindOf(const std::string& name) {
    const auto plain = squeezed(name);
    const auto words = wordsIn(name);
    const bool isOfSomethingElse = !namesMeasurement(name) && isOrdinaryName(name);
    if (mentions(plain, {"margin", "headroom"})) {
        return Holds::Margin;
    }
    if (mentions(plain, {"limit", "budget", "threshold", "allowed"}) ||
        hasWord(words, {"max", "spec", "th", "thr"})) {
        return isOfSomethingElse || mentions(plain, {"speed", "width"}) ? Holds::Ordinary : Holds::Limit;
    }
    if (isOfSomethingElse && !mentions(plain, {"result"})) {
        return Holds::Ordinary;
    }
    if (isAmong(plain, {"pass", "passed", "ok", "accepted", "continuity"})) {
        return Holds::PassedOrNot;
    }
    if (isAmong(plain, {"failures", "align", "symbol", "runts", "giants"})) {
        return Holds::Alarm;
    }
    if (mentions(plain, {"result", "verdict", "outcome", "passfail", "judg", "status", "health",
                         "recommendation"}) &&
        !mentions(plain, {"opcode"})) {
        return Holds::Verdict;
    }
    if (mentions(plain, {"alarm", "warn", "fault", "opcode"}) || hasWord(words, {"los", "fail", "failed"})) {
        return Holds::Alarm;
    }
    if (isOrdinaryName(name)) {
        return Holds::Ordinary;
    }
    return !namesMeasurement(name) && namesNumbering(name) ? Holds::Number : Holds::Unknown;
}

SpareColumns::SpareColumns(const Table& table) {
    std::size_t width = 0;
    for (const auto* row : table.rows) {
        width = std::max(width, row->cells.size());
    }
    const bool hasRowAbove = !table.above.empty() && table.above.back().number == table.header.row - 1;
    for (std::size_t index = 0; index < width; ++index) {
        const auto known = std::ranges::find(table.header.columns, index, &Column::index);
        Column column{index};
        if (known != table.header.columns.end()) {
            column = *known;
        } else if (hasRowAbove) {
            column.title = printable(Table::cell(table.above.back(), &column).substr(0, longestName));
        }
        // Under a header of two rows, "Margin" stands above and "1310 nm" below.
        const bool isOnlyDetail = !column.group.empty() && looksLikeReading(column.header);
        if (isOnlyDetail) {
            column.title = column.group + " " + column.header;
        }
        if (column.field.empty()) {
            columns_.push_back({index, nameOf(column), kindOf(column.title)});
        } else if (column.field == notAMeasurement || isVerdictUnderAnotherName(column)) {
            columns_.push_back({index, nameOf(column), kindOf(column.title), true});
        }
    }
}

/// Whether the cell is harmless or reports a failure. Returns nothing if it may be a measurement or a verdict
/// that is not understood.
std::optional<bool> SpareColumns::isGood(Holds holds, const std::string& cell) {
    if (squeezed(cell) == "fail" || squeezed(cell) == "failed") {
        return false;
    }
    const auto verdict = parseVerdict(cell);
    switch (holds) {
    case Holds::Ordinary: return true;
    case Holds::Verdict: return verdict ? verdict : parseLinkState(cell);
    case Holds::PassedOrNot: return verdict ? verdict : parseSwitch(cell);
    case Holds::Alarm: return verdict == true || parseSwitch(cell) == false;
    case Holds::Margin:
        if (const auto margin = parseDecimal(cell, {"db"})) {
            return *margin >= 0;
        }
        break;
    case Holds::Number:
        if (cell.find_first_not_of("0123456789") == std::string::npos || cell.size() == 1) {
            return true;
        }
        break;
    default: break;
    }
    const bool mayMatter = looksLikeReading(cell) || looksLikeBadNews(cell) || polarityIn(cell);
    return mayMatter ? std::nullopt : std::optional(true);
}

SpareCells SpareColumns::in(const Row& row) const {
    SpareCells cells;
    for (const auto& column : columns_) {
        if (column.index >= row.cells.size() || row.cells[column.index].empty() ||
            isPlaceholder(row.cells[column.index])) {
            continue;
        }
        const auto& cell = row.cells[column.index];
        if (column.holds == Holds::Limit) {
            // A limit's cell may also name a standard, such as "TIA-568.3-D", which says nothing by itself.
            const auto number = trimmed(cell.substr(std::min(cell.find_first_not_of("<=≤ "), cell.size())));
            if (const auto limit = parseDecimal(number, {"dbm", "db"}); limit && !column.isDismissed) {
                cells.limits.push_back({column.name, *limit});
                continue;
            }
        }
        const bool saysItFails = column.isDismissed && cell.size() > 1 && parseVerdict(cell) == false;
        const auto good = saysItFails ? std::optional(false) : isGood(column.holds, cell);
        if (!good && !column.isDismissed) {
            addUnread(cells.unread, column.name);
        } else if (good == false) {
            cells.objections.push_back(column.name + ": " + printable(cell.substr(0, longestName)));
        }
    }
    return cells;
}

std::string nameOf(const Column& column) {
    return column.title.empty() ? say("column {}", columnLetters(column.index)) : column.title;
}

void addUnread(std::vector<std::string>& names, const std::string& name) {
    constexpr std::size_t most = 50;
    if (names.size() < most && std::ranges::count(names, name) == 0) {
        names.push_back(name);
    }
}

std::optional<TestTime> timeOfRow(const Table& table, const Row& row, std::optional<RowProblem>& unclear) {
    constexpr std::size_t longestTimeOfDay = 12;
    const auto& time = Table::cell(row, table.header["Time"]);
    const auto& date = Table::cell(row, table.header["Date"]);
    const auto text = time.size() > longestTimeOfDay ? time : joined({date, time}, " ");
    auto order = DateOrder::NotKnown;
    if (table.header.styles.contains(monthFirstStyle) != table.header.styles.contains(dayFirstStyle)) {
        order = table.header.styles.contains(dayFirstStyle) ? DateOrder::DayFirst : DateOrder::MonthFirst;
    }
    const auto parsed = parseTestTime(text, order);
    if (!parsed && !text.empty() && !isPlaceholder(text) && !unclear) {
        const bool lacksOnlyOrder = parseTestTime(text, DateOrder::DayFirst).has_value();
        unclear = {row.number,
                   say("Time '{}' is not clearly one day, so it is not known which reading is the later. {}",
                       printable(text.substr(0, longestName)),
                       lacksOnlyOrder ? say("Map '{}' or '{}' to its column", dayFirstStyle, monthFirstStyle)
                                      : say("Write it like 2026-03-01 14:05")),
                   table.grid->name};
    }
    return parsed;
}

} // namespace ferrule::formats
