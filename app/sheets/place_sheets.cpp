#include "app/sheets/pieces.h"

// Finding plugs: by place, by words, or by whose rework they are.
namespace ferrule::sheets {
namespace {

using record::Area;
using record::Status;
using By = record::EndIndex::By;

Button workIn(const std::string& text, const Area& area) {
    return {text, inLoop([area](workflow::Station& station) {
                station.arrange([&](workflow::Position& it) { it.area = area; });
            })};
}

std::string markOf(const record::Progress& progress) {
    if (progress.ends.at(Status::Held) + progress.ends.at(Status::Failed) > 0) {
        return nameOf(Status::Failed);
    }
    return nameOf(progress.done() == progress.plugs() ? Status::Passed : Status::Todo);
}

std::string nameAt(By level, const Area& area) {
    const std::array names{words::of(Area{area.hall}), area.cabinet, area.device};
    const auto& name = names.at(static_cast<std::size_t>(level));
    return name.empty() ? say("No name") : name;
}

Sheet places(Desk& desk, const Area& within, By level) {
    const auto below = static_cast<By>(static_cast<int>(level) + 1);
    const auto parts = desk.job().ends().progressBy(desk.jobId(), level, within);
    Sheet sheet{within == Area{} ? desk.view().job.name : words::of(within),
                words::of(desk.job().ends().progress(desk.jobId(), within))};
    for (const auto& part : parts) {
        sheet.rows.push_back(
            {nameAt(level, part.area), words::of(part),
             level == By::Device ? opens(plugsIn, part.area) : opens(places, part.area, below),
             markOf(part)});
    }
    if (!within.cabinet.empty()) {
        sheet.main = workIn(say("Work here"), within);
    } else if (desk.view().position.area != Area{}) {
        sheet.other = workIn(say("Work anywhere"), {});
    }
    return sheet;
}

Sheet found(Desk& desk, const std::string& text) {
    constexpr int most = 100;
    const auto lines = desk.job().ends().search(desk.jobId(), text, most);
    Sheet sheet{text, lines.size() == most ? say("The first {}. Type more to narrow it.", most)
                                           : say("Found: {}", lines.size())};
    std::ranges::transform(lines, std::back_inserter(sheet.rows), rowOf);
    return sheet;
}

} // namespace

Sheet halls(Desk& desk) {
    const auto all = desk.job().ends().progressBy(desk.jobId(), By::Hall);
    return places(desk, {}, all.size() == 1 ? By::Cabinet : By::Hall);
}

Sheet plugsIn(Desk& desk, const Area& area) {
    Sheet sheet{words::of(area), words::of(desk.job().ends().progress(desk.jobId(), area))};
    for (auto line : desk.job().ends().in(desk.jobId(), area)) {
        line.side = desk.view().position.mode == workflow::Mode::Ports ? record::Side::Port : line.side;
        sheet.rows.push_back(rowOf(line));
    }
    if (desk.view().position.area != area) {
        sheet.main = workIn(say("Work here"), area);
    }
    return sheet;
}

Sheet search(Desk& /*desk*/) {
    return {.title = say("Part of an ID or a port"),
            .kind = Sheet::Kind::Keyboard,
            .onText = [](Desk& it, const std::string& text) { opens(found, text)(it); }};
}

Sheet rework(Desk& desk) {
    auto lines = desk.job().ends().rework(desk.jobId());
    const auto isMine = [&](const record::EndLine& line) { return line.owner == desk.view().person; };
    std::stable_partition(lines.begin(), lines.end(), isMine);
    Sheet sheet{say("Rework"), say("{} open, {} yours", lines.size(), std::ranges::count_if(lines, isMine))};
    std::ranges::transform(lines, std::back_inserter(sheet.rows), rowOf);
    return sheet;
}

} // namespace ferrule::sheets
