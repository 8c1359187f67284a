#include "app/cli/job_access.h"
#include "core/text.h"
#include "workflow/data_folder.h"
#include "workflow/link_health.h"
#include "workflow/wording.h"

#include <fmt/format.h>

namespace ferrule::cli {
namespace {

namespace words = workflow::words;

std::string cableLine(const record::LinkRecord& whole, std::size_t index,
                      const std::vector<std::string>& lookalikes) {
    const auto& cable = whole.link.cables[index];
    const auto& state = whole.state.cables[index];
    auto line = fmt::format("{:20} {:2}", cable.label, workflow::levelName(whole.state.level).value_or("-"));
    for (std::size_t number = 0; number < cable.ends.size(); ++number) {
        const auto& end = cable.ends[number];
        line += fmt::format("  {}: {:6} {:18}", end.name, nameOf(state.ends[number].plug.status),
                            end.place.device + " " + end.place.slotAndPort());
    }
    for (const auto flag : state.flags) {
        line += " [" + nameOf(flag) + "]";
    }
    return trimmed(line) + (lookalikes.empty() ? "" : " [same plug as " + lookalikes.front() + "]");
}

std::string entryLine(const record::Entry& entry) {
    const auto& event = entry.event;
    auto line = fmt::format("  {:.8} {} {}: {}", event.id, record::isoTime(event.header.unixMs),
                            event.header.person.value_or("-"), words::of(entry));
    if (const auto* inspection = entry.as<record::Inspection>()) {
        const auto& reasons = inspection->grade.reasons;
        line += reasons.empty() ? "" : ". " + describe(reasons.front());
        line += inspection->cleanedFirst ? "" : " (not cleaned first)";
    }
    line += entry.withdrawnFor ? " (withdrawn: " + *entry.withdrawnFor + ")" : "";
    return line + (entry.withoutEffect.empty() ? "" : " (no effect: " + entry.withoutEffect + ")");
}

void printOutlook(const Json& outlook) {
    for (const auto& entry : outlook["tests"].items()) {
        printLine(entry.key() + ": " + entry.value()["text"].get<std::string>());
        if (const auto& shortfalls = entry.value()["shortfalls"]; shortfalls.size() > 1) {
            for (const auto& shortfall : shortfalls) {
                printLine("  " + shortfall["text"].get<std::string>());
            }
        }
        if (const auto& limit = entry.value()["limit"]; limit.is_string()) {
            printLine("  Limit: " + limit.get<std::string>());
        }
    }
    for (const auto& it : outlook["inspect"]) {
        printLine(fmt::format("Lane {} runs through fiber {} of {} end {}. Last picture: {}",
                              it["lane"].get<int>(), it["position"].get<int>(),
                              it["cable"].get<std::string>(), it["end"].get<std::string>(),
                              it["picture"].is_null() ? "none" : it["picture"].get<std::string>()));
    }
    for (const auto& lack : outlook["lacks"]) {
        printLine(lack["level"].get<std::string>() + " needs: " + lack["text"].get<std::string>());
    }
    if (outlook["fault_search"].is_string()) {
        printLine("It has errors. " + outlook["fault_search"].get<std::string>());
    }
}

} // namespace

Exit cables(const Arguments& arguments) {
    const NamedJob job(arguments);
    const auto& open = job.open;
    open.store.cache().forEachLink(open.job.id, [&](const record::LinkRecord& whole) {
        for (std::size_t index = 0; index < whole.link.cables.size(); ++index) {
            const auto lookalikes = workflow::lookalikesOf(open, whole.state.cables[index]);
            if (arguments.json) {
                printJson(workflow::cableJson(whole, index, lookalikes));
            } else {
                printLine(cableLine(whole, index, lookalikes));
            }
        }
    });
    return Exit::Done;
}

Exit show(const Arguments& arguments) {
    const NamedJob job(arguments);
    const auto& open = job.open;
    std::optional<record::CableRecord> found;
    std::optional<record::History> history;
    open.store.database().read([&] {
        found = cableNamed(open, arguments.cable);
        history = open.store.history(open.job.id, found->whole.link);
    });
    const auto line = workflow::historyJson(open, *found, *history, [&](const std::string& hash) {
        return open.store.evidence().pathOf(hash).string();
    });
    if (arguments.json) {
        printJson(line);
        return Exit::Done;
    }
    printLine(cableLine(found->whole, found->index, workflow::lookalikesOf(open, found->state())));
    for (const auto& entry : workflow::entriesOf(*found, *history)) {
        printLine(entryLine(entry));
    }
    printOutlook(line);
    if (std::ranges::any_of(line["events"], [](const Json& it) { return it["incomplete"] == true; })) {
        printLine("Some of its files are not on this device; 'ferrule sync --fetch CABLE' brings them.");
    }
    return Exit::Done;
}

Exit status(const Arguments& arguments) {
    const auto store = workflow::openExisting(workflow::dataFolder(arguments.data));
    const auto job = workflow::pickJob(*store, arguments.job);
    const auto totals = store->cache().totals(job.id);
    const auto events = totals.events;
    const auto unsent = totals.unsent;

    std::vector<std::string> counts;
    for (const auto& [state, name] : namesOf(record::Status{})) {

        counts.push_back(fmt::format("{} {}", totals.ends.at(state), name));
    }
    if (job.rivalPlans > 0) {
        printMessage("the plan was revised on two devices at once; import the right schedule to settle it");
    }
    printTwins(*store, job);
    if (arguments.json) {
        printJson(workflow::statusJson({*store, job}));
        return Exit::Done;
    }
    printLine(fmt::format("Job:    {} ({:.8}){}", job.name, job.id, job.practice ? " PRACTICE" : ""));
    printLine(fmt::format("Plan:   {} links, {} cables; work on {} other labels", totals.links, totals.cables,
                          totals.unplanned));
    printLine(fmt::format("Ends:   {}", fmt::join(counts, ", ")));
    printLine(fmt::format("Events: {}, {} unsent", events, unsent));
    return Exit::Done;
}

} // namespace ferrule::cli
