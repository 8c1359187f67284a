#include "sync/partials.h"

#include "platform/files.h"
#include "record/store/evidence.h"

#include <fstream>
#include <mutex>

namespace ferrule::sync {
namespace {

/// Two devices may send the same file at once.
std::mutex& mutexOfPartialFiles() {
    static std::mutex mutex;
    return mutex;
}

std::int64_t sizeOrZero(const std::filesystem::path& file) {
    std::error_code absent;
    const auto size = std::filesystem::file_size(file, absent);
    return absent ? 0 : static_cast<std::int64_t>(size);
}

} // namespace

Partials::Sizes PartialFiles::sizes() {
    Sizes sizes;
    std::error_code absent;
    for (const auto& entry : std::filesystem::directory_iterator(folder_, absent)) {
        sizes[entry.path().filename()] = sizeOrZero(entry.path());
    }
    return sizes;
}

std::int64_t PartialFiles::add(const Piece& piece) {
    const std::lock_guard lock(mutexOfPartialFiles());
    const auto path = folder_ / piece.name;
    if (piece.offset == 0 || piece.offset == sizeOrZero(path)) {
        std::filesystem::create_directories(folder_);
        std::ofstream file(path, std::ios::binary | (piece.offset == 0 ? std::ios::trunc : std::ios::app));
        if (!file.write(piece.bytes.data(), std::ssize(piece.bytes)).flush()) {
            failToWrite(path);
        }
    }
    return sizeOrZero(path);
}

std::string PartialFiles::take(const std::string& name) {
    const std::lock_guard lock(mutexOfPartialFiles());
    const auto path = folder_ / name;
    if (!std::filesystem::exists(path)) {
        return {};
    }
    auto bytes = readFile(path, record::Evidence::largestFile).orThrow(path.string());
    std::filesystem::remove(path);
    return bytes;
}

} // namespace ferrule::sync
