#include "core/grain_print.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <charconv>
#include <cmath>

namespace ferrule {
namespace {

constexpr std::size_t ringDigits = 8;
constexpr std::size_t holeDigits = 3 * ringDigits;
constexpr int halfTurn = 16;
constexpr int fewestPlaces = 4 * 96;

/// How well two prints agree, from 0 for unrelated grain to 1, or nothing if too little grain was seen. A
/// negative agrees too, because another scope may show the grain that way.
std::optional<double> agreement(const GrainPrint& one, const GrainPrint& other, bool turned) {
    int places = 0;
    int differing = 0;
    for (std::size_t index = 0; index < one.holes.size(); ++index) {
        const auto& first = one.holes[index];
        const auto& second = other.holes[turned ? one.holes.size() - 1 - index : index];
        if (first == GrainPrint::Rings{} || second == GrainPrint::Rings{}) {
            continue; // The grain was not seen here both times.
        }
        for (std::size_t ring = 0; ring < first.size(); ++ring) {
            places += 32;
            differing += std::popcount(first[ring] ^ std::rotl(second[ring], turned ? halfTurn : 0));
        }
    }
    return places < fewestPlaces ? std::nullopt : std::optional(std::abs(1 - 2.0 * differing / places));
}

} // namespace

std::string GrainPrint::toHex() const {
    std::string hex;
    for (const auto& rings : holes) {
        hex += fmt::format("{:08x}{:08x}{:08x}", rings[0], rings[1], rings[2]);
    }
    return hex;
}

GrainPrint GrainPrint::fromHex(const std::string& hex) {
    constexpr std::size_t mostHoles = 72;
    if (hex.size() % holeDigits != 0 || hex.size() > mostHoles * holeDigits) {
        return {};
    }
    GrainPrint print{std::vector<Rings>(hex.size() / holeDigits)};
    for (std::size_t at = 0; at < hex.size(); at += ringDigits) {
        auto& ring = print.holes[at / holeDigits][at % holeDigits / ringDigits];
        const auto* end = &hex[at] + ringDigits;
        if (std::from_chars(&hex[at], end, ring, 16).ptr != end) {
            return {};
        }
    }
    return print;
}

std::vector<std::uint32_t> GrainPrint::indexWords() const {
    constexpr int arcPlaces = 12;
    constexpr std::uint32_t oppositeArcs = 0x0FFF0FFF;
    std::vector<std::uint32_t> words;
    for (std::size_t hole = 0; hole < holes.size(); ++hole) {
        const auto& rings = holes[hole];
        const auto fromEdge = std::min(hole, holes.size() - 1 - hole); // Half a turn does not change it.
        for (std::size_t ring = 0; ring < 2 && rings != Rings{}; ++ring) {
            // Taking the least of the four forms gives the same word for a plug that is turned or seen as a
            // negative.
            const auto word = rings[ring] & oppositeArcs;
            const auto turned = std::rotl(word, halfTurn);
            const auto least = std::min({word, turned, word ^ oppositeArcs, turned ^ oppositeArcs});
            const auto grain = (least >> halfTurn << arcPlaces) | (least & 0xFFFFU);
            words.push_back((grain << 8U) | static_cast<std::uint32_t>(2 * fromEdge + ring));
        }
    }
    return words;
}

Likeness likenessOf(const GrainPrint& one, const GrainPrint& other) {
    if (one.holes.size() != other.holes.size()) {
        return {};
    }
    const auto straight = agreement(one, other, false);
    const auto turned = agreement(one, other, true);
    const auto best = std::max(straight, turned);
    // Unrelated prints score about 0.03, or 0.05 when only `fewestPlaces` are compared.
    if (best > 0.4) {
        return {true, turned > straight};
    }
    return {straight && turned && best < 0.2 ? std::optional(false) : std::nullopt};
}

} // namespace ferrule
