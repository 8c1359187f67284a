#pragma once

#include "record/model/payloads.h"

#include <functional>
#include <map>
#include <set>
#include <span>

namespace ferrule::record {

/// Which device may sign what in one job. A function of the job's grants, recalls and revocations alone, so
/// that every device agrees.
class Authority {
public:
    /// Whether `event` is `last`, or before it in the hash chain of its stream.
    using InChain = std::function<bool(const EventId& event, const EventId& last)>;

    /// Nobody may do anything: the job's first event has not arrived.
    Authority() = default;
    Authority(const std::string& root, std::span<const Event> events, InChain inChain);

    [[nodiscard]] bool allows(const Event& event, Power needed) const;

    /// The power that applies to the device's next event.
    [[nodiscard]] Power powerOf(const std::string& device) const;
    [[nodiscard]] bool isRevoked(const std::string& device) const;

    /// Whether only some of the device's events count, because it was revoked or had a grant recalled.
    [[nodiscard]] bool isCutOff(const std::string& device) const;

    [[nodiscard]] bool wasRecalled(const std::string& device, Power power) const;

    /// The devices that have any power now.
    [[nodiscard]] std::set<std::string> devices() const;

    /// The grants from one key to another that were not recalled, by their IDs.
    [[nodiscard]] std::map<EventId, Power> grantsOf(const std::string& granter,
                                                    const std::string& device) const;

    /// The devices whose events may count differently under `other`.
    [[nodiscard]] std::set<std::string> devicesChangedFrom(const Authority& other) const;

private:
    struct Standing {
        Power power = Power::None;
        /// By revoker, the last trusted events. A server that was restored may revoke a second time, knowing
        /// less.
        std::map<std::string, std::set<EventId>> cuts;
        /// The powers that were recalled, each with the last events that it holds for.
        std::set<std::pair<Power, std::vector<EventId>>> recalled;
        bool operator==(const Standing&) const = default;
    };

    template <typename Kind>
    struct Signed {
        const Event* event;
        Kind payload;
    };

    [[nodiscard]] Authority under(const std::string& root, std::span<const Signed<Grant>> grants,
                                  std::span<const Signed<Recall>> recalls,
                                  std::span<const Signed<Revocation>> revocations) const;
    /// Applies a grant. True if that changed the device's standing.
    bool take(const Signed<Grant>& grant, std::span<const Signed<Recall>> recalls);
    [[nodiscard]] bool isBehindCuts(const Event& event) const;
    [[nodiscard]] const Standing& standingOf(const std::string& device) const;

    std::map<std::string, Standing> devices_;
    /// By granter and device.
    std::map<std::pair<std::string, std::string>, std::map<EventId, Power>> grants_;
    InChain inChain_;
};

} // namespace ferrule::record
