#pragma once

#include "imaging/locate/outline.h"
#include "imaging/locate/pyramid.h"

#include <optional>

namespace ferrule::imaging {

/// The fiber's edge near a guess, if there is a real, round edge with even glass inside it.
[[nodiscard]] std::optional<Outline> fitRim(const Pyramid& pyramid, const Outline& guess);

/// A fit can follow the rim on one side, and a lit core's edge or a halo on the other. This looks for one
/// that goes all round, and returns `rim` if there is no better.
[[nodiscard]] Outline wholestRimNear(const Pyramid& pyramid, const Outline& rim);

/// The rim of the fiber in a hole whose place and size the other fibers give, if there is one.
[[nodiscard]] std::optional<Outline> rimInHole(const Pyramid& pyramid, const Outline& expected);

/// A quick look that rules out most of a ferrule: a fiber's middle is smoother than the grain round it.
[[nodiscard]] bool mayHoldFiber(const Pyramid& pyramid, const Outline& guess);

/// How steep the edge is on most of an outline.
[[nodiscard]] float edgeStrength(const Pyramid& pyramid, const Outline& outline);

/// High if an outline takes in some of the ferrule.
[[nodiscard]] float roughnessInside(const Pyramid& pyramid, const Outline& outline);

/// The cladding's edge around `inner`, if there is one. A lit core is round too, and can be mistaken for the
/// fiber.
[[nodiscard]] std::optional<Outline> rimAround(const Pyramid& pyramid, const Outline& inner);

} // namespace ferrule::imaging
