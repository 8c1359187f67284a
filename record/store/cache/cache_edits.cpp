#include "core/text.h"
#include "record/store/cache/cache.h"
#include "record/store/packing.h"

#include <unordered_map>

// Edits of the plan: making one from a revision, and taking one in without touching the links that it keeps.
namespace ferrule::record {

std::optional<Payload> Cache::editFor(const Job& job, const PlanRevision& revision) {
    const auto& plan = revision.links;
    if (!job.plan) {
        return std::nullopt;
    }
    std::unordered_map<std::string_view, std::size_t> indexByKey;
    for (std::size_t index = 0; index < plan.size(); ++index) {
        indexByKey[plan[index].key] = index;
    }
    std::vector<std::optional<std::size_t>> keptFrom(plan.size());
    std::size_t keptLinks = 0;
    std::size_t keptBytes = 0;
    for (auto rows = sql_.query(
             "SELECT key, ordinal, planned_link FROM cached_links WHERE job = ? AND planned = 1", job.id);
         rows.next();) {
        const auto same = indexByKey.find(rows.text(0));
        if (const auto text = unpacked(rows.text(2));
            same != indexByKey.end() && jsonOf(plan[same->second]) == text) {
            keptFrom[same->second] = rows.integer(1) - 1;
            ++keptLinks;
            keptBytes += text.size();
        }
    }
    // A whole plan needs no other event, which is worth some room.
    constexpr std::size_t leastSaving = std::size_t{64} << 10U;
    if (keptBytes < leastSaving || 2 * keptLinks < plan.size()) {
        return std::nullopt;
    }
    checkUnique(plan);
    return PlanEdit{*job.plan, runsOf(plan, keptFrom), revision.source, revision.leftOut};
}

bool Cache::clashesWithKept(const JobId& job, const Link& link, const std::vector<bool>& isKept) {
    const auto isKeptLink = [&](const std::string& key) {
        const auto ordinal =
            sql_.integer("SELECT ordinal FROM cached_links WHERE job = ? AND key = ?", job, key);
        return ordinal > 0 && isKept.at(ordinal - 1);
    };
    bool clashes = isKeptLink(link.key);
    for (const auto& cable : link.cables) {
        for (auto rows = sql_.query(
                 "SELECT link FROM cached_cables WHERE job = ?1 AND key = ?2 UNION SELECT link FROM "
                 "cached_cables INDEXED BY cached_labels WHERE job = ?1 AND label = ?3",
                 job, cable.key, folded(cable.label));
             rows.next();) {
            clashes = clashes || isKeptLink(rows.text(0));
        }
    }
    return clashes;
}

/// None unless the revision is an edit of the cached plan that is surely sound. Reading it whole then
/// decides.
std::optional<Cache::PlanStep> Cache::stepTo(const JobId& job, const EventId& cachedPlan,
                                             const EventId& revision) {
    auto chain = editsBehind(log_, revision, cachedPlan);
    if (!chain || chain->base != cachedPlan) {
        return std::nullopt;
    }
    PlanStep step{std::move(chain->edits)};
    step.isKept.resize(sql_.integer("SELECT links FROM cached_counts WHERE job = ?", job));
    auto origins = originsAfter(step.isKept.size(), step.edits);
    if (!origins) {
        return std::nullopt;
    }
    step.origins = std::move(*origins);
    std::vector<const Link*> edited;
    for (const auto& origin : step.origins) {
        if (origin.edited != nullptr) {
            edited.push_back(origin.edited);
        } else if (step.isKept[origin.index]) {
            return std::nullopt;
        } else {
            step.isKept[origin.index] = true;
        }
    }
    // The cache has no index of the ends' keys, so it cannot tell whether an odd one stands twice.
    if (std::ranges::any_of(edited, [](const Link* link) { return hasOddEndKeys(*link); }) ||
        sql_.integer("SELECT 1 FROM cached_links INDEXED BY cached_odd_keys WHERE odd_keys AND job = ? AND "
                     "planned = 1",
                     job) != 0) {
        return std::nullopt;
    }
    try {
        UniqueLinks seen;
        std::ranges::for_each(edited, [&](const Link* link) { seen.add(*link); });
    } catch (const Failure&) {
        return std::nullopt;
    }
    if (std::ranges::any_of(edited,
                            [&](const Link* link) { return clashesWithKept(job, *link, step.isKept); })) {
        return std::nullopt;
    }
    return step;
}

void Cache::dropLink(const JobId& job, const LinkRecord& record, Tally& change) {
    removeLink(job, record.link);
    for (const auto& cable : record.link.cables) {
        sql_.run("DELETE FROM cached_cables WHERE job = ? AND key = ?", job, cable.key);
    }
    countPlugs(record, -1, change);
}

/// A run of links is first given its new ordinals as negative ones, so that no later run takes it for its
/// own.
void Cache::renumberKept(const JobId& job, const PlanStep& step) {
    const auto& origins = step.origins;
    for (std::size_t first = 0, end = 0; first < origins.size(); first = end) {
        end = first + 1;
        if (origins[first].edited != nullptr) {
            continue;
        }
        while (end < origins.size() && origins[end].edited == nullptr &&
               origins[end].index == origins[end - 1].index + 1) {
            ++end;
        }
        const auto was = static_cast<std::int64_t>(origins[first].index);
        if (const auto shift = static_cast<std::int64_t>(first) - was; shift != 0) {
            sql_.run("UPDATE cached_links SET ordinal = -(ordinal + ?) WHERE job = ? AND planned = 1 AND "
                     "ordinal BETWEEN ? AND ?",
                     shift, job, was + 1, was + static_cast<std::int64_t>(end - first));
        }
    }
    sql_.run("UPDATE cached_links SET ordinal = -ordinal WHERE job = ? AND planned = 1 AND ordinal < 0", job);
}

void Cache::takeStep(const JobId& job, const PlanStep& step) {
    Tally change;
    std::set<CableKey> dropped;
    for (std::int64_t index = 0; index < std::ssize(step.isKept); ++index) {
        if (step.isKept[index]) {
            continue;
        }
        const auto keys = textsOf(sql_.query(
            "SELECT key FROM cached_links WHERE job = ? AND planned = 1 AND ordinal = ?", job, index + 1));
        const auto record = rowOf(job, keys.at(0)).value().record();
        dropLink(job, record, change);
        std::ranges::transform(record.link.cables, std::inserter(dropped, dropped.end()), &Cable::key);
    }
    renumberKept(job, step);
    const auto context = contextOf(job);
    std::int64_t ordinal = 0;
    for (const auto& origin : step.origins) {
        ++ordinal;
        if (origin.edited == nullptr) {
            continue;
        }
        for (const auto& planned : origin.edited->cables) {
            dropped.erase(planned.key);
            if (const auto stray = cable(job, planned.key)) {
                dropLink(job, stray->whole, change);
            }
        }
        const LinkRecord record{*origin.edited, linkState(*origin.edited, context)};
        insertLink(job, record, packedState(record.state), ordinal);
        countPlugs(record, 1, change);
    }
    tallies_.add(job, change);
    for (const auto& key : dropped) {
        refreshCable(job, key, context); // One that was worked on stays, as a cable outside the plan.
    }
}

} // namespace ferrule::record
