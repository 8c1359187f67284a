#include "core/dates.h"
#include "core/say.h"
#include "platform/clock.h"
#include "record/codec/stored_json.h"
#include "record/store/store.h"
#include "server/http/route.h"

// The protocol of docs/reference/sync.md.
namespace ferrule::server {
namespace {

using namespace std::chrono_literals;
using record::Custody;
using sync::Cargo;

Json marked(Json answer) {
    answer["protocol"] = sync::protocolVersion;
    return answer;
}

std::int64_t mostOf(const Call& call) {
    return std::clamp<std::int64_t>(call.fields.at("most"), 1, sync::mostNames);
}

std::vector<std::string> hashesIn(const Json& list) {
    std::vector<std::string> hashes = list;
    if (std::ssize(hashes) > sync::mostNames || !std::ranges::all_of(hashes, record::isHash)) {
        throw Failure(say("a list takes at most {} hashes, and nothing else", sync::mostNames));
    }
    return hashes;
}

Reply hello(Call& call) {
    const auto proof =
        call.site.archive().key().sign(sync::vouchingText(call.text("nonce"), call.site.certificateInUse()));
    return marked({{"challenge", call.site.stamp("challenge", 5min)}, {"proof", record::toHex(proof)}});
}

Reply signIn(Call& call) {
    auto& site = call.site;
    const auto key = call.text("device");
    const auto text = sync::signInText(site.archive().key().publicKey(), call.text("challenge"));
    if (!site.isStampOf("challenge", call.text("challenge")) ||
        !record::isSignedBy(key, text, record::fromHex(call.text("signature")))) {
        throw Refusal(Refusal::NotSignedIn, say("the device's signature does not answer the challenge"));
    }
    site.catchUp();
    call.device = site.devices().admit(key, call.fields);
    const auto now = unixMsNow();
    site.devices().noteContact(key, {{"last_seen", isoTime(now)},
                                     {"rules", call.fields.value("rules", 0)},
                                     {"clock_skew_s", secondsOf(call.fields.at("unix_ms")) - now / 1000}});
    auto jobs = site.archive().jobs();
    std::erase_if(jobs, [&](const JobId& it) { return !call.device.mayUse(it); });
    return marked({{"token", key + "." + site.stamp("device " + key, 12h)},
                   {"ticket", site.devices().ticketFor(call.device)},
                   {"jobs", jobs}});
}

Reply done(Call& call) {
    call.site.devices().noteContact(call.device.key, {{"last_sync", isoTime(unixMsNow())},
                                                      {"by", "network"},
                                                      {"unsent", call.fields.at("unsent")},
                                                      {"unsent_files", call.fields.at("unsent_files")}});
    return marked({});
}

Reply devices(Call& call) {
    return marked({{"devices", call.site.devices().seenOn(call.job())}});
}

Reply offer(Call& call) {
    auto lacks = Json::object();
    auto begun = call.site.archive().intake().begun();
    call.site.archive().read([&](record::Store& store) {
        for (const auto& id : hashesIn(call.fields.at("events"))) {
            if (store.log().numberOf(call.job(), EventId(id)) == 0) {
                lacks[id] = begun[id];
            }
        }
    });
    return marked({{"lacks", lacks}});
}

Reply take(Call& call, Cargo cargo) {
    const auto job = call.job();
    const auto pieces = sync::piecesIn(call.pieces).orThrow();
    const auto outcomes = call.site.archive().intake().take(job, cargo, pieces);
    if (cargo == Cargo::Events && std::ranges::any_of(outcomes, [&](const sync::Outcome& it) {
            return it.name == job && it.isHeld();
        })) {
        call.site.devices().addJob(call.device, job);
    }
    for (const auto& entry : call.site.registry().all(kind::damaged)) {
        if (std::ranges::any_of(
                outcomes, [&](const sync::Outcome& it) { return it.name == entry.first && it.isHeld(); })) {
            call.site.registry().remove(kind::damaged, entry.first);
        }
    }
    return marked({{"outcomes", outcomes}});
}

/// Reads a page at a time, as the server lacks every picture of a site during its first sync.
record::Digest digestOfLacking(record::Store& store, const JobId& job) {
    const auto pageAfter = [&](const std::string& hash) {
        return store.citations().in(job, Custody::Elsewhere, hash, sync::mostNames);
    };
    record::Digest digest;
    for (auto page = pageAfter(""); !page.empty(); page = pageAfter(page.back())) {
        for (const auto& hash : page) {
            digest.add(hash);
        }
    }
    return digest;
}

Reply list(Call& call) {
    const auto job = call.job();
    call.site.devices().settleAuthority(job);
    call.site.devices().noteVersion(call.device, job);
    Json answer{{"events", Json::array()}, {"damaged", Json::array()}};
    for (const auto& [id, itsJob] : call.site.registry().all(kind::damaged)) {
        if (itsJob == job) {
            answer["damaged"].push_back(id);
        }
    }
    call.site.archive().read([&](record::Store& store) {
        const auto digest = store.log().digestOf(job).text();
        const auto events = digest == call.text("digest")
                                ? std::vector<record::NumberedId>{}
                                : store.log().after(job, call.fields.at("after"), mostOf(call));
        for (const auto& event : events) {
            answer["events"].push_back(event.id);
        }
        const bool more = std::ssize(events) == mostOf(call);
        answer.update({{"more", more},
                       {"cursor", more ? events.back().number : store.log().lastNumber()},
                       {"digest", digest},
                       {"lacking", digestOfLacking(store, job).text()}});
    });
    return marked(answer);
}

/// Whether the event or file that ends with this piece has changed on the server.
bool isDamaged(record::Store& store, Cargo cargo, const sync::Piece& last) {
    const std::string name(last.name);
    if (cargo == Cargo::Events) {
        return store.log().isDamaged(EventId(name));
    }
    return last.offset == 0 ? record::sha256(last.bytes) != name : !store.evidence().read(name);
}

/// Marks the requested events or files that are damaged or missing on the server, so that devices which have
/// them send them again.
void noteDamage(Call& call, Cargo cargo, const sync::Wants& wants, const std::vector<sync::Piece>& pieces) {
    auto& archive = call.site.archive();
    const auto job = call.job();
    std::vector<std::string> damaged;
    archive.read([&](record::Store& store) {
        for (const auto& piece : pieces) {
            if (piece.offset + std::ssize(piece.bytes) == piece.size && isDamaged(store, cargo, piece)) {
                damaged.emplace_back(piece.name);
            }
        }
        for (const auto& want : cargo == Cargo::Files ? wants : sync::Wants{}) {
            if (isHere(store.citations().of(job, want.name)) && !archive.evidence().has(want.name)) {
                damaged.push_back(want.name);
            }
        }
    });
    for (const auto& name : damaged) {
        if (cargo == Cargo::Events) {
            call.site.noteDamaged(EventId(name), job);
        } else {
            archive.noteLost({name});
        }
    }
}

Reply give(Call& call, Cargo cargo) {
    sync::Wants wants;
    for (const auto& want : call.fields.at("wants")) {
        wants.push_back({want.at(0), std::clamp<std::int64_t>(want.at(1), 0, record::Evidence::largestFile)});
    }
    std::string pieces;
    call.site.archive().read([&](record::Store& store) {
        pieces = sync::pack(store, call.job(), cargo, wants,
                            std::clamp<std::int64_t>(call.fields.at("bytes"), 1, sync::largestBatch));
    });
    noteDamage(call, cargo, wants, sync::piecesIn(pieces).orThrow());
    return {std::move(pieces), sync::piecesType};
}

Reply lacking(Call& call) {
    auto files = Json::object();
    auto begun = call.site.archive().intake().begun();
    call.site.archive().read([&](record::Store& store) {
        for (const auto& hash :
             store.citations().in(call.job(), Custody::Elsewhere, call.text("after"), mostOf(call))) {
            files[hash] = begun[hash];
        }
    });
    return marked({{"files", files}, {"more", std::ssize(files) == mostOf(call)}});
}

Reply backedUp(Call& call) {
    auto hashes = hashesIn(call.fields.at("files"));
    std::erase_if(hashes, [&](const std::string& it) {
        return call.site.registry().get(kind::backedUp, it).is_null() ||
               !call.site.archive().evidence().has(it);
    });
    return marked({{"files", hashes}});
}

Field needs(const char* name, const char* type) {
    return {name, type, {}, true};
}

Route route(const std::string& path, Access access, std::function<Reply(Call&)> answer,
            std::vector<Field> fields) {
    constexpr std::size_t largestList = std::size_t{1} << 20U;
    return {.method = "POST",
            .path = sync::routePrefix + path,
            .access = access,
            .answer = std::move(answer),
            .fields = std::move(fields),
            .largestBody = access == Access::Device ? largestList : Route::usualBody};
}

} // namespace

Routes syncRoutes() {
    Routes routes{
        route("/hello", Access::Anyone, hello, {needs("nonce", "string")}),
        route("/session", Access::Anyone, signIn,
              {needs("device", "string"),
               needs("challenge", "string"),
               needs("signature", "string"),
               needs("unix_ms", "integer"),
               {"name", "string"},
               {"claim", "string"},
               {"ticket", "string"},
               {"rules", "integer"}}),
        route("/done", Access::Device, done, {needs("unsent", "integer"), needs("unsent_files", "integer")}),
        route("/jobs/{job}/devices", Access::Device, devices, {}),
        route("/jobs/{job}/offer", Access::Device, offer, {needs("events", "array")}),
        route("/jobs/{job}/list", Access::Device, list,
              {needs("after", "integer"), needs("most", "integer"), {"digest", "string"}}),
        route("/jobs/{job}/lacking", Access::Device, lacking,
              {needs("most", "integer"), {"after", "string"}}),
        route("/jobs/{job}/backed-up", Access::Device, backedUp, {needs("files", "array")})};
    for (const auto cargo : {Cargo::Events, Cargo::Files}) {
        routes.push_back(route("/jobs/{job}/fetch-" + nameOf(cargo), Access::Device,
                               [cargo](Call& it) { return give(it, cargo); },
                               {needs("wants", "array"), needs("bytes", "integer")}));
        routes.push_back(route("/jobs/{job}/" + nameOf(cargo), Access::Device,
                               [cargo](Call& it) { return take(it, cargo); }, {}));
        routes.back().largestBody = sync::largestMessage;
        routes.back().bodyType = sync::piecesType;
    }
    return routes;
}

} // namespace ferrule::server
