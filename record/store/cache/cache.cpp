#include "record/store/cache/cache.h"

#include "core/json.h"
#include "core/say.h"
#include "core/text.h"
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
-- `planned` is 0 for a stray cable and -1 for a loose part. `level` is 0 for none. The last two are packed JSON.
CREATE TABLE cached_links (
    job TEXT NOT NULL, key TEXT NOT NULL, planned INTEGER NOT NULL, ordinal INTEGER NOT NULL,
    cables INTEGER NOT NULL, odd_keys INTEGER NOT NULL, level INTEGER NOT NULL, signed INTEGER NOT NULL,
    flawless INTEGER NOT NULL, seal BLOB NOT NULL, events_hash BLOB NOT NULL, planned_link BLOB NOT NULL,
    state BLOB NOT NULL);
CREATE INDEX cached_odd_keys ON cached_links (job) WHERE odd_keys;
CREATE INDEX cached_order ON cached_links (job, planned DESC, ordinal, key);
CREATE TABLE cached_cables (
    job TEXT NOT NULL, key TEXT NOT NULL, link TEXT NOT NULL, label TEXT NOT NULL,
    PRIMARY KEY (job, key)) WITHOUT ROWID;
CREATE INDEX cached_labels ON cached_cables (job, label);
CREATE TABLE cached_counts (
    job TEXT PRIMARY KEY, links INTEGER DEFAULT 0, cables INTEGER DEFAULT 0,
    unplanned INTEGER DEFAULT 0) WITHOUT ROWID;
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
    const auto worked = std::make_shared<std::map<std::string, LinkRow>>();
    for (const auto& cableKey : log_.cableKeys(job)) {
        const auto key = linkKeyOf(job, cableKey);
        if (auto row = rowOf(job, key)) {
            worked->try_emplace(key, std::move(*row));
        }
    }
    return [worked](const Link& link) -> std::optional<LinkState> {
        const auto found = worked->find(link.key);
        if (found == worked->end()) {
            return std::nullopt;
        }
        auto was = found->second.record();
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
    const Connection::Bulk bulk(sql_);
    sql_.run("INSERT OR IGNORE INTO cached_counts (job) VALUES (?)", id);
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

void Cache::refreshSignatures(const JobId& job, const SignedIndex::Changes& changes) {
    if (changes.links.empty()) {
        return;
    }
    const auto context = contextOf(job);
    Tally levels;
    for (const auto& [key, seals] : changes.links) {
        const auto row = rowOf(job, key);
        if (!row) {
            continue;
        }
        if (row->brief().isFlawless && !changes.hasEarlierSeals) {
            takeSignaturesOfFlawless(job, *row, seals, context, levels);
            continue;
        }
        const auto before = row->record();
        auto after = before;
        takeSignatures(after.link, context, after.state);
        if (after != before) {
            replaceLink(job, &before, after);
        }
    }
    tallies_.add(job, levels);
}

/// Nearly every link of a site that is signed is flawless, and then only its level can change.
void Cache::takeSignaturesOfFlawless(const JobId& job, const LinkRow& row, std::vector<SignedSeal> seals,
                                     const JobContext& context, Tally& levels) {
    const auto link = row.link();
    std::erase_if(seals, [&](const SignedSeal& it) { return it.seal != row.brief().seal; });
    const bool isSigned = isSignedByAll(link, seals, context);
    const int level = isSigned ? signedLevel : signedLevel - 1;
    sql_.run("UPDATE cached_links SET level = ?, signed = ? WHERE job = ? AND key = ?", std::int64_t{level},
             std::int64_t{isSigned ? 1 : 0}, job, link.key);
    ends_.setLevel(job, link.key, level);
    if (context.policy.isInScope(link)) {
        countLevel(link, row.brief().level.value_or(0), -1, levels);
        countLevel(link, level, 1, levels);
    }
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
    const auto& brief = record.state;
    sql_.run("INSERT INTO cached_links VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", job, link.key,
             link.planned ? 1 : unplanned, ordinal, std::ssize(link.cables),
             std::int64_t{hasOddEndKeys(link) ? 1 : 0}, std::int64_t{brief.level.value_or(0)},
             std::int64_t{brief.isSigned ? 1 : 0}, std::int64_t{brief.isFlawless ? 1 : 0},
             Blob{fromHex(brief.seal)}, Blob{fromHex(brief.eventsHash)}, Blob{packed(jsonOf(link))},
             Blob{state});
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

} // namespace ferrule::record
