#pragma once

#include "app/dialogs/dialog_stack.h"
#include "app/session/shift.h"
#include "app/session/syncer.h"
#include "platform/clock.h"

namespace ferrule::dialogs {

/// How loss is measured, which stays the same from link to link.
struct TestSetup {
    std::optional<int> wavelengthNm;
    std::string reference = "one-cord";
    bool fromFarEnd = false;
};

/// A dialog's request to end the session.
struct Departure {
    bool endsKiosk = false;
    JobId nextJob; ///< If empty, the list of jobs is next.
};

/// The kiosk's time with one job, or with none: it runs the user's actions, and gives them what they work on.
/// While nobody is signed in, it shows the dialog that asks who is working.
class Session {
public:
    /// `files` is a folder to offer beside the USB sticks.
    Session(app::Shift& shift, app::Syncer& syncer, std::filesystem::path files);
    /// With no job open: to make one, or to repair the record. `underneath` is a dialog that cannot be
    /// closed.
    Session(app::Syncer& syncer, std::filesystem::path files, Builder underneath = {});

    [[nodiscard]] DialogStack& stack() { return stack_; }
    [[nodiscard]] const Shown& shown() const { return stack_.shown(); }

    /// Does something for the user. If it throws, the same dialogs stay open.
    void perform(const Action& action);
    /// Performs the action that `actionOf` picks from the top dialog. Does nothing if `serial` is out of
    /// date.
    void performOn(int serial, const std::function<Action(const Dialog&)>& actionOf);
    [[nodiscard]] bool hasStep() const { return shown().dialog && shown().dialog->step; }
    /// Runs the next piece of the top dialog's long work.
    void takeStep();
    /// Whether the top dialog wants the scope's frames.
    [[nodiscard]] bool watchesScope() const;
    /// Gives it one. Unlike an action, this does not keep the kiosk from locking.
    void takeFrame(const Frame& frame);
    /// Builds the top dialog anew, if it shows devices.
    void followDevices();
    /// Builds the top dialog anew, if it shows the sync.
    void followSync();
    /// Takes in what other programs have recorded. Closes the dialogs and locks if nobody was there for too
    /// long.
    void reload();

    /// Switches to the language of whoever is working, or else to the device's.
    void followLanguage() const;

    [[nodiscard]] bool hasJob() const { return shift_ != nullptr; }
    /// Whether a job other than the practice job is open.
    [[nodiscard]] bool hasRealJob() const { return hasJob() && !view().job.practice; }
    /// `shift`, `station`, `view`, `job` and `jobId` throw Failure if no job is open.
    [[nodiscard]] app::Shift& shift() const;
    [[nodiscard]] workflow::Station& station() const { return shift().station(); }
    [[nodiscard]] const workflow::StationView& view() const { return station().view(); }
    [[nodiscard]] const workflow::OpenJob& job() const { return station().job(); }
    [[nodiscard]] const JobId& jobId() const { return job().job.id; }
    [[nodiscard]] const std::filesystem::path& dataFolder() const { return dataFolder_; }
    /// The folder given with --files, if there is one, and then the mounted USB sticks.
    [[nodiscard]] std::vector<std::filesystem::path> sticks() const;
    [[nodiscard]] app::Syncer& syncer() const { return *syncer_; }
    [[nodiscard]] TestSetup& testSetup() { return testSetup_; }

    void leaveJob(JobId next = {}) { departure_ = Departure{false, std::move(next)}; }
    void leaveKiosk() { departure_ = Departure{true}; }
    [[nodiscard]] const std::optional<Departure>& departure() const { return departure_; }

private:
    void rebuild();

    app::Shift* shift_ = nullptr;
    app::Syncer* syncer_;
    std::filesystem::path dataFolder_;
    std::filesystem::path files_;
    Builder underneath_;
    DialogStack stack_;
    std::string person_; ///< Who opened the dialogs that are open.
    Moment lastUsed_ = Moment::now();
    TestSetup testSetup_;
    std::optional<Departure> departure_;
};

} // namespace ferrule::dialogs
