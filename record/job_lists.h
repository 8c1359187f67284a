#pragma once

#include "record/event_log.h"

/// The job's people, parts and held lots, each a function of its own subject's events.
namespace ferrule::record {

/// By name. A crew lead's word sets anything; anybody else can only join as a technician, or as one change
/// a PIN or a badge.
[[nodiscard]] std::vector<Admission> peopleOf(EventLog& log, const EventId& job);

/// By serial in upper case.
[[nodiscard]] std::map<std::string, ListedPart> listedParts(EventLog& log, const EventId& job,
                                                            const Authority& authority);

/// In upper case. Of a hold and a release that did not know of each other, the hold stands.
[[nodiscard]] std::set<std::string> heldLots(EventLog& log, const EventId& job, const Authority& authority);

} // namespace ferrule::record
