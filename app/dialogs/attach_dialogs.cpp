#include "app/dialogs/file_pieces.h"
#include "core/retell.h"
#include "core/text.h"
#include "platform/files.h"
#include "workflow/actions/settings.h"
#include "workflow/imports/site_files.h"
#include "workflow/present/wording_of_files.h"
#include "workflow/probes/report_attaching.h"
#include "workflow/queries/job_queries.h"
#include "workflow/queries/place_queries.h"
#include "workflow/queries/review_queue.h"

// Attaching test files: the user's hints about them, the progress, and the results.
namespace ferrule::dialogs {
namespace {

using record::Outcome;
using record::Test;
using workflow::AttachedFile;
using workflow::AttachRequest;
using Disposition = AttachedFile::Disposition;

struct AttachDraft : TableView {
    std::string title;
    AttachRequest request;
    std::string kind; ///< The kind of file. Empty if there are several files.
    std::string summary;

    [[nodiscard]] bool mayBe(const char* other) const { return kind.empty() || kind == other; }
};

using Drafted = std::shared_ptr<AttachDraft>;

std::string summaryOf(const formats::InstrumentFile& content) {
    if (const auto* trace = std::get_if<formats::Trace>(&content)) {
        return joined(
            {say("OTDR trace"), trace->maker, trace->wavelengthNm ? say("{} nm", *trace->wavelengthNm) : ""});
    }
    if (const auto* port = std::get_if<formats::PortReport>(&content)) {
        return joined({say("A port's readings"), port->state, port->speed, port->health.modulePart});
    }
    if (const auto* loss = std::get_if<formats::LossTable>(&content)) {
        return joined({say("Loss table, {} readings", loss->results.size()), loss->trouble});
    }
    if (const auto* fabric = std::get_if<formats::FabricTable>(&content)) {
        return joined({say("Fabric table, {} ports", fabric->ports.size()), fabric->trouble});
    }
    return joined({say("It can be kept, but not judged"), std::get<formats::OtherFile>(content).why}, ": ");
}

void look(Session& session, AttachDraft& draft) {
    const auto bytes =
        readFile(draft.request.files.front().path, formats::largestAttachment).orThrow(draft.title);
    const auto& policy = session.view().policy;
    const auto ofProbe =
        workflow::takesProbeReports(session.job(), policy)
            ? workflow::asProbeFile({session.job(), policy, draft.request.files.front(), draft.request.hints},
                                    bytes)
            : std::nullopt;
    if (ofProbe) {
        draft.kind = "probe";
        draft.summary = ofProbe->verdict()
                            ? say("A probe’s report that says {}", words::of(*ofProbe->verdict()))
                            : say("A probe’s file: {}", ofProbe->says.doubt);
        return;
    }
    const auto content =
        formats::readInstrumentFile(bytes, workflow::withKeptMappings(session.job().store, draft.choice));
    if (!content) {
        draft.kind = "other";
        draft.summary = say("It cannot be judged: {}", content.error().message);
        return;
    }
    draft.kind = workflow::kindOf(*content);
    draft.summary = summaryOf(*content);
    draft.layouts = formats::layoutsOf(*content);
    draft.fields = formats::fieldsFor(*content);
    draft.unread = formats::unreadOf(*content);
}

void showDraft(Session& session, const std::string& title, std::vector<workflow::SiteFile> files,
               const workflow::FileHints& hints);

/// A row that offers to attach a file again, with the same hints, if the user can correct how it was read.
Row againRow(const AttachedFile& file, const workflow::FileHints& hints) {
    const auto mayBeRetest = [](const workflow::AttachedResult& it) {
        using Kind = record::Shortfall::Kind;
        return it.result.has(Kind::NotTheRetest) || it.result.has(Kind::BeforeReplacement);
    };
    if (file.unread.empty() && (hints.isRetest || std::ranges::none_of(file.results, mayBeRetest))) {
        return {};
    }
    const auto name = printable(file.file.name);
    return {file.unread.empty() ? say("Is it the retest?")
                                : say("Not understood: {}", workflow::someOf(file.unread)),
            name, thenBack([name, site = file.file, hints](Session& session) {
                showDraft(session, name, {site}, hints);
            }),
            Mark::Flag};
}

Dialog outcomeOf(const std::vector<AttachedFile>& files, const workflow::FileHints& hints) {
    std::vector<Row> again;
    std::map<Outcome, std::vector<Row>> results;
    std::vector<Row> kept;
    std::vector<Row> left;
    std::vector<Row> remarks;
    for (const auto& file : files) {
        const auto name = printable(file.file.name);
        for (const auto& result : file.results) {
            auto& rows = result.isJudged() ? results[result.outcome()] : kept;
            rows.push_back({words::of(result), name, opens(result.test ? tests : link, result.cable),
                            result.isJudged() ? markOf(result.result.outcome) : Mark::None});
        }
        if (auto row = againRow(file, hints); row.action) {
            again.push_back(std::move(row));
        }
        if (isOneOf(file.disposition, {Disposition::Waits, Disposition::Refused})) {
            left.push_back({name, words::of(file), {}, Mark::Flag});
        }
        for (const auto& problem : file.problems) {
            auto& row = remarks.emplace_back(problemRow(problem));
            row.detail = joined({name, row.detail});
        }
    }
    Dialog dialog{.title = say("Test files"), .hint = words::of(files), .main = {say("Done"), goBack}};
    const auto add = [&](const std::string& title, std::vector<Row> rows, Mark mark) {
        if (!rows.empty()) {
            dialog.rows.push_back(rows.size() == 1 ? rows.front() : rowOfMany(title, std::move(rows), mark));
        }
    };
    add(say("Fail"), results[Outcome::Fail], Mark::Fail);
    add(say("To be put right"), again, Mark::Flag);
    add(say("Waiting or refused"), left, Mark::Flag);
    add(say("Not complete"), results[Outcome::Incomplete], Mark::Todo);
    add(say("Remarks"), remarks, Mark::Flag);
    add(say("Kept, and not judged"), kept, Mark::None);
    add(say("Nothing wrong"), results[Outcome::Pass], Mark::Pass);
    return dialog;
}

Dialog progress(Session& /*session*/, const std::shared_ptr<workflow::Attaching>& attaching,
                const workflow::FileHints& hints) {
    const auto stop = [](Session& session, const std::string& why) {
        session.stack().back();
        session.station().reload();
        shows({.title = say("Stopped"),
               .hint = joined(
                   {why, say("What was attached is saved. Attach the same files again to add the rest.")},
                   ". "),
               .main = {say("Done"), goBack}})(session);
    };
    return {.title = say("Test files"),
            .hint = attaching->progress(),
            .other = {say("Stop"), [stop](Session& session) { stop(session, {}); }},
            .step = [attaching, stop, hints](Session& session) {
                try {
                    if (attaching->step()) {
                        return;
                    }
                } catch (const std::exception& failure) {
                    stop(session, failure.what());
                    return;
                }
                thenBack(shows(outcomeOf(attaching->files(), hints)))(session);
                session.station().reload();
            }};
}

void start(Session& session, AttachRequest request) {
    request.person = session.view().person;
    const auto hints = request.hints;
    opens(progress, std::make_shared<workflow::Attaching>(session.job(), std::move(request)), hints)(session);
}

Dialog cablesLike(Session& session, const Drafted& draft, const std::string& text) {
    constexpr int most = 100;
    Dialog dialog{text};
    for (const auto& line : workflow::searchEnds(session.job(), text, most)) {
        dialog.rows.emplace_back(rowOf(line)).action =
            thenBack([=](Session&) { draft->request.hints.cable = line.label; });
    }
    dialog.hint = say("Found: {}", dialog.rows.size());
    return dialog;
}

Row cableRow(const Drafted& draft) {
    const auto& cable = draft->request.hints.cable;
    return {say("Cable"), cable.empty() ? say("By the ID or the port in the file or its name") : cable,
            shows(scanned(say("Scan its label, or type some of it"),
                          [draft](Session& it, const std::string& text) {
                              draft->request.hints.end.clear();
                              if (const auto match = workflow::matchLabel(it.job(), text)) {
                                  draft->request.hints.cable = match->cable.cable().label;
                              } else {
                                  opens(cablesLike, draft, text)(it);
                              }
                          }))};
}

Row endRow(const Session& session, const Drafted& draft) {
    auto& hints = draft->request.hints;
    const auto title = draft->kind == "link" ? say("Read at end") : say("Light goes in at");
    const auto whole = workflow::cableToWorkOn(session.job(), hints.cable).whole;
    const record::FiberPath path(whole.link, session.view().policy.links);
    Dialog ends{title};
    for (const auto& cable : whole.link.cables) {
        for (const auto& end : cable.ends) {
            if (path.isOuter(end)) {
                ends.rows.push_back({say("End {}", end.name), words::portOf(end.place),
                                     thenBack([draft, label = cable.label, name = end.name](Session&) {
                                         draft->request.hints.cable = label;
                                         draft->request.hints.end = name;
                                     })});
            }
        }
    }
    return {title, hints.end.empty() ? say("As the file or its name says") : hints.end, shows(ends)};
}

Row cordRow(const std::string& title, const Drafted& draft, std::optional<double> workflow::FileHints::*field,
            double ofJob) {
    return {title, say("{:g} m", (draft->request.hints.*field).value_or(ofJob)),
            shows(keyed(say("{} in m", title), {}, [=](Session&, const std::string& text) {
                draft->request.hints.*field = workflow::numberIn(text, 0, 10'000, title);
            }))};
}

Dialog cabinets(Session& session, const Drafted& draft) {
    Texts names;
    for (const auto& part : workflow::progressBy(session.job(), record::ProgressBy::Cabinet)) {
        names.push_back(part.area.cabinet);
    }
    std::erase(names, "");
    return oneOf(say("Which cabinet?"), names, [draft](Session&, const std::string& name) {
        draft->request.hints.as.reset();
        draft->request.toJob = false;
        draft->request.cabinet = name;
    });
}

Row purposeRow(const Drafted& draft) {
    const auto& request = draft->request;
    Dialog choices{say("Take it as")};
    std::string now = say("For cabinet {}", request.cabinet);
    const auto add = [&](const std::string& title, std::optional<Test> as, bool toJob) {
        if (request.cabinet.empty() && request.hints.as == as && request.toJob == toJob) {
            now = title;
        }
        choices.rows.push_back({title, {}, thenBack([=](Session&) {
                                    draft->request.hints.as = as;
                                    draft->request.toJob = toJob;
                                    draft->request.cabinet.clear();
                                })});
    };
    add(say("A link's test or file"), {}, false);
    add(say("Factory data"), Test::Factory, false);
    add(say("A workload's report"), Test::Workload, false);
    add(say("For the whole job"), {}, true);
    choices.rows.push_back({say("For a cabinet"), {}, thenBack(opens(cabinets, draft))});
    return {choices.title, now, shows(choices)};
}

Row probedEndRow(const Session& session, const Drafted& draft) {
    const auto& hints = draft->request.hints;
    const auto cable = workflow::cableToWorkOn(session.job(), hints.cable);
    Texts names;
    std::ranges::transform(cable.cable().ends, std::back_inserter(names), &record::End::name);
    return {say("End"), hints.end.empty() ? say("As the file or its name says") : hints.end,
            shows(oneOf(say("Which end?"), names,
                        [draft](Session&, const std::string& name) { draft->request.hints.end = name; }))};
}

void addReportHints(const Session& session, const Drafted& draft, std::vector<Row>& rows) {
    using workflow::ReportSays;
    const auto add = [&](const std::string& title, ReportSays says) {
        rows.push_back({title,
                        {},
                        [draft, says](Session&) { draft->request.hints.report = says; },
                        draft->request.hints.report == says ? Mark::Picked : Mark::Unpicked});
    };
    add(say("It says PASS"), ReportSays::Pass);
    add(say("It says FAIL"), ReportSays::Fail);
    add(say("It is no probe’s report"), ReportSays::Nothing);
    rows.push_back(cableRow(draft));
    if (!draft->request.hints.cable.empty()) {
        rows.push_back(probedEndRow(session, draft));
    }
}

void addHints(const Session& session, const Drafted& draft, std::vector<Row>& rows) {
    const auto& hints = draft->request.hints;
    rows.push_back(cableRow(draft));
    if (!hints.cable.empty() && draft->kind != "other" && draft->kind != "fabric") {
        rows.push_back(endRow(session, draft));
    }
    if (draft->kind == "otdr") {
        rows.push_back(
            {say("Fiber"),
             hints.position == 0 ? say("As the file or its name says") : std::to_string(hints.position),
             shows(keyed(say("The fiber's position"), {}, [draft](Session&, const std::string& text) {
                 draft->request.hints.position = workflow::wholeNumberIn(text, 1, 32, say("position"));
             }))});
    }
    if (draft->mayBe("otdr")) {
        rows.push_back(cordRow(say("Launch cord"), draft, &workflow::FileHints::launchM,
                               session.view().policy.launchCordM));
        rows.push_back(
            cordRow(say("Tail cord"), draft, &workflow::FileHints::tailM, session.view().policy.tailCordM));
    }
    if (draft->kind == "link") {
        rows.push_back({say("Its neighbor"), hints.neighbor.empty() ? say("Not known") : hints.neighbor,
                        shows(scanned(say("The device and port that it sees"),
                                      [draft](Session&, const std::string& text) {
                                          draft->request.hints.neighbor = text;
                                      }))});
    }
    if (draft->kind == "link" && !hints.cable.empty() &&
        record::FiberPath(workflow::cableToWorkOn(session.job(), hints.cable).whole.link,
                          session.view().policy.links)
            .isBreakout()) {
        rows.push_back({say("Leg of the split port"),
                        hints.leg == 0 ? say("As its name or its neighbor says") : std::to_string(hints.leg),
                        shows(keyed(say("The leg's number"), {}, [draft](Session&, const std::string& text) {
                            draft->request.hints.leg = workflow::wholeNumberIn(text, 1, 16, say("leg"));
                        }))});
    }
    if (draft->kind != "other") {
        rows.push_back({say("This is the retest"), say("Made after the FAIL"),
                        [draft](Session&) { draft->request.hints.isRetest = !draft->request.hints.isRetest; },
                        hints.isRetest ? Mark::Picked : Mark::Unpicked});
    }
}

Dialog options(Session& session, const Drafted& draft) {
    Dialog dialog{draft->title, draft->summary};
    addMappingRows(draft, dialog.rows);
    if (!draft->request.toJob && draft->request.cabinet.empty()) {
        (draft->kind == "probe" ? addReportHints : addHints)(session, draft, dialog.rows);
    }
    dialog.rows.push_back(purposeRow(draft));
    dialog.main = {say("Attach"), thenBack([draft](Session& it) {
                       auto request = draft->request;
                       request.hints.table = draft->choice;
                       start(it, std::move(request));
                   })};
    return dialog;
}

void showDraft(Session& session, const std::string& title, std::vector<workflow::SiteFile> files,
               const workflow::FileHints& hints) {
    if (files.empty()) {
        throw Failure(say("there is no file in {}", title));
    }
    const auto draft =
        std::make_shared<AttachDraft>(AttachDraft{{}, title, {.files = std::move(files), .hints = hints}});
    draft->summary = say("Files: {}", draft->request.files.size());
    draft->readAgain = [self = draft.get()](Session& it) { look(it, *self); };
    if (draft->request.files.size() == 1) {
        look(session, *draft);
    }
    opens(options, draft)(session);
}

Dialog waiting(Session& session) {
    constexpr std::size_t most = 1000;
    const auto files = workflow::waitingFiles(session.job());
    Dialog dialog{say("Waiting files"), say("Waiting: {}", files.size())};
    for (const auto& file : std::span(files).first(std::min(files.size(), most))) {
        dialog.rows.push_back({file.name, retold(file.why), [file](Session& it) {
                                   showDraft(it, file.name, {workflow::asSiteFile(it.job(), file)}, {});
                               }});
    }
    if (!files.empty()) {
        dialog.main = {say("Try all again"), [files](Session& it) {
                           AttachRequest request;
                           for (const auto& file : files) {
                               request.files.push_back(workflow::asSiteFile(it.job(), file));
                           }
                           start(it, std::move(request));
                       }};
    }
    return dialog;
}

} // namespace

Action attaches(const std::string& label, std::optional<Test> as) {
    return browses({.title = say("Test files"),
                    .folderButton = say("This whole folder"),
                    .then = [label, as](Session& session, const std::filesystem::path& path) {
                        showDraft(session, printable((path / "").parent_path().filename().string()),
                                  workflow::filesAt(path), {.cable = label, .as = as});
                    }});
}

Dialog testFiles(Session& session) {
    std::vector<Row> kept;
    int waits = 0;
    for (const auto& file : workflow::jobFilesOf(session.job())) {
        waits += file.filing == record::Filing::Waiting ? 1 : 0;
        if (isKept(file.filing)) {
            kept.push_back({file.name, file.cabinet});
        }
    }
    const bool hasMiswired = workflow::flagCountsOf(session.job()).contains(record::Flag::Miswired);
    return {say("Test files"),
            {},
            {{say("Waiting files"), say("With no link yet: {}", waits), opens(waiting),
              waits > 0 ? Mark::Flag : Mark::None},
             {say("Miswired links"), {}, opens(miswirings), hasMiswired ? Mark::Fail : Mark::None},
             rowOfMany(say("Kept with the job or a cabinet"), std::move(kept))},
            {say("Attach files"), attaches({})}};
}

} // namespace ferrule::dialogs
