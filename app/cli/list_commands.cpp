#include "app/cli/job_access.h"
#include "core/say.h"
#include "workflow/wording.h"

namespace ferrule::cli {
namespace {

namespace words = workflow::words;

void printEnd(const Arguments& arguments, const record::EndLine& line) {
    const auto state = line.side == record::Side::Plug ? line.plug : line.port;
    if (arguments.json) {
        printJson(workflow::endJson(line));
    } else {
        const auto owner = line.owner.value_or("");
        printLine(
            joined({fmt::format("{} {} {}", line.label, line.end, nameOf(line.side)), line.place.cabinet,
                    words::portOf(line.place), words::of(state), words::of(line.concern),
                    line.owner ? "rework for " + (owner.empty() ? "anybody" : owner) : ""}));
    }
}

} // namespace

Exit progress(const Arguments& arguments) {
    using By = record::EndIndex::By;
    const NamedJob job(arguments);
    const auto& area = arguments.area;
    const auto inHall = area.hall.empty() ? By::Hall : By::Cabinet;
    const auto parts =
        job.open.ends().progressBy(job.open.job.id, area.cabinet.empty() ? inHall : By::Device, area);
    if (parts.empty()) {
        throw Failure("the plan has no " + words::of(area));
    }
    for (const auto& part : parts) {
        if (arguments.json) {
            printJson(workflow::progressJson(part));
        } else {
            printLine(joined({words::of(part.area), words::of(part)}, ": "));
        }
    }
    return Exit::Done;
}

Exit queue(const Arguments& arguments) {
    const NamedJob job(arguments);
    for (const auto& line : job.open.ends().waitingForLead(job.open.job.id)) {
        if (!line.owner) {
            printEnd(arguments, line);
        }
    }
    for (const auto& line : job.open.ends().rework(job.open.job.id)) {
        printEnd(arguments, line);
    }
    return Exit::Done;
}

Exit search(const Arguments& arguments) {
    constexpr int most = 1000;
    const NamedJob job(arguments);
    const auto lines = job.open.ends().search(job.open.job.id, joined(arguments.values, " "), most);
    for (const auto& line : lines) {
        printEnd(arguments, line);
    }
    if (lines.size() == most) {
        printMessage(fmt::format("these are the first {}; add a word to narrow it", most));
    }
    return Exit::Done;
}

} // namespace ferrule::cli
