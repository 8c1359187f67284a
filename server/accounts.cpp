#include "server/accounts.h"

#include "core/say.h"
#include "core/text.h"
#include "record/crypto.h"
#include "record/moment.h"
#include "server/refusal.h"
#include "workflow/face_target.h"

namespace ferrule::server {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

constexpr std::size_t shortestPassword = 10;
constexpr auto sessionLife = 12h;

std::string keyOf(const std::string& name) {
    return isName(trimmed(name)) ? lowerCase(trimmed(name)) : "";
}

Account accountIn(const Json& entry) {
    return {entry.at("name"), entry.at("roles")};
}

Clock::duration delayAfter(int wrong, int free) {
    constexpr int mostDoublings = 8;
    return wrong < free ? 0s : 4s * (1 << std::min(wrong - free, mostDoublings));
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

Account Accounts::change(const std::string& name, const AccountChange& change) {
    const auto checked = workflow::checkedName(name, "a name");
    const auto password = trimmed(change.password.value_or(""));
    if (change.password && (password.size() < shortestPassword || password.size() > longestName)) {
        throw Failure(say("a password has {} to {} characters", shortestPassword, longestName));
    }
    const auto hashed = change.password ? record::hashPin(password) : "";
    Account account;
    keepAnAdministrator([&] {
        const auto entry = registry_.get(kind::account, keyOf(name));
        if (entry.is_null() && !change.password) {
            throw Failure(say("{} has no account yet, and so needs a password", checked));
        }
        account = entry.is_null() ? Account{checked} : accountIn(entry);
        for (const auto& [job, role] : change.roles) {
            account.roles[job] = role;
        }
        std::erase_if(account.roles, [](const auto& it) { return it.second == Role::None; });
        registry_.put(kind::account, keyOf(name),
                      {{"name", account.name},
                       {"roles", account.roles},
                       {"password", change.password ? Json(hashed) : entry.at("password")}});
        if (change.password) {
            removeAll(kind::session, name);
        }
    });
    return account;
}

void Accounts::removeAll(const char* kind, const std::string& name) {
    for (const auto& [key, entry] : registry_.all(kind)) {
        if (entry.at("account") == keyOf(name)) {
            registry_.remove(kind, key);
        }
    }
}

void Accounts::remove(const std::string& name) {
    keepAnAdministrator([&] {
        if (!find(name)) {
            throw Refusal(Refusal::NotFound, say("{} has no account", name));
        }
        registry_.remove(kind::account, keyOf(name));
        removeAll(kind::session, name);
        removeAll(kind::token, name);
    });
}

Account Accounts::checkPassword(const std::string& name, const std::string& password,
                                const std::string& address) {
    static const auto ofNobody = record::hashPin(record::randomHex(32));
    const std::lock_guard lock(checking_);
    const auto now = Clock::now();
    std::erase_if(tries_, [&](const auto& it) { return now - it.second.last > 1h; });
    const auto entry = registry_.get(kind::account, keyOf(name));
    const std::string hashed = entry.is_null() ? ofNobody : entry.at("password").get<std::string>();
    // By the password's hash too, so that a new password starts afresh.
    auto& ofName = tries_[keyOf(name) + "\n" + hashed];
    auto& ofAddress = tries_[address];
    if (const auto left = std::max(ofName.last + delayAfter(ofName.wrong, 5),
                                   ofAddress.last + delayAfter(ofAddress.wrong, 20)) -
                          now;
        left > 0s) {
        throw Refusal(Refusal::TooOften, say("too many wrong passwords; wait {} s",
                                             std::chrono::ceil<std::chrono::seconds>(left).count()));
    }
    if (!record::isPinOf(hashed, trimmed(password)) || entry.is_null()) {
        ofName = {ofName.wrong + 1, now};
        ofAddress = {ofAddress.wrong + 1, now};
        throw Refusal(Refusal::NotSignedIn, say("wrong name or password"));
    }
    ofName = {};
    return accountIn(entry);
}

std::string Accounts::startSession(const Account& account) {
    auto secret = record::randomHex(32);
    registry_.together([&] {
        for (const auto& [key, entry] : registry_.all(kind::session)) {
            if (entry.at("until_ms") < record::unixMsNow()) {
                registry_.remove(kind::session, key);
            }
        }
        registry_.put(
            kind::session, record::sha256(secret),
            {{"account", keyOf(account.name)}, {"until_ms", record::unixMsNow() + sessionLife / 1ms}});
    });
    return secret;
}

std::optional<Account> Accounts::ofSession(const std::string& secret) {
    const auto entry = registry_.get(kind::session, record::sha256(secret));
    return entry.is_null() || entry.at("until_ms") < record::unixMsNow() ? std::nullopt
                                                                         : find(entry.at("account"));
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
                   {"made", record::isoTime(record::unixMsNow())}});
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
