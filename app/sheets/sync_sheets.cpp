#include "app/sheets/file_pieces.h"
#include "workflow/twin_jobs.h"

#include <fmt/chrono.h>

// The server, the stick, and what comes of them.
namespace ferrule::sheets {
namespace {

bool hasRealJob(const Desk& desk) {
    return desk.hasJob() && !desk.view().job.practice;
}

/// Joining gives the server all of this device's jobs, so it is the crew lead's to allow.
Sheet joining(Desk& desk, const sync::Invitation& invitation) {
    return allowedByLead(desk,
                         {say("Join this server?"), invitation.url, {}, {say("Join"), [invitation](Desk& it) {
                                                                             it.syncer().enroll(invitation);
                                                                             it.close();
                                                                             opens(syncing)(it);
                                                                         }}});
}

Row serverRow(const app::SyncStatus& status) {
    const auto last =
        status.lastSyncMs
            ? say("Last synced {}",
                  fmt::format("{:%b %d, %H:%M}", fmt::localtime(record::secondsOf(*status.lastSyncMs))))
            : say("Never synced");
    return {status.url.empty() ? say("Join a server") : status.url,
            status.url.empty() ? say("Scan its invitation") : last,
            shows(scanned(say("Scan the invitation"), [](Desk& it, const std::string& text) {
                opens(joining, sync::Invitation::parse(text).orThrow())(it);
            }))};
}

} // namespace

std::string syncSummary(const Desk& desk) {
    auto status = desk.syncer().status();
    if (!status.activity.empty()) {
        return std::move(status.activity);
    }
    if (!hasRealJob(desk)) {
        return std::move(status.outcome);
    }
    const auto unsent = sync::backlogOf(desk.job().store);
    return joined({unsent == sync::Backlog{}
                       ? say("Everything is sent.")
                       : say("Unsent: {}.", sync::eventsAndFiles(unsent.events, unsent.files)),
                   status.hasFailed ? status.outcome : ""},
                  " ");
}

Sheet syncing(Desk& desk) {
    const auto status = desk.syncer().status();
    const bool tellsMore = hasRealJob(desk) && status.activity.empty() && !status.hasFailed;
    Sheet sheet{.title = say("Sync"),
                .hint = joined({tellsMore ? status.outcome : "", syncSummary(desk)}, " "),
                .showsSync = true};
    sheet.rows = {
        {say("By USB stick"), say("Takes in others' work, and leaves this device's"),
         browses({say("Sync by stick"), say("Use this folder"), false,
                  [](Desk& it, const std::filesystem::path& folder) { it.syncer().exchangeWith(folder); }})},
        serverRow(status)};
    if (!status.url.empty()) {
        sheet.rows.push_back({say("Free space"), say("Removes pictures that the server has backed up"),
                              [](Desk& it) { it.syncer().freeSpace(); }});
        sheet.main = {say("Sync now"), [](Desk& it) { it.syncer().syncNow(); }};
    }
    return sheet;
}

bool offersToJoin(Desk& desk, const std::string& text) {
    const auto invitation = sync::Invitation::parse(text);
    if (invitation) {
        desk.close();
        desk.perform(opens(joining, *invitation));
    }
    return static_cast<bool>(invitation);
}

std::string fetches(const Desk& desk, const std::vector<std::string>& files) {
    auto& store = desk.job().store;
    const auto custody = files.empty() ? std::nullopt : store.citations().of(desk.jobId(), files.front());
    if (custody.value_or(record::Custody::Here) >= record::Custody::Here) {
        return {};
    }
    if (custody == record::Custody::Elsewhere) {
        store.atomically([&] { store.citations().want(desk.jobId(), files.front()); });
        desk.syncer().syncNow();
    }
    return desk.syncer().status().activity.empty() ? say("The picture comes with a later sync.")
                                                   : say("Fetching the picture");
}

std::vector<Row> twinRows(const Desk& desk, const workflow::Lead& lead) {
    std::vector<Row> rows;
    for (const auto& twin : desk.job().store.cache().twinsOf(desk.jobId())) {
        const auto merge = [lead, twin](Desk& it) {
            const auto report = workflow::mergeJob(it.job(), lead, twin);
            it.station().reload();
            it.tell(describe(report));
        };
        const auto name = say("{} ({:.8})", twin.name, twin.id);
        rows.push_back({say("A second job for this site"), name,
                        shows({.title = say("Bring its results here?"),
                               .hint = say("From {}. That cannot be undone.", name),
                               .main = {say("Bring them here"), thenBack(merge)}}),
                        "flag"});
    }
    return rows;
}

} // namespace ferrule::sheets
