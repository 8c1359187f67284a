#pragma once

#include "formats/table/table_header.h"

#include <span>

namespace ferrule::formats {

/// "row 7", or "sheet Hall 3, row 7" if the sheet has a name.
[[nodiscard]] std::string placeOfRow(int row, const std::string& sheet);

struct RowProblem {
    int row = 0;
    std::string message;
    std::string sheet; ///< Empty for a text file.

    [[nodiscard]] std::string place() const { return placeOfRow(row, sheet); }
};

/// How one sheet was read, for the user to check.
struct Layout {
    std::string sheet;
    Header header;
    std::vector<std::string> firstRow;
    std::string skipped;  ///< Why the sheet was not read. Empty if it was read.
    std::string encoding; ///< What a text file was read as. Empty for a workbook.
};

/// The rows under a header. A table points into its Book, which must outlive it.
struct Table {
    const Grid* grid = nullptr;
    Header header;
    std::span<const Row> above;
    std::vector<const Row*> rows;
    const Row* headerRow = nullptr;
    bool allowsSideNotes = false;

    /// The cell's text, or an empty string for a null column, "-" or "N/A". Throws Failure if the cell holds
    /// a spreadsheet error or fails `isName`.
    [[nodiscard]] static const std::string& text(const Row& row, const Column* column);
    [[nodiscard]] const std::string& text(const Row& row, std::string_view field) const {
        return text(row, header[field]);
    }

    /// The cell's text with no checks. Empty for a null column.
    [[nodiscard]] static const std::string& cell(const Row& row, const Column* column);

    /// What follows one of these squeezed words above the header, as in "Cable ID: C1".
    [[nodiscard]] std::string statedAbove(std::initializer_list<std::string_view> spellings) const;
    [[nodiscard]] static std::string statedIn(const Row& row,
                                              std::initializer_list<std::string_view> spellings);

    /// Calls `read` for each row. If `read` throws Failure or the row's cells do not fit the header, the row
    /// is reported in `problems` and passed to `leftOut`.
    void forEachRow(std::vector<RowProblem>& problems, const std::function<void(const Row&)>& read,
                    const std::function<void(const Row&)>& leftOut = {}) const;
};

/// What any table's reader finds besides its values.
struct TableNotes {
    std::vector<Layout> layouts;
    std::vector<RowProblem> problems;      ///< Includes every row that was left out.
    std::string trouble;                   ///< Why no sheet could be read. Mapping the columns may fix it.
    std::vector<std::string> unreadSheets; ///< A test file's sheets that look like tests but were not read.
};

/// A CSV, TSV or xlsx file. Errors do not name the file, so the caller should.
class Book {
public:
    /// For a text file, picks the separator that gives the best header under any of the vocabularies.
    static Result<Book> open(std::string_view file, std::initializer_list<const Vocabulary*> vocabularies,
                             const TableChoice& choice);

    /// Returns the table of each sheet that can be read, and fills in `notes.layouts` and `notes.trouble`.
    [[nodiscard]] std::vector<Table> tables(const Vocabulary& vocabulary, const TableChoice& choice,
                                            TableNotes& notes) const;

private:
    std::vector<Grid> grids_;
    std::string encoding_;
};

[[nodiscard]] bool isRowOfSums(const Row& row);

[[nodiscard]] inline bool isZip(std::string_view file) {
    return file.starts_with("PK\x03\x04");
}

} // namespace ferrule::formats
