#include "imaging/fiber_search.h"

#include "imaging/rim.h"
#include "imaging/ring_search.h"

#include <set>

namespace ferrule::imaging {
namespace {

constexpr int finestLevel = 2;        // Fibers of 28 pixels in radius, already too coarse to pass.
constexpr std::size_t certainRow = 3; // Grains do not line up three at the pitch.
constexpr int widestGap = 6;          // MPO-8 leaves out four holes.
constexpr int mostColumns = 24;

void addRims(const Pyramid& pyramid, int level, std::vector<Outline>& rims) {
    const auto rings = findRings(pyramid, level);
    std::vector<std::optional<Outline>> fits(rings.size());
    cv::parallel_for_({0, static_cast<int>(rings.size())}, [&](const cv::Range& range) {
        for (int index = range.start; index < range.end; ++index) {
            // A poor guess can settle on half of the rim. From there, a second fit finds all of it.
            const auto first = index < 3 || mayHoldFiber(pyramid, rings[index]) ? fitRim(pyramid, rings[index]) : std::nullopt;
            const bool moved = first && std::abs(first->radius() / rings[index].radius() - 1) > 0.07F;
            fits[index] = moved ? fitRim(pyramid, *first) : first;
        }
    });
    for (const auto& rim : fits) {
        if (rim) {
            std::erase_if(rims, [&](const Outline& known) { return known.isSameAs(*rim); });
            rims.push_back(*rim);
        }
    }
}

/// Grains, droplets and lit cores are all smaller than a fiber.
FiberGrid rowOfLargest(const Pyramid& pyramid, const std::vector<Outline>& rims) {
    const auto largest = std::ranges::max(rims, {}, &Outline::radius);
    auto row = rowThrough(largest, rims);
    if (row.fibers.size() == 1) {
        row.fibers.front().outline = rimAround(pyramid, largest).value_or(largest);
    }
    return row;
}

/// Looks into every hole near the fibers found, so that a faint or dirty one is not skipped.
void completeGrid(const Pyramid& pyramid, FiberGrid& grid) {
    std::set<std::pair<int, int>> tried;
    for (std::size_t index = 0; index < grid.fibers.size(); ++index) {
        const auto from = grid.fibers[index];
        const auto tryHole = [&](int column, int row) {
            if (std::abs(column) > mostColumns || std::abs(row) > 2 || grid.at(column, row) != nullptr ||
                !tried.emplace(column, row).second) {
                return;
            }
            const auto expected = grid.expectedAt(column, row);
            if (const auto rim = rimInHole(pyramid, expected)) {
                grid.fibers.push_back({*rim, column, row});
            }
        };
        for (int apart = 1; apart <= widestGap; ++apart) {
            tryHole(from.column - apart, from.row);
            tryHole(from.column + apart, from.row);
        }
        tryHole(from.column, from.row - 1);
        tryHole(from.column, from.row + 1);
    }
    grid.renumber();
}

/// The fibers of one ferrule are alike. An outline that is not has followed blur or dirt, not the rim.
void markMisshapen(const Pyramid& pyramid, FiberGrid& grid) {
    const auto usual = grid.usualAxes();
    const auto differs = [&](const Outline& outline, double share) { return outline.differsFrom(usual, share); };
    for (auto& fiber : grid.fibers) {
        if (differs(fiber.outline, 0.02)) {
            auto others = grid;
            std::erase_if(others.fibers,
                          [&](const GridFiber& other) { return differs(other.outline, 0.02); });
            const auto center = others.fibers.empty() ? fiber.outline.center
                                                      : others.expectedAt(fiber.column, fiber.row).center;
            fiber.outline = refineRim(pyramid, {center, usual}).value_or(fiber.outline);
        }
        fiber.misshapen = differs(fiber.outline, 0.04);
    }
}

} // namespace

FiberGrid findFibers(const Pyramid& pyramid) {
    std::vector<Outline> rims;
    FiberGrid grid;
    for (int level = pyramid.depth() - 1; level >= finestLevel && grid.fibers.size() < certainRow; --level) {
        addRims(pyramid, level, rims);
        grid = longestRow(rims);
    }
    if (rims.empty()) {
        return {};
    }
    if (grid.fibers.size() < certainRow) {
        grid = rowOfLargest(pyramid, rims);
    }
    completeGrid(pyramid, grid);
    if (grid.fibers.size() >= certainRow) {
        markMisshapen(pyramid, grid);
    }
    // Without a row, a fiber of the same size elsewhere in the picture still has to be graded.
    if (grid.fibers.size() == 1) {
        const auto first = grid.fibers.front().outline;
        for (const auto& rim : rims) {
            if (rim.radius() > 0.9F * first.radius() && cv::norm(first.toUm(rim.center)) > 2 * rimUm) {
                grid.fibers.push_back({rim, static_cast<int>(grid.fibers.size())});
            }
        }
    }
    return grid;
}

} // namespace ferrule::imaging
