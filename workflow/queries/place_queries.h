#pragma once

#include "record/model/tally.h"
#include "workflow/open_job.h"

/// The plan's plugs by their place. Lists are in the order of their ports.
namespace ferrule::workflow {

[[nodiscard]] record::Progress progressIn(const OpenJob& open, const record::Area& area = {});
[[nodiscard]] std::vector<record::Progress> progressBy(const OpenJob& open, record::ProgressBy by,
                                                       const record::Area& within = {});
/// Progress by what the schedule's other columns say, such as by bundle or by network.
[[nodiscard]] std::vector<record::DetailProgress> progressByDetail(const OpenJob& open);
[[nodiscard]] record::Tally tallyOf(const OpenJob& open, record::TallyBy by);
[[nodiscard]] std::vector<record::EndSummary> endsIn(const OpenJob& open, const record::Area& area);

/// Finds the ends by a port's label, which is its device and its name with any separator.
[[nodiscard]] std::vector<record::EndSummary> endsAtPort(const OpenJob& open, const std::string& label);

/// Every word must be somewhere in the cable's label or details, or in the end's place.
[[nodiscard]] std::vector<record::EndSummary> searchEnds(const OpenJob& open, const std::string& words,
                                                         int most);

/// Returns at most `most` matching ends, after skipping the first `skipped`.
[[nodiscard]] std::vector<record::EndSummary>
endsMatching(const OpenJob& open, const record::EndFilter& filter, int most, int skipped = 0);

/// The plugs that this person inspected last, since this device's `since`th event.
[[nodiscard]] std::vector<record::EndSummary> plugsInspectedBy(const OpenJob& open, const std::string& person,
                                                               std::int64_t since);

/// Those of `plugs` that may be mated as a batch: they have passed, are no spares, are not at a wrong port,
/// and break no work rule.
[[nodiscard]] std::vector<record::EndSummary> plugsReadyToMate(const OpenJob& open,
                                                               std::vector<record::EndSummary> plugs);

/// The keys of the cables that have no ID in the plan, each with whether a label is bound to it.
[[nodiscard]] std::map<std::string, bool> bindableCables(const OpenJob& open);

} // namespace ferrule::workflow
