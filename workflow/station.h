#pragma once

#include "workflow/face_work.h"

namespace ferrule::workflow {

enum class Step { Who, Scan, PickEnd, Clean, Look, Verdict };

constexpr Names<Step, 6> namesOf(Step /*unused*/) {
    return {{{Step::Who, "who"},
             {Step::Scan, "scan"},
             {Step::PickEnd, "pick_end"},
             {Step::Clean, "clean"},
             {Step::Look, "look"},
             {Step::Verdict, "verdict"}}};
}

/// All that a screen needs to show the loop. A copy, so that it can go to another thread.
struct StationView {
    Step step = Step::Who;
    record::Job job;
    std::string person;
    std::vector<std::string> people;
    std::optional<record::CableRecord> cable; ///< From `PickEnd` on.
    std::string endName;                      ///< From `Clean` on.
    int allowedCleanings = 0;
    record::EventId resultId; ///< At `Verdict`, as is `result`.
    std::optional<record::Inspection> result;
    std::vector<std::string> lookalikes;             ///< Of the result.
    std::optional<imaging::SeriesProgress> progress; ///< At `Look`, while a plug is seen piece by piece.

    [[nodiscard]] const record::End* end() const { return cable ? cable->cable().end(endName) : nullptr; }
    [[nodiscard]] record::FaceState plug() const {
        return end() != nullptr ? cable->stateOf(*end()).plug : record::FaceState{};
    }
};

/// The loop at the rack, for the kiosk and the terminal: who, scan, clean, look, verdict. It saves where it
/// is with what it records, and comes back there after a restart. An action that does not belong to the
/// present step does nothing; one that fails throws Failure and records nothing.
class Station {
public:
    explicit Station(OpenJob open);

    [[nodiscard]] const StationView& view() const { return view_; }
    [[nodiscard]] const OpenJob& job() const { return open_; }

    void signIn(const std::string& name);
    void signOut();

    /// Leaves whatever plug was open. Where the last plug was tells which end of a new cable this is; in
    /// any doubt, the technician is asked.
    void scan(const std::string& label);
    void pickEnd(const std::string& name);

    /// A line from a scanner or a keyboard: the end's name where that was asked for, else a label.
    void enter(const std::string& text);
    void askForEnd();

    /// What the main button says: confirms the cleaning, or goes on from a verdict.
    void press();

    /// Grades and saves; ends a pan early; or takes the next fiber of a guided scope. False, having done
    /// nothing, if the picture may be older than this look at this plug.
    bool capture(const Capture& capture);

    /// Takes a frame of the live view. If the probe is panned along an MPO, this grades it and saves the
    /// verdict when every fiber was seen. True if the view has changed.
    bool watch(const Capture& capture);

    void leavePlug();

    /// Takes in what other programs have recorded since.
    void reload();

private:
    struct Position {
        Step step = Step::Who;
        std::string person;
        std::string label;
        std::string end;
        record::EventId result;
        std::string lastDevice; ///< Where the technician stands.
        std::string lastCabinet;
    };

    [[nodiscard]] Position at(Step step) const;
    [[nodiscard]] Position opening(const record::CableRecord& cable, const record::End& end) const;
    [[nodiscard]] StationView viewAt(Position& position) const;
    [[nodiscard]] std::string noteName() const { return "station:" + open_.job.id; }

    void refuseAnotherPlugsFile(const std::string& name, const record::Inspection& inspection) const;

    [[nodiscard]] bool takes(const Capture& capture) const;
    void addToSeries(const Capture& capture, const cv::Mat1b& picture, FaceSeries::Kind kind);
    void conclude(GradedFace graded);

    /// Runs `work`, which may change the position, and saves both or neither.
    void go(Position next, const std::function<void(Position&)>& work = {});

    OpenJob open_;
    Position position_;
    StationView view_;
    std::optional<FaceSeries> series_; ///< Of this look only.
    std::chrono::steady_clock::time_point since_ = std::chrono::steady_clock::now();
};

} // namespace ferrule::workflow
