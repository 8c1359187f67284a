#include "formats/instruments/instrument_file.h"
#include "formats/table/cell_times.h"
#include "formats/table/cell_values.h"
#include "record/rules/trace_rules.h"
#include "tests/fuzz/targets.h"
#include "tests/support/made_files.h"
#include "workflow/imports/file_results.h"

#include <catch2/catch.hpp>

#include <random>

using namespace ferrule;
using Catch::Contains;
using record::Outcome;
using test::MadePort;
using test::MadeTrace;
using Kind = record::Shortfall::Kind;

namespace {

template <typename Content>
Content read(const std::string& file) {
    return std::get<Content>(formats::readInstrumentFile(file).orThrow());
}

std::string odditiesOf(const std::string& file) {
    return Catch::Detail::stringify(read<formats::Trace>(file).oddities);
}

/// As a single-mode link that is planned with 5 m.
record::TestResult judged(const MadeTrace& made, const record::LinkPolicy& policy = {}) {
    auto link =
        record::unplannedLink(CableKey("c"), "C", {Connector::Mpo12, Polish::Angled, FiberMode::Single});
    link.cables.front().lengthM = 5;
    return record::judgeTrace(workflow::factsOf(read<formats::Trace>(made.bytes()), 100, 50), link, policy);
}

} // namespace

TEST_CASE("A trace of either version keeps ten and more events in order, unrounded") {
    MadeTrace made{.events = {}, .cable = "C1", .version = GENERATE(1, 2)};
    for (int number = 1; number <= 12; ++number) {
        made.events.push_back({10.26 * number, 0.01 * number, -50});
    }
    const auto trace = read<formats::Trace>(made.bytes());
    CHECK(std::tie(trace.maker, trace.cableId, trace.wavelengthNm, trace.pulseNs, trace.points) ==
          std::tuple("Acme", "C1", 1310, 10, 1000U));
    REQUIRE(trace.events.size() == 12);
    for (std::size_t index = 0; index < 12; ++index) {
        CHECK(trace.events[index].distanceM == Approx(made.events[index].distanceM).margin(0.011));
        CHECK(trace.events[index].lossDb.value() == Approx(made.events[index].lossDb));
    }
}

TEST_CASE("A value that a trace did not record passes nothing") {
    const bool isMarker = GENERATE(false, true);
    const auto missing = GENERATE(Kind::NoEventLoss, Kind::NoReflectance, Kind::NoTotal, Kind::NoEnd);
    MadeTrace made;
    if (missing == Kind::NoEventLoss) {
        made.events[1].lossDb = isMarker ? -32.768 : 0;
    } else if (missing == Kind::NoEnd) {
        made.events.pop_back();
    } else {
        (missing == Kind::NoTotal ? made.totalLossDb : made.events[1].reflectanceDb) =
            isMarker ? -2147483.648 : 0;
    }
    const auto result = judged(made);
    CHECK(result.outcome == Outcome::Incomplete);
    CHECK(result.shortfalls.at(0).kind == missing);
    CHECK_FALSE(read<formats::Trace>(made.bytes()).returnLossDb);
}

TEST_CASE("A trace is judged between its cords") {
    MadeTrace made;
    CHECK(judged(made).outcome == Outcome::Pass);
    CHECK(judged(made).marginDb.value() == Approx(0.15));
    const auto failsFor = [&](Kind kind) {
        const auto result = judged(made);
        return result.outcome == Outcome::Fail && result.shortfalls.at(0).kind == kind;
    };
    SECTION("a lossy connector") {
        made.events[2].lossDb = 0.5;
        CHECK(failsFor(Kind::EventLoss));
        CHECK(judged(made).marginDb.value() == Approx(-0.15));
        CHECK(judged(made, {.traces = {.eventLossDb = 0.6}}).outcome == Outcome::Pass);
    }
    SECTION("one that reflects") {
        made.events[1].reflectanceDb = -30;
        CHECK(failsFor(Kind::Reflectance));
    }
    SECTION("too much in all") {
        made.totalLossDb = 5;
        CHECK(failsFor(Kind::TotalLoss));
    }
    SECTION("another length") {
        made.events[3].distanceM = 170;
        CHECK(failsFor(Kind::Length));
    }
    SECTION("a bad splice in the launch cord is not the link's") {
        made.events.insert(made.events.begin() + 1, {40, 4, -30});
        made.totalLossDb += 4;
        CHECK(judged(made).outcome == Outcome::Pass);
    }
    SECTION("a launch cord that the instrument took off is not taken off twice") {
        made.launchM = 100;
        made.events = {{0, 0.2, -62}, {5, 0.15, -60}, {55, 0, -14, "1E9999LS"}};
        CHECK(judged(made).outcome == Outcome::Pass);
        made.events[0].lossDb = 0.9;
        CHECK(failsFor(Kind::EventLoss));
    }
}

TEST_CASE("An odd trace is read, and what is odd is noted") {
    CHECK_THAT(odditiesOf(MadeTrace{}.bytes()), Contains("checksum does not match"));
    CHECK_THAT(odditiesOf(MadeTrace{.checksum = 0}.bytes()), Contains("no checksum"));
    CHECK_THAT(odditiesOf(MadeTrace{}.bytes() + "more"), Contains("4 bytes follow"));
    CHECK_THAT(odditiesOf(MadeTrace{.events = {}}.bytes()), Contains("no events"));
    CHECK_THAT(odditiesOf(MadeTrace{.pulseWidths = 3}.bytes()), Contains("3 pulse widths, only the first"));
    CHECK(read<formats::Trace>(MadeTrace{.cable = "K\xF6ln"}.bytes()).cableId == "Köln");

    const auto trace = read<formats::Trace>(MadeTrace{.events = {{9, 0.1, -40, "2Q1234ZZ"}}}.bytes());
    CHECK(trace.events.at(0).saturated);
    CHECK(trace.events.at(0).lossDb == 0.1);
}

TEST_CASE("A trace that is cut off anywhere is never read as one") {
    const auto whole = MadeTrace{.version = GENERATE(1, 2)}.bytes();
    for (std::size_t size = 0; size < whole.size(); ++size) {
        const auto cut = formats::readInstrumentFile(whole.substr(0, size));
        REQUIRE((!cut || (size < 20 && std::holds_alternative<formats::OtherFile>(*cut))));
    }
    CHECK_THAT(formats::readInstrumentFile(whole.substr(0, 900)).error().message, Contains("cut off"));
    CHECK_THAT(formats::readInstrumentFile(whole + std::string(formats::largestTrace, ' ')).error().message,
               Contains("16 MB"));
}

TEST_CASE("A port's markers mean no errors, no light, not known and no reading") {
    const auto port = read<formats::PortReport>(GENERATE(MadePort{}.asMlxlink(), MadePort{}.asMlxlinkJson()));
    CHECK(port.health.effectiveBer == 0);
    CHECK(port.health.rawBer == 2e-9);
    CHECK_FALSE(port.health.symbolBer);
    CHECK(port.speedGbps == 400);
    CHECK(port.health.rxDbm == LanePowers{1.1, 1.2, 0.9, 1.0});

    CHECK(read<formats::PortReport>(MadePort{.rxDbm = "-1.5,-inf"}.asEthtool()).health.rxDbm ==
          LanePowers{-1.5, std::nullopt});
    CHECK(read<formats::PortReport>(
              "Module Info\nVendor Part Number : DAC\nRx Power Current [dBm] : 0,0,0,0 [0..0]\n")
              .health.rxDbm.empty());
}

TEST_CASE("A loopback that is disabled is no loopback") {
    const std::string start = "Operational Info\nState : Active\nSpeed : 400G\nLoopback Mode : ";
    CHECK_FALSE(read<formats::PortReport>(start + "Disabled\n").health.inLoopback);
    CHECK(read<formats::PortReport>(start + "PHY Local Loopback\n").health.inLoopback);
}

TEST_CASE("A port's report that cannot be trusted is refused") {
    const auto json = MadePort{}.asMlxlinkJson();
    const auto text = MadePort{}.asMlxlink();
    const auto causeOf = [](const std::string& file) {
        return formats::readInstrumentFile(file).error().message;
    };
    CHECK_THAT(causeOf(json.substr(0, json.size() / 2)), Contains("cut off"));
    CHECK_THAT(causeOf(text.substr(0, text.find("..5]"))), Contains("cut off"));
    CHECK_THAT(causeOf(text + text), Contains("several readings"));
    CHECK_THAT(causeOf(MadePort{.effectiveBer = "low"}.asMlxlink()), Contains("BER 'low'"));
    CHECK_THAT(causeOf(text + std::string(formats::largestPortReport, '\n')), Contains("1 MB"));
}

TEST_CASE("A block's heading counts though the first block has the same") {
    const auto resultsUnder = [](std::initializer_list<std::string> headings) {
        std::string file;
        for (const auto& heading : headings) {
            file += heading + "\nFiber,Loss\n1,0.3\n";
        }
        return read<formats::LossTable>(file).results;
    };
    CHECK(resultsUnder({"Cable ID: C1\nResult: FAIL", "Cable ID: C2\nResult: FAIL"}).at(1).testerFails);
    CHECK(resultsUnder({"Cable ID: C1", "Cable ID: C2", "Cable ID: C1"}).at(2).cable == "C1");
    CHECK(resultsUnder({"Cable ID: C1\nAcme tester", "Acme tester"}).at(1).cable == "C1");

    const auto results =
        resultsUnder({"Cable ID: C1\nWavelength,1310", "Wavelength,1550", "Wavelength,1310"});
    CHECK(results.at(0).wavelengthNm == 1310);
    CHECK(results.at(1).wavelengthNm == 1550);
    CHECK(results.at(2).wavelengthNm == 1310);
}

TEST_CASE("Times and speeds are read as tools write them, unless they are ambiguous") {
    for (const auto* text : {"14.12.2026 14:05", "12/14/2026 2:05 PM", "14-Dec-26 14:05:00",
                             "December 14, 2026 14:05", "12/14/2026 14:05 PM", "2026-12-14T15:05+01:00"}) {
        CAPTURE(text);
        CHECK(formats::parseTime(text) == 1'797'257'100);
    }
    CHECK_FALSE(formats::parseTime("01/03/2026 14:05"));
    CHECK_FALSE(formats::parseTime("2026-12-14 25:61"));
    CHECK_FALSE(formats::parseTime("2026-02-30"));
    for (const auto* text : {"4x 50G", "2x100G", "4xHDR", "200GBASE-SR4", "200000"}) {
        CAPTURE(text);
        CHECK(formats::parseGigabits(text) == 200);
    }
}

TEST_CASE("Every reader takes its seeds, and survives their being damaged") {
    std::mt19937 random(5);
    for (const auto& entry : test::fuzzTargets()) {
        CAPTURE(entry.first);
        for (const auto& seed : entry.second.seeds) {
            CHECK(entry.second.reads(seed));
            for (int round = 0; round < 200; ++round) {
                auto damaged = seed;
                damaged[random() % seed.size()] = static_cast<char>(random());
                damaged.replace(random() % seed.size(), random() % 8, seed, random() % seed.size(),
                                random() % 8);
                REQUIRE_NOTHROW(entry.second.reads(damaged));
            }
        }
    }
}
