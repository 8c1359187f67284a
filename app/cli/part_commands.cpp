#include "app/cli/job_access.h"
#include "workflow/part_work.h"

#include <fmt/core.h>

namespace ferrule::cli {

Exit parts(const Arguments& arguments) {
    const NamedJob job(arguments);
    workflow::PartsReport report;
    try {
        report = arguments.file.empty() ? report : workflow::importPartsList(job.open, arguments.file);
    } catch (const Failure& failure) {
        return printUnreadable(arguments.file, causeOf(failure, arguments.file), arguments.json);
    }
    const auto counts = workflow::receiptsOf(job.open);
    const auto problems = printProblems(arguments, report.problems);
    if (arguments.json) {
        printJson({{"listed", counts.listed},
                   {"added", report.added},
                   {"passed", counts.passed},
                   {"begun", counts.begun},
                   {"rejected", counts.rejected},
                   {"unlisted", counts.unlisted},
                   {"problems", problems}});
    } else {
        printLine(fmt::format("{} parts listed ({} added). On receipt {} passed, {} begun, {} rejected; {} "
                              "are not in the list.",
                              counts.listed, report.added, counts.passed, counts.begun, counts.rejected,
                              counts.unlisted));
    }
    return Exit::Done;
}

Exit receive(const Arguments& arguments) {
    const NamedJob job(arguments);
    workflow::receivePart(job.open, arguments.part, arguments.by);
    const auto part = workflow::cableToWorkOn(job.open, arguments.part.serial);
    const bool isListed = job.open.parts().listed(job.open.job.id, arguments.part.serial).has_value();
    if (arguments.json) {
        printJson({{"id", part.cable().label}, {"listed", isListed}, {"flags", part.state().flags}});
    } else {
        printLine(fmt::format("{} is {}in the parts list. Clean and inspect it under that name.",
                              part.cable().label, isListed ? "" : "not "));
    }
    return Exit::Done;
}

Exit label(const Arguments& arguments) {
    const NamedJob job(arguments);
    return printSaved(arguments, job.open, "label",
                      workflow::labelPart(job.open, arguments.cable, arguments.part.serial, arguments.by));
}

Exit check(const Arguments& arguments) {
    const NamedJob job(arguments);
    const bool isPort = arguments.part.serial.empty();
    const auto result =
        isPort ? workflow::checkPort(job.open, choiceOf(arguments), arguments.portLabel, arguments.by)
               : workflow::checkModule(job.open, choiceOf(arguments), arguments.part, arguments.by);
    const auto end = workflow::targetOf(job.open, choiceOf(arguments)).end();
    const auto planned = isPort ? end.place.device + " " + end.place.port : end.module;
    if (arguments.json) {
        auto line = fieldsOf(result.saved);
        line.update({{"matches", result.matches}, {"found", result.found}, {"expected", orNull(planned)}});
        printJson(line);
    } else {
        const bool isKnown = isPort || !arguments.part.number.empty() ||
                             job.open.parts().listed(job.open.job.id, arguments.part.serial);
        const std::string good =
            isKnown ? "Fits the plan: " : "Noted, but not checked, as its part number is not known: ";
        printLine(result.matches ? good + result.found
                                 : fmt::format("WRONG: {}. The plan has {}.", result.found, planned));
    }
    return result.matches ? Exit::Done : Exit::Fail;
}

Exit replace(const Arguments& arguments) {
    const NamedJob job(arguments);
    auto choice = choiceOf(arguments);
    if (choice.end.empty() && record::hasPorts(arguments.part.kind)) {
        throw Failure("say with --end where the part is");
    }
    if (choice.end.empty()) {
        choice.end = workflow::cableToWorkOn(job.open, choice.label).cable().ends.front().name;
    }
    return printSaved(arguments, job.open, "replacement",
                      workflow::replacePart(job.open, choice, arguments.part, arguments.by));
}

} // namespace ferrule::cli
