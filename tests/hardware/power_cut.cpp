// A disk that keeps only what was synced, to be loaded with LD_PRELOAD.
//
// Each fsync copies a file's content, or a folder's list of names, to the folder POWER_CUT_DISK under the
// inode's number; the test rebuilds the tree from those alone. With POWER_CUT_AT=n, the process dies just
// before its n-th write, sync or rename.

#include <dlfcn.h>
#include <sys/stat.h>
#include <sys/types.h>

#include <csignal>
#include <filesystem>
#include <fstream>
#include <string>

namespace {

namespace fs = std::filesystem;

bool copying = false;

template <typename Function>
Function* original(const char* name) {
    return reinterpret_cast<Function*>(dlsym(RTLD_NEXT, name));
}

void maybeDie() {
    static long left = std::getenv("POWER_CUT_AT") != nullptr ? std::stol(std::getenv("POWER_CUT_AT")) : -1;
    if (!copying && --left == 0) {
        std::raise(SIGKILL);
    }
}

/// A link to each file keeps its inode's number from being used again.
std::string inodeOf(const fs::path& path, const fs::path& disk) {
    struct stat status {};
    ::stat(path.c_str(), &status);
    auto number = std::to_string(status.st_ino);
    std::error_code knownOrAFolder;
    fs::create_hard_link(fs::canonical(path, knownOrAFolder), disk / (number + ".pin"), knownOrAFolder);
    return number;
}

int keep(int descriptor) {
    maybeDie();
    copying = true;
    const fs::path disk = std::getenv("POWER_CUT_DISK");
    const fs::path source = "/proc/self/fd/" + std::to_string(descriptor);
    {
        std::ofstream copy(disk / "partial", std::ios::binary);
        if (fs::is_directory(source)) {
            for (const auto& entry : fs::directory_iterator(source)) {
                copy << (entry.is_directory() ? "folder " : "file ") << inodeOf(entry, disk) << ' '
                     << entry.path().filename().string() << '\n';
            }
        } else {
            // Through the descriptor itself: closing another one would drop SQLite's locks.
            std::string bytes(fs::file_size(source), '\0');
            const auto size = static_cast<std::streamsize>(bytes.size());
            if (original<ssize_t(int, void*, size_t, off_t)>("pread")(descriptor, bytes.data(), bytes.size(),
                                                                      0) != size) {
                std::ifstream(source, std::ios::binary).read(bytes.data(), size);
            }
            copy << bytes;
        }
    }
    fs::rename(disk / "partial", disk / inodeOf(source, disk));
    copying = false;
    return 0;
}

} // namespace

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): the C library's are reserved names
extern "C" {

int fsync(int descriptor) {
    return keep(descriptor);
}

int fdatasync(int descriptor) {
    return keep(descriptor);
}

ssize_t write(int descriptor, const void* bytes, size_t count) {
    maybeDie();
    return original<decltype(write)>("write")(descriptor, bytes, count);
}

ssize_t pwrite64(int descriptor, const void* bytes, size_t count, off64_t offset) {
    maybeDie();
    return original<decltype(pwrite64)>("pwrite64")(descriptor, bytes, count, offset);
}

int rename(const char* from, const char* to) noexcept {
    maybeDie();
    return original<int(const char*, const char*)>("rename")(from, to);
}
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
