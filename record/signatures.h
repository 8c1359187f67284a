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
    bool policyHolds = true; ///< Links are still judged as they were then.

    [[nodiscard]] bool names(const Link& link) const { return signoff.seals.contains(link.key); }

    /// Whether the link's plan, its events and the policy are exactly those that were signed.
    [[nodiscard]] bool covers(const LinkRecord& record) const;
};

/// Oldest first. `now` is the policy in force.
[[nodiscard]] std::vector<Signature> signaturesOf(EventLog& log, const EventId& job, const LinkPolicy& now);

/// The hash of a link's entry in the plan and of the IDs of all its events. Empty while it has none.
[[nodiscard]] std::string sealOf(const Link& link, const History& history);

/// The links that all three parties have signed at L5, each under the seal that it had. Part of the cache.
class SignedIndex {
public:
    explicit SignedIndex(Connection& sql) : sql_(sql) {}

    void clear();
    /// Returns the keys of the links for which that makes a difference.
    std::set<std::string> replace(const EventId& job, const std::vector<Signature>& signatures);
    [[nodiscard]] bool has(const EventId& job, const std::string& link, const std::string& seal);

private:
    Connection& sql_;
};

} // namespace ferrule::record
