#include "tests/hardware/fake_clock.h"
#include "tests/kiosk/rack.h"

#include <QTest>

using namespace ferrule;
using namespace std::chrono_literals;
using test::anyScreen;
using test::Flaw;
using test::Rack;

TEST_CASE("The good path needs no touch: badge, cabinet, scan, clean, probe on, PASS, mate") {
    Rack rack(anyScreen());
    auto& kiosk = rack.kiosk;
    kiosk.scan("R9");
    kiosk.see("LEAF · M1");
    for (const auto* label : {"M1", "M2", "M3"}) {
        kiosk.scan(label);
        kiosk.see("Dry clean the plug");
        kiosk.pressEnter();
        rack.look();
        kiosk.see("Plug it into");
        kiosk.inspectScreen("pass");
        kiosk.pressEnter();
        kiosk.see(QString(label) + " B: mated");
        CHECK(rack.show(label)["events"].size() == 3);
        CHECK(rack.stateOf(label, "B") == "mated");
    }
    CHECK(kiosk.touches() == 0);
    rack.inspect("M4", "B", Flaw::Dust);
    rack.inspect("K1", "A");
    kiosk.refresh();
    kiosk.see("4 of 8 done");
    kiosk.inspectScreen("ports");
    kiosk.tapInDrawing("The rack", "LEAF");
    kiosk.tap("List");
    kiosk.inspectScreen("plug-list");
    kiosk.tap("LEAF · J32-A");
    kiosk.see("P1-A");
}

TEST_CASE("A shift starts with a name and a PIN, locks when idle, and ends with a summary") {
    Rack rack(anyScreen());
    auto& kiosk = rack.kiosk;
    kiosk.tap("Lock");
    kiosk.inspectScreen("who");
    kiosk.tapAll({"New name", "A", "d", "x", "Erase", "a"});
    kiosk.inspectScreen("keyboard");
    kiosk.tap("OK");
    kiosk.keyIn("9753");
    kiosk.tapAll({"9", "7"}); // No time of day on the clock has these two digits.
    kiosk.inspectScreen("pin");
    CHECK_FALSE(kiosk.shows("97"));
    kiosk.keyIn("53");
    kiosk.see("Ada");

    rack.open("M1");
    rack.cleanAndLook();
    test::passTime(11min);
    kiosk.refresh();
    kiosk.see("Who is working?");
    kiosk.tap("Ada");
    kiosk.keyIn("0000");
    kiosk.see("wrong PIN");
    kiosk.inspectScreen("wrong-pin");
    kiosk.scan("9753");
    kiosk.see("pass is too old");
    kiosk.inspectScreen("old-pass");
    kiosk.tapAll({"More", "Port and parts", "It is mated"});
    kiosk.see("mated late, and flagged");
    CHECK(rack.show("M1")["flags"] == Json{"late_mating"});

    rack.open("M2");
    rack.cleanAndLook();
    kiosk.tapAll({"More", "Reject this PASS"});
    kiosk.inspectScreen("phrases");
    kiosk.tap("Bent or missing pin");
    kiosk.see("HELD");
    kiosk.tap("Menu");
    kiosk.inspectScreen("menu");
    kiosk.tap("End of shift");
    kiosk.see("Mated: 1");
    kiosk.see("Held: 1");
    kiosk.see("Unsent: ");
    kiosk.inspectScreen("shift-end");
    kiosk.tap("End shift");
    kiosk.see("Who is working?");
}

TEST_CASE("An inspector confirms a partner's matings one by one or as a batch") {
    Rack rack(anyScreen());
    auto& kiosk = rack.kiosk;
    kiosk.tapAll({"Menu", "Where I work"});
    kiosk.inspectScreen("cabinets");
    kiosk.tapAll({"R1", "Work here", "Menu", "This shift", "Who patches", "Lee", "One by one"});
    rack.open("M1");
    rack.cleanAndLook();
    kiosk.see("Lee plugs it into");
    kiosk.pressEnter();
    kiosk.tapAll({"Menu", "This shift", "Who patches", "Lee"});
    kiosk.inspectScreen("partner");
    kiosk.tap("As a batch");
    for (const auto* label : {"M2", "M3", "M4"}) {
        rack.open(label);
        rack.cleanAndLook();
        kiosk.see("Hand it over for");
        kiosk.pressEnter();
    }
    kiosk.tapAll({"Menu", "This shift", "Confirm matings", "All", "S2 · NIC1"});
    kiosk.inspectScreen("confirm-matings");
    kiosk.tap("Confirm 2");
    kiosk.see("Plugs mated: 2");
    for (const auto* label : {"M1", "M2", "M4"}) {
        CHECK(rack.show(label)["events"][2]["patched_by"] == "Lee");
    }
    CHECK(rack.stateOf("M3") == "passed");
}

TEST_CASE("Port faces are done as a batch, or when a plug needs one") {
    Rack rack(anyScreen(), {{"port_faces=yes", "wet_cleaning=yes"}});
    auto& kiosk = rack.kiosk;
    kiosk.tapAll({"Menu", "What I do"});
    kiosk.inspectScreen("modes");
    kiosk.tap("Port faces");
    kiosk.scan("S1 NIC1");
    kiosk.see("Dry clean the port");
    kiosk.tapAll({"More", "Clean or look", "Wet clean"});
    kiosk.see("Not allowed here");
    kiosk.inspectScreen("clean-or-look");
    kiosk.tapAll({"Back", "Back"});
    rack.cleanAndLook();
    kiosk.see("Cap the port");
    kiosk.tapAll({"Menu", "What I do", "Plugs"});
    rack.open("M1");
    rack.cleanAndLook();
    kiosk.tap("Mated");

    rack.open("M2");
    rack.cleanAndLook();
    kiosk.inspectScreen("port-due");
    kiosk.tap("Inspect port");
    rack.cleanAndLook();
    kiosk.tap("Mated");
    CHECK(rack.stateOf("M1") == "mated");
    CHECK(rack.stateOf("M2") == "mated");
}

TEST_CASE("Receiving day: a part is inspected by its serial, checked against the list, and labelled") {
    Rack rack(anyScreen());
    auto& kiosk = rack.kiosk;
    REQUIRE(rack.run({"parts", rack.write("parts.csv", test::partsList)}).status == 0);
    kiosk.tapAll({"Menu", "What I do", "Receiving"});
    kiosk.scan("SN1");
    rack.cleanAndLook();
    kiosk.tap("Other end");
    rack.cleanAndLook();
    kiosk.inspectScreen("received");
    kiosk.pressEnter();
    kiosk.scan("SN1");
    kiosk.scan("M1");
    kiosk.see("SN1 is now M1");
    CHECK(rack.show("M1")["level"] == "L2");
    kiosk.scan("ODD-1");
    kiosk.see("Not in the parts list");
    kiosk.inspectScreen("unlisted");

    kiosk.tapAll({"Menu", "What I do", "Test cords"});
    rack.open("CORD-1");
    rack.cleanAndLook();
    kiosk.tap("In for a test");
    kiosk.see("CORD-1 A: in for a test");
}

TEST_CASE("A FAIL shows before and after, leads to a wet cleaning, and ends in a hold") {
    Rack rack(anyScreen(), {{"wet_cleaning=yes", "allowed_cleanings=5"}});
    auto& kiosk = rack.kiosk;
    rack.open("M1");
    rack.cleanAndLook(Flaw::Pit);
    kiosk.see("Fiber 7: ");
    kiosk.see("Dry clean and look again");
    rack.cleanAndLook(Flaw::Pit);
    kiosk.see("Before cleaning");
    kiosk.see("Wet clean, dry, and look again");
    kiosk.inspectScreen("before-after");
    rack.cleanAndLook(Flaw::Pit);
    kiosk.see("HELD");
    kiosk.inspectScreen("held");
    CHECK(rack.show("M1")["events"][4]["text"] == "End A cleaned wet");
}

TEST_CASE("A wrong port and a wrong module are caught before the plug goes in") {
    Rack rack(anyScreen());
    auto& kiosk = rack.kiosk;
    REQUIRE(rack.run({"parts", rack.write("parts.csv", test::partsList)}).status == 0);
    rack.open("M1", "B");
    rack.cleanAndLook();
    kiosk.scan("LEAF J01-B");
    kiosk.see("WRONG PORT");
    kiosk.inspectScreen("wrong-port");
    kiosk.scan("LEAF J01-A");
    kiosk.see("Right port");
    kiosk.scan("MOD9");
    kiosk.see("The plan has OSFP-800");
    kiosk.inspectScreen("wrong-module");
    kiosk.pressEnter();
    kiosk.see("not the planned OSFP-800");
    kiosk.inspectScreen("no-mating");
    kiosk.pressEnter();
    CHECK(rack.stateOf("M1", "B") == "passed");
}

TEST_CASE("Notes, photos, a blocked plug, search and undo") {
    Rack rack(anyScreen());
    auto& kiosk = rack.kiosk;
    kiosk.tap("Search");
    kiosk.scan("eaf 20");
    kiosk.inspectScreen("found");
    kiosk.tapAll({"LEAF · J20-A", "More"});
    kiosk.inspectScreen("more");
    kiosk.tapAll({"Note or photo", "Tight bend", "More", "Note or photo", "Photo"});
    kiosk.see("Take the picture");
    QTest::qWait(300); // The folder is watched from now on.
    kiosk.inspectScreen("take-photo");
    rack.write("photos/1.png", test::facePng(Connector::Lc));
    kiosk.see("Dry clean the plug");
    kiosk.tapAll({"More", "This link", "History", "End A photographed"});
    kiosk.inspectScreen("photo");
    kiosk.scan("K1");
    kiosk.inspectScreen("breakout-ends");
    kiosk.tapAll({"End B2", "More", "Blocked", "No access", "No photo"});
    kiosk.see("K1 B2: blocked");
    CHECK(rack.show("K1")["events"].size() == 3);

    rack.open("M1");
    rack.cleanAndLook();
    kiosk.tapAll({"Mated", "Undo"});
    kiosk.inspectScreen("undo");
    kiosk.tap("It was another cable");
    kiosk.see("M1 A: taken back");
    CHECK(rack.stateOf("M1") == "todo");
    CHECK(rack.show("M1")["events"][1]["withdrawn"] == "Wrong cable");
}

TEST_CASE("The test step takes continuity, polarity and loss of a link through panels") {
    Rack rack(anyScreen(), {{"lit_mpo12=1-4,9-12"}});
    auto& kiosk = rack.kiosk;
    kiosk.tapAll({"Menu", "What I do", "Tests"});
    kiosk.scan("P1-T");
    kiosk.see("Tests of P1");
    kiosk.tapAll({"Continuity, for L3", "Fiber 9"});
    kiosk.inspectScreen("continuity");
    kiosk.tap("Save: 1 dark");
    kiosk.see("No light in fiber 9");
    kiosk.tapAll({"Continuity, for L3", "Fiber 9", "All lit", "Polarity, for L3", "Fiber 1"});
    kiosk.keyIn("12");
    kiosk.see("Fiber 2 arrives at");
    kiosk.tapAll({"Back", "By type", "Type A"});
    kiosk.see("Type A instead of type B");
    kiosk.inspectScreen("polarity");
    kiosk.tapAll({"By type", "Type B", "Done", "Loss, for L4", "Setup"});
    kiosk.inspectScreen("loss-setup");
    kiosk.tapAll({"Back", "Fiber 1"});
    kiosk.keyIn("0.45");
    kiosk.see("Fiber 1: 0.45 dB, margin 2.55 dB");
    kiosk.tapAll({"3", "."});
    kiosk.inspectScreen("loss-keypad");
    kiosk.keyIn("2");
    for (int fiber = 0; fiber < 6; ++fiber) {
        kiosk.scan("1.1");
    }
    kiosk.see("Fiber 2 over budget by 0.20 dB");
    kiosk.inspectScreen("loss");
    kiosk.tap("Done");
    kiosk.inspectScreen("tests");
    kiosk.tap("This link");
    kiosk.inspectScreen("link-panels");
    const auto tests = rack.show("P1-B")["tests"];
    CHECK(tests["continuity"]["outcome"] == "pass");
    CHECK(tests["polarity"]["outcome"] == "pass");
    CHECK(tests["loss"]["failing"] == Json{2});
}

TEST_CASE("A link's page guides the search for its errors") {
    Rack rack(anyScreen());
    auto& kiosk = rack.kiosk;
    rack.open("M1");
    rack.cleanAndLook();
    kiosk.tap("Mated");
    rack.open("M1");
    kiosk.see("laser light is invisible");
    kiosk.inspectScreen("laser");
    kiosk.tapAll({"More", "This link"});
    kiosk.inspectScreen("link");
    kiosk.tap("L2 receipt needs");
    kiosk.see("End B of M1 has not passed inspection");
    kiosk.tapAll({"Back", "Report errors", "The link flaps"});
    kiosk.see("Look at every end before you clean");
    kiosk.inspectScreen("fault-evidence");
    kiosk.tapAll({"Look at M1 A", "Unplugged"});
    rack.look();
    const auto goOn = [&] { kiosk.tapAll({"More", "This link", "It has errors"}); };
    goOn();
    kiosk.tap("Look at M1 B");
    rack.look(Flaw::Dust);
    goOn();
    kiosk.inspectScreen("fault-change");
    kiosk.tap("Clean M1 B");
    rack.cleanAndLook();
    kiosk.inspectScreen("pass-after-cleaning");
    goOn();
    kiosk.tap("Look at M1 A");
    rack.look();
    goOn();
    kiosk.see("Are the errors gone?");
    kiosk.tapAll({"The errors are gone", "History"});
    kiosk.inspectScreen("history");
    CHECK(rack.show("M1")["events"].back()["text"] == "Errors gone: End B cleaned");
}
