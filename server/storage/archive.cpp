#include "server/storage/archive.h"

#include "core/say.h"
#include "record/store/damage.h"
#include "record/store/key_file.h"
#include "record/store/store.h"
#include "server/http/refusal.h"
#include "server/storage/bucket_evidence.h"
#include "server/storage/postgres_partials.h"
#include "server/storage/repair.h"
#include "sync/protocol.h"

namespace ferrule::server {
namespace {

[[noreturn]] void failForBusy() {
    throw Refusal(Refusal::Unavailable, say("the server is busy, and nothing was saved; try again"));
}

std::shared_ptr<BucketEvidence> bucketAt(const Location& location) {
    if (location.evidence.empty()) {
        return nullptr;
    }
    return std::make_shared<BucketEvidence>(location.evidence, location.database,
                                            record::loadOrCreateKey(location.folder / file::key).publicKey());
}

std::shared_ptr<sync::Partials> partialsAt(const Location& location) {
    if (location.evidence.empty()) {
        return std::make_shared<sync::PartialFiles>(location.folder);
    }
    return std::make_shared<PostgresPartials>(location.database);
}

} // namespace

Archive::Archive(const Location& location, std::function<void()> beforeWrite)
    : folder_(location.folder), beforeWrite_(std::move(beforeWrite)), bucket_(bucketAt(location)),
      writer_(openStore()), key_(writer_->key()),
      intake_({partialsAt(location), [this](const sync::StoreAction& it) { read(it); },
               [this](const sync::StoreAction& it) { write(it); }, sync::mostNames}) {
    if (!location.database.empty()) {
        log_.emplace(location.database, usesBucket());
        writeHere([this] { log_->catchUpAndCount(*writer_); });
    }
    // Opening a store waits for the writer, so all readers are opened in advance.
    constexpr std::size_t readerCount = 8;
    while (readers_.size() < readerCount) {
        readers_.push_back(openStore());
    }
}

Archive::~Archive() = default;

std::unique_ptr<record::Store> Archive::openStore() const {
    return std::make_unique<record::Store>(folder_, record::Guard::On, bucket_);
}

std::vector<JobId> Archive::jobs() {
    std::vector<JobId> found;
    read([&](record::Store& store) { found = store.log().jobs(); });
    return found;
}

void Archive::checkSound() const {
    if (record::knownDamageOf(folder_)) {
        throw Refusal(Refusal::Unavailable, damagedRecordText());
    }
}

void Archive::checkBucket() {
    if (bucket_) {
        bucket_->check();
    }
}

const record::Evidence& Archive::evidence() const {
    return writer_->evidence();
}

std::string Archive::readFile(const JobId& job, const std::string& hash) {
    bool isCited = false;
    read([&](record::Store& store) { isCited = store.citations().of(job, hash).has_value(); });
    if (!isCited || !evidence().has(hash)) {
        throw Refusal(Refusal::NotFound, isCited ? say("the file has not arrived yet")
                                                 : say("no event of the job names that file"));
    }
    auto bytes = evidence().read(hash);
    if (!bytes) {
        noteLost({hash});
        throw Refusal(Refusal::NotFound,
                      say("the server's copy is damaged; a device that has the file will send it again"));
    }
    return std::move(*bytes);
}

void Archive::noteLost(const std::vector<std::string>& hashes) {
    if (bucket_) {
        bucket_->list(hashes, false);
    }
    write([&](record::Store& store) {
        for (const auto& hash : hashes) {
            store.citations().lost(hash);
        }
    });
}

void Archive::noteFound(const std::vector<std::string>& hashes) {
    if (bucket_) {
        auto unlisted = hashes;
        std::erase_if(unlisted, [&](const std::string& it) { return bucket_->has(it); });
        bucket_->list(unlisted, true);
    }
    write([&](record::Store& store) {
        for (const auto& hash : hashes) {
            store.citations().arrived(hash);
        }
    });
}

bool Archive::mend(const EventId& id) {
    bool isMended = false;
    if (log_) {
        writeHere([&] { isMended = log_->mend(*writer_, id); });
    }
    return isMended;
}

void Archive::catchUp() {
    if (!log_) {
        return;
    }
    std::string position;
    read([&](record::Store& store) { position = PostgresLog::positionOf(store); });
    if (log_->isAheadOf(position)) {
        writeHere([this] { log_->catchUp(*writer_); });
    }
}

void Archive::read(const sync::StoreAction& action) {
    std::unique_lock lock(choosing_);
    if (!freed_.wait_for(lock, longestWaitToWrite, [this] { return !readers_.empty(); })) {
        failForBusy();
    }
    const auto giveBack = [this](record::Store* it) {
        const std::lock_guard again(choosing_);
        readers_.emplace_back(it);
        freed_.notify_one();
    };
    const std::unique_ptr<record::Store, decltype(giveBack)> reader(readers_.back().release(), giveBack);
    readers_.pop_back();
    lock.unlock();
    reader->database().read([&] { action(*reader); });
}

void Archive::writeHere(const std::function<void()>& action) {
    const std::unique_lock lock(writing_, longestWaitToWrite);
    if (!lock) {
        failForBusy();
    }
    writer_->atomically(action);
}

void Archive::write(const sync::StoreAction& action) {
    const auto checked = [&](record::Store& store) {
        beforeWrite_();
        action(store);
    };
    writeHere([&] {
        if (log_) {
            log_->write(*writer_, checked);
        } else {
            checked(*writer_);
        }
    });
}

} // namespace ferrule::server
