#include "imaging/scratch_seeds.h"

#include "imaging/statistics.h"

#include <opencv2/core.hpp>

#include <algorithm>

namespace ferrule::imaging {
namespace {

constexpr int blockRows = 8;
constexpr int blocksPerSeed = 4;
constexpr int slopesPerSide = 12;
constexpr std::size_t mostSeeds = 400;

/// Sums blocks of rows along lines that move `slope` columns a row. Column `c + rows / 2` of the result is
/// the line through column `c` of the middle row.
FERRULE_VECTORIZED cv::Mat1f shearedSums(const cv::Mat1f& ridges, float slope) {
    const int middle = ridges.rows / 2;
    cv::Mat1f sums = cv::Mat1f::zeros(ridges.rows / blockRows, ridges.cols + 2 * middle);
    for (int y = 0; y < sums.rows * blockRows; ++y) {
        float* __restrict sum =
            sums[y / blockRows] + middle - cvRound(slope * static_cast<float>(y - middle));
        const float* row = ridges[y];
        for (int x = 0, width = ridges.cols; x < width; ++x) {
            sum[x] += row[x];
        }
    }
    return sums;
}

/// The mean of a run of blocks, held down by the weakest: a speck fills one block, a scratch all of them.
/// Returns how many scores reach `least`.
FERRULE_VECTORIZED int scoreRun(const cv::Mat1f& sums, int firstBlock, float least,
                                std::vector<float>& scores) {
    int clear = 0;
    float* __restrict score = scores.data();
    const float* a = sums[firstBlock];
    const float* b = sums[firstBlock + 1];
    const float* c = sums[firstBlock + 2];
    const float* d = sums[firstBlock + 3];
    for (int x = 0, width = sums.cols; x < width; ++x) {
        const float mean = (a[x] + b[x] + c[x] + d[x]) / blocksPerSeed;
        const float lowest = std::min(std::min(a[x], b[x]), std::min(c[x], d[x]));
        const float highest = std::max(std::max(a[x], b[x]), std::max(c[x], d[x]));
        score[x] =
            std::min(std::max(mean, std::min(2 * highest, 0.F)), std::max(2 * lowest, 0.F)) / blockRows;
        clear += static_cast<int>(std::abs(score[x]) > least);
    }
    return clear;
}

/// Those within 45° of upright.
std::vector<ScratchSeed> uprightSeeds(const cv::Mat1f& ridges, float leastContrast) {
    const int middle = ridges.rows / 2;
    std::vector<ScratchSeed> seeds;
    for (int step = -slopesPerSide; step <= slopesPerSide; ++step) {
        const float slope = static_cast<float>(step) / slopesPerSide;
        const auto sums = shearedSums(ridges, slope);
        std::vector<float> scores(sums.cols);
        for (int block = 0; block + blocksPerSeed <= sums.rows; ++block) {
            if (scoreRun(sums, block, leastContrast, scores) == 0) {
                continue;
            }
            const float* score = scores.data();
            const float y = (static_cast<float>(block) + blocksPerSeed / 2.F) * blockRows - 0.5F;
            for (int x = 1; x + 1 < sums.cols; ++x) {
                const float here = std::abs(score[x]);
                if (here > leastContrast && here >= std::abs(score[x - 1]) && here > std::abs(score[x + 1])) {
                    const float column =
                        static_cast<float>(x - middle) + slope * (y - static_cast<float>(middle));
                    seeds.push_back({{column, y}, cv::Point2f(slope, 1) / std::hypot(slope, 1.F), score[x]});
                }
            }
        }
    }
    return seeds;
}

} // namespace

std::vector<ScratchSeed> findScratchSeeds(const cv::Mat1f& ridges, float leastContrast) {
    auto seeds = uprightSeeds(ridges, leastContrast);
    for (const auto& seed : uprightSeeds(ridges.t(), leastContrast)) {
        seeds.push_back({{seed.pixel.y, seed.pixel.x}, {seed.direction.y, seed.direction.x}, seed.contrast});
    }
    std::ranges::stable_sort(seeds, std::greater{},
                             [](const ScratchSeed& seed) { return std::abs(seed.contrast); });
    seeds.resize(std::min(seeds.size(), mostSeeds));
    return seeds;
}

} // namespace ferrule::imaging
