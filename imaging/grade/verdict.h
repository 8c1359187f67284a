#pragma once

#include "imaging/grade/grader.h"
#include "imaging/locate/fiber_grid.h"
#include "imaging/locate/fiber_measure.h"

#include <functional>

namespace ferrule::imaging {

/// Measures one fiber out to a radius. Called from several threads at once.
using MeasureFiber = std::function<FiberMeasurement(const GridFiber&, float outerRadiusUm)>;

/// The verdict on one fiber's glass alone, by which a series knows whether it needs another look.
[[nodiscard]] Verdict verdictOnGlass(const FiberMeasurement& measured, const Profile& profile,
                                     const Outline& outline);

/// Grades the fibers of one frame or of a stitched picture, and gives the plug's verdict. `grid` must not be
/// empty.
[[nodiscard]] Grade gradeGrid(const Pyramid& picture, const FiberGrid& grid, const Profile& profile,
                              const GradeOptions& options, const MeasureFiber& measure);

} // namespace ferrule::imaging
