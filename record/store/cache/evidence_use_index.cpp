#include "record/store/cache/evidence_use_index.h"

#include "record/model/crypto.h"
#include "record/store/names.h"

#include <algorithm>

namespace ferrule::record {

void EvidenceUseIndex::clear() {
    sql_.script(R"sql(
DROP TABLE IF EXISTS cached_uses;
-- The key's columns come first, as SQLite 3.40's own check otherwise reports a null that is not there.
CREATE TABLE cached_uses (
    job INTEGER NOT NULL, link TEXT NOT NULL, what BLOB NOT NULL, place BLOB NOT NULL, kind INTEGER NOT NULL,
    PRIMARY KEY (job, link, what, place, kind)) WITHOUT ROWID;
)sql");
}

void EvidenceUseIndex::removeJob(const JobId& job) {
    sql_.run("DELETE FROM cached_uses WHERE job = ?", numberOfName(sql_, job));
}

void EvidenceUseIndex::removeLink(const JobId& job, const std::string& linkKey) {
    sql_.run("DELETE FROM cached_uses WHERE link = ? AND job = ?", linkKey, numberOfName(sql_, job));
}

void EvidenceUseIndex::addLink(const JobId& job, const LinkRecord& record) {
    for (const auto& it : record.state.evidence) {
        sql_.run("INSERT INTO cached_uses VALUES (?, ?, ?, ?, ?)", numberOfName(sql_, job), record.link.key,
                 Blob{fromHex(it.what)}, Blob{fromHex(it.where)}, static_cast<std::int64_t>(it.kind));
    }
}

std::vector<SharedEvidence> EvidenceUseIndex::shared(const JobId& job) {
    std::map<std::string, SharedEvidence> byEvidence;
    auto rows = sql_.query(
        "SELECT what, kind, link FROM cached_uses WHERE job = ?1 AND what IN "
        "(SELECT what FROM cached_uses WHERE job = ?1 GROUP BY what HAVING min(place) < max(place))",
        numberOfName(sql_, job));
    while (rows.next()) {
        auto& evidence = byEvidence[rows.text(0)];
        evidence.kind = static_cast<EvidenceUse::Kind>(rows.integer(1));
        evidence.linkKeys.insert(rows.text(2));
    }
    std::vector<SharedEvidence> all;
    std::ranges::transform(byEvidence, std::back_inserter(all),
                           [](auto& it) { return std::move(it.second); });
    return all;
}

} // namespace ferrule::record
