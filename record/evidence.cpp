#include "record/evidence.h"

#include "core/files.h"
#include "record/crypto.h"

namespace ferrule::record {
namespace {

constexpr std::size_t largestFile = std::size_t{1} << 30U;

} // namespace

std::string Evidence::keep(std::string_view bytes) const {
    auto hash = sha256(bytes);
    const auto path = pathOf(hash);
    makeFolderDurably(folder_);
    makeFolderDurably(path.parent_path());
    if (const auto there = readFile(path, largestFile); there && *there == bytes) {
        // Whoever put it there may have been killed before it reached the disk.
        syncToDisk(path);
        syncToDisk(path.parent_path());
    } else {
        writeFileDurably(path, bytes);
    }
    return hash;
}

Result<std::string> Evidence::read(const std::string& hash) const {
    auto bytes = readFile(pathOf(hash), largestFile);
    if (bytes && sha256(*bytes) != hash) {
        return Error{"its content does not match its hash"};
    }
    return bytes;
}

std::filesystem::path Evidence::pathOf(const std::string& hash) const {
    if (!isHash(hash)) {
        throw Failure("'" + hash + "' is not the hash of any evidence");
    }
    return folder_ / hash.substr(0, 2) / hash;
}

} // namespace ferrule::record
