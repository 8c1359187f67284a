#include "workflow/import.h"

#include "core/files.h"
#include "core/text.h"
#include "record/plan_revision.h"
#include "workflow/data_folder.h"
#include "workflow/plan_builder.h"

#include <fmt/core.h>

namespace ferrule::workflow {
namespace {

/// The plan's usual connector. Fiber and polish stay unknown, so that a stray cable gets the strictest
/// limits.
record::FaceType defaultTypeOf(const record::Plan& plan) {
    std::map<Connector, int> counts;
    for (const auto& link : plan) {
        ++counts[link.cables.front().ends.front().type.connector];
    }
    const auto usual = std::ranges::max_element(counts, {}, [](const auto& it) { return it.second; });
    return usual == counts.end() ? record::FaceType{} : record::FaceType{usual->first};
}

/// A typing mistake in a cable's row must not take it, and its FAIL, out of the plan.
void keepUnreadableCables(const std::vector<record::Link>& known,
                          const std::vector<formats::ScheduleRow>& leftOut, record::Plan& plan) {
    std::set<std::string> labels;
    for (const auto& row : leftOut) {
        labels.insert(upperCase(row.cable));
    }
    for (const auto& link : plan) {
        for (const auto& cable : link.cables) {
            labels.erase(upperCase(cable.label));
        }
    }
    for (const auto& link : known) {
        for (auto cable : link.cables) {
            if (!link.planned || labels.erase(upperCase(cable.label)) == 0) {
                continue;
            }
            for (auto& end : cable.ends) {
                end.key.clear();
            }
            const auto same = std::ranges::find(plan, link.label, &record::Link::label);
            auto& into =
                same != plan.end() ? *same : plan.emplace_back(record::Link{{}, link.label, link.speedGbps});
            into.cables.push_back(std::move(cable));
        }
    }
}

std::string nameForJob(const ImportRequest& request) {
    const auto name =
        trimmed(request.job.empty() ? printable(request.schedule.stem().string()) : request.job);
    if (!isName(name) && !request.job.empty()) {
        throw Failure(fmt::format("a job's name must be one line of at most {} bytes", longestName));
    }
    return isName(name) ? name : "Job";
}

} // namespace

record::EventId startJobWithPlan(record::Store& store, const record::JobStart& start,
                                 record::PlanRevision revision) {
    record::EventId job;
    store.atomically([&] {
        job = store.startJob(start);
        store.append(job, record::subject::policy, {},
                     record::Policy{.defaultType = defaultTypeOf(revision.links)});
        store.append(job, record::subject::plan, {}, std::move(revision));
    });
    return job;
}

ImportReport importSchedule(const ImportRequest& request) {
    const auto file = request.schedule.string();
    const auto bytes = readFile(request.schedule, formats::largestScheduleFile).orThrow(file);
    auto schedule = formats::readSchedule(bytes).orThrow(file);
    auto plan = buildPlan(schedule, request.defaultConnector);
    if (plan.empty()) {
        const auto& problems = schedule.problems;
        throw Failure(file + ": no usable row" +
                      (problems.empty()
                           ? ""
                           : fmt::format("; row {}: {}", problems.front().row, problems.front().message)));
    }
    ImportReport report{.job = nameForJob(request), .problems = std::move(schedule.problems)};

    std::optional<record::Store> store;
    const auto compareAndSave = [&] {
        const auto job = store ? findJob(*store, request.job) : std::nullopt;
        std::vector<record::Link> known;
        if (job) {
            report.job = job->name;
            store->cache().forEachLink(job->id,
                                       [&](const record::LinkRecord& it) { known.push_back(it.link); });
        }
        keepUnreadableCables(known, schedule.leftOut, plan);
        report.links = plan.size();
        for (const auto& link : plan) {
            report.cables += link.cables.size();
        }
        auto revision = record::revise(known, std::move(plan));
        record::checkUnique(revision.plan);
        report.isNewJob = !job;
        report.added = revision.added;
        report.changed = revision.changed;
        report.removed = revision.removed;
        if (request.dryRun || (job && !revision.changesAnything() && job->rivalPlans == 0)) {
            return;
        }
        record::PlanRevision payload{std::move(revision.plan), store->evidence().keep(bytes)};
        if (job) {
            store->append(job->id, record::subject::plan, {}, std::move(payload));
        } else {
            startJobWithPlan(*store, {report.job}, std::move(payload));
        }
    };
    if (request.dryRun && !record::Store::existsIn(request.dataFolder)) {
        compareAndSave();
    } else {
        store.emplace(request.dataFolder).atomically(compareAndSave);
    }
    return report;
}

} // namespace ferrule::workflow
