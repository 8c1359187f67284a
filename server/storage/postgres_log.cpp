#include "server/storage/postgres_log.h"

#include "core/json.h"
#include "record/store/store.h"

#include <spdlog/spdlog.h>

namespace ferrule::server {

/// How far each table goes. A row's ID or hash stands beside its number, as a restored database gives the
/// same numbers to other rows.
struct PostgresLog::Position {
    std::int64_t event = 0;
    std::string eventId;
    std::int64_t file = 0;
    std::string fileHash;
    std::int64_t note = 0;
    std::int64_t withheld = 0;

    NLOHMANN_DEFINE_TYPE_INTRUSIVE(Position, event, eventId, file, fileHash, note, withheld)

    [[nodiscard]] std::string text() const { return textOf(*this); }

    static Position of(Postgres& sql) {
        const auto row = sql.query(R"sql(
            SELECT coalesce(event.number, 0)::text, event.id, coalesce(file.number, 0)::text, file.hash,
                (SELECT coalesce(max(number), 0)::text FROM ferrule_notes),
                (SELECT count(*)::text FROM ferrule_withheld)
            FROM (SELECT number, id FROM ferrule_events ORDER BY number DESC LIMIT 1) AS event
                FULL JOIN (SELECT number, hash FROM ferrule_files ORDER BY number DESC LIMIT 1) AS file ON true
                RIGHT JOIN (SELECT) AS always ON true)sql")
                             .at(0);
        return {std::stoll(row.at(0)), row.at(1), std::stoll(row.at(2)), row.at(3), std::stoll(row.at(4)),
                std::stoll(row.at(5))};
    }
};

namespace {

constexpr const char* positionValueName = "postgresql_position";
/// The timeout for a query that goes through many events before it answers.
constexpr std::chrono::seconds longPatience{300};

/// The store's local values, such as the column mappings that uploads have taught it, without those that are
/// about the index itself.
std::map<std::string, std::string> notesOf(record::Store& store) {
    auto notes = store.database().localValues();
    std::erase_if(notes, [](const auto& it) {
        return it.first == "cache_version" || it.first.starts_with("postgresql_");
    });
    return notes;
}

/// The number, the job and the ID of the next events on PostgreSQL.
Postgres::Table idsAfter(Postgres& sql, const std::string& number) {
    return sql.query("SELECT number::text, job, id FROM ferrule_events AS it WHERE number > $1::text::bigint "
                     "ORDER BY it.number LIMIT 10000",
                     {number}, longPatience);
}

std::int64_t countWithheldIn(record::Store& store) {
    return store.database().sql().integer("SELECT count(*) FROM withheld");
}

} // namespace

PostgresLog::PostgresLog(const std::string& url, bool listsFiles)
    : sql_(url), probe_(url), listsFiles_(listsFiles) {}

std::string PostgresLog::positionOf(record::Store& store) {
    return store.database().localValue(positionValueName).value_or("");
}

void PostgresLog::forgetPosition(record::Store& store) {
    store.database().setLocalValue(positionValueName, "");
}

bool PostgresLog::isAheadOf(const std::string& position) {
    return Position::of(probe_).text() != position;
}

void PostgresLog::asOnlyWriter(const std::function<void()>& action) {
    sql_.exclusively("ferrule_events", action, longestWaitToWrite);
}

void PostgresLog::keepEvents(record::Store& store, std::int64_t after,
                             const std::function<bool(std::int64_t number)>& isWanted) {
    store.log().forEachAfter(after, -1, [&](const record::StoredEvent& it) {
        if (isWanted(it.number)) {
            // If PostgreSQL has the event already, its copy was damaged, or the store would have taken it in.
            sql_.query("INSERT INTO ferrule_events (id, job, header, signature, payload) "
                       "VALUES ($1, $2, $3, $4, $5) ON CONFLICT (id) DO UPDATE "
                       "SET header = $3, signature = $4, payload = $5",
                       {it.id, it.job, it.bytes.header, it.bytes.signature, it.bytes.payload});
        }
    });
}

void PostgresLog::keepWithheld(record::Store& store) {
    for (auto rows = store.database().sql().query("SELECT id, job, header, signature FROM withheld");
         rows.next();) {
        sql_.query("INSERT INTO ferrule_withheld VALUES ($1, $2, $3, $4) ON CONFLICT DO NOTHING",
                   {rows.text(0), rows.text(1), rows.text(2), rows.text(3)});
    }
}

void PostgresLog::keepNotes(record::Store& store, const std::map<std::string, std::string>& before) {
    for (const auto& [name, value] : notesOf(store)) {
        if (!before.contains(name) || before.at(name) != value) {
            sql_.query("INSERT INTO ferrule_notes (name, value) VALUES ($1, $2) ON CONFLICT (name) DO UPDATE "
                       "SET number = excluded.number, value = excluded.value",
                       {name, value});
        }
    }
}

std::int64_t PostgresLog::giveBack(record::Store& store) {
    std::int64_t known = 0;
    asOnlyWriter([&] {
        // By the store's numbers, as a large site's IDs would not fit into memory.
        std::vector<bool> isThere(static_cast<std::size_t>(store.log().lastNumber()) + 1);
        bool isUnbroken = true;
        for (auto rows = idsAfter(sql_, "0"); !rows.empty(); rows = idsAfter(sql_, rows.back().at(0))) {
            for (const auto& row : rows) {
                const auto own = store.log().numberOf(JobId(row.at(1)), EventId(row.at(2)));
                isThere.at(own) = true;
                isUnbroken = isUnbroken && own > 0;
                if (isUnbroken) {
                    known = std::stoll(row.at(0));
                }
            }
        }
        keepEvents(store, 0, [&](std::int64_t number) -> bool { return !isThere.at(number); });
        if (isUnbroken) {
            known = Position::of(sql_).event;
        }
        keepWithheld(store);
        takeNotes(store);
        keepNotes(store, {});
    });
    return known;
}

void PostgresLog::takeEvents(record::Store& store, std::int64_t after, std::int64_t through) {
    while (after < through) {
        // A step has at most 2,000 events, and ends once it has 16 MB.
        auto rows = sql_.query(R"sql(
            SELECT number::text, header, signature, payload FROM (
                SELECT *, sum(octet_length(payload)) OVER (ORDER BY number) - octet_length(payload) AS before
                FROM (SELECT * FROM ferrule_events WHERE number > $1::text::bigint
                    AND number <= $2::text::bigint ORDER BY number LIMIT 2000) AS next) AS step
            WHERE before < 16000000 ORDER BY step.number)sql",
                               {std::to_string(after), std::to_string(through)});
        after = rows.empty() ? through : std::stoll(rows.back().at(0));
        std::vector<record::SignedEvent> events;
        events.reserve(rows.size());
        for (auto& row : rows) {
            events.push_back({std::move(row.at(1)), std::move(row.at(2)), std::move(row.at(3))});
        }
        for (const auto& why : store.receive(events).refused) {
            spdlog::error("PostgreSQL holds a damaged {}", why);
        }
        store.resumeOwnStreams();
    }
}

void PostgresLog::takeFiles(record::Store& store, const Position& was, const Position& now) {
    auto citations = store.citations();
    auto after = was.file;
    if (sql_.query("SELECT 1 FROM ferrule_files WHERE number = $1::text::bigint AND hash = $2",
                   {std::to_string(was.file), was.fileHash})
            .empty()) {
        // What the store believes does not come from this list, so the whole list is read again.
        after = 0;
        for (const auto& job : store.log().jobs()) {
            for (const auto& hash : citations.in(job, record::Custody::Here)) {
                citations.lost(hash);
            }
        }
    }
    while (after < now.file) {
        const auto rows = sql_.query("SELECT number::text, hash, held::text FROM ferrule_files AS it WHERE "
                                     "number > $1::text::bigint ORDER BY it.number LIMIT 10000",
                                     {std::to_string(after)});
        after = rows.empty() ? now.file : std::stoll(rows.back().at(0));
        for (const auto& row : rows) {
            if (row.at(2) == "true") {
                citations.arrived(row.at(1));
            } else {
                citations.lost(row.at(1));
            }
        }
    }
}

void PostgresLog::takeWithheld(record::Store& store) {
    std::map<JobId, std::vector<record::SignedEvent>> byJob;
    for (const auto& row : sql_.query("SELECT job, header, signature FROM ferrule_withheld")) {
        byJob[JobId(row.at(0))].push_back({row.at(1), row.at(2)});
    }
    for (const auto& [job, events] : byJob) {
        store.receiveWithheld(job, events);
    }
}

void PostgresLog::takeNotes(record::Store& store) {
    for (const auto& row : sql_.query("SELECT name, value FROM ferrule_notes")) {
        store.database().setLocalValue(row.at(0), row.at(1));
    }
}

void PostgresLog::catchUp(record::Store& store) {
    const auto saved = positionOf(store);
    auto now = Position::of(sql_);
    if (now.text() == saved) {
        return;
    }
    auto was = saved.empty() ? Position{} : Json::parse(saved).get<Position>();
    const bool isLost = was.event > 0 &&
                        sql_.query("SELECT 1 FROM ferrule_events WHERE number = $1::text::bigint AND id = $2",
                                   {std::to_string(was.event), was.eventId})
                            .empty();
    if (isLost) {
        spdlog::warn("PostgreSQL has lost events that this server had from it; they are being put back");
    }
    if (isLost || (saved.empty() && store.log().lastNumber() > 0)) {
        was = {.event = giveBack(store)};
        now = Position::of(sql_);
    }
    takeEvents(store, was.event, now.event);
    if (listsFiles_) {
        takeFiles(store, was, now);
    }
    if (was.withheld != now.withheld) {
        takeWithheld(store);
    }
    if (was.note != now.note) {
        takeNotes(store);
    }
    store.database().setLocalValue(positionValueName, now.text());
}

void PostgresLog::catchUpAndCount(record::Store& store) {
    catchUp(store);
    std::int64_t own = 0;
    for (const auto& job : store.log().jobs()) {
        own += store.cache().totals(job).events;
    }
    const auto through = Json::parse(positionOf(store)).get<Position>().event;
    if (own != sql_.integer("SELECT count(*)::text FROM ferrule_events WHERE number <= $1::text::bigint",
                            {std::to_string(through)}, longPatience)) {
        forgetPosition(store);
        catchUp(store);
    }
}

void PostgresLog::write(record::Store& store, const sync::StoreAction& action) {
    catchUp(store); // Most of the catching up need not keep the other nodes waiting.
    asOnlyWriter([&] {
        catchUp(store);
        const auto events = store.log().lastNumber();
        const auto withheld = countWithheldIn(store);
        const auto notes = notesOf(store);
        action(store);
        keepEvents(store, events, [](std::int64_t) { return true; });
        if (countWithheldIn(store) != withheld) {
            keepWithheld(store);
        }
        keepNotes(store, notes);
        // Files are listed under another lock, so there may be rows that the store has not seen.
        const auto was = Json::parse(positionOf(store)).get<Position>();
        auto now = Position::of(sql_);
        now.file = was.file;
        now.fileHash = was.fileHash;
        if (now.text() != was.text()) {
            store.database().setLocalValue(positionValueName, now.text());
        }
    });
}

bool PostgresLog::mend(record::Store& store, const EventId& id) {
    std::vector<record::SignedEvent> events;
    for (const auto& row :
         sql_.query("SELECT header, signature, payload FROM ferrule_events WHERE id = $1", {id})) {
        events.push_back({row.at(0), row.at(1), row.at(2)});
    }
    return !events.empty() && store.receive(events).refused.empty();
}

} // namespace ferrule::server
