#pragma once

#include "imaging/series/series.h"
#include "workflow/loop/bookmark.h"
#include "workflow/probes/own_probe.h"
#include "workflow/queries/work_list.h"

namespace ferrule::workflow {

/// What the main button says, and a press does.
enum class Action {
    None,
    Unplug,
    Cleaned,
    Capture,
    Mate,
    MateForTest,
    ScanPort,
    InspectPort,
    CleanAgain,
    Renew,
    LookAgain,
    OtherEnd,
    NextLeg,
    Next,
    Back
};

/// What a step tells somebody who is not looking at the screen.
enum class Cue { None, Scan, Pass, Fail, Retake, WrongPort };

/// What the live view shows of the plug.
struct LiveView {
    int focus = 0;
    bool waitsForProbeOff = false; ///< The probe may still be on the last plug.
    bool isOnOtherFerrule = false; ///< That is because it has not left this plug's other ferrule.
    std::optional<Reason> trouble; ///< Why the last sharp frame gave no verdict.
    std::optional<imaging::SeriesProgress> progress; ///< Set during a sweep or a guided capture.

    /// Some of an MPO's fibers are in view, but not all.
    [[nodiscard]] bool isPanning() const {
        return progress && !progress->wholeFaceInView && progress->advice != imaging::Advice::FindFiber;
    }
    [[nodiscard]] bool showsTheSameAs(const LiveView& other) const;
};

/// The file that a probe with its own verdict has saved for the plug in hand.
struct ProbeFileView {
    std::string name; ///< Empty if there is none.
    std::optional<Verdict> verdict;
    std::string doubt;         ///< Why it has no verdict. Empty for a bare picture.
    bool isAskedAbout = false; ///< The plug has its PASS, and somebody has to say what the file states.
};

/// All that a screen needs to show the loop. A copy, so that it can go to another thread.
struct StationView {
    Step step = Step::Who;
    Action action = Action::None;
    record::Job job;
    record::Policy policy;
    std::string person;
    Bookmark bookmark;
    std::string news;                         ///< What the last step did, where the screen does not show it.
    std::optional<record::CableRecord> cable; ///< Set from `Step::PickEnd` on.
    std::vector<record::CableRecord> legs;    ///< Set at `Step::PickLeg`.
    std::string endName;                      ///< Set from `Step::Unplug` on.
    EventId resultId;                         ///< Set at `Step::Verdict`, as is `result`.
    std::optional<record::Inspection> result;
    bool passIsOld = false;                    ///< At `Step::Verdict`: the pass is too old to mate on.
    bool mayCarryLight = false;                ///< The far end of the plug in hand is in equipment.
    std::optional<record::Breach> whyNoMating; ///< Why a passed plug may not be mated.
    std::vector<std::string> lookalikes;       ///< Other plugs with the grain print of `result`.
    std::optional<Order> order;                ///< What a crew lead wants done with the face in hand.
    LiveView live;
    std::optional<OwnProbe> probe; ///< Set if the verdicts are those of a probe, and not Ferrule's.
    ProbeFileView probeFile;

    /// Whether the screen shows PASS and FAIL to press.
    [[nodiscard]] bool asksForProbesVerdict() const {
        return probe && (step == Step::Look || probeFile.isAskedAbout);
    }

    [[nodiscard]] const record::End* end() const { return cable ? cable->cable().end(endName) : nullptr; }
    [[nodiscard]] record::FaceState plug() const {
        return end() != nullptr ? cable->stateOf(*end()).plug : record::FaceState{};
    }

    /// The state of the face in hand, which is the plug's or the port's.
    [[nodiscard]] record::FaceState face() const {
        return end() != nullptr ? cable->stateOf(*end()).on(bookmark.side) : record::FaceState{};
    }
};

/// The leg to offer at `Step::PickLeg`: the first with work left where the technician stands. Null if none
/// has.
[[nodiscard]] const record::CableRecord* nextLegOf(const StationView& view);

/// Builds the view for the bookmark. If the record no longer fits the bookmark, such as when somebody else
/// has mated the plug, the bookmark is moved to the step that fits.
[[nodiscard]] StationView viewAt(const OpenJob& open, const std::string& person, Bookmark& bookmark);

/// Whether the face's pass is recent enough to mate on.
[[nodiscard]] bool isFresh(const OpenJob& open, const record::FaceState& face);

} // namespace ferrule::workflow
