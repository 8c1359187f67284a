#include "app/cli/commands.h"
#include "app/cli/job_access.h"
#include "app/session/peripherals.h"
#include "core/json.h"
#include "record/rules/fiber_path.h"
#include "workflow/actions/meter_work.h"
#include "workflow/actions/test_work.h"
#include "workflow/queries/face_target.h"

#include <fmt/core.h>

#include <algorithm>
#include <iostream>

namespace ferrule::cli {
namespace {

using workflow::MeteredFiber;

struct MeasureOptions : CableOptions {
    int position = 0;
    bool isDark = false;
    std::optional<int> wavelengthNm;
};

/// False at the end of the input.
bool askToConnect(int position) {
    printMessage(fmt::format("connect fiber {}, and press Enter", position));
    std::string line;
    return static_cast<bool>(std::getline(std::cin, line));
}

void printMetered(const MeasureOptions& options, int position, const MeteredFiber& it) {
    if (options.json) {
        printJson({{"position", position},
                   {"status", it.outcome},
                   {"loss_db", it.lossDb},
                   {"text", it.text},
                   {"event", it.saved ? Json(it.saved->event) : Json()}});
    } else {
        printLine(it.text + (it.saved ? "" : ". Nothing was saved."));
    }
    std::cout.flush();
}

Exit runMeasure(const MeasureOptions& options) {
    const NamedJob job(options);
    const auto cable = workflow::cableToWorkOn(job.open, options.cable);
    const auto policy = job.open.policy().links;
    const record::FiberPath path(cable.whole.link, policy);
    const int wavelengthNm =
        options.wavelengthNm.value_or(workflow::wavelengthNmOf(cable.whole.link, policy));
    const bool walks = options.position == 0;
    workflow::FiberToMeasure fiber{
        .label = options.cable,
        .fromEnd = options.end.empty() ? EndKey() : workflow::targetIn(cable, options.face()).face.endKey,
        .isDark = options.isDark};
    const auto positions = walks ? path.positions : std::vector{options.position};
    auto status = Exit::Done;
    for (auto next = positions.begin(); next != positions.end();) {
        fiber.position = *next;
        if (walks && workflow::referenceFor(job.open, wavelengthNm) && !askToConnect(*next)) {
            return worse(status, Exit::Retake);
        }
        const auto reading = app::Peripherals(job.open.dataFolder(), true).readMeter(wavelengthNm);
        const auto metered = workflow::recordPower(job.open, fiber, reading, options.by);
        printMetered(options, *next, metered);
        if (metered.saved) {
            if (std::ranges::count(metered.saved->result.failing, *next) > 0) {
                status = Exit::Fail;
            }
            ++next;
        } else if (!walks || metered.outcome != MeteredFiber::Outcome::NoLight) {
            return worse(status, Exit::Retake);
        }
    }
    return status;
}

} // namespace

void addMeasureCommand(Grammar& grammar) {
    auto [command, options] = grammar.add("measure", runMeasure,
                                          "Measure a link's loss with the power meter, fiber by fiber; exits "
                                          "1 on a fail, 3 if one was not saved",
                                          "P1-S01-N1 --by Kim");
    addCableAndPerson(command, options);
    auto* position = command.add_option("--position", options.position, "Only this fiber, with no question")
                         ->check(CLI::Range(1, 32));
    command.add_flag("--dark", options.isDark, "The cords are right, so save it even if there is no light")
        ->needs(position);
    command.add_option("--wavelength", options.wavelengthNm, "In nm (default: 850 or 1310, by the fiber)")
        ->check(CLI::Range(600, 1700));
    command.add_option("--from", options.end, "The cable's end where the light goes in");
}

} // namespace ferrule::cli
