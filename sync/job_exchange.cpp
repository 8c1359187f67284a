#include "sync/job_exchange.h"

#include "core/retell.h"
#include "core/say.h"
#include "record/store/store.h"

namespace ferrule::sync {
namespace {

using record::Custody;
using State = Outcome::State;

constexpr std::int64_t smallestBatch = 8192;

[[noreturn]] void failForNonsense() {
    throw Interrupted(say("the server's answer is malformed"));
}

std::vector<EventId> hashesIn(const Json& list) {
    std::vector<EventId> hashes = list;
    if (!std::ranges::all_of(hashes, record::isHash)) {
        failForNonsense();
    }
    return hashes;
}

std::vector<EventId> refusedBy(record::Receipts& receipts, bool server) {
    std::vector<EventId> ids;
    for (const auto& refusal : receipts.refusals()) {
        if (refusal.byServer == server) {
            ids.push_back(refusal.event);
        }
    }
    return ids;
}

} // namespace

void Run::step() {
    constexpr int steady = 4;
    if (++steps % steady == 0) {
        budget = std::min(2 * budget, largestBatch);
    }
}

bool Run::recover() {
    budget = std::max(budget / (steps == 0 ? 4 : 2), smallestBatch);
    return std::exchange(steps, 0) > 0;
}

JobExchange::JobExchange(Run& run, Connection& connection, JobId job)
    : run_(run), connection_(connection), store_(run.store), job_(std::move(job)),
      receipts_(store_.database().sql(), job_, run.enrollment.server), intake_(accessTo(store_)) {}

std::int64_t JobExchange::namesPerMessage() const {
    constexpr std::int64_t bytesPerName = 256;
    return std::min(run_.budget / bytesPerName, mostNames);
}

/// Repeats `step` until `wants` are transferred, and retries an event or file that is cut off or corrupted.
/// `settle` gets each outcome that is final.
void JobExchange::transfer(Wants wants, const Step& step, const Settle& settle) {
    constexpr int mostSetbacks = 3;
    std::map<std::string, int> setbacks;
    while (!wants.empty()) {
        const auto outcomes = step(wants);
        std::vector<Outcome> settled;
        Wants again;
        bool advanced = false;
        for (const auto& outcome : outcomes) {
            // The sender skips the events and files that it does not have.
            const auto want = std::ranges::find(wants, outcome.name, &Want::name);
            if (want == wants.end()) {
                failForNonsense();
            }
            const bool grew = outcome.state == State::Partial && outcome.have > want->offset;
            advanced = advanced || grew || outcome.isHeld();
            wants.erase(wants.begin(), std::next(want));
            if (outcome.isHeld() || (!grew && ++setbacks[outcome.name] == mostSetbacks)) {
                settled.push_back(outcome);
            } else {
                again.push_back({outcome.name, outcome.have});
            }
        }
        if (outcomes.empty()) {
            return;
        }
        wants.insert(wants.begin(), again.begin(), again.end());
        settle(settled);
        if (advanced) {
            run_.step();
        }
    }
}

std::vector<Outcome> JobExchange::send(Cargo cargo, const Wants& wants) {
    auto message = pack(store_, job_, cargo, wants, run_.budget);
    std::vector<std::string> names;
    for (const auto& piece : piecesIn(message).orThrow()) {
        auto& sent = run_.underWay[names.emplace_back(piece.name)];
        if (piece.offset > std::exchange(sent, {job_, cargo, piece.offset}).offset) {
            run_.step();
        }
    }
    if (names.empty()) {
        return {};
    }
    std::vector<Outcome> outcomes =
        connection_.sendPieces(route(nameOf(cargo)), std::move(message)).at("outcomes");
    if (!std::ranges::equal(outcomes, names, {}, &Outcome::name)) {
        failForNonsense();
    }
    return outcomes;
}

std::vector<Outcome> JobExchange::fetch(Cargo cargo, const Wants& wants) {
    auto asked = Json::array();
    for (auto want = wants.begin(); want != wants.end() && std::ssize(asked) < namesPerMessage(); ++want) {
        asked.push_back({want->name, want->offset});
    }
    const auto message =
        connection_.fetchPieces(route("fetch-" + nameOf(cargo)), {{"wants", asked}, {"bytes", run_.budget}});
    const auto pieces = piecesIn(message);
    if (!pieces) {
        failForNonsense();
    }
    return intake_.take(job_, cargo, *pieces);
}

void JobExchange::noteProblem(Cargo cargo, const Outcome& outcome) {
    const auto why = outcome.why.empty() ? say("it did not get through") : retold(outcome.why);
    run_.problems[outcome.name] = cargo == Cargo::Events
                                      ? say("event {}: {}", outcome.name, why)
                                      : say("{}: {}", store_.evidence().pathOf(outcome.name).string(), why);
}

void JobExchange::noteEvents(const std::vector<Outcome>& outcomes, bool sent) {
    if (outcomes.empty()) {
        return;
    }
    std::vector<EventId> held;
    store_.atomically([&] {
        for (const auto& outcome : outcomes) {
            if (outcome.isHeld()) {
                held.emplace_back(outcome.name);
            } else {
                receipts_.add({EventId(outcome.name), sent, outcome.why});
                noteProblem(Cargo::Events, outcome);
                if (const auto own = store_.log().find(EventId(outcome.name)); sent && own && own->damaged) {
                    auto& problem = run_.problems[outcome.name];
                    problem = joined({problem, say("'ferrule repair' deals with it")}, "; ");
                }
            }
        }
        receipts_.add(held);
    });
    for (const auto& outcome : outcomes) {
        if (sent && outcome.isHeld() && run_.underWay.erase(outcome.name) > 0) {
            ++run_.report.sent;
        } else if (!sent && outcome.state == State::Added) {
            ++run_.report.received;
        }
    }
    run_.watcher.onProgress(sent ? Progress{Cargo::Events, true, run_.report.sent,
                                            run_.report.sent + store_.cache().totals(job_).unsent}
                                 : Progress{Cargo::Events, false, run_.report.received});
}

void JobExchange::offer(const std::vector<EventId>& ids) {
    const std::map<std::string, std::int64_t> lacks =
        connection_.ask(route("offer"), {{"events", ids}}).at("lacks");
    std::vector<Outcome> known;
    Wants wants;
    for (const auto& id : ids) {
        if (const auto lack = lacks.find(id); lack == lacks.end()) {
            known.push_back({id});
        } else {
            wants.push_back({id, std::max<std::int64_t>(lack->second, 0)});
        }
    }
    noteEvents(known, true);
    if (!known.empty()) {
        run_.step();
    }
    transfer(
        std::move(wants), [&](const Wants& it) { return send(Cargo::Events, it); },
        [&](const std::vector<Outcome>& it) { noteEvents(it, true); });
}

void JobExchange::push() {
    if (const auto refused = refusedBy(receipts_, true); !refused.empty()) {
        offer({refused.begin(), refused.begin() + std::min(std::ssize(refused), namesPerMessage())});
    }
    std::vector<EventId> last;
    for (auto ids = receipts_.pending(namesPerMessage()); !ids.empty() && ids != last;
         ids = receipts_.pending(namesPerMessage())) {
        offer(ids);
        last = ids;
    }
}

void JobExchange::takeListed(const std::vector<EventId>& ids) {
    std::vector<Outcome> known;
    Wants wants;
    auto begun = intake_.begun();
    for (const auto& id : ids) {
        if (store_.log().numberOf(job_, id) > 0) {
            known.push_back({id});
        } else {
            wants.push_back({id, begun[id]});
        }
    }
    noteEvents(known, false);
    transfer(
        std::move(wants), [&](const Wants& it) { return fetch(Cargo::Events, it); },
        [&](const std::vector<Outcome>& it) { noteEvents(it, false); });
}

void JobExchange::mend(const std::vector<EventId>& damaged) {
    Wants wants;
    for (const auto& id : damaged) {
        if (const auto own = store_.log().find(id); own && !own->damaged) {
            wants.push_back({id});
        }
    }
    transfer(
        std::move(wants), [&](const Wants& it) { return send(Cargo::Events, it); },
        [&](const std::vector<Outcome>& it) { noteEvents(it, true); });
}

void JobExchange::pull() {
    takeListed(refusedBy(receipts_, false));
    for (bool more = true; more;) {
        record::Digest own;
        std::int64_t last = 0;
        record::Totals totals;
        store_.database().read([&] {
            own = store_.log().digestOf(job_);
            last = store_.log().lastNumber();
            totals = store_.cache().totals(job_);
        });
        const auto cursor = receipts_.cursor();
        const auto listed = connection_.ask(
            route("list"), {{"after", cursor}, {"most", namesPerMessage()}, {"digest", own.text()}});
        serversEvents_ = record::Digest(listed.at("digest").get<std::string>());
        serversLack_ = listed.at("lacking");
        more = listed.at("more");
        takeListed(hashesIn(listed.at("events")));
        mend(hashesIn(listed.value("damaged", Json::array())));
        const bool hasAll = serversEvents_ == own && totals.unsent > 0;
        if (const std::int64_t next = listed.at("cursor"); next != cursor || hasAll) {
            store_.atomically([&] {
                if (hasAll) {
                    receipts_.addAllUpTo(last, totals.events);
                }
                receipts_.setCursor(next);
            });
            run_.step();
        }
    }
}

/// Asks for the server's digests but fetches nothing, as a full disk needs its remaining space for receipts.
void JobExchange::lookWithoutPulling() {
    const auto listed = connection_.ask(route("list"), {{"after", receipts_.cursor()}, {"most", 1}});
    serversEvents_ = record::Digest(listed.at("digest").get<std::string>());
    serversLack_ = listed.at("lacking");
    if (serversEvents_ != store_.log().digestOf(job_)) {
        run_.problems["disk"] = say("the disk is full, so others' work was not taken in; free some space");
    }
}

void JobExchange::exchangeEvents() {
    if (run_.report.diskWasFull) {
        push();
        lookWithoutPulling();
        return;
    }
    for (const bool isAfresh : {false, true}) {
        push();
        pull();
        bool agrees = false;
        store_.database().read([&] { agrees = receipts_.expectedDigest() == serversEvents_; });
        if (agrees) {
            return;
        }
        // The server was restored, or this device was. Every ID is compared again.
        store_.atomically([&] { receipts_.forget(); });
        if (isAfresh) {
            throw Interrupted(say("the server's record keeps differing from its receipts"));
        }
    }
}

void JobExchange::countFilesThatArrived() {
    const auto arrived = std::erase_if(run_.underWay, [&](const auto& it) {
        return it.second.job == job_ && it.second.cargo == Cargo::Files && !lacking_.contains(it.first);
    });
    if (arrived > 0) {
        run_.report.filesSent += static_cast<std::int64_t>(arrived);
        run_.step();
    }
}

void JobExchange::sendLackingFiles() {
    Wants wants;
    for (bool more = serversLack_ != record::Digest().text(); more;) {
        const auto page =
            connection_.ask(route("lacking"), {{"after", lacking_.empty() ? "" : *lacking_.rbegin()},
                                               {"most", namesPerMessage()}});
        const auto known = lacking_.size();
        for (const auto& file : page.at("files").items()) {
            if (record::isHash(file.key()) && lacking_.insert(file.key()).second &&
                isHere(store_.citations().of(job_, file.key()))) {
                wants.push_back({file.key(), std::max<std::int64_t>(file.value().get<std::int64_t>(), 0)});
            }
        }
        more = page.at("more") && lacking_.size() > known;
    }
    store_.atomically([&] { store_.citations().settle(job_, receipts_.through(), lacking_); });
    countFilesThatArrived();
    const auto all = wants;
    Progress progress{Cargo::Files, true, run_.report.filesSent, run_.report.filesSent + std::ssize(wants)};
    transfer(
        std::move(wants), [&](const Wants& it) { return send(Cargo::Files, it); },
        [&](const std::vector<Outcome>& outcomes) {
            for (const auto& outcome : outcomes) {
                if (outcome.isHeld()) {
                    lacking_.erase(outcome.name);
                    run_.underWay.erase(outcome.name);
                    progress.done = ++run_.report.filesSent;
                } else {
                    noteProblem(Cargo::Files, outcome);
                }
            }
            run_.watcher.onProgress(progress);
        });
    store_.atomically([&] { store_.citations().settle(job_, receipts_.through(), lacking_); });
    for (const auto& want : all) {
        if (lacking_.contains(want.name) && !run_.problems.contains(want.name)) {
            noteProblem(Cargo::Files, {want.name, State::Refused, 0, say("it cannot be read")});
        }
    }
}

void JobExchange::fetchWantedFiles() {
    auto hashes = essentialFiles(store_, job_);
    std::ranges::copy(store_.citations().in(job_, Custody::Wanted), std::inserter(hashes, hashes.end()));
    Wants wants;
    auto begun = intake_.begun();
    for (const auto& hash : hashes) {
        if (!lacking_.contains(hash) && !isHere(store_.citations().of(job_, hash).value_or(Custody::Here))) {
            wants.push_back({hash, begun[hash]});
        }
    }
    Progress progress{Cargo::Files, false, run_.report.filesReceived,
                      run_.report.filesReceived + std::ssize(wants)};
    transfer(
        std::move(wants), [&](const Wants& it) { return fetch(Cargo::Files, it); },
        [&](const std::vector<Outcome>& outcomes) {
            store_.atomically([&] {
                for (const auto& outcome : outcomes) {
                    if (outcome.isHeld()) {
                        store_.citations().set(job_, outcome.name, Custody::Sent);
                        progress.done = ++run_.report.filesReceived;
                    } else {
                        run_.problems[outcome.name] =
                            say("the server's file {}: {}", outcome.name, outcome.why);
                    }
                }
            });
            run_.watcher.onProgress(progress);
        });
}

void JobExchange::exchangeFiles() {
    // If neither side has changed, skip reading the long list of files that other devices have yet to send.
    const auto note = "files_settled:" + job_;
    const auto standing = [&] {
        return fmt::format("{} {} {} {}", run_.enrollment.server, serversEvents_.text(), serversLack_,
                           store_.citations().count(job_, Custody::Wanted));
    };
    if (store_.citations().count(job_, Custody::Here) > 0 ||
        store_.database().localValue(note) != standing()) {
        const auto problems = run_.problems.size();
        sendLackingFiles();
        if (run_.report.diskWasFull) {
            return;
        }
        fetchWantedFiles();
        record::Digest left;
        std::ranges::for_each(lacking_, [&](const std::string& it) { left.add(it); });
        serversLack_ = left.text();
        store_.database().setLocalValue(note, run_.problems.size() == problems ? standing() : "");
    }
}

} // namespace ferrule::sync
