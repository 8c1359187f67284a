#include "record/model/plan.h"

#include "core/text.h"
#include "record/model/crypto.h"
#include "record/model/modules.h"

#include <algorithm>
#include <cctype>
#include <tuple>

namespace ferrule::record {
namespace {

bool agree(const std::string& one, const std::string& other) {
    return one.empty() || other.empty() || one == other || folded(one) == folded(other);
}

} // namespace

std::string portLabel(const std::string& text) {
    std::string label;
    for (const char letter : folded(text)) {
        if (!isAscii({&letter, 1}) || std::isalnum(letter) != 0) {
            label += letter;
        } else if (!label.empty() && label.back() != '-') {
            label += '-';
        }
    }
    return label.ends_with('-') ? label.substr(0, label.size() - 1) : label;
}

std::string portLabel(const Place& place) {
    return place.port.empty() ? "" : portLabel(place.device + " " + place.slotAndPort());
}

bool hasMoved(const Place& before, const Place& now) {
    return !agree(before.cabinet, now.cabinet) || !agree(before.device, now.device) ||
           !agree(before.slot, now.slot) || !agree(before.port, now.port);
}

bool NicSlot::serves(const Place& place) const {
    const auto same = [](const std::string& one, const std::string& other) {
        return !one.empty() && portLabel(one) == portLabel(other);
    };
    if (!same(device, place.device)) {
        return false;
    }
    if (same(interface, place.port) || same(slot + " " + port, place.slotAndPort())) {
        return true;
    }
    return port.empty() ? same(slot, place.slot) : same(port, place.port) && agree(slot, place.slot);
}

bool NicSlot::fits(const Part& nic) const {
    return agree(serial, nic.serial) && agree(number, nic.number);
}

const End* Cable::end(std::string_view name) const {
    const auto found = std::ranges::find(ends, name, &End::name);
    return found == ends.end() ? nullptr : &*found;
}

std::string Cable::detail(std::string_view name) const {
    const auto found = std::ranges::find(details, name, &Detail::name);
    return found == details.end() ? "" : found->value;
}

bool FaceType::covers(const FaceType& planned) const {
    const bool showsEveryFiber =
        connector == planned.connector || planned.connector->fullPlug == connector->id;
    return showsEveryFiber && polish == planned.polish && mode == planned.mode;
}

std::vector<int> ferrulesOf(const End& end) {
    return isDuplex(end.type.connector) ? std::vector{1, 2} : std::vector{0};
}

bool hasEndfaces(const Link& link) {
    return std::ranges::any_of(link.cables, [](const Cable& cable) {
        return std::ranges::any_of(cable.ends, [](const End& end) { return hasEndface(end.type.connector); });
    });
}

bool isSpare(const Link& link) {
    return std::ranges::all_of(link.cables, &Cable::isSpare);
}

bool hasCounters(const Link& link) {
    return !link.isBetweenPanels && !isSpare(link) &&
           link.cables.front().ends.front().type.connector->hasCounters;
}

bool fits(const Part& module, const End& end) {
    return canBePlannedModule(module.number, end.module);
}

std::optional<double> plannedLengthM(const Link& link) {
    double sum = 0;
    for (const auto& cable : link.cables) {
        if (!cable.lengthM) {
            return std::nullopt;
        }
        sum += *cable.lengthM;
    }
    return sum;
}

std::string keyOf(const NicSlot& slot) {
    return folded(slot.device + "\n" + slot.slot + "\n" + slot.port);
}

CableKey partKey(const std::string& serial) {
    return CableKey("part-" + sha256(upperCase(serial)).substr(0, 20));
}

bool isPartKey(const CableKey& cableKey) {
    return cableKey.starts_with("part-");
}

Link unplannedLink(const CableKey& cableKey, const std::string& label, FaceType type) {
    Cable cable{cableKey, label};
    for (const char* name : {"A", "B"}) {
        cable.ends.push_back({EndKey(cableKey + "." + name), name, {}, type, {}, fibersOf(type.connector)});
    }
    return {"unplanned:" + cableKey, label, {}, {cable}, false};
}

void UniqueLinks::add(const Link& link) {
    const auto once = [](const char* what, const std::string& name, std::unordered_set<std::string>& seen) {
        if (!seen.insert(name).second) {
            throw Failure(std::string("the plan has ") + what + name + " twice");
        }
    };
    if (!link.planned || link.key.starts_with("unplanned:") || link.cables.empty()) {
        throw Failure("the plan's link " + link.label + " is empty or not planned");
    }
    once("link key ", link.key, linkKeys_);
    for (const auto& cable : link.cables) {
        if (cable.ends.size() < 2 || isPartKey(cable.key)) {
            throw Failure("the plan's cable " + cable.label + " lacks an end, or has a part's key");
        }
        once("cable key ", cable.key, cableKeys_);
        once("label ", cable.label, labels_);
        for (const auto& end : cable.ends) {
            once("end key ", end.key, endKeys_);
        }
    }
}

bool hasOddEndKeys(const Link& link) {
    return std::ranges::any_of(link.cables, [](const Cable& cable) {
        return std::ranges::any_of(cable.ends, [&](const End& end) {
            return !end.key.starts_with(cable.key) || end.key.rfind('.') != cable.key.size();
        });
    });
}

void checkUnique(const Plan& plan) {
    UniqueLinks seen;
    for (const auto& link : plan) {
        seen.add(link);
    }
}

} // namespace ferrule::record
