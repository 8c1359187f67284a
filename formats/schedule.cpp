#include "formats/schedule.h"

#include "core/text.h"

#include <fmt/format.h>

namespace ferrule::formats {
namespace {

const ColumnNames& columnNames() {
    static const auto names = [] {
        ColumnNames all{
            {"cableid", "Cable ID"},    {"cable", "Cable ID"},        {"cablelabel", "Cable ID"},
            {"label", "Cable ID"},      {"linkid", "Link ID"},        {"link", "Link ID"},
            {"connector", "Connector"}, {"fiber", "Fiber"},           {"fibre", "Fiber"},
            {"fibertype", "Fiber"},     {"polarity", "Polarity"},     {"lengthm", "Length (m)"},
            {"length", "Length (m)"},   {"speedgbs", "Speed (Gb/s)"}, {"speedgbps", "Speed (Gb/s)"},
            {"speed", "Speed (Gb/s)"}};
        const std::map<std::string, std::string> ofAnEnd{
            {"hall", "Hall"},          {"cabinet", "Cabinet"}, {"rack", "Cabinet"},
            {"rackunit", "Rack unit"}, {"ru", "Rack unit"},    {"device", "Device"},
            {"port", "Port"},          {"module", "Module"},   {"connector", "Connector"}};
        for (const std::string side : {"A", "B"}) {
            for (const auto& [spelling, name] : ofAnEnd) {
                all[lowerCase(side) + spelling] = all[spelling + lowerCase(side)] =
                    fmt::format("{} {}", side, name);
            }
        }
        return all;
    }();
    return names;
}

/// Reads one row's cells by their column's name. Throws Failure for what makes the row unusable.
class RowReader {
public:
    RowReader(const Table& table, const Row& row, std::vector<RowProblem>& problems)
        : table_(table), row_(row), problems_(problems) {}

    /// Fills in `row` as far as it gets.
    void read(ScheduleRow& row) {
        row = {row_.number, text("Cable ID"), text("Link ID")};
        table_.checkShape(row_, problems_);
        if (row.cable.empty()) {
            throw Failure("Cable ID is empty");
        }
        if ((text("A Device") + text("A Port") + text("B Device") + text("B Port")).empty()) {
            throw Failure(fmt::format("'{}' has no device and no port", row.cable));
        }
        row.ends = {end("A"), end("B")};
        row.fiber = text("Fiber");
        row.mode = value("Fiber", parseFiberMode, "is no known fiber type, so the single-mode limits apply");
        row.polarity = text("Polarity");
        row.lengthM = value("Length (m)", parseMeters, "is not clearly one length, and was left empty");
        row.speedGbps = value("Speed (Gb/s)", parseGigabits, "is not clearly one speed, and was left empty");
    }

private:
    [[nodiscard]] std::string text(const std::string& column) const { return table_.text(row_, column); }

    template <typename Value>
    std::optional<Value> value(const std::string& column, std::optional<Value> (*parse)(std::string_view),
                               const char* otherwise) {
        const auto cell = text(column);
        auto parsed = parse(cell);
        if (!cell.empty() && !parsed) {
            problems_.push_back({row_.number, fmt::format("{} '{}' {}", column, cell, otherwise)});
        }
        return parsed;
    }

    ScheduleEnd end(const std::string& side) {
        ScheduleEnd end{text(side + " Hall"),   text(side + " Cabinet"), text(side + " Rack unit"),
                        text(side + " Device"), text(side + " Port"),    text(side + " Module")};
        const auto column = text(side + " Connector").empty() ? "Connector" : side + " Connector";
        const auto plug = parseConnector(text(column));
        end.plug = plug.value_or(ConnectorCell{});
        if (!plug && !text(column).empty()) {
            throw Failure(
                fmt::format("{} '{}' is not MPO-8, -12, -16, -24, -32 or a single-fiber connector such as LC",
                            column, text(column)));
        }
        if (end.device.empty() || end.port.empty()) {
            problems_.push_back(
                {row_.number, fmt::format("{} {} is empty", side, end.device.empty() ? "Device" : "Port")});
        }
        return end;
    }

    const Table& table_;
    const Row& row_;
    std::vector<RowProblem>& problems_;
};

} // namespace

Result<Schedule> readSchedule(std::string_view file) {
    const auto table =
        readTable(file, columnNames(), {"Cable ID", "A Device", "A Port", "B Device", "B Port"});
    if (!table) {
        return table.error();
    }
    Schedule schedule;
    for (const auto& row : table->rows) {
        ScheduleRow read;
        try {
            RowReader(*table, row, schedule.problems).read(read);
            schedule.rows.push_back(std::move(read));
        } catch (const Failure& failure) {
            schedule.leftOut.push_back(read);
            schedule.problems.push_back({row.number, std::string(failure.what()) + ". The row was left out"});
        }
    }
    return schedule;
}

} // namespace ferrule::formats
