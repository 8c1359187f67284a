#include "record/json_fields.h"
#include "record/link_state.h"

namespace ferrule::record {

FERRULE_JSON_FIELDS(FaceState, {
    field("status", it.status);
    field.optional("inspection", it.inspection);
    field.optional("cleanings", it.cleanings);
    field.optional("freshly_cleaned", it.freshlyCleaned);
})

FERRULE_JSON_FIELDS(EndState, {
    field.optional("plug", it.plug);
    field.optional("port", it.port);
    field.optional("parts", it.parts);
})

FERRULE_JSON_FIELDS(CableState, {
    field("ends", it.ends);
    field.optional("part", it.part);
    field.optional("flags", it.flags);
})

FERRULE_JSON_FIELDS(LinkState, {
    field("cables", it.cables);
    field.optional("level", it.level);
})

} // namespace ferrule::record
