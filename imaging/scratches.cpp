#include "imaging/scratches.h"

#include "imaging/scratch_seeds.h"
#include "imaging/statistics.h"

#include <optional>

namespace ferrule::imaging {
namespace {

constexpr float px = glassPatch.umPerPx;
constexpr int stripHalfWidth = 16;
constexpr int stripHalfLength = glassPatch.half;
constexpr float shortestUm = 22;
constexpr float widestUm = 12;
constexpr float faintest = 0.022F;
/// A line darker than this blocks the light, as lint does and a groove does not. It stays a defect.
constexpr float darkest = -0.5F;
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
    return std::abs(across) < trace.section.width / 2 + 5 && row > static_cast<float>(trace.rows.start) - 8 &&
           row < static_cast<float>(trace.rows.end) + 8;
}

Strip stripAlong(const Trace& trace, const cv::Mat1f& contrast, const cv::Mat1b& readable) {
    Strip strip{cv::Mat1f(2 * stripHalfLength + 1, 2 * stripHalfWidth + 1),
                cv::Mat1b(2 * stripHalfLength + 1, 1)};
    const auto normal = trace.track.normal();
    for (int row = 0; row < strip.values.rows; ++row) {
        const auto middle = trace.track.at(static_cast<float>(row));
        strip.readable(row) = sampleAt(readable, middle) > 250 ? 1 : 0;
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
    for (int column = 0; column < strip.values.cols; ++column) {
        values.clear();
        for (int row = rows.start; row < rows.end; row += 1 + rows.size() / 60) {
            if (strip.readable(row) != 0) {
                values.push_back(strip.values(row, column));
            }
        }
        section.profile.push_back(median(values));
    }
    const auto& profile = section.profile;
    const auto peak =
        std::max_element(profile.begin() + stripHalfWidth - 3, profile.begin() + stripHalfWidth + 4);
    // A step in brightness, such as the edge of a smear, comes down on one side only.
    section.floor =
        std::max({0.F, *std::min_element(profile.begin(), peak), *std::min_element(peak, profile.end())});
    section.height = *peak - section.floor;
    if (section.height < faintest / 2) {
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
    constexpr int stretch = 8;
    constexpr int reach = 4;
    const auto response = bandResponse(strip, trace.section.width);
    cv::Mat1f terms(0, 3);
    std::vector<float> offsets;
    const int last = std::min(trace.rows.end + 2 * stretch, response.rows) - stretch;
    for (int row = std::max(trace.rows.start - 2 * stretch, 0); row <= last; row += stretch / 2) {
        cv::Mat1f mean;
        cv::reduce(response.rowRange(row, row + stretch), mean, 0, cv::REDUCE_AVG);
        const float* peak =
            std::max_element(mean[0] + stripHalfWidth - reach, mean[0] + stripHalfWidth + reach + 1);
        if (strip.readable(row + stretch / 2) != 0 && *peak > 0.45F * trace.section.height) {
            terms.push_back(cv::Mat1f(Track::termsAt(static_cast<float>(row) + (stretch - 1) / 2.F).t()));
            offsets.push_back(static_cast<float>(peak - mean[0] - stripHalfWidth) +
                              peakOffset(peak[-1], *peak, peak[1]));
        }
    }
    if (offsets.size() >= 4) {
        // A scratch is nearly straight: one more sample says so, and matters only where there are few.
        terms.push_back(cv::Mat1f(cv::Matx13f(0, 0, 0.15F)));
        offsets.push_back(-0.15F * trace.track.bend[2]);
        trace.track.bend += cv::Vec3f(robustFit(terms, offsets, 2));
    }
}

/// Whether one row of the strip has the scratch's own cross-section.
bool continuesAt(const Strip& strip, const CrossSection& section, int row) {
    const int reach = std::min(cvRound(section.width / 2) + 3, stripHalfWidth);
    const cv::Range columns(stripHalfWidth - reach, stripHalfWidth + reach + 1);
    float misfit = 0;
    float energy = 0;
    for (int column = columns.start; column < columns.end; ++column) {
        const float expected = section.profile[column];
        const float difference = strip.values(row, column) - expected;
        misfit += difference * difference;
        energy += expected * expected;
    }
    return misfit < 0.15F * energy;
}

/// The run of rows that gains most by being taken for scratch.
cv::Range extent(const Strip& strip, const Trace& trace, const std::vector<Trace>& erased) {
    constexpr float unseenGain = -0.02F;
    const auto& section = trace.section;
    const auto response = bandResponse(strip, section.width);
    cv::Range best(0, 0);
    float bestGain = 0;
    float gain = 0;
    for (int row = 0, start = 0; row < response.rows; ++row) {
        const float share = std::min(response(row, stripHalfWidth) / section.height, 1.F);
        // The stub beyond a crossing or a lit core is short enough to have been masked as a speck.
        const bool counts = strip.readable(row) != 0 || continuesAt(strip, section, row);
        const float step = counts ? std::max(share, -0.3F) - 0.35F : unseenGain;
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
    Trace trace{{seed.pixel - seed.direction * along, seed.direction, {}},
                std::copysign(1.F, seed.contrast),
                cv::Range(seedRow - 16, seedRow + 16) & cv::Range(0, 2 * stripHalfLength + 1)};
    constexpr int rounds = 5;
    for (int round = 0; round < rounds; ++round) {
        const auto strip = stripAlong(trace, contrast, readable);
        auto section = crossSection(strip, trace.rows);
        if (!section || section->width * px > widestUm) {
            return std::nullopt;
        }
        trace.section = *section;
        trace.rows = round == 0 ? trace.rows : extent(strip, trace, erased);
        if (trace.rows.size() < 12) {
            return std::nullopt;
        }
        if (round + 1 < rounds) {
            center(trace, strip);
        } else if (static_cast<float>(cv::countNonZero(strip.readable.rowRange(trace.rows))) * px <
                   std::max(shortestUm, 3.5F * trace.section.width * px)) {
            return std::nullopt;
        }
    }
    constexpr float mostBend = 14; // More is the arc of a droplet.
    return std::abs(trace.track.bend[2]) < mostBend ? std::optional(trace) : std::nullopt;
}

/// Takes out as much contrast as the scratch accounts for. Dust on top of it is left.
void erase(const Trace& trace, ContrastMap& map) {
    const auto& section = trace.section;
    const float reach = section.width / 2 + 1.5F * map.blurUm / px + 1;
    const float accounted = 1.3F * (section.height + section.floor);
    // A faint scratch fades out beyond where it could be traced.
    const float tail = reach + (section.height < 0.2F ? 10.F : 0.F);
    const float firstRow = static_cast<float>(trace.rows.start) - tail;
    const float lastRow = static_cast<float>(trace.rows.end) + tail;
    constexpr float haloPx = 2; // A camera's sharpening draws lines of the other sign beside it.
    for (int y = 0; y < map.contrast.rows; ++y) {
        for (int x = 0; x < map.contrast.cols; ++x) {
            const auto [row, across] = trace.track.locate(cv::Point(x, y));
            const float aside = std::abs(across - section.middle);
            if (aside > reach + haloPx || row < firstRow || row > lastRow) {
                continue;
            }
            const float level = trace.sign * map.contrast(y, x);
            if (level < 0 ? -level < 0.4F * section.height + map.threshold
                          : aside < reach && level < accounted + map.threshold) {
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
    const float thinnest = 2.2F * std::max(blurUm, 1.15F); // A glue line makes a rim look sharper than it is.
    const float width = measured * std::pow(std::max(1 - std::pow(thinnest / measured, 4.F), 0.F), 0.6F);
    Flaw scratch{.kind = FindingKind::Scratch,
                 .sizeUm = std::max({width, measured - 1.5F, 0.5F}),
                 .nearestUm = std::numeric_limits<float>::max()};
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
    return std::abs(seed.direction.dot(trace.track.direction)) > 0.9F && covers(trace, seed.pixel);
}

} // namespace

std::vector<Flaw> extractScratches(ContrastMap& map, const cv::Mat1b& readable, float noise) {
    cv::Mat1f ridges = cv::min(cv::max(map.contrast, -0.2), 0.2);
    ridges.setTo(0, ~readable);
    cv::Mat1f surroundings;
    cv::blur(ridges, surroundings, {23, 23});
    ridges -= surroundings;
    ridges.setTo(0, ~readable);

    const float leastHeight = std::max(faintest, 2.2F * noise);
    std::vector<Flaw> scratches;
    std::vector<Trace> visited;
    std::vector<Trace> erased;
    for (const auto& seed : findScratchSeeds(ridges, 0.75F * leastHeight)) {
        if (visited.size() == mostTraces) {
            break;
        }
        if (std::ranges::any_of(visited, [&](const Trace& trace) { return liesOn(seed, trace); })) {
            continue;
        }
        const auto trace = traceFrom(seed, map.contrast, readable, erased);
        visited.push_back(
            trace.value_or(Trace{{seed.pixel, seed.direction, {}}, 1, {stripHalfLength, stripHalfLength}}));
        // Uneven light and a camera's processing leave broad, shallow bands.
        const auto least = [&] {
            return leastHeight + 0.012F * std::max(trace->section.width * px - 3, 0.F);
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
