#pragma once

#include "server/storage/postgres.h"
#include "sync/intake.h"

/// How several servers, the nodes, share one record on PostgreSQL.
///
/// PostgreSQL holds the events in one order. Each node's record.db is only an index of them, from which it
/// serves pages and syncs. The index notes its position: the last event, and the last row of the other
/// tables, that it has taken in. A node compares that with PostgreSQL's before each request, and catches up.
///
/// A node that writes first takes a lock that all nodes share, and catches up under it. So every decision is
/// checked against all that any node has accepted. It then commits to PostgreSQL, and last to its index. If
/// it is killed between the two, it takes its own events back in like any other node's.
///
/// As all nodes take the events in the same order, they number them alike, and a device can go on at one node
/// from where it stopped at another.
///
/// If PostgreSQL no longer has the row at an index's position, it has been restored from an older backup. The
/// node then compares all events, and gives back those that PostgreSQL lacks.
namespace ferrule::server {

constexpr std::chrono::seconds longestWaitToWrite{60};

/// All methods but `isAheadOf` need the store's write transaction. They throw Failure.
class PostgresLog {
public:
    /// `listsFiles` says that the evidence is in a bucket, so that the nodes learn of it from PostgreSQL.
    PostgresLog(const std::string& url, bool listsFiles);

    /// The position of the store. Reading it needs no write transaction.
    [[nodiscard]] static std::string positionOf(record::Store& store);
    /// Makes the next `catchUp` compare everything, for a store that was copied or repaired.
    static void forgetPosition(record::Store& store);

    /// Whether a store at this position has to catch up. Does not wait for a writer.
    [[nodiscard]] bool isAheadOf(const std::string& position);

    void catchUp(record::Store& store);
    /// Catches up, and also compares all events if the two sides do not have the same number.
    void catchUpAndCount(record::Store& store);

    /// Runs `action` on the latest state while no other node can write, and commits what it adds.
    void write(record::Store& store, const sync::StoreAction& action);

    /// Replaces the store's copy of an event with PostgreSQL's. False if that is missing or damaged too.
    bool mend(record::Store& store, const EventId& id);

private:
    struct Position;

    void asOnlyWriter(const std::function<void()>& action);
    void keepEvents(record::Store& store, std::int64_t after,
                    const std::function<bool(std::int64_t number)>& isWanted);
    void keepWithheld(record::Store& store);
    void keepNotes(record::Store& store, const std::map<std::string, std::string>& before);
    /// Returns the number after which PostgreSQL has events that the store lacks.
    std::int64_t giveBack(record::Store& store);

    void takeEvents(record::Store& store, std::int64_t after, std::int64_t through);
    void takeFiles(record::Store& store, const Position& was, const Position& now);
    void takeWithheld(record::Store& store);
    void takeNotes(record::Store& store);

    Postgres sql_;
    Postgres probe_; ///< For `isAheadOf`, as a writer holds the other connection for its whole transaction.
    bool listsFiles_;
};

} // namespace ferrule::server
