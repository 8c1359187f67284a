// What the columns of a table of ports are called.

#include "core/say.h"
#include "formats/instruments/fabric_table.h"

#include <fmt/core.h>

#include <algorithm>

namespace ferrule::formats {
namespace {

/// Joins every front to every back, and returns the words with spaces between them.
std::string crossed(std::initializer_list<const char*> fronts, std::initializer_list<const char*> backs) {
    std::string all;
    for (const auto* front : fronts) {
        for (const auto* back : backs) {
            all += fmt::format("{}{} ", front, back);
        }
    }
    return all;
}

const Spellings& fabricSpellings() {
    const auto near = {"", "local", "source", "src", "a"};
    const auto far = {"actualneighbor", "actualneighbour", "actualpeer", "actualremote", "discoveredneighbor",
                      "discoveredpeer", "actual",          "discovered", "detected",     "lldpneighbor",
                      "lldp",           "neighbor",        "neighbour",  "peer",         "remote",
                      "linkpartner"};
    const auto ports = {"port", "portname", "interface", "portlabel", "portnumber", "portnum", "portid"};
    static const Spellings known{
        {translatable("Device"),
         crossed(near, {"device", "devicename", "node", "nodename", "nodedesc", "nodedescription", "hostname",
                        "host", "switch", "switchname", "systemname"})},
        {translatable("Port"), crossed(near, ports)},
        {translatable("Neighbor device"),
         crossed(far, {"device", "devicename", "node", "nodename", "nodedesc", "description", "hostname",
                       "host", "switch", "systemname", "name", ""})},
        {translatable("Neighbor port"), crossed(far, ports)},
        {translatable("State"),
         "state linkstate portstate operstate operstatus linkstatus portstatus logicalstate phymanagerstate"},
        {translatable("Speed"),
         "speed activespeed linkspeed actualspeed linkspeedactive speedactive speedgbps speedgbs "
         "speedmbps rate"},
        {translatable("Width"), "width activewidth linkwidth linkwidthactive widthactive lanes"},
        {translatable("Loopback"), "loopback loopbackmode"},
        {translatable("Errors"), "errors errorcount rxerrors portrcverrors inerrors"},
        {translatable("Symbol errors"), "symbolerrors symbolerrorcounter symbolerror"},
        {translatable("CRC errors"), "crcerrors crc fcserrors rxcrcerrors"},
        {translatable("Uncorrected errors"),
         "effectiveerrors effectivephysicalerrors uncorrectederrors fecuncorrectable "
         "fecuncorrected uncorrectableblocks"},
        {translatable("Flaps"),
         "flaps linkflaps flapcount linkdowncounter linkdownedcounter linkdowned linkdown linkdowns "
         "linkdowncount linkdownevents carriertransitions carrierchanges"},
        {translatable("Recoveries"), "recoveries linkerrorrecovery linkerrorrecoverycounter"},
        {translatable("Raw BER"), "rawber rawphysicalber prefecber totalrawber"},
        {translatable("Effective BER"), "effectiveber effectivephysicalber postfecber effber ber"},
        {translatable("Symbol BER"), "symbolber"},
        {translatable("Time"), "timestamp datetime time collectedat sampletime reporttime"},
        {translatable("Date"), "date"},
        {translatable("Minutes counted"), "timesincelastclearmin minutessinceclear"},
        {translatable("Module"),
         "modulepart modulepn modulepartnumber transceiverpn vendorpartnumber vendorpn cablepn "
         "partnumber module"},
        {translatable("Module serial"),
         "moduleserial modulesn transceiversn vendorserialnumber vendorsn cablesn serialnumber serial"}};
    return known;
}

/// "Rx 3" for "RX3Power" or "rx_power_lane_3", and "Rx low alarm" for a limit. Empty for anything else.
std::string lightField(const std::string& name) {
    const auto plain = squeezed(name);
    const auto words = wordsIn(name);
    const bool receives =
        plain.starts_with("rx") || hasWord(words, {"rx", "rcv", "rcvr", "receive", "received"});
    const bool sends = plain.starts_with("tx") || hasWord(words, {"tx", "transmit"});
    if (receives == sends || !mentions(plain, {"power", "pwr", "dbm", "light"}) ||
        mentions(plain, {"type", "margin", "flag", "status"})) {
        return {};
    }
    const bool isLow = hasWord(words, {"low", "lo", "min"});
    if (isLow || hasWord(words, {"high", "hi", "max"})) {
        const bool isLimit = mentions(plain, {"threshold", "limit"}) || hasWord(words, {"th", "thr"});
        if (!isLimit || sends) {
            return {};
        }
        return fmt::format("Rx {} {}", isLow ? "low" : "high",
                           mentions(plain, {"alarm"}) ? "alarm" : "warning");
    }
    if (mentions(plain, {"threshold", "limit"})) {
        return receives ? "Rx low warning" : "";
    }
    const auto number =
        std::ranges::find_if(words, [](const std::string& it) { return parseCount(it).has_value(); });
    const auto lane = number == words.end() ? 1 : parseCount(*number).value_or(0);
    // Another unit, such as watts or percent, leaves the column unread.
    const bool hasOtherUnit = mentions(name, {"%"}) || hasWord(words, {"w", "nw", "db", "alarm", "warning"});
    return lane > mostLanes || hasOtherUnit ? "" : fmt::format("{} {}", receives ? "Rx" : "Tx", lane);
}

/// Tools have many names for their counters, such as "SymbolErrorCounterExtended".
std::string counterField(const std::string& name) {
    const auto plain = squeezed(name);
    if (isOrdinaryName(name) ||
        mentions(plain, {"rate", "ratio", "threshold", "limit", "code", "reason", "status", "state", "time",
                         "last", "flag", "delta"}) ||
        hasWord(wordsIn(name), {"ber", "max"})) {
        return {};
    }
    const bool countsErrors =
        mentions(plain, {"error"}) || hasWord(wordsIn(name), {"err", "errs", "crc", "fcs"});
    if (mentions(plain, {"recover"})) {
        return "Recoveries";
    }
    if (mentions(plain, {"flap", "linkdown"})) {
        return "Flaps";
    }
    if (mentions(plain, {"uncorr"}) || (countsErrors && mentions(plain, {"effective"}))) {
        return "Uncorrected errors";
    }
    if (!countsErrors) {
        return {};
    }
    return mentions(plain, {"symbol"}) ? "Symbol errors" : "Errors";
}

void nameFabricColumns(std::vector<Column>& columns) {
    for (auto& column : columns) {
        if (fabricSpellings().name(column)) {
            // A remark in brackets can rule a column out: "BER (limit)" is not a reading, and "BER (x1e-12)"
            // is scaled.
            const auto bracket = std::min(column.title.find_last_of("(["), column.title.size());
            const auto remark = column.title.substr(bracket);
            const bool isScaled = column.field.ends_with("BER") && !remark.empty();
            if (isScaled ||
                mentions(squeezed(remark), {"limit", "threshold", "max", "expected", "planned"})) {
                column.field.clear();
            }
            continue;
        }
        const auto title = readingsOf(column).front().first;
        for (const auto& name : {column.header, title}) {
            column.field = lightField(name);
            if (column.field.empty()) {
                column.field = counterField(column.header);
            }
            if (!column.field.empty()) {
                column.title = name;
                break;
            }
        }
    }
}

} // namespace

const Vocabulary& fabricVocabulary() {
    static const auto vocabulary = [] {
        const std::string rates = "Raw BER|Effective BER|Symbol BER";
        Vocabulary made{
            "table of ports",
            fabricSpellings().fields(),
            // One port's own table, such as mlxlink's amBER file, names no device.
            {"Device|" + rates, "Port",
             "Neighbor device|Errors|Symbol errors|CRC errors|Uncorrected errors|Flaps|Rx|" + rates},
            nameFabricColumns,
            {"Errors", "Symbol errors", "CRC errors", "Uncorrected errors", "Flaps", "Recoveries",
             "Rx low warning", "Rx high warning", "Rx low alarm", "Rx high alarm", notAMeasurement},
            {dbmStyle, milliwattStyle, dayFirstStyle, monthFirstStyle}};
        for (int lane = 1; lane <= mostLanes; ++lane) {
            made.fields.push_back(fmt::format("Rx {}", lane));
        }
        made.fields.insert(made.fields.end(),
                           {translatable("Rx low warning"), translatable("Rx high warning"),
                            translatable("Rx low alarm"), translatable("Rx high alarm")});
        made.fields.insert(made.fields.end(), made.styles.begin(), made.styles.end());
        made.fields.emplace(made.fields.begin(), std::string_view(notAMeasurement));
        return made;
    }();
    return vocabulary;
}

} // namespace ferrule::formats
