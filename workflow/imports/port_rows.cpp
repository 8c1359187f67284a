#include "workflow/imports/port_rows.h"

#include "core/say.h"
#include "core/text.h"
#include "record/model/port_names.h"
#include "record/store/store.h"
#include "workflow/imports/port_results.h"

namespace ferrule::workflow {
namespace {

using formats::PortReport;

PortName nameOfNeighbor(const PortReport& row) {
    return {row.neighborDevice, row.neighborPort, row.neighborPortAlias, row.health.infiniBand == true};
}

/// A switch lists its management ports and its virtual ones with the others. An InfiniBand switch has an
/// aggregation node inside it, on a port of its own.
bool isNoDataPort(const PortReport& row) {
    const auto words = formats::wordsIn(row.port);
    const bool isInside =
        row.device.ends_with("Aggregation Node") || row.neighborDevice.ends_with("Aggregation Node");
    const bool isManagement =
        row.port == "eth0" && (row.tool.starts_with("sonic") || row.tool.starts_with("nvue"));
    return isInside || isManagement ||
           (!words.empty() &&
            formats::hasWord({words.front()}, {"management", "mgmt", "ma", "lo", "loopback", "vlan", "vxlan",
                                               "po", "bond", "bridge", "br"})) ||
           formats::squeezed(row.port).starts_with("portchannel");
}

class PortRows {
public:
    PortRows(const std::vector<PortReport>& rows, PortFinder& finder, const FileInJob& in,
             FileResults& results)
        : finder_(finder), in_(in), results_(results) {
        for (const auto& row : rows) {
            if (const auto part = record::portOfCage({.port = row.port}); part && !part->isSure) {
                partsOfCage_[{row.device, row.tool, part->cage}].insert(part->index);
            }
        }
    }

    void add(const PortReport& row) {
        if (auto port = finder_.find(nameOfPort(row))) {
            port->leg = legOf(row, *port);
            const auto key =
                joined({port->end.cableKey, port->end.end, row.tool, port->legs > 1 ? row.port : ""});
            if (!rowKeys_.insert(key).second && !row.taken) {
                report(row, say("{} {} has an earlier row too, and no time tells how far apart they are",
                                row.device, row.port));
            }
            addAtEachLeg(*port, row);
            placed_.emplace_back(&row, *port);
        } else if (addInCage(row) || isNoDataPort(row)) {
            return;
        } else if (showsALink(row)) {
            strangers_.push_back(&row);
        } else {
            ++idle_;
        }
    }

    void finish() {
        for (const auto& [row, port] : placed_) {
            tellFarEnd(*row, port);
        }
        takeStrangers();
        if (idle_ > 0 && !in_.given) {
            results_.problems.push_back({0, say("Ports that are down and in no plan: {}", idle_)});
        }
        if (!unclear_.empty()) {
            results_.problems.push_back(
                {0, say("These neighbors have no name, or a port that the plan names in another way, so they "
                        "confirm nothing: {}. For a host, import the NIC register",
                        someOf(unclear_))});
        }
    }

private:
    void report(const PortReport& row, const std::string& message) {
        results_.problems.push_back({row.row, message, row.sheet});
    }

    /// A switch lists the counters and the modules of its unused ports too.
    static bool showsALink(const PortReport& row) {
        return !row.neighborDevice.empty() || row.health.up.value_or(row.tool == "table");
    }

    /// Some switches number a split port by its first lane. Then the order of its parts tells the leg, if the
    /// file has them all. Otherwise only the neighbor does.
    [[nodiscard]] int legOf(const PortReport& row, const PlannedPort& port) {
        const auto part = record::portOfCage({.port = row.port});
        if (port.isLegSure || !part) {
            return port.leg;
        }
        const auto& parts = partsOfCage_[{row.device, row.tool, part->cage}];
        if (std::ssize(parts) == port.legs && parts.contains(part->index)) {
            return static_cast<int>(std::distance(parts.begin(), parts.find(part->index))) + 1;
        }
        return row.neighborDevice.empty() ? port.leg : 0;
    }

    /// A reading of a twin module as a whole counts for both its ports. The rules give each its own lanes.
    bool addInCage(const PortReport& row) {
        if (row.tool != "nvue_transceiver" && row.tool != "nvue_modules") {
            return false;
        }
        const auto ends = finder_.inCage(nameOfPort(row));
        for (const auto& end : ends) {
            addAt({end}, row);
        }
        return !ends.empty();
    }

    [[nodiscard]] record::CableRecord cableAt(const PlannedPort& port) const {
        return in_.open.store.cache().cable(in_.open.job.id, port.end.cableKey).value();
    }

    /// Whether the plan joins these two ports, as far as their names tell their legs.
    [[nodiscard]] bool arePartners(const PlannedPort& near, const PlannedPort& far) const {
        const auto cable = cableAt(near);
        const auto& own = *cable.cable().end(near.end.end);
        const record::FiberPath path(cable.whole.link, in_.policy.links);
        return std::ranges::any_of(path.partnersOf(own), [&](const record::End* partner) {
            return partner->place == far.end.place &&
                   (near.leg == 0 || path.legAt(own, *partner) == near.leg) &&
                   (far.leg == 0 || !far.isLegSure || path.legAt(*partner, own) == far.leg);
        });
    }

    /// Gives the neighbor the plan's names, by which the rules judge it.
    void nameNeighbor(record::Counters& counters, const PlannedPort& near, const PortReport& row) {
        const auto name = nameOfNeighbor(row);
        if (name.device.empty()) {
            return;
        }
        if (const auto far = finder_.find(name)) {
            // The plan has one name for all legs of a split port, which would hide that this is the wrong
            // leg.
            const bool isWrongLeg = far->leg > 0 && far->isLegSure && !arePartners(near, *far);
            counters.neighborDevice = far->end.place.device;
            counters.neighborPort = isWrongLeg ? name.port : far->end.place.slotAndPort();
            return;
        }
        const auto& ends = finder_.endsOn(name.device);
        const auto adapter = adapterIn(name.device);
        const bool isWrittenByHand = row.tool.starts_with("table") && adapter.empty() && !name.isInfiniBand;
        if (ends.empty() ? !isFactoryName(name.device) : isWrittenByHand) {
            return;
        }
        counters.neighborDevice = ends.empty() ? "" : ends.front().place.device;
        if (ends.empty() || !finder_.isNamedAsPlanned(name)) {
            counters.neighborPort.clear();
            unclear_.push_back(joined({name.device, name.port}, " "));
        } else if (!adapter.empty() && folded(counters.neighborDevice) != folded(name.device)) {
            counters.neighborPort = name.port == "1" ? adapter : adapter + "/" + name.port;
        }
    }

    void addAt(const PlannedPort& port, const PortReport& row) {
        const auto& line = port.end;
        readEnds_.emplace(line.cableKey, line.end);
        if (in_.given &&
            std::ranges::count(in_.given->cable.whole.link.cables, line.cableKey, &record::Cable::key) == 0) {
            return;
        }
        const auto cable = cableAt(port);
        auto measurement = measurementOfPort(row, cable.cable().end(line.end)->key, line.place, in_);
        measurement.counters->leg = port.leg;
        nameNeighbor(*measurement.counters, port, row);
        // One line of JSON can hold several readings of one end, and each needs a place of its own.
        const auto sheet = row.tool.starts_with("table") ? row.sheet : joined({row.tool, row.port}, " ");
        results_.all.push_back({cable.cable(), std::move(measurement), {row.row, {}, sheet}});
    }

    /// The light of a split port's whole module counts for each leg, and the rules give each its own lanes.
    /// As a reading of no leg, it would be replaced by the legs' counters, which tell nothing about light.
    void addAtEachLeg(PlannedPort port, const PortReport& row) {
        if (port.legs == 1 || port.leg > 0 || !row.tool.ends_with("transceiver")) {
            addAt(port, row);
            return;
        }
        for (port.leg = 1; port.leg <= port.legs; ++port.leg) {
            addAt(port, row);
        }
    }

    /// Adds what the row says about its neighbor's port: that it leads here.
    void addSeenFrom(PlannedPort far, const PortReport& row) {
        // Under the tool's own name, this would clear what the same tool has warned of at that port.
        PortReport seen{.tool = row.tool + "_neighbor",
                        .row = row.row,
                        .sheet = row.sheet,
                        .neighborDevice = row.device,
                        .neighborPort = row.port,
                        .taken = row.taken};
        if (row.tool != "table") {
            seen.health.infiniBand = row.health.infiniBand;
        }
        far.leg = far.isLegSure ? far.leg : 0;
        addAt(far, seen);
    }

    [[nodiscard]] bool isRead(const PlannedPort& port) const {
        return readEnds_.contains({port.end.cableKey, port.end.end});
    }

    /// A switch's listing is often all that there is. It must fail a link whose port it finds in the wrong
    /// place, and clear that port again after the repair.
    void tellFarEnd(const PortReport& row, const PlannedPort& near) {
        const auto far = row.tool == "table" ? std::nullopt : finder_.find(nameOfNeighbor(row));
        if (!far || isRead(*far)) {
            return;
        }
        const auto cable = cableAt(*far);
        const auto tests = cable.whole.state.tests.find(record::Test::Counters);
        const auto isMiswiredThere = [&](const record::Shortfall& it) {
            return it.kind == record::Shortfall::Kind::Miswired &&
                   it.endKey == cable.cable().end(far->end.end)->key;
        };
        const bool wasMiswired = tests != cable.whole.state.tests.end() &&
                                 std::ranges::any_of(tests->second.shortfalls, isMiswiredThere);
        const bool isLinkRead = std::ranges::any_of(cable.whole.link.cables, [&](const record::Cable& each) {
            const auto next = readEnds_.lower_bound({each.key, ""});
            return next != readEnds_.end() && next->first == each.key;
        });
        if (wasMiswired || (!isLinkRead && !arePartners(near, *far))) {
            addSeenFrom(*far, row);
        }
    }

    /// A port that is in no plan still tells where a planned end has gone.
    void takeStrangers() {
        std::vector<std::string> names;
        for (const auto* row : strangers_) {
            const auto neighbor = finder_.find(nameOfNeighbor(*row));
            if (neighbor && !isRead(*neighbor)) {
                addSeenFrom(*neighbor, *row);
            }
            results_.leavesPorts = results_.leavesPorts || !neighbor;
            if (!neighbor && !in_.given) {
                names.push_back(row->device + " " + row->port);
                report(*row, say("{} is no one port of the plan", names.back()));
            }
        }
        results_.unmatched = names.empty() ? "" : say("no link was found for: {}", someOf(names));
    }

    PortFinder& finder_;
    const FileInJob& in_;
    FileResults& results_;
    std::map<std::array<std::string, 3>, std::set<int>> partsOfCage_; ///< By device, tool and cage.
    std::set<std::string> rowKeys_;
    std::set<std::pair<CableKey, std::string>> readEnds_;
    std::vector<std::pair<const PortReport*, PlannedPort>> placed_;
    std::vector<const PortReport*> strangers_;
    std::vector<std::string> unclear_;
    int idle_ = 0;
};

} // namespace

PortName nameOfPort(const PortReport& row) {
    // amBER gives a port's label where the other InfiniBand tools give its number.
    const bool isNumbered = row.health.infiniBand == true && row.tool != "amber";
    // UFM gives both, and the label is the surer.
    if (row.tool == "ufm" && !row.portAlias.empty()) {
        return {row.device, row.portAlias, row.port, isNumbered};
    }
    return {row.device, row.port, row.portAlias, isNumbered};
}

void addPortRows(const std::vector<PortReport>& rows, PortFinder& finder, const FileInJob& in,
                 FileResults& results) {
    PortRows adder(rows, finder, in, results);
    for (const auto& row : rows) {
        adder.add(row);
    }
    adder.finish();
}

} // namespace ferrule::workflow
