#include "workflow/queries/target_level.h"

#include "core/say.h"
#include "workflow/actions/sign_off.h"
#include "workflow/present/wording.h"
#include "workflow/queries/handover_queries.h"
#include "workflow/queries/job_queries.h"
#include "workflow/queries/link_queries.h"

namespace ferrule::workflow {
namespace {

/// Visits each plug's and each port's state with its name, such as "End A".
void forEachFaceOf(const record::LinkRecord& whole,
                   const std::function<bool(const record::FaceState&)>& isWanted,
                   const std::function<void(const std::string&, const record::FaceState&)>& visit) {
    const auto& cables = whole.link.cables;
    for (std::size_t cable = 0; cable < cables.size(); ++cable) {
        for (std::size_t end = 0; end < cables[cable].ends.size(); ++end) {
            const auto& state = whole.state.cables[cable].ends[end];
            const auto name = [&] {
                return joined({cables.size() > 1 ? cables[cable].label : "", cables[cable].ends[end].name},
                              " ");
            };
            if (isWanted(state.plug)) {
                visit(say("End {}", name()), state.plug);
            }
            if (isWanted(state.port)) {
                visit(say("Port {}", name()), state.port);
            }
        }
    }
}

/// Names the tests whose lost readings may have been FAILs. Empty if there are none.
std::string lostReadingsOn(const record::LinkRecord& whole) {
    std::vector<std::string> texts;
    for (const auto& [test, result] : whole.state.tests) {
        if (result.has(record::Shortfall::Kind::LostReading)) {
            texts.push_back(say("{}: a reading was lost", words::of(test)));
        }
    }
    return joined(texts, "; ");
}

} // namespace

std::string whatFailedOn(const record::LinkRecord& whole, const record::LinkPolicy& policy) {
    std::vector<std::string> texts;
    forEachFaceOf(
        whole, [](const record::FaceState& it) { return isRejected(it.status); },
        [&](const std::string& name, const record::FaceState& face) {
            texts.push_back(name + ": " + joined({words::of(face.status), words::of(face.concern)}, ", "));
        });
    for (const auto& [test, result] : whole.state.tests) {
        // The maker's data is only a baseline, and keeps no link from a level.
        if (result.outcome == record::Outcome::Fail && test != record::Test::Factory) {
            texts.push_back(words::of(test) + ": " + words::of(test, result, {whole.link, policy}));
        }
    }
    if (whole.state.hasErrors) {
        texts.push_back(say("Errors were reported"));
    }
    return joined(texts, "; ");
}

TargetCheck::TargetCheck(const OpenJob& open, std::vector<OpenItem> items)
    : policy_(open.policy()), signatures_(signaturesOf(open, policy_)), items_(std::move(items)) {
    for (std::size_t index = 0; index < items_.size(); ++index) {
        if (!items_[index].link.empty()) {
            itemsByLink_.emplace(items_[index].link, index);
        }
    }
    countDropped(open);
}

void TargetCheck::countDropped(const OpenJob& open) {
    std::set<std::string> planned;
    for (const auto& it : signatures_) {
        if (it.header.plan == open.job.plan) {
            continue;
        }
        if (planned.empty()) {
            forEachLink(open, [&](const record::LinkRecord& each) {
                planned.insert(each.link.planned ? each.link.key : "");
            });
        }
        const auto isDropped = [&](const auto& seal) { return !planned.contains(seal.first); };
        if (const auto count = std::ranges::count_if(it.signoff.seals, isDropped); count > 0) {
            dropped_[it.id] = count;
        }
    }
}

std::vector<const OpenItem*> TargetCheck::openItemsOf(const record::Link& link) const {
    std::vector<const OpenItem*> items;
    for (auto [it, last] = itemsByLink_.equal_range(link.label); link.planned && it != last; ++it) {
        items.push_back(&items_[it->second]);
    }
    return items;
}

/// A level up to L4 takes one signature, and L5 takes all three parties. A higher level includes the target.
bool TargetCheck::areEnough(const std::vector<const record::Signature*>& given) const {
    std::set<record::Party> parties;
    for (const auto* it : given) {
        if (it->signoff.level < record::signedLevel && it->signoff.level >= policy_.targetLevel) {
            return true;
        }
        if (it->signoff.level == record::signedLevel && it->signoff.party) {
            parties.insert(*it->signoff.party);
        }
    }
    return parties.size() == namesOf(record::Party{}).size();
}

bool TargetCheck::isResolved(const OpenItem& item) const {
    std::vector<const record::Signature*> resolving;
    for (const auto& it : signatures_) {
        if (it.signoff.openItems.contains(item.id)) {
            resolving.push_back(&it);
        }
    }
    return areEnough(resolving);
}

void TargetCheck::judge(const record::LinkRecord& whole, LinkResult& result) const {
    result.verdict = LinkVerdict::Fail;
    result.why = whatFailedOn(whole, policy_.links);
    if (!result.why.empty()) {
        return;
    }
    std::vector<std::string> doubts{lostReadingsOn(whole)};
    std::vector<std::string> exceptions;
    if (const auto lacks = lacksForLevel(whole, policy_.targetLevel, policy_.links); !lacks.empty()) {
        doubts.push_back(say("Needs: {}", lacks));
    }
    for (const auto* item : openItemsOf(whole.link)) {
        (isResolved(*item) ? exceptions : doubts).push_back(say("Open item: {}", words::of(item->what)));
    }
    result.verdict = LinkVerdict::Incomplete;
    result.why = joined(doubts, "; ");
    if (!result.why.empty()) {
        return;
    }
    forEachFaceOf(
        whole,
        [](const record::FaceState& it) {
            return it.excepted || std::ranges::any_of(it.ferrules, &record::FaceState::excepted);
        },
        [&](const std::string& name, const record::FaceState&) {
            exceptions.push_back(say("{}: accepted by the crew lead", name));
        });
    result.verdict = exceptions.empty() ? LinkVerdict::Pass : LinkVerdict::PassByException;
    result.why = joined(exceptions, "; ");
}

LinkResult TargetCheck::resultOf(const record::LinkRecord& whole) const {
    LinkResult result;
    judge(whole, result);
    // Whoever signed while the target was higher was not shown a failure above the level that they signed.
    const bool mayHaveFailed = result.verdict == LinkVerdict::Fail || !lostReadingsOn(whole).empty();
    std::vector<const record::Signature*> covering;
    for (const auto& it : signatures_) {
        if (it.signoff.level >= policy_.targetLevel && !dropped_.contains(it.id) && it.covers(whole) &&
            (!mayHaveFailed || it.excepts(whole.link))) {
            covering.push_back(&it);
        }
    }
    result.isSigned = areEnough(covering);
    result.isSignedAsException =
        result.isSigned && (whole.state.level < policy_.targetLevel || mayHaveFailed ||
                            !lacksForLevel(whole, policy_.targetLevel, policy_.links).empty());
    return result;
}

std::string lacksForSigning(const record::LinkRecord& whole, int level, const record::Policy& policy) {
    auto lacks = lacksForLevel(whole, level, policy.links);
    if (!lacks.empty() || level < policy.targetLevel) {
        return lacks;
    }
    return joined({whatFailedOn(whole, policy.links), lostReadingsOn(whole)}, "; ");
}

void LinkCounts::add(const LinkResult& result) {
    ++links;
    ++byVerdict[result.verdict];
    unsignedLinks += result.isSigned ? 0 : 1;
    signedAsExceptions += result.isSignedAsException ? 1 : 0;
}

std::int64_t LinkCounts::with(LinkVerdict verdict) const {
    const auto found = byVerdict.find(verdict);
    return found == byVerdict.end() ? 0 : found->second;
}

bool wouldBeFinal(const OpenJob& open, const Readiness& ready) {
    return ready.isSignedOff() && !open.job.practice && countFilesElsewhere(open) == 0;
}

Readiness readinessOf(const OpenJob& open, const record::Area& area) {
    const TargetCheck check(open, openItemsIn(open, area));
    Readiness readiness{check.policy().targetLevel};
    forEachLinkIn(open, area, [&](const record::LinkRecord& whole, const record::EndSummary&) {
        readiness.counts.add(check.resultOf(whole));
    });
    readiness.unresolvedItems =
        std::ranges::count_if(check.openItems(), [&](const OpenItem& it) { return !check.isResolved(it); });
    return readiness;
}

std::string words::of(LinkVerdict verdict) {
    switch (verdict) {
    case LinkVerdict::Pass: return say("PASS");
    case LinkVerdict::PassByException: return say("PASS BY EXCEPTION");
    case LinkVerdict::Incomplete: return say("INCOMPLETE");
    case LinkVerdict::Fail: return say("FAIL");
    }
    return {};
}

} // namespace ferrule::workflow
