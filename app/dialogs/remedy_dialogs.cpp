#include "app/dialogs/remedy_dialogs.h"

#include "app/dialogs/pieces.h"
#include "workflow/actions/remedy_work.h"
#include "workflow/present/remedy_words.h"

namespace ferrule::dialogs {
namespace {

using OptionalLead = std::optional<workflow::Lead>;

Dialog remedyOwners(Session& session, const workflow::Lead& lead, const std::string& cable) {
    return reworkOwners(session, [=](Session& it, const std::string& owner) {
        workflow::assignRemedies(it.job(), lead, {cable}, owner);
    });
}

std::string ownerText(const std::string& owner) {
    return owner.empty() ? say("for anybody") : say("for {}", owner);
}

/// The remedy whose first plug is this one.
Dialog remedySteps(Session& session, const record::EndSummary& first, const OptionalLead& lead) {
    const auto all = workflow::remediesOf(session.job());
    const auto remedy = std::ranges::find_if(all, [&](const workflow::Remedy& it) {
        return it.moves.front().plug.cableKey == first.cableKey && it.moves.front().plug.end == first.end;
    });
    if (remedy == all.end()) {
        return {say("Miswired"), say("There is nothing left to move.")};
    }
    Dialog dialog{say("Miswired, {}", ownerText(remedy->owner)), words::adviceOn(*remedy)};
    // A row's title has room for one port, so each plug has a row.
    for (const auto& move : remedy->moves) {
        dialog.rows.push_back(
            {say("Out of {}", move.from), words::of(move), opensFace(faceOf(move.plug)), Mark::Fail});
    }
    if (lead) {
        dialog.main = {say("Who does it?"), opens(remedyOwners, *lead, first.label)};
    }
    return dialog;
}

} // namespace

std::vector<Row> remedyRows(const Session& session, const std::vector<workflow::Remedy>& remedies,
                            const OptionalLead& lead) {
    std::vector<Row> rows;
    std::ptrdiff_t own = 0;
    for (const auto& remedy : remedies) {
        auto title =
            remedy.swaps.size() == 1 ? say("Swap two plugs") : say("Move {} plugs", remedy.moves.size());
        if (remedy.awaitsReading) {
            title = say("Read the fabric again");
        } else if (remedy.moves.size() == 1) {
            title = say("Move a plug");
        }
        const bool isOwn = remedy.owner == session.view().person;
        rows.insert(isOwn ? rows.begin() + own++ : rows.end(),
                    {joined({title, ownerText(remedy.owner)}), words::of(remedy),
                     opens(remedySteps, remedy.moves.front().plug, lead), Mark::Fail});
    }
    return rows;
}

Row reworkRow(const workflow::Rework& rework) {
    const auto& line = rework.line;
    auto row = rowOf(line);
    row.detail = joined({joined({line.place.cabinet, words::unitOf(line.place), line.label + " " + line.end,
                                 ownerText(line.owner.value_or(""))}),
                         words::of(rework.order)},
                        "\n");
    return row;
}

Row movedRow(const workflow::MovedPlug& moved) {
    const auto& line = moved.line;
    const auto destination =
        joined({line.place.cabinet, words::unitOf(line.place), words::portOf(line.place)});
    return {say("Move {} {}", line.label, line.end),
            joined({words::ofStillAt(moved.stillAt), say("Belongs in {}", destination)}, "\n"),
            opensFace(faceOf(line)), Mark::Flag};
}

Dialog reworkFor(Session& session, const OptionalLead& lead) {
    const auto& person = session.view().person;
    auto orders = workflow::reworkWithOrders(session.job());
    const auto remedies = workflow::remediesOf(session.job());
    const auto moved = workflow::movedPlugs(session.job());
    const auto isMine = [&](const workflow::Rework& it) { return it.line.owner == person; };
    const auto others = std::stable_partition(orders.begin(), orders.end(), isMine);
    const auto mine =
        (others - orders.begin()) + std::ranges::count(remedies, person, &workflow::Remedy::owner);
    Dialog dialog{say("Rework"),
                  say("{} open, {} yours", orders.size() + remedies.size() + moved.size(), mine)};
    std::transform(orders.begin(), others, std::back_inserter(dialog.rows), reworkRow);
    std::ranges::move(remedyRows(session, remedies, lead), std::back_inserter(dialog.rows));
    std::transform(others, orders.end(), std::back_inserter(dialog.rows), reworkRow);
    std::ranges::transform(moved, std::back_inserter(dialog.rows), movedRow);
    return dialog;
}

Dialog rework(Session& session) {
    return reworkFor(session, std::nullopt);
}

} // namespace ferrule::dialogs
