#include "imaging/grade/fiber_frame.h"

#include "imaging/locate/known_ferrules.h"

namespace ferrule::imaging {
namespace {

/// A step of 1 µm along the rows. Multiplied by `stretch`, the pixels per µm across and down, it is in
/// pixels.
cv::Point2d rowDirectionOf(const Grade& grade, cv::Point2d stretch) {
    const auto onFace = [&](const FiberGrade& it) {
        return cv::Point2d(it.center->x / stretch.x, it.center->y / stretch.y);
    };
    // In pitches. This allows for an error of scale, and is less than two pitches in the catalog differ by.
    constexpr double pitchSlack = 0.15;
    cv::Point2d along(1, 0);
    int mostPitches = 0;
    // A grade does not record its pitch, so the one that fits the most fibers is taken.
    for (const double pitchUm : knownPitchesUm()) {
        cv::Point2d steps;
        int pitches = 0;
        for (std::size_t index = 1; index < grade.fibers.size(); ++index) {
            const auto& one = grade.fibers[index - 1];
            const auto& next = grade.fibers[index];
            const int apart = one.position && next.position ? *next.position - *one.position : 1;
            // Two fibers are in one row if they are as many pitches apart as their numbers say.
            if (one.center && next.center &&
                std::abs(cv::norm(onFace(next) - onFace(one)) / pitchUm - apart) < pitchSlack) {
                steps += onFace(next) - onFace(one);
                pitches += apart;
            }
        }
        if (pitches > mostPitches) {
            mostPitches = pitches;
            along = steps / (pitches * pitchUm);
        }
    }
    return along;
}

} // namespace

FiberFrame::FiberFrame(const Grade& grade, const FiberGrade& fiber, bool mirrored)
    : center(cv::Point2d(fiber.center->x, fiber.center->y)) {
    const cv::Point2d stretch(fiber.radiusXPx / claddingRadius.value, fiber.radiusYPx / claddingRadius.value);
    const auto along = rowDirectionOf(grade, stretch);
    const auto across = cv::Point2d(-along.y, along.x) * (mirrored ? -1 : 1);
    pixelsPerUm =
        cv::Matx22d(along.x * stretch.x, across.x * stretch.x, along.y * stretch.y, across.y * stretch.y);
}

} // namespace ferrule::imaging
