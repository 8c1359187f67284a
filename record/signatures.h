#pragma once

#include "record/event_log.h"
#include "record/link_record.h"

namespace ferrule::record {

constexpr int signedLevel = 5;

/// The note in which a device keeps what its server last said of the job's devices, with the job's ID after
/// it.
constexpr const char* devicesNote = "devices:";

/// A sign-off that counts.
struct Signature {
    EventId id;
    EventHeader header;
    Signoff signoff;
    std::optional<Policy> policyThen; ///< Nothing if its event is damaged.
    Policy policyNow;

    [[nodiscard]] bool names(const Link& link) const { return signoff.seals.contains(link.key); }
    [[nodiscard]] bool excepts(const Link& link) const { return signoff.exceptions.contains(link.key); }

    /// Whether the link's plan and events are exactly those that were signed, its limits are the same, and it
    /// is still at the signed level or was listed as an exception.
    [[nodiscard]] bool covers(const LinkRecord& record) const;
};

/// Oldest first. `now` is the policy in force.
[[nodiscard]] std::vector<Signature> signaturesOf(EventLog& log, const EventId& job, const Policy& now);

/// The seals that a link's state depends on: those that sign it at L5, and those of Ferrule 0.1. Part of the
/// cache.
class SignedIndex {
public:
    explicit SignedIndex(Connection& sql) : sql_(sql) {}

    void clear();
    /// Returns the keys of the links for which that makes a difference.
    std::set<std::string> replace(const EventId& job, const std::vector<Signature>& signatures);
    [[nodiscard]] std::vector<SignedSeal> sealsOn(const EventId& job, const std::string& link);

private:
    Connection& sql_;
};

} // namespace ferrule::record
