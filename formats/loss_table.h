#pragma once

#include "formats/table.h"

#include <cstdint>

namespace ferrule::formats {

/// One fiber at one wavelength. What the table does not say is empty.
struct LossResult {
    int row = 0;
    std::string sheet;
    std::string cable; ///< Its ID or its serial.
    std::optional<int> position;
    std::optional<int> wavelengthNm;
    std::optional<double> lossDb;
    bool dark = false; ///< The tester saw no light, or less than it can measure.
    std::optional<int> arrivesAt;
    char polarity = 0; ///< 'A', 'B' or 'C', of the whole cable.
    bool fromB = false;
    std::optional<std::int64_t> takenS;
    std::string instrument;
    std::string reference;
};

/// An MPO tester's table of loss, polarity or both.
struct LossTable : TableNotes {
    std::vector<LossResult> results;
    bool isFactoryData = false; ///< Its title, a sheet's name or a header says so.
};

[[nodiscard]] const Vocabulary& lossVocabulary();
[[nodiscard]] LossTable readLossTable(const Book& book, const TableChoice& choice);

/// "7", "F07", "Fiber 7"
[[nodiscard]] std::optional<int> parsePosition(std::string_view text);

} // namespace ferrule::formats
