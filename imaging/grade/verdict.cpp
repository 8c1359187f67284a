// Turns the fibers that were found into a grade. Each fiber is seated in its position of the connector,
// measured, and judged against the profile's zones. A broken limit is a breach, and anything that could hide
// one is a doubt. Any breach makes the verdict FAIL; otherwise any doubt makes it RETAKE.

#include "imaging/grade/verdict.h"

#include "imaging/flaws/debris.h"
#include "imaging/grade/grain_print.h"
#include "imaging/grade/limits.h"
#include "imaging/locate/paint.h"
#include "imaging/locate/statistics.h"

#include <opencv2/core/utility.hpp>

namespace ferrule::imaging {
namespace {

/// The scale may differ from the calibration by this share, as an outline may take in the glue line. More
/// means another scope, or an edge that is not the cladding's.
constexpr double calibrationTolerance = 0.08;

/// A hole of the ferrule that holds a fiber, or should.
struct Seat {
    std::optional<int> position;
    const GridFiber* fiber = nullptr; ///< Null where one is missing.
    FiberMeasurement measured;
};

struct Seating {
    std::vector<Seat> seats;
    std::optional<Reason> doubt; ///< About the picture as a whole.
    bool isOtherPlug = false;    ///< The face is certainly not the named connector's, and is not graded.
};

/// The fibers whose graded glass is in the picture, with no positions.
std::vector<Seat> seatsInView(const FiberGrid& grid, cv::Size picture, float radiusUm) {
    std::vector<Seat> seats;
    for (const auto& fiber : grid.fibers) {
        if (fiber.outline.fits(picture, radiusUm)) {
            seats.push_back({std::nullopt, &fiber});
        }
    }
    return seats;
}

/// Whether some connector with the grid's pitch leaves this many holes empty in a row, as an MPO-8 does four.
bool isGapByDesign(const FiberGrid& grid, int emptyHoles) {
    return std::ranges::any_of(connectorCatalog, [&](const ConnectorType& it) {
        return it.emptyMiddleHoles == emptyHoles && !grid.contradictsPitch(it.layout.pitchUm);
    });
}

/// Any other hole between two fibers holds a buried or broken one.
bool hasGap(const FiberGrid& grid) {
    return std::ranges::adjacent_find(grid.fibers, [&](const GridFiber& one, const GridFiber& next) {
               const int empty = next.column - one.column - 1;
               return one.row == next.row && empty != 0 && !isGapByDesign(grid, empty);
           }) != grid.fibers.end();
}

/// Too few fibers prove nothing, as the rest may be out of view.
bool isOtherFerrule(const FiberGrid& grid, const FerruleLayout& layout) {
    const bool isWholeRowAtUnknownPitch =
        layout.columns > 1 && grid.columns() == layout.columns && !grid.pitchUm;
    return grid.columns() > layout.columns || grid.rows() > layout.rows ||
           grid.contradictsPitch(layout.pitchUm) || isWholeRowAtUnknownPitch;
}

Seating seatFibers(const FiberGrid& grid, cv::Size picture, float radiusUm, const GradeOptions& options) {
    const auto connector = options.connector;
    Seating seating{seatsInView(grid, picture, radiusUm)};
    if (seating.seats.empty()) {
        seating.doubt = {Cause::NoFiber};
        return seating;
    }
    if (!connector) {
        seating.doubt = hasGap(grid) ? std::optional(Reason{Cause::FiberMissing}) : std::nullopt;
        return seating;
    }
    const auto layout = (*connector)->layout;
    const auto required = positionsToGrade(options);
    const auto expected = static_cast<int>(positionsOf(*connector).size());
    if (isOtherFerrule(grid, layout) || required.front() < 1 || required.back() > layout.holes()) {
        seating.doubt = {.cause = Cause::OtherConnector,
                         .count = static_cast<int>(grid.fibers.size()),
                         .allowed = expected};
        // Dirt on what is certainly another plug says nothing of this one, so it must not fail it.
        seating.isOtherPlug = grid.pitchUm && grid.fibers.size() >= certainRow;
        if (seating.isOtherPlug) {
            seating.seats.clear();
        }
        return seating;
    }
    if (grid.columns() < layout.columns || grid.rows() < layout.rows) {
        // Without both ends of the row, no fiber can be given its number.
        seating.doubt = {
            .cause = Cause::Incomplete, .count = static_cast<int>(seating.seats.size()), .allowed = expected};
        return seating;
    }
    seating.seats.clear();
    for (int index = 0; index < layout.holes(); ++index) {
        const auto* fiber =
            grid.at(options.mirrored ? layout.columns - 1 - index % layout.columns : index % layout.columns,
                    index / layout.columns);
        if (fiber != nullptr || std::ranges::binary_search(required, index + 1)) {
            seating.seats.push_back({index + 1, fiber});
        }
    }
    return seating;
}

/// Dirt that covers a whole fiber has no edge on the glass. It shows as a fiber darker than its neighbors.
void markCoveredFibers(std::vector<Seat>& seats) {
    std::vector<Seat*> seen;
    for (auto& seat : seats) {
        if (seat.measured.level > 0) {
            seen.push_back(&seat);
        }
    }
    // Vignetting alone darkens the outer fibers. With this many, a parabola can be fitted to it without
    // following one covered fiber.
    constexpr int fewestForParabola = 6;
    const bool fitted = seen.size() >= fewestForParabola;
    cv::Mat1f terms(static_cast<int>(seen.size()), fitted ? 3 : 1);
    std::vector<float> levels;
    // These center a row of twelve on zero and keep the terms near 1, which keeps the fit stable.
    constexpr int columnScale = 8;
    constexpr float rowMiddle = 0.7F;
    for (const auto* seat : seen) {
        const float along = static_cast<float>(seat->fiber->column) / columnScale - rowMiddle;
        const std::array row{1.F, along, along * along};
        std::copy_n(row.begin(), terms.cols, terms[static_cast<int>(levels.size())]);
        levels.push_back(std::log(seat->measured.level / seen.front()->measured.level));
    }
    if (seen.size() < 2) {
        return;
    }
    // A fiber further than this from the parabola, in log brightness, is left out of the fit.
    constexpr float outlierDimming = 0.2F;
    const cv::Mat1f expected = fitted ? cv::Mat1f(terms * robustFit(terms, levels, outlierDimming))
                                      : cv::Mat1f(terms * std::ranges::max(levels));
    // A fiber is covered if its log brightness is this far under the parabola, about 22% darker.
    constexpr float coveredBelowFit = 0.25F;
    // Without a parabola it must be about 45% darker than the brightest, to allow for vignetting.
    constexpr float coveredBelowBrightest = 0.6F;
    for (int index = 0; index < expected.rows; ++index) {
        if (levels[index] < expected(index) - (fitted ? coveredBelowFit : coveredBelowBrightest)) {
            seen[index]->measured.cannotPass = Cause::Covered;
        }
    }
}

void addDoubt(std::vector<Reason>& doubts, Cause cause, std::optional<int> position) {
    auto same = std::ranges::find(doubts, cause, &Reason::cause);
    auto& reason = same == doubts.end() ? doubts.emplace_back(Reason{cause}) : *same;
    if (position && cause != Cause::WrongScale) {
        reason.positions.push_back(*position);
    }
}

FiberGrade gradeSeat(const Seat& seat, const std::vector<Zone>& zones, bool numbered,
                     std::vector<Reason>& breaches, std::vector<Reason>& doubts) {
    FiberGrade fiber{seat.position};
    const auto named = numbered ? seat.position : std::nullopt;
    if (seat.fiber != nullptr) {
        const auto& outline = seat.fiber->outline;
        fiber.center = {outline.center.x, outline.center.y};
        fiber.radiusXPx = outline.reach(rimUm).x;
        fiber.radiusYPx = outline.reach(rimUm).y;
        fiber.blur = seat.measured.level > 0 ? std::optional(Microns{seat.measured.blurUm}) : std::nullopt;
        auto judgement = judge(seat.measured.flaws, zones, outline);
        fiber.findings = std::move(judgement.findings);
        fiber.verdict = judgement.breaches.empty() ? Verdict::Pass : Verdict::Fail;
        for (auto& breach : judgement.breaches) {
            breach.positions = named ? std::vector{*named} : std::vector<int>{};
            breaches.push_back(breach);
        }
    }
    const auto doubt = seat.measured.unusable ? seat.measured.unusable : seat.measured.cannotPass;
    if (doubt && fiber.verdict != Verdict::Fail) {
        fiber.verdict = Verdict::Retake;
        addDoubt(doubts, *doubt, named);
    } else if (doubt == Cause::Painted) {
        // What failed may be the other program's black lines or text.
        addDoubt(doubts, *doubt, named);
    }
    return fiber;
}

/// If the job grades only some positions, a fiber without a number is not graded: it may be one of the
/// others.
bool isGraded(std::optional<int> position, const GradeOptions& options) {
    return !options.connector || options.positions.empty() ||
           std::ranges::find(options.positions, position) != options.positions.end();
}

MicronsPerPixel scaleOf(const FiberGrid& grid) {
    std::vector<float> scales;
    scales.reserve(grid.fibers.size());
    for (const auto& fiber : grid.fibers) {
        scales.push_back(fiber.outline.umPerPx());
    }
    return {median(scales)};
}

std::optional<Reason> checkCalibration(const FiberGrid& grid, MicronsPerPixel scale,
                                       const GradeOptions& options) {
    double ratio = options.calibration.value_or(scale).value / scale.value;
    if (options.pixelAspect && std::abs(ratio - 1) <= calibrationTolerance) {
        const auto reach = grid.fibers[grid.fibers.size() / 2].outline.reach(rimUm);
        ratio = reach.x / reach.y * *options.pixelAspect;
    }
    return std::abs(ratio - 1) > calibrationTolerance
               ? std::optional(Reason{.cause = Cause::WrongScale, .size = {2 * claddingRadius.value * ratio}})
               : std::nullopt;
}

/// Every size rests on the scale. With too few pixels or a wrong scale no finding can be trusted, so the plug
/// can neither pass nor fail.
std::optional<Reason> whyScaleIsUseless(const FiberGrid& grid, MicronsPerPixel scale,
                                        const GradeOptions& options) {
    auto wrong = checkCalibration(grid, scale, options);
    if (!wrong && scale.value > coarsestUmPerPx) {
        return Reason{Cause::TooCoarse};
    }
    return wrong;
}

/// Paint is still named, because a better scale alone would not help against it.
void discardFlaws(std::vector<Seat>& seats, Cause why) {
    for (auto& seat : seats) {
        const bool isPainted =
            seat.measured.unusable == Cause::Painted || seat.measured.cannotPass == Cause::Painted;
        seat.measured.unusable = isPainted ? Cause::Painted : why;
        seat.measured.flaws.clear();
    }
}

void measureSeat(Seat& seat, cv::Size picture, float glassRadiusUm, float outerRadiusUm,
                 const MeasureFiber& measure) {
    if (seat.fiber == nullptr || !seat.fiber->outline.fits(picture, glassRadiusUm)) {
        seat.measured.unusable = seat.fiber == nullptr ? Cause::FiberMissing : Cause::CutOff;
    } else {
        seat.measured = measure(*seat.fiber, outerRadiusUm);
    }
}

void gradeDebris(const Pyramid& picture, const FiberGrid& grid, const Limit& limit, Grade& result) {
    const Zone face{faceZone, {}, {std::numeric_limits<double>::infinity()}, {}, limit};
    auto judgement = judge(findDebris(picture, grid), {face}, grid.fibers.front().outline);
    result.debris = std::move(judgement.findings);
    result.reasons.insert(result.reasons.end(), judgement.breaches.begin(), judgement.breaches.end());
}

} // namespace

Verdict verdictOnGlass(const FiberMeasurement& measured, const Profile& profile, const Outline& outline) {
    if (!judge(measured.flaws, profile.zonesFor(false), outline).breaches.empty()) {
        return Verdict::Fail;
    }
    return measured.unusable || measured.cannotPass ? Verdict::Retake : Verdict::Pass;
}

Grade gradeGrid(const Pyramid& picture, const FiberGrid& grid, const Profile& profile,
                const GradeOptions& options, const MeasureFiber& measure) {
    Grade result;
    const bool singleFiber =
        options.connector && isSingleFiber(*options.connector) && grid.fibers.size() == 1;
    const auto zones = profile.zonesFor(singleFiber);
    for (const auto& zone : zones) {
        result.zones.push_back({zone.name, {2 * zone.outerRadius.value}});
    }
    const auto glassRadiusUm = static_cast<float>(profile.zonesFor(false).back().outerRadius.value);
    const auto outerRadiusUm = static_cast<float>(zones.back().outerRadius.value);
    auto seating = seatFibers(grid, picture.size(), glassRadiusUm, options);
    cv::parallel_for_({0, static_cast<int>(seating.seats.size())}, [&](const cv::Range& range) {
        for (int index = range.start; index < range.end; ++index) {
            measureSeat(seating.seats[index], picture.size(), glassRadiusUm, outerRadiusUm, measure);
        }
    });
    markCoveredFibers(seating.seats);

    std::vector<Reason> doubts;
    result.scale = scaleOf(grid);
    if (const auto trouble = whyScaleIsUseless(grid, *result.scale, options)) {
        doubts.push_back(*trouble);
        discardFlaws(seating.seats, trouble->cause);
    }
    const bool hasScale = doubts.empty();
    if (seating.doubt) {
        doubts.push_back(*seating.doubt);
    }
    // Fibers that the job leaves out are measured too: they show how bright a fiber is, and add to the
    // grain print. Their breaches and doubts are dropped.
    std::vector<Reason> dropped;
    for (const auto& seat : seating.seats) {
        const bool counts = isGraded(seat.position, options);
        result.fibers.push_back(gradeSeat(seat, zones, !singleFiber, counts ? result.reasons : dropped,
                                          counts ? doubts : dropped));
    }
    if (hasScale && !singleFiber && !seating.isOtherPlug && !profile.debris.allowsAnything()) {
        gradeDebris(picture, grid, profile.debris, result);
        if (hasPaintInView(picture, grid.fibers.front().outline)) {
            addDoubt(doubts, Cause::Painted, std::nullopt);
        }
    }
    // A blurred or buried fiber falls out of the grid too, and has its own, better reason.
    if (grid.doubt && doubts.empty()) {
        doubts.push_back({*grid.doubt});
    }
    if (options.connector && !seating.doubt) {
        result.grainPrint = printOfGrain(picture, result, *options.connector, options.mirrored);
    }
    std::erase_if(result.fibers, [&](const FiberGrade& it) { return !isGraded(it.position, options); });
    if (!result.reasons.empty()) {
        result.verdict = Verdict::Fail;
    } else if (doubts.empty()) {
        result.verdict = Verdict::Pass;
    }
    result.reasons.insert(result.reasons.end(), doubts.begin(), doubts.end());
    return result;
}

} // namespace ferrule::imaging
