#include "imaging/patch.h"

namespace ferrule::imaging {

cv::Mat1b PatchGeometry::ring(float innerUm, float outerUm) const {
    cv::Mat1b mask(size());
    for (int y = 0; y < mask.rows; ++y) {
        for (int x = 0; x < mask.cols; ++x) {
            const auto place = toUm(cv::Point(x, y));
            const float squared = place.dot(place);
            mask(y, x) = squared >= innerUm * innerUm && squared <= outerUm * outerUm ? 255 : 0;
        }
    }
    return mask;
}

cv::Mat1b PatchGeometry::disc(float radiusUm) const {
    return PatchGeometry{umPerPx, static_cast<int>(radiusUm / umPerPx)}.ring(0, radiusUm);
}

cv::Mat1f samplePatch(const Pyramid& pyramid, const Outline& outline, PatchGeometry geometry) {
    const int level = pyramid.levelFor(geometry.umPerPx / outline.umPerPx(), 1);
    const cv::Matx22f axes = outline.axes * (geometry.umPerPx / rimUm / Pyramid::shrinkage(level));
    const auto center = Pyramid::toLevel(outline.center, level);
    const auto reach = cv::Point2f(std::abs(axes(0, 0)) + std::abs(axes(0, 1)),
                                   std::abs(axes(1, 0)) + std::abs(axes(1, 1))) *
                           geometry.half +
                       cv::Point2f(4, 4);
    const auto region = cv::Rect(center - reach, center + reach) & cv::Rect({}, pyramid[level].size());
    if (region.empty()) {
        return cv::Mat1f::zeros(geometry.size());
    }
    cv::Mat1f source;
    pyramid[level](region).convertTo(source, CV_32F);
    if (const double shrink = std::sqrt(cv::determinant(axes)); shrink > 1.2) {
        cv::GaussianBlur(source, source, {5, 5}, 0.4 * std::sqrt(shrink * shrink - 1));
    }
    const auto origin = center - cv::Point2f(region.tl()) - axes * geometry.middle();
    const cv::Matx23f toSource(axes(0, 0), axes(0, 1), origin.x, axes(1, 0), axes(1, 1), origin.y);
    cv::Mat1f patch;
    cv::warpAffine(source, patch, toSource, geometry.size(), cv::INTER_CUBIC | cv::WARP_INVERSE_MAP,
                   cv::BORDER_REPLICATE);
    return patch;
}

cv::Mat1f logBrightness(const cv::Mat1f& patch) {
    cv::Mat1f result;
    cv::log(cv::max(patch, 2.0), result);
    return result;
}

cv::Mat1f contrastOf(const cv::Mat1f& logPatch, const cv::Mat1f& logClean, const cv::Mat1b& where) {
    cv::Mat1f contrast;
    cv::exp(logPatch - logClean, contrast);
    contrast -= 1;
    contrast.setTo(0, ~where);
    return contrast;
}

} // namespace ferrule::imaging
