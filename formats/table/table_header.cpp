#include "formats/table/table_header.h"

#include "core/say.h"
#include "core/text.h"
#include "formats/table/cell_values.h"
#include "formats/table/letters.h"
#include "formats/table/table_above.h"

#include <algorithm>
#include <sstream>

namespace ferrule::formats {
namespace {

std::string asHeader(const Row* row, std::size_t index) {
    if (row == nullptr || index >= row->cells.size()) {
        return {};
    }
    return printable(onOneLine(row->cells[index].substr(0, longestName)));
}

std::vector<Column> columnsOf(const Row& row, const Row* above) {
    std::vector<Column> columns;
    std::string group;
    for (std::size_t index = 0;
         index < std::max(row.cells.size(), above != nullptr ? above->cells.size() : 0); ++index) {
        Column column{index, asHeader(&row, index), asHeader(above, index)};
        if (!column.above.empty()) {
            group = column.above;
        }
        column.group = group;
        column.title = column.header.empty() ? column.above : column.header;
        if (!column.title.empty()) {
            columns.push_back(std::move(column));
        }
    }
    return columns;
}

/// Finds a column by its title, its header or its letters, in that order. Sets `header.trouble` and returns
/// null if none or several match.
Column* columnNamed(Header& header, const std::string& name, bool lettersOnly) {
    auto& columns = header.columns;
    for (const auto text : {&Column::title, &Column::header}) {
        const auto isIt = [&](const Column& it) { return !lettersOnly && folded(it.*text) == folded(name); };
        if (std::ranges::count_if(columns, isIt) > 1) {
            header.trouble = say("several columns are named '{}'; give the column's letter", name);
            return nullptr;
        }
        if (const auto found = std::ranges::find_if(columns, isIt); found != columns.end()) {
            return &*found;
        }
    }
    for (std::size_t index = 0; index < mostColumns && name.size() <= 2; ++index) {
        if (columnLetters(index) == upperCase(name)) {
            const auto place = std::ranges::lower_bound(columns, index, {}, &Column::index);
            return &*(place != columns.end() && place->index == index ? place
                                                                      : columns.insert(place, {index}));
        }
    }
    header.trouble = say("no column is named '{}'", name);
    return nullptr;
}

bool contains(const std::vector<std::string>& fields, const std::string& field) {
    return std::ranges::count(fields, field) > 0;
}

/// Takes the field away from the columns that have it. With `isForGood`, a test file's columns are also
/// marked as not a measurement.
void release(Header& header, const Vocabulary& vocabulary, const std::string& field, bool isForGood) {
    const bool dismisses =
        isForGood && field != notAMeasurement && contains(vocabulary.fields, notAMeasurement);
    for (auto& column : header.columns) {
        if (column.field == field) {
            column.field = dismisses ? notAMeasurement : "";
        }
    }
}

void assign(Header& header, const Vocabulary& vocabulary, const std::string& field, Column& column) {
    const auto letters = columnLetters(column.index);
    if (contains(vocabulary.styles, field)) {
        header.styles.insert(field);
        header.corrections[field] = letters;
        return;
    }
    std::erase_if(header.corrections, [&](const auto& it) {
        return it.second == letters && !contains(vocabulary.styles, it.first);
    });
    column.field = field;
    header.corrections[contains(vocabulary.repeatable, field) ? field + " #" + letters : field] = letters;
}

void correct(Header& header, const Vocabulary& vocabulary, const Mapping& mapping, bool lettersOnly) {
    for (const auto& [name, where] : mapping) {
        const auto field =
            std::ranges::find(vocabulary.fields, squeezed(name.substr(0, name.find('#'))), squeezed);
        if (field == vocabulary.fields.end()) {
            header.trouble = say("a {} has no field '{}', only {}", vocabulary.kind, name,
                                 joined(vocabulary.fields, ", "));
            continue;
        }
        if (where.empty() || !contains(vocabulary.repeatable, *field)) {
            release(header, vocabulary, *field, where.empty());
            header.styles.erase(*field);
            std::erase_if(header.corrections,
                          [&](const auto& it) { return it.first.starts_with(*field + " #"); });
            header.corrections[*field] = "";
        }
        const auto troubleBefore = header.trouble;
        if (auto* column = where.empty() ? nullptr : columnNamed(header, where, lettersOnly)) {
            assign(header, vocabulary, *field, *column);
        } else if (*field == notAMeasurement) {
            header.trouble = troubleBefore; // Not an error: in a folder, only some files may have the column.
        }
    }
}

/// Where several columns have one field, keeps the one with the lowest rank, unless the field is repeatable.
void settle(Header& header, const Vocabulary& vocabulary) {
    std::map<std::string, const Column*> best;
    for (const auto& column : header.columns) {
        auto& known = best.try_emplace(column.field, &column).first->second;
        if (column.rank < known->rank) {
            known = &column;
        }
    }
    for (auto& column : header.columns) {
        const auto* chosen = best[column.field];
        if (column.field.empty() || chosen == &column || contains(vocabulary.repeatable, column.field)) {
            continue;
        }
        if (chosen->rank == column.rank && header.trouble.empty()) {
            header.trouble = say("columns {} and {} could both be {}; map one of them to it",
                                 columnLetters(chosen->index), columnLetters(column.index), column.field);
        }
        column.field.clear();
    }
}

Header headerAt(const Row& row, const Row* above, std::span<const Row> below, const Vocabulary& vocabulary,
                const TableChoice& choice) {
    Header header{row.number, columnsOf(row, above), vocabulary.kind};
    for (std::size_t index = 0; index < row.cells.size(); ++index) {
        header.signature += "\n" + lowerCase(asHeader(&row, index));
    }
    vocabulary.name(header.columns);
    if (vocabulary.nameByValues && header.fieldCount() > 1) {
        vocabulary.nameByValues(header.columns, below);
    }
    if (const auto saved = choice.remembered.find(header.signature); saved != choice.remembered.end()) {
        correct(header, vocabulary, saved->second, true);
    }
    correct(header, vocabulary, choice.corrections, false);
    settle(header, vocabulary);
    std::erase_if(header.columns, [](const Column& it) { return it.header.empty() && it.field.empty(); });

    std::vector<std::string> missing;
    for (const auto& either : vocabulary.required) {
        if (std::ranges::none_of(header.columns, [&](const Column& it) {
                const auto field = trimmed(it.field.substr(0, it.field.find_first_of("0123456789")));
                return ("|" + either + "|").find("|" + field + "|") != std::string::npos;
            })) {
            missing.push_back(either.substr(0, either.find('|')));
        }
    }
    if (header.trouble.empty() && !missing.empty()) {
        header.trouble = say("no column named {}", joined(missing, ", "));
    }
    return header;
}

} // namespace

Spellings::Spellings(std::initializer_list<std::pair<std::string, std::string>> fields) {
    for (const auto& [field, spellings] : fields) {
        fields_.push_back(field);
        std::istringstream words(spellings);
        int rank = 0;
        for (std::string word; words >> word;) {
            known_.try_emplace(word, field, rank++);
        }
    }
}

bool Spellings::name(Column& column, const std::string& spelling) const {
    const auto found = known_.find(spelling);
    if (found != known_.end()) {
        std::tie(column.field, column.rank) = found->second;
    }
    return found != known_.end();
}

bool Spellings::name(Column& column) const {
    for (const auto& [title, spelling] : readingsOf(column)) {
        if (name(column, spelling)) {
            column.title = title;
            return true;
        }
    }
    return false;
}

std::function<void(std::vector<Column>&)> Spellings::namer() const {
    return [this](std::vector<Column>& columns) {
        for (auto& column : columns) {
            name(column);
        }
    };
}

std::vector<std::pair<std::string, std::string>> readingsOf(const Column& column) {
    std::vector<std::string> titles;
    if (column.header.empty() || column.header == column.above) {
        titles = {column.above};
    } else if (column.group.empty()) {
        titles = {column.header};
    } else {
        titles = {column.group + " " + column.header, column.header};
    }
    std::vector<std::pair<std::string, std::string>> readings;
    for (const auto& title : titles) {
        readings.emplace_back(title, squeezed(title));
        if (const auto bracket = title.find_last_of("(["); bracket != std::string::npos) {
            readings.emplace_back(title, squeezed(title.substr(0, bracket)));
        }
    }
    return readings;
}

const Column* Header::operator[](std::string_view field) const {
    const auto found = std::ranges::find(columns, field, &Column::field);
    return found == columns.end() ? nullptr : &*found;
}

int Header::fieldCount() const {
    return static_cast<int>(
        std::ranges::count_if(columns, [](const Column& it) { return !it.field.empty(); }));
}

Header findHeader(const std::vector<Row>& rows, const Vocabulary& vocabulary, const TableChoice& choice) {
    Header best{.trouble = choice.headerRow > 0 ? say("it is empty") : say("there is no header")};
    std::tuple<bool, bool, int, std::size_t> bestScore;
    std::vector<Header> usable;
    std::set<std::vector<std::string>> seen;
    const int last = choice.headerRow > 0 ? choice.headerRow : lastHeaderRow;
    for (auto row = rows.begin(); row != rows.end() && row->number <= last; ++row) {
        // A header that is repeated must not win over its first, or the rows between them would be lost.
        if (row->number < choice.headerRow || !seen.insert(row->cells).second) {
            continue;
        }
        const bool hasAbove = row != rows.begin() && std::prev(row)->number == row->number - 1;
        for (const auto* above : {hasAbove ? &*std::prev(row) : nullptr, static_cast<const Row*>(nullptr)}) {
            auto header = headerAt(*row, above, {std::next(row), rows.end()}, vocabulary, choice);
            // A row with only one known word is as likely to be data as a header.
            const int fields = header.fieldCount() > 1 || header.trouble.empty() ? header.fieldCount() : 0;
            // If two rows name the same fields, prefer the lower when it adds to the upper, as "Loss" does
            // under "850 nm".
            const auto addsToAbove =
                static_cast<std::size_t>(std::ranges::count_if(header.columns, [](const Column& it) {
                    return !it.field.empty() && !it.header.empty() && it.title != it.header;
                }));
            const std::tuple score{choice.remembered.contains(header.signature), header.trouble.empty(),
                                   fields, fields > 0 ? addsToAbove : header.columns.size()};
            if (header.trouble.empty() && fields > 1) {
                usable.push_back(header);
            }
            if (score > bestScore) {
                best = std::move(header);
                bestScore = score;
            }
        }
    }
    if (choice.headerRow == 0) {
        noteTableAbove(best, usable, rows);
    }
    if (best.row <= 0) {
        best.row = std::max(choice.headerRow, 1);
    }
    return best;
}

} // namespace ferrule::formats
