#include "app/cli/job_access.h"
#include "report/package.h"
#include "workflow/data_folder.h"

#include <fmt/core.h>

namespace ferrule::cli {
namespace {

void checkTrust(const std::string& trusted, const record::Job& job, record::Verification& result) {
    if (!record::hasFingerprint(job, trusted)) {
        result.problems.push_back(
            {"root", job.id,
             fmt::format("the root of job {} is {}, not {}", job.name, record::fingerprintOf(job), trusted)});
    } else if (!record::hasFingerprint({.id = job.id, .rules = record::rulesVersion}, trusted)) {
        printMessage(fmt::format("that fingerprint is from Ferrule 0.1, and fits every job that the same "
                                 "device or server made. This job's own is {}",
                                 record::fingerprintOf(job)));
    }
}

/// What is printed, as lines and as JSON.
struct Findings {
    record::Verification result;
    std::vector<record::Job> jobs;
    std::optional<workflow::Regrading> regrading;
    std::vector<std::string> lines;
    Json line = Json::object();
};

Findings ofStore(const Arguments& arguments) {
    const auto store = workflow::openExisting(workflow::dataFolder(arguments.data));
    if (arguments.rebuild) {
        store->rebuildCache();
    }
    Findings found{record::verify(*store), store->cache().jobs()};
    if (!arguments.trust.empty()) {
        checkTrust(arguments.trust, workflow::pickJob(*store, arguments.job), found.result);
    }
    if (arguments.regrades) {
        found.regrading =
            workflow::regrade(*store, [&](const std::string& hash) { return store->evidence().read(hash); });
    }
    return found;
}

Findings ofPackage(const Arguments& arguments) {
    auto checked = report::checkPackage(arguments.file, arguments.regrades);
    Findings found{std::move(checked.verification), {}, std::move(checked.regrading)};
    found.line = {{"draft", checked.job ? Json(checked.isDraft) : Json()},
                  {"draft_now", checked.job ? Json(checked.isDraftNow) : Json()},
                  {"earlier_rules", checked.hasEarlierRules},
                  {"status", orNull(checked.status)}};
    if (checked.job) {
        found.jobs = {*checked.job};
        found.lines = {checked.status};
        if (!arguments.trust.empty()) {
            checkTrust(arguments.trust, *checked.job, found.result);
        }
    }
    return found;
}

void addRegrading(const workflow::Regrading& regrading, Findings& found) {
    for (const auto& it : regrading.differences) {
        found.result.problems.push_back(
            {"regrade", it.event,
             fmt::format("{} end {}: grader {} said {}, and this one says {}{}", it.face.label,
                         it.face.endName, it.graderThen, nameOf(it.was), nameOf(it.now),
                         it.positions.empty() ? ""
                                              : "; fibers that differ: " + describePositions(it.positions))});
    }
    found.line.update({{"regraded", regrading.graded}, {"not_regraded", regrading.notHere}});
    found.lines.push_back(fmt::format("{} inspections were graded again; the pictures of {} are not here",
                                      regrading.graded, regrading.notHere));
}

} // namespace

Exit verify(const Arguments& arguments) {
    auto found = arguments.file.empty() ? ofStore(arguments) : ofPackage(arguments);
    if (found.regrading) {
        addRegrading(*found.regrading, found);
    }
    const auto& result = found.result;
    auto& line = found.line;
    auto& lines = found.lines;
    line.update({{"ok", result.problems.empty()},
                 {"events", result.events},
                 {"evidence", result.evidence},
                 {"evidence_elsewhere", result.elsewhere},
                 {"jobs", Json::array()},
                 {"problems", Json::array()}});
    for (const auto& job : found.jobs) {
        line["jobs"].push_back({{"id", job.id},
                                {"name", job.name},
                                {"root", record::fingerprintOf(job)},
                                {"root_key", record::fingerprintOf(job.root)}});
        lines.push_back(fmt::format("Job {}: root {}", job.name, record::fingerprintOf(job)));
    }
    for (const auto& problem : result.problems) {
        line["problems"].push_back(
            {{"what", problem.what}, {"id", orNull(problem.id)}, {"message", problem.message}});
        lines.push_back(problem.message);
    }
    if (result.elsewhere > 0) {
        lines.push_back(
            fmt::format("{} files of evidence are kept elsewhere, and were not checked", result.elsewhere));
    }
    lines.push_back(fmt::format("{}: {} events and {} files of evidence checked, {} problems",
                                result.problems.empty() ? "OK" : "FAILED", result.events, result.evidence,
                                result.problems.size()));
    if (arguments.json) {
        printJson(line);
    } else {
        std::ranges::for_each(lines, printLine);
    }
    return result.problems.empty() ? Exit::Done : Exit::Fail;
}

} // namespace ferrule::cli
