#include "app/cli/job_access.h"
#include "core/say.h"
#include "workflow/wording.h"

namespace ferrule::cli {
namespace {

namespace words = workflow::words;

void printEnd(const Arguments& arguments, const record::EndLine& line) {
    const auto state = line.side == record::Side::Plug ? line.plug : line.port;
    if (arguments.json) {
        printJson({{"cable", line.label},
                   {"end", line.end},
                   {"face", line.side},
                   {"state", state},
                   {"cabinet", orNull(line.place.cabinet)},
                   {"device", orNull(line.place.device)},
                   {"slot", orNull(line.place.slot)},
                   {"port", orNull(line.place.port)},
                   {"concern", line.concern == record::Concern::None ? Json() : Json(line.concern)},
                   {"rework", line.owner.has_value()},
                   {"owner", orNull(line.owner.value_or(""))},
                   {"skipped", orNull(line.skipped)}});
    } else {
        const auto owner = line.owner.value_or("");
        printLine(
            joined({fmt::format("{} {} {}", line.label, line.end, nameOf(line.side)), line.place.cabinet,
                    words::portOf(line.place), words::of(state), words::of(line.concern),
                    line.owner ? "rework for " + (owner.empty() ? "anybody" : owner) : ""}));
    }
}

Json shareOf(std::int64_t part, std::int64_t whole) {
    return whole > 0 ? Json(static_cast<double>(part) / static_cast<double>(whole)) : Json();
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
        Json line{{"hall", orNull(part.area.hall)},
                  {"cabinet", orNull(part.area.cabinet)},
                  {"device", orNull(part.area.device)},
                  {"first_time_pass", shareOf(part.passedFirstTime, part.inspected)},
                  {"seconds_per_plug", shareOf(part.seconds, part.timed)}};
        for (const auto& [state, count] : part.ends) {
            line["ends"][nameOf(state)] = count;
        }
        if (arguments.json) {
            printJson(line);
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
