#include "record/store/cache/tally_index.h"

namespace ferrule::record {
namespace {

void countFirstLooks(const LinkRecord& record, int each, Tally& tally) {
    for (std::size_t index = 0; index < record.link.cables.size(); ++index) {
        const auto& cable = record.link.cables[index];
        for (const auto& look : record.state.cables[index].firstLooks) {
            // A cable outside the plan counts only if its lot is known, as it is for a part on receipt.
            if (!record.link.planned && look.lot.empty()) {
                continue;
            }
            const auto& end = cable.ends.at(look.end);
            const Circumstances met{nameOf(end.type.connector),
                                    isPartKey(cable.key),
                                    look.lot,
                                    look.scope,
                                    look.device,
                                    end.place.hall,
                                    end.place.cabinet};
            tally[{TallyBy::Lot, look.lot, {}, look.passed ? 1 : 0}] += each;
            tally[{TallyBy::Circumstances, met.text(), {}, look.passed ? 1 : 0}] += each;
        }
    }
}

} // namespace

void countLevel(const Link& link, int level, int each, Tally& tally) {
    for (const auto& cable : link.cables) {
        for (const auto& end : cable.ends) {
            tally[{TallyBy::Level, end.place.hall, end.place.cabinet, level}] += each;
        }
    }
}

void countPlugs(const LinkRecord& record, int each, Tally& tally) {
    countFirstLooks(record, each, tally);
    if (!record.isCounted()) {
        return;
    }
    countLevel(record.link, record.state.level.value_or(0), each, tally);
    for (const auto& cable : record.state.cables) {
        for (const auto& end : cable.ends) {
            const auto& plug = end.plug;
            if (isPassed(plug.status) && plug.seenQuarterHour) {
                tally[{TallyBy::QuarterHour, {}, {}, *plug.seenQuarterHour}] += each;
            }
            if (plug.passedFirstTime) {
                const int passed = *plug.passedFirstTime ? 1 : 0;
                tally[{TallyBy::Scope, plug.firstScope, {}, passed}] += each;
            }
        }
    }
}

void TallyIndex::clear() {
    sql_.script(R"sql(
DROP TABLE IF EXISTS cached_tallies;
CREATE TABLE cached_tallies (
    job TEXT NOT NULL, kind INTEGER NOT NULL, name TEXT NOT NULL, cabinet TEXT NOT NULL, step INTEGER NOT NULL,
    plugs INTEGER NOT NULL, PRIMARY KEY (job, kind, name, cabinet, step)) WITHOUT ROWID;
)sql");
}

void TallyIndex::add(const JobId& job, const Tally& change) {
    for (const auto& [key, plugs] : change) {
        if (plugs != 0) {
            sql_.run("INSERT INTO cached_tallies VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET plugs = "
                     "plugs + excluded.plugs",
                     job, static_cast<std::int64_t>(key.by), key.name, key.cabinet, key.step, plugs);
        }
    }
}

Tally TallyIndex::of(const JobId& job, TallyBy by) {
    Tally tally;
    auto rows = sql_.query(
        "SELECT name, cabinet, step, plugs FROM cached_tallies WHERE job = ? AND kind = ? AND plugs != 0",
        job, static_cast<std::int64_t>(by));
    while (rows.next()) {
        tally[{by, rows.text(0), rows.text(1), rows.integer(2)}] = rows.integer(3);
    }
    return tally;
}

} // namespace ferrule::record
