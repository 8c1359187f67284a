// The output of NVIDIA's mlxlink, as text or JSON.

#include "core/say.h"
#include "core/text.h"
#include "formats/instruments/tool_output.h"

#include <algorithm>

namespace ferrule::formats {
namespace {

struct Light {
    LanePowers lanes;
    std::optional<double> lowAlarmDbm;
    std::optional<double> highAlarmDbm;
};

/// Parses lane powers and their alarm limits, as in "3.583,3.253 [-9.914..6.999]". A copper cable prints only
/// zeros, and gives no lanes.
Light lightIn(const std::string& text, PowerUnit unit) {
    Light light;
    const auto bracket = std::min(text.find('['), text.size());
    const auto dots = text.find("..", bracket);
    if (bracket < text.size()) {
        if (dots == std::string::npos || !text.ends_with(']')) {
            throw Failure(say("the powers '{}' are cut off", text));
        }
        const auto least = powerIn(text.substr(bracket + 1, dots - bracket - 1), unit);
        const auto most = powerIn(text.substr(dots + 2, text.size() - dots - 3), unit);
        if (least == most && text.substr(0, bracket).find_first_not_of("0., ") == std::string::npos) {
            return {};
        }
        if (least < most) {
            light.lowAlarmDbm = least;
            light.highAlarmDbm = most;
        }
    }
    for (const auto& lane : listIn(trimmed(text.substr(0, bracket)))) {
        light.lanes.push_back(powerIn(lane, unit));
    }
    return light;
}

/// Merges the powers from the module's section and the cable's. Where both have a lane, the weaker reading is
/// kept.
Light lightOf(ToolOutput& output, const std::string& direction) {
    Light all;
    for (auto& line : output.lines) {
        constexpr std::array endings{"power", "powercurrent", "powercurrentdbm", "powercurrentmw",
                                     "powercurrentuw"};
        if (isPlaceholder(line.value) || std::ranges::none_of(endings, [&](const char* ending) {
                return line.key == direction + ending;
            })) {
            continue;
        }
        const auto unit = powerUnitIn(line.name);
        if (unit == PowerUnit::NotGiven && powerUnitIn(line.value) == PowerUnit::NotGiven) {
            continue;
        }
        line.isRead = true;
        const auto light = lightIn(line.value, unit);
        for (std::size_t lane = 0; lane < light.lanes.size(); ++lane) {
            if (lane == all.lanes.size()) {
                all.lanes.push_back(light.lanes[lane]);
            }
            all.lanes[lane] = std::min(all.lanes[lane], light.lanes[lane]);
        }
        if (light.lowAlarmDbm || light.highAlarmDbm) {
            all.lowAlarmDbm = light.lowAlarmDbm;
            all.highAlarmDbm = light.highAlarmDbm;
        }
    }
    return all;
}

/// The cable's section has a table of limits, whose first line names the columns.
void readLimits(ToolOutput& output, PortHealth& health) {
    const auto columns = listIn(output.text({"thresholds"}));
    const auto column =
        static_cast<std::size_t>(std::ranges::find(columns, "rxpower", squeezed) - columns.begin());
    const auto read = [&](std::string_view key, std::optional<double>& limit) {
        const auto row = listIn(output.text({key}));
        if (column < columns.size() && column < row.size()) {
            limit = powerIn(row[column]);
        }
    };
    read("lowwarningthreshold", health.leastRxDbm);
    read("highwarningthreshold", health.mostRxDbm);
    read("lowalarmthreshold", health.lowAlarmDbm);
    read("highalarmthreshold", health.highAlarmDbm);
}

void readOperation(ToolOutput& output, PortReport& report) {
    auto& health = report.health;
    report.state = output.name({"state"});
    health.up = parseLinkState(report.state);
    const bool hasSection = output.sections.contains("operationalinfo");

    if (!health.up && (hasSection || !report.state.empty())) {
        addUnread(report.unread, trimmed("State " + report.state));
    }
    report.speed = output.name({"speed"});
    health.width = output.number({"width"}, "Width", parseWidth).value_or(0);
    report.speedGbps = speedAtWidth(report.speed, parseGigabits(report.speed), health.width);
    if (report.speedGbps) {
        health.infiniBand = namesInfiniBand(report.speed);
    } else if (health.up == true) {
        addUnread(report.unread, trimmed("Speed " + report.speed));
    }
    if (isTooNarrow(health.width, report.speed, report.speedGbps)) {
        addUnread(report.unread, "Width");
    }

    health.inLoopback = isLoopbackOn(output.text({"loopbackmode"}));

    // Status opcode 1023 only means that the firmware has no advice.
    const auto opcode = output.text({"statusopcode"});
    const auto advice = output.text({"recommendation"});
    if (output.sections.contains("troubleshootinginfo") &&
        output.count("statusopcode") + output.count("recommendation") == 0) {
        addUnread(report.unread, "Troubleshooting Info");
    }
    const bool hasAdvice = !advice.empty() && parseVerdict(advice) != true;
    if (opcode != "1023" && (hasAdvice || (!opcode.empty() && opcode != "0"))) {
        health.warnings.push_back({hasAdvice ? advice : "status opcode " + opcode});
    }
}

void readCounters(ToolOutput& output, PortReport& report) {
    using Kind = ErrorCounts::Kind;
    auto& health = report.health;
    health.rawBer = output.number({"rawphysicalber"}, "Raw Physical BER", parseBer);
    health.effectiveBer = output.number({"effectivephysicalber"}, "Effective Physical BER", parseBer);
    health.symbolBer = output.number({"symbolber"}, "Symbol BER", parseBer);
    ErrorCounts counts;
    const auto add = [&](std::string_view key, const char* name, Kind kind) {
        if (const auto count = output.number({key}, name, parseCount)) {
            counts.add(kind, *count);
        }
    };
    add("effectivephysicalerrors", "Effective Physical Errors", Kind::UncorrectedErrors);
    add("symbolerrors", "Symbol Errors", Kind::SymbolErrors);
    add("linkdowncounter", "Link Down Counter", Kind::Flaps);
    add("linkerrorrecoverycounter", "Link Error Recovery Counter", Kind::Recoveries);
    report.take(counts);
    report.minutesCounted = parseDecimal(output.text({"timesincelastclearmin"}));
}

} // namespace

void readMlxlink(ToolOutput& output, PortReport& report) {
    readOperation(output, report);
    readCounters(output, report);
    auto& health = report.health;
    auto received = lightOf(output, "rx");
    auto sent = lightOf(output, "tx");
    health.rxDbm = std::move(received.lanes);
    health.txDbm = std::move(sent.lanes);
    health.lowAlarmDbm = received.lowAlarmDbm;
    health.highAlarmDbm = received.highAlarmDbm;
    readLimits(output, health);
    checkLightSent(health, sent.lowAlarmDbm);
    output.addFlags(report, 1);
}

} // namespace ferrule::formats
