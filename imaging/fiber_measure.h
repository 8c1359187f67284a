#pragma once

#include "imaging/patch.h"

#include <optional>

namespace ferrule::imaging {

struct FiberMeasurement {
    std::optional<Cause> unusable;   ///< Nothing can be said of the fiber; it has no flaws listed.
    std::optional<Cause> cannotPass; ///< What was found is there, but more may be.
    float blurUm = 0;
    float level = 0; ///< The cladding's brightness.
    std::vector<Flaw> flaws;
};

/// Judges whether the glass can be read, and finds what is on it.
[[nodiscard]] FiberMeasurement measureFiber(const Pyramid& pyramid, const Outline& outline);

} // namespace ferrule::imaging
