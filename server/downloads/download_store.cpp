#include "server/downloads/download_store.h"

#include <algorithm>

namespace ferrule::server {

std::vector<Download> LocalDownloads::all() {
    const std::lock_guard lock(mutex_);
    return downloads_;
}

void LocalDownloads::add(const Download& download) {
    const std::lock_guard lock(mutex_);
    downloads_.push_back(download);
}

bool LocalDownloads::update(const Download& download) {
    const std::lock_guard lock(mutex_);
    const auto found = std::ranges::find(downloads_, download.id, &Download::id);
    if (found == downloads_.end()) {
        return false;
    }
    *found = download;
    return true;
}

void LocalDownloads::remove(const Download& download) {
    const std::lock_guard lock(mutex_);
    std::erase_if(downloads_, [&](const Download& it) { return it.id == download.id; });
}

std::string LocalDownloads::partOf(const Download& download, std::int64_t offset) {
    constexpr std::size_t partSize = std::size_t{1} << 20U;
    return readPart(download.file(), offset, partSize).orThrow(download.file().string());
}

} // namespace ferrule::server
