#pragma once

#include "app/cli/console.h"

namespace ferrule::cli {

/// Runs the command that the words name. Throws Failure.
[[nodiscard]] Exit parseAndRun(int count, char** words);

} // namespace ferrule::cli
