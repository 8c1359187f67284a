// Reads labels with ZXing, which does well on flat, upright, sharp codes and misses many others. So a still
// picture is offered to it in one form after another, the plainest first, until something reads: rescaled,
// inverted, sharpened, turned, unrolled from a cable, and warped. A live frame has no time for that, and only
// the busy areas nearest to its middle are tried.

#include "imaging/labels/barcode.h"

#include "core/text.h"
#include "imaging/labels/code_patch.h"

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
/// In pixels. A larger picture is shrunk first, as every attempt takes time by its area.
constexpr int longestSide = 2400;
/// In pixels. A narrower picture cannot hold a readable code.
constexpr int shortestSide = 16;

constexpr auto squareFormats = Format::QRCode | Format::DataMatrix;
constexpr auto linearFormats = Format::Code128 | Format::Code39;

std::vector<PlacedCode> codesIn(const cv::Mat1b& picture, ZXing::BarcodeFormats formats) {
    if (std::min(picture.cols, picture.rows) < shortestSide) {
        return {};
    }
    std::vector<PlacedCode> codes;
    ZXing::DecodeHints hints;
    // ZXing 1.4.0 aborts the process when it merges the results of its own downscaling on a tilted label.
    hints.setFormats(formats).setTryDownscale(false);
    const ZXing::ImageView view(picture.data, picture.cols, picture.rows, ZXing::ImageFormat::Lum,
                                static_cast<int>(picture.step));
    // Code 39 has no checksum, so a scrap of one, or of anything striped, can read as a shorter text than
    // this.
    constexpr int shortestCode39 = 3;
    for (const auto& result : ZXing::ReadBarcodes(view, hints)) {
        const Barcode code{ZXing::ToString(result.format()), result.text()};
        const bool doubtful = result.format() == Format::Code39 && code.text.size() < shortestCode39;
        if (result.isValid() && !doubtful) {
            auto& outline = codes.emplace_back(PlacedCode{code}).outline;
            for (const auto& corner : result.position()) {
                outline.emplace_back(corner.x, corner.y);
            }
        }
    }
    return codes;
}

void addNew(const std::vector<PlacedCode>& found, std::vector<Barcode>& codes) {
    for (const auto& it : found) {
        if (std::ranges::count(codes, it.code) == 0) {
            codes.push_back(it.code);
        }
    }
}

void addCodes(const cv::Mat1b& picture, ZXing::BarcodeFormats formats, std::vector<Barcode>& codes) {
    addNew(codesIn(picture, formats), codes);
}

/// Reads one area: straightened, then inverted for light print on dark, then as if it curved round a cable.
std::vector<PlacedCode> codesAt(const cv::Mat1b& picture, const cv::RotatedRect& area, bool triesCurves) {
    const auto patch = patchOf(picture, area);
    auto codes = codesIn(patch.pixels, squareFormats | linearFormats);
    if (codes.empty()) {
        codes = codesIn(~patch.pixels, squareFormats | linearFormats);
    }
    for (auto& code : codes) {
        cv::transform(code.outline, code.outline, patch.toPicture);
    }
    // How far a code may reach round its cable to each side. A near guess is enough, so the middling ones go
    // first.
    constexpr std::array wrapDegrees{45, 60, 30, 72};
    for (const double degrees : wrapDegrees) {
        for (const bool curvesAcross : {false, true}) {
            if (!triesCurves || !codes.empty()) {
                return codes;
            }
            const auto flat = unrolled(patch.pixels, degrees, curvesAcross);
            const bool isOnDark = cv::mean(flat.row(0))[0] + cv::mean(flat.col(0))[0] < 2 * cv::mean(flat)[0];
            // Code 39 has no checksum to catch a bar that was drawn out too far.
            codes = codesIn(isOnDark ? cv::Mat1b(~flat) : flat, squareFormats | Format::Code128);
            const cv::Matx33f toPatch =
                cv::Matx33f::diag({static_cast<float>(patch.pixels.cols) / static_cast<float>(flat.cols),
                                   static_cast<float>(patch.pixels.rows) / static_cast<float>(flat.rows), 1});
            for (auto& code : codes) {
                cv::transform(code.outline, code.outline, patch.toPicture * toPatch);
            }
        }
    }
    return codes;
}

/// A copy with the codes painted over.
cv::Mat1b without(const cv::Mat1b& picture, const std::vector<PlacedCode>& codes) {
    cv::Mat1b rest = picture.clone();
    // The cover is larger than the code by this factor and this margin, so that no edge is left to look like
    // another.
    constexpr float coverGrowth = 1.1F;
    constexpr int coverMarginPx = 6;
    for (const auto& code : codes) {
        auto box = cv::minAreaRect(code.outline);
        box.size = box.size * coverGrowth + cv::Size2f(coverMarginPx, coverMarginPx);
        std::array<cv::Point2f, 4> corners;
        box.points(corners.data());
        const cv::Point beside(std::clamp(cvRound(corners[0].x), 0, rest.cols - 1),
                               std::clamp(cvRound(corners[0].y), 0, rest.rows - 1));
        cv::fillConvexPoly(rest, std::vector<cv::Point>(corners.begin(), corners.end()), picture(beside));
    }
    return rest;
}

std::vector<cv::RotatedRect> nearestAreasOf(const cv::Mat1b& picture, std::size_t most) {
    auto areas = busyAreasOf(picture);
    areas.resize(std::min(areas.size(), most));
    return areas;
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
    // An unsharp mask for the blur (sigma) of a slightly missed focus.
    constexpr int softnessPx = 2;
    cv::GaussianBlur(picture, result, {}, softnessPx);
    // The weights add up to 1, which keeps the brightness. Stronger ones would turn noise into bars.
    constexpr double pictureWeight = 2.2;
    constexpr double blurredWeight = -1.2;
    cv::addWeighted(picture, pictureWeight, result, blurredWeight, 0, result);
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
    // With this many tiles each way, a code anywhere is near the middle of one.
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

/// One of many slight warps may undo a crease. Error correction tells which.
void addCreased(const cv::Mat1b& picture, std::vector<Barcode>& codes) {
    // Bounds the time spent on a picture that holds no readable code.
    constexpr int tries = 100;
    // At this size a label's modules are still several pixels wide, and each try is quick.
    constexpr double patchSidePx = 400.0;
    for (const auto& area : nearestAreasOf(picture, 1)) {
        const auto patch = patchOf(picture, area).pixels;
        const auto sized = scaled(patch, patchSidePx / std::max(patch.cols, patch.rows));
        for (int seed = 1; seed <= tries && codes.empty(); ++seed) {
            addCodes(warped(sized, seed), squareFormats, codes);
        }
    }
}

} // namespace

std::vector<Barcode> readBarcodes(const cv::Mat1b& picture) {
    const int side = std::max(picture.cols, picture.rows);
    const cv::Mat1b base =
        side > longestSide ? scaled(picture, static_cast<double>(longestSide) / side) : picture;
    const double enlargement = side > longestSide / 2 ? 1 : 2;
    const auto all = linearFormats | squareFormats;
    std::vector<Barcode> codes;
    // Shrinking closes the gaps in coarse or dotted print, and enlarging separates fine bars.
    constexpr double halfScale = 0.5;
    constexpr double quarterScale = 0.25;
    constexpr double fineBarScale = 1.5;
    // ZXing scans for linear codes along rows and columns only. These turns, each way, bring a tilted code
    // near to one of them.
    constexpr int slightTurnDegrees = 15;
    constexpr int steepTurnDegrees = 37;
    // Bounds the time that a picture full of print takes.
    constexpr int mostStillAreas = 12;
    const std::array<std::function<void()>, 13> attempts{
        [&] { addCodes(base, all, codes); },
        [&] { addCodes(scaled(base, halfScale), all, codes); },
        [&] { addCodes(~base, all, codes); },
        [&] { addCodes(sharpened(scaled(base, enlargement)), all, codes); },
        [&] { addCodes(scaled(base, fineBarScale), all, codes); },
        [&] { addCodes(scaled(base, quarterScale), all, codes); },
        [&] { addOffCenterDataMatrix(base, codes); },
        [&] { addCodes(turned(base, slightTurnDegrees), all, codes); },
        [&] { addCodes(turned(base, -slightTurnDegrees), all, codes); },
        [&] { addCodes(turned(base, steepTurnDegrees), all, codes); },
        [&] { addCodes(turned(base, -steepTurnDegrees), all, codes); },
        [&] {
            for (const auto& area : nearestAreasOf(base, mostStillAreas)) {
                addNew(codesAt(base, area, true), codes);
            }
        },
        [&] { addCreased(base, codes); },
    };
    for (const auto& attempt : attempts) {
        if (codes.empty()) {
            attempt();
        }
    }
    return codes;
}

LabelView seeLabels(const cv::Mat1b& frame) {
    // Only this many areas nearest to the middle are read, so that the view stays live.
    constexpr std::size_t mostAreas = 6;
    // Unrolling takes up to eight more reads, so only this many of the nearest areas get it.
    constexpr std::size_t mostCurved = 2;
    // Wide bars fall apart into several areas, so linear codes are looked for in the whole frame.
    LabelView view{frame.size(), codesIn(frame, linearFormats)};
    auto rest = without(frame, view.codes);
    auto areas = nearestAreasOf(rest, mostAreas);
    for (std::size_t index = 0; index < std::min(areas.size(), 2 * mostAreas); ++index) {
        const auto area = areas[index];
        const auto codes = codesAt(rest, area, index < mostCurved);
        view.codes.insert(view.codes.end(), codes.begin(), codes.end());
        if (codes.empty()) {
            view.unread.push_back(area);
        } else if (cv::contourArea(codes.front().outline) < area.size.area() / 2) {
            // Labels that touch make one area, so what is left of it is looked at too.
            rest = without(rest, codes);
            std::ranges::copy_if(
                nearestAreasOf(rest, mostAreas), std::back_inserter(areas),
                [&](const cv::RotatedRect& it) { return area.boundingRect2f().contains(it.center); });
        }
    }
    // A square code that is very near falls apart into several areas too, so the whole frame is tried last.
    if (view.codes.empty()) {
        view.codes = codesIn(frame, squareFormats);
    }
    return view;
}

cv::Mat1b qrCodeOf(const std::string& utf8) {
    // On ZXing's scale of 0 to 8 this is QR level Q, which still reads with a quarter of the code damaged.
    constexpr int mendsAQuarter = 6;
    ZXing::MultiFormatWriter writer(Format::QRCode);
    writer.setMargin(0).setEccLevel(mendsAQuarter);
    // Some scanners type the note on the encoding as text, so it is left out for plain ASCII.
    if (!isAscii(utf8)) {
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
