#include "app/sheets/file_pieces.h"
#include "core/files.h"
#include "core/text.h"
#include "record/job_lists.h"
#include "workflow/settings.h"
#include "workflow/site_files.h"
#include "workflow/wording_of_files.h"

// Instruments' files: what the user knows of them, the progress, and what came of them.
namespace ferrule::sheets {
namespace {

using record::Outcome;
using record::Test;
using workflow::AttachedFile;
using workflow::AttachRequest;
using Fate = AttachedFile::Fate;

struct Draft : TableView {
    std::string title;
    AttachRequest request;
    std::string kind; ///< Of a single file. Empty for several.
    std::string summary;

    [[nodiscard]] bool mayBe(const char* other) const { return kind.empty() || kind == other; }
};

using Drafted = std::shared_ptr<Draft>;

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

void look(Desk& desk, Draft& draft) {
    const auto bytes =
        readFile(draft.request.files.front().path, formats::largestAttachment).orThrow(draft.title);
    const auto content =
        formats::readInstrumentFile(bytes, workflow::withKeptMappings(desk.job().store, draft.choice));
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

void showDraft(Desk& desk, const std::string& title, std::vector<workflow::SiteFile> files,
               const workflow::FileHints& hints);

/// A file that can be put right is offered again, with what was said of it.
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
            name,
            thenBack([name, site = file.file, hints](Desk& desk) { showDraft(desk, name, {site}, hints); }),
            "flag"};
}

Sheet outcomeOf(const std::vector<AttachedFile>& files, const workflow::FileHints& hints) {
    std::vector<Row> again;
    std::map<Outcome, std::vector<Row>> results;
    std::vector<Row> kept;
    std::vector<Row> left;

    std::vector<Row> remarks;
    for (const auto& file : files) {
        const auto name = printable(file.file.name);
        for (const auto& result : file.results) {
            auto& rows = result.test ? results[result.outcome()] : kept;
            rows.push_back({words::of(result), name, opens(result.test ? tests : link, result.cable),
                            result.test ? markOf(result.result.outcome) : ""});
        }
        if (auto row = againRow(file, hints); row.action) {
            again.push_back(std::move(row));
        }
        if (file.fate >= Fate::Waits) {
            left.push_back({name, words::of(file), {}, "flag"});
        }
        for (const auto& problem : file.problems) {
            auto& row = remarks.emplace_back(problemRow(problem));
            row.detail = joined({name, row.detail});
        }
    }
    Sheet sheet{.title = say("Test files"), .hint = words::of(files), .main = {say("Done"), &Desk::back}};
    const auto add = [&](const std::string& title, std::vector<Row> rows, const std::string& mark) {
        if (!rows.empty()) {
            sheet.rows.push_back(rows.size() == 1 ? rows.front() : rowOfMany(title, std::move(rows), mark));
        }
    };
    add(say("Fail"), results[Outcome::Fail], "fail");
    add(say("To be put right"), again, "flag");
    add(say("Waiting or refused"), left, "flag");
    add(say("Not complete"), results[Outcome::Incomplete], "todo");
    add(say("Remarks"), remarks, "flag");
    add(say("Kept, and not judged"), kept, "");
    add(say("Nothing wrong"), results[Outcome::Pass], "pass");
    return sheet;
}

Sheet progress(Desk& /*desk*/, const std::shared_ptr<workflow::Attaching>& attaching,
               const workflow::FileHints& hints) {
    const auto stop = [](Desk& desk, const std::string& why) {
        desk.back();
        desk.station().reload();
        shows({.title = say("Stopped"),
               .hint = joined(
                   {why, say("What was attached is saved. Attach the same files again to add the rest.")},
                   ". "),
               .main = {say("Done"), &Desk::back}})(desk);
    };
    return {.title = say("Test files"),
            .hint = attaching->progress(),
            .other = {say("Stop"), [stop](Desk& desk) { stop(desk, {}); }},
            .step = [attaching, stop, hints](Desk& desk) {
                try {
                    if (attaching->step()) {
                        return;
                    }
                } catch (const std::exception& failure) {
                    stop(desk, failure.what());
                    return;
                }
                thenBack(shows(outcomeOf(attaching->files(), hints)))(desk);
                desk.station().reload();
            }};
}

void start(Desk& desk, AttachRequest request) {
    request.person = desk.view().person;
    const auto hints = request.hints;
    opens(progress, std::make_shared<workflow::Attaching>(desk.job(), std::move(request)), hints)(desk);
}

Sheet cablesLike(Desk& desk, const Drafted& draft, const std::string& text) {
    constexpr int most = 100;
    Sheet sheet{text};
    for (const auto& line : desk.job().ends().search(desk.jobId(), text, most)) {
        sheet.rows.emplace_back(rowOf(line)).action =
            thenBack([=](Desk&) { draft->request.hints.cable = line.label; });
    }
    sheet.hint = say("Found: {}", sheet.rows.size());
    return sheet;
}

Row cableRow(const Drafted& draft) {
    const auto& cable = draft->request.hints.cable;
    return {say("Cable"), cable.empty() ? say("By the ID or the port in the file or its name") : cable,
            shows(scanned(say("Scan it, or type a part"), [draft](Desk& it, const std::string& text) {
                draft->request.hints.end.clear();
                if (const auto match = workflow::matchLabel(it.job(), text)) {
                    draft->request.hints.cable = match->cable.cable().label;
                } else {
                    opens(cablesLike, draft, text)(it);
                }
            }))};
}

Row endRow(const Desk& desk, const Drafted& draft) {
    auto& hints = draft->request.hints;
    const auto title = draft->kind == "link" ? say("Read at end") : say("Light goes in at");
    const auto whole = workflow::cableToWorkOn(desk.job(), hints.cable).whole;
    const record::FiberPath path(whole.link, desk.view().policy.links);
    Sheet ends{title};
    for (const auto& cable : whole.link.cables) {
        for (const auto& end : cable.ends) {
            if (path.isOuter(end)) {
                ends.rows.push_back({say("End {}", end.name), words::portOf(end.place),
                                     thenBack([draft, label = cable.label, name = end.name](Desk&) {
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
            shows(keyed(say("{} in m", title), {}, [=](Desk&, const std::string& text) {
                draft->request.hints.*field = workflow::numberIn(text, 0, 10'000, title);
            }))};
}

Sheet cabinets(Desk& desk, const Drafted& draft) {
    Texts names;
    for (const auto& part : desk.job().ends().progressBy(desk.jobId(), record::EndIndex::By::Cabinet)) {
        names.push_back(part.area.cabinet);
    }
    std::erase(names, "");
    return oneOf(say("Which cabinet?"), names, [draft](Desk&, const std::string& name) {
        draft->request.hints.as.reset();
        draft->request.toJob = false;
        draft->request.cabinet = name;
    });
}

Row purposeRow(const Drafted& draft) {
    const auto& request = draft->request;
    Sheet choices{say("Take it as")};
    std::string now = say("For cabinet {}", request.cabinet);
    const auto add = [&](const std::string& title, std::optional<Test> as, bool toJob) {
        now = request.cabinet.empty() && request.hints.as == as && request.toJob == toJob ? title : now;
        choices.rows.push_back({title, {}, thenBack([=](Desk&) {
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

void addHints(const Desk& desk, const Drafted& draft, std::vector<Row>& rows) {
    const auto& hints = draft->request.hints;
    rows.push_back(cableRow(draft));
    if (!hints.cable.empty() && draft->kind != "other" && draft->kind != "fabric") {
        rows.push_back(endRow(desk, draft));
    }
    if (draft->kind == "otdr") {
        rows.push_back(
            {say("Fiber"),
             hints.position == 0 ? say("As the file or its name says") : std::to_string(hints.position),
             shows(keyed(say("The fiber's position"), {}, [draft](Desk&, const std::string& text) {
                 draft->request.hints.position = workflow::wholeNumberIn(text, 1, 32, say("position"));
             }))});
    }
    if (draft->mayBe("otdr")) {
        rows.push_back(cordRow(say("Launch cord"), draft, &workflow::FileHints::launchM,
                               desk.view().policy.launchCordM));
        rows.push_back(
            cordRow(say("Tail cord"), draft, &workflow::FileHints::tailM, desk.view().policy.tailCordM));
    }
    if (draft->kind == "link") {
        rows.push_back(
            {say("Its neighbor"), hints.neighbor.empty() ? say("Not known") : hints.neighbor,
             shows(scanned(say("The device and port that it sees"), [draft](Desk&, const std::string& text) {
                 draft->request.hints.neighbor = text;
             }))});
    }
    if (draft->kind == "link" && !hints.cable.empty() &&
        record::FiberPath(workflow::cableToWorkOn(desk.job(), hints.cable).whole.link,
                          desk.view().policy.links)
            .isBreakout()) {
        rows.push_back({say("Leg of the split port"),
                        hints.leg == 0 ? say("As its name or its neighbor says") : std::to_string(hints.leg),
                        shows(keyed(say("The leg's number"), {}, [draft](Desk&, const std::string& text) {
                            draft->request.hints.leg = workflow::wholeNumberIn(text, 1, 16, say("leg"));
                        }))});
    }
    if (draft->kind != "other") {
        rows.push_back({say("This is the retest"), say("Made after the FAIL"),
                        [draft](Desk&) { draft->request.hints.isRetest = !draft->request.hints.isRetest; },
                        hints.isRetest ? "picked" : "unpicked"});
    }
}

Sheet options(Desk& desk, const Drafted& draft) {
    Sheet sheet{draft->title, draft->summary};
    addMappingRows(draft, sheet.rows);
    if (!draft->request.toJob && draft->request.cabinet.empty()) {
        addHints(desk, draft, sheet.rows);
    }
    sheet.rows.push_back(purposeRow(draft));
    sheet.main = {say("Attach"), thenBack([draft](Desk& it) {
                      auto request = draft->request;
                      request.hints.table = draft->choice;
                      start(it, std::move(request));
                  })};
    return sheet;
}

void showDraft(Desk& desk, const std::string& title, std::vector<workflow::SiteFile> files,
               const workflow::FileHints& hints) {
    if (files.empty()) {
        throw Failure(say("there is no file in {}", title));
    }
    const auto draft = std::make_shared<Draft>(Draft{{}, title, {.files = std::move(files), .hints = hints}});
    draft->summary = say("Files: {}", draft->request.files.size());
    draft->readAgain = [self = draft.get()](Desk& it) { look(it, *self); };
    if (draft->request.files.size() == 1) {
        look(desk, *draft);
    }
    opens(options, draft)(desk);
}

Sheet waiting(Desk& desk) {
    constexpr std::size_t most = 1000;
    const auto files = workflow::waitingFiles(desk.job());
    Sheet sheet{say("Waiting files"), say("Waiting: {}", files.size())};
    for (const auto& file : std::span(files).first(std::min(files.size(), most))) {
        sheet.rows.push_back({file.name, file.why, [file](Desk& it) {
                                  showDraft(it, file.name, {workflow::asSiteFile(it.job(), file)}, {});
                              }});
    }
    if (!files.empty()) {
        sheet.main = {say("Try all again"), [files](Desk& it) {
                          AttachRequest request;
                          for (const auto& file : files) {
                              request.files.push_back(workflow::asSiteFile(it.job(), file));
                          }
                          start(it, std::move(request));
                      }};
    }
    return sheet;
}

} // namespace

Action attaches(const std::string& label, std::optional<Test> as) {
    return browses({.title = say("Test files"),
                    .folderButton = say("This whole folder"),
                    .then = [label, as](Desk& desk, const std::filesystem::path& path) {
                        showDraft(desk, printable((path / "").parent_path().filename().string()),
                                  workflow::filesAt(path), {.cable = label, .as = as});
                    }});
}

Sheet testFiles(Desk& desk) {
    std::vector<Row> kept;
    int waits = 0;
    for (const auto& file : record::filesOf(desk.job().store.log(), desk.jobId())) {
        waits += file.shelf == record::Shelf::Waiting ? 1 : 0;
        if (file.shelf >= record::Shelf::Job) {
            kept.push_back({file.name, file.cabinet});
        }
    }
    const bool hasMiswired =
        desk.job().store.cache().flags().counts(desk.jobId()).contains(record::Flag::Miswired);
    return {
        say("Test files"),
        {},
        {{say("Waiting files"), say("With no link yet: {}", waits), opens(waiting), waits > 0 ? "flag" : ""},
         {say("Miswired links"), {}, opens(miswirings), hasMiswired ? "fail" : ""},
         rowOfMany(say("Kept with the job or a cabinet"), std::move(kept))},
        {say("Attach files"), attaches({})}};
}

} // namespace ferrule::sheets
