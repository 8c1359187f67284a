#pragma once

#include <optional>
#include <string>
#include <vector>

namespace ferrule {

/// Per lane, in dBm. A lane that is not used, or gives no light at all, is empty.
using LanePowers = std::vector<std::optional<double>>;

/// What a device says of one port and its module, apart from what it counts. What it does not say is empty.
struct PortHealth {
    std::optional<bool> up;
    std::optional<double> rawBer;
    std::optional<double> effectiveBer;
    std::optional<double> symbolBer;
    LanePowers rxDbm;
    LanePowers txDbm;
    std::optional<double> leastRxDbm; ///< By the module's own limits, as is the next.
    std::optional<double> mostRxDbm;
    std::string modulePart;
    std::string moduleSerial;
    bool operator==(const PortHealth&) const = default;
};

} // namespace ferrule
