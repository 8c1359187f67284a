#include "core/grade_json.h"
#include "core/say.h"
#include "imaging/grade/compare.h"
#include "record/codec/stored_json.h"
#include "record/rules/plug_state.h"
#include "server/http/route.h"
#include "workflow/actions/face_work.h"
#include "workflow/actions/lead_work.h"
#include "workflow/actions/remedy_work.h"
#include "workflow/actions/taking_back.h"
#include "workflow/present/remedy_words.h"
#include "workflow/present/review_words.h"
#include "workflow/present/wording.h"
#include "workflow/queries/label_match.h"
#include "workflow/queries/link_queries.h"
#include "workflow/queries/resolutions.h"
#include "workflow/queries/review_queue.h"
#include "workflow/queries/work_list.h"

// The crew lead's queue, one cable in full, and decisions.
namespace ferrule::server {
namespace {

namespace words = workflow::words;
using record::Ruling;
using workflow::OpenJob;

Reply queue(Call& call) {
    return call.read([](const OpenJob& open) {
        Json answer{{"waiting", Json::array()}, {"rework", Json::array()}, {"flags", Json::array()}};
        for (const auto& waiting : workflow::casesForReview(open)) {
            answer["waiting"].push_back(workflow::reviewCaseJson(waiting));
        }
        for (const auto& [line, order] : workflow::reworkWithOrders(open)) {
            answer["rework"]
                .emplace_back(workflow::reviewCaseJson(
                    {.line = line, .tested = workflow::testSinceTestMating(open, line)}))
                .update({{"reason", orNull(order.reason)}, {"ordered_by", orNull(order.lead)}});
        }
        answer["remedies"] = Json::array();
        for (const auto& remedy : workflow::remediesOf(open)) {
            answer["remedies"].push_back(workflow::remedyJson(remedy));
        }
        for (const auto& [flag, count] : workflow::flagCountsOf(open)) {
            answer["flags"].push_back({{"flag", flag}, {"text", words::of(flag)}, {"cables", count}});
        }
        return answer;
    });
}

Reply flagged(Call& call) {
    constexpr int most = 500;
    return call.read([&](const OpenJob& open) {
        const auto flag = call.choice<record::Flag>("flag").value();
        return Json{{"text", words::of(flag)}, {"cables", workflow::labelsFlagged(open, flag, most)}};
    });
}

Json changesJson(const Grade& before, const Grade& after) {
    auto listed = Json::array();
    for (const auto& it : imaging::compare(before, after).findings) {
        if (it.finding.fails) {
            listed.push_back(
                {{"change", it.change}, {"position", it.position}, {"text", words::of(it.finding)}});
        }
    }
    return listed;
}

Json faceJson(const OpenJob& open, const workflow::Target& target, const record::History& history) {
    const auto& state = target.state().of(target.face.ferrule);
    const record::EndSummary line{
        .cableKey = target.cable.cable().key, .end = target.end().name, .concern = state.concern};
    const workflow::ReviewCase asCase{.line = line, .tested = workflow::testSinceTestMating(open, line)};
    Json face{{"end", target.face.endName},
              {"ferrule", target.face.ferrule > 0 ? Json(target.face.ferrule) : Json()},
              {"decides", target.face.ferrule == record::shownFerrule(target.state())},
              {"face", target.face.side},
              {"state", state.status},
              {"inspection", state.inspection},
              {"concern", state.concern == record::Concern::None ? Json() : Json(state.concern)},
              {"text", joined({words::of(state.status), words::of(asCase)})},
              {"attempts", Json::array()}};
    const auto attempts = workflow::attemptsOn(open, target);
    for (auto attempt = attempts.begin(); attempt != attempts.end(); ++attempt) {
        const auto& grade = attempt->inspection.grade;
        auto graded = Json(grade);
        graded.erase("fingerprint");
        // If two inspections were made without knowledge of each other, their order is unknown, so they are
        // not compared.
        const bool follows =
            attempt != attempts.begin() &&
            history.order.precedes(*history.indexOf(std::prev(attempt)->id), *history.indexOf(attempt->id));
        face["attempts"].push_back(
            {{"event", attempt->id},
             {"grade", graded},
             {"changes",
              follows ? changesJson(std::prev(attempt)->inspection.grade, grade) : Json::array()}});
    }
    return face;
}

Json facesJson(const OpenJob& open, const record::CableRecord& cable, const record::History& history) {
    auto faces = Json::array();
    for (const auto& end : cable.cable().ends) {
        for (const auto side : {record::Side::Plug, record::Side::Port}) {
            const bool isShown = side == record::Side::Plug || !cable.stateOf(end).port.isUntouched();
            for (const int ferrule : isShown ? record::ferrulesOf(end) : std::vector<int>{}) {
                faces.push_back(
                    faceJson(open, workflow::targetIn(cable, {{}, end.name, side, {}, ferrule}), history));
            }
        }
    }
    return faces;
}

Reply cable(Call& call) {
    std::map<std::string, std::string> devices;
    for (const auto& device : call.site.devices().all()) {
        devices[device.key] = device.terms.name;
    }
    return call.read([&](const OpenJob& open) {
        const auto found = cableNamed(open, call.text("label"));
        const auto detail = workflow::detailOf(open, found);
        auto answer = workflow::historyJson(detail, call.fileNamer());
        auto event = answer["events"].begin();
        for (const auto& entry : detail.entries) {
            const auto* measured = entry.as<record::Measurement>();
            (*event)["plot"] = measured != nullptr && measured->trace
                                   ? Json("/api/v1/jobs/" + open.job.id + "/traces/" + entry.event.id)
                                   : Json();
            (*event++)["device"] = orNull(devices[entry.event.header.device]);
        }
        answer.update({{"faces", facesJson(open, found, detail.history)},
                       {"flag_texts", Json::array()},
                       {"link_cables", Json::array()}});
        answer["type_text"] =
            joined({words::of(found.cable().ends.front().type), words::legOf(found.cable())});
        if (!detail.lookalikes.empty()) {
            if (const auto check =
                    workflow::checkOfLookalikes(open, found.state(), workflow::resolutionsOf(open))) {
                answer["same_plug_checked"] = joined({check->by, check->text}, ": ");
            }
        }
        answer["legs"] = Json::array();
        for (const auto& leg : workflow::legsOf(open, found.cable().trunk)) {
            answer["legs"].push_back(leg.cable().label);
        }
        for (const auto flag : found.state().flags) {
            answer["flag_texts"].push_back(words::of(flag));
        }
        for (const auto& each : found.whole.link.cables) {
            answer["link_cables"].push_back(each.label);
        }
        return answer;
    });
}

Reply decide(Call& call) {
    const auto face = faceIn(call);
    const auto ruling = call.choice<Ruling>("ruling").value();
    const workflow::Instruction instruction{ruling, call.text("reason"), call.text("owner"), true};
    return call.write([&](const OpenJob& open, const workflow::Lead& lead) {
        const auto sealNow = cableNamed(open, face.label).whole.state.seal;
        const auto seal = call.given("seal").value_or(ruling == Ruling::Exception ? "" : sealNow);
        return workflow::fieldsOf(workflow::decide(open, lead, {{face, seal}}, instruction).front());
    });
}

Reply assignRemedy(Call& call) {
    return call.write([&](const OpenJob& open, const workflow::Lead& lead) {
        workflow::assignRemedies(open, lead, {call.text("cable")}, call.text("owner"));
        return Json{{"owner", orNull(call.text("owner"))}};
    });
}

Reply takeBack(Call& call) {
    const std::vector<EventId> events = call.fields.at("events");
    return call.write([&](const OpenJob& open, const workflow::Lead& lead) {
        workflow::takeBack(open, lead, events, call.text("reason"));
        return Json{{"taken_back", events.size()}};
    });
}

} // namespace

Routes reviewRoutes() {
    return {
        {"GET", "/api/v1/jobs/{job}/queue", Access::Viewer, queue, "What waits for the crew lead",
         "waiting and rework: ends, each with concern and why, and rework with reason and ordered_by; flags: "
         "each with flag, text and cables; "
         "remedies: the plugs to swap, as in 'ferrule miswired --json'"},
        {"POST",
         "/api/v1/jobs/{job}/remedies",
         Access::Lead,
         assignRemedy,
         "Say who puts a miswired cable right",
         "owner",
         {{"cable", "string", "", true}, {"owner", "string", "Default: anybody"}}},
        {"GET",
         "/api/v1/jobs/{job}/flagged",
         Access::Viewer,
         flagged,
         "The latest 500 cables with a flag",
         "text, and cables: their labels",
         {{"flag", "string", "", true, choicesOf<record::Flag>()}}},
        {"GET",
         "/api/v1/jobs/{job}/cable",
         Access::Viewer,
         cable,
         "One cable with its history",
         "As 'ferrule show --json' with URLs for paths; seal; faces: each with its state and its attempts, "
         "their "
         "grades, and what changed between them",
         {{"label", "string", "The cable's label or serial", true}}},
        {"POST",
         "/api/v1/jobs/{job}/decisions",
         Access::Lead,
         decide,
         "Decide on a face",
         "event, cable, end, face, state, flags",
         {{"cable", "string", "", true},
          {"end", "string", "", true},
          {"face", "string", "Default: plug", false, choicesOf<record::Side>()},
          {"ruling", "string", "clean_again and replace also take a pass away", true, choicesOf<Ruling>()},
          {"seal", "string", "Of the cable, as it was looked at. An exception needs it."},
          {"reason", "string", "An exception needs one"},
          {"owner", "string", "Of the rework"}}},
        {"POST",
         "/api/v1/jobs/{job}/withdrawals",
         Access::Lead,
         takeBack,
         "Take back decisions, results or uploads, all or none. They stay in the history",
         "taken_back: how many",
         {{"events", "array", "Their whole IDs", true}, {"reason", "string", "", true}},
         std::size_t{4} << 20U}};
}

} // namespace ferrule::server
