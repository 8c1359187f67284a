#pragma once

#include "core/result.h"

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

namespace ferrule::formats {

constexpr std::size_t largestTableFile = std::size_t{128} << 20U;
constexpr int mostRows = 1'000'000;
constexpr std::size_t mostColumns = 1000;
constexpr std::size_t mostCells = 20'000'000;

/// The text of a cell whose formula has no saved result.
constexpr std::string_view noValue = "#NO VALUE";

struct Row {
    int number = 0; ///< As a spreadsheet shows it, from 1.
    std::vector<std::string> cells;
    std::size_t writtenWidth = 0; ///< How many cells a text file's line has, with the empty ones at its end.
    bool isHidden = false;
    bool isStruckOut = false; ///< Most of its cells are struck out.

    /// The first cell that is not empty, or an empty text if there is none.
    [[nodiscard]] std::string_view firstText() const {
        const auto first = std::ranges::find_if_not(cells, &std::string::empty);
        return first == cells.end() ? std::string_view() : std::string_view(*first);
    }
};

/// One sheet, or a whole text file: the rows that hold anything, with their cells trimmed.
struct Grid {
    std::string name; ///< Empty for a text file.
    std::vector<Row> rows;
    char separator = 0; ///< A text file's separator, or 0 for a workbook's sheet.
    bool hidden = false;
};

/// "A" for 0, "AA" for 26.
[[nodiscard]] inline std::string columnLetters(std::size_t index) {
    return (index < 26 ? "" : columnLetters(index / 26 - 1)) + static_cast<char>('A' + index % 26);
}

} // namespace ferrule::formats
