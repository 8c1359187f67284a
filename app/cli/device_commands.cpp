#include "app/cli/job_access.h"
#include "app/shift/kit.h"
#include "core/say.h"
#include "workflow/data_folder.h"
#include "workflow/meter_work.h"
#include "workflow/wording.h"

#include <condition_variable>
#include <iostream>

namespace ferrule::cli {
namespace {

using drivers::Role;
using workflow::MeteredFiber;

void printDevice(const Arguments& arguments, const app::KitDevice& it) {
    if (arguments.json) {
        printJson({{"address", it.address},
                   {"name", it.name},
                   {"kind", it.kind != nullptr ? Json(it.kind->scheme) : Json()},
                   {"role", it.role},
                   {"port", orNull(it.port)},
                   {"serial", orNull(it.serial)},
                   {"attached", it.isAttached},
                   {"trouble", orNull(it.trouble)}});
        return;
    }
    printLine(it.name + ": " + it.description());
    printLine("  " + it.address);
    if (!it.trouble.empty()) {
        printLine("  Not usable: " + it.trouble);
    }
}

void changeKit(const Arguments& arguments, app::Kit& kit) {
    for (const auto& word : arguments.values) {
        const auto sign = word.rfind('=');
        const auto role = sign == std::string::npos ? std::nullopt : named<Role>(word.substr(sign + 1));
        if (!role) {
            throw Failure(fmt::format(
                "'{}' is not ADDRESS=ROLE, with scope, labels, scanner, meter, files or unused", word));
        }
        kit.assign(word.substr(0, sign), *role, arguments.baud);
    }
    const auto now = kit.scanner();
    if (const drivers::ScannerSetup next{arguments.layout.value_or(now.layout),
                                         arguments.prefix.value_or(now.prefix),
                                         arguments.suffix.value_or(now.suffix)};
        next != now) {
        kit.setScanner(next);
    }
}

[[noreturn]] void printChanges(const Arguments& arguments, app::Kit& kit) {
    std::mutex mutex;
    std::condition_variable changed;
    const drivers::UsbWatch watch([&] { changed.notify_all(); });
    for (std::unique_lock lock(mutex);;) {
        std::cout.flush();
        auto before = kit.devices();
        changed.wait_for(lock, std::chrono::seconds(1)); // A device's nodes come after it.
        kit.look();
        for (const auto& it : kit.devices()) {
            const auto was = std::ranges::find(before, it.address, &app::KitDevice::address);
            if (was == before.end() || was->description() != it.description() || was->trouble != it.trouble) {
                printDevice(arguments, it);
            }
        }
        for (auto& it : before) {
            if (std::ranges::count(kit.devices(), it.address, &app::KitDevice::address) == 0) {
                it.isAttached = false;
                it.trouble = "it was unplugged";
                printDevice(arguments, it);
            }
        }
    }
}

PowerReading readMeter(const Arguments& arguments, int wavelengthNm) {
    try {
        return app::Kit(workflow::dataFolder(arguments.data), true).openMeter().measure(wavelengthNm);
    } catch (const Failure& failure) {
        throw Failure(std::string("power meter: ") + failure.what());
    }
}

/// False at the end of the input.
bool askToConnect(int position) {
    printMessage(fmt::format("connect fiber {}, and press Enter", position));
    std::string line;
    return static_cast<bool>(std::getline(std::cin, line));
}

void printMetered(const Arguments& arguments, int position, const MeteredFiber& it) {
    if (arguments.json) {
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

} // namespace

Exit devices(const Arguments& arguments) {
    app::Kit kit(workflow::dataFolder(arguments.data), true);
    changeKit(arguments, kit);
    if (!arguments.watches) {
        kit.tryAll();
    }
    for (const auto& device : kit.devices()) {
        printDevice(arguments, device);
    }
    if (kit.devices().empty()) {
        printMessage("no device is attached");
    }
    if (arguments.watches) {
        printChanges(arguments, kit);
    }
    return Exit::Done;
}

Exit reference(const Arguments& arguments) {
    const NamedJob job(arguments);
    const auto reading = readMeter(arguments, arguments.wavelengthNm.value());
    const auto it = workflow::setReference(job.open, reading,
                                           arguments.reference.empty() ? "one-cord" : arguments.reference);
    if (arguments.json) {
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

Exit measure(const Arguments& arguments) {
    const NamedJob job(arguments);
    const auto cable = workflow::cableToWorkOn(job.open, arguments.cable);
    const auto policy = job.open.policy().links;
    const record::FiberPath path(cable.whole.link, policy);
    const int wavelengthNm =
        arguments.wavelengthNm.value_or(workflow::wavelengthNmOf(cable.whole.link, policy));
    const bool walks = arguments.hints.position == 0;
    workflow::FiberToMeasure fiber{
        .label = arguments.cable,
        .fromEnd = arguments.end.empty() ? "" : workflow::targetIn(cable, choiceOf(arguments)).face.endKey,
        .isDark = arguments.isDark};
    const auto positions = walks ? path.positions : std::vector{arguments.hints.position};
    auto status = Exit::Done;
    for (auto next = positions.begin(); next != positions.end();) {
        fiber.position = *next;
        if (walks && workflow::referenceFor(job.open, wavelengthNm) && !askToConnect(*next)) {
            return worse(status, Exit::Retake);
        }
        const auto metered =
            workflow::recordPower(job.open, fiber, readMeter(arguments, wavelengthNm), arguments.by);
        printMetered(arguments, *next, metered);
        if (metered.saved) {
            status = std::ranges::count(metered.saved->result.failing, *next++) > 0 ? Exit::Fail : status;
        } else if (!walks || metered.outcome != MeteredFiber::Outcome::NoLight) {
            return worse(status, Exit::Retake);
        }
    }
    return status;
}

} // namespace ferrule::cli
