#include "app/dialogs/pieces.h"
#include "app/dialogs/remedy_dialogs.h"
#include "record/rules/plug_state.h"
#include "workflow/actions/lead_work.h"
#include "workflow/present/review_words.h"
#include "workflow/queries/job_queries.h"
#include "workflow/queries/link_queries.h"
#include "workflow/queries/place_queries.h"
#include "workflow/queries/review_queue.h"

// The crew lead's menu, queue and decisions.
namespace ferrule::dialogs {
namespace {

using record::Ruling;
using workflow::FaceChoice;
using workflow::Lead;

using Cases = std::vector<workflow::Case>;

Dialog reasonOrOwner(Session& session, const Lead& lead, const Cases& cases, Ruling ruling, bool hasPassed,
                     const std::string& note) {
    const auto decide = [=](Session& it, workflow::Instruction instruction) {
        instruction.takesPassAway = hasPassed;
        workflow::decide(it.job(), lead, cases, instruction);
        it.station().reload();
        it.stack().back();
        it.stack().tell(say("{}: {}", words::of(ruling),
                            cases.size() == 1 ? cases.front().face.label : std::to_string(cases.size())));
    };
    if (ruling == Ruling::Exception) {
        return phrased(say("Why is it accepted?"),
                       {translatable("Loss is within budget"), translatable("The fiber is not lit"),
                        translatable("The mark is harmless")},
                       [=](Session& it, const std::string& reason) {
                           decide(it, {ruling, reason});
                       });
    }
    auto dialog = reworkOwners(session, [=](Session& it, const std::string& owner) {
        decide(it, {ruling, note, owner});
    });
    dialog.hint = joined({hasPassed ? say("It has passed. This takes its pass away.") : "", note}, "\n");
    dialog.other = {say("Add an instruction"),
                    shows(typed(say("Instruction"), [=](Session& it, const std::string& text) {
                        thenBack(opens(reasonOrOwner, lead, cases, ruling, hasPassed, text))(it);
                    }))};
    return dialog;
}

Dialog rulings(Session& /*session*/, const Lead& lead, const Cases& cases, bool hasPassed) {
    Dialog dialog{say("Decide on {}", cases.size())};
    for (const auto& entry : namesOf(Ruling{})) {
        dialog.rows.push_back({words::of(entry.first),
                               {},
                               opens(reasonOrOwner, lead, cases, entry.first, hasPassed, std::string())});
    }
    return dialog;
}

std::string objectionTo(const Session& session, const workflow::Target& target) {
    std::string text;
    for (const auto& entry : workflow::historyOf(session.job(), target.cable.whole.link).entries) {
        if (const auto* it = entry.effective<record::Objection>();
            it != nullptr && it->inspection == target.state().inspection) {
            text = translated(it->reason.c_str());
        }
    }
    return text;
}

Dialog oneCase(Session& session, const Lead& lead, const FaceChoice& face) {
    auto target = workflow::targetOf(session.job(), face);
    target.face.ferrule = record::shownFerrule(target.state());
    const auto attempts = workflow::attemptsOn(session.job(), target);
    auto dialog =
        rulings(session, lead, {{face, target.cable.whole.state.seal}}, isPassed(target.state().status));
    dialog.title = nameOfFace(face);
    const auto reasons = attempts.empty() ? std::vector<Reason>{} : attempts.back().inspection.grade.reasons;
    dialog.hint = joined({target.face.ferrule > 0 ? say("Ferrule {}", target.face.ferrule) : "",
                          words::of(target.state().concern), objectionTo(session, target),
                          reasons.empty() ? "" : words::whatIsWrong(reasons.front())});
    dialog.body = Comparison{thumbnailsOf(session.job(), attempts)};
    const auto& whole = target.cable.whole;
    const record::FiberPath path(whole.link, session.view().policy.links);
    Texts results;
    for (const auto& [test, result] : whole.state.tests) {
        results.push_back(say("{}: {}", words::of(test), words::of(test, result, path)));
    }
    dialog.rows.insert(
        dialog.rows.begin(),
        {say("Tests"), results.empty() ? say("None yet") : joined(results, "\n"), opens(tests, face.label)});
    dialog.rows.push_back({say("This link"), say("Every attempt, enlarged"), opens(link, face.label)});
    return dialog;
}

Dialog several(Session& session, const Lead& lead, const Picks& picks) {
    std::vector<record::EndSummary> lines;
    std::map<std::string, std::string> seals; // By label, as they are while this list is shown.
    for (const auto& waiting : workflow::casesForReview(session.job())) {
        // Other cases may have passed, and only a plug's own page warns that a decision takes its pass away.
        if (waiting.reason != workflow::ReviewCase::Reason::Concern) {
            continue;
        }
        const auto& line = lines.emplace_back(waiting.line);
        seals[line.label] = workflow::caseOf(session.job(), faceOf(line)).seal;
    }
    const auto decideOn = [lead, seals](Session& it, const std::vector<FaceChoice>& faces) {
        Cases cases;
        for (const auto& face : faces) {
            cases.push_back({face, seals.at(face.label)});
        }
        thenBack(opens(rulings, lead, cases, false))(it);
    };
    return picker({say("Decide on several"), {}, say("Decide"), lines, decideOn}, picks);
}

Dialog queue(Session& session, const Lead& lead) {
    const auto cases = workflow::casesForReview(session.job());
    Dialog dialog{say("Held and disputed"), say("Waiting: {}", cases.size())};
    for (const auto& waiting : cases) {
        auto& row = dialog.rows.emplace_back(rowOf(waiting.line));
        row.action = opens(oneCase, lead, faceOf(waiting.line));
        if (waiting.reason != workflow::ReviewCase::Reason::Concern) {
            row.detail = joined({row.detail, words::of(waiting)});
            row.mark = Mark::Flag;
        }
    }
    if (cases.size() > 1) {
        dialog.other = {say("Decide on several"),
                        [lead](Session& it) { opens(several, lead, newPicks())(it); }};
    }
    return dialog;
}

Dialog lots(Session& session, const Lead& lead) {
    Dialog dialog{say("Lots")};
    for (const auto& lot : workflow::lotsOf(session.job())) {
        const bool isHeld = lot.isHeld;
        const auto save = [=](Session& it, const std::string& reason) {
            workflow::holdLot(it.job(), lead, {lot.name, !isHeld, reason});
            it.station().reload();
        };
        dialog.rows.push_back(
            {lot.name, joined({say("Parts: {}", lot.parts), isHeld ? say("Held") : ""}),
             shows(isHeld
                       ? phrased(say("Release {}. Why?", lot.name),
                                 {translatable("A sample passed"), translatable("Held by mistake")}, save)
                       : phrased(say("Hold {}. Why?", lot.name),
                                 {translatable("Many fail"), translatable("Recalled by the maker")}, save)),
             isHeld ? Mark::Held : Mark::None});
    }
    dialog.hint = dialog.rows.empty() ? say("No part has a lot. Lots come from the parts list.") : "";
    return dialog;
}

Dialog checks(Session& session, const Lead& lead) {
    Dialog dialog{say("Checks"),
                  {},
                  {{say("Open items"), say("What a signer has to resolve"), opens(openItems)},
                   {say("Flagged"), say("Late matings, stray labels and more"), opens(flagged)},
                   {say("Lots"), say("Hold one, or release it"), opens(lots, lead)},
                   {say("Take back"), say("A decision or an import"), opens(takingBack, lead)}}};
    std::ranges::move(twinRows(session, lead), std::back_inserter(dialog.rows));
    return dialog;
}

Dialog jobSetup(Session& session, const Lead& lead) {
    const auto& probe = session.view().probe;
    return {say("Job setup"),
            {},
            {{say("Plan and lists"), say("Schedule, parts, NICs and labels"), opens(siteLists)},
             {say("Job settings"), say("Contract, rules, limits and budgets"), opens(policy, lead)},
             {say("Scope"), say("Its pictures and its calibration"), opens(scopes)},
             {say("Probe’s own verdict"), probe ? probe->name : say("Off"),
              opens(ownProbe, std::optional(lead))}}};
}

} // namespace

Dialog leadMenu(Session& session, const Lead& lead) {
    const auto& open = session.job();
    Dialog dialog{.title = say("Crew lead {}", lead.name()), .body = Menu{.hasTiles = true}};
    if (workflow::hasRivalPlans(open)) {
        dialog.hint = say("The plan was revised on two devices at once. Import the right schedule.");
    }
    const auto progress = workflow::progressIn(open);
    auto progressTile = progressRow(say("Progress"), progress.done(), progress.plugs(), opens(halls));
    progressTile.icon = "rack";
    progressTile.mark = Mark::None;
    auto checksTile = tile("flag", say("Checks"), opens(checks, lead));
    if (const auto twins = twinRows(session, lead); !twins.empty()) {
        checksTile.detail = twins.front().title;
        checksTile.mark = Mark::Flag;
    }
    const auto rework = workflow::reworkOf(open).size() + workflow::remediesOf(open).size() +
                        workflow::movedPlugs(open).size();
    dialog.rows = {countingTile("held", say("Held and disputed"), opens(queue, lead),
                                workflow::casesForReview(open).size()),
                   countingTile("blocked", say("Blocked"), opens(blockedPlugs, lead),
                                workflow::blockedPlugs(open).size()),
                   tile("retake", say("Rework"), opens(reworkFor, lead), say("Plugs: {}", rework)),
                   tile("list", say("Assign work"), opens(assignments, lead)),
                   progressTile,
                   checksTile,
                   tile("lead", say("People"), opens(people, lead)),
                   tile("settings", say("Job setup"), opens(jobSetup, lead)),
                   tile("sign", say("Sign-off and handover"), [lead](Session& it) {
                       it.syncer().syncForSigner(it.jobId());
                       opens(handover, lead, record::Area{})(it);
                   })};
    return dialog;
}

} // namespace ferrule::dialogs
