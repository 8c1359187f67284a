#include "imaging/core_pit.h"

#include "imaging/defects.h"
#include "imaging/statistics.h"

namespace ferrule::imaging {
namespace {

constexpr int rayCount = 32;
constexpr float insideSpotUm = 2;
constexpr float outsideSpotUm = 12;
/// Noise makes the outline of a fainter spot ragged.
constexpr float leastGain = 1.14F;
/// The root mean square of an outline's lobes. Pixels and compression give a core up to 0.2.
constexpr float raggedUm = 0.26F;

float levelAt(const cv::Mat1f& patch, float radiusUm) {
    std::vector<float> levels(rayCount);
    for (int ray = 0; ray < rayCount; ++ray) {
        levels[ray] = sampleAt(patch, glassPatch.toPixel(bearing(ray, rayCount) * radiusUm));
    }
    return median(levels);
}

/// Where a ray, coming from outside, first gets as bright as this.
float edgeAlong(const cv::Mat1f& patch, cv::Point2f unit, float level) {
    constexpr float stepUm = 0.1F;
    float radiusUm = outsideSpotUm;
    while (radiusUm > insideSpotUm && sampleAt(patch, glassPatch.toPixel(unit * radiusUm)) < level) {
        radiusUm -= stepUm;
    }
    return radiusUm;
}

/// What is left of these radii beside an ellipse, which may lie off center.
float raggednessOf(const cv::Mat1f& radii) {
    cv::Mat1f terms(0, 5);
    for (int ray = 0; ray < rayCount; ++ray) {
        const auto once = bearing(ray, rayCount);
        const auto twice = bearing(2 * ray, rayCount);
        terms.push_back(cv::Mat1f(cv::Matx<float, 1, 5>(1, once.x, once.y, twice.x, twice.y)));
    }
    cv::Mat1f fit;
    cv::solve(terms, radii, fit, cv::DECOMP_QR);
    return static_cast<float>(cv::norm(terms * fit - radii) / std::sqrt(rayCount));
}

} // namespace

std::optional<Flaw> findPitOnCore(const cv::Mat1f& patch) {
    const float inside = levelAt(patch, insideSpotUm);
    const float outside = levelAt(patch, outsideSpotUm);
    // A lit multimode core goes on fading outward, and has no edge here.
    const bool fadesOn = outside - levelAt(patch, outsideSpotUm + 5) > (inside - outside) / 3;
    if (inside < leastGain * outside || fadesOn) {
        return std::nullopt;
    }
    cv::Mat1f radii(rayCount, 1);
    std::vector<cv::Point2f> outline;
    for (int ray = 0; ray < rayCount; ++ray) {
        const auto unit = bearing(ray, rayCount);
        radii(ray) = edgeAlong(patch, unit, (inside + outside) / 2);
        outline.push_back(unit * radii(ray));
    }
    if (raggednessOf(radii) < raggedUm) {
        return std::nullopt;
    }
    auto pit = defectAlong(outline);
    pit.nearestUm = 0;
    return pit;
}

} // namespace ferrule::imaging
