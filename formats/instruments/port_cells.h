#pragma once

#include "core/port_health.h"

#include <map>

/// Parsers for the values that tools print about a port. Each returns nothing for a text that it is not sure
/// of.
namespace ferrule::formats {

/// True for "Active", "up", "U" or "4: ACTIVE", and false for "Polling" or "notconnect".
[[nodiscard]] std::optional<bool> parseLinkState(std::string_view text);

/// Parses a bit-error rate. mlxlink prints 15E-255 for no errors, which is read as 0.
[[nodiscard]] std::optional<double> parseBer(std::string_view text);

/// "4x", "4X" or "4"
[[nodiscard]] std::optional<int> parseWidth(std::string_view text);

/// "0x7cfe9003003b4bde". Returns 0 for any other text.
[[nodiscard]] std::uint64_t parseGuid(std::string_view text);

/// "PHY Local Loopback", but not "No Loopback".
[[nodiscard]] bool saysLoopback(std::string_view text);

/// Whether the value of a loopback setting is anything but empty or off.
[[nodiscard]] bool isLoopbackOn(const std::string& setting);

/// Whether a speed is given by its InfiniBand name, such as "IB-NDR".
[[nodiscard]] bool namesInfiniBand(std::string_view speed);

/// Whether the port has too few lanes of the usual rate to reach its speed. The speed may then be only the
/// configured value.
[[nodiscard]] bool isTooNarrow(int width, const std::string& speed, std::optional<double> gbps);

/// InfiniBand's names give the rate of four lanes, so a port with another width has another speed.
[[nodiscard]] std::optional<double> speedAtWidth(const std::string& speed, std::optional<double> gbps,
                                                 int width);

enum class PowerUnit { NotGiven, Dbm, Milliwatts, Microwatts };

/// The unit that a cell or a column's name mentions.
[[nodiscard]] PowerUnit powerUnitIn(std::string_view text);

struct Power {
    std::optional<double> dbm; ///< Nothing if there is no light at all.
};

/// Parses "-1.48", "-inf", "0.71 mW" or "0.7119 mW / -1.48 dBm". A bare number is in `unit`, or in dBm if no
/// unit is given.
[[nodiscard]] std::optional<Power> parsePower(std::string_view text, PowerUnit unit = PowerUnit::NotGiven);

/// The counters of one port, added up by what they mean for the link.
class ErrorCounts {
public:
    enum class Kind { Errors, SymbolErrors, UncorrectedErrors, Flaps, Recoveries };

    void add(Kind kind, std::int64_t count);

    /// The errors that applications see. InfiniBand sends again what error correction could not mend, so
    /// where it counts symbol errors, the uncorrected ones are left out.
    [[nodiscard]] std::optional<std::int64_t> errors(bool isInfiniBand) const;
    [[nodiscard]] std::optional<std::int64_t> of(Kind kind) const;
    [[nodiscard]] bool hasStuckCounter() const { return hasStuckCounter_; }

private:
    std::map<Kind, std::int64_t> sums_;
    bool hasStuckCounter_ = false;
};

} // namespace ferrule::formats
