#include "record/job_lists.h"

#include "core/text.h"
#include "record/history.h"

namespace ferrule::record {

std::vector<Admission> peopleOf(EventLog& log, const EventId& job) {
    std::map<std::string, Admission> byName;
    for (const auto& entry : History({log.about(job, subject::people)}, log.authorityOf(job)).entries) {
        const auto* admission = entry.effective<Admission>();
        if (admission == nullptr) {
            continue;
        }
        auto& known = byName[lowerCase(admission->name)];
        if (admission->byLead || (known.role == Role::Technician && !known.retired)) {
            known = *admission;
        }
    }
    std::vector<Admission> people;
    std::ranges::transform(byName, std::back_inserter(people), [](const auto& it) { return it.second; });
    return people;
}

std::map<std::string, ListedPart> listedParts(EventLog& log, const EventId& job, const Authority& authority) {
    std::map<std::string, ListedPart> parts;
    for (const auto& entry : History({log.about(job, subject::parts)}, authority).entries) {
        if (const auto* list = entry.effective<PartsList>()) {
            for (const auto& listed : list->parts) {
                parts[upperCase(listed.part.serial)] = listed;
            }
        }
    }
    return parts;
}

std::set<std::string> heldLots(EventLog& log, const EventId& job, const Authority& authority) {
    const History history({log.about(job, subject::lots)}, authority);
    std::map<std::string, Indices> byLot;
    for (std::size_t index = 0; index < history.entries.size(); ++index) {
        if (const auto* hold = history.entries[index].effective<LotHold>();
            hold != nullptr && !hold->lot.empty()) {
            byLot[upperCase(hold->lot)].push_back(index);
        }
    }
    std::set<std::string> held;
    for (const auto& entry : byLot) {
        if (std::ranges::any_of(history.order.latestOf(entry.second),
                                [&](std::size_t it) { return history.entries[it].as<LotHold>()->held; })) {
            held.insert(entry.first);
        }
    }
    return held;
}

} // namespace ferrule::record
