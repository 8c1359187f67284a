#include "imaging/barcode.h"

#include <ZXing/BitMatrix.h>
#include <ZXing/CharacterSet.h>
#include <ZXing/MultiFormatWriter.h>
#include <ZXing/ReadBarcode.h>
#include <opencv2/imgproc.hpp>

#include <array>
#include <functional>

namespace ferrule::imaging {
namespace {

using Format = ZXing::BarcodeFormat;
constexpr int longestSide = 2400;
constexpr int shortestSide = 16;

void addCodes(const cv::Mat1b& picture, ZXing::BarcodeFormats formats, std::vector<Barcode>& codes) {
    if (std::min(picture.cols, picture.rows) < shortestSide) {
        return;
    }
    ZXing::DecodeHints hints;
    // ZXing 1.4.0 aborts the process when it merges the results of its own downscaling on a tilted label.
    hints.setFormats(formats).setTryDownscale(false);
    const ZXing::ImageView view(picture.data, picture.cols, picture.rows, ZXing::ImageFormat::Lum,
                                static_cast<int>(picture.step));
    for (const auto& result : ZXing::ReadBarcodes(view, hints)) {
        const Barcode code{ZXing::ToString(result.format()), result.text()};
        // Code 39 has no checksum, so a scrap of one, or of anything striped, can read as a short code.
        const bool doubtful = result.format() == Format::Code39 && code.text.size() < 3;
        if (result.isValid() && !doubtful && std::ranges::find(codes, code) == codes.end()) {
            codes.push_back(code);
        }
    }
}

cv::Mat1b scaled(const cv::Mat1b& picture, double factor) {
    cv::Mat1b result;
    const cv::Size size(std::max(1, cvRound(picture.cols * factor)),
                        std::max(1, cvRound(picture.rows * factor)));
    cv::resize(picture, result, size, 0, 0, factor < 1 ? cv::INTER_AREA : cv::INTER_CUBIC);
    return result;
}

cv::Mat1b sharpened(const cv::Mat1b& picture) {
    cv::Mat1b result;
    cv::GaussianBlur(picture, result, {}, 2);
    cv::addWeighted(picture, 2.2, result, -1.2, 0, result);
    return result;
}

cv::Mat1b turned(const cv::Mat1b& picture, double degrees) {
    const cv::Point2f middle = cv::Point2f(cv::Point(picture.size())) / 2;
    const auto bounds = cv::RotatedRect(middle, picture.size(), static_cast<float>(degrees)).boundingRect();
    cv::Mat1d turn = cv::getRotationMatrix2D(middle, degrees, 1);
    turn(0, 2) -= bounds.x;
    turn(1, 2) -= bounds.y;
    cv::Mat1b result;
    cv::warpAffine(picture, result, turn, bounds.size(), cv::INTER_LINEAR, cv::BORDER_REPLICATE);
    return result;
}

/// ZXing looks for a Data Matrix code only from the middle of what it is given.
void addOffCenterDataMatrix(const cv::Mat1b& picture, std::vector<Barcode>& codes) {
    constexpr int steps = 5;
    const cv::Size tile = picture.size() / 2;
    cv::Mat1b padded;
    cv::copyMakeBorder(picture, padded, tile.height / 4, tile.height / 4, tile.width / 4, tile.width / 4,
                       cv::BORDER_REPLICATE);
    for (int index = 0; index < steps * steps; ++index) {
        const cv::Point corner((padded.cols - tile.width) * (index % steps) / (steps - 1),
                               (padded.rows - tile.height) * (index / steps) / (steps - 1));
        addCodes(padded(cv::Rect(corner, tile)), Format::DataMatrix, codes);
    }
}

} // namespace

std::vector<Barcode> readBarcodes(const cv::Mat1b& picture) {
    const int side = std::max(picture.cols, picture.rows);
    const cv::Mat1b base =
        side > longestSide ? scaled(picture, static_cast<double>(longestSide) / side) : picture;
    const double enlargement = side > longestSide / 2 ? 1 : 2;
    const auto linear = Format::Code128 | Format::Code39;
    const auto all = linear | Format::QRCode | Format::DataMatrix;
    std::vector<Barcode> codes;
    const std::array<std::function<void()>, 11> attempts{
        [&] { addCodes(base, all, codes); },
        [&] { addCodes(scaled(base, 0.5), all, codes); },
        [&] { addCodes(~base, all, codes); },
        [&] { addCodes(sharpened(scaled(base, enlargement)), all, codes); },
        [&] { addCodes(scaled(base, 1.5), all, codes); },
        [&] { addCodes(scaled(base, 0.25), all, codes); },
        [&] { addOffCenterDataMatrix(base, codes); },
        [&] { addCodes(turned(base, 15), all, codes); },
        [&] { addCodes(turned(base, -15), all, codes); },
        [&] { addCodes(turned(base, 37), all, codes); },
        [&] { addCodes(turned(base, -37), all, codes); },
    };
    for (const auto& attempt : attempts) {
        if (codes.empty()) {
            attempt();
        }
    }
    return codes;
}

cv::Mat1b qrCodeOf(const std::string& utf8) {
    constexpr int mendsAQuarter = 6;
    ZXing::MultiFormatWriter writer(Format::QRCode);
    writer.setMargin(0).setEccLevel(mendsAQuarter);
    // Some scanners type the note on the encoding as text, so it is left out where ASCII does.
    if (std::ranges::any_of(utf8, [](unsigned char it) { return it > 127; })) {
        writer.setEncoding(ZXing::CharacterSet::UTF8);
    }
    const auto bits = writer.encode(utf8, 0, 0);
    cv::Mat1b code(bits.height(), bits.width());
    for (int y = 0; y < code.rows; ++y) {
        for (int x = 0; x < code.cols; ++x) {
            code(y, x) = bits.get(x, y) ? 0 : 255;
        }
    }
    return code;
}

} // namespace ferrule::imaging
