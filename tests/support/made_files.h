#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

/// Instruments' files and workbooks, written from their formats' descriptions.
namespace ferrule::test {

/// With a group index of 1.5, and a point every 0.2 m.
struct MadeTrace {
    struct Event {
        double distanceM = 0;
        double lossDb = 0;
        double reflectanceDb = 0;
        std::string code = "1F9999LS";
    };

    /// A good link of 5 m between cords of 100 m and 50 m.
    std::vector<Event> events{{0, 0, -45}, {100, 0.2, -62}, {105, 0.15, -60}, {155, 0, -14, "1E9999LS"}};
    double totalLossDb = 0.41;
    std::string cable;
    std::string fiber;
    std::string maker = "Acme";
    int version = 2;
    int pulseWidths = 1;
    double launchM = 0;
    std::uint32_t takenS = 1'790'000'000;
    std::uint16_t checksum = 1;
    int wavelengthNm = 1310;

    /// With no events, it has no such block.
    [[nodiscard]] std::string bytes() const;
};

struct MadePort {
    std::string state = "Active";
    std::string speed = "400G";
    std::string effectiveBer = "15E-255";
    std::string rxDbm = "1.1,1.2,0.9,1.0";
    std::string part = "OSFP-400";
    std::string serial = "MOD1";
    int errors = 0;
    int flaps = 0;
    int minutes = 10;

    [[nodiscard]] std::string asMlxlink() const;
    [[nodiscard]] std::string asMlxlinkJson() const;
    [[nodiscard]] std::string asEthtool() const;
};

/// The header, and then a row per fiber of an MPO-12 with type B polarity. Fiber 7 has its own loss.
[[nodiscard]] std::string lossTable(const std::vector<std::string>& cables, double lossDb = 0.3,
                                    double ofFiber7 = 0.3);

/// As an instrument on this site would print the time so many minutes from now.
[[nodiscard]] std::string clockIn(int minutes);

/// Both ends of M1 of `siteSchedule`, as planned.
[[nodiscard]] std::string fabricTable(const std::string& time, int errors = 0);

[[nodiscard]] std::string zipOf(const std::map<std::string, std::string>& parts, bool packs = true);

/// Each is the whole XML of its part.
struct MadeWorkbook {
    std::string sheet;
    std::string strings = "<sst/>";
    std::string styles = "<styleSheet/>";

    [[nodiscard]] std::string bytes(bool packs = true) const;
};

} // namespace ferrule::test
