#pragma once

#include "core/frame.h"
#include "core/practice_face.h"

namespace ferrule::drivers {

/// A drawn picture of the whole face, in gray.
[[nodiscard]] Frame drawPracticeFace(const PracticeFace& face);

} // namespace ferrule::drivers
