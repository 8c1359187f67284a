#pragma once

#include "record/plan.h"

#include <functional>

namespace ferrule::record {

/// Counts are of cables.
struct Revision {
    Plan plan;
    int added = 0;
    int changed = 0;
    int removed = 0;

    [[nodiscard]] bool changesAnything() const { return added + changed + removed > 0; }
};

/// Gives a schedule's links, cables and ends their keys. A cable keeps its key if it keeps its label, or
/// else all its ports; an end if it keeps its port, or else its name. `known` may hold unplanned links.
[[nodiscard]] Revision revise(const std::vector<Link>& known, Plan schedule);

/// Keys come from labels, so that two devices that meet one label apart give it one key.
[[nodiscard]] std::string keyForLabel(const std::string& label,
                                      const std::function<bool(const std::string&)>& isTaken);

} // namespace ferrule::record
