#pragma once

#include "record/test_result.h"

namespace ferrule::record {

/// A fiber's latest reading stands, and of two that did not know of each other the worse. Factory data is
/// left to `addFactoryData`.
[[nodiscard]] TestResults judgeTests(const Link& link, const History& history, const LinkPolicy& policy);

} // namespace ferrule::record
