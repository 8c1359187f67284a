#include "server/accounts/accounts.h"

#include "core/dates.h"
#include "core/say.h"
#include "core/text.h"
#include "platform/clock.h"
#include "record/model/crypto.h"
#include "server/http/refusal.h"
#include "workflow/queries/face_target.h"

namespace ferrule::server {
namespace {

using namespace std::chrono_literals;

constexpr std::size_t shortestPassword = 10;
constexpr auto sessionLife = 12h;

std::string hashOfNew(const std::string& password) {
    const auto bare = trimmed(password);
    if (bare.size() < shortestPassword || bare.size() > longestName) {
        throw Failure(say("a password has {} to {} characters", shortestPassword, longestName));
    }
    return record::hashPin(bare);
}

Account accountIn(const Json& entry) {
    return {entry.at("name"), entry.at("roles")};
}

/// How long the next try still has to wait, after `free` wrong ones that cost nothing.
std::chrono::milliseconds waitAfter(const Json& tries, int free) {
    constexpr int mostDoublings = 8;
    const int wrong = tries.at("wrong");
    if (wrong < free) {
        return 0ms;
    }
    return 4s * (1 << std::min(wrong - free, mostDoublings)) -
           std::chrono::milliseconds(unixMsNow() - tries.at("last_ms").get<std::int64_t>());
}

} // namespace

Role Account::roleIn(const std::string& job) const {
    const auto in = [this](const std::string& it) { return roles.contains(it) ? roles.at(it) : Role::None; };
    return std::max(in(job), in(allJobs));
}

std::vector<Account> Accounts::all() {
    std::vector<Account> accounts;
    for (const auto& entry : registry_.all(kind::account)) {
        accounts.push_back(accountIn(entry.second));
    }
    return accounts;
}

std::optional<Account> Accounts::find(const std::string& name) {
    const auto entry = registry_.get(kind::account, keyOf(name));
    return entry.is_null() ? std::nullopt : std::optional(accountIn(entry));
}

void Accounts::keepAnAdministrator(const std::function<void()>& action) {
    const auto hasOne = [this] {
        return std::ranges::any_of(all(),
                                   [](const Account& it) { return it.roleIn(allJobs) == Role::Admin; });
    };
    registry_.together([&] {
        const bool hadOne = hasOne();
        action();
        if (hadOne && !hasOne()) {
            throw Refusal(Refusal::Conflict, say("the server would have no administrator left"));
        }
    });
}

/// The registry's key for a name, in any letter case. "Éva" and "éva" may be stored as separate accounts, so
/// a spelling that has its own account wins.
std::string Accounts::keyOf(const std::string& name) {
    auto key = isName(trimmed(name)) ? lowerCase(trimmed(name)) : "";
    if (registry_.get(kind::account, key).is_null()) {
        for (const auto& entry : registry_.all(kind::account)) {
            if (folded(entry.first) == folded(key)) {
                return entry.first;
            }
        }
    }
    return key;
}

Json Accounts::entryOf(const std::string& name) {
    auto entry = registry_.get(kind::account, keyOf(name));
    if (entry.is_null()) {
        throw Refusal(Refusal::NotFound, say("{} has no account", name));
    }
    return entry;
}

Account Accounts::add(const std::string& name, const std::string& password, const std::string& job,
                      Role role) {
    Account account{workflow::checkedName(name, "a name")};
    if (role != Role::None) {
        account.roles[job] = role;
    }
    const auto hashed = hashOfNew(password);
    registry_.together([&] {
        if (find(name)) {
            throw Refusal(Refusal::Conflict,
                          say("{} has an account already, and it was not changed. If that is the same "
                              "person, give it a role; if not, choose another name",
                              account.name));
        }
        registry_.put(kind::account, keyOf(name),
                      {{"name", account.name}, {"roles", account.roles}, {"password", hashed}});
    });
    return account;
}

Account Accounts::setPassword(const std::string& name, const std::string& password) {
    const auto hashed = hashOfNew(password);
    Json entry;
    registry_.together([&] {
        const auto key = keyOf(name);
        entry = entryOf(name);
        entry["password"] = hashed;
        registry_.put(kind::account, key, entry);
        removeAll(kind::session, key);
        removeAll(kind::token, key);
    });
    return accountIn(entry);
}

void Accounts::setRole(const std::string& name, const std::string& job, Role role) {
    keepAnAdministrator([&] {
        auto entry = entryOf(name);
        entry["roles"][job] = role;
        if (role == Role::None) {
            entry["roles"].erase(job);
        }
        registry_.put(kind::account, keyOf(name), entry);
    });
}

void Accounts::removeAll(const char* kind, const std::string& key) {
    for (const auto& [secret, entry] : registry_.all(kind)) {
        if (entry.at("account") == key) {
            registry_.remove(kind, secret);
        }
    }
}

void Accounts::remove(const std::string& name) {
    keepAnAdministrator([&] {
        const auto key = keyOf(entryOf(name).at("name"));
        registry_.remove(kind::account, key);
        removeAll(kind::session, key);
        removeAll(kind::token, key);
    });
}

Json Accounts::countWrongTry(const std::string& ofName, const std::string& ofAddress) {
    Json before;
    registry_.together([&] {
        const auto now = unixMsNow();
        std::map<std::string, Json> tries;
        for (const auto& [key, entry] : registry_.all(kind::tries)) {
            if (std::abs(now - entry.at("last_ms").get<std::int64_t>()) > 1h / 1ms) {
                registry_.remove(kind::tries, key);
            } else {
                tries[key] = entry;
            }
        }
        for (const auto& key : {ofName, ofAddress}) {
            tries.try_emplace(key, Json{{"wrong", 0}, {"last_ms", now}});
        }
        if (const auto left = std::max(waitAfter(tries[ofName], 5), waitAfter(tries[ofAddress], 20));
            left > 0s) {
            throw Refusal(Refusal::TooOften, say("too many wrong passwords; wait {} s",
                                                 std::chrono::ceil<std::chrono::seconds>(left).count()));
        }
        for (const auto& key : {ofName, ofAddress}) {
            registry_.put(kind::tries, key,
                          {{"wrong", tries[key].at("wrong").get<int>() + 1}, {"last_ms", now}});
        }
        before = tries[ofAddress];
    });
    return before;
}

Account Accounts::checkPassword(const std::string& name, const std::string& password,
                                const std::string& address) {
    static const auto ofNobody = record::hashPin(record::randomHex(32));
    const auto key = keyOf(name);
    const auto entry = registry_.get(kind::account, key);
    const std::lock_guard lock(checking_);
    const std::string hashed = entry.is_null() ? ofNobody : entry.at("password").get<std::string>();
    // The count's key includes the password's hash, so that a new password resets the count of wrong tries.
    const auto ofName = record::sha256(folded(key) + "\n" + (entry.is_null() ? "" : hashed));
    // The try counts as wrong until it proves right, so that trying at several nodes at once gains nothing.
    auto ofAddress = countWrongTry(ofName, address);
    if (!record::isPinOf(hashed, trimmed(password)) || entry.is_null()) {
        throw Refusal(Refusal::NotSignedIn, say("wrong name or password"));
    }
    registry_.together([&] {
        registry_.remove(kind::tries, ofName);
        if (const auto since = registry_.get(kind::tries, address); !since.is_null()) {
            ofAddress["wrong"] = since.at("wrong").get<int>() - 1;
            registry_.put(kind::tries, address, ofAddress);
        }
    });
    return accountIn(entry);
}

std::string Accounts::startSession(const Account& account) {
    auto secret = record::randomHex(32);
    registry_.together([&] {
        for (const auto& [key, entry] : registry_.all(kind::session)) {
            if (entry.at("until_ms") < unixMsNow()) {
                registry_.remove(kind::session, key);
            }
        }
        registry_.put(kind::session, record::sha256(secret),
                      {{"account", keyOf(account.name)}, {"until_ms", unixMsNow() + sessionLife / 1ms}});
    });
    return secret;
}

std::optional<Account> Accounts::ofSession(const std::string& secret) {
    const auto entry = registry_.get(kind::session, record::sha256(secret));
    return entry.is_null() || entry.at("until_ms") < unixMsNow() ? std::nullopt : find(entry.at("account"));
}

void Accounts::endSession(const std::string& secret) {
    registry_.remove(kind::session, record::sha256(secret));
}

std::string Accounts::makeToken(const Account& account, const std::string& label, bool readOnly) {
    auto secret = "ferrule_" + record::randomHex(32);
    registry_.put(kind::token, record::sha256(secret),
                  {{"account", keyOf(account.name)},
                   {"label", workflow::checkedName(label, "a token's label")},
                   {"read_only", readOnly},
                   {"made", isoTime(unixMsNow())}});
    return secret;
}

std::optional<Account> Accounts::ofToken(const std::string& secret) {
    const auto entry = registry_.get(kind::token, record::sha256(secret));
    auto account = entry.is_null() ? std::nullopt : find(entry.at("account"));
    if (account && entry.at("read_only")) {
        for (auto& role : account->roles) {
            role.second = Role::Viewer;
        }
    }
    return account;
}

Json Accounts::tokensOf(const Account& account) {
    auto tokens = Json::array();
    for (const auto& [key, entry] : registry_.all(kind::token)) {
        if (entry.at("account") == keyOf(account.name)) {
            tokens.push_back({{"id", key},
                              {"label", entry.at("label")},
                              {"read_only", entry.at("read_only")},
                              {"made", entry.at("made")}});
        }
    }
    return tokens;
}

void Accounts::removeToken(const Account& account, const std::string& id) {
    const auto entry = registry_.get(kind::token, id);
    if (entry.is_null() || entry.at("account") != keyOf(account.name)) {
        throw Refusal(Refusal::NotFound, say("you have no such token"));
    }
    registry_.remove(kind::token, id);
}

} // namespace ferrule::server
