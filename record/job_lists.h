#pragma once

#include "record/event_log.h"

/// The job's people, parts, held lots and files, each a function of its own subject's events.
namespace ferrule::record {

/// By name. A crew lead's word sets anything; anybody else can only join as a technician, or as one change
/// a PIN or a badge.
[[nodiscard]] std::vector<Admission> peopleOf(EventLog& log, const EventId& job);

/// Each by what tells it from the others, in upper case.
struct ListedParts {
    std::map<std::string, ListedPart> bySerial;
    std::map<std::string, Stock> stock;
    std::map<std::string, NicSlot> nics;
};

[[nodiscard]] std::string keyOf(const Stock& stock);
[[nodiscard]] std::string keyOf(const NicSlot& slot);
[[nodiscard]] ListedParts listedParts(EventLog& log, const EventId& job, const Authority& authority);

/// Those of the job and of its cabinets, and those that wait or have waited, in the order of their arrival.
[[nodiscard]] std::vector<JobFile> filesOf(EventLog& log, const EventId& job);

/// In upper case. Of a hold and a release that did not know of each other, the hold stands.
[[nodiscard]] std::set<std::string> heldLots(EventLog& log, const EventId& job, const Authority& authority);

} // namespace ferrule::record
