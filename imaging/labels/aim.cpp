#include "imaging/labels/aim.h"

#include <opencv2/imgproc.hpp>

namespace ferrule::imaging {
namespace {

/// A label under the cross is taken after this many frames. In only one, the camera may just be passing it.
constexpr int framesToTake = 2;
/// A lone label beside the cross must hold still for longer, as the technician may still be moving to
/// another.
constexpr int framesToTakeAside = 4;
/// After this many steady frames with no clear choice, the technician is asked to pick.
constexpr int framesToAsk = 15;

/// A code within this share of the frame's longer side from the cross is aimed at.
constexpr double onTarget = 0.015;
/// Every other label must be this share of the longer side from the cross, or a tremor could change the
/// choice.
constexpr double clearOfTarget = 0.04;
/// A code that moves less than this share of the longer side between frames is held still.
constexpr double steady = 0.02;

/// How far an outline is from the frame's middle, as a share of the longer side. 0 if the middle is inside
/// it.
double distanceOf(const std::vector<cv::Point2f>& outline, cv::Size size) {
    return std::max(0.0, -cv::pointPolygonTest(outline, cv::Point2f(cv::Point(size)) / 2, true)) /
           std::max(size.width, size.height);
}

} // namespace

std::optional<AimedLabels> Aim::see(const LabelView& view) {
    auto codes = view.codes;
    if (codes.empty()) {
        return std::nullopt; // A blurred frame is no sign that the aim has changed.
    }
    const auto distance = [&](const PlacedCode& it) { return distanceOf(it.outline, view.size); };
    std::ranges::stable_sort(codes, {}, distance);
    AimedLabels labels;
    double toRival = 1;
    for (const auto& code : codes) {
        if (std::ranges::count(labels.texts, code.code.text) == 0) {
            if (labels.texts.size() == 1) {
                toRival = distance(code);
            }
            labels.texts.push_back(code.code.text);
        }
    }
    const auto& nearest = codes.front();
    const auto place = (nearest.outline[0] + nearest.outline[2]) / 2;
    const bool isSame = std::exchange(text_, nearest.code.text) == nearest.code.text;
    const bool isSteady =
        cv::norm(std::exchange(place_, place) - place) < steady * std::max(view.size.width, view.size.height);
    const bool isAimedAt = distance(nearest) <= onTarget && toRival >= clearOfTarget;
    if (!isSame || !isSteady) {
        aimedFrames_ = 0;
        steadyFrames_ = 0;
    }
    aimedFrames_ = isAimedAt ? aimedFrames_ + 1 : 0;
    ++steadyFrames_;
    // What cannot be read, and is nearer, may be the label that is meant.
    const bool isAlone =
        labels.texts.size() == 1 && std::ranges::none_of(view.unread, [&](const cv::RotatedRect& it) {
            std::vector<cv::Point2f> outline(4);
            it.points(outline.data());
            return distanceOf(outline, view.size) < distance(nearest);
        });
    if (aimedFrames_ >= framesToTake || (isAlone && steadyFrames_ >= framesToTakeAside)) {
        return AimedLabels{{text_}, true};
    }
    return steadyFrames_ >= framesToAsk ? std::optional(labels) : std::nullopt;
}

cv::Mat withCrosshair(const cv::Mat1b& frame) {
    cv::Mat picture;
    cv::cvtColor(frame, picture, cv::COLOR_GRAY2BGR);
    const int unit = std::max(1, std::max(frame.cols, frame.rows) / 200);
    const cv::Point middle(frame.cols / 2, frame.rows / 2);
    cv::drawMarker(picture, middle, {0, 0, 0}, cv::MARKER_CROSS, 30 * unit, 2 * unit);
    cv::drawMarker(picture, middle, {66, 228, 240}, cv::MARKER_CROSS, 30 * unit, unit);
    return picture;
}

} // namespace ferrule::imaging
