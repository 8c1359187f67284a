#include "workflow/queries/link_queries.h"

#include "record/store/store.h"

namespace ferrule::workflow {
namespace {

std::optional<record::CableRecord> cableOfEvent(const OpenJob& open, const record::Event& event) {
    const auto key = record::subject::cableKeyOf(event.header.subject);
    return key ? cableByKey(open, *key) : std::nullopt;
}

} // namespace

std::optional<record::CableRecord> cableByKey(const OpenJob& open, const CableKey& key) {
    return open.store.cache().cable(open.job.id, key);
}

record::History historyOf(const OpenJob& open, const record::Link& link) {
    return open.store.history(open.job.id, link);
}

void forEachLink(const OpenJob& open, const std::function<void(const record::LinkRecord&)>& visit) {
    open.store.cache().forEachLink(open.job.id, visit);
}

record::Plan planOf(const OpenJob& open) {
    record::Plan plan;
    forEachLink(open, [&](const record::LinkRecord& it) {
        if (it.link.planned) {
            plan.push_back(it.link);
        }
    });
    return plan;
}

std::optional<record::Inspection> inspectionWithId(const OpenJob& open, const std::optional<EventId>& id) {
    const auto event = id ? open.store.log().find(*id) : std::nullopt;
    return event ? record::decodeAs<record::Inspection>(*event) : std::nullopt;
}

std::vector<InspectionOfCable> latestInspections(const OpenJob& open, int most) {
    std::vector<InspectionOfCable> found;
    for (const auto& event : open.store.log().latest(open.job.id, record::Inspection::kind, most)) {
        if (const auto cable = cableOfEvent(open, event)) {
            // Only the history knows whether the inspection was taken back.
            const auto history = historyOf(open, cable->whole.link);
            found.push_back({cable->cable().label, history.entries.at(history.indexOf(event.id).value())});
        }
    }
    return found;
}

std::optional<TraceOfLink> traceNamed(const OpenJob& open, const EventId& id) {
    const auto event = open.store.log().find(id);
    const auto cable = event && event->job() == open.job.id ? cableOfEvent(open, *event) : std::nullopt;
    const auto measured = cable ? record::decodeAs<record::Measurement>(*event) : std::nullopt;
    if (!measured || !measured->trace || measured->files.empty()) {
        return std::nullopt;
    }
    return TraceOfLink{cable->whole.link, *measured};
}

Result<std::string> readEvidence(const OpenJob& open, const std::string& hash) {
    return open.store.evidence().read(hash);
}

std::filesystem::path evidencePathOf(const OpenJob& open, const std::string& hash) {
    return open.store.evidence().pathOf(hash);
}

} // namespace ferrule::workflow
