#include "record/rules/one_trace.h"

#include "record/rules/link_limits.h"

#include <algorithm>

namespace ferrule::record {
namespace {

using Kind = Shortfall::Kind;

/// How far an event may be from where a cord's stated length puts it.
double slackM(double cordM) {
    return 2 + 0.02 * cordM;
}

/// An OTDR that knows of a tail cord marks the link's far connector as the end, and measures across it. At
/// open glass the light is gone, so there is no loss to give, or one of many dB.
bool isConnector(const TraceEvent& end, const TraceFacts& trace) {
    constexpr double leastDropAtOpenGlassDb = 3;
    const bool goesOn = &end != &trace.events.back();
    if (end.lossDb && !end.saturated &&
        (goesOn || (*end.lossDb > -mostGainDb && *end.lossDb < leastDropAtOpenGlassDb))) {
        return true;
    }
    // Open glass has echoes beyond it too, so only an event at the tail cord's own length shows the cord.
    return trace.tailM > 0 && std::ranges::any_of(trace.events, [&](const TraceEvent& it) {
               return &it > &end &&
                      std::abs(it.distanceM - end.distanceM - trace.tailM) <= slackM(trace.tailM);
           });
}

class TraceJudge {
public:
    TraceJudge(const TraceFacts& trace, const Link& link, const LinkPolicy& policy)
        : trace_(trace), link_(link), policy_(policy), limits_(link, policy), span_(spanOf(trace)) {}

    TestResult judge() {
        double before = 0;
        for (const auto& event : trace_.events) {
            takeFiber(before, event);
            before = event.distanceM;
            if (event.isEnd) {
                if (span_.endIsConnector) {
                    takeEvent(event);
                }
                break;
            }
            if (isOfLink(event, trace_, span_)) {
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
        takeConnectors();
        takeTotal();
        return result_;
    }

private:
    void add(Kind kind, double value = 0, double limit = 0, double atM = 0) {
        result_.add({kind, value, limit, atM, trace_.position});
    }

    /// Accounts for the loss in the stretch of fiber before an event.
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
        const bool isNear = std::abs(event.distanceM - span_.fromM) <= slackM(trace_.launchM);
        const bool isFar = span_.toM && std::abs(event.distanceM - *span_.toM) <= slackM(trace_.tailM);
        hasConnector_ = hasConnector_ || event.reflectanceDb || ((isNear || isFar) && event.lossDb);
        hasNearConnector_ = hasNearConnector_ || isNear;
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
        const double mostReflectance = isNear || isFar ? limits_.atEnds.db : limits_.inBetween.db;
        if (event.reflectanceDb) {
            result_.addMargin(mostReflectance - *event.reflectanceDb);
        }
        if (event.reflectanceDb > mostReflectance) {
            add(Kind::Reflectance, *event.reflectanceDb, mostReflectance, atM);
        } else if (event.saturated || (event.reflects && !event.reflectanceDb)) {
            add(Kind::NoReflectance, 0, 0, atM);
        }
    }

    /// A connector shows only where there is fiber on both sides of it.
    void takeConnectors() {
        if (!hasConnector_) {
            add(Kind::NoConnector);
            return;
        }
        if (!hasNearConnector_ && !trace_.isLaunchOff && trace_.launchM == 0) {
            add(Kind::NearEndNotMeasured);
        }
        if (span_.toM && !span_.endIsConnector && trace_.tailM == 0) {
            add(Kind::FarEndNotMeasured);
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
        const double budget = limits_.lossDb;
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
    LinkLimits limits_;
    TraceSpan span_;
    TestResult result_{Outcome::Pass};
    double ofCordsDb_ = 0; ///< The part of the recorded total loss that is due to the test cords.
    double summedDb_ = 0;
    bool isSumWhole_ = true;
    bool hasConnector_ = false;
    bool hasNearConnector_ = false;
};

} // namespace

TraceSpan spanOf(const TraceFacts& trace) {
    const auto end = std::ranges::find(trace.events, true, &TraceEvent::isEnd);
    if (end == trace.events.end()) {
        return {trace.launchM};
    }
    if (isConnector(*end, trace)) {
        return {trace.launchM, end->distanceM, true};
    }
    return {trace.launchM, end->distanceM - trace.tailM};
}

bool isOfLink(const TraceEvent& event, const TraceFacts& trace, const TraceSpan& span) {
    // The first event is the instrument's own port, unless it has taken a launch cord off. With no cord at
    // all that port is the link's first connector, whose loss it can seldom measure.
    const bool isPort = &event == trace.events.data() && !trace.isLaunchOff && std::abs(event.distanceM) < 1;
    if (isPort && (trace.launchM > 0 || !(event.lossDb || event.reflectanceDb))) {
        return false;
    }
    return event.distanceM >= span.fromM - slackM(trace.launchM) &&
           (!span.toM || event.distanceM <= *span.toM + slackM(trace.tailM));
}

TestResult judgeTrace(const TraceFacts& trace, const Link& link, const LinkPolicy& policy) {
    return TraceJudge(trace, link, policy).judge();
}

} // namespace ferrule::record
