#pragma once

#include "core/say.h"
#include "formats/instruments/instrument_words.h"
#include "formats/table/cell_times.h"
#include "formats/table/cell_values.h"
#include "formats/table/table.h"

/// Sorts the cells of a test file that no field has taken: each is harmless, the instrument's own verdict or
/// limit, or a possible measurement. A possible measurement is reported as unread, which keeps the test from
/// passing.
namespace ferrule::formats {

/// A limit that the table gives for itself.
struct OwnLimit {
    std::string name;
    double value = 0;
};

struct SpareCells {
    std::vector<std::string> unread;     ///< The names of the columns whose cells were not understood.
    std::vector<std::string> objections; ///< The instrument's own failures, such as "Result: FAIL".
    std::vector<OwnLimit> limits;
};

/// The columns of one table that no field has taken, including those without a header.
class SpareColumns {
public:
    explicit SpareColumns(const Table& table);

    [[nodiscard]] SpareCells in(const Row& row) const;

private:
    enum class Holds { Ordinary, Number, Verdict, PassedOrNot, Alarm, Limit, Margin, Unknown };

    struct Spare {
        std::size_t index = 0;
        std::string name;
        Holds holds = Holds::Unknown;
        bool isDismissed = false; ///< The column is not read as a measurement, but a FAIL in it still counts.
    };

    [[nodiscard]] static Holds kindOf(const std::string& name);
    [[nodiscard]] static std::optional<bool> isGood(Holds holds, const std::string& cell);

    std::vector<Spare> columns_;
};

/// The name under which a column is reported.
[[nodiscard]] std::string nameOf(const Column& column);

/// Adds `name` to the list, unless it is already there or the list is too long to read.
void addUnread(std::vector<std::string>& names, const std::string& name);

/// The fields with which the user says how a table's dates are written.
constexpr const char* dayFirstStyle = translatable("Dates have the day first");
constexpr const char* monthFirstStyle = translatable("Dates have the month first");

/// Reads the row's Date and Time. If they cannot be read and `unclear` is still empty, sets it to the
/// problem.
[[nodiscard]] std::optional<TestTime> timeOfRow(const Table& table, const Row& row,
                                                std::optional<RowProblem>& unclear);

} // namespace ferrule::formats
