#include "workflow/imports/import.h"

#include "core/json.h"
#include "core/retell.h"
#include "core/say.h"
#include "core/text.h"
#include "platform/files.h"
#include "record/store/store.h"
#include "workflow/actions/people.h"
#include "workflow/data_folder.h"
#include "workflow/imports/left_out_rows.h"
#include "workflow/imports/plan_builder.h"
#include "workflow/present/files_json.h"
#include "workflow/queries/label_match.h"

#include <unordered_map>
#include <unordered_set>

namespace ferrule::workflow {
namespace {

/// The plan's usual connector. Fiber and polish stay unknown, so that a stray cable gets the strictest
/// limits.
record::FaceType defaultTypeOf(const record::Plan& plan) {
    std::map<Connector, int> counts;
    for (const auto& link : plan) {
        if (const auto connector = link.cables.front().ends.front().type.connector; hasEndface(connector)) {
            ++counts[connector];
        }
    }
    const auto usual = std::ranges::max_element(counts, {}, [](const auto& it) { return it.second; });
    return usual == counts.end() ? record::FaceType{} : record::FaceType{usual->first};
}

std::string portsOf(const record::Cable& cable) {
    std::set<std::string> ports;
    for (const auto& end : cable.ends) {
        ports.insert(folded(end.place.cabinet) + " " + record::portLabel(end.place));
    }
    return joined({ports.begin(), ports.end()}, "\n");
}

/// A typing mistake in a cable's row must not take it, and its FAIL, out of the plan.
std::function<bool(const record::Cable&)> wasUnreadable(const std::vector<record::LeftOutRow>& leftOut) {
    std::set<std::string> labels;
    std::set<std::string> ports;
    for (const auto& row : leftOut) {
        labels.insert(folded(row.cable));
        for (const auto& end : row.ends) {
            ports.insert(record::portLabel(end));
        }
    }
    ports.erase("");
    labels.erase("");
    return [labels, ports](const record::Cable& cable) {
        // A leg has its trunk's ID in the schedule.
        return labels.contains(folded(cable.trunk.empty() ? cable.label : cable.trunk)) ||
               (cable.namedAfterPorts && std::ranges::any_of(cable.ends, [&](const record::End& end) {
                    return ports.contains(record::portLabel(end.place));
                }));
    };
}

/// Carries the known cables that `stays` picks into the new plan, unless it already has their label or their
/// ports.
void keepCables(const std::vector<record::Link>& known,
                const std::function<bool(const record::Cable&)>& stays, record::Plan& plan) {
    std::unordered_set<std::string> taken;
    std::unordered_map<std::string, std::size_t> linkByLabel;
    for (const auto& link : plan) {
        linkByLabel.try_emplace(link.label, &link - plan.data());
        for (const auto& cable : link.cables) {
            taken.insert({folded(cable.label), portsOf(cable)});
        }
    }
    for (const auto& link : known) {
        for (auto cable : link.cables) {
            if (!link.planned || !stays(cable) || taken.contains(folded(cable.label)) ||
                (!cable.ends.front().place.port.empty() && taken.contains(portsOf(cable)))) {
                continue;
            }
            for (auto& end : cable.ends) {
                end.key.clear();
            }
            const auto [same, isNew] = linkByLabel.try_emplace(link.label, plan.size());
            if (isNew) {
                plan.push_back(
                    {{}, link.label, link.speedGbps, {}, true, link.lacksCable, link.isBetweenPanels});
            }
            plan[same->second].cables.push_back(std::move(cable));
        }
    }
}

std::string nameForJob(const ImportRequest& request) {
    const auto name =
        trimmed(request.job.empty() ? printable(request.schedule.stem().string()) : request.job);
    if (!isName(name) && !request.job.empty()) {
        throw Failure(say("a job's name must be one line of at most {} bytes", longestName));
    }
    return isName(name) ? name : "Job";
}

std::optional<record::Job> jobToRevise(record::Store* store, const ImportRequest& request) {
    if (store == nullptr) {
        return std::nullopt;
    }
    if (!request.isNewJob) {
        return findJob(*store, request.job);
    }
    if (findJob(*store, nameForJob(request))) {
        throw Failure(say("there is a job named {} already", nameForJob(request)));
    }
    return std::nullopt;
}

record::PlanDefaults defaultsFor(const ImportRequest& request, const record::PlanDefaults& ofJob) {
    const auto fiber = trimmed(request.defaultFiber);
    if (!fiber.empty() && (!isName(fiber) || !formats::parseFiberMode(fiber))) {
        throw Failure(say("'{}' is no fiber type, such as OM4 or OS2", fiber));
    }
    checkAnswers(request.answers);
    auto answers = lastingAnswers(request.answers);
    answers.insert(ofJob.answers.begin(), ofJob.answers.end());
    return {request.defaultConnector ? request.defaultConnector : ofJob.connector,
            request.defaultPolish ? request.defaultPolish : ofJob.polish, fiber.empty() ? ofJob.fiber : fiber,
            answers};
}

/// A schedule's plan without the rows that it came from, which would double the memory.
struct ReadPlan {
    record::Plan plan;
    std::vector<record::LeftOutRow> leftOut;
};

PlanContext planContextFor(const ImportRequest& request, record::Store* store,
                           const std::optional<record::Job>& job) {
    const auto policy = job ? store->policyOf(job->id) : record::Policy{};
    const auto plannedCable = [store, job](const std::string& label) -> std::optional<record::Cable> {
        const auto found =
            job ? store->cache().cablesLabelled(job->id, label) : std::vector<record::CableRecord>{};
        if (found.size() != 1 || !found.front().whole.link.planned) {
            return std::nullopt;
        }
        return found.front().cable();
    };
    const auto hasTrunk = [store, job](const std::string& label) {
        return job && !legsOf({*store, *job}, label).empty();
    };
    return {defaultsFor(request, policy.planDefaults), policy.links, request.answers, plannedCable, hasTrunk};
}

void keepAnswers(record::Store& store, const record::Job& job, const ImportRequest& request,
                 const Answers& answers) {
    if (auto policy = store.policyOf(job.id); policy.planDefaults.answers != answers) {
        policy.planDefaults.answers = answers;
        store.append(job.id, record::subject::policy, request.person, policy);
    }
}

void retellQuestions(std::vector<ImportQuestion>& questions) {
    for (auto& question : questions) {
        question.title = retold(question.title);
        for (auto& offered : question.choices) {
            offered.text = retold(offered.text);
        }
        retell(question.rows);
    }
}

ReadPlan readPlan(const ImportRequest& request, std::string_view bytes, const formats::TableChoice& choice,
                  const PlanContext& context, ImportReport& report) {
    const auto file = request.schedule.string();
    auto answers = request.answers;
    answers.insert(context.defaults.answers.begin(), context.defaults.answers.end());
    // The plan keeps why rows were left out, for readers of every language.
    std::optional<Untranslated> inEnglish(std::in_place);
    auto readable = formats::readSchedule(bytes, choice, rowChoicesOf(answers));
    if (!readable) {
        inEnglish.reset();
        throw Failure(file + ": " + retold(readable.error().message));
    }
    auto schedule = std::move(*readable);
    Questions questions(answers);
    ReadPlan read{buildPlan(schedule, context, questions), leftOutRowsOf(schedule, questions)};
    report.questions = questions.all();
    for (const auto& layout : schedule.layouts) {
        if (isLeftOut(layout) && schedule.trouble.empty()) {
            schedule.problems.push_back(
                {layout.header.row, say("The sheet was left out: {}", layout.skipped), layout.sheet});
        }
    }
    inEnglish.reset();
    retell(schedule);
    retellQuestions(report.questions);
    if (!schedule.trouble.empty() || (read.plan.empty() && !(request.dryRun && schedule.problems.empty()))) {
        throw UnusableSchedule(file, std::move(schedule), std::move(report.questions));
    }
    constexpr std::size_t previewed = 5;
    for (std::size_t index = 0; index < std::min(previewed, read.plan.size()); ++index) {
        report.firstCables.push_back(read.plan[index].cables.front());
    }
    static_cast<formats::TableNotes&>(report) = std::move(schedule);
    return read;
}

record::Revision compare(const std::vector<record::Link>& known, ReadPlan read, bool adds,
                         ImportReport& report) {
    if (!known.empty() && (adds || !read.leftOut.empty())) {
        keepCables(known, adds ? [](const record::Cable&) { return true; } : wasUnreadable(read.leftOut),
                   read.plan);
    }
    report.links = read.plan.size();
    for (const auto& link : read.plan) {
        report.cables += link.cables.size();
    }
    auto revision = record::revise(known, std::move(read.plan));
    report.added = revision.added;
    report.changed = revision.changed;
    report.removed = revision.removed;
    report.moved = revision.moved;
    report.unchanged = static_cast<int>(report.cables) - revision.added - revision.changed;
    report.changes = std::move(revision.changes);
    return revision;
}

/// A file that only adds to the plan settles the earlier left-out rows that it has, and no others.
std::vector<record::LeftOutRow> leftOutAfterAdding(const std::vector<record::LeftOutRow>& before,
                                                   const ReadPlan& read,
                                                   const std::vector<formats::Layout>& layouts) {
    std::vector<record::LeftOutRow> leftOut;
    if (!before.empty()) {
        leftOut = stillLeftOut(before, read.plan, layouts);
    }
    for (const auto& row : read.leftOut) {
        if (std::ranges::count(leftOut, row) == 0) {
            leftOut.push_back(row);
        }
    }
    return leftOut;
}

std::string basisOf(const ImportRequest& request, std::string_view bytes,
                    const std::optional<record::Job>& job, const ImportReport& report) {
    const auto& defaults = report.defaults;
    return record::sha256(textOf(
        {record::sha256(bytes), job ? std::string(job->plan.value_or(EventId(job->id))) : report.job,
         request.adds, layoutsJson(report.layouts), defaults.connector, defaults.polish, defaults.fiber,
         request.answers, defaults.answers, report.added, report.changed, report.removed}));
}

} // namespace

JobId startJobWithPlan(record::Store& store, const record::JobStart& start, record::PlanRevision revision,
                       const record::PlanDefaults& defaults) {
    JobId job;
    store.atomically([&] {
        job = store.startJob(start);
        store.append(job, record::subject::policy, {},
                     record::Policy{.defaultType = defaultTypeOf(revision.links), .planDefaults = defaults});
        store.append(job, record::subject::plan, {}, std::move(revision));
    });
    return job;
}

ImportReport importSchedule(const ImportRequest& request) {
    const auto bytes =
        readFile(request.schedule, formats::largestTableFile).orThrow(request.schedule.string());
    std::optional<record::Store> own;
    auto* store = request.store;
    if (store == nullptr && record::Store::existsIn(request.dataFolder)) {
        store = &own.emplace(request.dataFolder);
    }
    ImportReport report;
    auto job = jobToRevise(store, request);
    const auto context = planContextFor(request, store, job);
    report.defaults = context.defaults;
    auto read =
        readPlan(request, bytes, store != nullptr ? withKeptMappings(*store, request.table) : request.table,
                 context, report);
    report.job = nameForJob(request);

    const auto compareAndSave = [&] {
        job = jobToRevise(store, request); // Another program may have made the job meanwhile.
        std::vector<record::Link> known;
        if (job) {
            report.job = job->name;
            report.jobId = job->id;
            store->cache().forEachLink(job->id,
                                       [&](const record::LinkRecord& it) { known.push_back(it.link); });
        }
        report.isNewJob = !job;
        const auto leftOutBefore =
            job ? store->cache().leftOutRows(job->id) : std::vector<record::LeftOutRow>{};
        auto leftOut = request.adds ? leftOutAfterAdding(leftOutBefore, read, report.layouts) : read.leftOut;
        report.leftOut = leftOut.size();
        auto revision = compare(known, std::move(read), request.adds, report);
        known = {};
        report.basis = basisOf(request, bytes, job, report);
        checkBasis(request.basis, report.basis);
        if (request.dryRun) {
            record::checkUnique(revision.plan);
            return;
        }
        keepMappings(*store, report.layouts);
        if (job) {
            keepAnswers(*store, *job, request, report.defaults.answers);
        }
        if (job && !revision.changesAnything() && job->rivalPlans == 0 && leftOut == leftOutBefore) {
            return;
        }
        record::PlanRevision payload{std::move(revision.plan), store->evidence().keep(bytes),
                                     std::move(leftOut)};
        if (job) {
            store->append(job->id, record::subject::plan, request.person, std::move(payload));
        } else {
            report.jobId = startJobWithPlan(*store, {report.job}, std::move(payload), report.defaults);
            if (request.lead) {
                enroll({*store, store->cache().job(report.jobId).value()}, request.lead->name,
                       request.lead->pin, record::Role::Lead);
            }
        }
    };
    if (request.dryRun) {
        compareAndSave();
    } else {
        if (store == nullptr) {
            store = &own.emplace(request.dataFolder);
        }
        store->atomically(compareAndSave);
    }
    return report;
}

} // namespace ferrule::workflow
