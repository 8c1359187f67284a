#include "workflow/imports/cable_drafts.h"

#include "core/say.h"
#include "core/text.h"
#include "record/model/port_names.h"
#include "workflow/imports/jackets.h"

#include <unordered_map>
#include <unordered_set>

namespace ferrule::workflow {
namespace {

using formats::ScheduleRow;

/// The only plug that fits the row's modules, if they take a duplex one. Modules for parallel fibers come
/// with several kinds of plug.
std::optional<Connector> connectorOfModules(const ScheduleRow& row, const record::LinkPolicy& policy) {
    for (const auto& end : row.ends) {
        const auto* module = record::moduleTypeOf(end.module, policy.modules);
        if (module != nullptr && module->connectors.size() == 1 && isDuplex(module->connectors.front())) {
            return module->connectors.front();
        }
    }
    return std::nullopt;
}

record::End endOfRow(const ScheduleRow& row, std::size_t side, const PlanContext& context) {
    const auto& end = row.ends.at(side);
    const auto& cell = end.plug;
    const auto& defaults = context.defaults;
    auto connector = cell.connector ? cell.connector : defaults.connector;
    if (!connector) {
        connector = connectorOfModules(row, context.policy).value_or(Connector::Mpo12);
    }
    record::End made{.name = side == 0 ? "A" : "B",
                     .place = {end.hall, end.cabinet, end.rackUnit, end.device, end.port, end.slot},
                     .type = {*connector},
                     .positions = fibersOf(*connector),
                     .module = end.module,
                     .label = end.label};
    if (hasEndface(*connector)) {
        const bool takesFiber = row.fiber.empty() && !defaults.fiber.empty();
        made.type.polish = cell.polish ? cell.polish : defaults.polish;
        made.type.mode = takesFiber ? formats::parseFiberMode(defaults.fiber) : row.mode;
        made.pinned = cell.pinned;
    }
    return made;
}

/// Where the rows of one cable differ in a detail, it keeps every value.
void addDetails(const ScheduleRow& row, std::vector<record::Detail>& details) {
    for (const auto& [name, value] : row.details) {
        const auto known = std::ranges::find(details, name, &record::Detail::name);
        if (known == details.end()) {
            details.push_back({name, value});
        } else if (("; " + known->value + "; ").find("; " + value + "; ") == std::string::npos) {
            known->value += "; " + value;
        }
    }
}

/// Gives a cable of several rows its ends, named A or A1, A2 and so on, and likewise B.
void addBranches(const RowsOfLeg& rows, const PlanContext& context, record::Cable& cable) {
    std::array<std::map<std::string, std::size_t>, 2> numbers;
    std::array<std::vector<record::End>, 2> ends;
    for (const auto* row : rows) {
        for (const std::size_t side : {0, 1}) {
            if (numbers.at(side).try_emplace(plugOf(*row, side), ends.at(side).size()).second) {
                ends.at(side).push_back(endOfRow(*row, side, context));
            }
        }
    }
    for (auto& side : ends) {
        for (std::size_t index = 0; index < side.size(); ++index) {
            side[index].name += side.size() > 1 ? std::to_string(index + 1) : "";
            cable.ends.push_back(side[index]);
        }
    }
    const bool isShuffle =
        (ends[0].size() > 1 && ends[1].size() > 1) || !rows.front()->ends[0].plugName.empty();
    for (const auto* row : isShuffle ? rows : RowsOfLeg{}) {
        const auto nameAt = [&](std::size_t side) {
            return ends.at(side)[numbers.at(side).at(plugOf(*row, side))].name;
        };
        const auto portAt = [&](std::size_t side) {
            return joined({row->ends.at(side).slot, row->ends.at(side).port}, "/");
        };
        cable.routes.push_back({nameAt(0), portAt(0), nameAt(1), portAt(1)});
    }
}

CableDraft draftOf(std::span<const ScheduleRow* const> rows, const PlanContext& context) {
    const auto& row = *rows.front();
    record::Cable cable{.label = row.cable,
                        .fiber = row.fiber,
                        .polarity = row.polarity,
                        .lengthM = row.lengthM,
                        .namedAfterPorts = row.cable.empty()};
    if (rows.size() == 1) {
        cable.ends.reserve(2);
        cable.ends.push_back(endOfRow(row, 0, context));
        cable.ends.push_back(endOfRow(row, 1, context));
    } else {
        addBranches({rows.begin(), rows.end()}, context, cable);
    }
    if (cable.fiber.empty() && hasEndface(cable.ends.front().type.connector)) {
        cable.fiber = context.defaults.fiber;
    }
    for (const auto* each : rows) {
        addDetails(*each, cable.details);
    }
    // Moving a column in the sheet must not change the plan.
    std::ranges::sort(cable.details);
    return {std::move(cable), &row};
}

/// "leaf-01:7/node-3:ocp-1", as TIA-606-B writes a cable.
std::string nameFromPorts(const record::Cable& cable, bool withCabinets) {
    std::vector<std::string> sides;
    for (const auto& end : cable.ends) {
        const auto& place = end.place;
        sides.push_back(joined({joined({withCabinets ? place.cabinet : "", place.device}, "."),
                                joined({place.slot, place.port}, "-")},
                               ":"));
    }
    constexpr std::size_t roomForNumber = 12;
    return trimmed(cutOnCharacter(joined(sides, "/"), longestName - roomForNumber));
}

/// The labels that are taken, in the form in which they are compared.
class Labels {
public:
    explicit Labels(const std::vector<ScheduleRow>& rows) : rows_(rows) {}

    /// Returns the name, with a number after it if it is taken, and takes that.
    std::string take(const std::string& name) {
        if (taken_.empty()) {
            std::ranges::transform(rows_, std::inserter(taken_, taken_.end()),
                                   [](const ScheduleRow& it) { return folded(it.cable); });
        }
        auto label = name;
        while (!taken_.insert(folded(label)).second) {
            label = fmt::format("{} #{}", name, ++repeats_.try_emplace(name, 1).first->second);
        }
        return label;
    }

private:
    const std::vector<ScheduleRow>& rows_;
    std::unordered_set<std::string> taken_; ///< Filled on first use, as most schedules name every cable.
    std::unordered_map<std::string, int> repeats_;
};

/// A name does not depend on the rows' order, unless two rows are alike in everything.
void nameAfterPorts(std::vector<CableDraft>& drafts, Labels& labels) {
    std::unordered_map<std::string, int> counts;
    for (auto& [cable, row] : drafts) {
        if (cable.namedAfterPorts) {
            cable.label = nameFromPorts(cable, false);
            ++counts[folded(cable.label)];
        }
    }
    for (auto& [cable, row] : drafts) {
        if (cable.namedAfterPorts) {
            cable.label =
                labels.take(counts[folded(cable.label)] > 1 ? nameFromPorts(cable, true) : cable.label);
        }
    }
}

void addTrunk(const Jacket& jacket, const PlanContext& context, Labels& labels,
              std::vector<CableDraft>& drafts) {
    const auto first = drafts.size();
    for (const auto& leg : jacket.legs) {
        drafts.push_back(draftOf(leg, context));
    }
    const auto& cable = drafts[first].cable;
    const auto trunk = cable.namedAfterPorts ? labels.take(nameFromPorts(cable, false)) : cable.label;
    constexpr std::size_t roomForLeg = 12;
    const auto stem = cutOnCharacter(trunk, longestName - roomForLeg);
    for (std::size_t index = 0; index < jacket.legs.size(); ++index) {
        auto& leg = drafts[first + index].cable;
        leg.trunk = trunk;
        leg.leg = jacket.legNumbers[index];
        leg.label = labels.take(fmt::format("{}-L{}", stem, leg.leg));
        leg.namedAfterPorts = false;
    }
}

void addStray(const ScheduleRow& row, const ScheduleRow& first, const PlanContext& context,
              formats::Schedule& schedule, std::vector<CableDraft>& drafts) {
    if (answerTo(context.newAnswers, question::repeatedId) == choice::separate) {
        auto& cable = drafts.emplace_back(draftOf(std::array{&row}, context)).cable;
        cable.namedAfterPorts = true;
        cable.details.push_back({"Repeated ID", row.cable});
        return;
    }
    auto& leftOut = schedule.leftOut.emplace_back(row);
    leftOut.cause = formats::LeftOutCause::RepeatedId;
    leftOut.whyLeftOut =
        say("Cable ID '{}' is already in {}. The row was left out", row.cable, placeOf(first, row));
    schedule.report(row, leftOut.whyLeftOut);
}

void reportGuessedConnector(formats::Schedule& schedule, const PlanContext& context) {
    const auto guessed = std::ranges::find_if(schedule.rows, [&](const ScheduleRow& row) {
        return !(row.ends[0].plug.connector && row.ends[1].plug.connector) &&
               !connectorOfModules(row, context.policy);
    });
    if (guessed != schedule.rows.end() && !context.defaults.connector) {
        schedule.report(*guessed,
                        say("No connector or fiber count is given. This row and any like it are taken to "
                            "be MPO-12, as the job has no default"));
    }
}

} // namespace

std::string placeOf(const ScheduleRow& row, const ScheduleRow& from) {
    return formats::placeOfRow(row.number, row.sheet == from.sheet ? "" : row.sheet);
}

bool namesModules(const formats::Schedule& schedule) {
    return std::ranges::any_of(schedule.rows, [](const ScheduleRow& it) {
        return !it.ends[0].module.empty() || !it.ends[1].module.empty();
    });
}

std::vector<CableDraft> draftCables(formats::Schedule& schedule, const PlanContext& context) {
    reportGuessedConnector(schedule, context);
    std::vector<CableDraft> drafts;
    drafts.reserve(schedule.rows.size());
    Labels labels(schedule.rows);
    const bool hasModules = namesModules(schedule);
    for (const auto& rows : rowsByCableId(schedule.rows)) {
        if (rows.size() == 1) {
            drafts.push_back(draftOf(rows, context));
            continue;
        }
        const auto jacket = jacketOf(rows, hasModules, context);
        if (jacket.legs.size() == 1) {
            drafts.push_back(draftOf(jacket.legs.front(), context));
        } else {
            addTrunk(jacket, context, labels, drafts);
        }
        for (const auto* row : jacket.repeats) {
            schedule.report(
                *row, say("Cable ID '{}' is already in {}, between the same ports. The row was left out",
                          row->cable, placeOf(*rows.front(), *row)));
        }
        for (const auto* row : jacket.strays) {
            addStray(*row, *rows.front(), context, schedule, drafts);
        }
    }
    nameAfterPorts(drafts, labels);
    return drafts;
}

} // namespace ferrule::workflow
