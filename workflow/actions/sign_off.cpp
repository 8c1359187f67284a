#include "workflow/actions/sign_off.h"

#include "core/dates.h"
#include "core/json.h"
#include "core/json_reader.h"
#include "core/say.h"
#include "core/text.h"
#include "record/codec/stored_json.h"
#include "record/rules/seal.h"
#include "record/store/job_lists.h"
#include "record/store/receipts.h"
#include "record/store/store.h"
#include "workflow/outdated.h"
#include "workflow/present/wording.h"
#include "workflow/queries/label_match.h"
#include "workflow/queries/target_level.h"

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

/// Gives the resolution to the link or cable with this name, and to its open items.
void resolveNamed(const OpenJob& open, const std::string& name, const std::string& text,
                  const SignoffDraft& draft, const std::multimap<std::string, std::string*>& byName) {
    auto [first, last] = byName.equal_range(name);
    if (first == last) {
        const auto match = matchLabel(open, name);
        std::tie(first, last) = byName.equal_range(match ? match->cable.whole.link.label : name);
    }
    if (first == last) {
        throw Failure(
            say("{} is no open item here, and no link that is below L{}", name, draft.signoff.level));
    }
    std::for_each(first, last, [&](const auto& it) { *it.second = checkedName(text, "a resolution"); });
}

void resolve(const OpenJob& open, const Signing& signing, SignoffDraft& draft) {
    std::multimap<std::string, std::string*> byName;
    std::set<std::string> ids;
    for (auto& link : draft.below) {
        byName.emplace(link.label, &link.resolution);
    }
    for (auto& [item, resolution] : draft.open) {
        ids.insert(item.id);
        byName.emplace(item.link.empty() ? item.cable : item.link, &resolution);
    }
    byName.erase("");
    for (const auto& [name, text] : signing.resolutions) {
        if (!ids.contains(name)) {
            resolveNamed(open, name, text, draft, byName);
        }
    }
    const auto rest = checkedText(signing.resolutionOfRest, "a resolution");
    for (const auto& link : draft.below) {
        draft.signoff.exceptions[link.key] = link.resolution.empty() ? rest : link.resolution;
    }
    for (const auto& [item, resolution] : draft.open) {
        const auto own = signing.resolutions.find(item.id);
        const auto text =
            own == signing.resolutions.end() ? resolution : checkedName(own->second, "a resolution");
        draft.signoff.openItems[item.id] = text.empty() ? rest : text;
    }
}

std::string stampOf(const OpenJob& open, const std::string& basis) {
    auto& log = open.store.log();
    return fmt::format("{} {} {}", log.digestOf(open.job.id).text(), log.countWithheld(open.job.id), basis);
}

void refuseUnresolved(const SignoffDraft& draft) {
    const auto& signoff = draft.signoff;
    const auto isBelow = [&](const LinkBelowLevel& it) { return signoff.exceptions.at(it.key).empty(); };
    if (const auto first = std::ranges::find_if(draft.below, isBelow); first != draft.below.end()) {
        throw Failure(say("links that are neither at L{} nor listed as exceptions: {}. The first is {}, "
                          "where this is missing: {}",
                          signoff.level, std::ranges::count_if(draft.below, isBelow), first->label,
                          first->lacks));
    }
    const auto isOpen = [&](const ItemToResolve& it) { return signoff.openItems.at(it.item.id).empty(); };
    if (const auto first = std::ranges::find_if(draft.open, isOpen); first != draft.open.end()) {
        throw Failure(say("open items with no resolution: {}. The first is {}: {}",
                          std::ranges::count_if(draft.open, isOpen), words::titleOf(first->item),
                          first->item.text));
    }
}

/// As `forEachLinkIn`, but with each link's row, which is not yet unpacked.
void forEachRowIn(const OpenJob& open, const record::Area& area,
                  const std::function<void(const record::LinkRow&, const record::EndSummary&)>& visit) {
    auto& cache = open.store.cache();
    bool hasLinks = false;
    cache.ends().forEachFirstEndIn(open.job.id, area, [&](const record::EndSummary& first) {
        hasLinks = true;
        visit(cache.rowOf(open.job.id, first.linkKey).value(), first);
    });
    if (!hasLinks) {
        throw Failure(area == record::Area{} ? say("the plan has no link")
                                             : say("the plan has no {}", words::of(area)));
    }
}

void checkParty(const OpenJob& open, const record::Signoff& signoff) {
    if (signoff.party.has_value() != (signoff.level == signedLevel)) {
        throw Failure(say("L5, and only L5, is signed as operator, oem or commissioning"));
    }
    for (const auto& it : record::signaturesOf(open.store.log(), open.job.id, open.policy())) {
        const auto& other = it.signoff;
        if (!signoff.party || !other.party || other.party == signoff.party ||
            folded(other.signer) != folded(signoff.signer)) {
            continue;
        }
        forEachLinkIn(open, {signoff.hall, signoff.cabinet},
                      [&](const record::LinkRecord& whole, const record::EndSummary&) {
                          if (it.covers(whole)) {
                              throw Failure(say("{} has signed this as another party; L5 takes three people",
                                                other.signer));
                          }
                      });
    }
}

} // namespace

void forEachLinkIn(const OpenJob& open, const record::Area& area,
                   const std::function<void(const record::LinkRecord&, const record::EndSummary&)>& visit) {
    forEachRowIn(open, area, [&](const record::LinkRow& row, const record::EndSummary& first) {
        visit(row.record(), first);
    });
}

std::string resolutionOf(const OpenItem& item, const std::vector<Signature>& signatures) {
    for (auto it = signatures.rbegin(); it != signatures.rend(); ++it) {
        if (const auto found = it->signoff.openItems.find(item.id); found != it->signoff.openItems.end()) {
            return found->second;
        }
    }
    return {};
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
            return it.flags.contains(record::Flag::UnauthorizedFail);
        })) {
        texts.push_back(say("A new look, as a device whose results do not count has failed it"));
    }
    return joined(texts, "; ");
}

std::vector<record::DeviceSeen> devicesOn(const OpenJob& open,
                                          std::optional<std::vector<record::DeviceSeen>> listed) {
    if (!listed) {
        listed = parsedAs<std::vector<record::DeviceSeen>>(
            open.store.database().localValue(record::devicesValueName + open.job.id).value_or("[]"));
    }
    auto& devices = *listed;
    const auto authority = open.store.log().authorityOf(open.job.id);
    for (const auto& event : open.store.log().latestOfEachDevice(open.job.id)) {
        const auto fingerprint = record::fingerprintOf(event.header.device);
        auto known = std::ranges::find(devices, fingerprint, &record::DeviceSeen::fingerprint);
        if (open.store.database().localValue(record::Receipts::serverValueName) == event.header.device) {
            continue;
        }
        if (known == devices.end()) {
            known = devices.insert(known, {fingerprint, say("Device {:.9}", fingerprint)});
        }
        known->lastWork = isoTime(event.header.unixMs);
        known->revoked = known->revoked || authority.isRevoked(event.header.device);
    }
    return std::move(devices);
}

SignoffDraft draftSignoff(const OpenJob& open, int level, const record::Area& area,
                          std::vector<record::DeviceSeen> devices) {
    if (level < 2 || level > signedLevel) {
        throw Failure(say("the levels that are signed are L2 to L5"));
    }
    SignoffDraft draft{{.level = level,
                        .hall = area.hall,
                        .cabinet = area.cabinet,
                        .devices = std::move(devices),
                        .rules = record::rulesVersion}};
    open.store.database().read([&] {
        const record::Connection::Bulk bulk(open.store.database().sql());
        const auto policy = open.policy();
        const auto signatures = record::signaturesOf(open.store.log(), open.job.id, policy);
        auto basis = fmt::format("L{}\n{}\n{}\n{}", level, area.hall, area.cabinet,
                                 open.store.cache().job(open.job.id).value().policy.value_or(EventId()));
        const auto seal = [&](const std::string& key, const std::string& value, bool isAtLevel) {
            draft.signoff.seals[key] = value;
            basis.append(key).append(value).append(isAtLevel ? "+" : "-");
        };
        forEachRowIn(open, area, [&](const record::LinkRow& row, const record::EndSummary& first) {
            const auto& key = first.linkKey;
            if (row.brief().isFlawless) {
                seal(key, row.brief().seal, true);
                return;
            }
            const auto whole = row.record();
            const auto lacks = lacksForSigning(whole, level, policy);
            seal(key, record::sealOf(whole), lacks.empty());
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
        for (auto& item : openItemsIn(open, area)) {
            basis.append(item.id).append(item.resolution);
            auto resolution = resolutionOf(item, signatures);
            if (resolution.empty()) {
                resolution = item.resolution;
            }
            draft.open.push_back({std::move(item), std::move(resolution)});
        }
        draft.basis = record::sha256(basis);
        draft.stamp = stampOf(open, draft.basis);
        draft.outOfScope = words::outOfScopeOf(policy);
    });
    return draft;
}

EventId sign(const OpenJob& open, const Lead& witness, const SignoffDraft& seen, const Signing& signing) {
    EventId id;
    open.store.atomically([&] {
        const auto& asked = seen.signoff;
        // A draft reads every link, so it is made again only if the job has had an event since.
        auto draft = seen.stamp == stampOf(open, seen.basis)
                         ? seen
                         : draftSignoff(open, asked.level, {asked.hall, asked.cabinet}, asked.devices);
        if (draft.basis != seen.basis) {
            throw Outdated(say(
                "work has come in since this was shown, or it is another level or area; look at it again"));
        }
        auto& signoff = draft.signoff;
        signoff.signer = checkedName(signing.signer, "the signer's name");
        signoff.party = signing.party;
        checkParty(open, signoff);
        resolve(open, signing, draft);
        refuseUnresolved(draft);
        signoff.heads = open.store.log().lastOfEachStream(open.job.id);
        id = open.store.append(open.job.id, record::subject::signoffs, witness.name(), std::move(signoff)).id;
    });
    return id;
}

std::vector<SignatureStanding> signatureStandings(const OpenJob& open) {
    std::vector<SignatureStanding> standings;
    for (auto& signature : record::signaturesOf(open.store.log(), open.job.id, open.policy())) {
        standings.push_back({std::move(signature)});
    }
    if (!standings.empty()) {
        open.store.cache().forEachLink(open.job.id, [&](const record::LinkRecord& whole) {
            for (auto& it : standings) {
                if (it.signature.covers(whole)) {
                    ++it.covered;
                    it.excepted += it.signature.excepts(whole.link) ? 1 : 0;
                }
            }
        });
        const auto items = openItemsIn(open);
        for (auto& standing : standings) {
            const auto& signoff = standing.signature.signoff;
            standing.unresolved = std::ranges::count_if(items, [&](const OpenItem& it) {
                return it.isIn({signoff.hall, signoff.cabinet}) && !signoff.openItems.contains(it.id);
            });
        }
    }
    return standings;
}

Json draftJson(const SignoffDraft& draft) {
    Json line{{"level", fmt::format("L{}", draft.signoff.level)},
              {"links", draft.signoff.seals.size()},
              {"accepted_plugs", draft.acceptedPlugs},
              {"out_of_scope", orNull(draft.outOfScope)},
              {"basis", draft.basis},
              {"at_level", draft.signoff.seals.size() - draft.below.size()},
              {"below", Json::array()},
              {"open", Json::array()},
              {"devices", Json::array()}};
    for (const auto& it : draft.below) {
        line["below"].push_back(
            {{"link", it.label}, {"lacks", it.lacks}, {"resolution", orNull(it.resolution)}});
    }
    for (const auto& [item, resolution] : draft.open) {
        line["open"].emplace_back(openItemJson(item))["resolution"] = orNull(resolution);
    }
    for (const auto& it : draft.signoff.devices) {
        line["devices"].push_back({{"name", it.name},
                                   {"fingerprint", it.fingerprint},
                                   {"last_sync", orNull(it.lastSync)},
                                   {"last_work", orNull(it.lastWork)},
                                   {"unsent", it.unsent},
                                   {"revoked", it.revoked}});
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
            {"time", isoTime(signature.header.unixMs)},
            {"hall", orNull(it.hall)},
            {"cabinet", orNull(it.cabinet)},
            {"links", it.seals.size()},
            {"covered", standing.covered},
            {"at_level", standing.covered - standing.excepted},
            {"exceptions", it.exceptions.size()},
            {"resolved_items", it.openItems.size()},
            {"open_items", standing.unresolved},
            {"clean", standing.isClean()},
            {"text", words::of(standing)}};
}

namespace words {

std::string titleOf(int level, std::optional<record::Party> party) {
    const std::array parties{say("Operator"), say("OEM's representative"), say("Commissioning crew")};
    return party ? say("L5 {}", parties.at(static_cast<std::size_t>(*party))) : ofLevel(level);
}

std::string areaNameOf(const record::Area& area) {
    return area == record::Area{} ? say("The whole job") : of(area);
}

std::string of(const record::DeviceSeen& device) {
    return joined({device.revoked ? say("Revoked") : "",
                   device.lastSync.empty() ? say("No sync is known") : say("Synced {}", device.lastSync),
                   device.unsent > 0 ? say("{} unsent then", *device.unsent) : "",
                   device.lastWork.empty() ? say("no work here") : say("last work {}", device.lastWork)});
}

std::string ofUncovered(std::int64_t links) {
    return say("Signed links whose rules this changes: {}. They have to be signed again, unless the rule is "
               "put back.",
               links);
}

std::string ofSigned(const SignoffDraft& draft, std::optional<record::Party> party) {
    const auto& signoff = draft.signoff;
    return joined({say("Signed {}: {} at L{}, {} as exceptions", titleOf(signoff.level, party),
                       signoff.seals.size() - draft.below.size(), signoff.level, draft.below.size()),
                   draft.open.empty() ? "" : say("open items resolved: {}", draft.open.size())},
                  "; ");
}

std::string of(const SignatureStanding& standing) {
    const auto& signoff = standing.signature.signoff;
    const auto links = std::ssize(signoff.seals);
    const auto covers = standing.covered == links
                            ? sayCounted("Covers its {} link", "Covers all {} links", links)
                            : say("Covers only {} of {} links now", standing.covered, links);
    return joined({say("{}: {} at L{}, {} as exceptions", covers, standing.covered - standing.excepted,
                       signoff.level, standing.excepted),
                   signoff.openItems.empty() ? "" : say("open items resolved: {}", signoff.openItems.size()),
                   standing.unresolved == 0 ? "" : say("open items not resolved: {}", standing.unresolved)},
                  "; ");
}

} // namespace words
} // namespace ferrule::workflow
