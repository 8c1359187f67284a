#pragma once

#include "server/storage/location.h"
#include "server/storage/postgres_log.h"
#include "sync/intake.h"

#include <condition_variable>
#include <filesystem>
#include <mutex>

namespace ferrule::record {
class Evidence;
}

namespace ferrule::server {

class BucketEvidence;

/// The central record, shared by many threads. One thread writes at a time, and readers do not wait for the
/// writer.
class Archive {
public:
    /// `beforeWrite` runs at the start of each write, and can refuse it by throwing.
    Archive(const Location& location, std::function<void()> beforeWrite);
    Archive(const Archive&) = delete;
    Archive& operator=(const Archive&) = delete;
    ~Archive();

    /// Takes in what other nodes have saved, so that a later `read` sees all that any of them has
    /// acknowledged.
    void catchUp();

    /// `action` sees a consistent snapshot of the record, and must not call `read` or `write`.
    void read(const sync::StoreAction& action);

    /// Runs `action` in one transaction, on the latest record: either all of its changes reach the disk, or
    /// none do.
    void write(const sync::StoreAction& action);

    /// A store of the caller's own, for long reading. Nothing may be added through it.
    [[nodiscard]] std::unique_ptr<record::Store> openStore() const;

    /// Every job of which the record has an event.
    [[nodiscard]] std::vector<JobId> jobs();

    [[nodiscard]] const record::DeviceKey& key() const { return key_; }
    /// Reads a file that an event of the job names. Throws Refusal if the file is missing or damaged, and
    /// marks a damaged file for devices to send again.
    [[nodiscard]] std::string readFile(const JobId& job, const std::string& hash);

    /// Marks files as missing or damaged, so that devices which have them send them again.
    void noteLost(const std::vector<std::string>& hashes);
    /// Marks files as present, which the caller has found sound.
    void noteFound(const std::vector<std::string>& hashes);
    /// Replaces a damaged event with PostgreSQL's copy. False if there is no sound one.
    bool mend(const EventId& id);

    /// Throws Refusal if the record is marked as damaged.
    void checkSound() const;
    [[nodiscard]] bool usesBucket() const { return bucket_ != nullptr; }
    /// Throws Refusal if there is a bucket, and it does not answer or is not this server's.
    void checkBucket();

    [[nodiscard]] const record::Evidence& evidence() const;
    [[nodiscard]] const sync::Intake& intake() const { return intake_; }

private:
    /// Runs `action` in a transaction of this folder's store alone.
    void writeHere(const std::function<void()>& action);

    std::filesystem::path folder_;
    std::function<void()> beforeWrite_;
    std::shared_ptr<BucketEvidence> bucket_; ///< Null if the evidence is in the folder.
    std::unique_ptr<record::Store> writer_;
    record::DeviceKey key_;
    std::optional<PostgresLog> log_;
    sync::Intake intake_;
    std::timed_mutex writing_;

    std::vector<std::unique_ptr<record::Store>> readers_; ///< The readers that no thread is using.
    std::mutex choosing_;
    std::condition_variable freed_;
};

} // namespace ferrule::server
