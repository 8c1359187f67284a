#pragma once

#include "core/result.h"
#include "core/trace_event.h"

#include <cstdint>
#include <string>
#include <vector>

namespace ferrule::formats {

/// The content of an OTDR's SOR file. Unrecorded fields are empty.
struct Trace {
    enum class Checksum { Right, Wrong, NotRecorded };

    int version = 0; ///< 100 for 1.00.
    std::string maker;
    std::string model;
    std::string serial;
    std::string cableId;
    std::string fiberId;
    std::optional<std::int64_t> takenS; ///< Since 1970, by the instrument's clock.
    std::optional<int> wavelengthNm;
    std::optional<int> pulseNs;
    double groupIndex = 0;
    double launchM = 0; ///< The launch cord's length, already subtracted from the events' distances.

    std::size_t points = 0;
    std::vector<float> levelsDb; ///< The curve for the first pulse width.
    double firstPointM = 0;      ///< Measured from the same origin as the events' distances.
    double stepM = 0;

    std::vector<TraceEvent> events;
    std::optional<double> totalLossDb;
    double totalFromM = 0; ///< The distance from which `totalLossDb` is measured.
    std::optional<double> returnLossDb;

    Checksum checksum = Checksum::NotRecorded;
    std::vector<std::string> oddities;
};

[[nodiscard]] bool looksLikeSor(std::string_view file);

/// Reads Telcordia SR-4731, versions 1 and 2. The error does not name the file, so the caller should.
Result<Trace> readSor(std::string_view file);

} // namespace ferrule::formats
