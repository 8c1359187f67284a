#pragma once

#include "formats/port_report.h"
#include "formats/table.h"

namespace ferrule::formats {

/// A whole fabric's counters and neighbors, a row per port.
struct FabricTable : TableNotes {
    std::vector<PortReport> ports;
};

[[nodiscard]] const Vocabulary& fabricVocabulary();
[[nodiscard]] FabricTable readFabricTable(const Book& book, const TableChoice& choice);

} // namespace ferrule::formats
