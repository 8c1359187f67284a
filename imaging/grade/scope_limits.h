#pragma once

namespace ferrule::imaging {

/// The most blur that a scope may have at its best focus. It leaves a technician some room to the grader's
/// limit.
constexpr double softestScopeUm = 1.6;

/// A profile's scale is rounded when it is saved, and must then still be within the grader's limit.
constexpr double roundingUmPerPx = 0.002;

/// The gray levels (of 255) that the glass should lie between. On dimmer glass, noise begins to hide faint
/// defects, and brighter glass is close to clipping.
constexpr double dimmestGoodLevel = 60;
constexpr double brightestGoodLevel = 200;

} // namespace ferrule::imaging
