#pragma once

#include "core/units.h"

#include <opencv2/core.hpp>

namespace ferrule::imaging {

/// The radius of the cladding, which is the same on every fiber and so gives a picture its scale.
constexpr auto rimUm = static_cast<float>(claddingRadius.value);

/// A fiber's edge in a picture. It is an ellipse, as pixels need not be square.
struct Outline {
    cv::Point2f center;
    cv::Matx22f axes; ///< Takes the unit circle to the edge.

    static Outline circle(cv::Point2f center, float radius) { return {center, {radius, 0, 0, radius}}; }

    [[nodiscard]] float radius() const { return std::sqrt(static_cast<float>(cv::determinant(axes))); }
    [[nodiscard]] float umPerPx() const { return rimUm / radius(); }

    [[nodiscard]] Outline movedBy(cv::Point2f shift) const { return {center + shift, axes}; }

    [[nodiscard]] bool isSameAs(const Outline& other) const {
        // Two fits of one rim differ by less than this share of its radius, even if one took in the glue
        // line.
        constexpr float slackShare = 0.15F;
        const float slack = slackShare * radius();
        return cv::norm(center - other.center) < slack && std::abs(radius() - other.radius()) < slack;
    }

    /// Whether both can be fibers of one plug.
    [[nodiscard]] bool hasSizeOf(const Outline& other) const {
        // Their sizes may differ by this share, because an outline may take in the glue line.
        constexpr float sizeTolerance = 0.07F;
        return std::abs(radius() / other.radius() - 1) < sizeTolerance;
    }

    [[nodiscard]] bool differsFrom(const cv::Matx22f& shape, double share) const {
        return cv::norm(axes - shape, cv::NORM_INF) > share * shape(0, 0);
    }

    /// The pixel of a place on the face, given in µm from the fiber's center.
    [[nodiscard]] cv::Point2f toPixel(cv::Point2f um) const { return center + axes * (um / rimUm); }
    [[nodiscard]] cv::Point2f toUm(cv::Point2f pixel) const { return axes.inv() * (pixel - center) * rimUm; }

    /// How far a circle of this radius on the face reaches in pixels, across and down.
    [[nodiscard]] cv::Point2f reach(float radiusUm) const {
        return cv::Point2f(std::hypot(axes(0, 0), axes(0, 1)), std::hypot(axes(1, 0), axes(1, 1))) *
               (radiusUm / rimUm);
    }

    /// Whether a picture holds all of the face within this radius.
    [[nodiscard]] bool fits(cv::Size picture, float radiusUm) const {
        const auto low = center - reach(radiusUm);
        const auto high = center + reach(radiusUm);
        return low.x >= -0.5F && low.y >= -0.5F && high.x <= static_cast<float>(picture.width) - 0.5F &&
               high.y <= static_cast<float>(picture.height) - 0.5F;
    }
};

} // namespace ferrule::imaging
