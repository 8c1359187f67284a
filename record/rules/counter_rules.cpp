#include "record/rules/counter_rules.h"

#include "record/rules/soak_rules.h"

#include <algorithm>

namespace ferrule::record {
namespace {

using Kind = Shortfall::Kind;

/// Judges the readings of one port.
class PortJudge {
public:
    PortJudge(const Port& port, const Indices& indices, TestResult& result)
        : port_(port), tested_(port.tested), result_(result) {
        for (const auto index : indices) {
            if (tested_.timeline.mayBeOfReplacedPart({index})) {
                unused_[Kind::BeforeReplacement].push_back(index);
            } else if (tested_.at(index).counters->health.inLoopback) {
                unused_[Kind::Loopback].push_back(index);
            } else if (tested_.timeline.isBeforeAMating({index})) {
                unused_[Kind::BeforeMating].push_back(index);
            } else {
                current_.push_back(index);
            }
        }
    }

    /// Judges what each reading tells by itself, which is everything but the soak.
    void judgeAspects() {
        for (const auto aspect : allAspects) {
            take(aspect);
        }
        // A port cannot pass if its latest reading was in loopback, whatever it read before.
        for (const auto index : unused_[Kind::Loopback]) {
            if (!tested_.history.order.precedesAny(index, current_)) {
                takeUnused(Kind::Loopback, index);
            }
        }
    }

    void judgeAll() {
        judgeAspects();
        auto soak = judgeSoak(port_, current_, unused_[Kind::BeforeMating]);
        if (current_.empty()) {
            std::erase_if(soak.shortfalls, [](const Shortfall& it) { return it.outcome() != Outcome::Fail; });
            takeWhyNoReading();
        } else if (!told_.contains(Aspect::Speed)) {
            add({Kind::NoSpeed});
        }
        if (!current_.empty() && !unused_[Kind::BeforeMating].empty() && soak.has(Kind::NoSecondReading)) {
            takeUnused(Kind::BeforeMating, unused_[Kind::BeforeMating].back());
        }
        merge(soak);
    }

    [[nodiscard]] bool tells(Aspect aspect) const { return told_.contains(aspect); }

private:
    void add(Shortfall shortfall) {
        shortfall.endKey = port_.end.key;
        shortfall.leg = port_.leg;
        result_.add(std::move(shortfall));
    }

    void merge(const TestResult& part) {
        for (const auto& shortfall : part.shortfalls) {
            add(shortfall);
        }
        if (part.marginDb) {
            result_.addMargin(*part.marginDb);
        }
        result_.events.insert(result_.events.end(), part.events.begin(), part.events.end());
    }

    void takeUnused(Kind why, std::size_t index) {
        add({why});
        result_.events.push_back(tested_.idOf(index));
    }

    void takeWhyNoReading() {
        bool hasAny = false;
        for (const auto& [why, indices] : unused_) {
            if (!indices.empty()) {
                takeUnused(why, indices.back());
                hasAny = true;
            }
        }
        if (!hasAny) {
            add({Kind::NoReading});
        }
    }

    /// A link is down and dark while a plug is out, so that is no failure before a mating.
    static bool showsOnlyAPlugOut(Aspect aspect, const Measurement& reading, const TestResult& result) {
        const bool isAllDark = result.has(Kind::DarkLane) && !result.marginDb &&
                               std::ranges::count(result.shortfalls, Kind::DarkLane, &Shortfall::kind) ==
                                   std::ssize(reading.counters->health.rxDbm);
        return reading.counters->health.up == false || (aspect == Aspect::Light && isAllDark);
    }

    void take(Aspect aspect) {
        std::vector<Claim> claims;
        std::map<std::size_t, TestResult> results;
        const auto& outdated = unused_[Kind::BeforeMating];
        Indices all;
        std::ranges::merge(current_, outdated, std::back_inserter(all));
        for (const auto index : all) {
            const auto& reading = tested_.at(index);
            const auto result = judgeAspect(aspect, reading, port_);
            const bool isOutdated = std::ranges::binary_search(outdated, index);
            if (!result || (isOutdated && showsOnlyAPlugOut(aspect, reading, *result))) {
                continue;
            }
            results[index] = *result;
            const auto about = aspect == Aspect::ToolsOwnWord ? reading.instrument : "";
            claims.push_back({{index}, result->outcome, about, result->outcome != Outcome::Pass, isOutdated});
        }
        for (const auto& claim : tested_.timeline.standing(claims)) {
            if (claim.isOutdated && isClearedBeforeMating(claim, claims)) {
                continue;
            }
            const auto& result = results.at(claim.reading.index);
            merge(result);
            // Nearly every reading is free of warnings, so that alone does not list it among the result's
            // events.
            if (aspect != Aspect::ToolsOwnWord || result.outcome != Outcome::Pass) {
                result_.events.push_back(tested_.idOf(claim.reading.index));
            }
            if (tested_.timeline.hasUnprovenRetest(claim, claims)) {
                add({Kind::NotTheRetest});
            }
            if (!claim.isOutdated) {
                told_.insert(aspect);
            }
        }
    }

    /// A later mating must not bring back a failure that a retest had cleared.
    [[nodiscard]] bool isClearedBeforeMating(const Claim& failed, const std::vector<Claim>& claims) const {
        return std::ranges::any_of(claims, [&](const Claim& other) {
            return other.outcome == Outcome::Pass && other.about == failed.about &&
                   tested_.timeline.isAfter(other.reading, failed.reading);
        });
    }

    Port port_;
    const TestedLink& tested_;
    TestResult& result_;
    Indices current_;
    std::map<Kind, Indices> unused_; ///< The readings that cannot give a pass, by reason.
    std::set<Aspect> told_;
};

class CountersJudge {
public:
    CountersJudge(const TestedLink& tested, Indices indices) : tested_(tested), indices_(std::move(indices)) {
        std::erase_if(indices_, [&](std::size_t it) { return !tested.at(it).counters; });
    }

    TestResult judge() {
        const auto& path = tested_.path;
        judgeUnplaced();
        for (const auto* end : path.outerEnds()) {
            if (isSplit(*end)) {
                judgeWholeSplitPort(*end);
            }
        }
        for (const auto* near : path.near) {
            for (const auto* far : path.partnersOf(*near)) {
                judgePair({tested_, *near, path.legAt(*near, *far)},
                          {tested_, *far, path.legAt(*far, *near)});
            }
        }
        return result_;
    }

private:
    [[nodiscard]] bool isSplit(const End& end) const { return tested_.path.partnersOf(end).size() > 1; }

    void judgePair(const Port& near, const Port& far) {
        // The two ports are each other's neighbor, so it is enough that one of them names the other.
        bool isNamed = false;
        for (const auto& port : {near, far}) {
            PortJudge judge(port, readingsOf(port), result_);
            judge.judgeAll();
            isNamed = isNamed || judge.tells(Aspect::Neighbor);
        }
        if (!isNamed && tested_.policy.counters.needsNeighbor) {
            result_.add({.kind = Kind::NoNeighbor, .endKey = far.end.key});
        }
    }

    [[nodiscard]] Indices readingsOf(const Port& port) const {
        Indices own;
        for (const auto index : indices_) {
            const auto& read = *tested_.at(index).counters;
            if (read.endKey == port.end.key && !hasMoved(read.place, port.end.place) &&
                (!isSplit(port.end) || legOf(read, port.end, tested_.path) == port.leg)) {
                own.push_back(index);
            }
        }
        return own;
    }

    /// Whether each port has a reading that is known to be later than the one at `index`.
    [[nodiscard]] bool isReadAgainAt(const std::vector<Port>& ports, std::size_t index) const {
        return std::ranges::all_of(ports, [&](const Port& port) {
            return std::ranges::any_of(readingsOf(port), [&](std::size_t later) {
                const auto& again = tested_.at(later);
                const bool isSameFile = again.files == tested_.at(index).files && later > index;
                return isSameFile || tested_.timeline.isAfter({later}, {index}) ||
                       (tested_.timeline.isBeforeAMating({index}) &&
                        !tested_.timeline.isBeforeAMating({later}));
            });
        });
    }

    /// A reading of a split port that names no leg can fail the link, but its counters cannot be compared
    /// with any others.
    void judgeWholeSplitPort(const End& end) {
        const Port whole{tested_, end};
        std::vector<Port> legs;
        for (int leg = 1; leg <= std::ssize(tested_.path.partnersOf(end)); ++leg) {
            legs.push_back({tested_, whole.end, leg});
        }
        for (const auto index : readingsOf(whole)) {
            if (isReadAgainAt(legs, index)) {
                continue;
            }
            PortJudge(whole, {index}, result_).judgeAspects();
            const auto hasNoReading = [&](const Port& leg) { return readingsOf(leg).empty(); };
            if (tested_.at(index).counters->flaps && std::ranges::any_of(legs, hasNoReading)) {
                result_.add({.kind = Kind::NoLeg, .endKey = whole.end.key});
            }
            result_.events.push_back(tested_.idOf(index));
        }
    }

    /// A reading from an end that is not known counts until every end was read after it.
    void judgeUnplaced() {
        const auto ends = tested_.path.outerEnds();
        std::vector<Port> ports;
        ports.reserve(ends.size());
        for (const auto* end : ends) {
            ports.push_back({tested_, *end, isSplit(*end) ? 1 : 0});
        }
        for (const auto index : indices_) {
            const auto& read = *tested_.at(index).counters;
            if (!read.endKey.empty() || isReadAgainAt(ports, index)) {
                continue;
            }
            const auto fitting = std::ranges::find_if(
                ends, [&](const End* end) { return fits({.number = read.health.modulePart}, *end); });
            const auto* like = fitting == ends.end() ? ends.front() : *fitting;
            const End anyEnd{.type = like->type, .module = like->module};
            PortJudge({tested_, anyEnd}, {index}, result_).judgeAspects();
        }
    }

    const TestedLink& tested_;
    Indices indices_;
    TestResult result_{Outcome::Pass};
};

bool isReadSinceWithdrawal(const TestedLink& tested, std::size_t withdrawn, const Indices& kept) {
    const auto& read = tested.at(withdrawn).counters;
    return !read || std::ranges::any_of(kept, [&](std::size_t later) {
        const auto& again = tested.at(later).counters;
        return again && (read->endKey.empty() || again->endKey == read->endKey) &&
               tested.history.order.precedes(tested.history.entries[withdrawn].withdrawnAt, later);
    });
}

} // namespace

TestResult judgeCounters(const TestedLink& tested, const Indices& indices) {
    auto kept = indices;
    std::erase_if(kept, [&](std::size_t it) { return tested.isWithdrawn(it); });
    auto result = CountersJudge(tested, kept).judge();
    // Taking back a reading that failed leaves its port to be read again, and brings no earlier pass back.
    auto withUnreplaced = indices;
    std::erase_if(withUnreplaced, [&](std::size_t it) {
        return tested.isWithdrawn(it) && isReadSinceWithdrawal(tested, it, kept);
    });
    if (result.outcome == Outcome::Pass && withUnreplaced != kept &&
        CountersJudge(tested, withUnreplaced).judge().outcome == Outcome::Fail) {
        result.add({Kind::FailureWithdrawn});
    }
    return result;
}

} // namespace ferrule::record
