#include "workflow/queries/resolutions.h"

#include "record/store/job_lists.h"
#include "record/store/store.h"
#include "workflow/queries/face_target.h"
#include "workflow/queries/link_queries.h"

namespace ferrule::workflow {
namespace {

/// The passes of the other faces that show the same ferrule. The ID is empty for one that cannot be found.
std::vector<EventId> passesLike(const OpenJob& open, const EventId& pass) {
    std::vector<EventId> others;
    const auto inspection = inspectionWithId(open, pass);
    if (!inspection) {
        return others;
    }
    for (const auto& face : open.store.cache().lookalikes(open.job.id, *inspection)) {
        const auto cable = cableToWorkOn(open, face.label);
        const auto* end = cable.cable().end(face.endName);
        const auto found =
            end == nullptr ? std::nullopt : cable.stateOf(*end).on(face.side).of(face.ferrule).inspection;
        others.push_back(found.value_or(EventId()));
    }
    return others;
}

} // namespace

Resolutions resolutionsOf(const OpenJob& open) {
    Resolutions resolutions;
    const auto history = record::historyOfList(open.store.log(), open.job.id, record::subject::resolutions);
    for (const auto& entry : history.entries) {
        if (const auto* given = entry.effective<record::Resolution>()) {
            resolutions[given->about] = {given->text, entry.event.header.person.value_or("")};
        }
    }
    std::erase_if(resolutions, [](const auto& it) { return it.second.text.empty(); });
    return resolutions;
}

std::string pairIdOf(const EventId& one, const EventId& other) {
    constexpr std::size_t length = 10;
    return record::sha256(std::min(one, other) + std::max(one, other)).substr(0, length);
}

std::optional<LeadsResolution> checkOfLookalikes(const OpenJob& open, const record::CableState& cable,
                                                 const Resolutions& resolutions) {
    std::optional<LeadsResolution> check;
    if (resolutions.empty()) {
        return check;
    }
    for (const auto& pass : cable.passes()) {
        for (const auto& other : passesLike(open, pass)) {
            const auto found = resolutions.find(pairIdOf(pass, other));
            if (found == resolutions.end()) {
                return std::nullopt;
            }
            check = found->second;
        }
    }
    return check;
}

} // namespace ferrule::workflow
