#include "workflow/plan_checks.h"

#include "core/say.h"
#include "core/text.h"

#include <algorithm>

namespace ferrule::workflow {
namespace {

struct Reach {
    std::string_view word;
    FiberMode mode;
    int meters; ///< On OM4, for multimode.
    int metersOnOm3 = 0;
};

/// NVIDIA's part numbers, and then IEEE 802.3's names. The first that fits counts.
constexpr std::array<Reach, 11> reaches{{{"MMA4Z00", FiberMode::Multi, 50, 30},
                                         {"MMA1Z00", FiberMode::Multi, 50, 30},
                                         {"MMS4X00-NM", FiberMode::Single, 500},
                                         {"MMS4X00-NS", FiberMode::Single, 100},
                                         {"SR4", FiberMode::Multi, 100, 60},
                                         {"SR8", FiberMode::Multi, 100, 70},
                                         {"VR", FiberMode::Multi, 50, 30},
                                         {"XDR4", FiberMode::Single, 2000},
                                         {"DR", FiberMode::Single, 500},
                                         {"FR", FiberMode::Single, 2000},
                                         {"LR", FiberMode::Single, 10'000}}};

bool isLetter(char it) {
    return it >= 'A' && it <= 'Z';
}

/// So that "NDR" is no DR, and "400GSR4" is an SR4.
bool hasWord(const std::string& number, std::string_view word) {
    for (auto at = number.find(word); at != std::string::npos; at = number.find(word, at + 1)) {
        const auto after = at + word.size();
        if ((at == 0 || !isLetter(number[at - 1]) || number[at - 1] == 'G') &&
            (after == number.size() || !isLetter(number[after]))) {
            return true;
        }
    }
    return false;
}

const Reach* reachOf(const std::string& module) {
    const auto number = upperCase(module);
    const auto* found =
        std::ranges::find_if(reaches, [&](const Reach& it) { return hasWord(number, it.word); });
    return found == reaches.end() ? nullptr : found;
}

} // namespace

std::vector<std::string> faultsAtModule(const record::Link& link, const record::Cable& cable,
                                        const record::End& end) {
    std::vector<std::string> faults;
    if (end.pinned == true && end.type.connector != Connector::Lc) {
        faults.push_back(say("End {} has pins, and so has the module that it goes into", end.name));
    }
    const auto* reach = end.module.empty() ? nullptr : reachOf(end.module);
    if (reach == nullptr) {
        return faults;
    }
    double lengthM = 0;
    int mostM = reach->meters;
    for (const auto& each : link.cables) {
        if (each.ends.front().type.mode.value_or(reach->mode) != reach->mode) {
            faults.push_back(say("Module {} cannot drive the {} fiber{}", end.module, each.fiber,
                                 &each == &cable ? "" : say(" of {}", each.label)));
            return faults;
        }
        lengthM += each.lengthM.value_or(0);
        mostM = upperCase(each.fiber).find("OM3") == std::string::npos ? mostM : reach->metersOnOm3;
    }
    if (lengthM > mostM) {
        faults.push_back(say("Module {} reaches {} m on this fiber, and the link is {:g} m long", end.module,
                             mostM, lengthM));
    }
    return faults;
}

std::string whyNoJoint(const record::End& one, const record::End& other) {
    const auto near = layoutOf(one.type.connector);
    const auto far = layoutOf(other.type.connector);
    if (near.columns != far.columns || near.rows != far.rows) {
        return say("{} meets {}", displayName(one.type.connector), displayName(other.type.connector));
    }
    if (one.type.polish && other.type.polish && one.type.polish != other.type.polish) {
        return say("an angled face meets a flat one");
    }
    if (one.type.mode && other.type.mode && one.type.mode != other.type.mode) {
        return say("single-mode fiber meets multimode");
    }
    if (one.pinned && one.pinned == other.pinned && one.type.connector != Connector::Lc) {
        return *one.pinned ? say("both have pins") : say("neither has pins");
    }
    return {};
}

} // namespace ferrule::workflow
