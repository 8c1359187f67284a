#pragma once

#include <optional>

namespace ferrule {

/// A connector, a splice, a bend or the fiber's end, as an OTDR found it. What it did not record is empty.
struct TraceEvent {
    double distanceM = 0; ///< As stored: from the end of the launch cord, if the instrument was told of one.
    std::optional<double> lossDb;
    std::optional<double> reflectanceDb;
    std::optional<double> slopeDbPerKm; ///< Of the fiber before it.
    bool reflects = false;
    bool saturated = false; ///< It reflects more than was measured.
    bool isEnd = false;
    bool operator==(const TraceEvent&) const = default;
};

} // namespace ferrule
