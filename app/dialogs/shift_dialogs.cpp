#include "app/dialogs/pieces.h"
#include "workflow/actions/part_work.h"
#include "workflow/actions/plug_work.h"
#include "workflow/queries/place_queries.h"

// The technician's menu, and the choices that last for a shift.
namespace ferrule::dialogs {
namespace {

using record::Status;
using workflow::Bookmark;
using workflow::Mode;
using workflow::Station;

Action arranges(std::function<void(Bookmark&)> change) {
    return inLoop([change = std::move(change)](Station& station) { station.arrange(change); });
}

std::string titleOf(Mode mode) {
    switch (mode) {
    case Mode::Ports: return say("Port faces");
    case Mode::Tests: return say("Tests");
    case Mode::Receiving: return say("Receiving");
    case Mode::Cords: return say("Test cords");
    default: return say("Plugs");
    }
}

Dialog modes(Session& session) {
    const auto parts = workflow::receiptsOf(session.job());
    const std::map<Mode, std::string> details{
        {Mode::Plugs, say("Clean, inspect and mate")},
        {Mode::Ports, say("All in a row, with the port tip on")},
        {Mode::Tests, say("Continuity, polarity and loss")},
        {Mode::Receiving, say("{} listed, {} passed, {} rejected, {} unlisted", parts.listed, parts.passed,
                              parts.rejected, parts.unlisted)},
        {Mode::Cords, say("Inspect them before a test")}};
    Dialog dialog{say("What I do")};
    for (const auto& entry : details) {
        const auto mode = entry.first;
        dialog.rows.push_back({titleOf(mode), entry.second,
                               arranges([mode](Bookmark& it) { it.mode = mode; }),
                               mode == session.view().bookmark.mode ? Mark::Picked : Mark::Unpicked});
    }
    return dialog;
}

Dialog confirming(Session& /*session*/, const std::string& partner) {
    const auto with = [&](bool later) {
        return arranges([=](Bookmark& it) {
            it.partner = partner;
            it.confirmsLater = later;
        });
    };
    return {say("Confirm the matings"),
            say("Patched by {}", partner),
            {{say("One by one"), say("With a press after each PASS"), with(false)},
             {say("As a batch"), say("Later, from a list"), with(true)}}};
}

Dialog partners(Session& session) {
    auto names = namesOfCrew(session);
    std::erase(names, session.view().person);
    auto dialog = phrased(say("Who patches?"), names, [](Session& it, const std::string& name) {
        opens(confirming, workflow::checkedName(name, translatable("a name")))(it);
    });
    dialog.rows.insert(dialog.rows.begin(), {say("I do"), {}, arranges([](Bookmark& it) {
                                                 it.partner.clear();
                                                 it.confirmsLater = false;
                                             })});
    return dialog;
}

std::vector<record::EndSummary> ownPlugs(const Session& session) {
    return workflow::plugsInspectedBy(session.job(), session.view().person,
                                      session.view().bookmark.shiftSince);
}

Dialog unmated(Session& session, const Picks& picks) {
    const auto lines = workflow::plugsReadyToMate(session.job(), ownPlugs(session));
    const auto& partner = session.view().bookmark.partner;
    const auto patcher = partner.empty() ? session.view().person : partner;
    const auto confirm = [patcher](Session& it, const std::vector<workflow::FaceChoice>& faces) {
        int late = 0;
        it.job().saveTogether([&] {
            for (const auto& face : faces) {
                const auto saved =
                    workflow::recordMating(it.job(), {face.label, face.end}, it.view().person, {patcher});
                late += saved.state.matedFresh ? 0 : 1;
            }
        });
        it.station().leavePlug();
        it.stack().tell(late == 0 ? say("Plugs mated: {}", faces.size())
                                  : say("Mated: {}. Flagged as late: {}", faces.size(), late));
    };
    return picker({say("Confirm matings"),
                   lines.empty() ? say("None of your plugs waits to be mated.")
                                 : say("Tick those that {} has plugged in.", patcher),
                   say("Confirm"), lines, confirm},
                  picks);
}

Dialog shiftEnd(Session& session) {
    const auto lines = ownPlugs(session);
    Dialog dialog{say("End of shift"), say("Plugs inspected: {}", lines.size())};
    for (const auto status : {Status::Mated, Status::Passed, Status::Held, Status::Failed}) {
        Dialog list{words::of(status)};
        for (const auto& line : lines) {
            if (line.plug == status) {
                list.rows.push_back(rowOf(line));
            }
        }
        if (!list.rows.empty() || status == Status::Held) {
            dialog.rows.push_back({say("{}: {}", list.title, list.rows.size()),
                                   status == Status::Passed ? say("Not mated") : "",
                                   list.rows.empty() ? nullptr : shows(list),
                                   list.rows.empty() ? Mark::None : markOf(status),
                                   static_cast<double>(list.rows.size()) /
                                       static_cast<double>(std::max<std::size_t>(lines.size(), 1))});
        }
    }
    dialog.main = {say("End shift"), inLoop(&Station::endShift)};
    if (!session.view().job.practice) {
        const bool hasServer = !session.syncer().status().url.empty();
        dialog.hint = joined({dialog.hint, syncSummary(session)});
        dialog.showsSync = true;
        dialog.other = {hasServer ? say("Sync now") : say("Sync"),
                        hasServer ? [](Session& it) { it.syncer().syncNow(); } : opens(syncing)};
    }
    return dialog;
}

Dialog thisShift(Session& session) {
    const auto& partner = session.view().bookmark.partner;
    return {say("This shift"),
            {},
            {{say("Who patches"), partner.empty() ? say("I do") : partner, opens(partners)},
             {say("Confirm matings"), say("Of the plugs that you handed over"),
              [](Session& it) { opens(unmated, newPicks())(it); }},
             {say("Latest inspections"), {}, opens(latest)},
             {say("Rework"), say("Everybody’s"), opens(rework)},
             {say("Search"), say("When a label cannot be read"), opens(search)}}};
}

} // namespace

Dialog menu(Session& session) {
    const auto& view = session.view();
    const auto area = words::of(view.bookmark.area);
    Dialog dialog{.title = say("Menu"), .body = Menu{.hasTiles = true}};
    dialog.rows = {countingTile("list", say("My work"), opens(myWork), countToRedo(session)),
                   tile("rack", say("Where I work"), opens(halls), area.empty() ? say("Anywhere") : area),
                   tile("probe", say("What I do"), opens(modes), titleOf(view.bookmark.mode)),
                   tile("clock", say("This shift"), opens(thisShift)),
                   tile("file", say("Test files"), opens(testFiles)),
                   tile("sync", say("Sync"), opens(syncing)),
                   tile("lead", say("Crew lead"), opens(leadSignIn)),
                   tile("settings", say("Settings"), opens(handheldSettings)),
                   tile("exit", say("End of shift"), opens(shiftEnd))};
    return dialog;
}

Dialog undo(Session& session) {
    const auto& bookmark = session.view().bookmark;
    return {say("Undo on {} {}", bookmark.label, bookmark.end),
            say("It stays in the history."),
            {{say("It was another cable"), say("Take back all of this visit"),
              inLoop([](Station& it) { it.undo(true, translatable("Wrong cable")); })},
             {say("Only the last step"), {}, inLoop([](Station& it) {
                  it.undo(false, translatable("Undone"));
              })}}};
}

} // namespace ferrule::dialogs
