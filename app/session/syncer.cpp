#include "app/session/syncer.h"

#include "core/say.h"
#include "platform/clock.h"
#include "platform/machine.h"
#include "record/store/store.h"
#include "sync/bundle.h"
#include "sync/connection.h"
#include "workflow/actions/twin_jobs.h"

namespace ferrule::app {
namespace {

using namespace std::chrono_literals;

constexpr const char* lastSyncValueName = "last_sync_ms";

std::string exchange(record::Store& store, const std::filesystem::path& stick) {
    std::vector<std::string> told;
    std::vector<std::string> problems;
    for (const auto& file : sync::othersBundlesIn(stick, store.deviceKey())) {
        try {
            sync::BundleReader reader(file);
            const auto carried = sync::readBundle(store, reader);
            told.push_back(say("Took in {}.", describe(carried)));
            std::ranges::copy(carried.problems, std::back_inserter(problems));
        } catch (const Failure& failure) {
            problems.emplace_back(failure.what());
        }
    }
    told.push_back(say("Wrote {}. The stick can be taken out.",
                       describe(sync::writeBundle(store, sync::bundlePath(stick, store.deviceKey())))));
    if (!problems.empty()) {
        throw Failure(told.back() + " " + problems.front());
    }
    return joined(told, " ");
}

} // namespace

Syncer::Syncer(std::filesystem::path folder, std::chrono::milliseconds interval,
               std::function<void(bool)> onChange)
    : folder_(std::move(folder)), interval_(interval), onChange_(std::move(onChange)) {}

SyncStatus Syncer::status() const {
    const std::lock_guard lock(mutex_);
    auto status = status_;
    if (status.activity.empty() && !tasks_.empty()) {
        status.activity = tasks_.front().first;
    }
    return status;
}

void Syncer::stop() {
    thread_ = {};
}

void Syncer::request(std::string activity, Task task) {
    const std::lock_guard lock(mutex_);
    tasks_.emplace_back(std::move(activity), std::move(task));
    requested_.notify_one();
}

void Syncer::requestOnce(std::string activity, Task task) {
    std::unique_lock lock(mutex_);
    const bool isWaiting = !tasks_.empty() && tasks_.back().first == activity;
    lock.unlock();
    if (!isWaiting) {
        request(std::move(activity), std::move(task));
    }
}

void Syncer::syncNow() {
    requestOnce(say("Connecting"), nullptr);
}

void Syncer::enroll(const sync::Invitation& invitation) {
    request(say("Joining {}", invitation.url), [this, invitation](record::Store& store,
                                                                  const std::stop_token& stop) {
        try {
            sync::enroll(store, invitation, {}, stop);
        } catch (const sync::OutOfReach&) {
            if (sync::Enrollment::of(store)) {
                throw;
            }
            sync::Enrollment::from(invitation, store, {}).saveIn(store);
            return say(
                "The server is out of reach. This device joins with its first sync or stick, within a week.");
        }
        return synchronize(store, stop);
    });
}

void Syncer::freeSpace() {
    requestOnce(say("Freeing space"), [](record::Store& store, const std::stop_token& stop) {
        return describe(sync::freeSpace(store, stop));
    });
}

void Syncer::syncForSigner(const JobId& job) {
    if (!status().url.empty()) {
        requestOnce(say("Asking for the devices' last syncs"),
                    [job](record::Store& store, const std::stop_token& stop) {
                        sync::syncForSigner(store, job, stop);
                        return "";
                    });
    }
}

void Syncer::exchangeWith(const std::filesystem::path& stick) {
    request(say("Reading and writing. Leave the stick in."),
            [stick](record::Store& store, const std::stop_token&) { return exchange(store, stick); });
}

void Syncer::showProgress(const std::string& activity) {
    if (const auto now = std::chrono::steady_clock::now(); now >= nextProgress_) {
        nextProgress_ = now + 250ms;
        std::unique_lock lock(mutex_);
        status_.activity = activity;
        lock.unlock();
        onChange_(false);
    }
}

/// While the server's backup is behind, asking about the same pictures after every sync would gain nothing.
void Syncer::keepRoom(record::Store& store, const std::stop_token& stop) {
    if (const auto now = std::chrono::steady_clock::now(); now >= nextFreeing_) {
        sync::keepRoom(store, stop);
        nextFreeing_ = now + 20 * interval_;
    }
}

std::string Syncer::synchronize(record::Store& store, const std::stop_token& stop) {
    const auto report =
        sync::synchronize(store, {[this](const sync::Progress& it) { showProgress(describe(it)); }, stop});
    if (!report.trouble.empty()) {
        throw Failure(report.trouble);
    }
    keepRoom(store, stop); // First, as even a note may not fit on a full disk.
    store.database().setLocalValue(lastSyncValueName, std::to_string(unixMsNow()));
    if (!report.problems.empty()) {
        throw Failure(
            say("{} left out, the first being {}", report.problems.size(), report.problems.front()));
    }
    return report.sent + report.received + report.filesSent + report.filesReceived > 0 ? describe(report)
                                                                                       : "";
}

/// With no task it syncs, if the device has a server.
void Syncer::perform(const Task& task, bool wasRequested, const std::stop_token& stop) {
    auto now = status();
    const auto attempt = [&](const std::function<void()>& step) {
        try {
            step();
        } catch (const std::exception& failure) {
            now.outcome = say("Not done: {}", failure.what());
            now.hasFailed = true;
        }
    };
    attempt([&] {
        if (!task && !record::Store::existsIn(folder_)) {
            return;
        }
        record::Store store(folder_);
        attempt([&] {
            std::string outcome;
            if (task) {
                outcome = task(store, stop);
            } else if (sync::Enrollment::of(store)) {
                outcome = synchronize(store, stop);
            }
            if (!outcome.empty() || now.hasFailed || wasRequested) {
                now.outcome = outcome;
            }
            now.hasFailed = false;
        });
        now.room = sync::roomIn(store);
        workflow::carryOverLateWork(store);
        const auto last = store.database().localValue(lastSyncValueName);
        now.url = sync::Enrollment::of(store).value_or(sync::Enrollment{}).url;
        now.lastSyncMs = last ? std::optional(std::stoll(*last)) : std::nullopt;
    });
    now.activity.clear();
    std::unique_lock lock(mutex_);
    const bool hasOtherRoom = now.room && (!status_.room || status_.room->shifts() != now.room->shifts());
    status_ = now;
    lock.unlock();
    if (wasRequested || !now.url.empty()) {
        onChange_(true);
    } else if (hasOtherRoom) {
        onChange_(false);
    }
}

void Syncer::run(const std::stop_token& stop) {
    constexpr int behindTheGrader = 10;
    lowerThreadPriority(behindTheGrader);
    while (true) {
        std::unique_lock lock(mutex_);
        const bool wasRequested =
            requested_.wait_for(lock, stop, interval_, [this] { return !tasks_.empty(); });
        if (stop.stop_requested()) {
            return;
        }
        Task task;
        if (wasRequested) {
            std::tie(status_.activity, task) = std::move(tasks_.front());
            tasks_.pop_front();
        }
        lock.unlock();
        perform(task, wasRequested, stop);
    }
}

} // namespace ferrule::app
