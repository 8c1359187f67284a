#include "workflow/sign_off.h"

#include "core/json.h"
#include "core/say.h"
#include "core/text.h"
#include "record/receipts.h"
#include "record/seal.h"
#include "workflow/label_match.h"
#include "workflow/wording.h"

namespace ferrule::workflow {
namespace {

using record::Signature;
using record::signedLevel;

std::string earlierResolution(const std::vector<Signature>& signatures, const record::LinkRecord& whole,
                              int level) {
    std::string resolution;
    for (const auto& it : signatures) {
        if (it.signoff.level == level && it.covers(whole) && it.signoff.exceptions.contains(whole.link.key)) {
            resolution = it.signoff.exceptions.at(whole.link.key);
        }
    }
    return resolution;
}

std::map<std::string, std::string> resolutionsByKey(const OpenJob& open, const SignoffDraft& draft,
                                                    const Signing& signing) {
    std::map<std::string, std::string> keys;
    std::map<std::string, std::string> resolutions;
    const auto rest = checkedText(signing.resolutionOfRest, "a resolution");
    for (const auto& link : draft.below) {
        keys[link.label] = link.key;
        resolutions[link.key] = link.resolution.empty() ? rest : link.resolution;
    }
    for (const auto& [label, text] : signing.resolutions) {
        const auto match = keys.contains(label) ? std::nullopt : matchLabel(open, label);
        const auto key = match ? match->cable.whole.link.key : keys[label];
        if (!resolutions.contains(key)) {
            throw Failure(
                say("{} is not among the links that are below L{} here", label, draft.signoff.level));
        }
        resolutions[key] = checkedName(text, "a resolution");
    }
    const auto isOpen = [&](const LinkBelowLevel& it) { return resolutions[it.key].empty(); };
    if (const auto first = std::ranges::find_if(draft.below, isOpen); first != draft.below.end()) {
        throw Failure(say(
            "links that are neither at L{} nor listed as exceptions: {}. The first is {}, which needs: {}",
            draft.signoff.level, std::ranges::count_if(draft.below, isOpen), first->label, first->lacks));
    }
    return resolutions;
}

void checkParty(const OpenJob& open, const record::Signoff& signoff) {
    if (signoff.party.has_value() != (signoff.level == signedLevel)) {
        throw Failure(say("L5, and only L5, is signed as operator, oem or commissioning"));
    }
    for (const auto& it : record::signaturesOf(open.store.log(), open.job.id, open.policy().links)) {
        const auto& other = it.signoff;
        const auto isShared = [&](const auto& seal) {
            return other.seals.contains(seal.first) && other.seals.at(seal.first) == seal.second;
        };
        if (signoff.party && other.party && other.party != signoff.party && it.policyHolds &&
            lowerCase(other.signer) == lowerCase(signoff.signer) &&
            std::ranges::any_of(signoff.seals, isShared)) {
            throw Failure(say("{} has signed this as another party; L5 takes three people", other.signer));
        }
    }
}

} // namespace

void forEachLinkIn(const OpenJob& open, const record::Area& area,
                   const std::function<void(const record::LinkRecord&, const record::EndLine&)>& visit) {
    const auto lines = open.ends().in(open.job.id, area);
    if (lines.empty()) {
        throw Failure(area == record::Area{} ? say("the plan has no link")
                                             : say("the plan has no {}", words::of(area)));
    }
    std::unordered_set<std::string> cables;
    for (const auto& line : lines) {
        if (!cables.contains(line.cableKey)) {
            const auto whole = open.store.cache().cable(open.job.id, line.cableKey).value().whole;
            std::ranges::transform(whole.link.cables, std::inserter(cables, cables.end()),
                                   &record::Cable::key);
            visit(whole, line);
        }
    }
}

std::string lacksForLevel(const record::LinkRecord& whole, int level, const record::LinkPolicy& policy) {
    const auto lacks = record::lacksOf(whole.link, whole.state, policy);
    std::vector<std::string> texts;
    for (const auto& lack : lacks) {
        if (lack.level <= level && lack.level == lacks.front().level &&
            lack.kind != record::Lack::Kind::Signatures) {
            texts.push_back(words::of(lack));
        }
    }
    if (std::ranges::any_of(whole.state.cables, [](const record::CableState& it) {
            return it.flags.contains(record::Flag::UnheededFail);
        })) {
        texts.push_back(say("A new look, as a device that has no say has failed it"));
    }
    return joined(texts, "; ");
}

std::vector<record::DeviceSeen> devicesOn(const OpenJob& open,
                                          std::optional<std::vector<record::DeviceSeen>> listed) {
    if (!listed) {
        listed = Json::parse(open.store.database().note(record::devicesNote + open.job.id).value_or("[]"))
                     .get<std::vector<record::DeviceSeen>>();
    }
    auto& devices = *listed;
    for (const auto& event : open.store.log().latestOfEachDevice(open.job.id)) {
        const auto fingerprint = record::fingerprintOf(event.header.device);
        auto known = std::ranges::find(devices, fingerprint, &record::DeviceSeen::fingerprint);
        if (open.store.database().note(record::Receipts::serverNote) == event.header.device) {
            continue;
        }
        if (known == devices.end()) {
            known = devices.insert(known, {fingerprint, say("Device {:.9}", fingerprint)});
        }
        known->lastWork = record::isoTime(event.header.unixMs);
    }
    return std::move(devices);
}

SignoffDraft draftSignoff(const OpenJob& open, int level, const record::Area& area,
                          std::vector<record::DeviceSeen> devices) {
    if (level < 2 || level > signedLevel) {
        throw Failure(say("the levels that are signed are L2 to L5"));
    }
    SignoffDraft draft{
        {.level = level, .hall = area.hall, .cabinet = area.cabinet, .devices = std::move(devices)}};
    open.store.database().read([&] {
        const auto policy = open.policy().links;
        const auto signatures = record::signaturesOf(open.store.log(), open.job.id, policy);
        auto basis = open.store.cache().job(open.job.id).value().policy.value_or("");
        forEachLinkIn(open, area, [&](const record::LinkRecord& whole, const record::EndLine&) {
            const auto lacks = lacksForLevel(whole, level, policy);
            basis.append(whole.link.key)
                .append(draft.signoff.seals[whole.link.key] = record::sealOf(whole))
                .append(lacks.empty() ? "+" : "-");
            if (!lacks.empty()) {
                draft.below.push_back(
                    {whole.link.key, whole.link.label, lacks, earlierResolution(signatures, whole, level)});
            }
            for (const auto& cable : whole.state.cables) {
                draft.acceptedPlugs += std::ranges::count_if(cable.ends, [](const record::EndState& it) {
                    return it.plug.excepted || it.port.excepted;
                });
            }
        });
        draft.basis = record::sha256(basis);
    });
    return draft;
}

record::EventId sign(const OpenJob& open, const Lead& witness, const SignoffDraft& seen,
                     const Signing& signing) {
    record::EventId id;
    open.store.atomically([&] {
        const auto& asked = seen.signoff;
        auto draft = draftSignoff(open, asked.level, {asked.hall, asked.cabinet}, asked.devices);
        if (draft.basis != seen.basis) {
            throw Failure(say("work has come in since this was shown; look at it again"));
        }
        auto& signoff = draft.signoff;
        signoff.signer = checkedName(signing.signer, "the signer's name");
        signoff.party = signing.party;
        checkParty(open, signoff);
        signoff.exceptions = resolutionsByKey(open, draft, signing);
        for (const auto& event : open.store.log().latestOfEachDevice(open.job.id)) {
            std::ranges::copy(open.store.log().lastFrom(open.job.id, event.header.device),
                              std::back_inserter(signoff.heads));
        }
        id = open.store.append(open.job.id, record::subject::signoffs, witness.name(), std::move(signoff)).id;
    });
    return id;
}

std::vector<SignatureStanding> signatureStandings(const OpenJob& open) {
    std::vector<SignatureStanding> standings;
    for (auto& signature : record::signaturesOf(open.store.log(), open.job.id, open.policy().links)) {
        standings.push_back({std::move(signature)});
    }
    if (!standings.empty()) {
        open.store.cache().forEachLink(open.job.id, [&](const record::LinkRecord& whole) {
            for (auto& it : standings) {
                it.covered += it.signature.covers(whole) ? 1 : 0;
            }
        });
    }
    return standings;
}

Json draftJson(const SignoffDraft& draft) {
    Json line{{"level", fmt::format("L{}", draft.signoff.level)},
              {"links", draft.signoff.seals.size()},
              {"accepted_plugs", draft.acceptedPlugs},
              {"basis", draft.basis},
              {"below", Json::array()},
              {"devices", Json::array()}};
    for (const auto& it : draft.below) {
        line["below"].push_back(
            {{"link", it.label}, {"lacks", it.lacks}, {"resolution", orNull(it.resolution)}});
    }
    for (const auto& it : draft.signoff.devices) {
        line["devices"].push_back({{"name", it.name},
                                   {"fingerprint", it.fingerprint},
                                   {"last_sync", orNull(it.lastSync)},
                                   {"last_work", orNull(it.lastWork)},
                                   {"unsent", it.unsent}});
    }
    return line;
}

Json standingJson(const SignatureStanding& standing) {
    const auto& signature = standing.signature;
    const auto& it = signature.signoff;
    return {{"event", signature.id},
            {"level", fmt::format("L{}", it.level)},
            {"party", it.party},
            {"signer", it.signer},
            {"by", signature.header.person},
            {"time", record::isoTime(signature.header.unixMs)},
            {"hall", orNull(it.hall)},
            {"cabinet", orNull(it.cabinet)},
            {"links", it.seals.size()},
            {"covered", standing.covered},
            {"exceptions", it.exceptions.size()}};
}

namespace words {

std::string titleOf(int level, std::optional<record::Party> party) {
    const std::array parties{say("Operator"), say("OEM's representative"), say("Commissioning crew")};
    return party ? say("L5 {}", parties.at(static_cast<std::size_t>(*party))) : ofLevel(level);
}

std::string scopeOf(const record::Area& area) {
    return area == record::Area{} ? say("The whole job") : of(area);
}

std::string of(const record::DeviceSeen& device) {
    return joined({device.lastSync.empty() ? say("No sync is known") : say("Synced {}", device.lastSync),
                   device.unsent > 0 ? say("{} unsent then", *device.unsent) : "",
                   device.lastWork.empty() ? say("no work here") : say("last work {}", device.lastWork)});
}

std::string of(const SignatureStanding& standing) {
    const auto links = std::ssize(standing.signature.signoff.seals);
    return standing.covered == links ? say("Covers all {} links", links)
                                     : say("Covers only {} of {} links now", standing.covered, links);
}

} // namespace words
} // namespace ferrule::workflow
