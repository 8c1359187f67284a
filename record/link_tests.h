#pragma once

#include "record/fiber_path.h"
#include "record/history.h"

namespace ferrule::record {

enum class Outcome { Pass, Incomplete, Fail };

constexpr Names<Outcome, 3> namesOf(Outcome /*unused*/) {
    return {{{Outcome::Pass, "pass"}, {Outcome::Incomplete, "incomplete"}, {Outcome::Fail, "fail"}}};
}

/// What the measurements that stand say of one test, under today's plan and policy.
struct TestResult {
    Outcome outcome = Outcome::Incomplete;
    std::vector<int> missing; ///< Positions, as are `failing`.
    std::vector<int> failing;
    std::map<int, double> lossDb; ///< Each position's worst.
    std::optional<double> marginDb;
    FiberMap arrivals;
    std::vector<EventId> events;
    bool operator==(const TestResult&) const = default;
};

/// Only the tests that have a measurement.
using TestResults = std::map<Test, TestResult>;

/// A fiber cannot give light. More than the meter's own doubt means that the reference was bad.
constexpr double mostGainDb = 0.2;

/// A fiber's latest reading stands, and of two that did not know of each other the worse.
[[nodiscard]] TestResults judgeTests(const Link& link, const History& history, const LinkPolicy& policy);

} // namespace ferrule::record
