#include "record/plan.h"

#include "core/text.h"
#include "record/crypto.h"
#include "record/json_fields.h"

#include <unordered_set>

namespace ferrule::record {

const End* Cable::end(std::string_view name) const {
    const auto found = std::ranges::find(ends, name, &End::name);
    return found == ends.end() ? nullptr : &*found;
}

bool fits(const Part& module, const End& end) {
    return module.number.empty() || end.module.empty() || upperCase(module.number) == upperCase(end.module);
}

std::string partKey(const std::string& serial) {
    return "part-" + sha256(upperCase(serial)).substr(0, 20);
}

bool isPartKey(const std::string& cableKey) {
    return cableKey.starts_with("part-");
}

Link unplannedLink(const std::string& cableKey, const std::string& label, FaceType type) {
    Cable cable{cableKey, label};
    for (const char* name : {"A", "B"}) {
        cable.ends.push_back({cableKey + "." + name, name, {}, type, {}, positionsOf(type.connector)});
    }
    return {"unplanned:" + cableKey, label, {}, {cable}, false};
}

void checkUnique(const Plan& plan) {
    std::unordered_set<std::string> seen;
    const auto once = [&](const std::string& what, const std::string& name) {
        if (!seen.insert(what + name).second) {
            throw Failure("the plan has " + what + name + " twice");
        }
    };
    for (const auto& link : plan) {
        if (!link.planned || link.key.starts_with("unplanned:") || link.cables.empty()) {
            throw Failure("the plan's link " + link.label + " is empty or not planned");
        }
        once("link key ", link.key);
        for (const auto& cable : link.cables) {
            if (cable.ends.size() < 2 || isPartKey(cable.key)) {
                throw Failure("the plan's cable " + cable.label + " lacks an end, or has a part's key");
            }
            once("cable key ", cable.key);
            once("label ", cable.label);
            for (const auto& end : cable.ends) {
                once("end key ", end.key);
            }
        }
    }
}

FERRULE_JSON_FIELDS(Place, {
    field.optional("hall", it.hall);
    field.optional("cabinet", it.cabinet);
    field.optional("rack_unit", it.rackUnit);
    field.optional("device", it.device);
    field.optional("port", it.port);
})

FERRULE_JSON_FIELDS(FaceType, {
    field("connector", it.connector);
    field.optional("polish", it.polish);
    field.optional("mode", it.mode);
})

FERRULE_JSON_FIELDS(End, {
    field("key", it.key);
    field("name", it.name);
    field.optional("place", it.place);
    field("type", it.type);
    field.optional("pinned", it.pinned);
    field("positions", it.positions);
    field.optional("module", it.module);
})

FERRULE_JSON_FIELDS(Cable, {
    field("key", it.key);
    field("label", it.label);
    field.optional("fiber", it.fiber);
    field.optional("polarity", it.polarity);
    field.optional("length_m", it.lengthM);
    field("ends", it.ends);
})

FERRULE_JSON_FIELDS(Link, {
    field("key", it.key);
    field("label", it.label);
    field.optional("speed_gbps", it.speedGbps);
    field("cables", it.cables);
    field("planned", it.planned);
    field.optional("lacks_cable", it.lacksCable);
})

FERRULE_JSON_FIELDS(Part, {
    field("kind", it.kind);
    field.optional("number", it.number);
    field.optional("serial", it.serial);
    field.optional("lot", it.lot);
})

} // namespace ferrule::record
