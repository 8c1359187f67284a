// Measures one fiber in two steps. `takeLook` resamples its glass and decides whether it can be read at all:
// focus, light and paint. `measureFiber` compares the glass with an estimate of how it would look clean, and
// sets the threshold from the noise. Cracks and then scratches are found and erased from that contrast map,
// and what is left are defects. Pits on the core and broad smears leave no such mark, and are looked for
// last.

#include "imaging/locate/fiber_measure.h"

#include "imaging/flaws/background.h"
#include "imaging/flaws/core_pit.h"
#include "imaging/flaws/cracks.h"
#include "imaging/flaws/scratches.h"
#include "imaging/flaws/smears.h"
#include "imaging/locate/focus.h"
#include "imaging/locate/glare.h"
#include "imaging/locate/paint.h"
#include "imaging/locate/statistics.h"

#include <bitset>
#include <numbers>

namespace ferrule::imaging {
namespace {

/// With more blur (sigma) than this, the smallest defects fade into the glass.
constexpr float mostBlurUm = 2.0F;
/// A rim whose typical blur is under this is in focus, even if it is blunt in one direction.
constexpr float crispUm = 1.2F;
/// On darker cladding (of 255), a faint defect differs from the glass by only a gray level or so.
constexpr float dimmestLevel = 22;
/// With more of the glass clipped to white, a defect could hide there, so the fiber cannot pass.
constexpr double mostClippedShare = 0.01;
/// With more of the glass clipped to white, nothing that is found on it can be trusted.
constexpr double washedOutShare = 0.5;
/// Smoothing (sigma) that evens out pixel noise. More would flatten a 2 µm speck.
constexpr float glassSmoothingUm = 0.6F;
/// The least contrast of a defect, however low the noise. Clean glass has fainter blotches of its own.
constexpr float faintestDefect = 0.07F;
/// Oil would go unseen above this contrast, so a picture whose noise asks for more is too noisy to pass.
constexpr float highestThreshold = 0.16F;
/// Compression blotches raise the threshold no higher than this, as they could be faint dirt.
constexpr float highestForBlotches = 0.12F;
constexpr float largeDirtUm = 10; // The most that IEC 61300-3-35:2015 allows on the glass.
/// A defect stands out by this many standard deviations, which noise all but never does on one fiber.
constexpr float noiseSigmas = 5.5F;

const cv::Mat1b& glass() {
    static const auto mask = glassPatch.ring(0, glassUm);
    return mask;
}

/// Leaves out a single-mode core, which may be lit brighter than the sensor takes.
const cv::Mat1b& evenGlass() {
    // These radii leave out a single-mode core with its glow, and the shading of the rim.
    constexpr int singleModeCoreUm = 7;
    constexpr int rimShadingUm = 56;
    static const auto mask = glassPatch.ring(singleModeCoreUm, rimShadingUm);
    return mask;
}

float claddingLevel(const cv::Mat1f& patch) {
    // Enough places round the fiber that dirt on some of them does not move the median.
    constexpr int count = 64;
    std::vector<float> levels(count);
    // This radius is plain cladding on every fiber: outside the widest core, and inside the rim's shading.
    constexpr int claddingUm = 50;
    for (int index = 0; index < count; ++index) {
        levels[index] = sampleAt(patch, glassPatch.toPixel(bearing(index, count) * claddingUm));
    }
    return median(levels);
}

std::optional<Cause> whyUnusable(float level, double clipped, RimBlur blur) {
    if (level < dimmestLevel) {
        return Cause::TooDark;
    }
    if (clipped > washedOutShare) {
        return Cause::Glare;
    }
    return blur.worst > mostBlurUm ? std::optional(Cause::OutOfFocus) : std::nullopt;
}

/// How much a part of the patch changes, in the directions of most and of least change.
struct Texture {
    double most = 0;
    double least = 0;
    bool isEverywhere = false; ///< It is not just a speck or some scratches on one side of the fiber.
};

Texture textureOf(const cv::Mat1f& patch, const cv::Mat1b& where) {
    cv::Matx22d tensor;
    std::array<double, 4> byCorner{};
    int count = 0;
    // Slopes are taken this far to each side, so that they show grain more than pixel noise.
    constexpr int stepPx = 2;
    for (int y = stepPx; y + stepPx < patch.rows; y += stepPx) {
        for (int x = stepPx; x + stepPx < patch.cols; x += stepPx) {
            if (where[y][x] != 0) {
                const cv::Vec2d slope(patch[y][x + stepPx] - patch[y][x - stepPx],
                                      patch[y + stepPx][x] - patch[y - stepPx][x]);
                tensor += slope * slope.t();
                byCorner[2 * (2 * y / patch.rows) + 2 * x / patch.cols] += slope.dot(slope);
                ++count;
            }
        }
    }
    const double mean = cv::trace(tensor) / 2 + 1;
    const double spread = std::hypot((tensor(0, 0) - tensor(1, 1)) / 2, tensor(0, 1));
    std::ranges::sort(byCorner);
    // Grain varies from corner to corner, but by less than this many times.
    constexpr int unevenGrain = 12;
    return {(mean + spread) / count, (mean - spread) / count, unevenGrain * byCorner[1] > byCorner[3]};
}

/// Whether the ferrule's grain proves that the probe held still: it is as fine in one direction as in any
/// other. It must also be far above the noise, which has no direction either.
bool rulesOutSmear(Texture grain, const cv::Mat1f& patch) {
    // The noise is measured between these radii, on plain cladding.
    constexpr int claddingFromUm = 35;
    constexpr int claddingToUm = 55;
    static const auto cladding = glassPatch.ring(claddingFromUm, claddingToUm);
    // Still grain changes up to this many times more in one direction than in another, by chance.
    constexpr double mostStillStreakiness = 1.4;
    // Grain needs this many times the energy of the noise, or the noise would hide its streaks.
    constexpr int grainOverNoise = 10;
    return grain.most < mostStillStreakiness * grain.least &&
           grain.least > grainOverNoise * textureOf(patch, cladding).most;
}

cv::Mat1b maskOf(const std::vector<std::vector<cv::Point>>& marks, float marginUm) {
    cv::Mat1b mask = cv::Mat1b::zeros(glassPatch.size());
    if (!marks.empty()) {
        cv::drawContours(mask, marks, -1, 255, cv::FILLED);
        cv::dilate(mask, mask, glassPatch.disc(marginUm));
    }
    return mask;
}

/// Whether so many pixels have changed between suspect and clean that the glass is worth estimating again.
bool wouldMoveEstimate(const cv::Mat1b& changed) {
    // Rings inside this radius are so short that one speck moves their median.
    constexpr int smallRingsUm = 10;
    static const auto middle = glassPatch.ring(0, smallRingsUm);
    // Medians are not moved by this many pixels on the whole glass, or this many on the small rings.
    constexpr int mostChangedPixels = 400;
    constexpr int mostChangedInMiddle = 20;
    return cv::countNonZero(changed) > mostChangedPixels ||
           cv::countNonZero(changed & middle) > mostChangedInMiddle;
}

bool isCompact(const std::vector<cv::Point>& mark) {
    cv::Point2f center;
    float radius = 0;
    cv::minEnclosingCircle(mark, center, radius);
    const double area = cv::contourArea(mark) + static_cast<double>(mark.size()) / 2;
    // A speck fills more than this share of the circle that holds it, and a scratch less.
    constexpr double leastFillShare = 0.27;
    // A smaller mark may be a piece of a faint scratch, and must not be masked.
    constexpr float leastRadiusUm = 1.5F;
    return area > leastFillShare * std::numbers::pi * radius * radius &&
           radius * glassPatch.umPerPx > leastRadiusUm;
}

/// The outline of a droplet, though faint or cut by the rim, runs round most of its circle. Scratches, even
/// where they cross, only touch theirs.
bool isOpenRing(const std::vector<cv::Point>& mark) {
    cv::Point2f center;
    float radius = 0;
    cv::minEnclosingCircle(mark, center, radius);
    // The circle is checked in sectors of 10°, which a small droplet's outline still fills without gaps.
    constexpr int bearings = 36;
    std::bitset<bearings> followed;
    // An outline follows its circle where it is beyond this share of the radius, which allows for oval drops.
    constexpr double nearCircleShare = 0.7;
    for (const auto pixel : mark) {
        if (const auto offset = cv::Point2f(pixel) - center; cv::norm(offset) > nearCircleShare * radius) {
            followed.set(cvRound(cv::fastAtan2(offset.y, offset.x) * bearings / 360) % bearings);
        }
    }
    return followed.count() > bearings / 2;
}

/// The outlines of the marks that cannot be scratches.
std::vector<std::vector<cv::Point>> blotsAmong(const std::vector<std::vector<cv::Point>>& marks) {
    std::vector<std::vector<cv::Point>> blots;
    for (const auto& mark : marks) {
        if (isCompact(mark)) {
            blots.push_back(mark);
        } else if (isOpenRing(mark)) {
            cv::convexHull(mark, blots.emplace_back());
        }
    }
    return blots;
}

struct MarkedGlass {
    ContrastMap map;
    float noise = 0;
    std::vector<std::vector<cv::Point>> marks;
};

MarkedGlass compareWithCleanGlass(const Look& look) {
    cv::Mat1f patch;
    cv::GaussianBlur(look.patch, patch, {5, 5}, glassSmoothingUm / glassPatch.umPerPx);
    const auto logPatch = logBrightness(patch);
    // Sizes are corrected for a blur within this range. The rim's blur is only an estimate, and beyond the
    // range the correction would do more harm than good.
    constexpr float lowestSizingBlurUm = 0.85F;
    constexpr float highestSizingBlurUm = 1.3F;
    ContrastMap map{
        {},
        glassPatch,
        0,
        std::hypot(std::clamp(look.blur.typical, lowestSizingBlurUm, highestSizingBlurUm), glassSmoothingUm)};
    float noise = 0;
    std::vector<std::vector<cv::Point>> marks;
    // Dirt pulls the first estimate of the clean glass toward itself, so estimate again without it.
    cv::Mat1b suspect = cv::Mat1b::zeros(glassPatch.size());
    // Large dirt needs a second or third estimate of the clean glass. More would cost time for little change.
    constexpr int mostRounds = 3;
    // The blurred fringe of a mark reaches this far beyond its outline.
    constexpr float markMarginUm = 2.3F;
    for (int round = 0; round < mostRounds; ++round) {
        map.contrast = contrastOf(logPatch, cleanGlass(logPatch, suspect), glass());
        noise = robustSpread(map.contrast, evenGlass());
        map.threshold = std::clamp(noiseSigmas * noise, faintestDefect, highestThreshold);
        marks = findMarks(map);
        const auto next = maskOf(marks, markMarginUm);
        if (!wouldMoveEstimate(next != suspect)) {
            break;
        }
        suspect = next;
    }
    // Compression leaves noise that is flat in most places and blotchy in a few, so it is read at this high
    // quantile too.
    constexpr float blotchQuantile = 0.98F;
    // For even noise, this many times that quantile is about `noiseSigmas`, so only blotches raise the
    // threshold.
    constexpr float blotchMargin = 2.4F;
    if (const float blotches =
            blotchMargin *
            sizeAtShare(map.contrast, evenGlass() & ~maskOf(marks, markMarginUm), blotchQuantile);
        blotches > map.threshold) {
        map.threshold = std::min(blotches, std::max(map.threshold, highestForBlotches));
        marks = findMarks(map);
    }
    return {map, noise, std::move(marks)};
}

/// Adds the defects to the fiber. A sliver at a soft rim is left out, and asks for a retake instead.
void addDefects(const std::vector<Flaw>& defects, RimBlur blur, FiberMeasurement& fiber) {
    // A soft rim lets the ferrule's grain bleed in as slivers, as far as this radius. They are not dirt, but
    // could hide some.
    constexpr float bleedFromUm = 55.5F;
    // A sliver is at least this many times as long as it reaches into the glass. A speck is rounder.
    constexpr float sliverLengthOverDepth = 2.2F;
    // A rim with less blur lets nothing bleed in, so a sliver there is dirt.
    constexpr float softRimUm = 1.1F;
    // A sliver wholly beyond this radius is kept as a defect, for the zones to judge, and asks for no retake.
    constexpr int outermostBleedUm = 58;
    for (const auto& defect : defects) {
        const bool isBleed = defect.nearestUm > bleedFromUm &&
                             defect.sizeUm > sliverLengthOverDepth * (glassUm - defect.nearestUm);
        if (!isBleed || blur.worst < softRimUm || defect.nearestUm > outermostBleedUm) {
            fiber.flaws.push_back(defect);
        } else {
            fiber.cannotPass = fiber.cannotPass.value_or(Cause::OutOfFocus);
        }
    }
}

/// The small marks that a pit's lobes have left are part of it.
void addPitOnCore(const cv::Mat1f& patch, std::vector<Flaw>& flaws) {
    const auto pit = findPitOnCore(patch);
    if (!pit) {
        return;
    }
    // A flaw that comes this near to the pit's outline touches it, given the blur.
    constexpr int touchingUm = 1;
    const auto touchesPit = [&](const Flaw& it) { return it.nearestUm < pit->farthestUm + touchingUm; };
    // A flaw that reaches further than this beyond the outline is no lobe of the pit.
    constexpr int overhangUm = 2;
    // A scratch or a speck that lies across a lit core makes its outline ragged too.
    const auto explainsIt = [&](const Flaw& it) {
        return touchesPit(it) &&
               (it.kind == FindingKind::Scratch || it.farthestUm > pit->farthestUm + overhangUm);
    };
    if (std::ranges::none_of(flaws, explainsIt)) {
        std::erase_if(flaws, touchesPit);
        flaws.push_back(*pit);
    }
}

} // namespace

Look takeLook(const Pyramid& pyramid, const Outline& outline) {
    Look look{samplePatch(pyramid, outline, glassPatch), measureBlur(pyramid, outline)};
    look.level = claddingLevel(look.patch);
    // The ferrule's grain is read outside this radius, clear of the glue line.
    constexpr int beyondGlueUm = 68;
    static const auto corners = glassPatch.ring(beyondGlueUm, 2 * rimUm);
    // A rim with less blur in every direction cannot be smeared, so the grain is not measured.
    constexpr int surelyStillUm = 1;
    const auto grain = look.blur.worst > surelyStillUm ? textureOf(look.patch, corners) : Texture{};
    // Grains as bright as the glass can blunt a sharp rim on two opposite sides, as a smear would.
    if (look.blur.worst > mostBlurUm && look.blur.typical < crispUm && rulesOutSmear(grain, look.patch)) {
        look.blur.worst = look.blur.typical;
    }
    const double clipped = clippedShare(pyramid, outline);
    look.unusable = whyUnusable(look.level, clipped, look.blur);
    // Grain that changes this many times more in one direction than in another has been drawn into streaks.
    constexpr double smearedStreakiness = 2.5;
    // A moving probe draws the grain into streaks, even where noise makes the smeared rim look sharp.
    if (!look.unusable && grain.isEverywhere && grain.most > smearedStreakiness * grain.least) {
        look.unusable = Cause::OutOfFocus;
    }
    look.paint = paintOnGlass(pyramid, outline);
    if (!look.paint.empty()) {
        look.cannotPass = Cause::Painted;
        // Drawn circles spoil the measure of focus and glare too.
        if (look.unusable) {
            look.unusable = Cause::Painted;
        }
    } else if (clipped > mostClippedShare) {
        look.cannotPass = Cause::Glare;
    } else if (outline.umPerPx() > coarsestUmPerPx) {
        look.cannotPass = Cause::TooCoarse;
    }
    return look;
}

FiberMeasurement measureFiber(const Look& look) {
    FiberMeasurement fiber{look.unusable, look.cannotPass, look.blur.worst, look.level};
    if (fiber.unusable) {
        return fiber;
    }
    auto [map, noise, marks] = compareWithCleanGlass(look);
    if (noiseSigmas * noise > highestThreshold && !fiber.cannotPass) {
        fiber.cannotPass = Cause::TooNoisy;
    }

    // Scratches are traced no nearer to the edge of the glass than this, or the glue line would pass for one.
    constexpr float glueMarginUm = 1.5F;
    static const auto clearOfGlue = glassPatch.ring(0, glassUm - glueMarginUm);
    fiber.flaws = extractCracks(map, marks);
    // Specks are masked with this margin. A wider one would hide too much of the scratches beside them.
    constexpr float blotMarginUm = 1.6F;
    const auto scratches =
        extractScratches(map, clearOfGlue & ~maskOf(blotsAmong(marks), blotMarginUm), noise);
    fiber.flaws.insert(fiber.flaws.end(), scratches.begin(), scratches.end());
    addDefects(findDefects(map), look.blur, fiber);
    if (look.paint.empty()) {
        addPitOnCore(look.patch, fiber.flaws);
    }
    // Large dirt and cracks have edges too, and are not to be counted twice.
    const auto isLarge = [](const Flaw& it) {
        return it.kind == FindingKind::Defect && it.sizeUm > largeDirtUm;
    };
    if (std::ranges::none_of(fiber.flaws, isLarge)) {
        std::ranges::copy(findSmearEdges(map), std::back_inserter(fiber.flaws));
    }
    // Paint says nothing of the plug, but dirt well clear of it still does.
    std::erase_if(fiber.flaws, [&](const Flaw& flaw) { return mayBePaint(flaw, look.paint); });
    return fiber;
}

} // namespace ferrule::imaging
