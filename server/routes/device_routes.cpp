#include "core/dates.h"
#include "core/say.h"
#include "imaging/codecs/picture.h"
#include "imaging/labels/barcode.h"
#include "record/codec/stored_json.h"
#include "server/http/route.h"
#include "workflow/data_folder.h"

// Devices, their invitations and their powers.
namespace ferrule::server {
namespace {

std::set<JobId> allJobsOf(Site& site) {
    std::set<JobId> jobs;
    site.archive().read([&](record::Store& store) {
        std::ranges::transform(workflow::allJobsIn(store), std::inserter(jobs, jobs.end()), &record::Job::id);
    });
    return jobs;
}

bool administersAll(const Call& call, const Terms& terms) {
    const auto jobs = terms.jobs.empty() ? std::set{JobId(allJobs)} : terms.jobs;
    return std::ranges::all_of(jobs,
                               [&](const std::string& it) { return call.account.roleIn(it) == Role::Admin; });
}

Device deviceToChange(const Call& call) {
    auto device = call.site.devices().named(call.text("device"));
    if (!administersAll(call, device.terms)) {
        throw Refusal(Refusal::Forbidden, say("that needs the role admin in each of the device's jobs"));
    }
    return device;
}

Json deviceList(const Call& call) {
    const auto job = call.given("job");
    std::set<std::string> makers;
    call.site.archive().read([&](record::Store& store) {
        for (const auto& it : workflow::allJobsIn(store)) {
            if (!job || it.id == job) {
                makers.insert(it.root);
            }
        }
    });
    auto listed = Json::array();
    for (const auto& device : call.site.devices().all()) {
        if (job && !device.mayUse(JobId(*job))) {
            continue;
        }
        auto line = call.site.devices().describe(device);
        line["made_job"] = makers.contains(device.key);
        if (job) {
            line.erase("jobs");
        }
        listed.push_back(std::move(line));
    }
    return listed;
}

Reply devices(Call& call) {
    return Json{{"devices", deviceList(call)}};
}

Reply invite(Call& call) {
    Terms terms{call.text("name"), call.fields.value("lead", false)};
    if (call.given("job")) {
        terms.jobs = {call.existingJob()};
    }
    const auto text = call.site.invite(call.text("url"), terms).text();
    return Json{
        {"invitation", text},
        {"qr", "data:image/png;base64," +
                   record::toBase64(imaging::encodePng(imaging::qrCodeOf(text)), record::Base64::Usual)}};
}

Reply invitations(Call& call) {
    auto listed = Json::array();
    for (const auto& it : call.site.devices().openInvitations()) {
        if (administersAll(call, it.terms)) {
            listed.push_back({{"id", it.id},
                              {"name", orNull(it.terms.name)},
                              {"lead", it.terms.lead},
                              {"jobs", it.terms.jobs.empty() ? Json() : Json(it.terms.jobs)},
                              {"until", isoTime(it.untilMs)}});
        }
    }
    return Json{{"invitations", listed}};
}

Reply cancelInvitation(Call& call) {
    const auto open = call.site.devices().openInvitations();
    const auto found = std::ranges::find(open, call.text("invitation"), &OpenInvitation::id);
    if (found == open.end() || !administersAll(call, found->terms)) {
        throw Refusal(Refusal::NotFound,
                      say("there is no such invitation. If it was used, revoke its device"));
    }
    call.site.devices().cancelInvitation(found->id);
    return invitations(call);
}

Reply changeDevice(Call& call) {
    const auto name = workflow::checkedText(call.text("name"), "a name");
    const auto jobs = call.fields.value("jobs", Json()).get<std::optional<std::set<JobId>>>();
    if (jobs && (jobs->empty() || !std::ranges::includes(allJobsOf(call.site), *jobs))) {
        throw Failure(say("'jobs' takes the IDs of one or more of the server's jobs"));
    }
    if (jobs && call.account.roleIn(allJobs) != Role::Admin) {
        throw Refusal(Refusal::Forbidden, say("that needs the role admin in all jobs"));
    }
    const auto key = deviceToChange(call).key;
    call.site.devices().change(key, [&](Device& device) {
        if (!name.empty()) {
            device.terms.name = name;
        }
        device.terms.lead = call.fields.value("lead", device.terms.lead);
        device.terms.jobs = jobs.value_or(device.terms.jobs);
    });
    auto listed = deviceList(call);
    if (call.account.roleIn(allJobs) == Role::None) {
        std::erase_if(listed.get_ref<Json::array_t&>(), [&](const Json& it) { return it.at("key") != key; });
    }
    return Json{{"devices", listed}};
}

Reply takeOffJob(Call& call) {
    const auto everyJob = allJobsOf(call.site);
    call.site.devices().change(call.site.devices().named(call.text("device")).key, [&](Device& device) {
        auto& jobs = device.terms.jobs;
        if (jobs.empty() && call.account.roleIn(allJobs) != Role::Admin) {
            throw Refusal(Refusal::Forbidden,
                          say("the device has all jobs, so that needs the role admin in all jobs"));
        }
        if (jobs.empty()) {
            jobs = everyJob;
        }
        jobs.erase(call.job());
        if (jobs.empty()) {
            throw Refusal(Refusal::Conflict, say("this is the device's only job; revoke it instead"));
        }
    });
    return devices(call);
}

Reply revoke(Call& call) {
    const auto key = deviceToChange(call).key;
    call.site.devices().revoke(key);
    return call.site.devices().describe(call.site.devices().named(key));
}

} // namespace

Routes deviceRoutes() {
    const std::vector<Field> invitation{{"url", "string", "The server's address as devices reach it", true},
                                        {"name", "string", "For the device"},
                                        {"lead", "boolean", "Crew leads can decide on it"}};
    const auto* listOfDevices =
        "devices: each with key, fingerprint, name, lead, made_job, revoked, last_seen, "
        "last_sync, by, clock_skew_s, unsent, unsent_files";
    const auto* listOfInvitations = "invitations: each with id, name, lead, jobs, until";
    const auto* invited = "invitation, good once for a week, and qr: a data URL of its code";
    return {{"GET", "/api/v1/devices", Access::Viewer, devices, "Every device", listOfDevices},
            {"GET", "/api/v1/jobs/{job}/devices", Access::Viewer, devices,
             "The job's devices, and when each last synced", listOfDevices},
            {"POST", "/api/v1/invitations", Access::Admin, invite, "Invite a device to all jobs", invited,
             invitation},
            {"POST", "/api/v1/jobs/{job}/invitations", Access::Admin, invite,
             "Invite a device to this job alone", invited, invitation},
            {"GET", "/api/v1/invitations", Access::SignedIn, invitations,
             "The unused invitations to the jobs that one administers", listOfInvitations},
            {"DELETE", "/api/v1/invitations/{invitation}", Access::SignedIn, cancelInvitation,
             "Cancel one of them", listOfInvitations},
            {"PUT",
             "/api/v1/devices/{device}",
             Access::SignedIn,
             changeDevice,
             "Rename a device, or give or take back a crew lead's powers, as administrator of all its jobs",
             listOfDevices,
             {{"name", "string"},
              {"lead", "boolean"},
              {"jobs", "array", "The IDs of the only jobs that it may use"}}},
            {"DELETE", "/api/v1/jobs/{job}/devices/{device}", Access::Admin, takeOffJob,
             "Take a device off this job", listOfDevices},
            {"DELETE", "/api/v1/devices/{device}", Access::SignedIn, revoke,
             "Revoke a device for good, as administrator of all its jobs", "The device"}};
}

} // namespace ferrule::server
