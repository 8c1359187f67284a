#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

struct pg_conn;

namespace ferrule::server {

/// The little of libpq that the server needs. For one thread at a time. Methods throw Refusal.
class Postgres {
public:
    using Table = std::vector<std::vector<std::string>>;

    explicit Postgres(const std::string& url);

    /// Values go in and come out as they are, which suits text and bytea. Numbers are cast from and to text.
    Table query(const std::string& sql, const std::vector<std::string_view>& values = {});

    /// May be nested.
    void transact(const std::function<void()>& action);

private:
    [[noreturn]] void fail() const;

    std::unique_ptr<pg_conn, void (*)(pg_conn*)> connection_;
    bool inTransaction_ = false;
};

} // namespace ferrule::server
