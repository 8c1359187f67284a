#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace ferrule {

/// The grain of an MT ferrule, which no two share: around each fiber, three rings of 32 places that are
/// lighter or darker than their surroundings.
struct GrainPrint {
    using Rings = std::array<std::uint32_t, 3>;

    std::vector<Rings> holes; ///< By position. All zero where the grain was not seen.

    [[nodiscard]] bool empty() const { return holes.empty(); }
    [[nodiscard]] std::string toHex() const;

    /// Returns an empty print if the text is malformed.
    [[nodiscard]] static GrainPrint fromHex(const std::string& hex);

    /// Keys for looking up a print: 23 bits of grain, then a byte that says where on the ferrule it is. Two
    /// prints of one ferrule very likely share a key, and prints of different ferrules very likely share
    /// none.
    [[nodiscard]] std::vector<std::uint32_t> indexWords() const;
};

struct Likeness {
    std::optional<bool> same; ///< Empty if there is too little grain, or the prints agree only in part.
    bool turned = false;      ///< The prints match after half a turn, so the positions run the other way.
};

[[nodiscard]] Likeness likenessOf(const GrainPrint& one, const GrainPrint& other);

} // namespace ferrule
