// Prints an OTDR trace for the tests in Python. It reads a JSON object with the fields that are to differ
// from those of a good multimode link of 5 m.

#include "tests/support/made_files.h"

#include <nlohmann/json.hpp>

#include <ctime>
#include <iostream>

int main(int count, char** words) try {
    const auto asked = nlohmann::json::parse(count > 1 ? words[1] : "{}");
    ferrule::test::MadeTrace trace;
    trace.takenS = asked.value("taken_s", static_cast<std::uint32_t>(std::time(nullptr)));
    trace.wavelengthNm = asked.value("nm", 850);
    trace.cable = asked.value("cable", "");
    trace.fiber = asked.value("fiber", "");
    trace.totalLossDb = asked.value("total_db", trace.totalLossDb);
    if (asked.contains("events")) {
        trace.events.clear();
        for (const auto& event : asked["events"]) {
            trace.events.push_back({event.at(0), event.at(1), event.at(2)});
        }
        trace.events.back().code = "1E9999LS";
    }
    std::cout << trace.bytes();
    return std::cout.flush() ? 0 : 1;
} catch (const std::exception& failure) {
    std::cerr << failure.what() << '\n';
    return 2;
}
