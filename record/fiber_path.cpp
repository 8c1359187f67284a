#include "record/fiber_path.h"

#include <algorithm>

namespace ferrule::record {
namespace {

int holesOf(const End& end) {
    const auto layout = layoutOf(end.type.connector);
    return layout.columns * layout.rows;
}

int across(char type, int position, int holes) {
    if (type == 'B') {
        return holes + 1 - position;
    }
    return type == 'C' && holes > 1 ? ((position - 1) ^ 1) + 1 : position;
}

bool isJoint(const Link& link, const End& end) {
    return !end.place.port.empty() && std::ranges::any_of(link.cables, [&](const Cable& cable) {
        return std::ranges::any_of(
            cable.ends, [&](const End& other) { return &other != &end && other.place == end.place; });
    });
}

std::vector<const End*> outerEnds(const Link& link) {
    std::vector<const End*> ends;
    for (const auto& cable : link.cables) {
        for (const auto& end : cable.ends) {
            if (!isJoint(link, end)) {
                ends.push_back(&end);
            }
        }
    }
    const bool branches =
        std::ranges::any_of(link.cables, [](const Cable& it) { return it.ends.size() > 2; });
    // Cables that only a link ID joins run in the schedule's order.
    if (ends.size() < 2 || (!branches && ends.size() > 2)) {
        return {&link.cables.front().ends.front(), &link.cables.back().ends.back()};
    }
    return ends;
}

/// A lane is a pair of fibers, counted from the outside in, and the legs share the lanes in order.
FiberMap legsOf(const std::vector<int>& fibers, int legs) {
    const int count = static_cast<int>(fibers.size());
    FiberMap map;
    for (int index = 0; index < count && (legs == count || count % (2 * legs) == 0); ++index) {
        map[fibers[index]] =
            1 + (legs == count ? index : std::min(index, count - 1 - index) * 2 * legs / count);
    }
    return map;
}

FiberMap throughCables(const Link& link, const End& first, const LinkPolicy& policy) {
    const int holes = holesOf(first);
    FiberMap map;
    for (const int position : positionsOf(first.type.connector)) {
        map[position] = position;
    }
    // The three types commute, so the cables' order does not matter.
    for (const auto& cable : link.cables) {
        const auto type = polarityIn(cable.polarity.empty() ? policy.defaultPolarity : cable.polarity);
        if (!type || std::ranges::any_of(cable.ends, [&](const End& it) { return holesOf(it) != holes; })) {
            return {};
        }
        for (auto& entry : map) {
            entry.second = across(*type, entry.second, holes);
        }
    }
    return map;
}

} // namespace

FiberPath::FiberPath(const Link& link, const LinkPolicy& policy) : last(outerEnds(link)) {
    // A breakout's legs have a number in their names.
    auto trunk = std::ranges::find_if(last, [](const End* end) { return end->name.size() == 1; });
    trunk = trunk == last.end() ? last.begin() : trunk;
    first = *trunk;
    last.erase(trunk);
    positions = policy.positionsOf(first->type.connector);
    planned =
        isBreakout() ? legsOf(positions, static_cast<int>(last.size())) : throughCables(link, *first, policy);
    std::erase_if(planned, [&](const auto& it) { return !std::ranges::binary_search(positions, it.first); });
}

bool FiberPath::isOuter(const End& end) const {
    return end.key == first->key ||
           std::ranges::any_of(last, [&](const End* it) { return it->key == end.key; });
}

FiberMap FiberPath::mapOfType(char type) const {
    FiberMap map;
    for (const int position : positions) {
        map[position] = across(type, position, holesOf(*first));
    }
    return map;
}

std::string FiberPath::typeOf(const FiberMap& map) const {
    for (const char type : {'A', 'B', 'C'}) {
        if (!isBreakout() && map == mapOfType(type)) {
            return {type};
        }
    }
    return {};
}

} // namespace ferrule::record
