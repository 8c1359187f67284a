#pragma once

#include "core/grain_print.h"
#include "core/names.h"
#include "core/units.h"

#include <optional>
#include <string>
#include <vector>

namespace ferrule {

enum class Verdict { Pass, Fail, Retake };
enum class FindingKind { Defect, Scratch };

/// What a finding most likely is. `Oil` includes dried residue, and `Pit` includes chips.
enum class Nature { Dust, Oil, Pit, Scratch, Crack };

/// TooLarge, TooMany and Crack fail a plug. The other causes ask for another picture.
enum class Cause {
    TooLarge,
    TooMany,
    Crack,
    OutOfFocus,
    Glare,
    TooDark,
    TooNoisy,
    TooCoarse,
    Covered,
    CutOff,
    NoFiber,
    FiberMissing,
    Incomplete,
    OtherConnector,
    WrongScale,
    ScopeDirt,
    Painted,
    StrayFiber,
};

constexpr Names<Verdict, 3> namesOf(Verdict /*unused*/) {
    return {{{Verdict::Pass, "pass"}, {Verdict::Fail, "fail"}, {Verdict::Retake, "retake"}}};
}

constexpr Names<FindingKind, 2> namesOf(FindingKind /*unused*/) {
    return {{{FindingKind::Defect, "defect"}, {FindingKind::Scratch, "scratch"}}};
}

constexpr Names<Nature, 5> namesOf(Nature /*unused*/) {
    return {{{Nature::Dust, "dust"},
             {Nature::Oil, "oil"},
             {Nature::Pit, "pit"},
             {Nature::Scratch, "scratch"},
             {Nature::Crack, "crack"}}};
}

constexpr Names<Cause, 18> namesOf(Cause /*unused*/) {
    return {{{Cause::TooLarge, "too_large"},
             {Cause::TooMany, "too_many"},
             {Cause::Crack, "crack"},
             {Cause::OutOfFocus, "out_of_focus"},
             {Cause::Glare, "glare"},
             {Cause::TooDark, "too_dark"},
             {Cause::TooNoisy, "too_noisy"},
             {Cause::TooCoarse, "too_coarse"},
             {Cause::Covered, "covered"},
             {Cause::CutOff, "cut_off"},
             {Cause::NoFiber, "no_fiber"},
             {Cause::FiberMissing, "fiber_missing"},
             {Cause::Incomplete, "incomplete"},
             {Cause::OtherConnector, "other_connector"},
             {Cause::WrongScale, "wrong_scale"},
             {Cause::ScopeDirt, "scope_dirt"},
             {Cause::Painted, "painted"},
             {Cause::StrayFiber, "stray_fiber"}}};
}

struct Finding {
    FindingKind kind = FindingKind::Defect;
    std::string zone; ///< The innermost zone that the finding touches.
    Microns size;     ///< The diameter of a defect's enclosing circle, or a scratch's width.
    PixelPoint center;
    std::vector<PixelPoint> path; ///< Points along a scratch.
    bool closeCall = false;       ///< Fails only because doubt about its size or place counts against it.
    bool fails = false;           ///< The finding breaks a limit, alone or as one of too many.
    /// Guides the next step. A crack also fails whatever the limits are, and a zone may allow pits. Not known
    /// for an earlier grader's findings.
    std::optional<Nature> nature;
};

/// Why a plug did not pass, as data, so that each program can word it for its user.
struct Reason {
    Cause cause = Cause::NoFiber;
    std::vector<int> positions; ///< The fibers concerned, where their positions are known.
    FindingKind kind = FindingKind::Defect;
    std::string zone;
    Microns size;
    int count = 0; ///< Findings, or fibers seen.
    bool closeCall = false;
    int allowed = 0; ///< Findings allowed, or fibers expected.
};

struct FiberGrade {
    std::optional<int> position;
    std::optional<PixelPoint> center; ///< Not known for a fiber that was not found.
    double radiusXPx = 0;             ///< Differs from `radiusYPx` where pixels are not square.
    double radiusYPx = 0;
    std::optional<Microns> blur;
    Verdict verdict = Verdict::Retake;
    std::vector<Finding> findings;
};

struct ZoneRing {
    std::string name;
    Microns outerDiameter;
};

/// The zone name for debris on an MT ferrule's face.
constexpr const char* faceZone = "face";
/// The zone name for debris on a lens.
constexpr const char* lensZone = "lens";

/// What one picture says about one face.
struct Grade {
    Verdict verdict = Verdict::Retake;
    std::vector<Reason> reasons; ///< The most important first.
    std::optional<MicronsPerPixel> scale;
    std::vector<ZoneRing> zones; ///< The zones that were graded, from the center outward.
    std::vector<FiberGrade> fibers;
    std::vector<Finding> debris; ///< On an MT ferrule's face, where the profile limits it.
    bool scopeDirty = false;     ///< Dirt stayed put while the plug moved.
    GrainPrint grainPrint;
    bool isLensed = false; ///< The port has a lens and no fiber, so it was checked for debris only.
};

/// "Fiber 7: 9.1 µm defect in zone A"
[[nodiscard]] std::string describe(const Reason& reason);

/// The index of the first fiber that failed, or else of the first that needs a retake, or else 0.
[[nodiscard]] std::size_t worstFiberOf(const Grade& grade);

/// The nature of the failing findings that decides the next step. Loose dirt comes before damage, because it
/// can be cleaned off, and oil before dust, because a dry cleaning only smears it.
[[nodiscard]] std::optional<Nature> leadingNatureOf(const Grade& grade);

/// Lists positions with runs shortened, as in "1–4, 9".
[[nodiscard]] std::string describePositions(const std::vector<int>& ascending);

} // namespace ferrule
