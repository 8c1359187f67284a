#include "imaging/background.h"

#include "imaging/patch.h"
#include "imaging/statistics.h"

#include <array>
#include <numbers>

namespace ferrule::imaging {
namespace {

constexpr float ringUm = 0.5F;
constexpr int rings = 124;
constexpr int angles = 96;
constexpr int lightTerms = 6;
constexpr float middleUm = 19; // Inside the edge of any multimode core.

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
        for (int ring = 0; ring < rings; ++ring) {
            for (int angle = 0; angle < angles; ++angle) {
                const auto place = bearing(angle, angles) * radiusOf(ring);
                toPatch(ring, angle) = glassPatch.toPixel(place);
                const float x = place.x / rimUm;
                const float y = place.y / rimUm;
                const float rounded = x * x + y * y - 0.6F;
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
    for (int ring = ringAt(8); ring < ringAt(57); ring += 6) {
        // Opposite points differ by the light's slope alone, so their mean gives the ring's own level.
        std::vector<float> means;
        for (int angle = 0; angle < angles / 2; ++angle) {
            if (suspect(ring, angle) == 0 && suspect(ring, angle + angles / 2) == 0) {
                means.push_back((values(ring, angle) + values(ring, angle + angles / 2)) / 2);
            }
        }
        const float level = median(means);
        for (int angle = 0; angle < angles && means.size() > 4; angle += ring < ringAt(28) ? 6 : 3) {
            if (suspect(ring, angle) == 0) {
                std::copy_n(polar().light[ring * angles + angle], lightTerms,
                            terms[static_cast<int>(offsets.size())]);
                offsets.push_back(values(ring, angle) - level);
            }
        }
    }
    const cv::Vec<float, lightTerms> fit = robustFit(terms, offsets, 0.08F);
    cv::Mat1f light(rings, angles);
    for (int index = 0; index < rings * angles; ++index) {
        light[0][index] = fit.dot(cv::Vec<float, lightTerms>(polar().light[index]));
    }
    return light;
}

float claddingLevel(const std::vector<float>& levels) {
    std::vector<float> cladding(levels.begin() + ringAt(46), levels.begin() + ringAt(54));
    return median(cladding);
}

bool hasLitMultimodeCore(const std::vector<float>& levels) {
    return levels[ringAt(middleUm)] > claddingLevel(levels) + 0.25F;
}

/// Only a core has a dark ring round it. One out in the cladding is what a drop left as it dried.
void fillRingsInCladding(std::vector<float>& levels) {
    constexpr float beyondTrenchUm = 36;
    constexpr int side = ringAt(5);
    constexpr float deepestRipple = 0.04F;
    // The edge of a wide core has a dark line too, but glass inside it that is brighter by more than this.
    constexpr float mostDimming = 0.1F;
    const auto seen = levels;
    for (int ring = ringAt(beyondTrenchUm); ring < ringAt(52); ++ring) {
        const float inside = seen[ring - side];
        const float outside = seen[ring + side];
        if (seen[ring] > std::min(inside, outside) - deepestRipple || inside - outside > mostDimming) {
            continue;
        }
        for (int step = 0; step <= 2 * side; ++step) {
            float& level = levels[ring - side + step];
            level = std::max(level, std::lerp(inside, outside, static_cast<float>(step) / (2 * side)));
        }
    }
}

/// A fiber's rings are nearly as bright as its cladding, or brighter, and no core has a dark spot in its
/// middle. Whatever breaks this is dirt that happens to be round and centered.
void keepToWhatAFiberHas(std::vector<float>& levels) {
    const float cladding = claddingLevel(levels);
    for (int ring = 0; ring < ringAt(57); ++ring) {
        // A camera's sharpening draws a dark line round a lit core.
        const float undershoot = 0.3F * std::max(levels[std::max(ring - ringAt(3), 0)] - cladding, 0.F);
        levels[ring] = std::max(levels[ring], cladding - undershoot - (ring < ringAt(53) ? 0.2F : 0.35F));
    }
    fillRingsInCladding(levels);
    // Graded-index glass has a shallow dip on its axis, which shows when the core is lit.
    const int dipRings = hasLitMultimodeCore(levels) ? ringAt(7) : 0;
    for (int ring = ringAt(middleUm); ring >= 0; --ring) {
        const float steepestDimmingPerUm = ring < dipRings ? 0.035F : 0.012F;
        levels[ring] = std::max(levels[ring], levels[ring + 1] - steepestDimmingPerUm * ringUm);
    }
}

std::vector<float> ringLevels(const cv::Mat1f& values, const cv::Mat1b& suspect) {
    std::vector<float> levels(rings);
    std::vector<float> clean;
    for (int ring = rings - 1; ring >= 0; --ring) {
        collect(values, suspect, ring, {0, angles}, 2, clean);
        if (ring < ringAt(middleUm) && clean.size() < angles / 10) {
            levels[ring] = levels[ring + 1];
            continue;
        }
        // Dirt seldom covers most of a large ring; there it is more likely the core's edge that stood out.
        if (ring >= ringAt(middleUm) && clean.size() < angles / 4) {
            clean.assign(values[ring], values[ring] + angles);
        }
        // A small speck can cover most of a ring inside a single-mode core.
        levels[ring] = quantile(clean, ring < ringAt(5) && !hasLitMultimodeCore(levels) ? 0.7F : 0.5F);
    }
    keepToWhatAFiberHas(levels);
    return levels;
}

/// How much of a ring's unevenness can come from an edge being slightly off center, or from the rim's halo.
float leewayOf(const std::vector<float>& levels, int ring) {
    const auto [lowest, highest] = std::minmax_element(levels.begin() + std::max(ring - 3, 0),
                                                       levels.begin() + std::min(ring + 4, rings));
    const float halo = std::max(0.F, radiusOf(ring) - 52) * 0.04F;
    return 0.6F * (*highest - *lowest) + halo;
}

/// Follows an edge along its arc, where raising the threshold instead would let dirt on the edge pass.
void followEdge(const cv::Mat1f& rest, const cv::Mat1b& suspect, int ring, float leeway, float* model) {
    constexpr int spacing = 4;
    const float arcUm = 2 * std::numbers::pi_v<float> * radiusOf(ring) / angles;
    const int reach = std::clamp(cvRound(14 / (arcUm + 0.01F)), 7, angles / 4);
    static const cv::Mat1b noSuspect = cv::Mat1b::zeros(rings, angles);
    std::array<float, angles / spacing> knots{};
    std::vector<float> clean;
    for (int knot = 0; knot < angles / spacing; ++knot) {
        const cv::Range arc(knot * spacing - reach, knot * spacing + reach + 1);
        collect(rest, suspect, ring, arc, 1 + reach / 12, clean);
        if (clean.size() < 6) {
            collect(rest, noSuspect, ring, arc, 1 + reach / 12, clean);
        }
        knots[knot] = std::clamp(median(clean), -leeway, leeway);
    }
    for (int angle = 0; angle < angles; ++angle) {
        model[angle] += std::lerp(knots[angle / spacing], knots[(angle / spacing + 1) % knots.size()],
                                  static_cast<float>(angle % spacing) / spacing);
    }
}

/// A real edge wobbles by a fraction of a pixel and leaves hairlines. Dirt on it still shows, as it is
/// darker and thicker.
cv::Mat1f withRoughEdges(const cv::Mat1f& smooth, const cv::Mat1f& logPatch) {
    constexpr float wobble = 0.25F;
    cv::Mat1f darkest;
    cv::Mat1f brightest;
    cv::erode(smooth, darkest, {});
    cv::dilate(smooth, brightest, {});
    static const auto nearRim = glassPatch.ring(55, 2 * rimUm);
    cv::Mat1b onEdge = brightest - darkest > 0.2;
    cv::dilate(onEdge, onEdge, {});
    cv::addWeighted(smooth, 1 - wobble, darkest, wobble, 0, darkest);
    cv::addWeighted(smooth, 1 - wobble, brightest, wobble, 0, brightest);
    cv::Mat1f clean = cv::min(cv::max(logPatch, darkest), brightest);

    const cv::Mat1f rest = logPatch - clean;
    cv::morphologyEx(rest, brightest, cv::MORPH_OPEN, {});
    cv::morphologyEx(rest, darkest, cv::MORPH_CLOSE, {});
    const cv::Mat1f thick = cv::max(brightest, 0.0) + cv::min(darkest, 0.0);
    cv::subtract(logPatch, thick, clean, (onEdge | nearRim) & (cv::abs(thick) < 0.07));
    return clean;
}

} // namespace

cv::Mat1f cleanGlass(const cv::Mat1f& logPatch, const cv::Mat1b& suspect) {
    cv::Mat1f values;
    cv::Mat1b polarSuspect = cv::Mat1b::zeros(rings, angles);
    cv::remap(logPatch, values, polar().toPatch, {}, cv::INTER_LINEAR);
    if (cv::countNonZero(suspect) > 0) {
        cv::remap(suspect, polarSuspect, polar().toPatch, {}, cv::INTER_NEAREST);
    }

    cv::Mat1f model = unevenLight(values, polarSuspect);
    const auto levels = ringLevels(values - model, polarSuspect);
    for (int ring = 0; ring < rings; ++ring) {
        std::for_each_n(model[ring], angles, [&](float& level) { level += levels[ring]; });
    }
    const cv::Mat1f rest = values - model;
    for (int ring = ringAt(2.5F); ring < rings; ++ring) {
        if (const float leeway = leewayOf(levels, ring); leeway > 0.02F) {
            followEdge(rest, polarSuspect, ring, leeway, model[ring]);
        }
    }

    cv::Mat1f clean;
    cv::copyMakeBorder(model, model, 0, 1, 0, 2, cv::BORDER_WRAP); // Pixels at a border take a slow path.
    cv::remap(model, clean, polar().fromPatch, {}, cv::INTER_LINEAR);
    return withRoughEdges(clean, logPatch);
}

} // namespace ferrule::imaging
