#pragma once

#include <filesystem>
#include <optional>

namespace ferrule::drivers {

/// The charge of the device's own battery in percent, if it has one.
[[nodiscard]] std::optional<int>
batteryPercent(const std::filesystem::path& supplies = "/sys/class/power_supply");

} // namespace ferrule::drivers
