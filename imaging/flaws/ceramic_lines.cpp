// A scratch on ceramic is thin, nearly straight and not black. So the marks are split into their thick parts
// and the thin rest, and straight lines are looked for in the rest. Lint is thick or black, and the outline
// of a drop turns in a circle, so both stay defects.

#include "imaging/flaws/ceramic_lines.h"

#include "imaging/locate/statistics.h"

#include <opencv2/imgproc.hpp>

#include <algorithm>

namespace ferrule::imaging {
namespace {

/// A mark that holds a disc of this radius is too thick for one scratch.
constexpr float thickRadiusUm = 2.9F;
/// A straight piece of this length is not part of a small drop's outline, or of a wavy thread.
constexpr float straightPieceUm = 30;
/// A line that takes more of the light lies on the ferrule, and is not cut into it.
constexpr float darkestCeramicLine = -0.58F;
/// A line is followed down to this share of the threshold, so that a faint one does not fall apart.
constexpr float lineThresholdShare = 0.5F;
/// The outline of a drop that reaches zone D has a smaller radius than this. Scratches bend less.
constexpr float widestDropUm = 135;

/// Whether the places lie on a circle that is too tight for a scratch, and go some way round it.
bool followsADrop(const std::vector<cv::Point>& places, float umPerPx) {
    const auto middle = cv::Point2d(cv::mean(places)[0], cv::mean(places)[1]);
    cv::Matx33d normal;
    cv::Vec3d right;
    for (const auto place : places) {
        const auto at = (cv::Point2d(place) - middle) * umPerPx;
        const cv::Vec3d terms(2 * at.x, 2 * at.y, 1);
        normal += terms * terms.t();
        right += terms * at.dot(at);
    }
    const cv::Vec3d fit = normal.solve(right, cv::DECOMP_SVD);
    const cv::Point2d center(fit[0], fit[1]);
    const double radius = std::sqrt(fit[2] + center.dot(center));
    // An outline keeps this near to its circle, which allows for its width and for an oval drop.
    const double nearUm = 2 + 0.04 * radius;
    const auto onCircle = std::ranges::count_if(places, [&](cv::Point place) {
        return std::abs(cv::norm((cv::Point2d(place) - middle) * umPerPx - center) - radius) < nearUm;
    });
    // A small circle fits any short dash, and an arc's center lies well inside the circle only if it is long.
    constexpr double smallestDropUm = 8;
    constexpr double longArcShare = 0.95;
    return radius > smallestDropUm && radius < widestDropUm && cv::norm(center) < longArcShare * radius &&
           4 * onCircle > 3 * std::ssize(places);
}

/// A thread of lint has a straight stretch too, but is stouter than a scratch of its length.
bool isThread(const std::vector<cv::Point>& places, float umPerPx) {
    constexpr float thinnestThreadUm = 3.7F;
    // Scratches that are longer than this add up to such a width where they cross or run side by side.
    constexpr float longestThreadUm = 130;
    const auto sides = cv::minAreaRect(places).size;
    const float lengthPx = std::max(sides.width, sides.height) + 1;
    const float lengthUm = lengthPx * umPerPx;
    const float widthUm = static_cast<float>(places.size()) / lengthPx * umPerPx;
    return widthUm > thinnestThreadUm && lengthUm < longestThreadUm;
}

/// The places that are too thick throughout for any bundle of scratches, even where scratches cross them.
cv::Mat1b clumpsIn(const ContrastMap& map) {
    constexpr float clumpRadiusUm = 7;
    constexpr float clumpThresholdShare = 0.72F;
    cv::Mat1b clumps;
    cv::morphologyEx(cv::abs(map.contrast) > clumpThresholdShare * map.threshold, clumps, cv::MORPH_OPEN,
                     map.geometry.disc(clumpRadiusUm));
    return clumps;
}

/// The thin parts of the marks, without lint and the outlines of drops.
cv::Mat1b thinParts(const ContrastMap& map) {
    const cv::Mat1f strength = cv::abs(map.contrast);
    cv::Mat1f height;
    cv::dilate(strength, height, cv::Mat1b::ones(5, 5));
    const cv::Mat1b marked = (strength > height / 2) & (strength > lineThresholdShare * map.threshold);
    cv::Mat1b thick;
    // Between two scratches that run side by side, the contrast dips under this share of their height.
    constexpr double dipShare = 0.72;
    cv::morphologyEx(marked & (strength > dipShare * height), thick, cv::MORPH_OPEN,
                     map.geometry.disc(thickRadiusUm));
    thick |= clumpsIn(map) | (map.contrast < darkestCeramicLine);
    cv::dilate(thick, thick, cv::Mat1b::ones(5, 5));
    cv::Mat1b thin = marked & ~thick;

    cv::Mat1i labels;
    std::vector<std::vector<cv::Point>> pieces(cv::connectedComponents(thin, labels));
    for (int y = 0; y < labels.rows; ++y) {
        for (int x = 0; x < labels.cols; ++x) {
            if (labels(y, x) > 0) {
                pieces[labels(y, x)].emplace_back(x, y);
            }
        }
    }
    for (const auto& piece : pieces) {
        if (std::ssize(piece) > cvRound(straightPieceUm) &&
            (followsADrop(piece, map.geometry.umPerPx) || isThread(piece, map.geometry.umPerPx))) {
            std::ranges::for_each(piece, [&](cv::Point pixel) { thin(pixel) = 0; });
        }
    }
    return thin;
}

/// The dashes that a faint scratch, or the end of a bent one, leaves between the straight pieces.
void addDashes(const cv::Mat1b& thin, float umPerPx, cv::Mat1b& lines) {
    constexpr float widestDashUm = 4.5F;
    constexpr float dashLengthOverWidth = 3;
    std::vector<std::vector<cv::Point>> rest;
    cv::findContours(thin & ~lines, rest, cv::RETR_LIST, cv::CHAIN_APPROX_SIMPLE);
    std::erase_if(rest, [&](const std::vector<cv::Point>& mark) {
        const auto sides = cv::minAreaRect(mark).size + cv::Size2f(0.5F, 0.5F);
        const auto [width, length] = std::minmax(sides.width, sides.height);
        return width * umPerPx > widestDashUm || length < dashLengthOverWidth * width;
    });
    cv::drawContours(lines, rest, -1, 255, cv::FILLED);
}

Flaw scratchBetween(cv::Point from, cv::Point to, const cv::Mat1b& thin, PatchGeometry geometry) {
    constexpr int bandPx = 7;
    cv::Mat1b band = cv::Mat1b::zeros(thin.size());
    cv::line(band, from, to, 255, bandPx);
    const double widthPx = cv::countNonZero(band & thin) / (cv::norm(to - from) + bandPx);
    Flaw scratch{.kind = FindingKind::Scratch,
                 .center = geometry.toUm((from + to) / 2),
                 .sizeUm = static_cast<float>(widthPx) * geometry.umPerPx,
                 .path = {geometry.toUm(from), geometry.toUm(to)},
                 .nature = Nature::Scratch};
    std::vector<cv::Point2f> places;
    cv::LineIterator pixel(thin, from, to);
    for (int index = 0; index < pixel.count; ++index, ++pixel) {
        places.push_back(geometry.toUm(pixel.pos()));
    }
    const auto reach = defectAlong(places);
    scratch.nearestUm = reach.nearestUm;
    scratch.farthestUm = reach.farthestUm;
    return scratch;
}

/// Adds the straight lines in `thin` to `scratches`, and returns the pixels that they cover.
cv::Mat1b linesOf(const ContrastMap& map, const cv::Mat1b& thin, std::vector<Flaw>& scratches) {
    const double piecePx = straightPieceUm / map.geometry.umPerPx;
    constexpr int longestGapPx = 3;
    std::vector<cv::Vec4i> pieces;
    cv::HoughLinesP(thin.clone(), pieces, 1, CV_PI / 180, cvRound(piecePx / 2), piecePx, longestGapPx);
    const auto lengthOf = [](const cv::Vec4i& it) { return std::hypot(it[2] - it[0], it[3] - it[1]); };
    std::ranges::stable_sort(pieces, std::greater{}, lengthOf);

    // No profile limits scratches here, so the longest few are enough to show them.
    constexpr std::size_t mostListed = 8;
    const int lineWidthPx = cvRound(2 * thickRadiusUm / map.geometry.umPerPx) - 1;
    cv::Mat1b lines = cv::Mat1b::zeros(thin.size());
    for (const auto& piece : pieces) {
        const cv::Point from(piece[0], piece[1]);
        const cv::Point to(piece[2], piece[3]);
        if (scratches.size() < mostListed && lines((from + to) / 2) == 0) {
            scratches.push_back(scratchBetween(from, to, thin, map.geometry));
        }
        cv::line(lines, from, to, 255, lineWidthPx);
    }
    return lines & thin;
}

/// The lines' blurred flanks go with them.
void eraseLines(cv::Mat1b lines, ContrastMap& map) {
    constexpr int flankWindowPx = 5;
    cv::dilate(lines, lines, cv::Mat1b::ones(flankWindowPx, flankWindowPx));
    map.contrast.setTo(0, lines & (map.contrast > darkestCeramicLine));
}

/// Scratches that run side by side blur into a band for part of their way. Only a long band that continues
/// them is taken out, and only to its own depth, so that a speck on it stays.
void eraseBands(const cv::Mat1b& lines, ContrastMap& map) {
    constexpr float widestBandUm = 12;
    constexpr float bandLengthOverWidth = 4;
    constexpr float unevenBand = 1.5F;
    constexpr int touchWindowPx = 9;
    cv::Mat1b nearLines;
    cv::dilate(lines, nearLines, cv::Mat1b::ones(touchWindowPx, touchWindowPx));
    for (const auto& mark : findMarks(map)) {
        const auto box = cv::boundingRect(mark);
        const auto area = filled(mark, box);
        const auto sides = cv::minAreaRect(mark).size;
        const float length = std::max(sides.width, sides.height) + 1;
        const float width = static_cast<float>(cv::countNonZero(area)) / length;
        const float depth = sizeAtShare(map.contrast(box), area, 0.75F);
        if (width * map.geometry.umPerPx < widestBandUm && length > bandLengthOverWidth * width &&
            -depth > darkestCeramicLine && cv::countNonZero(area & nearLines(box)) > 0) {
            cv::Mat1b band = cv::Mat1b::zeros(lines.size());
            area.copyTo(band(box));
            cv::dilate(band, band, cv::Mat1b::ones(3, 3));
            map.contrast.setTo(0,
                               band & (cv::abs(map.contrast) < std::max(unevenBand * depth, map.threshold)));
        }
    }
}

} // namespace

std::vector<Flaw> extractCeramicScratches(ContrastMap& map) {
    std::vector<Flaw> scratches;
    if (map.isBlank()) {
        return scratches;
    }
    const cv::Mat1f before = map.contrast.clone();
    const auto clumps = clumpsIn(map);
    const auto first = linesOf(map, thinParts(map), scratches);
    eraseLines(first.clone(), map);
    // What crossed a line, or ran beside one, is clear of it now.
    const auto rest = thinParts(map);
    auto lines = linesOf(map, rest, scratches);
    addDashes(rest, map.geometry.umPerPx, lines);
    eraseLines(lines & rest, map);
    // A thread with one straight stretch is no bundle of scratches.
    if (scratches.size() > 1) {
        eraseBands(first, map);
    }
    // Whatever was taken out, a clump of dirt stays whole.
    before.copyTo(map.contrast, clumps);
    return scratches;
}

} // namespace ferrule::imaging
