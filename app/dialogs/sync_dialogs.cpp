#include "app/dialogs/file_pieces.h"
#include "workflow/actions/twin_jobs.h"
#include "workflow/queries/job_queries.h"

// Syncing with the server or through a USB stick, and showing the outcome.
namespace ferrule::dialogs {
namespace {

/// Joining gives the server all of this device's jobs, so it is the crew lead's to allow.
Dialog joining(Session& session, const sync::Invitation& invitation) {
    return allowedByLead(
        session, {say("Join this server?"), invitation.url, {}, {say("Join"), [invitation](Session& it) {
                                                                     it.syncer().enroll(invitation);
                                                                     it.stack().close();
                                                                     opens(syncing)(it);
                                                                 }}});
}

Row serverRow(const app::SyncStatus& status) {
    const auto last =
        status.lastSyncMs ? say("Last synced {}", dayAndTime(*status.lastSyncMs)) : say("Never synced");
    return {status.url.empty() ? say("Join a server") : status.url,
            status.url.empty() ? say("Scan its invitation") : last,
            shows(scanned(say("Scan the invitation"), [](Session& it, const std::string& text) {
                opens(joining, sync::Invitation::parse(text).orThrow())(it);
            }))};
}

} // namespace

std::string syncSummary(const Session& session) {
    auto status = session.syncer().status();
    if (!status.activity.empty()) {
        return std::move(status.activity);
    }
    if (!session.hasRealJob()) {
        return std::move(status.outcome);
    }
    const auto unsent = sync::backlogOf(session.job().store);
    return joined({unsent == sync::Backlog{}
                       ? say("Everything is sent.")
                       : say("Unsent: {}.", sync::eventsAndFiles(unsent.events, unsent.files)),
                   status.hasFailed ? status.outcome : "",
                   status.room && status.room->isShort() ? describe(*status.room) : ""},
                  " ");
}

Dialog syncing(Session& session) {
    const auto status = session.syncer().status();
    const bool tellsMore = session.hasRealJob() && status.activity.empty() && !status.hasFailed;
    Dialog dialog{.title = say("Sync"),
                  .hint = joined({tellsMore ? status.outcome : "", syncSummary(session)}, " "),
                  .showsSync = true};
    dialog.rows = {{say("By USB stick"), say("Takes in others' work, and leaves this device's"),
                    browses({say("Sync by stick"), say("Use this folder"), false,
                             [](Session& it, const std::filesystem::path& folder) {
                                 it.syncer().exchangeWith(folder);
                             }})},
                   serverRow(status)};
    if (!status.url.empty()) {
        dialog.rows.push_back({say("Free space"), say("Removes pictures that the server has backed up"),
                               [](Session& it) { it.syncer().freeSpace(); }});
        dialog.main = {say("Sync now"), [](Session& it) { it.syncer().syncNow(); }};
    }
    return dialog;
}

bool offersToJoin(Session& session, const std::string& text) {
    const auto invitation = sync::Invitation::parse(text);
    if (invitation) {
        session.stack().close();
        session.perform(opens(joining, *invitation));
    }
    return static_cast<bool>(invitation);
}

std::string fetches(const Session& session, const std::vector<std::string>& files) {
    const auto request = files.empty() ? sync::FileRequest::NotNeeded
                                       : sync::wantFile(session.job().store, session.jobId(), files.front());
    if (request == sync::FileRequest::NotNeeded) {
        return {};
    }
    if (request == sync::FileRequest::Made) {
        session.syncer().syncNow();
    }
    return session.syncer().status().activity.empty() ? say("The picture comes with a later sync.")
                                                      : say("Fetching the picture");
}

std::vector<Row> twinRows(const Session& session, const workflow::Lead& lead) {
    std::vector<Row> rows;
    for (const auto& twin : workflow::twinsOf(session.job())) {
        const auto merge = [lead, twin](Session& it) {
            const auto report = workflow::mergeJob(it.job(), lead, twin);
            it.station().reload();
            it.stack().tell(describe(report));
        };
        const auto name = say("{} ({:.8})", twin.name, twin.id);
        rows.push_back({say("A second job for this site"), name,
                        shows({.title = say("Bring its results here?"),
                               .hint = say("From {}. That cannot be undone.", name),
                               .main = {say("Bring them here"), thenBack(merge)}}),
                        Mark::Flag});
    }
    return rows;
}

} // namespace ferrule::dialogs
