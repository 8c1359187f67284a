// Finds the edge of a lit core. The rings' mean brightness gives its radius roughly. Each ray then finds the
// steepest fall near that radius, and an ellipse is fitted to those. Only a bright disc with a smooth outline
// counts, because dirt is dark or ragged.

#include "imaging/flaws/core_edge.h"

#include "imaging/locate/statistics.h"

#include <algorithm>

namespace ferrule::imaging {
namespace {

/// Multimode cores are from 50 µm across to the 100 of a 100/140 fiber. These radii leave room on both sides.
constexpr float narrowestCoreUm = 16;
constexpr float widestCoreEdgeUm = 51;
/// A core lies no further off center than this, with the error of the rim's own outline.
constexpr float furthestOffCenterUm = 5;
/// A fainter edge leaves no mark even when it is off center.
constexpr float faintestCoreStep = 0.1F;
/// The glass just outside the edge moves with it, as that is where its blur and halo are.
constexpr float movesWithCoreUm = 3;
/// Nothing moves at this radius, where the rim begins.
constexpr float unmovedUm = 61;

float stretched(float value, float from, float to, float newFrom, float newTo) {
    return newFrom + (value - from) * (newTo - newFrom) / (to - from);
}

/// The ring near `rough` at which one ray darkens most steeply.
float steepestFall(const cv::Mat1f& polar, int angle, int rough, int reach) {
    // The fall is measured this many rings to each side, which evens out noise.
    constexpr int side = 3;
    const auto fallAt = [&](int ring) {
        return polar(ring - side, angle) + polar(ring - 1, angle) - polar(ring + 1, angle) -
               polar(ring + side, angle);
    };
    int best = rough;
    for (int ring = rough - reach; ring <= std::min(rough + reach, polar.rows - side - 2); ++ring) {
        if (fallAt(ring) > fallAt(best)) {
            best = ring;
        }
    }
    return static_cast<float>(best) + peakOffset(fallAt(best - 1), fallAt(best), fallAt(best + 1));
}

} // namespace

CoreEdge::Ray CoreEdge::rayToward(cv::Point2f unit) const {
    const float oval = ovality.dot({unit.x * unit.x - unit.y * unit.y, 2 * unit.x * unit.y});
    const auto aside = static_cast<float>(centerUm.cross(unit));
    return {radiusUm, radiusUm + oval, std::sqrt(unmovedUm * unmovedUm - aside * aside) - centerUm.dot(unit)};
}

float CoreEdge::Ray::distanceOf(float ringUm) const {
    if (ringUm < edgeUm + movesWithCoreUm) {
        return stretched(ringUm, 0, edgeUm + movesWithCoreUm, 0, toEdgeUm + movesWithCoreUm);
    }
    return ringUm < unmovedUm
               ? stretched(ringUm, edgeUm + movesWithCoreUm, unmovedUm, toEdgeUm + movesWithCoreUm, toRimUm)
               : toRimUm + ringUm - unmovedUm;
}

float CoreEdge::Ray::ringAt(float distanceUm) const {
    if (distanceUm < toEdgeUm + movesWithCoreUm) {
        return stretched(distanceUm, 0, toEdgeUm + movesWithCoreUm, 0, edgeUm + movesWithCoreUm);
    }
    return distanceUm < toRimUm ? stretched(distanceUm, toEdgeUm + movesWithCoreUm, toRimUm,
                                            edgeUm + movesWithCoreUm, unmovedUm)
                                : unmovedUm + distanceUm - toRimUm;
}

std::optional<CoreEdge> findCoreEdge(const cv::Mat1f& polar, float ringUm) {
    cv::Mat1f means;
    cv::reduce(polar, means, 1, cv::REDUCE_AVG);
    // An edge that is off center is spread over this far to each side in the rings' means.
    const int spread = cvRound(4 / ringUm);
    constexpr float beforeRimUm = 57;
    const int lastPlainRing = cvRound(beforeRimUm / ringUm);
    CoreEdge edge;
    int rough = 0;
    for (int ring = cvRound(narrowestCoreUm / ringUm); ring <= cvRound(widestCoreEdgeUm / ringUm); ++ring) {
        // Beyond a dried ring the glass is as bright as within it, and beyond a core's edge it stays darker.
        const float beyond =
            *std::max_element(means[ring + spread], means[std::min(ring + 3 * spread, lastPlainRing)] + 1);
        if (const float step = means(ring - spread) - beyond; step > edge.step) {
            edge.step = step;
            rough = ring;
        }
    }
    if (edge.step < faintestCoreStep) {
        return std::nullopt;
    }

    const int rays = polar.cols / 2;
    const auto terms = waveTerms(rays);
    std::vector<float> misses(rays);
    const int reach = cvRound((furthestOffCenterUm + 2) / ringUm);
    for (int ray = 0; ray < rays; ++ray) {
        misses[ray] = (steepestFall(polar, 2 * ray, rough, reach) - static_cast<float>(rough)) * ringUm;
    }
    // A ray whose edge is further than this from the ellipse has met dirt or noise.
    constexpr float onEdgeUm = 1.5F;
    const cv::Mat1f fit = robustFit(terms, misses, 2 * onEdgeUm);
    const int onEdge = cv::countNonZero(cv::abs(terms * fit - cv::Mat1f(misses)) < onEdgeUm);
    edge.radiusUm = static_cast<float>(rough) * ringUm + fit(0);
    edge.centerUm = {fit(1), fit(2)};
    edge.ovality = {fit(3), fit(4)};
    const float shiftUm = std::hypot(fit(1), fit(2)) + std::hypot(fit(3), fit(4));
    const bool isCore = 3 * onEdge > 2 * rays && shiftUm < furthestOffCenterUm + 1 &&
                        edge.radiusUm + shiftUm + movesWithCoreUm < unmovedUm - 1;
    return isCore ? std::optional(edge) : std::nullopt;
}

} // namespace ferrule::imaging
