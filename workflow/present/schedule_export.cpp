#include "workflow/present/schedule_export.h"

#include "formats/plans/schedule.h"
#include "formats/table/csv.h"
#include "workflow/queries/link_queries.h"

#include <fmt/core.h>

namespace ferrule::workflow {
namespace {

using Cells = std::vector<std::string>;

/// Formats a number, padding three decimals to four so that they cannot be read as thousands.
std::string numberCell(const std::optional<double>& value) {
    auto text = value ? fmt::format("{}", *value) : "";
    const auto point = text.find('.');
    return point != std::string::npos && text.size() - point == 4 ? text + "0" : text;
}

/// The columns that only some plans need.
struct Extras {
    bool hasLegs = false;
    std::vector<std::string> details;

    void take(const record::Cable& cable) {
        hasLegs = hasLegs || !cable.trunk.empty() || !cable.routes.empty();
        for (const auto& detail : cable.details) {
            if (std::ranges::count(details, detail.name) == 0) {
                details.push_back(detail.name);
            }
        }
    }
};

/// One row of the file: two ends that share fibers, each with its port.
struct Pair {
    const record::End* near;
    std::string nearPort;
    const record::End* far;
    std::string farPort;
};

std::vector<Pair> pairsOf(const record::Cable& cable) {
    const auto withoutSlot = [](const record::End& end, const std::string& port) {
        return port.starts_with(end.place.slot + "/") ? port.substr(end.place.slot.size() + 1) : port;
    };
    std::vector<Pair> pairs;
    for (const auto& route : cable.routes) {
        const auto* near = cable.end(route.fromEnd);
        const auto* far = cable.end(route.toEnd);
        if (near != nullptr && far != nullptr) {
            pairs.push_back({near, withoutSlot(*near, route.fromPort), far, withoutSlot(*far, route.toPort)});
        }
    }
    for (const auto& near : cable.ends) {
        for (const auto& far : cable.ends) {
            if (cable.routes.empty() && near.name.front() == 'A' && far.name.front() == 'B') {
                pairs.push_back({&near, near.place.port, &far, far.place.port});
            }
        }
    }
    return pairs;
}

void addEnd(const record::End& end, const std::string& port, Cells& cells) {
    const auto& place = end.place;
    auto connector = displayName(end.type.connector) + (end.type.connector->duplex.empty() ? "" : " simplex");
    if (end.type.polish) {
        connector += end.type.polish == Polish::Angled ? "/APC" : "/UPC";
    }
    const std::string pins = end.pinned == true ? "male" : "female";
    const auto device = place.device.empty() ? std::string(formats::noPlannedDevice) : place.device;
    cells.insert(cells.end(), {place.hall, place.cabinet, place.rackUnit, device, place.slot, port, connector,
                               end.pinned ? pins : "", end.module, end.label});
}

void addLeg(const record::Cable& cable, const Pair& pair, Cells& cells) {
    // The legs of one jacket may be at one device, so their plugs must not share a number.
    const auto numberOf = [&](const record::End* end) {
        constexpr std::ptrdiff_t roomForPlugs = 100;
        return cable.routes.empty()
                   ? ""
                   : std::to_string(roomForPlugs * cable.leg + (end - cable.ends.data()) + 1);
    };
    cells.insert(cells.end(),
                 {cable.trunk, cable.trunk.empty() ? "" : std::to_string(cable.leg),
                  cable.isSpare ? "yes" : "", cable.routes.empty() || !cable.trunk.empty() ? "" : cable.label,
                  numberOf(pair.near), numberOf(pair.far)});
}

/// Returns the cable's CSV row, or one row for each leg of a breakout and each route of a shuffle cable.
std::string rowsOf(const record::Link& link, const record::Cable& cable, const Extras& extras) {
    const bool hasLinkId = link.cables.size() > 1 || link.label != cable.label;
    const auto& id = cable.trunk.empty() ? cable.label : cable.trunk;
    std::string rows;
    for (const auto& pair : pairsOf(cable)) {
        Cells cells{cable.namedAfterPorts ? "" : id, hasLinkId ? link.label : ""};
        for (const auto& name : extras.details) {
            cells.push_back(cable.detail(name));
        }
        addEnd(*pair.near, pair.nearPort, cells);
        addEnd(*pair.far, pair.farPort, cells);
        cells.insert(cells.end(),
                     {cable.fiber, cable.polarity, numberCell(cable.lengthM), numberCell(link.speedGbps)});
        if (extras.hasLegs) {
            addLeg(cable, pair, cells);
        }
        rows += formats::csvLine(cells);
    }
    return rows;
}

} // namespace

std::string exportSchedule(const OpenJob& open) {
    const auto plan = planOf(open);
    Extras extras;
    for (const auto& link : plan) {
        for (const auto& cable : link.cables) {
            extras.take(cable);
        }
    }
    Cells header{"Cable ID", "Link ID"};
    // After a side's columns, a header such as "Aisle" would be read as that side's.
    header.insert(header.end(), extras.details.begin(), extras.details.end());
    for (const std::string side : {"A ", "B "}) {
        for (const auto* field : {"Hall", "Cabinet", "Rack unit", "Device", "Slot", "Port", "Connector",
                                  "Pins", "Module", "Label"}) {
            header.push_back(side + field);
        }
    }
    header.insert(header.end(), {"Fiber", "Polarity", "Length (m)", "Speed (Gb/s)"});
    if (extras.hasLegs) {
        header.insert(header.end(),
                      {"Trunk ID", "Leg", "Spare", "Shuffle ID", "A Plug number", "B Plug number"});
    }
    auto file = "\uFEFF" + formats::csvLine(header); // Excel needs the byte order mark to read UTF-8.
    for (const auto& link : plan) {
        for (const auto& cable : link.cables) {
            file += rowsOf(link, cable, extras);
        }
    }
    return file;
}

} // namespace ferrule::workflow
