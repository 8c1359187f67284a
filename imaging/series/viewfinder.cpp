#include "imaging/series/viewfinder.h"

#include "imaging/grade/scope_limits.h"
#include "imaging/locate/fiber_measure.h"
#include "imaging/locate/fiber_search.h"

#include <opencv2/imgproc.hpp>

namespace ferrule::imaging {
namespace {

/// The view must hold still for this many frames. Fewer would capture at the turn of a movement.
constexpr int steadyEnough = 3;
/// A fiber that moves less than this between frames is still, given the tremor of a hand.
constexpr float stillUm = 3;
constexpr float stillFocusingUm = 0.08F; // While the blur shrinks by more a frame, a better one is coming.

int focusOf(float blurUm, bool isSharp) {
    // The meter falls in a line with the blur, so that about 0.9 µm reads `bestFocus`, and 2 µm, the most
    // that can be graded, reads `goodFocus`.
    constexpr float focusWithoutBlur = 12.5F;
    constexpr float focusPerBlurUm = 2.75F;
    const int level = cvRound(focusWithoutBlur - focusPerBlurUm * blurUm);
    return isSharp ? std::clamp(level, Sighting::goodFocus, Sighting::bestFocus)
                   : std::clamp(level, 1, Sighting::goodFocus - 1);
}

/// The factor to change the exposure by. It is 1 over a wide band of levels, so that the frames of a pan
/// match.
double exposureFor(double glassLevel) {
    // A change aims at this level, which leaves room on both sides.
    constexpr double best = 120;
    return glassLevel < dimmestGoodLevel || glassLevel > brightestGoodLevel ? best / std::max(glassLevel, 1.0)
                                                                            : 1;
}

/// With no fiber found, only a view that is washed out, or dim but not empty, asks for a change.
double exposureWithoutGlass(const cv::Mat1b& picture) {
    cv::Scalar mean;
    cv::Scalar deviation;
    cv::Mat1b coarse;
    // Shrunk to this size, noise averages out and only real shapes add to the deviation.
    constexpr int coarseWidthPx = 64;
    constexpr int coarseHeightPx = 36;
    cv::resize(picture, coarse, {coarseWidthPx, coarseHeightPx}, 0, 0, cv::INTER_AREA);
    cv::meanStdDev(coarse, mean, deviation);
    // A view with a higher mean may hide its fibers in white, so the exposure is halved.
    constexpr int washedOutLevel = 215;
    if (mean[0] > washedOutLevel) {
        return 0.5;
    }
    // A view with a lower mean may hide its fibers in the dark, so the exposure is doubled.
    constexpr int dimLevel = 40;
    // A view that varies by no more than this has no plug in it, and more exposure would not help.
    constexpr int emptyDeviationLevels = 1;
    return mean[0] < dimLevel && deviation[0] > emptyDeviationLevels ? 2 : 1;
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
    const bool isPaused = steadyFrames_ < 0;
    if (isPaused || (still && !look.unusable)) {
        ++steadyFrames_;
    } else {
        steadyFrames_ = 0;
    }
    lastCenter_ = middle.center;
    lastBlurUm_ = look.blur.worst;
    return {static_cast<int>(fibers.size()), focusOf(look.blur.worst, look.unusable != Cause::OutOfFocus),
            steadyFrames_ + 1 >= steadyEnough, look.level > 0 ? exposureFor(look.level) : 1};
}

void Viewfinder::pause() {
    // Counting up from here makes the next try wait about three times as long, so that it sees a new frame.
    constexpr int pausedCount = -2 * steadyEnough;
    steadyFrames_ = pausedCount;
}

} // namespace ferrule::imaging
