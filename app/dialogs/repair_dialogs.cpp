#include "app/dialogs/file_pieces.h"
#include "app/session/repair.h"
#include "workflow/data_folder.h"

// The way back from a damaged record or a lost key.
namespace ferrule::dialogs {
namespace {

/// The state of one repair. It lives as long as its dialog is open.
struct Repair {
    bool isUnderWay = false;
    std::optional<app::RepairReport> report;
};

Dialog question(const Session& session, const std::shared_ptr<Repair>& repair) {
    const bool isDamaged = workflow::isMarkedDamaged(session.dataFolder());
    return {.title = isDamaged ? say("The record is damaged") : say("This device has lost its key"),
            .hint = say("Nothing is saved until it is repaired."),
            .rows = {{say("It keeps all that is whole"), say("And says what is gone")},
                     {say("It asks the server for the rest"), say("Be in reach of it, if you can")},
                     {say("Did you last sync by stick?"), say("Then plug that stick in first")}},
            .main = {say("Repair"), [repair](Session&) { repair->isUnderWay = true; }}};
}

Dialog underWay(const std::shared_ptr<Repair>& repair) {
    return {
        .title = say("Repairing"), .hint = say("Leave the device on."), .step = [repair](Session& session) {
            repair->isUnderWay = false;
            repair->report = app::repair(session.dataFolder(), session.sticks());
        }};
}

Dialog outcome(const app::RepairReport& report) {
    Dialog dialog{say("Repaired"), describe(report)};
    for (const auto& remark : report.remarks) {
        dialog.rows.push_back({say("Please note"), remark, shows({say("Please note"), remark}), Mark::Flag});
    }
    for (const auto& lost : report.lost) {
        dialog.rows.push_back({words::of(lost), say("Lost"), {}, Mark::Fail});
    }
    dialog.main = {say("Go on"), [](Session& session) {
                       const auto jobs = app::jobsIn(session.dataFolder());
                       session.leaveJob(jobs.size() == 1 ? jobs.front().id : JobId());
                   }};
    return dialog;
}

} // namespace

Builder repairing() {
    return [repair = std::make_shared<Repair>()](Session& session) {
        if (repair->report) {
            return outcome(*repair->report);
        }
        return repair->isUnderWay ? underWay(repair) : question(session, repair);
    };
}

} // namespace ferrule::dialogs
