#include "workflow/actions/settings.h"

#include "core/grade.h"
#include "core/say.h"
#include "core/text.h"
#include "formats/table/cell_values.h"
#include "imaging/grade/profile.h"
#include "workflow/actions/job_details.h"

#include <algorithm>
#include <charconv>
#include <cmath>

namespace ferrule::workflow {
namespace {

using Texts = std::vector<std::string>;

void requireOneOf(const Texts& choices, const std::string& value) {
    if (std::ranges::count(choices, value) == 0) {
        throw Failure(say("'{}' is not one of {}", value, joined(choices, ", ")));
    }
}

/// A setting that takes only its choices. `set` is not called with anything else.
Setting fromChoices(const char* name, const std::string& title, const std::string& value,
                    const Texts& choices, const std::function<void(const std::string&)>& set) {
    return {.name = name,
            .title = title,
            .value = value,
            .choices = choices,
            .set = [choices, set](const std::string& text) {
                requireOneOf(choices, text);
                set(text);
            }};
}

Setting yesOrNo(const char* name, const std::string& title, bool& value) {
    return fromChoices(name, title, value ? "yes" : "no", {"no", "yes"},
                       [&value](const std::string& text) { value = text == "yes"; });
}

Setting count(const char* name, const std::string& title, int& value, int most, Texts usual) {
    return {
        .name = name,
        .title = title,
        .value = std::to_string(value),
        .choices = std::move(usual),
        .isNumber = true,
        .set = [&value, most, name](const std::string& text) { value = wholeNumberIn(text, 1, most, name); }};
}

Setting oneOf(const char* name, const std::string& title, std::string& value, const Texts& choices) {
    return fromChoices(name, title, value, choices, [&value](const std::string& text) { value = text; });
}

/// Any number of the choices, separated by commas, or "none".
template <typename Enum>
Setting severalOf(const char* name, const std::string& title, std::set<Enum>& value, const Texts& choices) {
    Texts names;
    std::ranges::transform(value, std::back_inserter(names), nameOf<Enum>);
    return {.name = name,
            .title = title,
            .value = names.empty() ? "none" : joined(names, ","),
            .choices = choices,
            .isList = true,
            .set = [&value, choices](const std::string& text) {
                value.clear();
                for (const auto& choice : text == "none" ? Texts{} : splitAt(lowerCase(text), ',')) {
                    requireOneOf(choices, choice);
                    value.insert(*named<Enum>(choice));
                }
            }};
}

Setting tests(const char* name, const std::string& title, std::set<record::Test>& value) {
    return severalOf(name, title, value, {"continuity", "polarity", "loss", "otdr", "counters"});
}

Setting number(const char* name, const std::string& title, double& value, double least, double most,
               Texts usual) {
    return {.name = name,
            .title = title,
            .value = fmt::format("{}", value),
            .choices = std::move(usual),
            .isNumber = true,
            .set = [&value, least, most, name](const std::string& text) {
                value = numberIn(text, least, most, name);
            }};
}

/// If the first usual value is a word, such as "none" or "auto", choosing it calls `set` with no rate.
Setting rate(const char* name, const std::string& title, std::optional<double> value, Texts usual,
             std::function<void(std::optional<double>)> set) {
    const std::string unset = formats::parseDecimal(usual.front()) ? "" : usual.front();
    return {.name = name,
            .title = title,
            .value = value ? fmt::format("{:g}", *value) : unset,
            .choices = std::move(usual),
            .set = [name, unset, set = std::move(set)](const std::string& text) {
                const auto parsed = formats::parseDecimal(text);
                if (!(parsed > 0 && parsed < 1) && (unset.empty() || text != unset)) {
                    throw Failure(say("{}: '{}' is no rate such as 1e-12", name, text));
                }
                set(parsed);
            }};
}

template <NamedEnum Enum>
Setting orNone(const char* name, const std::string& title, std::optional<Enum>& value) {
    Texts choices{"none"};
    std::ranges::transform(namesOf(Enum{}), std::back_inserter(choices),
                           [](const auto& it) { return std::string(it.second); });
    return fromChoices(name, title, value ? nameOf(*value) : "none", choices,
                       [&value](const std::string& text) { value = named<Enum>(text); });
}

Setting fiber(const char* name, const std::string& title, std::string& value) {
    return fromChoices(name, title, value.empty() ? "none" : value, {"none", "OM3", "OM4", "OM5", "OS2"},
                       [&value](const std::string& text) { value = text == "none" ? "" : text; });
}

Setting orAuto(const char* name, const std::string& title, std::optional<double>& value, double least,
               double most, Texts usual = {"auto"}) {
    return {.name = name,
            .title = title,
            .value = value ? fmt::format("{}", *value) : "auto",
            .choices = std::move(usual),
            .isNumber = true,
            .set = [&value, least, most, name](const std::string& text) {
                value = text == "auto" ? std::nullopt : std::optional(numberIn(text, least, most, name));
            }};
}

Setting lit(Connector connector, record::LinkPolicy& policy, Texts usual) {
    Texts runs;
    if (policy.litPositions.contains(connector)) {
        for (auto run : splitAt(describePositions(policy.litPositions.at(connector)), ',')) {
            const auto dash = run.find("–");
            runs.push_back(dash == std::string::npos ? run
                                                     : run.replace(dash, std::string_view("–").size(), "-"));
        }
    }
    return {.name = "lit_" + nameOf(connector),
            .title = say("{} positions to grade", displayName(connector)),
            .value = runs.empty() ? "all" : joined(runs, ","),
            .choices = std::move(usual),
            .set = [&policy, connector](const std::string& text) {
                policy.litPositions.erase(connector);
                if (text == "all") {
                    return;
                }
                const auto positions = positionsIn(text);
                if (!std::ranges::includes(positionsOf(connector), positions)) {
                    throw Failure(say("{} has no fiber at some of {}", displayName(connector), text));
                }
                policy.litPositions[connector] = positions;
            }};
}

Setting outOfScope(std::set<Connector>& value) {
    Texts choices;
    for (const auto& [connector, name] : namesOf(Connector{})) {
        if (!hasEndface(connector)) {
            choices.emplace_back(name);
        }
    }
    return severalOf("out_of_scope", say("Cables that are not this job's work"), value, choices);
}

/// One setting for each connector whose every hole holds one of several fibers.
void addLitPositions(record::LinkPolicy& policy, std::vector<Setting>& settings) {
    const std::map<int, std::string> usualByHoles{{12, "1-4,9-12"}, {16, "1-4,13-16"}, {24, "2-11,14-23"}};
    for (const auto& entry : namesOf(Connector{})) {
        const auto connector = entry.first;
        if (connector->layout.holes() == 1 || connector->emptyMiddleHoles > 0) {
            continue;
        }
        Texts usual{"all"};
        if (const auto found = usualByHoles.find(connector->layout.holes()); found != usualByHoles.end()) {
            usual.push_back(found->second);
        }
        settings.push_back(lit(connector, policy, std::move(usual)));
    }
}

Setting connectorLimits(record::ConnectorLimits& value) {
    return fromChoices("connector_limits", say("Whose limits for connectors"), nameOf(value),
                       {"field", "nvidia"},
                       [&value](const std::string& text) { value = *named<record::ConnectorLimits>(text); });
}

/// Wirings are separated by semicolons. Each is a name, a colon, and the position where each hole's fiber
/// arrives.
Setting wirings(std::map<std::string, std::vector<int>>& value) {
    Texts all;
    for (const auto& [name, arrivals] : value) {
        Texts numbers;
        std::ranges::transform(arrivals, std::back_inserter(numbers),
                               [](int it) { return std::to_string(it); });
        all.push_back(name + ":" + joined(numbers, ","));
    }
    return {.name = "wirings",
            .title = say("The job's own wirings"),
            .value = all.empty() ? "none" : joined(all, ";"),
            .choices = {"none"},
            .set = [&value](const std::string& text) {
                constexpr int mostPositions = 32;
                value.clear();
                for (const auto& wiring : text == "none" ? Texts{} : splitAt(text, ';')) {
                    const auto parts = splitAt(wiring, ':');
                    if (parts.size() != 2 || !isName(parts.front()) || value.contains(parts.front())) {
                        throw Failure(say("wirings: '{}' is no new name with where each fiber arrives, such "
                                          "as pairs:2,1,4,3,6,5,8,7,10,9,12,11",
                                          wiring));
                    }
                    for (const auto& arrival : splitAt(parts.back(), ',')) {
                        value[parts.front()].push_back(wholeNumberIn(arrival, 0, mostPositions, "wirings"));
                    }
                    constexpr std::array holes{12U, 16U, 24U, 32U};
                    if (std::ranges::count(holes, value[parts.front()].size()) == 0) {
                        throw Failure(say("wirings: '{}' needs a number for each of the ferrule's 12, 16, 24 "
                                          "or 32 holes, with 0 for an empty one",
                                          parts.front()));
                    }
                }
            }};
}

} // namespace

std::vector<Setting> settingsOf(record::Policy& policy) {
    constexpr int aWeek = 7 * 24 * 60;
    auto profiles = imaging::shippedProfileIds();
    std::ranges::transform(policy.ownProfiles, std::back_inserter(profiles),
                           [](const auto& it) { return it.first; });
    auto& links = policy.links;
    std::vector settings{
        yesOrNo("inspect_first", say("Inspect before cleaning"), policy.inspectFirst),
        yesOrNo("wet_cleaning", say("Wet cleaning allowed"), policy.wetCleaning),
        count("allowed_cleanings", say("Cleanings before a hold"), policy.allowedCleanings, 20,
              {"2", "3", "5"}),
        count("mating_minutes", say("Minutes from pass to mating"), policy.matingMinutes, aWeek,
              {"5", "10", "30"}),
        yesOrNo("port_faces", say("Inspect port faces too"), policy.portFaces),
        yesOrNo("outside_verdicts", say("Verdicts from another scope or probe"), policy.outsideVerdicts),
        yesOrNo("probe_verdicts", say("Probes with their own verdict"), policy.probeVerdicts),
        count("idle_minutes", say("Idle minutes before the lock"), policy.idleMinutes, 480,
              {"5", "10", "30"}),
        oneOf("profile_mm", say("Limits for multimode"), policy.multimodeProfile, profiles),
        oneOf("profile_sm_apc", say("Limits for single-mode APC"), policy.singleModeAngledProfile, profiles),
        oneOf("profile_sm_pc", say("Limits for single-mode PC"), policy.singleModeProfile, profiles),
        outOfScope(policy.outOfScope),
        tests("l3_mm", say("L3 tests, multimode"), links.multimode.installed),
        tests("l3_sm", say("L3 tests, single-mode"), links.singleMode.installed),
        tests("l4_mm", say("L4 tests, multimode"), links.multimode.validated),
        tests("l4_sm", say("L4 tests, single-mode"), links.singleMode.validated),
        orAuto("budget_mm", say("Loss budget in dB, multimode"), links.multimode.budgetDb, 0.1, 40),
        orAuto("budget_sm", say("Loss budget in dB, single-mode"), links.singleMode.budgetDb, 0.1, 40),
        oneOf("polarity", say("Polarity where none is planned"), links.defaultPolarity, {"A", "B", "C"}),
        wirings(links.wirings),
        connectorLimits(links.connectorLimits),
        count("counters_minutes", say("Minutes between counter readings"), links.countersApartMinutes, aWeek,
              {"15", "60", "1440"}),
        count("reference_minutes", say("Minutes that a meter's reference lasts"), policy.referenceMinutes,
              aWeek, {"30", "120", "480"}),
        count("meter_days", say("Days that a meter's calibration lasts"), policy.meterCalibrationDays, 3650,
              {"365", "730"}),
        rate("effective_ber", say("Most bit errors after correction"), links.counters.effectiveBer,
             {"1e-12", "1e-13", "1e-15"},
             [&links](std::optional<double> it) { links.counters.effectiveBer = *it; }),
        rate("symbol_ber", say("Most symbol errors"), links.counters.symbolBer, {"auto", "1e-15", "1e-12"},
             [&links](std::optional<double> it) { links.counters.symbolBer = it; }),
        rate("raw_ber", say("Most raw bit errors"), links.counters.rawBer,
             {"none", "1e-05", "1e-06", "1e-07"},
             [&links](std::optional<double> it) { links.counters.rawBer = it; }),
        number("lane_spread_db", say("Most dB under the best lane"), links.counters.laneSpreadDb, 0.1, 40,
               {"2", "3", "5"}),
        yesOrNo("needs_neighbor", say("Counters must name the neighbor"), links.counters.needsNeighbor),
        number("factory_loss_db", say("Most factory loss in dB"), links.factoryLossDb, 0.05, 40,
               {"0.5", "0.7", "1.5"}),
        number("event_loss_db", say("OTDR: most loss of an event in dB"), links.traces.eventLossDb, 0.01, 40,
               {"0.35", "0.5", "0.75"}),
        orAuto("reflectance_mm", say("OTDR: most reflectance, multimode"), links.multimode.reflectanceDb, -90,
               -1, {"auto", "-35", "-45"}),
        orAuto("reflectance_sm", say("OTDR: most reflectance, single-mode"), links.singleMode.reflectanceDb,
               -90, -1, {"auto", "-45", "-55"}),
        count("length_percent", say("OTDR: percent that a length may be off"), links.traces.lengthPercent,
              1000, {"5", "10", "25"}),
        number("launch_m", say("OTDR: launch cord in m"), policy.launchCordM, 0, 100'000,
               {"0", "100", "150"}),
        number("tail_m", say("OTDR: tail cord in m"), policy.tailCordM, 0, 100'000, {"0", "100", "150"}),
        yesOrNo("trace_every_fiber", say("OTDR: a trace of every fiber"), links.traces.everyFiber),
        yesOrNo("trace_sums_total", say("OTDR: add up a missing total"), links.traces.sumsTotal),
        orNone("default_connector", say("Connector where a schedule has none"),
               policy.planDefaults.connector),
        orNone("default_polish", say("Polish where a schedule has none"), policy.planDefaults.polish),
        fiber("default_fiber", say("Fiber where a schedule has none"), policy.planDefaults.fiber),
    };
    addLitPositions(links, settings);
    std::ranges::move(documentSettingsOf(policy), std::back_inserter(settings));
    return settings;
}

void changeSetting(record::Policy& policy, const std::string& name, const std::string& value) {
    const auto settings = settingsOf(policy);
    const auto found = std::ranges::find(settings, name, &Setting::name);
    if (found == settings.end()) {
        throw Failure(say("there is no setting '{}'; 'ferrule policy' lists them", name));
    }
    found->set(trimmed(value));
}

double numberIn(const std::string& text, double least, double most, const std::string& what) {
    auto digits = trimmed(text);
    std::ranges::replace(digits, ',', '.');
    double value = 0;
    const auto* end = digits.data() + digits.size();
    const auto parsed = std::from_chars(digits.data(), end, value, std::chars_format::fixed);
    const bool isInRange = value >= least && value <= most; // False for NaN too.
    if (parsed.ec != std::errc{} || parsed.ptr != end || !isInRange) {
        throw Failure(say("{}: '{}' is no number from {} to {}", what, text, least, most));
    }
    return value;
}

int wholeNumberIn(const std::string& text, int least, int most, const std::string& what) {
    if (text.find_first_of(".,") != std::string::npos) {
        throw Failure(say("{}: '{}' is no whole number", what, text));
    }
    return static_cast<int>(numberIn(text, least, most, what));
}

std::vector<std::string> splitAt(const std::string& text, char separator) {
    std::vector<std::string> parts;
    for (std::size_t start = 0; start <= text.size();) {
        const auto end = std::min(text.find(separator, start), text.size());
        parts.push_back(trimmed(text.substr(start, end - start)));
        start = end + 1;
    }
    return parts;
}

std::vector<int> positionsIn(const std::string& text) {
    constexpr int most = 288; // Enough for the largest trunk between two cassettes.
    std::set<int> positions;
    for (const auto& run : splitAt(text, ',')) {
        const auto dash = run.find('-');
        const int first = wholeNumberIn(run.substr(0, dash), 1, most, say("position"));
        const int last = dash == std::string::npos
                             ? first
                             : wholeNumberIn(run.substr(dash + 1), first, most, say("position"));
        for (int position = first; position <= last; ++position) {
            positions.insert(position);
        }
    }
    return {positions.begin(), positions.end()};
}

} // namespace ferrule::workflow
