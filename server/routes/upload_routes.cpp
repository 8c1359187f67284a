#include "core/say.h"
#include "core/text.h"
#include "formats/plans/nic_register.h"
#include "formats/plans/parts_list.h"
#include "formats/plans/schedule_columns.h"
#include "platform/files.h"
#include "server/http/route.h"
#include "workflow/actions/taking_back.h"
#include "workflow/imports/site_files.h"
#include "workflow/outdated.h"
#include "workflow/present/files_json.h"
#include "workflow/present/wording_of_files.h"
#include "workflow/queries/workload_links.h"

// Schedules, lists and test files, each with a preview that saves nothing.
namespace ferrule::server {
namespace {

namespace fs = std::filesystem;
namespace words = workflow::words;
using workflow::Lead;
using workflow::OpenJob;

constexpr std::size_t largestUpload = std::size_t{96} << 20U;

/// Keeps uploads in temporary files while the request lasts. A file name from the user is never used as a
/// path.
class Spool {
public:
    explicit Spool(const Site& site) : folder_(site.folder()) {}

    workflow::SiteFile add(const Json& upload) {
        const auto name = workflow::checkedName(upload.at("name"), "a file's name");
        const auto bytes =
            record::fromBase64(upload.at("content").get_ref<const std::string&>(), record::Base64::Usual);
        const auto path = folder_.path() / fmt::format("{}.upload", files_.size());
        if (!bytes) {
            throw Failure(say("{}: its content is not in Base64", name));
        }
        writeFile(path, *bytes);
        const auto changedS = upload.value("changed_s", Json()).get<std::optional<std::int64_t>>();
        return files_.emplace_back(workflow::SiteFile{path, name, workflow::endOfSecondMs(changedS)});
    }

    /// Replaces the first file's temporary path at the start of `message` with the user's name for that file.
    [[nodiscard]] std::string retold(const std::string& message) const {
        const auto& file = files_.front();
        return message.starts_with(file.path.string()) ? file.name + message.substr(file.path.string().size())
                                                       : message;
    }

private:
    TemporaryFolder folder_;
    std::vector<workflow::SiteFile> files_;
};

bool isPreview(const Call& call) {
    return call.fields.value("dry_run", false);
}

formats::TableChoice tableOf(const Call& call) {
    return {call.text("sheet"),
            static_cast<int>(
                std::clamp<std::int64_t>(call.fields.value("header_row", std::int64_t{}), 0, 1'000'000)),
            call.fields.value("mapping", formats::Mapping{})};
}

std::optional<workflow::FirstLead> firstLeadOf(const Call& call) {
    if (!call.given("lead") && !call.given("lead_pin")) {
        return std::nullopt;
    }
    return workflow::FirstLead{call.text("lead"), call.text("lead_pin")};
}

/// A table that cannot be used is answered with what was found in it, so that the user can map its columns.
Reply withTable(Call& call, const formats::Vocabulary& vocabulary,
                const std::function<Json(const workflow::SiteFile&)>& import) {
    Spool spool(call.site);
    const auto file = spool.add(call.fields);
    try {
        auto answer = import(file);
        answer["fields"] = vocabulary.fields;
        return answer;
    } catch (const workflow::UnusableTable& failure) {
        const auto* schedule = dynamic_cast<const workflow::UnusableSchedule*>(&failure);
        Reply reply(Json{
            {"error", spool.retold(failure.what())},
            {"questions", schedule != nullptr ? workflow::questionsJson(schedule->questions) : Json::array()},
            {"mapping", workflow::layoutsJson(failure.notes.layouts)},
            {"problems", workflow::problemsJson(failure.notes.problems)},
            {"fields", vocabulary.fields}});
        reply.status = Refusal::BadRequest;
        return reply;
    } catch (const workflow::Outdated&) {
        throw;
    } catch (const Failure& failure) {
        const auto message = spool.retold(failure.what());
        if (message == failure.what()) {
            throw; // It is not about the file, and its type decides the reply's status, as for a full disk.
        }
        throw Failure(message);
    }
}

Reply schedule(Call& call) {
    return withTable(call, formats::scheduleVocabulary(), [&](const workflow::SiteFile& file) {
        const auto job = call.given("job");
        const auto newName =
            call.text("job_name").empty() ? fs::path(file.name).stem().string() : call.text("job_name");
        Json answer;
        const auto import = [&](record::Store& store) {
            const auto report = workflow::importSchedule({{},
                                                          file.path,
                                                          job.value_or(newName),
                                                          call.choice<Connector>("connector"),
                                                          isPreview(call),
                                                          call.choice<Polish>("polish"),
                                                          call.text("fiber"),
                                                          tableOf(call),
                                                          call.fields.value("adds", false),
                                                          !job,
                                                          &store,
                                                          call.account.name,
                                                          call.given("basis"),
                                                          firstLeadOf(call),
                                                          call.fields.value("answers", workflow::Answers{})});
            answer = workflow::importJson(report, !isPreview(call));
            answer.update({{"job_id", orNull(report.jobId)},
                           {"text", words::of(report)},
                           {"left_out_text", orNull(words::ofLeftOut(report.questions))}});
            return Json();
        };
        if (job && isPreview(call)) {
            call.read([&](const OpenJob& open) { return import(open.store); });
        } else if (job) {
            call.write([&](const OpenJob& open, const Lead&) { return import(open.store); });
        } else if (isPreview(call)) {
            call.site.archive().read(import);
        } else {
            call.site.archive().write(import);
        }
        return answer;
    });
}

Reply list(Call& call, const formats::Vocabulary& vocabulary, decltype(workflow::importPartsList) import) {
    return withTable(call, vocabulary, [&](const workflow::SiteFile& file) {
        return call.write([&](const OpenJob& open, const Lead&) {
            const auto report = import(open, file.path, tableOf(call), isPreview(call), call.given("basis"));
            Json answer{{"rows", report.rows},
                        {"added", report.added},
                        {"basis", report.basis},
                        {"saved", !isPreview(call)},
                        {"preview", Json::array()},
                        {"text", say("{} rows, {} new or changed", report.rows, report.added)},
                        {"mapping", workflow::layoutsJson(report.layouts)},
                        {"problems", workflow::problemsJson(report.problems)}};
            for (const auto& row : report.firstRows) {
                answer["preview"].push_back({{"text", row}});
            }
            return answer;
        });
    });
}

/// Thrown to roll back a preview's transaction once its answer is known.
struct Previewed : std::exception {};

/// How the columns of an uploaded table were mapped, for the user to correct. Only a file that is uploaded
/// alone is described.
Json columnsOf(const OpenJob& open, const workflow::AttachRequest& request) {
    const auto bytes =
        request.files.size() == 1 ? readFile(request.files.front().path, largestUpload) : Error{};
    const auto read =
        bytes
            ? formats::readInstrumentFile(*bytes, workflow::withKeptMappings(open.store, request.hints.table))
            : Error{};
    const auto content = read ? *read : formats::OtherFile{};
    return {{"mapping", workflow::layoutsJson(formats::layoutsOf(content))},
            {"fields", formats::fieldsFor(content)},
            {"repeatable", formats::repeatableFields()}};
}

Reply testFiles(Call& call) {
    Spool spool(call.site);
    workflow::AttachRequest request{.hints = {.cable = call.text("cable"),
                                              .end = call.text("end"),
                                              .as = call.choice<record::Test>("as"),
                                              .table = tableOf(call),
                                              .leg = static_cast<int>(std::clamp<std::int64_t>(
                                                  call.fields.value("leg", std::int64_t{}), 0, 1000)),
                                              .isRetest = call.fields.value("retest", false),
                                              .report = call.choice<workflow::ReportSays>("report")}};
    for (const auto& upload : call.fields.at("files")) {
        request.files.push_back(spool.add(upload));
    }
    Json answer{{"files", Json::array()}, {"saved", !isPreview(call)}};
    try {
        call.write([&](const OpenJob& open, const Lead& lead) {
            request.person = lead.name();
            if (!request.hints.cable.empty() && !call.fields.value("unplanned", false)) {
                (void)cableNamed(open, request.hints.cable); // A mistyped label must not invent a cable.
            }
            const auto [files, events, basis] = workflow::attachBatch(open, request, call.given("basis"));
            answer.update({{"basis", basis}, {"events", isPreview(call) ? Json::array() : Json(events)}});
            for (const auto& file : files) {
                answer["files"].push_back(workflow::attachedJson(file, file.file.name));
                answer["files"].back()["summary"] = words::of(file);
            }
            answer["text"] = words::of(files);
            answer.update(columnsOf(open, request));
            if (isPreview(call)) {
                throw Previewed();
            }
            return Json();
        });
    } catch (const Previewed&) {
        return answer;
    }
    return answer;
}

/// A whole site takes many seconds, so it is saved in parts, between which devices can sync. If it is cut
/// short, the same request adds what is missing.
Reply workloadReport(Call& call) {
    Spool spool(call.site);
    const auto file = spool.add(call.fields);
    std::vector<CableKey> links;
    call.read([&](const OpenJob& open) {
        links = workflow::linksUnderWorkloadIn(open, {call.text("hall"), call.text("cabinet")});
        return Json();
    });
    std::vector<EventId> events;
    constexpr std::ptrdiff_t linksAtOnce = 500;
    for (auto first = links.begin(); !isPreview(call) && first != links.end();) {
        const auto last = first + std::min(linksAtOnce, links.end() - first);
        call.write([&](const OpenJob& open, const Lead& lead) {
            const auto batch = workflow::attachBatch(
                open, {{file}, lead.name(), {.as = record::Test::Workload, .links = {first, last}}}, {});
            if (const auto& attached = batch.files.front(); attached.results.empty()) {
                throw Failure(file.name + ": " + attached.why);
            }
            events.insert(events.end(), batch.events.begin(), batch.events.end());
            return Json();
        });
        first = last;
    }
    return Json{{"links", links.size()}, {"events", events}, {"saved", !isPreview(call)}};
}

Reply connectors(Call& /*call*/) {
    auto listed = Json::array();
    for (const auto& it : connectorCatalog) {
        listed.push_back({{"id", it.id}, {"name", it.name}, {"ferrules", it.ferrules}});
    }
    return Json{{"connectors", listed}};
}

Reply uploads(Call& call) {
    return call.read([](const OpenJob& open) {
        auto listed = Json::array();
        std::ranges::transform(workflow::uploadsOf(open), std::back_inserter(listed), workflow::uploadJson);
        return Json{{"uploads", listed}};
    });
}

std::vector<Field> plus(std::vector<Field> fields, const std::vector<Field>& more) {
    fields.insert(fields.end(), more.begin(), more.end());
    return fields;
}

} // namespace

Routes uploadRoutes() {
    const std::vector<Field> reading{
        {"dry_run", "boolean", "Preview, and save nothing"},
        {"basis", "string", "Of the preview: refuse if saving would now do anything else"},
        {"sheet", "string", "Of a workbook"},
        {"header_row", "integer"},
        {"mapping", "object", "From a field, or SHEET!FIELD, to its column's letters or header"}};
    const auto table = plus(
        {{"name", "string", "The file's name", true}, {"content", "string", "Its bytes in Base64", true}},
        reading);
    const auto plan =
        plus(table, {{"connector", "string", "Where the schedule names none", false, choicesOf<Connector>()},
                     {"polish", "string", "Likewise", false, choicesOf<Polish>()},
                     {"fiber", "string", "Likewise"},
                     {"answers", "object", "From the ID of a question in the preview to that of a choice"}});
    const auto* imported =
        "As 'ferrule import --json', with job_id, text, and fields: those that a column can hold";
    const auto* listed = "rows, added, basis, saved, text, preview, mapping, problems, fields";
    return {{"GET", "/api/v1/connectors", Access::SignedIn, connectors, "The connectors that Ferrule knows",
             "connectors: each with id, name and ferrules"},
            {"POST", "/api/v1/jobs", Access::Admin, schedule, "Make a job from a schedule", imported,
             plus(plan, {{"job_name", "string", "Default: the file's"},
                         {"lead", "string", "The name of its crew lead at the kiosks"},
                         {"lead_pin", "string", "4 to 12 digits"}}),
             largestUpload},
            {"POST", "/api/v1/jobs/{job}/schedule", Access::Lead, schedule, "Revise the plan", imported,
             plus(plan, {{"adds", "boolean", "Keep the cables that the file lacks"}}), largestUpload},
            {"POST", "/api/v1/jobs/{job}/parts", Access::Lead,
             [](Call& it) { return list(it, formats::partsVocabulary(), workflow::importPartsList); },
             "Add a parts list", listed, table, largestUpload},
            {"POST", "/api/v1/jobs/{job}/nics", Access::Lead,
             [](Call& it) { return list(it, formats::nicVocabulary(), workflow::importNicRegister); },
             "Add a NIC register", listed, table, largestUpload},
            {"GET", "/api/v1/jobs/{job}/uploads", Access::Viewer, uploads,
             "The uploads for the whole job that can be taken back, the latest first",
             "uploads: each as in 'ferrule uploads --json'"},
            {"POST",
             "/api/v1/jobs/{job}/workload",
             Access::Lead,
             workloadReport,
             "Give a workload's report to every link of a cabinet, a hall or the job",
             "links, events: the new ones, saved",
             {{"name", "string", "The file's name", true},
              {"content", "string", "Its bytes in Base64", true},
              {"changed_s", "integer", "When the file was written"},
              {"hall", "string", "Default: all"},
              {"cabinet", "string", "Default: all"},
              {"dry_run", "boolean", "Only count the links"}},
             largestUpload},
            {"POST", "/api/v1/jobs/{job}/test-files", Access::Lead, testFiles,
             "Attach instruments' files, and judge them",
             "files: each as in 'ferrule attach --json', with summary; saved, basis, events, text, mapping, "
             "fields, repeatable",
             plus({{"files", "array", "Each with name, content in Base64, and changed_s if known", true},
                   {"cable", "string", "Default: each file finds its own"},
                   {"unplanned", "boolean", "Take that cable although the job does not know it"},
                   {"end", "string", "Where the light went in, or whose counters they are"},
                   {"leg", "integer", "Of a breakout, for a reading of its split port"},
                   {"retest", "boolean", "They were measured after the link failed or was changed"},
                   {"report",
                    "string",
                    "What a probe's report says, if Ferrule cannot read it",
                    false,
                    {"pass", "fail", "none"}},
                   {"as", "string", "", false, {"factory", "workload"}}},
                  reading),
             largestUpload}};
}

} // namespace ferrule::server
