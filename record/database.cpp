#include "record/database.h"

#include "core/files.h"
#include "record/store_format.h"

#include <fcntl.h>
#include <sys/file.h>

#include <cerrno>

namespace ferrule::record {
namespace {

class FolderLock {
public:
    explicit FolderLock(const Descriptor& folder) : folder_(folder) {
        while (::flock(folder_.get(), LOCK_EX) != 0 && errno == EINTR) {
        }
    }
    FolderLock(const FolderLock&) = delete;
    FolderLock& operator=(const FolderLock&) = delete;
    ~FolderLock() { ::flock(folder_.get(), LOCK_UN); }

private:
    const Descriptor& folder_;
};

/// A first plan is nearly all new pages, which a write-ahead log would write twice. This is as safe, and the
/// next start goes back to the log in any case.
class RollbackJournal {
public:
    explicit RollbackJournal(Connection& connection) : connection_(connection) { use("TRUNCATE"); }
    RollbackJournal(const RollbackJournal&) = delete;
    RollbackJournal& operator=(const RollbackJournal&) = delete;
    ~RollbackJournal() { use("WAL"); }

private:
    void use(const std::string& mode) noexcept {
        try {
            connection_.script("PRAGMA journal_mode = " + mode);
        } catch (
            const Failure&) { // Another program has the record open, or the disk is full. Either mode works.
        }
    }

    Connection& connection_;
};

} // namespace

Database::Database(const std::filesystem::path& folder)
    : folder_(::open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC)) {
    if (!folder_) {
        throw Failure(folder.string() + ": " + systemError());
    }
    const FolderLock lock(folder_);
    const auto file = folder / fileName;
    auto connection = std::make_unique<Connection>(file);
    const auto version = formatOf(*connection, file);
    connection->script("PRAGMA synchronous = FULL; PRAGMA journal_mode = WAL; PRAGMA secure_delete = FAST; "
                       "PRAGMA journal_size_limit = 16000000; PRAGMA temp_store = MEMORY");
    migrate(*connection, file, version);
    connection_ = std::move(connection);
}

Database::~Database() {
    const FolderLock lock(folder_); // Closing checkpoints.
    connection_.reset();
}

void Database::transact(const char* begin, const std::function<void()>& action) {
    try {
        connection_->transact(begin, action);
    } catch (...) {
        writing_ = false;
        throw;
    }
    writing_ = false;
}

void Database::write(const std::function<void()>& action) {
    if (writing_) {
        action();
        return;
    }
    const FolderLock lock(folder_);
    const auto isEmpty = connection_->integer("SELECT NOT EXISTS (SELECT 1 FROM events)") == 1;
    const auto journal = isEmpty ? std::make_unique<RollbackJournal>(*connection_) : nullptr;
    transact("BEGIN IMMEDIATE", [&] {
        writing_ = true;
        action();
    });
}

void Database::read(const std::function<void()>& action) {
    if (connection_->inTransaction()) {
        action();
    } else {
        transact("BEGIN", action);
    }
}

std::optional<std::string> Database::note(const std::string& name) {
    auto rows = connection_->query("SELECT value FROM notes WHERE name = ?", name);
    return rows.next() ? std::optional(rows.text(0)) : std::nullopt;
}

void Database::setNote(const std::string& name, const std::string& value) {
    write([&] { connection_->run("INSERT OR REPLACE INTO notes VALUES (?, ?)", name, value); });
}

} // namespace ferrule::record
