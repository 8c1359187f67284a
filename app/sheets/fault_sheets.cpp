#include "app/sheets/pieces.h"
#include "workflow/plug_work.h"

// The search for a link's errors: evidence from every end, one change, evidence again.
namespace ferrule::sheets {
namespace {

using record::FaultSearch;
using record::Topic;
using workflow::FaceChoice;
using workflow::Station;

void report(Desk& desk, const FaceChoice& face, Topic topic, const std::string& text) {
    workflow::remark(desk.job(), face, desk.view().person, topic, text);
    desk.station().reload();
}

void addChanges(const record::Link& whole, std::vector<Row>& rows) {
    for (const auto& cable : whole.cables) {
        for (const auto& end : cable.ends) {
            const FaceChoice face{cable.label, end.name};
            rows.push_back({say("Clean {} {}", face.label, face.end), words::portOf(end.place),
                            inLoop([face](Station& it) {
                                it.open(face);
                                it.cleanAgain(record::Method::Dry);
                            })});
        }
        rows.push_back({say("Replace {}", cable.label),
                        {},
                        replaces({cable.label, cable.ends.front().name}, record::PartKind::Cable)});
        for (const auto& end : cable.ends) {
            rows.push_back({say("Replace a module"), words::portOf(end.place),
                            replaces({cable.label, end.name}, record::PartKind::Module)});
        }
    }
}

} // namespace

Sheet faultGuide(Desk& desk, const std::string& label) {
    const auto cable = workflow::cableToWorkOn(desk.job(), label);
    const auto& whole = cable.whole.link;
    const FaceChoice first{label, cable.cable().ends.front().name};
    const auto history = desk.job().store.history(desk.jobId(), whole);
    const auto state = record::faultSearch(whole, history);
    if (!state) {
        return phrased(say("What is wrong?"),
                       {say("The link flaps"), say("Bit errors"), say("No link"), say("Low light")},
                       [=](Desk& it, const std::string& text) {
                           report(it, first, Topic::Fault, text);
                           opens(faultGuide, label)(it);
                       });
    }
    Sheet sheet{say("Errors on {}", whole.label), words::of(*state)};
    for (const auto& end : state->unseen) {
        sheet.rows.push_back({say("Look at {} {}", end.first, end.second),
                              {},
                              inLoop([end](Station& it) {
                                  it.open({end.first, end.second});
                                  it.lookAgain();
                              }),
                              "todo"});
    }
    if (state->step == FaultSearch::Step::Change) {
        addChanges(whole, sheet.rows);
    }
    const auto cause = state->changes.size() == 1 ? words::of(history.entries[state->changes.front()])
                                                  : say("cause not known");
    if (state->step == FaultSearch::Step::Judge) {
        sheet.rows.push_back({say("They are still there"), say("Start another round"),
                              [=](Desk& it) { report(it, first, Topic::Fault, say("Still there")); }});
    }
    sheet.rows.push_back({say("The errors are gone"), cause,
                          thenBack([=](Desk& it) { report(it, first, Topic::Cleared, cause); })});
    return sheet;
}

} // namespace ferrule::sheets
