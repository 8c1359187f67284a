#include "formats/table/table_above.h"

#include <cctype>

namespace ferrule::formats {
namespace {

std::ptrdiff_t filledCellsOf(const Row& row) {
    return std::ranges::count_if(row.cells, [](const std::string& it) { return !it.empty(); });
}

/// The rows above the header, which may itself have two.
std::span<const Row> rowsAbove(const Header& header, const std::vector<Row>& rows) {
    const bool hasUpperRow = std::ranges::any_of(header.columns, [](const Column& it) {
        return !it.field.empty() && !it.above.empty() && it.title != it.header;
    });
    return {rows.begin(),
            std::ranges::lower_bound(rows, hasUpperRow ? header.row - 1 : header.row, {}, &Row::number)};
}

/// Whether `earlier` is a header with rows of its own among those above `chosen`.
bool startsTable(const Header& earlier, const Header& chosen, std::span<const Row> above) {
    const auto own = std::ranges::lower_bound(above, earlier.row, {}, &Row::number);
    if (own == above.end() ||
        std::none_of(std::next(own), above.end(), [](const Row& it) { return filledCellsOf(it) > 1; })) {
        return false;
    }
    // In a line such as "Cable ID, C1, Polarity, B", only half of the cells are names.
    const auto names = std::ranges::count_if(earlier.columns, [&](const Column& it) {
        return !it.header.empty() &&
               (!it.field.empty() || std::ranges::count(chosen.columns, it.header, &Column::header) > 0);
    });
    return 2 * names > filledCellsOf(*own);
}

/// How a cell is written: each word becomes "a" and each number "0", so that "K12" and "M7" are both "a0",
/// and "4.8" and "12" are both "0".
std::string shapeOf(std::string_view cell) {
    std::string shape;
    for (const unsigned char letter : cell) {
        const bool isOfNumber = std::isdigit(letter) != 0 || letter == '.' || letter == ',';
        const char kind = isOfNumber ? '0' : 'a';
        if ((isOfNumber || std::isalpha(letter) != 0 || letter > 0x7F) && !shape.ends_with(kind)) {
            shape += kind;
        }
    }
    return shape;
}

/// Tells a row of the table from a title or a fact about the file, by how the first rows under the header are
/// written.
class RowShapes {
public:
    RowShapes(const Header& header, const std::vector<Row>& rows) {
        for (auto row = std::ranges::upper_bound(rows, header.row, {}, &Row::number);
             row != rows.end() && row->number <= header.row + lastHeaderRow; ++row) {
            for (const auto& column : header.columns) {
                const auto shape = shapeAt(*row, column.index);
                if (!column.field.empty() && !shape.empty() && filledCellsOf(*row) > 1 &&
                    row->cells[column.index] != column.header) {
                    shapes_[column.index].insert(shape);
                }
            }
        }
        // Among rows that start with a number or a label, one that starts with a word is a fact or a sum.
        if (!shapes_.empty() && shapes_.begin()->second.size() > 1) {
            shapes_.begin()->second.erase("a");
        }
    }

    /// The first of the table's columns has to fit, as do most of the others. Words alone prove nothing.
    [[nodiscard]] bool fit(const Row& row) const {
        std::size_t fitting = 0;
        bool hasNumber = false;
        for (const auto& [index, shapes] : shapes_) {
            const auto shape = shapeAt(row, index);
            if (shapes.contains(shape)) {
                ++fitting;
                hasNumber = hasNumber || shape.find('0') != std::string::npos;
            } else if (index == shapes_.begin()->first) {
                return false;
            }
        }
        return hasNumber && fitting > 1 && 2 * fitting > shapes_.size();
    }

private:
    static std::string shapeAt(const Row& row, std::size_t index) {
        return index < row.cells.size() ? shapeOf(row.cells[index]) : "";
    }

    std::map<std::size_t, std::set<std::string>> shapes_; ///< By the index of each column that has a field.
};

} // namespace

void noteTableAbove(Header& chosen, const std::vector<Header>& usable, const std::vector<Row>& rows) {
    const auto above = rowsAbove(chosen, rows);
    const auto earlier =
        std::ranges::find_if(usable, [&](const Header& it) { return startsTable(it, chosen, above); });
    if (earlier != usable.end()) {
        chosen.rowOfTableAbove = earlier->row;
        chosen.trouble =
            say("row {} is the header of another table; give each table a sheet of its own", earlier->row);
        return;
    }
    if (above.empty() || !chosen.trouble.empty()) {
        return;
    }
    const RowShapes shapes(chosen, rows);
    const auto stray = std::ranges::find_if(above, [&](const Row& it) { return shapes.fit(it); });
    if (stray != above.end()) {
        chosen.rowOfTableAbove = stray->number;
        chosen.trouble = say(
            "row {} looks like a row of the table, but stands above its header; move the header to the top",
            stray->number);
    }
}

} // namespace ferrule::formats
