#include "formats/parts_list.h"

#include "core/text.h"

#include <fmt/core.h>

#include <regex>

namespace ferrule::formats {
namespace {

const ColumnNames& columnNames() {
    static const ColumnNames names{{"serial", "Serial"},
                                   {"serialnumber", "Serial"},
                                   {"serialno", "Serial"},
                                   {"sn", "Serial"},
                                   {"kind", "Kind"},
                                   {"type", "Kind"},
                                   {"part", "Part number"},
                                   {"partnumber", "Part number"},
                                   {"partno", "Part number"},
                                   {"pn", "Part number"},
                                   {"lot", "Lot"},
                                   {"lotnumber", "Lot"},
                                   {"batch", "Lot"},
                                   {"connector", "Connector"},
                                   {"fiber", "Fiber"},
                                   {"fibre", "Fiber"},
                                   {"fibertype", "Fiber"}};
    return names;
}

std::string kindIn(const std::string& cell) {
    static const std::map<std::string, std::string> kinds{
        {"", "cable"},        {"cable", "cable"},        {"trunk", "cable"},  {"jumper", "cable"},
        {"module", "module"}, {"transceiver", "module"}, {"optic", "module"}, {"nic", "nic"},
        {"cord", "cord"},     {"testcord", "cord"}};
    const auto found = kinds.find(squeezed(cell));
    if (found == kinds.end()) {
        throw Failure(fmt::format("Kind '{}' is not cable, module, NIC or test cord", cell));
    }
    return found->second;
}

PartRow partIn(const Table& table, const Row& row) {
    PartRow part{table.text(row, "Serial"), kindIn(table.text(row, "Kind")), table.text(row, "Part number"),
                 table.text(row, "Lot")};
    if (part.serial.empty()) {
        throw Failure("Serial is empty");
    }
    static const std::regex rounded(R"(\d[.,]\d+[eE]\+\d+)");
    if (std::regex_match(part.serial, rounded)) {
        throw Failure(
            fmt::format("Serial '{}' was rounded by a spreadsheet; format the column as text", part.serial));
    }
    const auto connector = table.text(row, "Connector");
    const auto plug = parseConnector(connector);
    if (!plug && !connector.empty()) {
        throw Failure(fmt::format("Connector '{}' is not known", connector));
    }
    part.plug = plug.value_or(ConnectorCell{});
    part.mode = parseFiberMode(table.text(row, "Fiber"));
    return part;
}

} // namespace

Result<PartRows> readPartsList(std::string_view file) {
    const auto table = readTable(file, columnNames(), {"Serial"});
    if (!table) {
        return table.error();
    }
    PartRows list;
    std::map<std::string, int> rowOfSerial;
    for (const auto& row : table->rows) {
        try {
            table->checkShape(row, list.problems);
            auto part = partIn(*table, row);
            if (const auto first = rowOfSerial.try_emplace(upperCase(part.serial), row.number);
                !first.second) {
                throw Failure(
                    fmt::format("Serial '{}' is already in row {}", part.serial, first.first->second));
            }
            list.rows.push_back(std::move(part));
        } catch (const Failure& failure) {
            list.problems.push_back({row.number, std::string(failure.what()) + ". The row was left out"});
        }
    }
    return list;
}

} // namespace ferrule::formats
