#include "sync/bundle_file.h"

#include "core/say.h"
#include "record/store/store.h"
#include "sync/protocol.h"
#include "sync/secrets.h"

namespace ferrule::sync {
namespace {

constexpr std::string_view magic = "FERRULE BUNDLE\n";
constexpr std::size_t largestBlock = std::size_t{64} << 20U;
constexpr std::int64_t largestWithFiles = 4'000'000'000;
constexpr std::size_t jobSize = 64;
constexpr std::size_t signatureSize = 64;

std::string chained(const std::string& hash, std::string_view block) {
    return record::sha256(hash + record::sha256(block));
}

/// One block of a bundle: a job's ID, the letter E for events or F for files, and the pieces.
struct Load {
    JobId job;
    Cargo cargo = Cargo::Events;
    std::vector<Piece> pieces;
};

Result<Load> loadIn(std::string_view block) {
    const auto job = block.substr(0, jobSize);
    if (block.size() <= jobSize || !record::isHash(job) || (block[jobSize] != 'E' && block[jobSize] != 'F')) {
        return Error{say("a block is malformed")};
    }
    auto pieces = piecesIn(block.substr(jobSize + 1));
    if (!pieces) {
        return pieces.error();
    }
    return Load{JobId(std::string(job)), block[jobSize] == 'E' ? Cargo::Events : Cargo::Files,
                std::move(*pieces)};
}

bool isSound(const Piece& whole, Cargo cargo) {
    if (cargo == Cargo::Files) {
        return record::sha256(whole.bytes) == whole.name;
    }
    return record::sha256(whole.header) == whole.name &&
           whole.header.find(record::sha256(whole.bytes)) != std::string_view::npos;
}

void takeLoad(const Intake& intake, const Load& load, Carried& carried, const BundleReader::Seen& seen) {
    const auto outcomes = intake.take(load.job, load.cargo, load.pieces);
    const bool areEvents = load.cargo == Cargo::Events;
    auto& taken = areEvents ? carried.events : carried.files;
    for (const auto& outcome : outcomes) {
        if (outcome.state == Outcome::State::Added) {
            ++taken;
        } else if (outcome.state == Outcome::State::Refused) {
            carried.problems.push_back(
                fmt::format("{} {}: {}", areEvents ? "event" : "file", outcome.name, outcome.why));
        }
    }
    if (seen) {
        seen(load.job, load.cargo, outcomes);
    }
}

} // namespace

BundleWriter::BundleWriter(const std::filesystem::path& path, const record::DeviceKey& key, Json manifest,
                           record::Store& store, const Readers& jobs)
    : file_(path), key_(key) {
    removeAbandonedIn(std::filesystem::absolute(path).parent_path());
    manifest.update({{"protocol", protocolVersion}, {"from", key.publicKey()}});
    std::set<EventId> secret;
    for (const auto& [job, readers] : jobs) {
        auto secrets = packSecrets(store, job, readers);
        carried_.events += std::ssize(secrets.packed.at("headers"));
        manifest["secrets"][job] = std::move(secrets.packed);
        secret.merge(secrets.ids);
    }
    file_.write(magic);
    addBlock(textOf(manifest));
    for (const auto& entry : jobs) {
        const auto& job = entry.first;
        for (auto page = store.log().after(job, 0, mostNames); !page.empty();
             page = store.log().after(job, page.back().number, mostNames)) {
            Wants wants;
            for (const auto& event : page) {
                if (!secret.contains(event.id)) {
                    wants.push_back({event.id});
                }
            }
            add(store, job, Cargo::Events, std::move(wants));
        }
    }
}

void BundleWriter::addBlock(std::string_view block) {
    file_.write(numberBytes(block.size()));
    file_.write(block);
    hash_ = chained(hash_, block);
    size_ += std::ssize(block);
}

void BundleWriter::add(record::Store& store, const JobId& job, Cargo cargo, Wants wants) {
    while (!wants.empty() && (cargo == Cargo::Events || size_ < largestWithFiles)) {
        const auto message = pack(store, job, cargo, wants, largestBatch);
        if (message.empty()) {
            return;
        }
        addBlock(std::string(job).append(cargo == Cargo::Events ? "E" : "F").append(message));
        for (const auto& piece : piecesIn(message).orThrow()) {
            if (const bool isWhole = std::ssize(piece.bytes) == piece.size;
                isWhole && !isSound(piece, cargo)) {
                carried_.problems.push_back(
                    cargo == Cargo::Events
                        ? say("event {}: it is damaged on this device; 'ferrule repair' deals with it",
                              piece.name)
                        : say("file {}: it is damaged on this device; 'ferrule repair' deals with it",
                              piece.name));
            }
            wants.erase(wants.begin(), std::ranges::find(wants, piece.name, &Want::name));
            wants.front().offset = piece.offset + std::ssize(piece.bytes);
            if (wants.front().offset == piece.size || piece.bytes.empty()) {
                wants.pop_front();
                ++(cargo == Cargo::Events ? carried_.events : carried_.files);
            }
        }
    }
    carried_.leftOut += std::ssize(wants);
}

void BundleWriter::addFiles(record::Store& store, const JobId& job, const std::set<std::string>& hashes) {
    Wants wants;
    std::ranges::transform(hashes, std::back_inserter(wants), [](const std::string& it) { return Want{it}; });
    add(store, job, Cargo::Files, std::move(wants));
}

Carried BundleWriter::finish() {
    file_.write(numberBytes(0));
    file_.write(key_.sign(bundleText(hash_)));
    file_.finish();
    return carried_;
}

BundleReader::BundleReader(std::filesystem::path path)
    : path_(std::move(path)), file_(path_, std::ios::binary) {
    if (!file_) {
        throw Failure(say("{}: cannot open: {}", path_.string(), systemError()));
    }
    rewind();
    auto block = nextBlock();
    manifest_ = objectIn(block);
    if (manifest_.is_null() || !manifest_["from"].is_string() || !manifest_["protocol"].is_number_integer()) {
        fail(say("its manifest is damaged"));
    }
    if (manifest_["protocol"] != protocolVersion) {
        fail(say("it is of protocol {}, and this Ferrule knows protocol {}", manifest_["protocol"].dump(),
                 protocolVersion));
    }
    auto hash = chained("", block);
    while (!(block = nextBlock()).empty()) {
        const auto load = loadIn(block);
        if (!load) {
            fail(say("it is damaged before byte {}: {}", std::int64_t{file_.tellg()}, load.error().message));
        }
        jobs_.insert(load->job);
        hash = chained(hash, block);
    }
    if (!record::isSignedBy(from(), bundleText(hash), read(signatureSize))) {
        fail(say("it was changed or damaged after it was written"));
    }
}

void BundleReader::fail(const std::string& why) const {
    throw Failure(say("{}: {}. Nothing was taken from it.", path_.string(), why));
}

void BundleReader::rewind() {
    std::string start(magic.size(), '\0');
    if (!file_.seekg(0).read(start.data(), std::ssize(start)) || start != magic) {
        fail(say("it is not a Ferrule bundle"));
    }
}

std::string BundleReader::read(std::uint64_t size) {
    const std::int64_t at = file_.tellg();
    if (size > largestBlock) {
        fail(say("it is damaged before byte {}: a block is over the limit of 64 MB", at));
    }
    std::string bytes(size, '\0');
    if (!file_.read(bytes.data(), std::ssize(bytes))) {
        fail(say("it is cut off after {} bytes; write it again, and eject the stick before pulling it",
                 at + file_.gcount()));
    }
    return bytes;
}

std::string BundleReader::nextBlock() {
    return read(numberIn(read(sizeof(std::uint64_t))));
}

void BundleReader::unloadSecrets(const Intake& intake, const record::DeviceKey& reader, const JobId& job,
                                 Carried& carried, const Seen& seen) {
    std::vector<record::SignedEvent> events;
    try {
        events = unpackSecrets(manifest_.at("secrets").at(job), reader);
    } catch (const Json::exception&) {
        carried.problems.push_back(say("job {:.8}: its PINs and badges are malformed", job));
    }
    std::vector<record::SignedEvent> withheld;
    std::deque<EventId> ids;
    Load whole{job};
    for (const auto& event : events) {
        if (event.payload.empty()) {
            withheld.push_back(event);
        } else {
            whole.pieces.push_back({ids.emplace_back(record::sha256(event.header)), event.header,
                                    event.signature, 0, std::ssize(event.payload), event.payload});
        }
    }
    takeLoad(intake, whole, carried, seen);
    carried.events += intake.takeWithheld(job, withheld);
}

Carried BundleReader::unload(const Intake& intake, const record::DeviceKey& reader,
                             const std::set<JobId>& jobs, const Seen& seen) {
    Carried carried;
    rewind();
    (void)nextBlock();
    for (auto block = nextBlock(); !block.empty(); block = nextBlock()) {
        if (const auto load = loadIn(block).orThrow(path_.string()); jobs.contains(load.job)) {
            takeLoad(intake, load, carried, seen);
        }
    }
    for (const auto& job : jobs) {
        // Without "secrets", the PINs and badges are among the bundle's other events.
        if (manifest_.contains("secrets")) {
            unloadSecrets(intake, reader, job, carried, seen);
        }
    }
    return carried;
}

} // namespace ferrule::sync
