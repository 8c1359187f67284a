// Fits a fiber's rim. Rays are cast outward across a guessed outline, and each gives the first clear edge
// that it meets, coming from the glass. The circle that most of these edges agree on is refined into an
// ellipse, in rounds that look ever closer to the last outline. The result counts only if the edge is steep,
// goes round most of the rim, and has smooth glass inside. Lengths are in µm as if the outline were a
// fiber's.

#include "imaging/locate/rim.h"

#include "imaging/locate/statistics.h"

#include <array>

namespace ferrule::imaging {
namespace {

/// Rays lie about 4 µm apart on the rim, so that a grain or a chip spoils only a few.
constexpr int rayCount = 96;
/// Samples along a ray are about as far apart as a good scope's blur; closer ones would only cost time.
constexpr float stepUm = 0.8F;
/// A guess may be this far off. A wider search would reach the edge of a multimode core.
constexpr float searchUm = 19;
/// A ray must stay in the picture this far beyond the rim, to show both sides of the edge.
constexpr int beyondRimUm = 2;
/// The last round of a fit looks only this far from the outline, which leaves out the glue line's far edge.
constexpr float finalWindowUm = 2.5F;
/// A real edge lies on the outline for over this share of the rays. Dirt and grains may take the rest.
constexpr float usualShareOnRim = 0.5F;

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
    // A fiber is shrunk to no less than this radius, which evens out noise and still places the rim well.
    constexpr int leastRadiusPx = 45;
    const int level = pyramid.levelFor(outline.radius(), leastRadiusPx);
    const cv::Rect2f frame({0, 0}, cv::Size2f(pyramid.size()));
    Rays rays{.firstUm = firstUm};
    cv::Mat1f samples(rayCount, cvRound((lastUm - firstUm) / stepUm) + 1);
    for (const auto unit : allBearings) {
        if (!frame.contains(outline.toPixel(unit * neededUm))) {
            continue;
        }
        const auto start = Pyramid::toLevel(outline.toPixel(unit * firstUm), level);
        const auto step = Pyramid::toLevel(outline.toPixel(unit * (firstUm + stepUm)), level) - start;
        sampleLine(pyramid[level], start, step,
                   {samples[static_cast<int>(rays.bearings.size())], static_cast<std::size_t>(samples.cols)});
        rays.bearings.push_back(unit);
    }
    // Less than a third of a rim does not fix an ellipse.
    constexpr int fewestRays = rayCount / 3;
    if (rays.bearings.size() < fewestRays) {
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
    // Slopes are summed over this band. It reaches less far outward, where the grains' edges are.
    constexpr int insideUm = 14;
    constexpr int outsideUm = 7;
    for (int column = rays.columnAt(rimUm - insideUm); column <= rays.columnAt(rimUm + outsideUm); ++column) {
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
    // An edge is clear if it has this share of the ray's steepest slope. Less would stop at noise on the
    // glass.
    constexpr float clearEdgeShare = 0.5F;
    for (int column = first; column <= last; ++column) {
        const float here = slope(column);
        if (here > clearEdgeShare * strongest && here >= slope(column - 1) && here >= slope(column + 1)) {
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
    // An edge supports a circle if it is this near to it, which allows for a rim that is slightly oval.
    constexpr float supportWithinUm = 3.5F;
    for (std::size_t first = 0; first < edges.size(); ++first) {
        // Three edges a third of the rim apart fix a circle best; a fifth apart, they can avoid a spoiled
        // side.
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
            support += std::max(0.F, supportWithinUm - std::abs(std::sqrt(spoke.dot(spoke)) - radius));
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
    // An edge is ignored if it misses the fit by this much, plus a share of the window. So early, wide rounds
    // are lenient, and the last is strict.
    constexpr float leastOutlierUm = 0.8F;
    constexpr float outlierWindowShare = 0.2F;
    const cv::Mat1f fit = robustFit(terms, misses, leastOutlierUm + outlierWindowShare * withinUm);
    const cv::Matx22f growth(fit(0) + fit(3), fit(4), fit(4), fit(0) - fit(3));
    const auto axes = outline.axes * (cv::Matx22f::eye() + growth * (1 / rimUm));
    return {outline.toPixel({fit(1), fit(2)}), (axes + axes.t()) * 0.5F};
}

bool isRoundEnough(const Outline& outline) {
    // Pixels that are not square stretch a fiber by less than this. A longer ellipse is something else.
    constexpr float mostStretch = 1.25F;
    const auto& axes = outline.axes;
    const float mean = (axes(0, 0) + axes(1, 1)) / 2;
    const float spread = std::hypot((axes(0, 0) - axes(1, 1)) / 2, axes(0, 1));
    // A smaller outline has too few pixels to tell a rim from a grain.
    constexpr int leastRadiusPx = 8;
    return mean > leastRadiusPx && mean + spread < mostStretch * (mean - spread);
}

/// Vignetting has no edge, and a chance ring of grains has as many edges inside as on its rim.
bool isRealEdge(const Rays& rays, float sign, float leastShareOnRim = usualShareOnRim) {
    const float edge = sign * rays.medianSlope(rays.columnAt(rimUm));
    std::vector<float> inside;
    int onRim = 0;
    // Clutter is measured at least this far inside the rim, clear of its blur.
    constexpr int clearOfRimUm = 7;
    // Each ray's edge is looked for in this window, which is wide enough that a chance edge mostly misses the
    // rim.
    constexpr int edgeWindowUm = 4;
    // An edge this near to the outline lies on it.
    constexpr float onRimUm = 1.5F;
    for (int ray = 0; ray < rays.slopes.rows; ++ray) {
        for (int column = 2; column < rays.columnAt(rimUm - clearOfRimUm); column += 2) {
            inside.push_back(std::abs(rays.slopes(ray, column)));
        }
        const auto found = firstEdge(rays, ray, sign, edgeWindowUm);
        onRim += static_cast<int>(found && std::abs(*found - rimUm) < onRimUm);
    }
    const float clutter = median(inside);
    // A rim is this many times as steep as the slopes inside it. A chance ring of grains is not.
    constexpr int edgeOverClutter = 3;
    // A rim changes the brightness by at least this share per µm. Vignetting is gentler.
    constexpr float leastSlopeSharePerUm = 0.006F;
    return edge > edgeOverClutter * clutter && edge > leastSlopeSharePerUm * rays.level &&
           onRim > leastShareOnRim * rays.slopes.rows;
}

std::optional<Rays> raysNear(const Pyramid& pyramid, const Outline& outline) {
    // Rays cover the widest window of a fit on both sides, and some glass further in to measure clutter on.
    constexpr int stepsInside = 18;
    constexpr int stepsOutside = 11;
    return castRays(pyramid, outline, rimUm - stepsInside * stepUm, rimUm + stepsOutside * stepUm,
                    rimUm + beyondRimUm);
}

std::optional<Outline> settle(const Pyramid& pyramid, Outline outline, std::optional<Rays> rays, float sign) {
    // Each round looks nearer to the last outline: the first reaches a rim that is well off, and later ones
    // shut out grains.
    constexpr float firstWindowUm = 7.F;
    constexpr float secondWindowUm = 4.F;
    for (const float withinUm : {firstWindowUm, secondWindowUm, finalWindowUm}) {
        if (!rays) {
            return std::nullopt;
        }
        outline = refit(outline, *rays, sign, withinUm);
        rays = isRoundEnough(outline) ? raysNear(pyramid, outline) : std::nullopt;
    }
    return rays && isRealEdge(*rays, sign) ? std::optional(outline) : std::nullopt;
}

std::optional<Rays> raysWide(const Pyramid& pyramid, const Outline& guess) {
    return castRays(pyramid, guess, rimUm - searchUm - 2, rimUm + searchUm + 2, rimUm + beyondRimUm);
}

/// `rays` are the guess's `raysWide`.
std::optional<Outline> fitEdgeOfSign(const Pyramid& pyramid, const Outline& guess, const Rays& rays,
                                     float sign) {
    const auto circle = consensus(guess, rays, sign);
    return circle ? settle(pyramid, *circle, raysNear(pyramid, *circle), sign) : std::nullopt;
}

/// The share of the rays on which the outline lies on a clear edge, all of one sign.
float shareOnEdge(const Pyramid& pyramid, const Outline& outline) {
    const auto rays = raysNear(pyramid, outline);
    if (!rays) {
        return 0;
    }
    const float usual = rays->medianSlope(rays->columnAt(rimUm));
    // An edge is clear if it has this share of the outline's usual slope.
    constexpr float clearShare = 0.35F;
    const cv::Mat1f shares = rays->slopes.col(rays->columnAt(rimUm)) / usual;
    return static_cast<float>(cv::countNonZero(shares > clearShare)) / static_cast<float>(shares.rows);
}

/// Where the glue is as bright as the glass, the rim shows only as the place where grain of either sign
/// begins.
std::optional<Outline> endOfSmoothGlass(const Pyramid& pyramid, Outline outline) {
    std::optional<Rays> rays;
    // Two narrowing rounds move the center. The last only casts the rays for the final check.
    constexpr std::array windowsUm{5.F, 3.F, 0.F};
    for (const float withinUm : windowsUm) {
        rays = raysNear(pyramid, outline);
        if (!rays) {
            return std::nullopt;
        }
        rays->slopes = cv::abs(rays->slopes);
        if (withinUm > 0) {
            outline.center = refit(outline, *rays, 1, withinUm).center;
        }
    }
    // Grains touch the glass only here and there, so fewer rays than usual need to find an edge on the rim.
    constexpr float grainyShareOnRim = 0.35F;
    return isRealEdge(*rays, 1, grainyShareOnRim) ? std::optional(outline) : std::nullopt;
}

/// The changes of brightness along circles, whose radii are given as multiples of the outline's.
std::vector<float> stepsRound(const Pyramid& pyramid, const Outline& outline,
                              std::initializer_list<float> radii) {
    // Places lie about a grain apart, so that neighbors differ on a grainy ferrule.
    constexpr int count = 48;
    // A fiber is shrunk to no less than this radius, where noise has averaged out and grains have not.
    constexpr int leastRadiusPx = 22;
    const int level = pyramid.levelFor(outline.radius(), leastRadiusPx);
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
    // In fiber radii. Three circles on each side, clear of the rim, cross the edges of even large grains.
    static constexpr std::initializer_list<float> insideRadii{0.45F, 0.62F, 0.8F};
    static constexpr std::initializer_list<float> outsideRadii{1.25F, 1.4F, 1.55F};
    const auto inside = stepsRound(pyramid, hole, insideRadii);
    const auto outside = stepsRound(pyramid, hole, outsideRadii);
    // A hole with over this share of the roughness round it holds grain. Glass is smoother, even when dirty.
    constexpr double grainyShare = 0.6;
    return cv::mean(inside)[0] > grainyShare * cv::mean(outside)[0];
}

/// Finds the fiber's edge from a guess that is within a few µm, such as a neighboring fiber gives.
std::optional<Outline> refineRim(const Pyramid& pyramid, const Outline& closeGuess) {
    const auto rays = raysNear(pyramid, closeGuess);
    if (!rays) {
        return std::nullopt;
    }
    const float sign = polarity(*rays);
    // The first fit looks only this far from the guess: a wider look can follow a chain of grains off the
    // rim.
    constexpr int closeWindowUm = 3;
    auto outline = refit(closeGuess, *rays, sign, closeWindowUm);
    // That quick fit is trusted only if this share of the rays agree with it, which is more than usual.
    constexpr float sureShareOnRim = 0.7F;
    if (const auto again = isRoundEnough(outline) ? raysNear(pyramid, outline) : std::nullopt;
        again && isRealEdge(*again, sign, sureShareOnRim)) {
        return refit(outline, *again, sign, finalWindowUm);
    }
    const auto rim = settle(pyramid, closeGuess, rays, sign);
    return rim ? rim : settle(pyramid, closeGuess, rays, -sign);
}

} // namespace

std::optional<Outline> fitRim(const Pyramid& pyramid, const Outline& guess) {
    const auto rays = raysWide(pyramid, guess);
    if (!rays) {
        return std::nullopt;
    }
    // A dark glue line has an edge of each sign, and the steeper is not always the one that goes all round.
    const float likelier = polarity(*rays);
    const auto rim = fitEdgeOfSign(pyramid, guess, *rays, likelier);
    return rim ? rim : fitEdgeOfSign(pyramid, guess, *rays, -likelier);
}

Outline wholestRimNear(const Pyramid& pyramid, const Outline& rim) {
    // A rim that this share of the rays agree with cannot be half one edge and half another.
    constexpr float wholeShare = 0.85F;
    // Another fit has to be better by this share to replace the first.
    constexpr float clearlyBetter = 0.08F;
    auto best = rim;
    float bestShare = shareOnEdge(pyramid, rim);
    for (const float growth : {1.F, 0.9F, 1.25F, 1.45F}) {
        const auto guess = Outline::circle(best.center, growth * rim.radius());
        const auto rays = bestShare < wholeShare ? raysWide(pyramid, guess) : std::nullopt;
        if (!rays) {
            continue;
        }
        for (const float sign : {1.F, -1.F}) {
            const auto other = fitEdgeOfSign(pyramid, guess, *rays, sign);
            // A much smaller one is the core of a fiber whose rim is dirty.
            constexpr float leastSizeShare = 0.82F;
            const float share =
                other && other->radius() > leastSizeShare * rim.radius() ? shareOnEdge(pyramid, *other) : 0;
            if (share > bestShare + clearlyBetter) {
                best = *other;
                bestShare = share;
            }
        }
    }
    return best;
}

bool mayHoldFiber(const Pyramid& pyramid, const Outline& guess) {
    // In fiber radii. Both circles stay on their own side of the rim even if the guess is well off.
    constexpr float ferruleRadius = 1.5F;
    constexpr float glassRadius = 0.55F;
    auto outside = stepsRound(pyramid, guess, {ferruleRadius});
    auto inside = stepsRound(pyramid, guess, {glassRadius});
    const float grain = median(outside);
    // A ferrule that changes by fewer gray levels has no grain to compare with, so nothing is ruled out.
    constexpr int faintestGrainLevels = 4;
    // Glass has less than this share of the roughness of the grain round it.
    constexpr float smoothShare = 0.5F;
    return grain < faintestGrainLevels || median(inside) < smoothShare * grain;
}

std::optional<Outline> rimInHole(const Pyramid& pyramid, const Outline& expected) {
    // A hole's place is only predicted, so its fiber may lie this far off, a tenth of the pitch.
    constexpr int furthestOffUm = 25;
    const auto fits = [&](const std::optional<Outline>& rim) {
        return rim && rim->hasSizeOf(expected) && cv::norm(expected.toUm(rim->center)) < furthestOffUm;
    };
    auto rim = refineRim(pyramid, expected);
    if (!fits(rim) && mayHoldFiber(pyramid, expected)) {
        rim = fitRim(pyramid, expected);
        if (!fits(rim) && !holdsGrain(pyramid, expected)) {
            rim = endOfSmoothGlass(pyramid, expected);
        }
    }
    return fits(rim) ? rim : std::nullopt;
}

float edgeStrength(const Pyramid& pyramid, const Outline& outline) {
    // The rays need only be long enough for the slope filter at the rim.
    constexpr int stepsEachSide = 3;
    const auto rays = castRays(pyramid, outline, rimUm - stepsEachSide * stepUm,
                               rimUm + stepsEachSide * stepUm, rimUm + beyondRimUm);
    return rays ? std::abs(rays->medianSlope(rays->columnAt(rimUm))) : 0;
}

float roughnessInside(const Pyramid& pyramid, const Outline& outline) {
    // The band read is about 2 to 6 µm inside the rim: clear of its blur, and where a misplaced outline has
    // grain.
    constexpr int stepsInside = 9;
    const auto rays = castRays(pyramid, outline, rimUm - stepsInside * stepUm, rimUm, rimUm + beyondRimUm);
    return rays ? static_cast<float>(cv::norm(rays->slopes.colRange(2, 7), cv::NORM_L2)) /
                      std::sqrt(5.F * rays->slopes.rows)
                : 0;
}

std::optional<Outline> rimAround(const Pyramid& pyramid, const Outline& inner) {
    // Cores are from 36% to 80% as wide as their cladding. These guesses cover that range within a fit's
    // reach.
    constexpr std::array claddingOverCore{2.5F, 2.F, 1.55F, 1.3F};
    // A rim that is not this many times larger is the same edge again, or its glue line.
    constexpr float glueLineGrowth = 1.15F;
    for (const float ratio : claddingOverCore) {
        const Outline guess{inner.center, inner.axes * ratio};
        const auto rays = raysWide(pyramid, guess);
        if (!rays) {
            continue;
        }
        // A large core's own edge is within the fit's reach, and may be the steeper one.
        for (const float sign : {polarity(*rays), -polarity(*rays)}) {
            const auto outer = fitEdgeOfSign(pyramid, guess, *rays, sign);
            if (outer && outer->radius() > glueLineGrowth * inner.radius()) {
                return outer;
            }
        }
    }
    return std::nullopt;
}

} // namespace ferrule::imaging
