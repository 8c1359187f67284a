#pragma once

#include "formats/cell_values.h"
#include "formats/table.h"

namespace ferrule::formats {

/// One row of a parts list. What it does not say is empty.
struct PartRow {
    std::string serial;
    std::string kind; ///< "cable", "module", "nic" or "cord".
    std::string number;
    std::string lot;
    ConnectorCell plug;
    std::optional<FiberMode> mode;
};

struct PartRows {
    std::vector<PartRow> rows;
    std::vector<RowProblem> problems; ///< Every row that was left out is among them.
};

/// Reads a CSV or TSV parts list. The error leaves naming the file to the caller.
Result<PartRows> readPartsList(std::string_view file);

} // namespace ferrule::formats
