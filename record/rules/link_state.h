#pragma once

#include "record/rules/face_state.h"

namespace ferrule::record {

struct EndState {
    FaceState plug;
    FaceState port;
    std::vector<Part> parts; ///< The module and the NIC at this end, where known.
    bool operator==(const EndState&) const = default;

    [[nodiscard]] const FaceState& on(Side side) const { return side == Side::Plug ? plug : port; }
    [[nodiscard]] const Part* part(PartKind kind) const;

    [[nodiscard]] bool hasRejectedFace() const { return isRejected(plug.status) || isRejected(port.status); }
};

/// The first result of one face of one part.
struct FirstLook {
    std::string lot; ///< Normalized with `folded`.
    bool passed = false;
    int end = 0; ///< Its index among the cable's ends.
    std::string scope;
    std::string device; ///< The start of the key of the device that made the inspection.
    bool operator==(const FirstLook&) const = default;
};

struct CableState {
    std::vector<EndState> ends; ///< In the order of `Cable::ends`.
    std::optional<Part> part;
    bool lacksSerial = false; ///< The job lists its cables, and nobody has said which one this is.
    std::set<Flag> flags;
    std::vector<std::string> labels;   ///< The labels that were bound to the cable.
    std::vector<FirstLook> firstLooks; ///< Includes those of the parts that were replaced.
    bool operator==(const CableState&) const = default;

    [[nodiscard]] bool hasRejectedFace() const;

    /// The inspections that its passed plugs rest on.
    [[nodiscard]] std::vector<EventId> passes() const;
};

/// A piece of evidence that a link's results rest on, and that can belong to only one plug, port or link.
struct EvidenceUse {
    enum class Kind { Picture, File, ModuleSerial };

    Kind kind = Kind::Picture;
    std::string what;  ///< A short hash of the evidence.
    std::string where; ///< A short hash of the plug, port or link. All uses of the evidence must agree in it.

    auto operator<=>(const EvidenceUse&) const = default;
};

constexpr Names<EvidenceUse::Kind, 3> namesOf(EvidenceUse::Kind /*unused*/) {
    using Kind = EvidenceUse::Kind;
    return {{{Kind::Picture, "picture"}, {Kind::File, "file"}, {Kind::ModuleSerial, "module_serial"}}};
}

struct LinkState {
    std::vector<CableState> cables; ///< In the order of `Link::cables`.
    TestResults tests;
    bool hasErrors = false; ///< Somebody reported errors on the link, and nobody has cleared them.
    std::optional<int> level;
    std::string seal;      ///< Changes with the link's plan and with each of its events.
    bool isSigned = false; ///< All three parties have signed the link as it is now.
    /// Nothing but signatures keeps the link from L5, and there is nothing that a signer should be shown.
    bool isFlawless = false;
    /// The hash of the link's plan and its events' IDs. Empty while it has no events.
    std::string eventsHash;
    std::set<std::string> earlierSeals; ///< The seals made by Ferrule 0.1 that still fit the link.
    std::set<EvidenceUse> evidence;
    /// Its kind is another crew's work, so no total, signature or package counts it.
    bool isOutOfScope = false;
    bool operator==(const LinkState&) const = default;
};

/// A seal of one link in one signature.
struct SignedSeal {
    std::string seal;
    bool isEarlier = false;     ///< The seal was made by Ferrule 0.1.
    std::optional<Party> party; ///< Set only if the link is signed at L5, and not as an exception.
    EventId policy;

    auto operator<=>(const SignedSeal&) const = default;
};

/// What a link's state takes from the rest of its job's events.
struct JobContext {
    Authority authority;
    Policy policy;
    std::set<std::string> heldLots; ///< Normalized with `folded`.
    bool listsParts = false;
    bool listsCables = false;
    std::function<std::optional<ListedPart>(const std::string& serial)> listed;
    std::function<std::vector<Event>(const CableKey& cableKey)> eventsOf;
    std::function<std::optional<NicSlot>(const Place& place)> slotAt;
    std::function<std::vector<SignedSeal>(const std::string& linkKey)> sealsOn;
    std::function<std::optional<Policy>(const EventId& policy)> earlierPolicy;

    [[nodiscard]] History historyOf(const Link& link) const;
};

/// The one function from events to state. It depends neither on their order nor on any clock.
[[nodiscard]] LinkState linkState(const Link& link, const JobContext& context);

/// The last step of `linkState`, and the only one that has to be run again after a signature.
void takeSignatures(const Link& link, const JobContext& context, LinkState& state);

/// Whether all three parties have signed one of these seals of the link, under limits that judge it as
/// today's do.
[[nodiscard]] bool isSignedByAll(const Link& link, const std::vector<SignedSeal>& seals,
                                 const JobContext& context);

/// The stand-in link for a cable or a part that has work on record but no place in the plan.
[[nodiscard]] std::optional<Link> linkFromWork(const CableKey& cableKey, const JobContext& context);

} // namespace ferrule::record
