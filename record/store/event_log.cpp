#include "record/store/event_log.h"

#include "record/store/names.h"
#include "record/store/packing.h"
#include "record/store/receipts.h"

namespace ferrule::record {
namespace {

/// Signatures were checked on arrival; hashes are cheap enough to check again, so that a flipped bit cannot
/// turn a FAIL into a PASS.
Event eventWithHeader(std::string id, std::string_view bytes) {
    auto header = parseHeader(bytes);
    Event event{EventId(std::move(id))};
    if (header && sha256(bytes) == event.id) {
        event.header = std::move(*header);
    } else {
        event.damaged = true;
    }
    return event;
}

/// Reads an event from the columns id, header and payload.
Event eventAt(const Rows& row, EventLog::With with) {
    auto event = eventWithHeader(row.hash(0), unpacked(row.text(1)));
    if (!event.damaged && with == EventLog::With::Everything) {
        event.payload = unpacked(row.text(2));
        event.damaged = sha256(event.payload) != event.header.payloadHash;
    }
    return event;
}

/// Reads the columns header, signature and payload, starting at `first`.
SignedEvent bytesAt(const Rows& row, int first) {
    return {unpacked(row.text(first)), row.text(first + 1), unpacked(row.text(first + 2))};
}

std::vector<Event> eventsOf(Rows rows, EventLog::With with) {
    std::vector<Event> events;
    while (rows.next()) {
        events.push_back(eventAt(rows, with));
    }
    return events;
}

} // namespace

std::int64_t EventLog::numberFor(std::string_view name) {
    return numberOfName(sql_, name);
}

bool EventLog::holds(const EventId& id, const SignedEvent& bytes) {
    auto row = sql_.query("SELECT header, signature, payload FROM events WHERE id = ?", Hash{id});
    if (!row.next() || unpacked(row.text(0)) != bytes.header || row.text(1) != bytes.signature) {
        return false;
    }
    const auto header = parseHeader(bytes.header);
    return header && sha256(unpacked(row.text(2))) == header->payloadHash;
}

bool EventLog::isDamaged(const EventId& id) {
    auto row = sql_.query("SELECT id, header, payload FROM events WHERE id = ?", Hash{id});
    if (!row.next()) {
        return false;
    }
    const auto event = eventAt(row, With::HeaderOnly);
    return event.damaged || hashOfUnpacked(row.text(2)) != event.header.payloadHash;
}

bool EventLog::has(const EventId& id) {
    return sql_.integer("SELECT 1 FROM events WHERE id = ?", Hash{id}) != 0;
}

bool EventLog::insert(const Event& event, const SignedEvent& bytes, Digests digests) {
    const auto number = sql_.integer("SELECT number FROM events WHERE id = ?", Hash{event.id});
    if (number == 0) {
        sql_.run("DELETE FROM withheld WHERE id = ?", event.id);
    } else if (holds(event.id, bytes)) {
        return false;
    } else {
        sql_.run("DELETE FROM events WHERE number = ?", number);
    }
    if (number == 0 && digests == Digests::Update) {
        auto digest = digestOf(event.job());
        digest.add(event.id);
        sql_.run("INSERT OR REPLACE INTO digests VALUES (?, ?)", event.job(), digest.text());
    }
    const auto& header = event.header;
    sql_.run("INSERT INTO events (number, id, job, device, stream, sequence, kind, subject, person, "
             "header, signature, payload) VALUES (nullif(?, 0), ?, ?, ?, ?, ?, ?, ?, nullif(?, 0), ?, ?, ?)",
             number, Hash{event.id}, keepName(sql_, event.job()), keepName(sql_, header.device),
             keepName(sql_, header.stream), header.sequence, header.kind, header.subject,
             header.person ? keepName(sql_, *header.person) : 0, Blob{packed(bytes.header)},
             Blob{bytes.signature}, Blob{packed(event.payload)});
    return true;
}

bool EventLog::isFiledRightly(std::int64_t number, const Event& event) {
    const auto& header = event.header;
    return sql_.integer("SELECT 1 FROM events WHERE number = ? AND (+id, +job, device, stream, sequence, "
                        "kind, subject, coalesce(person, -1)) = (?, ?, ?, ?, ?, ?, ?, ?)",
                        number, Hash{event.id}, numberFor(event.job()), numberFor(header.device),
                        numberFor(header.stream), header.sequence, header.kind, header.subject,
                        header.person ? numberFor(*header.person) : -1) != 0;
}

bool EventLog::insertWithheld(const Event& event, const SignedEvent& bytes) {
    if (headerOf(event.id)) {
        return false;
    }
    sql_.run("INSERT INTO withheld VALUES (?, ?, ?, ?, ?, ?)", event.id, event.job(), event.header.subject,
             event.header.previous, Blob{bytes.header}, Blob{bytes.signature});
    return true;
}

std::vector<Event> EventLog::withheldAbout(const JobId& job, const std::string& subject) {
    std::vector<Event> events;
    for (auto rows =
             sql_.query("SELECT id, header FROM withheld WHERE job = ? AND subject = ?", job, subject);
         rows.next();) {
        events.push_back(eventWithHeader(rows.text(0), rows.text(1)));
    }
    return events;
}

void EventLog::forEachWithheld(const JobId& job, const std::function<void(const SignedEvent&)>& visit) {
    for (auto rows = sql_.query("SELECT header, signature FROM withheld WHERE job = ?", job); rows.next();) {
        visit({rows.text(0), rows.text(1)});
    }
}

std::int64_t EventLog::countWithheld(const JobId& job) {
    return sql_.integer("SELECT count(*) FROM withheld WHERE job = ?", job);
}

std::map<std::string, std::int64_t> EventLog::countWithheldBySubject(const JobId& job) {
    std::map<std::string, std::int64_t> counts;
    for (auto rows = sql_.query("SELECT subject, count(*) FROM withheld WHERE job = ? GROUP BY subject", job);
         rows.next();) {
        counts[rows.text(0)] = rows.integer(1);
    }
    return counts;
}

std::optional<EventHeader> EventLog::headerOf(const EventId& id) {
    if (auto row = sql_.query("SELECT id, header FROM events WHERE id = ?", Hash{id}); row.next()) {
        return eventAt(row, With::HeaderOnly).header;
    }
    auto row = sql_.query("SELECT header FROM withheld WHERE id = ?", id);
    return row.next() ? std::optional(eventWithHeader(id, row.text(0)).header) : std::nullopt;
}

std::int64_t EventLog::numberOf(const JobId& job, const EventId& id) {
    return sql_.integer("SELECT number FROM events WHERE id = ? AND +job = ?", Hash{id}, numberFor(job));
}

std::optional<EventId> EventLog::idAt(const JobId& job, std::int64_t number) {
    auto row = sql_.query("SELECT id FROM events WHERE number = ? AND +job = ?", number, numberFor(job));
    return row.next() ? std::optional(EventId(row.hash(0))) : std::nullopt;
}

std::vector<NumberedId> EventLog::after(const JobId& job, std::int64_t number, std::int64_t most) {
    std::vector<NumberedId> found;
    auto rows = sql_.query(
        "SELECT number, id FROM events NOT INDEXED WHERE number > ? AND job = ? ORDER BY number LIMIT ?",
        number, numberFor(job), most);
    while (rows.next()) {
        found.push_back({rows.integer(0), EventId(rows.hash(1))});
    }
    return found;
}

std::optional<EventSlice> EventLog::slice(const JobId& job, const EventId& id, std::int64_t offset,
                                          std::int64_t most) {
    auto row = sql_.query("SELECT header, signature, payload FROM events WHERE id = ? AND +job = ?", Hash{id},
                          numberFor(job));
    if (!row.next()) {
        return std::nullopt;
    }
    const auto payload = row.text(2);
    return EventSlice{{unpacked(row.text(0)), row.text(1), unpackedPart(payload, offset, most)},
                      static_cast<std::int64_t>(unpackedSize(payload))};
}

Digest EventLog::digestOf(const JobId& job) {
    auto rows = sql_.query("SELECT digest FROM digests WHERE job = ?", job);
    return rows.next() ? Digest(rows.text(0)) : Digest();
}

void EventLog::rebuildDigests() {
    std::map<JobId, Digest> digests;
    for (auto rows = sql_.query("SELECT name, id FROM events CROSS JOIN names ON names.number = job");
         rows.next();) {
        digests[JobId(rows.text(0))].add(rows.hash(1));
    }
    sql_.run("DELETE FROM digests");
    for (const auto& [job, digest] : digests) {
        sql_.run("INSERT INTO digests VALUES (?, ?)", job, digest.text());
    }
}

void EventLog::forEachHeaderFrom(const JobId& job, const std::string& device,
                                 const std::function<void(const Event&)>& visit) {
    auto rows =
        sql_.query("SELECT id, header FROM events WHERE job = ? AND device = ? ORDER BY stream, sequence",
                   numberFor(job), numberFor(device));
    while (rows.next()) {
        visit(eventAt(rows, With::HeaderOnly));
    }
}

std::vector<EventId> EventLog::lastFrom(const JobId& job, const std::string& device) {
    std::set<EventId> last;
    forEachHeaderFrom(job, device, [&](const Event& event) {
        last.erase(event.header.previous.value_or(EventId()));
        last.insert(event.id);
    });
    return {last.begin(), last.end()};
}

// Each stream is found by one look into the index. Grouping by stream would read the entry of every event.
std::vector<EventLog::StreamEnd> EventLog::streamEnds(const JobId& job) {
    std::vector<StreamEnd> ends;
    for (std::int64_t device = 0, stream = 0;;) {
        auto next =
            sql_.query("SELECT device, stream FROM events WHERE job = ? AND (device, stream) >= (?, ?) "
                       "ORDER BY device, stream LIMIT 1",
                       numberFor(job), device, stream + 1);
        if (!next.next()) {
            return ends;
        }
        device = next.integer(0);
        stream = next.integer(1);
        auto last = sql_.query(
            "SELECT id, number FROM events WHERE (job, device, stream) = (?1, ?2, ?3) AND sequence = "
            "(SELECT max(sequence) FROM events WHERE (job, device, stream) = (?1, ?2, ?3))",
            numberFor(job), device, stream);
        while (last.next()) {
            ends.push_back({device, EventId(last.hash(0)), last.integer(1)});
        }
    }
}

std::vector<EventId> EventLog::lastOfEachStream(const JobId& job) {
    std::vector<EventId> ids;
    std::ranges::transform(streamEnds(job), std::back_inserter(ids), &StreamEnd::event);
    std::ranges::sort(ids);
    return ids;
}

std::vector<Event> EventLog::lastWorkFrom(const JobId& job, const std::string& device) {
    std::vector<Event> events;
    for (auto streams = sql_.query("SELECT DISTINCT stream FROM events WHERE job = ? AND device = ?",
                                   numberFor(job), numberFor(device));
         streams.next();) {
        if (auto row = sql_.query("SELECT id, header FROM events WHERE (job, device, stream) = (?, ?, ?) AND "
                                  "+subject NOT IN ('people', 'credentials') ORDER BY sequence DESC LIMIT 1",
                                  numberFor(job), numberFor(device), streams.integer(0));
            row.next()) {
            events.push_back(eventAt(row, With::HeaderOnly));
        }
    }
    return events;
}

std::vector<Event> EventLog::latestOfEachDevice(const JobId& job) {
    std::map<std::int64_t, std::int64_t> numbersByDevice;
    for (const auto& end : streamEnds(job)) {
        numbersByDevice[end.device] = std::max(numbersByDevice[end.device], end.number);
    }
    std::vector<Event> events;
    for (const auto& entry : numbersByDevice) {
        if (auto row = sql_.query("SELECT id, header FROM events WHERE number = ?", entry.second);
            row.next()) {
            events.push_back(eventAt(row, With::HeaderOnly));
        }
    }
    return events;
}

bool EventLog::hasEventsFrom(const JobId& job, const std::string& device) {
    return sql_.integer("SELECT 1 FROM events WHERE job = ? AND device = ? LIMIT 1", numberFor(job),
                        numberFor(device)) != 0;
}

std::optional<Event> EventLog::find(const EventId& id) {
    auto rows = sql_.query("SELECT id, header, payload FROM events WHERE id = ?", Hash{id});
    return rows.next() ? std::optional(eventAt(rows, With::Everything)) : std::nullopt;
}

std::vector<Event> EventLog::about(const JobId& job, const std::string& subject, With with) {
    const auto* query = with == With::Everything
                            ? "SELECT id, header, payload FROM events WHERE job = ? AND subject = ?"
                            : "SELECT id, header FROM events WHERE job = ? AND subject = ?";
    return eventsOf(sql_.query(query, numberFor(job), subject), with);
}

std::vector<Event> EventLog::latest(const JobId& job, const std::string& kind, int count) {
    return eventsOf(
        sql_.query("SELECT id, header, payload FROM events NOT INDEXED WHERE job = ? AND kind = ? "
                   "ORDER BY number DESC LIMIT ?",
                   numberFor(job), kind, count),
        With::Everything);
}

void EventLog::forEach(const JobId& job, const std::function<void(const SignedEvent&)>& visit) {
    auto rows =
        sql_.query("SELECT header, signature, payload FROM events NOT INDEXED WHERE job = ? ORDER BY number",
                   numberFor(job));
    while (rows.next()) {
        visit(bytesAt(rows, 0));
    }
}

void EventLog::forEachAfter(std::int64_t number, std::int64_t most,
                            const std::function<void(const StoredEvent&)>& visit) {
    auto rows = sql_.query(
        "SELECT number, id, (SELECT name FROM names WHERE number = job), header, signature, payload "
        "FROM events WHERE number > ? ORDER BY number LIMIT ?",
        number, most);
    while (rows.next()) {
        visit({rows.integer(0), EventId(rows.hash(1)), JobId(rows.text(2)), bytesAt(rows, 3)});
    }
}

std::vector<JobId> EventLog::jobs() {
    return textsOf<JobId>(sql_.query(
        "SELECT name FROM names WHERE EXISTS (SELECT 1 FROM events WHERE job = names.number) ORDER BY name"));
}

std::set<CableKey> EventLog::cableKeys(const JobId& job, const std::optional<std::string>& device) {
    std::set<CableKey> keys;
    for (const auto& name :
         textsOf(device ? sql_.query("SELECT DISTINCT subject FROM events WHERE job = ? AND device = ?",
                                     numberFor(job), numberFor(*device))
                        : sql_.query("SELECT DISTINCT subject FROM events WHERE job = ?", numberFor(job)))) {
        if (auto key = subject::cableKeyOf(name)) {
            keys.insert(std::move(*key));
        }
    }
    return keys;
}

std::int64_t EventLog::count(const JobId& job) {
    return sql_.integer("SELECT count(*) FROM events WHERE job = ?", numberFor(job));
}

std::int64_t EventLog::countReceipts(const JobId& job) {
    auto server = sql_.query("SELECT value FROM notes WHERE name = ?", Receipts::serverValueName);
    return server.next() ? Receipts(sql_, job, server.text(0)).count() : 0;
}

std::int64_t EventLog::lastNumber() {
    return sql_.integer("SELECT max(number) FROM events");
}

Authority EventLog::authorityOf(const JobId& job) {
    const auto first = find(EventId(job));
    if (!first || first->damaged || first->header.job) {
        return {};
    }
    return {
        first->header.device, about(job, subject::authority),
        [this](const EventId& event, const EventId& last) { return chainUpTo(last).ids.contains(event); }};
}

const EventLog::Chain& EventLog::chainUpTo(const EventId& last) {
    auto& chain = chains_[last];
    if (chain.ids.empty() || (chain.breaksAt && headerOf(*chain.breaksAt))) {
        chain = {};
        auto first = last;
        for (std::optional id = last; id && chain.ids.insert(*id).second;
             id = headerOf(*id).value_or(EventHeader{}).previous) {
            first = *id;
        }
        chain.breaksAt = headerOf(first) ? std::nullopt : std::optional(first);
    }
    return chain;
}

} // namespace ferrule::record
