#include "server/downloads/downloads.h"

#include "core/say.h"
#include "core/text.h"
#include "platform/clock.h"
#include "record/model/crypto.h"
#include "server/http/refusal.h"

#include <spdlog/spdlog.h>

#include <algorithm>

namespace ferrule::server {
namespace {

constexpr std::size_t mostDownloads = 12;
constexpr std::chrono::milliseconds lifeOfDownload = std::chrono::hours(24);
constexpr std::chrono::milliseconds betweenUpdates{300};

bool hasExpired(const Download& download) {
    return download.hasEnded() && unixMsNow() - download.askedMs > lifeOfDownload.count();
}

} // namespace

void Downloads::makeRoomFor(const Download& asked) {
    std::vector<Download> others;
    for (const auto& it : store_->all()) {
        if (it.job == asked.job && it.what == asked.what && it.hall == asked.hall &&
            it.cabinet == asked.cabinet) {
            remove(it);
        } else {
            others.push_back(it);
        }
    }
    if (others.size() < mostDownloads) {
        return;
    }
    const auto oldest = std::ranges::find_if(others, &Download::hasEnded);
    if (oldest == others.end()) {
        throw Refusal(Refusal::TooOften,
                      say("{} downloads are being made already; try again when one is ready", mostDownloads));
    }
    remove(*oldest);
}

Download Downloads::start(Download asked, Maker maker) {
    const std::lock_guard oneAtATime(starting_);
    makeRoomFor(asked);
    asked.id = record::randomHex(32);
    asked.askedMs = unixMsNow();
    asked.text = say("Waiting for its turn");
    store_->add(asked);
    if (!worker_.joinable()) {
        worker_ = std::jthread([this](const std::stop_token& stop) { work(stop); });
    }
    const std::lock_guard lock(queuing_);
    tasks_.push_back({asked, std::move(maker)});
    queued_.notify_one();
    return asked;
}

std::vector<Download> Downloads::of(const JobId& job) {
    auto downloads = store_->all();
    std::erase_if(downloads, [&](const Download& it) { return it.job != job || hasExpired(it); });
    std::ranges::reverse(downloads);
    return downloads;
}

void Downloads::remove(const Download& download) {
    store_->remove(download);
    const std::lock_guard lock(queuing_);
    std::erase_if(tasks_, [&](const Task& it) { return it.download.id == download.id; });
}

void Downloads::removeExpired() {
    for (const auto& download : store_->all()) {
        if (hasExpired(download)) {
            remove(download);
        }
    }
}

std::optional<Downloads::Task> Downloads::awaitTask(const std::stop_token& stop) {
    std::unique_lock lock(queuing_);
    if (!queued_.wait_for(lock, stop, std::chrono::hours(1), [this] { return !tasks_.empty(); })) {
        return std::nullopt;
    }
    auto task = std::move(tasks_.front());
    tasks_.pop_front();
    return task;
}

void Downloads::make(Task task, const std::stop_token& stop) {
    auto& download = task.download;
    const auto updateOrCancel = [&] {
        if (stop.stop_requested() || !store_->update(download)) {
            throw Failure(say("it was cancelled"));
        }
    };
    auto nextUpdate = std::chrono::steady_clock::now();
    const OnProgress onProgress = [&](double share, const std::string& text) {
        download.share = std::clamp(share, 0.0, 1.0);
        download.text = text;
        // An update may be a commit to PostgreSQL, and a maker reports far more often than a page asks.
        if (std::chrono::steady_clock::now() >= nextUpdate) {
            updateOrCancel();
            nextUpdate = std::chrono::steady_clock::now() + betweenUpdates;
        }
    };
    try {
        download.state = Download::State::Making;
        onProgress(0, say("Reading the record"));
        download.folder = std::make_shared<TemporaryFolder>(folder_);
        task.maker(download, onProgress);
        download.bytes = std::filesystem::file_size(download.file());
        download.share = 1;
        store_->keepFile(download, updateOrCancel);
        download.state = Download::State::Ready;
    } catch (const DiskFull&) {
        download.text = say("the server's disk has no room for it");
    } catch (const std::exception& failure) {
        download.text = failure.what();
    }
    if (download.state != Download::State::Ready) {
        download.state = Download::State::Failed;
        download.folder.reset();
    }
    if (!store_->update(download)) {
        // It was cancelled, and the store may have kept more of its file since.
        store_->remove(download);
    }
}

void Downloads::work(const std::stop_token& stop) {
    while (!stop.stop_requested()) {
        try {
            if (auto task = awaitTask(stop)) {
                make(std::move(*task), stop);
            }
            if (!stop.stop_requested()) {
                removeExpired();
            }
        } catch (const std::exception& failure) {
            spdlog::warn("the list of downloads could not be updated: {}", printable(failure.what()));
        }
    }
}

} // namespace ferrule::server
