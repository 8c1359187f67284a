#pragma once

#include "imaging/fiber_grid.h"
#include "imaging/pyramid.h"

namespace ferrule::imaging {

/// Finds the fibers without knowing their number, size or brightness. Includes those that the picture's
/// edge cuts, where enough of the rim shows.
[[nodiscard]] FiberGrid findFibers(const Pyramid& pyramid);

} // namespace ferrule::imaging
