#include "workflow/queries/handover_queries.h"

#include "record/store/job_lists.h"
#include "record/store/store.h"
#include "workflow/actions/sign_off.h"

namespace ferrule::workflow {

std::vector<record::Signature> signaturesOf(const OpenJob& open, const record::Policy& policy) {
    return record::signaturesOf(open.store.log(), open.job.id, policy);
}

std::set<std::string> lostFilesOf(const OpenJob& open) {
    std::set<std::string> hashes;
    for (const auto& repair : record::repairsOf(open.store.log(), open.job.id)) {
        hashes.insert(repair.lost.files.begin(), repair.lost.files.end());
    }
    return hashes;
}

std::set<std::string> filesSharedBeyond(const OpenJob& open, const record::Area& area) {
    std::set<CableKey> ownKeys;
    forEachLinkIn(open, area, [&](const record::LinkRecord& whole, const record::EndSummary&) {
        for (std::size_t index = 0; index < whole.link.cables.size(); ++index) {
            ownKeys.insert(whole.link.cables[index].key);
            if (const auto& part = whole.state.cables[index].part) {
                ownKeys.insert(record::partKey(part->serial));
            }
        }
    });
    auto& log = open.store.log();
    std::set<std::string> own;
    std::set<std::string> others;
    for (const auto& key : log.cableKeys(open.job.id)) {
        auto& files = ownKeys.contains(key) ? own : others;
        for (const auto& event : log.about(open.job.id, record::subject::ofCable(key))) {
            if (event.header.kind == record::Measurement::kind ||
                event.header.kind == record::Attachment::kind) {
                const auto cited = record::evidenceOf(event);
                files.insert(cited.begin(), cited.end());
            }
        }
    }
    // A file that is kept with the job is meant for every package, so it does not count as shared.
    for (const auto& file : record::filesOf(log, open.job.id)) {
        if (file.filing == record::Filing::Job) {
            others.erase(file.file);
        }
    }
    std::set<std::string> shared;
    std::ranges::set_intersection(own, others, std::inserter(shared, shared.end()));
    return shared;
}

std::vector<SourceFile> sourceFilesOf(const OpenJob& open, bool withEarlier) {
    auto& log = open.store.log();
    std::vector<SourceFile> files;
    for (const char* subject : {record::subject::plan, record::subject::policy, record::subject::parts}) {
        for (const auto& header : log.about(open.job.id, subject, record::EventLog::With::HeaderOnly)) {
            const bool isInForce = subject == record::subject::parts || header.id == open.job.plan ||
                                   header.id == open.job.policy;
            if (!isInForce && !withEarlier) {
                continue;
            }
            for (const auto& hash : record::evidenceOf(*log.find(header.id))) {
                files.push_back({hash, isInForce});
            }
        }
    }
    return files;
}

UnusedParts unusedPartsOf(const OpenJob& open, const std::set<std::string>& serialsInUse,
                          const std::set<std::string>& slotsInUse) {
    auto& log = open.store.log();
    const auto listed = record::listedParts(log, open.job.id, log.authorityOf(open.job.id));
    UnusedParts unused;
    for (const auto& [key, slot] : listed.nics) {
        if (!slotsInUse.contains(key)) {
            unused.slots.push_back(slot);
        }
    }
    for (const auto& [serial, it] : listed.bySerial) {
        if (!serialsInUse.contains(serial)) {
            const auto received = open.store.cache().cable(open.job.id, record::partKey(it.part.serial));
            unused.parts.push_back({it, received && received->state().hasRejectedFace()});
        }
    }
    return unused;
}

record::History receiptHistoryOf(const OpenJob& open, const std::string& serial) {
    auto& log = open.store.log();
    return {{log.about(open.job.id, record::subject::ofCable(record::partKey(serial)))},
            log.authorityOf(open.job.id)};
}

std::vector<CableKey> unplannedCablesOf(const OpenJob& open) {
    return open.store.cache().unplannedCables(open.job.id);
}

record::JobContext contextOf(const OpenJob& open) {
    return open.store.cache().contextOf(open.job.id);
}

std::optional<record::Event> eventWithId(const OpenJob& open, const EventId& id) {
    return open.store.log().find(id);
}

std::optional<record::EventHeader> headerWithId(const OpenJob& open, const EventId& id) {
    return open.store.log().headerOf(id);
}

std::map<std::string, std::int64_t> countWithheldBySubject(const OpenJob& open) {
    return open.store.log().countWithheldBySubject(open.job.id);
}

} // namespace ferrule::workflow
