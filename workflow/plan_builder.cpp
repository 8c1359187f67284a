#include "workflow/plan_builder.h"

#include "core/text.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <numeric>
#include <set>

namespace ferrule::workflow {
namespace {

using record::End;

struct Draft {
    record::Cable cable;
    const formats::ScheduleRow* row = nullptr; ///< Its first.
};

struct PortUser {
    std::size_t draft = 0;
    bool hasModule = false;
};

End endOf(const formats::ScheduleRow& row, std::size_t side, Connector defaultConnector) {
    const auto& end = row.ends.at(side);
    const auto& cell = end.plug;
    const auto connector = cell.connector.value_or(defaultConnector);
    return {.name = side == 0 ? "A" : "B",
            .place = {end.hall, end.cabinet, end.rackUnit, end.device, end.port},
            .type = {connector, cell.polish, row.mode},
            .pinned = cell.pinned,
            .positions = positionsOf(connector),
            .module = end.module};
}

/// False if the row is not one more leg of the cable.
bool addLeg(record::Cable& cable, const std::array<End, 2>& ends) {
    const auto isNew = [&](const End& end) {
        return std::ranges::find(cable.ends, end.place, &End::place) == cable.ends.end();
    };
    for (std::size_t shared = 0; shared < ends.size(); ++shared) {
        const auto* trunk = cable.end(ends[shared].name);
        auto leg = ends[1 - shared];
        if (trunk == nullptr || trunk->place != ends[shared].place || trunk->place.port.empty() ||
            !isNew(leg)) {
            continue;
        }
        for (auto& end : cable.ends) {
            end.name += end.name == leg.name ? "1" : "";
        }
        leg.name += std::to_string(cable.ends.size());
        cable.ends.insert(shared == 0 ? cable.ends.end() : cable.ends.end() - 1, leg);
        return true;
    }
    return false;
}

std::vector<Draft> draftCables(formats::Schedule& schedule, std::optional<Connector> defaultConnector) {
    std::vector<Draft> drafts;
    std::map<std::string, std::size_t> byLabel;
    bool toldOfDefault = defaultConnector.has_value();
    for (const auto& row : schedule.rows) {
        const auto fallback = defaultConnector.value_or(Connector::Mpo12);
        const std::array ends{endOf(row, 0, fallback), endOf(row, 1, fallback)};
        if (!(row.ends[0].plug.connector && row.ends[1].plug.connector) &&
            !std::exchange(toldOfDefault, true)) {
            schedule.problems.push_back(
                {row.number, "No connector or fiber count is given. This row and any like it are taken to be "
                             "MPO-12; --connector says otherwise"});
        }
        const auto [known, isFirst] = byLabel.try_emplace(upperCase(row.cable), drafts.size());
        if (isFirst) {
            drafts.push_back(
                {{"", row.cable, row.fiber, row.polarity, row.lengthM, {ends.begin(), ends.end()}}, &row});
        } else if (auto& first = drafts[known->second]; !addLeg(first.cable, ends)) {
            schedule.problems.push_back(
                {row.number, fmt::format("Cable ID '{}' is already in row {}. The row was left out",
                                         row.cable, first.row->number)});
        }
    }
    return drafts;
}

/// Sets of cables, each known by its first.
class Groups {
public:
    explicit Groups(std::size_t count) : parents_(count) { std::iota(parents_.begin(), parents_.end(), 0); }

    std::size_t of(std::size_t member) {
        while (parents_[member] != member) {
            member = parents_[member] = parents_[parents_[member]];
        }
        return member;
    }

    void join(std::size_t one, std::size_t other) {
        const auto first = of(one);
        const auto second = of(other);
        parents_[std::max(first, second)] = std::min(first, second);
    }

private:
    std::vector<std::size_t> parents_;
};

bool isNamedLikeAPanel(const std::string& device) {
    const auto name = " " + lowerCase(device);
    return std::ranges::any_of(std::array{"panel", "odf", "cassette", " pp", "-pp", "_pp", ".pp"},
                               [&](const char* word) { return name.find(word) != std::string::npos; });
}

/// Two cables in one port are joined there if it is a panel's. Anywhere else it is a mistake.
void joinAtPanels(const std::vector<Draft>& drafts, Groups& groups,
                  std::vector<formats::RowProblem>& problems) {
    std::map<record::Place, std::vector<PortUser>> ports;
    bool namesModules = false;
    for (std::size_t index = 0; index < drafts.size(); ++index) {
        for (const auto& end : drafts[index].cable.ends) {
            namesModules = namesModules || !end.module.empty();
            if (!end.place.device.empty() && !end.place.port.empty()) {
                ports[end.place].push_back({index, !end.module.empty()});
            }
        }
    }
    for (const auto& [place, users] : ports) {
        const auto& first = *drafts[users.front().draft].row;
        const auto& last = *drafts[users.back().draft].row;
        const bool passive =
            users.size() == 2 && !users.front().hasModule && !users.back().hasModule && &first != &last;
        const bool oneLink = !first.link.empty() && first.link == last.link;
        const bool twoLinks = !first.link.empty() && !last.link.empty() && !oneLink;
        if (passive && !twoLinks && (oneLink || namesModules || isNamedLikeAPanel(place.device))) {
            groups.join(users.front().draft, users.back().draft);
            continue;
        }
        for (std::size_t user = 1; user < users.size(); ++user) {
            problems.push_back(
                {drafts[users[user].draft].row->number, fmt::format("Port {} of {} is already used in row {}",
                                                                    place.port, place.device, first.number)});
        }
    }
}

} // namespace

record::Plan buildPlan(formats::Schedule& schedule, std::optional<Connector> defaultConnector) {
    auto drafts = draftCables(schedule, defaultConnector);
    Groups groups(drafts.size());
    std::map<std::string, std::size_t> byLinkId;
    for (std::size_t index = 0; index < drafts.size(); ++index) {
        if (const auto& id = drafts[index].row->link; !id.empty()) {
            groups.join(index, byLinkId.try_emplace(id, index).first->second);
        }
    }
    joinAtPanels(drafts, groups, schedule.problems);
    std::ranges::stable_sort(schedule.problems, {}, &formats::RowProblem::row);

    std::set<std::string> broken;
    std::ranges::transform(schedule.leftOut, std::inserter(broken, broken.end()),
                           &formats::ScheduleRow::link);
    record::Plan plan;
    std::map<std::size_t, std::size_t> linkOfGroup;
    for (std::size_t index = 0; index < drafts.size(); ++index) {
        const auto& row = *drafts[index].row;
        const auto [entry, isFirst] = linkOfGroup.try_emplace(groups.of(index), plan.size());
        auto& link = isFirst ? plan.emplace_back(record::Link{.label = row.cable}) : plan[entry->second];
        link.label = row.link.empty() ? link.label : row.link;
        link.lacksCable = link.lacksCable || (!row.link.empty() && broken.contains(row.link));
        link.speedGbps = link.speedGbps ? link.speedGbps : row.speedGbps;
        link.cables.push_back(std::move(drafts[index].cable));
    }
    return plan;
}

} // namespace ferrule::workflow
