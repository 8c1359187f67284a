#include "record/trace_rules.h"

namespace ferrule::record {
namespace {

using Kind = Shortfall::Kind;

/// How far an event may be from where a cord's stated length puts it.
double slackM(double cordM) {
    return 2 + 0.02 * cordM;
}

std::optional<double> plannedLengthM(const Link& link) {
    double sum = 0;
    for (const auto& cable : link.cables) {
        if (!cable.lengthM) {
            return std::nullopt;
        }
        sum += *cable.lengthM;
    }
    return sum;
}

class TraceJudge {
public:
    TraceJudge(const TraceFacts& trace, const Link& link, const LinkPolicy& policy)
        : trace_(trace), link_(link), policy_(policy), span_(spanOf(trace)) {}

    TestResult judge() {
        double before = 0;
        for (const auto& event : trace_.events) {
            takeFiber(before, event);
            before = event.distanceM;
            if (event.isEnd) {
                break;
            }
            if (isOfLink(event)) {
                takeEvent(event);
            } else if (event.distanceM > trace_.totalFromM && event.distanceM > 0) {
                ofCordsDb_ += std::max(0.0, event.lossDb.value_or(0));
            }
        }
        if (!span_.toM) {
            add(Kind::NoEnd);
        } else {
            takeLength(*span_.toM - span_.fromM);
        }
        takeTotal();
        return result_;
    }

private:
    void add(Kind kind, double value = 0, double limit = 0, double atM = 0) {
        result_.add({kind, value, limit, atM, trace_.position});
    }

    /// The first event is the instrument's own port, unless it has taken a launch cord off. With no cord at
    /// all that port is the link's first connector, whose loss it can seldom measure.
    [[nodiscard]] bool isOfLink(const TraceEvent& event) const {
        const bool isPort =
            &event == trace_.events.data() && !trace_.isLaunchOff && std::abs(event.distanceM) < 1;
        if (isPort && (trace_.launchM > 0 || !(event.lossDb || event.reflectanceDb))) {
            return false;
        }
        return event.distanceM >= span_.fromM - slackM(trace_.launchM) &&
               (!span_.toM || event.distanceM <= *span_.toM + slackM(trace_.tailM));
    }

    /// The stretch before an event.
    void takeFiber(double fromM, const TraceEvent& event) {
        const auto overlapKm = [&](double least, double most) {
            return std::max(0.0, std::min(event.distanceM, most) - std::max(fromM, least)) / 1000;
        };
        const double endM = span_.toM.value_or(event.distanceM);
        const double slope = std::max(0.0, event.slopeDbPerKm.value_or(0));
        // A slope through a few meters of dead zone is far too steep to be taken off.
        constexpr double steepestCordDbPerKm = 3.5;
        ofCordsDb_ += std::min(slope, steepestCordDbPerKm) *
                      ((trace_.launchM > 0 ? overlapKm(trace_.totalFromM, span_.fromM) : 0) +
                       overlapKm(endM, event.distanceM));
        summedDb_ += slope * overlapKm(span_.fromM, endM);
        isSumWhole_ = isSumWhole_ && (event.slopeDbPerKm || overlapKm(span_.fromM, endM) == 0);
    }

    void takeEvent(const TraceEvent& event) {
        const double atM = std::max(0.0, event.distanceM - span_.fromM);
        const double mostLoss = policy_.traces.eventLossDb;
        if (event.lossDb) {
            summedDb_ += *event.lossDb;
            result_.addMargin(mostLoss - *event.lossDb);
        } else if (trace_.isLaunchOff || std::abs(event.distanceM) >= 1) {
            add(Kind::NoEventLoss, 0, 0, atM);
        }
        if (event.lossDb > mostLoss) {
            add(Kind::EventLoss, *event.lossDb, mostLoss, atM);
        }
        const double mostReflectance = policy_.reflectanceDbOf(link_);
        if (event.reflectanceDb) {
            result_.addMargin(mostReflectance - *event.reflectanceDb);
        }
        if (event.reflectanceDb > mostReflectance) {
            add(Kind::Reflectance, *event.reflectanceDb, mostReflectance, atM);
        } else if (event.saturated || (event.reflects && !event.reflectanceDb)) {
            add(Kind::NoReflectance, 0, 0, atM);
        }
    }

    void takeLength(double lengthM) {
        const auto planned = plannedLengthM(link_);
        if (lengthM <= 0 || (planned && std::abs(lengthM - *planned) >
                                            std::max(2.0, *planned * policy_.traces.lengthPercent / 100))) {
            add(Kind::Length, lengthM, planned.value_or(0));
        }
    }

    void takeTotal() {
        const double budget = policy_.budgetDbOf(link_);
        const double total = trace_.totalLossDb ? *trace_.totalLossDb - ofCordsDb_ : summedDb_;
        const bool isKnown =
            trace_.totalLossDb ? total >= -mostGainDb : policy_.traces.sumsTotal && isSumWhole_;
        if (isKnown || total > budget) {
            result_.addMargin(budget - total);
            result_.lossDb[trace_.position] = total;
        }
        if (total > budget) {
            add(Kind::TotalLoss, total, budget);
        } else if (!isKnown) {
            add(Kind::NoTotal);
        }
    }

    const TraceFacts& trace_;
    const Link& link_;
    const LinkPolicy& policy_;
    TraceSpan span_;
    TestResult result_{Outcome::Pass};
    double ofCordsDb_ = 0; ///< What the recorded total has of them.
    double summedDb_ = 0;
    bool isSumWhole_ = true;
};

TestResult resultOf(const TestedLink& tested, std::size_t index) {
    const auto& measurement = tested.at(index);
    if (measurement.trace) {
        return judgeTrace(*measurement.trace, tested.link, tested.policy);
    }
    if (!measurement.passed) {
        return {};
    }
    return {*measurement.passed ? Outcome::Pass : Outcome::Fail};
}

int positionOf(const Measurement& measurement) {
    return measurement.trace ? measurement.trace->position : 0;
}

/// Traces that do not name their fiber, and came in together, may each be of another.
Indices standingOf(const TestedLink& tested, const Indices& indices) {
    const auto latest = tested.history.order.latestOf(indices);
    Indices standing;
    std::ranges::copy_if(indices, std::back_inserter(standing), [&](std::size_t index) {
        const auto& it = tested.at(index);
        return std::ranges::any_of(latest, [&](std::size_t last) {
            return last == index ||
                   (positionOf(it) == 0 && !it.batch.empty() && it.batch == tested.at(last).batch);
        });
    });
    return standing;
}

void merge(const TestResult& one, int position, TestResult& all) {
    all.outcome = std::max(all.outcome, one.outcome);
    std::ranges::for_each(one.shortfalls, [&](const Shortfall& it) { all.add(it); });
    if (one.marginDb) {
        all.addMargin(*one.marginDb);
    }
    if (one.outcome == Outcome::Fail && position > 0 && std::ranges::count(all.failing, position) == 0) {
        all.failing.push_back(position);
    }
}

} // namespace

TraceSpan spanOf(const TraceFacts& trace) {
    const auto end = std::ranges::find(trace.events, true, &TraceEvent::isEnd);
    return {trace.launchM,
            end == trace.events.end() ? std::nullopt : std::optional(end->distanceM - trace.tailM)};
}

TestResult judgeTrace(const TraceFacts& trace, const Link& link, const LinkPolicy& policy) {
    return TraceJudge(trace, link, policy).judge();
}

TestResult judgeTraces(const TestedLink& tested, const Indices& indices) {
    std::map<std::tuple<int, std::optional<int>, std::string>, Indices> byFiberAndLight;
    for (const auto index : indices) {
        const auto& it = tested.at(index);
        // The same file again, with other cords or another fiber, corrects the first reading of it.
        const bool isCorrected = !it.files.empty() && std::ranges::any_of(indices, [&](std::size_t later) {
            return tested.history.order.precedes(index, later) && tested.at(later).files == it.files;
        });
        // Taking back a trace that failed leaves the link to be measured again.
        if (!isCorrected &&
            (!tested.isWithdrawn(index) || resultOf(tested, index).outcome == Outcome::Fail)) {
            byFiberAndLight[{positionOf(it), it.wavelengthNm, it.fromEnd}].push_back(index);
        }
    }
    TestResult all{Outcome::Pass};
    std::set<int> seen;
    for (const auto& [light, ofFiber] : byFiberAndLight) {
        for (const auto index : standingOf(tested, ofFiber)) {
            if (!tested.isWithdrawn(index)) {
                merge(resultOf(tested, index), std::get<0>(light), all);
                seen.insert(std::get<0>(light));
                all.events.push_back(tested.history.entries[index].event.id);
            } else if (!tested.history.order.precedesAny(tested.history.entries[index].withdrawnAt,
                                                         indices)) {
                all.outcome = std::max(all.outcome, Outcome::Incomplete);
            }
        }
    }
    for (const int position : tested.policy.traces.everyFiber ? tested.path.positions : std::vector<int>{}) {
        if (!seen.contains(position)) {
            all.missing.push_back(position);
            all.outcome = std::max(all.outcome, Outcome::Incomplete);
        }
    }
    return all;
}

} // namespace ferrule::record
