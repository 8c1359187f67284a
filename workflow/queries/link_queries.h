#pragma once

#include "workflow/open_job.h"

/// Links, their histories and their files.
namespace ferrule::workflow {

struct InspectionOfCable {
    std::string label;
    record::Entry entry;
};

struct TraceOfLink {
    record::Link link;
    record::Measurement measurement; ///< Always has a trace and the trace's file.
};

[[nodiscard]] std::optional<record::CableRecord> cableByKey(const OpenJob& open, const CableKey& key);
[[nodiscard]] record::History historyOf(const OpenJob& open, const record::Link& link);

/// Visits the planned links in the plan's order, and then the unplanned links.
void forEachLink(const OpenJob& open, const std::function<void(const record::LinkRecord&)>& visit);

/// The links of the plan in force, in its order.
[[nodiscard]] record::Plan planOf(const OpenJob& open);

/// Empty if there is no ID, or it is not that of an inspection that can be read.
[[nodiscard]] std::optional<record::Inspection> inspectionWithId(const OpenJob& open,
                                                                 const std::optional<EventId>& id);

/// The inspection that reached this device last comes first.
[[nodiscard]] std::vector<InspectionOfCable> latestInspections(const OpenJob& open, int most);

/// Empty unless `id` is an OTDR measurement of this job.
[[nodiscard]] std::optional<TraceOfLink> traceNamed(const OpenJob& open, const EventId& id);

/// Fails if the file is not on this device, or is damaged.
[[nodiscard]] Result<std::string> readEvidence(const OpenJob& open, const std::string& hash);
[[nodiscard]] std::filesystem::path evidencePathOf(const OpenJob& open, const std::string& hash);

} // namespace ferrule::workflow
