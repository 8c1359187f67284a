#pragma once

#include <optional>
#include <string>
#include <vector>

namespace ferrule {

/// What an optical power meter says of itself. What it does not say is empty.
struct MeterIdentity {
    std::string name; ///< Its maker and model.
    std::string serial;
    std::string sensor;                    ///< With its own serial, where it can be changed.
    std::vector<std::string> calibratedOn; ///< As written, of the meter and of its sensor.
};

struct PowerReading {
    MeterIdentity meter;
    int wavelengthNm = 0;
    std::optional<double> dbm; ///< None for no light at all.
};

} // namespace ferrule
