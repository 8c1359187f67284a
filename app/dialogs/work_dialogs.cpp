#include "app/dialogs/pieces.h"
#include "app/dialogs/remedy_dialogs.h"
#include "workflow/actions/assigning.h"
#include "workflow/queries/place_queries.h"

// A technician's work list, and how a crew lead fills it.
namespace ferrule::dialogs {
namespace {

using record::Assignment;
using workflow::Lead;

Action startsOn(const Assignment& assignment) {
    const auto area = workflow::areaOf(assignment);
    const auto bundle = workflow::detailOf(assignment);
    if (!area.cabinet.empty() || !area.device.empty()) {
        return worksIn(area, bundle);
    }
    return bundle ? opens(cabinetsOfBundle, *bundle) : opens(place, area);
}

/// Lets the lead tick several of `choices`, which already name the person.
Dialog workToTick(Session& session, const Lead& lead, const std::vector<workflow::AssignedWork>& choices,
                  const Picks& picks) {
    const auto standing = workflow::assignedWork(session.job());
    Dialog dialog{say("Tick what to assign")};
    std::vector<Assignment> picked;
    for (const auto& [assignment, plugs, done] : choices) {
        const auto name = words::of(assignment);
        auto row = progressRow(name, done, plugs, {});
        for (const auto& other : standing) {
            if (words::of(other.assignment) == name) {
                row.detail = joined({row.detail, say("for {}", other.assignment.person)});
            }
        }
        dialog.rows.push_back(tickable(std::move(row), picks, name));
        if (picks->contains(name)) {
            picked.push_back(assignment);
        }
    }
    const auto save = [=](Session& it) {
        workflow::assign(it.job(), lead, picked);
        it.stack().close();
        opens(leadMenu, lead)(it);
        opens(assignments, lead)(it);
    };
    dialog.hint = choices.empty() ? say("The plan has none.") : "";
    dialog.main = {say("Assign {}", picked.size()), onlyIf(!picked.empty(), save)};
    return dialog;
}

Action ticksPlaces(const Lead& lead, const std::string& person, record::ProgressBy by,
                   const record::Area& within) {
    return [=](Session& session) {
        std::vector<workflow::AssignedWork> choices;
        for (const auto& progress : workflow::progressBy(session.job(), by, within)) {
            const auto& area = progress.area;
            if (!(by == record::ProgressBy::Device ? area.device : area.cabinet).empty()) {
                choices.push_back({{area.hall, area.cabinet, area.device, {}, {}, person},
                                   progress.plugs(),
                                   progress.done()});
            }
        }
        opens(workToTick, lead, choices, newPicks())(session);
    };
}

Dialog cabinetOfDevices(Session& session, const Lead& lead, const std::string& person) {
    Dialog dialog{say("In which cabinet?")};
    for (const auto& progress : workflow::progressBy(session.job(), record::ProgressBy::Cabinet)) {
        const auto name = words::of(progress.area);
        dialog.rows.push_back(
            progressRow(name.empty() ? say("No name") : name, progress.done(), progress.plugs(),
                        ticksPlaces(lead, person, record::ProgressBy::Device, progress.area)));
    }
    return dialog;
}

Dialog columnOfBundles(Session& session, const Lead& lead, const std::string& person) {
    constexpr std::size_t mostBundles = 1000;
    std::map<std::string, std::vector<workflow::AssignedWork>> byColumn;
    for (const auto& [detail, plugs, done] : workflow::progressByDetail(session.job())) {
        if (auto& choices = byColumn[detail.name]; choices.size() < mostBundles) {
            choices.push_back({{{}, {}, {}, detail.name, detail.value, person}, plugs, done});
        }
    }
    Dialog dialog{say("Which column names them?"),
                  byColumn.empty() ? say("The schedule has no other columns.") : ""};
    for (const auto& column : byColumn) {
        dialog.rows.push_back({column.first, column.second.front().assignment.value,
                               [lead, choices = column.second](Session& it) {
                                   opens(workToTick, lead, choices, newPicks())(it);
                               }});
    }
    return dialog;
}

Dialog kindOfWork(Session& /*session*/, const Lead& lead, const std::string& person) {
    return {
        say("What does {} get?", person),
        {},
        {{say("Cabinets"), {}, ticksPlaces(lead, person, record::ProgressBy::Cabinet, {})},
         {say("Devices in a cabinet"), {}, opens(cabinetOfDevices, lead, person)},
         {say("Bundles"), say("Or any other column of the schedule"), opens(columnOfBundles, lead, person)}}};
}

Dialog reassigning(Session& session, const Lead& lead, const Assignment& assignment) {
    const Answer giveTo = [=](Session& it, const std::string& person) {
        auto changed = assignment;
        changed.person = person;
        workflow::assign(it.job(), lead, {changed});
    };
    auto dialog = oneOf(words::of(assignment), namesOfCrew(session), giveTo);
    for (auto& row : dialog.rows) {
        row.mark = row.title == assignment.person ? Mark::Picked : Mark::Unpicked;
    }
    dialog.rows.push_back(
        {say("Nobody"), {}, thenBack([=](Session& it) { giveTo(it, {}); }), Mark::Unpicked});
    return dialog;
}

} // namespace

std::vector<Row> myWorkRows(const Session& session) {
    const auto& open = session.job();
    const auto& person = session.view().person;
    std::vector<Row> rows;
    std::ranges::transform(workflow::reworkWithOrders(open, person), std::back_inserter(rows), reworkRow);
    if (workflow::remedyCountOf(open, person) > 0) {
        auto remedies = workflow::remediesOf(open);
        std::erase_if(remedies, [&](const workflow::Remedy& it) { return it.owner != person; });
        std::ranges::move(remedyRows(session, remedies, std::nullopt), std::back_inserter(rows));
    }
    std::ranges::transform(workflow::movedPlugs(open, person), std::back_inserter(rows), movedRow);
    auto assigned = workflow::assignedWork(open, person);
    std::ranges::stable_partition(assigned,
                                  [](const workflow::AssignedWork& it) { return it.done < it.plugs; });
    for (const auto& [assignment, plugs, done] : assigned) {
        rows.push_back(progressRow(words::of(assignment), done, plugs, startsOn(assignment)));
    }
    return rows;
}

int countToRedo(const Session& session) {
    const auto& person = session.view().person;
    return workflow::countPlugsToRedo(session.job(), person) + workflow::remedyCountOf(session.job(), person);
}

Dialog myWork(Session& session) {
    Dialog dialog{say("My work"), {}, myWorkRows(session)};
    if (dialog.rows.empty()) {
        dialog.hint = say("Nothing is assigned to you. Scan any label, or pick a cabinet.");
        dialog.main = {say("Where I work"), opens(halls)};
    }
    return dialog;
}

Dialog assignments(Session& session, const Lead& lead) {
    Dialog dialog{say("Assign work")};
    for (const auto& [assignment, plugs, done] : workflow::assignedWork(session.job())) {
        dialog.rows.push_back(progressRow(joined({assignment.person, words::of(assignment)}, ": "), done,
                                          plugs, opens(reassigning, lead, assignment)));
    }
    dialog.hint = dialog.rows.empty() ? say("Nothing is assigned yet.") : "";
    dialog.main = {say("Assign"), shows(oneOf(say("To whom?"), namesOfCrew(session),
                                              [lead](Session& it, const std::string& person) {
                                                  opens(kindOfWork, lead, person)(it);
                                              }))};
    return dialog;
}

} // namespace ferrule::dialogs
