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

/// Whether the name is of a figure that cannot show a bad link, such as corrected errors, which grow on every
/// healthy link, or transmitted power.
bool namesHarmlessFigure(const std::string& name, const std::vector<std::string>& words) {
    const bool isCorrected = mentions(name, {"corrected", "correctable"}) && !mentions(name, {"uncorr"});
    return isCorrected || hasWord(words, {"raw", "ref", "tx", "xmit", "out", "output"}) ||
           name.starts_with("reference") ||
           mentions(name, {"expected", "planned", "supply", "consum", "class", "histogram", "relay",
                           "constraint", "downtime", "amberversion"});
}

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

std::vector<std::string> wordsIn(std::string_view name) {
    std::vector<std::string> words;
    char before = ' ';
    for (std::size_t index = 0; index < std::min(name.size(), longestName); ++index) {
        const char letter = name[index];
        const char next = index + 1 < name.size() ? name[index + 1] : ' ';
        const bool wasLetter = isUpper(before) || isLower(before);
        const bool isUnit =
            (before == 'd' && letter == 'B') || ((before == 'm' || before == 'u') && letter == 'W');
        const bool startsWord = (isUpper(letter) && isLower(before) && !isUnit) ||
                                (isUpper(letter) && isUpper(before) && isLower(next));
        const bool isLetter = isUpper(letter) || isLower(letter);
        if ((isDigit(letter) && !isDigit(before)) || (isLetter && (!wasLetter || startsWord))) {
            words.emplace_back();
        }
        if (isDigit(letter) || isLetter) {
            words.back() += lowerCase({&letter, 1});
        }
        before = letter;
    }
    return words;
}

bool hasWord(const std::vector<std::string>& words, std::initializer_list<std::string_view> wanted) {
    return std::ranges::any_of(words, [&](const std::string& word) { return isAmong(word, wanted); });
}

bool looksLikeReading(const std::string& cell) {
    const auto text = lowerCase(cell.substr(0, longestName));
    const auto firstDigit = text.find_first_of("0123456789");
    if (firstDigit == std::string::npos) {
        return isAmong(squeezed(text), {"inf", "infinity", "infdbm"});
    }
    const bool isAddress =
        std::ranges::count(text, '.') == 3 && text.find_first_not_of("0123456789.") == std::string::npos;
    if (!squeezed(text.substr(0, firstDigit)).empty() || text.starts_with("0x") || mentions(text, {":"}) ||
        isAddress) {
        return false;
    }
    // "1/1", "2026-03-01" and "12-4" are names or dates, but "0.45/5.2" and "1e-9" are readings.
    const auto mark = text.find_first_of("/-", firstDigit);
    const bool isName = mark != std::string::npos && text.find_first_not_of("0123456789") == mark;
    return !isName && (!parseTime(cell) || parseDecimal(cell));
}

bool meansNoLight(const std::string& cell) {
    return isAmong(squeezed(cell),
                   {"ol", "over", "overrange", "nolight", "nosignal", "dark", "open", "inf", "los", "lo"});
}

bool namesMeasurement(std::string_view name) {
    const auto words = wordsIn(name);
    return mentions(squeezed(name), {"loss", "atten", "error", "flap", "down", "recover", "power", "dbm",
                                     "uncorr", "reflect"}) ||
           hasWord(words, {"il", "rl", "orl", "err", "errs", "ber", "crc", "fcs", "pwr", "db", "bad"});
}

bool isOrdinaryName(std::string_view name) {
    const auto plain = squeezed(name);
    const auto words = wordsIn(name);
    if (namesMeasurement(name)) {
        return namesHarmlessFigure(plain, words);
    }
    return namesHarmlessFigure(plain, words) ||
           mentions(plain, {"operator",   "technician", "user",       "testedby",   "note",      "comment",
                            "remark",     "descr",      "temp",       "volt",       "vcc",       "bias",
                            "humid",      "firmware",   "version",    "length",     "distance",  "delay",
                            "project",    "customer",   "site",       "location",   "building",  "floor",
                            "room",       "hall",       "rack",       "cabinet",    "panel",     "guid",
                            "vlan",       "mtu",        "byte",       "octet",      "packet",    "pkts",
                            "frames",     "rcvdata",    "discard",    "drop",       "serial",    "model",
                            "vendor",     "maker",      "calib",      "battery",    "supported", "enabled",
                            "admin",      "capab",      "duration",   "date",       "time",      "batch",
                            "wavelength", "label",      "name",       "type",       "connector", "address",
                            "standard",   "throughput", "utiliz",     "channels",   "adapters",  "splices",
                            "refraction", "coresize",   "fibercount", "lastchange", "rxok"}) ||
           plain.ends_with("sn") ||
           hasWord(words, {"job",   "lot", "order", "sn",   "pn", "fw",  "mac", "ip",  "by",  "tech", "crew",
                           "shift", "fec", "rev",   "side", "po", "ttl", "vl",  "bps", "pps", "drp",  "ovr"});
}

std::optional<bool> parseVerdict(const std::string& cell) {
    const auto word = squeezed(cell);
    // Testers put a star behind a pass that is within their own uncertainty.
    const bool isMarginal =
        word.starts_with("pass") && (cell.ends_with('*') || mentions(word, {"warn", "margin"}));
    if (isMarginal || word.starts_with("fail") || word.starts_with("warn") || word.starts_with("bad") ||
        word.starts_with("fault") || word.starts_with("wrong") || word.starts_with("errdisable") ||
        isAmong(word,
                {"f",     "ng",       "nok",      "notok",          "nogo",     "marginal",  "alarm",
                 "error", "reject",   "rejected", "critical",       "degraded", "unhealthy", "broken",
                 "dirty", "mismatch", "miswired", "nichtbestanden", "fehler",   "echec",     "fallo"}) ||
        isAmong(cell, {"✗", "✘", "❌", "Échec", "ÉCHEC", "不合格"})) {
        return false;
    }
    if (word.starts_with("noissue") || isAmong(cell, {"✓", "✔"}) ||
        isAmong(word, {"p", "pass", "passed", "ok", "okay", "good", "go", "normal", "healthy", "accepted",
                       "success", "complete", "completed", "done", "match"})) {
        return true;
    }
    return std::nullopt;
}

std::optional<bool> parseSwitch(const std::string& cell) {
    const auto word = squeezed(cell);
    if (isAmong(word, {"on", "1", "yes", "y", "true"})) {
        return true;
    }
    return isAmong(word, {"off", "0", "no", "n", "false", "none"}) ? std::optional(false) : std::nullopt;
}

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
