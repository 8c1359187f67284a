#include "imaging/viewfinder.h"

#include "imaging/fiber_measure.h"
#include "imaging/fiber_search.h"

#include <opencv2/imgproc.hpp>

namespace ferrule::imaging {
namespace {

constexpr int steadyEnough = 3;
constexpr float stillUm = 3;
constexpr float stillFocusingUm = 0.08F; // While the blur shrinks by more a frame, a better one is coming.

int focusOf(float blurUm, bool isSharp) {
    const int level = cvRound(12.5F - 2.75F * blurUm);
    return isSharp ? std::clamp(level, Sighting::goodFocus, Sighting::bestFocus)
                   : std::clamp(level, 1, Sighting::goodFocus - 1);
}

/// Inside the band nothing changes, so that the frames of a pan match.
double exposureFor(double glassLevel) {
    constexpr double dimmest = 60;
    constexpr double brightest = 200;
    constexpr double best = 120;
    return glassLevel < dimmest || glassLevel > brightest ? best / std::max(glassLevel, 1.0) : 1;
}

/// With no fiber found, only a view that is washed out, or dim but not empty, asks for a change.
double exposureWithoutGlass(const cv::Mat1b& picture) {
    cv::Scalar mean;
    cv::Scalar deviation;
    cv::Mat1b coarse;
    cv::resize(picture, coarse, {64, 36}, 0, 0, cv::INTER_AREA);
    cv::meanStdDev(coarse, mean, deviation);
    if (mean[0] > 215) {
        return 0.5;
    }
    return mean[0] < 40 && deviation[0] > 1 ? 2 : 1;
}

} // namespace

Sighting Viewfinder::see(const cv::Mat1b& picture) {
    const Pyramid pyramid(picture);
    const auto fibers = findFibers(pyramid).fibers;
    if (fibers.empty()) {
        *this = {};
        return {.exposureFactor = exposureWithoutGlass(picture)};
    }
    // The best of a few, so that one fiber under dirt does not keep the plug from its FAIL.
    const auto& middle = fibers[fibers.size() / 2].outline;
    auto look = takeLook(pyramid, middle);
    for (const auto* other : {&fibers.front(), &fibers.back()}) {
        if (look.unusable && fibers.size() > 1) {
            look = takeLook(pyramid, other->outline);
        }
    }
    const bool still = lastCenter_ && cv::norm(middle.center - *lastCenter_) * middle.umPerPx() < stillUm &&
                       look.blur.worst > lastBlurUm_ - stillFocusingUm;
    steadyFrames_ = steadyFrames_ >= 0 && (look.unusable || !still) ? 0 : steadyFrames_ + 1;
    lastCenter_ = middle.center;
    lastBlurUm_ = look.blur.worst;
    return {static_cast<int>(fibers.size()), focusOf(look.blur.worst, look.unusable != Cause::OutOfFocus),
            steadyFrames_ + 1 >= steadyEnough, look.level > 0 ? exposureFor(look.level) : 1};
}

void Viewfinder::pause() {
    steadyFrames_ = -2 * steadyEnough;
}

} // namespace ferrule::imaging
