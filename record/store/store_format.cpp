#include "record/store/store_format.h"

#include "core/say.h"
#include "platform/files.h"
#include "record/model/damaged.h"
#include "record/store/names.h"
#include "record/store/packing.h"

#include <fmt/core.h>

namespace ferrule::record {
namespace {

constexpr std::int64_t applicationId = 0x46455252; // "FERR"

// Of an event, only header, signature and payload are the record; the other columns index the header. A
// repair finds rows by the order and the types of these columns.
constexpr const char* packedTables = R"sql(
CREATE TABLE names (number INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE);
CREATE TABLE events (
    number INTEGER PRIMARY KEY, id BLOB NOT NULL, job INTEGER NOT NULL, device INTEGER NOT NULL,
    stream INTEGER NOT NULL, sequence INTEGER NOT NULL, kind TEXT NOT NULL,
    subject TEXT NOT NULL, person INTEGER, header BLOB NOT NULL, signature BLOB NOT NULL, payload BLOB NOT NULL);
CREATE TABLE citations (
    hash BLOB NOT NULL, job INTEGER NOT NULL, number INTEGER NOT NULL, custody INTEGER NOT NULL,
    PRIMARY KEY (hash, job)) WITHOUT ROWID;
)sql";

constexpr const char* packedIndexes = R"sql(
CREATE UNIQUE INDEX events_by_id ON events (id);
CREATE INDEX events_by_subject ON events (job, subject);
CREATE INDEX events_by_stream ON events (job, device, stream, sequence);
CREATE INDEX citations_by_custody ON citations (job, custody);
)sql";

constexpr const char* smallTables = R"sql(
CREATE TABLE own_streams (
    job TEXT NOT NULL, home TEXT NOT NULL, stream TEXT NOT NULL, sequence INTEGER NOT NULL, head TEXT NOT NULL,
    PRIMARY KEY (job, home)) WITHOUT ROWID;
CREATE TABLE receipts (
    job TEXT NOT NULL, server TEXT NOT NULL, event TEXT NOT NULL, PRIMARY KEY (job, server, event)) WITHOUT ROWID;
CREATE TABLE notes (name TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
CREATE TABLE digests (job TEXT PRIMARY KEY, digest TEXT NOT NULL) WITHOUT ROWID;
CREATE TABLE marks (
    job TEXT NOT NULL, server TEXT NOT NULL, through INTEGER NOT NULL, covered INTEGER NOT NULL,
    cursor INTEGER NOT NULL, PRIMARY KEY (job, server)) WITHOUT ROWID;
CREATE TABLE refusals (
    job TEXT NOT NULL, server TEXT NOT NULL, event TEXT NOT NULL, by_server INTEGER NOT NULL, reason TEXT NOT NULL,
    PRIMARY KEY (job, server, event)) WITHOUT ROWID;
)sql";

constexpr const char* withheldTable = R"sql(
CREATE TABLE IF NOT EXISTS withheld (
    id TEXT PRIMARY KEY, job TEXT NOT NULL, subject TEXT NOT NULL, previous TEXT, header BLOB NOT NULL,
    signature BLOB NOT NULL);
CREATE INDEX IF NOT EXISTS withheld_by_subject ON withheld (job, subject);
)sql";

/// Every row is carried over as it is, with its number, so that `verify` still finds one that was damaged.
void packEvents(Connection& sql, const OnShare& onShare) {
    const auto last = static_cast<double>(sql.integer("SELECT max(number) FROM unpacked_events"));
    for (auto rows = sql.query("SELECT * FROM unpacked_events ORDER BY number"); rows.next();) {
        const auto name = [&](int column) {
            return rows.textOrNull(column) ? keepName(sql, rows.text(column)) : 0;
        };
        sql.run("INSERT INTO events VALUES (?, ?, ?, ?, ?, ?, ?, ?, nullif(?, 0), ?, ?, ?)", rows.integer(0),
                Hash{rows.text(1)}, name(2), name(3), name(4), rows.integer(5), rows.text(7), rows.text(8),
                name(9), Blob{packed(rows.text(10))}, Blob{rows.text(11)}, Blob{packed(rows.text(12))});
        if (onShare) {
            onShare(static_cast<double>(rows.integer(0)) / last);
        }
    }
}

void packTables(Connection& sql, const OnShare& onShare) {
    // The cache goes first, so that the packed events can take its room.
    for (const auto& table :
         textsOf(sql.query("SELECT name FROM sqlite_master WHERE type = 'table' AND name GLOB 'cached_*' "
                           "AND name NOT GLOB '*[^a-z_]*'"))) {
        sql.script("DROP TABLE " + table);
    }
    sql.script(
        "DELETE FROM notes WHERE name = 'cache_version'; DROP TRIGGER IF EXISTS cached_event; "
        "ALTER TABLE events RENAME TO unpacked_events; ALTER TABLE citations RENAME TO unpacked_citations");
    sql.script(packedTables);
    packEvents(sql, onShare);
    for (auto rows = sql.query("SELECT hash, job, number, custody FROM unpacked_citations"); rows.next();) {
        sql.run("INSERT INTO citations VALUES (?, ?, ?, ?)", Hash{rows.text(0)}, keepName(sql, rows.text(1)),
                rows.integer(2), rows.integer(3));
    }
    sql.script("DROP TABLE unpacked_events; DROP TABLE unpacked_citations");
}

/// Gives the pages that a migration has freed back to the disk.
void shrink(Connection& sql) {
    try {
        sql.script("PRAGMA temp_store = FILE; VACUUM");
    } catch (const Damaged&) {
        throw;
    } catch (
        const Failure&) { // Without room for this, the file keeps its size, and new work fills those pages.
    }
    sql.script("PRAGMA temp_store = MEMORY");
}

} // namespace

std::int64_t formatOf(Connection& sql, const std::filesystem::path& file) {
    const auto version = sql.integer("PRAGMA user_version");
    const bool empty = sql.integer("SELECT count(*) FROM sqlite_master") == 0;
    if (!empty && sql.integer("PRAGMA application_id") != applicationId) {
        throw Failure(say("{}: not a Ferrule record", file.string()));
    }
    if (version > storeFormat) {
        throw Failure(say("{}: the record is in format {}, and this Ferrule reads up to format {}. "
                          "Nothing was changed; update Ferrule.",
                          file.string(), version, storeFormat));
    }
    if (!empty && version < unpackedFormat) {
        throw Failure(
            say("{}: the record is in format {}, which no released Ferrule wrote", file.string(), version));
    }
    return empty ? 0 : version;
}

void copyDatabase(Connection& sql, const std::filesystem::path& copy) {
    const auto partial = std::filesystem::absolute(copy).string() + ".partial";
    std::filesystem::remove(partial);
    try {
        sql.run("VACUUM INTO ?", partial);
        syncToDisk(partial);
    } catch (const Failure& failure) {
        std::filesystem::remove(partial);
        throw Failure(say("cannot make the copy {}: {}", copy.string(), failure.what()));
    }
    std::filesystem::rename(partial, copy);
    syncToDisk(std::filesystem::absolute(copy).parent_path());
}

void bringToFormat(Connection& sql, std::int64_t format, const OnShare& onShare) {
    if (format == storeFormat) {
        return;
    }
    sql.transact("BEGIN IMMEDIATE", [&] {
        if (format == unpackedFormat) {
            const Connection::Bulk bulk(sql);
            packTables(sql, onShare);
        } else {
            sql.script(packedTables);
            sql.script(smallTables);
        }
        sql.script(packedIndexes);
        sql.script(withheldTable);
        sql.script(
            fmt::format("PRAGMA application_id = {}; PRAGMA user_version = {}", applicationId, storeFormat));
    });
    if (format == unpackedFormat) {
        shrink(sql);
    }
}

} // namespace ferrule::record
