#include "app/cli/job_access.h"
#include "core/grade_json.h"
#include "core/text.h"
#include "record/verify.h"
#include "workflow/data_folder.h"
#include "workflow/link_health.h"
#include "workflow/wording.h"

#include <fmt/chrono.h>
#include <fmt/format.h>

namespace ferrule::cli {
namespace {

namespace words = workflow::words;

std::optional<std::string> levelOf(const record::LinkState& state) {
    return state.level ? std::optional(fmt::format("L{}", *state.level)) : std::nullopt;
}

Json cableJson(const record::LinkRecord& whole, std::size_t index,
               const std::vector<std::string>& lookalikes) {
    const auto& cable = whole.link.cables[index];
    const auto& state = whole.state.cables[index];
    auto ends = Json::object();
    for (std::size_t number = 0; number < cable.ends.size(); ++number) {
        const auto& end = cable.ends[number];
        const auto concern = state.ends[number].plug.concern;
        ends[end.name] = {{"hall", orNull(end.place.hall)},
                          {"cabinet", orNull(end.place.cabinet)},
                          {"rack_unit", orNull(end.place.rackUnit)},
                          {"device", orNull(end.place.device)},
                          {"slot", orNull(end.place.slot)},
                          {"port", orNull(end.place.port)},
                          {"module", orNull(end.module)},
                          {"connector", end.type.connector},
                          {"polish", end.type.polish},
                          {"state", state.ends[number].plug.status},
                          {"port_state", state.ends[number].port.status},
                          {"concern", concern == record::Concern::None ? Json() : Json(concern)}};
    }
    return {{"id", cable.label},
            {"link", whole.link.planned ? Json(whole.link.label) : Json()},
            {"level", levelOf(whole.state)},
            {"fiber", orNull(cable.fiber)},
            {"polarity", orNull(cable.polarity)},
            {"length_m", cable.lengthM},
            {"speed_gbps", whole.link.speedGbps},
            {"serial", state.part ? orNull(state.part->serial) : Json()},
            {"labels", state.labels},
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
                            end.place.device + " " + end.place.slotAndPort());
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
              {"text", words::of(entry)},
              {"withdrawn", entry.withdrawnFor},
              {"without_effect", orNull(entry.withoutEffect)}};
    if (const auto* face = entry.face()) {
        line["end"] = endNameOf(*face, cable);
        line["face"] = face->side;
    }
    if (const auto* inspection = entry.as<record::Inspection>()) {
        const Json grade = inspection->grade;
        line.update({{"verdict", grade["verdict"]},
                     {"reasons", grade["reasons"]},
                     {"profile", inspection->profileId},
                     {"purpose", inspection->purpose},
                     {"cleaned_first", inspection->cleanedFirst},
                     {"scope", inspection->scope},
                     {"outside", inspection->outside},
                     {"series", orNull(inspection->series)},
                     {"unchanged", inspection->unchanged},
                     {"calibration_overdue", inspection->calibrationOverdue}});
        for (const auto& hash : inspection->pictures) {
            line["pictures"].push_back(evidence.pathOf(hash).string());
        }
    }
    if (const auto* mating = entry.as<record::Mating>()) {
        line.update({{"cites", mating->cites},
                     {"age_s", mating->ageSeconds},
                     {"patched_by", mating->patchedBy},
                     {"test_only", mating->testOnly}});
    }
    if (const auto* remark = entry.as<record::Remark>(); remark != nullptr && remark->photo) {
        line["pictures"] = {evidence.pathOf(*remark->photo).string()};
    }
    if (const auto* measurement = entry.as<record::Measurement>()) {
        line.update({{"test", measurement->test},
                     {"file_name", orNull(measurement->fileName)},
                     {"instrument", orNull(measurement->instrument)},
                     {"instrument_serial", orNull(measurement->instrumentSerial)},
                     {"calibrated_on", orNull(measurement->calibratedOn)},
                     {"calibration_overdue", measurement->calibrationOverdue},
                     {"files", Json::array()}});
        for (const auto& hash : measurement->files) {
            line["files"].push_back(evidence.pathOf(hash).string());
        }
    }
    if (const auto* attachment = entry.as<record::Attachment>()) {
        line.update({{"file_name", attachment->name},
                     {"files", Json::array({evidence.pathOf(attachment->file).string()})}});
    }
    return line;
}

std::string entryLine(const record::Entry& entry) {
    const auto& event = entry.event;
    auto line = fmt::format("  {:.8} {} {}: {}", event.id, timeOf(event), event.header.person.value_or("-"),
                            words::of(entry));
    if (const auto* inspection = entry.as<record::Inspection>()) {
        const auto& reasons = inspection->grade.reasons;
        line += reasons.empty() ? "" : ". " + describe(reasons.front());
        line += inspection->cleanedFirst ? "" : " (not cleaned first)";
    }
    line += entry.withdrawnFor ? " (withdrawn: " + *entry.withdrawnFor + ")" : "";
    return line + (entry.withoutEffect.empty() ? "" : " (no effect: " + entry.withoutEffect + ")");
}

/// The fibers that weak lanes point at, each with its last picture.
Json suspectsJson(const workflow::OpenJob& open, const record::LinkRecord& whole) {
    auto listed = Json::array();
    const auto counters = whole.state.tests.find(record::Test::Counters);
    for (const auto& lane : counters == whole.state.tests.end() ? std::vector<record::Shortfall>{}
                                                                : counters->second.shortfalls) {
        for (const auto& it : workflow::suspectsOf(open, whole, lane)) {
            listed.push_back(
                {{"lane", lane.lane},
                 {"cable", it.cable},
                 {"end", it.end},
                 {"position", it.position},
                 {"picture",
                  it.lastSeen
                      ? Json(open.store.evidence().pathOf(it.lastSeen->inspection.pictures.front()).string())
                      : Json()}});
        }
    }
    return listed;
}

/// The link's tests, what its next level lacks, and the next step in a search for errors.
Json outlookOf(const workflow::OpenJob& open, const record::LinkRecord& whole,
               const record::History& history) {
    const auto policy = open.policy().links;
    Json outlook{{"tests", Json::object()},
                 {"inspect", suspectsJson(open, whole)},
                 {"lacks", Json::array()},
                 {"fault_search", nullptr}};
    for (const auto& [name, result] : whole.state.tests) {
        outlook["tests"][nameOf(name)] = testJson(name, result, {whole.link, policy});
    }
    const auto lacks = record::lacksOf(whole.link, whole.state, policy);
    for (const auto& lack : lacks) {
        if (lack.level == lacks.front().level) {
            outlook["lacks"].push_back(
                {{"level", fmt::format("L{}", lack.level)}, {"text", words::of(lack)}});
        }
    }
    if (const auto search = record::faultSearch(whole.link, history)) {
        outlook["fault_search"] = words::of(*search);
    }
    return outlook;
}

void printOutlook(const Json& outlook) {
    for (const auto& entry : outlook["tests"].items()) {
        printLine(entry.key() + ": " + entry.value()["text"].get<std::string>());
        if (const auto& shortfalls = entry.value()["shortfalls"]; shortfalls.size() > 1) {
            for (const auto& shortfall : shortfalls) {
                printLine("  " + shortfall["text"].get<std::string>());
            }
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
    const NamedJob job(arguments);
    const auto& open = job.open;
    open.store.cache().forEachLink(open.job.id, [&](const record::LinkRecord& whole) {
        for (std::size_t index = 0; index < whole.link.cables.size(); ++index) {
            const auto lookalikes = workflow::lookalikesOf(open, whole.state.cables[index]);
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
    const NamedJob job(arguments);
    const auto& open = job.open;
    std::optional<record::CableRecord> found;
    std::optional<record::History> history;
    open.store.database().read([&] {
        found = cableNamed(open, arguments.cable);
        history = open.store.history(open.job.id, found->whole.link);
    });
    const auto outlook = outlookOf(open, found->whole, *history);
    auto entries = history->entries;
    std::erase_if(entries, [&](const record::Entry& it) {
        return it.cable != found->index && it.as<record::Measurement>() == nullptr;
    });
    if (arguments.json) {
        auto line = cableJson(found->whole, found->index, workflow::lookalikesOf(open, found->state()));
        line.update(outlook);
        line["events"] = Json::array();
        for (const auto& entry : entries) {
            line["events"].push_back(entryJson(entry, found->cable(), open.store.evidence()));
        }
        printJson(line);
        return Exit::Done;
    }
    printLine(cableLine(found->whole, found->index, workflow::lookalikesOf(open, found->state())));
    for (const auto& entry : entries) {
        printLine(entryLine(entry));
    }
    printOutlook(outlook);
    return Exit::Done;
}

Exit status(const Arguments& arguments) {
    const auto store = workflow::openExisting(workflow::dataFolder(arguments.data));
    const auto job = workflow::pickJob(*store, arguments.job);
    const auto totals = store->cache().totals(job.id);
    const auto events = totals.events;
    const auto unsent = totals.unsent;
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
