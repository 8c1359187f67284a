#include "record/policy.h"

#include "core/text.h"
#include "record/json_fields.h"

namespace ferrule::record {
namespace {

bool isAll(const Link& link, FiberMode mode) {
    return std::ranges::all_of(link.cables,
                               [&](const Cable& it) { return it.ends.front().type.mode == mode; });
}

/// A profile's ID, with its file if it is the site's own.
std::pair<std::string, std::string> limitsFor(const FaceType& type, const Policy& policy) {
    const auto& id = policy.profileFor(type);
    const auto own = policy.ownProfiles.find(id);
    return {id, own == policy.ownProfiles.end() ? "" : own->second};
}

/// Without what does not bear on this link.
LinkPolicy partFor(const Link& link, LinkPolicy policy) {
    policy.multimode = policy.singleMode = ClassPolicy(policy.classOf(link));
    ModuleTypes modules;
    std::map<Connector, std::vector<int>> litPositions;
    for (const auto& cable : link.cables) {
        for (const auto& end : cable.ends) {
            litPositions[end.type.connector] = policy.positionsOf(end.type.connector);
            if (const auto* module = moduleTypeOf(end.module, policy.modules)) {
                modules.push_back(*module);
            }
        }
    }
    policy.modules = std::move(modules);
    policy.litPositions = std::move(litPositions);
    if (std::ranges::none_of(link.cables, [](const Cable& it) { return it.polarity.empty(); })) {
        policy.defaultPolarity.clear();
    }
    return policy;
}

} // namespace

const ClassPolicy& LinkPolicy::classOf(const Link& link) const {
    return isAll(link, FiberMode::Multi) ? multimode : singleMode;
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

bool Policy::judgesAsDoes(const Policy& other) const {
    const auto judging = [](const Policy& it) {
        return std::tie(it.links, it.portFaces, it.multimodeProfile, it.singleModeProfile,
                        it.singleModeAngledProfile, it.ownProfiles);
    };
    return judging(*this) == judging(other);
}

bool Policy::judgesAsDoes(const Policy& other, const Link& link) const {
    if (judgesAsDoes(other)) {
        return true;
    }
    for (const auto& cable : link.cables) {
        for (const auto& end : cable.ends) {
            if (limitsFor(end.type, *this) != limitsFor(end.type, other)) {
                return false;
            }
        }
    }
    return portFaces == other.portFaces && partFor(link, links) == partFor(link, other.links);
}

FERRULE_JSON_FIELDS(ClassPolicy, {
    field("installed", it.installed);
    field("validated", it.validated);
    field.optional("budget_db", it.budgetDb);
    field.optional("reflectance_db", it.reflectanceDb);
})

FERRULE_JSON_FIELDS(TraceLimits, {
    field("event_loss_db", it.eventLossDb);
    field("length_percent", it.lengthPercent);
    field("every_fiber", it.everyFiber);
    field("sums_total", it.sumsTotal);
})

FERRULE_JSON_FIELDS(CounterLimits, {
    field("effective_ber", it.effectiveBer);
    field("raw_ber", it.rawBer);
    field("lane_spread_db", it.laneSpreadDb);
    field("needs_neighbor", it.needsNeighbor);
    field.optional("symbol_ber", it.symbolBer);
})

FERRULE_JSON_FIELDS(PlanDefaults, {
    field.optional("connector", it.connector);
    field.optional("polish", it.polish);
    field.optional("fiber", it.fiber);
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
    field.defaulted("traces", it.links.traces);
    field.defaulted("counters", it.links.counters);
    field.defaulted("factory_loss_db", it.links.factoryLossDb);
    field.optional("connector_limits", it.links.connectorLimits);
    field.optional("modules", it.links.modules);
    field.optional("wirings", it.links.wirings);
    field.optional("plan_defaults", it.planDefaults);
    field.optional("launch_cord_m", it.launchCordM);
    field.optional("tail_cord_m", it.tailCordM);
    field.defaulted("reference_minutes", it.referenceMinutes);
    field.defaulted("meter_calibration_days", it.meterCalibrationDays);
})

} // namespace ferrule::record
