#pragma once

#include "core/connector.h"

#include <optional>
#include <string>
#include <string_view>
#include <vector>

/// What a text such as "OS2 MPO-12/APC to 4xLC duplex" says about a cable.
namespace ferrule::formats {

struct NamedPlug {
    std::optional<Connector> connector; ///< Not known if the text gives only the family.
    std::string family;                 ///< "MPO". Empty for a connector that comes in one size.
    std::optional<Polish> polish;
    std::optional<bool> pinned;
    bool mayBeDuplex = false; ///< A bare "LC" or "SC".

    /// Takes the connector's duplex form if it has one. With `false`, only ends the doubt.
    void settleDuplex(bool isDuplex);

    /// Gives a bare "MPO" this size, or makes an MPO-12 an MPO-8. Does nothing if no such plug exists.
    void settleSize(int fibers);

    /// Whether the two differ at most in size, or in being simplex or duplex.
    [[nodiscard]] bool isSameKind(const NamedPlug& other) const;
};

struct CableText {
    std::vector<NamedPlug> plugs; ///< The fiber plugs, in the text's order.
    std::optional<Connector> noEndface;
    std::optional<Polish> polish; ///< Set only if the text names no plug.
    std::optional<FiberMode> mode;
    std::optional<int> fibers;
    std::optional<bool> isDuplex;
    bool namesFiber = false; ///< It has a mode, or a word such as "fiber".
    bool namesOptic = false; ///< "DR4"
    bool namesFormFactor = false;
    bool hasLegs = false;
    bool hasUnknownWords = false;
    bool hasIdentifier = false;   ///< It has a number or a code, as a cable's ID does.
    bool hasSeveralPlugs = false; ///< "2xMPO-12", with no other plug: one end would need several inspections.

    /// Whether it can stand in a connector's column. A form factor such as "QSFP112" can, and says nothing.
    [[nodiscard]] bool isConnector() const;
};

[[nodiscard]] CableText readCableText(std::string_view text);

/// The duplex LC for an LC. A connector that has no duplex form is returned as it is.
[[nodiscard]] Connector duplexFormOf(Connector connector);

/// The size that the catalog assumes for a family. MPO has none, because a job has its own default.
[[nodiscard]] std::optional<Connector> usualSizeOf(const std::string& family);

/// Of two cables with no endface, the one that says more: a console cable may have RJ45 plugs, and a DAC is
/// made of copper.
[[nodiscard]] std::optional<Connector> moreTelling(std::optional<Connector> one,
                                                   std::optional<Connector> other);

} // namespace ferrule::formats
