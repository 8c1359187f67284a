#include "app/cli/table_output.h"

#include "core/say.h"
#include "workflow/present/wording_of_files.h"

namespace ferrule::cli {
namespace {

void printLayout(const formats::Layout& layout) {
    const auto name = layout.sheet.empty() ? "The table" : "Sheet " + layout.sheet;
    if (!layout.skipped.empty()) {
        printLine(fmt::format("{} is not read: {}", name, layout.skipped));
        return;
    }
    if (!layout.encoding.empty()) {
        printLine("The file is read as " + layout.encoding + ".");
    }
    printLine(fmt::format("{} has its header in row {}:", name, layout.header.row));
    std::vector<std::string> unused;
    for (const auto& column : layout.header.columns) {
        if (column.field.empty()) {
            unused.push_back(workflow::words::of(column));
        } else {
            printLine(fmt::format("  {:16} {}", column.field, workflow::words::of(column)));
        }
    }
    if (!unused.empty()) {
        printLine(fmt::format("  {:16} {}", "Other", joined(unused, ", ")));
    }
}

} // namespace

Json printLayouts(bool json, const std::vector<formats::Layout>& layouts) {
    if (!json) {
        std::ranges::for_each(layouts, printLayout);
    }
    return workflow::layoutsJson(layouts);
}

Json printProblems(bool json, const std::string& file, const std::vector<formats::RowProblem>& problems) {
    if (!json) {
        for (const auto& problem : problems) {
            printLine(joined({file, problem.row > 0 ? problem.place() : ""}, ", ") + ": " + problem.message);
        }
    }
    return workflow::problemsJson(problems);
}

Exit printUnusable(const TableImportOptions& options, const workflow::UnusableTable& failure,
                   const Json& more) {
    const auto cause = causeOf(failure, options.file);
    if (options.json) {
        Json line{{"file", options.file},
                  {"error", cause},
                  {"mapping", printLayouts(options.json, failure.notes.layouts)},
                  {"problems", printProblems(options.json, options.file, failure.notes.problems)}};
        line.update(more);
        printJson(line);
    }
    printMessage(options.file + ": " + cause);
    const auto& layouts = failure.notes.layouts;
    const auto best = std::ranges::max_element(
        layouts, {}, [](const formats::Layout& it) { return it.header.fieldCount(); });
    if (!failure.notes.trouble.empty() && best != layouts.end() && best->header.columns.size() > 1) {
        std::vector<std::string> columns;
        for (const auto& column : best->header.columns) {
            columns.push_back(workflow::words::of(column) +
                              (column.field.empty() ? "" : " = " + column.field));
        }
        constexpr std::size_t most = 40;
        columns.resize(std::min(columns.size(), most));
        printMessage(fmt::format("row {} has {}. Say what a column holds with --map FIELD=COLUMN.",
                                 best->header.row, joined(columns, ", ")));
    }
    return Exit::Trouble;
}

} // namespace ferrule::cli
