#include "imaging/grade/grader.h"

#include "core/say.h"
#include "imaging/flaws/contact_zone.h"
#include "imaging/grade/fiber_frame.h"
#include "imaging/grade/lens.h"
#include "imaging/grade/verdict.h"
#include "imaging/locate/fiber_search.h"
#include "imaging/locate/glare.h"
#include "imaging/locate/paint.h"
#include "imaging/locate/screen_marks.h"

#include <set>

namespace ferrule::imaging {
namespace {

Cause whyNoFiber(const cv::Mat1b& picture) {
    const double level = cv::mean(picture)[0];
    // A picture whose mean (of 255) is under this is too dark to show a fiber, even if one is there.
    constexpr int darkLevel = 14;
    if (level < darkLevel) {
        return Cause::TooDark;
    }
    // With more than this share of the picture white, glare is the likely reason that no fiber shows.
    constexpr double washedOutShare = 0.6;
    return cv::countNonZero(picture >= nearVideoWhite) > washedOutShare * static_cast<double>(picture.total())
               ? Cause::Glare
               : Cause::NoFiber;
}

FiberMeasurement measureIn(const Pyramid& pyramid, const GridFiber& fiber, float outerRadiusUm) {
    auto look = takeLook(pyramid, fiber.outline);
    // A rim with more blur than this is misshapen by poor focus. A sharper one is misshapen by dirt.
    constexpr float softRimUm = 1.3F;
    if (fiber.misshapen && !look.unusable) {
        look.unusable = look.blur.worst > softRimUm ? Cause::OutOfFocus : Cause::Covered;
    }
    auto measured = measureFiber(look);
    if (outerRadiusUm <= rimUm || measured.unusable) {
        return measured;
    }
    if (hasPaintOnFerrule(pyramid, fiber.outline, outerRadiusUm)) {
        measured.cannotPass = Cause::Painted;
    } else {
        const auto zone = measureContactZone(pyramid, fiber.outline, outerRadiusUm, measured.blurUm);
        measured.flaws.insert(measured.flaws.end(), zone.flaws.begin(), zone.flaws.end());
        if (!zone.isInView) {
            measured.cannotPass = measured.cannotPass.value_or(Cause::CutOff);
        }
    }
    return measured;
}

void markFixed(const std::vector<FixedMark>& fixed, std::vector<Flaw>& flaws) {
    // Two pictures of one mark agree this well in place and size. New dirt on top of it makes it larger.
    constexpr float sameMarkUm = 3;
    constexpr float sameSizeShare = 0.15F;
    for (auto& flaw : flaws) {
        const bool hasStayed = std::ranges::any_of(fixed, [&](const FixedMark& it) {
            return cv::norm(it.placeUm - flaw.center) < sameMarkUm &&
                   std::abs(flaw.sizeUm - it.sizeUm) < 1 + sameSizeShare * it.sizeUm;
        });
        if (hasStayed && flaw.kind == FindingKind::Defect &&
            isOneOf(flaw.nature, {Nature::Dust, Nature::Pit})) {
            flaw.nature = Nature::Pit;
            flaw.isFixed = true;
        }
    }
}

Grade gradeFibers(const Pyramid& pyramid, const Profile& profile, const GradeOptions& options) {
    const auto grid = findFibers(pyramid, options.connector ? Search::UntilRow : Search::EverySize);
    if (grid.fibers.empty()) {
        return {.reasons = {{hasPaintOnPlainPicture(pyramid) ? Cause::Painted : whyNoFiber(pyramid[0])}}};
    }
    // Whoever drew that circle has drawn on the glass too, perhaps in a gray that cannot be told from dirt.
    const bool isDrawnOn =
        grid.fibers.size() < certainRow && std::ranges::any_of(grid.fibers, [&](const GridFiber& it) {
            return hasDrawnCircle(pyramid, it.outline);
        });
    return gradeGrid(pyramid, grid, profile, options, [&](const GridFiber& fiber, float outerRadiusUm) {
        auto measured =
            isDrawnOn ? FiberMeasurement{Cause::Painted} : measureIn(pyramid, fiber, outerRadiusUm);
        markFixed(options.fixedMarks, measured.flaws);
        return measured;
    });
}

} // namespace

std::vector<FixedMark> marksOf(const Grade& grade, std::initializer_list<Nature> natures) {
    std::vector<FixedMark> marks;
    if (grade.fibers.size() != 1 || !grade.fibers.front().center) {
        return marks;
    }
    const FiberFrame frame(grade, grade.fibers.front());
    for (const auto& finding : grade.fibers.front().findings) {
        if (finding.nature && isOneOf(*finding.nature, natures)) {
            marks.push_back({frame.toUm(finding.center), static_cast<float>(finding.size.value)});
        }
    }
    return marks;
}

std::vector<int> positionsToGrade(const GradeOptions& options) {
    const std::set<int> listed(options.positions.begin(), options.positions.end());
    return listed.empty() ? positionsOf(options.connector.value())
                          : std::vector(listed.begin(), listed.end());
}

void requireEndface(const GradeOptions& options) {
    if (options.connector && !hasEndface(*options.connector)) {
        throw Failure(say("{} cables have no endface to grade", displayName(*options.connector)));
    }
}

Grade grade(const ColorPicture& picture, const Profile& profile, const GradeOptions& options) {
    requireEndface(options);
    const Pyramid pyramid(picture);
    // A fiber that can be judged gets its zones, whatever the module's data says.
    auto ofFibers = gradeFibers(pyramid, profile, options);
    const bool hasFiber = std::ranges::any_of(
        ofFibers.fibers, [](const FiberGrade& it) { return it.verdict != Verdict::Retake; });
    return options.isLensed && !hasFiber ? gradeLens(pyramid, options) : ofFibers;
}

} // namespace ferrule::imaging
