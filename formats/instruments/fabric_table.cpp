#include "formats/instruments/fabric_table.h"

#include "core/say.h"
#include "core/text.h"
#include "formats/instruments/loose_lines.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace ferrule::formats {
namespace {

/// A table's columns of light, in the order of their lanes, which start at 0 or at 1.
std::vector<const Column*> lanesOf(const Header& header, const char* direction) {
    std::vector<const Column*> lanes;
    for (int lane = 0; lane <= mostLanes; ++lane) {
        if (const auto* column = header[fmt::format("{} {}", direction, lane)]) {
            lanes.push_back(column);
        }
    }
    return lanes;
}

/// The unit for power columns that name none: the user's choice, or else dBm if any value is negative.
PowerUnit usualUnitOf(const Table& table) {
    if (table.header.styles.contains(milliwattStyle) != table.header.styles.contains(dbmStyle)) {
        return table.header.styles.contains(dbmStyle) ? PowerUnit::Dbm : PowerUnit::Milliwatts;
    }
    for (const auto& column : table.header.columns) {
        const auto isNegative = [&](const Row* row) {
            const auto& cell = Table::cell(*row, &column);
            return cell.starts_with("-inf") || parseDecimal(cell).value_or(0) < 0;
        };
        const bool isLight = column.field.starts_with("Rx ") || column.field.starts_with("Tx ");
        if (isLight && powerUnitIn(column.title) == PowerUnit::NotGiven &&
            std::ranges::any_of(table.rows, isNegative)) {
            return PowerUnit::Dbm;
        }
    }
    return PowerUnit::NotGiven;
}

/// Whether numbers with no unit would show a weak lane if they were milliwatts, however they were rounded.
bool wouldBeWeakInMilliwatts(const std::vector<std::string>& cells) {
    constexpr double weakMilliwatts = 0.16; // -8 dBm, about where modules start to warn.
    constexpr double mostInEitherUnit = 10;
    double weakest = mostInEitherUnit;
    double strongest = 0;
    for (const auto& cell : cells) {
        const auto value = parseDecimal(cell);
        if (!value) {
            continue;
        }
        const auto point = cell.find_first_of(".,");
        const double decimals = point == std::string::npos ? 1 : static_cast<double>(cell.size() - point - 1);
        const double rounding = 0.5 * std::pow(10.0, -decimals);
        weakest = std::min(weakest, *value + rounding);
        strongest = std::max(strongest, *value - rounding);
    }
    return weakest < weakMilliwatts || strongest > 2 * weakest || strongest > mostInEitherUnit;
}

/// Reads one table's rows. A cell that cannot be read is reported, and the rest of its row can still fail a
/// link.
class FabricRowReader {
public:
    FabricRowReader(const Table& table, FabricTable& fabric)
        : table_(table), fabric_(fabric), spare_(table), usualUnit_(usualUnitOf(table)),
          received_(lanesOf(table.header, "Rx")), sent_(lanesOf(table.header, "Tx")) {
        for (const auto& column : table.header.columns) {
            if (squeezed(column.header) == "nodeguid") {
                guid_ = &column;
            }
            isAmber_ = isAmber_ || squeezed(column.header) == "amberversion";
        }
    }

    void read(const Row& row) {
        row_ = &row;
        report_ = {"table",      row.number,    table_.grid->name, text("Device"),
                   text("Port"), text("State"), text("Speed")};
        if (report_.port.empty() || (report_.device.empty() && table_.header["Device"] != nullptr)) {
            throw Failure(say("Device or Port is empty"));
        }
        report_.neighborDevice = text("Neighbor device");
        report_.neighborPort = text("Neighbor port");
        report_.guid = parseGuid(Table::cell(row, guid_));
        report_.health.modulePart = text("Module");
        report_.health.moduleSerial = text("Module serial");
        report_.minutesCounted = parseDecimal(text("Minutes counted"));
        if (isAmber_) {
            // mlxlink writes the month first, and a port's number inside the chip after its label: "1/2(17)".
            report_.taken = parseTestTime(text("Time"), DateOrder::MonthFirst);
            report_.port.erase(std::min(report_.port.find('(', 1), report_.port.size()));
        }
        if (!report_.taken) {
            report_.taken = timeOfRow(table_, row, unclearTime);
        }
        readOperation();
        readCounters();
        readLight();
        readSpareCells();
        fabric_.ports.push_back(std::move(report_));
    }

    void leaveOut(const Row& row) {
        if (isRowOfSums(row) || std::ranges::none_of(row.cells, looksLikeReading)) {
            return;
        }
        const auto& device = Table::cell(row, table_.header["Device"]);
        const auto& port = Table::cell(row, table_.header["Port"]);
        if (!isName(device) || !isName(port)) {
            ++fabric_.rowsOfNoPort;
            return;
        }
        fabric_.ports.push_back({.tool = "table",
                                 .row = row.number,
                                 .sheet = table_.grid->name,
                                 .device = device,
                                 .port = port,
                                 .taken = timeOfRow(table_, row, unclearTime),
                                 .unread = {placeOfRow(row.number, table_.grid->name)}});
    }

    std::optional<RowProblem> unclearTime;
    std::optional<RowProblem> unclearUnit;

private:
    [[nodiscard]] const std::string& text(std::string_view field) const { return table_.text(*row_, field); }

    void cannotRead(const Column& column) {
        addUnread(report_.unread, nameOf(column));
        fabric_.problems.push_back(
            {row_->number, say("{} '{}' is not understood", column.field, Table::text(*row_, &column)),
             table_.grid->name});
    }

    template <typename Parse>
    auto valueIn(const Column* column, const Parse& parse) {
        const auto& cell = Table::text(*row_, column);
        const auto parsed = parse(cell);
        if (!parsed && !cell.empty()) {
            cannotRead(*column);
        }
        return parsed;
    }

    void readOperation() {
        auto& health = report_.health;
        const auto* speed = table_.header["Speed"];
        health.up = valueIn(table_.header["State"], parseLinkState);
        health.width = valueIn(table_.header["Width"], parseWidth).value_or(0);
        const auto gbps = valueIn(speed, [&](const std::string& it) {
            return parseGigabits(it, {speed != nullptr ? unitIn(speed->title) : ""});
        });
        report_.speedGbps = speedAtWidth(report_.speed, gbps, health.width);
        if (isTooNarrow(health.width, report_.speed, report_.speedGbps)) {
            addUnread(report_.unread, nameOf(*table_.header["Width"]));
        }
        health.inLoopback = isLoopbackOn(text("Loopback"));
    }

    void readCounters() {
        using Kind = ErrorCounts::Kind;
        static const std::map<std::string, Kind> kinds{{"Errors", Kind::Errors},
                                                       {"CRC errors", Kind::Errors},
                                                       {"Symbol errors", Kind::SymbolErrors},
                                                       {"Uncorrected errors", Kind::UncorrectedErrors},
                                                       {"Flaps", Kind::Flaps},
                                                       {"Recoveries", Kind::Recoveries}};
        auto& health = report_.health;
        health.rawBer = valueIn(table_.header["Raw BER"], parseBer);
        health.effectiveBer = valueIn(table_.header["Effective BER"], parseBer);
        health.symbolBer = valueIn(table_.header["Symbol BER"], parseBer);
        // Only InfiniBand's tools give a rate of symbol errors.
        if (namesInfiniBand(report_.speed) || health.symbolBer) {
            health.infiniBand = true;
        }
        ErrorCounts counts;
        for (const auto& column : table_.header.columns) {
            const auto kind = kinds.find(column.field);
            if (const auto count = kind == kinds.end() ? std::nullopt : valueIn(&column, parseCount)) {
                counts.add(kind->second, *count);
            }
        }
        report_.take(counts);
    }

    [[nodiscard]] PowerUnit unitOf(const Column& column) const {
        const auto own = powerUnitIn(column.title);
        return own == PowerUnit::NotGiven ? usualUnit_ : own;
    }

    std::optional<Power> powerIn(const Column& column) {
        return valueIn(&column, [&](const std::string& cell) {
            return meansNoLight(cell) ? std::optional(Power{}) : parsePower(cell, unitOf(column));
        });
    }

    /// Trailing empty cells are lanes that the module does not have. Any other empty cell is reported as
    /// unread.
    LanePowers powersIn(std::vector<const Column*> columns) {
        while (!columns.empty() && Table::text(*row_, columns.back()).empty()) {
            columns.pop_back();
        }
        LanePowers lanes;
        for (const auto* column : columns) {
            if (const auto power = powerIn(*column)) {
                lanes.push_back(power->dbm);
            } else {
                addUnread(report_.unread, nameOf(*column));
            }
        }
        return lanes;
    }

    void readLight() {
        auto& health = report_.health;
        health.rxDbm = powersIn(received_);
        health.txDbm = powersIn(sent_);
        const std::map<std::string, std::optional<double>*> limits{{"Rx low warning", &health.leastRxDbm},
                                                                   {"Rx high warning", &health.mostRxDbm},
                                                                   {"Rx low alarm", &health.lowAlarmDbm},
                                                                   {"Rx high alarm", &health.highAlarmDbm}};
        for (const auto& column : table_.header.columns) {
            const auto power = limits.contains(column.field) ? powerIn(column) : std::nullopt;
            if (!power || !power->dbm) {
                continue;
            }
            auto& limit = *limits.at(column.field);
            const bool isStricter = mentions(column.field, {"low"}) ? power->dbm > limit : power->dbm < limit;
            if (!limit || isStricter) {
                limit = power->dbm;
            }
        }
        checkUnit();
    }

    /// Powers with no unit are read as dBm, but are reported as unread if they would be weak in milliwatts.
    void checkUnit() {
        std::vector<std::string> bare;
        for (const auto* column : received_) {
            if (unitOf(*column) == PowerUnit::NotGiven) {
                bare.push_back(Table::text(*row_, column));
            }
        }
        if (!wouldBeWeakInMilliwatts(bare)) {
            return;
        }
        for (const auto* column : received_) {
            addUnread(report_.unread, nameOf(*column));
        }
        report_.health.rxDbm.clear();
        if (!unclearUnit) {
            unclearUnit = {row_->number,
                           say("The light has no unit, and the unit decides the result. Map '{}' or '{}' to "
                               "one of its columns",
                               dbmStyle, milliwattStyle),
                           table_.grid->name};
        }
    }

    void readSpareCells() {
        auto& health = report_.health;
        auto cells = spare_.in(*row_);
        for (const auto& name : cells.unread) {
            addUnread(report_.unread, name);
        }
        for (auto& objection : cells.objections) {
            health.warnings.push_back({std::move(objection)});
        }
        for (const auto& limit : cells.limits) {
            const auto words = wordsIn(limit.name);
            auto rate = hasWord(words, {"symbol"}) ? health.symbolBer : health.effectiveBer;
            if (hasWord(words, {"raw", "pre"})) {
                rate = health.rawBer;
            }
            if (hasWord(words, {"ber"}) && rate > limit.value) {
                health.warnings.push_back({say("its rate is over its {} of {:g}", limit.name, limit.value)});
            } else if (!hasWord(words, {"ber"}) && !isOrdinaryName(limit.name)) {
                addUnread(report_.unread, limit.name);
            }
        }
    }

    const Table& table_;
    FabricTable& fabric_;
    SpareColumns spare_;
    PowerUnit usualUnit_;
    std::vector<const Column*> received_;
    std::vector<const Column*> sent_;
    const Column* guid_ = nullptr;
    bool isAmber_ = false;
    const Row* row_ = nullptr;
    PortReport report_;
};

} // namespace

FabricTable readFabricTable(const Book& book, const TableChoice& choice) {
    FabricTable fabric;
    for (const auto& table : book.tables(fabricVocabulary(), choice, fabric)) {
        const auto first = fabric.ports.size();
        FabricRowReader reader(table, fabric);

        table.forEachRow(
            fabric.problems, [&](const Row& row) { reader.read(row); },
            [&](const Row& row) { reader.leaveOut(row); });
        if (const auto bad = std::ranges::find_if(table.above, holdsBadNews); bad != table.above.end()) {
            for (auto& port : std::span(fabric.ports).subspan(first)) {
                addUnread(port.unread, placeOfRow(bad->number, table.grid->name));
            }
        }
        for (const auto& problem : {reader.unclearTime, reader.unclearUnit}) {
            if (problem) {
                fabric.problems.push_back(*problem);
            }
        }
    }
    return fabric;
}

} // namespace ferrule::formats
