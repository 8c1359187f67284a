#include "platform/files.h"

#include "core/say.h"
#include "core/text.h"
#include "platform/locks.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <sys/vfs.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cerrno>
#include <cstring>
#include <system_error>

namespace ferrule {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view temporaryPrefix = "ferrule-unfinished-";
constexpr std::string_view partialPrefix = ".ferrule-partial-";

bool isAbandoned(const fs::directory_entry& entry) {
    const auto name = entry.path().filename().string();
    const auto randomLetters = std::string_view("XXXXXX").size();
    const bool isFolder =
        name.starts_with(temporaryPrefix) && name.size() == temporaryPrefix.size() + randomLetters;
    if (!isFolder && !name.starts_with(partialPrefix)) {
        return false;
    }
    // A new, empty entry may be in use but not locked yet: its owner locks it just after making it.
    std::error_code gone;
    const auto written = entry.last_write_time(gone);
    if (gone || (fs::file_time_type::clock::now() - written < std::chrono::minutes(1) &&
                 fs::is_empty(entry.path(), gone))) {
        return false;
    }
    const Descriptor file(::open(entry.path().c_str(), O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC));
    return file && !isInUse(file);
}

bool writeAll(const Descriptor& file, std::string_view bytes) {
    while (!bytes.empty()) {
        const auto written = ::write(file.get(), bytes.data(), bytes.size());
        if (written < 0 && errno != EINTR) {
            return false;
        }
        bytes.remove_prefix(written < 0 ? 0 : written);
    }
    return true;
}

bool isOnFat(const Descriptor& file) {
    // The `f_type` values from statfs(2).
    constexpr int fat = 0x4d44;
    constexpr int exfat = 0x2011bab0;
    struct statfs system {};
    return ::fstatfs(file.get(), &system) == 0 && (system.f_type == fat || system.f_type == exfat);
}

} // namespace

std::string systemError() {
    switch (errno) {
    case ENOENT: return say("No such file or directory");
    case EACCES: return say("Permission denied");
    case EPERM: return say("Operation not permitted");
    case EISDIR: return say("Is a directory");
    case ENOTDIR: return say("Not a directory");
    case ENAMETOOLONG: return say("File name too long");
    case ENOSPC: return say("No space left on device");
    case EFBIG: return say("File too large");
    case EROFS: return say("Read-only file system");
    case EIO: return say("Input/output error");
    case ENODEV: return say("No such device");
    case EBUSY: return say("Device or resource busy");
    default: return std::generic_category().message(errno); // The C library has it only in English.
    }
}

bool meansDiskFull(int error) {
    return error == ENOSPC || error == EDQUOT || error == EFBIG;
}

void failToWrite(const fs::path& path) {
    const bool isFull = meansDiskFull(errno);
    const auto message = say("{}: cannot write: {}", path.string(), systemError());
    if (isFull) {
        throw DiskFull(message);
    }
    throw Failure(message);
}

bool isPictureName(const fs::path& path) {
    const auto ending = lowerCase(path.extension().string());
    const bool hidden = path.filename().string().starts_with('.');
    return !hidden && (ending == ".jpg" || ending == ".jpeg" || ending == ".png" || ending == ".bmp");
}

Result<std::string> readFile(const fs::path& path, std::size_t largestSize) {
    const Descriptor file(::open(path.c_str(), O_RDONLY | O_CLOEXEC));
    struct stat status {};
    if (!file || ::fstat(file.get(), &status) != 0) {
        return Error{say("cannot open: {}", systemError())};
    }
    const Error tooLarge{say("the file is over the limit of {} MB", largestSize >> 20U)};
    if (static_cast<std::size_t>(status.st_size) > largestSize) {
        return tooLarge;
    }
    std::string bytes;
    bytes.reserve(status.st_size);
    std::array<char, 65536> block{};
    while (bytes.size() <= largestSize) {
        const auto count = ::read(file.get(), block.data(), block.size());
        if (count == 0) {
            return bytes;
        }
        if (count < 0 && errno != EINTR) {
            return Error{say("cannot read: {}", systemError())};
        }
        bytes.append(block.data(), count < 0 ? 0 : count);
    }
    return tooLarge;
}

Result<std::string> readPart(const fs::path& path, std::int64_t offset, std::size_t most) {
    const Descriptor file(::open(path.c_str(), O_RDONLY | O_CLOEXEC));
    if (!file) {
        return Error{say("cannot open: {}", systemError())};
    }
    std::string bytes(most, '\0');
    std::size_t filled = 0;
    while (filled < most) {
        const auto count =
            ::pread(file.get(), &bytes[filled], most - filled, offset + static_cast<off_t>(filled));
        if (count == 0) {
            break;
        }
        if (count < 0 && errno != EINTR) {
            return Error{say("cannot read: {}", systemError())};
        }
        filled += count < 0 ? 0 : count;
    }
    bytes.resize(filled);
    return bytes;
}

DurableFile::DurableFile(fs::path path, bool secret) : path_(std::move(path)) {
    static std::atomic<unsigned> serial = 0;
    const auto folder = fs::absolute(path_).parent_path();
    // The name may be taken: programs in two containers can have one process ID, and so can one that was
    // killed earlier. Such a file is never reused, as it may be in use, or readable by everybody.
    do {
        partial_ = folder / fmt::format("{}{}-{}", partialPrefix, ::getpid(), serial++);
        file_ = Descriptor(
            ::open(partial_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, secret ? 0600 : 0666));
    } while (!file_ && errno == EEXIST);
    if (!file_) {
        failToWrite(path_);
    }
    markInUse(file_);
}

DurableFile::~DurableFile() {
    if (!partial_.empty()) {
        ::unlink(partial_.c_str());
    }
}

void DurableFile::write(std::string_view bytes) {
    if (!writeAll(file_, bytes)) {
        failToWrite(path_);
    }
}

void DurableFile::startFlushing() {
    ::sync_file_range(file_.get(), 0, 0, SYNC_FILE_RANGE_WRITE);
}

void DurableFile::flush() {
    if (::fsync(file_.get()) != 0) {
        failToWrite(path_);
    }
}

void DurableFile::putInPlace() {
    if (::rename(partial_.c_str(), path_.c_str()) != 0) {
        failToWrite(path_);
    }
    partial_.clear();
}

void DurableFile::finish() {
    flush();
    putInPlace();
    syncToDisk(fs::absolute(path_).parent_path());
}

void writeFileDurably(const fs::path& path, std::string_view bytes, bool secret) {
    DurableFile file(path, secret);
    file.write(bytes);
    file.finish();
}

void appendDurably(const fs::path& path, std::string_view bytes) {
    const Descriptor file(::open(path.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666));
    const bool isNew = file && ::lseek(file.get(), 0, SEEK_END) == 0;
    if (!file || !writeAll(file, bytes) || ::fdatasync(file.get()) != 0) {
        failToWrite(path);
    }
    if (isNew) {
        syncToDisk(fs::absolute(path).parent_path());
    }
}

void removeAbandonedIn(const fs::path& folder) {
    std::error_code unreadable;
    for (fs::directory_iterator next(folder, unreadable); !unreadable && next != fs::directory_iterator();
         next.increment(unreadable)) {
        if (std::error_code stays; isAbandoned(*next)) {
            fs::remove_all(next->path(), stays);
        }
    }
}

TemporaryFolder::TemporaryFolder(const fs::path& within) {
    removeAbandonedIn(within);
    auto name = (within / temporaryPrefix).string() + "XXXXXX";
    if (::mkdtemp(name.data()) == nullptr) {
        failToWrite(within);
    }
    path_ = name;
    lock_ = Descriptor(::open(name.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
    markInUse(lock_);
}

TemporaryFolder::~TemporaryFolder() {
    std::error_code ignored;
    fs::remove_all(path_, ignored);
}

void writeFile(const fs::path& path, std::string_view bytes) {
    const Descriptor file(::open(path.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_NOFOLLOW | O_CLOEXEC, 0666));
    if (!file || !writeAll(file, bytes)) {
        failToWrite(path);
    }
}

std::string pictureEndingOf(std::string_view bytes) {
    if (bytes.starts_with("\xFF\xD8\xFF")) {
        return "jpg";
    }
    if (bytes.starts_with("\x89PNG")) {
        return "png";
    }
    return bytes.starts_with("BM") ? "bmp" : "";
}

void makeFolderDurably(const fs::path& folder) {
    auto path = fs::absolute(folder).lexically_normal();
    if (!path.has_filename()) {
        path = path.parent_path();
    }
    const auto parent = path.parent_path();
    std::error_code ignored;
    if (!fs::exists(parent, ignored)) {
        makeFolderDurably(parent);
    }
    const bool made = ::mkdir(path.c_str(), 0777) == 0;
    if (!made && errno != EEXIST) {
        failToWrite(path);
    }
    // Sync even if the folder already existed: the program that made it may have been killed before syncing.
    if (made || ::access(parent.c_str(), R_OK | W_OK) == 0) {
        syncToDisk(parent);
    }
}

void syncToDisk(const fs::path& path) {
    const Descriptor file(::open(path.c_str(), O_RDONLY | O_CLOEXEC));
    // On FAT, a renamed file's place and size reach its folder only when the file itself is written back.
    if (!file || (isOnFat(file) && ::syncfs(file.get()) != 0) || ::fsync(file.get()) != 0) {
        failToWrite(path);
    }
}

void syncFileSystemOf(const fs::path& folder) {
    if (::syncfs(openFolder(folder).get()) != 0) {
        failToWrite(folder);
    }
}

void allocateFile(const fs::path& path, std::uintmax_t size) {
    const Descriptor file(::open(path.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0666));
    ::posix_fallocate(file.get(), 0, static_cast<off_t>(size));
}

std::string identityOfFile(const fs::path& path) {
    struct stat status {};
    if (::stat(path.c_str(), &status) != 0) {
        throw Failure(path.string() + ": " + systemError());
    }
    return fmt::format("{} {}.{}", status.st_ino, status.st_ctim.tv_sec, status.st_ctim.tv_nsec);
}

std::optional<std::int64_t> modifiedMsOf(const fs::path& path) {
    constexpr std::int64_t latestSecond = std::int64_t{1} << 40U; // Keeps the milliseconds from overflowing.
    struct stat status {};
    if (::stat(path.c_str(), &status) != 0 || !S_ISREG(status.st_mode)) {
        return std::nullopt;
    }
    return 1000 * std::clamp<std::int64_t>(status.st_mtim.tv_sec, 0, latestSecond) +
           status.st_mtim.tv_nsec / 1'000'000;
}

bool isReadingDenied(const fs::path& path) {
    return ::access(path.c_str(), R_OK) != 0 && errno == EACCES;
}

bool comesBeforeByNumber(const fs::path& one, const fs::path& other) {
    return ::strverscmp(one.c_str(), other.c_str()) < 0;
}

} // namespace ferrule
