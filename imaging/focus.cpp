#include "imaging/focus.h"

#include "imaging/statistics.h"

#include <array>

namespace ferrule::imaging {
namespace {

constexpr int sectors = 16;
constexpr int raysPerSector = 9;
constexpr int directions = 4;
constexpr float stepUm = 0.4F;
constexpr int halfLength = 25;
constexpr float fineUm = 0.6F; // Enough smoothing that noise does not pass for a sharp edge.
constexpr float coarseUm = 2.2F;
constexpr float hopelessUm = 9;

/// The median brightness across the rim within one sector; empty if the picture's edge cuts the sector.
cv::Mat1f rimProfile(const Pyramid& pyramid, const Outline& outline, int sector) {
    const int level = pyramid.levelFor(outline.radius(), 100);
    const cv::Rect2f frame({0, 0}, cv::Size2f(pyramid.size()));
    std::array<cv::Point2f, raysPerSector> starts;
    std::array<cv::Point2f, raysPerSector> steps;
    for (int ray = 0; ray < raysPerSector; ++ray) {
        const auto unit = bearing(sector * raysPerSector + ray, sectors * raysPerSector);
        if (!frame.contains(outline.toPixel(unit * (rimUm + 2)))) {
            return {};
        }
        starts[ray] = Pyramid::toLevel(outline.toPixel(unit * rimUm), level);
        steps[ray] = Pyramid::toLevel(outline.toPixel(unit * (rimUm + stepUm)), level) - starts[ray];
    }
    cv::Mat1f profile(1, 2 * halfLength + 1);
    std::vector<float> values(raysPerSector);
    for (int index = 0; index < profile.cols; ++index) {
        for (int ray = 0; ray < raysPerSector; ++ray) {
            values[ray] = sampleAt(pyramid[level], starts[ray] + steps[ray] * (index - halfLength));
        }
        profile(index) = median(values);
    }
    return profile;
}

float steepestSlope(const cv::Mat1f& profile, float smoothingUm) {
    const int reach = cvCeil(3 * smoothingUm / stepUm);
    const cv::Mat1f weights = cv::getGaussianKernel(2 * reach + 1, smoothingUm / stepUm, CV_32F);
    const int nearRim = cvRound(2.5F / stepUm);
    float steepest = 0;
    for (int index = halfLength - nearRim; index <= halfLength + nearRim; ++index) {
        float slope = 0;
        for (int offset = -reach; offset <= reach; ++offset) {
            const int at = std::clamp(index + offset, 0, profile.cols - 2);
            slope += weights(offset + reach) * (profile(at + 1) - profile(at));
        }
        steepest = std::max(steepest, std::abs(slope));
    }
    return steepest;
}

/// Smoothing flattens a sharp edge much and a blurred one little, whatever their contrast.
float blurOf(const cv::Mat1f& profile) {
    const float ratio = steepestSlope(profile, fineUm) / (steepestSlope(profile, coarseUm) + 1e-6F);
    const float squared = ratio * ratio;
    if (squared <= 1) {
        return hopelessUm;
    }
    const float variance = (coarseUm * coarseUm - squared * fineUm * fineUm) / (squared - 1);
    return std::min(std::sqrt(std::max(variance, 0.F)), hopelessUm);
}

} // namespace

RimBlur measureBlur(const Pyramid& pyramid, const Outline& outline) {
    std::vector<float> all;
    std::array<std::vector<float>, directions> byDirection;
    for (int sector = 0; sector < sectors; ++sector) {
        if (const auto profile = rimProfile(pyramid, outline, sector); !profile.empty()) {
            all.push_back(blurOf(profile));
            byDirection[(sector + 1) / 2 % directions].push_back(all.back());
        }
    }
    RimBlur blur{all.empty() ? hopelessUm : median(all)};
    blur.worst = blur.typical;
    for (auto& direction : byDirection) {
        // Grains that touch the rim blunt it in places, so the sharper sectors speak for a direction.
        blur.worst = std::max(blur.worst, quantile(direction, 0.33F));
    }
    return blur;
}

} // namespace ferrule::imaging
