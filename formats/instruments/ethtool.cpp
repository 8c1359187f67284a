// The output of `ethtool -m`, as text or JSON.

#include "core/say.h"
#include "formats/instruments/tool_output.h"

#include <algorithm>

namespace ferrule::formats {
namespace {

/// Parses a power such as "0.7119 mW / -1.48 dBm". Throws Failure if the text is cut off before "dBm".
std::optional<double> wholePowerIn(const std::string& text) {
    if (!text.empty() && !text.ends_with("dBm")) {
        throw Failure(say("the power '{}' is cut off", text));
    }
    return text.empty() ? std::nullopt : powerIn(text);
}

/// The powers by channel number. A module with one lane prints no number, and counts as channel 1.
std::map<int, std::optional<double>> channelsOf(ToolOutput& output, std::initializer_list<std::string> keys) {
    std::map<int, std::optional<double>> channels;
    for (auto& line : output.lines) {
        for (const auto& key : keys) {
            const bool isChannel = line.key.size() == key.size() + 8 &&
                                   line.key.starts_with(key + "channel") &&
                                   std::isdigit(static_cast<unsigned char>(line.key.back())) != 0;
            const int number = isChannel ? line.key.back() - '0' : 1;
            if ((isChannel || line.key == key) && !channels.contains(number) && !isPlaceholder(line.value)) {
                // A value that ends in milliwatts is whole, except on the last line, where the file may be
                // cut off.
                const bool isWhole = line.value.ends_with('W') && &line != &output.lines.back();
                channels[number] = isWhole ? powerIn(line.value) : wholePowerIn(line.value);
                line.isRead = true;
            }
        }
    }
    return channels;
}

LanePowers lanesOf(const std::map<int, std::optional<double>>& channels) {
    LanePowers lanes;
    for (const auto& channel : channels) {
        lanes.push_back(channel.second);
    }
    return lanes;
}

/// Drops the limits if the low and high warnings are equal, as some modules and drivers report them.
void dropSenselessLimits(PortHealth& health) {
    if (health.leastRxDbm && health.leastRxDbm == health.mostRxDbm) {
        health.leastRxDbm = health.mostRxDbm = health.lowAlarmDbm = health.highAlarmDbm = std::nullopt;
    }
}

} // namespace

void readEthtool(ToolOutput& output, PortReport& report) {
    auto& health = report.health;
    const auto received = channelsOf(output, {"rcvrsignalavgopticalpower", "rcvrsignaloma",
                                              "receiversignalaverageopticalpower", "receiversignaloma"});
    health.rxDbm = lanesOf(received);
    health.txDbm = lanesOf(channelsOf(output, {"transmitavgopticalpower", "laseroutputpower"}));
    health.leastRxDbm = wholePowerIn(output.text({"laserrxpowerlowwarningthreshold"}));
    health.mostRxDbm = wholePowerIn(output.text({"laserrxpowerhighwarningthreshold"}));
    health.lowAlarmDbm = wholePowerIn(output.text({"laserrxpowerlowalarmthreshold"}));
    health.highAlarmDbm = wholePowerIn(output.text({"laserrxpowerhighalarmthreshold"}));
    dropSenselessLimits(health);
    checkLightSent(health, wholePowerIn(output.text({"laseroutputpowerlowwarningthreshold"})));
    output.addFlags(report, received.contains(0) ? 0 : 1);
}

void readEthtoolJson(ToolOutput& output, PortReport& report) {
    auto& health = report.health;
    const auto lanes = [&](std::initializer_list<std::string_view> keys) {
        LanePowers powers;
        for (const auto& lane : listIn(output.text(keys))) {
            powers.push_back(powerIn(lane, PowerUnit::Milliwatts));
        }
        return powers;
    };
    health.rxDbm = lanes({"rxpower"});
    health.txDbm = lanes({"transmitavgopticalpower", "laseroutputpower"});
    const std::map<std::string, std::optional<double>*> limits{{"lowwarningthreshold", &health.leastRxDbm},
                                                               {"highwarningthreshold", &health.mostRxDbm},
                                                               {"lowalarmthreshold", &health.lowAlarmDbm},
                                                               {"highalarmthreshold", &health.highAlarmDbm}};
    std::optional<double> leastSentDbm;
    for (auto& line : output.lines) {
        if (line.section == "laseroutputpower" && line.key == "lowwarningthreshold") {
            leastSentDbm = powerIn(line.value, PowerUnit::Milliwatts);
        }
        if (line.section == "laserrxpower" && limits.contains(line.key)) {
            *limits.at(line.key) = powerIn(line.value, PowerUnit::Milliwatts);
        }
        // A module with one lane has an object with a single value.
        if (line.section == "rxpower" && line.key == "value") {
            health.rxDbm = {powerIn(line.value, PowerUnit::Milliwatts)};
        }
    }
    dropSenselessLimits(health);
    checkLightSent(health, leastSentDbm);
    output.addFlags(report, 1);
}

} // namespace ferrule::formats
