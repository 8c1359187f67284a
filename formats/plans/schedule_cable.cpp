#include "formats/plans/schedule_cable.h"

#include "core/say.h"
#include "core/text.h"

#include <fmt/core.h>

namespace ferrule::formats {
namespace {

/// What each of a row's `CableCells` says.
struct CableEvidence {
    std::array<CableText, 2> connectors;
    std::array<CableText, 2> modules;
    std::array<CableText, 2> portTypes;
    CableText type;
    CableText fiber;
    CableText fiberCount;
};

/// In a cable's type, an "FC" or "ST" on its own more often means Fibre Channel or something else.
CableText withoutDoubtfulPlug(CableText text, std::string_view cell) {
    if (text.plugs.size() != 1) {
        return text;
    }
    const auto& plug = text.plugs.front();
    if (plug.connector == Connector::Lc && !plug.mayBeDuplex && !plug.polish && !text.isDuplex &&
        !mentions(squeezed(cell), {"e2000"})) {
        text.plugs.clear();
    }
    return text;
}

/// What the connector's cell would say if it named the connector that the user chose.
CableText withChosenConnector(const CableText& text, Connector connector) {
    if (!hasEndface(connector)) {
        return {.noEndface = connector};
    }
    auto plug = text.plugs.empty() ? NamedPlug{.polish = text.polish} : text.plugs.front();
    plug.connector = connector;
    plug.family.clear(); // With no family, no fiber count changes its size.
    plug.mayBeDuplex = false;
    return {.plugs = {plug}, .isDuplex = isDuplex(connector)};
}

std::optional<Connector> noEndfaceIn(const CableEvidence& row, const CableCells& cells) {
    auto found = moreTelling(row.type.noEndface, row.fiber.noEndface);
    for (const std::size_t side : {0, 1}) {
        found = moreTelling(found, row.connectors.at(side).noEndface);
        // A side's "Type" may be the device's, and a console server can have a fiber uplink.
        const auto portType = squeezed(cells.ends.at(side).portType);
        if (portType.ends_with("port") || portType.ends_with("outlet") || portType.ends_with("feed")) {
            found = moreTelling(found, row.portTypes.at(side).noEndface);
        }
        // Cutsheets put a DAC in the module's column, but "low power" there is no power cord.
        if (const auto module = row.modules.at(side).noEndface; module && (*module)->hasCounters) {
            found = moreTelling(found, module);
        }
    }
    return found;
}

/// Whether the row also names something that a cable with no endface does not have.
bool speaksForFiber(const CableEvidence& row, const CableCells& cells, Connector noEndface) {
    const auto hasEndfaceWords = [&](const CableText& text) {
        // An active optical cable is made of multimode fiber, and its description may say so.
        const bool describesAoc =
            noEndface == Connector("aoc") && text.mode != FiberMode::Single && !text.hasUnknownWords;
        return !text.plugs.empty() || text.polish || text.namesOptic || (text.namesFiber && !describesAoc);
    };
    for (const std::size_t side : {0, 1}) {
        // NVIDIA's optical modules have no word such as "DR4" in their part numbers.
        const auto module = squeezed(cells.ends.at(side).module);
        if (module.starts_with("mma") || module.starts_with("mms") || hasEndfaceWords(row.modules.at(side)) ||
            hasEndfaceWords(row.connectors.at(side)) || hasEndfaceWords(row.portTypes.at(side))) {
            return true;
        }
    }
    return hasEndfaceWords(row.type) || hasEndfaceWords(row.fiber);
}

const NamedPlug& plugAtSide(const CableText& text, std::size_t side) {
    return side == 0 ? text.plugs.front() : text.plugs.back();
}

/// The plug that the cable's type gives a side, if any.
std::optional<NamedPlug> plugInType(const CableEvidence& row, std::size_t side) {
    const auto& type = row.type.plugs.empty() ? row.fiber : row.type;
    if (type.plugs.empty()) {
        return std::nullopt;
    }
    // An "MPO-LC" cable may be listed with its LC at A. The connectors' cells tell.
    for (const std::size_t known : {0, 1}) {
        const auto& cell = row.connectors.at(known);
        if (!cell.plugs.empty()) {
            const auto& own = plugAtSide(cell, known);
            const bool isReversed =
                !own.isSameKind(plugAtSide(type, known)) && own.isSameKind(plugAtSide(type, 1 - known));
            return plugAtSide(type, isReversed ? 1 - side : side);
        }
    }
    return plugAtSide(type, side);
}

/// The plug that the connector's cell and the cable's type name together.
NamedPlug namedPlugOf(const CableEvidence& row, const CableCells& cells, std::size_t side) {
    const auto& cell = row.connectors.at(side);
    const auto typed = plugInType(row, side);
    if (cell.plugs.empty()) {
        auto plug = typed.value_or(NamedPlug{.polish = row.type.polish});
        plug.polish = cell.polish ? cell.polish : plug.polish;
        return plug;
    }
    auto plug = plugAtSide(cell, side);
    if (!typed) {
        if (!plug.connector && !plug.polish) {
            plug.polish = row.type.polish;
        }
        return plug;
    }
    if (!plug.isSameKind(*typed)) {
        // One connector for the whole of a breakout is that of its common end.
        const bool isLegOfBreakout = side == 1 && !cells.ends[1].hasOwnConnector &&
                                     plug.isSameKind(cell.plugs.front()) &&
                                     plug.isSameKind(plugInType(row, 0).value_or(NamedPlug{}));
        return isLegOfBreakout ? *typed : plug;
    }
    if (!plug.connector) {
        plug.connector = typed->connector;
        plug.polish = plug.polish ? plug.polish : typed->polish;
        plug.pinned = plug.pinned ? plug.pinned : typed->pinned;
    } else if (typed->connector && !plug.family.empty()) {
        plug.settleSize(static_cast<int>(fibersOf(*typed->connector).size()));
    } else if (typed->connector && plug.mayBeDuplex && isDuplex(*typed->connector)) {
        plug.settleDuplex(true);
    }
    return plug;
}

/// Whether the row says that this side is duplex, or that it is simplex.
std::optional<bool> duplexIn(const CableEvidence& row, std::size_t side) {
    for (const auto* text : {&row.connectors.at(side), &row.fiberCount, &row.type, &row.fiber}) {
        if (text->isDuplex) {
            return text->isDuplex;
        }
    }
    return std::nullopt;
}

NamedPlug settledPlugOf(const CableEvidence& row, const CableCells& cells, std::size_t side) {
    auto plug = namedPlugOf(row, cells, side);
    const auto duplex = duplexIn(row, side);
    const bool isNamed = plug.connector || !plug.family.empty();
    if (!isNamed && duplex) {
        plug.connector = Connector::Lc;
    } else if (!isNamed) {
        plug.family = "MPO"; // So that a fiber count can settle it.
    }
    const auto polarity = squeezed(cells.polarity);
    if (duplex) {
        plug.settleDuplex(*duplex);
    } else if (plug.mayBeDuplex &&
               (polarity == "ab" || polarity == "aa" || polarity == "atob" || polarity == "atoa")) {
        plug.settleDuplex(true);
    }
    for (const auto* text : {&row.fiberCount, &row.type, &row.fiber}) {
        if (text->fibers) {
            plug.settleSize(*text->fibers);
        }
    }
    return plug;
}

void takeFiberType(const CableEvidence& row, const CableCells& cells, CableKind& kind) {
    const auto modeOf = [](std::string_view cell, const CableText& text) {
        const auto mode = parseFiberMode(cell);
        return mode ? mode : text.mode;
    };
    kind.fiber = cells.fiber;
    kind.mode = modeOf(cells.fiber, row.fiber);
    if (cells.fiber.empty() && modeOf(cells.type, row.type)) {
        kind.fiber = cells.type;
        kind.mode = modeOf(cells.type, row.type);
    }
    if (kind.fiber != cells.type) {
        kind.type = cells.type;
    }
    if (!kind.fiber.empty() && !kind.mode && !row.fiber.noEndface) {
        kind.remarks.push_back(
            say("Fiber '{}' is no known fiber type, so the single-mode limits apply", kind.fiber));
    }
}

void takeFiberPlugs(const CableEvidence& row, const CableCells& cells, CableKind& kind) {
    for (const std::size_t side : {0, 1}) {
        auto plug = settledPlugOf(row, cells, side);
        if (const auto usual = usualSizeOf(plug.family); usual && !plug.connector) {
            plug.connector = usual;
            kind.remarks.push_back(
                say("{} has no size, and is taken to be {}", plug.family, displayName(*usual)));
        }
        // Only an MPO can be left to the job's default.
        if (!plug.connector && plug.family != "MPO") {
            const auto cell = cells.ends.at(side).connector;
            kind.unknownConnector = cell.empty() ? plug.family : std::string(cell);
            kind.sideOfUnknown = side;
        }
        kind.plugs.at(side) = {plug.connector, plug.polish, plug.pinned, plug.mayBeDuplex};
    }
}

} // namespace

const CableKind& CableKinds::of(const CableCells& cells) {
    key_.clear();
    for (const auto& end : cells.ends) {
        key_ += end.hasOwnConnector ? '+' : '-';
        for (const auto cell : {end.connector, end.module, end.portType}) {
            key_.append(cell) += '\n';
        }
    }
    for (const auto cell : {cells.type, cells.fiber, cells.fiberCount, cells.polarity}) {
        key_.append(cell) += '\n';
    }
    if (const auto known = kinds_.find(key_); known != kinds_.end()) {
        return known->second;
    }
    return kinds_.emplace(key_, workOut(cells)).first->second;
}

const CableText& CableKinds::textOf(std::string_view cell) {
    const auto [entry, isNew] = texts_.try_emplace(std::string(cell));
    if (isNew) {
        entry->second = readCableText(cell);
    }
    return entry->second;
}

CableKind CableKinds::workOut(const CableCells& cells) {
    const auto count = parseDecimal(cells.fiberCount);
    CableEvidence row{.type = withoutDoubtfulPlug(textOf(cells.type), cells.type),
                      .fiber = withoutDoubtfulPlug(textOf(cells.fiber), cells.fiber),
                      .fiberCount = textOf(count ? fmt::format("{}F", *count) : cells.fiberCount)};
    std::optional<Connector> chosenWithNoEndface;
    for (const std::size_t side : {0, 1}) {
        const auto& end = cells.ends.at(side);
        auto& connector = row.connectors.at(side) = textOf(end.connector);
        const auto chosen = choices_.connectors.find(squeezed(end.connector));
        if (!end.connector.empty() && chosen != choices_.connectors.end()) {
            connector = withChosenConnector(connector, chosen->second);
            chosenWithNoEndface = moreTelling(chosenWithNoEndface, connector.noEndface);
        } else if (!end.connector.empty() && !connector.isConnector()) {
            return {.unknownConnector = std::string(end.connector), .sideOfUnknown = side};
        }
        row.modules.at(side) = textOf(end.module);
        row.portTypes.at(side) = textOf(end.portType);
    }

    CableKind kind{.hasLegs = row.type.hasLegs || row.fiber.hasLegs};
    if (const auto noEndface = chosenWithNoEndface ? chosenWithNoEndface : noEndfaceIn(row, cells)) {
        if (chosenWithNoEndface || !speaksForFiber(row, cells, *noEndface)) {
            kind.plugs = {ConnectorCell{noEndface}, ConnectorCell{noEndface}};
            kind.type = cells.type.empty() ? cells.fiber : cells.type;
            return kind;
        }
        kind.remarks.push_back(say("The row names a cable with no endface ({}), but also a fiber, a fiber "
                                   "connector or an optical module. It is taken to be fiber",
                                   displayName(*noEndface)));
    }
    takeFiberType(row, cells, kind);
    takeFiberPlugs(row, cells, kind);
    return kind;
}

} // namespace ferrule::formats
