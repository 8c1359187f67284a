#include "app/cli/table_output.h"
#include "app/shift/kit.h"
#include "app/shift/tester_files.h"
#include "core/say.h"
#include "record/job_lists.h"
#include "workflow/link_health.h"
#include "workflow/site_files.h"
#include "workflow/wording.h"
#include "workflow/wording_of_files.h"

#include <unistd.h>

#include <iostream>
#include <thread>

// Instruments' files into the record, and what they leave to be looked at.
namespace ferrule::cli {
namespace {

namespace words = workflow::words;
using Fate = workflow::AttachedFile::Fate;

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

/// The first of several words is a cable, unless it is a file or looks like one's name.
bool startsWithCable(const Arguments& arguments, const workflow::OpenJob& open) {
    if (arguments.files.size() < 2 || arguments.toJob || !arguments.area.cabinet.empty()) {
        return false;
    }
    const auto& first = arguments.files.front();
    if (arguments.waiting) {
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

workflow::AttachRequest requestOf(const Arguments& arguments, const workflow::OpenJob& open) {
    workflow::AttachRequest request{
        {}, arguments.by, arguments.hints, arguments.area.cabinet, arguments.toJob};
    request.hints.table = arguments.table;
    auto names = arguments.files;
    if (startsWithCable(arguments, open)) {
        request.hints.cable = names.front();
        names.erase(names.begin());
    }
    if (arguments.waiting) {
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

Exit printAttached(const Arguments& arguments, const workflow::AttachedFile& file) {
    const auto name = arguments.waiting ? file.file.name : file.file.path.string();
    if (file.fate == Fate::Refused) {
        return printUnreadable(name, file.why, arguments.json);
    }
    if (arguments.json) {
        printJson(workflow::attachedJson(file, name));
    } else {
        printLine(name + ": " + words::of(file));
        for (const auto& result : file.results) {
            printLine("  " + words::of(result));
            if (!result.limit.empty()) {
                printLine("    Limit: " + result.limit);
            }
        }
        if (!file.unread.empty()) {
            printLine(fmt::format("  Not understood: {}. For a column, attach it again with --map "
                                  "FIELD=COLUMN or --dismiss COLUMN.",
                                  joined(file.unread, ", ")));
        }
        printProblems(arguments, name, file.problems);
    }
    constexpr std::array exits{Exit::Done, Exit::Retake, Exit::Fail};
    return exits.at(static_cast<std::size_t>(file.outcome()));
}

void runWithProgress(workflow::Attaching& attaching) {
    using Clock = std::chrono::steady_clock;
    const bool isTerminal = ::isatty(STDERR_FILENO) == 1;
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

[[noreturn]] void attachAsTheyAppear(const Arguments& arguments, const workflow::OpenJob& open) {
    app::Kit kit(open.store.folder(), arguments.files.empty());
    app::TesterFiles files;
    auto hints = arguments.hints;
    hints.table = arguments.table;
    const std::vector<std::filesystem::path> named(arguments.files.begin(), arguments.files.end());
    for (const auto& folder : named) {
        if (!std::filesystem::is_directory(folder)) {
            throw Failure(folder.string() + ": not a folder");
        }
    }
    printMessage("waiting for files");
    while (true) {
        for (const auto& file :
             files.step(open, named.empty() ? kit.testerFolders() : named, arguments.by, hints)) {
            printAttached(arguments, file);
        }
        if (!files.isUnderWay()) {
            std::cout.flush();
            std::this_thread::sleep_for(std::chrono::seconds(1));
            kit.look();
        }
    }
}

} // namespace

Exit attach(const Arguments& arguments) {
    const NamedJob job(arguments);
    if (arguments.watches) {
        attachAsTheyAppear(arguments, job.open);
    }
    workflow::Attaching attaching(job.open, requestOf(arguments, job.open));
    runWithProgress(attaching);
    auto status = Exit::Done;
    for (const auto& file : attaching.files()) {
        status = worse(status, printAttached(arguments, file));
    }
    if (attaching.files().size() != 1) {
        printMessage(attaching.files().empty() ? "no file waits" : words::of(attaching.files()));
    }
    return status;
}

Exit files(const Arguments& arguments) {
    const NamedJob job(arguments);
    for (const auto& file : record::filesOf(job.store->log(), job.open.job.id)) {
        const bool waits = file.shelf == record::Shelf::Waiting;
        if (!waits && (arguments.waiting || file.shelf == record::Shelf::Settled)) {
            continue;
        }
        if (arguments.json) {
            printJson({{"id", file.file},
                       {"name", file.name},
                       {"kept", file.shelf},
                       {"cabinet", orNull(file.cabinet)},
                       {"why", orNull(file.why)},
                       {"path", job.store->evidence().pathOf(file.file).string()}});
        } else {
            printLine(fmt::format("{:.8} {}: {}", file.file, file.name,
                                  waits ? "waits; " + file.why
                                        : joined({"with the " + nameOf(file.shelf), file.cabinet}, " ")));
        }
    }
    return Exit::Done;
}

Exit miswired(const Arguments& arguments) {
    const NamedJob job(arguments);
    const auto all = workflow::miswiringsOf(job.open);
    for (const auto& it : all) {
        if (arguments.json) {
            printJson({{"cable", it.cable},
                       {"end", it.end},
                       {"at", it.place},
                       {"planned", it.planned},
                       {"found", it.found},
                       {"port_of", orNull(it.meantFor)}});
        } else {
            printLine(fmt::format("{} {}: {}", it.cable, it.end, words::of(it)));
        }
    }
    return all.empty() ? Exit::Done : Exit::Fail;
}

} // namespace ferrule::cli
