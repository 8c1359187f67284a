#include "core/connector.h"

#include "core/text.h"

#include <map>
#include <numeric>

namespace ferrule {

FerruleLayout layoutOf(Connector connector) {
    switch (connector) {
    case Connector::Lc: return {1, 1};
    case Connector::Mpo8:
    case Connector::Mpo12: return {12, 1};
    case Connector::Mpo16: return {16, 1};
    case Connector::Mpo24: return {12, 2};
    case Connector::Mpo32: return {16, 2};
    }
    return {};
}

std::vector<int> positionsOf(Connector connector) {
    if (connector == Connector::Mpo8) {
        return {1, 2, 3, 4, 9, 10, 11, 12};
    }
    const auto layout = layoutOf(connector);
    std::vector<int> positions(static_cast<std::size_t>(layout.columns) * layout.rows);
    std::iota(positions.begin(), positions.end(), 1);
    return positions;
}

std::string displayName(Connector connector) {
    return connector == Connector::Lc ? "LC" : "MPO-" + std::to_string(positionsOf(connector).size());
}

std::optional<char> polarityIn(const std::string& text) {
    static const std::map<std::string, char> types{{"A", 'A'},
                                                   {"STRAIGHT", 'A'},
                                                   {"STRAIGHTTHROUGH", 'A'},
                                                   {"KEYUPTOKEYDOWN", 'A'},
                                                   {"KEYUPKEYDOWN", 'A'},
                                                   {"AA", 'A'},
                                                   {"ATOA", 'A'},
                                                   {"B", 'B'},
                                                   {"CROSSOVER", 'B'},
                                                   {"CROSS", 'B'},
                                                   {"CROSSED", 'B'},
                                                   {"REVERSED", 'B'},
                                                   {"REVERSE", 'B'},
                                                   {"ROLLOVER", 'B'},
                                                   {"KEYUPTOKEYUP", 'B'},
                                                   {"KEYUPKEYUP", 'B'},
                                                   {"AB", 'B'},
                                                   {"ATOB", 'B'},
                                                   {"C", 'C'},
                                                   {"PAIRFLIPPED", 'C'},
                                                   {"PAIRSFLIPPED", 'C'},
                                                   {"PAIRFLIP", 'C'},
                                                   {"PAIRWISEFLIPPED", 'C'},
                                                   {"CROSSPAIR", 'C'},
                                                   {"PAIRSWAPPED", 'C'}};
    // In "Type B (crossover)" the words in brackets only explain the type.
    auto name = upperCase(text.substr(0, text.find('(')));
    std::erase_if(name, [](char it) { return it == ' ' || it == '-' || it == '_'; });
    for (const std::string_view prefix : {"POLARITY", "TYPE", "METHOD"}) {
        if (name.starts_with(prefix)) {
            name.erase(0, prefix.size());
        }
    }
    const auto found = types.find(name);
    return found == types.end() ? std::nullopt : std::optional(found->second);
}

} // namespace ferrule
