#include "imaging/overlay/overlay.h"

#include "core/text.h"

#include <opencv2/imgproc.hpp>

namespace ferrule::imaging {
namespace {

constexpr int fractionBits = 4;
const cv::Scalar zoneColor(255, 200, 110);
const cv::Scalar passColor(183, 224, 95);
const cv::Scalar noticeColor(66, 228, 240);
const cv::Scalar failColor(40, 70, 255);

cv::Point fine(cv::Point2d point) {
    return point * std::ldexp(1.0, fractionBits);
}

cv::Scalar colorOf(Verdict verdict) {
    if (verdict == Verdict::Retake) {
        return noticeColor;
    }
    return verdict == Verdict::Pass ? passColor : failColor;
}

/// Draws one fiber's marks on a canvas that shows the picture moved and enlarged.
struct FiberPainter {
    cv::Mat3b& canvas;
    const FiberGrade& fiber;
    cv::Point2d center; ///< The fiber's, on the canvas.
    cv::Point2d zoom;

    [[nodiscard]] cv::Point2d place(PixelPoint pixel) const {
        return center +
               cv::Point2d((pixel.x - fiber.center->x) * zoom.x, (pixel.y - fiber.center->y) * zoom.y);
    }
    [[nodiscard]] cv::Point2d reach(double radiusUm) const {
        return cv::Point2d(fiber.radiusXPx * zoom.x, fiber.radiusYPx * zoom.y) *
               (radiusUm / claddingRadius.value);
    }
    [[nodiscard]] int stroke() const { return std::max(1, cvRound(reach(0.7).x)); }

    void ring(cv::Point2d middle, double radiusUm, const cv::Scalar& color, int thickness) const {
        cv::ellipse(canvas, fine(middle), fine(reach(radiusUm)), 0, 0, 360, color, thickness, cv::LINE_AA,
                    fractionBits);
    }

    /// Marks keep clear of their finding, which stays visible.
    void mark(const Finding& finding) const {
        const auto& color = finding.fails ? failColor : noticeColor;
        const double clearanceUm = finding.size.value / 2 + 2;
        if (finding.path.size() < 2) {
            ring(place(finding.center), clearanceUm, color, stroke());
            return;
        }
        const auto chord = place(finding.path.back()) - place(finding.path.front());
        const auto aside = cv::Point2d(-chord.y, chord.x) * (reach(clearanceUm).x / (cv::norm(chord) + 1e-9));
        std::vector<cv::Point> frame;
        for (const auto point : finding.path) {
            frame.push_back(fine(place(point) + aside));
            frame.insert(frame.begin(), fine(place(point) - aside));
        }
        cv::polylines(canvas, frame, true, color, stroke(), cv::LINE_AA, fractionBits);
    }

    void paint(const Grade& grade) const {
        for (const auto& zone : grade.zones) {
            ring(center, zone.outerDiameter.value / 2, zoneColor, std::max(1, stroke() / 2));
        }
        for (const auto& finding : fiber.findings) {
            mark(finding);
        }
    }

    void caption() const {
        const auto text =
            (fiber.position ? std::to_string(*fiber.position) + " " : "") + upperCase(nameOf(fiber.verdict));
        const double scale = std::max(0.4, reach(0.65).x);
        const int thickness = std::max(1, cvRound(1.8 * scale));
        const auto size = cv::getTextSize(text, cv::FONT_HERSHEY_SIMPLEX, scale, thickness, nullptr);
        const int pad = size.height / 3;
        const cv::Point origin(cvRound(center.x) - size.width / 2,
                               std::max(cvRound(center.y - reach(74).y), size.height + pad));
        cv::rectangle(canvas, origin + cv::Point(-pad, pad),
                      origin + cv::Point(size.width + pad, -size.height - pad), cv::Scalar::all(16),
                      cv::FILLED);
        cv::putText(canvas, text, origin, cv::FONT_HERSHEY_SIMPLEX, scale, colorOf(fiber.verdict), thickness,
                    cv::LINE_AA);
    }
};

} // namespace

cv::Mat3b drawOverlay(const cv::Mat1b& picture, const Grade& grade) {
    cv::Mat3b canvas;
    cv::cvtColor(picture, canvas, cv::COLOR_GRAY2BGR);
    for (const auto& fiber : grade.fibers) {
        if (fiber.center) {
            const FiberPainter painter{canvas, fiber, {fiber.center->x, fiber.center->y}, {1, 1}};
            painter.ring(painter.center, claddingRadius.value + 3, colorOf(fiber.verdict),
                         2 * painter.stroke());
            painter.paint(grade);
            painter.caption();
        }
    }
    const auto found =
        std::ranges::find_if(grade.fibers, [](const FiberGrade& it) { return it.center.has_value(); });
    if (found != grade.fibers.end()) {
        for (const auto& debris : grade.debris) {
            FiberPainter{canvas, *found, {found->center->x, found->center->y}, {1, 1}}.mark(debris);
        }
    }
    if (grade.isLensed && grade.scale) {
        // A lens has no fiber, so the marks are sized by one that would fit its scale.
        const double radiusPx = claddingRadius.value / grade.scale->value;
        const FiberGrade forScale{.center = PixelPoint{}, .radiusXPx = radiusPx, .radiusYPx = radiusPx};
        for (const auto& debris : grade.debris) {
            FiberPainter{canvas, forScale, {0, 0}, {1, 1}}.mark(debris);
        }
    }
    return canvas;
}

cv::Mat3b drawFiber(const cv::Mat1b& picture, const Grade& grade, std::size_t fiber, int side, Marks marks) {
    if (fiber >= grade.fibers.size() || !grade.fibers[fiber].center || grade.zones.empty()) {
        return {};
    }
    const auto& shown = grade.fibers[fiber];
    const double shownUm = std::max(grade.zones.back().outerDiameter.value, 2 * claddingRadius.value) + 24;
    const double radius = side / shownUm * claddingRadius.value;
    const cv::Point2d zoom(radius / shown.radiusXPx, radius / shown.radiusYPx);
    const cv::Point2d middle((side - 1) / 2.0, (side - 1) / 2.0);
    const cv::Matx23d enlarge(zoom.x, 0, middle.x - zoom.x * shown.center->x, 0, zoom.y,
                              middle.y - zoom.y * shown.center->y);
    cv::Mat1b gray;
    cv::warpAffine(picture, gray, enlarge, {side, side}, cv::INTER_CUBIC);
    cv::Mat3b canvas;
    cv::cvtColor(gray, canvas, cv::COLOR_GRAY2BGR);
    if (marks == Marks::Drawn) {
        FiberPainter{canvas, shown, middle, zoom}.paint(grade);
    }
    return canvas;
}

} // namespace ferrule::imaging
