#include "workflow/queries/work_list.h"

#include "record/store/job_lists.h"
#include "record/store/store.h"
#include "workflow/queries/link_queries.h"
#include "workflow/queries/place_queries.h"
#include "workflow/queries/review_queue.h"

namespace ferrule::workflow {
namespace {

AssignedWork withProgress(const OpenJob& open, const record::Assignment& assignment) {
    if (!detailOf(assignment)) {
        const auto progress = progressIn(open, areaOf(assignment));
        return {assignment, progress.plugs(), progress.done()};
    }
    const auto ends = endsMatching(open, {.area = areaOf(assignment), .detail = detailOf(assignment)},
                                   std::numeric_limits<int>::max());
    return {assignment, std::ssize(ends),
            std::ranges::count_if(ends, record::isPassed, &record::EndSummary::plug)};
}

std::vector<record::EndSummary> reworkOpenTo(const OpenJob& open, const std::optional<std::string>& person) {
    auto lines = reworkOf(open);
    if (person) {
        std::erase_if(lines,
                      [&](const record::EndSummary& it) { return it.owner != person && it.owner != ""; });
        std::ranges::stable_partition(lines,
                                      [&](const record::EndSummary& it) { return it.owner == person; });
    }
    return lines;
}

std::vector<record::EndSummary> movedEndsOf(const OpenJob& open, const std::optional<std::string>& person) {
    auto lines = open.store.cache().ends().moved(open.job.id);
    if (!person || lines.empty()) {
        return lines;
    }
    const auto assignments = record::assignmentsOf(open.store.log(), open.job.id);
    std::erase_if(lines, [&](const record::EndSummary& line) {
        std::set<std::string> people;
        for (const auto& assignment : assignments) {
            // A bundle may be assigned wherever it runs, with no area.
            if (const auto area = areaOf(assignment); area != record::Area{} && !area.contains(line.place)) {
                continue;
            }
            if (!detailOf(assignment) ||
                cableByKey(open, line.cableKey)->cable().detail(assignment.column) == assignment.value) {
                people.insert(assignment.person);
            }
        }
        return !people.empty() && !people.contains(*person);
    });
    return lines;
}

} // namespace

record::Area areaOf(const record::Assignment& assignment) {
    return {assignment.hall, assignment.cabinet, assignment.device};
}

std::optional<record::Detail> detailOf(const record::Assignment& assignment) {
    if (assignment.column.empty()) {
        return std::nullopt;
    }
    return record::Detail{assignment.column, assignment.value};
}

std::vector<AssignedWork> assignedWork(const OpenJob& open, const std::optional<std::string>& person) {
    std::vector<AssignedWork> all;
    for (const auto& assignment : record::assignmentsOf(open.store.log(), open.job.id)) {
        if (!person || assignment.person == person) {
            all.push_back(withProgress(open, assignment));
        }
    }
    return all;
}

std::optional<Order> orderOn(const OpenJob& open, const record::CableRecord& cable, const record::End& end,
                             record::Side side) {
    const auto& face = cable.stateOf(end).on(side);
    if (!face.owner) {
        return std::nullopt;
    }
    std::optional<Order> order;
    for (const auto& entry : historyOf(open, cable.whole.link).entries) {
        const auto* decision = entry.standing<record::Decision>();
        if (decision == nullptr || decision->face.endKey != end.key || decision->face.side != side ||
            decision->ruling == record::Ruling::Exception) {
            continue;
        }
        // Of two leads who decided at once, the one who wants the part replaced is followed.
        if (face.concern != record::Concern::Replace || decision->ruling == record::Ruling::Replace) {
            order = {decision->ruling, decision->reason, entry.event.header.person.value_or("")};
        }
    }
    return order;
}

std::vector<Rework> reworkWithOrders(const OpenJob& open, const std::optional<std::string>& person) {
    std::vector<Rework> all;
    for (auto& line : reworkOpenTo(open, person)) {
        const auto cable = cableByKey(open, line.cableKey).value();
        auto order = orderOn(open, cable, *cable.cable().end(line.end), line.side).value_or(Order{});
        all.push_back({std::move(line), std::move(order)});
    }
    return all;
}

std::vector<MovedPlug> movedPlugs(const OpenJob& open, const std::optional<std::string>& person) {
    std::vector<MovedPlug> all;
    for (auto& line : movedEndsOf(open, person)) {
        const auto cable = cableByKey(open, line.cableKey).value();
        auto stillAt = cable.stateOf(*cable.cable().end(line.end)).plug.movedFrom.value();
        all.push_back({std::move(line), std::move(stillAt)});
    }
    return all;
}

std::vector<BlockedPlug> blockedPlugs(const OpenJob& open) {
    std::vector<BlockedPlug> all;
    for (const auto& line : open.store.cache().ends().blocked(open.job.id)) {
        const auto cable = cableByKey(open, line.cableKey).value();
        const auto& end = *cable.cable().end(line.end);
        BlockedPlug blocked{line, line.skipped};
        blocked.line.side = cable.stateOf(end).plug.skipped.empty() ? record::Side::Port : record::Side::Plug;
        for (const auto& entry : historyOf(open, cable.whole.link).entries) {
            const auto* remark = entry.standing<record::Remark>();
            if (remark != nullptr && remark->topic == record::Topic::Skip && remark->face.endKey == end.key &&
                remark->face.side == blocked.line.side) {
                blocked.photo = remark->photo;
                blocked.person = entry.event.header.person.value_or("");
                blocked.unixMs = entry.event.header.unixMs;
            }
        }
        all.push_back(std::move(blocked));
    }
    return all;
}

int countPlugsToRedo(const OpenJob& open, const std::string& person) {
    return static_cast<int>(reworkOpenTo(open, person).size() + movedEndsOf(open, person).size());
}

} // namespace ferrule::workflow
