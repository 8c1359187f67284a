#include "record/database.h"

#include "core/files.h"
#include "record/event.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>

#include <cerrno>

namespace ferrule::record {
namespace {

constexpr std::int64_t applicationId = 0x46455252; // "FERR"

// Of an event, only header, signature and payload are the record; the other columns index the header.
constexpr const char* tables = R"sql(
CREATE TABLE events (
    number INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, job TEXT NOT NULL, device TEXT NOT NULL,
    stream TEXT NOT NULL, sequence INTEGER NOT NULL, previous TEXT, kind TEXT NOT NULL,
    subject TEXT NOT NULL, person TEXT, header BLOB NOT NULL, signature BLOB NOT NULL, payload BLOB NOT NULL);
CREATE INDEX events_by_subject ON events (job, subject);
CREATE INDEX events_by_stream ON events (job, device, stream, sequence);
CREATE INDEX events_by_person ON events (job, person);
CREATE TABLE own_streams (
    job TEXT NOT NULL, home TEXT NOT NULL, stream TEXT NOT NULL, sequence INTEGER NOT NULL, head TEXT NOT NULL,
    PRIMARY KEY (job, home)) WITHOUT ROWID;
CREATE TABLE receipts (
    job TEXT NOT NULL, server TEXT NOT NULL, event TEXT NOT NULL, PRIMARY KEY (job, server, event)) WITHOUT ROWID;
CREATE TABLE notes (name TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
)sql";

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
    const auto version = connection->integer("PRAGMA user_version");
    const bool empty = connection->integer("SELECT count(*) FROM sqlite_master") == 0;
    if (!empty && connection->integer("PRAGMA application_id") != applicationId) {
        throw Failure(file.string() + ": not a Ferrule record");
    }
    if (version > formatVersion) {
        throw Failure(fmt::format("{}: the record is in format {}, and this Ferrule reads up to format {}. "
                                  "Nothing was changed; update Ferrule.",
                                  file.string(), version, formatVersion));
    }
    connection->script("PRAGMA synchronous = FULL; PRAGMA journal_mode = WAL; PRAGMA secure_delete = FAST; "
                       "PRAGMA journal_size_limit = 16000000; PRAGMA temp_store = MEMORY");
    if (empty) {
        connection->script(
            fmt::format("BEGIN; {} PRAGMA application_id = {}; PRAGMA user_version = {}; COMMIT", tables,
                        applicationId, formatVersion));
    }
    connection_ = std::move(connection);
}

Database::~Database() {
    const FolderLock lock(folder_); // Closing checkpoints.
    connection_.reset();
}

void Database::transact(const char* begin, const std::function<void()>& action) {
    connection_->script(begin);
    try {
        action();
        connection_->script("COMMIT");
    } catch (...) {
        connection_->rollBack();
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
