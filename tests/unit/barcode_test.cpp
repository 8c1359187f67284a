#include "imaging/barcode.h"

#include <ZXing/BitMatrix.h>
#include <ZXing/MultiFormatWriter.h>
#include <catch2/catch.hpp>
#include <opencv2/imgproc.hpp>

using namespace ferrule::imaging;
using Format = ZXing::BarcodeFormat;

namespace {

const std::string text = "P1-L01-A07";

/// A label in a camera's 1280x720 frame.
cv::Mat1b photograph(Format format, double degrees, cv::Point2d place = {640, 360}) {
    const bool linear = format == Format::Code128 || format == Format::Code39;
    const auto matrix = ZXing::MultiFormatWriter(format).setMargin(0).encode(text, linear ? 640 : 160, 160);
    cv::Mat1b label(matrix.height() + 80, matrix.width() + 80, 225);
    for (int y = 0; y < matrix.height(); ++y) {
        for (int x = 0; x < matrix.width(); ++x) {
            label(y + 40, x + 40) = matrix.get(x, y) ? 30 : 225;
        }
    }
    const cv::Point2d middle(label.cols / 2.0, label.rows / 2.0);
    cv::Mat1d pose = cv::getRotationMatrix2D(middle, degrees, 1);
    pose(0, 2) += place.x - middle.x;
    pose(1, 2) += place.y - middle.y;
    cv::Mat1b frame;
    cv::warpAffine(label, frame, pose, {1280, 720}, cv::INTER_LINEAR, cv::BORDER_CONSTANT, 120);
    cv::GaussianBlur(frame, frame, {}, 0.8);
    return frame;
}

} // namespace

TEST_CASE("Each kind of label is read, dark on light or light on dark") {
    const auto format = GENERATE(Format::Code128, Format::Code39, Format::QRCode, Format::DataMatrix);
    const std::vector<Barcode> expected{{ZXing::ToString(format), text}};
    CHECK(readBarcodes(photograph(format, 3)) == expected);
    CHECK(readBarcodes(~photograph(format, 3)) == expected);
}

TEST_CASE("Tilted Code 128 labels are read, where ZXing's default hints abort") {
    for (int degrees = -45; degrees <= 45; degrees += std::abs(degrees) <= 13 ? 1 : 8) {
        CAPTURE(degrees);
        CHECK(readBarcodes(
                  photograph(Format::Code128, degrees, {640.0 + degrees, 360.0 + 3 * (degrees % 13)})) ==
              std::vector<Barcode>{{"Code128", text}});
    }
}

TEST_CASE("A Data Matrix code is read off center") {
    const auto place = GENERATE(cv::Point2d(200, 150), cv::Point2d(1050, 560), cv::Point2d(400, 540));
    CHECK(readBarcodes(photograph(Format::DataMatrix, 8, place)) ==
          std::vector<Barcode>{{"DataMatrix", text}});
}

TEST_CASE("No code is invented") {
    cv::Mat1b noise(300, 400);
    cv::RNG(1).fill(noise, cv::RNG::UNIFORM, 0, 256);
    CHECK(readBarcodes(noise).empty());
    CHECK(readBarcodes(cv::Mat1b(1, 1, 128)).empty());
}
