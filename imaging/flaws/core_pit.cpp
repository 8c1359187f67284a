#include "imaging/flaws/core_pit.h"

#include "imaging/flaws/defects.h"
#include "imaging/locate/statistics.h"

namespace ferrule::imaging {
namespace {

/// Rays lie about 1 µm apart on a core's outline, close enough to show a pit's lobes.
constexpr int pitRayCount = 32;
/// This radius is well inside a single-mode core, which is about 9 µm across.
constexpr float insideSpotUm = 2;
/// This radius is outside a lit single-mode core and its glow.
constexpr float outsideSpotUm = 12;
/// The spot must be this many times as bright as the glass. Noise makes the outline of a fainter one ragged.
constexpr float leastGain = 1.14F;
/// An outline that strays further from an ellipse (root mean square) is a pit's. Pixels and compression give
/// a core up to 0.2.
constexpr float raggedUm = 0.26F;

float levelAt(const cv::Mat1f& patch, float radiusUm) {
    std::vector<float> levels(pitRayCount);
    for (int ray = 0; ray < pitRayCount; ++ray) {
        levels[ray] = sampleAt(patch, glassPatch.toPixel(bearing(ray, pitRayCount) * radiusUm));
    }
    return median(levels);
}

/// Where a ray, coming from outside, first gets as bright as this.
float edgeAlong(const cv::Mat1f& patch, cv::Point2f unit, float level) {
    // The step is well under `raggedUm`, so that it adds little raggedness of its own.
    constexpr float stepUm = 0.1F;
    float radiusUm = outsideSpotUm;
    while (radiusUm > insideSpotUm && sampleAt(patch, glassPatch.toPixel(unit * radiusUm)) < level) {
        radiusUm -= stepUm;
    }
    return radiusUm;
}

/// How far these radii stray from the ellipse that fits them best, which may lie off center.
float raggednessOf(const cv::Mat1f& radii) {
    const auto terms = waveTerms(pitRayCount);
    cv::Mat1f fit;
    cv::solve(terms, radii, fit, cv::DECOMP_QR);
    return static_cast<float>(cv::norm(terms * fit - radii) / std::sqrt(pitRayCount));
}

} // namespace

std::optional<Flaw> findPitOnCore(const cv::Mat1f& patch) {
    const float inside = levelAt(patch, insideSpotUm);
    const float outside = levelAt(patch, outsideSpotUm);
    // A lit multimode core has no edge here. It is known by fading on: this much further out, it has lost
    // over a third as much again.
    constexpr int furtherOutUm = 5;
    constexpr int spotOverFade = 3;
    const bool fadesOn =
        outside - levelAt(patch, outsideSpotUm + furtherOutUm) > (inside - outside) / spotOverFade;
    if (inside < leastGain * outside || fadesOn) {
        return std::nullopt;
    }
    cv::Mat1f radii(pitRayCount, 1);
    std::vector<cv::Point2f> outline;
    for (int ray = 0; ray < pitRayCount; ++ray) {
        const auto unit = bearing(ray, pitRayCount);
        radii(ray) = edgeAlong(patch, unit, (inside + outside) / 2);
        outline.push_back(unit * radii(ray));
    }
    if (raggednessOf(radii) < raggedUm) {
        return std::nullopt;
    }
    auto pit = defectAlong(outline);
    pit.nearestUm = 0;
    // A mark this many times as long as it is wide was cut, and not knocked out.
    constexpr float gougeLength = 1.5F;
    const auto sides = cv::minAreaRect(outline).size;
    pit.nature = std::max(sides.width, sides.height) > gougeLength * std::min(sides.width, sides.height)
                     ? Nature::Scratch
                     : Nature::Pit;
    return pit;
}

} // namespace ferrule::imaging
