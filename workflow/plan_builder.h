#pragma once

#include "formats/schedule.h"
#include "record/plan.h"

namespace ferrule::workflow {

/// Joins a schedule's rows into cables and links, without keys, and adds to its problems. Rows that share a
/// cable ID and one end are a breakout; cables that share a link ID or a panel's port are one link.
[[nodiscard]] record::Plan buildPlan(formats::Schedule& schedule, std::optional<Connector> defaultConnector);

} // namespace ferrule::workflow
