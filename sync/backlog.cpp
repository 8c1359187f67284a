#include "sync/backlog.h"

#include "core/say.h"
#include "record/job_lists.h"

namespace ferrule::sync {
namespace {

void want(record::Store& store, const record::EventId& job, const std::vector<std::string>& hashes) {
    if (!hashes.empty()) {
        store.atomically([&] {
            for (const auto& hash : hashes) {
                store.citations().want(job, hash);
            }
        });
    }
}

} // namespace

std::string eventsAndFiles(std::int64_t events, std::int64_t files) {
    return say("{} and {}", events == 1 ? say("1 event") : say("{} events", events),
               files == 1 ? say("1 file") : say("{} files", files));
}

std::int64_t unsentEvents(record::Store& store) {
    std::int64_t events = 0;
    for (const auto& job : store.log().jobs()) {
        events += store.cache().totals(job).unsent;
    }
    return events;
}

Backlog backlogOf(record::Store& store) {
    Backlog backlog;
    store.database().read([&] {
        backlog.events = unsentEvents(store);
        for (const auto& job : store.log().jobs()) {
            backlog.files += store.citations().count(job, record::Custody::Here);
        }
    });
    return backlog;
}

std::set<std::string> essentialFiles(record::Store& store, const record::EventId& job) {
    const auto profiles = record::evidenceOf(store.policyOf(job));
    std::set<std::string> hashes(profiles.begin(), profiles.end());
    for (const auto& file : record::filesOf(store.log(), job)) {
        if (file.shelf == record::Shelf::Waiting) {
            hashes.insert(file.file);
        }
    }
    for (const auto& line : store.cache().ends().waitingForLead(job)) {
        for (const auto& event : store.log().about(job, record::subject::ofCable(line.cableKey))) {
            if (const auto seen = record::decodeAs<record::Inspection>(event)) {
                hashes.insert(seen->pictures.begin(), seen->pictures.end());
            }
        }
    }
    return hashes;
}

std::size_t wantFilesOf(record::Store& store, const record::EventId& job, const record::Link& link) {
    std::vector<std::string> hashes;
    for (const auto& entry : store.history(job, link).entries) {
        for (const auto& hash :
             entry.payload ? record::evidenceOf(*entry.payload) : std::vector<std::string>{}) {
            if (store.citations().of(job, hash) < record::Custody::Here) {
                hashes.push_back(hash);
            }
        }
    }
    want(store, job, hashes);
    return hashes.size();
}

void wantFilesIn(record::Store& store, const record::EventId& job, const record::Area& area) {
    if (area == record::Area{}) {
        wantAllFiles(store, job);
        return;
    }
    std::set<std::string> subjects{record::subject::plan, record::subject::parts, record::subject::files};
    for (const auto& line : store.cache().ends().in(job, area)) {
        const auto whole = store.cache().cable(job, line.cableKey).value().whole;
        for (std::size_t index = 0; index < whole.link.cables.size(); ++index) {
            const auto serial = whole.state.cables[index].part.value_or(record::Part{}).serial;
            subjects.insert({record::subject::ofCable(whole.link.cables[index].key),
                             record::subject::ofCable(record::partKey(serial))});
        }
    }
    std::vector<std::string> hashes;
    for (const auto& subject : subjects) {
        for (const auto& event : store.log().about(job, subject)) {
            std::ranges::copy(record::evidenceOf(event), std::back_inserter(hashes));
        }
    }
    want(store, job, hashes);
}

void wantAllFiles(record::Store& store, const record::EventId& job) {
    want(store, job, store.citations().in(job, record::Custody::Elsewhere));
}

} // namespace ferrule::sync
