#pragma once

#include "sync/client.h"
#include "sync/room.h"

#include <condition_variable>
#include <deque>
#include <filesystem>
#include <thread>

namespace ferrule::app {

struct SyncStatus {
    std::string url;      ///< Empty if the device has no server.
    std::string activity; ///< Empty while nothing that the user should wait for is under way.
    std::string outcome;  ///< The message from the last sync or task.
    bool hasFailed = false;
    std::optional<std::int64_t> lastSyncMs;
    std::optional<sync::Room> room; ///< Known even with no server, once the folder has a record.
};

/// Syncs a data folder on a thread of its own, by itself and on request, so that no scan waits for it.
/// Requests run in their order, and return at once.
class Syncer {
public:
    /// `onChange` is called on the syncer's thread when the status changes. `hasEnded` is true after a sync
    /// or a task, which may have changed the record.
    Syncer(std::filesystem::path folder, std::chrono::milliseconds interval,
           std::function<void(bool hasEnded)> onChange);

    [[nodiscard]] SyncStatus status() const;
    [[nodiscard]] const std::filesystem::path& folder() const { return folder_; }

    void syncNow();
    /// Joins the invitation's server. If that is out of reach and the device has no server yet, the
    /// invitation is saved, and the device joins with its first sync or bundle.
    void enroll(const sync::Invitation& invitation);
    void freeSpace();
    void syncForSigner(const JobId& job);

    /// Reads other devices' bundles from the folder, and writes this device's bundle there.
    void exchangeWith(const std::filesystem::path& stick);

    /// Cuts short what is under way, which loses nothing.
    void stop();

    /// A task returns the message to show as its outcome, or throws Failure.
    using Task = std::function<std::string(record::Store&, const std::stop_token&)>;

    /// Queues long work on the record. `activity` is shown while it runs.
    void request(std::string activity, Task task);
    /// A running task calls this to report its progress.
    void showProgress(const std::string& activity);

private:
    /// For work that gains nothing from running twice. Does nothing if the last request waiting is the same.
    void requestOnce(std::string activity, Task task);
    void run(const std::stop_token& stop);
    void perform(const Task& task, bool wasRequested, const std::stop_token& stop);
    void keepRoom(record::Store& store, const std::stop_token& stop);
    std::string synchronize(record::Store& store, const std::stop_token& stop);

    const std::filesystem::path folder_;
    const std::chrono::milliseconds interval_;
    const std::function<void(bool)> onChange_;
    mutable std::mutex mutex_;
    std::condition_variable_any requested_;
    std::deque<std::pair<std::string, Task>> tasks_;
    SyncStatus status_;
    std::chrono::steady_clock::time_point nextProgress_;
    std::chrono::steady_clock::time_point nextFreeing_;
    std::jthread thread_{[this](const std::stop_token& it) { run(it); }};
};

} // namespace ferrule::app
