#include "app/cli/commands.h"
#include "app/cli/job_access.h"
#include "app/session/peripherals.h"
#include "core/json.h"
#include "workflow/actions/meter_work.h"

#include <fmt/core.h>

namespace ferrule::cli {
namespace {

struct ReferenceOptions : CommonOptions {
    std::optional<int> wavelengthNm;
    std::string method;
};

Exit runReference(const ReferenceOptions& options) {
    const NamedJob job(options);
    const auto reading =
        app::Peripherals(job.open.dataFolder(), true).readMeter(options.wavelengthNm.value());
    const auto it =
        workflow::setReference(job.open, reading, options.method.empty() ? "one-cord" : options.method);
    if (options.json) {
        printJson({{"meter", reading.meter.name},
                   {"serial", orNull(reading.meter.serial)},
                   {"sensor", orNull(reading.meter.sensor)},
                   {"calibrated_on", reading.meter.calibratedOn},
                   {"wavelength_nm", it.wavelengthNm},
                   {"reference_dbm", it.dbm}});
    } else {
        printLine(fmt::format("Reference: {:.2f} dBm at {} nm, by {}", it.dbm, it.wavelengthNm, it.meter));
    }
    return Exit::Done;
}

} // namespace

void addReferenceCommand(Grammar& grammar) {
    auto [command, options] =
        grammar.add("reference", runReference, "Take the power meter's reference through the test cords",
                    "--wavelength 1310");
    command.add_option("--wavelength", options.wavelengthNm, "In nm")
        ->required()
        ->check(CLI::Range(600, 1700));
    command.add_option("--method", options.method, "Default: one-cord");
}

} // namespace ferrule::cli
