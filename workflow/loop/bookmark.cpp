#include "workflow/loop/bookmark.h"

#include "record/codec/json_fields.h"
#include "record/store/store.h"

namespace ferrule::record {

FERRULE_JSON_FIELDS(Area, {
    field("hall", it.hall);
    field("cabinet", it.cabinet);
    field("device", it.device);
})

} // namespace ferrule::record

namespace ferrule::workflow {
namespace {

using record::FieldWriter;

std::string storedName(const OpenJob& open, const std::string& person = {}) {
    return "station:" + open.job.id + (person.empty() ? "" : ":" + person);
}

Json storedObject(const OpenJob& open, const std::string& name) {
    auto saved = Json::parse(open.store.database().localValue(name).value_or("{}"), nullptr, false);
    return saved.is_object() ? saved : Json::object();
}

} // namespace

FERRULE_JSON_FIELDS(Bookmark, {
    field.defaulted("step", it.step);
    field.defaulted("mode", it.mode);
    field.optional("partner", it.partner);
    field.optional("confirms_later", it.confirmsLater);
    field.optional("area", it.area);
    field.optional("bundle", it.bundle);
    field.defaulted("shift_since", it.shiftSince);
    field.optional("cords", it.cords);
    field.optional("label", it.label);
    field.optional("end", it.end);
    field.optional("side", it.side);
    field.optional("ferrule", it.ferrule);
    field.optional("trunk", it.trunk);
    field.optional("trunk_end", it.trunkEnd);
    field.optional("method", it.method);
    field.optional("result", it.result);
    field.optional("visit", it.visit);
    field.optional("opened_boot", it.opened.boot);
    field.optional("opened_ms", it.opened.uptimeMs);
    field.optional("device", it.lastDevice);
    field.optional("cabinet", it.lastCabinet);
    field.optional("hall", it.lastHall);
    field.defaulted("before_mismatch", it.beforeMismatch);
    field.optional("wrong_module", it.wrongModule);
    field.optional("wrong_nic", it.wrongNic);
    field.optional("found", it.found);
})

Bookmark bookmarkOf(const OpenJob& open, const std::string& person) {
    try {
        return parsedAs<Bookmark>(open.store.database().localValue(storedName(open, person)).value_or("{}"));
    } catch (const std::exception&) {
        return {};
    }
}

void saveBookmark(const OpenJob& open, const std::string& person, const Bookmark& bookmark) {
    open.store.database().setLocalValue(storedName(open, person), Json(bookmark).dump());
}

Attendance attendanceAt(const OpenJob& open) {
    const auto saved = storedObject(open, storedName(open));
    return {saved.value("person", ""),
            {saved.value("boot", ""), saved.value("uptime_ms", std::int64_t{})},
            saved.value("probe_on", "")};
}

void saveAttendance(const OpenJob& open, const Attendance& attendance) {
    const Json saved{{"person", attendance.person},
                     {"boot", attendance.lastActive.boot},
                     {"uptime_ms", attendance.lastActive.uptimeMs},
                     {"probe_on", attendance.probeOn}};
    open.store.database().setLocalValue(storedName(open), saved.dump());
}

} // namespace ferrule::workflow
