#pragma once

#include "core/connector_catalog.h"
#include "core/names.h"

#include <vector>

namespace ferrule {

/// One entry of the catalog. `connector->ferrules` reads the entry's fields.
class Connector {
public:
    constexpr Connector() = default;
    constexpr explicit Connector(const ConnectorType& entry) : entry_(&entry) {}
    /// An ID that is not in the catalog does not compile.
    consteval explicit Connector(std::string_view id)
        : entry_(&connectorCatalog.at(std::ranges::find(connectorCatalog, id, &ConnectorType::id) -
                                      connectorCatalog.begin())) {}

    constexpr const ConnectorType* operator->() const { return entry_; }
    constexpr auto operator<=>(const Connector&) const = default;

    // NOLINTNEXTLINE(readability-identifier-naming): They are used like an enum's values.
    static const Connector Lc, LcDuplex, Mpo8, Mpo12, Mpo16, Mpo24;

private:
    const ConnectorType* entry_ = connectorCatalog.data();
};

inline constexpr Connector Connector::Lc{"lc"};
inline constexpr Connector Connector::LcDuplex{"lc_duplex"};
inline constexpr Connector Connector::Mpo8{"mpo8"};
inline constexpr Connector Connector::Mpo12{"mpo12"};
inline constexpr Connector Connector::Mpo16{"mpo16"};
inline constexpr Connector Connector::Mpo24{"mpo24"};

enum class Polish { Flat, Angled };
enum class FiberMode { Single, Multi };

[[nodiscard]] const Names<Connector, connectorCatalog.size()>& namesOf(Connector /*unused*/);

constexpr Names<Polish, 2> namesOf(Polish /*unused*/) {
    return {{{Polish::Flat, "pc"}, {Polish::Angled, "apc"}}};
}

constexpr Names<FiberMode, 2> namesOf(FiberMode /*unused*/) {
    return {{{FiberMode::Single, "sm"}, {FiberMode::Multi, "mm"}}};
}

/// False for a cable that is only plugged in: copper, active optical or power.
constexpr bool hasEndface(Connector connector) {
    return connector->ferrules > 0;
}

constexpr bool isDuplex(Connector connector) {
    return connector->ferrules == 2;
}

/// Whether each of its ferrules holds one fiber, as an LC's does and an MPO's does not.
constexpr bool isSingleFiber(Connector connector) {
    return hasEndface(connector) && connector->layout.holes() == 1;
}

/// Whether the two fit one adapter or one module. There are adapters between any two single-fiber plugs.
constexpr bool canMate(Connector one, Connector other) {
    if (isSingleFiber(one) && isSingleFiber(other)) {
        return true;
    }
    return one == other || one->fullPlug == other->id || other->fullPlug == one->id;
}

/// The positions of one ferrule that hold a fiber, ascending. This is what a picture has to show. MPO-8 uses
/// 1-4 and 9-12 of an MPO-12 ferrule.
[[nodiscard]] std::vector<int> positionsOf(Connector connector);

/// The holes of the whole plug. A duplex plug's two ferrules count as a row of two.
[[nodiscard]] FerruleLayout plugLayoutOf(Connector connector);

/// The positions of the whole plug that hold a fiber, ascending. This is what a link's tests are counted by.
[[nodiscard]] std::vector<int> fibersOf(Connector connector);

/// "MPO-12", as people write it.
[[nodiscard]] std::string displayName(Connector connector);

/// The TIA-568 polarity type, 'A', 'B' or 'C', that a text such as "Type B", "Crossover" or "A-B" names.
[[nodiscard]] std::optional<char> polarityIn(const std::string& text);

} // namespace ferrule
