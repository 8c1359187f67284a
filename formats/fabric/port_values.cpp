#include "formats/fabric/port_values.h"

#include "core/say.h"
#include "core/text.h"
#include "formats/instruments/fabric_table.h"

#include <cmath>

namespace ferrule::formats {
namespace {

std::string shortened(const std::string& text) {
    constexpr std::size_t longest = 40;
    return printable(text.substr(0, longest));
}

} // namespace

bool isBlank(const std::string& value) {
    return value.empty() || isPlaceholder(value) || value == "NA";
}

void takeState(PortReport& port, const std::string& value) {
    if (isBlank(value)) {
        return;
    }
    port.state = shortened(value);
    // SONiC marks a disabled port with an X.
    port.health.up = value == "X" ? false : parseLinkState(value);
    if (!port.health.up) {
        addUnread(port.unread, "State " + port.state);
    }
}

void takeSpeed(PortReport& port, const std::string& value) {
    if (isBlank(value) || value == "auto" || value == "0") {
        return;
    }
    port.speed = shortened(value);
    port.speedGbps = speedAtWidth(value, parseGigabits(value), port.health.width);
    if (!port.speedGbps && port.health.up != false) {
        addUnread(port.unread, "Speed " + port.speed);
    }
}

void takeLight(PortReport& port, LanePowers& lanes, std::int64_t lane, const std::string& value) {
    if (isBlank(value)) {
        return;
    }
    const auto power = parsePower(value, PowerUnit::Dbm);
    // A lane that has a value already means that two modules' lines have run together.
    if (!power || lane < 1 || lane > mostLanes || (lane <= std::ssize(lanes) && lanes[lane - 1])) {
        addUnread(port.unread, say("Light of lane {}: {}", lane, shortened(value)));
        return;
    }
    lanes.resize(std::max<std::size_t>(lanes.size(), lane));
    if (power->dbm) {
        lanes[lane - 1] = std::round(*power->dbm * 100) / 100;
    }
}

void takeLightLimit(PortReport& port, const std::string& name, const std::string& value) {
    if (isBlank(value)) {
        return;
    }
    const auto power = parsePower(value, PowerUnit::Dbm);
    if (!power) {
        addUnread(port.unread, shortened(name));
        return;
    }
    auto& health = port.health;
    const auto key = squeezed(name);
    const bool isAlarm = mentions(key, {"alarm"});
    const bool isLow = mentions(key, {"low"});
    if (isAlarm && isLow) {
        health.lowAlarmDbm = power->dbm;
    } else if (isAlarm) {
        health.highAlarmDbm = power->dbm;
    } else if (isLow) {
        health.leastRxDbm = power->dbm;
    } else {
        health.mostRxDbm = power->dbm;
    }
}

void takeCount(PortReport& port, ErrorCounts& counts, ErrorCounts::Kind kind, const std::string& name,
               const std::string& value) {
    if (const auto count = parseCount(value)) {
        counts.add(kind, *count);
    } else if (!isBlank(value)) {
        addUnread(port.unread, shortened(name));
    }
}

void dropLightOfCopper(PortHealth& health) {
    const bool hasSenselessAlarms = health.lowAlarmDbm && health.lowAlarmDbm == health.highAlarmDbm;
    if (!hasSenselessAlarms && !(health.leastRxDbm && health.leastRxDbm == health.mostRxDbm)) {
        return;
    }
    health.leastRxDbm = health.mostRxDbm = health.lowAlarmDbm = health.highAlarmDbm = std::nullopt;
    if (std::ranges::all_of(health.rxDbm, [](const auto& lane) { return lane == 0.0; })) {
        health.rxDbm.clear();
        health.txDbm.clear();
    }
}

} // namespace ferrule::formats
