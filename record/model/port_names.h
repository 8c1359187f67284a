#pragma once

#include "record/model/plan.h"

/// How switches, hosts and schedules spell devices and ports.
namespace ferrule::record {

/// The host's own name in "MF0;leaf1:MQM9700/U1", "leaf1.site.example", "node3 HCA-1" or "leaf1(FDO2144)".
[[nodiscard]] std::string hostNameIn(const std::string& device);

/// "Eth2/1", "Et2/1" and "Ethernet2/1" are one port, and so are "Port 7" and "7".
[[nodiscard]] bool isSamePort(const std::string& one, const std::string& other);

/// Whether a device and a port, as a tool prints them, are the planned place.
[[nodiscard]] bool isPlace(const std::string& device, const std::string& port, const Place& planned);

[[nodiscard]] bool isNamedLikeAPanel(const std::string& device);

/// One of the ports that share a module.
struct PortOfCage {
    std::string cage;
    int index = 0;       ///< The port's index in its cage, from 0.
    bool isSure = false; ///< False for "2/1", which may as well be port 1 of card 2.
};

/// For names such as "J01-B", "swp1s1", "sw1p2" and "1/2". Nothing for a port that is named like a whole
/// cage.
[[nodiscard]] std::optional<PortOfCage> portOfCage(const Place& place);

/// A name that the ports of one module share: the cage if the port's name shows it for sure, or else the
/// port's own label. "NIC1P1" and "NIC1P2" are ports of one card, and have a module each.
[[nodiscard]] std::string moduleCageOf(const Place& place);

/// Stricter than `isNamedLikeAPanel`: "PP", "panel", "ODF" or "cassette" is a whole word of the name.
[[nodiscard]] bool isSurelyAPanel(const std::string& device);

} // namespace ferrule::record
