#include "formats/cell_values.h"

#include "core/text.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <map>

namespace ferrule::formats {
namespace {

bool take(std::string& text, std::initializer_list<std::string_view> words) {
    for (const auto word : words) {
        if (const auto at = text.find(word); at != std::string::npos) {
            text.erase(at, word.size());
            return true;
        }
    }
    return false;
}

std::optional<double> parseQuantity(std::string_view text,
                                    const std::map<std::string, double>& factorOfUnit) {
    const auto length = std::min(text.find_first_not_of("0123456789.,"), text.size());
    std::string digits(text.substr(0, length));
    const auto mark = digits.find_first_of(".,");
    const bool maybeThousands = mark != std::string::npos && mark > 0 && mark <= 3 &&
                                digits.size() - mark == 4 && digits.front() != '0' &&
                                !digits.ends_with("000");
    std::ranges::replace(digits, ',', '.');
    double value = 0;
    const auto parsed = std::from_chars(digits.data(), digits.data() + digits.size(), value);
    const auto unit = factorOfUnit.find(lowerCase(trimmed(text.substr(length))));
    if (maybeThousands || parsed.ec != std::errc{} || parsed.ptr != digits.data() + digits.size() ||
        value <= 0 || unit == factorOfUnit.end() || (digits.ends_with(".000") && mark == 1)) {
        return std::nullopt;
    }
    return std::round(value * unit->second * 1000) / 1000;
}

} // namespace

std::string squeezed(std::string_view text) {
    auto result = lowerCase(text);
    std::erase_if(result, [](char it) { return (it < 'a' || it > 'z') && (it < '0' || it > '9'); });
    return result;
}

std::optional<ConnectorCell> parseConnector(std::string_view text) {
    auto rest = squeezed(text);
    // "LC-LC" and "MPO-12 to MPO-12" name the same connector at both ends.
    for (const std::string_view between : {"", "to"}) {
        const auto half = rest.substr(0, (rest.size() - std::min(between.size(), rest.size())) / 2);
        if (rest == std::string(half).append(between).append(half)) {
            rest = half;
        }
    }
    ConnectorCell cell;
    if (take(rest, {"apc"})) {
        cell.polish = Polish::Angled;
    } else if (take(rest, {"upc", "pc"})) {
        cell.polish = Polish::Flat;
    }
    if (take(rest, {"female", "unpinned"})) {
        cell.pinned = false;
    } else if (take(rest, {"male", "pinned"})) {
        cell.pinned = true;
    }
    if (take(rest, {"mpomtp", "mtpmpo", "mpo", "mtp"})) {
        take(rest, {"f"}); // For fibers.
        cell.connector = named<Connector>("mpo" + rest);
        return cell.connector || rest.empty() ? std::optional(cell) : std::nullopt;
    }
    take(rest, {"simplex"});
    cell.connector = Connector::Lc;
    // A duplex plug has two ferrules, and the pass of one must not stand for both.
    constexpr std::array singleFerrules{"lc", "sc", "fc", "st", "e2000"};
    return std::ranges::find(singleFerrules, rest) != singleFerrules.end() ? std::optional(cell)
                                                                           : std::nullopt;
}

std::optional<FiberMode> parseFiberMode(std::string_view text) {
    const auto name = squeezed(text);
    const auto mentions = [&](std::initializer_list<std::string_view> words) {
        return std::ranges::any_of(
            words, [&](std::string_view word) { return name.find(word) != std::string::npos; });
    };
    const bool multi = name == "mm" || mentions({"om1", "om2", "om3", "om4", "om5", "mmf", "multimode"});
    const bool single = name == "sm" || mentions({"os1", "os2", "smf", "singlemode", "g652", "g657"});
    if (multi == single) {
        return std::nullopt;
    }
    return multi ? FiberMode::Multi : FiberMode::Single;
}

std::optional<double> parseMeters(std::string_view text) {
    static const std::map<std::string, double> units{
        {"", 1}, {"m", 1}, {"cm", 0.01}, {"km", 1000}, {"ft", 0.3048}};
    return parseQuantity(text, units);
}

std::optional<double> parseGigabits(std::string_view text) {
    static const std::map<std::string, double> units{{"", 1},     {"g", 1},       {"gb", 1},
                                                     {"gbe", 1},  {"gbps", 1},    {"gb/s", 1},
                                                     {"t", 1000}, {"tbps", 1000}, {"tb/s", 1000}};
    return parseQuantity(text, units);
}

} // namespace ferrule::formats
