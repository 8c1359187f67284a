#pragma once

#include <compare>

namespace ferrule {

struct Microns {
    double value = 0;
    auto operator<=>(const Microns&) const = default;
};

struct MicronsPerPixel {
    double value = 0;
    auto operator<=>(const MicronsPerPixel&) const = default;
};

/// A place in a picture. (0, 0) is the middle of the top-left pixel.
struct PixelPoint {
    double x = 0;
    double y = 0;
    bool operator==(const PixelPoint&) const = default;
};

/// Every fiber that Ferrule grades is this wide, which gives a picture its scale.
constexpr Microns claddingRadius{62.5};

} // namespace ferrule
