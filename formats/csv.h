#pragma once

#include "core/result.h"

#include <string>
#include <string_view>
#include <vector>

namespace ferrule::formats {

struct Row {
    int number = 0; ///< As a spreadsheet shows it, from 1.
    std::vector<std::string> cells;
};

/// The rows that hold anything, with their cells trimmed. Reads no further than row `lastRow`.
Result<std::vector<Row>> splitCsv(std::string_view utf8, char separator, int lastRow);

} // namespace ferrule::formats
