#include "imaging/locate/statistics.h"

#include <opencv2/core.hpp>

#include <algorithm>
#include <array>
#include <numbers>

namespace ferrule::imaging {

namespace {

/// Counts instead of sorting. That is more steps, but none of them branches, and vectors do many at once.
FERRULE_VECTORIZED float ofRank(const float* values, int count, int rank) {
    float best = -std::numeric_limits<float>::infinity();
    // An AVX2 register holds eight floats.
    constexpr int lanes = 8;
    for (int first = 0; first < count; first += lanes) {
        std::array<float, lanes> candidates{};
        std::array<int, lanes> below{};
        for (int lane = 0; lane < lanes; ++lane) {
            candidates.data()[lane] = values[std::min(first + lane, count - 1)];
        }
        for (int index = 0; index < count; ++index) {
#pragma GCC unroll 1
            for (int lane = 0; lane < lanes; ++lane) {
                below.data()[lane] += static_cast<int>(values[index] < candidates.data()[lane]);
            }
        }
        for (int lane = 0; lane < lanes; ++lane) {
            best = std::max(best, below.data()[lane] <= rank ? candidates.data()[lane] : best);
        }
    }
    return best;
}

} // namespace

float quantile(std::vector<float>& values, float share) {
    if (values.empty()) {
        return 0;
    }
    const auto count = static_cast<int>(values.size());
    const int rank = cvFloor(share * static_cast<float>(count - 1) + 0.5F);
    // Counting takes quadratic time, so it is only faster for a few values.
    if (constexpr int few = 100; count <= few) {
        return ofRank(values.data(), count, rank);
    }
    std::nth_element(values.begin(), values.begin() + rank, values.end());
    return values[rank];
}

float median(std::vector<float>& values) {
    return quantile(values, 0.5F);
}

float sizeAtShare(const cv::Mat1f& values, const cv::Mat1b& where, float share) {
    constexpr int stride = 5; // Neighbors are smoothed together and add nothing.
    std::vector<float> sizes;
    for (int y = 0; y < values.rows; y += stride) {
        for (int x = 0; x < values.cols; x += stride) {
            if (where(y, x) != 0) {
                sizes.push_back(std::abs(values(y, x)));
            }
        }
    }
    return quantile(sizes, share);
}

float robustSpread(const cv::Mat1f& values, const cv::Mat1b& where) {
    // The standard deviation of Gaussian noise is this many times its median absolute value.
    constexpr float sigmasPerMedian = 1.4826F;
    return sigmasPerMedian * sizeAtShare(values, where, 0.5F);
}

FERRULE_VECTORIZED cv::Mat1f robustFit(const cv::Mat1f& terms, const std::vector<float>& values,
                                       float outlier) {
    // Rows are padded to eight terms, which fill one AVX2 register.
    constexpr int most = 8;
    using Row = cv::Vec<float, most>;
    std::vector<Row> rows(values.size());
    for (std::size_t sample = 0; sample < rows.size(); ++sample) {
        std::copy_n(terms[static_cast<int>(sample)], std::min(terms.cols, most), rows[sample].val);
    }
    Row fit;
    // The first rounds minimize the absolute error, which gets near the answer from any start.
    constexpr int softRounds = 4;
    // The remaining rounds use Tukey's weights, which drop outliers but need a close start.
    constexpr int rounds = 6;
    // Keeps the equations solvable where a term is unused or has no samples.
    constexpr float damping = 1e-3F;
    // Added to each miss, so that a sample that fits exactly does not get an infinite weight.
    constexpr float leastRelativeMiss = 0.2F;
    for (int round = 0; round < rounds; ++round) {
        auto normal = cv::Matx<float, most, most>::eye() * damping;
        Row change;
        for (std::size_t sample = 0; sample < rows.size(); ++sample) {
            const Row& row = rows[sample];
            const float miss = values[sample] - row.dot(fit);
            const float relative = std::abs(miss) / outlier;
            const float inlier = std::max(0.F, 1 - relative * relative);
            const float weight = round < softRounds ? 1 / (leastRelativeMiss + relative) : inlier * inlier;
            for (int first = 0; first < most; ++first) {
                change.val[first] += weight * miss * row.val[first];
#pragma GCC unroll 1
                for (int second = 0; second < most; ++second) {
                    normal.val[first * most + second] += weight * row.val[first] * row.val[second];
                }
            }
        }
        if (cv::Cholesky(normal.val, most * sizeof(float), most, change.val, sizeof(float), 1)) {
            fit += change;
        }
    }
    return cv::Mat1f(terms.cols, 1, fit.val).clone();
}

float peakOffset(float before, float at, float after) {
    const float bend = before - 2 * at + after;
    return bend < 0 ? std::clamp(0.5F * (before - after) / bend, -0.5F, 0.5F) : 0;
}

FERRULE_VECTORIZED void sampleLine(const cv::Mat1b& picture, cv::Point2f start, cv::Point2f step,
                                   std::span<float> samples) {
    // The places and the weights are worked out many at a time, and only fetching the pixels is done one by
    // one.
    constexpr int batch = 16;
    const auto stride = static_cast<int>(picture.step[0]);
    const auto lastX = static_cast<float>(picture.cols) - 1.002F;
    const auto lastY = static_cast<float>(picture.rows) - 1.002F;
    for (int first = 0; first < std::ssize(samples); first += batch) {
        std::array<float, batch> across;
        std::array<float, batch> down;
        std::array<int, batch> offsets;
        for (int lane = 0; lane < batch; ++lane) {
            const float x =
                std::max(std::min(start.x + step.x * static_cast<float>(first + lane), lastX), 0.F);
            const float y =
                std::max(std::min(start.y + step.y * static_cast<float>(first + lane), lastY), 0.F);
            across.data()[lane] = x - static_cast<float>(static_cast<int>(x));
            down.data()[lane] = y - static_cast<float>(static_cast<int>(y));
            offsets.data()[lane] = static_cast<int>(y) * stride + static_cast<int>(x);
        }
        // Each holds a pixel and the one to its right.
        std::array<std::uint16_t, batch> upper;
        std::array<std::uint16_t, batch> lower;
        for (int lane = 0; lane < batch; ++lane) {
            const unsigned char* pixel = picture.data + offsets.data()[lane];
            upper.data()[lane] = static_cast<std::uint16_t>(pixel[0] | pixel[1] << 8U);
            lower.data()[lane] = static_cast<std::uint16_t>(pixel[stride] | pixel[stride + 1] << 8U);
        }
        std::array<float, batch> levels;
        for (int lane = 0; lane < batch; ++lane) {
            const auto between = [&](int pair) {
                return static_cast<float>(pair & 255) +
                       across.data()[lane] * static_cast<float>((pair >> 8) - (pair & 255));
            };
            const float above = between(upper.data()[lane]);
            levels.data()[lane] = above + down.data()[lane] * (between(lower.data()[lane]) - above);
        }
        std::copy_n(levels.begin(), std::min<std::ptrdiff_t>(batch, std::ssize(samples) - first),
                    samples.begin() + first);
    }
}

cv::Point2f bearing(int index, int count) {
    const float angle = 2 * std::numbers::pi_v<float> * static_cast<float>(index) / static_cast<float>(count);
    return {std::cos(angle), std::sin(angle)};
}

cv::Mat1f waveTerms(int count) {
    cv::Mat1f terms(count, 5);
    for (int index = 0; index < count; ++index) {
        const auto once = bearing(index, count);
        const auto twice = bearing(2 * index, count);
        std::ranges::copy(std::array{1.F, once.x, once.y, twice.x, twice.y}, terms[index]);
    }
    return terms;
}

} // namespace ferrule::imaging
