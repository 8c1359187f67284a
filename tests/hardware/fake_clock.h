#pragma once

#include <chrono>

namespace ferrule::test {

/// Moves the device's uptime on, for the rest of the process.
void passTime(std::chrono::seconds span);

} // namespace ferrule::test
