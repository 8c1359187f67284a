#include "record/authority.h"

#include <algorithm>

namespace ferrule::record {

Authority::Authority(const std::string& root, std::span<const Event> events, InChain inChain)
    : inChain_(std::move(inChain)) {
    std::vector<Signed<Grant>> grants;
    std::vector<Signed<Revocation>> revocations;
    for (const auto& event : events) {
        if (auto grant = decodeAs<Grant>(event)) {
            grants.push_back({&event, std::move(*grant)});
        } else if (auto revocation = decodeAs<Revocation>(event)) {
            revocations.push_back({&event, std::move(*revocation)});
        }
    }
    // A revocation is weighed only against those that it does not itself undo. So a stolen device cannot
    // escape by revoking its revoker: both stand, and both devices' later work waits for review.
    std::vector<Signed<Revocation>> standing;
    for (const auto& revocation : revocations) {
        const auto afterIt = under(root, grants, {&revocation, 1});
        auto rivals = revocations;
        std::erase_if(rivals, [&](const Signed<Revocation>& rival) {
            return rival.event == revocation.event || !afterIt.allows(*rival.event, Power::Admit);
        });
        if (under(root, grants, rivals).allows(*revocation.event, Power::Admit)) {
            standing.push_back(revocation);
        }
    }
    devices_ = under(root, grants, standing).devices_;
}

Authority Authority::under(const std::string& root, std::span<const Signed<Grant>> grants,
                           std::span<const Signed<Revocation>> revocations) const {
    Authority result;
    result.inChain_ = inChain_;
    result.devices_[root].power = Power::Admit;
    for (const auto& revocation : revocations) {
        const auto& last = revocation.payload.lastTrusted;
        result.devices_[revocation.payload.device].cuts[revocation.event->header.device].insert(last.begin(),
                                                                                                last.end());
    }
    for (bool grew = true; grew;) {
        grew = false;
        for (const auto& grant : grants) {
            if (result.standingOf(grant.payload.device).power < grant.payload.power &&
                result.allows(*grant.event, Power::Admit)) {
                result.devices_[grant.payload.device].power = grant.payload.power;
                grew = true;
            }
        }
    }
    return result;
}

const Authority::Standing& Authority::standingOf(const std::string& device) const {
    static const Standing stranger;
    const auto found = devices_.find(device);
    return found == devices_.end() ? stranger : found->second;
}

bool Authority::allows(const Event& event, Power needed) const {
    const auto& standing = standingOf(event.header.device);
    return standing.power >= needed && std::ranges::all_of(standing.cuts, [&](const auto& cut) {
               return std::ranges::any_of(cut.second,
                                          [&](const EventId& last) { return inChain_(event.id, last); });
           });
}

Power Authority::powerOf(const std::string& device) const {
    return isRevoked(device) ? Power::None : standingOf(device).power;
}

bool Authority::isRevoked(const std::string& device) const {
    return !standingOf(device).cuts.empty();
}

std::set<std::string> Authority::devicesChangedFrom(const Authority& other) const {
    std::set<std::string> changed;
    for (const auto* side : {this, &other}) {
        for (const auto& entry : side->devices_) {
            if (standingOf(entry.first) != other.standingOf(entry.first)) {
                changed.insert(entry.first);
            }
        }
    }
    return changed;
}

} // namespace ferrule::record
