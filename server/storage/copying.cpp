#include "server/storage/copying.h"

#include "platform/files.h"
#include "record/store/ledger.h"
#include "record/store/store.h"
#include "record/store/store_format.h"

namespace ferrule::server {
namespace {

namespace fs = std::filesystem;

/// For each file, whether the record lists it as present.
using NamedFiles = std::map<std::string, bool>;

/// Visits the files that the record's events name, in order and by pages, as a large site has too many to
/// hold at once.
void forEachPageOfFiles(record::Connection& sql, const std::function<void(const NamedFiles&)>& visit) {
    constexpr std::int64_t perPage = 1000;
    const auto jobs = record::EventLog(sql).jobs();
    std::string after;
    while (true) {
        NamedFiles page;
        for (const auto& job : jobs) {
            for (const auto& hash :
                 record::Citations(sql).in(job, record::Custody::Elsewhere, after, perPage)) {
                page.try_emplace(hash, false);
            }
            for (const auto& hash : record::Citations(sql).in(job, record::Custody::Here, after, perPage)) {
                page[hash] = true;
            }
        }
        if (std::ssize(page) < perPage) {
            visit(page);
            return;
        }
        // Past the first `perPage` hashes, a list that was cut off would leave gaps.
        page.erase(std::next(page.begin(), perPage), page.end());
        visit(page);
        after = page.rbegin()->first;
    }
}

/// Visits the files that the copy has.
void forEachPageOfCopy(const fs::path& database, const EvidenceCopy& copy,
                       const std::function<void(const std::vector<std::string>&)>& visit) {
    record::Connection sql(database);
    forEachPageOfFiles(sql, [&](const NamedFiles& page) {
        std::vector<std::string> sound;
        for (const auto& [hash, isListed] : page) {
            if (std::ranges::binary_search(copy.found, hash) ||
                (isListed && !std::ranges::binary_search(copy.lost, hash))) {
                sound.push_back(hash);
            }
        }
        visit(sound);
    });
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
    const auto copyFile = [&](const std::string& hash, bool isListed) {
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
                return;
            }
            step[hash] = std::move(*bytes);
        }
        ++copied.files;
        if (!isListed) {
            copy.found.push_back(hash);
        }
        if (step.size() == perStep) {
            to.keepAll({step.begin(), step.end()});
            step.clear();
        }
    };
    record::Connection sql(database);
    record::EventLog log(sql);
    for (const auto& job : log.jobs()) {
        copied.events += log.count(job);
    }
    forEachPageOfFiles(sql, [&](const NamedFiles& page) {
        for (const auto& [hash, isListed] : page) {
            copyFile(hash, isListed);
        }
    });
    to.keepAll({step.begin(), step.end()});
    return copy;
}

void copySecrets(const fs::path& from, const fs::path& to) {
    constexpr std::size_t largest = std::size_t{1} << 20U;
    for (const char* name : {file::key, file::certificate}) {
        writeFileDurably(to / name, readFile(from / name, largest).orThrow((from / name).string()), true);
    }
}

void noteBackedUp(Registry& registry, const fs::path& database, const EvidenceCopy& copy) {
    // Each page is a transaction of its own, as every request needs the registry.
    forEachPageOfCopy(database, copy, [&](const std::vector<std::string>& sound) {
        std::vector<std::string> added;
        for (const auto& hash : sound) {
            if (registry.get(kind::backedUp, hash).is_null()) {
                added.push_back(hash);
            }
        }
        registry.together([&] {
            for (const auto& hash : added) {
                registry.put(kind::backedUp, hash, true);
            }
        });
    });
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
    const auto database = folder / record::Database::fileName;
    const auto copy = copyEvidence(database, source.evidence, site.archive().evidence(), copied);
    forEachPageOfCopy(database, copy,
                      [&](const std::vector<std::string>& sound) { site.archive().noteFound(sound); });
    site.archive().noteLost(copy.lost);
    auto& registry = site.registry();
    if (source.isBackup) {
        noteBackedUp(registry, database, copy);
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
