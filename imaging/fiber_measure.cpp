#include "imaging/fiber_measure.h"

#include "imaging/background.h"
#include "imaging/focus.h"
#include "imaging/scratches.h"
#include "imaging/statistics.h"

#include <numbers>

namespace ferrule::imaging {
namespace {

constexpr float mostBlurUm = 2.0F;
constexpr float coarsestUmPerPx = 1.4F; // Beyond this a 2 µm speck falls between pixels.
constexpr float dimmestLevel = 22;
constexpr float clippedLevel = 252;
constexpr double mostClippedShare = 0.01;
constexpr float smoothingUm = 0.6F;
constexpr float faintestDefect = 0.07F;
constexpr float highestThreshold = 0.16F; // Above this, oil would go unseen.
constexpr float noiseSigmas = 5.5F;

const cv::Mat1b& glass() {
    static const auto mask = glassPatch.ring(0, glassUm);
    return mask;
}

/// Leaves out a single-mode core, which may be lit brighter than the sensor takes.
const cv::Mat1b& evenGlass() {
    static const auto mask = glassPatch.ring(7, 56);
    return mask;
}

float claddingLevel(const cv::Mat1f& patch) {
    constexpr int count = 64;
    std::vector<float> levels(count);
    for (int index = 0; index < count; ++index) {
        levels[index] = sampleAt(patch, glassPatch.toPixel(bearing(index, count) * 50));
    }
    return median(levels);
}

std::optional<Cause> whyUnusable(float level, RimBlur blur) {
    if (level < dimmestLevel) {
        return Cause::TooDark;
    }
    if (level >= clippedLevel) {
        return Cause::Glare;
    }
    return blur.worst > mostBlurUm ? std::optional(Cause::OutOfFocus) : std::nullopt;
}

bool hasGlare(const cv::Mat1f& patch) {
    return cv::countNonZero((patch >= clippedLevel) & evenGlass()) >
           mostClippedShare * cv::countNonZero(evenGlass());
}

cv::Mat1b maskOf(const std::vector<std::vector<cv::Point>>& marks, float marginUm) {
    cv::Mat1b mask = cv::Mat1b::zeros(glassPatch.size());
    if (!marks.empty()) {
        cv::drawContours(mask, marks, -1, 255, cv::FILLED);
        cv::dilate(mask, mask, glassPatch.disc(marginUm));
    }
    return mask;
}

bool isCompact(const std::vector<cv::Point>& mark) {
    cv::Point2f center;
    float radius = 0;
    cv::minEnclosingCircle(mark, center, radius);
    const double area = cv::contourArea(mark) + static_cast<double>(mark.size()) / 2;
    return area > 0.27 * std::numbers::pi * radius * radius && radius * glassPatch.umPerPx > 1.5F;
}

} // namespace

FiberMeasurement measureFiber(const Pyramid& pyramid, const Outline& outline) {
    auto patch = samplePatch(pyramid, outline, glassPatch);
    const auto blur = measureBlur(pyramid, outline);
    FiberMeasurement fiber{.blurUm = blur.worst, .level = claddingLevel(patch)};
    fiber.unusable = whyUnusable(fiber.level, blur);
    if (fiber.unusable) {
        return fiber;
    }
    if (hasGlare(patch)) {
        fiber.cannotPass = Cause::Glare;
    } else if (outline.umPerPx() > coarsestUmPerPx) {
        fiber.cannotPass = Cause::TooCoarse;
    }

    cv::GaussianBlur(patch, patch, {5, 5}, smoothingUm / glassPatch.umPerPx);
    const auto logPatch = logBrightness(patch);
    ContrastMap map{{}, glassPatch, 0, std::hypot(std::clamp(blur.typical, 0.7F, 1.3F), smoothingUm)};
    float noise = 0;
    std::vector<std::vector<cv::Point>> marks;
    // Dirt pulls the first estimate of the clean glass toward itself, so estimate again without it.
    for (int round = 0; round < 3 && (round == 0 || !marks.empty()); ++round) {
        map.contrast = contrastOf(logPatch, cleanGlass(logPatch, maskOf(marks, 2.3F)), glass());
        noise = robustSpread(map.contrast, evenGlass());
        map.threshold = std::clamp(noiseSigmas * noise, faintestDefect, highestThreshold);
        marks = findMarks(map);
    }
    if (noiseSigmas * noise > highestThreshold && !fiber.cannotPass) {
        fiber.cannotPass = Cause::TooNoisy;
    }

    std::erase_if(marks, std::not_fn(isCompact));
    static const auto clearOfGlue = glassPatch.ring(0, glassUm - 1.5F);
    fiber.flaws = extractScratches(map, clearOfGlue & ~maskOf(marks, 1.6F), noise);
    const auto defects = findDefects(map);
    fiber.flaws.insert(fiber.flaws.end(), defects.begin(), defects.end());
    return fiber;
}

} // namespace ferrule::imaging
