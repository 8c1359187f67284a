#include "drivers/linux/folder_scope.h"

#include "core/say.h"
#include "core/text.h"
#include "platform/files.h"

#include <poll.h>
#include <sys/inotify.h>

#include <array>

namespace ferrule::drivers {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;

constexpr std::size_t mostOpenFiles = 1000;

} // namespace

bool FolderScope::isWanted(const fs::path& file) const {
    const auto ending = lowerCase(file.extension().string());
    const bool isReport =
        ending == ".pdf" || ending == ".html" || ending == ".htm" || ending == ".xml" || ending == ".csv";
    return isPictureName(file) ||
           (deliversReports_ && isReport && !file.filename().string().starts_with('.'));
}

Result<Done, ScopeError> FolderScope::open() {
    watcher_ = Descriptor(::inotify_init1(IN_NONBLOCK | IN_CLOEXEC));
    watched_.clear();
    beingWritten_.clear();
    finished_.clear();
    quietUntil_ = Clock::now();
    if (watcher_) {
        watch(folder_, false, quietUntil_);
    }
    if (watched_.empty()) {
        const ScopeError error{ScopeError::Kind::Unavailable,
                               say("{}: cannot watch: {}", folder_.string(), systemError())};
        watcher_ = {};
        return error;
    }
    return Done{};
}

void FolderScope::watch(const fs::path& folder, bool isNew, Clock::time_point when) {
    const int id =
        ::inotify_add_watch(watcher_.get(), folder.c_str(),
                            IN_ONLYDIR | IN_CREATE | IN_MODIFY | IN_CLOSE_WRITE | IN_MOVE | IN_MOVE_SELF);
    if (id < 0) {
        return;
    }
    watched_[id] = folder;
    std::error_code gone;
    for (fs::directory_iterator entry(folder, gone); !gone && entry != fs::directory_iterator();
         entry.increment(gone)) {
        if (entry->is_directory(gone) && !entry->is_symlink(gone)) {
            watch(entry->path(), isNew, when);
        } else if (isNew && isWanted(entry->path())) {
            // This picture was saved after its folder was made, but before the watch began.
            finished_.emplace_back(entry->path(), when);
        }
    }
}

void FolderScope::handle(const inotify_event& event, Clock::time_point when) {
    const auto folder = watched_.find(event.wd);
    if (folder == watched_.end()) {
        return;
    }
    const auto has = [&](std::uint32_t bits) { return (event.mask & bits) != 0; };
    if (has(IN_IGNORED) || (has(IN_MOVE_SELF) && folder->second == folder_)) {
        if (folder->second == folder_) {
            watcher_ = {};
        }
        watched_.erase(folder);
        return;
    }
    const auto path = folder->second / (event.len > 0 ? event.name : "");
    if (has(IN_ISDIR)) {
        if (has(IN_CREATE | IN_MOVED_TO)) {
            watch(path, has(IN_CREATE), when);
        }
    } else if (!isWanted(path)) {
        return;
    } else if (has(IN_CREATE | IN_MODIFY) && beingWritten_.size() < mostOpenFiles) {
        beingWritten_.try_emplace(path, when);
    } else if (has(IN_MOVED_FROM)) {
        renamedPicture_ = event.cookie;
    } else if (has(IN_MOVED_TO) && event.cookie != renamedPicture_) {
        finished_.emplace_back(path, when);
    } else if (const auto begun = beingWritten_.extract(path); has(IN_CLOSE_WRITE) && begun) {
        finished_.emplace_back(path, begun.mapped());
    }
}

void FolderScope::readEvents(Clock::time_point when) {
    alignas(inotify_event) std::array<char, 16384> buffer{};
    const auto length = ::read(watcher_.get(), buffer.data(), buffer.size());
    for (ssize_t offset = 0; offset < length && watcher_;) {
        const auto& event = *reinterpret_cast<const inotify_event*>(buffer.data() + offset);
        handle(event, when);
        offset += static_cast<ssize_t>(sizeof(inotify_event) + event.len);
    }
}

ScopeError FolderScope::lost() {
    return {ScopeError::Kind::Unavailable, say("{}: the folder is not being watched", folder_.string())};
}

Result<Frame, ScopeError> FolderScope::next(std::chrono::milliseconds timeout) {
    const auto deadline = Clock::now() + timeout;
    while (watcher_ && finished_.empty()) {
        pollfd waiting{watcher_.get(), POLLIN, 0};
        // An event that is already waiting may date from the last poll. Only one that ends a wait is known to
        // be new.
        if (::poll(&waiting, 1, 0) <= 0) {
            const auto left = std::chrono::ceil<std::chrono::milliseconds>(deadline - Clock::now());
            const bool woken = ::poll(&waiting, 1, static_cast<int>(std::max(left, 0ms).count())) > 0;
            quietUntil_ = Clock::now();
            if (!woken) {
                return ScopeError{ScopeError::Kind::Timeout};
            }
        }
        readEvents(quietUntil_);
    }
    if (!watcher_) {
        return lost();
    }
    const auto [path, when] = finished_.front();
    finished_.pop_front();
    std::error_code gone;
    auto bytes =
        fs::is_regular_file(path, gone) ? readFile(path, largestPictureFile) : Error{say("it is gone")};
    if (!bytes) {
        return ScopeError{ScopeError::Kind::BadFrame, path.string() + ": " + bytes.error().message};
    }
    if (bytes->empty()) {
        return ScopeError{ScopeError::Kind::Timeout}; // Some programs make the file first and fill it later.
    }
    return Frame{.bytes = std::move(*bytes), .name = path.string(), .taken = when};
}

} // namespace ferrule::drivers
