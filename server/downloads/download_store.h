#pragma once

#include "core/id.h"
#include "core/names.h"
#include "platform/files.h"

#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <vector>

namespace ferrule::server {

/// A file that takes too long to make within a request.
struct Download {
    enum class State { Waiting, Making, Ready, Failed };

    std::string id;
    JobId job;
    /// With `hall` and `cabinet`, says what it holds. A new download replaces the job's earlier one that held
    /// the same.
    std::string what;
    std::string hall;
    std::string cabinet;
    std::string by;
    std::int64_t askedMs = 0;
    State state = State::Waiting;
    double share = 0; ///< How much of it is made, from 0 to 1.
    std::string text; ///< What is being done, what came of it, or why it failed.
    std::string fileName;
    std::uintmax_t bytes = 0;
    std::optional<bool> isDraft; ///< Set for a package.
    std::int64_t events = 0;     ///< How many events the job had when the file was made.
    /// Where the file is made. It lasts as long as anybody holds this.
    std::shared_ptr<TemporaryFolder> folder;

    [[nodiscard]] std::filesystem::path file() const { return folder->path() / "download"; }
    [[nodiscard]] bool hasEnded() const { return state == State::Ready || state == State::Failed; }
};

constexpr Names<Download::State, 4> namesOf(Download::State /*unused*/) {
    using State = Download::State;
    return {{{State::Waiting, "waiting"},
             {State::Making, "making"},
             {State::Ready, "ready"},
             {State::Failed, "failed"}}};
}

/// Keeps the list of downloads, and their files. Any thread may call the methods, which throw Failure.
class DownloadStore {
public:
    DownloadStore() = default;
    DownloadStore(const DownloadStore&) = delete;
    DownloadStore& operator=(const DownloadStore&) = delete;
    virtual ~DownloadStore() = default;

    /// The oldest comes first.
    [[nodiscard]] virtual std::vector<Download> all() = 0;
    virtual void add(const Download& download) = 0;
    /// Returns false if the download has been removed.
    virtual bool update(const Download& download) = 0;
    virtual void remove(const Download& download) = 0;

    /// Keeps the finished `file`. Calls `beforeStep` before each slow step, which may throw to cancel.
    virtual void keepFile(const Download& download, const std::function<void()>& beforeStep) = 0;
    /// Some of the kept file, starting at `offset`.
    [[nodiscard]] virtual std::string partOf(const Download& download, std::int64_t offset) = 0;
};

/// For a single server. The list is in memory and each file stays where it was made, so both are gone when
/// the process ends.
class LocalDownloads : public DownloadStore {
public:
    [[nodiscard]] std::vector<Download> all() override;
    void add(const Download& download) override;
    bool update(const Download& download) override;
    void remove(const Download& download) override;
    void keepFile(const Download& /*download*/, const std::function<void()>& /*beforeStep*/) override {}
    [[nodiscard]] std::string partOf(const Download& download, std::int64_t offset) override;

private:
    std::mutex mutex_;
    std::vector<Download> downloads_;
};

} // namespace ferrule::server
