#pragma once

#include "core/json.h"

#include <filesystem>
#include <mutex>

namespace ferrule::server {

namespace kind {
constexpr const char* account = "account";
constexpr const char* session = "session";
constexpr const char* tries = "tries"; ///< Counts the wrong passwords for a name or from an address.
constexpr const char* token = "token";
constexpr const char* device = "device";
constexpr const char* contact = "contact";
constexpr const char* invitation = "invitation";
constexpr const char* backedUp = "backed_up";
constexpr const char* damaged = "damaged"; ///< Maps a damaged event's ID to its job's ID.
constexpr const char* download = "download";
constexpr const char* setting = "setting";
} // namespace kind

/// The keys of `kind::setting`.
namespace setting {
constexpr const char* server = "server";     ///< The server's public key.
constexpr const char* evidence = "evidence"; ///< The bucket, if there is one.
constexpr const char* givenCertificate = "certificate";
constexpr const char* salt = "salt"; ///< Goes into every stamp. A restored server gets a new one.
constexpr const char* firstOpened = "first_opened_ms";
constexpr const char* backup = "backup";
constexpr const char* restoring = "restoring";
constexpr const char* movedTo = "moved_to";
} // namespace setting

/// What the server knows besides the record, as JSON by kind and key. Any thread may call the methods, which
/// throw Failure.
class Registry {
public:
    static constexpr const char* fileName = "server.db";

    /// Opens the registry on PostgreSQL if `url` is given, and otherwise on SQLite in the folder.
    [[nodiscard]] static std::unique_ptr<Registry> open(const std::filesystem::path& folder,
                                                        const std::string& url);

    Registry() = default;
    Registry(const Registry&) = delete;
    Registry& operator=(const Registry&) = delete;
    virtual ~Registry() = default;

    /// Null if there is no such entry.
    [[nodiscard]] Json get(const std::string& kind, const std::string& key);
    [[nodiscard]] std::map<std::string, Json> all(const std::string& kind);
    void put(const std::string& kind, const std::string& key, const Json& value);
    void remove(const std::string& kind, const std::string& key);

    /// Runs `action` in one transaction, during which no other process can change the registry. Calls may be
    /// nested.
    void together(const std::function<void()>& action);

protected:
    using Pairs = std::vector<std::pair<std::string, std::string>>;

    /// Runs a statement that returns two columns or none, and returns its rows.
    virtual Pairs run(const std::string& sql, const std::vector<std::string_view>& values) = 0;
    virtual void transact(const std::function<void()>& action) = 0;

private:
    [[nodiscard]] std::unique_lock<std::recursive_timed_mutex> takeTurn();

    std::recursive_timed_mutex mutex_;
};

} // namespace ferrule::server
