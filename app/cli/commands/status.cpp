#include "app/cli/commands.h"
#include "app/cli/job_access.h"
#include "record/rules/face_state.h"
#include "workflow/present/record_json.h"
#include "workflow/present/wording.h"
#include "workflow/queries/job_queries.h"

#include <fmt/format.h>

namespace ferrule::cli {
namespace {

Exit runStatus(const CommonOptions& options) {
    const NamedJob named(options);
    const auto& open = named.open;
    const auto& job = open.job;
    if (job.rivalPlans > 0) {
        printMessage("the plan was revised on two devices at once; import the right schedule to settle it");
    }
    printTwins(*named.store, job);
    if (options.json) {
        printJson(workflow::statusJson(open));
        return Exit::Done;
    }
    const auto totals = workflow::totalsOf(open);
    std::vector<std::string> counts;
    for (const auto& [state, name] : namesOf(record::Status{})) {
        counts.push_back(fmt::format("{} {}", totals.ends.at(state), name));
    }
    printLine(fmt::format("Job:    {} ({:.8}){}", job.name, job.id, job.practice ? " PRACTICE" : ""));
    printLine(fmt::format("Plan:   {} links, {} cables; work on {} other labels", totals.links, totals.cables,
                          totals.unplanned));
    printLine(fmt::format("Ends:   {}", fmt::join(counts, ", ")));
    if (const auto kinds = workflow::words::outOfScopeOf(open.policy()); !kinds.empty()) {
        printLine("Not this job's work: " + kinds);
    }
    printLine(fmt::format("Events: {}, {} unsent", totals.events, totals.unsent));
    return Exit::Done;
}

} // namespace

void addStatusCommand(Grammar& grammar) {
    grammar.add("status", runStatus, "Count the job's links, cables, events and ends", "--json");
}

} // namespace ferrule::cli
