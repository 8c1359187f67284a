#include "tests/hardware/full_disk.h"
#include "tests/kiosk/rack.h"
#include "tests/support/conformance.h"

#include <QTest>

#include <future>

using namespace ferrule;
using namespace ferrule::test;
using namespace std::chrono_literals;

namespace {

/// Another device, by the command line.
struct Colleague {
    Colleague(const Rack& rack, const RunningServer& server) : data(rack / "colleague") {
        run({"enroll", server.invite()});
        run({"sync"});
    }

    Json run(const std::vector<std::string>& words) const {
        const auto outcome = test::ferrule(data, words);
        INFO(outcome.err);
        REQUIRE(outcome.status <= 1);
        return outcome.json();
    }

    fs::path data;
};

void join(Rack& rack, const RunningServer& server) {
    REQUIRE(rack.run({"enroll", server.invite()}).status == 0);
    REQUIRE(rack.run({"sync"}).status == 0);
}

void seeUnsent(KioskDriver& kiosk, int count) {
    REQUIRE(QTest::qWaitFor([&] { return kiosk.unsent() == count; }, 20'000));
    if (count > 0) {
        (void)kiosk.item(QString("Not sent yet: %1").arg(count));
    }
}

} // namespace

TEST_CASE("The crew lead lets the kiosk join a server, and one button ends the shift") {
    Rack rack(anyScreen());
    auto& kiosk = rack.kiosk;
    const RunningServer server(rack / "server");
    kiosk.tapAll({"Menu", "Sync"});
    kiosk.inspectScreen("sync-no-server");
    kiosk.tap("Join a server");
    kiosk.scan(QString::fromStdString(server.invite()));
    kiosk.see("Join this server?");
    kiosk.inspectScreen("sync-join");
    kiosk.tap("Lee");
    kiosk.keyIn("2468");
    kiosk.see("wrong PIN");
    kiosk.keyIn("1234");
    kiosk.see("Everything is sent.");
    kiosk.inspectScreen("sync");

    rack.open("M1");
    rack.cleanAndLook();
    seeUnsent(kiosk, 2);
    kiosk.tapAll({"Menu", "End of shift"});
    kiosk.see("Unsent: 2 entries and 2 files.");
    server.freeze(true);
    kiosk.tap("Sync now");
    kiosk.see("Connecting");
    kiosk.inspectScreen("shift-end-syncing");
    server.freeze(false);
    kiosk.see("Everything is sent.");
    seeUnsent(kiosk, 0);
    kiosk.inspectScreen("shift-end-synced");
    CHECK(Colleague(rack, server).run({"show", "M1"})["ends"]["A"]["state"] == "passed");

    REQUIRE(server.run({"revoke", server.run({"devices"}).lines().front()["fingerprint"]}).status == 0);
    REQUIRE(server.run({"revoke", server.run({"devices"}).lines().back()["fingerprint"]}).status == 0);
    kiosk.tap("Sync now");
    kiosk.see("revoked");
    kiosk.inspectScreen("shift-end-revoked");
}

TEST_CASE("The kiosk syncs by itself, and a server that hangs keeps no scan waiting") {
    Rack rack({480, 800}, {.syncEvery = 100ms});
    auto& kiosk = rack.kiosk;
    const RunningServer server(rack / "server");
    join(rack, server);
    server.freeze(true);
    rack.open("M1");
    rack.cleanAndLook();
    kiosk.restart();
    seeUnsent(kiosk, 2);
    server.freeze(false);
    seeUnsent(kiosk, 0);
    CHECK(test::ferrule(rack / "server", {"show", "M1"}).json()["ends"]["A"]["state"] == "passed");
}

TEST_CASE("The kiosk says how many shifts still fit once they are few") {
    Rack rack(anyScreen());
    auto& kiosk = rack.kiosk;
    const RunningServer server(rack / "server");
    join(rack, server);
    kiosk.restart();
    kiosk.tapAll({"Menu", "Sync", "Sync now"});
    kiosk.see("Everything is sent.");
    CHECK_FALSE(kiosk.shows("There is room"));

    const LittleRoom room(2'000'000'000);
    kiosk.tap("Sync now");
    kiosk.see("There is room for about 3 more shifts.");
    kiosk.inspectScreen("sync-little-room");
    kiosk.restart();
    kiosk.tapAll({"Menu", "End of shift", "Sync now"});
    kiosk.see("There is room for about 3 more shifts.");
    kiosk.inspectScreen("shift-end-little-room");
}

TEST_CASE("What another job has not sent counts as unsent, too") {
    Rack rack({480, 800});
    const RunningServer server(rack / "server");
    join(rack, server);
    const auto schedule = rack.write("Hall B.csv", siteSchedule);
    REQUIRE(rack.run({"import", schedule, "--job", "Hall B"}).status == 0);
    const int unsent = rack.run({"status", "--job", "Hall B"}).json()["unsent"];
    REQUIRE(unsent > 0);
    rack.open("M1");
    rack.cleanAndLook();
    seeUnsent(rack.kiosk, unsent + 2);
}

TEST_CASE("A colleague's picture comes when it is looked at") {
    Rack rack(anyScreen());
    auto& kiosk = rack.kiosk;
    const RunningServer server(rack / "server");
    join(rack, server);
    const Colleague colleague(rack, server);
    colleague.run(
        {"inspect", "M2", "--end", "A", "--by", "Sam", rack.write("plug.png", facePng(Connector::Mpo12))});
    colleague.run({"sync"});
    REQUIRE(rack.run({"sync"}).status == 0);
    const fs::path picture = rack.show("M2")["events"][0]["pictures"][0];
    CHECK_FALSE(fs::exists(picture));
    server.freeze(true);
    kiosk.tapAll({"Menu", "This shift", "Latest inspections", "M2 · End A: PASS"});
    kiosk.see("Fetching the picture");
    CHECK(kiosk.shows("No picture"));
    kiosk.inspectScreen("picture-awaited");
    server.freeze(false);
    CHECK(eventually([&] {
        kiosk.refresh();
        return !kiosk.shows("Fetching the picture");
    }));
    CHECK(fs::exists(picture));
    CHECK_FALSE(kiosk.shows("No picture"));
    kiosk.inspectScreen("picture-fetched");
}

TEST_CASE("A new kiosk gets its job by scanning an invitation") {
    const Scratch scratch;
    const RunningServer server(scratch / "server");
    (void)Crew(scratch / "office", scratch.write("Hall A.csv", siteSchedule));
    REQUIRE(test::ferrule(scratch / "office", {"enroll", server.invite()}).status == 0);
    REQUIRE(test::ferrule(scratch / "office", {"sync"}).status == 0);
    KioskDriver kiosk({.dataFolder = scratch / "data"}, anyScreen());
    kiosk.see("There is no job yet");
    kiosk.inspectScreen("no-job-sync");
    kiosk.scan(QString::fromStdString(server.invite()));
    kiosk.tap("Join");
    // The office's, and the grant that lets this device in.
    const int events = test::ferrule(scratch / "office", {"status"}).json()["events"].get<int>() + 1;
    kiosk.see(QString("received %1 entries").arg(events));
    kiosk.tapAll({"Back", "Hall A"});
    kiosk.see("Who is working?");
}

TEST_CASE("A stick brings a second job for the site, whose results the crew lead takes over") {
    Rack rack(anyScreen());
    auto& kiosk = rack.kiosk;
    const Crew other(rack / "other", rack.write("Hall A too.csv", siteSchedule));
    recordVerdict(other.open, {"M3", "A"}, Verdict::Fail);
    REQUIRE(test::ferrule(rack / "other", {"bundle", "write", rack / "STICK"}).status == 0);
    kiosk.tapAll({"Menu", "Sync", "By USB stick", "STICK", "Use this folder"});
    kiosk.see("The stick can be taken out");
    kiosk.inspectScreen("sync-stick");
    CHECK(test::ferrule(rack / "other", {"bundle", "read", rack / "STICK"}).json()["events"] > 4);
    kiosk.tapAll({"Back", "Back"});
    rack.enterLeadMenu();
    kiosk.inspectScreen("lead-twin");
    kiosk.tapAll({"Checks", "A second job for this site"});
    kiosk.inspectScreen("merge");
    kiosk.tap("Bring them here");
    kiosk.see("Entries brought in: 1,");
    CHECK(rack.run({"show", "M3", "--job", "Hall A"}).json()["ends"]["A"]["state"] == "failed");
}

TEST_CASE("Each document that is asked for during a long sync is written") {
    const Scratch scratch;
    std::promise<void> syncEnds;
    std::promise<void> allDone;
    auto isAllDone = allDone.get_future();
    std::atomic<int> written = 0;
    app::Syncer syncer(scratch / "data", 1h, [](bool) {});
    const auto request = [&](const std::string& activity, const std::function<void()>& work) {
        syncer.request(activity, [work](record::Store&, const std::stop_token&) {
            work();
            return std::string();
        });
    };
    request("Syncing", [end = syncEnds.get_future().share()] { end.wait(); });
    request("Writing", [&] { ++written; });
    request("Writing", [&] { ++written; });
    request("Finishing", [&] { allDone.set_value(); });
    syncEnds.set_value();

    REQUIRE(isAllDone.wait_for(20s) == std::future_status::ready);
    CHECK(written.load() == 2);
}
