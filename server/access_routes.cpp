#include "core/say.h"
#include "imaging/barcode.h"
#include "imaging/picture.h"
#include "server/route.h"

// Sessions, tokens, accounts and devices.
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
    call.session = accounts.startSession(accounts.change(call.account.name, {call.text("password")}));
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

Reply changeAccount(Call& call) {
    const auto job = call.given("job");
    if (job) {
        call.read([](const workflow::OpenJob&) { return Json(); }); // It must exist.
    }
    AccountChange change{call.given("password")};
    if (const auto role = call.choice<Role>("role")) {
        change.roles[job.value_or(allJobs)] = *role;
    }
    // Or a job's administrator could take over an account that may do more.
    if (change.password && call.account.roleIn(allJobs) < Role::Admin &&
        call.site.accounts().find(call.text("name"))) {
        throw Refusal(Refusal::Forbidden,
                      say("{} has an account already; leave the password out", call.text("name")));
    }
    call.site.accounts().change(call.text("name"), change);
    return accounts(call);
}

Reply removeAccount(Call& call) {
    call.site.accounts().remove(call.text("name"));
    return accounts(call);
}

Reply devices(Call& call) {
    const auto job = call.given("job");
    auto listed = Json::array();
    for (const auto& device : call.site.devices().all()) {
        if (!job || device.mayUse(*job)) {
            listed.push_back(call.site.devices().describe(device));
        }
        if (job && device.mayUse(*job)) {
            listed.back().erase("jobs");
        }
    }
    return Json{{"devices", listed}};
}

Reply invite(Call& call) {
    Terms terms{call.text("name"), call.fields.value("lead", false)};
    if (const auto job = call.given("job")) {
        terms.jobs = {
            call.read([](const workflow::OpenJob& open) { return Json(open.job.id); }).get<std::string>()};
    }
    const auto text = call.site.invite(call.text("url"), terms).text();
    return Json{
        {"invitation", text},
        {"qr", "data:image/png;base64," +
                   record::toBase64(imaging::encodePng(imaging::qrCodeOf(text)), record::Base64::Usual)}};
}

Reply changeDevice(Call& call) {
    const auto name = workflow::checkedText(call.text("name"), "a name");
    call.site.devices().change(call.site.devices().named(call.text("device")).key, [&](Device& device) {
        if (device.terms.lead && !call.fields.value("lead", true)) {
            throw Failure(say("a crew lead's powers end only with the device's revocation"));
        }
        device.terms.name = name.empty() ? device.terms.name : name;
        device.terms.lead = call.fields.value("lead", device.terms.lead);
    });
    return devices(call);
}

Reply revoke(Call& call) {
    const auto device = call.site.devices().named(call.text("device"));
    const auto jobs = device.terms.jobs.empty() ? std::set<std::string>{allJobs} : device.terms.jobs;
    if (!std::ranges::all_of(jobs,
                             [&](const std::string& it) { return call.account.roleIn(it) == Role::Admin; })) {
        throw Refusal(Refusal::Forbidden, say("that needs the role admin in each of the device's jobs"));
    }
    call.site.devices().revoke(device.key);
    return call.site.devices().describe(call.site.devices().named(device.key));
}

} // namespace

Routes accessRoutes() {
    const Field name{"name", "string", "The account's name, in any letter case", true};
    const std::vector<Field> account{name,
                                     {"password", "string", "10 to 200 characters; a new account needs one"},
                                     {"role", "string", "", false, choicesOf<Role>()}};
    const std::vector<Field> invitation{{"url", "string", "The server's address as devices reach it", true},
                                        {"name", "string", "For the device"},
                                        {"lead", "boolean", "Crew leads can decide on it"}};
    const auto* who = "name, roles by job ID or *, and csrf: the X-CSRF-Token of a session";
    const auto* listOfAccounts = "accounts: each with name and roles";
    const auto* listOfDevices = "devices: each with key, fingerprint, name, lead, revoked, last_seen, "
                                "last_sync, by, clock_skew_s, unsent, unsent_files";
    const auto* listOfTokens = "tokens: each with id, label, read_only, made";
    const auto* invited = "invitation, good once for a week, and qr: a data URL of its code";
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
         "Change one's own password",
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
        {"PUT", "/api/v1/accounts", Access::Admin, changeAccount,
         "Make an account, or set its password or its role in all jobs", listOfAccounts, account},
        {"DELETE",
         "/api/v1/accounts",
         Access::Admin,
         removeAccount,
         "Remove an account",
         listOfAccounts,
         {name}},
        {"GET", "/api/v1/jobs/{job}/accounts", Access::Admin, accounts, "The accounts with a role in the job",
         listOfAccounts},
        {"PUT", "/api/v1/jobs/{job}/accounts", Access::Admin, changeAccount,
         "Make an account, or set its role in the job", listOfAccounts, account},
        {"GET", "/api/v1/devices", Access::Viewer, devices, "Every device", listOfDevices},
        {"GET", "/api/v1/jobs/{job}/devices", Access::Viewer, devices,
         "The job's devices, and when each last synced", listOfDevices},
        {"POST", "/api/v1/invitations", Access::Admin, invite, "Invite a device to all jobs", invited,
         invitation},
        {"POST", "/api/v1/jobs/{job}/invitations", Access::Admin, invite, "Invite a device to this job alone",
         invited, invitation},
        {"PUT",
         "/api/v1/devices/{device}",
         Access::Admin,
         changeDevice,
         "Rename a device, or give it a crew lead's powers",
         listOfDevices,
         {{"name", "string"}, {"lead", "boolean"}}},
        {"DELETE", "/api/v1/devices/{device}", Access::SignedIn, revoke,
         "Revoke a device for good, as administrator of all its jobs", "The device"}};
}

} // namespace ferrule::server
