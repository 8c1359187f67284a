#include "server/http/route.h"

#include "core/say.h"
#include "workflow/data_folder.h"
#include "workflow/queries/job_queries.h"
#include "workflow/queries/label_match.h"

namespace ferrule::server {
namespace {

workflow::OpenJob jobIn(record::Store& store, const JobId& id) {
    auto job = workflow::jobWithId(store, id);
    if (!job) {
        throw Refusal(Refusal::NotFound, say("there is no such job"));
    }
    return {store, std::move(*job)};
}

} // namespace

std::optional<std::string> Call::given(const char* name) const {
    return fields.contains(name) ? std::optional(text(name)) : std::nullopt;
}

JobId Call::existingJob() const {
    site.archive().read([&](record::Store& store) { jobIn(store, job()); });
    return job();
}

Json Call::read(const std::function<Json(const workflow::OpenJob&)>& action) const {
    Json answer;
    site.archive().read([&](record::Store& store) { answer = action(jobIn(store, job())); });
    return answer;
}

Json Call::write(const std::function<Json(const workflow::OpenJob&, const workflow::Lead&)>& action) const {
    Json answer;
    site.archive().write([&](record::Store& store) {
        const auto open = jobIn(store, job());
        if (!workflow::hasLeadsPowers(open)) {
            throw Refusal(
                Refusal::Conflict,
                say("the device that made this job has to sync once before anything can be changed here"));
        }
        answer = action(open, workflow::Lead::vouchedFor(open, account.name));
    });
    return answer;
}

workflow::FileNamer Call::fileNamer() const {
    return
        [start = "/api/v1/jobs/" + text("job") + "/files/"](const std::string& hash) { return start + hash; };
}

const Routes& allRoutes() {
    static const auto routes = [] {
        Routes all;
        for (const auto some :
             {syncRoutes, accessRoutes, backupRoutes, deviceRoutes, jobRoutes, reviewRoutes, setupRoutes,
              signoffRoutes, uploadRoutes, attentionRoutes, workRoutes, documentRoutes, pageRoutes}) {
            std::ranges::move(some(), std::back_inserter(all));
        }
        return all;
    }();
    return routes;
}

std::string csrfTokenOf(const std::string& session) {
    return record::keyedHash(session, "csrf");
}

workflow::FaceChoice faceIn(const Call& call) {
    return {call.text("cable"), call.text("end"),
            call.choice<record::Side>("face").value_or(record::Side::Plug)};
}

record::CableRecord cableNamed(const workflow::OpenJob& open, const std::string& label) {
    auto match = workflow::matchLabel(open, label);
    if (!match) {
        throw Refusal(Refusal::NotFound, say("job {} has no cable '{}'", open.job.name, label));
    }
    return std::move(match->cable);
}

Json statusFor(const Call& call, const workflow::OpenJob& open) {
    auto status = workflow::statusJson(open);
    std::erase_if(status["same_site_as"].get_ref<Json::array_t&>(),
                  [&](const Json& it) { return call.account.roleIn(it["job_id"]) == Role::None; });
    status.erase("unsent");
    status.update({{"role", call.account.roleIn(open.job.id)},
                   {"root", record::fingerprintOf(open.job)},
                   {"files_awaited", workflow::countFilesElsewhere(open)}});
    return status;
}

} // namespace ferrule::server
