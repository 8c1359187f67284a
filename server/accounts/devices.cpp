#include "server/accounts/devices.h"

#include "core/say.h"
#include "core/text.h"
#include "platform/clock.h"
#include "record/codec/stored_json.h"
#include "record/store/old_devices.h"
#include "record/store/store.h"
#include "server/http/refusal.h"
#include "sync/protocol.h"
#include "workflow/queries/face_target.h"

#include <spdlog/spdlog.h>

namespace ferrule::server {
namespace {

using namespace std::chrono_literals;
using record::Power;

constexpr auto invitationLife = 7 * 24h;
constexpr std::size_t signatureDigits = 128;

Json jsonOf(const Terms& terms) {
    return {{"name", terms.name}, {"lead", terms.lead}, {"jobs", terms.jobs}};
}

Terms termsIn(const Json& entry) {
    return {entry.at("name"), entry.at("lead"), entry.at("jobs")};
}

bool isOpen(const Json& invitation) {
    return !invitation.contains("used_by") && invitation.at("until_ms") > unixMsNow();
}

/// Combines a device's terms with those of a further invitation. The invitation takes nothing away, and gives
/// no power outside its own jobs.
Terms widened(Terms before, Terms now) {
    const auto& leading = now.lead ? now.jobs : before.jobs;
    const auto& working = now.lead ? before.jobs : now.jobs;
    if (now.lead != before.lead && !leading.empty() &&
        (working.empty() || !std::ranges::includes(leading, working))) {
        throw Refusal(Refusal::Forbidden, say("a device has a crew lead's powers in all of its jobs or in "
                                              "none, and this invitation would mix them"));
    }
    if (now.name.empty()) {
        now.name = before.name;
    }
    now.lead = now.lead || before.lead;
    if (before.jobs.empty() || now.jobs.empty()) {
        now.jobs.clear();
    } else {
        now.jobs.merge(before.jobs);
    }
    return now;
}

[[noreturn]] void failForRevoked() {
    throw Refusal(Refusal::Forbidden, say("this device was revoked. Its work stays on it; another device can "
                                          "carry it in a bundle, for review."));
}

Power powerDue(const Device& device, const JobId& job) {
    if (!device.mayUse(job)) {
        return Power::None;
    }
    return device.terms.lead ? Power::Lead : Power::Work;
}

/// What the server has to sign in one job, so that its record agrees with the devices' terms.
class AuthorityDue {
public:
    AuthorityDue(record::Store& store, const JobId& job, const std::string& server,
                 const std::vector<Device>& devices, const std::string& renewed)
        : log_(store.log()), job_(job), server_(server), authority_(log_.authorityOf(job)) {
        if (authority_.powerOf(server) != Power::Admit) {
            return;
        }
        for (const auto& device : devices) {
            if (device.revoked && authority_.powerOf(device.key) != Power::None) {
                payloads.emplace_back(record::Revocation{device.key, log_.lastFrom(job, device.key)});
            } else if (!device.revoked && !authority_.isRevoked(device.key)) {
                settle(device, device.key == renewed);
            }
        }
    }

    std::vector<record::Payload> payloads;
    /// Devices whose terms say `lead`, although the record has recalled that power.
    std::vector<std::string> noLongerLeading;

private:
    void settle(const Device& device, bool isRenewed) {
        auto due = powerDue(device, job_);
        const auto staysRecalled = [&](Power power) {
            return !isRenewed && authority_.powerOf(device.key) < power &&
                   authority_.wasRecalled(device.key, power);
        };
        if (due == Power::Lead && staysRecalled(Power::Lead)) {
            noLongerLeading.push_back(device.key);
            due = Power::Work;
        }
        record::Recall recall{device.key};
        auto granted = Power::None;
        for (const auto& [grant, power] : authority_.grantsOf(server_, device.key)) {
            if (power > due) {
                recall.grants.push_back(grant);
            } else {
                granted = std::max(granted, power);
            }
        }
        const auto held = recall.grants.empty() ? authority_.powerOf(device.key) : granted;
        if (held < due && !staysRecalled(due)) {
            payloads.emplace_back(record::Grant{device.key, due});
        }
        if (!recall.grants.empty()) {
            recall.lastTrusted = log_.lastFrom(job_, device.key);
            payloads.emplace_back(std::move(recall));
        }
    }

    record::EventLog& log_;
    const JobId& job_;
    const std::string& server_;
    record::Authority authority_;
};

} // namespace

Devices::Devices(Registry& registry, Archive& archive, const std::string& database)
    : registry_(registry), archive_(archive) {
    if (!database.empty()) {
        settlingOfNodes_.emplace(database);
    }
}

void Devices::whileSettling(const std::function<void()>& action) {
    const std::lock_guard oneAtATime(settling_);
    if (!settlingOfNodes_) {
        action();
        return;
    }
    const auto onLatestRecord = [&] {
        archive_.catchUp();
        action();
    };
    settlingOfNodes_->exclusively("ferrule_settling", onLatestRecord, longestWaitToWrite);
}

std::string Devices::invite(const Terms& terms) {
    auto secret = record::randomHex(16);
    auto entry = jsonOf({workflow::checkedText(terms.name, "a name"), terms.lead, terms.jobs});
    entry["until_ms"] = unixMsNow() + invitationLife / 1ms;
    registry_.put(kind::invitation, record::sha256(secret), entry);
    return secret;
}

std::vector<OpenInvitation> Devices::openInvitations() {
    std::vector<OpenInvitation> open;
    for (const auto& [hash, entry] : registry_.all(kind::invitation)) {
        // The registry's key is enough to claim the invitation, so only a hash of that key is shown.
        if (isOpen(entry)) {
            open.push_back({record::sha256(hash), termsIn(entry), entry.at("until_ms")});
        }
    }
    std::ranges::sort(open, {}, &OpenInvitation::untilMs);
    return open;
}

void Devices::cancelInvitation(const std::string& id) {
    for (const auto& entry : registry_.all(kind::invitation)) {
        if (record::sha256(entry.first) == id) {
            registry_.remove(kind::invitation, entry.first);
        }
    }
}

std::optional<Device> Devices::find(const std::string& key) {
    const auto entry = registry_.get(kind::device, key);
    return entry.is_null() ? std::nullopt : std::optional(Device{key, termsIn(entry), entry.at("revoked")});
}

void Devices::save(const Device& device) {
    auto entry = jsonOf(device.terms);
    entry["revoked"] = device.revoked;
    registry_.put(kind::device, device.key, entry);
}

std::optional<Terms> Devices::redeem(const std::string& key, const std::string& claim) {
    for (auto [hash, entry] : registry_.all(kind::invitation)) {
        if (!record::isSameSecret(sync::claimOf(hash, key), claim)) {
            continue;
        }
        // The same device may claim again, as the server's answer may have been lost. It gets its current
        // terms, not a power that was taken away since.
        if (const auto known = find(key); known && entry.value("used_by", "") == key) {
            return known->terms;
        }
        if (isOpen(entry)) {
            entry["used_by"] = key;
            registry_.put(kind::invitation, hash, entry);
            return termsIn(entry);
        }
    }
    return std::nullopt;
}

std::string Devices::ticketFor(const Device& device) const {
    auto terms = jsonOf(device.terms);
    terms["device"] = device.key;
    return record::toHex(archive_.key().sign(sync::ticketText(textOf(terms)))) + textOf(terms);
}

std::optional<Terms> Devices::termsOfTicket(const std::string& key, const std::string& ticket) const {
    const auto text = ticket.substr(std::min(ticket.size(), signatureDigits));
    const bool isOurs = record::isSignedBy(archive_.key().publicKey(), sync::ticketText(text),
                                           record::fromHex(ticket.substr(0, signatureDigits)));
    return isOurs && objectIn(text)["device"] == key ? std::optional(termsIn(objectIn(text))) : std::nullopt;
}

bool Devices::enroll(const std::string& key, const Json& papers) {
    const auto claim = papers.value("claim", "");
    bool isRenewed = false;
    registry_.together([&] {
        const auto known = find(key);
        if (known && known->revoked) {
            failForRevoked();
        }
        auto terms = claim.empty() ? termsOfTicket(key, papers.value("ticket", "")) : redeem(key, claim);
        if (!terms && !claim.empty()) {
            throw Refusal(Refusal::Forbidden, say("the invitation was used already, has run out, or is not "
                                                  "this server's; ask for a new one"));
        }
        if (terms) {
            const auto ownName = papers.value("name", "");
            if (terms->name.empty() && !known && isName(ownName)) {
                terms->name = ownName;
            }
            const auto now = known ? widened(known->terms, *terms) : *terms;
            isRenewed = known && jsonOf(now) != jsonOf(known->terms);
            save({key, now});
            spdlog::info("enrolled {} ({})", printable(terms->name), record::fingerprintOf(key));
        }
    });
    return isRenewed;
}

Device Devices::admit(const std::string& key, const Json& papers) {
    if (!papers.value("claim", "").empty() || !find(key)) {
        whileSettling([&] {
            if (enroll(key, papers)) {
                settleAllJobs(key);
            }
        });
    }
    return inGoodStanding(key);
}

Device Devices::inGoodStanding(const std::string& key) {
    auto device = find(key);
    if (!device) {
        throw Refusal(Refusal::Forbidden, say("this device is not enrolled here; it needs an invitation"));
    }
    if (device->revoked) {
        failForRevoked();
    }
    return *device;
}

std::vector<Device> Devices::all() {
    std::vector<Device> devices;
    for (const auto& [key, entry] : registry_.all(kind::device)) {
        devices.push_back({key, termsIn(entry), entry.at("revoked")});
    }
    std::ranges::stable_sort(devices, {}, [](const Device& it) { return it.terms.name; });
    return devices;
}

Device Devices::named(const std::string& text) {
    constexpr std::size_t shortest = 4;
    auto devices = all();
    std::erase_if(devices, [&](const Device& it) {
        return folded(it.terms.name) != folded(text) &&
               (text.size() < shortest ||
                (!it.key.starts_with(text) && !record::fingerprintOf(it.key).starts_with(text)));
    });
    if (devices.size() != 1) {
        throw Refusal(Refusal::NotFound,
                      say("{} devices are known as '{}'; name one by its fingerprint", devices.size(), text));
    }
    return devices.front();
}

void Devices::change(const std::string& key, const std::function<void(Device&)>& edit) {
    whileSettling([&] {
        registry_.together([&] {
            auto device = find(key).value_or(Device{key});
            edit(device);
            save(device);
        });
        settleAllJobs(key);
    });
}

void Devices::settleAllJobs(const std::string& renewed) {
    for (const auto& job : archive_.jobs()) {
        settleAuthority(job, renewed);
    }
}

void Devices::revoke(const std::string& key) {
    change(key, [](Device& it) { it.revoked = true; });
    spdlog::info("revoked {}", record::fingerprintOf(key));
}

void Devices::checkAccess(const Device& device, const JobId& job) {
    bool mayUse = true;
    bool wasRevokedHere = false;
    archive_.read([&](record::Store& store) {
        const bool isRevoked = store.log().authorityOf(job).isRevoked(device.key);
        mayUse = !isRevoked && (device.mayUse(job) || store.log().digestOf(job) == record::Digest());
        for (const auto& event :
             isRevoked ? store.log().about(job, record::subject::authority) : std::vector<record::Event>{}) {
            const auto revocation = record::decodeAs<record::Revocation>(event);
            wasRevokedHere = wasRevokedHere || (revocation && revocation->device == device.key &&
                                                event.header.device == archive_.key().publicKey());
        }
    });
    if (wasRevokedHere) {
        // A restore made the registry forget the revocation, but other devices have brought its event back.
        revoke(device.key);
        failForRevoked();
    }
    if (!mayUse) {
        throw Refusal(Refusal::Forbidden, say("this device has no access to that job"));
    }
}

void Devices::addJob(const Device& device, const JobId& job) {
    if (!device.mayUse(job)) {
        change(device.key, [&](Device& it) { it.terms.jobs.insert(job); });
    }
}

void Devices::settleAuthority(const JobId& job, const std::string& renewed) {
    const auto& server = archive_.key().publicKey();
    auto devices = all();
    bool isDue = false;
    archive_.read([&](record::Store& store) {
        const AuthorityDue due(store, job, server, devices, renewed);
        isDue = !due.payloads.empty() || !due.noLongerLeading.empty();
    });
    if (!isDue) {
        return;
    }
    whileSettling([&] {
        devices = all();
        std::vector<std::string> noLongerLeading;
        archive_.write([&](record::Store& store) {
            AuthorityDue due(store, job, server, devices, renewed);
            for (const auto& payload : due.payloads) {
                store.append(job, record::subject::authority, {}, payload);
            }
            noLongerLeading = std::move(due.noLongerLeading);
        });
        for (const auto& key : noLongerLeading) {
            auto device = find(key).value();
            device.terms.lead = false;
            save(device);
        }
    });
}

void Devices::noteVersion(const Device& device, const JobId& job) {
    const int rules = describe(device).value("rules", 0);
    bool isDue = false;
    archive_.read([&](record::Store& store) {
        const auto known = store.cache().job(job);
        if (!known || store.log().authorityOf(job).powerOf(archive_.key().publicKey()) != Power::Admit) {
            return;
        }
        const auto notes = record::deviceVersionsOf(store.log(), job);
        if (const auto note = notes.find(device.key); note != notes.end()) {
            isDue = note->second.rules != rules;
        } else {
            isDue = rules < record::rulesVersion && rules < record::rulesNeededBy(store.log(), *known);
        }
    });
    if (isDue) {
        archive_.write([&](record::Store& store) {
            store.append(job, record::subject::devices, {},
                         record::DeviceVersion{device.key, device.terms.name, rules});
        });
    }
}

void Devices::noteContact(const std::string& key, const Json& facts) {
    registry_.together([&] {
        auto contact = registry_.get(kind::contact, key);
        contact.update(facts);
        registry_.put(kind::contact, key, contact);
    });
}

std::vector<record::DeviceSeen> Devices::seenOn(const JobId& job) {
    std::vector<record::DeviceSeen> seen;
    for (const auto& device : all()) {
        if (device.mayUse(job)) {
            const auto line = describe(device);
            seen.push_back({line["fingerprint"],
                            device.terms.name,
                            line["last_sync"].get<std::optional<std::string>>().value_or(""),
                            {},
                            line["unsent"].get<std::optional<std::int64_t>>(),
                            device.revoked});
        }
    }
    return seen;
}

Json Devices::describe(const Device& device) {
    Json line{{"key", device.key},
              {"fingerprint", record::fingerprintOf(device.key)},
              {"name", device.terms.name},
              {"lead", device.terms.lead},
              {"jobs", device.terms.jobs.empty() ? Json() : Json(device.terms.jobs)},
              {"revoked", device.revoked},
              {"last_seen", nullptr},
              {"last_sync", nullptr},
              {"by", nullptr},
              {"clock_skew_s", nullptr},
              {"unsent", nullptr},
              {"unsent_files", nullptr}};
    if (const auto contact = registry_.get(kind::contact, device.key); !contact.is_null()) {
        line.update(contact);
    }
    return line;
}

} // namespace ferrule::server
