#include "core/say.h"
#include "core/text.h"
#include "workflow/file_results.h"

// What devices say of their ports, as measurements.
namespace ferrule::workflow {
namespace {

using formats::PortReport;
using record::End;

/// Under the plan's name, where the software has another.
void setNeighbor(record::Counters& counters, const OpenJob& open, const std::string& device,
                 const std::string& port) {
    const auto ends = device.empty() ? std::vector<record::EndLine>{} : endsAt(open, device, port);
    counters.neighborDevice = ends.empty() ? device : ends.front().place.device;
    counters.neighborPort = ends.empty() ? port : ends.front().place.slotAndPort();
}

record::Measurement measurementOf(const PortReport& report, const std::string& endKey,
                                  const record::Place& place, const FileInJob& in) {
    record::Counters counters{.endKey = endKey,
                              .speedGbps = report.speedGbps.value_or(0),
                              .errors = report.errors,
                              .flaps = report.flaps,
                              .minutesCounted = report.minutesCounted,
                              .takenS = report.takenS ? report.takenS : in.file.changedS,
                              .health = report.health,
                              .place = place};
    setNeighbor(counters, in.open, report.neighborDevice, report.neighborPort);
    return {.test = record::Test::Counters,
            .fromEnd = endKey,
            .counters = std::move(counters),
            .instrument = report.tool.substr(0, report.tool.find('-')),
            .takenS = report.takenS};
}

/// The one end whose module has this serial, or else the one for which such a module is planned.
const End* endByModule(const PortHealth& health, const record::LinkRecord& whole, const FileInJob& in) {
    const record::FiberPath path(whole.link, in.policy.links);
    auto ends = path.last;
    ends.push_back(path.first);
    const auto seats = in.open.parts().seatsOf(in.open.job.id, health.moduleSerial);
    const std::array<std::function<bool(const End*)>, 2> signs{
        [&](const End* end) { return std::ranges::count(seats, end->key, &record::Seat::endKey) > 0; },
        [&](const End* end) { return record::fits({.number = health.modulePart}, *end); }};
    for (const auto& sign : signs) {
        if (std::ranges::count_if(ends, sign) == 1) {
            return *std::ranges::find_if(ends, sign);
        }
    }
    return nullptr;
}

/// A module with twin ports serves two links, and so tells neither.
std::optional<LabelMatch> linkByModule(const PortHealth& health, const FileInJob& in) {
    const auto seats = in.open.parts().seatsOf(in.open.job.id, health.moduleSerial);
    if (seats.size() != 1 || seats.front().endKey.empty()) {
        return std::nullopt;
    }
    return LabelMatch{in.open.store.cache().cable(in.open.job.id, seats.front().cableKey).value()};
}

/// The rows of a table of ports, one by one.
class PortRows {
public:
    PortRows(const FileInJob& in, FileResults& results) : in_(in), results_(results) {}

    void add(const PortReport& row) {
        if (const auto end = endAt(row.device, row.port)) {
            if (!seen_.insert(end->cableKey + end->end).second && !row.takenS) {
                results_.problems.push_back(
                    {row.row,
                     say("{} {} has an earlier row too; this one counts as the later reading", row.device,
                         row.port),
                     row.sheet});
            }
            addAt(*end, row);
        } else if (row.health.up != false || !row.neighborDevice.empty()) {
            strangers_.push_back(&row);
        } else {
            ++idle_;
        }
    }

    /// A port that is in no plan still tells where a planned end has gone.
    void finish() {
        std::vector<std::string> names;
        for (const auto* row : strangers_) {
            const auto neighbor =
                row->neighborDevice.empty() ? std::nullopt : endAt(row->neighborDevice, row->neighborPort);
            if (neighbor && seen_.insert(neighbor->cableKey + neighbor->end).second) {
                addAt(*neighbor, {.tool = row->tool,
                                  .row = row->row,
                                  .sheet = row->sheet,
                                  .neighborDevice = row->device,
                                  .neighborPort = row->port,
                                  .takenS = row->takenS});
            }
            if (!neighbor && !in_.given) {
                names.push_back(row->device + " " + row->port);
                results_.problems.push_back(
                    {row->row, say("{} is no one port of the plan", names.back()), row->sheet});
            }
        }
        if (idle_ > 0 && !in_.given) {
            results_.problems.push_back({0, say("Ports that are down and in no plan: {}", idle_)});
        }
        results_.unmatched = names.empty() ? "" : say("no link was found for: {}", someOf(names));
    }

private:
    [[nodiscard]] std::optional<record::EndLine> endAt(const std::string& device,
                                                       const std::string& port) const {
        auto ends = endsAt(in_.open, device, port);
        return ends.size() == 1 ? std::optional(std::move(ends.front())) : std::nullopt;
    }

    void addAt(const record::EndLine& line, const PortReport& row) {
        if (in_.given &&
            std::ranges::count(in_.given->cable.whole.link.cables, line.cableKey, &record::Cable::key) == 0) {
            return;
        }
        const auto cable = in_.open.store.cache().cable(in_.open.job.id, line.cableKey).value();
        results_.all.push_back({cable.cable(),
                                measurementOf(row, cable.cable().end(line.end)->key, line.place, in_),
                                {row.row, {}, row.sheet}});
    }

    const FileInJob& in_;
    FileResults& results_;
    std::set<std::string> seen_;
    std::vector<const PortReport*> strangers_;
    int idle_ = 0;
};

} // namespace

FileResults resultsIn(const PortReport& report, const FileInJob& in) {
    FileResults results;
    auto match = in.given || in.byName() ? std::nullopt : linkByModule(report.health, in);
    match = match ? match : in.owner({}, results);
    const auto* end = in.outerEnd(*match);
    end = end != nullptr ? end : endByModule(report.health, match->cable.whole, in);
    auto measurement =
        end != nullptr ? measurementOf(report, end->key, end->place, in) : measurementOf(report, {}, {}, in);
    if (end == nullptr) {
        results.problems.push_back(
            {0, say("Nothing says which end it is from, so it counts towards no level")});
    }
    if (const auto neighbor = checkedText(in.hints.neighbor, "a neighbor"); !neighbor.empty()) {
        const auto space = std::min(neighbor.find_first_of(" :"), neighbor.size());
        setNeighbor(*measurement.counters, in.open, neighbor.substr(0, space),
                    trimmed(neighbor.substr(std::min(space + 1, neighbor.size()))));
    }
    results.all.emplace_back(match->cable.cable(), std::move(measurement));
    return results;
}

FileResults resultsIn(const formats::FabricTable& table, const FileInJob& in) {
    FileResults results{.problems = table.problems};
    std::vector<const PortReport*> inOrder;
    std::ranges::transform(table.ports, std::back_inserter(inOrder),
                           [](const PortReport& it) { return &it; });
    std::ranges::stable_sort(inOrder, {}, &PortReport::takenS);
    PortRows rows(in, results);
    std::ranges::for_each(inOrder, [&](const PortReport* it) { rows.add(*it); });
    rows.finish();
    return results;
}

} // namespace ferrule::workflow
