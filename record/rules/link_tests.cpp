#include "record/rules/link_tests.h"

#include "record/rules/counter_rules.h"
#include "record/rules/fiber_rules.h"
#include "record/rules/lost_work.h"
#include "record/rules/trace_rules.h"

#include <algorithm>

namespace ferrule::record {
namespace {

/// Whether a measurement counts: it covers the link as planned today, no part that it depends on was replaced
/// after it was recorded, and its file was not read again in another way.
bool counts(const TestedLink& tested, std::size_t index) {
    const auto& history = tested.history;
    const auto* measurement = history.entries[index].effective<Measurement>();
    if (measurement == nullptr || measurement->cables.size() != tested.link.cables.size() ||
        !std::ranges::all_of(tested.link.cables, [&](const Cable& cable) {
            return std::ranges::count(measurement->cables, cable.key) == 1;
        })) {
        return false;
    }
    if (isOptical(measurement->test) && !hasEndfaces(tested.link)) {
        return false;
    }
    for (std::size_t other = 0; other < history.entries.size(); ++other) {
        const auto* change = history.entries[other].effective<Installation>();
        if (change != nullptr && voids(*change, measurement->test) && !history.order.precedes(other, index)) {
            return false;
        }
    }
    return !history.isCorrected(index);
}

/// The reports that no later one has taken the place of. One that failed and was withdrawn takes the place of
/// a pass, which leaves the test to be made again, but not of a failure.
Indices latestReports(const TestedLink& tested, Indices indices) {
    std::erase_if(indices,
                  [&](std::size_t it) { return tested.isWithdrawn(it) && tested.at(it).passed != false; });
    auto latest = tested.history.order.latestOf(indices);
    std::erase_if(indices, [&](std::size_t it) { return tested.isWithdrawn(it); });
    for (const auto index : tested.history.order.latestOf(indices)) {
        if (tested.at(index).passed == false && std::ranges::count(latest, index) == 0) {
            latest.push_back(index);
        }
    }
    return latest;
}

/// Judges reports, which pass or fail on the word of whoever attached them.
TestResult judgeReports(const TestedLink& tested, const Indices& indices) {
    TestResult result{Outcome::Pass};
    for (const auto index : latestReports(tested, indices)) {
        if (tested.isWithdrawn(index) || !tested.at(index).passed) {
            result.outcome = worseOf(result.outcome, Outcome::Incomplete);
            continue;
        }
        if (!*tested.at(index).passed) {
            result.outcome = Outcome::Fail;
        } else if (tested.timeline.mayBeOfReplacedPart({index})) {
            result.add({Shortfall::Kind::BeforeReplacement});
        }
        result.events.push_back(tested.idOf(index));
    }
    return result;
}

TestResult judge(const TestedLink& tested, Test test, const Indices& indices) {
    switch (test) {
    case Test::Otdr: return judgeTraces(tested, indices);
    case Test::Counters: return judgeCounters(tested, indices);
    case Test::Factory: return {};
    case Test::Workload: return judgeReports(tested, indices);
    default: return judgeFibers(tested, test, indices);
    }
}

/// Whether these readings measured each of their fibers in the way that the lost one did.
bool repeats(const TestedLink& tested, const Indices& readings, const EventOutline& lost) {
    std::set<int> all;
    std::set<int> repeated;
    bool isTried = false;
    for (const auto index : readings) {
        if (tested.isWithdrawn(index)) {
            continue;
        }
        const auto& measured = tested.at(index);
        const bool isAlike = !lost.wavelengthNm ||
                             (measured.wavelengthNm == lost.wavelengthNm && measured.fromEnd == lost.fromEnd);
        isTried = isTried || isAlike;
        for (const auto& reading : measured.readings) {
            all.insert(reading.position);
            if (isAlike) {
                repeated.insert(reading.position);
            }
        }
    }
    return isTried && repeated == all;
}

/// A lost reading may have been a FAIL, so only those that were recorded after the repair can pass the test.
TestResult judgeDespiteLostWork(const TestedLink& tested, Test test, const Indices& indices) {
    const auto& history = tested.history;
    auto judged = judge(tested, test, indices);
    for (std::size_t index = 0; index < history.entries.size() && judged.outcome != Outcome::Fail; ++index) {
        for (const auto& lost : history.entries[index].stillLost) {
            auto since = indices;
            std::erase_if(since, [&](std::size_t it) { return !history.order.precedes(index, it); });
            if (reopensTest(lost, test) &&
                (!repeats(tested, since, lost) ||
                 (since != indices && judge(tested, test, since).outcome != Outcome::Pass))) {
                judged.add({Shortfall::Kind::LostReading});
                return judged;
            }
        }
    }
    return judged;
}

} // namespace

TestResults judgeTests(const Link& link, const History& history, const LinkPolicy& policy) {
    TestResults all;
    if (std::ranges::none_of(history.entries,
                             [](const Entry& it) { return it.as<Measurement>() != nullptr; })) {
        return all;
    }
    const TestedLink tested{link, history, policy};
    std::map<Test, Indices> byTest;
    for (std::size_t index = 0; index < history.entries.size(); ++index) {
        if (counts(tested, index)) {
            byTest[tested.at(index).test].push_back(index);
        }
    }
    for (const auto& [test, indices] : byTest) {
        auto result = judgeDespiteLostWork(tested, test, indices);
        std::ranges::sort(result.events);
        result.events.erase(std::unique(result.events.begin(), result.events.end()), result.events.end());
        if (!result.events.empty()) {
            all[test] = std::move(result);
        }
    }
    return all;
}

} // namespace ferrule::record
