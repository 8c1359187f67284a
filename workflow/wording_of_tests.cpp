#include "core/say.h"
#include "record/work_rules.h"
#include "workflow/link_health.h"
#include "workflow/wording.h"

namespace ferrule::workflow::words {
namespace {

using namespace record;
using Kind = Shortfall::Kind;

std::string ofPolarity(const TestResult& result, const FiberPath& path) {
    const auto planned = path.typeOf(path.planned);
    if (result.outcome == Outcome::Pass) {
        return planned.empty() ? say("As planned") : say("Type {}, as planned", planned);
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
    if (const int last = result.failing.back(); result.failing.size() == 2 && path.planned.at(last) == to &&
                                                result.arrivals.contains(last) &&
                                                result.arrivals.at(last) == meant) {
        return say("Fibers {} and {} are swapped", first, last);
    }
    const auto text = path.isBreakout() ? say("Fiber {} arrives at leg {}, not {}", first, to, meant)
                                        : say("Fiber {} arrives at {}, not {}", first, to, meant);
    return result.failing.size() == 1 ? text : say("{}; {} more are wrong", text, result.failing.size() - 1);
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
        return say("{:.2f} dB lost at {:.1f} m, {:.2f} dB over", it.value, it.atM, it.value - it.limit);
    case Kind::Reflectance:
        return say("Reflectance {:.1f} dB at {:.1f} m, {:.1f} dB over", it.value, it.atM,
                   it.value - it.limit);
    case Kind::TotalLoss: return say("{:.2f} dB lost in all, {:.2f} dB over", it.value, it.value - it.limit);
    case Kind::NoEnd: return say("The fiber's end is not recorded");
    case Kind::NoEventLoss: return say("The loss at {:.1f} m is not recorded", it.atM);
    case Kind::NoReflectance:
        return say("The reflectance at {:.1f} m is not recorded, or off the scale", it.atM);
    case Kind::NoTotal: return say("The total loss is not recorded");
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
    case Kind::Ber: return say("bit-error rate {:g} after correction, limit {:g}", it.value, it.limit);
    case Kind::RawBer: return say("raw bit-error rate {:g}, limit {:g}", it.value, it.limit);
    case Kind::NoReading: return say("no reading yet");
    case Kind::NoSpeed: return say("no reading has its speed");
    case Kind::NoCounts: return say("no reading has its errors and flaps");
    case Kind::NoSecondReading: return say("needs a second reading, {:g} minutes later", it.limit);
    default: return say("no reading has its neighbor");
    }
}

std::string nameOfEnd(const std::string& key, const FiberPath& path) {
    auto ends = path.last;
    ends.push_back(path.first);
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
    return all.front().asksForInspection() ? say("{}. Inspect its plugs", text) : text;
}

std::string ofDrift(const TestResult& result) {
    const auto worst = std::ranges::max_element(result.driftDb, {}, [](const auto& it) { return it.second; });
    return worst == result.driftDb.end()
               ? ""
               : say("fiber {} drifted {:+.2f} dB from the factory", worst->first, worst->second);
}

} // namespace

std::string of(const Shortfall& shortfall, const FiberPath& path) {
    if (const auto text = ofTrace(shortfall); !text.empty()) {
        return shortfall.position > 0 && path.positions.size() > 1
                   ? say("Fiber {}: {}", shortfall.position, text)
                   : text;
    }
    return nameOfEnd(shortfall.endKey, path) + ": " + ofPort(shortfall);
}

std::string of(Test test, const TestResult& result, const FiberPath& path) {
    if (!result.shortfalls.empty() && result.shortfalls.front().outcome() == result.outcome) {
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
