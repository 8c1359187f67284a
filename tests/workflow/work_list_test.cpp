#include "tests/support/samples.h"
#include "workflow/actions/assigning.h"
#include "workflow/imports/import.h"
#include "workflow/present/setting_words.h"
#include "workflow/queries/rack_layout.h"
#include "workflow/queries/work_list.h"

#include <catch2/catch.hpp>

using namespace ferrule;
using Catch::Contains;

namespace {

/// The cages of a device with these ports, such as "1[1 2] 2[] 3[1]".
std::string cagesOf(const std::vector<std::string>& ports) {
    std::vector<record::EndSummary> ends;
    ends.reserve(ports.size());
    for (const auto& port : ports) {
        ends.push_back({.place = {.device = "leaf", .port = port}});
    }
    std::vector<std::string> cages;
    const auto layout = workflow::rackLayoutFrom({}, ends);
    for (const auto& cage : layout.devices.at(0).cages) {
        std::vector<std::string> halves;
        halves.reserve(cage.ports.size());
        for (const auto& port : cage.ports) {
            halves.push_back(port.half.empty() ? "*" : port.half);
        }
        cages.push_back(cage.name + "[" + joined(halves, " ") + "]");
    }
    return joined(cages, " ");
}

} // namespace

TEST_CASE("Ports are drawn in their pairs, with room for the numbers that the plan passes over") {
    CHECK(cagesOf({"1/1", "1/2", "3/2"}) == "1[1 2] 2[] 3[2]");
    CHECK(cagesOf({"J01-A", "J01-B", "J02-A"}) == "J01[A B] J02[A]");
    CHECK(cagesOf({"OSFP1P1", "OSFP1P2"}) == "OSFP1[1 2]");
    CHECK(cagesOf({"swp1s0", "swp1s1", "swp2"}) == "swp1[0 1] swp2[*]");
    CHECK(cagesOf({"Ethernet1/1", "Ethernet1/2", "Ethernet1/3"}) ==
          "Ethernet1/1[*] Ethernet1/2[*] Ethernet1/3[*]");
    CHECK(cagesOf({"01", "02", "MGMT", "X101"}) == "01[*] 02[*] MGMT[*] X101[*]");
    CHECK(cagesOf({"", "", "99999999999999"}) == "[*] [*] 99999999999999[*]");
}

TEST_CASE("Devices stand from the top rack unit down") {
    const auto layout = workflow::rackLayoutFrom({}, {{.place = {.rackUnit = "9", .device = "a"}},
                                                      {.place = {.device = "b"}},
                                                      {.place = {.rackUnit = "U40", .device = "c"}}});
    std::string order;
    for (const auto& device : layout.devices) {
        order += device.name;
    }
    CHECK(order == "cab");
}

TEST_CASE("An assignment names a planned place and a person of the job, and can be taken back") {
    const test::Scratch scratch;
    const test::Crew crew(scratch / "data", scratch.write("site.csv", test::siteSchedule));
    const auto assign = [&](const std::vector<record::Assignment>& all) {
        workflow::assign(crew.open, crew.lead, all);
    };
    CHECK_THROWS_WITH(assign({{.cabinet = "R1", .person = "Kim"}, {.cabinet = "R77", .person = "Kim"}}),
                      Contains("R77"));
    CHECK_THROWS_WITH(assign({{.cabinet = "R1", .person = "Nobody"}}), Contains("Nobody"));
    CHECK(workflow::assignedWork(crew.open).empty());

    assign({{.cabinet = "r1", .person = "kim"}, {.device = "LEAF", .person = "Kim"}});
    assign({{.cabinet = "R1", .person = "Lee"}});
    const auto own = workflow::assignedWork(crew.open, "Kim");
    REQUIRE(own.size() == 1);
    CHECK(own.front().assignment.cabinet == "R9");
    CHECK(own.front().plugs == 6);

    assign({{.device = "LEAF"}});
    CHECK(workflow::assignedWork(crew.open).size() == 1);
}

TEST_CASE("A moved plug is the work of whoever has its bundle") {
    const test::Scratch scratch;
    const auto scheduleWith = [&](const std::string& port) {
        return scratch.write("site.csv", "Cable ID,Bundle,A Device,A Port,B Device,B Port,Connector,Fiber\n"
                                         "M1,B-7,S1,NIC1,LEAF," +
                                             port + ",MPO-12/APC,OS2\n");
    };
    const test::Crew crew(scratch / "data", scheduleWith("J01-A"));
    workflow::recordCleaning(crew.open, {"M1", "B"}, "Kim");
    test::recordVerdict(crew.open, {"M1", "B"}, Verdict::Pass);
    workflow::recordMating(crew.open, {"M1", "B"}, "Kim");
    workflow::assign(crew.open, crew.lead, {{.column = "Bundle", .value = "B-7", .person = "Kim"}});
    (void)workflow::importSchedule({crew.store.folder(), scheduleWith("J02-A")});

    CHECK(workflow::movedPlugs(crew.open, "Kim").size() == 1);
    CHECK(workflow::movedPlugs(crew.open, "Lee").empty());
}

TEST_CASE("Every setting has a topic, and its values have words") {
    record::Policy policy;
    const auto settings = workflow::settingsOf(policy);
    std::map<std::string, std::string> values;
    for (const auto& topic : workflow::words::settingsByTopic(settings)) {
        CHECK_FALSE(topic.settings.empty());
        for (const auto& setting : topic.settings) {
            values[setting.name] = workflow::words::valueInWords(setting, setting.value);
            for (const auto& choice : setting.choices) {
                CHECK_FALSE(workflow::words::valueInWords(setting, choice).empty());
            }
        }
    }
    CHECK(values.size() == settings.size());
    CHECK(values["counters_minutes"] == "1 hour");
    CHECK(values["wet_cleaning"] == "No");
    CHECK(values["profile_mm"] == "IEC 2015, multimode");
}
