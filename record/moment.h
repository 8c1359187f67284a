#pragma once

#include <chrono>
#include <optional>
#include <string>

namespace ferrule::record {

/// A time on a clock that nobody can set, and that goes on while the device sleeps.
struct Moment {
    std::string boot;
    std::int64_t uptimeMs = 0;

    [[nodiscard]] static Moment now();

    /// Not known across a restart of the device, or from one device to another.
    [[nodiscard]] std::optional<std::chrono::milliseconds> age() const;
};

/// The wall clock, for people to read.
[[nodiscard]] std::int64_t unixMsNow();

/// Kept within the years 1970 to 9999, whatever a device's clock said.
[[nodiscard]] std::time_t secondsOf(std::int64_t unixMs);

/// "2026-03-01T14:05:09Z"
[[nodiscard]] std::string isoTime(std::int64_t unixMs);

} // namespace ferrule::record
