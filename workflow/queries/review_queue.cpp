#include "workflow/queries/review_queue.h"

#include "record/store/store.h"
#include "workflow/queries/face_target.h"
#include "workflow/queries/resolutions.h"

#include <limits>

namespace ferrule::workflow {
namespace {

record::EndSummary lineOf(const record::CableRecord& cable, const record::End& end, record::Side side) {
    const auto& faces = cable.stateOf(end);
    return {.cableKey = cable.cable().key,
            .label = cable.cable().label,
            .end = end.name,
            .place = end.place,
            .plug = faces.plug.status,
            .port = faces.port.status,
            .side = side,
            .level = cable.whole.state.level.value_or(0)};
}

void addUnauthorizedFails(const OpenJob& open, std::vector<ReviewCase>& cases) {
    constexpr int all = std::numeric_limits<int>::max();
    for (const auto& label : labelsFlagged(open, record::Flag::UnauthorizedFail, all)) {
        const auto cable = cableToWorkOn(open, label);
        for (const auto& end : cable.cable().ends) {
            for (const auto side : {record::Side::Plug, record::Side::Port}) {
                if (cable.stateOf(end).on(side).hasUnauthorizedFail) {
                    cases.push_back({lineOf(cable, end, side), ReviewCase::Reason::UnauthorizedFail});
                }
            }
        }
    }
}

std::vector<std::pair<record::Event, record::Event>> uncheckedPairsOf(const OpenJob& open) {
    const auto resolutions = resolutionsOf(open);
    return open.store.cache().passedTwice(open.job.id,
                                          [&](const record::Event& one, const record::Event& other) {
                                              return resolutions.contains(pairIdOf(one.id, other.id));
                                          });
}

record::Face inspectedFaceOf(const record::Event& pass) {
    return record::decodeAs<record::Inspection>(pass).value().face;
}

std::optional<std::size_t> lastTestMatingIn(const record::History& history, const EndKey& end) {
    std::optional<std::size_t> last;
    for (std::size_t index = 0; index < history.entries.size(); ++index) {
        const auto* decision = history.entries[index].standing<record::Decision>();
        if (decision != nullptr && decision->ruling == record::Ruling::TestMating &&
            decision->face.endKey == end) {
            last = index;
        }
    }
    return last;
}

} // namespace

std::optional<record::Outcome> testSinceTestMating(const OpenJob& open, const record::EndSummary& line) {
    std::optional<record::Outcome> worst;
    if (line.concern != record::Concern::Testing) {
        return worst;
    }
    const auto cable = open.store.cache().cable(open.job.id, line.cableKey).value();
    const auto history = open.store.history(open.job.id, cable.whole.link);
    const auto allowed = lastTestMatingIn(history, cable.cable().end(line.end)->key);
    const auto isLater = [&](const EventId& id) {
        const auto index = history.indexOf(id);
        return allowed && index && history.order.precedes(*allowed, *index);
    };
    for (const auto& [test, result] : cable.whole.state.tests) {
        if (isOneOf(test, {record::Test::Loss, record::Test::Otdr}) &&
            std::ranges::any_of(result.events, isLater)) {
            worst = worseOf(worst.value_or(record::Outcome::Pass), result.outcome);
        }
    }
    return worst;
}

std::vector<ReviewCase> casesForReview(const OpenJob& open) {
    std::vector<ReviewCase> cases;
    for (auto& line : open.store.cache().ends().waitingForLead(open.job.id)) {
        if (!line.owner || line.concern == record::Concern::Testing) {
            const auto tested = testSinceTestMating(open, line);
            cases.push_back({.line = std::move(line), .tested = tested});
        }
    }
    addUnauthorizedFails(open, cases);
    for (const auto& [pass, otherPass] : uncheckedPairsOf(open)) {
        const auto face = inspectedFaceOf(pass);
        const auto other = inspectedFaceOf(otherPass);
        const auto cable = cableToWorkOn(open, face.label);
        if (const auto* end = cable.cable().end(face.endName)) {
            cases.push_back({lineOf(cable, *end, face.side),
                             ReviewCase::Reason::SamePlug,
                             other,
                             pairIdOf(pass.id, otherPass.id),
                             {},
                             {pass.id, otherPass.id}});
        }
    }
    return cases;
}

std::vector<record::EndSummary> reworkOf(const OpenJob& open) {
    return open.store.cache().ends().rework(open.job.id);
}

std::vector<std::pair<record::Face, record::Face>> plugsPassedTwice(const OpenJob& open) {
    std::vector<std::pair<record::Face, record::Face>> faces;
    for (const auto& [one, other] : uncheckedPairsOf(open)) {
        faces.emplace_back(inspectedFaceOf(one), inspectedFaceOf(other));
    }
    return faces;
}

std::map<record::Flag, std::int64_t> flagCountsOf(const OpenJob& open) {
    return open.store.cache().flags().counts(open.job.id);
}

std::vector<std::string> labelsFlagged(const OpenJob& open, record::Flag flag, int most) {
    return open.store.cache().flags().labelsWith(open.job.id, flag, most);
}

} // namespace ferrule::workflow
