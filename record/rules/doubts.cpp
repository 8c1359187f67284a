#include "record/rules/doubts.h"

#include "core/dates.h"
#include "record/rules/timeline.h"

#include <algorithm>

namespace ferrule::record {
namespace {

bool passedUnderOtherLimits(const FaceState& face, const History& history, const Policy& policy) {
    const auto index =
        isPassed(face.status) ? history.indexOf(face.inspection.value_or(EventId())) : std::nullopt;
    const auto* seen = index ? history.entries[*index].as<Inspection>() : nullptr;
    if (seen == nullptr || seen->outside) {
        return false;
    }
    const bool hasEveryFiber =
        seen->litPositions.empty() ||
        std::ranges::includes(seen->litPositions, policy.links.positionsOf(seen->face.type.connector));
    return !usedLimitsOf(policy, *seen) || !hasEveryFiber;
}

} // namespace

bool usedLimitsOf(const Policy& policy, const Inspection& seen) {
    const auto own = policy.ownProfiles.find(seen.profileId);
    return seen.profileId == policy.profileFor(seen.face.type) &&
           (own == policy.ownProfiles.end() || own->second == seen.profileFile);
}

void flagDoubts(const Link& link, const History& history, const Policy& policy, LinkState& state) {
    for (const auto index : testsOfDoubtfulDate(history, state.tests)) {
        state.cables[history.entries[index].cable].flags.insert(Flag::OldTest);
    }
    for (const auto index : unreadFiles(history)) {
        state.cables[history.entries[index].cable].flags.insert(Flag::UnreadFile);
    }
    const auto needPortFace =
        policy.portFaces && hasEndfaces(link) ? outerEndsOf(link) : std::vector<const End*>{};
    for (std::size_t cable = 0; cable < link.cables.size(); ++cable) {
        auto& flags = state.cables[cable].flags;
        for (std::size_t end = 0; end < link.cables[cable].ends.size(); ++end) {
            const auto& faces = state.cables[cable].ends[end];
            const auto isInDoubt = [&](const FaceState& it) {
                return passedUnderOtherLimits(it, history, policy);
            };
            if (std::ranges::any_of(faces.plug.faces(), isInDoubt) ||
                std::ranges::any_of(faces.port.faces(), isInDoubt)) {
                flags.insert(Flag::OtherLimits);
            }
            if (faces.plug.status == Status::Mated && faces.port.status == Status::Todo &&
                std::ranges::count(needPortFace, &link.cables[cable].ends[end]) > 0) {
                flags.insert(Flag::PortNotInspected);
            }
        }
    }
}

Indices testsOfDoubtfulDate(const History& history, const TestResults& tests) {
    const auto firstInspection = std::ranges::find_if(
        history.entries, [](const Entry& it) { return it.standing<Inspection>() != nullptr; });
    Indices doubtful;
    for (std::size_t index = 0; index < history.entries.size(); ++index) {
        const auto& entry = history.entries[index];
        const auto* measured = entry.standing<Measurement>();
        if (measured == nullptr || measured->test == Test::Factory || measured->isRetest ||
            !tests.contains(measured->test) ||
            std::ranges::count(tests.at(measured->test).events, entry.event.id) == 0) {
            continue;
        }
        const auto attachedS = secondsOf(entry.event.header.unixMs);
        const auto startS = firstInspection == history.entries.end()
                                ? attachedS
                                : std::min(attachedS, secondsOf(firstInspection->event.header.unixMs));
        const auto isDoubtful = [&](int position) {
            const auto time = statedTimeOf(*measured, position);
            return time &&
                   (time->until < startS - believableClockErrorS || time->from > attachedS + believableLeadS);
        };
        if (isDoubtful(0) || std::ranges::any_of(measured->readings, isDoubtful, &Reading::position)) {
            doubtful.push_back(index);
        }
    }
    return doubtful;
}

Indices unreadFiles(const History& history) {
    Indices unread;
    for (std::size_t index = 0; index < history.entries.size(); ++index) {
        const auto* kept = history.entries[index].standing<Attachment>();
        const auto isJudgedIn = [&](const Entry& entry) {
            const auto* measured = entry.standing<Measurement>();
            return measured != nullptr && std::ranges::count(measured->files, kept->file) > 0;
        };
        if (kept != nullptr && !kept->unread.empty() && std::ranges::none_of(history.entries, isJudgedIn)) {
            unread.push_back(index);
        }
    }
    return unread;
}

} // namespace ferrule::record
