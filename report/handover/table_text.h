#pragma once

#include "core/json.h"

#include <functional>

namespace ferrule::report {

/// Text or a number. Null means that the value is missing, and an empty text that the column does not apply.
using Cell = Json;
using Row = std::vector<Cell>;

constexpr const char* missing = "missing";

[[nodiscard]] inline bool applies(const Cell& cell) {
    return !cell.is_string() || !cell.get_ref<const std::string&>().empty();
}

/// The cell as text for people to read. A null cell gives "missing".
[[nodiscard]] std::string shown(const Cell& cell);

struct TableLayout {
    std::string file; ///< The file's name without its extension.
    std::string title;
    std::vector<std::string> columns;
};

/// One table as CSV and as JSON, row by row. The JSON is an array of objects, one to a line, with the
/// columns' names in snake case. A large site's tables do not fit in memory, so their text is passed on in
/// pieces.
class TableText {
public:
    /// Takes the next piece of the file with this path in the package.
    using Sink = std::function<void(const std::string& path, std::string_view piece)>;

    TableText(const TableLayout& layout, Sink sink);

    void add(const Row& row);
    void finish();

private:
    void passOn();

    std::string path_; ///< Without its extension.
    Sink sink_;
    std::vector<std::string> keys_;
    std::string csv_;
    std::string json_ = "[";
    bool hasRows_ = false;
};

} // namespace ferrule::report
