#pragma once

#include "core/grade.h"

#include <opencv2/core.hpp>

namespace ferrule::imaging {

/// Converts between µm on the face and pixels in a grade's picture, around one fiber that was found.
struct FiberFrame {
    cv::Point2f center;
    cv::Matx22f pixelsPerUm; ///< Takes a step along the row and one across it to pixels.

    FiberFrame(const Grade& grade, const FiberGrade& fiber, bool mirrored = false);

    [[nodiscard]] cv::Point2f toPixel(cv::Point2f um) const { return center + pixelsPerUm * um; }
    [[nodiscard]] cv::Point2f toUm(PixelPoint pixel) const {
        return pixelsPerUm.inv() * (cv::Point2f(cv::Point2d(pixel.x, pixel.y)) - center);
    }
};

} // namespace ferrule::imaging
