#include "formats/table/cell_values.h"

#include "core/text.h"
#include "formats/table/cable_text.h"
#include "formats/table/grid.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <map>
#include <regex>

namespace ferrule::formats {
namespace {

bool isDigitAt(std::string_view text, std::size_t at) {
    return at < text.size() && text[at] >= '0' && text[at] <= '9';
}

/// Turns full-width digits into ASCII, and removes the spaces that group thousands.
std::string plainNumber(std::string_view cell) {
    auto text = lowerCase(trimmed(cell.substr(0, longestName)));
    for (auto at = text.find("\xEF\xBC"); at != std::string::npos && at + 2 < text.size();
         at = text.find("\xEF\xBC", at + 1)) {
        constexpr int fromAscii = 0x60;
        text.replace(at, 3, 1, static_cast<char>(static_cast<unsigned char>(text[at + 2]) - fromAscii));
    }
    for (const std::string_view space : {" ", "\u00A0", "\u202F"}) {
        for (auto at = text.find(space); at != std::string::npos; at = text.find(space, at + 1)) {
            const auto next = at + space.size();
            if (isDigitAt(text, at - 1) && isDigitAt(text, next) && isDigitAt(text, next + 1) &&
                isDigitAt(text, next + 2) && !isDigitAt(text, next + 3)) {
                text.erase(at, space.size());
            }
        }
    }
    return text;
}

std::optional<double> parseQuantity(std::string_view cell, const NumberStyle& style,
                                    const std::map<std::string, double>& factorOfUnit) {
    const auto text = plainNumber(cell);
    auto length = std::min(text.find_first_not_of("0123456789.,"), text.size());
    if (const auto rest = text.substr(length); rest.starts_with("e+") || rest.starts_with("e-")) {
        length = std::min(text.find_first_not_of("0123456789", length + 2), text.size());
    }
    std::string digits(text.substr(0, length));
    const auto mark = digits.find_first_of(".,");
    const bool maybeThousands = mark != std::string::npos && mark > 0 && mark <= 3 &&
                                digits.size() - mark == 4 && digits.find('e') == std::string::npos &&
                                digits.front() != '0' && (!digits.ends_with("000") || mark == 1) &&
                                (!style.pointIsDecimal || digits[mark] != '.');
    const auto value = parseDecimal(digits);
    const auto own = lowerCase(trimmed(text.substr(length)));
    const auto unit = factorOfUnit.find(own.empty() && factorOfUnit.contains(style.unit) ? style.unit : own);
    constexpr double beyondAnyUse = 1e9;
    if (maybeThousands || !value || *value <= 0 || *value > beyondAnyUse || unit == factorOfUnit.end()) {
        return std::nullopt;
    }
    return std::round(*value * unit->second * 1000) / 1000;
}

} // namespace

std::string squeezed(std::string_view text) {
    auto result = lowerCase(text);
    std::erase_if(result, [](char it) { return (it < 'a' || it > 'z') && (it < '0' || it > '9'); });
    return result;
}

bool mentions(std::string_view name, std::initializer_list<std::string_view> words) {
    return std::ranges::any_of(words,
                               [&](std::string_view word) { return name.find(word) != std::string::npos; });
}

std::optional<ConnectorCell> parseConnector(std::string_view text) {
    const auto read = readCableText(text);
    if (!read.isConnector()) {
        return std::nullopt;
    }
    if (read.plugs.empty()) {
        return read.noEndface ? std::optional(ConnectorCell{read.noEndface}) : std::nullopt;
    }
    const auto& plug = read.plugs.front();
    return ConnectorCell{plug.connector ? plug.connector : usualSizeOf(plug.family), plug.polish, plug.pinned,
                         plug.mayBeDuplex};
}

std::optional<FiberMode> parseFiberMode(std::string_view text) {
    const auto name = squeezed(text);
    const bool multi =
        name == "mm" || mentions(name, {"om1", "om2", "om3", "om4", "om5", "mmf", "multimode"});
    const bool single = name == "sm" || mentions(name, {"os1", "os2", "smf", "singlemode", "g652", "g657"});
    if (multi == single) {
        return std::nullopt;
    }
    return multi ? FiberMode::Multi : FiberMode::Single;
}

std::optional<bool> parsePins(std::string_view text) {
    static const std::map<std::string, bool> words{{"male", true},      {"m", true},       {"pinned", true},
                                                   {"yes", true},       {"female", false}, {"f", false},
                                                   {"unpinned", false}, {"no", false}};
    const auto found = words.find(squeezed(text));
    return found == words.end() ? std::nullopt : std::optional(found->second);
}

bool isPlaceholder(std::string_view text) {
    return text.size() <= 3 && (text == "-" || text == "--" || text == "---" || text == "–" || text == "—" ||
                                lowerCase(text) == "n/a");
}

bool isSpreadsheetError(std::string_view text) {
    constexpr std::array<std::string_view, 9> errors{"#REF!", "#N/A",   "#VALUE!", "#NAME?", "#DIV/0!",
                                                     "#NUM!", "#NULL!", "#SPILL!", noValue};
    return std::ranges::count(errors, text) > 0;
}

bool isMangled(const std::string& text) {
    static const std::regex shapes(
        R"(\d([.,]\d+)?e\+\d+|\d{4}-\d\d-\d\d|\d\d?[/.]\d\d?[/.](19|20)\d\d|\d\d:\d\d:00|)"
        R"(\d\d?-(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(-\d\d)?)",
        std::regex::icase);
    // In capitals, "MAR-01" is more likely a name.
    if (text.size() == 6 && text[3] == '-' && isDigitAt(text, 4) && isDigitAt(text, 5)) {
        return mentions("Jan-Feb-Mar-Apr-May-Jun-Jul-Aug-Sep-Oct-Nov-Dec-", {text.substr(0, 4)});
    }
    return text.size() > 4 && text.size() < 25 && isDigitAt(text, 0) && std::regex_match(text, shapes);
}

std::string unitIn(std::string_view header) {
    const auto words = lowerCase(header.substr(0, header.find_last_not_of(")]. ") + 1));
    return words.substr(words.find_last_of("([ _,") + 1);
}

std::optional<double> parseMeters(std::string_view text, const NumberStyle& style) {
    static const std::map<std::string, double> units{{"", 1},
                                                     {"m", 1},
                                                     {"meter", 1},
                                                     {"meters", 1},
                                                     {"metre", 1},
                                                     {"metres", 1},
                                                     {"mm", 0.001},
                                                     {"cm", 0.01},
                                                     {"centimeters", 0.01},
                                                     {"km", 1000},
                                                     {"kilometers", 1000},
                                                     {"ft", 0.3048},
                                                     {"feet", 0.3048},
                                                     {"foot", 0.3048},
                                                     {"'", 0.3048},
                                                     {"in", 0.0254},
                                                     {"inch", 0.0254},
                                                     {"inches", 0.0254},
                                                     {"mi", 1609.344},
                                                     {"miles", 1609.344}};
    return parseQuantity(text, style, units);
}

std::optional<double> parseGigabits(std::string_view text, const NumberStyle& style) {
    static const std::map<std::string, double> units{
        {"", 1},       {"g", 1},      {"gb", 1},       {"gbe", 1},      {"gbps", 1},
        {"gb/s", 1},   {"gbit/s", 1}, {"t", 1000},     {"tbps", 1000},  {"tb/s", 1000},
        {"gb/sec", 1}, {"m", 0.001},  {"mbps", 0.001}, {"mb/s", 0.001}, {"mbit/s", 0.001}};
    static const std::map<std::string, double> infiniBand{
        {"sdr", 10},  {"ddr", 20},  {"qdr", 40},     {"fdr", 56},     {"edr", 100},   {"hdr", 200},
        {"ndr", 400}, {"xdr", 800}, {"hdr100", 100}, {"ndr200", 200}, {"ndr400", 400}};
    // "400 Gb/sec (4X NDR)" gives the rate, and then explains it.
    auto lower = trimmed(lowerCase(text.substr(0, std::min(text.find('('), longestName))));
    lower.erase(0, lower.starts_with("a-") ? 2 : 0); // Switches put "a-" before a negotiated speed.

    const bool hasLanes = lower.size() > 2 && isDigitAt(lower, 0) && lower[0] != '0' && lower[1] == 'x';
    const int lanes = hasLanes ? lower[0] - '0' : 1;
    const auto rest = lower.substr(0, lower.find("base")).substr(hasLanes ? 2 : 0);
    const auto name = squeezed(rest);
    if (const auto rate = infiniBand.find(name.starts_with("ib") ? name.substr(2) : name);
        rate != infiniBand.end()) {
        return hasLanes ? rate->second * lanes / 4 : rate->second;
    }
    const auto rate = parseQuantity(rest, style, units);
    constexpr double leastInMegabits = 10'000; // Linux gives speeds in Mb/s, and no port has 10,000 Gb/s.
    constexpr double gigabit = 1e9;
    if (!rate) {
        return std::nullopt;
    }
    if (*rate >= gigabit) {
        return lanes * *rate / gigabit;
    }
    return lanes * *rate / (*rate >= leastInMegabits ? 1000 : 1);
}

std::optional<double> parseDecimal(std::string_view text, std::initializer_list<std::string_view> units) {
    auto digits = plainNumber(text);
    for (const auto unit : units) {
        if (digits.ends_with(unit)) {
            digits = trimmed(digits.substr(0, digits.size() - unit.size()));
        }
    }
    constexpr std::string_view typesetMinus = "−";
    if (digits.starts_with(typesetMinus)) {
        digits.replace(0, typesetMinus.size(), "-");
    }
    std::ranges::replace(digits, ',', '.');
    double value = 0;
    const auto* end = digits.data() + digits.size();
    const auto parsed = std::from_chars(digits.data() + (digits.starts_with('+') ? 1 : 0), end, value);
    return parsed.ec == std::errc{} && parsed.ptr == end && std::isfinite(value) ? std::optional(value)
                                                                                 : std::nullopt;
}

std::optional<std::int64_t> parseCount(std::string_view text) {
    // The limit leaves room to add several counts without overflow.
    constexpr std::int64_t most = std::int64_t{1} << 58U;
    auto digits = plainNumber(text);
    if (const auto value = digits.find("e+") == std::string::npos ? std::nullopt : parseDecimal(digits)) {
        return *value >= 0 && *value < most && *value == std::round(*value)
                   ? std::optional<std::int64_t>(std::llround(*value))
                   : std::nullopt;
    }
    if (digits.ends_with(".0") || digits.ends_with(",0")) {
        digits.resize(digits.size() - 2);
    }
    constexpr std::size_t group = 4; // A mark and the three digits after it.
    for (auto at = digits.size(); at > group && digits.size() < longestName &&
                                  std::string_view(",. '").find(digits[at - group]) != std::string::npos;) {
        at -= group;
        digits.erase(at, 1);
    }
    std::int64_t count = -1;
    const auto* end = digits.data() + digits.size();
    return std::from_chars(digits.data(), end, count).ptr == end && count >= 0 && count < most
               ? std::optional(count)
               : std::nullopt;
}

} // namespace ferrule::formats
