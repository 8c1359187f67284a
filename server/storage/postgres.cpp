#include "server/storage/postgres.h"

#include "core/text.h"
#include "server/http/refusal.h"

#include <libpq-fe.h>

#include <array>
#include <thread>

namespace ferrule::server {
namespace {

using Clock = std::chrono::steady_clock;

constexpr const char* silence = "PostgreSQL does not answer";

/// Whether the SQLSTATE means a broken connection or a shutdown, after which reconnecting may help.
bool isCutOff(const PGresult* answer) {
    const char* code = answer == nullptr ? nullptr : PQresultErrorField(answer, PG_DIAG_SQLSTATE);
    const std::string_view kind = code == nullptr ? "08" : code;
    return PQresultStatus(answer) == PGRES_FATAL_ERROR && (kind.starts_with("08") || kind.starts_with("57"));
}

} // namespace

Postgres::Postgres(std::string url) : url_(std::move(url)), connection_(nullptr, PQfinish) {}

std::unique_lock<std::recursive_timed_mutex> Postgres::takeTurn() {
    std::unique_lock turn(mutex_, usualPatience);
    if (!turn) {
        throw Refusal(Refusal::Unavailable, silence);
    }
    return turn;
}

void Postgres::connect() {
    const auto started = Clock::now();
    if (started < nextTry_) {
        throw Refusal(Refusal::Unavailable, silence);
    }
    // The URL comes last, so that it can override the other settings.
    const auto seconds = std::to_string(usualPatience.count());
    const std::array<const char*, 5> names{"connect_timeout", "client_encoding", "application_name", "dbname",
                                           nullptr};
    const std::array<const char*, 5> values{seconds.c_str(), "UTF8", "ferrule-server", url_.c_str(), nullptr};
    connection_.reset(PQconnectdbParams(names.data(), values.data(), 1));
    if (PQstatus(connection_.get()) != CONNECTION_OK) {
        const auto why = lastError();
        connection_.reset();
        // A host that refuses at once costs nobody any time, and is asked again by the next request.
        nextTry_ = Clock::now() + (Clock::now() - started) / 2;
        throw Refusal(Refusal::Unavailable, why);
    }
    PQsetnonblocking(connection_.get(), 1);
    PQsetNoticeProcessor(
        connection_.get(), [](void*, const char*) {}, nullptr);
    // PostgreSQL must soon free the locks of a node that has vanished.
    exchange(R"sql(
        SELECT set_config('tcp_keepalives_idle', '10', false), set_config('tcp_keepalives_interval', '5', false),
            set_config('tcp_keepalives_count', '3', false), set_config('tcp_user_timeout', '25s', false))sql",
             {}, usualPatience);
}

std::string Postgres::lastError() const {
    const std::string message = PQerrorMessage(connection_.get());
    return "PostgreSQL: " + trimmed(message.substr(0, message.find('\n')));
}

void Postgres::giveUp() {
    connection_.reset();
    nextTry_ = Clock::now() + usualPatience / 2;
    throw Refusal(Refusal::Unavailable, silence);
}

bool Postgres::await(SocketState state, std::chrono::seconds patience) {
    if (!awaitSocket(PQsocket(connection_.get()), state, patience)) {
        giveUp();
    }
    return PQconsumeInput(connection_.get()) == 1;
}

Postgres::Answer Postgres::exchange(const std::string& sql, const std::vector<std::string_view>& values,
                                    std::chrono::seconds patience) {
    constexpr int binary = 1;
    std::vector<const char*> starts;
    std::vector<int> sizes;
    for (const auto value : values) {
        starts.push_back(value.empty() ? "" : value.data());
        sizes.push_back(static_cast<int>(value.size()));
    }
    const std::vector formats(values.size(), binary);
    auto* connection = connection_.get();
    bool isUp = PQsendQueryParams(connection, sql.c_str(), static_cast<int>(values.size()), nullptr,
                                  starts.data(), sizes.data(), formats.data(), binary) == 1;
    while (isUp && PQflush(connection) == 1) {
        isUp = await(SocketState::ReadableOrWritable, patience);
    }
    Answer answer(nullptr, PQclear);
    while (isUp) {
        if (PQisBusy(connection) == 1) {
            isUp = await(SocketState::Readable, patience);
        } else if (auto* next = PQgetResult(connection)) {
            answer.reset(next);
        } else {
            return answer;
        }
    }
    return {nullptr, PQclear};
}

Postgres::Table Postgres::query(const std::string& sql, const std::vector<std::string_view>& values,
                                std::chrono::seconds patience) {
    const auto turn = takeTurn();
    auto answer = connection_ ? exchange(sql, values, patience) : Answer(nullptr, PQclear);
    if (isCutOff(answer.get()) && !inTransaction_) {
        connect();
        answer = exchange(sql, values, patience);
    }
    if (const auto status = PQresultStatus(answer.get());
        status != PGRES_COMMAND_OK && status != PGRES_TUPLES_OK) {
        throw Refusal(Refusal::Unavailable, lastError());
    }
    Table table(PQntuples(answer.get()));
    for (int row = 0; row < std::ssize(table); ++row) {
        for (int column = 0; column < PQnfields(answer.get()); ++column) {
            table[row].emplace_back(PQgetvalue(answer.get(), row, column),
                                    PQgetlength(answer.get(), row, column));
        }
    }
    return table;
}

std::int64_t Postgres::integer(const std::string& sql, const std::vector<std::string_view>& values,
                               std::chrono::seconds patience) {
    return std::stoll(query(sql, values, patience).at(0).at(0));
}

void Postgres::rollBack() {
    try {
        if (connection_) {
            exchange("ROLLBACK", {}, usualPatience);
        }
    } catch (const Refusal&) { // The connection is closed then, which rolls back too.
    }
}

void Postgres::transact(const std::function<void()>& action) {
    const auto turn = takeTurn();
    if (inTransaction_) {
        action();
        return;
    }
    // Whatever the database's default, a query must see all that was committed while it waited for a lock.
    query("BEGIN ISOLATION LEVEL READ COMMITTED");
    inTransaction_ = true;
    try {
        // The commit must wait for the disk. If this process hangs, its locks must not be kept for hours.
        query("SELECT set_config('synchronous_commit', 'on', true), "
              "set_config('idle_in_transaction_session_timeout', '10min', true)");
        action();
        query("COMMIT");
    } catch (...) {
        inTransaction_ = false;
        rollBack();
        throw;
    }
    inTransaction_ = false;
}

void Postgres::exclusively(const std::string& lock, const std::function<void()>& action,
                           std::chrono::seconds patience) {
    transact([&] {
        query("SELECT pg_advisory_xact_lock(hashtext($1))", {lock}, patience);
        action();
    });
}

bool Postgres::tryToHold(const std::string& lock) {
    return integer("SELECT pg_try_advisory_lock(hashtext($1))::int::text", {lock}) == 1;
}

bool Postgres::waitToHold(const std::string& lock) {
    constexpr int mostTries = 20;
    for (int tries = 0; tries < mostTries; ++tries) {
        if (tryToHold(lock)) {
            return true;
        }
        std::this_thread::sleep_for(std::chrono::milliseconds(100));
    }
    return false;
}

} // namespace ferrule::server
