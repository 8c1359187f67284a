#include "imaging/thin_lines.h"

#include "imaging/statistics.h"

#include <numbers>

namespace ferrule::imaging {
namespace {

constexpr float strideUm = 2;
constexpr int stridesAhead = 3;
constexpr float shortestUm = 24;
/// A thin line and its blur end within this of its middle.
constexpr float flankUm = 3.5F;
/// Further out, the glue line looks like one.
constexpr float outermostUm = 58;
/// Bounds the time that a face full of dirt takes.
constexpr int mostStarts = 60;

using Path = std::vector<cv::Point2f>;

cv::Point2f normalOf(cv::Point2f direction) {
    return {-direction.y, direction.x};
}

cv::Point2f turned(cv::Point2f direction, int degrees) {
    const float angle = static_cast<float>(degrees) * std::numbers::pi_v<float> / 180;
    return direction * std::cos(angle) + normalOf(direction) * std::sin(angle);
}

/// The contrast of a patch, with the sign that makes the line stand up as a ridge.
struct Relief {
    const cv::Mat1f& contrast;
    float sign = 1;

    [[nodiscard]] float at(cv::Point2f um) const { return sign * sampleAt(contrast, glassPatch.toPixel(um)); }

    /// How far a place stands above the higher of its sides. The edge of a blot has no height.
    [[nodiscard]] float heightAt(cv::Point2f um, cv::Point2f direction) const {
        const auto aside = normalOf(direction) * flankUm;
        return at(um) - std::max(at(um + aside), at(um - aside));
    }

    [[nodiscard]] float heightAhead(cv::Point2f um, cv::Point2f direction) const {
        float sum = 0;
        for (int stride = 1; stride <= stridesAhead; ++stride) {
            sum += heightAt(um + direction * (strideUm * static_cast<float>(stride)), direction);
        }
        return sum / stridesAhead;
    }

    /// The nearby top of the ridge, across it.
    [[nodiscard]] cv::Point2f crestNear(cv::Point2f um, cv::Point2f direction) const {
        const auto aside = normalOf(direction) * glassPatch.umPerPx;
        if (at(um + aside) > at(um)) {
            um += aside;
        } else if (at(um - aside) > at(um)) {
            um -= aside;
        }
        return um + aside * std::clamp(peakOffset(at(um - aside), at(um), at(um + aside)), -0.5F, 0.5F);
    }
};

/// One way from a place on a ridge of this height, until the ridge or the glass ends.
Path walk(const Relief& relief, cv::Point2f place, cv::Point2f direction, float height) {
    constexpr int sharpestTurn = 60;
    constexpr int turnStep = 10;
    constexpr float costOfRightAngle = 0.4F; // Of the height. It keeps a walk from turning off at a crossing.
    constexpr float fadedShare = 0.35F;
    constexpr int longestGap = 3; // In strides: a speck or a crossing hides the ridge for so long.
    constexpr std::size_t mostStrides = 70;
    Path path;
    int gap = 0;
    while (path.size() < mostStrides && gap <= longestGap && cv::norm(place) < outermostUm) {
        auto best = direction;
        float bestScore = fadedShare * height;
        for (int turn = -sharpestTurn; turn <= sharpestTurn; turn += turnStep) {
            const auto tried = turned(direction, turn);
            const float cost = costOfRightAngle * height * static_cast<float>(std::abs(turn)) / 90;
            if (const float score = std::min(relief.heightAhead(place, tried), height) - cost;
                score > bestScore) {
                bestScore = score;
                best = tried;
            }
        }
        direction = best;
        place += direction * strideUm;
        if (relief.heightAt(place, direction) > fadedShare * height) {
            place = relief.crestNear(place, direction);
            gap = 0;
        } else {
            ++gap;
        }
        path.push_back(place);
    }
    path.resize(path.size() - gap);
    return path;
}

/// Both ways from a place near a ridge. Empty if there is none.
Path pathThrough(const Relief& relief, cv::Point2f start, float leastHeight) {
    constexpr int headings = 12;
    cv::Point2f direction;
    float height = 0;
    for (int heading = 0; heading < headings; ++heading) {
        const auto tried = bearing(heading, 2 * headings);
        const float bothWays = (relief.heightAhead(start, tried) + relief.heightAhead(start, -tried)) / 2;
        if (bothWays > height) {
            height = bothWays;
            direction = tried;
        }
    }
    if (height < leastHeight) {
        return {};
    }
    start = relief.crestNear(start, direction);
    auto path = walk(relief, start, -direction, height);
    std::ranges::reverse(path);
    path.push_back(start);
    std::ranges::copy(walk(relief, start, direction, height), std::back_inserter(path));
    return path;
}

/// What lies this far to one side of each place of a path.
std::vector<float> valuesBeside(const Relief& relief, const Path& path, float asideUm) {
    std::vector<float> values;
    for (std::size_t index = 1; index + 1 < path.size(); ++index) {
        const auto along = path[index + 1] - path[index - 1];
        values.push_back(relief.at(path[index] + normalOf(along) * (asideUm / (cv::norm(along) + 1e-3))));
    }
    return values;
}

float medianBeside(const Relief& relief, const Path& path, float asideUm) {
    auto values = valuesBeside(relief, path, asideUm);
    return median(values);
}

float stepAcross(const Relief& relief, const Path& path) {
    // Clear of the halo that sharpening draws. A line alongside is at one distance only, a step at all.
    float rise = std::numeric_limits<float>::max();
    float fall = rise;
    for (const float asideUm : {5.F, 7.F, 9.F}) {
        auto steps = valuesBeside(relief, path, asideUm);
        std::ranges::transform(steps, valuesBeside(relief, path, -asideUm), steps.begin(), std::minus{});
        rise = std::min(rise, quantile(steps, 0.25F));
        fall = std::min(fall, -quantile(steps, 0.75F));
    }
    return std::max({rise, fall, 0.F});
}

float evennessOf(const Relief& relief, const Path& path) {
    auto heights = valuesBeside(relief, path, 0);
    const auto left = valuesBeside(relief, path, -flankUm);
    const auto right = valuesBeside(relief, path, flankUm);
    for (std::size_t index = 0; index < heights.size(); ++index) {
        heights[index] -= std::max(left[index], right[index]);
    }
    const float low = quantile(heights, 0.15F);
    return low / std::max(quantile(heights, 0.7F), 1e-3F);
}

ThinLine lineAlong(const Relief& relief, const Path& path) {
    constexpr float finenessUm = 0.25F;
    const float height = medianBeside(relief, path, 0);
    ThinLine line{path, relief.sign * height, 0, evennessOf(relief, path), stepAcross(relief, path)};
    for (const float side : {-1.F, 1.F}) {
        float asideUm = finenessUm;
        while (asideUm < 2 * flankUm && medianBeside(relief, path, side * asideUm) > height / 2) {
            asideUm += finenessUm;
        }
        line.widthUm += asideUm - finenessUm / 2;
    }
    return line;
}

/// The pixel of most contrast near one of a mark's outline.
cv::Point strongestNear(const cv::Mat1f& contrast, cv::Point pixel) {
    constexpr int reach = 3;
    const auto box = cv::Rect(pixel.x - reach, pixel.y - reach, 2 * reach + 1, 2 * reach + 1) &
                     cv::Rect({}, contrast.size());
    cv::Point strongest;
    cv::minMaxLoc(cv::abs(contrast(box)), nullptr, nullptr, nullptr, &strongest);
    return box.tl() + strongest;
}

bool liesOn(const ThinLine& line, cv::Point2f um) {
    return std::ranges::any_of(line.path, [&](cv::Point2f it) { return cv::norm(it - um) < flankUm; });
}

} // namespace

std::vector<ThinLine> followThinLines(const ContrastMap& map,
                                      const std::vector<std::vector<cv::Point>>& marks) {
    constexpr auto startEvery = static_cast<std::size_t>(shortestUm / glassPatch.umPerPx / 2);
    std::vector<ThinLine> lines;
    int starts = 0;
    for (const auto& mark : marks) {
        if (mark.size() < 2 * startEvery) {
            continue;
        }
        for (std::size_t index = startEvery / 2; index < mark.size() && starts < mostStarts;
             index += startEvery) {
            const auto pixel = strongestNear(map.contrast, mark[index]);
            const auto start = glassPatch.toUm(pixel);
            if (std::ranges::any_of(lines, [&](const ThinLine& line) { return liesOn(line, start); })) {
                continue;
            }
            ++starts;
            const Relief relief{map.contrast, std::copysign(1.F, map.contrast(pixel))};
            const auto path = pathThrough(relief, start, map.threshold);
            if (static_cast<float>(path.size()) * strideUm >= shortestUm) {
                lines.push_back(lineAlong(relief, path));
            }
        }
    }
    return lines;
}

} // namespace ferrule::imaging
