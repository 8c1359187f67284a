#include "core/json_reader.h"
#include "core/text.h"
#include "record/codec/stored_json.h"
#include "record/store/cache/cache.h"

// What is read from the cache.
namespace ferrule::record {
namespace {

const std::string selectLinks = std::string("SELECT ") + LinkRow::columns + " FROM cached_links ";

} // namespace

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
    auto rows = sql_.query(
        selectLinks + "WHERE job = ?1 AND key = (SELECT link FROM cached_cables WHERE job = ?1 AND key = ?2)",
        job, key);
    if (!rows.next()) {
        return std::nullopt;
    }
    CableRecord record{LinkRow(rows).record()};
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
    auto rows = sql_.query(selectLinks + "WHERE job = ? AND planned >= 0 ORDER BY "
                                         "planned DESC, ordinal, key",
                           job);
    while (rows.next()) {
        visit(LinkRow(rows).record());
    }
}

std::optional<LinkRow> Cache::rowOf(const JobId& job, const std::string& linkKey) {
    auto row = sql_.query(selectLinks + "WHERE job = ? AND key = ?", job, linkKey);
    return row.next() ? std::optional(LinkRow(row)) : std::nullopt;
}

std::string Cache::linkKeyOf(const JobId& job, const CableKey& key) {
    auto row = sql_.query("SELECT link FROM cached_cables WHERE job = ? AND key = ?", job, key);
    return row.next() ? row.text(0) : "";
}

void Cache::forEachLoosePart(const JobId& job, const std::function<void(const LinkRecord&)>& visit) {
    auto rows = sql_.query(selectLinks + "WHERE job = ? AND planned = -1", job);
    while (rows.next()) {
        visit(LinkRow(rows).record());
    }
}

std::vector<CableKey> Cache::unplannedCables(const JobId& job) {
    std::vector<CableKey> keys;
    auto rows = sql_.query(selectLinks + "WHERE job = ? AND planned <= 0 ORDER BY "
                                         "planned DESC, ordinal, key",
                           job);
    while (rows.next()) {
        keys.push_back(LinkRow(rows).link().cables.front().key);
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
    if (auto row = sql_.query("SELECT links, cables, unplanned FROM cached_counts WHERE job = ?", job);
        row.next()) {
        totals.links = row.integer(0);
        totals.cables = row.integer(1);
        totals.unplanned = row.integer(2);
    }
    totals.events = log_.digestOf(job).count();
    totals.unsent = totals.events - log_.countReceipts(job);
    totals.withheld = log_.countWithheld(job);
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
