#pragma once

#include "imaging/locate/patch.h"

namespace ferrule::imaging {

/// How far each pixel of a patch differs from a clean face, with the scale, noise and blur needed to judge
/// that.
struct ContrastMap {
    cv::Mat1f contrast;
    PatchGeometry geometry;
    float threshold = 0; ///< The least contrast that is not noise.
    float blurUm = 0;    ///< The blur of the optics and of our own smoothing together.

    [[nodiscard]] bool isBlank() const { return cv::norm(contrast, cv::NORM_INF) < threshold; }
};

/// The outlines of everything that stands out, darker or brighter. Each mark includes whatever it encloses,
/// since oil shows only as an outline with fringes.
[[nodiscard]] std::vector<std::vector<cv::Point>> findMarks(const ContrastMap& map);

/// A mask of `box` that is 255 inside the mark.
[[nodiscard]] cv::Mat1b filled(const std::vector<cv::Point>& mark, cv::Rect box);

/// The defect that holds these places, which are in µm.
[[nodiscard]] Flaw defectAlong(const std::vector<cv::Point2f>& places);

/// Every mark, sized by the smallest circle that holds it.
[[nodiscard]] std::vector<Flaw> findDefects(const ContrastMap& map);

} // namespace ferrule::imaging
