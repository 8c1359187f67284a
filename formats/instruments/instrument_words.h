#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

/// What the words in any instrument's file suggest: a reading, a verdict, or nothing about the link.
namespace ferrule::formats {

/// The lower-case words of a name: "RX1Power [dBm]" gives rx, 1, power and dbm.
[[nodiscard]] std::vector<std::string> wordsIn(std::string_view name);

[[nodiscard]] bool hasWord(const std::vector<std::string>& words,
                           std::initializer_list<std::string_view> wanted);

/// "5.2", "<1e-9", "2x" or "-inf", but no date, time, address or port number.
[[nodiscard]] bool looksLikeReading(const std::string& cell);

/// Whether the cell is what a tester prints in place of a loss when it sees no light.
[[nodiscard]] bool meansNoLight(const std::string& cell);

/// Whether a column's name shows that it does not measure the link: "Operator", "Temperature", "Rx bytes".
[[nodiscard]] bool isOrdinaryName(std::string_view name);

/// Whether a column's name suggests a measure of the link's quality, such as loss, errors or power.
[[nodiscard]] bool namesMeasurement(std::string_view name);

/// True for "PASS" or "OK", and false for "FAIL" or "Marginal".
[[nodiscard]] std::optional<bool> parseVerdict(const std::string& cell);

/// True for "On", "1" or "Yes".
[[nodiscard]] std::optional<bool> parseSwitch(const std::string& cell);

} // namespace ferrule::formats
