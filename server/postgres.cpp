#include "server/postgres.h"

#include "core/text.h"
#include "server/refusal.h"

#include <libpq-fe.h>

#include <array>

namespace ferrule::server {
namespace {

PGconn* connectTo(const std::string& url) {
    // The address comes last, so that it may set any of these otherwise.
    const std::array<const char*, 5> names{"connect_timeout", "client_encoding", "application_name", "dbname",
                                           nullptr};
    const std::array<const char*, 5> values{"10", "UTF8", "ferrule-server", url.c_str(), nullptr};
    return PQconnectdbParams(names.data(), values.data(), 1);
}

} // namespace

Postgres::Postgres(const std::string& url) : connection_(connectTo(url), PQfinish) {
    if (PQstatus(connection_.get()) != CONNECTION_OK) {
        fail();
    }
    PQsetNoticeProcessor(
        connection_.get(), [](void*, const char*) {}, nullptr);
}

void Postgres::fail() const {
    const std::string message = PQerrorMessage(connection_.get());
    throw Refusal(Refusal::Unavailable, "PostgreSQL: " + trimmed(message.substr(0, message.find('\n'))));
}

Postgres::Table Postgres::query(const std::string& sql, const std::vector<std::string_view>& values) {
    constexpr int binary = 1;
    std::vector<const char*> starts;
    std::vector<int> sizes;
    for (const auto value : values) {
        starts.push_back(value.empty() ? "" : value.data());
        sizes.push_back(static_cast<int>(value.size()));
    }
    const std::vector formats(values.size(), binary);
    const auto run = [&] {
        return PQexecParams(connection_.get(), sql.c_str(), static_cast<int>(values.size()), nullptr,
                            starts.data(), sizes.data(), formats.data(), binary);
    };
    std::unique_ptr<PGresult, void (*)(PGresult*)> result(run(), PQclear);
    // With no code from the server, or with one of a broken connection or a shutdown: it may be back by now.
    const char* code = PQresultErrorField(result.get(), PG_DIAG_SQLSTATE);
    const std::string_view kind = code == nullptr ? "08" : code;
    if (PQresultStatus(result.get()) == PGRES_FATAL_ERROR && !inTransaction_ &&
        (kind.starts_with("08") || kind.starts_with("57"))) {
        PQreset(connection_.get());
        result.reset(run());
    }
    if (const auto status = PQresultStatus(result.get());
        status != PGRES_COMMAND_OK && status != PGRES_TUPLES_OK) {
        fail();
    }
    Table table(PQntuples(result.get()));
    for (int row = 0; row < std::ssize(table); ++row) {
        for (int column = 0; column < PQnfields(result.get()); ++column) {
            table[row].emplace_back(PQgetvalue(result.get(), row, column),
                                    PQgetlength(result.get(), row, column));
        }
    }
    return table;
}

void Postgres::transact(const std::function<void()>& action) {
    if (inTransaction_) {
        action();
        return;
    }
    query("BEGIN");
    inTransaction_ = true;
    try {
        query("SET LOCAL synchronous_commit = on");
        action();
        query("COMMIT");
    } catch (...) {
        inTransaction_ = false;
        PQclear(PQexec(connection_.get(), "ROLLBACK"));
        throw;
    }
    inTransaction_ = false;
}

} // namespace ferrule::server
