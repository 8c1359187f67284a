#pragma once

#include <ZXing/BarcodeFormat.h>
#include <opencv2/core/mat.hpp>

#include <string>
#include <vector>

namespace ferrule::test {

struct DrawnLabel {
    std::string text;
    ZXing::BarcodeFormat format = ZXing::BarcodeFormat::QRCode;
    cv::Point2d place{640, 360};
    double tiltDegrees = 0;
    double wrapDegrees = 0; ///< How far round its cable the code reaches, to each side.
    bool isSmudged = false;
};

/// A label camera's frame of 1280×720.
[[nodiscard]] cv::Mat1b photographOf(const std::vector<DrawnLabel>& labels);

} // namespace ferrule::test
