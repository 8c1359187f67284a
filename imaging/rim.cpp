#include "imaging/rim.h"

#include "imaging/statistics.h"

#include <array>

namespace ferrule::imaging {
namespace {

constexpr int rayCount = 96;
constexpr float stepUm = 0.8F;
constexpr float searchUm = 19; // How far off a guess may be.

/// How brightness changes outward along the rays of an outline that lie in the picture.
struct Rays {
    float firstUm = 0;
    std::vector<cv::Point2f> bearings;
    cv::Mat1f slopes; ///< A row per ray, in gray levels per µm.
    float level = 0;  ///< The mean brightness.

    [[nodiscard]] float radiusAt(float column) const { return firstUm + column * stepUm; }
    [[nodiscard]] int columnAt(float radiusUm) const { return cvRound((radiusUm - firstUm) / stepUm); }

    /// What most rays agree on.
    [[nodiscard]] float medianSlope(int column) const {
        std::vector<float> values(slopes.rows);
        for (int ray = 0; ray < slopes.rows; ++ray) {
            values[ray] = slopes(ray, column);
        }
        return median(values);
    }
};

/// Leaves out rays that do not get as far as `neededUm` inside the picture. Nothing if few are left.
std::optional<Rays> castRays(const Pyramid& pyramid, const Outline& outline, float firstUm, float lastUm,
                             float neededUm) {
    static const auto allBearings = [] {
        std::array<cv::Point2f, rayCount> units;
        for (int ray = 0; ray < rayCount; ++ray) {
            units[ray] = bearing(ray, rayCount);
        }
        return units;
    }();
    const int level = pyramid.levelFor(outline.radius(), 45);
    const cv::Rect2f frame({0, 0}, cv::Size2f(pyramid.size()));
    Rays rays{.firstUm = firstUm};
    cv::Mat1f samples(rayCount, cvRound((lastUm - firstUm) / stepUm) + 1);
    for (const auto unit : allBearings) {
        if (!frame.contains(outline.toPixel(unit * neededUm))) {
            continue;
        }
        const auto start = Pyramid::toLevel(outline.toPixel(unit * firstUm), level);
        const auto step = Pyramid::toLevel(outline.toPixel(unit * (firstUm + stepUm)), level) - start;
        float* row = samples[static_cast<int>(rays.bearings.size())];
        for (int column = 0; column < samples.cols; ++column) {
            row[column] = sampleAt(pyramid[level], start + step * column);
        }
        rays.bearings.push_back(unit);
    }
    if (rays.bearings.size() < rayCount / 3) {
        return std::nullopt;
    }
    samples.resize(rays.bearings.size());
    rays.level = static_cast<float>(cv::mean(samples)[0]);
    const cv::Matx<float, 1, 5> slope = cv::Matx<float, 1, 5>(-1, -2, 0, 2, 1) * (0.125F / stepUm);
    cv::filter2D(samples, rays.slopes, CV_32F, slope, {-1, -1}, 0,
                 cv::BORDER_REPLICATE | cv::BORDER_ISOLATED);
    return rays;
}

/// 1 if the ferrule is brighter than the glass, else -1.
float polarity(const Rays& rays) {
    float sum = 0;
    for (int column = rays.columnAt(rimUm - 14); column <= rays.columnAt(rimUm + 7); ++column) {
        const float slope = rays.medianSlope(column);
        sum += slope * std::abs(slope);
    }
    return sum < 0 ? -1 : 1;
}

/// The first clear edge on a ray, coming from the glass: what lies further out may be a grain's.
std::optional<float> firstEdge(const Rays& rays, int ray, float sign, float withinUm) {
    const int first = rays.columnAt(rimUm - withinUm);
    const int last = rays.columnAt(rimUm + withinUm);
    const auto slope = [&](int column) { return sign * rays.slopes(ray, column); };
    float strongest = 0;
    for (int column = first; column <= last; ++column) {
        strongest = std::max(strongest, slope(column));
    }
    for (int column = first; column <= last; ++column) {
        const float here = slope(column);
        if (here > 0.5F * strongest && here >= slope(column - 1) && here >= slope(column + 1)) {
            const float offset = peakOffset(slope(column - 1), here, slope(column + 1));
            return rays.radiusAt(static_cast<float>(column) + offset);
        }
    }
    return std::nullopt;
}

/// The circle that most rays agree on. Unlike a fit, it does not depend on the guess being close.
std::optional<Outline> consensus(const Outline& guess, const Rays& rays, float sign) {
    std::vector<cv::Point2f> edges;
    for (int ray = 0; ray < rays.slopes.rows; ++ray) {
        if (const auto edge = firstEdge(rays, ray, sign, searchUm)) {
            edges.push_back(rays.bearings[ray] * *edge);
        }
    }
    std::optional<Outline> best;
    float bestSupport = 0;
    for (std::size_t first = 0; first < edges.size(); ++first) {
        const auto apart = edges.size() / (first % 2 == 0 ? 3 : 5);
        const auto b = edges[(first + apart) % edges.size()] - edges[first];
        const auto c = edges[(first + 2 * apart) % edges.size()] - edges[first];
        const auto area = static_cast<float>(2 * b.cross(c));
        if (std::abs(area) < 1) {
            continue;
        }
        const auto toCenter =
            cv::Point2f(c.y * b.dot(b) - b.y * c.dot(c), b.x * c.dot(c) - c.x * b.dot(b)) / area;
        const float radius = std::sqrt(toCenter.dot(toCenter));
        float support = 0;
        for (const auto edge : edges) {
            const auto spoke = edge - edges[first] - toCenter;
            support += std::max(0.F, 3.5F - std::abs(std::sqrt(spoke.dot(spoke)) - radius));
        }
        if (support > bestSupport && std::abs(radius - rimUm) < searchUm) {
            bestSupport = support;
            best = {guess.toPixel(edges[first] + toCenter), guess.axes * (radius / rimUm)};
        }
    }
    return best;
}

Outline refit(const Outline& outline, const Rays& rays, float sign, float withinUm) {
    cv::Mat1f terms(rays.slopes.rows, 5);
    std::vector<float> misses;
    for (int ray = 0; ray < rays.slopes.rows; ++ray) {
        if (const auto edge = firstEdge(rays, ray, sign, withinUm)) {
            const auto unit = rays.bearings[ray];
            const std::array row{1.F, unit.x, unit.y, unit.x * unit.x - unit.y * unit.y, 2 * unit.x * unit.y};
            std::ranges::copy(row, terms[static_cast<int>(misses.size())]);
            misses.push_back(*edge - rimUm);
        }
    }
    const cv::Mat1f fit = robustFit(terms, misses, 0.8F + 0.2F * withinUm);
    const cv::Matx22f growth(fit(0) + fit(3), fit(4), fit(4), fit(0) - fit(3));
    const auto axes = outline.axes * (cv::Matx22f::eye() + growth * (1 / rimUm));
    return {outline.toPixel({fit(1), fit(2)}), (axes + axes.t()) * 0.5F};
}

bool isRoundEnough(const Outline& outline) {
    constexpr float mostStretch = 1.25F;
    const auto& axes = outline.axes;
    const float mean = (axes(0, 0) + axes(1, 1)) / 2;
    const float spread = std::hypot((axes(0, 0) - axes(1, 1)) / 2, axes(0, 1));
    return mean > 8 && mean + spread < mostStretch * (mean - spread);
}

/// Vignetting has no edge, and a chance ring of grains has as many edges inside as on its rim.
bool isRealEdge(const Rays& rays, float sign, float leastShareOnRim = 0.5F) {
    const float edge = sign * rays.medianSlope(rays.columnAt(rimUm));
    std::vector<float> inside;
    int onRim = 0;
    for (int ray = 0; ray < rays.slopes.rows; ++ray) {
        for (int column = 2; column < rays.columnAt(rimUm - 7); column += 2) {
            inside.push_back(std::abs(rays.slopes(ray, column)));
        }
        const auto found = firstEdge(rays, ray, sign, 4);
        onRim += static_cast<int>(found && std::abs(*found - rimUm) < 1.5F);
    }
    const float clutter = median(inside);
    return edge > 3 * clutter && edge > 0.006F * rays.level && onRim > leastShareOnRim * rays.slopes.rows;
}

std::optional<Rays> raysNear(const Pyramid& pyramid, const Outline& outline) {
    return castRays(pyramid, outline, rimUm - 18 * stepUm, rimUm + 11 * stepUm, rimUm + 2);
}

std::optional<Outline> settle(const Pyramid& pyramid, Outline outline, std::optional<Rays> rays, float sign) {
    for (const float withinUm : {7.F, 4.F, 2.5F}) {
        if (!rays) {
            return std::nullopt;
        }
        outline = refit(outline, *rays, sign, withinUm);
        rays = isRoundEnough(outline) ? raysNear(pyramid, outline) : std::nullopt;
    }
    return rays && isRealEdge(*rays, sign) ? std::optional(outline) : std::nullopt;
}

/// Where the glue is as bright as the glass, the rim shows only as the place where grain of either sign
/// begins.
std::optional<Outline> endOfSmoothGlass(const Pyramid& pyramid, Outline outline) {
    std::optional<Rays> rays;
    for (const float withinUm : {5.F, 3.F, 0.F}) {
        rays = raysNear(pyramid, outline);
        if (!rays) {
            return std::nullopt;
        }
        rays->slopes = cv::abs(rays->slopes);
        if (withinUm > 0) {
            outline.center = refit(outline, *rays, 1, withinUm).center;
        }
    }
    return isRealEdge(*rays, 1, 0.35F) ? std::optional(outline) : std::nullopt;
}

/// The changes of brightness along circles, whose radii are in those of the outline.
std::vector<float> stepsRound(const Pyramid& pyramid, const Outline& outline,
                              std::initializer_list<float> radii) {
    constexpr int count = 48;
    const int level = pyramid.levelFor(outline.radius(), 22);
    std::vector<float> steps;
    for (const float radius : radii) {
        const auto at = [&](int index) {
            return sampleAt(pyramid[level],
                            Pyramid::toLevel(outline.toPixel(bearing(index, count) * radius * rimUm), level));
        };
        for (int index = 0; index < count; ++index) {
            steps.push_back(std::abs(at(index) - at(index + 1)));
        }
    }
    return steps;
}

/// Large grains are smooth too, but have edges all through the hole.
bool holdsGrain(const Pyramid& pyramid, const Outline& hole) {
    const auto inside = stepsRound(pyramid, hole, {0.45F, 0.62F, 0.8F});
    const auto outside = stepsRound(pyramid, hole, {1.25F, 1.4F, 1.55F});
    return cv::mean(inside)[0] > 0.6 * cv::mean(outside)[0];
}

} // namespace

std::optional<Outline> fitRim(const Pyramid& pyramid, const Outline& guess) {
    const auto rays = castRays(pyramid, guess, rimUm - searchUm - 2, rimUm + searchUm + 2, rimUm + 2);
    if (!rays) {
        return std::nullopt;
    }
    // A dark glue line has an edge of each sign, and the steeper is not always the one that goes all round.
    const float likelier = polarity(*rays);
    for (const float sign : {likelier, -likelier}) {
        const auto circle = consensus(guess, *rays, sign);
        if (auto rim = circle ? settle(pyramid, *circle, raysNear(pyramid, *circle), sign) : std::nullopt) {
            return rim;
        }
    }
    return std::nullopt;
}

std::optional<Outline> refineRim(const Pyramid& pyramid, const Outline& closeGuess) {
    const auto rays = raysNear(pyramid, closeGuess);
    if (!rays) {
        return std::nullopt;
    }
    const float sign = polarity(*rays);
    // Held near the guess first: a wider look can follow a chain of grains off the rim.
    auto outline = refit(closeGuess, *rays, sign, 3);
    if (const auto again = isRoundEnough(outline) ? raysNear(pyramid, outline) : std::nullopt;
        again && isRealEdge(*again, sign, 0.7F)) {
        return refit(outline, *again, sign, 2.5F);
    }
    const auto rim = settle(pyramid, closeGuess, rays, sign);
    return rim ? rim : settle(pyramid, closeGuess, rays, -sign);
}

bool mayHoldFiber(const Pyramid& pyramid, const Outline& guess) {
    auto outside = stepsRound(pyramid, guess, {1.5F});
    auto inside = stepsRound(pyramid, guess, {0.55F});
    const float grain = median(outside);
    return grain < 4 || median(inside) < 0.5F * grain;
}

std::optional<Outline> rimInHole(const Pyramid& pyramid, const Outline& expected) {
    const auto fits = [&](const std::optional<Outline>& rim) {
        return rim && std::abs(rim->radius() / expected.radius() - 1) < 0.07F &&
               cv::norm(expected.toUm(rim->center)) < 25;
    };
    auto rim = refineRim(pyramid, expected);
    if (!fits(rim) && mayHoldFiber(pyramid, expected)) {
        rim = fitRim(pyramid, expected);
        rim = fits(rim) || holdsGrain(pyramid, expected) ? rim : endOfSmoothGlass(pyramid, expected);
    }
    return fits(rim) ? rim : std::nullopt;
}

float edgeStrength(const Pyramid& pyramid, const Outline& outline) {
    const auto rays = castRays(pyramid, outline, rimUm - 3 * stepUm, rimUm + 3 * stepUm, rimUm + 2);
    return rays ? std::abs(rays->medianSlope(rays->columnAt(rimUm))) : 0;
}

float roughnessInside(const Pyramid& pyramid, const Outline& outline) {
    const auto rays = castRays(pyramid, outline, rimUm - 9 * stepUm, rimUm, rimUm + 2);
    return rays ? static_cast<float>(cv::norm(rays->slopes.colRange(2, 7), cv::NORM_L2)) /
                      std::sqrt(5.F * rays->slopes.rows)
                : 0;
}

std::optional<Outline> rimAround(const Pyramid& pyramid, const Outline& inner) {
    // Cores are from 36% to 80% as wide as their cladding.
    for (const float ratio : {2.5F, 2.F, 1.55F, 1.3F}) {
        const auto outer = fitRim(pyramid, {inner.center, inner.axes * ratio});
        if (outer && outer->radius() > 1.15F * inner.radius()) {
            return outer;
        }
    }
    return std::nullopt;
}

} // namespace ferrule::imaging
