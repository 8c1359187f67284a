#pragma once

#include "record/rules/signatures.h"
#include "workflow/queries/open_items.h"

/// How links measure up to the job's target level. Every document takes its verdicts from here.
namespace ferrule::workflow {

enum class LinkVerdict {
    Pass,
    /// At the target level, but only because a crew lead accepted a plug or a signer resolved an open item.
    PassByException,
    /// Nothing has failed, but work is still to do, or an open item puts it in doubt.
    Incomplete,
    /// A plug, a port or a test has failed, even a test that the target level does not ask for.
    Fail
};

constexpr Names<LinkVerdict, 4> namesOf(LinkVerdict /*unused*/) {
    return {{{LinkVerdict::Pass, "pass"},
             {LinkVerdict::PassByException, "pass_by_exception"},
             {LinkVerdict::Incomplete, "incomplete"},
             {LinkVerdict::Fail, "fail"}}};
}

struct LinkResult {
    LinkVerdict verdict = LinkVerdict::Incomplete;
    std::string why; ///< Empty for a plain pass.
    /// The link is signed as it is now, at the target level or above, even if only as an exception.
    bool isSigned = false;
    bool isSignedAsException = false;
};

/// Says what has failed or is held on the link, at any level. Empty if nothing has.
[[nodiscard]] std::string whatFailedOn(const record::LinkRecord& whole, const record::LinkPolicy& policy);

/// Says why a signer of this level has to list the link as an exception. Empty if there is no need. From the
/// target level up, a failure at any level is such a cause, as no later signer will be shown it. A draft does
/// not ask this of a link that is `isFlawless`, so a new cause must also be added there.
[[nodiscard]] std::string lacksForSigning(const record::LinkRecord& whole, int level,
                                          const record::Policy& policy);

/// Judges many links against the target level, with the job's signatures read once.
class TargetCheck {
public:
    /// `items` must include the open items of every link that is asked about.
    TargetCheck(const OpenJob& open, std::vector<OpenItem> items);

    [[nodiscard]] LinkResult resultOf(const record::LinkRecord& whole) const;

    /// Whether those who sign the target level have all resolved the item.
    [[nodiscard]] bool isResolved(const OpenItem& item) const;

    [[nodiscard]] const record::Policy& policy() const { return policy_; }
    [[nodiscard]] const std::vector<record::Signature>& signatures() const { return signatures_; }
    [[nodiscard]] const std::vector<OpenItem>& openItems() const { return items_; }
    [[nodiscard]] std::vector<const OpenItem*> openItemsOf(const record::Link& link) const;

    /// For each signature, how many of its links have left the plan. A signature that is listed here no
    /// longer helps to make a package final.
    [[nodiscard]] const std::map<EventId, std::int64_t>& dropped() const { return dropped_; }

private:
    [[nodiscard]] bool areEnough(const std::vector<const record::Signature*>& given) const;
    void countDropped(const OpenJob& open);
    void judge(const record::LinkRecord& whole, LinkResult& result) const;

    record::Policy policy_;
    std::vector<record::Signature> signatures_;
    std::vector<OpenItem> items_;
    std::multimap<std::string, std::size_t> itemsByLink_;
    std::map<EventId, std::int64_t> dropped_;
};

/// Links counted by their results.
struct LinkCounts {
    std::int64_t links = 0;
    std::map<LinkVerdict, std::int64_t> byVerdict;
    std::int64_t unsignedLinks = 0;
    std::int64_t signedAsExceptions = 0;

    void add(const LinkResult& result);
    [[nodiscard]] std::int64_t with(LinkVerdict verdict) const;
    /// With or without an exception.
    [[nodiscard]] std::int64_t passed() const {
        return with(LinkVerdict::Pass) + with(LinkVerdict::PassByException);
    }
};

/// What stands between an area and its final package, apart from files of evidence that have not arrived.
struct Readiness {
    int targetLevel = record::signedLevel;
    LinkCounts counts;
    std::int64_t unresolvedItems = 0;

    [[nodiscard]] bool isSignedOff() const { return counts.unsignedLinks == 0 && unresolvedItems == 0; }
};

/// Reads every link of the area, which takes about as long as `draftSignoff`.
[[nodiscard]] Readiness readinessOf(const OpenJob& open, const record::Area& area = {});

/// Whether a package of that area would be final: it is signed off, the job is no practice, and all the job's
/// files are here.
[[nodiscard]] bool wouldBeFinal(const OpenJob& open, const Readiness& ready);

namespace words {

/// "PASS", "PASS BY EXCEPTION", "INCOMPLETE" or "FAIL"
[[nodiscard]] std::string of(LinkVerdict verdict);

} // namespace words
} // namespace ferrule::workflow
