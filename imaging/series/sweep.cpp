// Grades a ferrule from the frames of a pan. The grain tracker places each frame on the face, so that a fiber
// keeps one place however the probe moves. Once two fibers give the pitch, the others are looked for in the
// holes of the grid, and each collects its sharpest looks until more would change nothing. At the end the
// frames are stitched and graded as one face, with each fiber measured from its own looks.

#include "imaging/grade/verdict.h"
#include "imaging/locate/fiber_search.h"
#include "imaging/locate/known_ferrules.h"
#include "imaging/locate/rim.h"
#include "imaging/series/grain_tracker.h"
#include "imaging/series/kept_sweep.h"
#include "imaging/series/look_stack.h"
#include "imaging/series/series.h"

#include <set>

namespace ferrule::imaging {
namespace {

/// Half as many again as any ferrule has fibers. It bounds time and memory where round things are taken for
/// fibers.
constexpr std::size_t mostTracks = mostHolesKnown * 3 / 2;
/// Holes are tried this many columns beyond the known fibers, to cross those that a connector leaves empty.
constexpr int widestGap = mostEmptyHolesKnown + 1;
constexpr int patienceFrames = 45; // Lost for longer, the probe is taken to be on another plug.
/// A jerk of the hand may lose this many frames in a row, which is no reason to act yet.
constexpr int briefLossFrames = 2;
/// It takes looks from two places in the frame to tell the fiber from dirt on the scope.
constexpr int confirmingLooks = 2;

/// One fiber, followed across frames.
struct Track {
    Outline outline; ///< In the tracker's pixels.
    LookStack stack;
    std::optional<FiberMeasurement> measured; ///< Of the looks as they are now.
    std::vector<cv::Point2f> scopeDirt;
    Verdict verdict = Verdict::Retake;
    bool settled = false; ///< More looks would change nothing.
};

class Sweep final : public Series {
public:
    Sweep(Profile profile, const GradeOptions& options)
        : profile_(std::move(profile)), options_(options), layout_(requireMultiFiber(options)) {
        for (const int position : positionsToGrade(options)) {
            const int column = (position - 1) % layout_.columns;
            wanted_.emplace((position - 1) / layout_.columns,
                            options.mirrored ? layout_.columns - 1 - column : column);
        }
    }

    void add(const ColorPicture& picture, std::shared_ptr<const Frame> frame) override {
        const Pyramid pyramid(picture);
        if (tracks_.empty()) {
            tracker_ = GrainTracker(layout_.rows);
        }
        // A frame whose pyramid has no more levels than this is too small to hold a fiber.
        constexpr int tooFewLevels = 2;
        const auto corner = pyramid.depth() > tooFewLevels ? tracker_.locate(pyramid) : std::nullopt;
        lostFrames_ = corner ? 0 : lostFrames_ + 1;
        if (!corner) {
            startOverIfHopeless();
            return;
        }
        view_ = {*corner, cv::Size2f(pyramid.size())};
        if (grid_.fibers.size() < 2) {
            searchFrame(pyramid);
        }
        lookIntoHoles(pyramid);
        cv::parallel_for_({0, static_cast<int>(tracks_.size())}, [&](const cv::Range& range) {
            for (int index = range.start; index < range.end; ++index) {
                lookAt(tracks_[index], pyramid, frame);
            }
        });
        learnShape();
        countFibersInView(pyramid.size());
    }

    [[nodiscard]] SeriesProgress progress() const override {
        SeriesProgress now{std::vector<std::optional<Verdict>>(wanted_.size()), advice(),
                           grid_.fibers.size() > mostInView_, wholeFaceInView_};
        // Until both ends are found nothing has a number, so what is known starts from the left.
        const bool numbered = grid_.columns() == layout_.columns;
        for (std::size_t index = 0; index < grid_.fibers.size(); ++index) {
            const auto& fiber = grid_.fibers[index];
            const auto hole = std::distance(wanted_.begin(), wanted_.find({fiber.row, fiber.column}));
            const auto cell = numbered ? static_cast<std::size_t>(hole) : index;
            if (const auto& track = trackOf(fiber); cell < now.fibers.size() && isSeen(track)) {
                now.fibers[cell] = track.verdict;
            }
        }
        return now;
    }

    [[nodiscard]] SeriesResult finish() override {
        if (grid_.fibers.empty()) {
            return {{.reasons = {{Cause::NoFiber}}}};
        }
        for (auto& track : tracks_) {
            measure(track);
        }
        cv::Point2f corner;
        auto stitched = tracker_.stitch(corner);
        auto grid = grid_;
        std::vector<SweptFiber> fibers;
        for (auto& fiber : grid.fibers) {
            const auto& track = trackOf(fiber);
            fiber.outline = track.outline.movedBy(-corner);
            fibers.push_back({&track.stack, *track.measured, track.scopeDirt});
        }
        return resultOfSweep(std::move(stitched), grid, fibers, tracker_.fixedSpots(), profile_, options_);
    }

private:
    [[nodiscard]] Outline inFrame(const Outline& outline) const { return outline.movedBy(-view_.tl()); }

    [[nodiscard]] const Track& trackOf(const GridFiber& fiber) const {
        return *std::ranges::min_element(
            tracks_, {}, [&](const Track& it) { return cv::norm(it.outline.center - fiber.outline.center); });
    }

    /// A FAIL needs a second look from elsewhere, which tells it from dirt on the scope.
    [[nodiscard]] static bool isSeen(const Track& track) {
        return track.measured &&
               (track.verdict == Verdict::Pass ||
                (track.verdict == Verdict::Fail && track.stack.looks().size() >= confirmingLooks));
    }

    void startOverIfHopeless() {
        const bool anyFailed =
            std::ranges::any_of(tracks_, [](const Track& it) { return it.verdict == Verdict::Fail; });
        if (lostFrames_ > (grid_.fibers.size() < 2 ? briefLossFrames : patienceFrames) && !anyFailed) {
            tracks_.clear();
            grid_ = {};
            shape_.reset();
            mostInView_ = 0;
            wholeFaceInView_ = false;
        }
    }

    void countFibersInView(cv::Size picture) {
        const auto isInView = [&](const Outline& it) { return inFrame(it).fits(picture, 0); };
        const auto inView =
            static_cast<std::size_t>(std::ranges::count_if(tracks_, isInView, &Track::outline));
        mostInView_ = std::max(mostInView_, inView);
        // The count alone would not do: an MPO-8 with dummy fibers shows eight before it shows both ends.
        if (inView >= positionsOf(*options_.connector).size() && grid_.columns() >= layout_.columns &&
            isInView(grid_.expectedAt(0, 0)) && isInView(grid_.expectedAt(layout_.columns - 1, 0))) {
            wholeFaceInView_ = true;
        }
    }

    /// Learns the shape that all fibers have, from sharp looks only: a smeared frame shows a fiber too
    /// narrow.
    void learnShape() {
        FiberGrid sharp;
        for (const auto& track : tracks_) {
            for (const auto& look : track.stack.looks()) {
                sharp.fibers.push_back({look.outline});
            }
        }
        // The shape is a median, and is learned only once, so one bad look must not decide it.
        constexpr int fewestLooks = 4;
        if (!shape_ && sharp.fibers.size() >= fewestLooks) {
            shape_ = sharp.usualAxes();
        }
        // The first two fibers may have been smeared, and then gave the wrong pitch.
        if (shape_ && grid_.columns() > 1) {
            grid_.measurePitch(*shape_);
        }
        for (auto& track : tracks_) {
            track.outline.axes = shape_.value_or(track.outline.axes);
            if (shape_ && track.stack.dropUnlike(*shape_)) {
                track.measured.reset();
                track.settled = false;
            }
        }
    }

    /// Searches the whole frame. That is needed only until two fibers give the pitch and the way that the row
    /// runs.
    void searchFrame(const Pyramid& pyramid) {
        for (const auto& fiber : findFibers(pyramid).fibers) {
            const auto outline = fiber.outline.movedBy(view_.tl());
            if (tracks_.size() < mostTracks && std::ranges::none_of(tracks_, [&](const Track& it) {
                    return it.outline.isSameAs(outline);
                })) {
                tracks_.push_back({outline});
            }
        }
        std::vector<Outline> outlines;
        std::ranges::transform(tracks_, std::back_inserter(outlines), &Track::outline);
        std::ranges::stable_sort(outlines, std::greater{}, &Outline::radius);
        grid_ = longestRow(outlines);
        // A smear changes a fiber's width, by which the pitch is measured. So only sharp fibers can show that
        // it is another connector's.
        if (grid_.contradictsPitch(layout_.pitchUm)) {
            std::erase_if(outlines, [&](const Outline& it) { return trackOf({it}).stack.looks().empty(); });
            grid_ = longestRow(outlines);
        }
        if (grid_.fibers.size() >= 2) {
            std::erase_if(tracks_, [&](const Track& track) {
                return std::ranges::none_of(grid_.fibers, [&](const GridFiber& it) {
                    return it.outline.center == track.outline.center;
                });
            });
        }
    }

    /// A fiber is known by its hole in the grid, so it cannot be counted twice.
    void lookIntoHoles(const Pyramid& pyramid) {
        if (grid_.fibers.size() < 2) {
            return;
        }
        for (auto& fiber : grid_.fibers) {
            fiber.outline = trackOf(fiber).outline;
        }
        const int lastColumn = grid_.columns() + widestGap;
        // The holes of another row can be predicted only once the gap between two rows has been measured.
        const int rowsBeyond = grid_.rows() > 1 ? 1 : 0;
        const int lastRow = grid_.rows() - 1 + rowsBeyond;
        for (int row = -rowsBeyond; row <= lastRow; ++row) {
            for (int column = -widestGap; column < lastColumn && tracks_.size() < mostTracks; ++column) {
                const auto expected = inFrame(grid_.expectedAt(column, row));
                if (grid_.at(column, row) != nullptr || !expected.fits(pyramid.size(), rimUm)) {
                    continue;
                }
                if (const auto rim =
                        mayHoldFiber(pyramid, expected) ? rimInHole(pyramid, expected) : std::nullopt) {
                    tracks_.push_back({{rim->center + view_.tl(), expected.axes}});
                    grid_.fibers.push_back({tracks_.back().outline, column, row});
                }
            }
        }
        grid_.renumber();
        if (const auto fiber = findFiberBesideRow(pyramid, grid_, view_.tl())) {
            tracks_.push_back({fiber->outline});
            grid_.fibers.push_back(*fiber);
            grid_.renumber();
        }
    }

    void lookAt(Track& track, const Pyramid& pyramid, const std::shared_ptr<const Frame>& frame) const {
        const auto expected = inFrame(track.outline);
        // A fiber must be this far inside the frame, so that both sides of its rim show.
        constexpr int edgeMarginUm = 3;
        if (track.settled || !expected.fits(pyramid.size(), rimUm + edgeMarginUm)) {
            return;
        }
        // A rim of another shape has followed a smear or a chain of grains.
        auto rim = rimInHole(pyramid, {expected.center, shape_.value_or(expected.axes)});
        if (rim && !shape_) {
            rim = fitRim(pyramid, *rim);
        }
        // One frame's fit may differ from the learned shape by this share, about 2 µm.
        constexpr double shapeTolerance = 0.035;
        if (!rim || (shape_ && rim->differsFrom(*shape_, shapeTolerance)) ||
            !rim->fits(pyramid.size(), rimUm) ||
            !track.stack.offer({pyramid, {rim->center, shape_.value_or(rim->axes)}, frame})) {
            return;
        }
        track.outline = rim->movedBy(view_.tl());
        track.measured.reset();
        measure(track);
    }

    void measure(Track& track) const {
        if (track.measured) {
            return;
        }
        track.scopeDirt.clear();
        const auto& measured = track.measured.emplace(track.stack.measure(track.scopeDirt));
        track.verdict = verdictOnGlass(measured, profile_, track.outline);
        const auto looks = track.stack.looks().size();
        const bool spotless =
            track.verdict == Verdict::Pass && measured.flaws.empty() && track.scopeDirt.empty();
        const auto wanted =
            track.verdict == Verdict::Pass && track.scopeDirt.empty() ? LookStack::enough : LookStack::most;
        // A fiber with more blur than this can be graded, but is still worth a sharper look.
        constexpr float settledBlurUm = 1.5F;
        track.settled = track.verdict != Verdict::Retake && measured.blurUm < settledBlurUm &&
                        looks >= (spotless ? confirmingLooks : wanted);
    }

    [[nodiscard]] Advice toward(cv::Point2f place) const {
        const auto way = place - (view_.tl() + view_.br()) / 2;
        if (std::abs(way.y) > view_.height / 2) {
            return way.y < 0 ? Advice::PanUp : Advice::PanDown;
        }
        return way.x < 0 ? Advice::PanLeft : Advice::PanRight;
    }

    [[nodiscard]] int emptyMiddleHoles() const { return (*options_.connector)->emptyMiddleHoles; }

    /// How many columns beyond the known fibers the row may go on. With only one group of an MPO-8 found, the
    /// next fiber lies across the empty holes.
    [[nodiscard]] int columnsToNextFiber() const {
        const int groupColumns = (layout_.columns - emptyMiddleHoles()) / 2;
        return grid_.columns() <= groupColumns ? emptyMiddleHoles() + 1 : 1;
    }

    /// Up as far as the usual gap, then down as far as the widest, and then further up.
    [[nodiscard]] Advice towardSecondRow() const {
        const auto first = grid_.expectedAt(0, 0).center;
        const auto downPerUm = (grid_.expectedAt(0, 1).center - first) / usualRowGapUm;
        const float middleX = view_.x + view_.width / 2;
        const auto wasSeen = [&](float downUm) {
            return wasInView({middleX, first.y + downPerUm.y * downUm});
        };
        return wasSeen(-usualRowGapUm) && !wasSeen(widestRowGapUm) ? Advice::PanDown : Advice::PanUp;
    }

    /// Where only some positions count, no hole is known to be one of them until the row has its numbers.
    [[nodiscard]] bool awaitsLook(int column, int row) const {
        const bool numbered = grid_.columns() == layout_.columns && grid_.rows() == layout_.rows;
        const bool wanted = numbered && wanted_.contains({row, column});
        const bool all = options_.positions.empty();
        const auto* fiber = grid_.at(column, row);
        return fiber == nullptr ? wanted || (all && emptyMiddleHoles() == 0)
                                : (wanted || all) && !isSeen(trackOf(*fiber));
    }

    [[nodiscard]] Advice advice() const {
        if (grid_.fibers.empty()) {
            return Advice::FindFiber;
        }
        if (lostFrames_ > briefLossFrames) {
            return Advice::PanBack;
        }
        // No more panning could make a row at another pitch into this connector's.
        if (grid_.fibers.size() >= certainRow && grid_.contradictsPitch(layout_.pitchUm)) {
            return Advice::Done;
        }
        const auto middle = (view_.tl() + view_.br()) / 2;
        const auto isEmpty = [&](int column, int row) {
            return wasInView(grid_.expectedAt(column, row).center);
        };
        std::vector<cv::Point2f> goals;
        for (int row = 0; row < grid_.rows(); ++row) {
            for (int column = 0; column < grid_.columns(); ++column) {
                if (awaitsLook(column, row)) {
                    goals.push_back(grid_.expectedAt(column, row).center);
                }
            }
        }
        // The row may go on until the next hole beyond each end has been seen empty.
        if (grid_.columns() < layout_.columns) {
            const int beyond = columnsToNextFiber();
            for (const int column : {-beyond, grid_.columns() - 1 + beyond}) {
                if (!isEmpty(column, 0)) {
                    goals.push_back(grid_.expectedAt(column, 0).center);
                }
            }
        } else if (grid_.rows() < layout_.rows) {
            return towardSecondRow();
        }
        if (goals.empty()) {
            return grid_.columns() < layout_.columns ? Advice::RowTooShort : Advice::Done;
        }
        return toward(std::ranges::min(goals, {}, [&](cv::Point2f goal) { return cv::norm(goal - middle); }));
    }

    [[nodiscard]] bool wasInView(cv::Point2f place) const {
        return tracker_.hasSeen(place, grid_.fibers.front().outline.radius());
    }

    Profile profile_;
    GradeOptions options_;
    FerruleLayout layout_;
    std::set<std::pair<int, int>> wanted_; ///< Rows and columns of the picture.
    GrainTracker tracker_;
    std::vector<Track> tracks_;
    FiberGrid grid_;
    std::optional<cv::Matx22f> shape_;
    cv::Rect2f view_; ///< The last frame, in the tracker's pixels.
    int lostFrames_ = 0;
    std::size_t mostInView_ = 0;
    bool wholeFaceInView_ = false;
};

} // namespace

std::unique_ptr<Series> startSweep(const Profile& profile, const GradeOptions& options) {
    return std::make_unique<Sweep>(profile, options);
}

} // namespace ferrule::imaging
