#pragma once

#include "record/test_result.h"

namespace ferrule::record {

/// What the devices at a link's ends say. Of each thing that they can say, the latest reading that has it
/// stands, as one tool knows the light and another the neighbor.
[[nodiscard]] TestResult judgeCounters(const TestedLink& tested, const Indices& indices);

} // namespace ferrule::record
