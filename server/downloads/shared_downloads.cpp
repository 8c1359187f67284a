#include "server/downloads/shared_downloads.h"

#include "core/say.h"
#include "platform/clock.h"
#include "record/model/crypto.h"

#include <algorithm>
#include <set>
#include <utility>

namespace ferrule::server {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Download, id, job, what, hall, cabinet, by, askedMs, state, share, text,
                                   fileName, bytes, isDraft, events)

namespace {

constexpr std::int64_t bytesPerPart = std::int64_t{8} << 20U;
constexpr std::chrono::milliseconds longestSilenceOfNode = std::chrono::minutes(5);

/// The object that holds the file's byte at `offset`.
std::string objectAt(const Download& download, std::int64_t offset) {
    return fmt::format("downloads/{}/{}", download.id, offset / bytesPerPart);
}

} // namespace

SharedDownloads::SharedDownloads(Registry& registry, const std::string& bucket)
    : registry_(registry), bucket_(bucket), node_(record::randomHex(16)) {}

std::vector<Download> SharedDownloads::all() {
    const auto entries = registry_.all(kind::download);
    // A download that waits for its turn reports nothing, so any download of the same node speaks for it.
    std::set<std::string> working;
    for (const auto& [id, entry] : entries) {
        if (unixMsNow() - entry.at("updated_ms").get<std::int64_t>() < longestSilenceOfNode.count()) {
            working.insert(entry.at("node").get<std::string>());
        }
    }
    std::vector<Download> downloads;
    for (const auto& [id, entry] : entries) {
        auto& download = downloads.emplace_back(entry.at("download").get<Download>());
        if (!download.hasEnded() && !working.contains(entry.at("node").get<std::string>())) {
            download.state = Download::State::Failed;
            download.text = say("the server that was making it has stopped");
        }
    }
    std::ranges::stable_sort(downloads, {}, &Download::askedMs);
    return downloads;
}

void SharedDownloads::add(const Download& download) {
    registry_.put(kind::download, download.id,
                  {{"download", download}, {"node", node_}, {"updated_ms", unixMsNow()}});
}

bool SharedDownloads::update(const Download& download) {
    bool isListed = false;
    registry_.together([&] {
        isListed = !registry_.get(kind::download, download.id).is_null();
        if (isListed) {
            add(download);
        }
    });
    return isListed;
}

void SharedDownloads::remove(const Download& download) {
    // The entry goes last, so that no part is forgotten if the store does not answer.
    for (std::int64_t offset = 0; std::cmp_less(offset, download.bytes); offset += bytesPerPart) {
        bucket_.remove(objectAt(download, offset));
    }
    registry_.remove(kind::download, download.id);
}

void SharedDownloads::keepFile(const Download& download, const std::function<void()>& beforeStep) {
    const auto file = download.file();
    for (std::int64_t offset = 0; std::cmp_less(offset, download.bytes); offset += bytesPerPart) {
        beforeStep();
        bucket_.put(objectAt(download, offset), readPart(file, offset, bytesPerPart).orThrow(file.string()));
    }
}

std::string SharedDownloads::partOf(const Download& download, std::int64_t offset) {
    const auto within = offset % bytesPerPart;
    auto bytes = bucket_.getPart(objectAt(download, offset), within, bytesPerPart - within);
    if (!bytes) {
        throw Failure(say("{} lacks {}", bucket_.name(), objectAt(download, offset)));
    }
    return std::move(*bytes);
}

} // namespace ferrule::server
