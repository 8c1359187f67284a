#include "workflow/imports/import.h"

#include "app/cli/commands.h"
#include "app/cli/job_access.h"
#include "app/cli/table_output.h"
#include "core/connector.h"
#include "core/text.h"
#include "record/model/plan.h"
#include "workflow/data_folder.h"
#include "workflow/imports/table_files.h"
#include "workflow/present/files_json.h"
#include "workflow/present/wording.h"
#include "workflow/present/wording_of_files.h"

#include <fmt/core.h>

#include <span>

namespace ferrule::cli {
namespace {

struct ImportOptions : TableImportOptions {
    bool adds = false;
    bool isNewJob = false;
    std::optional<Connector> connector;
    std::optional<Polish> polish;
    std::string fiber;
    workflow::Answers answers;
};

void printQuestions(const std::vector<workflow::ImportQuestion>& questions) {
    constexpr std::size_t mostRows = 10;
    if (const auto leftOut = workflow::words::ofLeftOut(questions); !leftOut.empty()) {
        printLine(leftOut);
    }
    for (const auto& question : questions) {
        std::vector<std::string> places;
        for (const auto& row : std::span(question.rows).first(std::min(question.rows.size(), mostRows))) {
            places.push_back(row.place());
        }
        places.emplace_back(question.rows.size() > mostRows ? "and more" : "");
        printLine(joined({workflow::words::of(question), joined(places, ", ")}, ": "));
        if (!question.answer.empty()) {
            printLine("  Answered: " + question.answerText());
            continue;
        }
        for (const auto& choice : question.choices) {
            printLine(fmt::format("  --answer {}={}   {}", question.id, choice.id, choice.text));
        }
    }
}

workflow::Answers answersIn(const std::vector<std::string>& pairs) {
    workflow::Answers answers;
    for (const auto& pair : pairs) {
        const auto sign = pair.find('=');
        if (sign == std::string::npos) {
            throw CLI::ValidationError("--answer", "'" + pair + "' is not QUESTION=CHOICE");
        }
        answers[lowerCase(trimmed(pair.substr(0, sign)))] = lowerCase(trimmed(pair.substr(sign + 1)));
    }
    return answers;
}

void printImport(const ImportOptions& options, const workflow::ImportReport& report) {
    constexpr std::size_t mostChanges = 200;
    if (options.json) {
        printJson(workflow::importJson(report, !options.dryRun));
        return;
    }
    printQuestions(report.questions);
    printLayouts(options.json, report.layouts);
    if (options.dryRun) {
        for (const auto& cable : report.firstCables) {
            printLine(cable.label + ": " + workflow::words::previewOf(cable));
        }
    }
    for (const auto& change : std::span(report.changes).first(std::min(report.changes.size(), mostChanges))) {
        printLine(workflow::words::of(change));
    }
    if (report.changes.size() > mostChanges) {
        printLine(
            fmt::format("And {} more changes, which --json lists.", report.changes.size() - mostChanges));
    }
    printProblems(options.json, options.file, report.problems);
    printLine(fmt::format("{} '{}': {}{}{}", report.isNewJob ? "New job" : "Job", report.job,
                          workflow::words::of(report),
                          report.unchanged > 0 ? fmt::format(", {} already present", report.unchanged) : "",
                          options.dryRun ? ". Nothing was saved." : ""));
}

Exit runImport(const ImportOptions& options) {
    workflow::ImportReport report;
    try {
        report = workflow::importSchedule({workflow::dataFolder(options.data),
                                           options.file,
                                           options.job,
                                           options.connector,
                                           options.dryRun,
                                           options.polish,
                                           options.fiber,
                                           options.table,
                                           options.adds,
                                           options.isNewJob,
                                           nullptr,
                                           {},
                                           options.basis,
                                           {},
                                           options.answers});
    } catch (const workflow::UnusableSchedule& failure) {
        if (!options.json) {
            printQuestions(failure.questions);
        }
        return printUnusable(
            options, failure,
            {{"links", 0}, {"cables", 0}, {"questions", workflow::questionsJson(failure.questions)}});
    } catch (const std::exception& failure) {
        return printUnreadable(options.file, causeOf(failure, options.file), options.json);
    }
    printImport(options, report);
    return Exit::Done;
}

} // namespace

void addImportCommand(Grammar& grammar) {
    auto [command, options] = grammar.add(
        "import", runImport, "Make a job from a cable schedule, or revise its plan",
        "schedule.xlsx --dry-run\n  ferrule import schedule.xlsx --sheet 'Hall 3' --map 'Cable ID=Tag'");
    command.add_option("SCHEDULE", options.file, "A CSV, TSV or xlsx file")->required();
    addImportOptions(command, options);
    command.add_flag("--add", options.adds, "Keep the cables that this file lacks")
        ->excludes(command.add_flag("--new", options.isNewJob, "Make another job, though there is one"));
    addChoice<Connector>(command, "--connector", options.connector, "For rows that name none");
    addChoice<Polish>(command, "--polish", options.polish, "Likewise");
    command.add_option("--fiber", options.fiber, "Likewise, such as OM4 or OS2");
    command
        .add_option_function<std::vector<std::string>>(
            "--answer", [&answers = options.answers](const auto& pairs) { answers = answersIn(pairs); },
            "Settle what the preview asks, such as lc=duplex")
        ->type_name("QUESTION=CHOICE")
        ->allow_extra_args(false);
}

} // namespace ferrule::cli
