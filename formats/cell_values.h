#pragma once

#include "core/connector.h"

#include <optional>
#include <string_view>

/// What people write in a schedule's cells. Each gives nothing for a text that it is not sure of.
namespace ferrule::formats {

/// Lower-case letters and digits only, so that "A-Side Port" and "a_side_port" are one name.
[[nodiscard]] std::string squeezed(std::string_view text);

struct ConnectorCell {
    std::optional<Connector> connector; ///< Not known for a bare "MPO".
    std::optional<Polish> polish;
    std::optional<bool> pinned;
};

/// "MPO-12/APC", "MTP16 male", "LC/UPC"
[[nodiscard]] std::optional<ConnectorCell> parseConnector(std::string_view text);

/// "OM4", "OS2", "single-mode"
[[nodiscard]] std::optional<FiberMode> parseFiberMode(std::string_view text);

/// "12", "12.5 m", "12,5", "40 ft". Not "1,200", which has two readings.
[[nodiscard]] std::optional<double> parseMeters(std::string_view text);

/// "400", "400G", "1.6 Tb/s"
[[nodiscard]] std::optional<double> parseGigabits(std::string_view text);

} // namespace ferrule::formats
