#include "formats/csv.h"

#include "core/text.h"

#include <fmt/core.h>

#include <algorithm>
#include <optional>

namespace ferrule::formats {
namespace {

constexpr std::size_t mostColumns = 1000;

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
    const auto length = std::min(text.find_first_of(std::string{separator, '\r', '\n'}), text.size());
    cell += text.substr(0, length);
    text.remove_prefix(length);
    return trimmed(cell);
}

} // namespace

Result<std::vector<Row>> splitCsv(std::string_view utf8, char separator, int lastRow) {
    std::vector<Row> rows;
    for (int number = 1; !utf8.empty() && number <= lastRow; ++number) {
        Row row{number};
        for (bool more = true; more;) {
            auto cell = takeCell(utf8, separator);
            if (!cell) {
                return Error{
                    fmt::format("row {}, column {}: a quote is never closed", number, row.cells.size() + 1)};
            }
            if (row.cells.size() < mostColumns) {
                row.cells.push_back(std::move(*cell));
            } else if (!cell->empty()) {
                return Error{fmt::format("row {}: more than {} columns", number, mostColumns)};
            }
            more = utf8.starts_with(separator);
            utf8.remove_prefix(more ? 1 : 0);
        }
        for (const std::string_view ending : {"\r\r\n", "\r\n", "\n", "\r"}) {
            if (utf8.starts_with(ending)) {
                utf8.remove_prefix(ending.size());
                break;
            }
        }
        if (!std::ranges::all_of(row.cells, &std::string::empty)) {
            rows.push_back(std::move(row));
        }
    }
    return rows;
}

} // namespace ferrule::formats
