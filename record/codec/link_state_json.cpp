#include "record/codec/field_streamer.h"
#include "record/rules/link_state.h"

// Fields are in the order of the alphabet, as they are in the dictionary that packs them.
namespace ferrule::record {

FERRULE_STREAMED_FIELDS(FaceState, {
    field.optional("at_wrong_port", it.isAtWrongPort);
    field.optional("cleanings", it.cleanings);
    field.optional("concern", it.concern);
    field.optional("excepted", it.excepted);
    field.optional("ferrules", it.ferrules);
    field.optional("first_scope", it.firstScope);
    field.optional("freshly_cleaned", it.freshlyCleaned);
    field.optional("freshly_wet", it.freshlyWet);
    field.optional("inspection", it.inspection);
    field.optional("inspector", it.inspector);
    field.optional("lacks_report", it.lacksReport);
    field.optional("mated_fresh", it.matedFresh);
    field.optional("mating", it.mating);
    field.optional("moved_from", it.movedFrom);
    field.optional("owner", it.owner);
    field.optional("passed_before", it.passedBefore);
    field.optional("passed_first_time", it.passedFirstTime);
    field.optional("permit", it.permit);
    field.optional("reopened", it.isReopened);
    field.optional("seconds", it.seconds);
    field.optional("seen_at", it.seenQuarterHour);
    field.optional("skipped", it.skipped);
    field("status", it.status);
    field.optional("unheeded_fail", it.hasUnauthorizedFail);
})

FERRULE_STREAMED_FIELDS(EndState, {
    field.optional("parts", it.parts);
    field.optional("plug", it.plug);
    field.optional("port", it.port);
})

FERRULE_STREAMED_FIELDS(FirstLook, {
    field.optional("device", it.device);
    field.optional("end", it.end);
    field.optional("lot", it.lot);
    field("passed", it.passed);
    field.optional("scope", it.scope);
})

FERRULE_STREAMED_FIELDS(CableState, {
    field("ends", it.ends);
    field.optional("first_looks", it.firstLooks);
    field.optional("flags", it.flags);
    field.optional("labels", it.labels);
    field.optional("lacks_serial", it.lacksSerial);
    field.optional("part", it.part);
})

FERRULE_STREAMED_AND_JSON_FIELDS(Shortfall, {
    field.optional("at_m", it.atM);
    field.optional("end", it.endKey);
    field("kind", it.kind);
    field.optional("lane", it.lane);
    field.optional("leg", it.leg);
    field.optional("limit", it.limit);
    field.optional("position", it.position);
    field.optional("text", it.text);
    field.optional("value", it.value);
})

FERRULE_STREAMED_AND_JSON_FIELDS(TestResult, {
    field.optional("arrivals", it.arrivals);
    field.optional("drift_db", it.driftDb);
    field("events", it.events);
    field.optional("failing", it.failing);
    field.optional("loss_db", it.lossDb);
    field.optional("margin_db", it.marginDb);
    field.optional("missing", it.missing);
    field("outcome", it.outcome);
    field.optional("shortfalls", it.shortfalls);
})

FERRULE_STREAMED_FIELDS(EvidenceUse, {
    field("kind", it.kind);
    field("what", it.what);
    field("where", it.where);
})

FERRULE_STREAMED_FIELDS(LinkState, {
    field("cables", it.cables);
    field.optional("earlier_seals", it.earlierSeals);
    field.optional("evidence", it.evidence);
    field.optional("has_errors", it.hasErrors);
    field.optional("out_of_scope", it.isOutOfScope);
    field.optional("tests", it.tests);
})

std::string jsonOf(const LinkState& state) {
    std::string text;
    write(FieldStreamer{text}, state);
    return text;
}

LinkState linkStateIn(std::string_view text) {
    return parsedAs<LinkState>(text);
}

} // namespace ferrule::record
