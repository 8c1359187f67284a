// Dust blocks the light. Oil lets most of it through, and a drop shows only by its smooth outline. Broken
// glass throws light back, or is missing in a shell from the rim.

#include "imaging/flaws/nature.h"

#include <opencv2/imgproc.hpp>

namespace ferrule::imaging {
namespace {

/// A mark that takes less of the light than this is a film. Dust takes more.
constexpr float deepestFilm = 0.26F;
/// A mist of droplets is grainy like a heap of dust, but takes less of the light than this.
constexpr float deepestDroplets = 0.2F;
/// A smear of this size or more may be somewhat darker, as it is thicker.
constexpr float smearUm = 50;
constexpr float deepestSmear = 0.42F;
/// Blur leaves so little of a smaller speck's depth that it cannot be told from a droplet.
constexpr float smallestDropletUm = 4.5F;
/// A smaller mark is a few pixels wide, and has no shape to speak of.
constexpr float smallestShapeUm = 9;
/// A gouge is at least this many times as long as it is wide, and no longer than the shortest traced scratch.
constexpr float gougeLengthOverWidth = 1.6F;
constexpr float longestGougeUm = 24;
constexpr float deepestGouge = 0.35F;

struct MarkShape {
    float dark = 0;   ///< The share of the light that its darker parts take.
    float bright = 0; ///< The share that its brightest part adds.
    float mean = 0;
    float middle = 0;     ///< The mean contrast well inside its outline.
    float elongation = 1; ///< Its length over its width.
    float convexity = 1;  ///< Its area over that of its hull.
    bool isRagged = false;
    bool isGrainy = false;
};

/// Whether a mark is a heap of fine specks. A film changes slowly from place to place, and a dried ring is
/// one line.
bool isGrainy(const cv::Mat1f& contrast, const cv::Mat1b& area, double lowest, PatchGeometry geometry) {
    constexpr int fewestGrains = 12;
    const cv::Mat1b grains = area & (contrast < 0.65 * lowest);
    cv::Mat1i labels;
    if (cv::connectedComponents(grains, labels) <= fewestGrains) {
        return false;
    }
    constexpr float grainUm = 2;
    constexpr double grainOverFilm = 1.1;
    cv::Mat1f evened;
    cv::GaussianBlur(contrast, evened, {}, grainUm / geometry.umPerPx);
    return cv::mean(contrast, grains)[0] < grainOverFilm * cv::mean(evened, grains)[0];
}

MarkShape shapeOf(const std::vector<cv::Point>& mark, const ContrastMap& map) {
    const auto box = cv::boundingRect(mark);
    const cv::Mat1f contrast = map.contrast(box);
    const auto area = filled(mark, box);
    double lowest = 0;
    double highest = 0;
    cv::minMaxLoc(contrast, &lowest, &highest, nullptr, nullptr, area);
    MarkShape shape{.dark = static_cast<float>(-lowest),
                    .bright = static_cast<float>(highest),
                    .mean = static_cast<float>(cv::mean(contrast, area)[0])};
    // The outline of a drop is about this wide.
    constexpr float outlineUm = 3;
    cv::Mat1b inner;
    cv::erode(area, inner, map.geometry.disc(outlineUm), {-1, -1}, 1, cv::BORDER_CONSTANT, 0);
    shape.middle = shape.mean;
    if (cv::countNonZero(inner) > 0) {
        shape.middle = static_cast<float>(cv::mean(contrast, inner)[0]);
        // One pixel of noise must not decide for a large mark.
        shape.dark = static_cast<float>(-cv::mean(contrast, area & (contrast < 0.7 * lowest))[0]);
    }
    shape.isGrainy = isGrainy(contrast, area, lowest, map.geometry);
    const auto sides = cv::minAreaRect(mark).size + cv::Size2f(1, 1);
    shape.elongation = std::max(sides.width, sides.height) / std::min(sides.width, sides.height);
    std::vector<cv::Point> hull;
    cv::convexHull(mark, hull);
    shape.convexity = static_cast<float>((cv::contourArea(mark) + 1) / (cv::contourArea(hull) + 1));
    // Steps between pixels alone make a smooth outline a tenth longer than its hull.
    constexpr double raggedLengthShare = 1.22;
    shape.isRagged = cv::arcLength(mark, true) > raggedLengthShare * cv::arcLength(hull, true);
    return shape;
}

/// A chip is a shallow shell: it lies along the rim, and reaches in by little more than half its length.
bool isChip(const Flaw& defect) {
    constexpr float shortestChipUm = 18;
    constexpr float mostDepthShare = 0.62F;
    constexpr float deepestChipUm = 24;
    const float depthUm = defect.farthestUm - defect.nearestUm;
    const bool isAtRim = defect.farthestUm > glassUm - 1 && defect.farthestUm < rimUm;
    return isAtRim && defect.sizeUm > shortestChipUm &&
           depthUm < std::min(mostDepthShare * defect.sizeUm, deepestChipUm);
}

} // namespace

Nature natureOf(const Flaw& defect, const std::vector<cv::Point>& mark, const ContrastMap& map) {
    const auto shape = shapeOf(mark, map);
    const bool hasShape = defect.sizeUm > smallestShapeUm;
    // A mark that is convex to this share has the smooth outline of a drop or a gouge, and is no cluster.
    constexpr float smoothConvexity = 0.88F;
    const bool isSmooth = shape.convexity > smoothConvexity && !shape.isRagged;
    const bool isGouge =
        hasShape && isSmooth && defect.sizeUm < longestGougeUm && shape.elongation > gougeLengthOverWidth;
    if (shape.mean > 0 && shape.bright > shape.dark) {
        if (defect.sizeUm > longestGougeUm) {
            return Nature::Oil; // It is a bright fringe of a film.
        }
        return isGouge ? Nature::Scratch : Nature::Pit;
    }
    // Blur takes this share of the contrast from a small round mark.
    const float lost = std::exp(-defect.sizeUm * defect.sizeUm / (8 * map.blurUm * map.blurUm));
    const float depth = shape.dark / (1 - lost);
    if (hasShape && isSmooth && !shape.isGrainy && -shape.middle < shape.dark / 2) {
        return Nature::Oil;
    }
    if (depth > deepestFilm && isChip(defect)) {
        return Nature::Pit;
    }
    if (isGouge && depth < deepestGouge) {
        return Nature::Scratch;
    }
    if (defect.sizeUm < smallestDropletUm || (shape.isGrainy && depth > deepestDroplets)) {
        return Nature::Dust;
    }
    const bool mayBeSmear = defect.sizeUm > smearUm && !shape.isRagged;
    const float deepestOil = mayBeSmear ? deepestSmear : deepestFilm;
    return depth < deepestOil ? Nature::Oil : Nature::Dust;
}

} // namespace ferrule::imaging
