#include "app/cli/table_output.h"
#include "core/files.h"
#include "core/text.h"
#include "workflow/data_folder.h"
#include "workflow/schedule_export.h"
#include "workflow/wording_of_files.h"

#include <fmt/core.h>

#include <iostream>

// The plan: in from a schedule, and out again as one or as labels.
namespace ferrule::cli {
namespace {

namespace words = workflow::words;

Json printChanges(const Arguments& arguments, const std::vector<record::PlanChange>& changes) {
    constexpr std::size_t mostLines = 200;
    auto listed = Json::array();
    for (const auto& change : changes) {
        const bool moves = change.kind == record::PlanChange::Kind::Moved;
        listed.push_back({{"change", change.kind},
                          {"cable", change.cable},
                          {"end", orNull(change.end)},
                          {"from", moves ? Json(change.from) : Json()},
                          {"to", moves ? Json(change.to) : Json()}});
        if (!arguments.json && listed.size() <= mostLines) {
            printLine(words::of(change));
        }
    }
    if (!arguments.json && changes.size() > mostLines) {
        printLine(fmt::format("And {} more changes, which --json lists.", changes.size() - mostLines));
    }
    return listed;
}

void printImport(const Arguments& arguments, const workflow::ImportReport& report) {
    Json line{{"job", report.job},       {"links", report.links},         {"cables", report.cables},
              {"added", report.added},   {"changed", report.changed},     {"removed", report.removed},
              {"moved", report.moved},   {"unchanged", report.unchanged}, {"saved", !arguments.dryRun},
              {"preview", Json::array()}};
    line["mapping"] = printLayouts(arguments, report.layouts);
    for (const auto& cable : report.firstCables) {
        line["preview"].push_back({{"id", cable.label}, {"text", words::previewOf(cable)}});
        if (!arguments.json && arguments.dryRun) {
            printLine(cable.label + ": " + words::previewOf(cable));
        }
    }
    line["changes"] = printChanges(arguments, report.changes);
    line["problems"] = printProblems(arguments, arguments.file, report.problems);
    if (arguments.json) {
        printJson(line);
        return;
    }
    printLine(fmt::format("{} '{}': {}{}{}", report.isNewJob ? "New job" : "Job", report.job,
                          words::of(report),
                          report.unchanged > 0 ? fmt::format(", {} already present", report.unchanged) : "",
                          arguments.dryRun ? ". Nothing was saved." : ""));
}

} // namespace

Exit import(const Arguments& arguments) {
    workflow::ImportReport report;
    try {
        report =
            workflow::importSchedule({workflow::dataFolder(arguments.data), arguments.file, arguments.job,
                                      arguments.connector, arguments.dryRun, arguments.polish,
                                      arguments.fiber, arguments.table, arguments.adds, arguments.isNewJob});
    } catch (const workflow::UnusableTable& failure) {
        return printUnusable(arguments, failure, {{"links", 0}, {"cables", 0}});
    } catch (const std::exception& failure) {
        return printUnreadable(arguments.file, causeOf(failure, arguments.file), arguments.json);
    }
    printImport(arguments, report);
    return Exit::Done;
}

Exit exportPlan(const Arguments& arguments) {
    const NamedJob job(arguments);
    if (arguments.file.empty() && arguments.json) {
        throw Failure("with --json, name the file to write");
    }
    const auto schedule = workflow::exportSchedule(job.open);
    if (arguments.file.empty()) {
        std::cout << schedule;
        return Exit::Done;
    }
    writeFileDurably(arguments.file, schedule);
    if (arguments.json) {
        printJson({{"file", arguments.file}});
    }
    return Exit::Done;
}

Exit bind(const Arguments& arguments) {
    const NamedJob job(arguments);
    const auto event = workflow::bindLabel(job.open, arguments.cable, arguments.text, arguments.by);
    const auto cable = workflow::cableToWorkOn(job.open, arguments.text).cable().label;
    if (arguments.json) {
        printJson({{"event", event}, {"cable", cable}, {"label", trimmed(arguments.text)}});
    } else {
        printLine(fmt::format("Saved binding {:.8}: {} is {}", event, trimmed(arguments.text), cable));
    }
    return Exit::Done;
}

Exit labels(const Arguments& arguments) {
    const auto ending = lowerCase(std::filesystem::path(arguments.file).extension().string());
    if (ending != ".pdf" && ending != ".zpl") {
        throw Failure(arguments.file + ": the name must end in .pdf or .zpl");
    }
    const NamedJob job(arguments);
    auto all = arguments.values.empty()
                   ? report::labelsIn(job.store->cache(), job.open.job.id, arguments.area)
                   : std::vector<report::Label>{};
    for (const auto& label : arguments.values) {
        std::ranges::move(report::labelsOf(cableNamed(job.open, label).cable()), std::back_inserter(all));
    }
    writeFileDurably(arguments.file, ending == ".pdf" ? report::labelsAsPdf(all, arguments.stock)
                                                      : report::labelsAsZpl(all, arguments.stock));
    if (arguments.json) {
        printJson({{"file", arguments.file}, {"labels", all.size()}});
    } else {
        printLine(fmt::format("{}: {} labels", arguments.file, all.size()));
    }
    return Exit::Done;
}

} // namespace ferrule::cli
