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

double LinkPolicy::reflectanceDbOf(const Link& link) const {
    constexpr double ofMultimode = -20;
    constexpr double ofSingleMode = -35;
    return classOf(link).reflectanceDb.value_or(isAll(link, FiberMode::Multi) ? ofMultimode : ofSingleMode);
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
    field.optional("plan_defaults", it.planDefaults);
    field.optional("launch_cord_m", it.launchCordM);
    field.optional("tail_cord_m", it.tailCordM);
    field.defaulted("reference_minutes", it.referenceMinutes);
    field.defaulted("meter_calibration_days", it.meterCalibrationDays);
})

} // namespace ferrule::record
