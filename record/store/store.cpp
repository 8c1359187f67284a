#include "record/store/store.h"

#include "core/say.h"
#include "core/text.h"
#include "platform/clock.h"
#include "platform/files.h"
#include "platform/machine.h"
#include "platform/pipeline.h"
#include "record/rules/work_rules.h"
#include "record/store/breach_words.h"
#include "record/store/damage.h"
#include "record/store/job_lists.h"
#include "record/store/key_file.h"
#include "record/store/ledger.h"
#include "record/store/names.h"

namespace ferrule::record {
namespace {

constexpr const char* cacheValueName = "cache_version";
constexpr std::size_t streamBytes = 16;
constexpr double shareOfMigration = 0.2; ///< Of an upgrade, whose rest is rebuilding the cache.

std::string whyRefused(const SignedEvent& bytes, const Error& error) {
    return say("event {}: {}", sha256(bytes.header), error.message);
}

const std::filesystem::path& made(const std::filesystem::path& folder) {
    if (!Store::existsIn(folder)) {
        makeFolderDurably(folder);
    }
    return folder;
}

void stampTime(EventHeader& header) {
    const auto now = Moment::now();
    header.unixMs = unixMsNow();
    header.boot = now.boot;
    header.uptimeMs = now.uptimeMs;
}

struct Incoming {
    SignedEvent bytes;
    Result<Event> event = Error{};
};

/// An event with no payload is checked as withheld.
void authenticateIncoming(Incoming& it) {
    it.event = it.bytes.payload.empty() ? authenticateHeader(it.bytes) : authenticate(it.bytes);
}

Job heldJob(Cache& cache, const JobId& id) {
    auto job = cache.job(id);
    if (!job) {
        throw Failure(say("there is no job {}", id));
    }
    return std::move(*job);
}

} // namespace

Store::Store(const std::filesystem::path& folder, Guard guard, std::shared_ptr<RemoteEvidence> remote)
    : Store(folder, guard, std::move(remote), UpgradeProgress()) {}

Store::Store(const std::filesystem::path& folder, Guard guard, std::shared_ptr<RemoteEvidence> remote,
             UpgradeProgress&& progress)
    : folder_(made(folder)),
      database_(folder, guard, [&](double share) { progress.tell(shareOfMigration * share); }),
      log_(database_.sql()), cache_(database_.sql(), log_),
      evidence_(folder / "evidence", std::move(remote)) {
    const auto isStale = [this] {
        return database_.localValue(cacheValueName) != std::to_string(Cache::version);
    };
    if (isStale()) {
        atomically([&] {
            if (isStale()) { // Another program may have rebuilt it while this one waited for the lock.
                rebuildCache(
                    [&](double share) { progress.tell(shareOfMigration + (1 - shareOfMigration) * share); });
            }
        });
    }
}

bool Store::existsIn(const std::filesystem::path& folder) {
    std::error_code ignored;
    return std::filesystem::exists(folder / Database::fileName, ignored) ||
           std::filesystem::exists(folder / Ledger::fileName, ignored) || knownDamageOf(folder);
}

void Store::rebuildCache(const OnShare& onShare) {
    atomically([&] {
        cache_.rebuild(onShare);
        log_.rebuildDigests();
        database_.setLocalValue(cacheValueName, std::to_string(Cache::version));
    });
}

bool Store::hasLostKey() {
    const auto file = folder_ / keyFileName;
    // Ask this before loading the key, as another program may be making the first key and event just now.
    const bool hadOne =
        database_.sql().integer("SELECT count(*) FROM own_streams") > 0 || std::filesystem::exists(file);
    return hadOne && !loadKey(file);
}

const DeviceKey& Store::key() {
    const auto file = folder_ / keyFileName;
    if (key_) {
        return *key_;
    }
    if (hasLostKey()) {
        throw Failure(
            say("{} is missing or damaged. The saved work is safe. Put the key back from a backup, or "
                "let 'ferrule repair' make a new one; 'ferrule bundle write STICK' copies the work off "
                "without it",
                file.string()));
    }
    key_ = loadKey(file);
    if (!key_) {
        // Under the writers' lock, so that two processes cannot each make one.
        atomically([&] { key_ = loadOrCreateKey(file); });
    }
    syncToDisk(folder_); // The key file's maker may have been killed before its name reached the disk.
    return *key_;
}

void Store::replaceLostKey() {
    const auto file = folder_ / keyFileName;
    atomically([&] {
        if (hasLostKey()) {
            std::error_code absent;
            std::filesystem::rename(file, file.string() + ".damaged", absent);
            key_ = loadOrCreateKey(file);
        }
    });
}

std::set<std::string> Store::formerKeys() {
    std::set<std::string> keys;
    for (auto rows = database_.sql().query("SELECT head FROM own_streams"); rows.next();) {
        if (const auto header = log_.headerOf(EventId(rows.text(0))); header && !header->device.empty()) {
            keys.insert(header->device);
        }
    }
    if (!keys.empty()) {
        keys.erase(deviceKey());
    }
    return keys;
}

/// Tells this folder from any copy of it: no copy can keep a file's inode and its time of last change.
std::string Store::home() {
    key();
    return sha256(machineId() + " " + identityOfFile(folder_ / keyFileName));
}

void Store::citeEvidenceOf(const Event& event) {
    for (const auto& hash : evidenceOf(event)) {
        citations().add(event, hash, evidence_.has(hash));
    }
}

Event Store::signAndLog(EventHeader header, std::string payload) {
    auto& sql = database_.sql();
    const auto here = home() + (header.kind == Credentials::kind ? Credentials::kind : "");
    header.rules = rulesVersion;
    header.stream = randomHex(streamBytes);
    if (auto own = sql.query("SELECT stream, sequence, head FROM own_streams WHERE job = ? AND home = ?",
                             header.job, here);
        own.next()) {
        header.stream = own.text(0);
        header.sequence = own.integer(1) + 1;
        header.previous = EventId(own.text(2));
    }
    const auto bytes = signEvent(header, std::move(payload), key());
    // What another device would refuse is not saved here either.
    auto event = authenticate(bytes).orThrow(say("cannot save the event"));
    log_.insert(event, bytes);
    sql.run("INSERT OR REPLACE INTO own_streams VALUES (?, ?, ?, ?, ?)", event.job(), here, header.stream,
            header.sequence, event.id);
    citeEvidenceOf(event);
    return event;
}

void Store::resumeOwnStreams() {
    atomically([&] {
        database_.sql().run(R"sql(
            UPDATE own_streams AS own SET (sequence, head) = (last.sequence, lower(hex(last.id)))
            FROM own_streams AS it CROSS JOIN events AS last ON last.number = (
                SELECT number FROM events WHERE job = (SELECT number FROM names WHERE name = it.job) AND device = ?
                AND stream = (SELECT number FROM names WHERE name = it.stream) AND sequence > it.sequence
                ORDER BY sequence DESC LIMIT 1)
            WHERE (own.job, own.home) = (it.job, it.home))sql",
                            numberOfName(database_.sql(), deviceKey()));
    });
}

bool Store::hasLeadsPowers(const JobId& job) {
    return mayLead(log_.authorityOf(job).powerOf(deviceKey()));
}

void Store::requireLeadsPowers(const JobId& job) {
    if (!hasLeadsPowers(job)) {
        throw Failure(say("this device was not granted a crew lead's powers"));
    }
}

void Store::appendCopies(const JobId& job, const std::function<void(const Copy&)>& action) {
    atomically([&] {
        requireLeadsPowers(job);
        const auto known = heldJob(cache_, job);
        const auto authority = log_.authorityOf(job);
        std::vector<Event> added;
        action([&](EventHeader header, const std::string& payload) {
            header.job = job;
            header.sequence = 1;
            header.previous.reset();
            header.plan = known.plan;
            header.policy = known.policy;
            return added.emplace_back(signAndLog(std::move(header), payload)).id;
        });
        if (!added.empty()) {
            cache_.update(job, added, authority);
        }
    });
}

Arrival Store::fill(const std::function<void(const std::function<void(const SignedEvent&)>&)>& action,
                    Citing citing) {
    Arrival arrival;
    const auto save = [&](const Incoming& incoming) {
        const auto& [bytes, event] = incoming;
        if (!event) {
            arrival.refused.push_back(whyRefused(bytes, event.error()));
        } else if (bytes.payload.empty() && event->header.payloadHash != sha256("")) {
            log_.insertWithheld(*event, bytes);
        } else if (log_.insert(*event, bytes, EventLog::Digests::RebuildLater)) {
            if (citing == Citing::On) {
                citeEvidenceOf(*event);
            }
            ++arrival.added;
        } else {
            ++arrival.known;
        }
    };
    atomically([&] {
        const Connection::Bulk bulk(database_.sql());
        constexpr std::size_t batchBytes = std::size_t{1} << 20U;
        Pipeline<Incoming> pipeline(batchBytes, authenticateIncoming, save);
        action([&](const SignedEvent& bytes) {
            pipeline.add({bytes}, bytes.header.size() + bytes.payload.size());
        });
        pipeline.finish();
        rebuildCache();
    });
    return arrival;
}

Event Store::signAndSave(EventHeader header, const Payload& payload, const Authority& before) {
    header.kind = kindOf(payload);
    header.needs = rulesNeededFor(payload);
    stampTime(header);
    auto event = signAndLog(std::move(header), encode(payload));
    const auto* revision = std::get_if<PlanRevision>(&payload);
    if (revision != nullptr) {
        checkUnique(revision->links);
    }
    cache_.update(event.job(), {&event, 1}, before, revision);
    return event;
}

JobId Store::startJob(JobStart start) {
    start.rules = rulesVersion;
    EventId id;
    atomically([&] { id = signAndSave({.subject = subject::job}, start, {}).id; });
    return JobId(id);
}

/// Work on a cable follows all that is known of its link, as a test covers the whole of it.
std::vector<EventId> Store::checkedHeads(const JobId& job, const std::string& about,
                                         const std::string& person, const Payload& payload) {
    const auto headsAbout = [&](const std::string& name) {
        return headsOf(log_.about(job, name, EventLog::With::HeaderOnly));
    };
    const auto key = subject::cableKeyOf(about);
    if (!key) {
        return headsAbout(about);
    }
    for (const auto& known : peopleOf(log_, job)) {
        if (known.retired && folded(known.name) == folded(person)) {
            throw Failure(say("{} was taken off this job", known.name));
        }
    }
    const auto context = cache_.contextOf(job);
    auto cable = cache_.cable(job, *key);
    if (const auto* face = faceOf(payload); !cable && face != nullptr) {
        const auto link = unplannedLink(*key, face->label, face->type);
        cable = CableRecord{{link, linkState(link, context)}};
    }
    if (!cable) {
        return headsAbout(about);
    }
    refuse(breachOfWork(*cable, payload, person, policyOf(job), context));
    std::vector<EventId> heads;
    for (const auto& each : cable->whole.link.cables) {
        std::ranges::copy(headsAbout(subject::ofCable(each.key)), std::back_inserter(heads));
    }
    return heads;
}

Event Store::append(const JobId& job, const std::string& subject, const std::optional<std::string>& person,
                    const Payload& payload) {
    Event event;
    atomically([&] {
        const auto known = heldJob(cache_, job);
        const auto authority = log_.authorityOf(job);
        const auto power = authority.powerOf(deviceKey());
        if (power < powerNeededFor(payload)) {
            throw Failure(
                joined({say("this device ({}) is not allowed to record a {} in job {}",
                            fingerprintOf(deviceKey()), kindOf(payload), known.name),
                        power == Power::None
                            ? say("it has to join the job's server and sync, or be admitted by a crew lead")
                            : ""},
                       "; "));
        }
        for (const auto& hash : evidenceOf(payload)) {
            if (!evidence_.has(hash) && isHere(citations().of(job, hash).value_or(Custody::Here))) {
                throw Failure("evidence " + hash + " was not kept before its event");
            }
        }
        const auto* revision = std::get_if<PlanRevision>(&payload);
        const auto edit = revision != nullptr ? cache_.editFor(known, *revision) : std::nullopt;
        event = signAndSave({.job = job,
                             .subject = subject,
                             .follows = checkedHeads(job, subject, person.value_or(""), payload),
                             .person = person,
                             .plan = known.plan,
                             .policy = known.policy},
                            edit ? *edit : payload, authority);
    });
    return event;
}

void Store::recordLoss(const JobId& job, const std::string& subject, const LostWork& lost) {
    atomically([&] {
        if (cache_.job(job)) {
            append(job, subject, {}, lost);
        } else {
            signAndSave({.job = job, .subject = subject}, lost, log_.authorityOf(job));
        }
    });
}

Arrival Store::receive(std::span<const SignedEvent> events) {
    Arrival arrival;
    std::vector<Authentic> checked;
    for (const auto& bytes : events) {
        if (auto event = authenticate(bytes)) {
            checked.push_back({std::move(*event), {bytes.header, bytes.signature}});
        } else {
            arrival.refused.push_back(whyRefused(bytes, event.error()));
        }
    }
    const auto count = static_cast<int>(checked.size());
    arrival.added = static_cast<int>(receiveAuthentic(std::move(checked)).size());
    arrival.known = count - arrival.added;
    return arrival;
}

std::set<EventId> Store::receiveAuthentic(std::vector<Authentic> events) {
    struct Batch {
        Authority before;
        std::vector<Event> added;
    };
    std::set<EventId> added;
    atomically([&] {
        std::map<JobId, Batch> batches;
        for (auto& [event, bytes] : events) {
            const auto [batch, isFirst] = batches.try_emplace(event.job());
            if (isFirst) {
                batch->second.before = log_.authorityOf(event.job());
            }
            if (log_.insert(event, bytes)) {
                citeEvidenceOf(event);
                added.insert(event.id);
                if (event.header.kind == PlanRevision::kind) {
                    std::string().swap(
                        event.payload); // The cache reads a plan from the log, and it is large.
                }
                batch->second.added.push_back(std::move(event));
            }
        }
        for (const auto& [job, batch] : batches) {
            cache_.update(job, batch.added, batch.before);
        }
    });
    return added;
}

int Store::receiveWithheld(const JobId& job, std::span<const SignedEvent> events) {
    std::vector<Event> added;
    atomically([&] {
        const auto before = log_.authorityOf(job);
        for (const auto& bytes : events) {
            auto event = authenticateHeader(bytes);
            if (event && event->job() == job && log_.insertWithheld(*event, bytes)) {
                added.push_back(std::move(*event));
            }
        }
        if (!added.empty()) {
            cache_.update(job, added, before);
        }
    });
    return static_cast<int>(added.size());
}

} // namespace ferrule::record
