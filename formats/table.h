#pragma once

#include "formats/csv.h"

#include <map>

namespace ferrule::formats {

struct RowProblem {
    int row = 0;
    std::string message;
};

/// From each way to write a header, squeezed, to the column's usual name.
using ColumnNames = std::map<std::string, std::string>;

/// The rows under a header, with their cells by their column's name.
struct Table {
    Row header;
    char separator = ',';
    std::multimap<std::string, std::size_t> columns;
    std::vector<Row> rows;

    /// Empty if there is no such column. Throws Failure if it cannot be a name.
    [[nodiscard]] std::string text(const Row& row, const std::string& column) const;

    /// Throws Failure if the row's cells are not under their headers.
    void checkShape(const Row& row, std::vector<RowProblem>& problems) const;
};

/// Reads a CSV or TSV file. The error leaves naming the file to the caller.
Result<Table> readTable(std::string_view file, const ColumnNames& names,
                        const std::vector<std::string>& required);

} // namespace ferrule::formats
