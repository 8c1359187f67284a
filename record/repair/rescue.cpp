#include "record/repair/rescue.h"

#include "core/dates.h"
#include "core/say.h"
#include "core/text.h"
#include "platform/clock.h"
#include "platform/files.h"
#include "record/repair/salvage.h"
#include "record/repair/store_check.h"
#include "record/rules/lost_work.h"
#include "record/store/damage.h"
#include "record/store/job_lists.h"
#include "record/store/key_file.h"
#include "record/store/store_format.h"

namespace ferrule::record {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;

constexpr std::string_view keptPrefix = "damaged-";

/// Visits a query's rows until it meets damage. True if all rows were read.
bool tryReading(Connection& sql, const std::string& query, const std::function<void(const Rows&)>& visit) {
    try {
        for (auto rows = sql.query(query); rows.next();) {
            visit(rows);
        }
        return true;
    } catch (const Failure&) { // The rest is gone, and the repair does without it.
        return false;
    }
}

/// Runs `action` under the folder's lock once no other program has the store open. The wait is short, as a
/// kiosk closes a store that it finds marked as damaged.
void onceUnused(const fs::path& folder, const Descriptor& opened, const std::function<void()>& action) {
    constexpr auto patience = 15s;
    for (const auto until = std::chrono::steady_clock::now() + patience;; std::this_thread::sleep_for(50ms)) {
        if (const FolderLock lock(opened); !isInUse(opened)) {
            action();
            return;
        }
        if (std::chrono::steady_clock::now() > until) {
            throw Failure(
                say("{}: another program has the record open; close it, and repair again", folder.string()));
        }
    }
}

fs::path newFolderForDamagedIn(const fs::path& folder) {
    auto name = std::string(keptPrefix) + isoTime(unixMsNow());
    std::ranges::replace(name, ':', '-');
    while (fs::exists(folder / name)) {
        name += "+";
    }
    makeFolderDurably(folder / name);
    return folder / name;
}

} // namespace

struct Rescue::Remains {
    /// Adds what one database still holds. Its values replace those of databases that were read before.
    void read(const fs::path& database) {
        std::error_code absent;
        if (const auto size = fs::file_size(database, absent); absent || size == 0) {
            return;
        }
        // Without these two files SQLite cannot read a database without changing it.
        for (const char* ending : {"-wal", "-shm"}) {
            appendDurably(database.string() + ending, "");
        }
        Connection sql(database, Connection::Access::Read);
        // Without this, SQLite refuses a file that is cut short.
        tryReading(sql, "PRAGMA writable_schema = ON", {});
        tryReading(sql, "SELECT name, value FROM notes",
                   [&](const Rows& it) { notes[it.text(0)] = it.text(1); });
        tryReading(sql, "SELECT head FROM own_streams",
                   [&](const Rows& it) { ownHeads.insert(EventId(it.text(0))); });
        std::int64_t format = storeFormat;
        tryReading(sql, "PRAGMA user_version", [&](const Rows& it) { format = it.integer(0); });
        const bool isPacked = format != unpackedFormat;
        const std::string job = isPacked ? "(SELECT name FROM names WHERE names.number = job)" : "job";
        tryReading(sql, "SELECT " + job + ", hash, custody FROM citations", [&](const Rows& it) {
            custody[{JobId(it.text(0)), it.hash(1)}] = Custody{it.integer(2)};
        });
        tryReading(sql, "SELECT header, signature FROM withheld", [&](const Rows& it) {
            withheld.push_back({it.text(0), it.text(1)});
        });
        // The indexes say which cable an event was about, for a store from before there was a ledger.
        std::map<std::int64_t, LedgerEntry> byNumber;
        tryReading(
            sql, "SELECT number, " + job + ", subject FROM events INDEXED BY events_by_subject WHERE job > 0",
            [&](const Rows& it) {
                byNumber[it.integer(0)] = {JobId(it.text(1)), {.subject = it.text(2)}};
            });
        hasEveryId =
            tryReading(sql,
                       fmt::format("SELECT number, id FROM events INDEXED BY {} WHERE id > ''",
                                   isPacked ? "events_by_id" : "sqlite_autoindex_events_1"),
                       [&](const Rows& it) {
                           auto entry = byNumber[it.integer(0)];
                           entry.event.id = EventId(it.hash(1));
                           if (isHash(entry.event.id) && isHash(entry.job) && isName(entry.event.subject)) {
                               indexed[it.integer(0)] = std::move(entry);
                           }
                       });
    }

    std::map<std::string, std::string> notes;
    std::set<EventId> ownHeads;
    std::map<std::pair<JobId, std::string>, Custody> custody;
    std::vector<SignedEvent> withheld;
    std::map<std::int64_t, LedgerEntry> indexed; ///< By the event's number.
    bool hasEveryId = false; ///< The index of IDs was whole in the last database that was read.
};

Rescue::Rescue(fs::path folder) : folder_(std::move(folder)), opened_(openFolder(folder_)) {
    removeAbandonedIn(folder_);
    if (isSound()) {
        return;
    }
    markDamaged(folder_, say("some of its entries cannot be read"));
    store_.reset();
    try {
        onceUnused(folder_, opened_, [this] { rebuild(); });
    } catch (const DiskFull&) {
        throw DiskFull(
            say("{}: the disk has no room for a second copy of the record, and nothing was changed. Make "
                "room, or copy the whole folder to another computer and repair it there",
                folder_.string()));
    }
    store_.emplace(folder_, Guard::Off);
}

bool Rescue::isSound() {
    try {
        if (!checkWhole(store_.emplace(folder_)).empty()) {
            return false;
        }
        store_->rebuildCache();
        return true;
    } catch (const DiskFull&) {
        throw;
    } catch (const Damaged&) {
        return false;
    } catch (const Failure&) {
        // Changed bytes in the tables' descriptions give errors of many kinds. A file of a newer Ferrule or
        // of another program never gets as far as being open.
        if (!store_) {
            throw;
        }
        return false;
    }
}

/// The present database and those that earlier repairs kept, oldest first. The last repair may have been cut
/// short.
std::vector<fs::path> Rescue::databases() const {
    std::vector<fs::path> files;
    for (const auto& entry : fs::directory_iterator(folder_)) {
        if (entry.is_directory() && entry.path().filename().string().starts_with(keptPrefix)) {
            files.push_back(entry.path() / Database::fileName);
        }
    }
    std::ranges::sort(files);
    files.push_back(folder_ / Database::fileName);
    return files;
}

void Rescue::rebuild() {
    Ledger(folder_).forEach([&](const LedgerEntry& it) { saved_[it.event.id] = it; });
    const bool hasLedger = !saved_.empty();
    Remains remains;
    for (const auto& database : databases()) {
        remains.read(database);
        for (const auto& entry : std::exchange(remains.indexed, {})) {
            saved_.try_emplace(entry.second.event.id, entry.second);
        }
    }
    for (const auto& [name, value] : Spares(folder_).notes()) {
        remains.notes[name] = value;
    }
    custody_ = remains.custody;
    isExtentKnown_ = hasLedger || remains.hasEveryId;
    const TemporaryFolder scratch(folder_);
    {
        Store rebuilt(scratch.path(), Guard::Off);
        rebuilt.atomically([&] { fill(rebuilt, remains); });
    }
    putInPlace(scratch.path() / Database::fileName);
}

void Rescue::fill(Store& store, const Remains& remains) {
    for (const auto& [name, value] : remains.notes) {
        store.database().setLocalValue(name, value);
    }
    store.fill([&](const auto& take) {
        auto files = databases();
        std::ranges::reverse(files);
        for (const auto& database : files) {
            salvageEvents(
                database, [&](const EventId& id) { return saved_.contains(id); }, take);
        }
        Spares(folder_).forEachEvent(take);
        std::ranges::for_each(remains.withheld, take);
    });
    // No stream is continued, as its last events may be lost here and turn up elsewhere.
    for (const auto& head : remains.ownHeads) {
        if (const auto event = store.log().find(head)) {
            store.database().sql().run("INSERT INTO own_streams VALUES (?1, ?2, ?3, ?4, ?2)", event->job(),
                                       head, event->header.stream, event->header.sequence);
        }
    }
    const Evidence evidence(folder_ / "evidence");
    for (const auto& job : store.log().jobs()) {
        for (const auto& hash : store.citations().in(job, Custody::Elsewhere)) {
            const auto before = custody_.find({job, hash});
            if (evidence.has(hash) || (before != custody_.end() && before->second == Custody::Here)) {
                store.citations().set(job, hash, Custody::Here);
            }
        }
    }
}

void Rescue::putInPlace(const fs::path& database) {
    // Closing the new database should have merged its write-ahead log, but a full disk can prevent that.
    if (std::error_code absent; fs::exists(database.string() + "-wal", absent)) {
        throw DiskFull(database.string());
    }
    keptIn_ = newFolderForDamagedIn(folder_);
    for (const char* ending : {"", "-wal", "-shm", "-journal"}) {
        const auto name = std::string(Database::fileName) + ending;
        if (fs::exists(folder_ / name)) {
            fs::rename(folder_ / name, keptIn_ / name);
        }
    }
    syncToDisk(keptIn_);
    syncToDisk(folder_);
    fs::rename(database, folder_ / Database::fileName);
    syncToDisk(folder_);
}

std::size_t Rescue::checkEvidence() {
    auto citations = store_->citations();
    for (const auto& job : store_->log().jobs()) {
        for (const auto custody : {Custody::Here, Custody::Sent}) {
            for (const auto& hash : citations.in(job, custody)) {
                if (!store_->evidence().read(hash)) {
                    custody_.try_emplace(*badFiles_.emplace(job, hash).first, custody);
                }
            }
        }
    }
    for (const auto& file : badFiles_) {
        store_->atomically([&] { citations.set(file.first, file.second, Custody::Wanted); });
    }
    return badFiles_.size();
}

/// Adds the events that are missing from this device's streams, in case neither the ledger nor an index lists
/// them.
void Rescue::addGapsInOwnStreams(std::map<EventId, LedgerEntry>& entries) {
    const auto key = loadKey(folder_ / keyFileName);
    auto& log = store_->log();
    for (const auto& job : log.jobs()) {
        log.forEachHeaderFrom(job, key ? key->publicKey() : "", [&](const Event& event) {
            if (const auto& previous = event.header.previous; previous && !log.has(*previous)) {
                entries.try_emplace(*previous, LedgerEntry{job, {*previous}});
            }
        });
    }
}

std::map<JobId, LostWork> Rescue::missing() {
    auto& log = store_->log();
    const auto jobs = log.jobs();
    auto entries = saved_;
    if (!keptIn_.empty()) {
        addGapsInOwnStreams(entries);
    }
    std::erase_if(entries, [&](const auto& it) { return log.has(it.first); });
    for (const auto& job : jobs) {
        for (const auto& repair : repairsOf(log, job)) {
            std::ranges::for_each(repair.lost.events, [&](const EventOutline& it) { entries.erase(it.id); });
        }
    }
    std::map<JobId, LostWork> lost;
    std::set<JobId> knownJobs(jobs.begin(), jobs.end());
    for (const auto& entry : saved_) {
        if (isHash(entry.second.job)) {
            knownJobs.insert(entry.second.job);
        }
    }
    for (const auto& entry : entries) {
        const auto& start = entry.second.job;
        const auto job = knownJobs.lower_bound(start);
        const bool isKnown = job != knownJobs.end() && job->starts_with(start);
        lost[isKnown ? *job : start].events.push_back(entry.second.event);
    }
    for (const auto& job : isExtentKnown_ ? std::vector<JobId>{} : jobs) {
        lost[job].events.push_back(
            {.id = EventId(sha256(job + keptIn_.string())), .kind = EventOutline::unknownExtent});
    }
    for (const auto& [job, hash] : badFiles_) {
        // A file that the server has is not lost, even if the server is out of reach now.
        if (custody_.at({job, hash}) != Custody::Sent && !store_->evidence().read(hash)) {
            lost[job].files.push_back(hash);
        }
    }
    return lost;
}

std::map<JobId, LostWork> Rescue::finish() {
    auto lost = missing();
    for (const auto& entry : lost) {
        // If not even a job's whole ID is left, there is no work to reopen and no record to note the loss in.
        if (isHash(entry.first)) {
            store_->atomically([&] { record(entry.first, entry.second); });
        }
    }
    for (const auto& file : badFiles_) {
        if (const auto path = store_->evidence().pathOf(file.second);
            fs::exists(path) && !store_->evidence().read(file.second)) {
            fs::rename(path, path.string() + ".damaged");
        }
    }
    if (!keptIn_.empty()) {
        const FolderLock lock(opened_);
        std::error_code absent;
        fs::rename(folder_ / Ledger::fileName, keptIn_ / Ledger::fileName, absent);
        Ledger(folder_).catchUp(store_->database().sql(), Spares(folder_));
        removeDamageMark(folder_);
    }
    return lost;
}

void Rescue::record(const JobId& job, const LostWork& lost) {
    std::map<std::string, LostWork> byCable;
    for (const auto& event : lost.events) {
        if (subject::cableKeyOf(event.subject)) {
            byCable[event.subject].events.push_back(event);
        }
    }
    for (const auto& [cable, ofCable] : byCable) {
        store_->recordLoss(job, cable, ofCable);
    }
    store_->recordLoss(job, subject::repairs, lost);
}

} // namespace ferrule::record
