#include "report/draw/trace_plot.h"
#include "tests/kiosk/rack.h"
#include "tests/support/made_files.h"

using namespace ferrule;
using namespace ferrule::test;

TEST_CASE("A job is made in the kiosk from a schedule on a stick, and a scan binds a label") {
    const Scratch scratch;
    fs::create_directories(scratch / "STICK/plans");
    scratch.write("STICK/plans/Hall 3.csv",
                  "Rev. B\nVon;A Port;B Device;B Port;Length\nS1;1;LEAF;J01;12,5\nS1;2;LEAF;J02;far\n");
    KioskDriver kiosk({.dataFolder = scratch / "data", .files = scratch / "STICK"}, anyScreen());
    kiosk.tap("Import a schedule");
    kiosk.inspectScreen("sticks");
    kiosk.tapAll({"STICK", "plans"});
    kiosk.inspectScreen("stick-folder");
    kiosk.tap("Hall 3.csv");
    kiosk.see("no column named A Device");
    kiosk.tap("Columns");
    kiosk.inspectScreen("mapping");
    kiosk.tapAll({"A “Von”", "A Device", "Done", "Defaults", "Connector", "MPO16", "Done"});
    kiosk.see("2 links");
    kiosk.inspectScreen("import-preview");
    kiosk.tap("Problems: 1");
    kiosk.see("'far'");
    kiosk.tap("Back");
    CHECK_FALSE(fs::exists(scratch / "data/record.db"));
    kiosk.tap("Import");
    kiosk.see("The crew lead's name");
    kiosk.inspectScreen("first-lead");
    CHECK(app::jobsIn(scratch / "data").empty());
    kiosk.type("Kim");
    kiosk.pressEnter();
    kiosk.keyIn("1234");
    kiosk.keyIn("1234");
    kiosk.see("Who is working?");
    CHECK(test::ferrule(scratch / "data", {"people"}).json()["role"] == "lead");
    kiosk.restart();
    kiosk.tap("Kim");
    kiosk.keyIn("1234");

    kiosk.scan("X-40771");
    kiosk.see("Where is X-40771?");
    kiosk.inspectScreen("bind");
    kiosk.tap("LEAF · J02");
    kiosk.see("Cleaned");
    CHECK(kiosk.faceInHand() == "S1:2/LEAF:J02B");
    const auto cable = test::ferrule(scratch / "data", {"show", "X-40771"}).json();
    CHECK(cable["ends"]["B"]["connector"] == "mpo16");
    kiosk.scan("STRAY");
    kiosk.tap("Not in the plan");
    kiosk.see("Which end");
}

TEST_CASE("A link goes from nothing to L4 in the kiosk") {
    Rack rack(anyScreen(), {{"launch_m=100", "tail_m=50"}});
    auto& kiosk = rack.kiosk;
    for (const auto* end : {"A", "B"}) {
        rack.open("M1", end);
        rack.cleanAndLook();
        kiosk.tap("Mated");
    }
    rack.write("STICK/loss.csv", lossTable({"M1"}) + lossTable({"M3"}, 0.3, 2));
    rack.write("STICK/0001.sor", MadeTrace{.fiber = "1"}.bytes());
    rack.write("STICK/fabric 1.csv", fabricTable(clockIn(120)));
    rack.write("STICK/fabric 2.csv", fabricTable(clockIn(1)));
    kiosk.tapAll({"Menu", "Test files"});
    kiosk.inspectScreen("test-files");
    kiosk.tapAll({"Attach files", "STICK", "This whole folder"});
    kiosk.inspectScreen("attach-folder");
    kiosk.tap("Attach");
    kiosk.see("3 attached · 1 waiting · 1 with a fail");
    kiosk.inspectScreen("attached");
    CHECK(rack.show("M1")["level"] == "L3");

    kiosk.tapAll({"Done", "Waiting files"});
    kiosk.inspectScreen("waiting-files");
    kiosk.tapAll({"STICK/0001.sor", "Cable"});
    kiosk.scan("M1");
    kiosk.inspectScreen("attach-trace");
    kiosk.tapAll({"Attach", "M1 · OTDR: Passes, margin 0.15 dB"});
    kiosk.see("L4");
    kiosk.inspectScreen("tests-l4");
    CHECK(rack.show("M1")["level"] == "L4");
}

TEST_CASE("In the kiosk, an unknown column is dismissed and an undated table is called the retest") {
    Rack rack(anyScreen());
    auto& kiosk = rack.kiosk;
    std::string table = "Cable ID,Fiber,Loss,Zorp\n";
    for (int position = 1; position <= 12; ++position) {
        table += "M1," + std::to_string(position) + ",0.3,4.8\n";
    }
    rack.write("STICK/odd.csv", table);
    kiosk.tapAll({"Menu", "Test files", "Attach files", "STICK", "odd.csv"});
    kiosk.inspectScreen("attach-not-understood");
    kiosk.tap("Attach");
    kiosk.see("Not understood: Zorp");
    kiosk.inspectScreen("attached-not-understood");
    CHECK(rack.show("M1")["tests"]["loss"]["outcome"] == "incomplete");
    kiosk.tapAll({"Not understood: Zorp", "Not understood"});
    kiosk.inspectScreen("not-understood");
    kiosk.tapAll({"Zorp", "Not a measurement", "Done", "Attach", "Done"});
    CHECK(rack.show("M1")["tests"]["loss"]["outcome"] == "pass");

    REQUIRE(rack.run({"test", "M1", "loss", "3=5.2", "--by", "Kim"}).status == 1);
    rack.write("STICK/again.csv", lossTable({"M1"}, 0.4));
    kiosk.tapAll({"Attach files", "STICK", "again.csv", "Attach"});
    kiosk.see("Is it the retest?");
    kiosk.inspectScreen("attached-not-the-retest");
    kiosk.tapAll({"Is it the retest?", "This is the retest"});
    kiosk.inspectScreen("attach-retest");
    kiosk.tapAll({"Attach", "Done"});
    CHECK(rack.show("M1")["tests"]["loss"]["outcome"] == "pass");

    rack.open("M1");
    kiosk.tapAll({"More", "This link", "Tests", "Its limits"});
    kiosk.see("connections of 0.75 dB");
    kiosk.inspectScreen("limits");
}

TEST_CASE("The crew lead gives a swap to a technician, who finds it as rework") {
    Rack rack(anyScreen());
    auto& kiosk = rack.kiosk;
    rack.write("STICK/lldp.txt", "S1#show lldp neighbors\nPort  Neighbor Device ID  Neighbor Port ID  TTL\n"
                                 "NIC1  LEAF                J01-B             120\n"
                                 "NIC2  LEAF                J01-A             120\n");
    kiosk.tapAll({"Menu", "Test files", "Attach files", "STICK", "This whole folder", "Attach", "Done",
                  "Miswired links"});
    kiosk.see("Swap the plugs in LEAF J01-A and LEAF J01-B");
    kiosk.inspectScreen("miswired-swap");
    kiosk.tapAll({"Back", "Back", "Back"});
    rack.enterLeadMenu();
    kiosk.tapAll({"Rework", "Swap two plugs · for anybody", "Who does it?", "Kim"});
    kiosk.see("Miswired, for Kim");
    kiosk.see("M2 end B belongs in LEAF J01-B");
    kiosk.inspectScreen("remedy");
    kiosk.tapAll({"Back", "Back", "Back", "Back"});
    kiosk.tap("Menu");
    kiosk.see("Waiting: 1");
    kiosk.tapAll({"Back", "My work"});
    kiosk.inspectScreen("rework-swap");
    kiosk.tapAll({"Swap two plugs · for Kim", "Out of LEAF J01-A"});
    kiosk.see("M2");
}

TEST_CASE("The kiosk shows a trace, a weak lane's fiber and miswired links") {
    Rack rack(anyScreen(), {{"launch_m=100", "tail_m=50"}});
    auto& kiosk = rack.kiosk;
    rack.inspect("M1", "A");
    MadeTrace trace{.fiber = "3"};
    trace.events[2].lossDb = 0.9;
    rack.write("STICK/M1.sor", trace.bytes());
    rack.write("STICK/S1 NIC1.txt", MadePort{.rxDbm = "1,1,-4.5,1"}.asMlxlink());
    rack.write("STICK/fabric.csv", "Device,Port,Peer device,Peer port\nS2,NIC1,LEAF,J10-A\n");
    kiosk.tapAll({"Menu", "Test files", "Attach files", "STICK", "This whole folder", "Attach", "Done",
                  "Miswired links"});
    kiosk.see("S2 NIC1 leads to LEAF J10-A, not to LEAF J02-A");
    kiosk.inspectScreen("miswired");

    rack.open("M1");
    kiosk.tapAll({"More", "This link", "Tests", "OTDR, for L4", "Fiber 3 · 1310 nm"});
    kiosk.see("0.90 dB lost at 5.0 m");
    kiosk.inspectScreen("trace");
    kiosk.tap("Events");
    kiosk.inspectScreen("trace-events");
    kiosk.tapAll({"Back", "Back", "Back", "Link counters, for L4"});
    kiosk.inspectScreen("counters");
    kiosk.tap("S1 NIC1: lane 3 (fiber 3) is weak: -4.50 dBm, 2.50 dB under");
    kiosk.see("End B, fiber 10");
    kiosk.inspectScreen("weak-lane");
    kiosk.tap("Inspect M1 B");
    kiosk.see("Cleaned");
}

TEST_CASE("The crew lead revises the plan, imports the lists and prints labels in the kiosk") {
    Rack rack(anyScreen());
    auto& kiosk = rack.kiosk;
    std::string schedule(siteSchedule);
    rack.write("STICK/rev2.csv", schedule.replace(schedule.find("J01-A"), 5, "J09-A"));
    rack.write("STICK/parts.csv", partsList);
    rack.write("STICK/nics.csv", "Server,Slot,Port,Serial\nS1,3,NIC1,N-100\n");
    rack.enterLeadMenu();
    kiosk.tapAll({"Job setup", "Plan and lists"});
    kiosk.inspectScreen("plan-and-lists");
    kiosk.tapAll({"Revise the plan", "STICK", "rev2.csv"});
    kiosk.inspectScreen("revision");
    kiosk.tap("Ends moved and reopened: 1");
    kiosk.see("M1 end B moves from R9 LEAF J01-A to R9 LEAF J09-A");
    CHECK(rack.show("M1")["ends"]["B"]["port"] == "J01-A");
    kiosk.tapAll({"Back", "Import"});
    kiosk.see("Imported");
    CHECK(rack.show("M1")["ends"]["B"]["port"] == "J09-A");

    kiosk.tapAll({"Parts list", "Import a list", "STICK", "parts.csv", "Import"});
    kiosk.see("3 listed");
    kiosk.inspectScreen("parts-list");
    kiosk.tapAll({"Back", "NIC register", "Import a register", "STICK", "nics.csv", "Import"});
    kiosk.see("Not scanned: 1");
    kiosk.tapAll({"Back", "Labels", "R1"});
    kiosk.inspectScreen("labels");
    kiosk.tapAll({"PDF on A4", "STICK", "Write them here"});
    kiosk.see("Written: labels-R1.pdf");
    CHECK(contentOf(rack / "STICK/labels-R1.pdf").starts_with("%PDF"));

    rack.open("M1");
    kiosk.tapAll({"More", "Port and parts", "Check the NIC"});
    kiosk.scan("N-999");
    kiosk.see("WRONG NIC");
    kiosk.inspectScreen("wrong-nic");
}

TEST_CASE("The event that an OTDR calls the end is marked as failing only if it is the far connector") {
    record::TestResult result;
    result.add({.kind = record::Shortfall::Kind::Reflectance, .atM = 60});
    const TraceEvent end{.distanceM = 160, .isEnd = true};
    CHECK(report::failsAt(result, end, {.fromM = 100, .toM = 160, .endIsConnector = true}));
    CHECK_FALSE(report::failsAt(result, end, {.fromM = 100, .toM = 160}));
}
