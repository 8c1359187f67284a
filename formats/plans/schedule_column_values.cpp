#include "formats/plans/schedule_column_values.h"

#include "formats/plans/netbox_rows.h"
#include "formats/plans/schedule_columns.h"
#include "formats/plans/schedule_details.h"
#include "formats/plans/schedule_places.h"
#include "formats/table/cable_text.h"
#include "formats/table/letters.h"

namespace ferrule::formats {
namespace {

/// The first of a column's values, without empty cells, repeated headers and the titles of sections.
class ColumnSample {
public:
    ColumnSample(const Column& column, std::span<const Row> rows) {
        constexpr int enough = 500;
        for (auto row = rows.begin(); row != rows.end() && size_ < enough; ++row) {
            const auto& cell = Table::cell(*row, &column);
            if (!cell.empty() && cell != column.header && !isPlaceholder(cell) &&
                std::ranges::count(row->cells, "") + 1 < std::ssize(row->cells)) {
                ++counts_[cell];
                ++size_;
            }
        }
    }

    using Test = std::function<bool(const std::string&)>;

    [[nodiscard]] bool most(const Test& test) const { return 2 * count(test) > size_; }
    [[nodiscard]] bool all(const Test& test) const { return size_ > 0 && count(test) == size_; }
    [[nodiscard]] bool hasRepeats() const { return std::ssize(counts_) < size_; }

private:
    [[nodiscard]] int count(const Test& test) const {
        int passed = 0;
        for (const auto& [cell, times] : counts_) {
            passed += test(cell) ? times : 0;
        }
        return passed;
    }

    std::map<std::string, int> counts_;
    int size_ = 0;
};

/// "MPO12-SMF" describes a cable. "DAC-0001" names one.
bool describesCable(const std::string& cell) {
    const auto text = readCableText(cell);
    // "C13" is a power plug, but far more often a cable's ID.
    const bool isPowerPlug = text.noEndface && cell.size() == 3 && parseCount(cell.substr(1));
    return (!text.plugs.empty() || text.noEndface || text.mode) && !text.hasIdentifier && !isPowerPlug;
}

bool holdsCableTypes(const ColumnSample& values) {
    if (values.hasRepeats()) {
        return values.most(describesCable);
    }
    return values.all(
        [](const std::string& it) { return describesCable(it) && !readCableText(it).hasUnknownWords; });
}

bool isPlugNumber(const std::string& cell) {
    constexpr int mostPlugs = 999;
    return parseDecimal(cell).value_or(mostPlugs + 1) <= mostPlugs;
}

bool isSizeOfPlug(const std::string& cell) {
    NamedPlug plug{.family = "MPO"};
    plug.settleSize(isPlugNumber(cell) ? static_cast<int>(parseCount(cell).value_or(0)) : 0);
    return plug.connector.has_value();
}

class ColumnsByValues {
public:
    ColumnsByValues(std::vector<Column>& columns, std::span<const Row> rows)
        : columns_(columns), rows_(rows) {}

    void nameAll() {
        for (auto& column : columns_) {
            const auto header = squeezed(ownTitleOf(column));
            const auto field = column.field.substr(sideOf(column).size());
            const bool mayBePlace = field.empty() || isAmong(field, {"Rack unit", "Aisle"});
            if (mayBePlace && nameAsCompoundPlace(column)) {
                continue;
            }
            if (mayBePlace && (header == "location" || (!field.empty() && isLocation(column)))) {
                nameLocation(column);
            } else if (mayBeCableType(field, header)) {
                nameIfCableType(column);
            } else if (field == "Connector" || field == "MPO number") {
                nameConnectorOrNumber(column);
            } else if (field == "Trunk ID" &&
                       valuesOf(column).most([](const auto& it) { return parseYesNo(it).has_value(); })) {
                column.field.clear();
            } else if (field == "Device") {
                nameIfMislabeledRackUnit(column);
            }
        }
    }

private:
    static const std::string& ownTitleOf(const Column& column) {
        return column.header.empty() ? column.above : column.header;
    }

    static bool isLocation(const Column& column) { return mentions(squeezed(ownTitleOf(column)), {"loc"}); }

    /// "A " or "B ", or nothing for a column that is about the whole cable.
    static std::string sideOf(const Column& column) {
        return column.field.size() > 2 && column.field[1] == ' ' ? column.field.substr(0, 2) : "";
    }

    /// A column that is named by its values gives way to one whose header names the same field.
    static void rename(Column& column, const std::string& field) {
        constexpr int afterAnyHeader = 1'000'000;
        column.field = field;
        column.rank = afterAnyHeader + static_cast<int>(column.index);
    }

    [[nodiscard]] ColumnSample valuesOf(const Column& column) const { return {column, rows_}; }

    [[nodiscard]] bool has(const std::string& field) const {
        return std::ranges::count(columns_, field, &Column::field) > 0;
    }

    [[nodiscard]] bool mayBeCableType(const std::string& field, const std::string& header) const {
        if (field == "Cable ID") {
            return header != "cableid";
        }
        return field.empty() && mentions(header, {"cable", "media", "descr", "assembly"}) &&
               !has("Cable type");
    }

    void nameIfCableType(Column& column) const {
        if (holdsCableTypes(valuesOf(column))) {
            rename(column, "Cable type");
        }
    }

    bool nameAsCompoundPlace(Column& column) const {
        const PlacePattern pattern(ownTitleOf(column));
        if (!pattern.isNamedByHeader() && !isLocation(column)) {
            return false;
        }
        auto side = sideOf(column);
        if (side.empty()) {
            side = sideNamed(pattern.otherWords().empty() ? squeezed(column.group) : pattern.otherWords());
        }
        if (side.empty() && pattern.otherWords().empty()) {
            side = has("A Place") ? "B " : "A ";
        }
        const auto fits = [&](const std::string& cell) {
            const auto place = pattern.read(cell);
            if (!place) {
                return false;
            }
            // Under "Rack U", "40-41" is a tall device and not cabinet 40.
            const bool isRange = cell.find_first_not_of("0123456789uU- ") == std::string::npos;
            if (!column.field.empty() && isRange) {
                return false;
            }
            return place->rackUnit.empty() || looksLikeRackUnit(place->rackUnit);
        };
        if (side.empty() || !valuesOf(column).most(fits)) {
            return false;
        }
        rename(column, side + "Place");
        return true;
    }

    /// "Location" is the rack unit unless its values say otherwise.
    void nameLocation(Column& column) const {
        const auto values = valuesOf(column);
        const auto side = sideOf(column);
        const bool isNetBox = isNetBoxExport(columns_);
        if (isNetBox || values.most(looksLikeHall)) {
            const bool isOfWholeCable =
                squeezed(column.title) == "location" && std::ranges::count_if(columns_, isLocation) == 1;
            rename(column, isOfWholeCable ? "Hall" : side + "Hall");
        } else if (side.empty() || values.most(looksLikeRackUnit)) {
            return;
        } else if (values.most(looksLikeCabinet) && !has(side + "Cabinet")) {
            rename(column, side + "Cabinet");
        } else if (column.rank >= rankOfRareHeaders) {
            column.field.clear();
        }
    }

    [[nodiscard]] bool holdsPlugNumbers(const ColumnSample& values) const {
        if (has("Shuffle ID")) {
            return values.most(isPlugNumber) &&
                   values.all([](const std::string& it) { return !parseConnector(it); });
        }
        return values.all(isPlugNumber) && !values.all(isSizeOfPlug);
    }

    /// NVIDIA numbers the plugs of a shuffle cable under "A-Connector" and "A-MPO-Connector".
    void nameConnectorOrNumber(Column& column) const {
        const auto side = sideOf(column);
        const auto values = valuesOf(column);
        if (column.field == side + "MPO number") {
            if (values.most([](const std::string& it) { return parseConnector(it).has_value(); })) {
                rename(column, side + "Connector");
            }
        } else if (!side.empty() && holdsPlugNumbers(values)) {
            rename(column, side + "Plug number");
        }
    }

    /// The sample in NVIDIA's manual has "Name" over the far side's rack unit as well as over its device.
    void nameIfMislabeledRackUnit(Column& column) const {
        const auto rackUnit = sideOf(column) + "Rack unit";
        const auto isTwin = [&](const Column& it) {
            return it.field == column.field && it.header == column.header;
        };
        if (std::ranges::count_if(columns_, isTwin) > 1 && !has(rackUnit) &&
            valuesOf(column).all(looksLikeRackUnit)) {
            rename(column, rackUnit);
        }
    }

    std::vector<Column>& columns_;
    std::span<const Row> rows_;
};

} // namespace

void nameScheduleColumnsByValues(std::vector<Column>& columns, std::span<const Row> rows) {
    ColumnsByValues(columns, rows).nameAll();
}

} // namespace ferrule::formats
