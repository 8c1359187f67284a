#include "sync/bundle_file.h"

#include "core/say.h"
#include "sync/protocol.h"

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

/// A job's ID, E or F, and pieces.
struct Load {
    record::EventId job;
    Cargo cargo = Cargo::Events;
    std::vector<Piece> pieces;
};

Result<Load> loadIn(std::string_view block) {
    const auto job = block.substr(0, jobSize);
    if (block.size() <= jobSize || !record::isHash(job) || (block[jobSize] != 'E' && block[jobSize] != 'F')) {
        return Error{"a block is malformed"};
    }
    auto pieces = piecesIn(block.substr(jobSize + 1));
    if (!pieces) {
        return pieces.error();
    }
    return Load{std::string(job), block[jobSize] == 'E' ? Cargo::Events : Cargo::Files, std::move(*pieces)};
}

} // namespace

BundleWriter::BundleWriter(const std::filesystem::path& path, const record::DeviceKey& key, Json manifest)
    : file_(path), key_(key) {
    manifest.update({{"protocol", protocolVersion}, {"from", key.publicKey()}});
    file_.write(magic);
    addBlock(textOf(manifest));
}

void BundleWriter::addBlock(std::string_view block) {
    file_.write(numberBytes(block.size()));
    file_.write(block);
    hash_ = chained(hash_, block);
    size_ += std::ssize(block);
}

void BundleWriter::add(record::Store& store, const record::EventId& job, Cargo cargo, Wants wants) {
    while (!wants.empty() && (cargo == Cargo::Events || size_ < largestWithFiles)) {
        const auto message = pack(store, job, cargo, wants, largestBatch);
        if (message.empty()) {
            return;
        }
        addBlock(std::string(job).append(cargo == Cargo::Events ? "E" : "F").append(message));
        for (const auto& piece : piecesIn(message).orThrow()) {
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

void BundleWriter::addEvents(record::Store& store, const record::EventId& job) {
    Wants wants;
    for (const auto& event : store.log().after(job, 0, -1)) {
        wants.push_back({event.id});
    }
    add(store, job, Cargo::Events, std::move(wants));
}

void BundleWriter::addFiles(record::Store& store, const record::EventId& job,
                            const std::set<std::string>& hashes) {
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
        throw Failure(path_.string() + ": cannot open: " + systemError());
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

Carried BundleReader::unload(const Intake& intake, const std::set<record::EventId>& jobs, const Seen& seen) {
    Carried carried;
    rewind();
    (void)nextBlock();
    for (auto block = nextBlock(); !block.empty(); block = nextBlock()) {
        const auto load = loadIn(block).orThrow(path_.string());
        if (!jobs.contains(load.job)) {
            continue;
        }
        const auto outcomes = intake.take(load.job, load.cargo, load.pieces);
        const bool areEvents = load.cargo == Cargo::Events;
        for (const auto& outcome : outcomes) {
            (areEvents ? carried.events : carried.files) += outcome.state == Outcome::State::Added ? 1 : 0;
            if (outcome.state == Outcome::State::Refused) {
                carried.problems.push_back(
                    fmt::format("{} {}: {}", areEvents ? "event" : "file", outcome.name, outcome.why));
            }
        }
        if (seen) {
            seen(load.job, load.cargo, outcomes);
        }
    }
    return carried;
}

} // namespace ferrule::sync
