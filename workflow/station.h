#pragma once

#include "imaging/viewfinder.h"
#include "workflow/face_work.h"
#include "workflow/station_view.h"

namespace ferrule::workflow {

/// The loop at the rack, for the kiosk and the terminal: who, scan, clean, look, verdict, mate. It saves
/// where each person is with what it records, and comes back there after a lock or a restart. An action that
/// does not belong to the present step does nothing; one that fails throws Failure and records nothing.
class Station {
public:
    explicit Station(OpenJob open);

    [[nodiscard]] const StationView& view() const { return view_; }
    [[nodiscard]] const OpenJob& job() const { return open_; }

    void signIn(const std::string& name, const std::string& pin);
    void lock();
    void endShift();

    /// Somebody is there, though they recorded nothing.
    void stayAwake() { lastActive_ = record::Moment::now(); }

    /// Locks if nobody was there for too long; else takes in what other programs have recorded since.
    void reload();

    /// The technician's own choices: the mode, the area, the partner. Leaves whatever plug was open.
    void arrange(const std::function<void(Position&)>& change);

    /// A line from a scanner or a keyboard: a badge, a cable, a part, a port, a cabinet or a device, or the
    /// end's name where that was asked for. With a plug in hand, a port or a module is checked against the
    /// plan.
    void enter(const std::string& text);

    /// Leaves whatever plug was open. Where one works tells which end of the cable this is; in any doubt, the
    /// technician is asked.
    void scan(const std::string& label);
    void open(const FaceChoice& face);
    void pickEnd(const std::string& name);
    void askForEnd();
    void leavePlug();

    /// Does the view's action. That of `Look` needs a picture, and so is `capture`.
    void press();
    void mate(bool testOnly);
    void cleanAgain(record::Method method);
    void lookAgain();
    void checkModule(const std::string& serial, record::PartKind kind = record::PartKind::Module);

    /// Records something about the open face as part of this visit, and shows the face as it then is.
    using Work = std::function<Saved(const OpenJob&, const FaceChoice&, const std::string& person)>;
    void note(const Work& work);

    /// Takes back what the last visit recorded, or only the last of that.
    void undo(bool wholeVisit, const std::string& reason);

    /// Grades and saves; ends a pan early; or takes the next fiber of a guided scope. False, having done
    /// nothing, if the picture may be older than this look at this plug.
    bool capture(const Capture& capture);

    /// Takes a frame of the live view, and saves the verdict when the plug was seen sharp and still, or when
    /// a pan has shown every fiber. True if the view has changed.
    bool watch(const Capture& capture);
    [[nodiscard]] bool wantsFrames() const { return view_.step == Step::Look || !probeOn_.empty(); }

    /// What the last frame that was watched asks of the scope.
    [[nodiscard]] double exposureFactor() const { return exposureFactor_; }

    void conclude(GradedFace graded);

private:
    [[nodiscard]] Position at(Step step) const;
    [[nodiscard]] FaceChoice choice() const { return {position_.label, position_.end, position_.side}; }
    [[nodiscard]] bool holdsPlug() const { return view_.step >= Step::Unplug; }
    [[nodiscard]] std::string noteName(const std::string& person = {}) const;
    [[nodiscard]] bool wasIdle() const;
    [[nodiscard]] std::optional<int> secondsOfVisit() const;
    void admit(const std::string& person);
    void load(const std::string& person);

    /// The step that work on the face goes on with.
    void start(Position& position, const Target& target) const;
    [[nodiscard]] Position opening(const Target& target) const;
    [[nodiscard]] StationView viewAt(Position& position) const;
    [[nodiscard]] bool isFresh(const record::FaceState& face) const;
    [[nodiscard]] bool resultStands(const StationView& view) const;

    /// Runs `work`, which may change the position, and saves both or neither. It returns the view's news.
    void go(Position next, const std::function<std::string(Position&)>& work = {});

    // What a scan means.
    [[nodiscard]] const record::End* endInHand(const record::CableRecord& cable) const;
    [[nodiscard]] const record::End* endByLabel(const record::CableRecord& cable,
                                                const record::End& named) const;
    bool takeAsCheck(const std::string& text);
    bool takeAsPlace(const std::string& text);
    /// Of a module or a NIC, or else of a port.
    void showCheck(std::optional<record::PartKind> kind, const std::string& text);

    // The camera's side.
    [[nodiscard]] bool takes(const Capture& capture) const;
    [[nodiscard]] std::string faceInHand() const;
    void refuseAnotherPlugsFile(const std::string& name, const record::Inspection& inspection) const;
    void addToSeries(const Capture& capture, const imaging::ColorPicture& picture, FaceSeries::Kind kind);
    void followLive(const Capture& capture, const imaging::ColorPicture& picture,
                    const imaging::Sighting& sighting);

    OpenJob open_;
    std::string person_; ///< Empty while locked.
    record::Moment lastActive_;
    std::string probeOn_; ///< The face that was last seen, until a frame shows no fiber.
    Position position_;
    StationView view_;
    std::optional<FaceSeries> series_; ///< Of this look only.
    imaging::Viewfinder viewfinder_;
    double exposureFactor_ = 1;
    std::chrono::steady_clock::time_point since_ = std::chrono::steady_clock::now();
};

} // namespace ferrule::workflow
