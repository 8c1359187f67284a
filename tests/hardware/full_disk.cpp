#include "tests/hardware/full_disk.h"

#include <dlfcn.h>
#include <sys/statvfs.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <atomic>

namespace {

std::string fullFolder;
std::atomic<bool> isFull = false;
std::atomic<std::uintmax_t> mostRoom = UINTMAX_MAX;

bool refuses(int descriptor) {
    std::error_code gone;
    if (!isFull || !std::filesystem::read_symlink("/proc/self/fd/" + std::to_string(descriptor), gone)
                        .string()
                        .starts_with(fullFolder)) {
        return false;
    }
    errno = ENOSPC;
    return true;
}

} // namespace

ferrule::test::FullDisk::FullDisk(const std::filesystem::path& folder) {
    fullFolder = std::filesystem::canonical(folder);
    isFull = true;
}

ferrule::test::FullDisk::~FullDisk() {
    isFull = false;
}

ferrule::test::LittleRoom::LittleRoom(std::uintmax_t bytes) {
    mostRoom = bytes;
}

ferrule::test::LittleRoom::~LittleRoom() {
    mostRoom = UINTMAX_MAX;
}

// These take the C library's place, for SQLite too.
// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): the C library's are reserved names
extern "C" ssize_t write(int descriptor, const void* bytes, size_t count) {
    return refuses(descriptor) ? -1 : syscall(SYS_write, descriptor, bytes, count);
}

extern "C" ssize_t pwrite64(int descriptor, const void* bytes, size_t count, off64_t offset) {
    return refuses(descriptor) ? -1 : syscall(SYS_pwrite64, descriptor, bytes, count, offset);
}

extern "C" int statvfs(const char* path, struct statvfs* disk) noexcept {
    static const auto real = reinterpret_cast<decltype(&statvfs)>(dlsym(RTLD_NEXT, "statvfs"));
    const int result = real(path, disk);
    if (result == 0) {
        disk->f_bavail = std::min<std::uintmax_t>(disk->f_bavail, mostRoom / disk->f_frsize);
    }
    return result;
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
