#include "core/say.h"
#include "server/http/route.h"

// Sessions, tokens and accounts.
namespace ferrule::server {
namespace {

Json accountJson(const Account& account) {
    return {{"name", account.name}, {"roles", account.roles}};
}

Json withCsrfToken(const Call& call, Json answer) {
    answer["csrf"] = call.session.empty() ? Json() : Json(csrfTokenOf(call.session));
    return answer;
}

Reply withCookie(const Call& call, Json answer) {
    Reply reply(withCsrfToken(call, std::move(answer)));
    reply.headers["Set-Cookie"] =
        fmt::format("{}={}; Path=/; Secure; HttpOnly; SameSite=Strict{}", sessionCookie, call.session,
                    call.session.empty() ? "; Max-Age=0" : "");
    return reply;
}

Reply signIn(Call& call) {
    call.account = call.site.accounts().checkPassword(call.text("name"), call.text("password"), call.address);
    call.session = call.site.accounts().startSession(call.account);
    return withCookie(call, accountJson(call.account));
}

Reply whoIsThere(Call& call) {
    return withCsrfToken(call, accountJson(call.account));
}

Reply signOut(Call& call) {
    call.site.accounts().endSession(std::exchange(call.session, {}));
    return withCookie(call, {});
}

Reply changePassword(Call& call) {
    auto& accounts = call.site.accounts();
    try {
        accounts.checkPassword(call.account.name, call.text("old"), call.address);
    } catch (const Refusal& refusal) {
        throw Refusal(refusal.status == Refusal::NotSignedIn ? Refusal::Forbidden : refusal.status,
                      refusal.what());
    }
    call.session = accounts.startSession(accounts.setPassword(call.account.name, call.text("password")));
    return withCookie(call, accountJson(call.account));
}

Reply tokens(Call& call) {
    return Json{{"tokens", call.site.accounts().tokensOf(call.account)}};
}

Reply makeToken(Call& call) {
    return Json{{"token", call.site.accounts().makeToken(call.account, call.text("label"),
                                                         call.fields.value("read_only", true))}};
}

Reply removeToken(Call& call) {
    call.site.accounts().removeToken(call.account, call.text("token"));
    return tokens(call);
}

Reply accounts(Call& call) {
    const auto job = call.given("job");
    auto listed = Json::array();
    for (auto account : call.site.accounts().all()) {
        std::erase_if(account.roles,
                      [&](const auto& it) { return job && it.first != job && it.first != allJobs; });
        if (!job || !account.roles.empty()) {
            listed.push_back(accountJson(account));
        }
    }
    return Json{{"accounts", listed}};
}

/// The ID of the path's job, which must exist, or `allJobs` if the path names none.
std::string reachOf(const Call& call) {
    if (!call.given("job")) {
        return allJobs;
    }
    return call.existingJob();
}

Reply addAccount(Call& call) {
    call.site.accounts().add(call.text("name"), call.text("password"), reachOf(call),
                             call.choice<Role>("role").value_or(Role::None));
    return accounts(call);
}

/// Does one thing: it makes an account, sets a role, or resets a password.
Reply changeAccount(Call& call) {
    const auto name = call.text("name");
    const auto role = call.choice<Role>("role");
    const bool exists = call.site.accounts().find(name).has_value();
    if (!call.given("password")) {
        if (!exists) {
            throw Failure(
                say("{} has no account yet, and so needs a password", workflow::checkedName(name, "a name")));
        }
        if (role) {
            call.site.accounts().setRole(name, reachOf(call), *role);
        }
        return accounts(call);
    }
    // A password opens all of an account's jobs, so a route for a single job must not reset it.
    if (exists && !role && !call.given("job")) {
        call.site.accounts().setPassword(name, call.text("password"));
        return accounts(call);
    }
    return addAccount(call);
}

Reply removeAccount(Call& call) {
    call.site.accounts().remove(call.text("name"));
    return accounts(call);
}

} // namespace

Routes accessRoutes() {
    const Field name{"name", "string", "The account's name, in any letter case", true};
    const std::vector<Field> account{name,
                                     {"password", "string", "10 to 200 characters; a new account needs one"},
                                     {"role", "string", "", false, choicesOf<Role>()}};
    auto newAccount = account;
    newAccount[1].required = true;
    const auto* who = "name, roles by job ID or *, and csrf: the X-CSRF-Token of a session";
    const auto* listOfAccounts = "accounts: each with name and roles";
    const auto* listOfTokens = "tokens: each with id, label, read_only, made";
    return {
        {"POST",
         "/api/v1/session",
         Access::Anyone,
         signIn,
         "Sign in, for 12 hours",
         who,
         {name, {"password", "string", "", true}}},
        {"GET", "/api/v1/session", Access::SignedIn, whoIsThere, "Who is signed in", who},
        {"DELETE", "/api/v1/session", Access::Session, signOut, "Sign out", "Nothing"},
        {"PUT",
         "/api/v1/password",
         Access::Session,
         changePassword,
         "Change one's own password, which ends one's other sessions and all tokens",
         who,
         {{"old", "string", "", true}, {"password", "string", "", true}}},
        {"GET", "/api/v1/tokens", Access::Session, tokens, "One's own tokens", listOfTokens},
        {"POST",
         "/api/v1/tokens",
         Access::Session,
         makeToken,
         "Make a token with one's own roles",
         "token, shown only now",
         {{"label", "string", "What it is for", true}, {"read_only", "boolean", "Default: true"}}},
        {"DELETE", "/api/v1/tokens/{token}", Access::Session, removeToken, "Remove a token", listOfTokens},
        {"GET", "/api/v1/accounts", Access::Admin, accounts, "Every account", listOfAccounts},
        {"POST", "/api/v1/accounts", Access::Admin, addAccount, "Make an account with a role in all jobs",
         listOfAccounts, newAccount},
        {"PUT", "/api/v1/accounts", Access::Admin, changeAccount,
         "Set an account's role in all jobs, or else reset its password, which ends its sessions and tokens; "
         "for a new name, as POST",
         listOfAccounts, account},
        {"DELETE",
         "/api/v1/accounts",
         Access::Admin,
         removeAccount,
         "Remove an account",
         listOfAccounts,
         {name}},
        {"GET", "/api/v1/jobs/{job}/accounts", Access::Admin, accounts, "The accounts with a role in the job",
         listOfAccounts},
        {"POST", "/api/v1/jobs/{job}/accounts", Access::Admin, addAccount,
         "Make an account with a role in the job", listOfAccounts, newAccount},
        {"PUT", "/api/v1/jobs/{job}/accounts", Access::Admin, changeAccount,
         "Set an account's role in the job; with a password, as POST", listOfAccounts, account}};
}

} // namespace ferrule::server
