#include "app/dialogs/pieces.h"
#include "workflow/queries/place_queries.h"

// Finding plugs: by place or by words.
namespace ferrule::dialogs {
namespace {

using record::Area;
using record::Status;
using By = record::ProgressBy;

constexpr int mostListed = 1000;

Mark markOfProgress(const record::Progress& progress) {
    if (progress.ends.at(Status::Held) + progress.ends.at(Status::Failed) > 0) {
        return Mark::Fail;
    }
    return progress.done() == progress.plugs() ? Mark::Pass : Mark::Todo;
}

std::string nameAt(By level, const Area& area) {
    const std::array names{words::of(Area{area.hall}), area.cabinet, area.device};
    const auto& name = names.at(static_cast<std::size_t>(level));
    return name.empty() ? say("No name") : name;
}

Dialog places(Session& session, const Area& within, By level) {
    Dialog dialog{within == Area{} ? session.view().job.name : words::of(within),
                  words::of(workflow::progressIn(session.job(), within))};
    for (const auto& part : workflow::progressBy(session.job(), level, within)) {
        auto row = progressRow(nameAt(level, part.area), part.done(), part.plugs(), opens(place, part.area));
        row.detail = words::of(part);
        row.mark = markOfProgress(part);
        // An area with no name would stand for the whole area around it, so its row lists its parts instead.
        if (part.area == within || (level == By::Cabinet && part.area.cabinet.empty())) {
            const auto below = static_cast<By>(static_cast<int>(level) + 1);
            row.action = level == By::Device ? opens(plugsIn, part.area) : opens(places, part.area, below);
        }
        dialog.rows.push_back(std::move(row));
    }
    if (session.view().bookmark.area != Area{}) {
        dialog.other = {say("Work anywhere"), worksIn({})};
    }
    return dialog;
}

Dialog found(Session& session, const std::string& text) {
    constexpr int most = 100;
    const auto lines = workflow::searchEnds(session.job(), text, most);
    Dialog dialog{text, lines.size() == most ? say("The first {}. Type more to narrow it.", most)
                                             : say("Found: {}", lines.size())};
    std::ranges::transform(lines, std::back_inserter(dialog.rows), rowOf);
    return dialog;
}

Dialog valuesInColumn(Session& session, const std::string& column) {
    Dialog dialog{column};
    for (const auto& [detail, plugs, done] : workflow::progressByDetail(session.job())) {
        if (detail.name == column && std::ssize(dialog.rows) < mostListed) {
            dialog.rows.push_back(progressRow(detail.value, done, plugs, opens(plugsWith, detail)));
        }
    }
    return dialog;
}

Dialog keptColumns(Session& session) {
    std::map<std::string, int> counts;
    for (const auto& progress : workflow::progressByDetail(session.job())) {
        ++counts[progress.detail.name];
    }
    Dialog dialog{say("By the schedule's columns"),
                  counts.empty() ? say("The schedule has no other columns.") : ""};
    for (const auto& [column, values] : counts) {
        dialog.rows.push_back({column, say("Values: {}", values), opens(valuesInColumn, column)});
    }
    return dialog;
}

} // namespace

Action worksIn(const Area& area, const std::optional<record::Detail>& bundle) {
    return inLoop([=](workflow::Station& station) {
        station.arrange([&](workflow::Bookmark& it) {
            it.area = area;
            it.bundle = bundle;
            it.lastHall = area.hall;
            it.lastCabinet = area.cabinet;
            it.lastDevice = area.device;
        });
    });
}

Dialog place(Session& session, const Area& area) {
    if (area.cabinet.empty() && area.device.empty()) {
        return places(session, area, By::Cabinet);
    }
    return {.title = words::of(area),
            .hint = words::of(workflow::progressIn(session.job(), area)),
            .main = {say("Work here"), worksIn(area)},
            .other = {say("List"), opens(plugsIn, area)},
            .body = workflow::rackWithNextPlug(session.job(), area, session.view().bookmark)};
}

Dialog cabinetsOfBundle(Session& session, const record::Detail& bundle) {
    std::map<std::pair<std::string, std::string>, std::vector<Status>> byCabinet;
    for (const auto& end :
         workflow::endsMatching(session.job(), {.detail = bundle}, std::numeric_limits<int>::max())) {
        byCabinet[{end.place.hall, end.place.cabinet}].push_back(end.plug);
    }
    Dialog dialog{joined({bundle.name, bundle.value}, " "), say("At which end do you work?")};
    for (const auto& [names, plugs] : byCabinet) {
        const Area area{names.first, names.second};
        dialog.rows.push_back(progressRow(
            area == Area{} ? say("No name") : words::of(area), std::ranges::count_if(plugs, record::isPassed),
            std::ssize(plugs), area.cabinet.empty() ? opens(plugsWith, bundle) : worksIn(area, bundle)));
    }
    return dialog;
}

Dialog halls(Session& session) {
    const auto all = workflow::progressBy(session.job(), By::Hall);
    auto dialog = places(session, {}, all.size() == 1 ? By::Cabinet : By::Hall);
    dialog.rows.push_back(
        {say("By bundle or network"), say("Or any other column of the schedule"), opens(keptColumns)});
    if (const auto kinds = words::outOfScopeOf(session.view().policy); !kinds.empty()) {
        dialog.rows.push_back({say("Not this job's work"), kinds});
    }
    return dialog;
}

Dialog plugsWith(Session& session, const record::Detail& detail) {
    auto lines = workflow::endsMatching(session.job(), {.detail = detail}, mostListed);
    const auto& area = session.view().bookmark.area;
    std::ranges::stable_partition(lines,
                                  [&](const record::EndSummary& it) { return area.contains(it.place); });
    Dialog dialog{detail.value,
                  std::ssize(lines) == mostListed ? say("The first {} plugs", mostListed) : detail.name};
    std::ranges::transform(lines, std::back_inserter(dialog.rows), rowOf);
    dialog.other = {say("Work on these"), opens(cabinetsOfBundle, detail)};
    return dialog;
}

Dialog plugsIn(Session& session, const Area& area) {
    Dialog dialog{words::of(area), words::of(workflow::progressIn(session.job(), area))};
    for (auto line : workflow::endsIn(session.job(), area)) {
        if (session.view().bookmark.mode == workflow::Mode::Ports) {
            line.side = record::Side::Port;
        }
        dialog.rows.push_back(rowOf(line));
    }
    if (session.view().bookmark.area != area) {
        dialog.main = {say("Work here"), worksIn(area)};
    }
    return dialog;
}

Dialog search(Session& /*session*/) {
    return {.title = say("Part of an ID or a port"),
            .body = Prompt{.onText = [](Session& it, const std::string& text) { opens(found, text)(it); }}};
}

} // namespace ferrule::dialogs
