#pragma once

#include "record/model/job.h"
#include "record/model/upgrade_progress.h"
#include "record/store/cache/alias_index.h"
#include "record/store/cache/end_index.h"
#include "record/store/cache/evidence_use_index.h"
#include "record/store/cache/flag_index.h"
#include "record/store/cache/link_row.h"
#include "record/store/cache/part_index.h"
#include "record/store/cache/print_index.h"
#include "record/store/cache/signed_index.h"
#include "record/store/cache/tally_index.h"
#include "record/store/event_log.h"
#include "record/store/stored_plan.h"

/// How the cache works.
///
/// The events are the record, and a link's state is a pure function of them. Running that function for a
/// whole site takes minutes, so its results are kept in the `cached_` tables: one row for each link with its
/// plan and its state, and beside them an index for each question that a screen asks, such as which ends wait
/// for the crew lead. Each index is a class in this folder.
///
/// The store calls `update` in the same transaction that adds the events, so no reader ever sees an event
/// without its effect. After work on a cable, only the links that it bears on are derived again. An edit of
/// the plan touches only the links that it changes, and a whole new plan keeps the states of the links that
/// it left as they were. After a change in who may write, the cables that those devices worked on are derived
/// again, or all cables with events if the job has a parts list or has held a lot.
///
/// The tables can be thrown away at any time. `rebuild` makes them from the events alone, and `ferrule
/// verify` compares them with the events.
namespace ferrule::record {

/// The cache holds nothing that the events do not. Changes need a write transaction.
class Cache {
public:
    /// Goes up whenever the tables or the rules change, which makes an older cache rebuild itself.
    static constexpr int version = 20;

    Cache(Connection& sql, EventLog& log)
        : sql_(sql), log_(log), prints_(sql, log), ends_(sql), parts_(sql), flags_(sql), aliases_(sql),
          tallies_(sql), signed_(sql), uses_(sql) {}

    void rebuild(const OnShare& onShare = {});

    /// Takes in one job's events that were just added to the log; `before` is the job's authority without
    /// them. If the only event is a plan revision, pass it as `plan`, because decoding it again takes
    /// seconds.
    void update(const JobId& job, std::span<const Event> added, const Authority& before,
                const PlanRevision* plan = nullptr);

    /// The revision as a `PlanEdit` of the job's plan. None if it is better saved whole.
    [[nodiscard]] std::optional<Payload> editFor(const Job& job, const PlanRevision& revision);

    [[nodiscard]] std::vector<Job> jobs();
    [[nodiscard]] std::optional<Job> job(const JobId& id);
    [[nodiscard]] std::optional<LinkRow> rowOf(const JobId& job, const std::string& linkKey);
    [[nodiscard]] std::optional<CableRecord> cable(const JobId& job, const CableKey& key);

    /// The cables with this label, whatever its letter case and Unicode form.
    [[nodiscard]] std::vector<CableRecord> cablesLabelled(const JobId& job, const std::string& label);

    /// Visits the planned links in the plan's order, then the unplanned ones. Loose parts are left out.
    void forEachLink(const JobId& job, const std::function<void(const LinkRecord&)>& visit);
    /// Empty if the job has no such cable.
    [[nodiscard]] std::string linkKeyOf(const JobId& job, const CableKey& key);
    [[nodiscard]] Totals totals(const JobId& job);

    /// The keys of the stray cables, and then of the loose parts.
    [[nodiscard]] std::vector<CableKey> unplannedCables(const JobId& job);

    /// The parts that were worked on with no place: those received, and test cords.
    void forEachLoosePart(const JobId& job, const std::function<void(const LinkRecord&)>& visit);

    [[nodiscard]] EndIndex& ends() { return ends_; }
    [[nodiscard]] PartIndex& parts() { return parts_; }
    [[nodiscard]] FlagIndex& flags() { return flags_; }
    [[nodiscard]] AliasIndex& aliases() { return aliases_; }
    [[nodiscard]] TallyIndex& tallies() { return tallies_; }
    [[nodiscard]] EvidenceUseIndex& evidenceUses() { return uses_; }

    /// The rows that were left out of the schedule that the plan was made from.
    [[nodiscard]] std::vector<LeftOutRow> leftOutRows(const JobId& job);

    /// The keys of the cables and parts that have events and are not in the plan.
    [[nodiscard]] std::vector<CableKey> cablesOutsidePlan(const JobId& job);

    /// The other jobs that seem to be of the same site, because most of a sample of one job's labels is in
    /// the other.
    [[nodiscard]] std::vector<Job> twinsOf(const JobId& job);

    /// Throws Failure if the policy's event is damaged.
    [[nodiscard]] Policy policyOf(const JobId& job);

    /// Valid until the log changes.
    [[nodiscard]] JobContext contextOf(const JobId& job);

    /// The other faces whose standing pass shows the same ferrule as this inspection.
    [[nodiscard]] std::vector<Face> lookalikes(const JobId& job, const Inspection& inspection);

    /// Pairs of standing passes that show the same ferrule, from the latest repeated passes. `isChecked`
    /// leaves a pair out.
    using PairTest = std::function<bool(const Event&, const Event&)>;
    [[nodiscard]] std::vector<std::pair<Event, Event>> passedTwice(const JobId& job,
                                                                   const PairTest& isChecked = {});

    /// The keys of all cables with a standing pass whose ferrule has also passed as another face.
    [[nodiscard]] std::set<CableKey> cablesWithLookalikes(const JobId& job);

    /// Derives the job again in memory, and names what differs from the cache.
    [[nodiscard]] std::vector<std::string> differences(const JobId& job);

private:
    struct PlanAtHand {
        std::optional<EventId> id;
        const PlanRevision* plan = nullptr;
    };

    /// The edits that lead from the cached plan to another, and where each link of that one comes from.
    struct PlanStep {
        std::vector<PlanEdit> edits;
        std::vector<LinkOrigin> origins;
        std::vector<bool> isKept; ///< For each link of the cached plan.
    };

    /// Of the two plans, one at most is set, and only if the plan is not the cached one.
    struct Derived {
        Job job;
        std::optional<StoredPlan> newPlan;
        std::optional<PlanStep> step;
    };

    /// Calls its argument with each link of a plan.
    using LinkSource = std::function<void(const std::function<void(const Link&)>&)>;
    using KnownState = std::function<std::optional<LinkState>(const Link&)>;

    [[nodiscard]] std::optional<Derived> deriveJob(const JobId& id, const Authority& authority,
                                                   const std::optional<EventId>& cachedPlan,
                                                   const std::optional<EventId>& planAtHand);
    void deriveLinks(const JobId& job, const LinkSource& plan, const JobContext& context,
                     const std::function<void(const LinkRecord&)>& visit, const KnownState& known = {});
    [[nodiscard]] std::optional<PlanStep> stepTo(const JobId& job, const EventId& cachedPlan,
                                                 const EventId& revision);
    [[nodiscard]] bool clashesWithKept(const JobId& job, const Link& link, const std::vector<bool>& isKept);
    void takeStep(const JobId& job, const PlanStep& step);
    void renumberKept(const JobId& job, const PlanStep& step);
    void dropLink(const JobId& job, const LinkRecord& record, Tally& change);
    [[nodiscard]] KnownState statesOfWorkedLinks(const JobId& job);
    [[nodiscard]] bool isStandingPass(const Event& event);
    bool refreshJob(const JobId& id, const Authority& authority, bool partsMayDiffer,
                    const PlanAtHand& atHand, const OnShare& onShare = {});
    bool takePlan(const Derived& derived, const PlanAtHand& atHand, bool keepsStates, const OnShare& onShare);
    void insertLinks(const JobId& job, const LinkSource& plan, const KnownState& known);
    [[nodiscard]] std::set<CableKey> cablesTouchedBy(const JobId& job, const Event& event);
    void refreshCable(const JobId& job, const CableKey& key, const JobContext& context);
    void refreshSignatures(const JobId& job, const SignedIndex::Changes& changes);
    void takeSignaturesOfFlawless(const JobId& job, const LinkRow& row, std::vector<SignedSeal> seals,
                                  const JobContext& context, Tally& levels);
    void replaceLink(const JobId& job, const LinkRecord* before, const std::optional<LinkRecord>& after);
    void removeLink(const JobId& job, const Link& link);
    [[nodiscard]] static std::string packedState(const LinkState& state);
    void insertLink(const JobId& job, const LinkRecord& record, const std::string& state,
                    std::int64_t ordinal);

    Connection& sql_;
    EventLog& log_;
    PrintIndex prints_;
    EndIndex ends_;
    PartIndex parts_;
    FlagIndex flags_;
    AliasIndex aliases_;
    TallyIndex tallies_;
    SignedIndex signed_;
    EvidenceUseIndex uses_;
};

} // namespace ferrule::record
