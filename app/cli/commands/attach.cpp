#include "app/cli/commands.h"
#include "app/cli/job_access.h"
#include "app/cli/remedy_lines.h"
#include "app/cli/table_output.h"
#include "app/session/peripherals.h"
#include "app/session/tester_files.h"
#include "core/say.h"
#include "record/model/payloads.h"
#include "record/model/policy.h"
#include "workflow/imports/attaching.h"
#include "workflow/imports/file_results.h"
#include "workflow/imports/site_files.h"
#include "workflow/present/files_json.h"
#include "workflow/present/wording.h"
#include "workflow/present/wording_of_files.h"
#include "workflow/queries/face_target.h"
#include "workflow/queries/workload_links.h"

#include <fmt/core.h>

#include <algorithm>
#include <iostream>
#include <thread>

namespace ferrule::cli {
namespace {

using Disposition = workflow::AttachedFile::Disposition;

struct AttachOptions : CommonOptions {
    std::vector<std::string> files;
    std::string by;
    workflow::FileHints hints;
    std::string hall;
    std::string cabinet;
    bool toJob = false;
    bool waiting = false;
    bool watches = false;

    [[nodiscard]] bool namesArea() const { return toJob || !hall.empty() || !cabinet.empty(); }
};

bool isNamed(const record::JobFile& file, const std::string& word) {
    constexpr std::size_t shortestId = 8;
    return file.name == word || (word.size() >= shortestId && file.file.starts_with(word));
}

std::vector<workflow::SiteFile> waitingAs(const workflow::OpenJob& open,
                                          const std::vector<std::string>& names) {
    const auto waiting = workflow::waitingFiles(open);
    for (const auto& name : names) {
        if (const auto count =
                std::ranges::count_if(waiting, [&](const record::JobFile& it) { return isNamed(it, name); });
            count != 1) {
            throw Failure(
                fmt::format("{} files wait as '{}'; 'ferrule files' lists them with their IDs", count, name));
        }
    }
    std::vector<workflow::SiteFile> files;
    for (const auto& file : waiting) {
        if (names.empty() ||
            std::ranges::any_of(names, [&](const std::string& it) { return isNamed(file, it); })) {
            files.push_back(workflow::asSiteFile(open, file));
        }
    }
    return files;
}

/// Whether the first of several arguments names a cable. It does unless it is a file or looks like a file
/// name.
bool startsWithCable(const AttachOptions& options, const workflow::OpenJob& open) {
    if (options.files.size() < 2 || options.namesArea()) {
        return false;
    }
    const auto& first = options.files.front();
    if (options.waiting) {
        return std::ranges::none_of(workflow::waitingFiles(open),
                                    [&](const record::JobFile& it) { return isNamed(it, first); });
    }
    std::error_code unknown;
    const auto ending = std::filesystem::path(first).extension().string();
    const bool looksLikeFile =
        ending.size() >= 4 && ending.size() <= 5 &&
        std::ranges::all_of(ending.substr(1), [](unsigned char it) { return std::islower(it) != 0; });
    return workflow::findCable(open, first) || (!std::filesystem::exists(first, unknown) && !looksLikeFile);
}

/// With an area, a workload's report goes to each of its links. Any other file is only kept.
workflow::AttachRequest destinationOf(const AttachOptions& options, const workflow::OpenJob& open) {
    if (options.hints.as == record::Test::Workload && options.namesArea()) {
        auto hints = options.hints;
        hints.links = workflow::linksUnderWorkloadIn(open, {options.hall, options.cabinet});
        return {{}, options.by, hints};
    }
    if (options.namesArea() && (options.hints.as || !options.hall.empty())) {
        throw Failure("--as takes an area only for a workload's report, and --hall needs --as workload");
    }
    return {{}, options.by, options.hints, options.cabinet, options.toJob};
}

workflow::AttachRequest requestOf(const AttachOptions& options, const workflow::OpenJob& open) {
    auto request = destinationOf(options, open);
    auto names = options.files;
    if (startsWithCable(options, open)) {
        request.hints.cable = names.front();
        names.erase(names.begin());
    }
    if (options.waiting) {
        request.files = waitingAs(open, names);
        return request;
    }
    for (const auto& name : names) {
        std::ranges::move(workflow::filesAt(name), std::back_inserter(request.files));
    }
    if (request.files.empty()) {
        throw Failure(names.empty() ? "name a file or a folder to attach"
                                    : "there is no file in " + names.front());
    }
    return request;
}

Exit printAttached(const AttachOptions& options, const workflow::AttachedFile& file) {
    const auto name = options.waiting ? file.file.name : file.file.path.string();
    if (file.disposition == Disposition::Refused) {
        return printUnreadable(name, file.why, options.json);
    }
    if (options.json) {
        printJson(workflow::attachedJson(file, name));
    } else {
        printLine(name + ": " + workflow::words::of(file));
        for (const auto& result : file.results) {
            printLine("  " + workflow::words::of(result));
            if (!result.limit.empty()) {
                printLine("    Limit: " + result.limit);
            }
        }
        if (!file.unread.empty()) {
            printLine(fmt::format("  Not understood: {}. For a column, attach it again with --map "
                                  "FIELD=COLUMN or --dismiss COLUMN.",
                                  joined(file.unread, ", ")));
        }
        printProblems(options.json, name, file.problems);
    }
    return exitOf(file.outcome());
}

/// Prints how to put right the miswired links that the files have readings of.
void printRemedies(const workflow::OpenJob& open, const std::vector<workflow::AttachedFile>& files) {
    std::set<std::string> miswired;
    for (const auto& file : files) {
        for (const auto& it : file.results) {
            if (it.result.has(record::Shortfall::Kind::Miswired)) {
                miswired.insert(it.cable);
            }
        }
    }
    if (miswired.empty()) {
        return;
    }
    for (const auto& remedy : workflow::remediesOf(open)) {
        if (std::ranges::any_of(remedy.cables,
                                [&](const std::string& it) { return miswired.contains(it); })) {
            printRemedy(remedy);
        }
    }
}

void runWithProgress(workflow::Attaching& attaching) {
    using Clock = std::chrono::steady_clock;
    const bool isTerminal = isMessageTerminal();
    const auto pause = std::chrono::seconds(isTerminal ? 0 : 2);
    auto next = Clock::now() + pause;
    while (attaching.step()) {
        if (Clock::now() >= next) {
            std::cerr << attaching.progress() << (isTerminal ? "\033[K\r" : "\n");
            next = Clock::now() + pause;
        }
    }
    std::cerr << (isTerminal ? "\033[K" : "");
}

[[noreturn]] void attachAsTheyAppear(const AttachOptions& options, const workflow::OpenJob& open) {
    app::Peripherals peripherals(open.dataFolder(), options.files.empty());
    app::TesterFiles files;
    const std::vector<std::filesystem::path> named(options.files.begin(), options.files.end());
    for (const auto& folder : named) {
        if (!std::filesystem::is_directory(folder)) {
            throw Failure(folder.string() + ": not a folder");
        }
    }
    printMessage("waiting for files");
    while (true) {
        for (const auto& file : files.step(open, named.empty() ? peripherals.testerFolders() : named,
                                           options.by, options.hints)) {
            printAttached(options, file);
        }
        if (!files.isUnderWay()) {
            std::cout.flush();
            std::this_thread::sleep_for(std::chrono::seconds(1));
            peripherals.look();
        }
    }
}

Exit runAttach(const AttachOptions& options) {
    const NamedJob job(options);
    if (options.watches) {
        attachAsTheyAppear(options, job.open);
    }
    workflow::Attaching attaching(job.open, requestOf(options, job.open));
    runWithProgress(attaching);
    auto status = Exit::Done;
    for (const auto& file : attaching.files()) {
        status = worse(status, printAttached(options, file));
    }
    if (!options.json) {
        printRemedies(job.open, attaching.files());
    }
    if (attaching.files().size() != 1) {
        printMessage(attaching.files().empty() ? "no file waits" : workflow::words::of(attaching.files()));
    }
    return status;
}

} // namespace

void addAttachCommand(Grammar& grammar) {
    auto [command, options] = grammar.add(
        "attach", runAttach,
        "Keep and judge instruments' files; exits 1 on a fail, 3 if one waits or cannot be judged",
        "P1-S01-N1 trace.sor --by Kim --launch 100\n  ferrule attach /media/stick/results --by Kim");
    auto& hints = options.hints;
    command.add_option(
        "FILE", options.files,
        "A cable's label may come first. With none, each file is matched by what is in it or by its name.");
    addPerson(command, options.by)->required();
    command.add_option("--end", hints.end, "Where the light went in, or whose counters they are");
    command.add_option("--position", hints.position, "The fiber that was traced")->check(CLI::Range(1, 32));
    command.add_option("--launch", hints.launchM, "The launch cord in m (default: the file's, or the job's)")
        ->check(numberFrom(0, 10'000));
    command.add_option("--tail", hints.tailM, "The tail cord in m (default: the job's)")
        ->check(numberFrom(0, 10'000));
    command.add_option("--wavelength", hints.wavelengthNm, "In nm, where a loss table has none")
        ->check(CLI::Range(600, 1700));
    command.add_option("--reference", hints.reference, "The reference method, likewise");
    command.add_option("--neighbor", hints.neighbor, "The device and port that this port sees");
    command.add_option("--leg", hints.leg, "Which leg of a breakout a reading of its split port is of")
        ->check(CLI::Range(1, 16));
    command.add_flag(
        "--retest", hints.isRetest,
        "They were measured after the link failed or was changed, though no time in them shows it");
    addChoice<workflow::ReportSays>(
        command, "--report", hints.report,
        "What a probe's report says, if Ferrule cannot read it; none if it is no such report");
    addChoice<record::Test>(
        command, "--as", hints.as, "The maker's test data, or the report of a workload",
        [](record::Test it) { return it == record::Test::Factory || it == record::Test::Workload; });
    auto* cabinet =
        command.add_option("--cabinet", options.cabinet,
                           "Only keep them with this cabinet; a workload's report goes to its links");
    auto* hall = command.add_option("--hall", options.hall, "A workload's report goes to this hall's links");
    command
        .add_flag("--to-job", options.toJob,
                  "Only keep them with the job; a workload's report goes to all links")
        ->excludes(cabinet)
        ->excludes(hall);
    command.add_flag("--waiting", options.waiting, "FILE is one that waits; with none, try them all again");
    command
        .add_flag("--watch", options.watches,
                  "Go on, and attach what appears in these folders, or else in the testers' own")
        ->excludes("--waiting")
        ->excludes("--retest")
        ->excludes("--to-job")
        ->excludes(hall)
        ->excludes(cabinet);
    addTestTableOptions(command, hints.table);
}

} // namespace ferrule::cli
