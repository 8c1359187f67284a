#include "core/say.h"
#include "record/codec/stored_json.h"
#include "server/http/route.h"
#include "workflow/actions/assigning.h"
#include "workflow/present/wording.h"
#include "workflow/queries/place_queries.h"
#include "workflow/queries/rack_layout.h"
#include "workflow/queries/work_list.h"

// Who is to do what, the plugs that cannot be done, and a cabinet as it stands.
namespace ferrule::server {
namespace {

using workflow::OpenJob;

Json assignmentsAnswer(const OpenJob& open) {
    auto listed = Json::array();
    for (const auto& [it, plugs, done] : workflow::assignedWork(open)) {
        listed.push_back({{"hall", orNull(it.hall)},
                          {"cabinet", orNull(it.cabinet)},
                          {"device", orNull(it.device)},
                          {"column", orNull(it.column)},
                          {"value", orNull(it.value)},
                          {"person", it.person},
                          {"text", workflow::words::of(it)},
                          {"plugs", plugs},
                          {"done", done}});
    }
    return {{"assignments", listed}};
}

Reply assignWork(Call& call) {
    std::vector<record::Assignment> assignments;
    for (const auto& part : call.fields.at("work")) {
        const auto text = [&](const char* name) {
            return part.contains(name) && !part.at(name).is_null() ? part.at(name).get<std::string>() : "";
        };
        assignments.push_back({text("hall"), text("cabinet"), text("device"), text("column"), text("value"),
                               call.text("person")});
    }
    return call.write([&](const OpenJob& open, const workflow::Lead& lead) {
        workflow::assign(open, lead, assignments);
        return assignmentsAnswer(open);
    });
}

Json bundlesAnswer(const OpenJob& open) {
    auto listed = Json::array();
    for (const auto& [detail, plugs, done] : workflow::progressByDetail(open)) {
        listed.push_back(
            {{"column", detail.name}, {"value", detail.value}, {"plugs", plugs}, {"done", done}});
    }
    return {{"bundles", listed}};
}

Reply stuckPlugs(Call& call) {
    return call.read([&](const OpenJob& open) {
        Json answer{{"blocked", Json::array()}, {"moved", Json::array()}};
        for (const auto& it : workflow::blockedPlugs(open)) {
            answer["blocked"]
                .emplace_back(workflow::endJson(it.line))
                .update({{"reason", it.reason},
                         {"photo", it.photo ? Json(call.fileNamer()(*it.photo)) : Json()},
                         {"by", orNull(it.person)},
                         {"time", isoTime(it.unixMs)}});
        }
        for (const auto& it : workflow::movedPlugs(open)) {
            answer["moved"].emplace_back(workflow::endJson(it.line))["text"] =
                workflow::words::ofStillAt(it.stillAt);
        }
        return answer;
    });
}

Reply unblock(Call& call) {
    const auto face = faceIn(call);
    return call.write([&](const OpenJob& open, const workflow::Lead& lead) {
        workflow::clearBlocked(open, lead, face);
        return Json{{"cable", face.label}, {"end", face.end}};
    });
}

Json cageJson(const workflow::RackCage& cage) {
    auto ports = Json::array();
    for (const auto& port : cage.ports) {
        auto ends = Json::array();
        std::ranges::transform(port.ends, std::back_inserter(ends), workflow::endJson);
        ports.push_back({{"name", port.name},
                         {"half", orNull(port.half)},
                         {"state", port.status()},
                         {"port_state", port.status(record::Side::Port)},
                         {"blocked", port.isBlocked()},
                         {"ends", ends}});
    }
    return {{"name", cage.name}, {"short_name", cage.shortName}, {"ports", ports}};
}

Reply rack(Call& call) {
    return call.read([&](const OpenJob& open) {
        const record::Area cabinet{call.text("hall"), call.text("cabinet")};
        if (cabinet.cabinet.empty() || workflow::progressIn(open, cabinet).plugs() == 0) {
            throw Refusal(Refusal::NotFound, say("the plan has no cabinet '{}'", cabinet.cabinet));
        }
        auto devices = Json::array();
        for (const auto& device : workflow::rackLayoutOf(open, cabinet).devices) {
            auto cages = Json::array();
            std::ranges::transform(device.cages, std::back_inserter(cages), cageJson);
            devices.push_back({{"name", orNull(device.name)},
                               {"rack_unit", orNull(workflow::words::unitOf({.rackUnit = device.rackUnit}))},
                               {"unit", device.unit},
                               {"cages", cages}});
        }
        return Json{{"devices", devices}};
    });
}

} // namespace

Routes workRoutes() {
    const auto* assignments =
        "assignments: each with hall, cabinet, device, column, value, person, text, plugs, done";
    return {{"GET", "/api/v1/jobs/{job}/assignments", Access::Viewer,
             [](Call& it) { return it.read(assignmentsAnswer); }, "Who is to do which plugs", assignments},
            {"POST",
             "/api/v1/jobs/{job}/assignments",
             Access::Lead,
             assignWork,
             "Give cabinets, devices or bundles to somebody, all or none",
             assignments,
             {{"work", "array", "Each with hall, cabinet and device, or with column and value", true},
              {"person", "string", "Without one, the work is taken back"}}},
            {"GET", "/api/v1/jobs/{job}/bundles", Access::Viewer,
             [](Call& it) { return it.read(bundlesAnswer); }, "Progress by the schedule's other columns",
             "bundles: each with column, value, plugs, done"},
            {"GET", "/api/v1/jobs/{job}/blocked", Access::Viewer, stuckPlugs,
             "The plugs that cannot be done, and those that a revision has moved",
             "blocked: ends, each with reason, photo, by and time; moved: ends, each with text"},
            {"POST",
             "/api/v1/jobs/{job}/unblocked",
             Access::Lead,
             unblock,
             "Put a blocked plug back into the work",
             "cable, end",
             {{"cable", "string", "", true},
              {"end", "string", "", true},
              {"face", "string", "Default: plug", false, choicesOf<record::Side>()}}},
            {"GET",
             "/api/v1/jobs/{job}/rack",
             Access::Viewer,
             rack,
             "A cabinet's devices from the top down",
             "devices: each with name, rack_unit, unit and cages, whose ports have name, half, state, "
             "port_state, blocked and ends",
             {{"hall", "string"}, {"cabinet", "string", "", true}}}};
}

} // namespace ferrule::server
