#include "imaging/series/collar.h"

#include "imaging/locate/patch.h"
#include "imaging/locate/statistics.h"

#include <opencv2/imgproc.hpp>

namespace ferrule::imaging {
namespace {

/// A patch that reaches 96 µm from the fiber's center, coarse enough that a small misplacement does not
/// matter.
constexpr PatchGeometry surroundings{1.5F, 64};
/// Collars that correlate this well may be of one fiber. Different fibers stay under about 0.15.
constexpr double sameFiber = 0.35;
/// With fewer pixels in common, the correlation of two collars is mostly chance.
constexpr int leastGrainPixels = 250;
/// The collar starts outside the glue line, which every fiber has, and ends at the edge of the patch.
constexpr int collarFromUm = 67;
constexpr int collarToUm = 95;

} // namespace

Collar::Collar(const Pyramid& picture, const Outline& outline)
    : grain_(samplePatch(picture, outline, surroundings)),
      seen_(surroundings.ring(collarFromUm, collarToUm)) {
    const cv::Rect2f frame({0, 0}, cv::Size2f(picture.size()));
    seen_.forEach([&](uchar& it, const int* at) {
        if (!frame.contains(outline.toPixel(surroundings.toUm(cv::Point(at[1], at[0]))))) {
            it = 0;
        }
    });
    cv::Mat1f around;
    // The mean over this width is taken off, which removes shading and keeps the grain.
    constexpr int shadingWindowPx = 9;
    cv::blur(grain_, around, {shadingWindowPx, shadingWindowPx});
    // The noise is measured inside this radius, clear of the rim.
    constexpr int plainGlassUm = 50;
    noise_ = std::pow(robustSpread(cv::Mat1f(grain_ - around), surroundings.ring(0, plainGlassUm)), 2);
    // Blurred within the collar alone, so that the rim, which every fiber has, stays out of it.
    cv::Mat1f weights;
    seen_.convertTo(weights, CV_32F, 1.0 / 255);
    cv::blur(grain_.mul(weights), around, {shadingWindowPx, shadingWindowPx});
    cv::blur(weights, weights, {shadingWindowPx, shadingWindowPx});
    grain_ -= around / (weights + 1e-4);
}

std::optional<bool> Collar::isSameAs(const Collar& other) const {
    const cv::Mat1b both = seen_ & other.seen_;
    const double product = cv::mean(grain_.mul(other.grain_), both)[0];
    const double energy =
        std::sqrt(cv::mean(grain_.mul(grain_), both)[0] * cv::mean(other.grain_.mul(other.grain_), both)[0]);
    // In gray levels squared. A collar with less energy than this has no grain to tell fibers by.
    constexpr double faintestGrainEnergy = 6.0;
    // Grain must exceed the noise by this factor. Noise never repeats, so it would make every picture
    // another fiber.
    constexpr double grainOverNoise = 1.5;
    const double leastEnergy = std::max(faintestGrainEnergy, grainOverNoise * (noise_ + other.noise_));
    if (cv::countNonZero(both) < leastGrainPixels || !(energy > leastEnergy)) {
        return std::nullopt;
    }
    return product >= sameFiber * energy;
}

} // namespace ferrule::imaging
