#include "record/counter_rules.h"

#include "core/text.h"

namespace ferrule::record {
namespace {

using Kind = Shortfall::Kind;

/// What a module reads when no light arrives.
constexpr double darkDbm = -35;

struct Lanes {
    std::size_t first = 0;
    std::size_t count = 0;
};

/// A module with twin ports reports the lanes of both.
Lanes lanesOf(const End& end, std::size_t reported) {
    constexpr std::size_t ofOnePort = 4;
    const auto port = portLabel(end.place.port);
    const auto connector = end.type.connector;
    const bool isTwin =
        reported == 2 * ofOnePort && (connector == Connector::Mpo8 || connector == Connector::Mpo12);
    if (isTwin && (port.ends_with("-A") || port.ends_with("-B"))) {
        return {port.ends_with("-A") ? 0 : ofOnePort, ofOnePort};
    }
    return {0, reported};
}

/// Light leaves a plug at its low positions, lane 1 outermost. 0 where that does not tell.
int positionOfLane(const End& end, std::size_t lane) {
    switch (end.type.connector) {
    case Connector::Lc: return 1;
    case Connector::Mpo8:
    case Connector::Mpo12: return static_cast<int>(lane % 4 + 1);
    case Connector::Mpo16: return static_cast<int>(lane % 8 + 1);
    default: return 0;
    }
}

/// Negative if the counters were cleared in between, or the readings came in the wrong order.
double minutesBetween(const Counters& then, const Counters& now) {
    if (then.minutesCounted && now.minutesCounted) {
        return *now.minutesCounted - *then.minutesCounted;
    }
    if (then.takenS && now.takenS) {
        return (static_cast<double>(*now.takenS) - static_cast<double>(*then.takenS)) / 60;
    }
    return now.minutesSinceLast;
}

bool hasCounts(const Counters& read) {
    return read.errors || read.flaps;
}

class EndJudge {
public:
    EndJudge(const TestedLink& tested, const End& end, Indices indices, TestResult& result)
        : tested_(tested), end_(end), indices_(std::move(indices)), result_(result) {
        std::erase_if(indices_, [&](std::size_t it) {
            const auto& read = tested.at(it).counters;
            return tested.isWithdrawn(it) || !read || read->endKey != end.key ||
                   hasMoved(read->place, end.place);
        });
    }

    /// What one reading tells by itself. False if none has a speed.
    bool judgeHealth() {
        forLatest([](const Counters& it) { return it.health.up.has_value(); }, &EndJudge::takeState);
        forLatest(
            [](const Counters& it) {
                return it.health.effectiveBer || it.health.symbolBer || it.health.rawBer;
            },
            &EndJudge::takeRates);
        forLatest([](const Counters& it) { return !it.health.rxDbm.empty(); }, &EndJudge::takeLight);
        forLatest([](const Counters& it) { return !(it.health.modulePart + it.health.moduleSerial).empty(); },
                  &EndJudge::takeModule);
        return forLatest([](const Counters& it) { return it.speedGbps > 0; }, &EndJudge::takeSpeed);
    }

    /// True if it names a neighbor, be it the wrong one.
    bool judge() {
        if (indices_.empty()) {
            add({Kind::NoReading});
            return false;
        }
        if (!judgeHealth()) {
            add({Kind::NoSpeed});
        }
        if (!forLatest(hasCounts, &EndJudge::takeCounts)) {
            add({Kind::NoCounts});
        }
        return forLatest([](const Counters& it) { return !it.neighborDevice.empty(); },
                         &EndJudge::takeNeighbor);
    }

private:
    [[nodiscard]] const Counters& at(std::size_t index) const { return *tested_.at(index).counters; }

    void add(Shortfall shortfall) {
        shortfall.endKey = end_.key;
        result_.add(std::move(shortfall));
    }

    /// False if no reading has it.
    bool forLatest(bool (*has)(const Counters&), void (EndJudge::*take)(std::size_t)) {
        Indices having;
        std::ranges::copy_if(indices_, std::back_inserter(having),
                             [&](std::size_t it) { return has(at(it)); });
        for (const auto index : tested_.history.order.latestOf(having)) {
            result_.events.push_back(tested_.history.entries[index].event.id);
            (this->*take)(index);
        }
        return !having.empty();
    }

    void takeState(std::size_t index) {
        if (at(index).health.up == false) {
            add({Kind::Down});
        }
    }

    [[nodiscard]] bool hasPlannedSpeed(const Counters& read) const {
        return tested_.link.speedGbps.value_or(read.speedGbps) == read.speedGbps;
    }

    void takeSpeed(std::size_t index) {
        if (!hasPlannedSpeed(at(index))) {
            add({Kind::Speed, at(index).speedGbps, *tested_.link.speedGbps});
        }
    }

    [[nodiscard]] bool hasPlannedNeighbor(const Counters& read) const {
        const auto isNeighbor = [&](const End* other) {
            const auto& place = other->place;
            return place.port.empty()
                       ? portLabel(place.device) == portLabel(read.neighborDevice)
                       : portLabel(place) == portLabel(read.neighborDevice + " " + read.neighborPort);
        };
        const auto& path = tested_.path;
        return &end_ == path.first ? std::ranges::any_of(path.last, isNeighbor) : isNeighbor(path.first);
    }

    void takeNeighbor(std::size_t index) {
        if (const auto& read = at(index); !hasPlannedNeighbor(read)) {
            add({.kind = Kind::Miswired, .text = trimmed(read.neighborDevice + " " + read.neighborPort)});
        }
    }

    void takeRates(std::size_t index) {
        const auto& health = at(index).health;
        const auto& limits = tested_.policy.counters;
        if (const auto worst = std::max(health.effectiveBer, health.symbolBer); worst > limits.effectiveBer) {
            add({Kind::Ber, *worst, limits.effectiveBer});
        }
        if (limits.rawBer && health.rawBer > limits.rawBer) {
            add({Kind::RawBer, *health.rawBer, *limits.rawBer});
        }
    }

    void takeLight(std::size_t index) {
        const auto& health = at(index).health;
        const auto [first, count] = lanesOf(end_, health.rxDbm.size());
        const double strongest =
            std::ranges::max(std::span(health.rxDbm).subspan(first, count)).value_or(darkDbm);
        const double least =
            std::max(health.leastRxDbm.value_or(darkDbm), strongest - tested_.policy.counters.laneSpreadDb);
        for (std::size_t lane = first; lane < first + count; ++lane) {
            const double power = health.rxDbm[lane].value_or(darkDbm);
            Shortfall found{.kind = Kind::DarkLane,
                            .value = power,
                            .limit = least,
                            .position = positionOfLane(end_, lane),
                            .lane = static_cast<int>(lane + 1)};
            if (power <= darkDbm) {
                // A lane that does not send either is not in use, unless that is so of all.
                const bool sends = lane < health.txDbm.size() ? health.txDbm[lane] > darkDbm
                                                              : health.rxDbm[lane].has_value();
                if (sends || strongest <= darkDbm) {
                    add(found);
                }
                continue;
            }
            if (health.leastRxDbm) {
                result_.addMargin(power - *health.leastRxDbm);
            }
            if (power < least) {
                found.kind = Kind::WeakLane;
                add(found);
            } else if (health.mostRxDbm && power > *health.mostRxDbm) {
                found.kind = Kind::StrongLane;
                found.limit = *health.mostRxDbm;
                add(found);
            }
        }
    }

    void takeModule(std::size_t index) {
        const auto& health = at(index).health;
        if (!fits({.number = health.modulePart}, end_)) {
            add({.kind = Kind::WrongModule, .text = health.modulePart});
        }
        std::string scanned;
        for (const auto& entry : tested_.history.entries) {
            if (const auto* it = entry.standing<Installation>(); it != nullptr && it->endKey == end_.key &&
                                                                 it->part.kind == PartKind::Module &&
                                                                 !hasMoved(it->place, end_.place)) {
                scanned = it->part.serial;
            }
        }
        if (!scanned.empty() && !health.moduleSerial.empty() &&
            upperCase(scanned) != upperCase(health.moduleSerial)) {
            add({.kind = Kind::WrongSerial, .text = health.moduleSerial});
        }
    }

    [[nodiscard]] bool isAsPlanned(const Counters& read) const {
        return read.health.up != false && (read.speedGbps == 0 || hasPlannedSpeed(read)) &&
               (read.neighborDevice.empty() || hasPlannedNeighbor(read));
    }

    /// Goes back from the last reading for as long as nothing was counted. Tools do not count the same
    /// things.
    void takeCounts(std::size_t last) {
        const auto& now = at(last);
        const int apart = tested_.policy.countersApartMinutes;
        bool isPrevious = true;
        for (auto earlier = indices_.rbegin(); earlier != indices_.rend(); ++earlier) {
            const auto& then = at(*earlier);
            if (!tested_.history.order.precedes(*earlier, last) || !hasCounts(then) ||
                tested_.at(*earlier).instrument != tested_.at(last).instrument) {
                continue;
            }
            if (std::exchange(isPrevious, false) && takeGrowth(then, now)) {
                return;
            }
            if (then.errors != now.errors || then.flaps != now.flaps || !isAsPlanned(then)) {
                break;
            }
            if (now.errors && now.flaps && minutesBetween(then, now) >= apart) {
                result_.events.push_back(tested_.history.entries[*earlier].event.id);
                return;
            }
        }
        add({now.errors && now.flaps ? Kind::NoSecondReading : Kind::NoCounts, 0,
             static_cast<double>(apart)});
    }

    bool takeGrowth(const Counters& then, const Counters& now) {
        const auto growth = [&](std::optional<std::int64_t> Counters::*count, Kind kind) {
            const bool grew = then.*count && now.*count > then.*count;
            if (grew) {
                add({kind, static_cast<double>(*(now.*count)) - static_cast<double>(*(then.*count))});
            }
            return grew;
        };
        const bool hasErrors = growth(&Counters::errors, Kind::Errors);
        return growth(&Counters::flaps, Kind::Flaps) || hasErrors;
    }

    const TestedLink& tested_;
    const End& end_;
    Indices indices_;
    TestResult& result_;
};

/// A reading from an end that is not known counts until every end was read after it.
void judgeUnplaced(const TestedLink& tested, const Indices& indices, TestResult& result) {
    auto ends = tested.path.last;
    ends.push_back(tested.path.first);
    for (const auto index : indices) {
        const auto& read = tested.at(index).counters;
        const auto isReadSince = [&](const End* end) {
            return std::ranges::any_of(indices, [&](std::size_t later) {
                const auto& it = tested.at(later).counters;
                return it && it->endKey == end->key && !tested.isWithdrawn(later) &&
                       tested.history.order.precedes(index, later);
            });
        };
        if (!read || !read->endKey.empty() || std::ranges::all_of(ends, isReadSince)) {
            continue;
        }
        const auto fitting = std::ranges::find_if(
            ends, [&](const End* end) { return fits({.number = read->health.modulePart}, *end); });
        const auto* like = fitting == ends.end() ? ends.back() : *fitting;
        const End anyEnd{.type = like->type, .module = like->module};
        EndJudge(tested, anyEnd, {index}, result).judgeHealth();
    }
}

} // namespace

TestResult judgeCounters(const TestedLink& tested, const Indices& indices) {
    TestResult result{Outcome::Pass};
    judgeUnplaced(tested, indices, result);
    // Two ports are each other's neighbor, so the word of one does for both.
    const bool firstKnows =
        EndJudge(tested, *tested.path.first, indices, result).judge() && !tested.path.isBreakout();
    for (const auto* end : tested.path.last) {
        if (!EndJudge(tested, *end, indices, result).judge() && !firstKnows &&
            tested.policy.counters.needsNeighbor) {
            result.add({.kind = Kind::NoNeighbor, .endKey = end->key});
        }
    }
    return result;
}

} // namespace ferrule::record
