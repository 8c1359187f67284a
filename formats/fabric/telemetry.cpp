// mlxlink's amBER table and UFM's telemetry tables, which share their columns' names.
//
// They have hundreds of columns, most of them the inner settings of a port's electronics. Sorting those as in
// an ordinary table would leave every port with unread values, so only the columns that show a link's health
// are read.

#include "core/say.h"
#include "core/text.h"
#include "formats/fabric/fabric_file.h"
#include "formats/fabric/listing.h"
#include "formats/fabric/port_values.h"
#include "formats/instruments/tool_output.h"

#include <fmt/core.h>

#include <algorithm>

namespace ferrule::formats {
namespace {

using Cells = std::vector<std::string_view>;

/// Splits at the separators outside quotes. An amBER table can be wider than `splitCsv` allows.
Cells telemetryCells(std::string_view line, char separator) {
    constexpr std::size_t widest = 10'000;
    Cells cells;
    bool isQuoted = false;
    std::size_t start = 0;
    for (std::size_t index = 0; index < line.size() && cells.size() < widest; ++index) {
        isQuoted = isQuoted != (line[index] == '"');
        if (line[index] == separator && !isQuoted) {
            cells.push_back(line.substr(start, index - start));
            start = index + 1;
        }
    }
    cells.push_back(line.substr(start));
    return cells;
}

struct TelemetryHeader {
    char separator = ',';
    std::size_t width = 0;
    std::map<std::string, std::size_t, std::less<>> columns; ///< By squeezed name.

    [[nodiscard]] bool isAmber() const { return columns.contains("amberversion"); }
};

std::optional<TelemetryHeader> telemetryHeaderIn(std::string_view line) {
    constexpr std::size_t narrowest = 40;
    TelemetryHeader header;
    for (const char other : {';', '\t'}) {
        if (std::ranges::count(line, other) > std::ranges::count(line, header.separator)) {
            header.separator = other;
        }
    }
    const auto cells = telemetryCells(line, header.separator);
    if (cells.size() < narrowest) {
        return std::nullopt;
    }
    // mlxlink may end its lines with a separator.
    header.width = cells.size() - (cells.back().empty() ? 1 : 0);
    for (std::size_t index = 0; index < header.width; ++index) {
        header.columns.try_emplace(squeezed(cells[index]), index);
    }
    const auto has = [&](const char* name) { return header.columns.contains(name); };
    const bool isOfUfm = has("nodeguid") && (has("portnumber") || has("portnum"));
    return header.isAmber() || isOfUfm ? std::optional(std::move(header)) : std::nullopt;
}

class TelemetryRow {
public:
    TelemetryRow(Listing& listing, const TelemetryHeader& header)
        : header_(header), cells_(telemetryCells(listing.line(), header.separator)),
          port_(listing.add(header.isAmber() ? "amber" : "ufm", {})) {}

    void read() {
        readNames();
        if (cells_.size() < header_.width || cells_.size() > header_.width + 1 ||
            (cells_.size() > header_.width && !cells_.back().empty())) {
            addUnread(port_.unread, say("row {}, which does not fit the header", port_.row));
            return;
        }
        readLink();
        readRates();
        readCounts();
        readLanes();
        readWarnings();
    }

private:
    /// The first of these columns that has a value.
    [[nodiscard]] std::string text(std::initializer_list<std::string_view> names) const {
        for (const auto name : names) {
            const auto column = header_.columns.find(name);
            if (column == header_.columns.end() || column->second >= cells_.size()) {
                continue;
            }
            auto cell = printable(cells_[column->second].substr(0, longestName));
            std::erase(cell, '"');
            if (cell = trimmed(cell); !isBlank(cell) && isName(cell)) {
                return cell;
            }
        }
        return {};
    }

    /// UFM gives some states and speeds as code numbers, which say nothing without its own tables.
    [[nodiscard]] std::string word(std::initializer_list<std::string_view> names) const {
        for (const auto name : names) {
            if (auto value = text({name}); !value.empty() && !parseDecimal(value)) {
                return value;
            }
        }
        return {};
    }

    void readNames() {
        port_.device = text({"nodedescription", "nodedesc"});
        port_.guid = parseGuid(text({"nodeguid"}));
        // amBER gives a port's label, and then its number inside the chip: "1/2(17)".
        const auto number = text({"portnumber", "portnum"});
        port_.port = number.substr(0, number.find('('));
        port_.portAlias = text({"portlabel"});
        port_.neighborDevice = text({"linkpartnerdescription"});
        port_.neighborPort = port_.neighborDevice.empty() ? "" : text({"linkpartnerportnum"});
        port_.health.modulePart = text({"cablepn"});
        port_.health.moduleSerial = text({"cablesn"});
        port_.minutesCounted = parseDecimal(text({"timesincelastclearmin"}));
        // mlxlink writes dates as the C locale does.
        port_.taken = parseTestTime(text({"timestamp"}),
                                    header_.isAmber() ? DateOrder::MonthFirst : DateOrder::NotKnown);
    }

    void readLink() {
        auto& health = port_.health;
        takeState(port_, word({"phymanagerstate", "logicalstate", "phystate"}));
        if (parseLinkState(word({"logicalstate"})) == false && health.up == true) {
            addUnread(port_.unread, "logical_state");
        }
        health.width = parseWidth(word({"linkwidthactive"})).value_or(0);
        const auto name = word({"linkspeedactive"});
        health.infiniBand = !header_.isAmber() || namesInfiniBand(name) || text({"protocol"}) == "InfiniBand";
        // The name of an InfiniBand speed gives the rate only together with the width.
        const bool isNamed = namesInfiniBand(name) && health.width > 0;
        if (health.up != false) {
            takeSpeed(port_, isNamed ? name : text({"speedgbs"}));
        }
        health.inLoopback = isLoopbackOn(word({"loopbackmode"}));
    }

    void readRates() {
        const auto rate = [&](const char* title, std::initializer_list<std::string_view> names) {
            const auto value = text(names);
            if (!value.empty() && !parseBer(value)) {
                addUnread(port_.unread, title);
            }
            return parseBer(value);
        };
        port_.health.rawBer = rate("Raw_BER", {"rawber", "totalrawber"});
        port_.health.effectiveBer = rate("Effective_BER", {"effectiveber", "effber"});
        port_.health.symbolBer = rate("Symbol_BER", {"symbolber"});
    }

    void readCounts() {
        using Kind = ErrorCounts::Kind;
        ErrorCounts counts;
        const auto take = [&](Kind kind, std::initializer_list<std::string_view> names) {
            takeCount(port_, counts, kind, std::string(*names.begin()), text(names));
        };
        take(Kind::SymbolErrors, {"symbolerrors", "physymbolerrors"});
        take(Kind::SymbolErrors, {"symbolerrorcounterextended", "symbolerrorcounter"});
        take(Kind::UncorrectedErrors, {"effectiveerrors", "phyeffectiveerrors"});
        take(Kind::Errors, {"portrcverrorsextended", "portrcverrors"});
        take(Kind::Errors, {"locallinkintegrityerrorsextended", "locallinkintegrityerrors"});
        take(Kind::Errors, {"excessivebufferoverrunerrorsextended", "excessivebufferoverrunerrors"});
        take(Kind::Flaps, {"linkdown", "linkdownevents", "linkdownedcounterextended", "linkdownedcounter"});
        take(Kind::Recoveries, {"linkerrorrecoverycounterextended", "linkerrorrecoverycounter"});
        take(Kind::Recoveries, {"successfulrecoveryevents"});
        port_.take(counts);
    }

    void readLanes() {
        auto& health = port_.health;
        if (mentions(lowerCase(text({"cabletype"})), {"passive", "copper"})) {
            return;
        }
        for (int lane = 0; lane < mostLanes; ++lane) {
            takeLight(port_, health.rxDbm, lane + 1, text({fmt::format("rxpowerlane{}", lane)}));
            takeLight(port_, health.txDbm, lane + 1, text({fmt::format("txpowerlane{}", lane)}));
        }
        takeLightLimit(port_, "rx_power_low_th, an alarm", text({"rxpowerlowth"}));
        takeLightLimit(port_, "rx_power_high_th, an alarm", text({"rxpowerhighth"}));
        dropLightOfCopper(health);
        checkLightSent(health, parseDecimal(text({"txpowerlowth"})));
    }

    void readWarnings() {
        auto& health = port_.health;
        // Opcode 1023 only means that the firmware has no advice.
        const auto opcode = text({"advancedstatusopcode"});
        if (!opcode.empty() && opcode != "0" && opcode != "1023") {
            health.warnings.push_back({joined({"status opcode " + opcode, text({"statusmessage"})}, ": ")});
        }
        // Each of these has a digit for each lane.
        for (const std::string flag :
             {"tx_fault", "rx_los", "rx_power_hi_al", "rx_power_lo_al", "rx_power_hi_war", "rx_power_lo_war",
              "tx_power_hi_al", "tx_power_lo_al", "tx_power_hi_war", "tx_power_lo_war"}) {
            const auto digits = squeezed(text({squeezed(flag)}));
            for (int lane = 0; lane < std::ssize(digits) && lane < std::ssize(health.rxDbm); ++lane) {
                if (digits[lane] != '0') {
                    health.warnings.push_back({flag, lane + 1});
                }
            }
        }
    }

    const TelemetryHeader& header_;
    Cells cells_;
    PortReport& port_;
};

} // namespace

std::optional<Result<FabricTable>> readTelemetry(std::string_view utf8, const TableChoice& choice) {
    constexpr std::size_t startOfFile = 65'536;
    if (!mentions(lowerCase(utf8.substr(0, startOfFile)), {"amber_version", "node_guid"}) ||
        !Listing::canHold(utf8)) {
        return std::nullopt;
    }
    try {
        Listing listing(utf8);
        std::optional<TelemetryHeader> header;
        for (; !listing.isAtEnd(); listing.skip()) {
            // Files that were joined have their header again.
            const bool mayBeHeader = mentions(listing.line(), {"Port_Num", "port_num", "amBer_Version"});
            if (auto next = mayBeHeader ? telemetryHeaderIn(listing.line()) : std::nullopt) {
                header = std::move(next);
            } else if (header && !squeezed(listing.line().substr(0, longestName)).empty()) {
                TelemetryRow(listing, *header).read();
            }
        }
        if (listing.ports.empty()) {
            return std::nullopt;
        }
        FabricTable fabric;
        fabric.isListing = true;
        std::ranges::move(listing.ports, std::back_inserter(fabric.ports));
        dismissUnread(fabric, choice);
        return fabric;
    } catch (const Failure& failure) {
        return Error{failure.what()};
    }
}

} // namespace ferrule::formats
