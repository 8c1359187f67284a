#pragma once

#include "core/result.h"

#include <string>
#include <string_view>
#include <vector>

namespace ferrule::formats {

/// The texts that stand side by side in one line or table row of a report.
using ReportLine = std::vector<std::string>;

/// The text of a PDF, HTML, XML or CSV file, whose format is told from its content. Each field of an XML file
/// is a line of its name and its value. Fails for a file that is cut off, damaged or over a limit.
Result<std::vector<ReportLine>> linesOfReport(std::string_view file);

} // namespace ferrule::formats
