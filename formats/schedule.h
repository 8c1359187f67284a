#pragma once

#include "formats/cell_values.h"
#include "formats/table.h"

#include <array>
#include <string>
#include <vector>

namespace ferrule::formats {

constexpr std::size_t largestScheduleFile = std::size_t{128} << 20U;

struct ScheduleEnd {
    std::string hall;
    std::string cabinet;
    std::string rackUnit;
    std::string device;
    std::string port;
    std::string module;
    ConnectorCell plug;
};

/// One row of a cable schedule. What it does not say is empty.
struct ScheduleRow {
    int number = 0;
    std::string cable;
    std::string link;
    std::array<ScheduleEnd, 2> ends;
    std::string fiber;
    std::optional<FiberMode> mode;
    std::string polarity;
    std::optional<double> lengthM;
    std::optional<double> speedGbps;
};

struct Schedule {
    std::vector<ScheduleRow> rows;
    std::vector<RowProblem> problems; ///< Every row that was left out is among them.
    std::vector<ScheduleRow> leftOut; ///< Only their cable and link, where even those could be read.
};

/// Reads a CSV or TSV schedule. The error leaves naming the file to the caller.
Result<Schedule> readSchedule(std::string_view file);

} // namespace ferrule::formats
