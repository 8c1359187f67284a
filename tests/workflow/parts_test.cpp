#include "record/store/store.h"
#include "tests/support/samples.h"
#include "workflow/actions/part_work.h"

#include <catch2/catch.hpp>

using namespace ferrule;
using namespace ferrule::record;
using namespace ferrule::workflow;
using Catch::Contains;

namespace {

struct Delivery : test::Hall {
    Delivery() { importPartsList(open, write("parts.csv", test::partsList)); }
};

} // namespace

TEST_CASE_METHOD(Delivery, "A part is inspected by its serial and gets its label later") {
    cleanAndSee({"sn1", "A"}, Verdict::Pass);
    CHECK(receiptsOf(open).begun == 1);
    cleanAndSee({"SN1", "B"}, Verdict::Pass);
    CHECK(receiptsOf(open).passed == 1);
    CHECK_THROWS_WITH(recordMating(open, {"SN1", "A"}, "Kim"), Contains("test only"));

    labelPart(open, "M1", "SN1", "Kim");
    CHECK(cable("SN1").cable().label == "M1");
    CHECK(cable("M1").whole.state.level == 2);
    CHECK_THROWS_WITH(recordMating(open, {"M1", "A"}, "Kim"), Contains("inspect it first"));
    CHECK_THROWS_WITH(labelPart(open, "M2", "SN1", "Kim"), Contains("already labelled M1"));
}

TEST_CASE_METHOD(Delivery, "A serial that is not in the parts list is flagged, and keeps its link from L2") {
    receivePart(open, {.serial = "ODD"}, "Kim");
    cleanAndSee({"ODD", "A"}, Verdict::Pass);
    CHECK(cleanAndSee({"ODD", "B"}, Verdict::Pass).flags == std::set{Flag::UnlistedPart});
    labelPart(open, "M1", "ODD", "Kim");
    CHECK_FALSE(cable("M1").whole.state.level);
    importPartsList(open, write("more.csv", "S/N\nodd\n"));
    CHECK(cable("M1").whole.state.level == 2);
}

TEST_CASE_METHOD(Delivery, "No part goes in that failed on receipt, was taken out, or is of another type") {
    cleanAndSee({"MOD1", "A"}, Verdict::Fail);
    CHECK_THROWS_WITH(checkModule(open, {"M1", "B"}, {.serial = "MOD1"}, "Kim"),
                      Contains("failed on receipt"));
    CHECK_THROWS_WITH(labelPart(open, "M3", "SN1", "Kim"), Contains("another connector or fiber"));
    labelPart(open, "M1", "SN1", "Kim");
    replacePart(open, {"M1", "A"}, {.serial = "SN2"}, "Kim");
    CHECK_THROWS_WITH(labelPart(open, "M2", "SN1", "Kim"),
                      Contains("taken out") && Contains("under its serial"));
    remark(open, {"SN1", "A"}, "Kim", Topic::Cleared, "It was the module");
    CHECK_NOTHROW(labelPart(open, "M2", "SN1", "Kim"));
}

TEST_CASE_METHOD(Delivery, "Taking a label back ends the part's passes, and escapes no hold") {
    const auto labelling = labelPart(open, "M1", "SN1", "Kim").event;
    cleanAndSee({"M1", "A"}, Verdict::Pass);
    holdLot(open, lead, {"LOT7", true, "Recall"});
    CHECK_THROWS_WITH(withdraw(open, "M1", labelling, "Wrong", "Kim"), Contains("lot is held"));
    holdLot(open, lead, {"LOT7", false, "Mistake"});
    CHECK(withdraw(open, "M1", labelling, "Wrong", "Kim").state.status == Status::Todo);
}

TEST_CASE_METHOD(Delivery, "A held lot holds its parts wherever they are, until it is released") {
    labelPart(open, "M1", "SN1", "Kim");
    labelPart(open, "M2", "SN3", "Kim");
    install("M1");
    install("M2");
    holdLot(open, lead, {"lot7", true, "Recall"});
    CHECK(stateOf({"M1", "B"}).concern == Concern::Lot);
    CHECK(stateOf({"M2", "B"}).status == Status::Mated);
    CHECK(cleanAndSee({"SN2", "A"}, Verdict::Pass).state.status == Status::Held);
    CHECK(store.cache().differences(open.job.id).empty());
    holdLot(open, lead, {"LOT7", false, "Sample passed"});
    CHECK(stateOf({"M1", "B"}).status == Status::Mated);
}

TEST_CASE_METHOD(Delivery, "Replacing a cable voids its results and tests, and keeps their history") {
    cleanAndSee({"M1", "B"}, Verdict::Pass);
    measure("M1", Test::Loss, {.lossDb = 0.5});
    hold({"M1", "A"});
    CHECK_THROWS_WITH(replacePart(open, {"M1", "A"}, {.serial = "SN3"}, "Kim"),
                      Contains("waits for the crew lead"));
    decide(open, lead, {caseOf(open, {"M1", "A"})}, {Ruling::Replace});
    replacePart(open, {"M1", "A"}, {.serial = "SN3"}, "Kim");
    CHECK(stateOf({"M1", "A"}).status == Status::Todo);
    CHECK(stateOf({"M1", "B"}).status == Status::Todo);
    CHECK(cable("M1").state().part->lot == "LOT8");
    CHECK(cable("M1").whole.state.tests.empty());
    CHECK(store.history(open.job.id, cable("M1").whole.link).entries.size() == 11);
}

TEST_CASE_METHOD(Delivery, "Replacing a module unplugs both links that it serves, and keeps their loss") {
    for (const auto* label : {"M1", "M2", "M3"}) {
        install(label);
    }
    measure("M1", Test::Loss, {.lossDb = 0.5});
    replacePart(open, {"M1", "B"}, {.kind = PartKind::Module, .serial = "MOD2"}, "Kim");
    CHECK(stateOf({"M1", "B"}).status == Status::Todo);
    CHECK(stateOf({"M2", "B"}).status == Status::Todo);
    CHECK(stateOf({"M1", "A"}).status == Status::Mated);
    CHECK(stateOf({"M3", "B"}).status == Status::Mated);
    CHECK(cable("M1").whole.state.tests.contains(Test::Loss));
}

TEST_CASE("A part with no serial on record is replaced at all the ports that it serves, and no others") {
    const auto [first, second, kind, isShared] = GENERATE(
        table<std::string, std::string, PartKind, bool>({{"swp1s0", "swp1s1", PartKind::Module, true},
                                                         {"sw1p1", "sw1p2", PartKind::Module, true},
                                                         {"1/1", "1/2", PartKind::Module, false},
                                                         {"NIC1P1", "NIC1P2", PartKind::Module, false},
                                                         {"NIC1P1", "NIC1P2", PartKind::Nic, true}}));
    CAPTURE(first, second);
    const test::Scratch scratch;
    const std::string header = "Cable ID,A Device,A Port,B Device,B Port,Connector,Fiber\n";
    const auto rows = "M1,D1," + first + ",D2,1,MPO-12/APC,OS2\nM2,D1," + second + ",D3,1,MPO-12/APC,OS2\n";
    const test::Crew crew(scratch / "data", scratch.write("plan.csv", header + rows));
    const FaceChoice other{"M2", "A"};
    recordCleaning(crew.open, other, "Kim");
    test::recordVerdict(crew.open, other, Verdict::Pass);
    recordMating(crew.open, other, "Kim");
    replacePart(crew.open, {"M1", "A"}, {.kind = kind, .serial = "NEW1"}, "Kim");
    CHECK(targetOf(crew.open, other).state().status == (isShared ? Status::Todo : Status::Mated));
}

TEST_CASE_METHOD(Delivery, "A port and a module are checked against the plan") {
    const FaceChoice plug{"M1", "B"};
    CHECK(checkPort(open, plug, "LEAF J01-B", "Kim").saved.flags.contains(Flag::WrongPort));
    CHECK(checkPort(open, plug, "leaf:j01/a", "Kim").saved.flags.empty());
    CHECK_FALSE(checkModule(open, plug, {.serial = "MOD9"}, "Kim").matches);
    cleanAndSee(plug, Verdict::Pass);
    CHECK_THROWS_WITH(recordMating(open, plug, "Kim"), Contains("OSFP-800"));
    CHECK(checkModule(open, plug, {.serial = "MOD1"}, "Kim").matches);
    cleanAndSee(plug, Verdict::Pass);
    CHECK(recordMating(open, plug, "Kim").flags.empty());
}

TEST_CASE_METHOD(test::Hall, "A parts list names the rows that it leaves out") {
    const auto report = importPartsList(
        open, write("parts.csv", "Serial;Kind\r\nA1;cable\r\na1;cable\r\nB1;shoe\r\n1,2E+11;cable\r\n"));
    CHECK(report.added == 1);
    REQUIRE(report.problems.size() == 3);
    CHECK_THAT(report.problems[0].message, Contains("already in row 2"));
    CHECK_THAT(report.problems[2].message, Contains("rounded by a spreadsheet"));
    CHECK_THROWS_WITH(importPartsList(open, write("other.csv", "Name\nA1\n")),
                      Contains("other.csv") && Contains("Serial"));
}
