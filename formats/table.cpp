#include "formats/table.h"

#include "core/text.h"
#include "formats/cell_values.h"
#include "formats/text_encoding.h"

#include <fmt/format.h>

#include <algorithm>
#include <functional>

namespace ferrule::formats {
namespace {

constexpr int mostRows = 1'000'000;
constexpr int lastHeaderRow = 50;

/// The row near the top, under any separator, in which most cells name a column.
Table findHeader(std::string_view text, const ColumnNames& names) {
    Table best;
    for (const char separator : {',', ';', '\t', '|'}) {
        const auto rows = splitCsv(text, separator, lastHeaderRow);
        for (const auto& row : rows ? *rows : std::vector<Row>{}) {
            Table table{row, separator};
            for (std::size_t index = 0; index < row.cells.size(); ++index) {
                if (const auto name = names.find(squeezed(row.cells[index])); name != names.end()) {
                    table.columns.emplace(name->second, index);
                }
            }
            best = table.columns.size() > best.columns.size() ? table : best;
        }
    }
    return best;
}

std::optional<Error> whyUnusable(const Table& table, std::vector<std::string> required) {
    std::erase_if(required, [&](const std::string& name) { return table.columns.contains(name); });
    if (!required.empty()) {
        const auto place = table.columns.empty() ? fmt::format("the first {} rows", lastHeaderRow)
                                                 : fmt::format("row {}", table.header.number);
        return Error{fmt::format("{}: no column named {}", place, fmt::join(required, ", "))};
    }
    for (const auto& [name, index] : table.columns) {
        if (const auto other = table.columns.lower_bound(name)->second; other != index) {
            return Error{fmt::format("row {}: columns {} and {} could both be {}; rename or remove one",
                                     table.header.number, other + 1, index + 1, name)};
        }
    }
    return std::nullopt;
}

} // namespace

std::string Table::text(const Row& row, const std::string& column) const {
    const auto found = columns.find(column);
    if (found == columns.end() || found->second >= row.cells.size()) {
        return {};
    }
    const auto& cell = row.cells[found->second];
    if (!cell.empty() && !isName(cell)) {
        throw Failure(fmt::format("{} holds a line break, a control character or more than {} bytes", column,
                                  longestName));
    }
    return cell;
}

void Table::checkShape(const Row& row, std::vector<RowProblem>& problems) const {
    const auto width = std::ssize(header.cells);
    for (const auto& cell : row.cells) {
        if (cell.find_first_of("\r\n") != std::string::npos &&
            std::ranges::count(cell, separator) + 1 >= width) {
            problems.push_back({row.number, "A quoted cell runs on over what look like further rows, "
                                            "which were not read; is there a stray \"?"});
        }
    }
    if (std::ssize(row.cells) > width &&
        !std::all_of(row.cells.begin() + width, row.cells.end(), std::mem_fn(&std::string::empty))) {
        throw Failure(fmt::format("{} cells under {} headers; is a '{}' inside a cell not quoted?",
                                  row.cells.size(), width, separator));
    }
}

Result<Table> readTable(std::string_view file, const ColumnNames& names,
                        const std::vector<std::string>& required) {
    if (file.starts_with("PK\x03\x04") || file.starts_with("\xD0\xCF\x11\xE0")) {
        return Error{"this is a workbook; save its sheet as CSV"};
    }
    const auto text = asUtf8(file);
    if (!text) {
        return text.error();
    }
    if (trimmed(*text).empty()) {
        return Error{"the file is empty"};
    }
    auto table = findHeader(*text, names);
    // Before the header is judged, as a quote left open would have hidden it.
    auto rows = splitCsv(*text, table.separator, mostRows + 1);
    if (!rows) {
        return rows.error();
    }
    if (auto error = whyUnusable(table, required)) {
        return *error;
    }
    if (rows->back().number > mostRows) {
        return Error{fmt::format("more than the limit of {} rows", mostRows)};
    }
    table.rows = std::move(*rows);
    std::erase_if(table.rows, [&](const Row& row) {
        return row.number <= table.header.number || row.cells == table.header.cells;
    });
    return table;
}

} // namespace ferrule::formats
