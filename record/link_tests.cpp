#include "record/link_tests.h"

#include "record/counter_rules.h"
#include "record/trace_rules.h"

namespace ferrule::record {
namespace {

class Judge : TestedLink {
public:
    explicit Judge(TestedLink tested) : TestedLink(std::move(tested)) {}

    [[nodiscard]] TestResults results() const {
        std::map<Test, Indices> byTest;
        for (std::size_t index = 0; index < history.entries.size(); ++index) {
            if (counts(index)) {
                byTest[at(index).test].push_back(index);
            }
        }
        TestResults all;
        for (const auto& [test, indices] : byTest) {
            auto result = of(test, indices);
            std::ranges::sort(result.events);
            result.events.erase(std::unique(result.events.begin(), result.events.end()), result.events.end());
            if (!result.events.empty()) {
                all[test] = std::move(result);
            }
        }
        return all;
    }

private:
    /// It covers the link as it is planned today, and no part that it depends on was replaced since.
    [[nodiscard]] bool counts(std::size_t index) const {
        const auto* measurement = history.entries[index].effective<Measurement>();
        if (measurement == nullptr || measurement->cables.size() != link.cables.size() ||
            !std::ranges::all_of(link.cables, [&](const Cable& cable) {
                return std::ranges::count(measurement->cables, cable.key) == 1;
            })) {
            return false;
        }
        const bool usesModules = measurement->test == Test::Counters || measurement->test == Test::Workload;
        for (std::size_t other = 0; other < history.entries.size(); ++other) {
            const auto* change = history.entries[other].effective<Installation>();
            if (change != nullptr && change->replaces && !history.order.precedes(other, index) &&
                (usesModules || change->part.kind == PartKind::Cable)) {
                return false;
            }
        }
        return true;
    }

    [[nodiscard]] Outcome judge(Test test, const Reading& reading) const {
        const auto verdict = [](bool good) { return good ? Outcome::Pass : Outcome::Fail; };
        if (test == Test::Continuity && reading.lit) {
            return verdict(*reading.lit);
        }
        if (test == Test::Polarity && reading.arrivesAt && path.planned.contains(reading.position)) {
            return verdict(*reading.arrivesAt == path.planned.at(reading.position));
        }
        if (test == Test::Loss && reading.lossDb) {
            return verdict(*reading.lossDb <= policy.budgetDbOf(link) && *reading.lossDb >= -mostGainDb);
        }
        return Outcome::Incomplete;
    }

    /// Taking back a failed reading leaves the fiber to be measured again, as with a FAIL.
    [[nodiscard]] Outcome ofFiber(Test test, int position, const Indices& indices, TestResult& result) const {
        std::map<std::pair<std::optional<int>, std::string>, Indices> byLight;
        const auto readingIn = [&](std::size_t index) {
            return std::ranges::find(at(index).readings, position, &Reading::position);
        };
        for (const auto index : indices) {
            if (const auto reading = readingIn(index);
                reading != at(index).readings.end() &&
                (!isWithdrawn(index) || judge(test, *reading) == Outcome::Fail)) {
                byLight[test == Test::Loss ? std::pair(at(index).wavelengthNm, at(index).fromEnd)
                                           : decltype(byLight)::key_type{}]
                    .push_back(index);
            }
        }
        std::optional<Outcome> worst;
        for (const auto& entry : byLight) {
            for (const auto index : history.order.latestOf(entry.second)) {
                const auto& reading = *readingIn(index);
                const auto outcome = isWithdrawn(index) ? Outcome::Incomplete : judge(test, reading);
                if (!isWithdrawn(index)) {
                    note(reading, !worst || outcome > *worst, result);
                    result.events.push_back(history.entries[index].event.id);
                }
                worst = std::max(worst.value_or(outcome), outcome);
            }
        }
        return worst.value_or(Outcome::Incomplete);
    }

    void note(const Reading& reading, bool isWorst, TestResult& result) const {
        if (reading.arrivesAt && isWorst) {
            result.arrivals[reading.position] = *reading.arrivesAt;
        }
        if (reading.lossDb) {
            auto& loss = result.lossDb.try_emplace(reading.position, *reading.lossDb).first->second;
            loss = std::max(loss, *reading.lossDb);
            result.addMargin(policy.budgetDbOf(link) - loss);
        }
    }

    [[nodiscard]] TestResult ofFibers(Test test, const Indices& indices) const {
        TestResult result{Outcome::Pass};
        for (const int position : path.positions) {
            const auto outcome = ofFiber(test, position, indices, result);
            if (outcome != Outcome::Pass) {
                (outcome == Outcome::Fail ? result.failing : result.missing).push_back(position);
            }
            result.outcome = std::max(result.outcome, outcome);
        }
        return result;
    }

    [[nodiscard]] TestResult ofWhole(Indices indices) const {
        TestResult result{Outcome::Pass};
        std::erase_if(indices, [&](std::size_t it) { return isWithdrawn(it) && at(it).passed != false; });
        for (const auto index : history.order.latestOf(indices)) {
            if (isWithdrawn(index) || !at(index).passed) {
                result.outcome = std::max(result.outcome, Outcome::Incomplete);
                continue;
            }
            result.outcome = *at(index).passed ? result.outcome : Outcome::Fail;
            result.events.push_back(history.entries[index].event.id);
        }
        return result;
    }

    [[nodiscard]] TestResult of(Test test, const Indices& indices) const {
        switch (test) {
        case Test::Otdr: return judgeTraces(*this, indices);
        case Test::Counters: return judgeCounters(*this, indices);
        case Test::Factory: return {};
        case Test::Workload: return ofWhole(indices);
        default: return ofFibers(test, indices);
        }
    }
};

} // namespace

TestResults judgeTests(const Link& link, const History& history, const LinkPolicy& policy) {
    const bool any =
        std::ranges::any_of(history.entries, [](const Entry& it) { return it.as<Measurement>() != nullptr; });
    return any ? Judge({link, history, policy}).results() : TestResults{};
}

} // namespace ferrule::record
