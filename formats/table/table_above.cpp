#include "formats/table/table_above.h"

#include "core/text.h"
#include "formats/table/table.h"

#include <regex>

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

const std::regex& numberPattern() {
    static const std::regex number("[0-9]{1,3}([.,][0-9]+)?");
    return number;
}

/// How a cell is written: a word becomes "a", and a number "0" for each three digits. So "K12" and "M7" have
/// one shape, and "Hall 2", a wavelength and a date each have another.
std::string shapeOf(const std::string& cell) {
    static const std::regex word("[A-Za-z]+");
    return std::regex_replace(std::regex_replace(cell.substr(0, longestName), word, "a"), numberPattern(),
                              "0");
}

/// "LEAF-" of "LEAF-07". Empty for a bare number or a bare word.
std::string stemOf(const std::string& cell) {
    const auto start = cell.substr(0, longestName);
    const auto stem = std::regex_replace(start, numberPattern(), "");
    return stem == start ? "" : stem;
}

/// "1, 2, 3, 4"
bool numbersColumns(const Row& row) {
    std::size_t column = 0;
    return row.cells.size() > 2 && std::ranges::all_of(row.cells, [&](const std::string& it) {
               return it == std::to_string(++column);
           });
}

/// The first rows under the header, without the titles and facts that stand above each repeat of it.
std::vector<const Row*> sampleUnder(const Header& header, const std::vector<Row>& rows,
                                    std::size_t countAbove) {
    constexpr std::size_t most = 500;
    const auto own = std::ranges::lower_bound(rows, header.row, {}, &Row::number);
    std::vector<const Row*> sample;
    for (auto row = std::next(own); row != rows.end() && sample.size() < most; ++row) {
        if (row->cells == own->cells) {
            sample.resize(sample.size() - std::min(sample.size(), countAbove));
        } else {
            sample.push_back(&*row);
        }
    }
    std::erase_if(sample, [](const Row* it) { return filledCellsOf(*it) < 2; });
    return sample;
}

/// Tells a row of the table from a title or a fact about the file. Rows share values with each other, such as
/// a cable's ID, a fiber's number or a connector, and a title has none of them in its column.
class KnownValues {
public:
    KnownValues(const Header& header, const std::vector<const Row*>& sample) {
        for (const auto& column : header.columns) {
            for (const auto* row : column.field.empty() ? std::vector<const Row*>{} : sample) {
                if (const auto& cell = Table::cell(*row, &column); !cell.empty()) {
                    columns_[column.index].insert(cell);
                }
            }
        }
    }

    [[nodiscard]] bool fit(const Row& row) const {
        std::vector<std::size_t> filled;
        for (const auto& entry : columns_) {
            if (entry.first < row.cells.size() && !row.cells[entry.first].empty()) {
                filled.push_back(entry.first);
            }
        }
        if (filled.size() < 2 || numbersColumns(row)) {
            return false;
        }
        const auto isKnown = [&](std::size_t index) { return columns_.at(index).contains(row.cells[index]); };
        const bool sharesSeveral = std::ranges::count_if(filled, isKnown) > 1;
        const bool isFull = 4 * filled.size() >= 3 * columns_.size();
        const auto first = filled.front();
        if ((isKnown(first) && sharesSeveral) || (isFull && hasValuesInOtherOrder(row))) {
            return true;
        }
        if (!areWrittenAlike(row, std::span(filled).subspan(1))) {
            return false;
        }
        const auto stem = stemOf(row.cells[first]);
        if (isKnown(first) || (!stem.empty() && std::ranges::count(columns_.at(first), stem, stemOf) > 0)) {
            return isFull || filled.size() > 2;
        }
        return isFull && sharesSeveral;
    }

private:
    /// One word may stand in for numbers, as "OL" does for the losses of a dark fiber.
    [[nodiscard]] bool areWrittenAlike(const Row& row, std::span<const std::size_t> indices) const {
        std::set<std::string> odd;
        for (const auto index : indices) {
            if (std::ranges::count(columns_.at(index), shapeOf(row.cells[index]), shapeOf) == 0) {
                odd.insert(row.cells[index]);
            }
        }
        return odd.empty() || (odd.size() == 1 && shapeOf(*odd.begin()).find('0') == std::string::npos);
    }

    [[nodiscard]] bool hasValuesInOtherOrder(const Row& row) const {
        const auto shared = std::ranges::count_if(columns_, [&](const auto& column) {
            return std::ranges::any_of(row.cells,
                                       [&](const std::string& it) { return column.second.contains(it); });
        });
        return shared > 2 && 4 * shared >= 3 * filledCellsOf(row);
    }

    std::map<std::size_t, std::set<std::string>>
        columns_; ///< The values by index, of each column that has a field.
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
    const KnownValues values(chosen, sampleUnder(chosen, rows, above.size()));
    const auto stray = std::ranges::find_if(above, [&](const Row& it) { return values.fit(it); });
    if (stray != above.end()) {
        chosen.rowOfTableAbove = stray->number;
        chosen.trouble = say("row {} looks like a row of the table, but stands above its header; move it "
                             "down, or name the header's row to leave it out",
                             stray->number);
    }
}

} // namespace ferrule::formats
