#include "app/cli/commands.h"
#include "core/grade_json.h"
#include "core/json.h"
#include "core/text.h"
#include "record/verify.h"
#include "workflow/data_folder.h"
#include "workflow/face_work.h"

#include <fmt/chrono.h>
#include <fmt/format.h>

namespace ferrule::cli {
namespace {

Json orNull(const std::string& text) {
    return text.empty() ? Json() : Json(text);
}

std::optional<std::string> levelOf(const record::LinkState& state) {
    return state.level ? std::optional(fmt::format("L{}", *state.level)) : std::nullopt;
}

/// The other plugs whose pass shows the same ferrule as the standing pass of one of this cable's plugs.
std::vector<std::string> lookalikesOf(const workflow::OpenJob& open, const record::CableState& state) {
    std::vector<std::string> names;
    for (const auto& end : state.ends) {
        const auto event = end.plug.status == record::Status::Passed
                               ? open.store.log().find(*end.plug.inspection)
                               : std::nullopt;
        if (const auto inspection = event ? record::decodeAs<record::Inspection>(*event) : std::nullopt) {
            std::ranges::copy(workflow::lookalikesOf(open, *inspection), std::back_inserter(names));
        }
    }
    return names;
}

Json cableJson(const record::LinkRecord& whole, std::size_t index,
               const std::vector<std::string>& lookalikes) {
    const auto& cable = whole.link.cables[index];
    const auto& state = whole.state.cables[index];
    auto ends = Json::object();
    for (std::size_t number = 0; number < cable.ends.size(); ++number) {
        const auto& end = cable.ends[number];
        ends[end.name] = {
            {"hall", orNull(end.place.hall)},          {"cabinet", orNull(end.place.cabinet)},
            {"rack_unit", orNull(end.place.rackUnit)}, {"device", orNull(end.place.device)},
            {"port", orNull(end.place.port)},          {"module", orNull(end.module)},
            {"connector", end.type.connector},         {"polish", end.type.polish},
            {"state", state.ends[number].plug.status}, {"port_state", state.ends[number].port.status}};
    }
    return {{"id", cable.label},
            {"link", whole.link.planned ? Json(whole.link.label) : Json()},
            {"level", levelOf(whole.state)},
            {"fiber", orNull(cable.fiber)},
            {"polarity", orNull(cable.polarity)},
            {"length_m", cable.lengthM},
            {"speed_gbps", whole.link.speedGbps},
            {"flags", state.flags},
            {"same_plug_as", lookalikes},
            {"ends", ends}};
}

std::string cableLine(const record::LinkRecord& whole, std::size_t index,
                      const std::vector<std::string>& lookalikes) {
    const auto& cable = whole.link.cables[index];
    const auto& state = whole.state.cables[index];
    auto line = fmt::format("{:20} {:2}", cable.label, levelOf(whole.state).value_or("-"));
    for (std::size_t number = 0; number < cable.ends.size(); ++number) {
        const auto& end = cable.ends[number];
        line += fmt::format("  {}: {:6} {:18}", end.name, nameOf(state.ends[number].plug.status),
                            end.place.device + " " + end.place.port);
    }
    for (const auto flag : state.flags) {
        line += " [" + nameOf(flag) + "]";
    }
    return trimmed(line) + (lookalikes.empty() ? "" : " [same plug as " + lookalikes.front() + "]");
}

std::string timeOf(const record::Event& event) {
    constexpr std::int64_t year10000 = 253'402'300'800;
    const std::time_t seconds = std::clamp<std::int64_t>(event.header.unixMs / 1000, 0, year10000 - 1);
    return fmt::format("{:%FT%TZ}", fmt::gmtime(seconds));
}

const record::Inspection* inspectionOf(const record::Entry& entry) {
    return entry.payload ? std::get_if<record::Inspection>(&*entry.payload) : nullptr;
}

/// Its name today, which a revision of the plan may have changed.
std::string endNameOf(const record::Face& face, const record::Cable& cable) {
    const auto end = std::ranges::find(cable.ends, face.endKey, &record::End::key);
    return end == cable.ends.end() ? face.endName : end->name;
}

Json entryJson(const record::Entry& entry, const record::Cable& cable, const record::Evidence& evidence) {
    const auto& event = entry.event;
    Json line{{"id", event.id},
              {"kind", orNull(event.header.kind)},
              {"by", event.header.person},
              {"time", timeOf(event)},
              {"withdrawn", entry.withdrawnFor},
              {"without_effect", orNull(entry.withoutEffect)}};
    if (const auto* face = faceOf(entry)) {
        line["end"] = endNameOf(*face, cable);
        line["face"] = face->side;
    }
    if (const auto* inspection = inspectionOf(entry)) {
        const Json grade = inspection->grade;
        line.update({{"verdict", grade["verdict"]},
                     {"reasons", grade["reasons"]},
                     {"profile", inspection->profileId},
                     {"purpose", inspection->purpose},
                     {"cleaned_first", inspection->cleanedFirst},
                     {"scope", inspection->scope},
                     {"series", orNull(inspection->series)},
                     {"unchanged", inspection->unchanged},
                     {"calibration_overdue", inspection->calibrationOverdue}});
        for (const auto& hash : inspection->pictures) {
            line["pictures"].push_back(evidence.pathOf(hash).string());
        }
    }
    return line;
}

std::string entryLine(const record::Entry& entry, const record::Cable& cable) {
    const auto& event = entry.event;
    auto line = fmt::format("  {:.8} {} {:10} by {}", event.id, timeOf(event), event.header.kind,
                            event.header.person.value_or("-"));
    if (const auto* face = faceOf(entry)) {
        line += fmt::format(", end {} {}", endNameOf(*face, cable), nameOf(face->side));
    }
    if (const auto* inspection = inspectionOf(entry)) {
        const auto& grade = inspection->grade;
        line += ": " + upperCase(nameOf(grade.verdict)) +
                (grade.reasons.empty() ? "" : ". " + describe(grade.reasons.front()));
        line += inspection->cleanedFirst ? "" : " (not cleaned first)";
    }
    line += entry.withdrawnFor ? " (withdrawn: " + *entry.withdrawnFor + ")" : "";
    return line + (entry.withoutEffect.empty() ? "" : " (no effect: " + entry.withoutEffect + ")");
}

void checkTrust(const Arguments& arguments, record::Store& store, record::Verification& result) {
    const auto digits = [](const std::string& fingerprint) {
        auto text = lowerCase(fingerprint);
        std::erase_if(text, [](char it) { return it == '-' || it == ' ' || it == ':'; });
        return text;
    };
    const auto job = workflow::pickJob(store, arguments.job);
    if (const auto root = record::fingerprintOf(job.root); digits(root) != digits(arguments.trust)) {
        result.problems.push_back(
            {"root", job.id,
             fmt::format("the root of job {} is {}, not {}", job.name, root, arguments.trust)});
    }
}

} // namespace

Exit cables(const Arguments& arguments) {
    const auto store = workflow::openExisting(workflow::dataFolder(arguments.data));
    const workflow::OpenJob open{*store, workflow::pickJob(*store, arguments.job)};
    store->cache().forEachLink(open.job.id, [&](const record::LinkRecord& whole) {
        for (std::size_t index = 0; index < whole.link.cables.size(); ++index) {
            const auto lookalikes = lookalikesOf(open, whole.state.cables[index]);
            if (arguments.json) {
                printJson(cableJson(whole, index, lookalikes));
            } else {
                printLine(cableLine(whole, index, lookalikes));
            }
        }
    });
    return Exit::Done;
}

Exit show(const Arguments& arguments) {
    const auto store = workflow::openExisting(workflow::dataFolder(arguments.data));
    const workflow::OpenJob open{*store, workflow::pickJob(*store, arguments.job)};
    std::optional<record::CableRecord> found;
    std::vector<record::Entry> history;
    store->database().read([&] {
        found = workflow::findCable(open, arguments.cable);
        history = found ? store->history(open.job.id, found->cable().key) : history;
    });
    if (!found) {
        throw Failure(fmt::format("job {} has no cable '{}'", open.job.name, arguments.cable));
    }
    if (arguments.json) {
        auto line = cableJson(found->whole, found->index, lookalikesOf(open, found->state()));
        line["events"] = Json::array();
        for (const auto& entry : history) {
            line["events"].push_back(entryJson(entry, found->cable(), store->evidence()));
        }
        printJson(line);
        return Exit::Done;
    }
    printLine(cableLine(found->whole, found->index, lookalikesOf(open, found->state())));
    for (const auto& entry : history) {
        printLine(entryLine(entry, found->cable()));
    }
    return Exit::Done;
}

Exit status(const Arguments& arguments) {
    const auto store = workflow::openExisting(workflow::dataFolder(arguments.data));
    const auto job = workflow::pickJob(*store, arguments.job);
    const auto totals = store->cache().totals(job.id);
    const auto events = store->log().count(job.id);
    const auto unsent = store->log().countUnsent(job.id);
    Json ends;
    std::vector<std::string> counts;
    for (const auto& [state, name] : namesOf(record::Status{})) {
        ends[std::string(name)] = totals.ends.at(state);
        counts.push_back(fmt::format("{} {}", totals.ends.at(state), name));
    }
    if (job.rivalPlans > 0) {
        printMessage("the plan was revised on two devices at once; import the right schedule to settle it");
    }
    if (arguments.json) {
        printJson({{"job", job.name},
                   {"job_id", job.id},
                   {"practice", job.practice},
                   {"links", totals.links},
                   {"cables", totals.cables},
                   {"unplanned", totals.unplanned},
                   {"events", events},
                   {"unsent", unsent},
                   {"rival_plans", job.rivalPlans},
                   {"ends", ends}});
        return Exit::Done;
    }
    printLine(fmt::format("Job:    {} ({:.8}){}", job.name, job.id, job.practice ? " PRACTICE" : ""));
    printLine(fmt::format("Plan:   {} links, {} cables; work on {} other labels", totals.links, totals.cables,
                          totals.unplanned));
    printLine(fmt::format("Ends:   {}", fmt::join(counts, ", ")));
    printLine(fmt::format("Events: {}, {} unsent", events, unsent));
    return Exit::Done;
}

Exit verify(const Arguments& arguments) {
    const auto store = workflow::openExisting(workflow::dataFolder(arguments.data));
    if (arguments.rebuild) {
        store->rebuildCache();
    }
    auto result = record::verify(*store);
    if (!arguments.trust.empty()) {
        checkTrust(arguments, *store, result);
    }
    Json line{{"ok", result.problems.empty()},
              {"events", result.events},
              {"evidence", result.evidence},
              {"jobs", Json::array()},
              {"problems", Json::array()}};
    std::vector<std::string> lines;
    for (const auto& job : store->cache().jobs()) {
        line["jobs"].push_back(
            {{"id", job.id}, {"name", job.name}, {"root", record::fingerprintOf(job.root)}});
        lines.push_back(fmt::format("Job {}: root {}", job.name, record::fingerprintOf(job.root)));
    }
    for (const auto& problem : result.problems) {
        line["problems"].push_back(
            {{"what", problem.what}, {"id", orNull(problem.id)}, {"message", problem.message}});
        lines.push_back(problem.message);
    }
    lines.push_back(fmt::format("{}: {} events and {} files of evidence checked, {} problems",
                                result.problems.empty() ? "OK" : "FAILED", result.events, result.evidence,
                                result.problems.size()));
    if (arguments.json) {
        printJson(line);
    } else {
        std::ranges::for_each(lines, printLine);
    }
    return result.problems.empty() ? Exit::Done : Exit::Fail;
}

} // namespace ferrule::cli
