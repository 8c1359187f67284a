#pragma once

#include "core/say.h"
#include "formats/table/grid.h"

#include <algorithm>
#include <functional>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <unordered_map>

/// Which row of a sheet is the header, and what each of its columns holds.
namespace ferrule::formats {

constexpr int lastHeaderRow = 50;

/// The field of a test file's column that the user has dismissed.
constexpr const char* notAMeasurement = translatable("Not a measurement");

struct Column {
    std::size_t index = 0;
    std::string header;
    std::string above; ///< The cell above the header.
    std::string group; ///< `above`, or if that is empty, the nearest text to its left.
    std::string title; ///< The header, with the text above it where that was needed to name the field.
    std::string field; ///< Ferrule's name for what the column holds. Empty if it is not recognized.
    int rank = 0;      ///< Of two columns with one field, the lower rank is used.
};

/// The ways to write each field's header.
class Spellings {
public:
    /// Takes each field with its squeezed spellings, separated by spaces and with the surest first.
    Spellings(std::initializer_list<std::pair<std::string, std::string>> fields);

    [[nodiscard]] const std::vector<std::string>& fields() const { return fields_; }

    /// Sets the column's field and rank if this squeezed text is known.
    bool name(Column& column, const std::string& spelling) const;

    /// Sets the column's field, rank and title from the first known spelling in `readingsOf(column)`.
    bool name(Column& column) const;

    /// A `Vocabulary::name` function that uses only these spellings. It must not outlive this object.
    [[nodiscard]] std::function<void(std::vector<Column>&)> namer() const;

private:
    std::vector<std::string> fields_;
    std::unordered_map<std::string, std::pair<std::string, int>> known_;
};

/// The ways to read a header that may be split over two rows, or have a unit or a remark in brackets. Each
/// is a title with its squeezed spelling.
[[nodiscard]] std::vector<std::pair<std::string, std::string>> readingsOf(const Column& column);

/// What one kind of table holds.
struct Vocabulary {
    std::string kind;
    std::vector<std::string> fields;
    /// The fields that must have a column. "A|B" is met by either, and "Loss" by "Loss 850" too.
    std::vector<std::string> required;
    std::function<void(std::vector<Column>&)> name;
    std::vector<std::string> repeatable; ///< The fields that several columns can hold.
    std::vector<std::string> styles; ///< The fields that only say how a column is written, such as its unit.
    /// If set, corrects what `name` found by the rows under the header. The user's corrections come after it.
    std::function<void(std::vector<Column>&, std::span<const Row>)> nameByValues;
    /// Whether cells to the right of the last header may be notes. In a test file they may be measurements.
    bool allowsSideNotes = false;
    /// Whether the line above the header may be a block's heading, such as "Cable ID: C1". Its repeats are
    /// then among the table's rows. Otherwise they are dropped, like the header's.
    bool hasBlocks = false;
};

/// Maps a field to a column's header or letters, or to an empty string for no column. Further columns of one
/// field need a remark, as in "Errors #2". A key such as "Hall 3!Cable ID" applies only to that sheet and
/// those with the same headers.
using Mapping = std::map<std::string, std::string>;

/// The user's choices about how to read a file.
struct TableChoice {
    std::string sheet; ///< If empty, every sheet that is not hidden and holds such a table.
    int headerRow = 0; ///< The lower row of a two-row header. 0 means search for the header.
    Mapping corrections;
    std::map<std::string, Mapping> remembered; ///< Earlier corrections, keyed by `Header::signature`.
};

struct Header {
    int row = 0;
    std::vector<Column> columns;  ///< The columns that have a header's text or a field.
    std::string signature;        ///< The same for every file of this kind with these headers.
    Mapping corrections;          ///< The corrections that were applied, with columns given by letters.
    std::string trouble;          ///< Why no row can be read under this header.
    std::set<std::string> styles; ///< The vocabulary's styles that the user chose.
    /// The first row of another table above this one, which is `trouble`. 0 if there is none.
    int rowOfTableAbove = 0;

    [[nodiscard]] const Column* operator[](std::string_view field) const;
    [[nodiscard]] int fieldCount() const;
};

/// The row near the top in which most cells name a field, or else the widest. It has `trouble` if another
/// table stands above it.
[[nodiscard]] Header findHeader(const std::vector<Row>& rows, const Vocabulary& vocabulary,
                                const TableChoice& choice);

} // namespace ferrule::formats
