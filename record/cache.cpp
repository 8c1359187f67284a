#include "record/cache.h"

#include "core/json.h"
#include "core/text.h"
#include "record/causality.h"

namespace ferrule::record {
namespace {

constexpr const char* tables = R"sql(
DROP TABLE IF EXISTS cached_jobs;
DROP TABLE IF EXISTS cached_links;
DROP TABLE IF EXISTS cached_cables;
CREATE TABLE cached_jobs (
    id TEXT PRIMARY KEY, name TEXT NOT NULL, practice INTEGER NOT NULL, root TEXT NOT NULL, plan TEXT,
    policy TEXT, rival_plans INTEGER NOT NULL) WITHOUT ROWID;
CREATE TABLE cached_links (
    job TEXT NOT NULL, key TEXT NOT NULL, planned INTEGER NOT NULL, ordinal INTEGER NOT NULL,
    cables INTEGER NOT NULL, todo INTEGER NOT NULL, passed INTEGER NOT NULL, failed INTEGER NOT NULL,
    held INTEGER NOT NULL, mated INTEGER NOT NULL, link TEXT NOT NULL, state TEXT NOT NULL, UNIQUE (job, key));
CREATE INDEX cached_totals ON cached_links (job, planned DESC, ordinal, key, cables, todo, passed, failed, held, mated);
CREATE TABLE cached_cables (
    job TEXT NOT NULL, key TEXT NOT NULL, link TEXT NOT NULL, label TEXT NOT NULL,
    PRIMARY KEY (job, key)) WITHOUT ROWID;
CREATE INDEX cached_labels ON cached_cables (job, label);
)sql";

template <typename Kind>
struct InForce {
    std::optional<EventId> id;
    std::optional<Kind> payload; ///< Left unread if `id` is the one already known to be sound.
    int rivals = 0;
};

/// Of revisions that did not know of each other, the one with the longest history stands, then the one with
/// the highest ID. That is arbitrary, but the same everywhere.
template <typename Kind>
InForce<Kind> inForce(EventLog& log, const EventId& job, const char* subject, const Authority& authority,
                      const std::optional<EventId>& knownSound) {
    auto events = log.about(job, subject, EventLog::With::HeaderOnly);
    const Causality order(events);
    std::vector<std::size_t> candidates;
    for (std::size_t index = 0; index < events.size(); ++index) {
        if (events[index].header.kind == Kind::kind &&
            authority.allows(events[index], powerNeededFor(Kind{}))) {
            candidates.push_back(index);
        }
    }
    for (; !candidates.empty(); candidates.pop_back()) {
        const auto& id = events[candidates.back()].id;
        auto payload = id == knownSound ? std::nullopt : decodeAs<Kind>(*log.find(id));
        if (payload || id == knownSound) {
            return {id, std::move(payload), static_cast<int>(order.latestOf(candidates).size()) - 1};
        }
    }
    return {};
}

LinkRecord linkAt(const Rows& row) {
    try {
        return {Json::parse(row.text(0)).get<Link>(), Json::parse(row.text(1)).get<LinkState>()};
    } catch (const std::exception&) {
        throw Failure(
            "the record's cache is damaged; 'ferrule verify --rebuild' makes it again from the events");
    }
}

} // namespace

const EndState& CableRecord::stateOf(const End& end) const {
    const auto& ends = cable().ends;
    return state().ends.at(std::ranges::find(ends, end.key, &End::key) - ends.begin());
}

void Cache::rebuild() {
    sql_.script(tables);
    prints_.rebuild();
    for (const auto& job : log_.jobs()) {
        refreshJob(job, log_.authorityOf(job));
    }
}

void Cache::update(const EventId& job, std::span<const Event> added, const Authority& before) {
    const auto authority = log_.authorityOf(job);
    auto devices = authority.devicesChangedFrom(before);
    std::set<std::string> cables;
    bool concernsJob = false;
    for (const auto& event : added) {
        prints_.add(event);
        // A revoked device's event can complete the chain that makes its earlier ones trusted.
        if (authority.isRevoked(event.header.device)) {
            devices.insert(event.header.device);
        }
        if (const auto& name = event.header.subject; name.starts_with(subject::cablePrefix)) {
            cables.insert(name.substr(subject::cablePrefix.size()));
        } else {
            concernsJob = true;
        }
    }
    if ((concernsJob || !devices.empty()) && refreshJob(job, authority)) {
        return;
    }
    if (!this->job(job)) {
        return;
    }
    for (const auto& device : devices) {
        cables.merge(log_.cableKeys(job, device));
    }
    for (const auto& key : cables) {
        refreshCable(job, key, authority);
    }
}

std::optional<Cache::Derived> Cache::deriveJob(const EventId& id, const Authority& authority,
                                               const std::optional<EventId>& cachedPlan) {
    const auto first = log_.find(id);
    const auto start = first ? decodeAs<JobStart>(*first) : std::nullopt;
    if (!start) {
        return std::nullopt;
    }
    auto plan = inForce<PlanRevision>(log_, id, subject::plan, authority, cachedPlan);
    const auto policy = inForce<Policy>(log_, id, subject::policy, authority, {});
    Derived derived{
        {id, start->name, start->practice, first->header.device, plan.id, policy.id, plan.rivals}};
    if (plan.payload) {
        derived.newPlan = std::move(plan.payload->links);
    } else if (!plan.id) {
        derived.newPlan.emplace();
    }
    return derived;
}

LinkRecord Cache::deriveLink(const EventId& job, Link link, const Authority& authority) {
    std::vector<std::vector<Event>> events;
    for (const auto& cable : link.cables) {
        events.push_back(log_.about(job, subject::ofCable(cable.key)));
    }
    auto state = linkState(link, std::move(events), authority);
    return {std::move(link), std::move(state)};
}

std::optional<LinkRecord> Cache::deriveUnplanned(const EventId& job, const std::string& key,
                                                 const Authority& authority) {
    auto link = linkFromWork(key, historyOf(log_.about(job, subject::ofCable(key)), authority));
    return link ? std::optional(deriveLink(job, std::move(*link), authority)) : std::nullopt;
}

void Cache::deriveLinks(const EventId& job, const Plan& plan, const Authority& authority,
                        const std::function<void(const LinkRecord&)>& visit) {
    auto unplanned = log_.cableKeys(job);
    for (const auto& link : plan) {
        visit(deriveLink(job, link, authority));
        for (const auto& cable : link.cables) {
            unplanned.erase(cable.key);
        }
    }
    for (const auto& key : unplanned) {
        if (const auto record = deriveUnplanned(job, key, authority)) {
            visit(*record);
        }
    }
}

/// True if it made all of the job's links again.
bool Cache::refreshJob(const EventId& id, const Authority& authority) {
    const auto cached = job(id);
    const auto derived = deriveJob(id, authority, cached ? cached->plan : std::nullopt);
    if (!derived) {
        return false;
    }
    const auto& now = derived->job;
    sql_.run("INSERT OR REPLACE INTO cached_jobs VALUES (?, ?, ?, ?, ?, ?, ?)", id, now.name,
             std::int64_t{now.practice ? 1 : 0}, now.root, now.plan, now.policy, now.rivalPlans);
    if (!derived->newPlan) {
        return false;
    }
    sql_.run("DELETE FROM cached_links WHERE job = ?", id);
    sql_.run("DELETE FROM cached_cables WHERE job = ?", id);
    std::int64_t ordinal = 0;
    deriveLinks(id, *derived->newPlan, authority, [&](const LinkRecord& record) {
        insertLink(id, record, record.link.planned ? ++ordinal : 0);
    });
    return true;
}

void Cache::refreshCable(const EventId& job, const std::string& key, const Authority& authority) {
    const auto cached = cable(job, key);
    if (cached && cached->whole.link.planned) {
        const auto& link = cached->whole.link;
        insertLink(job, deriveLink(job, link, authority),
                   sql_.integer("SELECT ordinal FROM cached_links WHERE job = ? AND key = ?", job, link.key));
    } else if (const auto record = deriveUnplanned(job, key, authority)) {
        insertLink(job, *record, 0);
    } else if (cached) {
        sql_.run("DELETE FROM cached_links WHERE job = ? AND key = ?", job, cached->whole.link.key);
        sql_.run("DELETE FROM cached_cables WHERE job = ? AND key = ?", job, key);
    }
}

void Cache::insertLink(const EventId& job, const LinkRecord& record, std::int64_t ordinal) {
    std::map<Status, std::int64_t> ends;
    for (const auto& cable : record.state.cables) {
        for (const auto& end : cable.ends) {
            ++ends[end.plug.status];
        }
    }
    const auto& link = record.link;
    sql_.run("INSERT OR REPLACE INTO cached_links VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", job, link.key,
             std::int64_t{link.planned ? 1 : 0}, ordinal, std::ssize(link.cables), ends[Status::Todo],
             ends[Status::Passed], ends[Status::Failed], ends[Status::Held], ends[Status::Mated],
             Json(link).dump(), Json(record.state).dump());
    for (const auto& cable : link.cables) {
        sql_.run("INSERT OR REPLACE INTO cached_cables VALUES (?, ?, ?, ?)", job, cable.key, link.key,
                 upperCase(cable.label));
    }
}

std::vector<Job> Cache::jobs() {
    std::vector<Job> all;
    auto rows = sql_.query(
        "SELECT id, name, practice, root, plan, policy, rival_plans FROM cached_jobs ORDER BY name, id");
    while (rows.next()) {
        all.push_back({rows.text(0), rows.text(1), rows.integer(2) != 0, rows.text(3), rows.textOrNull(4),
                       rows.textOrNull(5), static_cast<int>(rows.integer(6))});
    }
    return all;
}

std::optional<Job> Cache::job(const EventId& id) {
    const auto all = jobs();
    const auto found = std::ranges::find(all, id, &Job::id);
    return found == all.end() ? std::nullopt : std::optional(*found);
}

std::optional<CableRecord> Cache::cable(const EventId& job, const std::string& key) {
    auto rows = sql_.query("SELECT l.link, l.state FROM cached_cables c JOIN cached_links l "
                           "ON l.job = c.job AND l.key = c.link WHERE c.job = ? AND c.key = ?",
                           job, key);
    if (!rows.next()) {
        return std::nullopt;
    }
    CableRecord record{linkAt(rows)};
    const auto& cables = record.whole.link.cables;
    record.index = std::ranges::find(cables, key, &Cable::key) - cables.begin();
    return record.index < cables.size() ? std::optional(std::move(record)) : std::nullopt;
}

std::vector<CableRecord> Cache::cablesLabelled(const EventId& job, const std::string& label) {
    std::vector<CableRecord> found;
    auto rows =
        sql_.query("SELECT key FROM cached_cables INDEXED BY cached_labels WHERE job = ? AND label = ?", job,
                   upperCase(label));
    while (rows.next()) {
        if (auto record = cable(job, rows.text(0))) {
            found.push_back(std::move(*record));
        }
    }
    return found;
}

void Cache::forEachLink(const EventId& job, const std::function<void(const LinkRecord&)>& visit) {
    auto rows = sql_.query(
        "SELECT link, state FROM cached_links WHERE job = ? ORDER BY planned DESC, ordinal, key", job);
    while (rows.next()) {
        visit(linkAt(rows));
    }
}

Totals Cache::totals(const EventId& job) {
    auto rows =
        sql_.query("SELECT count(*), sum(cables), sum(todo), sum(passed), sum(failed), sum(held), sum(mated) "
                   "FROM cached_links WHERE job = ? AND planned = 1",
                   job);
    rows.next();
    Totals totals{rows.integer(0), rows.integer(1),
                  sql_.integer("SELECT count(*) FROM cached_links WHERE job = ? AND planned = 0", job)};
    int column = 2;
    for (const auto& entry : namesOf(Status{})) {
        totals.ends[entry.first] = rows.integer(column++);
    }
    return totals;
}

std::vector<Face> Cache::lookalikes(const EventId& job, const Inspection& inspection) {
    std::vector<Face> faces;
    for (const auto& event : prints_.passesOf(job, inspection.grade.fingerprint)) {
        auto face = decodeAs<Inspection>(event)->face;
        const auto& about = event.header.subject;
        const auto other = cable(job, about.substr(std::min(subject::cablePrefix.size(), about.size())));
        const bool isOwn = face.endKey == inspection.face.endKey && face.side == inspection.face.side;
        const auto stands = [&](const EndState& end) { return end.plug.inspection == event.id; };
        if (!isOwn && other && std::ranges::any_of(other->state().ends, stands)) {
            faces.push_back(std::move(face));
        }
    }
    return faces;
}

std::vector<std::string> Cache::differences(const EventId& job) {
    const auto authority = log_.authorityOf(job);
    const auto derived = deriveJob(job, authority, {});
    if (this->job(job) != (derived ? std::optional(derived->job) : std::nullopt)) {
        return {"the job's name, plan or policy"};
    }
    std::vector<std::string> found;
    if (!derived) {
        return found;
    }
    Totals expected;
    for (const auto& entry : namesOf(Status{})) {
        expected.ends[entry.first] = 0;
    }
    deriveLinks(job, *derived->newPlan, authority, [&](const LinkRecord& record) {
        ++(record.link.planned ? expected.links : expected.unplanned);
        for (std::size_t index = 0; index < record.link.cables.size(); ++index) {
            const auto& label = record.link.cables[index].label;
            if (std::ranges::none_of(cablesLabelled(job, label),
                                     [&](const CableRecord& it) { return it.whole == record; })) {
                found.push_back("cable " + label);
            }
            for (const auto& end : record.state.cables[index].ends) {
                expected.ends[end.plug.status] += record.link.planned ? 1 : 0;
            }
        }
    });
    if (const auto cached = totals(job); cached.links != expected.links ||
                                         cached.unplanned != expected.unplanned ||
                                         cached.ends != expected.ends) {
        found.emplace_back("the totals");
    }
    return found;
}

} // namespace ferrule::record
