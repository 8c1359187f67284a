#include "workflow/actions/lead_work.h"

#include "core/retell.h"
#include "core/say.h"
#include "core/text.h"
#include "imaging/grade/profile.h"
#include "platform/files.h"
#include "record/rules/plug_state.h"
#include "record/store/job_lists.h"
#include "record/store/receipts.h"
#include "record/store/store.h"
#include "workflow/actions/sign_off.h"
#include "workflow/outdated.h"

namespace ferrule::workflow {
namespace {

record::Decision decisionOn(const OpenJob& open, const Target& target, const Instruction& instruction) {
    const auto& whole = target.cable.whole;
    const auto history = open.store.history(open.job.id, whole.link);
    record::Decision decision{
        target.face,
        instruction.ruling,
        record::openInspectionsOfPlug({history, whole.state.tests, target.cable.index, target.end(),
                                       target.face.side, whole.link.planned}),
        {},
        checkedText(instruction.reason, "a reason"),
        checkedText(instruction.owner, "a name"),
        instruction.takesPassAway && isPassed(target.state().status)};
    if (const auto owner = findPerson(open, decision.owner)) {
        decision.owner = owner->name;
    }
    for (const auto& [test, result] : whole.state.tests) {
        if (instruction.ruling == record::Ruling::Exception && result.outcome == record::Outcome::Pass &&
            (test == record::Test::Loss || test == record::Test::Otdr)) {
            std::ranges::copy(result.events, std::back_inserter(decision.tests));
        }
    }
    return decision;
}

/// Throws Failure if the file could not be read. The TOML readers report in English, so the error is
/// translated here.
template <typename Value>
Value valueInToml(Result<Value> read, const std::string& file) {
    if (!read) {
        throw Failure(joined({file, retold(read.error().message)}, ": "));
    }
    return std::move(*read);
}

} // namespace

Case caseOf(const OpenJob& open, const FaceChoice& face) {
    return {face, cableToWorkOn(open, face.label).whole.state.seal};
}

std::vector<Saved> decide(const OpenJob& open, const Lead& lead, const std::vector<Case>& cases,
                          const Instruction& decision) {
    std::vector<Saved> saved;
    open.store.atomically([&] {
        for (const auto& shown : cases) {
            if (caseOf(open, shown.face).seal != shown.seal) {
                throw Outdated(
                    say("work on {} has come in since it was shown; look at it again", shown.face.label));
            }
        }
        for (const auto& shown : cases) {
            const auto& face = shown.face;
            try {
                saved.push_back(save(open, face, lead.name(), [&](const Target& target) {
                    return decisionOn(open, target, decision);
                }));
            } catch (const Failure& failure) {
                throw Failure(say("{} end {}: {}", face.label, face.end, failure.what()));
            }
        }
    });
    return saved;
}

void admitDevice(const OpenJob& open, const Lead& lead, const std::string& device) {
    const auto authority = open.store.log().authorityOf(open.job.id);
    if (authority.isRevoked(device)) {
        throw Failure(say("that device was revoked"));
    }
    if (authority.powerOf(device) == record::Power::None) {
        open.store.append(open.job.id, record::subject::authority, lead.name(), record::Grant{device});
    }
}

std::vector<AdmittedDevice> admittedDevices(const OpenJob& open) {
    const auto& own = open.store.deviceKey();
    const auto authority = open.store.log().authorityOf(open.job.id);
    const auto server = open.store.database().localValue(record::Receipts::serverValueName);
    const auto seen = devicesOn(open);
    std::vector<AdmittedDevice> admitted;
    for (const auto& key : authority.devices()) {
        const auto named =
            std::ranges::find(seen, record::fingerprintOf(key), &record::DeviceSeen::fingerprint);
        if (key != own) {
            admitted.push_back({key, named != seen.end() ? named->name : "", authority.powerOf(key),
                                key != server && !authority.grantsOf(own, key).empty()});
        }
    }
    return admitted;
}

void dismissDevice(const OpenJob& open, const Lead& lead, const std::string& device) {
    auto& store = open.store;
    store.atomically([&] {
        record::Recall recall{device, {}, store.log().lastFrom(open.job.id, device)};
        for (const auto& grant : store.log().authorityOf(open.job.id).grantsOf(store.deviceKey(), device)) {
            recall.grants.push_back(grant.first);
        }
        if (recall.grants.empty()) {
            throw Failure(
                say("this device did not admit that one. If the server did, take it off the job there"));
        }
        if (store.database().localValue(record::Receipts::serverValueName) == device) {
            throw Failure(say("that is this device's server; join another one first"));
        }
        store.append(open.job.id, record::subject::authority, lead.name(), recall);
    });
}

void holdLot(const OpenJob& open, const Lead& lead, const record::LotHold& hold) {
    const auto lot = checkedName(hold.lot, "a lot");
    if (std::ranges::count(open.store.cache().parts().lots(open.job.id), folded(lot), &record::Lot::name) ==
        0) {
        throw Failure(say("no part of this job is from lot {}", lot));
    }
    open.store.append(open.job.id, record::subject::lots, lead.name(),
                      record::LotHold{lot, hold.held, checkedName(hold.reason, "a reason")});
}

std::int64_t linksUncoveredBy(const OpenJob& open, const record::Policy& policy) {
    const auto signatures = record::signaturesOf(open.store.log(), open.job.id, open.policy());
    std::int64_t count = 0;
    if (signatures.empty()) {
        return count;
    }
    open.store.cache().forEachLink(open.job.id, [&](const record::LinkRecord& whole) {
        const auto wouldUncover = [&](const record::Signature& it) {
            return it.covers(whole) && !it.policyThen->judgesAsDoes(policy, whole.link);
        };
        count += std::ranges::any_of(signatures, wouldUncover) ? 1 : 0;
    });
    return count;
}

std::int64_t changePolicy(const OpenJob& open, const Lead& lead,
                          const std::function<void(record::Policy&)>& change) {
    std::int64_t uncovered = 0;
    open.store.atomically([&] {
        auto policy = open.policy();
        change(policy);
        if (policy != open.policy()) {
            uncovered = linksUncoveredBy(open, policy);
            open.store.append(open.job.id, record::subject::policy, lead.name(), policy);
        }
    });
    return uncovered;
}

std::string addProfile(const OpenJob& open, record::Policy& policy, const std::string& file) {
    const auto profile = valueInToml(imaging::loadProfile(file), {});
    if (std::ranges::count(imaging::shippedProfileIds(), profile.id) > 0) {
        throw Failure(
            say("{}: the ID {} is that of a shipped profile; give it one of its own", file, profile.id));
    }
    policy.ownProfiles[profile.id] = open.store.evidence().keep(profile.text);
    return profile.id;
}

std::size_t addModules(record::Policy& policy, const std::string& file) {
    constexpr std::size_t largestFile = std::size_t{1} << 20U;
    const auto added = valueInToml(record::parseModules(readFile(file, largestFile).orThrow(file)), file);
    auto& own = policy.links.modules;
    for (const auto& type : added) {
        std::erase_if(own, [&](const record::ModuleType& it) {
            return std::ranges::find_first_of(it.names, type.names) != it.names.end();
        });
    }
    own.insert(own.end(), added.begin(), added.end());
    return added.size();
}

} // namespace ferrule::workflow
