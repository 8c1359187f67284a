#pragma once

#include <opencv2/core/mat.hpp>

#include <span>
#include <vector>

/// Compiles a hot loop for wide vectors too, and picks at start what the processor has.
#if defined(__x86_64__) && !defined(__clang__) && !defined(__SANITIZE_ADDRESS__)
#define FERRULE_VECTORIZED [[gnu::target_clones("avx2", "default")]]
#else
#define FERRULE_VECTORIZED
#endif

namespace ferrule::imaging {

/// The value that `share` of `values` lie below, or 0 if there are none. May reorder `values`.
float quantile(std::vector<float>& values, float share);
float median(std::vector<float>& values);

/// The absolute value that `share` of the pixels in the mask `where` stay under.
[[nodiscard]] float sizeAtShare(const cv::Mat1f& values, const cv::Mat1b& where, float share);

/// The standard deviation of values around zero, unmoved by a minority of outliers.
[[nodiscard]] float robustSpread(const cv::Mat1f& values, const cv::Mat1b& where);

/// The coefficients of up to eight `terms` (a row per sample) that explain `values`. Samples further off than
/// `outlier` end up being ignored.
[[nodiscard]] cv::Mat1f robustFit(const cv::Mat1f& terms, const std::vector<float>& values, float outlier);

/// Where the parabola through three samples peaks, from -0.5 to 0.5 samples off the middle one. 0 if it has
/// no peak.
[[nodiscard]] float peakOffset(float before, float at, float after);

/// Interpolates between pixels, in a picture with `stride` pixels from row to row. The place must lie inside
/// it, clear of its last row and column.
template <typename Pixel>
[[nodiscard, gnu::always_inline]] inline float sampleInside(const Pixel* pixels, int stride, float x,
                                                            float y) {
    const int left = static_cast<int>(x);
    const int top = static_cast<int>(y);
    const int upper = top * stride + left;
    const int lower = upper + stride;
    const float across = x - static_cast<float>(left);
    const float above = pixels[upper] + across * (pixels[upper + 1] - pixels[upper]);
    const float below = pixels[lower] + across * (pixels[lower + 1] - pixels[lower]);
    return above + (y - static_cast<float>(top)) * (below - above);
}

/// Interpolates between pixels. Beyond the border, returns the border's value.
template <typename Pixel>
[[nodiscard, gnu::always_inline]] inline float sampleAt(const cv::Mat_<Pixel>& picture, cv::Point2f place) {
    constexpr float justInside = 1.002F;
    return sampleInside(picture[0], static_cast<int>(picture.step[0] / sizeof(Pixel)),
                        std::max(std::min(place.x, static_cast<float>(picture.cols) - justInside), 0.F),
                        std::max(std::min(place.y, static_cast<float>(picture.rows) - justInside), 0.F));
}

/// Fills `samples` with `sampleAt` for the places `start`, `start + step` and so on.
void sampleLine(const cv::Mat1b& picture, cv::Point2f start, cv::Point2f step, std::span<float> samples);

/// The unit vector of step `index` out of `count` round a circle.
[[nodiscard]] cv::Point2f bearing(int index, int count);

/// The terms for fitting what changes once or twice round a circle, such as the radius of an ellipse that
/// lies off center. Each of `count` bearings has a row: 1, the cosine and sine of its angle, and those of
/// twice it.
[[nodiscard]] cv::Mat1f waveTerms(int count);

} // namespace ferrule::imaging
