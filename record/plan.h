#pragma once

#include "core/connector.h"

#include <nlohmann/json_fwd.hpp>

#include <optional>
#include <string>
#include <vector>

namespace ferrule::record {

/// What the schedule does not say is empty.
struct Place {
    std::string hall;
    std::string cabinet;
    std::string rackUnit;
    std::string device;
    std::string port;
    auto operator<=>(const Place&) const = default;
};

/// What decides how a face is graded. A pass under one of these says nothing about another.
struct FaceType {
    Connector connector = Connector::Mpo12;
    std::optional<Polish> polish;
    std::optional<FiberMode> mode;
    auto operator<=>(const FaceType&) const = default;
};

// A `key` is permanent: it survives a renamed label, a moved port and swapped ends. Events name keys.

struct End {
    std::string key;
    std::string name; ///< A, B, or B1, B2, ... of a breakout.
    Place place;
    FaceType type;
    std::optional<bool> pinned;
    std::vector<int> positions; ///< Those that hold a fiber.
    std::string module;         ///< The planned part number.
    bool operator==(const End&) const = default;
};

struct Cable {
    std::string key;
    std::string label;
    std::string fiber;
    std::string polarity;
    std::optional<double> lengthM;
    std::vector<End> ends;
    bool operator==(const Cable&) const = default;

    [[nodiscard]] const End* end(std::string_view name) const;
};

/// From port to port: one cable, or several joined at patch panels.
struct Link {
    std::string key;
    std::string label;
    std::optional<double> speedGbps;
    std::vector<Cable> cables;
    bool planned = true;     ///< False for a label that was worked on but is not in the plan.
    bool lacksCable = false; ///< A row of it could not be read, so it can reach no level.
    bool operator==(const Link&) const = default;
};

using Plan = std::vector<Link>;

enum class PartKind { Cable, Module, Nic, Cord };

constexpr Names<PartKind, 4> namesOf(PartKind /*unused*/) {
    return {{{PartKind::Cable, "cable"},
             {PartKind::Module, "module"},
             {PartKind::Nic, "nic"},
             {PartKind::Cord, "cord"}}};
}

/// Its faces are ports, not plugs.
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

/// False only if the plan and the module both have a part number, and they differ.
[[nodiscard]] bool fits(const Part& module, const End& end);

/// Work on a part that has no place is filed as that on a cable with this key.
[[nodiscard]] std::string partKey(const std::string& serial);
[[nodiscard]] bool isPartKey(const std::string& cableKey);

/// The stand-in link of a label that is not in the plan, with ends A and B.
[[nodiscard]] Link unplannedLink(const std::string& cableKey, const std::string& label, FaceType type);

/// Throws Failure if two links, cables or ends share a key, or two cables a label.
void checkUnique(const Plan& plan);

void to_json(nlohmann::json& out, const Place& it);
void from_json(const nlohmann::json& in, Place& it);
void to_json(nlohmann::json& out, const FaceType& it);
void from_json(const nlohmann::json& in, FaceType& it);
void to_json(nlohmann::json& out, const Link& it);
void from_json(const nlohmann::json& in, Link& it);
void to_json(nlohmann::json& out, const Part& it);
void from_json(const nlohmann::json& in, Part& it);

} // namespace ferrule::record
