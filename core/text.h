#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace ferrule {

/// Removes white space, no-break spaces and zero-width spaces from both ends.
[[nodiscard]] std::string trimmed(std::string_view text);

/// Changes only ASCII letters, so that the result is the same in every locale.
[[nodiscard]] std::string lowerCase(std::string_view text);
[[nodiscard]] std::string upperCase(std::string_view text);

/// The form in which names and labels are compared, ignoring letter case and Unicode form; ASCII becomes
/// upper case. Do not make permanent keys from it: a later Unicode version may fold differently.
[[nodiscard]] std::string folded(std::string_view text);

[[nodiscard]] bool isAscii(std::string_view text);
[[nodiscard]] bool isUtf8(std::string_view text);

/// Safe to show on a terminal: control characters and broken UTF-8 become U+FFFD.
[[nodiscard]] std::string printable(std::string_view text);

/// The start of a UTF-8 text, with no character cut in two.
[[nodiscard]] std::string cutOnCharacter(std::string text, std::size_t mostBytes);

/// The longest label, person's name or schedule cell, in bytes.
constexpr std::size_t longestName = 200;

/// Whether text can be a label or a name: one line of UTF-8, not empty and not too long.
[[nodiscard]] bool isName(std::string_view text);

/// A sort key with the numbers padded, so that port 2 comes before port 10.
[[nodiscard]] std::string inCountingOrder(const std::string& text);

/// Joins the parts, skipping empty ones.
[[nodiscard]] std::string joined(const std::vector<std::string>& parts, const std::string& between = " · ");

} // namespace ferrule
