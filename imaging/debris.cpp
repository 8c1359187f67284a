#include "imaging/debris.h"

#include "imaging/statistics.h"

namespace ferrule::imaging {
namespace {

constexpr float smallestUm = 8; // Torn-out grains leave dark pits up to about this size.
constexpr float guideHoleUm = 400;
constexpr float darkerBy = 0.72F;

} // namespace

std::vector<Flaw> findDebris(const Pyramid& picture, const FiberGrid& grid) {
    const auto& first = grid.fibers.front().outline;
    const int level = picture.levelFor(2 / first.umPerPx(), 0.8F);
    const float umPerPx = first.umPerPx() * Pyramid::shrinkage(level);
    const auto squareOf = [&](float um) {
        return cv::Size(cvRound(um / umPerPx) | 1, cvRound(um / umPerPx) | 1);
    };

    // Black is a guide hole, or what a sweep did not cover.
    cv::Mat1b ferrule = picture[level] > 0.1 * cv::mean(picture[level])[0];
    cv::morphologyEx(ferrule, ferrule, cv::MORPH_CLOSE, cv::Mat1b::ones(squareOf(120)));
    for (const auto& fiber : grid.fibers) {
        cv::circle(ferrule, Pyramid::toLevel(fiber.outline.center, level), cvRound((rimUm + 3) / umPerPx), 0,
                   cv::FILLED);
    }
    cv::Mat1f levels;
    cv::Mat1f weights;
    cv::Mat1f light;
    picture[level].convertTo(levels, CV_32F);
    ferrule.convertTo(weights, CV_32F, 1.0 / 255);
    cv::blur(levels.mul(weights), light, squareOf(250));
    cv::blur(weights, weights, squareOf(250));
    levels = levels.mul(weights + 1e-4) / (light + 1e-2);

    std::vector<float> samples;
    for (std::size_t index = 0; index < levels.total(); index += 7) {
        if (ferrule[0][index] != 0) {
            samples.push_back(levels[0][index]);
        }
    }
    cv::Mat1b dark = (levels < darkerBy * quantile(samples, 0.08F)) & ferrule;
    cv::morphologyEx(dark, dark, cv::MORPH_OPEN, cv::Mat1b::ones(2, 2));
    std::vector<std::vector<cv::Point>> marks;
    cv::findContours(dark, marks, cv::RETR_EXTERNAL, cv::CHAIN_APPROX_SIMPLE);
    std::vector<Flaw> debris;
    for (const auto& mark : marks) {
        // A dark corner of the picture, or the edge of a guide hole, has no ferrule all round it.
        const auto box = cv::boundingRect(mark);
        if ((box & cv::Rect(1, 1, dark.cols - 2, dark.rows - 2)) != box) {
            continue;
        }
        cv::Point2f center;
        float radius = 0;
        cv::minEnclosingCircle(mark, center, radius);
        const auto place = first.toUm(Pyramid::fromLevel(center, level));
        const auto distance = static_cast<float>(cv::norm(place));
        if (const float size = (2 * radius + 1) * umPerPx; size >= smallestUm && size < guideHoleUm) {
            debris.push_back({FindingKind::Defect, place, size, distance, distance + size});
        }
    }
    return debris;
}

} // namespace ferrule::imaging
