#pragma once

#include "imaging/scope_profile.h"
#include "imaging/series.h"
#include "record/store.h"

/// Cleaning and inspecting, once for every program. Functions throw Failure having saved no event.
namespace ferrule::workflow {

/// A job in a store.
struct OpenJob {
    record::Store& store;
    record::Job job;
};

/// The cable with this label. Letter case matters only where it tells two cables apart.
[[nodiscard]] std::optional<record::CableRecord> findCable(const OpenJob& open, const std::string& label);

/// The same, or else a stand-in: work on a label that is not in the plan is recorded and flagged, not
/// refused.
[[nodiscard]] record::CableRecord cableToWorkOn(const OpenJob& open, const std::string& label);

struct FaceChoice {
    std::string label;
    std::string end;
    record::Side side = record::Side::Plug;
    std::optional<Connector> connector; ///< For a cable that is not in the plan.
};

/// Where pictures come from, and why they are taken.
struct Source {
    std::string scope;
    bool isPractice = false;
    std::optional<imaging::ScopeProfile> profile;
    std::optional<MicronsPerPixel> calibration; ///< In place of the profile's.
    record::Purpose purpose = record::Purpose::BeforeMating;
};

struct Capture {
    Frame frame;
    Source source;
};

/// What was saved, and the face after it.
struct Saved {
    record::EventId event;
    record::Face face;
    record::FaceState state;
    bool planned = true;
};

/// An inspection that is graded and whose evidence is on disk, but which is not yet in the record.
struct GradedFace {
    FaceChoice choice;
    record::Inspection inspection;
};

Saved recordCleaning(const OpenJob& open, const FaceChoice& choice, const std::string& person);

/// Grades under the limits that the job's policy has for the face. Apart from saving, so that no other
/// writer waits for the grader.
[[nodiscard]] GradedFace gradeFace(const OpenJob& open, const FaceChoice& choice, const Capture& capture);

/// One face being graded from several pictures, under the same limits.
class FaceSeries {
public:
    enum class Kind { Sweep, Guided };

    FaceSeries(const OpenJob& open, const FaceChoice& choice, const Source& source, Kind kind);

    [[nodiscard]] imaging::Series& series() { return *series_; }

    /// The evidence is the stitched picture and the frames that were used.
    [[nodiscard]] GradedFace finish();

private:
    const record::Evidence& evidence_;
    GradedFace graded_;
    std::unique_ptr<imaging::Series> series_;
};

/// The other plugs that have passed with the same ferrule as this inspection: "P1-S01-N1 end A".
[[nodiscard]] std::vector<std::string> lookalikesOf(const OpenJob& open,
                                                    const record::Inspection& inspection);

Saved recordInspection(const OpenJob& open, GradedFace graded, const std::string& person);

/// Takes back a cleaning or an inspection of the cable, named by the start of its ID.
Saved withdraw(const OpenJob& open, const std::string& label, const std::string& eventId,
               const std::string& reason, const std::string& person);

/// The name without spaces around it. Throws Failure if it cannot be one.
[[nodiscard]] std::string checkedName(const std::string& text, const std::string& what);

} // namespace ferrule::workflow
