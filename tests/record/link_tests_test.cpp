#include "record/store/store.h"
#include "tests/support/samples.h"
#include "workflow/actions/part_work.h"
#include "workflow/actions/test_work.h"
#include "workflow/present/wording.h"

#include <catch2/catch.hpp>

using namespace ferrule;
using namespace ferrule::record;
using namespace ferrule::workflow;

namespace {

struct Bench : test::Hall {
    std::string polarity(const std::string& label,
                         const std::function<FiberMap(const FiberPath&)>& measured) {
        const auto link = cable(label).whole.link;
        const FiberPath path(link, open.policy().links);
        const auto saved =
            recordTest(open, label, {.test = Test::Polarity, .readings = readingsOf(measured(path))}, "Kim");
        return words::of(Test::Polarity, saved.result, path);
    }

    std::string polarity(const std::string& label, char type) {
        return polarity(label, [type](const FiberPath& path) { return path.mapOfType(type); });
    }

    [[nodiscard]] std::optional<int> level() const { return cable("M1").whole.state.level; }
};

} // namespace

TEST_CASE_METHOD(Bench, "Loss is judged per fiber against the budget of the link's fiber") {
    CHECK(measure("M1", Test::Loss, {.lossDb = 1.5}).outcome == Outcome::Pass);
    CHECK(measure("M3", Test::Loss, {.lossDb = 2.0}).marginDb == -0.2);
    CHECK(measure("M3", Test::Loss, {.lossDb = -1.0}).outcome == Outcome::Fail);
    set({"budget_sm=1.4"});
    CHECK(cable("M1").whole.state.tests.at(Test::Loss).outcome == Outcome::Fail);

    const auto one = recordTest(open, "M2", {.readings = {{.position = 3, .lossDb = 0.4}}}, "Kim").result;
    CHECK(one.outcome == Outcome::Incomplete);
    CHECK(one.missing.size() == 11);
    CHECK_THROWS_WITH(recordTest(open, "M2", {.readings = {{.position = 13, .lossDb = 0.4}}}, "Kim"),
                      Catch::Contains("13"));
}

TEST_CASE_METHOD(Bench, "A good reading at one wavelength hides no bad one at another") {
    recordTest(open, "L1", {.wavelengthNm = 850, .readings = {{.lossDb = 5.0}}}, "Kim");
    CHECK(
        recordTest(open, "L1", {.wavelengthNm = 1300, .readings = {{.lossDb = 0.5}}}, "Kim").result.outcome ==
        Outcome::Fail);
    CHECK(
        recordTest(open, "L1", {.wavelengthNm = 850, .readings = {{.lossDb = 0.7}}}, "Kim").result.outcome ==
        Outcome::Pass);
}

TEST_CASE_METHOD(Bench,
                 "Polarity is the measured map against the planned one, and names what it is instead") {
    CHECK(polarity("M1", 'A') == "Type A instead of type B");
    CHECK(polarity("M1", [](const FiberPath& path) {
              auto map = path.planned;
              std::swap(map[2], map[5]);
              return map;
          }) == "Fibers 2 and 5 are swapped");
    CHECK(polarity("M1", 'B') == "Type B, as planned");
    CHECK(polarity("P1-T", 'A') == "Type A instead of type B");
    CHECK(polarity("P1-B", 'B') == "Type B, as planned");
    CHECK(polarity("K1", [](const FiberPath&) {
              return FiberMap{{1, 2}};
          }) == "Fiber 1 arrives at leg 2, not 1. Fiber 1 is planned from K1 A fiber 1 to K1 B1 fiber 12");
}

TEST_CASE_METHOD(Bench, "A link climbs the levels, and unplugging for a test keeps its results") {
    recordTest(open, "M1", {.test = Test::Factory, .passed = true}, "Kim");
    CHECK(level() == 1);
    install("M1");
    CHECK(level() == 2);
    measure("M1", Test::Continuity, {.lit = true});
    polarity("M1", 'B');
    CHECK(level() == 3);

    recordUnplugging(open, {"M1", "A"}, "Kim");
    CHECK(level() == 2);
    measure("M1", Test::Loss, {.lossDb = 1.0});
    recordTest(open, "M1", {.test = Test::Otdr, .passed = true}, "Kim");
    install("M1");
    CHECK(level() == 3);

    const auto ends = cable("M1").cable().ends;
    const auto readCounters = [&](int errors) {
        for (const auto index : {0, 1}) {
            const auto& far = ends.at(1 - index).place;
            recordTest(open, "M1",
                       {.test = Test::Counters,
                        .counters = Counters{ends.at(index).key, 400, far.device, far.port, errors, 0, 60}},
                       "Kim");
        }
    };
    readCounters(5);
    CHECK(level() == 3);
    readCounters(5);
    CHECK(level() == 4);
    readCounters(6);
    CHECK(level() == 3);
    set({"l4_sm=loss", "l3_sm=continuity,polarity,loss"});
    CHECK(level() == 3);
}

TEST_CASE_METHOD(Bench,
                 "The search for errors asks for evidence from both ends, one change, and evidence again") {
    using Step = FaultSearch::Step;
    const auto search = [&] {
        const auto link = cable("M1").whole.link;
        return faultSearch(link, store.history(open.job.id, link));
    };
    install("M1");
    CHECK_FALSE(search());
    remark(open, {"M1", "A"}, "Kim", Topic::Fault, "Flaps");
    test::recordVerdict(open, {"M1", "A"}, Verdict::Pass);
    CHECK(search()->step == Step::EvidenceBefore);
    test::recordVerdict(open, {"M1", "B"}, Verdict::Fail);
    CHECK(search()->step == Step::Change);
    cleanAndSee({"M1", "B"}, Verdict::Pass);
    CHECK(search()->step == Step::EvidenceAfter);
    test::recordVerdict(open, {"M1", "A"}, Verdict::Pass);
    CHECK(search()->step == Step::Judge);
    CHECK(search()->changes.size() == 1);
    remark(open, {"M1", "A"}, "Kim", Topic::Cleared, "Dirt on B");
    CHECK_FALSE(search());
}

TEST_CASE_METHOD(Bench, "Ends are listed in port order, found by any part, and counted by place") {
    std::vector<std::string> ports;
    for (const auto& line : open.store.cache().ends().in(open.job.id, {{}, "R9", "LEAF"})) {
        ports.push_back(line.place.port);
    }
    CHECK(ports == std::vector<std::string>{"J01-A", "J01-B", "J02-A", "J10-A", "J20-A", "J32-A"});
    CHECK(open.store.cache().ends().search(open.job.id, "eaf 10-", 9).at(0).label == "M4");
    CHECK(open.store.cache().ends().search(open.job.id, "%", 9).empty());

    install("M1");
    cleanAndSee({"M2", "A"}, Verdict::Fail);
    cleanAndSee({"M2", "A"}, Verdict::Pass);
    CHECK(words::of(open.store.cache().ends().progress(open.job.id, {{}, "R1"})) ==
          "2 of 4 done · 50% first time");
}

TEST_CASE_METHOD(test::Hall, "A withdrawn report of a workload does not hide an earlier one that failed") {
    const auto key = cable("M1").cable().key;
    Measurement failed{.test = Test::Workload, .passed = false};
    failed.cables = {key};
    store.append(open.job.id, subject::ofCable(key), "Kim", failed);
    store.append(open.job.id, subject::ofCable(key), "Kim", failed);
    const auto last = store.history(open.job.id, cable("M1").whole.link).entries.back().event.id;
    store.append(open.job.id, subject::ofCable(key), "Kim", Withdrawal{last, "Attached twice"});
    CHECK(cable("M1").whole.state.tests.at(Test::Workload).outcome == Outcome::Fail);
}
