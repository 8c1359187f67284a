#pragma once

#include <filesystem>

/// How the screens are turned on this device, clockwise in degrees. It is kept in the data folder.
namespace ferrule::app {

[[nodiscard]] int screenTurnIn(const std::filesystem::path& folder);

/// By a further quarter. Throws Failure.
void turnScreen(const std::filesystem::path& folder);

} // namespace ferrule::app
