#pragma once

#include "core/id.h"

#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

struct sqlite3;
struct sqlite3_stmt;

/// The little of SQLite that the store needs. Every failure is a Failure that names the file.
/// Queries, but not tables or indexes, may use the function folded().
namespace ferrule::record {

struct Blob {
    std::string_view bytes;
};

/// A hash in hex, which is stored as its bytes. Any other text is stored as it is, and so equals no hash.
struct Hash {
    std::string_view hex;
};

class Connection;

/// The rows of one query.
class Rows {
public:
    Rows(const Connection& connection, sqlite3_stmt* statement)
        : connection_(connection), statement_(statement) {}
    Rows(const Rows&) = delete;
    Rows& operator=(const Rows&) = delete;
    Rows(Rows&& other) noexcept;
    ~Rows();

    /// Moves to the next row, if there is one.
    bool next();
    [[nodiscard]] std::string text(int column) const;
    [[nodiscard]] std::optional<std::string> textOrNull(int column) const;
    [[nodiscard]] std::int64_t integer(int column) const;
    /// Reads what was stored as a `Hash`. Empty for null.
    [[nodiscard]] std::string hash(int column) const;

    template <typename AnId>
    [[nodiscard]] std::optional<AnId> idOrNull(int column) const {
        return std::optional<AnId>(textOrNull(column));
    }

private:
    friend class Connection;
    template <typename... Values>
    void bindAll(const Values&... values) {
        [[maybe_unused]] int index = 0;
        (bind(++index, values), ...);
    }
    void bind(int index, std::string_view text);
    void bind(int index, const std::string& text) { bind(index, std::string_view(text)); }
    void bind(int index, const char* text) { bind(index, std::string_view(text)); }
    void bind(int index, const std::optional<std::string>& text);
    template <typename Kind>
    void bind(int index, const std::optional<Id<Kind>>& id) {
        if (id) {
            bind(index, std::string_view(*id));
        } else {
            bind(index, std::optional<std::string>());
        }
    }
    void bind(int index, std::int64_t number);
    void bind(int index, Blob blob);
    void bind(int index, Hash hash);

    const Connection& connection_;
    sqlite3_stmt* statement_;
    bool copiesValues_ = true; ///< False where the bound values outlive the query.
};

/// The first column of each row.
template <typename Text = std::string>
[[nodiscard]] std::vector<Text> textsOf(Rows rows) {
    std::vector<Text> texts;
    while (rows.next()) {
        texts.emplace_back(rows.text(0));
    }
    return texts;
}

/// For one thread at a time.
class Connection {
public:
    /// While it lives, more pages stay in memory, so that going through a whole job does not read or write
    /// each many times.
    class Bulk {
    public:
        explicit Bulk(Connection& connection);
        Bulk(const Bulk&) = delete;
        Bulk& operator=(const Bulk&) = delete;
        ~Bulk();

    private:
        Connection& connection_;
    };

    enum class Access {
        ReadAndWrite,
        Read, ///< Changes nothing on disk, and so works when the disk is full.
    };

    explicit Connection(std::filesystem::path file, Access access = Access::ReadAndWrite);
    Connection(const Connection&) = delete;
    Connection& operator=(const Connection&) = delete;
    ~Connection();

    /// No query may be under way.
    void reopen(Access access);

    /// Keeps closing from merging the write-ahead log into the database, which would drop all of the log that
    /// lies behind a damaged frame.
    void keepLogOnClose();

    /// Makes the running statements fail. May be called from any thread.
    void interrupt();

    /// Called, in the place of throwing Failure, when SQLite finds the file damaged. It must throw.
    std::function<void(const std::string& cause)> onDamage;

    /// Several statements without parameters.
    void script(const std::string& sql);

    /// Values are always bound, never spliced into the text.
    template <typename... Values>
    [[nodiscard]] Rows query(const std::string& sql, const Values&... values) {
        Rows rows(*this, prepared(sql));
        rows.bindAll(values...);
        return rows;
    }

    [[nodiscard]] Rows queryWith(const std::string& sql, std::span<const std::string_view> texts);

    /// Commits after `action`, or rolls back if it throws.
    void transact(const char* begin, const std::function<void()>& action);

    template <typename... Values>
    void run(const std::string& sql, const Values&... values) {
        Rows rows(*this, prepared(sql));
        rows.copiesValues_ = false;
        rows.bindAll(values...);
        rows.next();
    }

    /// The first column of the first row; 0 if there is none.
    template <typename... Values>
    [[nodiscard]] std::int64_t integer(const std::string& sql, const Values&... values) {
        auto rows = query(sql, values...);
        return rows.next() ? rows.integer(0) : 0;
    }

    [[nodiscard]] bool inTransaction() const;
    void rollBack() noexcept;
    void check(int status) const;

private:
    void open(Access access);
    void close();
    sqlite3_stmt* prepared(const std::string& sql);

    std::filesystem::path file_;
    sqlite3* handle_ = nullptr;
    int bulks_ = 0;
    std::multimap<std::string, sqlite3_stmt*> statements_;
};

} // namespace ferrule::record
