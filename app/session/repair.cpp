#include "app/session/repair.h"

#include "core/say.h"
#include "record/repair/rescue.h"
#include "record/store/damage.h"
#include "record/store/store.h"
#include "sync/bundle.h"
#include "workflow/actions/twin_jobs.h"
#include "workflow/data_folder.h"
#include "workflow/present/lost_work_words.h"

namespace ferrule::app {
namespace {

namespace fs = std::filesystem;

std::int64_t eventsIn(record::Store& store) {
    std::int64_t count = 0;
    for (const auto& job : store.log().jobs()) {
        count += store.cache().totals(job).events;
    }
    return count;
}

/// The device's own bundles are the likeliest to hold its unsent work, so they are read too.
std::vector<fs::path> bundleFilesAt(const std::vector<fs::path>& paths) {
    std::vector<fs::path> files;
    for (const auto& path : paths) {
        if (!fs::exists(path)) {
            throw Failure(say("{}: there is no such file or folder; nothing was changed", path.string()));
        }
        std::ranges::move(fs::is_directory(path) ? sync::bundlesIn(path) : std::vector{path},
                          std::back_inserter(files));
    }
    return files;
}

void takeFromBundles(record::Store& store, const std::vector<fs::path>& files, RepairReport& report) {
    for (const auto& file : files) {
        try {
            sync::BundleReader reader(file);
            std::ranges::move(sync::readBundle(store, reader).problems, std::back_inserter(report.remarks));
        } catch (const DiskFull&) {
            throw;
        } catch (const Failure& failure) {
            report.remarks.emplace_back(failure.what());
        }
    }
}

void takeFromServer(record::Store& store, const sync::Watcher& watcher, RepairReport& report) {
    if (const auto synced = sync::synchronize(store, watcher); !synced.trouble.empty()) {
        report.remarks.push_back(say(
            "The server was not reached: {}. What it has comes back with the next sync.", synced.trouble));
    }
}

void tellOfNewKey(record::Store& store, RepairReport& report) {
    const auto continued = workflow::continueJobsOfLostKeys(store);
    for (const auto& job : continued) {
        report.remarks.push_back(
            say("The lost key owned job {}. The job goes on under the new key, with its work "
                "and its PINs. Its levels have to be signed again. Give the other devices a bundle from this "
                "one.",
                job.name));
    }
    const auto jobs = workflow::currentJobs(store);
    const bool isStranger = std::ranges::any_of(jobs, [&](const record::Job& it) {
        return store.log().authorityOf(it.id).powerOf(store.deviceKey()) == record::Power::None;
    });
    if (sync::Enrollment::of(store)) {
        report.remarks.push_back(
            say("This device has a new key. Enroll it again with a new invitation, and sync: "
                "its earlier work then goes to the server."));
    } else if (isStranger) {
        report.remarks.push_back(
            say("This device has a new key. Write a bundle, and let a crew lead admit the "
                "device again from it."));
    }
}

} // namespace

bool needsRepair(const fs::path& folder) {
    try {
        return record::Store::existsIn(folder) && workflow::openExisting(folder)->hasLostKey();
    } catch (const record::Damaged&) {
        return true;
    }
}

RepairReport repair(const fs::path& folder, const std::vector<fs::path>& bundles,
                    const sync::Watcher& watcher) {
    workflow::requireStoreIn(folder);
    const auto files = bundleFilesAt(bundles);
    record::Rescue rescue(folder);
    auto& store = rescue.store();
    RepairReport report{.damagedFiles = rescue.keptIn()};
    const bool hasLostKey = store.hasLostKey();
    store.replaceLostKey();
    const auto rescued = eventsIn(store);
    const bool lacksFiles = rescue.checkEvidence() > 0;
    takeFromBundles(store, files, report);
    if ((lacksFiles || !rescue.keptIn().empty()) && !hasLostKey && sync::Enrollment::of(store)) {
        takeFromServer(store, watcher, report);
    }
    report.kept = eventsIn(store);
    report.regained = report.kept - rescued;
    for (const auto& [job, lost] : rescue.finish()) {
        std::ranges::move(workflow::itemsOf(store, job, lost), std::back_inserter(report.lost));
    }
    if (!rescue.isExtentKnown() && report.lost.empty()) {
        report.lost = workflow::itemsOf(store, {}, {{{.kind = record::EventOutline::unknownExtent}}});
    }
    // The key may also have been replaced earlier, by an interrupted repair or by an enrollment.
    if (hasLostKey || !workflow::jobsOfLostKeys(store).empty()) {
        tellOfNewKey(store, report);
    }
    return report;
}

void rebuildCacheIn(const std::filesystem::path& folder) {
    workflow::requireStoreIn(folder);
    record::Rescue rescue(folder);
    if (rescue.missing().empty()) {
        rescue.finish();
    }
}

std::string describe(const RepairReport& report) {
    const bool isOnRecord =
        std::ranges::all_of(report.lost, [](const workflow::LostItem& it) { return record::isHash(it.job); });
    auto losses = say("Nothing was lost.");
    if (!isOnRecord) {
        losses =
            say("Lost: {}. Too little is left of its job to put that on record. Do the unsent work again.",
                report.lost.size());
    } else if (!report.lost.empty()) {
        losses = say("Lost: {}. That is on record, and what it was about has to be done again.",
                     report.lost.size());
    }
    return joined({say("Entries kept: {}.", report.kept),
                   report.regained > 0
                       ? sayCounted("Of those, {} came from the server or a bundle.",
                                    "Of those, {} came from the server or a bundle.", report.regained)
                       : "",
                   losses},
                  " ");
}

Json repairJson(const RepairReport& report) {
    return {{"kept", report.kept},
            {"regained", report.regained},
            {"lost", workflow::lostJson(report.lost)},
            {"damaged_files", orNull(report.damagedFiles.string())},
            {"remarks", report.remarks}};
}

} // namespace ferrule::app
