#include "workflow/imports/twin_rows.h"

#include "core/say.h"
#include "core/text.h"
#include "formats/table/cable_text.h"
#include "record/model/plan.h"

#include <unordered_map>

namespace ferrule::workflow {
namespace {

using formats::ScheduleEnd;
using formats::ScheduleRow;

/// Devices in different cabinets may have one name.
bool mayBeOnePlace(const ScheduleEnd& one, const ScheduleEnd& other) {
    const auto agree = [](const std::string& a, const std::string& b) {
        return a.empty() || b.empty() || folded(a) == folded(b);
    };
    return agree(one.hall, other.hall) && agree(one.cabinet, other.cabinet);
}

bool isSameSpot(const ScheduleEnd& one, const ScheduleEnd& other) {
    return !one.port.empty() && lowerCase(one.port) == lowerCase(other.port) && one.slot == other.slot &&
           lowerCase(one.device) == lowerCase(other.device) && mayBeOnePlace(one, other);
}

std::size_t hashOfPorts(const ScheduleEnd& from, const ScheduleEnd& to) {
    return std::hash<std::string>{}(lowerCase(from.device + from.port + "\n" + to.device + to.port));
}

void fillGaps(const ScheduleEnd& from, ScheduleEnd& end) {
    for (const auto field : {&ScheduleEnd::hall, &ScheduleEnd::cabinet, &ScheduleEnd::rackUnit,
                             &ScheduleEnd::module, &ScheduleEnd::label}) {
        if ((end.*field).empty()) {
            end.*field = from.*field;
        }
    }
    if (!end.plug.connector) {
        end.plug = from.plug;
    }
}

void takeMirror(const ScheduleRow& mirror, ScheduleRow& row, formats::Schedule& schedule) {
    const auto differ = [](const auto& one, const auto& other) { return one && other && one != other; };
    if (differ(row.ends[0].plug.connector, mirror.ends[1].plug.connector) ||
        differ(row.ends[1].plug.connector, mirror.ends[0].plug.connector) || differ(row.mode, mirror.mode) ||
        differ(row.lengthM, mirror.lengthM) || differ(row.speedGbps, mirror.speedGbps)) {
        schedule.report(mirror,
                        say("It is the cable of row {} from its other end, and describes it differently. "
                            "Row {} counts",
                            row.number, row.number));
    }
    fillGaps(mirror.ends[1], row.ends[0]);
    fillGaps(mirror.ends[0], row.ends[1]);
    if (row.cable.empty()) {
        row.cable = mirror.cable;
    } else if (folded(row.cable) != folded(mirror.cable) && row.ends[1].label.empty()) {
        row.ends[1].label = mirror.cable; // Each end then carries the ID of its own row.
    }
}

/// "swp3" of "swp3 Tx". A port that names no direction is returned as it is.
std::string withoutDirection(const std::string& port) {
    const auto end = port.find_last_not_of(")]") + 1;
    const auto start = end < 3 ? 0 : end - 2;
    const auto word = lowerCase(port.substr(start, end - start));
    if (start == 0 || (word != "tx" && word != "rx") ||
        std::isalpha(static_cast<unsigned char>(port[start - 1])) != 0) {
        return port;
    }
    const auto rest = port.substr(0, port.find_last_not_of(" -_/.:([", start - 1) + 1);
    return rest.empty() ? port : rest;
}

/// The ID that two fibers' IDs share: "D7" of "D7-1" and "D7-2". None if they are IDs of their own, as "C-1"
/// and "C-2" are.
std::optional<std::string> sharedId(const std::string& one, const std::string& other) {
    if (folded(one) == folded(other)) {
        return one;
    }
    const auto cut = one.find_last_of("-_./ ");
    if (cut == std::string::npos || one.find_first_of("0123456789") > cut ||
        other.substr(0, cut + 1) != one.substr(0, cut + 1)) {
        return std::nullopt;
    }
    const std::set<std::string> endings{upperCase(one.substr(cut + 1)), upperCase(other.substr(cut + 1))};
    const std::array<std::set<std::string>, 4> ofFibers{{{"1", "2"}, {"01", "02"}, {"A", "B"}, {"TX", "RX"}}};
    return std::ranges::count(ofFibers, endings) > 0 ? std::optional(one.substr(0, cut)) : std::nullopt;
}

bool hasSingleFiberPlugs(const ScheduleRow& row) {
    return std::ranges::all_of(row.ends, [](const ScheduleEnd& it) {
        return it.plug.connector && isSingleFiber(*it.plug.connector) && !it.port.empty();
    });
}

/// The same for two rows between the same two ports, in whichever direction.
std::string portPairOf(const ScheduleRow& row) {
    std::multiset<std::string> ports;
    for (const auto& end : row.ends) {
        ports.insert(
            folded(joined({end.hall, end.cabinet, end.device, end.slot, withoutDirection(end.port)})));
    }
    return *ports.begin() + "\n" + *ports.rbegin();
}

/// Returns false if the rows stay two cables.
bool takeSecondFiber(ScheduleRow& second, ScheduleRow& first, const PlanContext& context) {
    const bool namesDirections = withoutDirection(first.ends[0].port) != first.ends[0].port;
    const auto id = sharedId(first.cable, second.cable);
    const bool areTwoCables =
        !id || (folded(first.cable) != folded(second.cable) && context.plannedCable(first.cable) &&
                context.plannedCable(second.cable));
    if (areTwoCables) {
        for (auto* row : {&first, &second}) {
            for (auto& end : row->ends) {
                end.plug.mayBeDuplex = end.plug.mayBeDuplex && !namesDirections && !id;
            }
        }
        return false;
    }
    first.cable = *id;
    for (auto& end : first.ends) {
        end.port = withoutDirection(end.port);
        end.plug.connector = formats::duplexFormOf(*end.plug.connector);
        end.plug.mayBeDuplex = false;
    }
    return true;
}

void dropRows(std::vector<ScheduleRow>& rows, const std::set<const ScheduleRow*>& dropped) {
    if (dropped.empty()) {
        return;
    }
    std::vector<ScheduleRow> kept;
    for (auto& row : rows) {
        if (!dropped.contains(&row)) {
            kept.push_back(std::move(row));
        }
    }
    rows = std::move(kept);
}

} // namespace

void foldRowsFromBothEnds(formats::Schedule& schedule) {
    std::unordered_multimap<std::size_t, ScheduleRow*> byPorts;
    byPorts.reserve(schedule.rows.size());
    std::set<const ScheduleRow*> mirrors;
    for (auto& row : schedule.rows) {
        const auto [from, to] = byPorts.equal_range(hashOfPorts(row.ends[1], row.ends[0]));
        const auto earlier = std::find_if(from, to, [&](const auto& it) {
            return isSameSpot(it.second->ends[0], row.ends[1]) && isSameSpot(it.second->ends[1], row.ends[0]);
        });
        if (earlier == to) {
            byPorts.emplace(hashOfPorts(row.ends[0], row.ends[1]), &row);
        } else {
            takeMirror(row, *earlier->second, schedule);
            mirrors.insert(&row);
            byPorts.erase(earlier);
        }
    }
    dropRows(schedule.rows, mirrors);
}

void foldRowsOfOneFiber(formats::Schedule& schedule, const PlanContext& context) {
    std::unordered_map<std::string, ScheduleRow*> byPorts;
    std::set<const ScheduleRow*> seconds;
    for (auto& row : schedule.rows) {
        if (!hasSingleFiberPlugs(row)) {
            continue;
        }
        const auto [first, isFirst] = byPorts.try_emplace(portPairOf(row), &row);
        if (!isFirst && takeSecondFiber(row, *first->second, context)) {
            if (seconds.empty()) {
                schedule.report(row,
                                say("It is the second fiber of row {}. Such pairs of rows are taken as one "
                                    "duplex cable",
                                    first->second->number));
            }
            seconds.insert(&row);
            byPorts.erase(first);
        }
    }
    dropRows(schedule.rows, seconds);
}

} // namespace ferrule::workflow
