#pragma once

#include "server/downloads/download_store.h"

#include <condition_variable>
#include <deque>
#include <thread>

namespace ferrule::server {

/// Makes downloads in the background, one at a time, and keeps the latest few for a day. Any thread may call
/// the methods, which throw Failure.
class Downloads {
public:
    /// Throws if the download was cancelled.
    using OnProgress = std::function<void(double share, const std::string& text)>;
    /// Writes the download's `file`, and fills in what it knows of it. What it throws is shown to the user.
    using Maker = std::function<void(Download& download, const OnProgress& onProgress)>;

    /// The files are made in temporary folders within `folder`.
    Downloads(std::filesystem::path folder, std::unique_ptr<DownloadStore> store)
        : folder_(std::move(folder)), store_(std::move(store)) {}

    /// Needs the download's job, what it holds, and who asks. Throws Refusal if too many wait already.
    Download start(Download asked, Maker maker);

    /// The latest comes first.
    [[nodiscard]] std::vector<Download> of(const JobId& job);

    /// Some of a ready download's file, starting at `offset`.
    [[nodiscard]] std::string partOf(const Download& download, std::int64_t offset) {
        return store_->partOf(download, offset);
    }

    /// Cancels the download, or removes its file.
    void remove(const Download& download);

private:
    struct Task {
        Download download;
        Maker maker;
    };

    void makeRoomFor(const Download& asked);
    void removeExpired();
    /// None after an hour with nothing to do, or once `stop` is requested.
    [[nodiscard]] std::optional<Task> awaitTask(const std::stop_token& stop);
    void make(Task task, const std::stop_token& stop);
    void work(const std::stop_token& stop);

    std::filesystem::path folder_;
    std::unique_ptr<DownloadStore> store_;
    std::mutex starting_; ///< Held for the whole of `start`.
    std::mutex queuing_;  ///< Guards `tasks_`.
    std::condition_variable_any queued_;
    std::deque<Task> tasks_; ///< What this process has yet to begin.
    std::jthread worker_;    ///< Declared last, so that it ends before the members that it uses.
};

} // namespace ferrule::server
