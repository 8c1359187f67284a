#include "record/store/key_file.h"
#include "record/store/store.h"
#include "tests/support/samples.h"
#include "workflow/queries/review_queue.h"

#include <catch2/catch.hpp>

using namespace ferrule;
using namespace ferrule::record;
using test::Site;

namespace {

/// An event that a device signs by itself, past the checks of its own store.
SignedEvent forged(const Site& site, Store& device, const std::string& about, const Payload& payload) {
    return signEvent({.job = site.job.id, .stream = randomHex(16), .kind = kindOf(payload), .subject = about},
                     encode(payload), loadOrCreateKey(device.folder() / "device.key"));
}

} // namespace

TEST_CASE_METHOD(Site, "A device's work counts once its grant arrives, whichever comes first") {
    auto& handheld = admit("handheld");
    inspect(handheld, Verdict::Pass);
    auto events = eventsOf(handheld);
    const auto grant = events.at(events.size() - 2);
    events.erase(events.end() - 2);

    Store third(scratch / "third");
    third.receive(events);
    CHECK(plug(third).status == Status::Todo);
    CHECK(workflow::findCable(on(third), "M1")->state().flags.contains(Flag::EventWithoutEffect));
    third.receive({&grant, 1});
    CHECK(plug(third).status == Status::Passed);
}

TEST_CASE("Every FAIL from a device that was not admitted waits for the crew lead, however many there are") {
    constexpr std::size_t cables = 201;
    std::string plan = "Cable ID,A Device,A Port,B Device,B Port,Connector,Fiber\n";
    for (std::size_t index = 0; index < cables; ++index) {
        plan += fmt::format("C{0},S{0},1,LEAF{0},1,LC/UPC,OM4\n", index);
    }
    const test::Scratch scratch;
    test::Crew crew(scratch / "data", scratch.write("plan.csv", plan));
    const auto stranger = loadOrCreateKey(scratch / "stranger.key");
    std::vector<SignedEvent> fails;
    for (std::size_t index = 0; index < cables; ++index) {
        const workflow::FaceChoice plug{fmt::format("C{}", index), "A"};
        workflow::recordCleaning(crew.open, plug, "Kim");
        test::recordVerdict(crew.open, plug, Verdict::Pass);
        const auto link = workflow::cableToWorkOn(crew.open, plug.label).whole.link;
        const auto pass = crew.store.history(crew.open.job.id, link).entries.back();
        auto fail = *pass.as<Inspection>();
        fail.grade.verdict = Verdict::Fail;
        fails.push_back(signEvent({.job = crew.open.job.id,
                                   .stream = randomHex(16),
                                   .kind = Inspection::kind,
                                   .subject = pass.event.header.subject},
                                  encode(fail), stranger));
    }
    crew.store.receive(fails);
    CHECK(workflow::casesForReview(crew.open).size() == cables);
}

TEST_CASE_METHOD(Site, "A technician's device has none of a lead's powers") {
    auto& handheld = admit("handheld");
    CHECK_THROWS_WITH(handheld.append(job.id, subject::policy, {}, Policy{99}),
                      Catch::Contains("not allowed"));

    const std::vector events{
        forged(*this, handheld, subject::authority, Grant{handheld.deviceKey(), Power::Admit}),
        forged(*this, handheld, subject::authority, Revocation{store.deviceKey()}),
        forged(*this, handheld, subject::policy, Policy{99}),
        forged(*this, handheld, subject::plan, PlanRevision{})};
    CHECK(store.receive(events).added == 4);
    CHECK(store.log().authorityOf(job.id).powerOf(handheld.deviceKey()) == Power::Work);
    CHECK(store.log().authorityOf(job.id).powerOf(store.deviceKey()) == Power::Admit);
    CHECK(store.policyOf(job.id).allowedCleanings == 3);
    CHECK(store.cache().totals(job.id).cables == 3);
}

TEST_CASE_METHOD(Site, "A revocation keeps work up to the last trusted event, and no other") {
    auto& lost = admit("lost");
    inspect(lost, Verdict::Pass, "M1");
    const auto lastTrusted = inspect(lost, Verdict::Pass, "M2");
    inspect(lost, Verdict::Pass, "L1");
    store.append(job.id, subject::authority, {}, Revocation{lost.deviceKey(), {lastTrusted}});
    copyEvents(lost, store);
    CHECK(plug(store, "M1").status == Status::Passed);
    CHECK(plug(store, "M2").status == Status::Passed);
    CHECK(plug(store, "L1").status == Status::Todo);
    CHECK(store.history(job.id, workflow::findCable(on(store), "L1")->whole.link).entries.size() == 1);

    // A thief cannot date work back by giving it a low number in the trusted stream.
    auto backdated = *parseHeader(eventsOf(lost).back().header);
    backdated.sequence = 1;
    backdated.previous.reset();
    const auto event =
        signEvent(backdated, eventsOf(lost).back().payload, loadOrCreateKey(lost.folder() / "device.key"));
    CHECK(store.receive({&event, 1}).added == 1);
    CHECK(plug(store, "L1").status == Status::Todo);
}

TEST_CASE_METHOD(Site, "A server that the root admitted admits others, and can revoke the root") {
    auto& server = admit("server", Power::Admit);
    const auto lastTrusted = EventId(sha256(eventsOf(store).back().header));
    Store handheld(scratch / "handheld");
    server.append(job.id, subject::authority, {}, Grant{handheld.deviceKey(), Power::Work});
    server.append(job.id, subject::authority, {}, Revocation{store.deviceKey(), {lastTrusted}});

    Store accomplice(scratch / "accomplice");
    store.append(job.id, subject::authority, {}, Grant{accomplice.deviceKey(), Power::Admit});
    copyEvents(store, accomplice);
    accomplice.append(job.id, subject::authority, {}, Revocation{handheld.deviceKey()});
    inspect(accomplice, Verdict::Pass);
    copyEvents(accomplice, server);

    const auto authority = server.log().authorityOf(job.id);
    CHECK(authority.powerOf(handheld.deviceKey()) == Power::Work);
    CHECK(authority.powerOf(store.deviceKey()) == Power::None);
    CHECK(authority.powerOf(accomplice.deviceKey()) == Power::None);
    CHECK(plug(server).status == Status::Todo);
    CHECK(server.cache().totals(job.id).cables == 3);
}

TEST_CASE_METHOD(Site, "Two devices that revoke each other are both cut off") {
    auto& server = admit("server", Power::Admit);
    server.append(job.id, subject::authority, {},
                  Revocation{store.deviceKey(), {EventId(sha256(eventsOf(store).back().header))}});
    store.append(job.id, subject::authority, {}, Revocation{server.deviceKey()});
    copyEvents(server, store);
    CHECK(store.log().authorityOf(job.id).isRevoked(server.deviceKey()));
    CHECK(store.log().authorityOf(job.id).isRevoked(store.deviceKey()));
}
