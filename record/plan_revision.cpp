#include "record/plan_revision.h"

#include "core/text.h"
#include "record/crypto.h"

#include <algorithm>
#include <map>
#include <set>

namespace ferrule::record {
namespace {

struct Member {
    const Link* link = nullptr;
    const Cable* cable = nullptr;
};

/// Empty if the schedule names no port.
std::string portOf(const End& end) {
    return end.place.device.empty() || end.place.port.empty() ? "" : end.place.device + "\n" + end.place.port;
}

std::string portsOf(const Cable& cable) {
    std::set<std::string> ports;
    for (const auto& end : cable.ends) {
        ports.insert(portOf(end));
    }
    std::string all;
    for (const auto& port : ports) {
        all += port + "\t";
    }
    return ports.contains("") ? "" : all;
}

/// Pairs new cables with known ones, by the surest sign first. A sign that two cables share pairs neither.
std::map<const Cable*, Member> matchCables(const std::vector<Link>& known, const Plan& schedule) {
    using Sign = std::string (*)(const Member&);
    const std::array<Sign, 3> signs{
        [](const Member& it) { return it.link->planned ? it.cable->label : ""; },
        [](const Member& it) { return upperCase(it.cable->label); },
        [](const Member& it) { return portsOf(*it.cable); },
    };
    std::map<const Cable*, Member> matches;
    std::set<const Cable*> paired;
    const auto unpaired = [&](const std::vector<Link>& links, Sign sign) {
        std::map<std::string, std::vector<Member>> bySign;
        for (const auto& link : links) {
            for (const auto& cable : link.cables) {
                if (!paired.contains(&cable)) {
                    bySign[sign({&link, &cable})].push_back({&link, &cable});
                }
            }
        }
        bySign.erase("");
        return bySign;
    };
    for (const auto sign : signs) {
        auto before = unpaired(known, sign);
        for (const auto& [value, after] : unpaired(schedule, sign)) {
            if (const auto& same = before[value]; same.size() == 1 && after.size() == 1) {
                matches[after.front().cable] = same.front();
                paired.insert({after.front().cable, same.front().cable});
            }
        }
    }
    return matches;
}

void keyEnds(Cable& cable, const Cable& before) {
    std::set<std::string> used;
    const auto inherit = [&](const auto& isSame) {
        for (auto& end : cable.ends) {
            const auto old = std::ranges::find_if(
                before.ends, [&](const End& it) { return isSame(it, end) && !used.contains(it.key); });
            if (end.key.empty() && old != before.ends.end()) {
                end.key = *used.insert(old->key).first;
            }
        }
    };
    inherit([](const End& old, const End& end) { return old.name == end.name && old.place == end.place; });
    inherit(
        [](const End& old, const End& end) { return !portOf(end).empty() && portOf(old) == portOf(end); });
    inherit([](const End& old, const End& end) { return old.name == end.name; });
    for (const auto& old : before.ends) {
        used.insert(old.key);
    }
    for (auto& end : cable.ends) {
        for (auto key = cable.key + "." + end.name; end.key.empty(); key += "+") {
            end.key = used.insert(key).second ? key : "";
        }
    }
}

} // namespace

std::string keyForLabel(const std::string& label, const std::function<bool(const std::string&)>& isTaken) {
    constexpr std::size_t keyDigits = 20;
    auto hash = sha256(upperCase(label));
    while (isTaken(hash.substr(0, keyDigits))) {
        hash = sha256(hash);
    }
    return hash.substr(0, keyDigits);
}

Revision revise(const std::vector<Link>& known, Plan schedule) {
    Revision revision;
    const auto matches = matchCables(known, schedule);
    std::set<std::string> taken;
    std::map<std::string, std::string> linkKeyByLabel;
    for (const auto& link : known) {
        taken.insert(link.key);
        if (link.planned) {
            linkKeyByLabel[link.label] = link.key;
            revision.removed += static_cast<int>(link.cables.size());
        }
        for (const auto& cable : link.cables) {
            taken.insert(cable.key);
        }
    }
    const auto freshKey = [&](const std::string& label) {
        return keyForLabel(label, [&](const std::string& key) { return !taken.insert(key).second; });
    };

    std::set<std::string> inherited;
    for (auto& link : schedule) {
        if (const auto same = linkKeyByLabel.find(link.label);
            same != linkKeyByLabel.end() && inherited.insert(same->second).second) {
            link.key = same->second;
        }
    }
    for (auto& link : schedule) {
        for (auto& cable : link.cables) {
            const auto match = matches.find(&cable);
            const auto old = match == matches.end() ? Member{} : match->second;
            cable.key = old.cable != nullptr ? old.cable->key : freshKey(cable.label);
            keyEnds(cable, old.cable != nullptr ? *old.cable : Cable{});
            if (old.cable == nullptr || !old.link->planned) {
                ++revision.added;
                continue;
            }
            --revision.removed;
            const bool sameLink = link.label == old.link->label && link.speedGbps == old.link->speedGbps;
            revision.changed += static_cast<int>(!sameLink || cable != *old.cable);
            if (link.key.empty() && inherited.insert(old.link->key).second) {
                link.key = old.link->key;
            }
        }
        if (link.key.empty()) {
            link.key = freshKey("link\n" + link.label);
        }
    }
    revision.plan = std::move(schedule);
    return revision;
}

} // namespace ferrule::record
