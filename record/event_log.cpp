#include "record/event_log.h"

#include <memory>
#include <unordered_set>

namespace ferrule::record {
namespace {

/// From the columns id, header and payload. Signatures were checked on arrival; hashes are cheap enough to
/// check again, so that a flipped bit cannot turn a FAIL into a PASS.
Event eventAt(const Rows& row, EventLog::With with) {
    const auto bytes = row.text(1);
    auto header = parseHeader(bytes);
    Event event{row.text(0)};
    if (header && sha256(bytes) == event.id) {
        event.header = std::move(*header);
        event.payload = with == EventLog::With::Everything ? row.text(2) : "";
        event.damaged =
            with == EventLog::With::Everything && sha256(event.payload) != event.header.payloadHash;
    } else {
        event.damaged = true;
    }
    return event;
}

std::vector<Event> eventsOf(Rows rows, EventLog::With with) {
    std::vector<Event> events;
    while (rows.next()) {
        events.push_back(eventAt(rows, with));
    }
    return events;
}

std::vector<std::string> textsOf(Rows rows) {
    std::vector<std::string> texts;
    while (rows.next()) {
        texts.push_back(rows.text(0));
    }
    return texts;
}

} // namespace

bool EventLog::insert(const Event& event, const SignedEvent& bytes) {
    if (sql_.integer("SELECT 1 FROM events WHERE id = ? AND header = ? AND signature = ? AND payload = ?",
                     event.id, Blob{bytes.header}, Blob{bytes.signature}, Blob{bytes.payload}) != 0) {
        return false;
    }
    const auto& header = event.header;
    sql_.run(
        "INSERT OR REPLACE INTO events (id, job, device, stream, sequence, previous, kind, subject, person, "
        "header, signature, payload) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        event.id, event.job(), header.device, header.stream, header.sequence, header.previous, header.kind,
        header.subject, header.person, Blob{bytes.header}, Blob{bytes.signature}, Blob{bytes.payload});
    return true;
}

std::optional<Event> EventLog::find(const EventId& id) {
    auto rows = sql_.query("SELECT id, header, payload FROM events WHERE id = ?", id);
    return rows.next() ? std::optional(eventAt(rows, With::Everything)) : std::nullopt;
}

std::vector<Event> EventLog::about(const EventId& job, const std::string& subject, With with) {
    const auto* query = with == With::Everything
                            ? "SELECT id, header, payload FROM events WHERE job = ? AND subject = ?"
                            : "SELECT id, header FROM events WHERE job = ? AND subject = ?";
    return eventsOf(sql_.query(query, job, subject), with);
}

std::vector<Event> EventLog::latest(const EventId& job, const std::string& kind, int count) {
    return eventsOf(
        sql_.query("SELECT id, header, payload FROM events NOT INDEXED WHERE job = ? AND kind = ? "
                   "ORDER BY number DESC LIMIT ?",
                   job, kind, count),
        With::Everything);
}

void EventLog::forEach(const EventId& job, const std::function<void(const SignedEvent&)>& visit) {
    auto rows = sql_.query(
        "SELECT header, signature, payload FROM events NOT INDEXED WHERE job = ? ORDER BY number", job);
    while (rows.next()) {
        visit({rows.text(0), rows.text(1), rows.text(2)});
    }
}

// Hops along an index from one value to the next, where DISTINCT would read all of it.
std::vector<EventId> EventLog::jobs() {
    return textsOf(sql_.query(R"sql(
        WITH RECURSIVE hop (id) AS (
            SELECT min(job) FROM events
            UNION ALL SELECT (SELECT min(job) FROM events WHERE job > hop.id) FROM hop WHERE id IS NOT NULL)
        SELECT id FROM hop WHERE id IS NOT NULL)sql"));
}

std::set<std::string> EventLog::cableKeys(const EventId& job, const std::optional<std::string>& device) {
    std::set<std::string> keys;
    for (const auto& name :
         textsOf(device ? sql_.query("SELECT DISTINCT subject FROM events WHERE job = ? AND device = ?", job,
                                     device)
                        : sql_.query("SELECT DISTINCT subject FROM events WHERE job = ?", job))) {
        if (auto key = subject::cableKeyOf(name)) {
            keys.insert(std::move(*key));
        }
    }
    return keys;
}

std::int64_t EventLog::count(const EventId& job) {
    return sql_.integer("SELECT count(*) FROM events WHERE job = ?", job);
}

std::int64_t EventLog::countReceipts(const EventId& job) {
    return sql_.integer("SELECT count(*) FROM receipts WHERE job = ? AND server = (SELECT value FROM notes "
                        "WHERE name = 'server')",
                        job);
}

std::int64_t EventLog::lastNumber() {
    return sql_.integer("SELECT max(number) FROM events");
}

Authority EventLog::authorityOf(const EventId& job) {
    const auto first = find(job);
    if (!first || first->damaged || first->header.job) {
        return {};
    }
    const auto chains = std::make_shared<std::map<EventId, std::unordered_set<EventId>>>();
    const auto inChain = [this, chains](const EventId& event, const EventId& last) {
        const auto [chain, isNew] = chains->try_emplace(last);
        if (isNew) {
            const auto ids = textsOf(sql_.query(R"sql(
                WITH RECURSIVE chain (id) AS (SELECT ? UNION SELECT previous FROM events JOIN chain USING (id))
                SELECT id FROM chain WHERE id IS NOT NULL)sql",
                                                last));
            chain->second.insert(ids.begin(), ids.end());
        }
        return chain->second.contains(event);
    };
    return {first->header.device, about(job, subject::authority), inChain};
}

} // namespace ferrule::record
