#include "server/storage/backup.h"

#include "core/dates.h"
#include "platform/clock.h"
#include "platform/files.h"
#include "platform/locks.h"
#include "record/store/key_file.h"
#include "record/store/store.h"
#include "record/store/store_format.h"

#include <fmt/core.h>

namespace ferrule::server {
namespace {

namespace fs = std::filesystem;

/// Written last: a backup without it is not finished.
constexpr const char* manifestFile = "backup.json";
constexpr std::size_t largestManifest = std::size_t{64} << 20U;

/// A data folder has the same key, but must never be taken for a backup. Only a data folder has a setup.lock.
bool isFitForBackupOf(const std::string& server, const fs::path& folder) {
    return !fs::exists(folder) || fs::is_empty(folder) ||
           (fs::exists(folder / file::key) && !fs::exists(folder / "setup.lock") &&
            record::loadOrCreateKey(folder / file::key).publicKey() == server);
}

/// Gives the server back the files that it lacks and the backup has.
void putBack(Site& site, const record::Evidence& backup, const std::vector<std::string>& hashes) {
    for (const auto& hash : hashes) {
        (void)site.archive().evidence().keep(backup.read(hash).orThrow(backup.pathOf(hash).string()));
    }
    site.archive().noteFound(hashes);
}

/// Notes the damaged events in `copy`. Refuses to replace an `earlier` backup that has events which `copy`
/// lacks or has damaged.
void checkEvents(Site& site, const fs::path& copy, const fs::path& earlier, Copied& copied) {
    record::Connection sql(copy);
    record::EventLog log(sql);
    std::optional<record::Connection> old;
    if (fs::exists(earlier)) {
        old.emplace(earlier);
        record::bringToFormat(*old, record::formatOf(*old, earlier));
    }
    std::int64_t shared = 0;
    for (auto rows = sql.query(
             "SELECT id, (SELECT name FROM names WHERE names.number = job) FROM events ORDER BY number");
         rows.next();) {
        const EventId id(rows.hash(0));
        const bool wasThere = old && record::EventLog(*old).has(id);
        const bool isDamaged = log.find(id)->damaged;
        if (isDamaged) {
            site.noteDamaged(id, JobId(rows.text(1)));
            copied.problems.push_back("event " + id + ": its stored bytes are damaged");
        }
        if (wasThere && (!isDamaged || record::EventLog(*old).find(id)->damaged)) {
            ++shared;
        }
    }
    if (const auto lost = old ? old->integer("SELECT count(*) FROM events") - shared : 0; lost > 0) {
        fs::remove(copy);
        throw Failure(fmt::format("{}: it has {} events that the server lacks or has damaged, and was left "
                                  "as it is. Let the devices sync, or back up into a new folder.",
                                  earlier.parent_path().string(), lost));
    }
}

void checkDatabase(const fs::path& file) {
    record::Connection sql(file);
    if (auto rows = sql.query("PRAGMA integrity_check(1)");
        record::formatOf(sql, file) == 0 || !rows.next() || rows.text(0) != "ok") {
        throw Failure(file.string() + ": it is damaged. Nothing was restored.");
    }
}

} // namespace

Copied backUp(Site& site, const fs::path& backup, const std::stop_token& stop) {
    const auto& server = site.archive().key().publicKey();
    if (!isFitForBackupOf(server, backup)) {
        throw Failure(backup.string() + ": it is neither empty nor a backup of this server");
    }
    makeFolderDurably(backup);
    fs::permissions(backup, fs::perms::owner_all);
    const auto opened = openFolder(backup);
    const FolderLock oneAtATime(opened);
    copySecrets(site.folder(), backup);
    const auto next = backup / "record.db.next";
    site.archive().catchUp();
    record::copyDatabase(site.archive().openStore()->database().sql(), next);
    const Json manifest{
        {"format", 1},
        {"server", server},
        {"time", isoTime(unixMsNow())},
        {"registry", entriesOf(site.registry(), {kind::account, kind::token, kind::device, kind::contact,
                                                 kind::invitation, kind::damaged})}};
    Copied copied;
    checkEvents(site, next, backup / record::Database::fileName, copied);
    const record::Evidence evidence(backup / "evidence");
    const auto copy = copyEvidence(next, site.archive().evidence(), evidence, copied, stop);
    fs::rename(next, backup / record::Database::fileName);
    writeFileDurably(backup / manifestFile, textOf(manifest), true);
    site.archive().noteLost(copy.lost);
    putBack(site, evidence, copy.found);
    noteBackedUp(site.registry(), backup / record::Database::fileName, copy);
    return copied;
}

std::optional<std::int64_t> finishedMsOf(const fs::path& backup) {
    return modifiedMsOf(backup / manifestFile);
}

Copied restore(const fs::path& backup, const Location& location) {
    const auto text = readFile(backup / manifestFile, largestManifest);
    auto manifest = objectIn(text ? *text : "");
    const auto database = backup / record::Database::fileName;
    if (manifest["format"] != 1 || !fs::exists(database) || !fs::exists(backup / file::key)) {
        throw Failure(backup.string() +
                      ": it is not a finished backup of a Ferrule server, or is of a newer one");
    }
    checkDatabase(database);
    beginFilling(location);
    return fill(location, {backup, record::Evidence(backup / "evidence"),
                           [&] { return manifest.at("registry"); }, true});
}

} // namespace ferrule::server
