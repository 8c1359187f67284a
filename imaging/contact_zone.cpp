#include "imaging/contact_zone.h"

#include "imaging/defects.h"
#include "imaging/statistics.h"

#include <array>

namespace ferrule::imaging {
namespace {

constexpr float innerUm = 65.5F;
constexpr float overhangUm = 30; // Dirt on the zone's edge counts at its whole size.
constexpr int lightTerms = 7;

std::array<float, lightTerms> lightAt(cv::Point2f um) {
    const auto unit = um / 125;
    const float squared = unit.dot(unit);
    return {1, unit.x, unit.y, unit.x * unit.x, unit.x * unit.y, unit.y * unit.y, squared * squared};
}

/// The pixels of a patch that the picture holds.
cv::Mat1b inPicture(cv::Size picture, const Outline& outline, PatchGeometry geometry) {
    const auto last = cv::Point2f(cv::Point(picture)) - cv::Point2f(1, 1);
    std::vector<cv::Point> corners;
    for (const auto corner : {cv::Point2f(0, 0), cv::Point2f(last.x, 0), last, cv::Point2f(0, last.y)}) {
        corners.emplace_back(geometry.toPixel(outline.toUm(corner)));
    }
    cv::Mat1b mask = cv::Mat1b::zeros(geometry.size());
    cv::fillConvexPoly(mask, corners, 255);
    return mask;
}

/// The ferrule without its dirt, in log brightness: smooth light, and the halo that follows the rim.
cv::Mat1f cleanFerrule(const cv::Mat1f& logPatch, const cv::Mat1b& ferrule, PatchGeometry geometry) {
    cv::Mat1f terms(0, lightTerms);
    std::vector<float> values;
    for (int y = 0; y < logPatch.rows; y += 7) {
        for (int x = 0; x < logPatch.cols; x += 7) {
            if (ferrule(y, x) != 0) {
                auto row = lightAt(geometry.toUm(cv::Point(x, y)));
                terms.push_back(cv::Mat1f(1, lightTerms, row.data()));
                values.push_back(logPatch(y, x));
            }
        }
    }
    const cv::Vec<float, lightTerms> fit = robustFit(terms, values, 0.12F);
    cv::Mat1f clean(logPatch.size());
    constexpr int haloRings = 8;
    std::array<std::vector<cv::Point>, haloRings> halo;
    for (int y = 0; y < clean.rows; ++y) {
        for (int x = 0; x < clean.cols; ++x) {
            const auto place = geometry.toUm(cv::Point(x, y));
            clean(y, x) = fit.dot(cv::Vec<float, lightTerms>(lightAt(place).data()));
            if (const int ring = cvFloor(cv::norm(place) - innerUm); ferrule(y, x) != 0 && ring < haloRings) {
                halo[std::max(ring, 0)].emplace_back(x, y);
            }
        }
    }
    for (const auto& ring : halo) {
        values.clear();
        for (const auto pixel : ring) {
            values.push_back(logPatch(pixel) - clean(pixel));
        }
        const float level = median(values);
        for (const auto pixel : ring) {
            clean(pixel) += level;
        }
    }
    return clean;
}

} // namespace

std::vector<Flaw> findContactZoneDefects(const Pyramid& pyramid, const Outline& outline, float outerUm,
                                         float blurUm) {
    const PatchGeometry geometry{1, cvCeil(outerUm + overhangUm) + 2};
    const cv::Mat1b ferrule =
        geometry.ring(innerUm, outerUm + overhangUm) & inPicture(pyramid.size(), outline, geometry);
    auto patch = samplePatch(pyramid, outline, geometry);
    constexpr float smoothingUm = 0.8F;
    cv::GaussianBlur(patch, patch, {5, 5}, smoothingUm / geometry.umPerPx);
    const auto logPatch = logBrightness(patch);
    const auto contrast = contrastOf(logPatch, cleanFerrule(logPatch, ferrule, geometry), ferrule);
    // Capped, so that a ferrule covered in dirt cannot raise its own threshold.
    const float threshold = std::clamp(6 * robustSpread(contrast, ferrule), 0.14F, 0.22F);
    auto defects = findDefects({contrast, geometry, threshold, std::hypot(blurUm, smoothingUm)});
    std::erase_if(defects, [&](const Flaw& defect) { return defect.nearestUm >= outerUm; });
    return defects;
}

} // namespace ferrule::imaging
