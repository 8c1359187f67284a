#include "app/dialogs/pictures.h"

#include "core/say.h"
#include "imaging/overlay/overlay.h"
#include "workflow/present/wording.h"

namespace ferrule::dialogs {
namespace {

constexpr int fiberSide = 480;

cv::Mat1b pictureOf(const workflow::OpenJob& open, const record::Inspection& inspection) {
    return inspection.pictures.empty() ? cv::Mat1b() : evidencePicture(open, inspection.pictures.front());
}

cv::Mat fiberOf(const cv::Mat1b& picture, const Grade& grade, std::size_t fiber) {
    return picture.empty() || fiber >= grade.fibers.size()
               ? cv::Mat()
               : imaging::drawFiber(picture, grade, fiber, fiberSide, imaging::Marks::Drawn);
}

/// The index in `other` of a fiber of `grade`; past the end if it cannot be told.
std::size_t sameFiberIn(const Grade& other, const Grade& grade, std::size_t fiber) {
    const auto position = fiber < grade.fibers.size() ? grade.fibers[fiber].position : std::nullopt;
    return position ? std::ranges::find(other.fibers, position, &FiberGrade::position) - other.fibers.begin()
                    : other.fibers.size();
}

} // namespace

SeenResult seeResult(const workflow::OpenJob& open, const workflow::Attempt& result,
                     const std::vector<workflow::Attempt>& attempts) {
    SeenResult seen{result.id, result.inspection, pictureOf(open, result.inspection)};
    const auto& grade = result.inspection.grade;
    auto fiber = worstFiberOf(grade);
    const auto own = std::ranges::find(attempts, result.id, &workflow::Attempt::id);
    if (own != attempts.end() && own != attempts.begin() && result.inspection.cleanedFirst &&
        std::prev(own)->inspection.grade.verdict == Verdict::Fail) {
        const auto& earlier = std::prev(own)->inspection;
        if (grade.verdict == Verdict::Pass) {
            fiber = sameFiberIn(grade, earlier.grade, worstFiberOf(earlier.grade));
        }
        seen.before =
            fiberOf(pictureOf(open, earlier), earlier.grade, sameFiberIn(earlier.grade, grade, fiber));
    }
    if (!seen.before.empty() || grade.fibers.size() == 1 ||
        std::ranges::count(grade.fibers, Verdict::Fail, &FiberGrade::verdict) > 0) {
        seen.overview = fiberOf(seen.picture, grade, fiber);
    }
    if (seen.overview.empty() && !seen.picture.empty()) {
        seen.overview = imaging::drawOverlay(seen.picture, grade);
    }
    return seen;
}

cv::Mat pictureOfFiber(const workflow::OpenJob& open, const record::Inspection& inspection, int position) {
    const auto& fibers = inspection.grade.fibers;
    return fiberOf(pictureOf(open, inspection), inspection.grade,
                   std::ranges::find(fibers, position, &FiberGrade::position) - fibers.begin());
}

std::vector<Thumbnail> thumbnailsOf(const workflow::OpenJob& open,
                                    const std::vector<workflow::Attempt>& attempts) {
    constexpr std::size_t most = 3;
    std::vector<Thumbnail> thumbnails;
    for (auto index = attempts.size() - std::min(attempts.size(), most); index < attempts.size(); ++index) {
        const auto& inspection = attempts[index].inspection;
        const auto& grade = inspection.grade;
        thumbnails.push_back({say("{}: {}", index + 1, workflow::words::of(grade.verdict)),
                              fiberOf(pictureOf(open, inspection), grade, worstFiberOf(grade))});
    }
    return thumbnails;
}

} // namespace ferrule::dialogs
