#pragma once

#include "core/connector.h"

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

/// What people write in a schedule's cells. Each gives nothing for a text that it is not sure of.
namespace ferrule::formats {

/// Lower-case letters and digits only, so that "A-Side Port" and "a_side_port" are one name.
[[nodiscard]] std::string squeezed(std::string_view text);

/// Whether any of the words is somewhere in it.
[[nodiscard]] bool mentions(std::string_view name, std::initializer_list<std::string_view> words);

struct ConnectorCell {
    std::optional<Connector> connector; ///< Not known for a bare "MPO".
    std::optional<Polish> polish;
    std::optional<bool> pinned;
};

/// "MPO-12/APC", "MTP16 male", "LC/UPC"
[[nodiscard]] std::optional<ConnectorCell> parseConnector(std::string_view text);

/// "OM4", "OS2", "single-mode"
[[nodiscard]] std::optional<FiberMode> parseFiberMode(std::string_view text);

/// "male", "unpinned", "F"
[[nodiscard]] std::optional<bool> parsePins(std::string_view text);

/// "cat6", "DAC", "400G_AEC": a cable with no endface.
[[nodiscard]] bool namesCopper(std::string_view text);

/// "-", "N/A"
[[nodiscard]] bool isPlaceholder(std::string_view text);

/// "#REF!"
[[nodiscard]] bool isSpreadsheetError(std::string_view text);

/// "1.2E+11" or "2-Jan": what a spreadsheet makes of a long serial, or of port 1/2.
[[nodiscard]] bool isMangled(const std::string& text);

/// The last word of a header, in lower case: "ft" of "Length (ft)".
[[nodiscard]] std::string unitIn(std::string_view header);

/// How a column writes its numbers.
struct NumberStyle {
    std::string unit; ///< Of those that have none of their own. Passed over if it is no unit.
    bool pointIsDecimal = false;
};

/// "12", "12.5 m", "12,5", "40 ft". Not "1,200", which has two readings.
[[nodiscard]] std::optional<double> parseMeters(std::string_view text, const NumberStyle& style = {});

/// "400", "400G", "1.6 Tb/s", "IB-NDR", which is taken to have four lanes.
[[nodiscard]] std::optional<double> parseGigabits(std::string_view text, const NumberStyle& style = {});

/// "-0,35", "+1.2 dB", "5E-10": a value that never has thousands, with a unit of these or none.
[[nodiscard]] std::optional<double> parseDecimal(std::string_view text,
                                                 std::initializer_list<std::string_view> units = {});

/// "1200", "1,200", "1 200"
[[nodiscard]] std::optional<std::int64_t> parseCount(std::string_view text);

/// Seconds since 1970, from "2026-03-01 14:05", "14.12.2026", "Dec 14, 2026 2:05 PM" or such a count. With no
/// zone it is taken as UTC. Not "01/03/2026", which has two readings.
[[nodiscard]] std::optional<std::int64_t> parseTime(const std::string& text);

/// Which comes first in a date such as "01/03/2026".
enum class DateOrder { NotKnown, DayFirst, MonthFirst };

/// When an instrument says that it measured.
struct TestTime {
    std::int64_t seconds = 0;
    int stepS = 1; ///< How finely it is given: to the second, the minute or the day.

    auto operator<=>(const TestTime&) const = default;
};

/// As `parseTime`, but a time with no zone is in this device's, as the instrument stands on the same site.
[[nodiscard]] std::optional<TestTime> parseTestTime(const std::string& text, DateOrder order);

} // namespace ferrule::formats
