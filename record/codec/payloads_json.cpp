#include "core/grade_json.h"
#include "core/say.h"
#include "record/codec/json_fields.h"
#include "record/model/payloads.h"

namespace ferrule {

using record::FieldWriter;

FERRULE_JSON_FIELDS(TraceEvent, {
    field("distance_m", it.distanceM);
    field.optional("loss_db", it.lossDb);
    field.optional("reflectance_db", it.reflectanceDb);
    field.optional("slope_db_per_km", it.slopeDbPerKm);
    field.optional("reflects", it.reflects);
    field.optional("saturated", it.saturated);
    field.optional("is_end", it.isEnd);
})

FERRULE_JSON_FIELDS(PortWarning, {
    field("text", it.text);
    field.optional("lane", it.lane);
})

FERRULE_JSON_FIELDS(PortHealth, {
    field.optional("up", it.up);
    field.optional("raw_ber", it.rawBer);
    field.optional("effective_ber", it.effectiveBer);
    field.optional("symbol_ber", it.symbolBer);
    field.optional("rx_dbm", it.rxDbm);
    field.optional("tx_dbm", it.txDbm);
    field.optional("least_rx_dbm", it.leastRxDbm);
    field.optional("most_rx_dbm", it.mostRxDbm);
    field.optional("module_part", it.modulePart);
    field.optional("module_serial", it.moduleSerial);
    field.optional("low_alarm_dbm", it.lowAlarmDbm);
    field.optional("high_alarm_dbm", it.highAlarmDbm);
    field.optional("infiniband", it.infiniBand);
    field.optional("width", it.width);
    field.optional("loopback", it.inLoopback);
    field.optional("stuck_counter", it.hasStuckCounter);
    field.optional("warnings", it.warnings);
})

} // namespace ferrule

namespace ferrule::record {

FERRULE_JSON_FIELDS(JobStart, {
    field("name", it.name);
    field("practice", it.practice);
    field.optional("continues", it.continues);
    field.optional("rules", it.rules);
})

FERRULE_JSON_FIELDS(PlanEdit::Run, {
    field("from", it.from);
    field("count", it.count);
    field.optional("links", it.links);
})

FERRULE_JSON_FIELDS(PlanEdit, {
    field("base", it.base);
    field("runs", it.runs);
    field.optional("rows_left_out", it.leftOut);
    field.optional("source", it.source);
})

FERRULE_JSON_FIELDS(Grant, {
    field("device", it.device);
    field("power", it.power);
})

FERRULE_JSON_FIELDS(Revocation, {
    field("device", it.device);
    field("last_trusted", it.lastTrusted);
})

FERRULE_JSON_FIELDS(Recall, {
    field("device", it.device);
    field("grants", it.grants);
    field("last_trusted", it.lastTrusted);
})

FERRULE_JSON_FIELDS(DeviceVersion, {
    field("device", it.device);
    field("name", it.name);
    field("rules", it.rules);
})

FERRULE_JSON_FIELDS(Credentials, {
    field("name", it.name);
    field.optional("pin", it.pin);
    field.optional("badge", it.badge);
    field.optional("by_lead", it.byLead);
    field("salt", it.salt);
})

FERRULE_JSON_FIELDS(Admission, {
    field("name", it.name);
    field.optional("role", it.role);
    field.optional("pin", it.pin);
    field.optional("badge", it.badge);
    field.optional("retired", it.retired);
    field.optional("by_lead", it.byLead);
})

FERRULE_JSON_FIELDS(ListedPart, {
    field("part", it.part);
    field.optional("type", it.type);
    field.optional("spare", it.spare);
})

FERRULE_JSON_FIELDS(Stock, {
    field("part", it.part);
    field("quantity", it.quantity);
    field.optional("spares", it.spares);
})

FERRULE_JSON_FIELDS(PartsList, {
    field("parts", it.parts);
    field("source", it.source);
    field.optional("stock", it.stock);
    field.optional("slots", it.nics);
})

FERRULE_JSON_FIELDS(JobFile, {
    field("file", it.file);
    field("name", it.name);
    field("shelf", it.filing);
    field.optional("cabinet", it.cabinet);
    field.optional("why", it.why);
    field.optional("taken_s", it.takenS);
})

FERRULE_JSON_FIELDS(JobFiles, { field("files", it.files); })

FERRULE_JSON_FIELDS(LotHold, {
    field("lot", it.lot);
    field("held", it.held);
    field("reason", it.reason);
})

FERRULE_JSON_FIELDS(Assignment, {
    field.optional("hall", it.hall);
    field.optional("cabinet", it.cabinet);
    field.optional("device", it.device);
    field.optional("column", it.column);
    field.optional("value", it.value);
    field("person", it.person);
})

FERRULE_JSON_FIELDS(Preference, {
    field("name", it.name);
    field("language", it.language);
})

FERRULE_JSON_FIELDS(Resolution, {
    field("about", it.about);
    field("text", it.text);
})

FERRULE_JSON_FIELDS(DeviceSeen, {
    field("fingerprint", it.fingerprint);
    field.optional("name", it.name);
    field.optional("last_sync", it.lastSync);
    field.optional("last_work", it.lastWork);
    field.optional("unsent", it.unsent);
    field.optional("revoked", it.revoked);
})

FERRULE_JSON_FIELDS(Signoff, {
    field("level", it.level);
    field.optional("party", it.party);
    field("signer", it.signer);
    field.optional("hall", it.hall);
    field.optional("cabinet", it.cabinet);
    field("seals", it.seals);
    field("exceptions", it.exceptions);
    field("heads", it.heads);
    field("devices", it.devices);
    field.optional("open_items", it.openItems);
    field.optional("rules", it.rules);
})

FERRULE_JSON_FIELDS(Face, {
    field("label", it.label);
    field("end_name", it.endName);
    field("end", it.endKey);
    field("side", it.side);
    field("type", it.type);
    field.optional("place", it.place);
    field.optional("ferrule", it.ferrule);
})

FERRULE_JSON_FIELDS(Cleaning, {
    field("face", it.face);
    field("method", it.method);
})

FERRULE_JSON_FIELDS(Inspection, {
    field("face", it.face);
    field("purpose", it.purpose);
    field("cleaned_first", it.cleanedFirst);
    field.optional("wet_first", it.wetFirst);
    field.optional("sweep", it.sweep);
    field.optional("inspect_first", it.inspectFirst);
    field.optional("wet_allowed", it.wetAllowed);
    field.optional("outside", it.outside);
    field.optional("by_probe", it.byProbe);
    field.optional("probe_serial", it.probeSerial);
    field.optional("overrules", it.overrules);
    field.optional("lit_positions", it.litPositions);
    field.optional("seconds", it.seconds);
    field("allowed_cleanings", it.allowedCleanings);
    field("pictures", it.pictures);
    field("profile", it.profileId);
    field("profile_file", it.profileFile);
    field("scope", it.scope);
    field("calibration_um_per_px", it.calibrationUmPerPx);
    field.optional("calibrated_on", it.calibratedOn);
    field.optional("calibration_overdue", it.calibrationOverdue);
    field.optional("mirrored", it.mirrored);
    field.optional("series", it.series);
    field.optional("unchanged", it.unchanged);
    field("grader", it.graderVersion);
    field("grade", it.grade);
})

FERRULE_JSON_FIELDS(Mating, {
    field("face", it.face);
    field("cites", it.cites);
    field.optional("also_cites", it.alsoCites);
    field("age_s", it.ageSeconds);
    field("limit_minutes", it.limitMinutes);
    field("patched_by", it.patchedBy);
    field.optional("test_only", it.testOnly);
    field.optional("seconds", it.seconds);
})

FERRULE_JSON_FIELDS(Unplugging, { field("face", it.face); })

FERRULE_JSON_FIELDS(Objection, {
    field("face", it.face);
    field("inspection", it.inspection);
    field("reason", it.reason);
})

FERRULE_JSON_FIELDS(Decision, {
    field("face", it.face);
    field("ruling", it.ruling);
    field("inspections", it.inspections);
    field.optional("tests", it.tests);
    field.optional("reason", it.reason);
    field.optional("owner", it.owner);
    field.optional("takes_pass_away", it.takesPassAway);
})

FERRULE_JSON_FIELDS(Reading, {
    field("position", it.position);
    field.optional("lit", it.lit);
    field.optional("arrives_at", it.arrivesAt);
    field.optional("return_loss_db", it.returnLossDb);
    field.optional("taken_s", it.takenS);
    field.optional("tester_fails", it.testerFails);
    field.optional("unread", it.hasUnread);
    field.optional("loss_db", it.lossDb);
})

FERRULE_JSON_FIELDS(Counters, {
    field("end", it.endKey);
    field("speed_gbps", it.speedGbps);
    field("neighbor_device", it.neighborDevice);
    field("neighbor_port", it.neighborPort);
    field("errors", it.errors);
    field("flaps", it.flaps);
    field("minutes_since_last", it.minutesSinceLast);
    field.optional("minutes_counted", it.minutesCounted);
    field.optional("taken_s", it.takenS);
    field.optional("health", it.health);
    field.optional("recoveries", it.recoveries);
    field.optional("leg", it.leg);
    field.optional("place", it.place);
})

FERRULE_JSON_FIELDS(TraceFacts, {
    field.optional("position", it.position);
    field("events", it.events);
    field("total_loss_db", it.totalLossDb);
    field.optional("total_from_m", it.totalFromM);
    field.optional("launch_off", it.isLaunchOff);
    field.optional("launch_m", it.launchM);
    field.optional("tail_m", it.tailM);
})

FERRULE_JSON_FIELDS(Measurement, {
    field("test", it.test);
    field("cables", it.cables);
    field("from", it.fromEnd);
    field.optional("wavelength_nm", it.wavelengthNm);
    field.optional("reference", it.reference);
    field.optional("cords", it.cords);
    field.defaulted("readings", it.readings);
    field.optional("counters", it.counters);
    field.optional("passed", it.passed);
    field.optional("instrument", it.instrument);
    field.optional("calibration_overdue", it.calibrationOverdue);
    field.optional("files", it.files);
    field.optional("trace", it.trace);
    field.optional("file_name", it.fileName);
    field.optional("taken_s", it.takenS);
    field.optional("batch", it.batch);
    field.optional("instrument_serial", it.instrumentSerial);
    field.optional("calibrated_on", it.calibratedOn);
    field.optional("reference_dbm", it.referenceDbm);
    field.optional("time_step_s", it.timeStepS);
    field.optional("file_ms", it.fileMs);
    field.optional("retest", it.isRetest);
    field.optional("unread", it.unread);
    field.optional("mapped", it.isMapped);
    field.optional("rows", it.rows);
    field.optional("corrects", it.corrects);
})

FERRULE_JSON_FIELDS(ReportFacts, {
    field("inspection", it.inspection);
    field.optional("verdict", it.verdict);
    field.optional("read", it.wasRead);
    field.optional("second_opinion", it.secondOpinion);
    field.optional("taken_s", it.takenS);
    field.optional("row", it.row);
})

FERRULE_JSON_FIELDS(Attachment, {
    field.optional("report", it.report);
    field.optional("unread", it.unread);
    field("file", it.file);
    field("name", it.name);
})

FERRULE_JSON_FIELDS(LabelBinding, { field("label", it.label); })

FERRULE_JSON_FIELDS(Remark, {
    field("face", it.face);
    field("topic", it.topic);
    field("text", it.text);
    field.optional("photo", it.photo);
    field.optional("owner", it.owner);
})

FERRULE_JSON_FIELDS(PortCheck, {
    field("face", it.face);
    field("scanned", it.scanned);
    field("matches", it.matches);
})

FERRULE_JSON_FIELDS(Withdrawal, {
    field("event", it.event);
    field("reason", it.reason);
    field.optional("by_lead", it.byLead);
})

FERRULE_JSON_FIELDS(EventOutline, {
    field("id", it.id);
    field.optional("subject", it.subject);
    field.optional("kind", it.kind);
    field.optional("follows", it.follows);
    field.optional("label", it.label);
    field.optional("end_name", it.endName);
    field.optional("end", it.endKey);
    field.optional("side", it.side);
    field.optional("test", it.test);
    field.optional("wavelength_nm", it.wavelengthNm);
    field.optional("from", it.fromEnd);
    field.optional("topic", it.topic);
})

FERRULE_JSON_FIELDS(LostWork, {
    field("events", it.events);
    field.optional("files", it.files);
})

FERRULE_JSON_FIELDS(Installation, {
    field("part", it.part);
    field.optional("end", it.endKey);
    field("replaces", it.replaces);
    field.optional("with_other_leg", it.withOtherLeg);
    field.optional("place", it.place);
})

namespace {

template <std::size_t Index = 0>
Result<Payload> decodeKind(const Event& event) {
    if constexpr (Index == std::variant_size_v<Payload>) {
        return Error{translatable("it is of a kind that this version does not know")};
    } else {
        using Kind = std::variant_alternative_t<Index, Payload>;
        return event.header.kind == Kind::kind ? Payload(parsedAs<Kind>(event.payload))
                                               : decodeKind<Index + 1>(event);
    }
}

} // namespace

std::string encode(const Payload& payload) {
    if (const auto* revision = std::get_if<PlanRevision>(&payload)) {
        return jsonOf(*revision);
    }
    return std::visit([](const auto& it) { return Json(it).dump(); }, payload);
}

Result<Payload> decode(const Event& event) {
    if (event.damaged) {
        return Error{translatable("its stored bytes are damaged")};
    }
    if (event.header.format > formatVersion) {
        return Error{translatable("it is in a newer format")};
    }
    try {
        auto payload = decodeKind(event);
        if (const auto* revision = payload ? std::get_if<PlanRevision>(&*payload) : nullptr) {
            checkUnique(revision->links);
        }
        if (payload && !std::ranges::all_of(evidenceOf(*payload), isHash)) {
            return Error{translatable("it names evidence by something other than a hash")};
        }
        return payload;
    } catch (const Failure& failure) {
        return Error{fmt::format(translatable("its payload is malformed: {}"), failure.what())};
    }
}

} // namespace ferrule::record
