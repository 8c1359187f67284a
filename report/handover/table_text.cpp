#include "report/handover/table_text.h"

#include "core/text.h"
#include "formats/table/csv.h"

#include <fmt/core.h>

namespace ferrule::report {
namespace {

/// "Loss budget (dB)" gives "loss_budget_db".
std::string keyOf(const std::string& column) {
    std::string key;
    for (const char letter : lowerCase(column)) {
        if (letter == ' ' || std::isalnum(static_cast<unsigned char>(letter)) != 0) {
            key += letter == ' ' ? '_' : letter;
        }
    }
    return key;
}

} // namespace

std::string shown(const Cell& cell) {
    if (cell.is_number_float()) {
        return fmt::format("{}", cell.get<double>());
    }
    if (cell.is_null()) {
        return missing;
    }
    return cell.is_string() ? cell.get<std::string>() : cell.dump();
}

// Without the byte order mark, Excel does not read the CSV as UTF-8.
TableText::TableText(const TableLayout& layout, Sink sink)
    : path_("tables/" + layout.file), sink_(std::move(sink)),
      csv_("\uFEFF" + formats::csvLine(layout.columns)) {
    std::ranges::transform(layout.columns, std::back_inserter(keys_), keyOf);
}

void TableText::add(const Row& row) {
    std::vector<std::string> texts;
    json_ += std::exchange(hasRows_, true) ? ",\n{" : "\n{";
    for (std::size_t index = 0; index < row.size(); ++index) {
        texts.push_back(shown(row[index]));
        json_.append(index == 0 ? "\"" : ",\"")
            .append(keys_.at(index))
            .append("\":")
            .append(textOf(row[index]));
    }
    json_ += "}";
    csv_ += formats::csvLine(texts);
    constexpr std::size_t pieceBytes = std::size_t{256} << 10U;
    if (json_.size() > pieceBytes) {
        passOn();
    }
}

void TableText::finish() {
    json_ += "\n]\n";
    passOn();
}

void TableText::passOn() {
    sink_(path_ + ".csv", csv_);
    sink_(path_ + ".json", json_);
    csv_.clear();
    json_.clear();
}

} // namespace ferrule::report
