#include "imaging/grader.h"

#include "imaging/contact_zone.h"
#include "imaging/fiber_search.h"
#include "imaging/glare.h"
#include "imaging/paint.h"
#include "imaging/verdict.h"

#include <set>

namespace ferrule::imaging {
namespace {

Cause whyNoFiber(const cv::Mat1b& picture) {
    const double level = cv::mean(picture)[0];
    if (level < 14) {
        return Cause::TooDark;
    }
    return cv::countNonZero(picture >= nearVideoWhite) > 0.6 * static_cast<double>(picture.total())
               ? Cause::Glare
               : Cause::NoFiber;
}

FiberMeasurement measureIn(const Pyramid& pyramid, const GridFiber& fiber, float outerRadiusUm) {
    auto look = takeLook(pyramid, fiber.outline);
    if (fiber.misshapen && !look.unusable) {
        look.unusable = look.blur.worst > 1.3F ? Cause::OutOfFocus : Cause::Covered;
    }
    auto measured = measureFiber(look);
    if (outerRadiusUm <= rimUm || measured.unusable) {
        return measured;
    }
    if (hasPaintOnFerrule(pyramid, fiber.outline, outerRadiusUm)) {
        measured.cannotPass = Cause::Painted;
    } else {
        const auto more = findContactZoneDefects(pyramid, fiber.outline, outerRadiusUm, measured.blurUm);
        measured.flaws.insert(measured.flaws.end(), more.begin(), more.end());
        if (!fiber.outline.fits(pyramid.size(), outerRadiusUm)) {
            measured.cannotPass = measured.cannotPass.value_or(Cause::CutOff);
        }
    }
    return measured;
}

} // namespace

std::vector<int> positionsToGrade(const GradeOptions& options) {
    const std::set<int> listed(options.positions.begin(), options.positions.end());
    return listed.empty() ? positionsOf(options.connector.value())
                          : std::vector(listed.begin(), listed.end());
}

Grade grade(const ColorPicture& picture, const Profile& profile, const GradeOptions& options) {
    const Pyramid pyramid(picture);
    const auto grid = findFibers(pyramid, options.connector ? Search::UntilRow : Search::EverySize);
    if (grid.fibers.empty()) {
        return {.reasons = {{whyNoFiber(picture.gray)}}};
    }
    return gradeGrid(pyramid, grid, profile, options, [&](const GridFiber& fiber, float outerRadiusUm) {
        return measureIn(pyramid, fiber, outerRadiusUm);
    });
}

} // namespace ferrule::imaging
