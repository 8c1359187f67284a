#include "tests/support/made_files.h"

#include <fmt/chrono.h>
#include <fmt/core.h>
#include <zip.h>

#include <cmath>
#include <ctime>
#include <sstream>

namespace ferrule::test {
namespace {

using namespace std::string_literals;

std::string number(double value, int bytes) {
    std::string out;
    for (auto bits = static_cast<std::uint64_t>(std::llround(value)); bytes > 0; --bytes, bits >>= 8U) {
        out += static_cast<char>(bits & 0xFFU);
    }
    return out;
}

std::string text(const std::string& value) {
    return value + '\0';
}

double ticks(double meters) {
    return meters * 1.5 / 0.0299792458;
}

std::string repeated(const std::string& piece, int times) {
    return times == 0 ? "" : piece + repeated(piece, times - 1);
}

std::string pointsOf(const MadeTrace& trace) {
    constexpr int count = 1000;
    std::string points = number(count, 4) + number(1000, 2);
    for (int index = 0; index < count; ++index) {
        const double atM = 0.2 * index - trace.launchM;
        double db = 20 + atM * 0.00035;
        for (const auto& event : trace.events) {
            db += atM > event.distanceM ? event.lossDb + (event.code[1] == 'E' ? 20 : 0) : 0;
            db -= atM <= event.distanceM && atM > event.distanceM - 1 && event.reflectanceDb < 0
                      ? std::max(0.0, 70 + event.reflectanceDb) / 5
                      : 0;
        }
        points += number(1000 * db, 2);
    }
    return number(count * trace.pulseWidths, 4) + number(trace.pulseWidths, 2) +
           repeated(points, trace.pulseWidths);
}

std::vector<std::pair<std::string, std::vector<std::pair<std::string, std::string>>>>
sectionsOf(const MadePort& it) {
    return {{"Operational Info", {{"State", it.state}, {"Speed", it.speed}, {"Width", "4x"}}},
            {"Module Info",
             {{"Vendor Part Number", it.part},
              {"Vendor Serial Number", it.serial},
              {"Rx Power Current [dBm]", it.rxDbm + " [-7..5]"},
              {"Tx Power Current [dBm]", "2,2,2,2 [-4..5]"}}},
            {"Physical Counters and BER Info",
             {{"Time Since Last Clear [Min]", std::to_string(it.minutes)},
              {"Effective Physical Errors", std::to_string(it.errors)},
              {"Effective Physical BER", it.effectiveBer},
              {"Raw Physical BER", "2E-9"},
              {"Symbol BER", "N/A"},
              {"Link Down Counter", std::to_string(it.flaps)}}}};
}

} // namespace

std::string MadeTrace::bytes() const {
    const auto inSecond = [&](std::size_t count) { return std::string(version == 2 ? count : 0, '\0'); };
    std::vector<std::pair<std::string, std::string>> blocks{
        {"GenParams", "EN" + text(cable) + text(fiber) + inSecond(2) + number(wavelengthNm, 2) + "\0\0\0BC"s +
                          number(ticks(launchM), 4) + inSecond(4) + "\0\0"s},
        {"SupParams", text(maker) + text("T1") + text("0042") + "\0\0\0\0"s},
        {"FxdParams", number(takenS, 4) + "mt" + number(10 * wavelengthNm, 2) + number(0, 4) + inSecond(4) +
                          number(pulseWidths, 2) + repeated(number(10, 2), pulseWidths) +
                          repeated(number(10'000 * ticks(0.2), 4), pulseWidths) +
                          repeated(number(1000, 4), pulseWidths) + number(150'000, 4) +
                          std::string(26, '\0') + inSecond(24)},
        {"DataPts", pointsOf(*this)}};
    auto listed = number(static_cast<double>(events.size()), 2);
    int count = 0;
    for (const auto& it : events) {
        listed += number(++count, 2) + number(ticks(it.distanceM), 4) + number(350, 2) +
                  number(1000 * it.lossDb, 2) + number(1000 * it.reflectanceDb, 4) + it.code + inSecond(20) +
                  text("");
    }
    if (!events.empty()) {
        blocks.emplace_back("KeyEvents", listed + number(1000 * totalLossDb, 4) + std::string(18, '\0'));
    }
    blocks.emplace_back("Cksum", number(checksum, 2));
    std::string map;
    std::string body;
    for (const auto& [name, content] : blocks) {
        const auto whole = version == 2 ? text(name) + content : content;
        map += text(name) + number(100 * version, 2) + number(static_cast<double>(whole.size()), 4);
        body += whole;
    }
    const auto start = (version == 2 ? text("Map") : "") + number(100 * version, 2);
    return start + number(static_cast<double>(start.size() + 6 + map.size()), 4) +
           number(static_cast<double>(blocks.size() + 1), 2) + map + body;
}

std::string MadePort::asMlxlink() const {
    std::string out;
    for (const auto& [title, values] : sectionsOf(*this)) {
        out += "\n" + title + "\n----------------\n";
        for (const auto& [key, value] : values) {
            out += fmt::format("{:34} : \033[32m{}\033[0m\n", key, value);
        }
    }
    return out;
}

std::string MadePort::asMlxlinkJson() const {
    std::string out = R"({"result": {"output": {)";
    for (const auto& [title, values] : sectionsOf(*this)) {
        out += fmt::format(R"("{}": {{)", title);
        for (const auto& [key, value] : values) {
            out += fmt::format(R"("{}": "{}",)", key, value);
        }
        out.back() = '}';
        out += ',';
    }
    out.back() = '}';
    return out + R"(}, "status": {"code": 0}})";
}

std::string MadePort::asEthtool() const {
    auto out =
        fmt::format("\tIdentifier : 0x18 (QSFP-DD)\n\tVendor PN : {}\n\tVendor SN : {}\n", part, serial);
    std::istringstream lanes(rxDbm);
    int lane = 0;
    for (std::string dbm; std::getline(lanes, dbm, ',');) {
        out += fmt::format("\tRcvr signal avg optical power(Channel {0}) : 1.0000 mW / {1} dBm\n\tTransmit "
                           "avg optical power (Channel {0}) : 1.0000 mW / {2} dBm\n",
                           ++lane, dbm, dbm == "-inf" ? dbm : "0.00");
    }
    return out;
}

std::string lossTable(const std::vector<std::string>& cables, double lossDb, double ofFiber7) {
    std::string out = "Cable ID,Fiber,Wavelength (nm),Loss (dB),Polarity\n";
    for (const auto& cable : cables) {
        for (int position = 1; position <= 12; ++position) {
            out += fmt::format("{},{},1310,{},B\n", cable, position, position == 7 ? ofFiber7 : lossDb);
        }
    }
    return out;
}

std::string clockIn(int minutes) {
    return fmt::format("{:%Y-%m-%d %H:%M:%S}",
                       fmt::localtime(std::time(nullptr) + std::time_t{60} * minutes));
}

std::string fabricTable(const std::string& time, int errors) {
    return fmt::format("Time,Device,Port,State,Speed,Peer device,Peer port,Symbol errors,Link flaps\n"
                       "{0},S1,NIC1,up,400G,LEAF,J01-A,{1},0\n{0},LEAF,J01-A,up,400G,S1,NIC1,0,0\n",
                       time, errors);
}

std::string zipOf(const std::map<std::string, std::string>& parts, bool packs) {
    auto* buffer = zip_source_buffer_create(nullptr, 0, 0, nullptr);
    zip_source_keep(buffer);
    auto* archive = zip_open_from_source(buffer, ZIP_TRUNCATE, nullptr);
    for (const auto& [name, content] : parts) {
        const auto index = zip_file_add(archive, name.c_str(),
                                        zip_source_buffer(archive, content.data(), content.size(), 0), 0);
        zip_set_file_compression(archive, index, packs ? ZIP_CM_DEFLATE : ZIP_CM_STORE, 1);
    }
    zip_close(archive);
    zip_stat_t size{};
    zip_source_stat(buffer, &size);
    std::string out(size.size, '\0');
    zip_source_open(buffer);
    zip_source_read(buffer, out.data(), out.size());
    zip_source_close(buffer);
    zip_source_free(buffer);
    return out;
}

std::string MadeWorkbook::bytes(bool packs) const {
    return zipOf({{"xl/workbook.xml",
                   R"(<workbook xmlns:r="r"><sheets><sheet name="Plan" r:id="a"/></sheets></workbook>)"},
                  {"xl/_rels/workbook.xml.rels",
                   R"(<Relationships><Relationship Id="a" Type="t/worksheet" Target="sheet.xml"/>)"
                   R"(<Relationship Id="b" Type="t/sharedStrings" Target="strings.xml"/>)"
                   R"(<Relationship Id="c" Type="t/styles" Target="styles.xml"/></Relationships>)"},
                  {"xl/sheet.xml", sheet},
                  {"xl/strings.xml", strings},
                  {"xl/styles.xml", styles}},
                 packs);
}

} // namespace ferrule::test
