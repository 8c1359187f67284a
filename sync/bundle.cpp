#include "sync/bundle.h"

#include "core/say.h"
#include "record/store/receipts.h"
#include "record/store/store.h"
#include "sync/backlog.h"
#include "sync/enrollment.h"

namespace ferrule::sync {
namespace {

namespace fs = std::filesystem;

/// Replaces the device's receipts with those from the server's bundle. If the server was restored or the
/// bundle is old, the device at worst sends more than is needed.
void takeReceipts(record::Store& store, const BundleReader& bundle,
                  const std::map<JobId, std::vector<EventId>>& held) {
    for (const auto& entry : held) {
        const auto& job = entry.first;
        record::Receipts receipts(store.database().sql(), job, bundle.from());
        store.atomically([&] {
            receipts.forget();
            receipts.add(entry.second);
            store.database().setLocalValue(record::devicesValueName + job,
                                           textOf(bundle.manifest().at("devices").at(job)));
            // An event that the server lacks may name any file.
            auto lacking = filesInDoubt(store, bundle.manifest(), job);
            std::set<std::string> named;
            for (const auto& id : entry.second) {
                if (store.log().numberOf(job, id) > receipts.through()) {
                    std::ranges::copy(record::evidenceOf(*store.log().find(id)),
                                      std::inserter(named, named.end()));
                }
            }
            for (const auto& id : receipts.pending(-1)) {
                for (const auto& hash : record::evidenceOf(*store.log().find(id))) {
                    if (!named.contains(hash)) {
                        lacking.insert(hash);
                    }
                }
            }
            store.citations().settle(job, store.log().lastNumber(), lacking);
        });
    }
}

} // namespace

Json lackingFilesJson(record::Store& store, const std::set<JobId>& jobs, std::int64_t most) {
    Json fields{{"lacking", Json::object()}};
    for (const auto& job : jobs) {
        const bool fits = store.citations().count(job, record::Custody::Elsewhere) <= most;
        const auto hashes = store.citations().in(job, record::Custody::Elsewhere, {}, most);
        most -= std::ssize(hashes);
        fields[fits ? "lacking" : "first_lacking"][job] = hashes;
    }
    return fields;
}

std::set<std::string> filesInDoubt(record::Store& store, const Json& manifest, const JobId& job) {
    if (manifest.at("lacking").contains(job)) {
        return manifest.at("lacking").at(job).get<std::set<std::string>>();
    }
    auto hashes = manifest.at("first_lacking").at(job).get<std::set<std::string>>();
    const auto last = hashes.empty() ? std::string() : *hashes.rbegin();
    for (const auto custody : {record::Custody::Here, record::Custody::Sent}) {
        std::ranges::copy(store.citations().in(job, custody, last), std::inserter(hashes, hashes.end()));
    }
    return hashes;
}

fs::path bundlePath(const fs::path& path, const std::string& writer) {
    std::error_code unknown;
    return fs::is_directory(path, unknown)
               ? path / (record::fingerprintOf(writer).substr(0, 9) + bundleEnding)
               : path;
}

std::vector<fs::path> bundlesIn(const fs::path& folder) {
    std::vector<fs::path> files;
    for (const auto& entry : fs::directory_iterator(folder)) {
        if (entry.path().extension() == bundleEnding && !entry.path().filename().string().starts_with('.')) {
            files.push_back(entry.path());
        }
    }
    std::ranges::sort(files);
    return files;
}

std::vector<fs::path> othersBundlesIn(const fs::path& folder, const std::string& reader) {
    auto files = bundlesIn(folder);
    std::erase(files, bundlePath(folder, reader));
    return files;
}

std::vector<fs::path> bundlesAt(const fs::path& path, const std::string& reader) {
    std::error_code unknown;
    auto files = fs::is_directory(path, unknown) ? othersBundlesIn(path, reader) : std::vector{path};
    if (files.empty()) {
        throw Failure(say("{}: it holds no bundle from anybody else", path.string()));
    }
    return files;
}

std::string writerOf(record::Store& store) {
    return store.hasLostKey() ? record::randomHex(8) : store.deviceKey();
}

Carried writeBundle(record::Store& store, const fs::path& file) {
    const auto enrollment = Enrollment::of(store).value_or(Enrollment{});
    const bool hasKey = !store.hasLostKey();
    try {
        if (hasKey && !enrollment.server.empty()) {
            admitServer(store, enrollment.server);
        }
    } catch (const DiskFull&) { // Write the bundle anyway. A later bundle will carry the grant.
    }
    // Each event has its own signature, so any key will do for a bundle that another device carries on.
    const auto key = hasKey ? store.key() : record::DeviceKey::generate();
    std::vector<std::string> gone;
    Carried carried;
    store.database().read([&] {
        BundleWriter::Readers jobs;
        for (const auto& job : store.log().jobs()) {
            jobs[job] = {key.publicKey()};
            if (!enrollment.server.empty()) {
                jobs[job].insert(enrollment.server);
            }
        }
        BundleWriter writer(
            file, key,
            {{"name", enrollment.name}, {"claim", enrollment.claim}, {"ticket", enrollment.ticket}}, store,
            jobs);
        for (const auto& job : store.log().jobs()) {
            auto hashes = essentialFiles(store, job);
            const auto unsent = store.citations().in(job, record::Custody::Here);
            hashes.insert(unsent.begin(), unsent.end());
            writer.addFiles(store, job, hashes);
            std::ranges::copy_if(unsent, std::back_inserter(gone),
                                 [&](const std::string& it) { return !store.evidence().has(it); });
        }
        carried = writer.finish();
    });
    for (const auto& hash : gone) {
        carried.problems.push_back(
            say("{}: it is unsent, and cannot be read", store.evidence().pathOf(hash).string()));
    }
    return carried;
}

Carried readBundle(record::Store& store, BundleReader& bundle) {
    auto enrollment = Enrollment::of(store);
    std::map<JobId, std::vector<EventId>> held;
    auto carried = bundle.unload(Intake(accessTo(store)), store.key(), bundle.jobs(),
                                 [&](const JobId& job, Cargo cargo, const std::vector<Outcome>& outcomes) {
                                     for (const auto& outcome : outcomes) {
                                         if (cargo == Cargo::Events && outcome.isHeld()) {
                                             held[job].emplace_back(outcome.name);
                                         }
                                     }
                                 });
    if (enrollment && enrollment->server == bundle.from()) {
        takeReceipts(store, bundle, held);
    }
    return carried;
}

Json carriedJson(const Carried& carried, const std::string& file) {
    return {{"file", file},
            {"events", carried.events},
            {"files", carried.files},
            {"left_out", carried.leftOut},
            {"problems", carried.problems}};
}

std::string describe(const Carried& carried) {
    return joined({eventsAndFiles(carried.events, carried.files),
                   carried.leftOut > 0
                       ? sayCounted("{} file did not fit and follows in a later bundle",
                                    "{} files did not fit and follow in a later bundle", carried.leftOut)
                       : ""},
                  "; ");
}

} // namespace ferrule::sync
