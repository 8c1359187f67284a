#include "imaging/locate/fiber_grid.h"

#include "imaging/locate/known_ferrules.h"
#include "imaging/locate/statistics.h"

#include <algorithm>
#include <limits>

namespace ferrule::imaging {
namespace {

/// A measured pitch may be off by this share. Its ruler is a fiber's outline, which may take in the glue
/// line.
constexpr float pitchTolerance = 0.07F;

bool isAboutPitch(double distanceUm, double pitchUm) {
    return std::abs(distanceUm / pitchUm - 1) <= pitchTolerance;
}

float nearestKnownPitch(float distanceUm) {
    return std::ranges::min(knownPitchesUm(), {}, [&](float it) { return std::abs(it - distanceUm); });
}

/// Rightward, or downward where the row stands upright.
cv::Point2f readingDirection(cv::Point2f step) {
    // A row stands upright if it moves less than this far sideways for each step down. That is well clear of
    // 45°, so a diagonal row is always read from the left.
    constexpr float uprightSlant = 0.5F;
    const float leading = std::abs(step.x) > uprightSlant * std::abs(step.y) ? step.x : step.y;
    return step * (std::copysign(1.F, leading) / cv::norm(step));
}

} // namespace

int FiberGrid::columns() const {
    return fibers.empty() ? 0 : std::ranges::max(fibers, {}, &GridFiber::column).column + 1;
}

int FiberGrid::rows() const {
    return fibers.empty() ? 0 : fibers.back().row + 1;
}

const GridFiber* FiberGrid::at(int column, int row) const {
    const auto found = std::ranges::find_if(
        fibers, [&](const GridFiber& fiber) { return fiber.column == column && fiber.row == row; });
    return found == fibers.end() ? nullptr : &*found;
}

Outline FiberGrid::expectedAt(int column, int row) const {
    // A fiber in the same row predicts a hole better, so one row away counts as this many columns away.
    constexpr int columnsPerRow = 3;
    const auto nearest = std::ranges::min(fibers, {}, [&](const GridFiber& fiber) {
        return std::abs(fiber.column - column) + columnsPerRow * std::abs(fiber.row - row);
    });
    const float assumedPitchUm = pitchUm.value_or(knownPitchesUm().front());
    // The pitch between the fibers found is a finer ruler than one fiber's width.
    cv::Point2f step = nearest.outline.toPixel(along * assumedPitchUm) - nearest.outline.center;
    int widest = 0;
    for (const auto& other : fibers) {
        if (const int apart = other.column - nearest.column;
            other.row == nearest.row && std::abs(apart) > widest) {
            widest = std::abs(apart);
            step = (other.outline.center - nearest.outline.center) / apart;
        }
    }
    const auto stepUm = nearest.outline.toUm(nearest.outline.center + step);
    // The gap between rows is measured too, as soon as there are two.
    auto rowStepUm = cv::Point2f(-stepUm.y, stepUm.x) * (usualRowGapUm / assumedPitchUm);
    int closest = std::numeric_limits<int>::max();
    for (const auto& other : fibers) {
        if (const int apart = other.column - nearest.column;
            other.row != nearest.row && std::abs(apart) < closest) {
            closest = std::abs(apart);
            rowStepUm =
                (nearest.outline.toUm(other.outline.center) - stepUm * apart) / (other.row - nearest.row);
        }
    }
    const auto offsetUm = stepUm * (column - nearest.column) + rowStepUm * (row - nearest.row);
    return {nearest.outline.toPixel(offsetUm), nearest.outline.axes};
}

bool FiberGrid::contradictsPitch(double expectedUm) const {
    return pitchUm && !isAboutPitch(*pitchUm, expectedUm);
}

void FiberGrid::measurePitch(const cv::Matx22f& fiberAxes) {
    const Outline first{expectedAt(0, 0).center, fiberAxes};
    const auto rowLengthUm = static_cast<float>(cv::norm(first.toUm(expectedAt(columns() - 1, 0).center)));
    pitchUm = nearestKnownPitch(rowLengthUm / static_cast<float>(columns() - 1));
}

cv::Matx22f FiberGrid::usualAxes() const {
    cv::Matx22f usual;
    std::vector<float> values(fibers.size());
    for (int element = 0; element < 4; ++element) {
        std::ranges::transform(fibers, values.begin(),
                               [&](const GridFiber& it) { return it.outline.axes.val[element]; });
        usual.val[element] = median(values);
    }
    return usual;
}

void FiberGrid::renumber() {
    std::ranges::sort(fibers, {}, [](const GridFiber& fiber) { return std::pair(fiber.row, fiber.column); });
    const int firstColumn = std::ranges::min(fibers, {}, &GridFiber::column).column;
    const int firstRow = fibers.front().row;
    for (auto& fiber : fibers) {
        fiber.column -= firstColumn;
        fiber.row -= firstRow;
    }
}

FiberGrid rowThrough(const Outline& anchor, const std::vector<Outline>& others) {
    FiberGrid longest{{{anchor}}};
    // A fiber may lie this far from its place in the row, and further with each column, as the error of the
    // first step adds up. More slack would admit false fibers: grains of the ferrule's glass filler that
    // happen to be round.
    constexpr int slackUm = 6;
    constexpr int slackPerColumnUm = 2;
    for (const auto& neighbor : others) {
        const auto step = anchor.toUm(neighbor.center);
        const auto distance = static_cast<float>(cv::norm(step));
        const float pitchUm = nearestKnownPitch(distance);
        if (!anchor.hasSizeOf(neighbor) || !isAboutPitch(distance, pitchUm)) {
            continue;
        }
        FiberGrid row{{{anchor}}, readingDirection(step), pitchUm};
        for (const auto& other : others) {
            const auto place = anchor.toUm(other.center);
            const int column = cvRound(place.dot(row.along) / distance);
            const double miss = cv::norm(place - row.along * (distance * static_cast<float>(column)));
            if (anchor.hasSizeOf(other) && miss < slackUm + slackPerColumnUm * std::abs(column) &&
                row.at(column, 0) == nullptr) {
                row.fibers.push_back({other, column});
            }
        }
        if (row.fibers.size() > longest.fibers.size()) {
            longest = row;
        }
    }
    longest.renumber();
    return longest;
}

FiberGrid longestRow(const std::vector<Outline>& rims) {
    FiberGrid longest;
    for (const auto& rim : rims) {
        if (auto row = rowThrough(rim, rims); row.fibers.size() > longest.fibers.size()) {
            longest = std::move(row);
        }
    }
    return longest;
}

} // namespace ferrule::imaging
