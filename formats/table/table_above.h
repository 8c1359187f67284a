#pragma once

#include "formats/table/table_header.h"

namespace ferrule::formats {

/// Sets the header's `trouble` and `rowOfTableAbove` if reading from it on would leave out rows of a table,
/// and not only a title and facts about the file. `usable` are the rows that could be a header.
void noteTableAbove(Header& chosen, const std::vector<Header>& usable, const std::vector<Row>& rows);

} // namespace ferrule::formats
