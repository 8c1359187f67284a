#include "app/sheets/file_pieces.h"
#include "core/files.h"
#include "core/text.h"
#include "report/labels.h"
#include "workflow/label_match.h"

// Labels: binding one that is there, and printing those that are not.
namespace ferrule::sheets {
namespace {

namespace fs = std::filesystem;
using record::EndLine;
using workflow::Mode;

constexpr int mostEnds = 200;

Action binds(const EndLine& line, const std::string& label) {
    return [=](Desk& desk) {
        workflow::bindLabel(desk.job(), line.label, label, desk.view().person);
        desk.close();
        const auto mode = desk.view().position.mode;
        if (mode == Mode::Tests) {
            opens(tests, line.label)(desk);
        } else {
            desk.station().open(
                {line.label, line.end, mode == Mode::Ports ? record::Side::Port : record::Side::Plug});
        }
    };
}

/// Those of cables with no ID, and first those with no label either.
void addEnds(const Desk& desk, const std::vector<EndLine>& lines, const std::string& label,
             std::vector<Row>& rows) {
    const auto bindable = desk.job().store.cache().aliases().bindable(desk.jobId());
    for (const bool hasLabel : {false, true}) {
        for (const auto& line : lines) {
            if (const auto found = bindable.find(line.cableKey);
                found != bindable.end() && found->second == hasLabel && rows.size() < mostEnds) {
                rows.push_back({words::portOf(line.place),
                                joined({line.label, hasLabel ? say("has a label already") : ""}),
                                binds(line, label)});
            }
        }
    }
}

Sheet endsLike(Desk& desk, const std::string& label, const std::string& text) {
    auto lines = desk.job().ends().atPort(desk.jobId(), text);
    Sheet sheet{say("Where is {}?", label)};
    addEnds(desk, lines.empty() ? desk.job().ends().search(desk.jobId(), text, mostEnds) : lines, label,
            sheet.rows);
    sheet.hint = say("Found: {}", sheet.rows.size());
    return sheet;
}

Sheet binding(Desk& desk, const std::string& label) {
    const auto& position = desk.view().position;
    Sheet sheet{say("Where is {}?", label),
                say("This label is new. Pick the port of the plug in your hand.")};
    auto lines = workflow::endsNamedIn(desk.job(), label);
    const auto area = position.area == record::Area{}
                          ? record::Area{{}, position.lastCabinet, position.lastDevice}
                          : position.area;
    if (lines.empty() && desk.job().ends().progress(desk.jobId(), area).plugs() <= 10LL * mostEnds) {
        lines = desk.job().ends().in(desk.jobId(), area);
    }
    addEnds(desk, lines, label, sheet.rows);
    sheet.main = {say("Find the port"), shows(scanned(say("Scan the port, or type a part"),
                                                      [label](Desk& it, const std::string& text) {
                                                          opens(endsLike, label, text)(it);
                                                      }))};
    sheet.other = {say("Not in the plan"),
                   inLoop([label](workflow::Station& station) { station.scan(label); })};
    return sheet;
}

/// One that any stick can hold, and that is not taken.
fs::path freeName(const fs::path& folder, std::string name, const std::string& ending) {
    std::ranges::replace_if(
        name, [](unsigned char it) { return std::isalnum(it) == 0; }, '-');
    name = "labels-" + name.substr(0, 60);
    auto file = folder / (name + ending);
    for (int number = 2; fs::exists(file); ++number) {
        file = folder / fmt::format("{}-{}{}", name, number, ending);
    }
    return file;
}

Sheet printers(const std::string& name, const std::vector<report::Label>& labels) {
    Sheet sheet{say("Labels for {}", name),
                say("{} labels of 70 × 25 mm, written to a USB stick", labels.size())};
    const auto add = [&](const std::string& title, bool isPdf, const report::LabelStock& stock) {
        sheet.rows.push_back(
            {title,
             {},
             browses({title, say("Write them here"), false, [=](Desk& desk, const fs::path& folder) {
                          const auto file = freeName(folder, name, isPdf ? ".pdf" : ".zpl");
                          writeFileDurably(file, isPdf ? report::labelsAsPdf(labels, stock)
                                                       : report::labelsAsZpl(labels, stock));
                          desk.tell(say("Written: {}", file.filename().string()));
                      }})});
    };
    add(say("PDF, a label to a page"), true, {});
    add(say("PDF on A4"), true, {.paper = report::Paper::A4});
    add(say("PDF on Letter"), true, {.paper = report::Paper::Letter});
    add(say("ZPL, 203 dpi"), false, {});
    add(say("ZPL, 300 dpi"), false, {.dotsPerInch = 300});
    return sheet;
}

} // namespace

void offerBinding(Desk& desk, const std::string& text) {
    const auto& view = desk.view();
    const auto label = trimmed(text);
    if (view.cable && view.position.mode <= Mode::Tests && view.cable->cable().label == label &&
        !workflow::findCable(desk.job(), label) &&
        !desk.job().store.cache().aliases().bindable(desk.jobId()).empty()) {
        desk.station().leavePlug();
        opens(binding, label)(desk);
    }
}

Sheet labelsFor(Desk& desk, const std::string& label) {
    return printers(label, report::labelsOf(workflow::cableToWorkOn(desk.job(), label).cable()));
}

Sheet labelsByCabinet(Desk& desk) {
    Sheet sheet{say("Labels"), say("For which cabinet?")};
    for (const auto& part : desk.job().ends().progressBy(desk.jobId(), record::EndIndex::By::Cabinet)) {
        const auto name = part.area == record::Area{} ? desk.view().job.name : words::of(part.area);
        sheet.rows.push_back(
            {name, say("Ends: {}", part.plugs()), [name, area = part.area](Desk& it) {
                 shows(printers(name, report::labelsIn(it.job().store.cache(), it.jobId(), area)))(it);
             }});
    }
    return sheet;
}

} // namespace ferrule::sheets
