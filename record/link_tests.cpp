#include "record/link_tests.h"

#include "core/text.h"

#include <cmath>

namespace ferrule::record {
namespace {

class Judge {
public:
    Judge(const Link& link, const History& history, const LinkPolicy& policy)
        : link_(link), history_(history), policy_(policy), path_(link, policy) {}

    [[nodiscard]] TestResults results() const {
        std::map<Test, Indices> byTest;
        for (std::size_t index = 0; index < history_.entries.size(); ++index) {
            if (counts(index)) {
                byTest[at(index).test].push_back(index);
            }
        }
        TestResults all;
        for (const auto& [test, indices] : byTest) {
            auto result = test <= Test::Loss ? ofFibers(test, indices) : ofWhole(test, indices);
            std::ranges::sort(result.events);
            result.events.erase(std::unique(result.events.begin(), result.events.end()), result.events.end());
            if (!result.events.empty()) {
                all[test] = std::move(result);
            }
        }
        return all;
    }

private:
    [[nodiscard]] const Measurement& at(std::size_t index) const {
        return *history_.entries[index].as<Measurement>();
    }

    [[nodiscard]] bool isWithdrawn(std::size_t index) const {
        return history_.entries[index].withdrawnFor.has_value();
    }

    /// It covers the link as it is planned today, and no part that it depends on was replaced since.
    [[nodiscard]] bool counts(std::size_t index) const {
        const auto* measurement = history_.entries[index].effective<Measurement>();
        if (measurement == nullptr || measurement->cables.size() != link_.cables.size() ||
            !std::ranges::all_of(link_.cables, [&](const Cable& cable) {
                return std::ranges::count(measurement->cables, cable.key) == 1;
            })) {
            return false;
        }
        const bool usesModules = measurement->test == Test::Counters || measurement->test == Test::Workload;
        for (std::size_t other = 0; other < history_.entries.size(); ++other) {
            const auto* change = history_.entries[other].effective<Installation>();
            if (change != nullptr && change->replaces && !history_.order.precedes(other, index) &&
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
        if (test == Test::Polarity && reading.arrivesAt && path_.planned.contains(reading.position)) {
            return verdict(*reading.arrivesAt == path_.planned.at(reading.position));
        }
        if (test == Test::Loss && reading.lossDb) {
            return verdict(*reading.lossDb <= policy_.budgetDbOf(link_) && *reading.lossDb >= -mostGainDb);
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
            for (const auto index : history_.order.latestOf(entry.second)) {
                const auto& reading = *readingIn(index);
                const auto outcome = isWithdrawn(index) ? Outcome::Incomplete : judge(test, reading);
                if (!isWithdrawn(index)) {
                    note(reading, !worst || outcome > *worst, result);
                    result.events.push_back(history_.entries[index].event.id);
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
            const double margin = std::round((policy_.budgetDbOf(link_) - loss) * 1000) / 1000;
            result.marginDb = std::min(result.marginDb.value_or(margin), margin);
        }
    }

    [[nodiscard]] TestResult ofFibers(Test test, const Indices& indices) const {
        TestResult result{Outcome::Pass};
        for (const int position : path_.positions) {
            const auto outcome = ofFiber(test, position, indices, result);
            if (outcome != Outcome::Pass) {
                (outcome == Outcome::Fail ? result.failing : result.missing).push_back(position);
            }
            result.outcome = std::max(result.outcome, outcome);
        }
        return result;
    }

    [[nodiscard]] bool isAsPlanned(const Counters& read, const End& end) const {
        const auto isNeighbor = [&](const End* other) {
            return upperCase(other->place.device) == upperCase(read.neighborDevice) &&
                   upperCase(other->place.port) == upperCase(read.neighborPort);
        };
        return link_.speedGbps.value_or(read.speedGbps) == read.speedGbps && read.speedGbps > 0 &&
               (&end == path_.first ? std::ranges::any_of(path_.last, isNeighbor) : isNeighbor(path_.first));
    }

    /// The last two readings at the end.
    [[nodiscard]] Outcome ofCounters(const End& end, Indices indices, TestResult& result) const {
        std::erase_if(indices, [&](std::size_t it) {
            return isWithdrawn(it) || !at(it).counters || at(it).counters->endKey != end.key;
        });
        auto outcome = indices.empty() ? Outcome::Incomplete : Outcome::Pass;
        for (const auto last : history_.order.latestOf(indices)) {
            const auto& now = *at(last).counters;
            result.events.push_back(history_.entries[last].event.id);
            const auto before = std::find_if(indices.rbegin(), indices.rend(), [&](std::size_t it) {
                return history_.order.precedes(it, last);
            });
            const auto* then = before == indices.rend() ? nullptr : &*at(*before).counters;
            if (!isAsPlanned(now, end) ||
                (then != nullptr && (now.errors > then->errors || now.flaps > then->flaps))) {
                return Outcome::Fail;
            }
            // Counters that went down were cleared in between, and prove nothing.
            if (then == nullptr || !isAsPlanned(*then, end) || now.errors < then->errors ||
                now.flaps < then->flaps || now.minutesSinceLast < policy_.countersApartMinutes) {
                outcome = Outcome::Incomplete;
            }
        }
        return outcome;
    }

    [[nodiscard]] TestResult ofWhole(Test test, Indices indices) const {
        TestResult result{Outcome::Pass};
        if (test == Test::Counters) {
            auto ends = path_.last;
            ends.push_back(path_.first);
            for (const auto* end : ends) {
                result.outcome = std::max(result.outcome, ofCounters(*end, indices, result));
            }
            return result;
        }
        std::erase_if(indices, [&](std::size_t it) { return isWithdrawn(it) && at(it).passed != false; });
        for (const auto index : history_.order.latestOf(indices)) {
            if (isWithdrawn(index) || !at(index).passed) {
                result.outcome = std::max(result.outcome, Outcome::Incomplete);
                continue;
            }
            result.outcome = *at(index).passed ? result.outcome : Outcome::Fail;
            result.events.push_back(history_.entries[index].event.id);
        }
        return result;
    }

    const Link& link_;
    const History& history_;
    const LinkPolicy& policy_;
    FiberPath path_;
};

} // namespace

TestResults judgeTests(const Link& link, const History& history, const LinkPolicy& policy) {
    const bool any =
        std::ranges::any_of(history.entries, [](const Entry& it) { return it.as<Measurement>() != nullptr; });
    return any ? Judge(link, history, policy).results() : TestResults{};
}

} // namespace ferrule::record
