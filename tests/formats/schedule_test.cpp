#include "core/text.h"
#include "formats/plans/schedule.h"
#include "formats/table/number_format.h"

#include <catch2/catch.hpp>

#include <fstream>
#include <sstream>

using namespace ferrule;
using namespace ferrule::formats;
using Catch::Contains;

namespace {

using Texts = std::vector<std::string>;

const std::string ends = "A Device,A Port,B Device,B Port";

Schedule read(const std::string& file, const TableChoice& choice = {}, const RowChoices& rows = {}) {
    auto schedule = readSchedule(file, choice, rows).orThrow();
    REQUIRE(schedule.trouble.empty());
    return schedule;
}

Schedule readInput(const std::string& name, const TableChoice& choice = {}) {
    std::ostringstream bytes;
    bytes << std::ifstream(FERRULE_SOURCE "/tests/passes/inputs/schedules/" + name, std::ios::binary).rdbuf();
    return read(bytes.str(), choice);
}

/// A schedule of one cable, with these further columns.
Schedule readOne(const std::string& headers, const std::string& cells, const RowChoices& rows = {}) {
    return read(ends + "," + headers + "\ns,1,l,2," + cells, {}, rows);
}

std::string placeOf(const ScheduleEnd& end) {
    return end.hall + "|" + end.cabinet + "|" + end.rackUnit + "|" + end.device + "|" + end.port;
}

Texts placesIn(const Schedule& schedule) {
    Texts places;
    for (const auto& row : schedule.rows) {
        places.push_back(joined({row.cable, placeOf(row.ends[0]), placeOf(row.ends[1])}, " "));
    }
    return places;
}

/// "lc?" may be duplex, and "-" is left to the job's default.
std::string plugOf(const ConnectorCell& plug) {
    return (plug.connector ? nameOf(*plug.connector) : "-") + (plug.mayBeDuplex ? "?" : "") +
           (plug.polish ? "/" + nameOf(*plug.polish) : "");
}

/// One plug if both ends have the same.
std::string plugsOf(const ScheduleRow& row) {
    const auto near = plugOf(row.ends[0].plug);
    const auto far = plugOf(row.ends[1].plug);
    return near == far ? near : near + " " + far;
}

} // namespace

TEST_CASE("A row's connector comes from its connector, type, fiber count and polarity") {
    const auto [cells, plugs] = GENERATE(table<std::string, std::string>({
        {"MTP Base-8,,,", "mpo8"},
        {"MPO-12/APC 8F,,,", "mpo8/apc"},
        {"MPO8,,,", "mpo8"},
        {"12F MTP,,,", "mpo12"},
        {"MPO/MTP-16 APC,,,", "mpo16/apc"},
        {"MTP12APC,,,", "mpo12/apc"},
        {"MPO-24F,,,", "mpo24"},
        {"MPO-12,OS2 8 fibers,,", "mpo8"},
        {"MPO-12,,8,", "mpo8"},
        {"MPO-12,MTP 8F,,", "mpo8"},
        {"MPO-8,OS2 12F,,", "mpo8"},
        {"MPO-12,OS2 24F trunk,,", "mpo12"},
        {"MPO,OS2 144F trunk,,", "-"},
        {"MPO,144F Base-8 trunk,144,", "mpo8"},
        {"MPO APC,,16,", "mpo16/apc"},
        {",24F MTP APC trunk,,", "mpo24/apc"},
        {",OM4 MPO 16m,,", "-"},
        {",MPO12-SMF,,", "mpo12"},
        {"MMC,,24,", "mmc24"},
        {"SN-MT 32,,,", "snmt32"},
        {"Duplex LC,,,", "lc_duplex"},
        {"LC/LC uniboot,,,", "lc_duplex"},
        {"LC-LC DX,,,", "lc_duplex"},
        {"2xLC,,,", "lc_duplex"},
        {"DLC,,,", "lc_duplex"},
        {"SC/APC duplex,,,", "sc_duplex/apc"},
        {"LC SX,,,", "lc"},
        {"LC simplex,OS2 duplex,,A-B", "lc"},
        {"LC-TO-LC,,,", "lc?"},
        {"LCUPC,,,", "lc?/pc"},
        {"LC-LC patch cord,,,", "lc?"},
        {"SC,,,", "sc?"},
        {"ST,,,", "lc"},
        {"LC,,2,", "lc_duplex"},
        {"LC,,1,", "lc"},
        {"LC,,,A-B", "lc_duplex"},
        {"LC,OS2 simplex,,", "lc"},
        {"LC,1000BASE-SX,,", "lc?"},
        {",OS2 duplex,,", "lc_duplex"},
        {",LC-TO-LC SMF,,", "lc?"},
        {",OS2 SN-SN,,", "sn"},
        {",OS2 for SN5600,,", "-"},
        {",32G FC OM4,,", "-"},
        {"MPO-12/APC to 4xLC duplex,,,", "mpo12/apc lc_duplex"},
        {"MPO-LC breakout,,8,", "mpo8 lc?"},
        {"MPO-12,OM4 MPO to 4x LC DX,,", "mpo12 lc_duplex"},
        {"QSFP112,,,", "-"},
        {"QSFP112,400G_AEC,,", "dac"},
        {",Direct Attach Copper (Passive),,", "dac"},
        {",dac-passive,,", "dac"},
        {",Active Optical Cabling (AOC),,", "aoc"},
        {",400G QSFP-DD AOC OM4 10m,,", "aoc"},
        {"RJ-45,CAT 6A,,", "copper"},
        {"RJ45,Console,,", "console"},
        {"C13-C14,,,", "power"},
        {"NEMA L6-30P,,,", "power"},
        {",Redaction powered,,", "-"},
    }));
    CAPTURE(cells);
    const auto schedule = readOne("Connector,Cable type,Fiber count,Polarity", cells);
    CHECK(schedule.problems.empty());
    CHECK(plugsOf(schedule.rows.at(0)) == plugs);
}

TEST_CASE("Every connector of the catalog reads back from its name") {
    for (const auto& entry : connectorCatalog) {
        const auto name = std::string(entry.name) + (entry.duplex.empty() ? "" : " simplex");
        const std::string polish = entry.ferrules > 0 ? "/apc" : "";
        CHECK(plugsOf(readOne("Connector", name + polish).rows.at(0)) == std::string(entry.id) + polish);
    }
}

TEST_CASE("A family with no size gets its usual one, with a remark") {
    const auto schedule = readOne("Cable type", "OS2 MMC");
    CHECK(plugsOf(schedule.rows.at(0)) == "mmc16");
    CHECK_THAT(schedule.problems.at(0).message, Contains("taken to be MMC-16"));
}

TEST_CASE("A row that names both copper and fiber stays fiber") {
    const auto [cells, plugs] = GENERATE(table<std::string, std::string>({
        {"LC,Cat6,,", "lc?"},
        {"RJ45,,OS2,", "-"},
        {",DAC,,QSFP-DD-400G-DR4", "-"},
        {",AOC,,MMA4Z00-NS", "-"},
        {"MPO-12,AOC,,", "mpo12"},
        {",OM4 (replaces AOC),,", "-"},
        {",Low power OS2,,", "-"},
    }));
    CAPTURE(cells);
    const auto schedule = readOne("Connector,Cable type,Fiber,Module", cells);
    CHECK(plugsOf(schedule.rows.at(0)) == plugs);
    REQUIRE(schedule.problems.size() == 1);
    CHECK_THAT(schedule.problems[0].message, Contains("taken to be fiber"));
}

TEST_CASE("A whole cutsheet is read with no remark") {
    const auto schedule = readInput("hall-cutsheet.csv");
    CHECK(schedule.problems.empty());
    REQUIRE(schedule.rows.size() == 151);
    std::map<std::string, int> plugs;
    for (const auto& row : schedule.rows) {
        ++plugs[plugsOf(row)];
    }
    CHECK(plugs == std::map<std::string, int>{{"mpo8/apc", 112},
                                              {"mpo12/apc", 20},
                                              {"mmc16/apc", 4},
                                              {"lc_duplex", 4},
                                              {"lc_duplex/pc", 2},
                                              {"dac", 4},
                                              {"copper", 4},
                                              {"aoc", 1}});
    CHECK(schedule.rows[0].details == std::vector<Detail>{{"Network", "Compute IB"},
                                                          {"Part number", "MFP7E30-N015"},
                                                          {"Bundle", "B-A01-R1"}});
    CHECK(std::ranges::count(schedule.rows, true, &ScheduleRow::hasLegs) == 12);
    CHECK(std::ranges::count(schedule.rows, true, &ScheduleRow::isSpare) == 8);
    CHECK(std::ranges::find(schedule.rows, true, &ScheduleRow::isSpare)->leg == 5);
}

TEST_CASE("Designers' layouts are read with no mapping") {
    const auto [name, count, first] = GENERATE(table<std::string, std::size_t, std::string>({
        {"cvt-ethernet.csv", 1, "|R1|2|n1|rail5 |R9|11|leaf1|swp1s0"},
        {"cvt-infiniband.csv", 3, "|R1|28|n1|1 |R9|30|leaf1|1/1"},
        {"cvt-unified.csv", 2, "|||n1|rail1 |||leaf1|swp1s0"},
        {"duplex-attempts.csv", 10, "STO-0001 |||sw1|swp1 |||cn01|eth2"},
        {"sched-both-directions.csv", 2, "|||leaf1|Ethernet1 |||spine1|Ethernet1"},
        {"sched-cabinet-dropped.csv", 2, "|C01|U3|Server 1|IB1 |C09||ibsw1|Port 1"},
        {"sched-cable-column-is-type.csv", 3, "h2|014|40|leaf1|swp1 h2|020|30|spine1|swp1"},
        {"sched-connector-spellings.csv", 4, "V1 |||leaf1|swp1 |||spine1|swp1"},
        {"sched-duplex-refused.csv", 2, "D1 |||leaf1|swp1 |||spine1|swp1"},
        {"sched-lc-to-lc.csv", 1, "D1 |||leaf1|swp1 |||spine1|swp1"},
        {"sched-ndt-fields-prefix.csv", 1, "|||ibsw1|Port 21 |||ibsw9|Port 1"},
        {"sched-netbox-location.csv", 1, "F2 Hall 2|R1||leaf1|swp2 Hall 2|R2||gpu3|eth0"},
        {"sched-node-peer.csv", 2, "|||leaf1|Ethernet1 |||spine1|Ethernet1"},
        {"sched-nvidia-ib-p2p.csv", 2, "|R11|22|gpu1|1 |R20|30|ibsw1|1/1"},
        {"sched-side-notes.csv", 2, "K1 |||leaf1|1 |||spine1|1"},
    }));
    CAPTURE(name);
    const auto schedule = readInput(name);
    CHECK(schedule.problems.empty());
    CHECK(schedule.rows.size() == count);
    CHECK(placesIn(schedule).at(0) == first);
}

TEST_CASE("A column's values tell what it holds") {
    const auto [file, first] = GENERATE(table<std::string, std::string>({
        {"A Location," + ends + "\nHall 2,s,1,l,2", "Hall 2|||s|1 |||l|2"},
        {"A Location," + ends + "\n40,s,1,l,2", "||40|s|1 |||l|2"},
        {"A Location," + ends + "\nC09,s,1,l,2", "|C09||s|1 |||l|2"},
        {"Location," + ends + "\nHall 2,s,1,l,2", "Hall 2|||s|1 Hall 2|||l|2"},
        {"A Location," + ends + "\nh2:014:40,s,1,l,2", "h2|014|40|s|1 |||l|2"},
        {"A Rack/U,Z Rack/U," + ends + "\nR1/40,R-2/U3,s,1,l,2", "|R1|40|s|1 |R-2|U3|l|2"},
        {"Source Location (RU.Rack.Hall)," + ends + "\n40.R1.DH1,s,1,l,2", "DH1|R1|40|s|1 |||l|2"},
        {"A Hall-Rack-U," + ends + "\nDH1-A-01-7,s,1,l,2", "DH1|A-01|7|s|1 |||l|2"},
        {"A Rack U," + ends + "\n40-41,s,1,l,2", "||40-41|s|1 |||l|2"},
        {"Label," + ends + "\nOM4 LC-LC,s,1,l,2\nOM4 LC-LC,s,3,l,4", "|||s|1 |||l|2"},
        {"Label," + ends + "\nDAC-1,s,1,l,2\nDAC-1,l,2,s,1", "DAC-1 |||s|1 |||l|2"},
        {"Cable," + ends + "\nC13,s,1,l,2\nC13,s,1,l,3", "C13 |||s|1 |||l|2"},
        {"Rack,U,Name,HCA/Port,Rack,Name,Name,Port\nR1,2,s,1,R9,30,l,1/3", "|R1|2|s|1 |R9|30|l|1/3"},
        {"Peer Port,Peer Node,Node Interface,Node\n2,l,1,s", "|||s|1 |||l|2"},
        {"Device,Port,Remote Device,Remote Port\ns,1,l,2", "|||s|1 |||l|2"},
    }));
    CAPTURE(file);
    CHECK(placesIn(read(file)).at(0) == first);
}

TEST_CASE("A mapping wins over what the values say") {
    const auto schedule =
        readInput("sched-cable-column-is-type.csv", {.corrections = {{"Cable ID", "CABLE"}}});
    CHECK(schedule.rows.at(0).cable == "MPO12-SMF");
}

TEST_CASE("A note beside the table is passed over, and a shifted row is not") {
    const auto [blankHeaders, row, isRead] = GENERATE(table<std::string, std::string, bool>({
        {",,", "s,1,l,2,10,Check this,", true},
        {",,", "s,1,l,2,10,,7", true},
        {"", "s,1,l,2,10,,Key", true},
        {",,", ",,,,,,Key\ns,1,l,2,10", true},
        {"", "s,1,l,2,10,5", false},
        {",,", "s,1,rear,l,2,x,,", false},
        {",,", "s,1,rear,l,2,10,", false},
    }));
    CAPTURE(blankHeaders, row);
    const auto schedule = read(ends + ",Length" + blankHeaders + "\ns,7,l,8,5\n" + row);
    CHECK(schedule.rows.size() == (isRead ? 2 : 1));
    CHECK(schedule.problems.size() == (isRead ? 0 : 1));
}

TEST_CASE("NetBox's cables with several terminations give a row for each leg") {
    const auto schedule = readInput("netbox-export.csv");
    CHECK(placesIn(schedule) == Texts{"N1 Hall A|R1||leaf1|swp1s0 Hall A|R2||n1|eth0",
                                      "N2 Hall A|R1||leaf1|swp2s1 Hall A|R2||n1|eth1",
                                      "N2 Hall A|R1||leaf1|swp2s0 Hall A|R2||n1|eth2",
                                      "N3 Hall A|R1||leaf1|PSU1 Hall A|R1||pdu1|Outlet 4",
                                      "N4 Hall A|R1||leaf1|swp9 ||||Termination A"});
    REQUIRE(schedule.problems.size() == 2);
    CHECK_THAT(schedule.problems[0].message, Contains("paired in the order"));
    CHECK_THAT(schedule.problems[1].message, Contains("B Device is empty"));

    const auto breakout = readInput("sched-netbox-export-multi.csv");
    CHECK(placesIn(breakout).at(1) == "T1 Hall 2|R1||leaf1|swp1 Hall 2|R2||gpu2|eth1");
    CHECK(breakout.rows[1].number == 2);
    CHECK(breakout.rows[1].hasLegs);
    CHECK_FALSE(breakout.rows.at(2).hasLegs);

    const auto unclear = read("Label,Termination A,Termination B,Device A,Device B\nT,1,\"1,2,3\",l,\"a,b\"");
    CHECK(unclear.leftOut.at(0).cause == LeftOutCause::BadShape);
}

TEST_CASE("NetBox's types of port tell power and console cables") {
    const auto rows = readInput("sched-power-console-rows.csv").rows;
    CHECK(Texts{plugsOf(rows.at(0)), plugsOf(rows.at(1)), plugsOf(rows.at(2))} ==
          Texts{"-", "power", "console"});
    CHECK(plugsOf(readOne("B Type", "Console").rows.at(0)) == "-");
}

TEST_CASE("A shuffle's rows have its ID and the numbers of their plugs") {
    const auto rows = readInput("sched-nvidia-shuffle.csv").rows;
    REQUIRE(rows.size() == 3);
    CHECK(Texts{rows[1].cable, rows[1].ends[0].plugName, rows[1].ends[1].plugName} ==
          Texts{"SH1", "1.2", "2.1"});
    CHECK(rows[1].hasLegs);
    CHECK(rows[1].details == std::vector<Detail>{{"Protocol", "ethernet"}});
    CHECK(rows[2].cable.empty());
    CHECK_FALSE(rows[2].hasLegs);
}

TEST_CASE("Columns for legs are understood, and are no details") {
    const std::string headers = "Cable ID,Trunk ID,Leg,Spare,A Plug number";
    const auto leg = readOne(headers, ",T1,5,yes,1.2").rows.at(0);
    CHECK(std::tuple(leg.cable, leg.hasLegs, leg.leg.value(), leg.isSpare, leg.ends[0].plugName) ==
          std::tuple("T1", true, 5, true, "1.2"));
    CHECK(leg.details.empty());
    CHECK(readOne(headers, "C1,T1,blue").rows.at(0).details ==
          std::vector<Detail>{{"Trunk ID", "T1"}, {"Leg", "blue"}});
}

TEST_CASE("A leg is spare only if a cell says so and does not deny it") {
    const auto [cells, isSpare] = GENERATE(table<std::string, bool>({
        {"Spare,,", true},
        {",Reserved,", true},
        {",,not used (spare)", true},
        {",,dark fiber", true},
        {",,no longer spare", false},
        {",,not a spare", false},
        {",,dark blue jacket", false},
        {",,spareparts shelf", false},
        {"DARK-0042,,", false},
    }));
    CAPTURE(cells);
    const auto row = readOne("Link ID,Status,Comments", cells).rows.at(0);
    CHECK(row.isSpare == isSpare);
    CHECK(row.link != "Spare");
}

TEST_CASE("Details are cut, put on one line and named apart") {
    const auto longText = std::string(999, 'x') + "ö";
    const auto row =
        readOne("Owner,Owner,Remarks,Notes,SN", "a,b,\"two\r\nlines\"," + longText + ",LC").rows.at(0);
    CHECK(row.details == std::vector<Detail>{{"Owner", "a"},
                                             {"Owner (2)", "b"},
                                             {"Remarks", "two lines"},
                                             {"Notes", std::string(999, 'x')},
                                             {"SN", "LC"}});
    std::string headers;
    std::string cells;
    for (int column = 0; column < 60; ++column) {
        headers += "Extra " + std::to_string(column) + ",";
        cells += "x,";
    }
    const auto details = readOne(headers + "Notes", cells + "last").rows.at(0).details;
    CHECK(details.size() == 50);
    CHECK(details.back() == Detail{"Notes", "last"});
}

TEST_CASE("A workbook's numbers are read as the sheet shows them") {
    const auto schedule = readInput("formats.xlsx");
    Texts cables;
    std::ranges::transform(schedule.rows, std::back_inserter(cables), &ScheduleRow::cable);
    CHECK(cables == Texts{"C-10-01", "001-002", "00000-1003", "HIDDEN", "STRUCK"});
    CHECK(std::ranges::find(schedule.rows, true, &ScheduleRow::isStruckOut) == schedule.rows.end() - 1);
    REQUIRE(schedule.problems.size() == 2);
    CHECK_THAT(schedule.problems[0].message, Contains("hidden"));
    CHECK_THAT(schedule.problems[1].message, Contains("struck out"));
    CHECK(readInput("port-1.10.xlsx").rows.at(1).ends[1].port == "2.10");

    CHECK(NumberFormat(164, "0.00").shown("0.354", false) == "0.354");
    CHECK(NumberFormat(164, "0.00").shown("12", false) == "12");
    CHECK(NumberFormat(164, "0.0\" m\"").shown("12.5", false) == "12.5 m");
}

TEST_CASE("A left-out row has its cause, and the user's choice lets it in") {
    const auto [row, cause, choices, places] =
        GENERATE(table<std::string, LeftOutCause, RowChoices, std::string>({
            {"C1,s,1,l,2,MOP-12",
             LeftOutCause::UnknownConnector,
             {.connectors = {{"mop12", Connector::Mpo12}}},
             "C1 |||s|1 |||l|2"},
            {"C1,s,1,,,LC", LeftOutCause::MissingEnd, {.takesMissingEnds = true}, "C1 |||s|1 ||||"},
            {"C1,s,2-Jan,l,2,LC",
             LeftOutCause::ChangedBySpreadsheet,
             {.takesChangedCells = true},
             "C1 |||s|2-Jan |||l|2"},
            {"#REF!,s,1,l,2,LC", LeftOutCause::BadCell, {.emptiesBadCells = true}, "|||s|1 |||l|2"},
        }));
    const auto file = "Cable ID," + ends + ",Connector\n" + row;
    CAPTURE(row);
    const auto leftOut = read(file).leftOut.at(0);
    CHECK(leftOut.cause == cause);
    CHECK(leftOut.unknownConnector == (cause == LeftOutCause::UnknownConnector ? "MOP-12" : ""));
    CHECK(placesIn(read(file, {}, choices)) == Texts{places});
}

TEST_CASE("A row needs a device at one end at least") {
    const auto schedule =
        read("Cable ID," + ends + "\nC1,s,1,l,1\nC2,s,2,(none),2\nC3", {}, {.takesMissingEnds = true});
    CHECK(placesIn(schedule).at(1) == "C2 |||s|2 ||||2");
    CHECK(schedule.leftOut.at(0).cable == "C3");
    CHECK(schedule.problems.size() == 1);
}

TEST_CASE("A text is cut between characters, never inside one") {
    CHECK(cutOnCharacter("a机柜", 6) == "a机");
    CHECK(cutOnCharacter("a机柜", 7) == "a机柜");
}
