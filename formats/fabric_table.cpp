#include "formats/fabric_table.h"

#include "core/text.h"
#include "formats/cell_values.h"

#include <fmt/core.h>

namespace ferrule::formats {
namespace {

constexpr int mostLanes = 8;

/// Each of the fronts with each of the backs.
std::string crossed(std::initializer_list<const char*> fronts, std::initializer_list<const char*> backs) {
    std::string all;
    for (const auto* front : fronts) {
        for (const auto* back : backs) {
            all += fmt::format("{}{} ", front, back);
        }
    }
    return all;
}

const Spellings& spellings() {
    const auto near = {"", "local", "source", "src", "a"};
    const auto far = {"actualneighbor", "actualneighbour", "actualpeer", "actualremote", "discoveredneighbor",
                      "discoveredpeer", "actual",          "discovered", "detected",     "lldpneighbor",
                      "lldp",           "neighbor",        "neighbour",  "peer",         "remote"};
    const auto ports = {"port", "portname", "interface", "portnumber", "portid"};
    static const Spellings known{
        {"Device", crossed(near, {"device", "devicename", "node", "nodename", "nodedesc", "hostname", "host",
                                  "switch", "switchname", "systemname"})},
        {"Port", crossed(near, ports)},
        {"Neighbor device", crossed(far, {"device", "devicename", "node", "nodename", "nodedesc", "hostname",
                                          "host", "switch", "systemname", "name", ""})},
        {"Neighbor port", crossed(far, ports)},
        {"State", "state linkstate portstate operstate operstatus linkstatus portstatus"},
        {"Speed", "speed activespeed linkspeed actualspeed speedgbps speedgbs speedmbps"},
        {"Errors", "errors errorcount rxerrors portrcverrors inerrors"},
        {"Symbol errors", "symbolerrors symbolerrorcounter symbolerror"},
        {"CRC errors", "crcerrors crc fcserrors rxcrcerrors"},
        {"Uncorrected errors", "effectiveerrors effectivephysicalerrors uncorrectederrors fecuncorrectable "
                               "fecuncorrected uncorrectableblocks"},
        {"Flaps", "flaps linkflaps flapcount linkdowncounter linkdownedcounter linkdowned linkdown linkdowns "
                  "linkdowncount linkdownevents carriertransitions carrierchanges"},
        {"Raw BER", "rawber rawphysicalber prefecber"},
        {"Effective BER", "effectiveber effectivephysicalber postfecber effber ber"},
        {"Symbol BER", "symbolber"},
        {"Time", "timestamp datetime time collectedat sampletime reporttime date"},
        {"Minutes counted", "timesincelastclearmin minutessinceclear"},
        {"Module", "modulepart modulepn modulepartnumber transceiverpn vendorpartnumber vendorpn partnumber"},
        {"Module serial",
         "moduleserial modulesn transceiversn vendorserialnumber vendorsn serialnumber serial"}};
    return known;
}

/// "rx_power_lane_0" and "RX Power 1 (dBm)" both become "Rx" and their number. Not powers in mW.
void nameColumns(std::vector<Column>& columns) {
    for (auto& column : columns) {
        const auto spelling = squeezed(column.header);
        const auto digit = spelling.find_first_of("012345678");
        if (!spellings().name(column) && digit != std::string::npos && !spelling.ends_with("mw") &&
            (spelling.starts_with("rxpower") || spelling.starts_with("rxdbm"))) {
            column.field = std::string("Rx ") + spelling[digit];
        }
    }
}

/// A cell that cannot be read is reported. The rest of its row can still fail a link, but not pass it.
PortReport reportIn(const Table& table, const Row& row, std::vector<RowProblem>& problems) {
    bool isWhole = true;
    const auto text = [&](std::string_view field) { return table.text(row, field); };
    const auto number = [&](std::string_view field, const auto& parse) {
        const auto parsed = parse(text(field));
        if (!parsed && !text(field).empty()) {
            problems.push_back(
                {row.number, fmt::format("{} '{}' cannot be read", field, text(field)), table.grid->name});
            isWhole = false;
        }
        return parsed;
    };
    PortReport report{"table",      row.number,    table.grid->name, text("Device"),
                      text("Port"), text("State"), text("Speed")};
    if (report.device.empty() || report.port.empty()) {
        throw Failure("Device or Port is empty");
    }
    const auto* speed = table.header["Speed"];
    report.speedGbps = number("Speed", [&](const std::string& it) {
        return parseGigabits(it, {speed != nullptr ? unitIn(speed->title) : ""});
    });
    report.neighborDevice = text("Neighbor device");
    report.neighborPort = text("Neighbor port");
    for (const auto* field : {"Errors", "Symbol errors", "CRC errors", "Uncorrected errors"}) {
        if (const auto count = number(field, parseCount)) {
            report.errors = report.errors.value_or(0) + *count;
        }
    }
    report.flaps = number("Flaps", parseCount);
    report.minutesCounted = parseDecimal(text("Minutes counted"));
    // A day alone does not tell how far apart two readings are.
    const auto time = text("Time");
    report.takenS = time.find(':') != std::string::npos || parseCount(time) ? parseTime(time) : std::nullopt;
    report.health = {.up = parseLinkState(report.state),
                     .rawBer = number("Raw BER", parseBer),
                     .effectiveBer = number("Effective BER", parseBer),
                     .symbolBer = number("Symbol BER", parseBer),
                     .modulePart = text("Module"),
                     .moduleSerial = text("Module serial")};
    for (int lane = 0; lane <= mostLanes; ++lane) {
        if (const auto* column = table.header[fmt::format("Rx {}", lane)]) {
            report.health.rxDbm.push_back(parseDecimal(Table::text(row, column), {"dbm"}));
        }
    }
    if (std::ranges::none_of(report.health.rxDbm, &std::optional<double>::has_value)) {
        report.health.rxDbm.clear();
    }
    if (!isWhole && report.errors) {
        report.flaps.reset();
    }
    return report;
}

} // namespace

const Vocabulary& fabricVocabulary() {
    static const Vocabulary vocabulary{
        "table of ports",
        spellings().fields(),
        {"Device", "Port", "Neighbor device|Errors|Symbol errors|CRC errors|Flaps|Raw BER|Effective BER"},
        nameColumns};
    return vocabulary;
}

FabricTable readFabricTable(const Book& book, const TableChoice& choice) {
    FabricTable fabric;
    for (const auto& table : book.tables(fabricVocabulary(), choice, fabric)) {
        bool toldOfTime = false;
        table.forEachRow(fabric.problems, [&](const Row& row) {
            const auto& report = fabric.ports.emplace_back(reportIn(table, row, fabric.problems));
            if (const auto& time = Table::cell(row, table.header["Time"]);
                !report.takenS && !time.empty() && !std::exchange(toldOfTime, true)) {
                fabric.problems.push_back(
                    {row.number,
                     fmt::format("Time '{}' is not like 2026-03-01 14:05, so the file's own time is used",
                                 time),
                     table.grid->name});
            }
        });
    }
    return fabric;
}

} // namespace ferrule::formats
