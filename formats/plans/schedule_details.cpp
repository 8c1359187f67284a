#include "formats/plans/schedule_details.h"

#include "core/text.h"
#include "formats/plans/schedule_places.h"
#include "formats/table/letters.h"

#include <fmt/core.h>

namespace ferrule::formats {
namespace {

constexpr std::size_t mostDetailColumns = 50;
constexpr std::size_t longestDetail = 1000;

/// The fields whose details have the field's name, whatever the header.
bool namesItsDetail(const std::string& field) {
    return isAmong(field,
                   {"Part number", "Network", "Bundle", "Notes", "Cable type", "Trunk ID", "Shuffle ID"});
}

std::string asDetail(const std::string& cell) {
    if (isName(cell)) {
        return cell;
    }
    std::string line;
    for (const char letter : cutOnCharacter(cell, 2 * longestDetail)) {
        if (letter != '\r' && letter != '\n' && letter != '\t') {
            line += letter;
        } else if (!line.ends_with(' ')) {
            line += ' ';
        }
    }
    return trimmed(cutOnCharacter(printable(line), longestDetail));
}

std::optional<int> asLegNumber(std::string_view text) {
    const auto number = text.size() <= 4 ? parseCount(text) : std::nullopt;
    return number > 0 ? std::optional(static_cast<int>(*number)) : std::nullopt;
}

/// The 5 of "Leg 5 spare" or "leg5".
std::optional<int> legIn(const std::vector<std::string>& words) {
    for (auto word = words.begin(); word != words.end(); ++word) {
        if (*word == "leg" && word + 1 != words.end() && asLegNumber(word[1])) {
            return asLegNumber(word[1]);
        }
        if (word->starts_with("leg") && asLegNumber(word->substr(3))) {
            return asLegNumber(word->substr(3));
        }
    }
    return std::nullopt;
}

/// A leg that is wrongly taken for a spare is never tested, so a word such as "not" or "was" nearby cancels.
bool saysSpare(const std::vector<std::string>& words) {
    constexpr std::size_t reach = 3;
    std::optional<std::size_t> lastDenial;
    for (std::size_t index = 0; index < words.size(); ++index) {
        const auto& word = words[index];
        const auto next = index + 1 < words.size() ? words[index + 1] : "";
        if (isAmong(word, {"not", "no", "non", "never", "isn", "without", "was", "ex", "former", "formerly",
                           "previously", "use", "uses", "using", "with", "from"})) {
            // "For future use, spare" and "not in use (spare)" deny nothing.
            const bool isNoun = word == "use" && index > 0 && isAmong(words[index - 1], {"future", "in"});
            lastDenial = isNoun ? std::nullopt : std::optional(index);
        } else if (isAmong(word, {"used", "connected", "patched"})) {
            lastDenial.reset(); // It was this word that was denied, as in "not used, spare".
        }
        const bool isDenied = (lastDenial && index - *lastDenial <= reach) || isAmong(next, {"no", "false"});
        const bool isColor =
            word == "dark" && isAmong(next, {"blue", "green", "red", "grey", "gray", "brown", "orange",
                                             "yellow", "purple", "violet", "aqua"});
        if (isAmong(word, {"spare", "unused", "dark", "reserved"}) && !isDenied && !isColor) {
            return true;
        }
    }
    return false;
}

/// "Spare" and "SPARE-3" stand for no link, but "DARK-0042" may be the ID of a leased one.
bool isSpareInsteadOfLink(const std::string& link) {
    const auto text = lowerCase(link);
    const bool hasNumber = text.find_first_of("0123456789") != std::string::npos;
    return (!hasNumber || mentions(text, {"spare", "unused"})) && saysSpare(plainWordsIn(text));
}

/// Takes the cell of a column that has a meaning of its own. Returns false if the cell is to be a detail.
bool takeMeaning(const std::string& field, const std::string& cell, ScheduleRow& row) {
    if (field == "Leg") {
        const auto leg = asLegNumber(cell) ? asLegNumber(cell) : legIn(plainWordsIn(cell));
        row.leg = leg ? leg : row.leg;
        return leg && plainWordsIn(cell).size() <= 2;
    }
    if (field == "Spare") {
        const auto isSpare = squeezed(cell) == "spare" ? std::optional(true) : parseYesNo(cell);
        row.isSpare = row.isSpare || isSpare.value_or(false);
        return isSpare.has_value();
    }
    if (field == "Trunk ID" || field == "Shuffle ID") {
        return folded(cell) == folded(row.cable);
    }
    // NetBox's types of port, such as "dcim.frontport", are understood and say nothing to people.
    return field.ends_with(" Port type") && (cell.starts_with("dcim.") || cell.starts_with("circuits."));
}

} // namespace

std::optional<bool> parseYesNo(std::string_view text) {
    const auto word = lowerCase(text);
    if (isAmong(word, {"yes", "y", "x", "true", "1", "✓", "✔"})) {
        return true;
    }
    return isAmong(word, {"no", "n", "false", "0"}) ? std::optional(false) : std::nullopt;
}

DetailColumns::DetailColumns(const Header& header) {
    std::set<std::string> names;
    for (const auto& column : header.columns) {
        if (namesItsDetail(column.field)) {
            names.insert(folded(column.field));
        }
    }
    // These columns are counted first, so that the limit never drops the notes or the part number.
    auto count = names.size();
    for (const auto& column : header.columns) {
        const auto& field = column.field;
        const bool hasMeaning = field == "Leg" || field == "Spare" || field.ends_with(" Port type");
        if (!field.empty() && !namesItsDetail(field) && !hasMeaning) {
            continue;
        }
        const bool tellsUse =
            isAmong(field, {"Notes", "Leg", "Spare"}) ||
            mentions(squeezed(column.header), {"note", "comment", "remark", "descr", "status", "state",
                                               "purpose", "usage", "function"}) ||
            isAmong(squeezed(column.header), {"use", "link", "service", "role"});
        Kept kept{&column, {}, tellsUse};
        if (namesItsDetail(field)) {
            kept.name = field;
        } else if (++count <= mostDetailColumns) {
            const auto twins = std::ranges::count(header.columns, column.header, &Column::header);
            const auto title =
                joined({twins > 1 || column.header.empty() ? column.group : "", column.header}, " ");
            kept.name = cutOnCharacter(title, longestName / 2);
            for (int number = 2; !names.insert(folded(kept.name)).second; ++number) {
                kept.name = fmt::format("{} ({})", cutOnCharacter(title, longestName / 2), number);
            }
        }
        kept_.push_back(std::move(kept));
    }
}

void DetailColumns::read(const Row& row, const std::string& cableType, ScheduleRow& into) const {
    if (!into.link.empty() && isSpareInsteadOfLink(into.link)) {
        into.link.clear();
        into.isSpare = true;
    }
    bool hasTypeColumn = false;
    for (const auto& [column, name, tellsUse] : kept_) {
        const bool isType = column->field == "Cable type";
        hasTypeColumn = hasTypeColumn || isType;
        const auto& cell = isType ? cableType : Table::cell(row, column);
        if (cell.empty() || isPlaceholder(cell) || isSpreadsheetError(cell) ||
            takeMeaning(column->field, cell, into)) {
            continue;
        }
        auto text = asDetail(cell);
        if (tellsUse) {
            const auto words = plainWordsIn(text);
            into.isSpare = into.isSpare || saysSpare(words);
            into.leg = into.leg ? into.leg : legIn(words);
        }
        if (!name.empty()) {
            into.details.emplace_back(name, std::move(text));
        }
    }
    if (!hasTypeColumn && !cableType.empty() &&
        std::ranges::count(into.details, "Cable type", &Detail::first) == 0) {
        into.details.emplace_back("Cable type", cableType);
    }
}

} // namespace ferrule::formats
