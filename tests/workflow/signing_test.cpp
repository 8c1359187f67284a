#include "record/rules/levels.h"
#include "tests/support/samples.h"
#include "workflow/queries/face_target.h"
#include "workflow/queries/target_level.h"

#include <catch2/catch.hpp>

#include <random>

using namespace ferrule;
using namespace ferrule::record;

namespace {

/// Gives a link a state that is nearly perfect: each thing that can be wrong is so with a small chance.
class StateDrawer {
public:
    explicit StateDrawer(unsigned seed) : random_(seed) {}

    void draw(LinkState& state) {
        for (auto& cable : state.cables) {
            for (auto& end : cable.ends) {
                end.plug = face(Status::Mated);
                end.port = face(Status::Todo);
            }
            cable.lacksSerial = seldom();
            cable.flags = seldom(6) ? std::set{anyOf<Flag>()} : std::set<Flag>{};
        }
        state.tests.clear();
        for (const auto& entry : namesOf(Test{})) {
            if (seldom()) {
                continue;
            }
            auto& result = state.tests[entry.first] = {.outcome = Outcome::Pass};
            if (seldom()) {
                result.add({seldom(2) ? Shortfall::Kind::LostReading : anyOf<Shortfall::Kind>()});
            }
        }
        state.hasErrors = seldom();
        state.isSigned = seldom(2);
    }

private:
    bool seldom(unsigned oneIn = 40) { return random_() % oneIn == 0; }

    template <typename Enum>
    Enum anyOf() {
        const auto names = namesOf(Enum{});
        return names.at(random_() % names.size()).first;
    }

    FaceState face(Status usual) {
        return {.status = seldom() ? anyOf<Status>() : usual,
                .matedFresh = !seldom(),
                .passedBefore = seldom(),
                .excepted = seldom(),
                .isReopened = seldom()};
    }

    std::mt19937 random_;
};

} // namespace

TEST_CASE_METHOD(test::Site, "A link that signing skips as flawless lacks nothing, and is at L4 or L5") {
    constexpr int draws = 3000;
    StateDrawer drawer(1);
    auto whole = workflow::findCable(on(store), "M1")->whole;
    Policy policy;
    int flawless = 0;
    for (int draw = 0; draw < draws; ++draw) {
        CAPTURE(draw);
        drawer.draw(whole.state);
        if (!isFlawless(whole.link, whole.state, policy.links)) {
            continue;
        }
        ++flawless;
        REQUIRE(levelOf(whole.link, whole.state, policy.links) == (whole.state.isSigned ? 5 : 4));
        for (policy.targetLevel = 2; policy.targetLevel <= 5; ++policy.targetLevel) {
            for (int level = 2; level <= 5; ++level) {
                REQUIRE(workflow::lacksForSigning(whole, level, policy).empty());
            }
        }
        for (const auto& end : whole.state.cables.front().ends) {
            REQUIRE_FALSE((end.plug.excepted || end.port.excepted)); // A signer is told how many there are.
        }
    }
    CHECK(flawless > draws / 5);
    CHECK(flawless < draws * 4 / 5);
}
