#pragma once

#include "core/descriptor.h"
#include "record/sqlite.h"

#include <functional>
#include <memory>

namespace ferrule::record {

/// A data folder's database: its format, its tables and its transactions.
class Database {
public:
    static constexpr const char* fileName = "record.db";

    /// Makes the tables if there are none, and migrates older ones. Refuses, untouched, a newer format or
    /// another program's file.
    explicit Database(const std::filesystem::path& folder);
    Database(const Database&) = delete;
    Database& operator=(const Database&) = delete;
    ~Database();

    [[nodiscard]] Connection& sql() { return *connection_; }

    /// All of `action` is on disk when this returns, or none of it if it throws. May be nested.
    void write(const std::function<void()>& action);

    /// `action` sees one moment of the record, whoever else is writing.
    void read(const std::function<void()>& action);

    /// This device's own notes, which are no part of the record and never travel.
    [[nodiscard]] std::optional<std::string> note(const std::string& name);
    void setNote(const std::string& name, const std::string& value);

private:
    void transact(const char* begin, const std::function<void()>& action);

    Descriptor
        folder_; ///< Locked while writing: SQLite 3.40 can corrupt a WAL that two processes write at once.
    std::unique_ptr<Connection> connection_;
    bool writing_ = false;
};

} // namespace ferrule::record
