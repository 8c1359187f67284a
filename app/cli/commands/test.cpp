#include "app/cli/commands.h"
#include "app/cli/job_access.h"
#include "core/text.h"
#include "record/model/policy.h"
#include "record/model/work_payloads.h"
#include "record/rules/fiber_path.h"
#include "record/rules/test_result.h"
#include "workflow/actions/settings.h"
#include "workflow/actions/test_work.h"
#include "workflow/present/record_json.h"
#include "workflow/present/wording.h"
#include "workflow/queries/face_target.h"

#include <fmt/core.h>

namespace ferrule::cli {
namespace {

using record::Test;

struct TestOptions : CableOptions {
    std::optional<record::Test> test;
    std::vector<std::string> readings;
    std::optional<int> wavelengthNm;
    std::string reference;
    std::string instrument;
};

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
    const auto type = polarityIn(words.front());
    if (test == Test::Polarity && words.size() == 1 && !path.isBreakout() && type) {
        return workflow::readingsOf(path.mapOfType(*type));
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

Exit runTest(const TestOptions& options) {
    const auto kind = options.test.value();
    const NamedJob job(options);
    const auto cable = workflow::cableToWorkOn(job.open, options.cable);
    const auto policy = job.open.policy().links;
    const record::FiberPath path(cable.whole.link, policy);
    const auto saved = workflow::recordTest(
        job.open, options.cable,
        {.test = kind,
         .fromEnd = options.end.empty() ? EndKey() : workflow::targetIn(cable, options.face()).face.endKey,
         .wavelengthNm = options.wavelengthNm,
         .reference = options.reference,
         .readings = readingsIn(kind, options.readings, path),
         .instrument = options.instrument},
        options.by);
    if (options.json) {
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
    return exitOf(saved.result.outcome);
}

} // namespace

void addTestCommand(Grammar& grammar) {
    auto [command, options] =
        grammar.add("test", runTest,
                    "Record a link's readings and judge them; exits 1 on a fail, 3 while fibers are missing",
                    "P1-S01-N1 loss 1=0.42 2=0.38 --by Kim\n"
                    "  ferrule test P1-S01-N1 continuity 1-11=lit 12=dark --by Kim\n"
                    "  ferrule test P1-S01-N1 polarity B --by Kim");
    addCableAndPerson(command, options);
    addChoice<record::Test>(command, "TEST", options.test, "What was measured", record::isReadPerFiber)
        ->required();
    command
        .add_option("READING", options.readings,
                    "POSITIONS=VALUE, where POSITIONS may be 'all'; or a polarity's type")
        ->required();
    command.add_option("--wavelength", options.wavelengthNm, "In nm (default: 850 or 1310, by the fiber)")
        ->check(CLI::Range(600, 1700));
    command.add_option("--reference", options.reference, "The reference method, such as one-cord");
    command.add_option("--instrument", options.instrument, "Its name");
    command.add_option("--from", options.end, "The cable's end where the light went in");
}

} // namespace ferrule::cli
