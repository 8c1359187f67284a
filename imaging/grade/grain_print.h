#pragma once

#include "core/connector.h"
#include "core/grade.h"
#include "imaging/locate/pyramid.h"

namespace ferrule::imaging {

/// The grain print of the ferrule around a grade's numbered fibers. Empty for a single-fiber ferrule.
[[nodiscard]] GrainPrint printOfGrain(const Pyramid& picture, const Grade& grade, Connector connector,
                                      bool mirrored);

} // namespace ferrule::imaging
