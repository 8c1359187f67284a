#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <string_view>

namespace ferrule::drivers {

/// Scanners can be set to put "]C0" or the like first, to name the kind of code.
[[nodiscard]] std::string withoutSymbology(const std::string& text);

/// Picks labels out of key presses. A barcode scanner types a label much faster than a person can, and ends
/// it with Enter, with Tab, or with nothing. Times are those of the key events, not of their handling.
class KeyboardScanner {
public:
    using Time = std::chrono::milliseconds;

    /// A longer pause between two keys is a person's, or the end of a scan that has no suffix.
    static constexpr Time longestGap{120};

    /// Stray keys are dropped after this long.
    static constexpr Time forgetAfter{5000};

    /// What one key typed.
    void type(std::string_view text, Time when);

    /// Enter or Tab came. The label that it ends, or an empty one if it only trails a scan. Nothing if the
    /// key is a press of its own.
    [[nodiscard]] std::optional<std::string> finish(Time when);

    /// No key has come for a while. The label of a scanner that sends no suffix, if there was one.
    [[nodiscard]] std::optional<std::string> pause();

    /// What was typed since the last label, however slowly. Enter takes it for a label too, so that a
    /// stalled scanner's Enter is never taken for a press, and a label can be typed by hand.
    [[nodiscard]] const std::string& pending() const { return typed_; }
    void backspace();
    void clear();

    /// Whether the last keys came faster than a person types.
    [[nodiscard]] bool isBurst() const;

private:
    std::string typed_;
    std::size_t burstStart_ = 0; ///< Where the last run of quick keys began.
    Time burstBegan_{};
    Time lastKey_{};
    std::optional<Time> lastLabel_;
};

} // namespace ferrule::drivers
