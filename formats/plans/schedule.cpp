#include "formats/plans/schedule.h"

#include "core/say.h"
#include "core/text.h"
#include "formats/plans/netbox_rows.h"
#include "formats/plans/schedule_cable.h"
#include "formats/plans/schedule_columns.h"
#include "formats/plans/schedule_details.h"
#include "formats/plans/schedule_places.h"

#include <utility>

namespace ferrule::formats {
namespace {

struct EndColumns {
    EndColumns(const Header& header, const std::string& side)
        : name(side), hall(either(header, "Hall")), aisle(header[side + " Aisle"]),
          cabinet(header[side + " Cabinet"]), rackUnit(header[side + " Rack unit"]),
          device(header[side + " Device"]), slot(header[side + " Slot"]), port(header[side + " Port"]),
          portType(header[side + " Port type"]), label(header[side + " Label"]),
          module(either(header, "Module")), connector(header[side + " Connector"]),
          pins(either(header, "Pins")), plugNumber(header[side + " Plug number"]),
          mpoNumber(header[side + " MPO number"]), place(header[side + " Place"]),
          placePattern(place != nullptr ? place->title : "") {}

    [[nodiscard]] const Column* either(const Header& header, const std::string& field) const {
        const auto* own = header[name + " " + field];
        return own != nullptr ? own : header[field];
    }

    std::string name;
    const Column* hall;
    const Column* aisle;
    const Column* cabinet;
    const Column* rackUnit;
    const Column* device;
    const Column* slot;
    const Column* port;
    const Column* portType;
    const Column* label;
    const Column* module;
    const Column* connector;
    const Column* pins;
    const Column* plugNumber;
    const Column* mpoNumber;
    const Column* place;
    PlacePattern placePattern;
};

/// The columns that are about the whole cable. They are looked up once, and not for each row.
struct CableColumns {
    const Header& header;
    const Column* id = header["Cable ID"];
    const Column* link = header["Link ID"];
    const Column* trunk = header["Trunk ID"];
    const Column* shuffle = header["Shuffle ID"];
    const Column* connector = header["Connector"];
    const Column* type = header["Cable type"];
    const Column* fiber = header["Fiber"];
    const Column* fiberCount = header["Fiber count"];
    const Column* polarity = header["Polarity"];
    const Column* length = header["Length"];
    const Column* lengthUnit = header["Length unit"];
    const Column* speed = header["Speed"];
};

/// Parses each of a column's texts only once, because thousands of rows have the same.
class NumberColumn {
public:
    using Parser = std::optional<double> (*)(std::string_view, const NumberStyle&);

    NumberColumn(Parser parse, NumberStyle style) : parse_(parse), style_(std::move(style)) {}

    std::optional<double> of(const std::string& cell) {
        const auto [entry, isNew] = values_.try_emplace(cell);
        if (isNew) {
            entry->second = parse_(cell, style_);
        }
        return entry->second;
    }

private:
    Parser parse_;
    NumberStyle style_;
    std::unordered_map<std::string, std::optional<double>> values_;
};

constexpr std::array partsOfPlace{&ScheduleEnd::hall, &ScheduleEnd::cabinet, &ScheduleEnd::rackUnit};

bool isDitto(const std::string& cell) {
    return cell == "\"" || cell == "〃" || cell == "''" || cell == "^" ||
           (cell.size() == 5 && lowerCase(cell) == "ditto");
}

bool looksLikeLabel(const std::string& cell) {
    return cell.find_first_of("0123456789") != std::string::npos && cell.find(' ') == std::string::npos;
}

/// A row of sums, a section's title or a footnote is no cable.
bool mayBeCable(const Row& row, const ScheduleRow& read) {
    const auto filled = std::ranges::count_if(row.cells, [](const std::string& it) { return !it.empty(); });
    const bool hasPlace = std::ranges::any_of(
        read.ends, [](const ScheduleEnd& it) { return !it.device.empty() || !it.port.empty(); });
    return !isRowOfSums(row) && (looksLikeLabel(read.cable) || (hasPlace && filled > 1));
}

/// Whether the row has only a section's title or a note, and so is not worth a remark.
bool isTitleOrNote(const Row& row, const Header& header) {
    int filled = 0;
    for (const auto& column : header.columns) {
        const auto& cell = Table::cell(row, &column);
        if (column.field.empty() || cell.empty() || isPlaceholder(cell)) {
            continue;
        }
        const bool namesCable = column.field == "Cable ID" || column.field.ends_with(" Device") ||
                                column.field.ends_with(" Port");
        if (++filled > 1 || (namesCable && looksLikeLabel(cell))) {
            return false;
        }
    }
    // A line that was written with another separator is read as one cell, and may well be a cable.
    const auto isSeparator = [](char it) { return isOneOf(it, {',', ';', '\t', '|'}); };
    return std::ranges::count_if(row.cells.front(), isSeparator) < 3;
}

/// A script that saves a column with empty cells often writes 1 as "1.0".
std::string asWholeNumber(const std::string& cell) {
    const auto number = parseDecimal(cell);
    return number ? fmt::format("{}", *number) : cell;
}

/// Reads one table's rows in order. Throws Failure for what makes a row unusable.
class RowReader {
public:
    RowReader(const Table& table, const RowChoices& choices, Schedule& schedule)
        : table_(table), choices_(choices),
          schedule_(schedule), cable_{table.header}, sides_{EndColumns(table.header, "A"),
                                                            EndColumns(table.header, "B")},
          details_(table.header), kinds_(choices), lengths_(parseMeters, styleOf(cable_.length)),
          speeds_(parseGigabits, styleOf(cable_.speed)),
          isNetBoxExport_(isNetBoxExport(table.header.columns)),
          isNetBox_(isNetBoxExport_ || isNetBoxImport(table.header.columns)) {}

    void read(const Row& row) {
        if (isTitleOrNote(row, table_.header)) {
            above_.reset();
            return;
        }
        remarks_.clear();
        if (isNetBox_) {
            readNetBoxRow(row);
        } else {
            schedule_.rows.push_back(rowOf(row));
        }
        above_ = schedule_.rows.size() - 1;
        if (row.isHidden) {
            remarkOnMany(say("The row is hidden in the sheet, and was read like any other"));
        }
        if (row.isStruckOut) {
            remarkOnMany(say("The row is struck out in the sheet"));
        }
        for (auto& [message, isCommon] : remarks_) {
            if (!isCommon ||
                ++counts_.try_emplace(message, schedule_.problems.size(), 0).first->second.second == 1) {
                schedule_.report(schedule_.rows.back(), std::move(message));
            }
        }
    }

    void keepLeftOut(const Row& row) {
        const auto cell = [&](const Column* column) {
            return printable(Table::cell(row, column).substr(0, longestName));
        };
        ScheduleRow raw{row.number, table_.grid->name, cell(cable_.id), cell(cable_.link)};
        for (const auto* column : {cable_.shuffle, cable_.trunk}) {
            if (raw.cable.empty()) {
                raw.cable = cell(column);
            }
        }
        for (const std::size_t side : {0, 1}) {
            const auto& columns = sides_.at(side);
            raw.ends.at(side) = {.hall = cell(columns.hall),
                                 .cabinet = joined({cell(columns.aisle), cell(columns.cabinet)}, "-"),
                                 .device = cell(columns.device),
                                 .slot = cell(columns.slot),
                                 .port = cell(columns.port)};
            takeCompoundPlace(columns, cell(columns.place), raw.ends.at(side));
        }
        raw.isStruckOut = row.isStruckOut;
        raw.whyLeftOut = schedule_.problems.back().message;
        raw.cause = std::exchange(cause_, LeftOutCause::BadShape);
        raw.unknownConnector = std::exchange(unknownConnector_, {});
        if (mayBeCable(row, raw)) {
            schedule_.leftOut.push_back(std::move(raw));
        }
        above_.reset();
    }

    void countCommonRemarks() {
        for (const auto& entry : counts_) {
            const auto [index, count] = entry.second;
            auto& message = schedule_.problems[index].message;
            message = remarkOnRows(message, count);
        }
    }

private:
    void remark(std::string message, bool isCommon = false) {
        // The legs of one NetBox row would each make the same remark.
        if (std::ranges::count(remarks_, std::pair(message, isCommon)) == 0) {
            remarks_.emplace_back(std::move(message), isCommon);
        }
    }

    void remarkOnMany(std::string message) { remark(std::move(message), true); }

    [[noreturn]] void leaveOut(LeftOutCause cause, const std::string& why) {
        cause_ = cause;
        throw Failure(why);
    }

    /// Reads a field that the row can do without: a bad cell gives a remark, and the row is kept.
    const std::string& optionalText(const Column* column) {
        try {
            return Table::text(*row_, column);
        } catch (const Failure& failure) {
            remark(joined({failure.what(), say("It was left empty")}, ". "));
            return Table::cell(*row_, nullptr);
        }
    }

    const std::string& text(const Column* column) {
        if (choices_.emptiesBadCells) {
            return optionalText(column);
        }
        try {
            return Table::text(*row_, column);
        } catch (const Failure& failure) {
            leaveOut(LeftOutCause::BadCell, failure.what());
        }
    }

    const std::string& name(const Column* column) {
        const auto& cell = text(column);
        if (!choices_.takesChangedCells && isMangled(cell)) {
            leaveOut(
                LeftOutCause::ChangedBySpreadsheet,
                say("{} '{}' was changed by a spreadsheet; format the column as text", column->field, cell));
        }
        return cell;
    }

    [[nodiscard]] NumberStyle styleOf(const Column* column) const {
        return {column != nullptr ? unitIn(column->title) : "", table_.grid->separator == 0};
    }

    void readNetBoxRow(const Row& row) {
        const auto legs = legsOfNetBoxRow(row, table_.header, isNetBoxExport_);
        // No leg is kept until all are read, because a later one may leave the whole row out.
        std::vector<ScheduleRow> read;
        for (const auto& leg : legs.rows) {
            read.push_back(rowOf(leg));
            read.back().hasLegs |= legs.rows.size() > 1;
        }
        if (legs.arePairedInOrder) {
            remarkOnMany(
                say("Both ends have several terminations. They were paired in the order in which they "
                    "are listed"));
        }
        std::ranges::move(read, std::back_inserter(schedule_.rows));
    }

    ScheduleRow rowOf(const Row& row) {
        row_ = &row;
        ScheduleRow read{row.number, table_.grid->name, name(cable_.id), text(cable_.link)};
        read.isStruckOut = row.isStruckOut;
        read.ends = {end(0), end(1)};
        const auto& kind = readKind(read);
        completeEnds(read);
        for (const auto* column : {cable_.shuffle, cable_.trunk}) {
            if (read.cable.empty()) {
                read.cable = name(column);
            }
            const auto& jacket = Table::cell(row, column);
            read.hasLegs |= !jacket.empty() && !isPlaceholder(jacket);
        }
        readLengthAndSpeed(read);
        details_.read(row, kind.type, read);
        return read;
    }

    ScheduleEnd end(std::size_t side) {
        const auto& columns = sides_.at(side);
        const auto& aisle = text(columns.aisle);
        const auto& rack = text(columns.cabinet);
        ScheduleEnd end{text(columns.hall),     aisle.empty() ? rack : joined({aisle, rack}, "-"),
                        text(columns.rackUnit), text(columns.device),
                        text(columns.slot),     name(columns.port),
                        text(columns.module),   text(columns.label)};
        if (end.rackUnit.ends_with(".0")) {
            end.rackUnit = asWholeNumber(end.rackUnit);
        }
        if (const auto& place = text(columns.place); !takeCompoundPlace(columns, place, end)) {
            remark(say("{} '{}' does not have the parts that its header names, and was taken for the cabinet",
                       columns.place->field, place));
        }
        const auto type = squeezed(text(columns.portType));
        end.atPanel = type.ends_with("frontport") || type.ends_with("rearport");
        end.plugName = text(columns.plugNumber);
        if (columns.mpoNumber != nullptr) {
            end.plugName = joined({asWholeNumber(end.plugName), asWholeNumber(text(columns.mpoNumber))}, ".");
        }
        return end;
    }

    /// Fills in the parts of the place that have no cell of their own. Returns false if the cell does not
    /// split into parts.
    static bool takeCompoundPlace(const EndColumns& columns, const std::string& cell, ScheduleEnd& end) {
        if (cell.empty() || isDitto(cell)) {
            return true;
        }
        const auto parts = columns.placePattern.read(cell);
        const auto place = parts.value_or(ScheduleEnd{.cabinet = cell});
        for (const auto field : partsOfPlace) {
            if ((end.*field).empty()) {
                end.*field = place.*field;
            }
        }
        return parts.has_value();
    }

    const CableKind& readKind(ScheduleRow& read) {
        read.polarity = text(cable_.polarity);
        CableCells cells{.type = optionalText(cable_.type),
                         .fiber = text(cable_.fiber),
                         .fiberCount = optionalText(cable_.fiberCount),
                         .polarity = read.polarity};
        for (const std::size_t side : {0, 1}) {
            const auto& columns = sides_.at(side);
            const auto& own = text(columns.connector);
            cells.ends.at(side) = {own.empty() ? text(cable_.connector) : own, !own.empty(),
                                   read.ends.at(side).module, text(columns.portType)};
        }
        const auto& kind = kinds_.of(cells);
        if (!kind.unknownConnector.empty()) {
            unknownConnector_ = kind.unknownConnector;
            const auto side = kind.sideOfUnknown;
            leaveOut(LeftOutCause::UnknownConnector,
                     say("{} '{}' is no known connector, such as MPO-12, MMC-16, LC duplex or RJ45",
                         cells.ends.at(side).hasOwnConnector ? sides_.at(side).connector->field : "Connector",
                         kind.unknownConnector));
        }
        read.fiber = kind.fiber;
        read.mode = kind.mode;
        read.hasLegs = kind.hasLegs;
        for (const std::size_t side : {0, 1}) {
            read.ends.at(side).plug = kind.plugs.at(side);
            readPins(sides_.at(side).pins, read.ends.at(side).plug);
        }
        for (const auto& message : kind.remarks) {
            remarkOnMany(message);
        }
        return kind;
    }

    void readPins(const Column* column, ConnectorCell& plug) {
        if (const auto& pins = text(column); !pins.empty()) {
            plug.pinned = parsePins(pins);
            if (!plug.pinned) {
                remark(say("{} '{}' is neither male nor female", column->field, pins));
            }
        }
    }

    void completeEnds(ScheduleRow& read) {
        for (const std::size_t side : {0, 1}) {
            // NetBox writes every device. An end with none goes to something else, such as a circuit.
            if (above_ && !isNetBox_) {
                completeFromAbove(sides_.at(side), schedule_.rows[*above_].ends.at(side), read.ends.at(side));
            }
        }
        const auto hasNoDevice = [](const ScheduleEnd& it) {
            return it.device.empty() || it.device == noPlannedDevice;
        };
        if (std::ranges::all_of(read.ends, hasNoDevice)) {
            const auto start = printable(row_->firstText().substr(0, 60));
            leaveOut(LeftOutCause::MissingEnd, say("'{}' has no device at either end", start));
        }
        for (const std::size_t side : {0, 1}) {
            checkEnd(sides_.at(side).name, read.ends.at(side));
        }
    }

    void checkEnd(const std::string& side, ScheduleEnd& end) {
        if (end.device == noPlannedDevice) {
            end.device.clear();
        } else if (!end.device.empty()) {
            if (end.port.empty()) {
                remark(say("{} Port is empty", side));
            }
        } else if (choices_.takesMissingEnds || (isNetBox_ && !end.port.empty())) {
            remarkOnMany(say("{0} Device is empty, so end {0} has no planned device", side));
        } else {
            leaveOut(LeftOutCause::MissingEnd, say("End {0} is missing: {0} Device is empty", side));
        }
    }

    /// A device is often written only in the first of its rows.
    void completeFromAbove(const EndColumns& columns, const ScheduleEnd& last, ScheduleEnd& end) {
        const bool isBlank = Table::cell(*row_, columns.device).empty() && !end.port.empty();
        if (isBlank || isDitto(end.device)) {
            end.device = last.device;
            if (!last.device.empty()) {
                remarkOnMany(say("{} Device is empty, and was taken from the row above", columns.name));
            }
        }
        if (end.device.empty() || end.device != last.device) {
            return;
        }
        // Stop at the first field that differs, because devices in two cabinets may have the same name.
        for (const auto field : partsOfPlace) {
            if ((end.*field).empty() || isDitto(end.*field)) {
                end.*field = last.*field;
            }
            if (end.*field != last.*field) {
                break;
            }
        }
    }

    void readLengthAndSpeed(ScheduleRow& read) {
        const auto& length = optionalText(cable_.length);
        const auto& unit = optionalText(cable_.lengthUnit);
        const bool isBare = length.find_first_not_of("0123456789.,") == std::string::npos;
        read.lengthM = lengths_.of(isBare && !unit.empty() ? length + " " + unit : length);
        if (!length.empty() && !read.lengthM) {
            remark(say("Length '{}' is not clearly one length, and was left empty", length));
        }
        const auto& speed = optionalText(cable_.speed);
        read.speedGbps = speeds_.of(speed);
        if (!speed.empty() && !read.speedGbps) {
            remark(say("Speed '{}' is not clearly one speed, and was left empty", speed));
        }
    }

    const Table& table_;
    const RowChoices& choices_;
    Schedule& schedule_;
    CableColumns cable_;
    std::array<EndColumns, 2> sides_;
    DetailColumns details_;
    CableKinds kinds_;
    NumberColumn lengths_;
    NumberColumn speeds_;
    bool isNetBoxExport_;
    bool isNetBox_;
    const Row* row_ = nullptr;
    std::optional<std::size_t> above_; ///< The index of the previous row, if it could be read.
    /// This row's remarks, each with whether many rows may share it.
    std::vector<std::pair<std::string, bool>> remarks_;
    /// For each shared remark, its index in the problems and its count of rows.
    std::map<std::string, std::pair<std::size_t, int>> counts_;
    /// Why this row is being left out. The table itself leaves out only rows of a bad shape.
    LeftOutCause cause_ = LeftOutCause::BadShape;
    std::string unknownConnector_;
};

} // namespace

std::string remarkOnRows(const std::string& remark, std::int64_t rows) {
    if (rows <= 1) {
        return remark;
    }
    return joined({remark, sayCounted("The same in {} more row", "The same in {} more rows", rows - 1)},
                  ". ");
}

Result<Schedule> readSchedule(std::string_view file, const TableChoice& choice, const RowChoices& rows) {
    const auto book = Book::open(file, {&scheduleVocabulary()}, choice);
    if (!book) {
        return book.error();
    }
    Schedule schedule;
    for (const auto& table : book->tables(scheduleVocabulary(), choice, schedule)) {
        schedule.rows.reserve(schedule.rows.size() + table.rows.size());
        RowReader reader(table, rows, schedule);
        table.forEachRow(
            schedule.problems, [&](const Row& row) { reader.read(row); },
            [&](const Row& row) { reader.keepLeftOut(row); });
        reader.countCommonRemarks();
    }
    return schedule;
}

} // namespace ferrule::formats
