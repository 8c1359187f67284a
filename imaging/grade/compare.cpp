#include "imaging/grade/compare.h"

#include "imaging/grade/fiber_frame.h"

#include <opencv2/imgproc.hpp>

namespace ferrule::imaging {
namespace {

/// One finding may be placed this far apart in two pictures, as each places the fiber's center anew.
constexpr double slackUm = 3;

/// A fiber's findings in µm on the face.
struct Placed {
    const Finding* finding;
    cv::Point2f center;
    std::vector<cv::Point2f> path;
};

std::vector<Placed> placed(const Grade& grade, const FiberGrade& fiber, bool turned) {
    const FiberFrame frame(grade, fiber);
    const auto toUm = [&](PixelPoint pixel) { return frame.toUm(pixel) * (turned ? -1 : 1); };
    std::vector<Placed> all;
    for (const auto& finding : fiber.findings) {
        auto& entry = all.emplace_back(Placed{&finding, toUm(finding.center)});
        std::ranges::transform(finding.path, std::back_inserter(entry.path), toUm);
    }
    return all;
}

bool isSame(const Placed& one, const Placed& other) {
    const auto [smaller, larger] = std::minmax(one.finding->size.value, other.finding->size.value);
    // Focus and light change a finding's measured size by up to this factor, plus this length. More would
    // take new dirt for the old.
    constexpr double mostSizeRatio = 1.6;
    constexpr double sizeSlackUm = 1.5;
    if (one.finding->kind != other.finding->kind || larger > mostSizeRatio * smaller + sizeSlackUm) {
        return false;
    }
    // The center of large dirt is less certain, so a fifth of its size is added to the slack.
    constexpr int sizeOverSlack = 5;
    if (one.path.empty() || other.path.empty()) {
        return cv::norm(one.center - other.center) < slackUm + smaller / sizeOverSlack;
    }
    // Most of a path's five points must lie on the other scratch. Two that only cross share fewer.
    constexpr int fewestSharedPoints = 3;
    const auto liesAlong = [](const Placed& part, const Placed& whole) {
        return std::ranges::count_if(part.path, [&](cv::Point2f point) {
                   return cv::pointPolygonTest(whole.path, point, true) > -slackUm;
               }) >= fewestSharedPoints;
    };
    return liesAlong(one, other) || liesAlong(other, one);
}

/// The fiber of `after` that is the one at `index` of `before`.
const FiberGrade* partnerOf(const Grade& before, std::size_t index, const Grade& after, bool turned) {
    const auto position = before.fibers[index].position;
    if (!position) {
        // Without numbers, several fibers in view need not be the same ones.
        return before.fibers.size() == 1 && after.fibers.size() == 1 ? after.fibers.data() : nullptr;
    }
    const auto holes = static_cast<int>(before.grainPrint.holes.size());
    const auto partner =
        std::ranges::find(after.fibers, turned ? holes + 1 - *position : *position, &FiberGrade::position);
    return partner == after.fibers.end() ? nullptr : &*partner;
}

} // namespace

bool Comparison::cleaningChangedNothing() const {
    const auto failedAnd = [&](Change change) {
        return std::ranges::any_of(
            findings, [&](const ChangedFinding& it) { return it.finding.fails && it.change == change; });
    };
    return complete && sameFerrule != false && failedAnd(Change::Stayed) && !failedAnd(Change::Gone);
}

Comparison compare(const Grade& before, const Grade& after) {
    const auto likeness = likenessOf(before.grainPrint, after.grainPrint);
    Comparison comparison{likeness.same, {}, !before.fibers.empty()};
    for (std::size_t index = 0; index < before.fibers.size(); ++index) {
        const auto& fiber = before.fibers[index];
        const auto* partner = partnerOf(before, index, after, likeness.turned);
        if (partner == nullptr || fiber.verdict == Verdict::Retake || partner->verdict == Verdict::Retake ||
            !fiber.center || !partner->center) {
            comparison.complete = false;
            continue;
        }
        const auto earlier = placed(before, fiber, false);
        const auto later = placed(after, *partner, likeness.turned);
        const auto isAmong = [&](const Placed& one, const std::vector<Placed>& others) {
            return likeness.same != false &&
                   std::ranges::any_of(others, [&](const Placed& other) { return isSame(one, other); });
        };
        for (const auto& old : earlier) {
            comparison.findings.push_back(
                {isAmong(old, later) ? Change::Stayed : Change::Gone, fiber.position, *old.finding});
        }
        for (const auto& fresh : later) {
            if (!isAmong(fresh, earlier)) {
                comparison.findings.push_back({Change::New, partner->position, *fresh.finding});
            }
        }
    }
    return comparison;
}

} // namespace ferrule::imaging
