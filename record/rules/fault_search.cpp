#include "record/rules/fault_search.h"

namespace ferrule::record {

std::optional<std::size_t> openFault(const History& history) {
    const auto topicOf = [&](std::size_t index) {
        const auto* remark = history.entries[index].standing<Remark>();
        return remark != nullptr ? remark->topic : Topic::Note;
    };
    Indices reports;
    for (std::size_t index = 0; index < history.entries.size(); ++index) {
        if (topicOf(index) == Topic::Fault || topicOf(index) == Topic::Cleared) {
            reports.push_back(index);
        }
    }
    auto latest = history.order.latestOf(reports);
    std::erase_if(latest, [&](std::size_t it) { return topicOf(it) == Topic::Cleared; });
    return latest.empty() ? std::nullopt : std::optional(latest.back());
}

std::optional<FaultSearch> faultSearch(const Link& link, const History& history) {
    const auto fault = openFault(history);
    if (!fault) {
        return std::nullopt;
    }
    FaultSearch search;
    // The ends and ferrules that were inspected since the last change.
    std::set<std::pair<std::string, int>> seen;
    std::set<std::pair<std::string, Side>> cleaned;
    for (std::size_t index = *fault + 1; index < history.entries.size(); ++index) {
        const auto& entry = history.entries[index];
        const auto* cleaning = entry.standing<Cleaning>();
        const auto* installation = entry.standing<Installation>();
        const auto* inspection = entry.standing<Inspection>();
        if (cleaning != nullptr || (installation != nullptr && installation->replaces)) {
            seen.clear();
            if (cleaning == nullptr || cleaned.emplace(cleaning->face.endKey, cleaning->face.side).second) {
                search.changes.push_back(index);
            }
        } else if (inspection != nullptr && inspection->grade.verdict != Verdict::Retake &&
                   inspection->face.side == Side::Plug) {
            seen.emplace(inspection->face.endKey, inspection->face.ferrule);
        }
    }
    for (const auto& cable : link.cables) {
        for (const auto& end : cable.ends) {
            const bool isSeen = isDuplex(end.type.connector)
                                    ? seen.contains({end.key, 1}) && seen.contains({end.key, 2})
                                    : seen.contains({end.key, 0});
            if (!isSeen && hasEndface(end.type.connector)) {
                search.unseen.emplace_back(cable.label, end.name);
            }
        }
    }
    using Step = FaultSearch::Step;
    if (search.changes.empty()) {
        search.step = search.unseen.empty() ? Step::Change : Step::EvidenceBefore;
    } else {
        search.step = search.unseen.empty() ? Step::Judge : Step::EvidenceAfter;
    }
    return search;
}

} // namespace ferrule::record
