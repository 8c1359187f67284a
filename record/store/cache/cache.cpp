#include "record/store/cache/cache.h"

#include "core/json.h"
#include "core/json_reader.h"
#include "core/say.h"
#include "core/text.h"
#include "platform/pipeline.h"
#include "record/codec/stored_json.h"
#include "record/model/crypto.h"
#include "record/store/job_lists.h"
#include "record/store/packing.h"

namespace ferrule::record {
namespace {

constexpr const char* tables = R"sql(
DROP TABLE IF EXISTS cached_jobs;
DROP TABLE IF EXISTS cached_links;
DROP TABLE IF EXISTS cached_cables;
DROP TABLE IF EXISTS cached_counts;
DROP TRIGGER IF EXISTS cached_event;
CREATE TABLE cached_jobs (
    id TEXT PRIMARY KEY, name TEXT NOT NULL, practice INTEGER NOT NULL, root TEXT NOT NULL, plan TEXT,
    policy TEXT, rival_plans INTEGER NOT NULL, rules INTEGER NOT NULL, continues TEXT) WITHOUT ROWID;
DROP TABLE IF EXISTS cached_left_out;
CREATE TABLE cached_left_out (job TEXT PRIMARY KEY, rows TEXT NOT NULL);
-- `planned` is 0 for a stray cable and -1 for a loose part. `link` and `state` are packed JSON. The state's
-- `level` and `signed` stand apart, so that a signature does not have to pack every link again.
CREATE TABLE cached_links (
    job TEXT NOT NULL, key TEXT NOT NULL, planned INTEGER NOT NULL, ordinal INTEGER NOT NULL,
    cables INTEGER NOT NULL, odd_keys INTEGER NOT NULL, level INTEGER NOT NULL, signed INTEGER NOT NULL,
    link BLOB NOT NULL, state BLOB NOT NULL);
CREATE INDEX cached_odd_keys ON cached_links (job) WHERE odd_keys;
CREATE INDEX cached_order ON cached_links (job, planned DESC, ordinal, key);
CREATE TABLE cached_cables (
    job TEXT NOT NULL, key TEXT NOT NULL, link TEXT NOT NULL, label TEXT NOT NULL,
    PRIMARY KEY (job, key)) WITHOUT ROWID;
CREATE INDEX cached_labels ON cached_cables (job, label);
CREATE TABLE cached_counts (
    job TEXT PRIMARY KEY, events INTEGER NOT NULL, links INTEGER DEFAULT 0, cables INTEGER DEFAULT 0,
    unplanned INTEGER DEFAULT 0) WITHOUT ROWID;
INSERT INTO cached_counts (job, events) SELECT (SELECT name FROM names WHERE names.number = job), count(*) FROM events GROUP BY job;
CREATE TRIGGER cached_event BEFORE INSERT ON events WHEN NOT EXISTS (SELECT 1 FROM events WHERE id = new.id) BEGIN
    INSERT INTO cached_counts (job, events) VALUES ((SELECT name FROM names WHERE number = new.job), 1)
        ON CONFLICT DO UPDATE SET events = events + 1;
END;
CREATE TRIGGER cached_link_added AFTER INSERT ON cached_links BEGIN
    UPDATE cached_counts SET links = links + (new.planned = 1), cables = cables + (new.planned = 1) * new.cables,
        unplanned = unplanned + (new.planned = 0) WHERE job = new.job;
END;
CREATE TRIGGER cached_link_removed AFTER DELETE ON cached_links BEGIN
    UPDATE cached_counts SET links = links - (old.planned = 1), cables = cables - (old.planned = 1) * old.cables,
        unplanned = unplanned - (old.planned = 0) WHERE job = old.job;
END;
)sql";

constexpr const char* linkKeyIndex = "CREATE UNIQUE INDEX cached_link_keys ON cached_links (job, key)";

/// A row of `cached_links`, read from the columns link, state, level and signed.
class PackedLink {
public:
    explicit PackedLink(const Rows& row)
        : link_(row.text(0)), state_(row.text(1)), level_(row.integer(2)), isSigned_(row.integer(3) != 0) {}

    [[nodiscard]] LinkRecord unpack() const {
        try {
            LinkRecord record{linkIn(unpacked(link_)), linkStateIn(unpacked(state_))};
            record.state.isSigned = isSigned_;
            if (level_ != noLevel) {
                record.state.level = static_cast<int>(level_);
            }
            return record;
        } catch (const Failure&) {
            throw Failure(say(
                "the record's cache is damaged; 'ferrule verify --rebuild' makes it again from the events"));
        }
    }

    static constexpr std::int64_t noLevel = -1;

private:
    std::string link_;
    std::string state_;
    std::int64_t level_;
    bool isSigned_;
};

std::int64_t levelColumnOf(const LinkState& state) {
    return state.level ? *state.level : PackedLink::noLevel;
}

struct InForce {
    std::optional<EventId> id;
    int rivals = 0;
};

/// Of revisions that did not know of each other, the one with the longest history stands, then the one with
/// the highest ID. That is arbitrary, but the same everywhere.
InForce inForce(EventLog& log, const JobId& job, const char* subject, const std::set<std::string>& kinds,
                const Authority& authority, const std::function<bool(const EventId&)>& isSound) {
    auto events = log.about(job, subject, EventLog::With::HeaderOnly);
    const Causality order(events);
    std::vector<std::size_t> candidates;
    for (std::size_t index = 0; index < events.size(); ++index) {
        if (kinds.contains(events[index].header.kind) && authority.allows(events[index], Power::Lead)) {
            candidates.push_back(index);
        }
    }
    // A program that could not read a revision has not revised it, and would drop all that it does not know.
    const auto all = candidates;
    std::erase_if(candidates, [&](std::size_t index) {
        return std::ranges::any_of(all, [&](std::size_t other) {
            return events[other].header.needs > events[index].header.rules && !order.precedes(index, other);
        });
    });
    for (; !candidates.empty(); candidates.pop_back()) {
        const auto& id = events[candidates.back()].id;
        if (isSound(id)) {
            return {id, static_cast<int>(order.latestOf(candidates).size()) - 1};
        }
    }
    return {};
}

std::pair<std::optional<EventId>, Policy> policyInForce(EventLog& log, const JobId& job,
                                                        const Authority& authority) {
    std::optional<Policy> policy;
    const auto found = inForce(log, job, subject::policy, {Policy::kind}, authority, [&](const EventId& id) {
        policy = decodeAs<Policy>(*log.find(id));
        return policy.has_value();
    });
    return {found.id, policy.value_or(Policy{})};
}

std::optional<LinkRecord> deriveUnplanned(const CableKey& key, const JobContext& context) {
    const auto link = linkFromWork(key, context);
    return link ? std::optional(LinkRecord{*link, linkState(*link, context)}) : std::nullopt;
}

std::optional<Policy> policyIn(EventLog& log, const std::optional<Job>& job) {
    if (!job || !job->policy) {
        return Policy{};
    }
    const auto event = log.find(*job->policy);
    return event ? decodeAs<Policy>(*event) : std::nullopt;
}

} // namespace

LinkRecord Cache::linkAt(const Rows& row) {
    return PackedLink(row).unpack();
}

std::string Cache::packedState(const LinkState& state) {
    return packed(jsonOf(state));
}

void Cache::rebuild(const OnShare& onShare) {
    constexpr double shareOfPrints = 0.15;
    const auto within = [&](double start, double length) {
        return [=](double share) {
            if (onShare) {
                onShare(start + length * share);
            }
        };
    };
    const Connection::Bulk bulk(sql_);
    sql_.script(tables);
    sql_.script(linkKeyIndex);
    prints_.rebuild(within(0, shareOfPrints));
    aliases_.clear();
    ends_.clear();
    parts_.clear();
    flags_.clear();
    tallies_.clear();
    signed_.clear();
    uses_.clear();
    double done = shareOfPrints;
    for (const auto& job : log_.jobs()) {
        const auto part = (1 - shareOfPrints) * static_cast<double>(log_.count(job)) /
                          static_cast<double>(log_.lastNumber());
        refreshJob(job, log_.authorityOf(job), true, {}, within(done, part));
        done += part;
    }
}

Policy Cache::policyOf(const JobId& job) {
    const auto known = this->job(job);
    auto policy = policyIn(log_, known);
    if (!policy) {
        throw Failure(say("the job's policy, event {}, is damaged; run 'ferrule repair'", *known->policy));
    }
    return *policy;
}

JobContext Cache::contextOf(const JobId& job) {
    auto authority = log_.authorityOf(job);
    auto lots = heldLots(log_, job, authority);
    const auto policies = std::make_shared<std::map<EventId, std::optional<Policy>>>();
    const auto earlierPolicy = [this, policies](const EventId& id) {
        if (!policies->contains(id)) {
            const auto event = log_.find(id);
            (*policies)[id] = event ? decodeAs<Policy>(*event) : std::nullopt;
        }
        return policies->at(id);
    };
    return {std::move(authority),
            policyIn(log_, this->job(job)).value_or(Policy{}),
            std::move(lots),
            parts_.lists(job, {}),
            parts_.lists(job, PartKind::Cable),
            [this, job](const std::string& serial) { return parts_.listed(job, serial); },
            [this, job](const CableKey& key) { return log_.about(job, subject::ofCable(key)); },
            [this, job](const Place& place) { return parts_.slotAt(job, place); },
            [this, job](const std::string& link) { return signed_.sealsOn(job, link); },
            earlierPolicy};
}

/// The cables whose state an event can change, except through the job's policy, parts list or authority.
std::set<CableKey> Cache::cablesTouchedBy(const JobId& job, const Event& event) {
    if (const auto hold = decodeAs<LotHold>(event)) {
        return parts_.cablesWithLot(job, hold->lot);
    }
    const auto key = subject::cableKeyOf(event.header.subject);
    if (!key) {
        // Even a lot event that cannot be read may decide the order of two others.
        return event.header.subject == subject::lots ? log_.cableKeys(job) : std::set<CableKey>{};
    }
    std::set<CableKey> keys{*key};
    if (const auto part = isPartKey(*key) ? linkFromWork(*key, contextOf(job)) : std::nullopt) {
        for (const auto& seat : parts_.seatsOf(job, part->label)) {
            keys.insert(seat.cableKey);
        }
    }
    return keys;
}

void Cache::update(const JobId& job, std::span<const Event> added, const Authority& before,
                   const PlanRevision* plan) {
    const auto authority = log_.authorityOf(job);
    auto devices = authority.devicesChangedFrom(before);
    std::erase_if(devices, [&](const std::string& it) { return !log_.hasEventsFrom(job, it); });
    std::set<std::string> subjects;
    for (const auto& event : added) {
        prints_.add(event);
        // An event of a device that was cut off can complete the chain that makes its earlier ones trusted.
        if (authority.isCutOff(event.header.device)) {
            devices.insert(event.header.device);
        }
        if (!subject::cableKeyOf(event.header.subject)) {
            subjects.insert(event.header.subject);
        }
    }
    const bool concernsJob = !subjects.empty() || !devices.empty();
    const auto was = concernsJob ? std::optional(contextOf(job)) : std::nullopt;
    const bool partsMayDiffer = subjects.contains(subject::parts) || !devices.empty();
    const auto atHand = plan != nullptr ? PlanAtHand{added.front().id, plan} : PlanAtHand{};
    if ((concernsJob && refreshJob(job, authority, partsMayDiffer, atHand)) || !this->job(job)) {
        return;
    }
    const auto context = contextOf(job);
    std::set<CableKey> cables;
    for (const auto& event : added) {
        cables.merge(cablesTouchedBy(job, event));
    }
    for (const auto& device : devices) {
        cables.merge(log_.cableKeys(job, device));
    }
    const bool lotsMayDiffer = subjects.contains(subject::lots) && added.size() > 1;
    const bool reachesAll =
        !devices.empty() && (context.listsParts || !log_.about(job, subject::lots).empty());
    if (was && (!was->policy.judgesAsDoes(context.policy) || lotsMayDiffer || reachesAll ||
                subjects.contains(subject::parts) || was->listsParts != context.listsParts)) {
        cables.merge(log_.cableKeys(job));
    }
    for (const auto& key : cables) {
        refreshCable(job, key, context);
    }
}

std::optional<Cache::Derived> Cache::deriveJob(const JobId& id, const Authority& authority,
                                               const std::optional<EventId>& cachedPlan,
                                               const std::optional<EventId>& planAtHand) {
    const auto first = log_.find(EventId(id));
    const auto start = first ? decodeAs<JobStart>(*first) : std::nullopt;
    if (!start) {
        return std::nullopt;
    }
    Derived derived;
    const auto plan =
        inForce(log_, id, subject::plan, {PlanRevision::kind, PlanEdit::kind}, authority,
                [&](const EventId& revision) {
                    if (revision == cachedPlan || revision == planAtHand) {
                        return true;
                    }
                    derived.step = cachedPlan ? stepTo(id, *cachedPlan, revision) : std::nullopt;
                    derived.newPlan = derived.step ? std::nullopt : StoredPlan::read(log_, revision);
                    return derived.step || derived.newPlan;
                });
    derived.job = {id,
                   start->name,
                   start->practice,
                   first->header.device,
                   plan.id,
                   policyInForce(log_, id, authority).first,
                   plan.rivals,
                   start->rules,
                   start->continues};
    return derived;
}

void Cache::deriveLinks(const JobId& job, const LinkSource& plan, const JobContext& context,
                        const std::function<void(const LinkRecord&)>& visit, const KnownState& known) {
    auto unplanned = log_.cableKeys(job);
    auto quick = context;
    quick.eventsOf = [&](const CableKey& key) {
        return unplanned.contains(key) ? context.eventsOf(key) : std::vector<Event>{};
    };
    plan([&](const Link& link) {
        auto state = known ? known(link) : std::nullopt;
        visit({link, state ? std::move(*state) : linkState(link, quick)});
        for (const auto& cable : link.cables) {
            unplanned.erase(cable.key);
        }
    });
    for (const auto& key : unplanned) {
        if (const auto record = deriveUnplanned(key, context)) {
            visit(*record);
        }
    }
}

/// A new plan leaves most links as they were, and deriving them all again would keep a scan waiting.
Cache::KnownState Cache::statesOfWorkedLinks(const JobId& job) {
    const auto worked = std::make_shared<std::map<std::string, PackedLink>>();
    for (const auto& key : log_.cableKeys(job)) {
        auto rows =
            sql_.query("SELECT l.link, state, level, signed, l.key FROM cached_cables c JOIN cached_links l "
                       "ON l.job = c.job AND l.key = c.link WHERE c.job = ? AND c.key = ?",
                       job, key);
        if (rows.next()) {
            worked->try_emplace(rows.text(4), rows);
        }
    }
    return [worked](const Link& link) -> std::optional<LinkState> {
        const auto found = worked->find(link.key);
        if (found == worked->end()) {
            return std::nullopt;
        }
        auto was = found->second.unpack();
        return was.link == link ? std::optional(std::move(was.state)) : std::nullopt;
    };
}

/// True if all of the job's links were derived again.
bool Cache::refreshJob(const JobId& id, const Authority& authority, bool partsMayDiffer,
                       const PlanAtHand& atHand, const OnShare& onShare) {
    const auto cached = job(id);
    const bool listedCables = parts_.lists(id, PartKind::Cable);
    if (partsMayDiffer || !cached) {
        parts_.setList(id, listedParts(log_, id, authority));
    }
    const auto policy = policyInForce(log_, id, authority).second;
    const bool planHolds = cached && listedCables == parts_.lists(id, PartKind::Cable) &&
                           policyIn(log_, cached).value_or(Policy{}).outOfScope == policy.outOfScope;
    const auto sound = planHolds ? cached->plan : std::nullopt;
    const auto derived = deriveJob(id, authority, sound, atHand.id);
    if (!derived) {
        return false;
    }
    const auto& now = derived->job;
    sql_.run("INSERT OR REPLACE INTO cached_jobs VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", id, now.name,
             std::int64_t{now.practice ? 1 : 0}, now.root, now.plan, now.policy, now.rivalPlans, now.rules,
             now.continues);
    const auto resigned = signed_.replace(id, signaturesOf(log_, id, policy));
    const bool isAllNew = takePlan(*derived, atHand, planHolds, onShare) && !planHolds;
    if (!isAllNew) {
        refreshSignatures(id, resigned);
    }
    return isAllNew;
}

/// Brings the cached links to the derived job's plan. True if they were all replaced, and not edited or kept.
bool Cache::takePlan(const Derived& derived, const PlanAtHand& atHand, bool keepsStates,
                     const OnShare& onShare) {
    const auto& job = derived.job;
    const auto keepLeftOut = [&](const std::vector<LeftOutRow>& rows) {
        sql_.run("INSERT OR REPLACE INTO cached_left_out VALUES (?, ?)", job.id, Json(rows).dump());
    };
    const auto replace = [&](const LinkSource& links, const std::vector<LeftOutRow>& leftOut) {
        insertLinks(job.id, links, keepsStates ? statesOfWorkedLinks(job.id) : nullptr);
        keepLeftOut(leftOut);
    };
    if (!job.plan) {
        replace([](const auto&) {}, {});
    } else if (job.plan == atHand.id) {
        replace([&](const auto& visit) { std::ranges::for_each(atHand.plan->links, visit); },
                atHand.plan->leftOut);
    } else if (const auto& stored = derived.newPlan) {
        replace([&](const auto& visit) { stored->forEachLink(visit, onShare); }, stored->leftOut());
    } else {
        if (derived.step) {
            takeStep(job.id, *derived.step);
            keepLeftOut(derived.step->edits.back().leftOut);
        }
        return false;
    }
    return true;
}

void Cache::insertLinks(const JobId& job, const LinkSource& plan, const KnownState& known) {
    const Connection::Bulk bulk(sql_);
    ends_.replaceAll(job, [&] {
        for (const std::string table : {"links", "cables", "seats", "flags", "aliases", "tallies"}) {
            sql_.run("DELETE FROM cached_" + table + " WHERE job = ?", job);
        }
        uses_.removeJob(job);
        // Keys are hashes, so they are indexed in one sort at the end. Until then, a table in memory takes
        // the place of `cached_cables`.
        sql_.script("DROP INDEX cached_link_keys; CREATE TEMP TABLE cached_cables (job, key, link, label)");
        std::int64_t ordinal = 0;
        Tally tally;
        std::pair<LinkState, std::string> last; // Most links are in the same state as the one before.
        deriveLinks(
            job, plan, contextOf(job),
            [&](const LinkRecord& record) {
                if (record.state != last.first) {
                    last = {record.state, packedState(record.state)};
                }
                insertLink(job, record, last.second, record.link.planned ? ++ordinal : 0);
                countPlugs(record, 1, tally);
            },
            known);
        tallies_.add(job, tally);
        sql_.script(linkKeyIndex);
        sql_.script("DROP INDEX cached_labels; INSERT OR IGNORE INTO main.cached_cables SELECT * FROM "
                    "temp.cached_cables ORDER BY key; DROP TABLE temp.cached_cables; CREATE INDEX "
                    "cached_labels ON cached_cables (job, label)");
    });
}

void Cache::refreshCable(const JobId& job, const CableKey& key, const JobContext& context) {
    const auto cached = cable(job, key);
    replaceLink(job, cached ? &cached->whole : nullptr,
                cached && cached->whole.link.planned
                    ? LinkRecord{cached->whole.link, linkState(cached->whole.link, context)}
                    : deriveUnplanned(key, context));
}

/// Signatures change only a link's level, so most of its rows stay as they are.
void Cache::refreshSignatures(const JobId& job, const std::set<std::string>& linkKeys) {
    if (linkKeys.empty()) {
        return;
    }
    const Connection::Bulk bulk(sql_);
    const auto context = contextOf(job);
    Tally change;
    forEachLinkOf(job, {linkKeys.begin(), linkKeys.end()}, [&](LinkRecord& record) {
        auto& state = record.state;
        const auto earlierSeals = state.earlierSeals;
        countLevels(record, -1, change);
        takeSignatures(record.link, context, state);
        countLevels(record, 1, change);
        sql_.run("UPDATE cached_links SET level = ?, signed = ? WHERE job = ? AND key = ?",
                 levelColumnOf(state), std::int64_t{state.isSigned ? 1 : 0}, job, record.link.key);
        if (state.earlierSeals != earlierSeals) {
            sql_.run("UPDATE cached_links SET state = ? WHERE job = ? AND key = ?", Blob{packedState(state)},
                     job, record.link.key);
        }
        ends_.setLevel(job, record);
    });
    tallies_.add(job, change);
}

std::optional<LinkRecord> Cache::link(const JobId& job, const std::string& key) {
    auto rows =
        sql_.query("SELECT link, state, level, signed FROM cached_links WHERE job = ? AND key = ?", job, key);
    return rows.next() ? std::optional(linkAt(rows)) : std::nullopt;
}

void Cache::replaceLink(const JobId& job, const LinkRecord* before, const std::optional<LinkRecord>& after) {
    std::int64_t ordinal = 0;
    Tally change;
    if (before != nullptr) {
        ordinal =
            sql_.integer("SELECT ordinal FROM cached_links WHERE job = ? AND key = ?", job, before->link.key);
        removeLink(job, before->link);
        countPlugs(*before, -1, change);
    }
    if (after) {
        insertLink(job, *after, packedState(after->state), ordinal);
        countPlugs(*after, 1, change);
    }
    tallies_.add(job, change);
}

void Cache::removeLink(const JobId& job, const Link& link) {
    sql_.run("DELETE FROM cached_links WHERE job = ? AND key = ?", job, link.key);
    if (!link.planned) {
        sql_.run("DELETE FROM cached_cables WHERE job = ? AND key = ?", job, link.cables.front().key);
    }
    ends_.removeLink(job, link.key);
    parts_.removeLink(job, link.key);
    flags_.removeLink(job, link.key);
    aliases_.removeLink(job, link.key);
    uses_.removeLink(job, link.key);
}

void Cache::insertLink(const JobId& job, const LinkRecord& record, const std::string& state,
                       std::int64_t ordinal) {
    const auto& link = record.link;
    const std::int64_t unplanned = isPartKey(link.cables.front().key) ? -1 : 0;
    sql_.run("INSERT INTO cached_links VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", job, link.key,
             link.planned ? 1 : unplanned, ordinal, std::ssize(link.cables),
             std::int64_t{hasOddEndKeys(link) ? 1 : 0}, levelColumnOf(record.state),
             std::int64_t{record.state.isSigned ? 1 : 0}, Blob{packed(jsonOf(link))}, Blob{state});
    for (const auto& cable : link.cables) {
        sql_.run("INSERT OR IGNORE INTO cached_cables VALUES (?, ?, ?, ?)", job, cable.key, link.key,
                 folded(cable.label));
    }
    ends_.addLink(job, record);
    parts_.addLink(job, record);
    flags_.addLink(job, record);
    aliases_.addLink(job, record);
    uses_.addLink(job, record);
}

std::vector<Job> Cache::jobs() {
    std::vector<Job> all;
    auto rows =
        sql_.query("SELECT id, name, practice, root, plan, policy, rival_plans, rules, continues FROM "
                   "cached_jobs ORDER BY name, id");
    while (rows.next()) {
        all.push_back({JobId(rows.text(0)), rows.text(1), rows.integer(2) != 0, rows.text(3),
                       rows.idOrNull<EventId>(4), rows.idOrNull<EventId>(5),
                       static_cast<int>(rows.integer(6)), static_cast<int>(rows.integer(7)),
                       rows.idOrNull<JobId>(8)});
    }
    return all;
}

std::optional<Job> Cache::job(const JobId& id) {
    const auto all = jobs();
    const auto found = std::ranges::find(all, id, &Job::id);
    return found == all.end() ? std::nullopt : std::optional(*found);
}

std::vector<Job> Cache::twinsOf(const JobId& job) {
    const auto isMostlyIn = [this](const JobId& one, const JobId& other) {
        // Keys are hashes, so the first by key are a fair sample.
        return sql_.integer(
                   "SELECT avg(EXISTS (SELECT 1 FROM cached_cables INDEXED BY cached_labels WHERE job = ? "
                   "AND label = sample.label)) > 0.5 "
                   "FROM (SELECT label FROM cached_cables WHERE job = ? ORDER BY key LIMIT 40) sample",
                   other, one) != 0;
    };
    auto others = jobs();
    const auto own = this->job(job);
    std::erase_if(others, [&](const Job& it) {
        return !own || it.id == job || it.practice != own->practice ||
               !(isMostlyIn(job, it.id) || isMostlyIn(it.id, job));
    });
    return others;
}

std::optional<CableRecord> Cache::cable(const JobId& job, const CableKey& key) {
    auto rows = sql_.query("SELECT l.link, state, level, signed FROM cached_cables c JOIN cached_links l "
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

std::vector<CableRecord> Cache::cablesLabelled(const JobId& job, const std::string& label) {
    std::vector<CableRecord> found;
    auto rows =
        sql_.query("SELECT key FROM cached_cables INDEXED BY cached_labels WHERE job = ? AND label = ?", job,
                   folded(label));
    while (rows.next()) {
        if (auto record = cable(job, CableKey(rows.text(0)))) {
            found.push_back(std::move(*record));
        }
    }
    return found;
}

void Cache::forEachLink(const JobId& job, const std::function<void(const LinkRecord&)>& visit) {
    auto rows = sql_.query(
        "SELECT link, state, level, signed FROM cached_links WHERE job = ? AND planned >= 0 ORDER BY "
        "planned DESC, ordinal, key",
        job);
    while (rows.next()) {
        visit(linkAt(rows));
    }
}

void Cache::forEachLinkOf(const JobId& job, const std::vector<std::string>& keys,
                          const std::function<void(LinkRecord&)>& visit) {
    using Read = std::pair<PackedLink, LinkRecord>;
    constexpr std::size_t batch = 256;
    Pipeline<Read> pipeline(
        batch, [](Read& it) { it.second = it.first.unpack(); }, [&](Read& it) { visit(it.second); });
    for (const auto& key : keys) {
        std::optional<PackedLink> found;
        if (auto row = sql_.query(
                "SELECT link, state, level, signed FROM cached_links WHERE job = ? AND key = ?", job, key);
            row.next()) {
            found.emplace(row);
        }
        if (found) {
            pipeline.add({std::move(*found), {}});
        }
    }
    pipeline.finish();
}

std::string Cache::linkKeyOf(const JobId& job, const CableKey& key) {
    auto row = sql_.query("SELECT link FROM cached_cables WHERE job = ? AND key = ?", job, key);
    return row.next() ? row.text(0) : "";
}

void Cache::forEachLoosePart(const JobId& job, const std::function<void(const LinkRecord&)>& visit) {
    auto rows =
        sql_.query("SELECT link, state, level, signed FROM cached_links WHERE job = ? AND planned = -1", job);
    while (rows.next()) {
        visit(linkAt(rows));
    }
}

std::vector<CableKey> Cache::unplannedCables(const JobId& job) {
    std::vector<CableKey> keys;
    auto rows = sql_.query(
        "SELECT link, state, level, signed FROM cached_links WHERE job = ? AND planned <= 0 ORDER BY "
        "planned DESC, ordinal, key",
        job);
    while (rows.next()) {
        keys.push_back(linkAt(rows).link.cables.front().key);
    }
    return keys;
}

std::vector<CableKey> Cache::cablesOutsidePlan(const JobId& job) {
    auto keys = log_.cableKeys(job);
    auto rows = sql_.query("SELECT key FROM cached_cables WHERE job = ?1 AND link NOT IN "
                           "(SELECT key FROM cached_links WHERE job = ?1 AND planned <= 0)",
                           job);
    while (rows.next()) {
        keys.erase(CableKey(rows.text(0)));
    }
    return {keys.begin(), keys.end()};
}

std::vector<LeftOutRow> Cache::leftOutRows(const JobId& job) {
    auto rows = sql_.query("SELECT rows FROM cached_left_out WHERE job = ?", job);
    return rows.next() ? parsedAs<std::vector<LeftOutRow>>(rows.text(0)) : std::vector<LeftOutRow>{};
}

Totals Cache::totals(const JobId& job) {
    Totals totals{.ends = ends_.progress(job).ends};
    if (auto rows =
            sql_.query("SELECT links, cables, unplanned, events FROM cached_counts WHERE job = ?", job);
        rows.next()) {
        totals = {rows.integer(0),
                  rows.integer(1),
                  rows.integer(2),
                  rows.integer(3),
                  rows.integer(3) - log_.countReceipts(job),
                  totals.ends,
                  log_.countWithheld(job)};
    }
    return totals;
}

bool Cache::isStandingPass(const Event& event) {
    const auto owner = cable(event.job(), subject::cableKeyOf(event.header.subject).value_or(CableKey()));
    return owner && std::ranges::any_of(owner->state().ends, [&](const EndState& end) {
               return std::ranges::count(end.plug.faces(), event.id, &FaceState::inspection) > 0;
           });
}

std::vector<Face> Cache::lookalikes(const JobId& job, const Inspection& inspection) {
    std::vector<Face> faces;
    for (const auto& event : prints_.passesAsOthers(job, inspection)) {
        if (isStandingPass(event)) {
            faces.push_back(decodeAs<Inspection>(event)->face);
        }
    }
    return faces;
}

std::vector<std::pair<Event, Event>> Cache::passedTwice(const JobId& job, const PairTest& isChecked) {
    std::vector<std::pair<Event, Event>> pairs;
    constexpr int most = 200;
    for (const auto& event : prints_.repeats(job, most)) {
        const auto inspection = isStandingPass(event) ? decodeAs<Inspection>(event) : std::nullopt;
        const auto stands = [&](const Event& it) {
            return isStandingPass(it) && !(isChecked && isChecked(event, it));
        };
        if (const auto other = inspection ? prints_.passAsOther(job, *inspection, stands) : std::nullopt) {
            pairs.emplace_back(event, *other);
        }
    }
    return pairs;
}

std::set<CableKey> Cache::cablesWithLookalikes(const JobId& job) {
    const auto cableOf = [](const Event& event) {
        return subject::cableKeyOf(event.header.subject).value_or(CableKey());
    };
    std::set<CableKey> keys;
    for (const auto& event : prints_.repeats(job, std::numeric_limits<int>::max())) {
        const auto inspection = isStandingPass(event) ? decodeAs<Inspection>(event) : std::nullopt;
        for (const auto& other :
             inspection ? prints_.passesAsOthers(job, *inspection) : std::vector<Event>{}) {
            const bool isKnown = keys.contains(cableOf(event)) && keys.contains(cableOf(other));
            if (!isKnown && isStandingPass(other)) {
                keys.insert({cableOf(event), cableOf(other)});
            }
        }
    }
    return keys;
}

} // namespace ferrule::record
