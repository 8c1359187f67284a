#include "formats/instruments/tool_output.h"

#include "core/json.h"
#include "core/say.h"
#include "core/text.h"

#include <algorithm>
#include <sstream>

namespace ferrule::formats {
namespace {

using Line = ToolOutput::Line;

Line lineOf(const std::string& section, std::string_view name, std::string_view value) {
    constexpr std::size_t longestValue = 400;
    return {section, squeezed(name), printable(trimmed(name).substr(0, longestName)),
            printable(trimmed(value).substr(0, longestValue))};
}

std::string plainTextOf(const Json& value) {
    return value.is_string() ? value.get<std::string>() : textOf(value);
}

void addLines(const Json& object, const std::string& section, ToolOutput& output) {
    auto& lines = output.lines;
    output.sections.insert(section);
    for (const auto& entry : object.items()) {
        const auto& value = entry.value();
        const auto& list = value.is_object() && value.contains("values") ? value["values"] : value;
        if (list.is_array() &&
            std::ranges::none_of(list, [](const Json& it) { return it.is_structured(); })) {
            std::string lanes;
            for (const auto& lane : list) {
                lanes += (lanes.empty() ? "" : ",") + plainTextOf(lane);
            }
            lines.push_back(lineOf(section, entry.key(), lanes));
        } else if (value.is_structured()) {
            addLines(value, squeezed(entry.key()), output);
        } else if (!value.is_null()) {
            lines.push_back(lineOf(section, entry.key(), plainTextOf(value)));
        }
    }
}

bool isFlag(const Line& line) {
    return (mentions(line.key, {"alarm", "warning", "fault", "rxlos"})) &&
           !mentions(line.key, {"threshold", "implemented", "adaptive", "default", "lock"});
}

/// The lane's number, from the line's name, as in "Laser rx power low alarm (Channel 3)", or from its
/// section, as in mlxlink's "Channel 3 Flags".
std::optional<int> laneNumberOf(const Line& line) {
    for (const auto* text : {&line.key, &line.section}) {
        const auto channel = text->rfind("chan");
        const auto digit = text->find_first_of("0123456789", channel);
        if (channel != std::string::npos && digit != std::string::npos) {
            return (*text)[digit] - '0';
        }
    }
    return std::nullopt;
}

/// In these sections of mlxlink, every number tells something of the link.
bool isAboutTheLink(const std::string& section) {
    return mentions(section, {"operational", "troubleshooting", "counters", "ddminfo"});
}

bool mayBeMeasurement(const Line& line) {
    if (saysLoopback(line.value) || parseVerdict(line.value) == false) {
        return true;
    }
    const bool isOrdinary = isOrdinaryName(line.name) ||
                            mentions(line.key, {"threshold", "maxpower", "attenuation", "groupopcode",
                                                "lowpwr", "override", "version", "compliance"}) ||
                            (line.section == "status" && line.key == "code");
    if (isOrdinary || !looksLikeReading(line.value)) {
        return false;
    }
    return isAboutTheLink(line.section) || namesMeasurement(line.name) || mentions(line.key, {"opcode"}) ||
           (line.value.size() == 2 && line.value.ends_with('x')) ||
           powerUnitIn(line.name) != PowerUnit::NotGiven || powerUnitIn(line.value) != PowerUnit::NotGiven ||
           mentions(lowerCase(line.value), {"..", "e-"});
}

} // namespace

std::string withoutColors(std::string_view text) {
    std::string plain;
    for (auto at = text.find("\x1B["); at != std::string::npos; at = text.find("\x1B[")) {
        plain += text.substr(0, at);
        text.remove_prefix(std::min(text.find_first_not_of("0123456789;?", at + 2), text.size() - 1) + 1);
    }
    return plain.append(text);
}

ToolOutput ToolOutput::fromText(std::string_view text) {
    ToolOutput output;
    auto plain = withoutColors(text);
    std::ranges::replace(plain, '\r', '\n');
    std::istringstream stream(plain);
    std::string section;
    for (std::string line; std::getline(stream, line);) {
        if (const auto colon = line.find(':'); colon != std::string::npos) {
            output.lines.push_back(lineOf(section, line.substr(0, colon), line.substr(colon + 1)));
        } else if (!squeezed(line).empty()) {
            section = squeezed(line).substr(0, longestName);
            output.sections.insert(section);
        }
    }
    return output;
}

ToolOutput ToolOutput::fromJson(std::string_view text) {
    const auto plain = withoutColors(text);
    if (nestsTooDeeply(plain)) {
        throw Failure(say("its JSON is nested deeper than {} levels", 32));
    }
    ToolOutput output;
    try {
        addLines(Json::parse(plain), {}, output);
    } catch (const Json::parse_error& error) {
        throw Failure(say("its JSON is cut off or damaged at byte {}", error.byte));
    } catch (const Json::exception&) {
        throw Failure(say("its JSON holds a number that is out of range"));
    }
    return output;
}

std::string ToolOutput::text(std::initializer_list<std::string_view> keys) {
    for (const auto key : keys) {
        const auto first = std::ranges::find_if(lines, [&](const Line& it) {
            return it.key == key && !it.value.empty() && !isPlaceholder(it.value);
        });
        if (first == lines.end()) {
            continue;
        }
        // A second line of this name with another value stays unread.
        for (auto& line : lines) {
            line.isRead = line.isRead || (line.key == key && line.value == first->value);
        }
        return first->value;
    }
    return {};
}

std::string ToolOutput::name(std::initializer_list<std::string_view> keys) {
    const auto whole = text(keys);
    return isName(whole) ? whole : "";
}

std::ptrdiff_t ToolOutput::count(std::string_view key) const {
    return std::ranges::count(lines, key, &Line::key);
}

void ToolOutput::addFlags(PortReport& report, int firstLane) {
    auto& health = report.health;
    for (auto& line : lines) {
        if (!isFlag(line)) {
            continue;
        }
        line.isRead = true;
        const auto values = listIn(line.value);
        for (int index = 0; index < std::ssize(values); ++index) {
            if (parseSwitch(values[index]) != true) {
                continue;
            }
            const auto number = laneNumberOf(line);
            int lane = number ? *number - firstLane + 1 : 0;
            if (values.size() > 1) {
                lane = index + 1;
            }
            // A module that is only warm or near its voltage limit says nothing of the fiber. Copper has no
            // light, and leaves the flags of its lanes as they happen to be.
            if (mentions(line.key, {"temperature", "voltage"}) && mentions(line.key, {"warning"})) {
                report.remarks.push_back(say("{} is on", line.name));
            } else if (lane == 0 || !health.rxDbm.empty()) {
                health.warnings.push_back({line.name, lane});
            }
        }
    }
}

void ToolOutput::addUnreadLines(PortReport& report) const {
    for (const auto& line : lines) {
        if (!line.isRead && mayBeMeasurement(line)) {
            addUnread(report.unread, line.name.empty() ? say("a line with no name") : line.name);
        }
    }
}

std::optional<double> powerIn(const std::string& text, PowerUnit unit) {
    const auto power = parsePower(text, unit);
    if (!power && !isPlaceholder(trimmed(text))) {
        throw Failure(say("the power '{}' is no number", text));
    }
    return power ? power->dbm : std::nullopt;
}

std::vector<std::string> listIn(const std::string& text) {
    std::vector<std::string> values;
    std::istringstream list(text);
    for (std::string value; std::getline(list, value, ',');) {
        values.push_back(trimmed(value));
    }
    return values;
}

void checkLightSent(PortHealth& health, std::optional<double> leastDbm) {
    for (int lane = 0; lane < std::ssize(health.txDbm) && lane < std::ssize(health.rxDbm); ++lane) {
        if (health.txDbm[lane] < leastDbm) {
            health.warnings.push_back({say("it sends less light than its own limit"), lane + 1});
        }
    }
}

} // namespace ferrule::formats
