#include "sync/client.h"

#include "core/json_reader.h"
#include "core/say.h"
#include "platform/clock.h"
#include "platform/files.h"
#include "platform/locks.h"
#include "record/codec/stored_json.h"
#include "record/store/store.h"
#include "sync/job_exchange.h"
#include "sync/reserve.h"
#include "sync/room.h"

#include <thread>

namespace ferrule::sync {
namespace {

using namespace std::chrono_literals;

/// One sync at a time keeps the receipts in step with what the server lists.
Descriptor takeTurn(const record::Store& store, const std::stop_token& stop) {
    return lockFile(store.folder() / "sync.lock", stop);
}

Enrollment enrollmentOf(record::Store& store) {
    auto enrollment = Enrollment::of(store);
    if (!enrollment) {
        throw Failure(say("this device has no server; 'ferrule enroll INVITATION' gives it one"));
    }
    return *enrollment;
}

void keepTicket(record::Store& store, Enrollment& enrollment, const Connection& connection) {
    const Enrollment welcomed{
        enrollment.url, enrollment.server, enrollment.name, {}, {}, connection.welcome().at("ticket")};
    if (welcomed != enrollment) {
        welcomed.saveIn(store);
        enrollment = welcomed;
    }
}

/// Repeats `attempt` after each interruption. Gives up after several tries in a row for which `movesOn`
/// reports no progress.
void persevere(
    const std::function<void()>& attempt, const std::function<bool()>& movesOn = [] { return false; }) {
    constexpr int mostInVain = 8;
    for (int inVain = 0;; std::this_thread::sleep_for(inVain * 20ms)) {
        std::string why;
        try {
            return attempt();
        } catch (const Interrupted& failure) {
            why = failure.what();
        } catch (const Json::exception&) {
            why = say("the server's answer is malformed");
        }
        inVain = movesOn() ? 0 : inVain + 1;
        if (inVain == mostInVain) {
            throw Failure(why);
        }
    }
}

void exchangeAll(Run& run) {
    auto& store = run.store;
    Connection connection(run.enrollment, store.key(), run.watcher.stop);
    keepTicket(store, run.enrollment, connection);
    admitServer(store, run.enrollment.server);
    auto jobs = connection.welcome().at("jobs").get<std::set<JobId>>();
    std::erase_if(jobs, std::not_fn(record::isHash));
    std::ranges::copy(store.log().jobs(), std::inserter(jobs, jobs.end()));
    std::vector<JobExchange> exchanges;
    for (const auto& job : jobs) {
        try {
            exchanges.emplace_back(run, connection, job).exchangeEvents();
        } catch (const Denied& denial) {
            exchanges.pop_back();
            run.problems[job] = say("job {:.8}: {}", job, denial.what());
        }
    }
    std::ranges::for_each(exchanges, &JobExchange::exchangeFiles);
    const auto left = backlogOf(store);
    connection.ask("/done", {{"unsent", left.events}, {"unsent_files", left.files}});
}

/// Deletes files under the store's write lock, so that no new event can refer to a file while it is being
/// deleted.
void remove(record::Store& store, const std::vector<std::string>& hashes, Freed& freed) {
    const auto jobs = store.log().jobs();
    std::vector<std::string> gone;
    store.atomically([&] {
        for (const auto& hash : hashes) {
            if (std::ranges::none_of(jobs, [&](const JobId& it) {
                    return store.citations().of(it, hash) == record::Custody::Here;
                })) {
                store.citations().lost(gone.emplace_back(hash));
            }
        }
    });
    // Delete only after the files are recorded as gone: a missing file that still counts as here would look
    // like damage.
    store.atomically([&] {
        for (const auto& hash : gone) {
            std::error_code absent;
            const auto size = std::filesystem::file_size(store.evidence().pathOf(hash), absent);
            if (!absent && store.citations().isElsewhere(hash) &&
                std::filesystem::remove(store.evidence().pathOf(hash))) {
                ++freed.files;
                freed.bytes += size;
            }
        }
    });
}

/// A file that the server has, and that this device does not need.
struct Dispensable {
    std::int64_t arrivedMs = 0; ///< When it was taken or fetched.
    JobId job;
    std::string hash;
    std::uintmax_t bytes = 0;
};

/// The oldest comes first.
std::vector<Dispensable> dispensableFiles(record::Store& store) {
    // Keeps the profiles, which are smaller than this and which every inspection refers to.
    constexpr std::int64_t worthFreeing = 4096;
    std::set<std::string> essential;
    for (const auto& job : store.log().jobs()) {
        essential.merge(essentialFiles(store, job));
    }
    std::vector<Dispensable> files;
    for (const auto& job : store.log().jobs()) {
        for (const auto& hash : store.citations().in(job, record::Custody::Sent)) {
            const auto bytes = store.evidence().sizeOf(hash).value_or(0);
            if (!essential.contains(hash) && bytes >= worthFreeing) {
                files.push_back({modifiedMsOf(store.evidence().pathOf(hash)).value_or(0), job, hash,
                                 static_cast<std::uintmax_t>(bytes)});
            }
        }
    }
    std::ranges::stable_sort(files, {}, &Dispensable::arrivedMs);
    return files;
}

/// Those of the files that are in a finished backup of the server.
std::set<std::string> backedUpAmong(std::span<const Dispensable> files, Connection& connection) {
    std::set<std::string> safe;
    for (const JobId job : connection.welcome().at("jobs")) {
        std::vector<std::string> asked;
        for (const auto& file : files) {
            if (file.job == job) {
                asked.push_back(file.hash);
            }
        }
        if (!asked.empty()) {
            safe.merge(connection.ask("/jobs/" + job + "/backed-up", {{"files", asked}})
                           .at("files")
                           .get<std::set<std::string>>());
        }
    }
    return safe;
}

/// Removes the backed-up files in their order, until `enough` bytes are freed. Needs the turn to sync.
Freed freeInOrder(record::Store& store, std::span<const Dispensable> files, std::uintmax_t enough,
                  const std::stop_token& stop) {
    constexpr std::size_t perStep = 500;
    const auto enrollment = enrollmentOf(store);
    const Reserve reserve(store.folder());
    Freed freed;
    persevere([&] {
        Connection connection(enrollment, store.key(), stop);
        while (!files.empty() && freed.bytes < enough) {
            const auto step = files.first(std::min(perStep, files.size()));
            const auto safe = backedUpAmong(step, connection);
            std::vector<std::string> hashes;
            auto bytes = freed.bytes;
            for (const auto& file : step) {
                if (!safe.contains(file.hash)) {
                    ++freed.notBackedUp;
                } else if (bytes < enough) {
                    hashes.push_back(file.hash);
                    bytes += file.bytes;
                }
            }
            remove(store, hashes, freed);
            files = files.subspan(step.size());
        }
    });
    return freed;
}

} // namespace

std::string describe(const Progress& progress) {
    const auto events = progress.sends ? say("Sending entries") : say("Receiving entries");
    const auto files =
        progress.sends ? say("Sending pictures and files") : say("Receiving pictures and files");
    const auto what = progress.cargo == Cargo::Events ? events : files;
    return progress.total > 0 ? say("{}: {} of {}", what, progress.done, progress.total)
                              : say("{}: {}", what, progress.done);
}

std::string describe(const Report& report) {
    return say("Sent {}, received {}.", eventsAndFiles(report.sent, report.filesSent),
               eventsAndFiles(report.received, report.filesReceived));
}

std::string describe(const Freed& freed) {
    return joined({sayCounted("Freed {1} MB in {0} file.", "Freed {1} MB in {0} files.", freed.files,
                              freed.bytes >> 20U),
                   freed.notBackedUp > 0
                       ? sayCounted("{} file stays until a backup of the server has it.",
                                    "{} files stay until a backup of the server has them.", freed.notBackedUp)
                       : ""},
                  " ");
}

Enrollment enroll(record::Store& store, const Invitation& invitation, const std::string& name,
                  const std::stop_token& stop) {
    const auto turn = takeTurn(store, stop);
    const Reserve reserve(store.folder());
    auto enrollment = Enrollment::from(invitation, store, name);
    persevere([&] { keepTicket(store, enrollment, Connection(enrollment, store.key(), stop)); });
    return enrollment;
}

Report synchronize(record::Store& store, const Watcher& watcher) {
    const auto turn = takeTurn(store, watcher.stop);
    Run run{store, watcher, enrollmentOf(store)};
    const Reserve reserve(store.folder());
    run.report.diskWasFull = reserve.isDiskFull();
    try {
        persevere([&] { exchangeAll(run); }, [&] { return run.recover(); });
    } catch (const DiskFull&) {
        run.report.trouble = say("the disk is full. The work on it is safe: free some space and sync again, "
                                 "or copy it off by USB stick");
    } catch (const std::exception& failure) {
        run.report.trouble = failure.what();
    }
    for (const auto& problem : run.problems) {
        run.report.problems.push_back(problem.second);
    }
    run.report.unsent = backlogOf(store);
    return run.report;
}

std::string gatherFiles(record::Store& store, const JobId& job, const record::Area& area,
                        const Watcher& watcher) {
    if (!Enrollment::of(store)) {
        return {};
    }
    if (auto report = synchronize(store, watcher); !report.trouble.empty()) {
        return std::move(report.trouble);
    }
    wantFilesIn(store, job, area);
    return synchronize(store, watcher).trouble;
}

void syncForSigner(record::Store& store, const JobId& job, const std::stop_token& stop) {
    if (const auto report = synchronize(store, {.stop = stop}); !report.trouble.empty()) {
        throw Failure(report.trouble);
    }
    persevere([&] {
        const auto answer = Connection(enrollmentOf(store), store.key(), stop)
                                .ask("/jobs/" + job + "/devices", Json::object());
        const auto devices = parsedAs<std::vector<record::DeviceSeen>>(textOf(answer.at("devices")));
        store.database().setLocalValue(record::devicesValueName + job, textOf(devices));
    });
}

Freed freeSpace(record::Store& store, const std::stop_token& stop) {
    const auto turn = takeTurn(store, stop);
    return freeInOrder(store, dispensableFiles(store), std::numeric_limits<std::uintmax_t>::max(), stop);
}

Freed keepRoom(record::Store& store, const std::stop_token& stop) {
    const auto room = roomIn(store);
    if (room.shifts() >= Room::shiftsWanted) {
        return {};
    }
    const auto turn = takeTurn(store, stop);
    auto files = dispensableFiles(store);
    // Somebody may be looking at what was just taken or fetched, so that goes only as a last resort.
    if (room.shifts() > 0) {
        std::erase_if(files, [now = unixMsNow()](const Dispensable& it) {
            return std::abs(now - it.arrivedMs) < 1h / 1ms;
        });
    }
    // Freeing one shift more than is wanted leaves nothing to do for the next syncs.
    const auto lacking = (Room::shiftsWanted + 1) * room.bytesPerShift - room.freeBytes;
    return files.empty() ? Freed{} : freeInOrder(store, files, lacking, stop);
}

} // namespace ferrule::sync
