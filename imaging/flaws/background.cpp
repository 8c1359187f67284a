// Estimates what the glass would look like clean. The patch is unrolled into rings round the fiber's center,
// or round a lit core's own, and four layers are added up: a smooth fit of the uneven light, the median of
// each ring, the shading of a lit core and of the rim, and a median along the arc where a ring lies on an
// edge. The rings are then held to what a real fiber can have, so that round, centered dirt is not taken for
// a core. All levels are in log brightness, where a difference of 0.1 is about 10% of the light.

#include "imaging/flaws/background.h"

#include "imaging/flaws/core_edge.h"
#include "imaging/flaws/rough_edges.h"
#include "imaging/locate/patch.h"
#include "imaging/locate/statistics.h"

#include <array>
#include <numbers>

namespace ferrule::imaging {
namespace {

/// Rings are finer than the patch's pixels, so that the edge of a core stays sharp.
constexpr float ringUm = 0.5F;
/// Enough rings to reach 62 µm, just inside the rim.
constexpr int rings = 124;
/// Samples round each ring, about 4 µm apart at the rim. More would cost time on every fiber.
constexpr int angles = 96;
/// Uneven light has two terms each for its tilt, its saddle shape and the bend of its tilt.
constexpr int lightTerms = 6;
/// This radius is inside the edge of any multimode core.
constexpr float middleUm = 19;
/// Beyond this radius the rim shades the glass, which then says nothing about the lamp or the cladding.
constexpr int rimShadingUm = 57;

/// The dark trench round a bend-insensitive core lies between these radii.
constexpr float trenchFromUm = 24;
constexpr float beyondTrenchUm = 36;

constexpr int ringAt(float radiusUm) {
    return static_cast<int>(radiusUm / ringUm);
}

float radiusOf(int ring) {
    return static_cast<float>(ring) * ringUm;
}

/// Between the patch and its polar form, which has a row per ring.
struct Polar {
    cv::Mat2f toPatch = cv::Mat2f(rings, angles);
    cv::Mat2f fromPatch = cv::Mat2f(glassPatch.size());
    /// Shapes of uneven light; none of them is a ring.
    cv::Mat1f light = cv::Mat1f(rings * angles, lightTerms);

    Polar() {
        // Taking off about the mean squared radius keeps the last two terms from repeating the first two.
        constexpr float meanSquaredRadius = 0.6F;
        for (int ring = 0; ring < rings; ++ring) {
            for (int angle = 0; angle < angles; ++angle) {
                const auto place = bearing(angle, angles) * radiusOf(ring);
                toPatch(ring, angle) = glassPatch.toPixel(place);
                const float x = place.x / rimUm;
                const float y = place.y / rimUm;
                const float rounded = x * x + y * y - meanSquaredRadius;
                const std::array terms{x, y, x * x - y * y, 2 * x * y, x * rounded, y * rounded};
                std::ranges::copy(terms, light[ring * angles + angle]);
            }
        }
        fromPatch.forEach([](cv::Vec2f& polar, const int* at) {
            const auto place = glassPatch.toUm(cv::Point(at[1], at[0]));
            const float ring = std::hypot(place.x, place.y) / ringUm;
            polar = {cv::fastAtan2(place.y, place.x) / 360 * angles, std::min<float>(ring, rings - 1)};
        });
    }
};

const Polar& polar() {
    static const Polar maps;
    return maps;
}

/// The values of an arc of one ring that are not suspect.
void collect(const cv::Mat1f& values, const cv::Mat1b& suspect, int ring, cv::Range arc, int stride,
             std::vector<float>& clean) {
    clean.clear();
    for (int step = arc.start; step < arc.end; step += stride) {
        if (const int angle = (step + angles) % angles; suspect(ring, angle) == 0) {
            clean.push_back(values(ring, angle));
        }
    }
}

cv::Mat1f unevenLight(const cv::Mat1f& values, const cv::Mat1b& suspect) {
    cv::Mat1f terms(rings * angles / 16, lightTerms);
    std::vector<float> offsets;
    // The fit starts outside a single-mode core, whose own light is not the lamp's.
    constexpr int outsideCoreUm = 8;
    // Light changes slowly, so a ring every 3 µm is enough. Denser samples would overflow `terms`.
    constexpr int ringStride = 6;
    // A ring with no more clean pairs than this has no reliable level, and is left out.
    constexpr int tooFewPairs = 4;
    // Rings inside this radius are short, and get half as many samples so that they do not outweigh the rest.
    constexpr int shortRingUm = 28;
    constexpr int shortRingAngleStride = 6;
    constexpr int longRingAngleStride = 3;
    for (int ring = ringAt(outsideCoreUm); ring < ringAt(rimShadingUm); ring += ringStride) {
        // Opposite points differ by the light's slope alone, so their mean gives the ring's own level.
        std::vector<float> means;
        for (int angle = 0; angle < angles / 2; ++angle) {
            if (suspect(ring, angle) == 0 && suspect(ring, angle + angles / 2) == 0) {
                means.push_back((values(ring, angle) + values(ring, angle + angles / 2)) / 2);
            }
        }
        const float level = median(means);
        for (int angle = 0; angle < angles && means.size() > tooFewPairs;
             angle += ring < ringAt(shortRingUm) ? shortRingAngleStride : longRingAngleStride) {
            if (suspect(ring, angle) == 0) {
                std::copy_n(polar().light[ring * angles + angle], lightTerms,
                            terms[static_cast<int>(offsets.size())]);
                offsets.push_back(values(ring, angle) - level);
            }
        }
    }
    // A sample that is further than this from the fitted light is dirt, and is ignored.
    constexpr float dirtContrast = 0.08F;
    const cv::Vec<float, lightTerms> fit = robustFit(terms, offsets, dirtContrast);
    cv::Mat1f light(rings, angles);
    for (int index = 0; index < rings * angles; ++index) {
        light[0][index] = fit.dot(cv::Vec<float, lightTerms>(polar().light[index]));
    }
    return light;
}

/// `coreUm` is the radius of a lit core, or 0.
float claddingLevel(const std::vector<float>& levels, float coreUm = 0) {
    // This band is plain cladding on every fiber: outside the widest core, and inside the rim's shading.
    const float claddingFromUm = std::max(46.F, coreUm + 4);
    const float claddingToUm = std::max(54.F, claddingFromUm + 2);
    std::vector<float> cladding(levels.begin() + ringAt(claddingFromUm),
                                levels.begin() + ringAt(claddingToUm));
    return median(cladding);
}

bool hasLitMultimodeCore(const std::vector<float>& levels) {
    // A lit core is at least this much brighter than the cladding. An unlit one differs by less.
    constexpr float litCoreContrast = 0.25F;
    return levels[ringAt(middleUm)] > claddingLevel(levels) + litCoreContrast;
}

/// Takes dark rings in the cladding out of the estimate, so that they show as defects. Only a core has a dark
/// ring round it; one further out was left by a drop as it dried.
void fillRingsInCladding(std::vector<float>& levels) {
    // A ring is compared with the glass 5 µm to either side, which is clear of a dried drop's thin line.
    constexpr int sideRings = ringAt(5);
    // Clean cladding varies by up to this much from ring to ring.
    constexpr float deepestRipple = 0.04F;
    // A dark line is kept as the edge of a wide core if the glass inside it is this much brighter than
    // outside.
    constexpr float mostDimming = 0.1F;
    const auto seen = levels;
    // Further out, the glass that a ring is compared with would lie in the rim's shading.
    constexpr int lastRingUm = 52;
    for (int ring = ringAt(beyondTrenchUm); ring < ringAt(lastRingUm); ++ring) {
        const float inside = seen[ring - sideRings];
        const float outside = seen[ring + sideRings];
        if (seen[ring] > std::min(inside, outside) - deepestRipple || inside - outside > mostDimming) {
            continue;
        }
        for (int step = 0; step <= 2 * sideRings; ++step) {
            float& level = levels[ring - sideRings + step];
            level = std::max(level, std::lerp(inside, outside, static_cast<float>(step) / (2 * sideRings)));
        }
    }
}

/// A fiber's rings are nearly as bright as its cladding, or brighter, and no core has a dark spot in its
/// middle. Whatever breaks this is dirt that happens to be round and centered.
void keepToWhatAFiberHas(std::vector<float>& levels, float coreUm) {
    const float cladding = claddingLevel(levels, coreUm);
    // A camera's sharpening draws a dark line round a lit core, up to this share of the core's brightness
    // deep and this far outside it.
    constexpr float undershootShare = 0.3F;
    constexpr int undershootReachUm = 3;
    // A ring that is darker than the cladding by more than this is dirt.
    constexpr float deepestRing = 0.2F;
    // A ring may be darker where the trench is, and from `nearRimUm` outward, where the rim begins to shade
    // the glass.
    constexpr float deepestTrench = 0.38F;
    constexpr int nearRimUm = 53;
    // Inside a trench the glass is bright again. Otherwise it is the edge of a dark disc.
    const bool hasClearCore = levels[ringAt(middleUm)] > cladding - deepestRing;
    for (int ring = 0; ring < ringAt(rimShadingUm); ++ring) {
        const float undershoot =
            undershootShare * std::max(levels[std::max(ring - ringAt(undershootReachUm), 0)] - cladding, 0.F);
        const bool mayBeDeep = ring >= ringAt(nearRimUm) || (hasClearCore && ring >= ringAt(trenchFromUm) &&
                                                             ring < ringAt(beyondTrenchUm));
        levels[ring] =
            std::max(levels[ring], cladding - undershoot - (mayBeDeep ? deepestTrench : deepestRing));
    }
    fillRingsInCladding(levels);
    // Graded-index glass has a shallow dip within this radius of its axis, which shows when the core is lit.
    constexpr int axialDipUm = 7;
    const int dipRings = hasLitMultimodeCore(levels) ? ringAt(axialDipUm) : 0;
    // Glass darkens toward its center no faster than this, in the dip and outside it. Higher values would
    // hide a centered speck; lower ones would report the dip as a defect.
    constexpr float dipDimmingPerUm = 0.035F;
    constexpr float coreDimmingPerUm = 0.012F;
    for (int ring = ringAt(middleUm); ring >= 0; --ring) {
        const float steepestDimmingPerUm = ring < dipRings ? dipDimmingPerUm : coreDimmingPerUm;
        levels[ring] = std::max(levels[ring], levels[ring + 1] - steepestDimmingPerUm * ringUm);
    }
}

/// Takes the dark rings that are grainy out of the estimate. A trench is smooth all the way round, and the
/// band of crushed dirt that a mating leaves is not.
void fillGrainyRings(const cv::Mat1f& values, float coreUm, std::vector<float>& levels) {
    std::vector<float> changes(angles / 2);
    const auto grainOf = [&](int ring) {
        for (int sample = 0; sample < angles / 2; ++sample) {
            changes[sample] = std::abs(values(ring, 2 * sample) - values(ring, (2 * sample + 2) % angles));
        }
        return median(changes);
    };
    // A shallower ring hides nothing, and a ring this near to the center is too short to show grain.
    constexpr float shallowestBand = 0.05F;
    constexpr float smallestBandUm = 10;
    constexpr float plainCladdingUm = 53;
    // Grain changes by at least this much from place to place, and by this many times what noise does.
    constexpr float faintestGrain = 0.02F;
    constexpr float grainOverNoise = 2.5F;
    const float cladding = claddingLevel(levels, coreUm);
    std::vector<int> grainy;
    for (int ring = ringAt(smallestBandUm); ring < ringAt(plainCladdingUm); ++ring) {
        if (levels[ring] < cladding - shallowestBand &&
            grainOf(ring) > std::max(faintestGrain, grainOverNoise * grainOf(ringAt(plainCladdingUm)))) {
            grainy.push_back(ring);
        }
    }
    // The edge of a trench is rough over a ring or two, and a band over several µm.
    constexpr int narrowestBandRings = ringAt(3);
    if (std::ssize(grainy) >= narrowestBandRings) {
        for (int ring = grainy.front() - narrowestBandRings; ring <= grainy.back() + narrowestBandRings;
             ++ring) {
            levels[ring] = std::max(levels[ring], cladding);
        }
    }
}

std::vector<float> ringLevels(const cv::Mat1f& values, const cv::Mat1b& suspect, float coreUm) {
    std::vector<float> levels(rings);
    std::vector<float> clean;
    // Every second sample is enough for a ring's median, and takes half the time.
    constexpr int angleStride = 2;
    // A small ring with fewer clean samples lies under dirt, and takes the level of the ring outside it.
    constexpr int fewestOnSmallRing = angles / 10;
    // A large ring with fewer clean samples is used whole. Dirt seldom covers so much of it; more likely the
    // core's edge was marked as suspect.
    constexpr int fewestOnLargeRing = angles / 4;
    // A small speck can cover most of a ring inside a single-mode core, so there the level is read from the
    // brighter samples and not from the median.
    constexpr int singleModeCoreUm = 5;
    constexpr float brighterQuantile = 0.7F;
    for (int ring = rings - 1; ring >= 0; --ring) {
        collect(values, suspect, ring, {0, angles}, angleStride, clean);
        if (ring < ringAt(middleUm) && clean.size() < fewestOnSmallRing) {
            levels[ring] = levels[ring + 1];
            continue;
        }
        if (ring >= ringAt(middleUm) && clean.size() < fewestOnLargeRing) {
            clean.assign(values[ring], values[ring] + angles);
        }
        levels[ring] = quantile(
            clean, ring < ringAt(singleModeCoreUm) && !hasLitMultimodeCore(levels) ? brighterQuantile : 0.5F);
    }
    fillGrainyRings(values, coreUm, levels);
    keepToWhatAFiberHas(levels, coreUm);
    return levels;
}

/// The maps for a fiber whose core is off center. In them, its edge is one ring.
std::pair<cv::Mat2f, cv::Mat2f> mapsRound(const CoreEdge& core) {
    // Finer than the rings' own angles, so that a pixel can take the nearest ray.
    constexpr int raysPerAngle = 4;
    std::array<CoreEdge::Ray, angles * raysPerAngle + 1> rays;
    cv::Mat2f toPatch(rings, angles);
    for (int ray = 0; ray < std::ssize(rays); ++ray) {
        const auto unit = bearing(ray, angles * raysPerAngle);
        rays[ray] = core.rayToward(unit);
        for (int ring = 0; ring < rings && ray % raysPerAngle == 0 && ray < angles * raysPerAngle; ++ring) {
            toPatch(ring, ray / raysPerAngle) =
                glassPatch.toPixel(core.centerUm + unit * rays[ray].distanceOf(radiusOf(ring)));
        }
    }
    cv::Mat2f fromPatch(glassPatch.size());
    cv::Mat1f across(1, fromPatch.cols);
    for (int x = 0; x < fromPatch.cols; ++x) {
        across(x) = glassPatch.toUm(cv::Point(x, 0)).x - core.centerUm.x;
    }
    cv::Mat1f distances;
    cv::Mat1f degrees;
    const cv::Mat1f down = across.t() + (core.centerUm.x - core.centerUm.y);
    cv::cartToPolar(cv::repeat(across, fromPatch.rows, 1), cv::repeat(down, 1, fromPatch.cols), distances,
                    degrees, true);
    for (std::size_t index = 0; index < fromPatch.total(); ++index) {
        const float angle = degrees[0][index] / 360 * angles;
        const float ring = rays[cvRound(angle * raysPerAngle)].ringAt(distances[0][index]) / ringUm;
        fromPatch[0][index] = {angle, std::min<float>(ring, rings - 1)};
    }
    return {toPatch, fromPatch};
}

/// How much brighter one side of a ring may be than its middle level. A lit core has a light of its own,
/// which spills over its edge. Glass that stands proud of the ferrule darkens toward one side of its rim.
float mostShadingAt(float radiusUm, const std::optional<CoreEdge>& core) {
    constexpr float shadingAtRim = 0.35F;
    constexpr float rimFadeUm = 7;
    constexpr float coreStepShare = 0.4F;
    const float ofRim = shadingAtRim * std::exp((radiusUm - glassUm) / rimFadeUm);
    return core ? ofRim + coreStepShare * core->step * std::min(radiusUm / core->radiusUm, 1.F) : ofRim;
}

/// Adds the shading that goes once or twice round a ring. That is too broad to take in a speck, and a smear
/// still shows by its edge.
void addShading(const cv::Mat1f& values, const std::optional<CoreEdge>& core, cv::Mat1f& model) {
    // Shading changes slowly, so it is fitted on every fourth ring and every third angle.
    constexpr int ringStride = 4;
    constexpr int angleStride = 3;
    static const cv::Mat1f waves = waveTerms(angles);
    static const cv::Mat1f sampledWaves =
        cv::Mat1f(waves.reshape(1, angles / angleStride)).colRange(0, waves.cols).clone();
    // Less shading than this leaves no mark, and fitting it would only cost time.
    constexpr float leastShading = 0.035F;
    using Waves = cv::Vec<float, 5>;
    std::vector<Waves> fits(rings / ringStride + 1);
    std::vector<float> rest(sampledWaves.rows);
    for (int ring = 0; ring < rings; ring += ringStride) {
        const float most = mostShadingAt(radiusOf(ring), core);
        for (int sample = 0; sample < sampledWaves.rows; ++sample) {
            rest[sample] = values(ring, sample * angleStride) - model(ring, sample * angleStride);
        }
        const auto uneven = std::ranges::count_if(rest, [](float it) { return std::abs(it) > leastShading; });
        if (most > leastShading && 6 * uneven > sampledWaves.rows) {
            const Waves fit = robustFit(sampledWaves, rest, std::max(most / 2, 2 * leastShading));
            const float height = std::abs(fit[0]) + std::hypot(fit[1], fit[2]) + std::hypot(fit[3], fit[4]);
            fits[ring / ringStride] = fit * std::min(1.F, most / (height + 1e-6F));
        }
    }
    fits.back() = fits[fits.size() - 2];
    for (int ring = 0; ring < rings; ++ring) {
        const float share = static_cast<float>(ring % ringStride) / ringStride;
        const Waves fit = fits[ring / ringStride] * (1 - share) + fits[ring / ringStride + 1] * share;
        for (int angle = 0; angle < angles && fit != Waves(); ++angle) {
            model(ring, angle) += fit.dot(Waves(waves[angle]));
        }
    }
}

/// How much of a ring's unevenness can come from an edge being slightly off center, or from the rim's halo.
float leewayOf(const std::vector<float>& levels, int ring) {
    // An edge may lie this many rings, or 1.5 µm, off center.
    constexpr int offCenterRings = 3;
    const auto [lowest, highest] =
        std::minmax_element(levels.begin() + std::max(ring - offCenterRings, 0),
                            levels.begin() + std::min(ring + offCenterRings + 1, rings));
    // The rim's halo is uneven. It starts at this radius and grows outward at this rate.
    constexpr int haloFromUm = 52;
    constexpr float haloPerUm = 0.04F;
    const float halo = std::max(0.F, radiusOf(ring) - haloFromUm) * haloPerUm;
    // The estimate may follow this share of an edge's height. More would absorb dirt on the edge; less would
    // report an off-center core as a defect.
    constexpr float edgeHeightShare = 0.6F;
    return edgeHeightShare * (*highest - *lowest) + halo;
}

/// Follows an edge along its arc, where raising the threshold instead would let dirt on the edge pass.
void followEdge(const cv::Mat1f& rest, const cv::Mat1b& suspect, int ring, float leeway, float* model) {
    // A median is taken at every fourth angle and interpolated between, which saves time.
    constexpr int spacing = 4;
    const float arcUm = 2 * std::numbers::pi_v<float> * radiusOf(ring) / angles;
    // The median reaches this far each way along the arc, so that a speck is a minority in it.
    constexpr int arcReachUm = 14;
    // On large rings it reaches at least this many samples each way, or noise would move it.
    constexpr int leastReachAngles = 7;
    const int reach = std::clamp(cvRound(arcReachUm / (arcUm + 0.01F)), leastReachAngles, angles / 4);
    static const cv::Mat1b noSuspect = cv::Mat1b::zeros(rings, angles);
    std::array<float, angles / spacing> knots{};
    std::vector<float> clean;
    // A long arc is thinned to at most this many samples each way, to save time.
    constexpr int samplesPerSide = 12;
    // With fewer clean samples than this the median is unreliable, so the suspect ones are used too.
    constexpr int fewestCleanSamples = 6;
    for (int knot = 0; knot < angles / spacing; ++knot) {
        const cv::Range arc(knot * spacing - reach, knot * spacing + reach + 1);
        collect(rest, suspect, ring, arc, 1 + reach / samplesPerSide, clean);
        if (clean.size() < fewestCleanSamples) {
            collect(rest, noSuspect, ring, arc, 1 + reach / samplesPerSide, clean);
        }
        knots[knot] = std::clamp(median(clean), -leeway, leeway);
    }
    for (int angle = 0; angle < angles; ++angle) {
        model[angle] += std::lerp(knots[angle / spacing], knots[(angle / spacing + 1) % knots.size()],
                                  static_cast<float>(angle % spacing) / spacing);
    }
}

/// Samples `source` at each place of `map`, which must lie a pixel inside it. For so small a picture this is
/// quicker than OpenCV's remap.
FERRULE_VECTORIZED cv::Mat1f sampledAt(const cv::Mat1f& source, const cv::Mat2f& map) {
    cv::Mat1f samples(map.size());
    const float* pixels = source[0];
    const auto* places = map.ptr<float>();
    float* __restrict sample = samples[0];
    const int width = source.cols;
    for (std::size_t index = 0, count = map.total(); index < count; ++index) {
        sample[index] = sampleInside(pixels, width, places[2 * index], places[2 * index + 1]);
    }
    return samples;
}

} // namespace

cv::Mat1f cleanGlass(const cv::Mat1f& logPatch, const cv::Mat1b& suspect) {
    cv::Mat1b polarSuspect = cv::Mat1b::zeros(rings, angles);
    auto values = sampledAt(logPatch, polar().toPatch);
    const auto core = findCoreEdge(values, ringUm);
    const auto [toPatch, fromPatch] = core ? mapsRound(*core) : std::pair(polar().toPatch, polar().fromPatch);
    if (core) {
        values = sampledAt(logPatch, toPatch);
    }
    if (cv::countNonZero(suspect) > 0) {
        cv::remap(suspect, polarSuspect, toPatch, {}, cv::INTER_NEAREST);
    }

    cv::Mat1f model = unevenLight(values, polarSuspect);
    const auto levels = ringLevels(values - model, polarSuspect, core ? core->radiusUm : 0);
    for (int ring = 0; ring < rings; ++ring) {
        std::for_each_n(model[ring], angles, [&](float& level) { level += levels[ring]; });
    }
    addShading(values, core, model);
    const cv::Mat1f rest = values - model;
    // Rings inside this radius have too few pixels to tell an edge from a speck.
    constexpr float shortestArcRadiusUm = 2.5F;
    // A ring with less leeway lies on no edge, and following it would only cost time.
    constexpr float leastLeeway = 0.02F;
    for (int ring = ringAt(shortestArcRadiusUm); ring < rings; ++ring) {
        if (const float leeway = leewayOf(levels, ring); leeway > leastLeeway) {
            followEdge(rest, polarSuspect, ring, leeway, model[ring]);
        }
    }

    // The last angle is interpolated with the first.
    cv::copyMakeBorder(model, model, 0, 1, 0, 2, cv::BORDER_WRAP);
    return withRoughEdges(sampledAt(model, fromPatch), logPatch);
}

} // namespace ferrule::imaging
