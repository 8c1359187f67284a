#include "imaging/fiber_measure.h"

#include "imaging/background.h"
#include "imaging/core_pit.h"
#include "imaging/cracks.h"
#include "imaging/focus.h"
#include "imaging/glare.h"
#include "imaging/paint.h"
#include "imaging/scratches.h"
#include "imaging/smears.h"
#include "imaging/statistics.h"

#include <bitset>
#include <numbers>

namespace ferrule::imaging {
namespace {

constexpr float mostBlurUm = 2.0F;
constexpr float crispUm = 1.2F;
constexpr float dimmestLevel = 22;
constexpr double mostClippedShare = 0.01;
constexpr double washedOutShare = 0.5;
constexpr float smoothingUm = 0.6F;
constexpr float faintestDefect = 0.07F;
constexpr float highestThreshold = 0.16F; // Above this, oil would go unseen.
constexpr float highestForBlotches = 0.12F;
constexpr float largeDirtUm = 10; // The most that IEC 61300-3-35:2015 allows on the glass.
constexpr float noiseSigmas = 5.5F;

const cv::Mat1b& glass() {
    static const auto mask = glassPatch.ring(0, glassUm);
    return mask;
}

/// Leaves out a single-mode core, which may be lit brighter than the sensor takes.
const cv::Mat1b& evenGlass() {
    static const auto mask = glassPatch.ring(7, 56);
    return mask;
}

float claddingLevel(const cv::Mat1f& patch) {
    constexpr int count = 64;
    std::vector<float> levels(count);
    for (int index = 0; index < count; ++index) {
        levels[index] = sampleAt(patch, glassPatch.toPixel(bearing(index, count) * 50));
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
};

Texture textureOf(const cv::Mat1f& patch, const cv::Mat1b& where) {
    cv::Matx22d tensor;
    int count = 0;
    constexpr int step = 2;
    for (int y = step; y + step < patch.rows; y += step) {
        for (int x = step; x + step < patch.cols; x += step) {
            if (where[y][x] != 0) {
                const cv::Vec2d slope(patch[y][x + step] - patch[y][x - step],
                                      patch[y + step][x] - patch[y - step][x]);
                tensor += slope * slope.t();
                ++count;
            }
        }
    }
    const double mean = cv::trace(tensor) / 2 + 1;
    const double spread = std::hypot((tensor(0, 0) - tensor(1, 1)) / 2, tensor(0, 1));
    return {(mean + spread) / count, (mean - spread) / count};
}

/// The grain is as fine one way as any other, and far above the noise, which would be so too.
bool rulesOutSmear(Texture grain, const cv::Mat1f& patch) {
    static const auto cladding = glassPatch.ring(35, 55);
    return grain.most < 1.4 * grain.least && grain.least > 10 * textureOf(patch, cladding).most;
}

cv::Mat1b maskOf(const std::vector<std::vector<cv::Point>>& marks, float marginUm) {
    cv::Mat1b mask = cv::Mat1b::zeros(glassPatch.size());
    if (!marks.empty()) {
        cv::drawContours(mask, marks, -1, 255, cv::FILLED);
        cv::dilate(mask, mask, glassPatch.disc(marginUm));
    }
    return mask;
}

/// Medians shrug off a few specks, except on the small rings in the middle.
bool wouldMoveEstimate(const cv::Mat1b& changed) {
    static const auto middle = glassPatch.ring(0, 10);
    return cv::countNonZero(changed) > 400 || cv::countNonZero(changed & middle) > 20;
}

bool isCompact(const std::vector<cv::Point>& mark) {
    cv::Point2f center;
    float radius = 0;
    cv::minEnclosingCircle(mark, center, radius);
    const double area = cv::contourArea(mark) + static_cast<double>(mark.size()) / 2;
    return area > 0.27 * std::numbers::pi * radius * radius && radius * glassPatch.umPerPx > 1.5F;
}

/// The outline of a droplet, though faint or cut by the rim, runs round most of its circle. Scratches, even
/// where they cross, only touch theirs.
bool isOpenRing(const std::vector<cv::Point>& mark) {
    cv::Point2f center;
    float radius = 0;
    cv::minEnclosingCircle(mark, center, radius);
    constexpr int bearings = 36;
    std::bitset<bearings> followed;
    for (const auto pixel : mark) {
        if (const auto offset = cv::Point2f(pixel) - center; cv::norm(offset) > 0.7 * radius) {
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

/// The small marks that a pit's lobes have left are part of it.
void addPitOnCore(const cv::Mat1f& patch, std::vector<Flaw>& flaws) {
    const auto pit = findPitOnCore(patch);
    if (!pit) {
        return;
    }
    const auto touchesPit = [&](const Flaw& it) { return it.nearestUm < pit->farthestUm + 1; };
    // A scratch or a speck that lies across a lit core makes its outline ragged too.
    const auto explainsIt = [&](const Flaw& it) {
        return touchesPit(it) && (it.kind == FindingKind::Scratch || it.farthestUm > pit->farthestUm + 2);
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
    static const auto corners = glassPatch.ring(68, 2 * rimUm);
    const auto grain = look.blur.worst > 1 ? textureOf(look.patch, corners) : Texture{};
    // Grains as bright as the glass can blunt a sharp rim on two opposite sides, as a smear would.
    if (look.blur.worst > mostBlurUm && look.blur.typical < crispUm && rulesOutSmear(grain, look.patch)) {
        look.blur.worst = look.blur.typical;
    }
    const double clipped = clippedShare(pyramid, outline);
    look.unusable = whyUnusable(look.level, clipped, look.blur);
    // A moving probe draws the grain into streaks, even where noise makes the smeared rim look sharp.
    if (!look.unusable && grain.most > 2.5 * grain.least) {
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
    const auto blur = look.blur;
    FiberMeasurement fiber{look.unusable, look.cannotPass, blur.worst, look.level};
    if (fiber.unusable) {
        return fiber;
    }
    cv::Mat1f patch;
    cv::GaussianBlur(look.patch, patch, {5, 5}, smoothingUm / glassPatch.umPerPx);
    const auto logPatch = logBrightness(patch);
    ContrastMap map{{}, glassPatch, 0, std::hypot(std::clamp(blur.typical, 0.85F, 1.3F), smoothingUm)};
    float noise = 0;
    std::vector<std::vector<cv::Point>> marks;
    // Dirt pulls the first estimate of the clean glass toward itself, so estimate again without it.
    cv::Mat1b suspect = cv::Mat1b::zeros(glassPatch.size());
    for (int round = 0; round < 3; ++round) {
        map.contrast = contrastOf(logPatch, cleanGlass(logPatch, suspect), glass());
        noise = robustSpread(map.contrast, evenGlass());
        map.threshold = std::clamp(noiseSigmas * noise, faintestDefect, highestThreshold);
        marks = findMarks(map);
        const auto next = maskOf(marks, 2.3F);
        if (!wouldMoveEstimate(next != suspect)) {
            break;
        }
        suspect = next;
    }
    // Compression leaves noise that is flat in most places and blotchy in a few.
    if (const float blotches = 2.4F * sizeAtShare(map.contrast, evenGlass() & ~maskOf(marks, 2.3F), 0.98F);
        blotches > map.threshold) {
        map.threshold = std::min(blotches, std::max(map.threshold, highestForBlotches));
        marks = findMarks(map);
    }
    if (noiseSigmas * noise > highestThreshold && !fiber.cannotPass) {
        fiber.cannotPass = Cause::TooNoisy;
    }

    static const auto clearOfGlue = glassPatch.ring(0, glassUm - 1.5F);
    fiber.flaws = extractCracks(map, marks);
    const auto scratches = extractScratches(map, clearOfGlue & ~maskOf(blotsAmong(marks), 1.6F), noise);
    fiber.flaws.insert(fiber.flaws.end(), scratches.begin(), scratches.end());
    const auto defects = findDefects(map);
    for (const auto& defect : defects) {
        // A soft rim lets the ferrule's grain bleed in as slivers. They are no dirt, but could hide some.
        const bool isBleed = defect.nearestUm > 55.5F && defect.sizeUm > 2.2F * (glassUm - defect.nearestUm);
        if (!isBleed || blur.worst < 1.1F || defect.nearestUm > 58) {
            fiber.flaws.push_back(defect);
        } else {
            fiber.cannotPass = fiber.cannotPass.value_or(Cause::OutOfFocus);
        }
    }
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
