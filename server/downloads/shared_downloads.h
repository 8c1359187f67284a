#pragma once

#include "server/downloads/download_store.h"
#include "server/storage/bucket.h"
#include "server/storage/registry.h"

namespace ferrule::server {

/// For several nodes. The list is in the registry and the files are in the bucket, so any node can show, send
/// or remove a download that another has made.
///
/// A file may be larger than memory, and than one request to the store may be. So it is kept in parts, as the
/// objects `downloads/ID/NUMBER`.
class SharedDownloads : public DownloadStore {
public:
    SharedDownloads(Registry& registry, const std::string& bucket);

    /// An unfinished download whose node has been silent for some minutes is listed as failed.
    [[nodiscard]] std::vector<Download> all() override;
    void add(const Download& download) override;
    bool update(const Download& download) override;
    void remove(const Download& download) override;
    void keepFile(const Download& download, const std::function<void()>& beforeStep) override;
    [[nodiscard]] std::string partOf(const Download& download, std::int64_t offset) override;

private:
    Registry& registry_;
    Bucket bucket_;
    std::string node_; ///< A random name for this process.
};

} // namespace ferrule::server
