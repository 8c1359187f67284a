#include "record/rules/trace_rules.h"

#include <algorithm>

namespace ferrule::record {
namespace {

using Kind = Shortfall::Kind;

int positionOf(const Measurement& measurement) {
    return measurement.trace ? measurement.trace->position : 0;
}

/// Keeps the list in order, with each position once.
void addPosition(std::vector<int>& positions, int position) {
    if (std::ranges::count(positions, position) == 0) {
        positions.insert(std::ranges::upper_bound(positions, position), position);
    }
}

class TracesJudge {
public:
    TracesJudge(const TestedLink& tested, const Indices& indices) : tested_(tested), kept_(indices) {
        std::erase_if(kept_, [&](std::size_t it) { return tested.isWithdrawn(it); });
        for (const auto index : indices) {
            if (!isReadAgain(index)) {
                addClaim(index);
            }
        }
    }

    TestResult judge() {
        auto standing = tested_.timeline.standing(claims_);
        std::erase_if(standing, [&](const Claim& it) { return isRetestedFiberByFiber(it); });
        for (const auto& claim : standing) {
            take(claim, standing);
        }
        if (standing.empty()) {
            for (const auto& claim : claims_) {
                takeOutdated(claim.reading.index);
            }
        } else if (hasOtherWavelength_ && inUse_.empty()) {
            all_.add({.kind = Kind::OtherWavelength, .limit = 1.0 * tested_.limits.wavelengthNm.value_or(0)});
        }
        for (const int position :
             tested_.policy.traces.everyFiber ? tested_.path.positions : std::vector<int>{}) {
            if (!inUse_.contains(position)) {
                all_.outcome = worseOf(all_.outcome, Outcome::Incomplete);
                addPosition(all_.missing, position);
            }
        }
        return all_;
    }

private:
    /// Whether the trace's file was attached again later, which corrects its cords or its fiber.
    [[nodiscard]] bool isReadAgain(std::size_t index) const {
        const auto& files = tested_.at(index).files;
        return !files.empty() && std::ranges::any_of(kept_, [&](std::size_t later) {
            return tested_.history.order.precedes(index, later) && tested_.at(later).files == files;
        });
    }

    [[nodiscard]] TestResult resultOf(std::size_t index) const {
        const auto& measurement = tested_.at(index);
        if (measurement.trace) {
            return judgeTrace(*measurement.trace, tested_.link, tested_.policy);
        }
        if (!measurement.passed) {
            return {};
        }
        return {*measurement.passed ? Outcome::Pass : Outcome::Fail};
    }

    [[nodiscard]] bool namesNoFiber(std::size_t index) const {
        return tested_.at(index).trace && positionOf(tested_.at(index)) == 0 &&
               tested_.path.positions.size() > 1;
    }

    /// Whether a later trace can show the fault that an earlier one showed. A bend may show at only one
    /// wavelength.
    [[nodiscard]] bool isOfSameLight(const Measurement& earlier, const Measurement& later) const {
        const auto isUsual = [&](const Measurement& it) {
            return !it.trace || (tested_.limits.wavelengthNm && tested_.limits.isInUse(it.wavelengthNm));
        };
        return !earlier.wavelengthNm || later.wavelengthNm == earlier.wavelengthNm ||
               (isUsual(earlier) && isUsual(later));
    }

    /// Taking back a trace that failed leaves its fiber to be traced again at that wavelength, or any fiber
    /// if it named none. If its part has been replaced since, any wavelength will do.
    void askAgainFor(std::size_t withdrawn, bool isOutdated) {
        const auto& failed = tested_.at(withdrawn);
        const int position = positionOf(failed);
        const bool isOneOfSeveral = position > 0 && tested_.path.positions.size() > 1 &&
                                    std::ranges::count(tested_.path.positions, position) > 0;
        auto since = kept_;
        std::erase_if(since, [&](std::size_t later) {
            return !tested_.history.order.precedes(tested_.history.entries[withdrawn].withdrawnAt, later) ||
                   (isOneOfSeveral && positionOf(tested_.at(later)) != position);
        });
        if (std::ranges::any_of(
                since, [&](std::size_t it) { return isOutdated || isOfSameLight(failed, tested_.at(it)); })) {
            return;
        }
        all_.outcome = worseOf(all_.outcome, Outcome::Incomplete);
        if (isOneOfSeveral) {
            addPosition(all_.missing, position);
        }
        if (!since.empty()) {
            all_.add({.kind = Kind::NotTracedAgain,
                      .limit = 1.0 * failed.wavelengthNm.value_or(0),
                      .position = isOneOfSeveral ? position : 0});
        }
    }

    void addClaim(std::size_t index) {
        const auto& it = tested_.at(index);
        results_[index] = resultOf(index);
        Claim claim{{index}, results_[index].outcome};
        claim.about =
            std::to_string(positionOf(it)) + " " + std::to_string(it.wavelengthNm.value_or(0)) + it.fromEnd;
        claim.isOutdated = tested_.timeline.mayBeOfReplacedPart({index});
        if (tested_.isWithdrawn(index)) {
            if (claim.outcome == Outcome::Fail) {
                askAgainFor(index, claim.isOutdated);
            }
            return;
        }
        claim.needsRetest = claim.outcome == Outcome::Fail;
        // Another trace that names no fiber may well be of another fiber, so it cannot take this one's place.
        if (namesNoFiber(index) && (claim.needsRetest || hasSiblingAfter(index))) {
            claim.about += tested_.idOf(index);
        }
        claims_.push_back(claim);
    }

    /// Whether this trace was attached together with the last trace, which therefore is no repeat of it.
    [[nodiscard]] bool hasSiblingAfter(std::size_t index) const {
        const auto& batch = tested_.at(index).batch;
        return !batch.empty() && index != kept_.back() && tested_.at(kept_.back()).batch == batch;
    }

    /// A failing trace of an unknown fiber is cleared by one that somebody calls its retest, or by a later
    /// pass of every fiber.
    [[nodiscard]] bool isRetestedFiberByFiber(const Claim& failed) const {
        const auto index = failed.reading.index;
        if (!failed.needsRetest || !namesNoFiber(index)) {
            return false;
        }
        std::set<int> passed;
        for (const auto& claim : claims_) {
            const auto& later = tested_.at(claim.reading.index);
            if (claim.outcome != Outcome::Pass || claim.isOutdated ||
                later.wavelengthNm != tested_.at(index).wavelengthNm ||
                !tested_.timeline.isAfter(claim.reading, failed.reading)) {
                continue;
            }
            if (later.isRetest && later.batch != tested_.at(index).batch) {
                return true;
            }
            passed.insert(positionOf(later));
        }
        return std::ranges::includes(passed, tested_.path.positions);
    }

    /// A trace from the other end shows the connector that this one could not.
    [[nodiscard]] bool isSeenFromOtherEnd(std::size_t index, const std::vector<Claim>& standing) const {
        const auto& it = tested_.at(index);
        return std::ranges::any_of(standing, [&](const Claim& claim) {
            const auto& other = tested_.at(claim.reading.index);
            const auto& result = results_.at(claim.reading.index);
            return !claim.isOutdated && other.trace && other.fromEnd != it.fromEnd &&
                   other.files != it.files && positionOf(other) == positionOf(it) &&
                   other.wavelengthNm == it.wavelengthNm && !result.has(Kind::NearEndNotMeasured) &&
                   !result.has(Kind::NoConnector);
        });
    }

    void takeOutdated(std::size_t index) {
        all_.add({Kind::BeforeReplacement});
        all_.events.push_back(tested_.idOf(index));
    }

    void take(const Claim& claim, const std::vector<Claim>& standing) {
        const auto index = claim.reading.index;
        const auto& it = tested_.at(index);
        if (claim.isOutdated) {
            takeOutdated(index);
            return;
        }
        auto result = results_.at(index);
        if (result.has(Kind::FarEndNotMeasured) && isSeenFromOtherEnd(index, standing)) {
            std::erase_if(result.shortfalls,
                          [](const Shortfall& each) { return each.kind == Kind::FarEndNotMeasured; });
            if (result.shortfalls.empty()) {
                result.outcome = Outcome::Pass;
            }
        }
        all_.merge(result);
        all_.events.push_back(tested_.idOf(index));
        if (!it.trace || tested_.limits.isInUse(it.wavelengthNm)) {
            inUse_.insert(positionOf(it));
        } else {
            hasOtherWavelength_ = true;
        }
        if (claim.outcome == Outcome::Fail) {
            takeFailure(claim);
        }
    }

    void takeFailure(const Claim& claim) {
        const auto index = claim.reading.index;
        const int position = positionOf(tested_.at(index));
        if (position > 0) {
            addPosition(all_.failing, position);
        }
        const bool hasPassSince = std::ranges::any_of(claims_, [&](const Claim& other) {
            return other.outcome == Outcome::Pass &&
                   tested_.history.order.precedes(index, other.reading.index) &&
                   (namesNoFiber(index) || namesNoFiber(other.reading.index));
        });
        if (hasPassSince) {
            all_.add({Kind::FiberNotNamed});
        } else if (tested_.timeline.hasUnprovenRetest(claim, claims_)) {
            all_.add({Kind::NotTheRetest});
        }
    }

    const TestedLink& tested_;
    Indices kept_; ///< The traces that were not withdrawn. Only they can take the place of another.
    std::vector<Claim> claims_;
    std::map<std::size_t, TestResult> results_; ///< The result of each trace by itself, by history index.
    std::set<int> inUse_;                       ///< The fibers that have a trace at the link's wavelength.
    bool hasOtherWavelength_ = false;
    TestResult all_{Outcome::Pass};
};

} // namespace

TestResult judgeTraces(const TestedLink& tested, const Indices& indices) {
    return TracesJudge(tested, indices).judge();
}

} // namespace ferrule::record
