// Turns a contrast map into sized defects. A mark is a connected area that reaches the threshold somewhere.
// It is outlined at about half its local height, between pixels, and sized by the smallest circle that holds
// it. The size is then corrected for blur.

#include "imaging/flaws/defects.h"

#include "imaging/flaws/nature.h"

#include <array>
#include <numbers>

namespace ferrule::imaging {
namespace {

/// Nothing smaller counts as a defect, as it cannot be told from noise.
constexpr float smallestDefectUm = 2;
/// A mark extends for as long as its contrast stays above this share of the threshold.
constexpr float edgeShare = 0.6F;

/// Positive inside marks. A mark ends at half its local height, so that blur does not widen it and a dark
/// speck does not hide the faint smear around it.
cv::Mat1f insideness(const ContrastMap& map) {
    const cv::Mat1f strength = cv::abs(map.contrast);
    cv::Mat1f height;
    // A mark's local height is the most contrast within this distance, which spans a blurred edge.
    constexpr float heightReachUm = 2.3F;
    const int side = 2 * cvRound(heightReachUm / map.geometry.umPerPx) + 1;
    cv::dilate(strength, height, cv::Mat1b::ones(side, side));
    // A blurred edge truly lies at about half its height. A lower share makes every defect larger.
    constexpr double outlineHeightShare = 0.45;
    return strength - cv::max(height * outlineHeightShare, edgeShare * map.threshold);
}

std::vector<std::vector<cv::Point>> marksOf(const ContrastMap& map, const cv::Mat1f& inside) {
    cv::Mat1b mask = inside > 0;
    // Gaps narrower than this are closed, so that noise does not split one mark. More would join separate
    // specks.
    constexpr int joinWindowPx = 3;
    cv::morphologyEx(mask, mask, cv::MORPH_CLOSE, cv::Mat1b::ones(joinWindowPx, joinWindowPx), {-1, -1}, 1,
                     cv::BORDER_CONSTANT, 0);
    std::vector<std::vector<cv::Point>> marks;
    cv::findContours(mask, marks, cv::RETR_EXTERNAL, cv::CHAIN_APPROX_NONE);
    std::erase_if(marks, [&](const std::vector<cv::Point>& mark) {
        const auto box = cv::boundingRect(mark);
        return cv::norm(map.contrast(box), cv::NORM_INF, filled(mark, box)) < map.threshold;
    });
    return marks;
}

/// A mark's outline between pixels, in µm.
std::vector<cv::Point2f> fineOutline(const std::vector<cv::Point>& mark, const cv::Mat1f& inside,
                                     PatchGeometry geometry) {
    const std::array<cv::Point, 4> steps{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};
    std::vector<cv::Point2f> points;
    for (const auto pixel : mark) {
        points.push_back(geometry.toUm(pixel));
        for (const auto step : steps) {
            if (const auto next = pixel + step;
                next.inside({{}, inside.size()}) && inside(pixel) > 0 && inside(next) <= 0) {
                const float share = inside(pixel) / (inside(pixel) - inside(next));
                points.push_back(geometry.toUm(cv::Point2f(pixel) + cv::Point2f(step) * share));
            }
        }
    }
    return points;
}

/// Blur makes the tiniest speck 2.5 sigmas wide, rounds off the corners of larger dust, and
/// spreads the thin outline of a film outward.
float sizeBeforeBlur(float measuredUm, float blurUm, bool isSolid) {
    const float sigmas = measuredUm / blurUm;
    // A mark that measures this many sigmas of the blur has its true size.
    constexpr float trueSizeSigmas = 3.5F;
    // A smaller mark is shrunk by this much for each µm that it falls short, up to a limit. Both are
    // empirical: larger values would drop real specks under the smallest defect size.
    constexpr float speckShrinkRate = 1.2F;
    constexpr float mostShrinkUm = 0.6F;
    if (sigmas < trueSizeSigmas) {
        return measuredUm - std::min(blurUm * (trueSizeSigmas - sigmas) * speckShrinkRate, mostShrinkUm);
    }
    // Larger dust is grown by this much for each µm beyond, up to a limit. Both are empirical: larger values
    // would fail dust that is just within a size limit.
    constexpr float dustGrowthRate = 0.15F;
    constexpr float mostGrowthUm = 0.5F;
    // A film measures too large, so it is shrunk by this share of what dust would be grown by.
    constexpr float filmShrinkShare = 0.6F;
    return measuredUm + (isSolid ? 1.F : -filmShrinkShare) *
                            std::min(blurUm * (sigmas - trueSizeSigmas) * dustGrowthRate, mostGrowthUm);
}

} // namespace

cv::Mat1b filled(const std::vector<cv::Point>& mark, cv::Rect box) {
    cv::Mat1b mask = cv::Mat1b::zeros(box.size());
    cv::drawContours(mask, std::vector(1, mark), 0, 255, cv::FILLED, cv::LINE_8, cv::noArray(), 0, -box.tl());
    return mask;
}

std::vector<std::vector<cv::Point>> findMarks(const ContrastMap& map) {
    return map.isBlank() ? std::vector<std::vector<cv::Point>>{} : marksOf(map, insideness(map));
}

Flaw defectAlong(const std::vector<cv::Point2f>& places) {
    Flaw defect{.nearestUm = std::numeric_limits<float>::max()};
    float radius = 0;
    cv::minEnclosingCircle(places, defect.center, radius);
    defect.sizeUm = 2 * radius;
    for (const auto point : places) {
        const float distance = std::hypot(point.x, point.y);
        defect.nearestUm = std::min(defect.nearestUm, distance);
        defect.farthestUm = std::max(defect.farthestUm, distance);
    }
    return defect;
}

std::vector<Flaw> findDefects(const ContrastMap& map) {
    if (map.isBlank()) {
        return {};
    }
    const auto inside = insideness(map);
    std::vector<Flaw> defects;
    // Solid dust has a mean contrast above this share of its peak. A film is faint inside its outline.
    constexpr double solidShare = 0.5;
    for (const auto& mark : marksOf(map, inside)) {
        auto defect = defectAlong(fineOutline(mark, inside, map.geometry));
        const auto box = cv::boundingRect(mark);
        const auto area = filled(mark, box);
        const bool isSolid = std::abs(cv::mean(map.contrast(box), area)[0]) >
                             solidShare * cv::norm(map.contrast(box), cv::NORM_INF, area);
        defect.sizeUm = sizeBeforeBlur(defect.sizeUm, map.blurUm, isSolid);
        if (cv::pointPolygonTest(mark, map.geometry.middle(), false) >= 0) {
            defect.nearestUm = 0;
        }
        if (defect.sizeUm >= smallestDefectUm) {
            defect.nature = natureOf(defect, mark, map);
            // Loose dirt casts some shadow, however much it glitters.
            defect.isFixed = defect.nature == Nature::Pit &&
                             cv::countNonZero(area & (map.contrast(box) < -map.threshold)) == 0;
            defects.push_back(defect);
        }
    }
    return defects;
}

} // namespace ferrule::imaging
