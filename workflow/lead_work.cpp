#include "workflow/lead_work.h"

#include "core/files.h"
#include "core/say.h"
#include "core/text.h"
#include "imaging/profile.h"

namespace ferrule::workflow {
namespace {

record::Decision decisionOn(const OpenJob& open, const Target& target, const Instruction& instruction) {
    const auto& whole = target.cable.whole;
    const auto history = open.store.history(open.job.id, whole.link);
    record::Decision decision{target.face,
                              instruction.ruling,
                              record::openInspections({history, whole.state.tests, target.cable.index,
                                                       target.end(), target.face.side, whole.link.planned}),
                              {},
                              checkedText(instruction.reason, "a reason"),
                              checkedText(instruction.owner, "a name")};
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

} // namespace

void checkUnchanged(const OpenJob& open, const std::string& label, const std::string& seal) {
    if (cableToWorkOn(open, label).whole.state.seal != seal) {
        throw Failure(say("work on {} has come in since it was shown; look at it again", label));
    }
}

std::vector<Saved> decide(const OpenJob& open, const Lead& lead, const std::vector<FaceChoice>& faces,
                          const Instruction& decision) {
    std::vector<Saved> saved;
    open.store.atomically([&] {
        for (const auto& face : faces) {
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

void holdLot(const OpenJob& open, const Lead& lead, const record::LotHold& hold) {
    const auto lot = checkedName(hold.lot, "a lot");
    if (std::ranges::count(open.parts().lots(open.job.id), upperCase(lot), &record::Lot::name) == 0) {
        throw Failure(say("no part of this job is from lot {}", lot));
    }
    open.store.append(open.job.id, record::subject::lots, lead.name(),
                      record::LotHold{lot, hold.held, checkedName(hold.reason, "a reason")});
}

void changePolicy(const OpenJob& open, const Lead& lead, const std::function<void(record::Policy&)>& change) {
    open.store.atomically([&] {
        auto policy = open.policy();
        change(policy);
        if (policy != open.policy()) {
            open.store.append(open.job.id, record::subject::policy, lead.name(), policy);
        }
    });
}

std::string addProfile(const OpenJob& open, record::Policy& policy, const std::string& file) {
    const auto profile = imaging::loadProfile(file).orThrow();
    if (std::ranges::count(imaging::shippedProfileIds(), profile.id) > 0) {
        throw Failure(
            say("{}: the ID {} is that of a shipped profile; give it one of its own", file, profile.id));
    }
    policy.ownProfiles[profile.id] = open.store.evidence().keep(profile.text);
    return profile.id;
}

std::size_t addModules(record::Policy& policy, const std::string& file) {
    constexpr std::size_t largestFile = std::size_t{1} << 20U;
    const auto added = record::parseModules(readFile(file, largestFile).orThrow(file)).orThrow(file);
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
