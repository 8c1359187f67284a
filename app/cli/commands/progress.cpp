#include "app/cli/commands.h"
#include "app/cli/job_access.h"
#include "core/say.h"
#include "record/rules/ends.h"
#include "workflow/present/record_json.h"
#include "workflow/present/wording.h"
#include "workflow/queries/place_queries.h"

namespace ferrule::cli {
namespace {

struct ProgressOptions : CommonOptions {
    record::Area area;
    std::string column;
};

void printByColumn(const ProgressOptions& options, const workflow::OpenJob& open) {
    std::set<std::string> columns;
    bool isFound = false;
    for (const auto& [detail, plugs, done] : workflow::progressByDetail(open)) {
        columns.insert(detail.name);
        if (folded(detail.name) != folded(options.column)) {
            continue;
        }
        isFound = true;
        if (options.json) {
            printJson({{"column", detail.name}, {"value", detail.value}, {"plugs", plugs}, {"done", done}});
        } else {
            printLine(fmt::format("{}: {} of {} done", detail.value, done, plugs));
        }
    }
    if (!isFound) {
        throw Failure(fmt::format("the plan keeps no column '{}'; it has: {}", options.column,
                                  columns.empty() ? "none" : joined({columns.begin(), columns.end()}, ", ")));
    }
}

Exit runProgress(const ProgressOptions& options) {
    using By = record::ProgressBy;
    const NamedJob job(options);
    if (!options.column.empty()) {
        printByColumn(options, job.open);
        return Exit::Done;
    }
    const auto& area = options.area;
    auto by = By::Hall;
    if (!area.cabinet.empty()) {
        by = By::Device;
    } else if (!area.hall.empty()) {
        by = By::Cabinet;
    }
    const auto parts = workflow::progressBy(job.open, by, area);
    if (parts.empty()) {
        throw Failure("the plan has no " + workflow::words::of(area));
    }
    for (const auto& part : parts) {
        if (options.json) {
            printJson(workflow::progressJson(part));
        } else {
            printLine(joined({workflow::words::of(part.area), workflow::words::of(part)}, ": "));
        }
    }
    return Exit::Done;
}

} // namespace

void addProgressCommand(Grammar& grammar) {
    auto [command, options] =
        grammar.add("progress", runProgress,
                    "Count plugs by hall, by a hall's cabinets, or by a cabinet's devices", "--hall A");
    addArea(command, options.area);
    command.add_option("--per", options.column, "Count by a column of the schedule instead, such as Bundle")
        ->type_name("COLUMN")
        ->excludes("--hall", "--cabinet");
}

} // namespace ferrule::cli
