// Grades a ferrule from still pictures that are taken in order. A guided capture measures the fiber nearest
// to the middle of each picture, and a series of stills measures all that are in view. All fibers look alike,
// so a passing one is accepted only if the grain round it differs from that of every earlier shot. At the end
// the shots are pasted into a grid and graded as one face.

#include "core/say.h"
#include "imaging/grade/verdict.h"
#include "imaging/locate/fiber_search.h"
#include "imaging/locate/rim.h"
#include "imaging/series/collar.h"
#include "imaging/series/look_stack.h"
#include "imaging/series/series.h"

#include <list>
#include <map>

namespace ferrule::imaging {
namespace {

/// The picture's edge may cut a little off the glass, as long as zone B, 115 µm across, stays in view.
constexpr float leastInViewUm = glassUm - 3;

struct Shot {
    FrameLook look;
    Collar collar;
    FiberMeasurement measured;
    bool fails = false;
    bool isInSecondRow = false; ///< Known only from a picture that shows both rows.
};

using Shots = std::list<Shot>;

class Guided final : public Series {
public:
    enum class Takes { MiddleFiber, EveryFiber };

    Guided(Profile profile, const GradeOptions& options, Takes takes)
        : profile_(std::move(profile)), options_(options), layout_(requireMultiFiber(options)),
          positions_(positionsToGrade(options)), takes_(takes), isMirrored_(options.mirrored) {
        if (!profile_.debris.allowsAnything()) {
            throw Failure(say("profile {} limits debris on the whole face, which single fibers do not show",
                              profile_.id));
        }
        options_.mirrored = false; // The technician goes by position, whatever the picture does.
    }

    void add(const ColorPicture& picture, std::shared_ptr<const Frame> frame) override {
        const Pyramid pyramid(picture);
        const auto grid = findFibers(pyramid);
        advice_ = Advice::NotUsable;
        if (grid.contradictsPitch(layout_.pitchUm)) {
            noteOtherPlug(grid.fibers.size());
            return;
        }
        const auto fibers = fibersToTake(grid, pyramid.size());
        if (fibers.empty() || grid.doubt || isDone()) {
            return;
        }
        Shots taken;
        for (const auto& fiber : fibers) {
            if (auto shot = shoot(pyramid, fiber.outline, frame)) {
                taken.push_back(std::move(*shot));
                taken.back().isInSecondRow = takes_ == Takes::EveryFiber && fiber.row > 0;
            }
        }
        if (taken.empty()) {
            return;
        }
        advice_ = merge(std::move(taken)) ? Advice::NextFiber : Advice::SameFiber;
        if (advice_ == Advice::SameFiber) {
            return;
        }
        frames_.push_back(std::move(frame));
        // Nobody can say which of several fibers in view are the ones that the job leaves out.
        if (fibers.size() > 1) {
            options_.positions.clear();
            positions_ = positionsToGrade(options_);
        }
    }

    [[nodiscard]] SeriesProgress progress() const override {
        SeriesProgress now{{}, isDone() ? Advice::Done : advice_, !shots_.empty()};
        const auto seats = seating();
        for (const int position : positions_) {
            auto& cell = now.fibers.emplace_back();
            if (seats.contains(position)) {
                cell = seats.at(position)->fails ? Verdict::Fail : Verdict::Pass;
            }
        }
        return now;
    }

    [[nodiscard]] SeriesResult finish() override {
        if (shots_.size() > positions_.size()) {
            noteOtherPlug(shots_.size());
        }
        if (shots_.empty() || shots_.size() > positions_.size()) {
            return {{.reasons = {otherPlug_.value_or(Reason{Cause::NoFiber})}}};
        }
        // The gap between fibers in the stitched picture, wide enough that their tiles do not overlap.
        constexpr int cellGapUm = 16;
        const auto cell = shots_.front().look.outline.reach(2 * rimUm + cellGapUm);
        SeriesResult result{
            .stitched = cv::Mat1b::zeros(cvCeil(cell.y) * layout_.rows, cvCeil(cell.x) * layout_.columns),
            .frames = frames_};
        const auto seats = seating();
        FiberGrid grid{.pitchUm = static_cast<float>(layout_.pitchUm)};
        for (const int position : positionsOf(*options_.connector)) {
            const int column = (position - 1) % layout_.columns;
            const int row = (position - 1) / layout_.columns;
            const cv::Point2f center((column + 0.5F) * cell.x, (row + 0.5F) * cell.y);
            const auto& look = seats.contains(position) ? seats.at(position)->look : shots_.front().look;
            grid.fibers.push_back({{center, look.outline.axes}, column, row});
            if (seats.contains(position)) {
                look.pasteInto(result.stitched, center);
            }
        }
        result.grade =
            gradeGrid(Pyramid(result.stitched), grid, profile_, options_, [&](const GridFiber& fiber, float) {
                const auto seat = seats.find(fiber.row * layout_.columns + fiber.column + 1);
                return seat == seats.end() ? FiberMeasurement{Cause::FiberMissing} : seat->second->measured;
            });
        result.grade.grainPrint = {};
        for (auto& fiber : result.grade.fibers) {
            if (!seats.contains(fiber.position.value_or(0))) {
                fiber.center.reset();
            }
        }
        return result;
    }

private:
    /// After a cleaning every fiber has to be seen again, so there is no use in going on past a FAIL.
    [[nodiscard]] bool isDone() const {
        return shots_.size() >= positions_.size() || std::ranges::any_of(shots_, &Shot::fails);
    }

    void noteOtherPlug(std::size_t fibers) {
        otherPlug_ = {.cause = Cause::OtherConnector,
                      .count = static_cast<int>(fibers),
                      .allowed = static_cast<int>(positionsOf(*options_.connector).size())};
    }

    /// In the order of their positions.
    [[nodiscard]] std::vector<GridFiber> fibersToTake(const FiberGrid& grid, cv::Size picture) const {
        auto fibers = grid.fibers;
        std::erase_if(fibers, [&](const GridFiber& it) { return !it.outline.fits(picture, leastInViewUm); });
        if (takes_ == Takes::MiddleFiber && !fibers.empty()) {
            const auto middle = cv::Point2f(cv::Point(picture)) / 2;
            return {std::ranges::min(
                fibers, {}, [&](const GridFiber& it) { return cv::norm(it.outline.center - middle); })};
        }
        std::ranges::sort(fibers, {}, [&](const GridFiber& it) {
            return std::pair(it.row, isMirrored_ ? -it.column : it.column);
        });
        return fibers;
    }

    [[nodiscard]] bool hasSizeOfOthers(const Outline& outline) const {
        return shots_.empty() || outline.hasSizeOf(shots_.front().look.outline);
    }

    /// Nothing if the fiber was not seen well enough to pass or to fail.
    [[nodiscard]] std::optional<Shot> shoot(const Pyramid& picture, const Outline& found,
                                            const std::shared_ptr<const Frame>& frame) const {
        // A lone fiber's outline can follow an arc of grains. The earlier shots tell what size to look for.
        const auto outline = hasSizeOfOthers(found)
                                 ? std::optional(found)
                                 : fitRim(picture, {found.center, shots_.front().look.outline.axes});
        if (!outline || !hasSizeOfOthers(*outline) || !outline->fits(picture.size(), leastInViewUm)) {
            return std::nullopt;
        }
        Shot shot{{picture, *outline, frame}, {picture, *outline}};
        shot.measured = measureFiber(shot.look.look);
        const auto verdict = verdictOnGlass(shot.measured, profile_, *outline);
        shot.fails = verdict == Verdict::Fail;
        if (verdict == Verdict::Retake) {
            return std::nullopt;
        }
        return shot;
    }

    /// Adds the shots of one picture, and returns whether any of them counted. New fibers that lie before a
    /// known one are put before it, as they were blurred or passed over the first time.
    bool merge(Shots taken) {
        Shots fresh;
        std::vector<std::pair<Shots::iterator, Shots>> insertions;
        bool hasCounted = false;
        for (auto& shot : taken) {
            const auto known = std::ranges::find_if(
                shots_, [&](const Shot& it) { return it.collar.isSameAs(shot.collar) == true; });
            const bool isNew = std::ranges::all_of(
                shots_, [&](const Shot& it) { return it.collar.isSameAs(shot.collar) == false; });
            hasCounted = hasCounted || isNew || shot.fails;
            if (known != shots_.end()) {
                insertions.emplace_back(known, std::exchange(fresh, {}));
                if (shot.fails) {
                    *known = std::move(shot);
                }
            } else if (isNew || shot.fails) {
                fresh.push_back(std::move(shot));
            }
        }
        for (auto& [known, earlier] : insertions) {
            shots_.splice(known, earlier);
        }
        shots_.splice(shots_.end(), fresh);
        return hasCounted;
    }

    /// Gives each shot the first position that is free, in its row if that is known.
    [[nodiscard]] std::map<int, const Shot*> seating() const {
        std::map<int, const Shot*> seats;
        const auto isFree = [&](int position) { return !seats.contains(position); };
        for (const auto& shot : shots_) {
            auto seat = std::ranges::find_if(positions_, [&](int position) {
                return isFree(position) && (!shot.isInSecondRow || position > layout_.columns);
            });
            if (seat == positions_.end()) {
                seat = std::ranges::find_if(positions_, isFree);
            }
            if (seat != positions_.end()) {
                seats[*seat] = &shot;
            }
        }
        return seats;
    }

    Profile profile_;
    GradeOptions options_;
    FerruleLayout layout_;
    std::vector<int> positions_;
    Takes takes_;
    bool isMirrored_;
    std::optional<Reason> otherPlug_; ///< Set if the pictures show another pitch, or too many fibers.
    Shots shots_;
    std::vector<std::shared_ptr<const Frame>> frames_; ///< Those that gave a shot, in the order of taking.
    Advice advice_ = Advice::NextFiber;
};

} // namespace

std::unique_ptr<Series> startGuided(const Profile& profile, const GradeOptions& options) {
    return std::make_unique<Guided>(profile, options, Guided::Takes::MiddleFiber);
}

std::unique_ptr<Series> startStills(const Profile& profile, const GradeOptions& options) {
    return std::make_unique<Guided>(profile, options, Guided::Takes::EveryFiber);
}

} // namespace ferrule::imaging
