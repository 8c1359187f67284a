#pragma once

#include "record/event_log.h"
#include "record/link_state.h"
#include "record/print_index.h"

namespace ferrule::record {

struct Job {
    EventId id;
    std::string name;
    bool practice = false;
    std::string root; ///< The public key that made it.
    std::optional<EventId> plan;
    std::optional<EventId> policy;
    int rivalPlans = 0; ///< Revisions that lost to one made without knowledge of them.
    bool operator==(const Job&) const = default;
};

struct LinkRecord {
    Link link;
    LinkState state;
    bool operator==(const LinkRecord&) const = default;
};

/// A cable within its link.
struct CableRecord {
    LinkRecord whole;
    std::size_t index = 0;

    [[nodiscard]] const Cable& cable() const { return whole.link.cables.at(index); }
    [[nodiscard]] const CableState& state() const { return whole.state.cables.at(index); }
    [[nodiscard]] const EndState& stateOf(const End& end) const;
};

/// Of the plan's links; work on other labels is only counted in `unplanned`.
struct Totals {
    std::int64_t links = 0;
    std::int64_t cables = 0;
    std::int64_t unplanned = 0;
    std::map<Status, std::int64_t> ends;
};

/// The state function's results, kept so that nothing reads a whole job to show one cable. It holds nothing
/// that the events do not. Changes need a write transaction.
class Cache {
public:
    /// Goes up whenever the tables or the rules change, which makes an older cache rebuild itself.
    static constexpr int version = 2;

    Cache(Connection& sql, EventLog& log) : sql_(sql), log_(log), prints_(sql, log) {}

    void rebuild();

    /// Takes in events of one job that were just added to the log. `before` is its authority without them.
    void update(const EventId& job, std::span<const Event> added, const Authority& before);

    [[nodiscard]] std::vector<Job> jobs();
    [[nodiscard]] std::optional<Job> job(const EventId& id);
    [[nodiscard]] std::optional<CableRecord> cable(const EventId& job, const std::string& key);

    /// Whatever their letter case.
    [[nodiscard]] std::vector<CableRecord> cablesLabelled(const EventId& job, const std::string& label);

    /// In the plan's order, then the unplanned.
    void forEachLink(const EventId& job, const std::function<void(const LinkRecord&)>& visit);
    [[nodiscard]] Totals totals(const EventId& job);

    /// The other faces whose standing pass shows the same ferrule as this inspection.
    [[nodiscard]] std::vector<Face> lookalikes(const EventId& job, const Inspection& inspection);

    /// What differs from a rebuild, which this does in memory.
    [[nodiscard]] std::vector<std::string> differences(const EventId& job);

private:
    struct Derived {
        Job job;
        std::optional<Plan> newPlan; ///< Read only if it is not the cached one.
    };

    [[nodiscard]] std::optional<Derived> deriveJob(const EventId& id, const Authority& authority,
                                                   const std::optional<EventId>& cachedPlan);
    void deriveLinks(const EventId& job, const Plan& plan, const Authority& authority,
                     const std::function<void(const LinkRecord&)>& visit);
    [[nodiscard]] LinkRecord deriveLink(const EventId& job, Link link, const Authority& authority);
    [[nodiscard]] std::optional<LinkRecord> deriveUnplanned(const EventId& job, const std::string& key,
                                                            const Authority& authority);
    bool refreshJob(const EventId& id, const Authority& authority);
    void refreshCable(const EventId& job, const std::string& key, const Authority& authority);
    void insertLink(const EventId& job, const LinkRecord& record, std::int64_t ordinal);

    Connection& sql_;
    EventLog& log_;
    PrintIndex prints_;
};

} // namespace ferrule::record
