// Traces scratches from their seeds, the strongest first. The patch is straightened along a seed into a
// strip, whose median cross-section gives the scratch's height and width. A few rounds then find how far the
// scratch runs and bend the track onto it. A scratch that is accepted is erased from the contrast map, so
// that it is not found again as a defect.

#include "imaging/flaws/scratches.h"

#include "imaging/flaws/scratch_seeds.h"
#include "imaging/locate/statistics.h"

#include <optional>

namespace ferrule::imaging {
namespace {

/// Microns per pixel of the patch.
constexpr float px = glassPatch.umPerPx;
/// In pixels. A strip is twice as wide as the widest scratch, so that it shows the glass on both sides.
constexpr int stripHalfWidth = 16;
/// In pixels. A strip runs across the whole patch.
constexpr int stripHalfLength = glassPatch.half;
/// A shorter line cannot be told from specks or noise that happen to line up.
constexpr float shortestScratchUm = 22;
/// A wider band is a smear or uneven light.
constexpr float widestScratchUm = 12;
/// The least contrast of a scratch, however low the noise. Compression leaves fainter lines on clean glass.
constexpr float faintestScratch = 0.022F;
/// A line darker than this blocks the light, as lint does and a groove does not. It stays a defect.
constexpr float darkest = -0.5F;
/// Bounds the time that a badly scratched face takes.
constexpr int mostTraces = 24;

/// A slightly bent line through the patch, in pixels.
struct Track {
    cv::Point2f origin; ///< Nearest to the patch's middle.
    cv::Point2f direction;
    cv::Vec3f bend; ///< The sideways offset, as a polynomial of the share of the way along.

    [[nodiscard]] cv::Point2f normal() const { return {-direction.y, direction.x}; }
    [[nodiscard]] static cv::Vec3f termsAt(float row) {
        const float share = row / stripHalfLength - 1;
        return {1, share, share * share};
    }
    [[nodiscard]] cv::Point2f at(float row, float across = 0) const {
        return origin + direction * (row - stripHalfLength) + normal() * (bend.dot(termsAt(row)) + across);
    }
    /// The row and the sideways offset of a pixel.
    [[nodiscard]] std::pair<float, float> locate(cv::Point2f pixel) const {
        const float row = (pixel - origin).dot(direction) + stripHalfLength;
        return {row, (pixel - origin).dot(normal()) - bend.dot(termsAt(row))};
    }
};

/// The patch along a track, straightened: a row per step, with the scratch upright, bright, in the middle.
struct Strip {
    cv::Mat1f values;
    cv::Mat1b readable; ///< Per row.
};

struct CrossSection {
    std::vector<float> profile;
    float height = 0;
    float width = 0; ///< At half height, in pixels.
    float middle = 0;
    float floor = 0;
};

struct Trace {
    Track track;
    float sign = 1;
    cv::Range rows;
    CrossSection section;
};

bool covers(const Trace& trace, cv::Point2f pixel) {
    const auto [row, across] = trace.track.locate(pixel);
    // A scratch's blur and halo reach this far beyond its sides, and its fading tips this far beyond its
    // ends.
    constexpr int sideMarginPx = 5;
    constexpr int endMarginPx = 8;
    return std::abs(across) < trace.section.width / 2 + sideMarginPx &&
           row > static_cast<float>(trace.rows.start) - endMarginPx &&
           row < static_cast<float>(trace.rows.end) + endMarginPx;
}

Strip stripAlong(const Trace& trace, const cv::Mat1f& contrast, const cv::Mat1b& readable) {
    Strip strip{cv::Mat1f(2 * stripHalfLength + 1, 2 * stripHalfWidth + 1),
                cv::Mat1b(2 * stripHalfLength + 1, 1)};
    const auto normal = trace.track.normal();
    // The mask is interpolated, so a value near 255 means that no masked pixel is next to the place.
    constexpr int fullyReadable = 250;
    for (int row = 0; row < strip.values.rows; ++row) {
        const auto middle = trace.track.at(static_cast<float>(row));
        strip.readable(row) = sampleAt(readable, middle) > fullyReadable ? 1 : 0;
        for (int column = 0; column < strip.values.cols; ++column) {
            strip.values(row, column) =
                trace.sign * sampleAt(contrast, middle + normal * (column - stripHalfWidth));
        }
    }
    return strip;
}

std::optional<CrossSection> crossSection(const Strip& strip, cv::Range rows) {
    CrossSection section;
    std::vector<float> values;
    // More rows than this would cost time and hardly steady the median.
    constexpr int mostSampledRows = 60;
    for (int column = 0; column < strip.values.cols; ++column) {
        values.clear();
        for (int row = rows.start; row < rows.end; row += 1 + rows.size() / mostSampledRows) {
            if (strip.readable(row) != 0) {
                values.push_back(strip.values(row, column));
            }
        }
        section.profile.push_back(median(values));
    }
    const auto& profile = section.profile;
    // The peak is looked for this near to the track. One further off belongs to another scratch.
    constexpr int peakReachPx = 3;
    const auto peak = std::max_element(profile.begin() + stripHalfWidth - peakReachPx,
                                       profile.begin() + stripHalfWidth + peakReachPx + 1);
    // A step in brightness, such as the edge of a smear, comes down on one side only.
    section.floor =
        std::max({0.F, *std::min_element(profile.begin(), peak), *std::min_element(peak, profile.end())});
    section.height = *peak - section.floor;
    if (section.height < faintestScratch / 2) {
        return std::nullopt;
    }
    const auto halfHeightAt = [&](int step) {
        const float level = section.floor + section.height / 2;
        auto column = static_cast<int>(peak - profile.begin());
        while (profile[column + step] > level) {
            column += step;
        }
        const float share = (profile[column] - level) / (profile[column] - profile[column + step]);
        return static_cast<float>(column - stripHalfWidth) + static_cast<float>(step) * share;
    };
    section.width = halfHeightAt(1) - halfHeightAt(-1);
    section.middle = (halfHeightAt(1) + halfHeightAt(-1)) / 2;
    return section;
}

/// How far each place of the strip, taken as the middle of a band this wide, stands above both its sides.
cv::Mat1f bandResponse(const Strip& strip, float width) {
    const int band = cvRound(width / 2 - 0.5F);
    // The mean of the band, less the mean of two pixels on each side. A gap of two pixels skips the blur.
    cv::Mat1f kernel = cv::Mat1f::zeros(1, 2 * band + 9);
    kernel.colRange(4, 2 * band + 5) = 1.F / static_cast<float>(2 * band + 1);
    kernel.colRange(0, 2) = -0.25F;
    kernel.colRange(kernel.cols - 2, kernel.cols) = -0.25F;
    cv::Mat1f response;
    cv::filter2D(strip.values, response, CV_32F, kernel, {-1, -1}, 0, cv::BORDER_REPLICATE);
    return response;
}

/// Moves the track onto the scratch, stretch by stretch, for as far as the scratch shows.
void center(Trace& trace, const Strip& strip) {
    // The scratch is located in means of this many rows. Fewer are too noisy, and more smear a bend.
    constexpr int stretchRows = 8;
    // In pixels. The track moves no further in one round, so that it does not jump to the next scratch.
    constexpr int reach = 4;
    const auto response = bandResponse(strip, trace.section.width);
    cv::Mat1f terms(0, 3);
    std::vector<float> offsets;
    const int last = std::min(trace.rows.end + 2 * stretchRows, response.rows) - stretchRows;
    // A stretch with less than this share of the scratch's height would steer the track by noise.
    constexpr float showingShare = 0.45F;
    for (int row = std::max(trace.rows.start - 2 * stretchRows, 0); row <= last; row += stretchRows / 2) {
        cv::Mat1f mean;
        cv::reduce(response.rowRange(row, row + stretchRows), mean, 0, cv::REDUCE_AVG);
        const float* peak =
            std::max_element(mean[0] + stripHalfWidth - reach, mean[0] + stripHalfWidth + reach + 1);
        if (strip.readable(row + stretchRows / 2) != 0 && *peak > showingShare * trace.section.height) {
            terms.push_back(cv::Mat1f(Track::termsAt(static_cast<float>(row) + (stretchRows - 1) / 2.F).t()));
            offsets.push_back(static_cast<float>(peak - mean[0] - stripHalfWidth) +
                              peakOffset(peak[-1], *peak, peak[1]));
        }
    }
    // The bend has three terms, so it takes more stretches than that to fit it.
    constexpr int fewestStretches = 4;
    // One more sample, of this weight, says that a scratch is straight. It matters only where there are few
    // others.
    constexpr float straightnessWeight = 0.15F;
    // A stretch further than this from the fitted track has caught something else, and is ignored.
    constexpr int outlierPx = 2;
    if (offsets.size() >= fewestStretches) {
        terms.push_back(cv::Mat1f(cv::Matx13f(0, 0, straightnessWeight)));
        offsets.push_back(-straightnessWeight * trace.track.bend[2]);
        trace.track.bend += cv::Vec3f(robustFit(terms, offsets, outlierPx));
    }
}

/// Whether one row of the strip has the scratch's own cross-section.
bool continuesAt(const Strip& strip, const CrossSection& section, int row) {
    // This much glass on each side is compared too, because a speck is wider than the scratch.
    constexpr int flankPx = 3;
    const int reach = std::min(cvRound(section.width / 2) + flankPx, stripHalfWidth);
    const cv::Range columns(stripHalfWidth - reach, stripHalfWidth + reach + 1);
    float misfit = 0;
    float energy = 0;
    for (int column = columns.start; column < columns.end; ++column) {
        const float expected = section.profile[column];
        const float difference = strip.values(row, column) - expected;
        misfit += difference * difference;
        energy += expected * expected;
    }
    // A row may differ from the cross-section by this share of its energy. More would let dust extend a
    // scratch.
    constexpr float mostMisfitShare = 0.15F;
    return misfit < mostMisfitShare * energy;
}

/// The rows that the scratch runs through. Each row scores for or against it, and the best run of rows wins.
cv::Range extent(const Strip& strip, const Trace& trace, const std::vector<Trace>& erased) {
    // A hidden row costs only a little, so that a trace runs on under dust but does not end there.
    constexpr float unseenGain = -0.02F;
    const auto& section = trace.section;
    const auto response = bandResponse(strip, section.width);
    cv::Range best(0, 0);
    float bestGain = 0;
    float gain = 0;
    // A row counts as no lower than this share of the scratch's height, so that one speck cannot cut it in
    // two.
    constexpr float lowestShare = -0.3F;
    // A row scores for the scratch above this share of its height. Less would run the trace on into noise.
    constexpr float breakEvenShare = 0.35F;
    for (int row = 0, start = 0; row < response.rows; ++row) {
        const float share = std::min(response(row, stripHalfWidth) / section.height, 1.F);
        // The stub beyond a crossing or a lit core is short enough to have been masked as a speck.
        const bool counts = strip.readable(row) != 0 || continuesAt(strip, section, row);
        const float step = counts ? std::max(share, lowestShare) - breakEvenShare : unseenGain;
        // Erasing a scratch leaves a gap in those that cross it.
        const auto crosses = [&](const Trace& other) {
            return covers(other, trace.track.at(static_cast<float>(row)));
        };
        gain += step < unseenGain && std::ranges::any_of(erased, crosses) ? unseenGain : step;
        if (gain <= 0) {
            gain = 0;
            start = row + 1;
        } else if (gain > bestGain) {
            bestGain = gain;
            best = {start, row + 1};
        }
    }
    return best;
}

std::optional<Trace> traceFrom(const ScratchSeed& seed, const cv::Mat1f& contrast, const cv::Mat1b& readable,
                               const std::vector<Trace>& erased) {
    const float along = (seed.pixel - glassPatch.middle()).dot(seed.direction);
    const int seedRow = cvRound(along) + stripHalfLength;
    // A trace starts with the rows that its seed was averaged over.
    constexpr int seedHalfRows = 16;
    Trace trace{{seed.pixel - seed.direction * along, seed.direction, {}},
                std::copysign(1.F, seed.contrast),
                cv::Range(seedRow - seedHalfRows, seedRow + seedHalfRows) &
                    cv::Range(0, 2 * stripHalfLength + 1)};
    // Each round follows a bent scratch a little further. With fewer, its ends would be left as defects.
    constexpr int rounds = 5;
    // A trace that shrinks to fewer rows is a speck, and is given up early.
    constexpr int fewestRows = 12;
    // A mark that is less than this many times as long as it is wide is a defect.
    constexpr float leastLengthOverWidth = 3.5F;
    for (int round = 0; round < rounds; ++round) {
        const auto strip = stripAlong(trace, contrast, readable);
        auto section = crossSection(strip, trace.rows);
        if (!section || section->width * px > widestScratchUm) {
            return std::nullopt;
        }
        trace.section = *section;
        if (round > 0) {
            trace.rows = extent(strip, trace, erased);
        }
        if (trace.rows.size() < fewestRows) {
            return std::nullopt;
        }
        if (round + 1 < rounds) {
            center(trace, strip);
        } else if (static_cast<float>(cv::countNonZero(strip.readable.rowRange(trace.rows))) * px <
                   std::max(shortestScratchUm, leastLengthOverWidth * trace.section.width * px)) {
            return std::nullopt;
        }
    }
    // A track whose ends bend further aside follows the arc of a droplet.
    constexpr float mostBendPx = 14;
    return std::abs(trace.track.bend[2]) < mostBendPx ? std::optional(trace) : std::nullopt;
}

/// Takes out as much contrast as the scratch accounts for. Dust on top of it is left.
void erase(const Trace& trace, ContrastMap& map) {
    const auto& section = trace.section;
    // Blur spreads a scratch this many sigmas beyond its width at half height.
    constexpr float blurSigmas = 1.5F;
    const float reach = section.width / 2 + blurSigmas * map.blurUm / px + 1;
    // A scratch is up to this many times its median height in places. What stands higher is dust on top of
    // it.
    constexpr float deepestOverMedian = 1.3F;
    const float accounted = deepestOverMedian * (section.height + section.floor);
    // A scratch with less contrast than this fades out beyond where it could be traced, so a tail is erased
    // too.
    constexpr float faintHeight = 0.2F;
    constexpr float faintTailPx = 10.F;
    const float tail = reach + (section.height < faintHeight ? faintTailPx : 0.F);
    const float firstRow = static_cast<float>(trace.rows.start) - tail;
    const float lastRow = static_cast<float>(trace.rows.end) + tail;
    // A camera's sharpening draws lines this wide beside a scratch: bright beside a dark one, and the
    // reverse.
    constexpr float haloPx = 2;
    // Those lines have up to this share of the scratch's height.
    constexpr float haloHeightShare = 0.4F;
    for (int y = 0; y < map.contrast.rows; ++y) {
        for (int x = 0; x < map.contrast.cols; ++x) {
            const auto [row, across] = trace.track.locate(cv::Point(x, y));
            const float aside = std::abs(across - section.middle);
            // One pixel's step comes less than two nearer to the track, so those that are far off can be
            // skipped.
            x += std::max(static_cast<int>((aside - reach - haloPx) / 2) - 1, 0);
            if (aside > reach + haloPx || row < firstRow || row > lastRow) {
                continue;
            }
            const float level = trace.sign * map.contrast(y, x);
            const bool isHalo = level < 0 && -level < haloHeightShare * section.height + map.threshold;
            const bool isScratch = level >= 0 && aside < reach && level < accounted + map.threshold;
            if (isHalo || isScratch) {
                map.contrast(y, x) = 0;
            } else if (level > 0 && aside < section.width / 2 + 0.5F) {
                map.contrast(y, x) -= trace.sign * section.height; // Another scratch may cross here.
            }
        }
    }
}

Flaw flawOf(const Trace& trace, float blurUm) {
    // Blur adds to a narrow scratch's width at half height, and nothing to a wide one's.
    const float measured = trace.section.width * px;
    // Blur makes even the thinnest line about this many sigmas wide at half height.
    constexpr float hairlineSigmas = 2.2F;
    // A glue line makes a rim look sharper than it is, so the blur is taken to be at least this.
    constexpr float leastBlurUm = 1.15F;
    const float thinnest = hairlineSigmas * std::max(blurUm, leastBlurUm);
    // These two powers shape an empirical curve from no width at `thinnest` to the whole measured width. A
    // higher first or a lower second one makes narrow scratches wider.
    constexpr float blurFadePower = 4.F;
    constexpr float widthRisePower = 0.6F;
    const float width =
        measured * std::pow(std::max(1 - std::pow(thinnest / measured, blurFadePower), 0.F), widthRisePower);
    // No more than this is taken off for blur, so that a soft picture cannot pass a wide scratch.
    constexpr float mostCorrectionUm = 1.5F;
    // A scratch that shows at all has some width, so none is reported as thinner than this.
    constexpr float thinnestScratchUm = 0.5F;
    Flaw scratch{.kind = FindingKind::Scratch,
                 .sizeUm = std::max({width, measured - mostCorrectionUm, thinnestScratchUm}),
                 .nearestUm = std::numeric_limits<float>::max(),
                 .nature = Nature::Scratch};
    const auto placeAt = [&](float row) {
        return glassPatch.toUm(trace.track.at(row, trace.section.middle));
    };
    for (int row = trace.rows.start; row < trace.rows.end; ++row) {
        const auto distance = static_cast<float>(cv::norm(placeAt(static_cast<float>(row))));
        scratch.nearestUm = std::min(scratch.nearestUm, std::max(distance - scratch.sizeUm / 2, 0.F));
        scratch.farthestUm = std::max(scratch.farthestUm, distance);
    }
    for (const float share : {0.F, 0.25F, 0.5F, 0.75F, 1.F}) {
        scratch.path.push_back(placeAt(static_cast<float>(trace.rows.start) +
                                       share * static_cast<float>(trace.rows.size() - 1)));
    }
    scratch.center = scratch.path[2];
    return scratch;
}

bool liesOn(const ScratchSeed& seed, const Trace& trace) {
    // A seed within about 25° of a trace is the same scratch. At a wider angle it is one that crosses.
    constexpr float parallelCosine = 0.9F;
    return std::abs(seed.direction.dot(trace.track.direction)) > parallelCosine && covers(trace, seed.pixel);
}

} // namespace

std::vector<Flaw> extractScratches(ContrastMap& map, const cv::Mat1b& readable, float noise) {
    // Contrast is clipped to this, so that one dark speck cannot outweigh a long, faint line.
    constexpr double mostSeedContrast = 0.2;
    cv::Mat1f ridges = cv::min(cv::max(map.contrast, -mostSeedContrast), mostSeedContrast);
    ridges.setTo(0, ~readable);
    cv::Mat1f surroundings;
    // The mean over this width is taken off. It is wider than any scratch, so only broad shading is lost.
    constexpr int surroundingsPx = 23;
    cv::blur(ridges, surroundings, {surroundingsPx, surroundingsPx});
    ridges -= surroundings;
    ridges.setTo(0, ~readable);

    // A scratch is averaged along its length, so it needs fewer sigmas of noise than a defect does.
    constexpr float scratchSigmas = 2.2F;
    const float leastHeight = std::max(faintestScratch, scratchSigmas * noise);
    std::vector<Flaw> scratches;
    std::vector<Trace> visited;
    std::vector<Trace> erased;
    // A straight seed misses part of a scratch's height, so this share of it is enough to start a trace.
    constexpr float seedHeightShare = 0.75F;
    // Uneven light and a camera's processing leave broad, shallow bands. So a scratch needs this much more
    // contrast for each µm that it is wider than a narrow one.
    constexpr float extraHeightPerUm = 0.012F;
    constexpr int narrowScratchUm = 3;
    for (const auto& seed : findScratchSeeds(ridges, seedHeightShare * leastHeight)) {
        if (visited.size() == mostTraces) {
            break;
        }
        if (std::ranges::any_of(visited, [&](const Trace& trace) { return liesOn(seed, trace); })) {
            continue;
        }
        const auto trace = traceFrom(seed, map.contrast, readable, erased);
        visited.push_back(
            trace.value_or(Trace{{seed.pixel, seed.direction, {}}, 1, {stripHalfLength, stripHalfLength}}));
        const auto least = [&] {
            return leastHeight +
                   extraHeightPerUm * std::max(trace->section.width * px - narrowScratchUm, 0.F);
        };
        if (trace && trace->section.height > least() && trace->sign * trace->section.height > darkest) {
            erase(*trace, map);
            erased.push_back(*trace);
            scratches.push_back(flawOf(*trace, map.blurUm));
        }
    }
    return scratches;
}

} // namespace ferrule::imaging
