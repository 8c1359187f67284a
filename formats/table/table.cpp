#include "formats/table/table.h"

#include "core/say.h"
#include "core/text.h"
#include "formats/table/cell_values.h"
#include "formats/table/csv.h"
#include "formats/table/sheet_choices.h"
#include "formats/table/text_encoding.h"
#include "formats/table/xlsx.h"

#include <algorithm>

namespace ferrule::formats {
namespace {

const std::string nothing;

char separatorOf(std::string_view text, std::initializer_list<const Vocabulary*> vocabularies,
                 const TableChoice& choice) {
    char best = ',';
    std::pair<int, std::size_t> bestScore;
    for (const char separator : {',', ';', '\t', '|'}) {
        // A quote that is never closed may come after the header.
        Result<std::vector<Row>> rows = Error{};
        for (int last = std::max(choice.headerRow, lastHeaderRow); !rows; last /= 2) {
            rows = splitCsv(text, separator, last);
        }
        // Keep a separator that gives too many columns, so that the error names that limit and not a missing
        // header.
        if (rows->empty() && bestScore.first == 0 &&
            std::ranges::count(text.substr(0, text.find('\n')), separator) >=
                static_cast<long>(mostColumns)) {
            return separator;
        }
        for (const auto* vocabulary : vocabularies) {
            const auto header = findHeader(*rows, *vocabulary, choice);
            if (const std::pair score{header.fieldCount(), header.columns.size()}; score > bestScore) {
                best = separator;
                bestScore = score;
            }
        }
    }
    return best;
}

bool holdsOnlyUnits(const Row& row) {
    constexpr std::array units{"",   "m",   "ft",   "feet", "cm",   "km", "db", "dbm",
                               "nm", "gbs", "gbps", "mbs",  "mbps", "mw", "uw"};
    return std::ranges::all_of(row.cells, [&](const std::string& it) {
        return it.empty() || (!squeezed(it).empty() && std::ranges::count(units, squeezed(it)) > 0);
    });
}

Table tableUnder(const Grid& grid, Header header, const Vocabulary& vocabulary) {
    const auto own = std::ranges::lower_bound(grid.rows, header.row, {}, &Row::number);
    Table table{&grid, std::move(header), {grid.rows.begin(), own}};
    table.headerRow = &*own;
    table.allowsSideNotes = vocabulary.allowsSideNotes;
    // A printed table repeats its header on every page.
    const auto* upper = own == grid.rows.begin() ? &*own : &*std::prev(own);
    for (auto row = std::next(own); row != grid.rows.end(); ++row) {
        if (row->cells != own->cells && (vocabulary.hasBlocks || row->cells != upper->cells)) {
            table.rows.push_back(&*row);
        }
    }
    if (!table.rows.empty() && holdsOnlyUnits(*table.rows.front())) {
        for (auto& column : table.header.columns) {
            column.title = joined({column.title, Table::cell(*table.rows.front(), &column)}, " ");
        }
        table.rows.erase(table.rows.begin());
    }
    return table;
}

/// Tells a note beside the table from a cell that an unquoted separator has pushed past the last header.
class SideNotes {
public:
    explicit SideNotes(const Table& table) : table_(table), width_(table.header.columns.back().index + 1) {}

    /// Whether the row's cells past the last header are notes. It must have some.
    bool areIn(const Row& row) {
        if (!table_.allowsSideNotes) {
            return false;
        }
        const auto headerWidth = table_.headerRow->writtenWidth;
        const bool hasBlankHeaders = headerWidth > width_;
        if (hasBlankHeaders && row.writtenWidth > headerWidth) {
            return false;
        }
        const auto& next = row.cells[width_];
        return next.empty() || (hasBlankHeaders && !fitsLastColumn(next));
    }

private:
    /// The text with each number reduced to "0", so that "5 m" and "12.5 m" compare equal.
    static std::string withoutNumbers(const std::string& cell) {
        std::string shape;
        for (const char letter : cell) {
            if (std::string_view("0123456789.,").find(letter) == std::string_view::npos) {
                shape += letter;
            } else if (!shape.ends_with('0')) {
                shape += '0';
            }
        }
        return shape;
    }

    bool fitsLastColumn(const std::string& cell) {
        if (!lastColumn_) {
            lastColumn_.emplace();
            for (const auto* row : table_.rows) {
                if (row->cells.size() == width_) {
                    lastColumn_->insert(withoutNumbers(row->cells.back()));
                }
            }
        }
        return lastColumn_->contains(withoutNumbers(cell));
    }

    const Table& table_;
    std::size_t width_;
    std::optional<std::set<std::string>> lastColumn_; ///< Gathered only when it is first needed.
};

void checkShape(const Table& table, const Row& row, SideNotes& sideNotes, std::vector<RowProblem>& problems) {
    if (isRowOfSums(row)) {
        throw Failure(say("'{}' starts a row of sums", std::string(row.firstText())));
    }
    const char separator = table.grid->separator;
    const auto width = table.header.columns.back().index + 1;
    if (separator == 0) {
        return;
    }
    for (const auto& cell : row.cells) {
        if (cell.size() >= width &&
            static_cast<std::size_t>(std::ranges::count(cell, separator)) + 1 >= width &&
            cell.find_first_of("\r\n") != std::string::npos) {
            problems.push_back({row.number, say("A quoted cell runs on over what look like further rows, "
                                                "which were not read; is there a stray \"?")});
        }
    }
    const auto upperWidth = table.above.empty() ? 0 : table.above.back().cells.size();
    if (row.cells.size() > std::max(width, upperWidth) && !sideNotes.areIn(row)) {
        throw Failure(say("{} cells under {} headers; is a '{}' inside a cell not quoted?", row.cells.size(),
                          width, separator));
    }
}

bool movesColumns(const Row& row, const Header& header) {
    const auto moved = std::ranges::count_if(header.columns, [&](const Column& it) {
        return !it.field.empty() && !it.header.empty() && Table::cell(row, &it) != it.header &&
               std::ranges::count(row.cells, it.header) > 0;
    });
    return moved > 1;
}

std::string troubleOf(const std::vector<Layout>& layouts) {
    const auto nearest = std::ranges::max_element(layouts, {}, [](const Layout& it) {
        return std::pair(it.header.fieldCount(), it.header.columns.size());
    });
    return placeOfRow(nearest->header.row, nearest->sheet) + ": " + nearest->skipped;
}

} // namespace

bool isRowOfSums(const Row& row) {
    constexpr std::array sums{"total", "totals", "subtotal", "grand total", "sum", "total:"};
    const auto first = row.firstText();
    return first.size() < 12 && std::ranges::count(sums, lowerCase(first)) > 0;
}

std::string placeOfRow(int row, const std::string& sheet) {
    return sheet.empty() ? say("row {}", row) : say("sheet {}, row {}", sheet, row);
}

const std::string& Table::cell(const Row& row, const Column* column) {
    return column == nullptr || column->index >= row.cells.size() ? nothing : row.cells[column->index];
}

const std::string& Table::text(const Row& row, const Column* column) {
    const auto& text = cell(row, column);
    if (text.empty() || isPlaceholder(text)) {
        return nothing;
    }
    if (text.front() == '#' && isSpreadsheetError(text)) {
        throw Failure(
            text == noValue
                ? say("{} is a formula with no saved result; open the file and save it again", column->field)
                : say("{} holds the spreadsheet error {}", column->field, text));
    }
    if (!isName(text)) {
        throw Failure(say("{} holds a line break, a control character or more than {} bytes", column->field,
                          longestName));
    }
    return text;
}

std::string Table::statedIn(const Row& row, std::initializer_list<std::string_view> spellings) {
    for (auto each = row.cells.begin(); each != row.cells.end(); ++each) {
        const auto colon = std::min(each->find_first_of(":="), each->size());
        if (std::ranges::count(spellings, squeezed(each->substr(0, colon))) == 0) {
            continue;
        }
        auto value = trimmed(each->substr(std::min(colon + 1, each->size())));
        if (value.empty() && each + 1 != row.cells.end()) {
            value = *(each + 1);
        }
        if (isName(value)) {
            return value;
        }
    }
    return {};
}

std::string Table::statedAbove(std::initializer_list<std::string_view> spellings) const {
    for (const auto& row : above) {
        if (auto value = statedIn(row, spellings); !value.empty()) {
            return value;
        }
    }
    return {};
}

void Table::forEachRow(std::vector<RowProblem>& problems, const std::function<void(const Row&)>& read,
                       const std::function<void(const Row&)>& leftOut) const {
    int otherHeader = 0;
    SideNotes sideNotes(*this);
    for (const auto* row : rows) {
        try {
            if (otherHeader == 0 && movesColumns(*row, header)) {
                otherHeader = row->number;
            }
            if (otherHeader > 0) {
                throw Failure(say("Row {} is a header with its columns in another order; give that "
                                  "table a sheet of its own",
                                  otherHeader));
            }
            checkShape(*this, *row, sideNotes, problems);
            read(*row);
        } catch (const Failure& failure) {
            problems.push_back(
                {row->number, joined({failure.what(), say("The row was left out")}, ". "), grid->name});
            if (leftOut) {
                leftOut(*row);
            }
        }
    }
}

Result<Book> Book::open(std::string_view file, std::initializer_list<const Vocabulary*> vocabularies,
                        const TableChoice& choice) {
    Book book;
    if (file.starts_with("\xD0\xCF\x11\xE0")) {
        return Error{say("this is an old .xls workbook, or one with a password; save it as .xlsx or CSV")};
    }
    if (isZip(file)) {
        auto grids = readWorkbook(file);
        if (!grids) {
            return grids.error();
        }
        book.grids_ = std::move(*grids);
        return book;
    }
    const auto text = decodeText(file);
    if (!text) {
        return text.error();
    }
    const char separator = separatorOf(text->utf8, vocabularies, choice);
    auto rows = splitCsv(text->utf8, separator, 2 * mostRows);
    if (!rows) {
        return rows.error();
    }
    if (rows->empty()) {
        return Error{say("the file is empty")};
    }
    if (rows->back().number > mostRows || std::ranges::count(text->utf8, '\n') >= 2L * mostRows) {
        return Error{say("more than the limit of {} rows", mostRows)};
    }
    book.encoding_ = text->encoding;
    book.grids_.push_back({{}, std::move(*rows), separator});
    return book;
}

std::vector<Table> Book::tables(const Vocabulary& vocabulary, const TableChoice& choice,
                                TableNotes& notes) const {
    std::vector<Table> found;
    std::vector<std::string> names;
    std::vector<const Grid*> chosen;
    for (const auto& grid : grids_) {
        names.push_back(grid.name);
        if (choice.sheet.empty() || grid.name.empty() ||
            folded(trimmed(grid.name)) == folded(trimmed(choice.sheet))) {
            chosen.push_back(&grid);
        }
    }
    const auto choices = choicesBySheet(chosen, vocabulary, choice);
    for (std::size_t index = 0; index < chosen.size(); ++index) {
        const auto& grid = *chosen[index];
        auto& layout = notes.layouts.emplace_back(Layout{
            grid.name, findHeader(grid.rows, vocabulary, choices ? (*choices)[index] : TableChoice{})});
        layout.encoding = encoding_;
        layout.skipped = grid.hidden && choice.sheet.empty() ? say("it is hidden") : layout.header.trouble;
        if (const auto first = std::ranges::upper_bound(grid.rows, layout.header.row, {}, &Row::number);
            first != grid.rows.end()) {
            layout.firstRow = first->cells;
        }
        if (layout.skipped.empty()) {
            found.push_back(tableUnder(grid, layout.header, vocabulary));
        }
    }
    if (grids_.empty()) {
        notes.trouble = say("this is no .xlsx workbook; save it as one, or as CSV");
    } else if (notes.layouts.empty()) {
        notes.trouble = say("there is no sheet '{}', only {}", choice.sheet, joined(names, ", "));
    } else if (!choices) {
        notes.trouble = choices.error().message;
        found.clear();
    } else if (found.empty()) {
        notes.trouble = troubleOf(notes.layouts);
    }
    return found;
}

} // namespace ferrule::formats
