#pragma once

#include "platform/sockets.h"

#include <chrono>
#include <functional>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

struct pg_conn;
struct pg_result;

namespace ferrule::server {

/// A thin wrapper of one libpq connection, which it opens when needed. Threads take turns, each for a query
/// or a whole transaction. Methods throw Refusal.
///
/// A query fails if the host stays silent for too long. For a few seconds after that every query fails at
/// once, so that the requests which have queued meanwhile do not each wait as long again.
class Postgres {
public:
    using Table = std::vector<std::vector<std::string>>;
    static constexpr std::chrono::seconds usualPatience{10};

    explicit Postgres(std::string url);

    /// Values are passed in binary format, which suits text and bytea. The SQL must cast numbers from and to
    /// text.
    Table query(const std::string& sql, const std::vector<std::string_view>& values = {},
                std::chrono::seconds patience = usualPatience);

    /// For a query that returns one number as text.
    std::int64_t integer(const std::string& sql, const std::vector<std::string_view>& values = {},
                         std::chrono::seconds patience = usualPatience);

    /// Runs `action` in a transaction. A nested call joins the outer transaction.
    void transact(const std::function<void()>& action);

    /// As `transact`, and holds the named lock against all other connections until the transaction ends.
    void exclusively(const std::string& lock, const std::function<void()>& action,
                     std::chrono::seconds patience = usualPatience);

    /// Holds the named lock for as long as the connection lasts. False if another connection keeps it. Call
    /// it again to take the lock back after the connection broke.
    [[nodiscard]] bool tryToHold(const std::string& lock);
    /// As `tryToHold`, but gives PostgreSQL a moment to notice that the last holder was killed.
    [[nodiscard]] bool waitToHold(const std::string& lock);

private:
    using Answer = std::unique_ptr<pg_result, void (*)(pg_result*)>;

    [[nodiscard]] std::unique_lock<std::recursive_timed_mutex> takeTurn();
    void connect();
    /// Null if the connection broke.
    Answer exchange(const std::string& sql, const std::vector<std::string_view>& values,
                    std::chrono::seconds patience);
    /// False if the connection broke.
    bool await(SocketState state, std::chrono::seconds patience);
    void rollBack();
    [[noreturn]] void giveUp();
    [[nodiscard]] std::string lastError() const;

    std::recursive_timed_mutex mutex_;
    std::string url_;
    std::unique_ptr<pg_conn, void (*)(pg_conn*)> connection_;
    std::chrono::steady_clock::time_point nextTry_;
    bool inTransaction_ = false;
};

} // namespace ferrule::server
