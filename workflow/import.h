#pragma once

#include "formats/schedule.h"
#include "record/store.h"

namespace ferrule::workflow {

struct ImportRequest {
    std::filesystem::path dataFolder;
    std::filesystem::path schedule;
    std::string
        job; ///< The one to revise, or the name of a new one. May be empty while there is at most one.
    std::optional<Connector> defaultConnector;
    bool dryRun = false;
};

/// Added, changed and removed count cables.
struct ImportReport {
    std::string job;
    bool isNewJob = false;
    std::size_t links = 0;
    std::size_t cables = 0;
    int added = 0;
    int changed = 0;
    int removed = 0;
    std::vector<formats::RowProblem> problems;
};

/// Makes a job from a schedule, or revises its plan and keeps all results. Throws Failure having saved
/// nothing.
[[nodiscard]] ImportReport importSchedule(const ImportRequest& request);

/// Starts a job with the default policy and this plan, which has its keys.
record::EventId startJobWithPlan(record::Store& store, const record::JobStart& start,
                                 record::PlanRevision revision);

} // namespace ferrule::workflow
