#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace ferrule {

/// Per lane, in dBm. A lane that is not used, or gives no light at all, is empty.
using LanePowers = std::vector<std::optional<double>>;

/// Something that the module or its tool itself finds wrong.
struct PortWarning {
    std::string text;
    int lane = 0; ///< From 1. It is 0 if the warning is about the whole port.

    bool operator==(const PortWarning&) const = default;
};

/// What a device says of one port and its module, apart from what it counts. What it does not say is empty.
struct PortHealth {
    std::optional<bool> up;
    std::optional<double> rawBer;
    std::optional<double> effectiveBer;
    std::optional<double> symbolBer;
    LanePowers rxDbm;
    LanePowers txDbm;
    std::optional<double> leastRxDbm; ///< The module's own warning limit, as is the next.
    std::optional<double> mostRxDbm;
    std::string modulePart;
    std::string moduleSerial;
    std::optional<double> lowAlarmDbm; ///< The module's own alarm limit for received light, as is the next.
    std::optional<double> highAlarmDbm;
    std::optional<bool> infiniBand;
    int width = 0; ///< The lanes that the port uses.
    bool inLoopback = false;
    bool hasStuckCounter = false; ///< One of its counters stands at its ceiling.
    std::vector<PortWarning> warnings;
    bool operator==(const PortHealth&) const = default;
};

/// InfiniBand's 8- and 16-bit counters stop at their highest value, so they no longer show new errors.
[[nodiscard]] constexpr bool isCeilingOfCounter(std::int64_t count) {
    return count == UINT8_MAX || count == UINT16_MAX || count == UINT32_MAX;
}

} // namespace ferrule
