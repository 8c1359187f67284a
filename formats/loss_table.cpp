#include "formats/loss_table.h"

#include "core/connector.h"
#include "core/say.h"
#include "core/text.h"
#include "formats/cell_values.h"

#include <fmt/core.h>

#include <cmath>
#include <regex>

namespace ferrule::formats {
namespace {

constexpr int mostPositions = 32;
constexpr std::array wavelengthsNm{850, 1300, 1310, 1490, 1550, 1625};

const Spellings& spellings() {
    static const Spellings known{
        {"Cable ID",
         "cableid cable cablelabel cablename cablenumber cableno linkid link label testid identifier "
         "serial serialnumber serialno sn id"},
        {"Position",
         "position fiberposition fibreposition fiber fibre fibernumber fibrenumber fiberno fibreno fiberid "
         "fibreid pos channel ch strand lane sourcefiber txfiber fromfiber"},
        {"Wavelength", "wavelengthnm wavelength lambda lambdanm wl wlnm nm"},
        {"Loss",
         "lossdb loss insertionlossdb insertionloss ildb il measuredlossdb measuredloss attenuationdb "
         "attenuation linkloss linklossdb factorylossdb factoryloss factoryildb factoryil"},
        {"Arrives at", "arrivesat farposition farfiber farendfiber farendposition remotefiber receivedfiber "
                       "receivedat rxfiber rxposition tofiber toposition mapsto destinationfiber"},
        {"Polarity", "polarity polaritytype measuredpolarity detectedpolarity"},
        {"Direction", "direction testdirection"},
        {"Time", "timestamp datetime testtime testedat time"},
        {"Date", "testdate date"},
        {"Instrument", "instrument tester meter testerserial instrumentserial"},
        {"Reference", "referencemethod refmethod"}};
    return known;
}

/// Wide tables have a column of loss per wavelength, per fiber, or for both: "Loss 850", "Loss 0 7".
std::string wideField(const std::string& spelling) {
    static const std::regex shape(
        "(?:(?:f|fiber|fibre|ch|channel|pos|position)0?([1-9]\\d?)(?=\\D|$|850|1[3-6]\\d\\d))?"
        "(insertionloss|loss|il|attenuation)?(?:db)?(?:at)?"
        "(?:(850|1300|1310|1490|1550|1625)(?:nm)?)?"
        "(insertionloss|loss|il|attenuation)?(?:db)?"
        "(?:(?:f|fiber|fibre|ch|channel|pos|position)?0?([1-9]\\d?))?(?:db)?");
    std::smatch parts;
    if (spelling.size() > 40 || !std::regex_match(spelling, parts, shape)) {
        return {};
    }
    const bool saysLoss = parts[2].matched || parts[4].matched;
    const bool isBareNumber = !saysLoss && spelling.find_first_not_of("0123456789") == std::string::npos;
    const int position = std::stoi("0" + parts.str(parts[1].matched ? 1 : 5));
    if (isBareNumber || position > mostPositions || (position == 0 && !parts[3].matched)) {
        return {};
    }
    return fmt::format("Loss {}{}", parts[3].matched ? parts.str(3) : "0",
                       position > 0 ? fmt::format(" {}", position) : "");
}

/// Takes "AB" or "B to A" out of a squeezed header. True if it was from B.
bool takeDirection(std::string& spelling) {
    for (const std::string_view word : {"atob", "btoa", "end12", "end21", "ab", "ba"}) {
        if (const auto at = spelling.rfind(word); at != std::string::npos) {
            spelling.erase(at, word.size());
            return word.starts_with('b') || word.ends_with("21");
        }
    }
    return false;
}

std::string lossField(std::string spelling) {
    if (auto field = wideField(spelling); !field.empty()) {
        return field;
    }
    const bool fromB = takeDirection(spelling);
    Column plain;
    const auto field =
        spellings().name(plain, spelling) && plain.field == "Loss" ? "Loss 0" : wideField(spelling);
    return field.empty() || !fromB ? field : field + " from B";
}

void nameColumns(std::vector<Column>& columns) {
    // A row of readings is no lower half of a header, though "Fiber" over "1" would read well.
    if (std::ranges::any_of(columns, [](const Column& it) {
            const auto value = parseDecimal(it.header);
            return value && *value != std::floor(*value);
        })) {
        return;
    }
    for (auto& column : columns) {
        for (const auto& [title, spelling] : readingsOf(column)) {
            if (!spellings().name(column, spelling)) {
                column.field = lossField(spelling);
            }
            if (!column.field.empty()) {
                column.title = title;
                break;
            }
        }
        // "Loss (limit)" is no reading, and neither is "850 nm" under "Return loss".
        const bool isHeading = column.group.size() < 20;
        if (column.field.starts_with("Loss") &&
            mentions(squeezed((isHeading ? column.group : "") + column.header),
                     {"limit", "budget", "margin", "return", "max"})) {
            column.field.clear();
        }
    }
}

struct LossColumn {
    const Column* column = nullptr;
    int wavelengthNm = 0;
    int position = 0;
};

std::vector<LossColumn> lossColumnsOf(const Header& header) {
    std::vector<LossColumn> found;
    for (const auto& column : header.columns) {
        if (column.field.starts_with("Loss")) {
            auto& entry = found.emplace_back(LossColumn{&column});
            std::istringstream(column.field.substr(4)) >> entry.wavelengthNm >> entry.position;
        }
    }
    return found.empty() ? std::vector<LossColumn>(1) : found;
}

std::optional<int> wavelengthIn(const std::string& text) {
    auto digits = text;
    // No wavelength is below 2 nm, so this mark is one of thousands.
    if (digits.size() >= 5 && (digits[1] == ',' || digits[1] == '.')) {
        digits.erase(1, 1);
    }
    const auto number = parseDecimal(digits, {"nm"});
    if (!text.empty() && !(number >= 600 && number <= 1700)) {
        throw Failure(fmt::format("Wavelength '{}' is not from 600 to 1700 nm", text));
    }
    return number ? std::optional(static_cast<int>(*number)) : std::nullopt;
}

/// Nothing if it cannot be told.
std::optional<bool> isFromB(const std::string& text) {
    static const std::map<std::string, bool> words{{"", false},   {"a", false},       {"az", false},
                                                   {"12", false}, {"forward", false}, {"b", true},
                                                   {"za", true},  {"21", true},       {"reverse", true}};
    auto word = squeezed(text);
    if (words.contains(word)) {
        return words.at(word);
    }
    const bool fromB = takeDirection(word);
    return word.empty() ? std::optional(fromB) : std::nullopt;
}

bool saysFactory(std::string_view text) {
    const auto words = squeezed(text.substr(0, longestName));
    return !mentions(words, {"aifactory", "satisfactory", "field"}) &&
           (words == "factory" ||
            mentions(words, {"factorytest", "factorydata", "factoryloss", "factoryil", "factoryinsertion",
                             "factoryre", "factoryaccept", "factorymeas", "factorycert", "factorybase"}));
}

const std::initializer_list<std::string_view> cableWords{"cableid", "cable", "cablelabel", "linkid",
                                                         "cableserial"};
const std::initializer_list<std::string_view> wavelengthWords{"wavelength", "wavelengthnm"};

/// Reads one table's rows in order. Throws Failure for what makes a row unusable.
class RowReader {
public:
    explicit RowReader(const Table& table)
        : table_(table), columns_(lossColumnsOf(table.header)), cable_(table.statedAbove(cableWords)),
          wavelength_(table.statedAbove(wavelengthWords)),
          instrument_(table.statedAbove({"instrument", "tester", "meter"})),
          reference_(table.statedAbove({"referencemethod", "reference"})) {
        if (table.header["Cable ID"] != nullptr) {
            cable_.clear();
        }
    }

    [[nodiscard]] std::vector<LossResult> read(const Row& row) {
        const auto text = [&](const char* field, const std::string& otherwise = {}) {
            return table_.text(row, field).empty() ? otherwise : table_.text(row, field);
        };
        if (table_.header["Cable ID"] == nullptr && takeHeading(row)) {
            return {};
        }
        // Rows after one that cannot be read must not go to the cable before it.
        const auto above = std::exchange(cable_, table_.header["Cable ID"] != nullptr ? "?" : cable_);
        LossResult common{row.number, table_.grid->name, text("Cable ID", above)};
        if (common.cable == "?") {
            throw Failure("It is not clear which cable it is of");
        }
        if (isMangled(common.cable)) {
            throw Failure(fmt::format("Cable ID '{}' was changed by a spreadsheet", common.cable));
        }
        cable_ = common.cable;
        common.position = positionIn("Position", text("Position"));
        common.wavelengthNm = wavelengthIn(text("Wavelength", wavelength_));
        const auto fromB = isFromB(text("Direction"));
        common.fromB = fromB.value_or(false);
        const auto time = text("Time").size() > 11 ? text("Time") : joined({text("Date"), text("Time")}, " ");
        // With no direction, a later reading may be of the other one, and no repair.
        common.takenS = fromB ? parseTime(time) : std::nullopt;
        if (!time.empty() && !parseTime(time) && !unreadTime) {
            unreadTime = {
                row.number,
                fmt::format("Time '{}' is not clearly one day, so it is not known which reading is the later",
                            time),
                table_.grid->name};
        }
        common.instrument = text("Instrument", instrument_);
        common.reference = text("Reference", reference_);
        readPolarity(text("Arrives at"), text("Polarity"), common);

        std::vector<LossResult> results;
        for (const auto& [column, wavelengthNm, position] : columns_) {
            auto result = common;
            result.wavelengthNm = wavelengthNm > 0 ? wavelengthNm : common.wavelengthNm;
            result.position = position > 0 ? position : common.position;
            result.fromB = common.fromB || (column != nullptr && column->field.ends_with("from B"));
            readLoss(Table::text(row, column), result);
            if (result.lossDb || result.dark || result.arrivesAt || result.polarity != 0) {
                results.push_back(std::move(result));
            }
        }
        if (results.empty()) {
            throw Failure("It has no loss and no polarity");
        }
        hasReadings_ = true;
        return results;
    }

    std::optional<RowProblem> unreadTime; ///< The first.

private:
    /// A report may have a block for each cable, or for each wavelength.
    bool takeHeading(const Row& row) {
        const auto cable = Table::statedIn(row, cableWords);
        const auto wavelength = Table::statedIn(row, wavelengthWords);
        cable_ = cable.empty() ? cable_ : cable;
        wavelength_ = wavelength.empty() ? wavelength_ : wavelength;
        hasReadings_ = hasReadings_ && cable.empty();
        if (!cable.empty() || !wavelength.empty()) {
            return true;
        }
        // What follows a heading that is not understood may be another cable's.
        if (hasReadings_ && std::ranges::none_of(row.cells, [](const std::string& it) {
                return parseDecimal(it, {"db"}) || parsePosition(it);
            })) {
            cable_ = "?";
        }
        return false;
    }

    static std::optional<int> positionIn(const char* field, const std::string& text) {
        const auto position = parsePosition(text);
        if (!position && !text.empty()) {
            throw Failure(fmt::format("{} '{}' is no fiber from 1 to {}", field, text, mostPositions));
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
            result.arrivesAt = 0; // "Fail", "unknown": whatever it is, it is none of the types.
        }
    }

    static void readLoss(const std::string& cell, LossResult& result) {
        constexpr std::array noLight{"ol",   "over", "overrange", "nolight", "nosignal",
                                     "dark", "open", "inf",       "los",     "lo"};
        result.lossDb = parseDecimal(cell, {"db"});
        result.dark =
            !result.lossDb && (cell.starts_with('>') || std::ranges::count(noLight, squeezed(cell)) > 0);
        if (!cell.empty() && !result.dark && !result.lossDb) {
            throw Failure(fmt::format("Loss '{}' is no number of dB", cell));
        }
    }

    const Table& table_;
    std::vector<LossColumn> columns_;
    std::string cable_; ///< Of the row above.
    std::string wavelength_;
    std::string instrument_;
    std::string reference_;
    bool hasReadings_ = false; ///< Since the last cable was named.
};

} // namespace

const Vocabulary& lossVocabulary() {
    static const auto vocabulary = [] {
        Vocabulary made{"loss table", spellings().fields(), {"Loss|Arrives at|Polarity"}, nameColumns};
        made.fields.emplace_back("Loss 0 from B");
        for (const int wavelengthNm : wavelengthsNm) {
            made.fields.push_back(fmt::format("Loss {}", wavelengthNm));
        }
        return made;
    }();
    return vocabulary;
}

LossTable readLossTable(const Book& book, const TableChoice& choice) {
    LossTable loss;
    for (const auto& table : book.tables(lossVocabulary(), choice, loss)) {
        RowReader reader(table);
        table.forEachRow(loss.problems, [&](const Row& row) {
            std::ranges::move(reader.read(row), std::back_inserter(loss.results));
        });
        if (reader.unreadTime) {
            loss.problems.push_back(*reader.unreadTime);
        }
        for (const auto& column : table.header.columns) {
            if (const auto words = squeezed(column.header);
                column.field.empty() && mentions(words, {"loss"}) &&
                !mentions(words, {"limit", "budget", "margin", "return", "max", "result", "status"})) {
                loss.problems.push_back(
                    {table.header.row,
                     fmt::format("Column {} '{}' is not judged; map it if it holds readings",
                                 columnLetters(column.index), column.header),
                     table.grid->name});
            }
        }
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
