#include "record/repair/verify.h"

#include "app/cli/commands.h"
#include "app/session/repair.h"
#include "core/dates.h"
#include "core/grade.h"
#include "core/json.h"
#include "record/model/damaged.h"
#include "record/model/job.h"
#include "record/model/payloads.h"
#include "report/handover/package.h"
#include "workflow/data_folder.h"
#include "workflow/present/lost_work_words.h"
#include "workflow/present/wording.h"
#include "workflow/queries/regrading.h"

#include <fmt/core.h>

#include <algorithm>

namespace ferrule::cli {
namespace {

std::string counted(std::int64_t count, std::string_view one, std::string_view several) {
    return fmt::format("{} {}", count, count == 1 ? one : several);
}

struct VerifyOptions : CommonOptions {
    std::string package;
    std::string trust;
    bool rebuild = false;
    bool regrades = false;
};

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

/// The results of the verification, as text lines and as JSON.
struct Findings {
    record::Verification result;
    std::vector<record::Job> jobs;
    std::optional<workflow::Regrading> regrading;
    std::vector<std::string> lines;
    Json line{{"repairs", Json::array()}};
};

void addRepairs(record::Store* store, Findings& found) {
    for (const auto& repair : found.result.repairs) {
        const auto lost = store != nullptr
                              ? workflow::withLabels(*store, repair.header.job.value(), repair.lost)
                              : repair.lost;
        const auto texts = workflow::words::of(lost);
        const auto time = isoTime(repair.header.unixMs);
        found.line["repairs"].push_back({{"event", repair.id},
                                         {"time", time},
                                         {"device", record::fingerprintOf(repair.header.device)},
                                         {"lost", texts}});
        for (const auto& text : texts) {
            found.lines.push_back(fmt::format("Lost, as the repair of {} records: {}", time, text));
        }
    }
}

Findings ofSoundStore(const VerifyOptions& options, record::Store& store) {
    Findings found{record::verify(store), workflow::allJobsIn(store)};
    addRepairs(&store, found);
    if (!options.trust.empty()) {
        checkTrust(options.trust, workflow::pickJob(store, options.job), found.result);
    }
    if (options.regrades) {
        found.regrading = workflow::regrade(store);
    }
    return found;
}

Findings ofStore(const VerifyOptions& options) {
    const auto folder = workflow::dataFolder(options.data);
    try {
        if (options.rebuild) {
            app::rebuildCacheIn(folder);
        }
        return ofSoundStore(options, *workflow::openExisting(folder));
    } catch (const record::Damaged& damage) {
        return {{.problems = {{"database", {}, damage.what()}}}};
    }
}

Findings ofPackage(const VerifyOptions& options) {
    auto checked = report::checkPackage(options.package, options.regrades);
    Findings found{std::move(checked.verification), {}, std::move(checked.regrading)};
    found.line.update({{"draft", checked.job ? Json(checked.isDraft) : Json()},
                       {"draft_now", checked.job ? Json(checked.isDraftNow) : Json()},
                       {"earlier_rules", checked.hasEarlierRules},
                       {"status", orNull(checked.status)}});
    if (checked.job) {
        found.jobs = {*checked.job};
        found.lines = {checked.status};
        if (!options.trust.empty()) {
            checkTrust(options.trust, *checked.job, found.result);
        }
    }
    addRepairs(nullptr, found);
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

Exit runVerify(const VerifyOptions& options) {
    auto found = options.package.empty() ? ofStore(options) : ofPackage(options);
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
                 {"withheld", result.withheld},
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
        lines.push_back(counted(result.elsewhere, "file of evidence is kept elsewhere, and was not checked",
                                "files of evidence are kept elsewhere, and were not checked"));
    }
    if (result.withheld > 0) {
        lines.push_back(counted(
            result.withheld, "event is here without its content, which was withheld; its header was checked",
            "events are here without their content, which was withheld; their headers were checked"));
    }
    lines.push_back(
        fmt::format("{}: {} and {} of evidence checked, {}", result.problems.empty() ? "OK" : "FAILED",
                    counted(result.events, "event", "events"), counted(result.evidence, "file", "files"),
                    counted(std::ssize(result.problems), "problem", "problems")));
    if (options.json) {
        printJson(line);
    } else {
        std::ranges::for_each(lines, printLine);
    }
    return result.problems.empty() ? Exit::Done : Exit::Fail;
}

} // namespace

void addVerifyCommand(Grammar& grammar) {
    auto [command, options] = grammar.add(
        "verify", runVerify,
        "Check the hashes, chains, signatures and evidence of the store, or of a handover package",
        "--trust 1a2b-3c4d-...");
    command.add_option("--trust", options.trust, "Also check that this is the fingerprint of the job's root")
        ->type_name("FINGERPRINT");
    command.add_flag("--rebuild", options.rebuild, "First make the cache again from the events")
        ->excludes(command.add_option("PACKAGE", options.package, "Its folder"));
    command.add_flag("--regrade", options.regrades, "Also grade every picture again, and list what differs");
}

} // namespace ferrule::cli
