#include "server/storage/copying.h"

#include "platform/files.h"
#include "record/store/ledger.h"
#include "record/store/store.h"
#include "record/store/store_format.h"

namespace ferrule::server {
namespace {

namespace fs = std::filesystem;

/// For each file that an event names, whether the record lists it as present.
std::map<std::string, bool> filesNamedIn(const fs::path& database, Copied& copied) {
    record::Connection sql(database);
    record::EventLog log(sql);
    std::map<std::string, bool> files;
    for (const auto& job : log.jobs()) {
        copied.events += log.count(job);
        for (const auto& hash : record::Citations(sql).in(job, record::Custody::Elsewhere)) {
            files.try_emplace(hash, false);
        }
        for (const auto& hash : record::Citations(sql).in(job, record::Custody::Here)) {
            files[hash] = true;
        }
    }
    return files;
}

/// Replaces whatever an earlier try has left, as the source may have changed since.
void copyRecord(const fs::path& from, const fs::path& to) {
    const std::string name = record::Database::fileName;
    for (const auto& old : {std::string(record::Ledger::fileName), name + "-wal", name + "-shm", name}) {
        fs::remove(to / old);
    }
    record::Connection sql(from / name);
    record::copyDatabase(sql, to / name);
}

} // namespace

EvidenceCopy copyEvidence(const fs::path& database, const record::Evidence& from, const record::Evidence& to,
                          Copied& copied, const std::stop_token& stop) {
    constexpr std::size_t perStep = 32;
    EvidenceCopy copy;
    std::map<std::string, std::string> step;
    for (const auto& [hash, isListed] : filesNamedIn(database, copied)) {
        if (stop.stop_requested()) {
            throw Failure("it was stopped");
        }
        if (!to.read(hash)) {
            auto bytes = from.read(hash);
            if (!bytes && isListed) {
                copy.lost.push_back(hash);
                copied.problems.push_back(from.pathOf(hash).string() + ": " + bytes.error().message);
            }
            if (!bytes) {
                continue;
            }
            step[hash] = std::move(*bytes);
        }
        copy.sound.push_back(hash);
        if (!isListed) {
            copy.found.push_back(hash);
        }
        if (step.size() == perStep) {
            to.keepAll({step.begin(), step.end()});
            step.clear();
        }
    }
    to.keepAll({step.begin(), step.end()});
    copied.files = std::ssize(copy.sound);
    return copy;
}

void copySecrets(const fs::path& from, const fs::path& to) {
    constexpr std::size_t largest = std::size_t{1} << 20U;
    for (const char* name : {file::key, file::certificate}) {
        writeFileDurably(to / name, readFile(from / name, largest).orThrow((from / name).string()), true);
    }
}

void noteBackedUp(Registry& registry, const EvidenceCopy& copy) {
    // A step is kept short, as every request needs the registry.
    constexpr std::size_t perStep = 1000;
    for (std::size_t first = 0; first < copy.sound.size(); first += perStep) {
        std::vector<std::string> added;
        for (const auto& hash :
             std::span(copy.sound).subspan(first, std::min(perStep, copy.sound.size() - first))) {
            if (registry.get(kind::backedUp, hash).is_null()) {
                added.push_back(hash);
            }
        }
        registry.together([&] {
            for (const auto& hash : added) {
                registry.put(kind::backedUp, hash, true);
            }
        });
    }
    for (const auto& hash : copy.lost) {
        registry.remove(kind::backedUp, hash);
    }
}

Json entriesOf(Registry& registry, const std::vector<const char*>& kinds) {
    Json entries;
    registry.together([&] {
        for (const char* kind : kinds) {
            entries[kind] = registry.all(kind);
        }
    });
    return entries;
}

void beginFilling(const Location& location) {
    const auto& folder = location.folder;
    if (fs::exists(folder / file::restoring)) {
        return;
    }
    if (fs::exists(folder) && !fs::is_empty(folder)) {
        throw Failure(folder.string() + ": it is not empty; name a new folder, and keep this one until all "
                                        "devices have synced");
    }
    checkDatabaseOf(location);
    if (!location.database.empty() &&
        !Registry::open(folder, location.database)->get(kind::setting, setting::server).is_null()) {
        throw Failure("that database holds a server's record already; name a new one");
    }
    makeFolderDurably(folder);
    fs::permissions(folder, fs::perms::owner_all);
    writeFileDurably(folder / file::restoring, "");
}

Copied fill(const Location& location, const Source& source) {
    const auto& folder = location.folder;
    copySecrets(source.folder, folder);
    copyRecord(source.folder, folder);
    {
        record::Store copy(folder);
        PostgresLog::forgetPosition(copy);
    }
    Site site(location, Opening::Restoring);
    Copied copied;
    const auto copy =
        copyEvidence(folder / record::Database::fileName, source.evidence, site.archive().evidence(), copied);
    site.archive().noteFound(copy.sound);
    site.archive().noteLost(copy.lost);
    auto& registry = site.registry();
    if (source.isBackup) {
        noteBackedUp(registry, copy);
    }
    const auto entries = source.entries();
    registry.together([&] {
        for (const auto& ofKind : entries.items()) {
            for (const auto& entry : ofKind.value().items()) {
                registry.put(ofKind.key(), entry.key(), entry.value());
            }
        }
        registry.remove(kind::setting, setting::restoring);
    });
    fs::remove(folder / file::restoring);
    syncToDisk(folder);
    return copied;
}

} // namespace ferrule::server
