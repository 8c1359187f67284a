#include "record/codec/field_streamer.h"
#include "record/model/plan.h"

// A link's text goes into its seal, which signatures cite: the order of its fields must never change.
namespace ferrule::record {
namespace {

constexpr std::size_t usualLinkBytes = 1000;

} // namespace

FERRULE_STREAMED_AND_JSON_FIELDS(Place, {
    field.optional("hall", it.hall);
    field.optional("cabinet", it.cabinet);
    field.optional("rack_unit", it.rackUnit);
    field.optional("device", it.device);
    field.optional("port", it.port);
    field.optional("slot", it.slot);
})

FERRULE_STREAMED_AND_JSON_FIELDS(FaceType, {
    field("connector", it.connector);
    field.optional("polish", it.polish);
    field.optional("mode", it.mode);
})

FERRULE_STREAMED_AND_JSON_FIELDS(End, {
    field("key", it.key);
    field("name", it.name);
    field.optional("place", it.place);
    field("type", it.type);
    field.optional("pinned", it.pinned);
    field("positions", it.positions);
    field.optional("module", it.module);
    field.optional("label", it.label);
})

FERRULE_STREAMED_AND_JSON_FIELDS(Route, {
    field("from", it.fromEnd);
    field("from_port", it.fromPort);
    field("to", it.toEnd);
    field("to_port", it.toPort);
})

FERRULE_STREAMED_AND_JSON_FIELDS(Detail, {
    field("name", it.name);
    field("value", it.value);
})

FERRULE_STREAMED_AND_JSON_FIELDS(Cable, {
    field("key", it.key);
    field("label", it.label);
    field.optional("fiber", it.fiber);
    field.optional("polarity", it.polarity);
    field.optional("length_m", it.lengthM);
    field("ends", it.ends);
    field.optional("named_after_ports", it.namedAfterPorts);
    field.optional("trunk", it.trunk);
    field.optional("leg", it.leg);
    field.optional("spare", it.isSpare);
    field.optional("routes", it.routes);
    field.optional("details", it.details);
})

FERRULE_STREAMED_AND_JSON_FIELDS(Link, {
    field("key", it.key);
    field("label", it.label);
    field.optional("speed_gbps", it.speedGbps);
    field("cables", it.cables);
    field("planned", it.planned);
    field.optional("lacks_cable", it.lacksCable);
    field.optional("between_panels", it.isBetweenPanels);
})

FERRULE_STREAMED_AND_JSON_FIELDS(LeftOutRow, {
    field("row", it.row);
    field.optional("cable", it.cable);
    field("ends", it.ends);
    field("why", it.why);
})

FERRULE_STREAMED_AND_JSON_FIELDS(PlanRevision, {
    field("links", it.links);
    field.optional("rows_left_out", it.leftOut);
    field.optional("source", it.source);
})

FERRULE_STREAMED_AND_JSON_FIELDS(Part, {
    field("kind", it.kind);
    field.optional("number", it.number);
    field.optional("serial", it.serial);
    field.optional("lot", it.lot);
})

FERRULE_JSON_FIELDS(NicSlot, {
    field("device", it.device);
    field.optional("slot", it.slot);
    field.optional("port", it.port);
    field.optional("interface", it.interface);
    field.optional("address", it.address);
    field.optional("mac", it.mac);
    field.optional("number", it.number);
    field.optional("serial", it.serial);
})

std::string jsonOf(const Link& link) {
    std::string text;
    text.reserve(usualLinkBytes);
    write(FieldStreamer{text}, link);
    return text;
}

std::string jsonOf(const PlanRevision& revision) {
    std::string text;
    text.reserve(usualLinkBytes * revision.links.size());
    write(FieldStreamer{text}, revision);
    return text;
}

} // namespace ferrule::record
