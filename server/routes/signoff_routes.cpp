#include "core/say.h"
#include "record/codec/stored_json.h"
#include "server/http/route.h"
#include "workflow/actions/sign_off.h"
#include "workflow/queries/handover_queries.h"
#include "workflow/queries/signed_exceptions.h"
#include "workflow/queries/target_level.h"

namespace ferrule::server {
namespace {

using workflow::OpenJob;

workflow::SignoffDraft draftFor(const Call& call, const OpenJob& open,
                                const std::vector<record::DeviceSeen>& listed) {
    auto devices = workflow::devicesOn(open, listed);
    std::erase_if(devices, [&](const record::DeviceSeen& it) {
        return it.fingerprint == record::fingerprintOf(call.site.archive().key().publicKey());
    });
    return workflow::draftSignoff(open, call.text("level").back() - '0',
                                  {call.text("hall"), call.text("cabinet")}, std::move(devices));
}

Reply signatures(Call& call) {
    return call.read([](const OpenJob& open) {
        auto listed = Json::array();
        std::ranges::transform(workflow::signatureStandings(open), std::back_inserter(listed),
                               workflow::standingJson);
        return Json{{"signatures", listed}};
    });
}

/// The links and the open items that one signature lists, each with its resolution.
Reply exceptionsOfSignature(Call& call) {
    return call.read([&](const OpenJob& open) {
        const auto signatures = workflow::signaturesOf(open, open.policy());
        const auto found = std::ranges::find(signatures, EventId(call.text("event")), &record::Signature::id);
        if (found == signatures.end()) {
            throw Refusal(Refusal::NotFound, say("the job has no such signature"));
        }
        auto listed = Json::array();
        for (const auto& it : workflow::exceptionsListedBy(open, found->signoff)) {
            listed.push_back({{"link", orNull(it.link)}, {"text", it.text}, {"resolution", it.resolution}});
        }
        return Json{{"exceptions", listed}};
    });
}

Reply readiness(Call& call) {
    return call.read([&](const OpenJob& open) {
        const auto ready = workflow::readinessOf(open, {call.text("hall"), call.text("cabinet")});
        Json answer{{"target_level", workflow::levelName(ready.targetLevel)},
                    {"links", ready.counts.links},
                    {"unsigned", ready.counts.unsignedLinks},
                    {"signed_as_exceptions", ready.counts.signedAsExceptions},
                    {"unresolved_items", ready.unresolvedItems},
                    {"signed_off", ready.isSignedOff()},
                    {"final", workflow::wouldBeFinal(open, ready)}};
        for (const auto& [verdict, name] : namesOf(workflow::LinkVerdict{})) {
            answer["verdicts"][std::string(name)] = ready.counts.with(verdict);
        }
        return answer;
    });
}

Reply draft(Call& call) {
    const auto devices = call.site.devices().seenOn(call.job());
    return call.read([&](const OpenJob& open) { return draftJson(draftFor(call, open, devices)); });
}

Reply sign(Call& call) {
    const workflow::Signing signing{call.given("signer").value_or(call.account.name),
                                    call.choice<record::Party>("party"),
                                    call.fields.value("resolutions", std::map<std::string, std::string>{}),
                                    call.text("resolution_of_rest")};
    if (signing.signer != call.account.name &&
        !isOneOf(call.account.roleIn(call.job()), {Role::Lead, Role::Admin})) {
        throw Refusal(Refusal::Forbidden, say("only a crew lead can witness another's signature"));
    }
    const auto devices = call.site.devices().seenOn(call.job());
    return call.write([&](const OpenJob& open, const workflow::Lead& witness) {
        auto seen = draftFor(call, open, devices);
        seen.basis = call.text("basis");
        return Json{{"event", workflow::sign(open, witness, seen, signing)},
                    {"text", workflow::words::ofSigned(seen, signing.party)}};
    });
}

} // namespace

Routes signoffRoutes() {
    const std::vector<Field> levelAndArea{{"level", "string", "", true, {"L2", "L3", "L4", "L5"}},
                                          {"hall", "string", "Default: all"},
                                          {"cabinet", "string", "Default: all"}};
    auto signing = levelAndArea;
    signing.insert(
        signing.end(),
        {{"basis", "string", "Of the draft that the signer saw", true},
         {"party", "string", "For L5", false, choicesOf<record::Party>()},
         {"signer", "string", "Default: the account. A crew lead can witness another."},
         {"resolutions", "object", "For the links below the level by label, and for open items by ID"},
         {"resolution_of_rest", "string", "For those that have none"}});
    constexpr std::size_t largestList = std::size_t{8} << 20U;
    return {{"GET", "/api/v1/jobs/{job}/signatures", Access::Viewer, signatures,
             "The signatures, and what each still covers",
             "signatures: each as in 'ferrule signatures --json'"},
            {"GET", "/api/v1/jobs/{job}/signatures/{event}", Access::Viewer, exceptionsOfSignature,
             "What one signature lists as exceptions", "exceptions: each with link, text and resolution"},
            {"GET",
             "/api/v1/jobs/{job}/readiness",
             Access::Viewer,
             readiness,
             "What stands between an area and its final package",
             "target_level, links, verdicts: the links by verdict, unsigned, signed_as_exceptions, "
             "unresolved_items, signed_off, final: whether a package made now would be final",
             {levelAndArea.begin() + 1, levelAndArea.end()}},
            {"GET", "/api/v1/jobs/{job}/signature-draft", Access::Viewer, draft, "What a signer sees first",
             "As 'ferrule sign --dry-run --json'", levelAndArea},
            {"POST", "/api/v1/jobs/{job}/signatures", Access::Signer, sign,
             "Sign a level of the job, a hall or a cabinet", "event, text", signing, largestList}};
}

} // namespace ferrule::server
