#include "record/print_index.h"

namespace ferrule::record {

void PrintIndex::rebuild() {
    sql_.script("DROP TABLE IF EXISTS cached_prints; CREATE TABLE cached_prints ("
                "word INTEGER NOT NULL, event INTEGER NOT NULL, PRIMARY KEY (word, event)) WITHOUT ROWID");
    auto rows = sql_.query("SELECT id FROM events WHERE kind = ?", Inspection::kind);
    while (rows.next()) {
        add(*log_.find(rows.text(0)));
    }
}

void PrintIndex::add(const Event& event) {
    const auto inspection = decodeAs<Inspection>(event);
    if (!inspection || inspection->grade.verdict != Verdict::Pass) {
        return;
    }
    for (const std::int64_t word : inspection->grade.fingerprint.indexWords()) {
        sql_.run("INSERT OR IGNORE INTO cached_prints SELECT ?, number FROM events WHERE id = ?", word,
                 event.id);
    }
}

std::vector<Event> PrintIndex::passesOf(const EventId& job, const Fingerprint& print) {
    std::set<EventId> candidates;
    for (const std::int64_t word : print.indexWords()) {
        auto rows = sql_.query(
            "SELECT id FROM cached_prints CROSS JOIN events ON number = event WHERE word = ? AND job = ? "
            "ORDER BY event DESC LIMIT 16",
            word, job);
        while (rows.next()) {
            candidates.insert(rows.text(0));
        }
    }
    std::vector<Event> passes;
    for (const auto& id : candidates) {
        auto event = *log_.find(id);
        if (const auto inspection = decodeAs<Inspection>(event);
            inspection && likenessOf(print, inspection->grade.fingerprint).same == true) {
            passes.push_back(std::move(event));
        }
    }
    return passes;
}

} // namespace ferrule::record
