#pragma once

#include "core/power_reading.h"
#include "drivers/line.h"

#include <memory>

namespace ferrule::drivers {

/// An optical power meter that speaks SCPI as Thorlabs' PM100 does. Methods throw Failure.
class PowerMeter {
public:
    explicit PowerMeter(std::unique_ptr<Line> line);

    /// Sets the wavelength and the unit, and measures only if the meter confirms both.
    [[nodiscard]] PowerReading measure(int wavelengthNm);

private:
    std::string ask(const std::string& query);
    double numberFor(const std::string& query);

    std::unique_ptr<Line> line_;
    MeterIdentity identity_;
};

} // namespace ferrule::drivers
