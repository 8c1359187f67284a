#pragma once

#include "core/port_health.h"
#include "core/result.h"

#include <cstdint>

namespace ferrule::formats {

/// One reading of one port, from a tool's output or a table's row. What it does not say is empty.
struct PortReport {
    std::string tool; ///< "mlxlink-text", "mlxlink-json", "ethtool" or "table".
    int row = 0;
    std::string sheet;
    std::string device;
    std::string port;
    std::string state; ///< As printed, as is `speed`.
    std::string speed;
    std::optional<double> speedGbps;
    std::string neighborDevice;
    std::string neighborPort;
    std::optional<std::int64_t> errors; ///< The sum of those that error correction did not mend.
    std::optional<std::int64_t> flaps;
    std::optional<double> minutesCounted; ///< Since the counters were cleared.
    std::optional<std::int64_t> takenS;
    PortHealth health;
};

constexpr std::size_t largestPortReport = std::size_t{1} << 20U;

/// Whether it is the output of `mlxlink` or of `ethtool -m`.
[[nodiscard]] bool looksLikePortReport(std::string_view utf8);

/// The error leaves naming the file to the caller.
Result<PortReport> readPortReport(std::string_view utf8);

/// "Active", "up", "Polling"
[[nodiscard]] std::optional<bool> parseLinkState(std::string_view text);

/// mlxlink's 15E-255 is no errors.
[[nodiscard]] std::optional<double> parseBer(std::string_view text);

} // namespace ferrule::formats
