#include "tests/support/label_pictures.h"

#include <ZXing/BitMatrix.h>
#include <ZXing/MultiFormatWriter.h>
#include <opencv2/imgproc.hpp>

namespace ferrule::test {
namespace {

constexpr int side = 160;
constexpr int margin = 40;

cv::Mat1b flatLabel(const DrawnLabel& it) {
    using Format = ZXing::BarcodeFormat;
    const bool linear = it.format == Format::Code128 || it.format == Format::Code39;
    const auto matrix =
        ZXing::MultiFormatWriter(it.format).setMargin(0).encode(it.text, linear ? 4 * side : side, side);
    cv::Mat1b label(matrix.height() + 2 * margin, matrix.width() + 2 * margin, 225);
    for (int y = 0; y < matrix.height(); ++y) {
        for (int x = 0; x < matrix.width(); ++x) {
            label(y + margin, x + margin) =
                matrix.get(x, it.isSmudged ? (y / 6 * 42 + y % 6) % side : y) ? 30 : 225;
        }
    }
    return label;
}

/// Seen from the side of a cable that runs from left to right, and darker where it turns away.
cv::Mat1b wrapped(const cv::Mat1b& flat, double degrees) {
    const double radius = side / 2.0 / (degrees * CV_PI / 180);
    cv::Mat1b seen(cvFloor(2 * radius * std::sin(std::min(CV_PI / 2, flat.rows / 2.0 / radius))), flat.cols);
    for (int y = 0; y < seen.rows; ++y) {
        const double angle = std::asin((y + 0.5 - seen.rows / 2.0) / radius);
        seen.row(y) = flat.row(std::clamp(cvFloor(flat.rows / 2.0 + radius * angle), 0, flat.rows - 1)) *
                      (0.7 + 0.3 * std::cos(angle));
    }
    return seen;
}

} // namespace

cv::Mat1b photographOf(const std::vector<DrawnLabel>& labels) {
    cv::Mat1b frame(720, 1280, 120);
    for (const auto& it : labels) {
        const auto label = it.wrapDegrees > 0 ? wrapped(flatLabel(it), it.wrapDegrees) : flatLabel(it);
        const cv::Point2d middle(label.cols / 2.0, label.rows / 2.0);
        cv::Mat1d pose = cv::getRotationMatrix2D(middle, it.tiltDegrees, 1);
        pose(0, 2) += it.place.x - middle.x;
        pose(1, 2) += it.place.y - middle.y;
        cv::warpAffine(label, frame, pose, frame.size(), cv::INTER_LINEAR, cv::BORDER_TRANSPARENT);
    }
    cv::GaussianBlur(frame, frame, {}, 0.8);
    return frame;
}

} // namespace ferrule::test
