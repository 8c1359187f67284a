#include "app/cli/job_access.h"
#include "core/text.h"
#include "workflow/settings.h"
#include "workflow/test_work.h"
#include "workflow/wording.h"

#include <fmt/core.h>

namespace ferrule::cli {
namespace {

using record::Test;

record::Reading readingOf(Test test, int position, const std::string& value) {
    const auto what = fmt::format("fiber {}", position);
    if (test == Test::Loss) {
        return {.position = position, .lossDb = workflow::numberIn(value, -99, 99, what)};
    }
    if (test == Test::Polarity) {
        return {.position = position, .arrivesAt = workflow::wholeNumberIn(value, 0, 32, what)};
    }
    if (value != "lit" && value != "dark") {
        throw Failure(fmt::format("{}: '{}' is neither lit nor dark", what, value));
    }
    return {.position = position, .lit = value == "lit"};
}

std::vector<record::Reading> readingsIn(Test test, const std::vector<std::string>& words,
                                        const record::FiberPath& path) {
    const auto type = upperCase(words.front());
    if (test == Test::Polarity && words.size() == 1 && !path.isBreakout() &&
        (type == "A" || type == "B" || type == "C")) {
        return workflow::readingsOf(path.mapOfType(type.front()));
    }
    std::vector<record::Reading> readings;
    for (const auto& word : words) {
        const auto sides = workflow::splitAt(lowerCase(word), '=');
        if (sides.size() != 2) {
            throw Failure(fmt::format("'{}' is not POSITIONS=VALUE", word));
        }
        for (const int position : sides[0] == "all" ? path.positions : workflow::positionsIn(sides[0])) {
            readings.push_back(readingOf(test, position, sides[1]));
        }
    }
    return readings;
}

} // namespace

Exit test(const Arguments& arguments) {
    const auto kind = arguments.test.value();
    if (kind > Test::Loss) {
        throw Failure("only continuity, polarity and loss can be typed in");
    }
    const NamedJob job(arguments);
    const auto cable = workflow::cableToWorkOn(job.open, arguments.cable);
    const auto policy = job.open.policy().links;
    const record::FiberPath path(cable.whole.link, policy);
    const auto saved = workflow::recordTest(
        job.open, arguments.cable,
        {.test = kind,
         .fromEnd = arguments.end.empty() ? "" : workflow::targetIn(cable, choiceOf(arguments)).face.endKey,
         .wavelengthNm = arguments.wavelengthNm,
         .reference = arguments.reference,
         .readings = readingsIn(kind, arguments.values, path),
         .instrument = arguments.name},
        arguments.by);
    if (arguments.json) {
        auto line = workflow::testJson(kind, saved.result, cable.whole.link, policy);
        line["event"] = saved.event;
        printJson(line);
    } else {
        printLine(fmt::format("Saved {} {:.8}: {}", nameOf(kind), saved.event,
                              workflow::words::of(kind, saved.result, path)));
        if (const auto limit = workflow::words::limitsOf(kind, cable.whole.link, policy); !limit.empty()) {
            printLine("  Limit: " + limit);
        }
    }
    if (saved.result.outcome == record::Outcome::Incomplete) {
        return Exit::Retake;
    }
    return saved.result.outcome == record::Outcome::Pass ? Exit::Done : Exit::Fail;
}

} // namespace ferrule::cli
