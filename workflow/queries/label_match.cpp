#include "workflow/queries/label_match.h"

#include "core/say.h"
#include "core/text.h"
#include "formats/plans/label_text.h"
#include "record/model/port_names.h"
#include "record/store/store.h"
#include "workflow/actions/settings.h"
#include "workflow/queries/device_ends.h"

namespace ferrule::workflow {
namespace {

using record::EndSummary;

/// Finds the planned cables with this ID, or else those that carry it as another label.
std::vector<LabelMatch> plannedAs(const OpenJob& open, const std::string& label) {
    auto& cache = open.store.cache();
    std::vector<LabelMatch> found;
    for (auto& cable : cache.cablesLabelled(open.job.id, label)) {
        if (cable.whole.link.planned) {
            found.push_back({std::move(cable)});
        }
    }
    for (const auto& alias :
         found.empty() ? cache.aliases().named(open.job.id, label) : std::vector<record::Alias>{}) {
        found.push_back({cache.cable(open.job.id, alias.cableKey).value(), alias.end});
    }
    return found;
}

std::optional<LabelMatch> onlyOne(std::vector<LabelMatch> found, const std::string& text, bool anyOfALink) {
    for (const auto& other : found) {
        auto& first = found.front();
        const auto& trunk = first.cable.cable().trunk;
        if (other.cable.cable().key != first.cable.cable().key && !trunk.empty() &&
            other.cable.cable().trunk == trunk) {
            first.isWholeTrunk = true;
            first.end = other.end == first.end ? first.end : "";
            continue;
        }
        if (other.cable.cable().key != first.cable.cable().key &&
            !(anyOfALink && other.cable.whole.link.key == first.cable.whole.link.key)) {
            throw Failure(say("'{}' could be {} or {}", text.substr(0, longestName),
                              first.cable.cable().label, other.cable.cable().label));
        }
        if (other.end != first.end || other.cable.cable().key != first.cable.cable().key) {
            first.end.clear();
        }
    }
    return found.empty() ? std::nullopt : std::optional(std::move(found.front()));
}

std::optional<LabelMatch> matchInside(const OpenJob& open, const std::string& text, bool isFileName) {
    std::vector<LabelMatch> found;
    std::vector<std::pair<std::size_t, std::size_t>> taken;
    for (const auto& piece : formats::piecesOf(text, isFileName)) {
        if (std::ranges::any_of(
                taken, [&](const auto& it) { return it.first <= piece.from && piece.to <= it.second; })) {
            continue;
        }
        for (auto& match : plannedAs(open, piece.text)) {
            taken.emplace_back(piece.from, piece.to);
            if (match.end.empty() && match.cable.cable().end(piece.end) != nullptr) {
                match.end = piece.end;
            }
            match.after = piece.after;
            found.push_back(std::move(match));
        }
    }
    return onlyOne(std::move(found), text, isFileName);
}

std::optional<LabelMatch> refusingTrunks(const OpenJob& open, std::optional<LabelMatch> match) {
    if (match && match->isWholeTrunk) {
        const auto& trunk = match->cable.cable().trunk;
        const auto legs = legsOf(open, trunk);
        throw Failure(say("{} is a trunk; name one of its legs, {} to {}", trunk, legs.front().cable().label,
                          legs.back().cable().label));
    }
    return match;
}

/// Finds a port that shares a shuffle cable's plug with others. The plan has that plug at only one of them.
std::vector<EndSummary> endsAtSplitPort(const OpenJob& open, const std::string& device,
                                        const std::string& port) {
    std::vector<EndSummary> ends;
    auto& cache = open.store.cache();
    for (const auto& alias : cache.aliases().named(open.job.id, record::splitPortAlias(device, port))) {
        const auto place = cache.cable(open.job.id, alias.cableKey).value().cable().end(alias.end)->place;
        std::ranges::move(cache.ends().atPort(open.job.id, record::portLabel(place)),
                          std::back_inserter(ends));
    }
    return ends;
}

std::vector<EndSummary> endsOfInterface(const OpenJob& open, const std::string& device,
                                        const std::string& name, DeviceEnds& devices) {
    std::vector<EndSummary> ends;
    for (const auto& slot : open.store.cache().parts().slotsOf(open.job.id, device)) {
        const auto isName = [&](const std::string& it) {
            return !it.empty() && record::portLabel(it) == record::portLabel(name);
        };
        if (!isName(slot.interface) && !isName(slot.address) && !isName(slot.mac)) {
            continue;
        }
        std::ranges::copy_if(devices.on(slot.device), std::back_inserter(ends),
                             [&](const EndSummary& it) { return slot.serves(it.place); });
    }
    return ends;
}

std::vector<EndSummary> endsAtExactly(const OpenJob& open, const std::string& device, const std::string& port,
                                      DeviceEnds& devices) {
    auto ends = open.store.cache().ends().atPort(open.job.id, device + " " + port);
    if (const auto bare = record::portLabel(port); ends.empty() && bare.starts_with("PORT")) {
        ends = open.store.cache().ends().atPort(open.job.id, device + " " + bare.substr(4));
    }
    if (ends.empty()) {
        ends = endsAtSplitPort(open, device, port);
    }
    return ends.empty() ? endsOfInterface(open, device, port, devices) : ends;
}

/// Matches a port that is spelled differently, such as "Eth2/1" where the plan has "Ethernet2/1".
std::vector<EndSummary> endsAtRespelled(const std::string& device, const std::string& port,
                                        DeviceEnds& devices) {
    std::vector<EndSummary> ends;
    std::ranges::copy_if(devices.on(device), std::back_inserter(ends), [&](const EndSummary& it) {
        return record::isSamePort(port, it.place.slotAndPort());
    });
    return ends;
}

} // namespace

std::vector<record::CableRecord> legsOf(const OpenJob& open, const std::string& trunk) {
    std::vector<record::CableRecord> legs;
    if (trunk.empty()) {
        return legs;
    }
    for (const auto& alias : open.store.cache().aliases().named(open.job.id, trunk)) {
        if (auto leg = open.store.cache().cable(open.job.id, alias.cableKey).value();
            folded(leg.cable().trunk) == folded(trunk) && alias.end.empty()) {
            legs.push_back(std::move(leg));
        }
    }
    std::ranges::sort(legs, {}, [](const record::CableRecord& it) { return it.cable().leg; });
    return legs;
}

std::optional<LabelMatch> matchLabel(const OpenJob& open, const std::string& text) {
    return refusingTrunks(open, matchLabelOrTrunk(open, text));
}

std::optional<LabelMatch> matchLabelOrTrunk(const OpenJob& open, const std::string& text) {
    const auto label = trimmed(text);
    if (!isName(label)) {
        return matchInside(open, label, false);
    }
    auto exact = findCable(open, label);
    if (exact && exact->whole.link.planned) {
        const bool isTrunksSerial =
            !exact->cable().trunk.empty() && folded(exact->cable().label) != folded(label);
        return LabelMatch{.cable = std::move(*exact), .isWholeTrunk = isTrunksSerial};
    }
    auto alias = onlyOne(plannedAs(open, label), label, false);
    // Ferrule 0.1 took "CÂBLE" for another cable than the planned "Câble", and its work stays with it.
    const bool isStoredTwin =
        exact && alias && folded(alias->cable.cable().label) == folded(label) && !isAscii(label);
    if (alias && !isStoredTwin) {
        return alias;
    }
    if (exact) {
        return LabelMatch{std::move(*exact)};
    }
    const bool isPlace = !open.store.cache().ends().atPort(open.job.id, label).empty() ||
                         !open.store.cache().ends().areasNamed(open.job.id, label).empty();
    return isPlace ? std::nullopt : matchInside(open, label, false);
}

std::optional<LabelMatch> matchFileName(const OpenJob& open, const std::string& text) {
    const auto label = trimmed(text);
    if (isName(label)) {
        if (auto planned = onlyOne(plannedAs(open, label), label, true)) {
            return refusingTrunks(open, planned);
        }
        if (findCable(open, label)) {
            return matchLabel(open, label);
        }
    }
    return refusingTrunks(open, matchInside(open, label, true));
}

std::vector<EndSummary> endsAt(const OpenJob& open, const std::string& device, const std::string& port) {
    DeviceEnds devices(open);
    return endsAt(open, device, port, devices);
}

std::vector<EndSummary> endsAt(const OpenJob& open, const std::string& device, const std::string& port,
                               DeviceEnds& devices) {
    auto ends = endsAtExactly(open, device, port, devices);
    const auto host = record::hostNameIn(device);
    if (const auto space = device.find(' '); ends.empty() && space != std::string::npos) {
        // InfiniBand's "node-3 mlx5_0" names the interface, and its port is always 1.
        ends = endsOfInterface(open, device.substr(0, space), device.substr(space + 1), devices);
    } else if (ends.empty() && host != device) {
        ends = endsAtExactly(open, host, port, devices);
    }
    if (ends.empty() && !port.empty()) {
        ends = endsAtRespelled(device.find(' ') == std::string::npos ? host : device, port, devices);
    }
    return ends;
}

std::vector<EndSummary> endsNamedIn(const OpenJob& open, const std::string& text) {
    constexpr std::size_t mostWords = 6; // The limit for a device's name, and again for a port's.
    const auto words = splitAt(record::portLabel(text.substr(0, 2 * longestName)), '-');
    const auto span = [&](std::size_t from, std::size_t to) {
        return joined({words.begin() + static_cast<long>(from), words.begin() + static_cast<long>(to)}, "-");
    };
    DeviceEnds devices(open);
    std::vector<EndSummary> named;
    for (std::size_t from = 0; from < words.size(); ++from) {
        std::vector<EndSummary> ends;
        auto to = std::min(words.size(), from + 2 * mostWords) + 1;
        while (ends.empty() && --to > from + 1) {
            for (auto cut = from + 1; ends.empty() && cut < to && cut <= from + mostWords; ++cut) {
                ends = endsAtExactly(open, span(from, cut), span(cut, to), devices);
                if (!ends.empty() && to < words.size()) {
                    // "leaf1_1_2" may be of port 2 as well as of port 1.
                    const auto otherPort = joined({span(cut, to - 1), words[to]}, "-");
                    std::ranges::move(endsAtExactly(open, span(from, cut), otherPort, devices),
                                      std::back_inserter(ends));
                }
            }
        }
        if (!ends.empty()) {
            from = to - 1;
        }
        std::ranges::move(ends, std::back_inserter(named));
    }
    return named;
}

EventId bindLabel(const OpenJob& open, const std::string& cableOrPort, const std::string& label,
                  const std::string& person) {
    EventId event;
    open.store.atomically([&] {
        const auto text = checkedName(label, "a label");
        auto cable = findCable(open, cableOrPort);
        if (const auto ends = open.store.cache().ends().atPort(open.job.id, cableOrPort);
            !cable && ends.size() == 1) {
            cable = open.store.cache().cable(open.job.id, ends.front().cableKey);
        }
        if (!cable || !cable->whole.link.planned) {
            throw Failure(say("'{}' names no one cable or port of the plan", cableOrPort));
        }
        if (const auto taken = plannedAs(open, text); !taken.empty()) {
            throw Failure(say("{} is the label of {} already", text, taken.front().cable.cable().label));
        }
        // Work recorded under the label alone does not move to the cable, so binding would hide its FAIL.
        if (const auto stray = findCable(open, text); stray && stray->state().hasRejectedFace()) {
            throw Failure(say("{} failed under that name, or is held; it has to pass first", text));
        }
        event = open.store
                    .append(open.job.id, record::subject::ofCable(cable->cable().key),
                            checkedName(person, "a name"), record::LabelBinding{text})
                    .id;
    });
    return event;
}

} // namespace ferrule::workflow
