#pragma once

#include "record/policy.h"

namespace ferrule::record {

/// From a position where light goes in, to where it comes out.
using FiberMap = std::map<int, int>;

/// A link from end to end, through its panels. It points into the link.
struct FiberPath {
    FiberPath(const Link& link, const LinkPolicy& policy);

    const End* first = nullptr;   ///< Where positions are counted. Of a breakout, the trunk.
    std::vector<const End*> last; ///< Several for a breakout, whose legs are numbered from 1.
    std::vector<int> positions;   ///< Those that are tested.
    FiberMap planned;             ///< Empty where the plan does not tell.

    [[nodiscard]] bool isBreakout() const { return last.size() > 1; }

    /// Whether the end goes into a device's port, and not into another cable at a panel.
    [[nodiscard]] bool isOuter(const End& end) const;

    /// The map of a whole link of TIA-568 type 'A', 'B' or 'C'.
    [[nodiscard]] FiberMap mapOfType(char type) const;

    /// "A", "B" or "C"; empty for any other map.
    [[nodiscard]] std::string typeOf(const FiberMap& map) const;
};

} // namespace ferrule::record
