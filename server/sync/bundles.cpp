#include "server/sync/bundles.h"

#include "core/dates.h"
#include "core/say.h"
#include "platform/clock.h"
#include "record/codec/stored_json.h"
#include "record/store/store.h"
#include "server/http/refusal.h"
#include "sync/backlog.h"

namespace ferrule::server {

sync::Carried readBundle(Site& site, const std::filesystem::path& file) {
    sync::BundleReader bundle(file);
    const auto device = site.devices().admit(bundle.from(), bundle.manifest());
    std::set<JobId> jobs;
    std::vector<std::string> closed;
    for (const auto& job : bundle.jobs()) {
        try {
            site.devices().checkAccess(device, job);
            jobs.insert(job);
        } catch (const Refusal& refusal) {
            closed.push_back(say("job {:.8}: {}", job, refusal.what()));
        }
    }
    auto carried =
        bundle.unload(site.archive().intake(), site.archive().key(), jobs,
                      [&](const JobId& job, sync::Cargo, const std::vector<sync::Outcome>& outcomes) {
                          if (std::ranges::any_of(outcomes, [&](const sync::Outcome& it) {
                                  return it.name == job && it.state == sync::Outcome::State::Added;
                              })) {
                              site.devices().addJob(device, job);
                          }
                      });
    std::ranges::move(closed, std::back_inserter(carried.problems));
    // An old stick must not pass for a fresh sync.
    if (carried.events > 0 || carried.files > 0) {
        site.devices().noteContact(device.key, {{"last_sync", isoTime(unixMsNow())},
                                                {"by", "stick"},
                                                {"unsent", nullptr},
                                                {"unsent_files", nullptr}});
    }
    return carried;
}

sync::Carried writeBundle(Site& site, const std::filesystem::path& file, std::set<JobId> jobs) {
    if (jobs.empty()) {
        std::ranges::copy(site.archive().jobs(), std::inserter(jobs, jobs.end()));
    }
    for (const auto& job : jobs) {
        site.devices().settleAuthority(job);
    }
    auto devices = Json::object();
    sync::BundleWriter::Readers readers;
    for (const auto& job : jobs) {
        devices[job] = site.devices().seenOn(job);
        readers[job] = {site.archive().key().publicKey()};
        for (const auto& device : site.devices().all()) {
            if (device.mayUse(job) && !device.revoked) {
                readers[job].insert(device.key);
            }
        }
    }
    sync::Carried carried;
    site.archive().read([&](record::Store& store) {
        auto manifest = sync::lackingFilesJson(store, jobs);
        manifest["devices"] = devices;
        sync::BundleWriter writer(file, site.archive().key(), manifest, store, readers);
        for (const auto& job : jobs) {
            writer.addFiles(store, job, sync::essentialFiles(store, job));
        }
        carried = writer.finish();
    });
    return carried;
}

} // namespace ferrule::server
