#include "imaging/statistics.h"

#include <opencv2/core.hpp>

#include <algorithm>
#include <numbers>

namespace ferrule::imaging {

float quantile(std::vector<float>& values, float share) {
    if (values.empty()) {
        return 0;
    }
    const auto rank = values.begin() + std::lround(share * static_cast<float>(values.size() - 1));
    std::nth_element(values.begin(), rank, values.end());
    return *rank;
}

float median(std::vector<float>& values) {
    return quantile(values, 0.5F);
}

float robustSpread(const cv::Mat1f& values, const cv::Mat1b& where) {
    constexpr int stride = 3; // Neighbors are smoothed together and add nothing.
    std::vector<float> sizes;
    for (int y = 0; y < values.rows; y += stride) {
        for (int x = 0; x < values.cols; x += stride) {
            if (where(y, x) != 0) {
                sizes.push_back(std::abs(values(y, x)));
            }
        }
    }
    constexpr float sigmasPerMedian = 1.4826F;
    return sigmasPerMedian * median(sizes);
}

cv::Mat1f robustFit(const cv::Mat1f& terms, const std::vector<float>& values, float outlier) {
    const int count = terms.cols;
    cv::Mat1f fit = cv::Mat1f::zeros(count, 1);
    constexpr int softRounds = 4;
    constexpr int rounds = 6;
    for (int round = 0; round < rounds; ++round) {
        cv::Mat1f normal = cv::Mat1f::eye(count, count) * 1e-3;
        cv::Mat1f right = cv::Mat1f::zeros(count, 1);
        for (int sample = 0; sample < static_cast<int>(values.size()); ++sample) {
            const float* row = terms[sample];
            float miss = values[sample];
            for (int term = 0; term < count; ++term) {
                miss -= row[term] * fit[0][term];
            }
            // Least absolute error finds the right valley; Tukey's weights then drop the outliers.
            const float relative = std::abs(miss) / outlier;
            const float inlier = std::max(0.F, 1 - relative * relative);
            const float weight = round < softRounds ? 1 / (0.2F + relative) : inlier * inlier;
            for (int first = 0; first < count; ++first) {
                const float weighted = weight * row[first];
                right[0][first] += weighted * miss;
                float* sums = normal[first];
                for (int second = 0; second < count; ++second) {
                    sums[second] += weighted * row[second];
                }
            }
        }
        cv::Mat1f change;
        if (cv::solve(normal, right, change, cv::DECOMP_CHOLESKY)) {
            fit += change;
        }
    }
    return fit;
}

float peakOffset(float before, float at, float after) {
    const float bend = before - 2 * at + after;
    return bend < 0 ? std::clamp(0.5F * (before - after) / bend, -0.5F, 0.5F) : 0;
}

cv::Point2f bearing(int index, int count) {
    const float angle = 2 * std::numbers::pi_v<float> * static_cast<float>(index) / static_cast<float>(count);
    return {std::cos(angle), std::sin(angle)};
}

} // namespace ferrule::imaging
