#include "core/retell.h"
#include "core/say.h"
#include "record/rules/work_rules.h"
#include "workflow/present/wording.h"
#include "workflow/queries/link_health.h"

namespace ferrule::workflow::words {
namespace {

using namespace record;
using Kind = Shortfall::Kind;

std::string ofPolarity(const TestResult& result, const FiberPath& path) {
    const auto planned = path.typeOf(path.planned);
    if (isDuplex(path.first->type.connector) && !path.isBreakout() && !planned.empty()) {
        const auto name = [](const std::string& type) { return type == "B" ? say("A to B") : say("A to A"); };
        if (result.outcome == Outcome::Pass) {
            return say("{}, as planned", name(planned));
        }
        if (const auto found = path.typeOf(result.arrivals); !found.empty() && found != planned) {
            return say("{} instead of {}", name(found), name(planned));
        }
    }
    if (result.outcome == Outcome::Pass) {
        return planned.empty() ? say("As planned") : say("Type {}, as planned", planned);
    }
    if (result.failing.empty() || !path.planned.contains(result.failing.front())) {
        return say("Fails");
    }
    if (const auto found = path.typeOf(result.arrivals); !found.empty() && !planned.empty()) {
        return say("Type {} instead of type {}", found, planned);
    }
    const int first = result.failing.front();
    const auto arrival = result.arrivals.find(first);
    if (arrival == result.arrivals.end() || arrival->second == 0) {
        return say("Fiber {} arrives nowhere", first);
    }
    const int to = arrival->second;
    const int meant = path.planned.at(first);
    if (const int last = result.failing.back();
        result.failing.size() == 2 && path.planned.contains(last) && path.planned.at(last) == to &&
        result.arrivals.contains(last) && result.arrivals.at(last) == meant) {
        return say("Fibers {} and {} are swapped", first, last);
    }
    const auto text = path.isBreakout() ? say("Fiber {} arrives at leg {}, not {}", first, to, meant)
                                        : say("Fiber {} arrives at {}, not {}", first, to, meant);
    return result.failing.size() == 1 ? text
                                      : sayCounted("{1}; {0} more is wrong", "{1}; {0} more are wrong",
                                                   std::ssize(result.failing) - 1, text);
}

std::string ofFailure(Test test, const TestResult& result) {
    const auto fibers = describePositions(result.failing);
    if (test == Test::Continuity) {
        return say("No light in fiber {}", fibers);
    }
    if (result.failing.empty()) {
        return say("Fails");
    }
    if (result.marginDb < -mostLossDb / 2) {
        return say("Fiber {} over budget, with no light in at least one", fibers);
    }
    return result.marginDb < 0 ? say("Fiber {} over budget by {:.2f} dB", fibers, -*result.marginDb)
                               : say("Fiber {} shows a gain; set the reference again", fibers);
}

std::string ofTrace(const Shortfall& it) {
    switch (it.kind) {
    case Kind::Length:
        return it.value > 0 ? say("{:.1f} m long, where {:g} m are planned", it.value, it.limit)
                            : say("The trace is no longer than its cords");
    case Kind::EventLoss:
        // "0.00 dB over" would read like a pass.
        return say("{0:.{3}f} dB lost at {1:.1f} m, {2:.{3}f} dB over", it.value, it.atM, it.value - it.limit,
                   it.value - it.limit < 0.01 ? 3 : 2);
    case Kind::Reflectance:
        return say("Reflectance {:.1f} dB at {:.1f} m, {:.1f} dB over", it.value, it.atM,
                   it.value - it.limit);
    case Kind::TotalLoss: return say("{:.2f} dB lost in all, {:.2f} dB over", it.value, it.value - it.limit);
    case Kind::NoEnd: return say("The fiber's end is not recorded");
    case Kind::NoEventLoss: return say("The loss at {:.1f} m is not recorded", it.atM);
    case Kind::NoReflectance:
        return say("The reflectance at {:.1f} m is not recorded, or off the scale", it.atM);
    case Kind::NoTotal: return say("The total loss is not recorded");
    case Kind::NoConnector:
        return say("The trace measured no connector. Trace it with a launch and a tail cord");
    case Kind::NearEndNotMeasured:
        return say("The near connector is not measured. Use a launch cord, and give its length");
    case Kind::FarEndNotMeasured:
        return say("The far connector is not measured. Use a tail cord, or trace from the other end too");
    case Kind::TesterFails: return say("The tester itself fails it");
    case Kind::ReturnLoss:
        return say("Return loss {:.1f} dB, {:.1f} dB too little", it.value, it.limit - it.value);

    default: return {};
    }
}

/// Describes a shortfall that any test can have. Empty for other kinds of shortfall.
std::string ofEvidence(const Shortfall& it) {
    switch (it.kind) {
    case Kind::Unread:
        return it.text.starts_with("row ")
                   ? say("Not understood: {}. Correct it in the file, or test again", ofUnread({it.text}))
                   : say("Not understood: {}. Map it, or dismiss it if it is no measurement",
                         ofUnread({it.text}));
    case Kind::LostReading:
        return say("A reading was lost with a damaged record. Test again, or attach its file again");
    case Kind::NotTheRetest:
        return say("Nothing shows that the pass was measured after this. If it was, attach it as the retest");
    case Kind::FiberNotNamed:
        return say("The failed trace names no fiber. Attach it again with its fiber, or trace them all");
    case Kind::BeforeReplacement:
        return say("It may be of the part that was replaced. Test again, or attach it as the retest");
    case Kind::OtherWavelength: return say("Not measured at {:g} nm, which the link uses", it.limit);
    case Kind::NotTracedAgain:
        return it.position > 0 ? say("A failed trace was taken back. Trace fiber {} again at {:g} nm",
                                     it.position, it.limit)
                               : say("A failed trace was taken back. Trace again at {:g} nm", it.limit);
    case Kind::WiringNotKnown:
        return say(
            "It is wired '{}', and the plan does not say if that is meant. Name the wiring as its polarity",
            it.text);
    default: return {};
    }
}

std::string ofPort(const Shortfall& it) {
    const auto lane =
        it.position > 0 ? say("lane {} (fiber {})", it.lane, it.position) : say("lane {}", it.lane);
    switch (it.kind) {
    case Kind::Miswired: return say("miswired, it leads to {}", it.text);
    case Kind::WrongModule: return say("module {} is not the planned one", it.text);
    case Kind::WrongSerial: return say("module {} is not the one that was scanned", it.text);
    case Kind::Down: return say("the link is down");
    case Kind::Speed: return say("{:g} Gb/s, where {:g} are planned", it.value, it.limit);
    case Kind::WeakLane:
        return say("{} is weak: {:.2f} dBm, {:.2f} dB under", lane, it.value, it.limit - it.value);
    case Kind::DarkLane: return say("{} is dark", lane);
    case Kind::StrongLane:
        return say("{} is too strong: {:.2f} dBm, {:.2f} dB over", lane, it.value, it.value - it.limit);
    case Kind::Errors: return say("new errors: {:.0f}", it.value);
    case Kind::Flaps: return say("new flaps: {:.0f}", it.value);
    case Kind::Recoveries: return say("new recoveries of the link: {:.0f}", it.value);
    case Kind::SymbolBer: return say("symbol error rate {:g}, limit {:g}", it.value, it.limit);
    case Kind::ToolWarns:
        return it.lane > 0 ? say("{} has a warning: {}", lane, retold(it.text))
                           : say("its tool warns: {}", retold(it.text));
    case Kind::BeforeMating: return say("read before the plugs were mated; read it again");
    case Kind::Loopback: return say("it is in loopback; turn that off and read it again");
    case Kind::StuckCounter:
        return say("a counter is at its ceiling; clear the counters and read them twice");
    case Kind::NoLeg: return say("the reading does not say which leg of the split port it is of");
    case Kind::NoTime: return say("no time in its readings shows that they are {:g} minutes apart", it.limit);
    case Kind::Ber: return say("bit-error rate {:g} after correction, limit {:g}", it.value, it.limit);
    case Kind::RawBer: return say("raw bit-error rate {:g}, limit {:g}", it.value, it.limit);
    case Kind::FailureWithdrawn: return say("a reading that failed was taken back; read the port again");
    case Kind::NoReading: return say("no reading yet");
    case Kind::NoSpeed: return say("no reading has its speed");
    case Kind::NoCounts: return say("no reading has its errors and flaps");
    case Kind::NoSecondReading: return say("needs a second reading, {:g} minutes later", it.limit);
    default: return say("no reading has its neighbor");
    }
}

std::string nameOfEnd(const std::string& key, const FiberPath& path) {
    const auto ends = path.outerEnds();
    const auto end = std::ranges::find(ends, key, &End::key);
    if (end == ends.end()) {
        return say("One end");
    }
    return (*end)->place.device.empty() ? say("End {}", (*end)->name)
                                        : (*end)->place.device + " " + (*end)->place.slotAndPort();
}

std::string ofShortfalls(const TestResult& result, const FiberPath& path) {
    const auto& all = result.shortfalls;
    const auto alike = std::ranges::count(all, all.front().outcome(), &Shortfall::outcome);
    auto text = alike > 1 ? say("{}; and {} more", of(all.front(), path), alike - 1) : of(all.front(), path);
    if (result.outcome == Outcome::Incomplete && result.marginDb) {
        return say("{}. Margin so far {:.2f} dB", text, *result.marginDb);
    }
    return all.front().asksForInspection() && hasEndface(path.first->type.connector)
               ? say("{}. Inspect its plugs", text)
               : text;
}

/// Why a failure stands, though a pass has come in since.
std::string whyNotCleared(const TestResult& result, const FiberPath& path) {
    for (const auto& it : result.shortfalls) {
        if (it.kind == Kind::OtherWavelength && !it.endKey.empty()) {
            return of(it, path);
        }
    }
    for (const auto kind : {Kind::FiberNotNamed, Kind::NotTheRetest}) {
        if (result.outcome == Outcome::Fail && result.has(kind)) {
            return ofEvidence({kind});
        }
    }
    return {};
}

/// Where a link branches, a fiber's number does not tell which plugs to look at.
std::string wayOfFailure(Test test, const TestResult& result, const FiberPath& path) {
    if (!path.isBreakout() || result.failing.empty() || test == Test::Factory) {
        return {};
    }
    const auto way = path.trace(result.failing.front());
    return way.size() < 2 ? ""
                          : say("Fiber {} is planned from {} to {}", result.failing.front(), of(way.front()),
                                of(way.back()));
}

std::string ofDrift(const TestResult& result) {
    const auto worst = std::ranges::max_element(result.driftDb, {}, [](const auto& it) { return it.second; });
    return worst == result.driftDb.end()
               ? ""
               : say("fiber {} drifted {:+.2f} dB from the factory", worst->first, worst->second);
}

std::string ofOutcome(Test test, const TestResult& result, const FiberPath& path) {
    const bool isOverBudget =
        (test == Test::Loss || test == Test::Factory) && result.marginDb < 0 && !result.failing.empty();
    if (!result.shortfalls.empty() && result.shortfalls.front().outcome() == result.outcome &&
        !isOverBudget) {
        return ofShortfalls(result, path);
    }
    if (result.outcome == Outcome::Incomplete) {
        if (test == Test::Polarity && path.planned.empty()) {
            return say("The plan gives no polarity to judge it by");
        }
        return result.missing.empty() ? say("Not complete")
                                      : say("Fiber {} to go", describePositions(result.missing));
    }
    if (test == Test::Polarity) {
        return ofPolarity(result, path);
    }
    const auto passes = result.marginDb ? say("Passes, margin {:.2f} dB", *result.marginDb) : say("Passes");
    return joined({result.outcome == Outcome::Fail ? ofFailure(test, result) : passes, ofDrift(result)},
                  "; ");
}

} // namespace

std::string of(const Shortfall& shortfall, const FiberPath& path) {
    if (const auto text = ofTrace(shortfall); !text.empty()) {
        return shortfall.position > 0 && path.positions.size() > 1
                   ? say("Fiber {}: {}", shortfall.position, text)
                   : text;
    }
    if (shortfall.kind == Kind::OtherWavelength && !shortfall.endKey.empty()) {
        return say("It failed at {:g} nm from {}. Measure it that way again", shortfall.limit,
                   nameOfEnd(shortfall.endKey, path));
    }
    auto text = ofEvidence(shortfall);

    if (!text.empty() && shortfall.endKey.empty()) {
        return text;
    }
    const auto end = nameOfEnd(shortfall.endKey, path);
    return (shortfall.leg > 0 ? say("{}, leg {}", end, shortfall.leg) : end) + ": " +
           (text.empty() ? ofPort(shortfall) : text);
}

std::string of(Test test, const TestResult& result, const FiberPath& path) {
    return joined(
        {ofOutcome(test, result, path), wayOfFailure(test, result, path), whyNotCleared(result, path)}, ". ");
}

std::string of(const Miswiring& wiring) {
    std::vector<std::string> planned;
    planned.reserve(wiring.planned.size());
    for (const auto& place : wiring.planned) {
        planned.push_back(place.device + " " + place.slotAndPort());
    }
    return joined({say("{} {} leads to {}, not to {}", wiring.place.device, wiring.place.slotAndPort(),
                       wiring.found, joined(planned, ", ")),
                   wiring.meantFor.empty() ? say("That port is in no plan")
                                           : say("That is the port of {}", wiring.meantFor)},
                  ". ");
}

} // namespace ferrule::workflow::words
