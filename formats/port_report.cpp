#include "formats/port_report.h"

#include "core/json.h"
#include "core/text.h"
#include "formats/cell_values.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <sstream>

namespace ferrule::formats {
namespace {

/// A tool's values by their whole key, squeezed.
class Values {
public:
    void add(std::string_view key, std::string_view value) {
        auto& entry = values_.try_emplace(squeezed(key), trimmed(value), 0).first->second;
        ++entry.second;
    }

    /// Of the first of the keys that has one.
    [[nodiscard]] std::string text(std::initializer_list<std::string> keys) const {
        for (const auto& key : keys) {
            if (const auto found = values_.find(key);
                found != values_.end() && !isPlaceholder(found->second.first)) {
                return printable(found->second.first.substr(0, longestValue));
            }
        }
        return {};
    }

    [[nodiscard]] std::string name(std::initializer_list<std::string> keys) const {
        const auto whole = text(keys);
        return isName(whole) ? whole : "";
    }

    /// Throws Failure for a value that is there and cannot be read.
    template <typename Parse>
    auto number(std::initializer_list<std::string> keys, const char* what, const Parse& parse) const {
        const auto value = text(keys);
        const auto parsed = parse(value);
        if (!value.empty() && !parsed) {
            throw Failure(fmt::format("{} '{}' is no such number", what, value));
        }
        return parsed;
    }

    [[nodiscard]] int count(const std::string& key) const {
        return values_.contains(key) ? values_.at(key).second : 0;
    }

private:
    static constexpr std::size_t longestValue = 400;
    std::map<std::string, std::pair<std::string, int>> values_;
};

/// mlxlink colors its values even in a file.
std::string withoutColors(std::string_view text) {
    std::string plain;
    for (auto at = text.find("\x1B["); at != std::string::npos; at = text.find("\x1B[")) {
        plain += text.substr(0, at);
        text.remove_prefix(std::min(text.find_first_not_of("0123456789;?", at + 2), text.size() - 1) + 1);
    }
    return plain.append(text);
}

Values valuesInText(std::string text) {
    Values values;
    std::ranges::replace(text, '\r', '\n');
    std::istringstream lines(text);
    for (std::string line; std::getline(lines, line);) {
        if (const auto colon = line.find(':'); colon != std::string::npos) {
            values.add(line.substr(0, colon), line.substr(colon + 1));
        }
    }
    return values;
}

void addValues(const Json& object, Values& values) {
    for (const auto& entry : object.items()) {
        const auto& value = entry.value();
        if (value.is_object() && value.contains("values") && value["values"].is_array()) {
            std::string lanes;
            for (const auto& lane : value["values"]) {
                lanes +=
                    (lanes.empty() ? "" : ",") + (lane.is_string() ? lane.get<std::string>() : lane.dump());
            }
            values.add(entry.key(), lanes);
        } else if (value.is_structured()) {
            addValues(value, values);
        } else if (!value.is_null()) {
            values.add(entry.key(), value.is_string() ? value.get<std::string>() : value.dump());
        }
    }
}

Values valuesInJson(std::string_view text) {
    static constexpr int deepest = 32;
    const auto checkDepth = [](int depth, Json::parse_event_t, Json&) {
        if (depth > deepest) {
            throw Failure(fmt::format("its JSON is nested deeper than {} levels", deepest));
        }
        return true;
    };
    Values values;
    try {
        addValues(Json::parse(text.substr(text.find('{')), checkDepth), values);
    } catch (const Json::parse_error& error) {
        throw Failure(fmt::format("its JSON is cut off or damaged at byte {}", error.byte));
    } catch (const Json::exception&) {
        throw Failure("its JSON holds a number that is out of range");
    }
    return values;
}

std::optional<double> powerIn(const std::string& text) {
    const auto word = lowerCase(trimmed(text));
    const auto power = parseDecimal(word, {"dbm"});
    if (!power && !word.starts_with("-inf") && !isPlaceholder(word)) {
        throw Failure(fmt::format("the power '{}' is no number", text));
    }
    return power;
}

/// "3.583,3.253 [-9.914..6.999]". Copper prints zeros, with limits of zero.
LanePowers mlxlinkLanes(const std::string& text, PortHealth* limitsTo) {
    const auto bracket = std::min(text.find('['), text.size());
    const auto dots = text.find("..", bracket);
    if (bracket < text.size()) {
        if (dots == std::string::npos || !text.ends_with(']')) {
            throw Failure(fmt::format("the powers '{}' are cut off", text));
        }
        const auto least = powerIn(text.substr(bracket + 1, dots - bracket - 1));
        const auto most = powerIn(text.substr(dots + 2, text.size() - dots - 3));
        if (least == most && text.substr(0, bracket).find_first_not_of("0., ") == std::string::npos) {
            return {};
        }
        if (limitsTo != nullptr && least < most) {
            limitsTo->leastRxDbm = least;
            limitsTo->mostRxDbm = most;
        }
    }
    LanePowers lanes;
    std::istringstream list(text.substr(0, bracket));
    for (std::string lane; std::getline(list, lane, ',');) {
        lanes.push_back(powerIn(lane));
    }
    return lanes;
}

void readMlxlink(const Values& values, PortReport& report) {
    report.state = values.name({"state"});
    report.speed = values.name({"speed"});
    report.speedGbps = parseGigabits(report.speed);
    // InfiniBand names the rate of a lane.
    if (const auto width = parseDecimal(values.text({"width"}), {"x"});
        width >= 1 && width <= 16 && report.speedGbps && upperCase(report.speed).ends_with("DR")) {
        *report.speedGbps *= *width / 4;
    }
    auto& health = report.health;
    health.up = parseLinkState(report.state);
    health.rawBer = values.number({"rawphysicalber"}, "Raw Physical BER", parseBer);
    health.effectiveBer = values.number({"effectivephysicalber"}, "Effective Physical BER", parseBer);
    health.symbolBer = values.number({"symbolber"}, "Symbol BER", parseBer);
    health.rxDbm = mlxlinkLanes(values.text({"rxpowercurrentdbm"}), &health);
    health.txDbm = mlxlinkLanes(values.text({"txpowercurrentdbm"}), nullptr);
    for (const char* key : {"effectivephysicalerrors", "symbolerrors"}) {
        if (const auto count = values.number({key}, "the count of errors", parseCount)) {
            report.errors = report.errors.value_or(0) + *count;
        }
    }
    report.flaps = values.number({"linkdowncounter"}, "Link Down Counter", parseCount);
    report.minutesCounted = parseDecimal(values.text({"timesincelastclearmin"}));
}

/// "0.7119 mW / -1.48 dBm"
std::optional<double> ethtoolPower(const std::string& text) {
    if (!text.empty() && !text.ends_with("dBm")) {
        throw Failure(fmt::format("the power '{}' is cut off", text));
    }
    return text.empty() ? std::nullopt : powerIn(text.substr(text.find('/') + 1));
}

LanePowers ethtoolLanes(const Values& values, std::initializer_list<std::string> keys) {
    LanePowers lanes;
    for (const auto& key : keys) {
        for (int lane = 1; values.count(fmt::format("{}channel{}", key, lane)) > 0; ++lane) {
            lanes.push_back(ethtoolPower(values.text({fmt::format("{}channel{}", key, lane)})));
        }
    }
    if (lanes.empty() && !values.text(keys).empty()) {
        lanes.push_back(ethtoolPower(values.text(keys)));
    }
    return lanes;
}

void readEthtool(const Values& values, PortHealth& health) {
    health.rxDbm = ethtoolLanes(values, {"rcvrsignalavgopticalpower", "rcvrsignaloma",
                                         "receiversignalaverageopticalpower", "receiversignaloma"});
    health.txDbm = ethtoolLanes(values, {"transmitavgopticalpower", "laseroutputpower"});
    health.leastRxDbm = ethtoolPower(values.text({"laserrxpowerlowwarningthreshold"}));
    health.mostRxDbm = ethtoolPower(values.text({"laserrxpowerhighwarningthreshold"}));
}

bool isMlxlink(std::string_view text) {
    return (mentions(text, {"Operational Info"}) && mentions(text, {"State"})) ||
           (mentions(text, {"Module Info"}) && mentions(text, {"Vendor"})) ||
           mentions(text, {"Physical Counters and BER Info"}) ||
           (mentions(text, {"\"result\""}) && mentions(text, {"\"Module Info\""}));
}

} // namespace

bool looksLikePortReport(std::string_view utf8) {
    const auto start = utf8.substr(0, 16'384);
    if (isMlxlink(start)) {
        return true;
    }
    const auto values = valuesInText(std::string(start));
    return values.count("identifier") > 0 && lowerCase(values.text({"identifier"})).starts_with("0x") &&
           !mentions(start, {"\"identifier\""});
}

Result<PortReport> readPortReport(std::string_view utf8) {
    const bool fromMlxlink = isMlxlink(utf8);
    try {
        if (utf8.size() > largestPortReport) {
            throw Failure("it is over the limit of 1 MB");
        }
        const auto text = withoutColors(utf8);
        const bool isJson = fromMlxlink && mentions(text, {"{"}) && mentions(text, {" Info\""});
        const auto values = isJson ? valuesInJson(text) : valuesInText(text);
        if (values.count("state") > 1 || values.count("vendorsn") > 1 ||
            values.count("vendorserialnumber") > 1) {
            throw Failure("it holds several readings; save each port's in a file of its own");
        }
        PortReport report{"ethtool"};
        if (fromMlxlink) {
            report.tool = isJson ? "mlxlink-json" : "mlxlink-text";
            readMlxlink(values, report);
        } else {
            readEthtool(values, report.health);
        }
        report.health.modulePart = values.name({"vendorpartnumber", "vendorpn"});
        report.health.moduleSerial = values.name({"vendorserialnumber", "vendorsn"});
        if (report.health == PortHealth{}) {
            throw Failure("it ends before any state, counter or module; is it cut off?");
        }
        return report;
    } catch (const Failure& failure) {
        return Error{fmt::format("{} output: {}", fromMlxlink ? "mlxlink" : "ethtool", failure.what())};
    }
}

std::optional<bool> parseLinkState(std::string_view text) {
    const auto word = squeezed(text);
    if (word.empty()) {
        return std::nullopt;
    }
    return word == "active" || word == "up" || word == "linkup" || word == "connected" || word == "act";
}

std::optional<double> parseBer(std::string_view text) {
    constexpr double noneCounted = 1e-200;
    const auto rate = parseDecimal(text.substr(text.starts_with('<') || text.starts_with('>') ? 1 : 0));
    if (!rate || *rate < 0 || *rate > 1) {
        return std::nullopt;
    }
    return *rate < noneCounted ? 0 : *rate;
}

} // namespace ferrule::formats
