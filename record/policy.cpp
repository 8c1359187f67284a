#include "record/policy.h"

#include "core/text.h"
#include "record/json_fields.h"

namespace ferrule::record {
namespace {

bool isAll(const Link& link, FiberMode mode) {
    return std::ranges::all_of(link.cables,
                               [&](const Cable& it) { return it.ends.front().type.mode == mode; });
}

} // namespace

const ClassPolicy& LinkPolicy::classOf(const Link& link) const {
    return isAll(link, FiberMode::Multi) ? multimode : singleMode;
}

double LinkPolicy::budgetDbOf(const Link& link) const {
    constexpr double dr4 = 3.0;
    constexpr double sr4OnOm4 = 1.8;
    constexpr double sr4OnOm3 = 1.7; // The strictest, so also for a fiber that is not known.
    const bool isOm4 = std::ranges::all_of(link.cables, [](const Cable& cable) {
        const auto fiber = upperCase(cable.fiber);
        return fiber.starts_with("OM4") || fiber.starts_with("OM5");
    });
    const double multimodeDb = isOm4 ? sr4OnOm4 : sr4OnOm3;
    return classOf(link).budgetDb.value_or(isAll(link, FiberMode::Single) ? dr4 : multimodeDb);
}

std::vector<int> LinkPolicy::positionsOf(Connector connector) const {
    auto all = ferrule::positionsOf(connector);
    const auto lit = litPositions.find(connector);
    if (lit == litPositions.end()) {
        return all;
    }
    auto chosen = all;
    std::erase_if(chosen, [&](int position) { return std::ranges::count(lit->second, position) == 0; });
    return chosen.empty() ? all : chosen;
}

const std::string& Policy::profileFor(const FaceType& type) const {
    if (type.mode == FiberMode::Multi) {
        return multimodeProfile;
    }
    return type.polish == Polish::Angled ? singleModeAngledProfile : singleModeProfile;
}

FERRULE_JSON_FIELDS(ClassPolicy, {
    field("installed", it.installed);
    field("validated", it.validated);
    field.optional("budget_db", it.budgetDb);
})

FERRULE_JSON_FIELDS(Policy, {
    field("allowed_cleanings", it.allowedCleanings);
    field("profile_sm_pc", it.singleModeProfile);
    field("profile_sm_apc", it.singleModeAngledProfile);
    field("profile_mm", it.multimodeProfile);
    field("default_type", it.defaultType);
    field.optional("own_profiles", it.ownProfiles);
    field.optional("inspect_first", it.inspectFirst);
    field.optional("wet_cleaning", it.wetCleaning);
    field.optional("port_faces", it.portFaces);
    field.optional("outside_verdicts", it.outsideVerdicts);
    field.defaulted("mating_minutes", it.matingMinutes);
    field.defaulted("idle_minutes", it.idleMinutes);
    field.defaulted("mm", it.links.multimode);
    field.defaulted("sm", it.links.singleMode);
    field.defaulted("default_polarity", it.links.defaultPolarity);
    field.defaulted("counters_apart_minutes", it.links.countersApartMinutes);
    field.optional("lit_positions", it.links.litPositions);
})

} // namespace ferrule::record
