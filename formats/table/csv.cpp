#include "formats/table/csv.h"

#include "core/say.h"
#include "core/text.h"
#include "formats/table/letters.h"

#include <algorithm>
#include <optional>

namespace ferrule::formats {
namespace {

bool needsApostrophe(std::string_view cell) {
    const auto first = cell.find_first_not_of('\'');
    return first != std::string_view::npos && std::string_view("=+-@").find(cell[first]) != std::string::npos;
}

/// Removes the wrapping that makes a spreadsheet treat a cell as text, as in '=1+1 or ="007".
std::string asMeant(std::string cell) {
    if (cell.starts_with('\'') && needsApostrophe(cell)) {
        return cell.substr(1);
    }
    const bool isTextFormula = cell.starts_with("=\"") && cell.find('"', 2) == cell.size() - 1;
    return isTextFormula ? trimmed(cell.substr(2, cell.size() - 3)) : std::move(cell);
}

/// Takes one cell off the front of the text. Nothing if its quote is never closed.
std::optional<std::string> takeCell(std::string_view& text, char separator) {
    std::string cell;
    if (const auto start = text.find_first_not_of(' ');
        start != std::string_view::npos && text[start] == '"') {
        text.remove_prefix(start);
        while (text.starts_with('"')) {
            const auto close = text.find('"', 1);
            if (close == std::string_view::npos) {
                return std::nullopt;
            }
            cell += text.substr(1, close - 1);
            text.remove_prefix(close + 1);
            cell += text.starts_with('"') ? "\"" : "";
        }
    }
    const auto ends = [separator](char it) { return it == separator || it == '\r' || it == '\n'; };
    const auto rest = text.substr(0, std::ranges::find_if(text, ends) - text.begin());
    text.remove_prefix(rest.size());
    return asMeant(cell.empty() ? trimmed(rest) : trimmed(cell.append(rest)));
}

Result<Row> takeRow(std::string_view& text, char separator, int number, std::size_t usualWidth) {
    Row row{number};
    for (std::size_t column = 0;; ++column) {
        auto cell = takeCell(text, separator);
        if (!cell) {
            return Error{say("row {}, column {}: a quote is never closed", number, column + 1)};
        }
        if (!cell->empty() && column >= mostColumns) {
            return Error{say("row {}: more than the limit of {} columns", number, mostColumns)};
        }
        if (!cell->empty()) {
            row.cells.reserve(usualWidth);
            row.cells.resize(column);
            row.cells.push_back(std::move(*cell));
        }
        if (!text.starts_with(separator)) {
            row.writtenWidth = column + 1;
            break;
        }
        text.remove_prefix(1);
    }
    skipLineEnding(text);
    return row;
}

} // namespace

Result<std::vector<Row>> splitCsv(std::string_view utf8, char separator, int lastRow) {
    std::vector<Row> rows;
    std::size_t cells = 0;
    for (int number = 1; !utf8.empty() && number <= lastRow; ++number) {
        auto row = takeRow(utf8, separator, number, rows.empty() ? 0 : rows.back().cells.size());
        if (!row) {
            return row.error();
        }
        cells += row->cells.size();
        if (cells > mostCells) {
            return Error{say("row {}: more than the limit of {} cells", number, mostCells)};
        }
        if (!row->cells.empty()) {
            rows.push_back(std::move(*row));
        }
    }
    return rows;
}

std::string csvLine(const std::vector<std::string>& cells) {
    std::string line;
    for (const auto& cell : cells) {
        line += &cell == cells.data() ? "" : ",";
        const auto* quote = cell.find_first_of(",;\t|\"\r\n") == std::string::npos ? "" : "\"";
        line += quote;
        line += needsApostrophe(cell) ? "'" : "";
        for (const char letter : cell) {
            line.append(letter == '"' ? 2 : 1, letter);
        }
        line += quote;
    }
    return line + "\r\n";
}

} // namespace ferrule::formats
