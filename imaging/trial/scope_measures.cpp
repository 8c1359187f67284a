#include "imaging/trial/scope_measures.h"

#include "imaging/grade/grader.h"
#include "imaging/grade/scope_limits.h"
#include "imaging/locate/fiber_measure.h"
#include "imaging/locate/statistics.h"

#include <opencv2/imgproc.hpp>

#include <numbers>

namespace ferrule::imaging {
namespace {

constexpr double mpoPitchUm = 250;

struct GlassLight {
    float level = 0;
    float noise = 0;
};

GlassLight lightOn(const Pyramid& pyramid, const FiberGrade& fiber) {
    const Outline outline{cv::Point2d(fiber.center->x, fiber.center->y),
                          {static_cast<float>(fiber.radiusXPx), 0, 0, static_cast<float>(fiber.radiusYPx)}};
    const auto patch = samplePatch(pyramid, outline, glassPatch);
    // These radii are plain cladding on every fiber, well clear of the widest core and of the rim.
    constexpr float fromUm = 38;
    constexpr float toUm = 52;
    const auto cladding = glassPatch.ring(fromUm, toUm);
    // This smoothing (sigma) leaves the noise that has the size of a small speck, and so could hide one.
    constexpr double smoothingUm = 0.6;
    cv::Mat1f smooth;
    cv::GaussianBlur(patch, smooth, {}, smoothingUm / glassPatch.umPerPx);
    // Clean glass can have rings of its own. A slightly turned copy has the same rings, and other noise.
    constexpr double turnDegrees = 5;
    cv::Mat1f turned;
    cv::warpAffine(smooth, turned, cv::getRotationMatrix2D(glassPatch.middle(), turnDegrees, 1),
                   smooth.size(), cv::INTER_CUBIC);
    const float noise = robustSpread(cv::Mat1f(smooth - turned), cladding) / std::numbers::sqrt2_v<float>;
    const float level = sizeAtShare(patch, cladding, 0.5F);
    return {level, noise / std::max(level, 1.F)};
}

bool isHeldBy(const ScopeMeasures& measures, Cause cause) {
    return std::ranges::count(measures.reasons, cause, &Reason::cause) > 0;
}

Rating ratingAgainst(double value, double mostGood, double mostMarginal) {
    if (value > mostMarginal) {
        return Rating::Bad;
    }
    return value > mostGood ? Rating::Marginal : Rating::Good;
}

/// The grader has the last word, so that no scope is said to do whose pictures it would refuse. A pan can get
/// round a poor corner of the view, but a scope that sees the whole row is never panned.
Rating graderRatingOf(const ScopeMeasures& measures, Cause cause) {
    if (!isHeldBy(measures, cause)) {
        return Rating::Good;
    }
    return measures.passedFibers == 0 || measures.seesWholeRow() ? Rating::Bad : Rating::Marginal;
}

} // namespace

Microns ScopeMeasures::width() const {
    return {pixels.width * scale.value * std::sqrt(pixelAspect)};
}

Microns ScopeMeasures::height() const {
    return {pixels.height * scale.value / std::sqrt(pixelAspect)};
}

bool ScopeMeasures::seesWholeRow() const {
    constexpr int gapsInRow = 11;
    return std::max(width(), height()).value >= gapsInRow * mpoPitchUm + 2 * claddingRadius.value;
}

bool ScopeMeasures::canPan() const {
    return std::max(width(), height()).value >= mpoPitchUm + 2 * claddingRadius.value;
}

bool ScopeMeasures::seesContactZone() const {
    constexpr double contactZoneUm = 250;
    return std::min(width(), height()).value >= contactZoneUm;
}

bool ScopeMeasures::isTooBright() const {
    return level > brightestGoodLevel || isHeldBy(*this, Cause::Glare);
}

std::optional<Reason> ScopeMeasures::flaw() const {
    const auto found = std::ranges::find_if(reasons, [](const Reason& it) {
        return !isOneOf(it.cause, {Cause::TooCoarse, Cause::OutOfFocus, Cause::TooNoisy, Cause::TooDark,
                                   Cause::Glare, Cause::CutOff, Cause::FiberMissing});
    });
    return found == reasons.end() ? std::nullopt : std::optional(*found);
}

Rating ScopeMeasures::ratingOf(ScopeCheck check) const {
    switch (check) {
    case ScopeCheck::Scale: {
        // Up to this scale, the smallest defect covers two pixels.
        constexpr double finelyUmPerPx = 1.0;
        const double coarsest = std::max(width().value / pixels.width, height().value / pixels.height);
        return std::max(ratingAgainst(coarsest, finelyUmPerPx, coarsestUmPerPx - roundingUmPerPx),
                        graderRatingOf(*this, Cause::TooCoarse));
    }
    case ScopeCheck::Sharpness: {
        constexpr double crispScopeUm = 1.3;
        return std::max(ratingAgainst(blur.value, crispScopeUm, softestScopeUm),
                        graderRatingOf(*this, Cause::OutOfFocus));
    }
    case ScopeCheck::Noise: {
        // Over the first share the grader starts to miss the faintest defects. Over the second it misses oil.
        constexpr double quietShare = 0.013;
        constexpr double noisiestShare = 0.03;
        const auto worst = passedFibers > 0 ? Rating::Marginal : Rating::Bad;
        return std::max(std::min(ratingAgainst(noise, quietShare, noisiestShare), worst),
                        graderRatingOf(*this, Cause::TooNoisy));
    }
    case ScopeCheck::Exposure:
        return std::max({level < dimmestGoodLevel || isTooBright() ? Rating::Marginal : Rating::Good,
                         graderRatingOf(*this, Cause::TooDark), graderRatingOf(*this, Cause::Glare)});
    case ScopeCheck::FieldOfView: return canPan() && seesContactZone() ? Rating::Good : Rating::Marginal;
    case ScopeCheck::CleanFiber: break;
    }
    return flaw() || passedFibers == 0 ? Rating::Bad : Rating::Good;
}

std::optional<ScopeMeasures> measureScope(const ColorPicture& picture) {
    const auto result = grade(picture, *loadProfile("iec2015-mm"));
    const Pyramid pyramid(picture);
    ScopeMeasures measures{.pixels = picture.gray.size(), .reasons = result.reasons};
    std::vector<float> aspects;
    std::vector<float> blurs;
    std::vector<float> noises;
    std::vector<float> levels;
    for (const auto& fiber : result.fibers) {
        if (!fiber.blur || !fiber.center) {
            continue;
        }
        const auto light = lightOn(pyramid, fiber);
        aspects.push_back(static_cast<float>(fiber.radiusYPx / fiber.radiusXPx));
        blurs.push_back(static_cast<float>(fiber.blur->value));
        noises.push_back(light.noise);
        levels.push_back(light.level);
        ++measures.fibers;
        measures.passedFibers += fiber.verdict == Verdict::Pass ? 1 : 0;
    }
    if (measures.fibers == 0 || !result.scale) {
        return std::nullopt;
    }
    measures.scale = *result.scale;
    measures.pixelAspect = median(aspects);
    measures.blur = {median(blurs)};
    measures.noise = median(noises);
    measures.level = median(levels);
    return measures;
}

} // namespace ferrule::imaging
