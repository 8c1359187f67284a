#pragma once

#include "core/connector.h"
#include "core/id.h"

#include <optional>
#include <string>
#include <unordered_set>
#include <vector>

namespace ferrule::record {

/// Where an end belongs. A field that the schedule does not give is empty.
struct Place {
    std::string hall;
    std::string cabinet;
    std::string rackUnit;
    std::string device;
    std::string port;
    std::string slot; ///< The slot or tray, where a device's ports are numbered per card.
    auto operator<=>(const Place&) const = default;

    /// "ocp/1", or "1" where there is no slot.
    [[nodiscard]] std::string slotAndPort() const { return slot.empty() ? port : slot + "/" + port; }
};

/// Normalizes a port's label, so that "leaf-01 : j1" and "LEAF 01/J1" compare equal.
[[nodiscard]] std::string portLabel(const std::string& text);

/// Empty if the place names no port.
[[nodiscard]] std::string portLabel(const Place& place);

/// Whether the cabinet, device, slot or port has changed. A field that is empty in either place is ignored.
[[nodiscard]] bool hasMoved(const Place& before, const Place& now);

/// What decides how a face is graded.
struct FaceType {
    Connector connector = Connector::Mpo12;
    std::optional<Polish> polish;
    std::optional<FiberMode> mode;
    auto operator<=>(const FaceType&) const = default;

    /// Whether a pass as this type shows all that `planned` has, as an MPO-12's shows all of an MPO-8.
    [[nodiscard]] bool covers(const FaceType& planned) const;
};

// A `key` is permanent: it survives a renamed label, a moved port and swapped ends. Events name keys.

struct End {
    EndKey key;
    std::string name; ///< A, B, or B1, B2, ... of a breakout.
    Place place;
    FaceType type;
    std::optional<bool> pinned;
    std::vector<int> positions; ///< The positions that hold a fiber.
    std::string module;         ///< The planned part number.
    std::string label;          ///< What is printed on this end, if the schedule says.
    bool operator==(const End&) const = default;
};

/// Two plugs of a shuffle cable that share fibers, with the name that each device gives those fibers' port.
struct Route {
    std::string fromEnd;
    std::string fromPort;
    std::string toEnd;
    std::string toPort;

    bool operator==(const Route&) const = default;
};

/// A cell of the schedule that no rule needs, such as a bundle or a note.
struct Detail {
    std::string name;
    std::string value;

    auto operator<=>(const Detail&) const = default;
};

/// The name of the detail that holds the cable's planned part number.
constexpr const char* partNumberDetail = "Part number";

/// A cord, a breakout, or one leg of a trunk.
struct Cable {
    CableKey key;
    std::string label;
    std::string fiber;
    std::string polarity;
    std::optional<double> lengthM;
    std::vector<End> ends;
    bool namedAfterPorts = false; ///< Its row had no cable ID, so a scan has to bind a label to it.
    std::string trunk;            ///< The label on the jacket, if this is one of a trunk's legs.
    int leg = 0;
    bool isSpare = false; ///< A leg that serves no link, and is only inspected and capped.
    std::vector<Route> routes;
    std::vector<Detail> details;
    bool operator==(const Cable&) const = default;

    [[nodiscard]] const End* end(std::string_view name) const;
    /// Empty if the cable has no detail of this name.
    [[nodiscard]] std::string detail(std::string_view name) const;
};

/// From port to port: one cable, or several joined at patch panels.
struct Link {
    std::string key;
    std::string label;
    std::optional<double> speedGbps;
    std::vector<Cable> cables;
    bool planned = true;          ///< False for a label that was worked on but is not in the plan.
    bool lacksCable = false;      ///< One of the link's rows could not be read, so it can reach no level.
    bool isBetweenPanels = false; ///< It ends at a patch panel on both sides, so no device counts its errors.
    bool operator==(const Link&) const = default;
};

using Plan = std::vector<Link>;

/// A row of the schedule that may be a cable, and is not in the plan.
struct LeftOutRow {
    std::string row;   ///< "sheet Hall 3, row 7"
    std::string cable; ///< As written in the file, like `ends`. Either may be empty.
    std::vector<Place> ends;
    std::string why;

    bool operator==(const LeftOutRow&) const = default;
};

/// The numbers by which the end's faces are named: 1 and 2 for a duplex plug, and 0 for any other.
[[nodiscard]] std::vector<int> ferrulesOf(const End& end);

/// False for copper, active optical and power cables, which are neither inspected nor tested with light.
[[nodiscard]] bool hasEndfaces(const Link& link);

/// Whether the link is nothing but a trunk's spare leg.
[[nodiscard]] bool isSpare(const Link& link);

/// Whether the link runs between devices that count its errors.
[[nodiscard]] bool hasCounters(const Link& link);

/// None if any of the link's cables has no planned length.
[[nodiscard]] std::optional<double> plannedLengthM(const Link& link);

enum class PartKind { Cable, Module, Nic, Cord };

constexpr Names<PartKind, 4> namesOf(PartKind /*unused*/) {
    return {{{PartKind::Cable, "cable"},
             {PartKind::Module, "module"},
             {PartKind::Nic, "nic"},
             {PartKind::Cord, "cord"}}};
}

/// Whether this kind of part has ports as its faces, instead of plugs.
constexpr bool hasPorts(PartKind kind) {
    return kind == PartKind::Module || kind == PartKind::Nic;
}

/// A physical thing. Events install it; the plan names at most its part number.
struct Part {
    PartKind kind = PartKind::Cable;
    std::string number;
    std::string serial;
    std::string lot;
    bool operator==(const Part&) const = default;
};

/// One port of a NIC, as the register plans it.
struct NicSlot {
    std::string device;
    std::string slot;
    std::string port;
    std::string interface; ///< The software's name for the port.
    std::string address;
    std::string mac;
    std::string number;
    std::string serial;
    bool operator==(const NicSlot&) const = default;

    [[nodiscard]] bool serves(const Place& place) const;

    /// False only if the register and the NIC both have a serial or a part number, and they differ.
    [[nodiscard]] bool fits(const Part& nic) const;
};

/// The key that identifies a slot in the NIC register.
[[nodiscard]] std::string keyOf(const NicSlot& slot);

/// False only if the module's part number shows that it is not the planned one.
[[nodiscard]] bool fits(const Part& module, const End& end);

/// The cable key under which work is recorded for a part that has no place.
[[nodiscard]] CableKey partKey(const std::string& serial);
[[nodiscard]] bool isPartKey(const CableKey& cableKey);

/// The stand-in link of a label that is not in the plan, with ends A and B.
[[nodiscard]] Link unplannedLink(const CableKey& cableKey, const std::string& label, FaceType type);

/// Takes a plan's links one by one, and throws Failure if two links, cables or ends share a key, or two
/// cables a label.
class UniqueLinks {
public:
    void add(const Link& link);

private:
    std::unordered_set<std::string> linkKeys_;
    std::unordered_set<std::string> cableKeys_;
    std::unordered_set<std::string> endKeys_;
    std::unordered_set<std::string> labels_;
};

void checkUnique(const Plan& plan);

/// Whether an end's key is not its cable's key, a dot, and a name without dots. Only such a key can be the
/// same as that of another cable's end.
[[nodiscard]] bool hasOddEndKeys(const Link& link);

/// The link as the record stores it. Signatures rest on these bytes, apart from the details.
[[nodiscard]] std::string jsonOf(const Link& link);

} // namespace ferrule::record
