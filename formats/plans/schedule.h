#pragma once

#include "formats/table/cell_values.h"
#include "formats/table/table.h"

#include <array>
#include <string>
#include <vector>

namespace ferrule::formats {

/// In a device's cell, this says that the end has no planned place. An empty cell would mean the device
/// above.
constexpr std::string_view noPlannedDevice = "(none)";

struct ScheduleEnd {
    std::string hall;
    std::string cabinet; ///< Starts with the aisle, if the schedule has a column for it.
    std::string rackUnit;
    std::string device;
    std::string slot;
    std::string port;
    std::string module;
    std::string label; ///< What is printed on this end.
    ConnectorCell plug;
    bool atPanel = false; ///< The port's type says that it is a patch panel's front or rear port.
    /// Which of a shuffle cable's plugs on this side the row uses. Rows that share a plug have the same text.
    std::string plugName;
};

/// Why a row is not in the plan.
enum class LeftOutCause {
    UnknownConnector,
    MissingEnd,
    ChangedBySpreadsheet, ///< An ID or a port was turned into a number or a date.
    BadCell,              ///< A spreadsheet error, a formula with no result, or a text that is no name.
    BadShape,             ///< Its cells do not fit the header.
    RepeatedId,
};

/// What the user has said in the preview about rows that would be left out.
struct RowChoices {
    /// By the cell's squeezed text, the connector that is meant by a spelling that is not known.
    std::map<std::string, Connector> connectors;
    bool takesMissingEnds = false;  ///< An end with no device comes in with no planned place.
    bool takesChangedCells = false; ///< What a spreadsheet has changed is taken as it stands.
    bool emptiesBadCells = false;
};

/// A column that no rule needs, such as a bundle or a note, with one row's text in it.
using Detail = std::pair<std::string, std::string>;

/// One row of a cable schedule. Fields that the row does not give are empty.
struct ScheduleRow {
    int number = 0;
    std::string sheet;
    std::string cable;
    std::string link;
    std::array<ScheduleEnd, 2> ends;
    std::string fiber;
    std::optional<FiberMode> mode;
    std::string polarity;
    std::optional<double> lengthM;
    std::optional<double> speedGbps;
    /// The cells that are not empty, in the columns' order. "Part number", "Network", "Bundle" and "Notes"
    /// are named so, whatever their headers. Any other column is named by its header.
    std::vector<Detail> details;
    /// The row says that its cable has several legs under one jacket: it is a trunk, a shuffle cable, or a
    /// NetBox cable with several terminations, which gives several rows with one number.
    bool hasLegs = false;
    std::optional<int> leg;
    bool isSpare = false;
    bool isStruckOut = false;

    std::string whyLeftOut;
    LeftOutCause cause = LeftOutCause::BadShape;
    std::string unknownConnector; ///< The cell's text, for `UnknownConnector`.
};

struct Schedule : TableNotes {
    std::vector<ScheduleRow> rows;
    /// The unreadable rows that may be cables. Each has only its cable, link and places, as written in the
    /// file.
    std::vector<ScheduleRow> leftOut;

    void report(const ScheduleRow& row, std::string message) {
        problems.push_back({row.number, std::move(message), row.sheet});
    }
};

/// A remark that `rows` rows share is reported only at the first. This adds the count of the others to it.
[[nodiscard]] std::string remarkOnRows(const std::string& remark, std::int64_t rows);

/// Fails if the file is not a table at all. The error does not name the file, so the caller should.
Result<Schedule> readSchedule(std::string_view file, const TableChoice& choice = {},
                              const RowChoices& rows = {});

} // namespace ferrule::formats
