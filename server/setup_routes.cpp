#include "core/say.h"
#include "record/job_lists.h"
#include "server/route.h"
#include "workflow/lead_work.h"
#include "workflow/settings.h"
#include "workflow/twin_jobs.h"

// A job's policy and people, and bringing in a second job.
namespace ferrule::server {
namespace {

using workflow::Lead;
using workflow::OpenJob;

Json policyOf(const OpenJob& open) {
    auto policy = open.policy();
    auto listed = Json::array();
    for (const auto& it : workflow::settingsOf(policy)) {
        listed.push_back({{"name", it.name},
                          {"title", it.title},
                          {"value", it.value},
                          {"choices", it.choices},
                          {"free", it.isList || it.isNumber}});
    }
    return {{"settings", listed}};
}

Json peopleOf(const OpenJob& open) {
    auto listed = Json::array();
    std::ranges::transform(record::peopleOf(open.store.log(), open.job.id), std::back_inserter(listed),
                           workflow::personJson);
    return {{"people", listed}};
}

Reply changePolicy(Call& call) {
    return call.write([&](const OpenJob& open, const Lead& lead) {
        workflow::changePolicy(open, lead, [&](record::Policy& policy) {
            for (const auto& setting : call.fields.at("settings").items()) {
                workflow::changeSetting(policy, setting.key(), setting.value());
            }
        });
        return policyOf(open);
    });
}

Reply changePerson(Call& call) {
    const auto retired = call.fields.value("retired", Json()).get<std::optional<bool>>();
    return call.write([&](const OpenJob& open, const Lead& lead) {
        workflow::changePerson(
            open, lead, call.text("name"),
            {call.choice<record::Role>("role"), call.given("pin"), call.given("badge"), retired});
        return peopleOf(open);
    });
}

Reply merge(Call& call) {
    return call.write([&](const OpenJob& open, const Lead& lead) {
        const auto other = open.store.cache().job(call.text("other"));
        if (!other || call.account.roleIn(other->id) == Role::None) {
            throw Refusal(Refusal::NotFound, say("there is no such job"));
        }
        return mergeJson(workflow::mergeJob(open, lead, *other));
    });
}

} // namespace

Routes setupRoutes() {
    const auto* settings =
        "settings: each with name, title, value, choices, and free: whether it takes other values";
    const auto* people = "people: each as in 'ferrule people --json'";
    return {{"GET", "/api/v1/jobs/{job}/policy", Access::Viewer, [](Call& it) { return it.read(policyOf); },
             "The job's rules", settings},
            {"PUT",
             "/api/v1/jobs/{job}/policy",
             Access::Lead,
             changePolicy,
             "Change rules, all or none",
             settings,
             {{"settings", "object", "By name, each value as text", true}}},
            {"GET", "/api/v1/jobs/{job}/people", Access::Viewer, [](Call& it) { return it.read(peopleOf); },
             "Who works at the kiosks", people},
            {"PUT",
             "/api/v1/jobs/{job}/people",
             Access::Lead,
             changePerson,
             "Add or change a person",
             people,
             {{"name", "string", "", true},
              {"role", "string", "", false, choicesOf<record::Role>()},
              {"pin", "string", "4 to 12 digits; a new person needs one"},
              {"badge", "string", "What it scans as; empty for none"},
              {"retired", "boolean"}}},
            {"POST",
             "/api/v1/jobs/{job}/merge",
             Access::Lead,
             merge,
             "Bring in the results of another job for the same site",
             "copied, known, cables, left_out, text",
             {{"other", "string", "The other job's ID", true}}}};
}

} // namespace ferrule::server
