#include "app/cli/commands.h"
#include "core/files.h"
#include "core/json.h"
#include "workflow/data_folder.h"
#include "workflow/face_work.h"
#include "workflow/import.h"
#include "workflow/series_folder.h"

#include <fmt/core.h>

#include <iostream>

namespace ferrule::cli {
namespace {

workflow::FaceChoice choiceOf(const Arguments& arguments) {
    return {arguments.cable, arguments.end, arguments.port ? record::Side::Port : record::Side::Plug,
            arguments.connector};
}

Json fieldsOf(const workflow::Saved& saved) {
    return {{"event", saved.event},    {"cable", saved.face.label},   {"end", saved.face.endName},
            {"face", saved.face.side}, {"state", saved.state.status}, {"planned", saved.planned}};
}

void printNotices(const workflow::OpenJob& open, const workflow::Saved& saved) {
    std::cout.flush(); // The result is safe already; closing the store takes a while longer.
    if (!saved.planned) {
        printMessage(saved.face.label + " is not in the plan. The work is recorded and flagged.");
    }
    if (saved.state.status == record::Status::Held) {
        printMessage(
            fmt::format("{} end {} is held for the crew lead.", saved.face.label, saved.face.endName));
    }
    if (const auto free = workflow::lowStorage(open.store.folder())) {
        printMessage(fmt::format("storage is low: {} MB left", *free >> 20U));
    }
}

std::string savedLine(const std::string& what, const workflow::Saved& saved) {
    return fmt::format("Saved {} {:.8}: {} end {} {} is {}", what, saved.event, saved.face.label,
                       saved.face.endName, nameOf(saved.face.side), nameOf(saved.state.status));
}

Exit printSaved(const Arguments& arguments, const workflow::OpenJob& open, const std::string& what,
                const workflow::Saved& saved) {
    if (arguments.json) {
        printJson(fieldsOf(saved));
    } else {
        printLine(savedLine(what, saved));
    }
    printNotices(open, saved);
    return Exit::Done;
}

workflow::GradedFace gradeInput(const workflow::OpenJob& open, const Arguments& arguments) {
    workflow::Source source{.scope = "file", .purpose = arguments.purpose};
    if (!arguments.scopeProfile.empty()) {
        source.profile = imaging::loadScopeProfile(arguments.scopeProfile).orThrow();
    }
    if (arguments.umPerPx) {
        source.calibration = MicronsPerPixel{*arguments.umPerPx};
    }
    if (!arguments.sweep && !arguments.guided) {
        return workflow::gradeFace(
            open, choiceOf(arguments),
            {{.bytes = readFile(arguments.file, largestPictureFile).orThrow()}, source});
    }
    using Kind = workflow::FaceSeries::Kind;
    workflow::FaceSeries face(open, choiceOf(arguments), source,
                              arguments.sweep ? Kind::Sweep : Kind::Guided);
    workflow::addFolder(face.series(), arguments.file);
    return face.finish();
}

/// A failure's message without the file's name in front, which `printUnreadable` adds.
std::string causeOf(const std::exception& failure, const std::string& file) {
    const std::string message = failure.what();
    return message.starts_with(file + ": ") ? message.substr(file.size() + 2) : message;
}

} // namespace

Exit import(const Arguments& arguments) {
    workflow::ImportReport report;
    try {
        report = workflow::importSchedule({workflow::dataFolder(arguments.data), arguments.file,
                                           arguments.job, arguments.connector, arguments.dryRun});
    } catch (const std::exception& failure) {
        return printUnreadable(arguments.file, causeOf(failure, arguments.file), arguments.json);
    }
    if (arguments.json) {
        auto problems = Json::array();
        for (const auto& problem : report.problems) {
            problems.push_back({{"row", problem.row}, {"message", problem.message}});
        }
        printJson({{"job", report.job},
                   {"links", report.links},
                   {"cables", report.cables},
                   {"added", report.added},
                   {"changed", report.changed},
                   {"removed", report.removed},
                   {"problems", problems},
                   {"saved", !arguments.dryRun}});
        return Exit::Done;
    }
    for (const auto& problem : report.problems) {
        printLine(fmt::format("{}, row {}: {}", arguments.file, problem.row, problem.message));
    }
    printLine(fmt::format("{} '{}': {} links, {} cables ({} added, {} changed, {} removed){}",
                          report.isNewJob ? "New job" : "Job", report.job, report.links, report.cables,
                          report.added, report.changed, report.removed,
                          arguments.dryRun ? ". Nothing was saved." : ""));
    return Exit::Done;
}

Exit clean(const Arguments& arguments) {
    const auto store = workflow::openExisting(workflow::dataFolder(arguments.data));
    const workflow::OpenJob open{*store, workflow::pickJob(*store, arguments.job)};
    return printSaved(arguments, open, "cleaning",
                      workflow::recordCleaning(open, choiceOf(arguments), arguments.by));
}

Exit inspect(const Arguments& arguments) {
    const auto store = workflow::openExisting(workflow::dataFolder(arguments.data));
    const workflow::OpenJob open{*store, workflow::pickJob(*store, arguments.job)};
    const auto person = workflow::checkedName(arguments.by, "a name");
    workflow::Saved saved;
    record::Inspection inspection;
    try {
        auto graded = gradeInput(open, arguments);
        inspection = graded.inspection;
        saved = workflow::recordInspection(open, std::move(graded), person);
    } catch (const std::exception& failure) {
        return printUnreadable(arguments.file, std::string(failure.what()) + "; nothing was recorded",
                               arguments.json);
    }
    auto fields = fieldsOf(saved);
    const auto lookalikes = workflow::lookalikesOf(open, inspection);
    fields.update({{"profile", inspection.profileId},
                   {"same_plug_as", lookalikes},
                   {"calibration_overdue", inspection.calibrationOverdue}});
    if (!lookalikes.empty()) {
        printMessage("this looks like the plug that passed as " + lookalikes.front() +
                     ". It is flagged for the crew lead.");
    }
    if (inspection.calibrationOverdue) {
        printMessage("the scope's calibration check has run out");
    }
    const auto status = printGrade(arguments.file, inspection.grade, arguments.json, fields);
    if (!arguments.json) {
        printLine(savedLine("inspection", saved));
    }
    printNotices(open, saved);
    return status;
}

Exit withdraw(const Arguments& arguments) {
    const auto store = workflow::openExisting(workflow::dataFolder(arguments.data));
    const workflow::OpenJob open{*store, workflow::pickJob(*store, arguments.job)};
    return printSaved(
        arguments, open, "withdrawal",
        workflow::withdraw(open, arguments.cable, arguments.event, arguments.reason, arguments.by));
}

} // namespace ferrule::cli
