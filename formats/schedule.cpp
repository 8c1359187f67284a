#include "formats/schedule.h"

#include "core/text.h"
#include "formats/csv.h"
#include "formats/text_encoding.h"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <map>

namespace ferrule::formats {
namespace {

constexpr int mostRows = 1'000'000;
constexpr int lastHeaderRow = 50;

/// From each way to write a header, squeezed, to the column's usual name.
const std::map<std::string, std::string>& columnNames() {
    static const auto names = [] {
        std::map<std::string, std::string> all{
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

struct Header {
    Row row;
    char separator = ',';
    std::multimap<std::string, std::size_t> columns;
};

/// The row near the top, under any separator, in which most cells name a column.
Header findHeader(std::string_view text) {
    Header best;
    for (const char separator : {',', ';', '\t', '|'}) {
        const auto rows = splitCsv(text, separator, lastHeaderRow);
        for (const auto& row : rows ? *rows : std::vector<Row>{}) {
            Header header{row, separator};
            for (std::size_t index = 0; index < row.cells.size(); ++index) {
                if (const auto name = columnNames().find(squeezed(row.cells[index]));
                    name != columnNames().end()) {
                    header.columns.emplace(name->second, index);
                }
            }
            best = header.columns.size() > best.columns.size() ? header : best;
        }
    }
    return best;
}

std::optional<Error> whyUnusable(const Header& header) {
    std::vector<std::string> missing;
    for (const char* name : {"Cable ID", "A Device", "A Port", "B Device", "B Port"}) {
        if (!header.columns.contains(name)) {
            missing.emplace_back(name);
        }
    }
    if (!missing.empty()) {
        const auto place = header.columns.empty() ? fmt::format("the first {} rows", lastHeaderRow)
                                                  : fmt::format("row {}", header.row.number);
        return Error{fmt::format("{}: no column named {}", place, fmt::join(missing, ", "))};
    }
    for (const auto& [name, index] : header.columns) {
        if (const auto other = header.columns.lower_bound(name)->second; other != index) {
            return Error{fmt::format("row {}: columns {} and {} could both be {}; rename or remove one",
                                     header.row.number, other + 1, index + 1, name)};
        }
    }
    return std::nullopt;
}

/// Reads one row's cells by their column's name. Throws Failure for what makes the row unusable.
class RowReader {
public:
    RowReader(const Header& header, const Row& row, std::vector<RowProblem>& problems)
        : header_(header), row_(row), problems_(problems) {}

    /// Fills in `row` as far as it gets.
    void read(ScheduleRow& row) {
        row = {row_.number, text("Cable ID"), text("Link ID")};
        const auto width = header_.row.cells.size();
        for (const auto& cell : row_.cells) {
            if (cell.find_first_of("\r\n") != std::string::npos &&
                std::ranges::count(cell, header_.separator) + 1 >= std::ssize(header_.row.cells)) {
                problems_.push_back({row_.number, "A quoted cell runs on over what look like further rows, "
                                                  "which were not read; is there a stray \"?"});
            }
        }
        if (row_.cells.size() > width && !std::all_of(row_.cells.begin() + std::ssize(header_.row.cells),
                                                      row_.cells.end(), std::mem_fn(&std::string::empty))) {
            throw Failure(fmt::format("{} cells under {} headers; is a '{}' inside a cell not quoted?",
                                      row_.cells.size(), width, header_.separator));
        }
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
    [[nodiscard]] std::string text(const std::string& column) const {
        const auto found = header_.columns.find(column);
        if (found == header_.columns.end() || found->second >= row_.cells.size()) {
            return {};
        }
        const auto& cell = row_.cells[found->second];
        if (!cell.empty() && !isName(cell)) {
            throw Failure(fmt::format("{} holds a line break, a control character or more than {} bytes",
                                      column, longestName));
        }
        return cell;
    }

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

    const Header& header_;
    const Row& row_;
    std::vector<RowProblem>& problems_;
};

} // namespace

Result<Schedule> readSchedule(std::string_view file) {
    if (file.starts_with("PK\x03\x04") || file.starts_with("\xD0\xCF\x11\xE0")) {
        return Error{"this is a workbook; save its sheet as CSV"};
    }
    const auto text = asUtf8(file);
    if (!text) {
        return text.error();
    }
    if (trimmed(*text).empty()) {
        return Error{"the file is empty"};
    }
    auto header = findHeader(*text);
    // Before the header is judged, as a quote left open would have hidden it.
    const auto rows = splitCsv(*text, header.separator, mostRows + 1);
    if (!rows) {
        return rows.error();
    }
    if (auto error = whyUnusable(header)) {
        return *error;
    }
    if (rows->back().number > mostRows) {
        return Error{fmt::format("more than the limit of {} rows", mostRows)};
    }
    Schedule schedule;
    for (const auto& row : *rows) {
        ScheduleRow read;
        try {
            if (row.number > header.row.number && row.cells != header.row.cells) {
                RowReader(header, row, schedule.problems).read(read);
                schedule.rows.push_back(std::move(read));
            }
        } catch (const Failure& failure) {
            schedule.leftOut.push_back(read);
            schedule.problems.push_back({row.number, std::string(failure.what()) + ". The row was left out"});
        }
    }
    return schedule;
}

} // namespace ferrule::formats
