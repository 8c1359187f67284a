#pragma once

#include "record/store/event_log.h"

namespace ferrule::record {

/// Whether a stored event is no longer what was signed. It is read in slices, as a plan can have 100 MB and
/// more. Throws if the job has no such event.
[[nodiscard]] bool isEventDamaged(EventLog& log, const JobId& job, const EventId& id);

} // namespace ferrule::record
