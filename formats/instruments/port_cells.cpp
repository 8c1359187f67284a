#include "formats/instruments/port_cells.h"

#include "core/text.h"
#include "formats/instruments/instrument_words.h"
#include "formats/table/cell_values.h"

#include <algorithm>
#include <charconv>
#include <cmath>

namespace ferrule::formats {

std::optional<bool> parseLinkState(std::string_view text) {
    constexpr std::array up{"active", "act",       "up", "u",          "upup",
                            "linkup", "connected", "4",  "portactive", "ibvportactive"};
    constexpr std::array down{"down",
                              "d",
                              "dn",
                              "linkdown",
                              "updown",
                              "downdown",
                              "lowerlayerdown",
                              "admindown",
                              "administrativelydown",
                              "portdown",
                              "portplldown",
                              "polling",
                              "init",
                              "initialize",
                              "initializing",
                              "armed",
                              "sleep",
                              "disable",
                              "disabled",
                              "errdisabled",
                              "notconnect",
                              "notconnected",
                              "disconnected",
                              "nocarrier",
                              "inactive",
                              "closeport",
                              "physicallinkup",
                              "rxdisable",
                              "signaldetect",
                              "notpresent",
                              "dormant"};
    auto word = squeezed(text.substr(0, text.find('(')));
    // InfiniBand's tools print the state's number before its name.
    if (word.size() > 1 && std::isdigit(static_cast<unsigned char>(word.front())) != 0) {
        word.erase(0, 1);
    }
    if (std::ranges::count(up, word) > 0 && !text.starts_with('-') && (word != "4" || text == "4")) {
        return true;
    }
    return std::ranges::count(down, word) > 0 ? std::optional(false) : std::nullopt;
}

std::optional<double> parseBer(std::string_view text) {
    constexpr double noneCounted = 1e-200;
    const auto rate = parseDecimal(text.substr(text.starts_with('<') || text.starts_with('>') ? 1 : 0));
    if (!rate || *rate < 0 || *rate > 1) {
        return std::nullopt;
    }
    return *rate < noneCounted ? 0 : *rate;
}

std::optional<int> parseWidth(std::string_view text) {
    constexpr int widest = 16;
    const auto lanes =
        parseDecimal(text.substr(text.starts_with('x') || text.starts_with('X') ? 1 : 0), {"x", "lanes"});
    return lanes >= 0 && lanes <= widest && *lanes == std::round(*lanes)
               ? std::optional(static_cast<int>(*lanes))
               : std::nullopt;
}

std::uint64_t parseGuid(std::string_view text) {
    constexpr int hexadecimal = 16;
    if (!text.starts_with("0x")) {
        return 0;
    }
    std::uint64_t guid = 0;
    const auto* end = text.data() + text.size();
    return std::from_chars(text.data() + 2, end, guid, hexadecimal).ptr == end ? guid : 0;
}

bool saysLoopback(std::string_view text) {
    const auto words = squeezed(text);
    return mentions(words, {"loopback"}) && !words.starts_with("no") && !mentions(words, {"disabled", "off"});
}

bool isLoopbackOn(const std::string& setting) {
    const auto word = squeezed(setting);
    return !setting.empty() && !word.starts_with("no") && word != "disabled" && parseSwitch(setting) != false;
}

bool namesInfiniBand(std::string_view speed) {
    return mentions(squeezed(speed), {"sdr", "ddr", "qdr", "fdr", "edr", "hdr", "ndr", "xdr"});
}

bool isTooNarrow(int width, const std::string& speed, std::optional<double> gbps) {
    constexpr double usualLaneGbps = 100;
    constexpr int fullWidth = 4;
    return width > 0 && width < fullWidth && gbps > usualLaneGbps * width &&
           !mentions(squeezed(speed), {"xdr"});
}

std::optional<double> speedAtWidth(const std::string& speed, std::optional<double> gbps, int width) {
    const bool isBareName = namesInfiniBand(speed) && speed.find_first_of("0123456789") == std::string::npos;
    return gbps && width > 0 && isBareName ? std::optional(*gbps * width / 4) : gbps;
}

PowerUnit powerUnitIn(std::string_view text) {
    const auto plain = squeezed(text);
    if (mentions(plain, {"dbm"})) {
        return PowerUnit::Dbm;
    }
    if (mentions(text, {"µW", "μW", "µw"}) || mentions(plain, {"uw", "microwatt"})) {
        return PowerUnit::Microwatts;
    }
    // "mw" counts only at the end of a word, because a name such as "AlarmWarning" contains it too.
    const auto lower = lowerCase(text) + " ";
    const auto at = lower.rfind("mw");
    const bool endsWord =
        at != std::string::npos && std::isalpha(static_cast<unsigned char>(lower[at + 2])) == 0;
    return endsWord || mentions(plain, {"milliwatt"}) ? PowerUnit::Milliwatts : PowerUnit::NotGiven;
}

std::optional<Power> parsePower(std::string_view text, PowerUnit unit) {
    const auto last = trimmed(text.substr(mentions(text, {"W /"}) ? text.find('/') + 1 : 0));
    if (lowerCase(last).starts_with("-inf") || last.starts_with("−inf") || last.starts_with("-∞")) {
        return Power{};
    }
    const auto value = parseDecimal(last, {"dbm", "mw", "uw", "µw", "μw"});
    if (const auto own = powerUnitIn(last); own != PowerUnit::NotGiven) {
        unit = own;
    }
    if (!value) {
        return std::nullopt;
    }
    if (unit == PowerUnit::NotGiven || unit == PowerUnit::Dbm) {
        return Power{value};
    }
    if (*value <= 0) {
        return *value == 0 ? std::optional(Power{}) : std::nullopt;
    }
    const double milliwatts = unit == PowerUnit::Microwatts ? *value / 1000 : *value;
    return Power{std::round(1000 * std::log10(milliwatts)) / 100};
}

void ErrorCounts::add(Kind kind, std::int64_t count) {
    constexpr std::int64_t mostOfSum = std::int64_t{1} << 60U;
    sums_[kind] = std::min(sums_[kind] + count, mostOfSum);
    hasStuckCounter_ = hasStuckCounter_ || isCeilingOfCounter(count);
}

std::optional<std::int64_t> ErrorCounts::of(Kind kind) const {
    return sums_.contains(kind) ? std::optional(sums_.at(kind)) : std::nullopt;
}

std::optional<std::int64_t> ErrorCounts::errors(bool isInfiniBand) const {
    std::optional<std::int64_t> sum;
    for (const auto kind : {Kind::Errors, Kind::SymbolErrors, Kind::UncorrectedErrors}) {
        const bool isSentAgain = kind == Kind::UncorrectedErrors && isInfiniBand && of(Kind::SymbolErrors);
        if (of(kind) && !isSentAgain) {
            sum = sum.value_or(0) + *of(kind);
        }
    }
    return sum;
}

} // namespace ferrule::formats
