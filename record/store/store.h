#pragma once

#include "record/store/cache/cache.h"
#include "record/store/citations.h"
#include "record/store/database.h"
#include "record/store/evidence.h"

namespace ferrule::record {

/// What came of events from another device.
struct Arrival {
    int added = 0;
    int known = 0;
    /// Why each event that was not authentic was refused. The rest are saved.
    std::vector<std::string> refused;
};

/// An event that `authenticate` has passed, with the header and the signature that it came with.
struct Authentic {
    Event event;
    SignedEvent bytes;
};

/// Whether the files that events name are entered among the citations. A store that will hold no evidence
/// saves the time.
enum class Citing { On, Off };

/// One data folder: the record of its jobs, their evidence, and this device's key. For one thread at a time;
/// several processes may have it open. Methods throw Failure, which may be Damaged or DiskFull.
class Store {
public:
    /// Makes the folder and the store if they are not there, and upgrades a store of an earlier Ferrule.
    explicit Store(const std::filesystem::path& folder, Guard guard = Guard::On,
                   std::shared_ptr<RemoteEvidence> remote = {});

    [[nodiscard]] static bool existsIn(const std::filesystem::path& folder);

    /// This device becomes the job's root.
    JobId startJob(JobStart start);

    /// Signs and saves an event that follows all that is known of its subject. It is on disk when this
    /// returns, or when the enclosing `atomically` does. Its evidence must have been kept first. Refuses what
    /// the work rules do not allow. A revision of a large plan is saved as a `PlanEdit`.
    Event append(const JobId& job, const std::string& subject, const std::optional<std::string>& person,
                 const Payload& payload);

    /// Saves events from other devices. They may come in any order, and more than once.
    Arrival receive(std::span<const SignedEvent> events);

    /// Saves events that the caller has already authenticated, outside the lock. Returns the IDs of the new
    /// ones.
    std::set<EventId> receiveAuthentic(std::vector<Authentic> events);

    /// Moves each of this folder's streams on to its last event in the log. A server calls this after it has
    /// taken back events that it had signed and committed elsewhere, but was killed before it saved here.
    void resumeOwnStreams();

    /// Records what a repair lost. If the job's first event is among it, this takes effect once that event is
    /// back.
    void recordLoss(const JobId& job, const std::string& subject, const LostWork& lost);

    /// Saves the headers and signatures of withheld events, skipping any that are not authentic. Returns how
    /// many were new.
    int receiveWithheld(const JobId& job, std::span<const SignedEvent> events);

    /// Whether this device has a crew lead's powers in the job. `requireLeadsPowers` throws if not.
    [[nodiscard]] bool hasLeadsPowers(const JobId& job);
    void requireLeadsPowers(const JobId& job);

    using Copy = std::function<EventId(EventHeader header, const std::string& payload)>;

    /// Lets `action` sign, on a crew lead's device, work that another job recorded. Each header keeps the
    /// kind, subject, person, time and order that the caller gives it, and no work rule is asked.
    void appendCopies(const JobId& job, const std::function<void(const Copy&)>& action);

    /// Loads a whole job at once and then rebuilds the cache, which is faster than updating it. `action` is
    /// given the function that takes each event; an event with no payload is taken as withheld.
    Arrival fill(const std::function<void(const std::function<void(const SignedEvent&)>&)>& action,
                 Citing citing = Citing::On);

    void atomically(const std::function<void()>& action) { database_.write(action); }
    void rebuildCache(const OnShare& onShare = {});

    [[nodiscard]] Policy policyOf(const JobId& job) { return cache_.policyOf(job); }
    [[nodiscard]] History history(const JobId& job, const Link& link) {
        return cache_.contextOf(job).historyOf(link);
    }

    [[nodiscard]] Cache& cache() { return cache_; }
    [[nodiscard]] EventLog& log() { return log_; }
    [[nodiscard]] Citations citations() { return Citations(database_.sql()); }
    [[nodiscard]] Database& database() { return database_; }
    [[nodiscard]] const Evidence& evidence() const { return evidence_; }
    [[nodiscard]] const std::string& deviceKey() { return key().publicKey(); }
    [[nodiscard]] const std::filesystem::path& folder() const { return folder_; }

    /// The device's key, which is made when first needed. If it was lost, throws a Failure that says what to
    /// do.
    const DeviceKey& key();

    /// Whether the key that this device has signed with is missing or damaged.
    [[nodiscard]] bool hasLostKey();

    /// Gives the device a new key, which makes it a stranger to its jobs and its server.
    void replaceLostKey();

    /// The keys that this store has signed with, apart from its present one.
    [[nodiscard]] std::set<std::string> formerKeys();

private:
    Store(const std::filesystem::path& folder, Guard guard, std::shared_ptr<RemoteEvidence> remote,
          UpgradeProgress&& progress);

    [[nodiscard]] std::string home();
    [[nodiscard]] std::vector<EventId> checkedHeads(const JobId& job, const std::string& about,
                                                    const std::string& person, const Payload& payload);
    Event signAndSave(EventHeader header, const Payload& payload, const Authority& before);
    Event signAndLog(EventHeader header, std::string payload);
    void citeEvidenceOf(const Event& event);

    std::filesystem::path folder_;
    Database database_;
    EventLog log_;
    Cache cache_;
    Evidence evidence_;
    std::optional<DeviceKey> key_; ///< Read when first needed, so that looking at a record needs no key.
};

} // namespace ferrule::record
