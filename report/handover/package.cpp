#include "report/handover/package.h"

#include "core/dates.h"
#include "core/say.h"
#include "core/version.h"
#include "platform/clock.h"
#include "record/store/store.h"
#include "report/documents/certificate.h"
#include "report/documents/letterhead.h"
#include "report/documents/return_sheet.h"
#include "report/handover/handover_pages.h"
#include "report/handover/workbook.h"
#include "workflow/data_folder.h"
#include "workflow/queries/label_match.h"
#include "workflow/queries/place_queries.h"

#include <future>

namespace ferrule::report {
namespace {

constexpr const char* workbookFile = "handover.xlsx";

/// A PDF's path that is valid on every file system, and differs for every `key`.
std::string pdfPath(const char* folder, const std::string& title, const std::string& key) {
    constexpr std::size_t longest = 60;
    auto name = title.substr(0, longest);
    std::ranges::replace_if(
        name, [](unsigned char it) { return it > 127 || (std::isalnum(it) == 0 && it != '-'); }, '_');
    return fmt::format("{}/{}.{:.8}.pdf", folder, name, record::sha256(key));
}

std::set<std::string> linksNamed(const workflow::OpenJob& open, const std::vector<std::string>& labels) {
    std::set<std::string> keys;
    for (const auto& label : labels) {
        const auto match = workflow::matchLabel(open, label);
        if (!match) {
            throw Failure(say("job {} has no cable '{}'", open.job.name, label));
        }
        keys.insert(match->cable.whole.link.key);
    }
    return keys;
}

/// The workbook's sheets: the results, and then the tables from the most read to the least.
constexpr std::array sheetOrder{Table::Exceptions, Table::Signatures, Table::Acceptance, Table::Endpoints,
                                Table::Parts,      Table::Nics,       Table::About};
constexpr std::size_t resultsSheet = 0;

std::size_t sheetOf(Table table) {
    return 1 + (std::ranges::find(sheetOrder, table) - sheetOrder.begin());
}

std::vector<Sheet> packageSheets() {
    std::vector<Sheet> sheets{{"Results",
                               {"Link", "Result", "Level", "From port", "To port", "Loss margin (dB)",
                                "Signed", "Reason", "Resolution", "Hall"},
                               {24, 21, 9, 42, 42, 19, 10, 60, 30, 12}}};
    for (const auto table : sheetOrder) {
        const auto& layout = tableLayouts().at(static_cast<std::size_t>(table));
        sheets.push_back({layout.title, layout.columns});
    }
    sheets[sheetOf(Table::About)].widths = {36, 90};
    sheets[sheetOf(Table::Exceptions)].widths = {24, 30, 70, 40};
    return sheets;
}

/// The tables as CSV, JSON and a workbook. A second thread writes rows while the next ones are worked out.
class TableFiles {
public:
    TableFiles(PackageWriter& package, const Letterhead& letterhead)
        : package_(package), workbook_(package.placeFor(workbookFile), letterhead, packageSheets()) {
        std::filesystem::create_directory(package.placeFor("tables"));
        for (const auto& layout : tableLayouts()) {
            texts_.emplace_back(layout, [this](const std::string& path, std::string_view piece) {
                files_.try_emplace(path, package_.placeFor(path)).first->second.write(piece);
            });
        }
    }

    void add(Table table, const Row& row) {
        constexpr std::size_t batch = 1000;
        rows_.emplace_back(table, row);
        if (rows_.size() == batch) {
            startWriting(false);
        }
    }

    /// Call this after the last row. Packing the workbook takes seconds, during which the caller can go on.
    void startFinishing(const Handover& handover, const std::vector<LinkLine>& lines) {
        awaitWriting();
        addResults(handover, lines);
        startWriting(true);
    }

    void finish() {
        writing_.get();
        package_.added(workbookFile);
        std::ranges::for_each(texts_, &TableText::finish);
        for (auto& [path, file] : files_) {
            file.finish();
            package_.added(path);
        }
    }

private:
    void awaitWriting() {
        if (writing_.valid()) {
            writing_.get();
        }
    }

    void addResults(const Handover& handover, const std::vector<LinkLine>& lines) {
        std::vector<std::string> counts;
        for (const auto& tile : tilesOf(handover.counts)) {
            counts.push_back(tile.title + ": " + tile.figure);
        }
        const bool hasFailures = handover.counts.with(workflow::LinkVerdict::Fail) > 0;
        workbook_.addLetterhead(resultsSheet,
                                "Handover results · " + workflow::words::areaNameOf(handover.area),
                                {{handover.status(), statusOf(handover).tone},
                                 {joined(counts), hasFailures ? Tone::Fail : Tone::Plain}});
        for (const auto* line : worstFirst(lines)) {
            workbook_.add(resultsSheet,
                          {line->label, workflow::words::of(line->result.verdict), line->levelName(),
                           line->fromPort, line->toPort, line->marginDb ? Cell(*line->marginDb) : Cell(""),
                           line->result.isSigned ? "yes" : "no", line->result.why, line->resolution,
                           line->hall});
        }
    }

    void startWriting(bool isLast) {
        awaitWriting();
        writing_ = std::async(std::launch::async, [this, isLast, rows = std::exchange(rows_, {})] {
            for (const auto& it : rows) {
                texts_.at(static_cast<std::size_t>(it.first)).add(it.second);
                workbook_.add(sheetOf(it.first), it.second);
            }
            if (isLast) {
                workbook_.finish();
            }
        });
    }

    PackageWriter& package_;
    std::map<std::string, DurableFile> files_;
    std::vector<TableText> texts_;
    Workbook workbook_;
    std::vector<std::pair<Table, Row>> rows_;
    /// Declared last, so that the thread ends before the members that it uses are destroyed.
    std::future<void> writing_;
};

/// The open items for the manifest. Null for a whole job, as all of its open items follow from the package's
/// events.
Json statedItemsOf(const Handover& handover) {
    if (handover.area == record::Area{}) {
        return {};
    }
    auto items = Json::array();
    for (const auto& item : handover.check.openItems()) {
        items.push_back({{"what", item.what},
                         {"id", item.id},
                         {"cable", item.cable},
                         {"text", item.text},
                         {"link", item.link}});
    }
    return items;
}

void addCabinetCertificates(PackageWriter& package, HandoverPages& pages, Handover& handover,
                            const Letterhead& letterhead, const PackageRequest& request) {
    const auto stillWorking = [&](std::int64_t) {
        if (request.onProgress) {
            request.onProgress(handover.counts.links);
        }
    };
    for (const auto& it : workflow::progressBy(handover.open, record::ProgressBy::Cabinet, request.area)) {
        const auto& [hall, cabinet, device] = it.area;
        if (!cabinet.empty()) {
            const auto path =
                pdfPath("cabinets", joined({hall, cabinet}, "-"), joined({hall, cabinet}, "\n"));
            package.add(path, cabinetCertificatesPdf(handover, it.area, letterhead, stillWorking));
            pages.addCertificatesOf(it.area, path);
        }
    }
}

WrittenPackage fill(PackageWriter& package, const workflow::OpenJob& open, const PackageRequest& request) {
    const auto letterhead = letterheadOf(open);
    TableFiles tables(package, letterhead);
    auto returns = request.returnSheet ? std::make_unique<ReturnSheet>(open, letterhead) : nullptr;
    auto certified = linksNamed(open, request.certificates);
    std::vector<std::pair<std::string, std::string>> documents{{"summary.pdf", "Summary"}};
    Row acceptance;
    Handover handover(open, request.area, std::bind_front(&PackageWriter::addEvidence, &package),
                      [&](Table table, const Row& row) {
                          tables.add(table, row);
                          if (table == Table::Acceptance) {
                              acceptance = row;
                          }
                      });
    handover.withholdSharedFiles();
    HandoverPages pages(package, handover, letterhead);
    LinkSurvey survey;
    handover.run([&](const LinkView& link) {
        const auto& planned = link.whole.link;
        std::string certificate;
        if (certified.erase(planned.key) > 0 || (request.allCertificates && planned.planned)) {
            certificate = pdfPath("certificates", planned.label, planned.key);
            package.add(certificate, certificatePdf(link, letterhead));
        }
        if (returns) {
            returns->add(link);
        }
        const LinkLine line(link);
        if (planned.planned) {
            survey.add(link, line);
        }
        pages.add(link, line, std::exchange(acceptance, {}), certificate);
        if (request.onProgress) {
            request.onProgress(handover.counts.links);
        }
    });
    if (!certified.empty()) {
        throw Failure(say("a certificate was asked for a link that is not in the package's scope"));
    }
    tables.startFinishing(handover, survey.lines);
    const auto nowMs = unixMsNow();
    package.add(documents.front().first, summaryPdf(handover, survey, letterhead, nowMs));
    if (request.cabinetCertificates) {
        addCabinetCertificates(package, pages, handover, letterhead, request);
    }
    if (returns) {
        package.add(documents.emplace_back("returns.pdf", "Rejected parts").first, returns->finish());
    }
    pages.finish(survey, documents);
    const auto events = package.addEvents(open.job.id, std::bind_front(&Handover::shows, &handover));
    WrittenPackage written{.links = handover.counts.links,
                           .events = events,
                           .missingEvidence = handover.absent.size(),
                           .secondsOnEvidence = package.secondsOnEvidence(),
                           .standing = handover.standing()};
    tables.finish();
    written.files = package.finish({{"job", open.job.id},
                                    {"open_items", statedItemsOf(handover)},
                                    {"withheld_files", handover.withheldFiles},
                                    {"hall", request.area.hall},
                                    {"cabinet", request.area.cabinet},
                                    {"draft", handover.isDraft()},
                                    {"target_level", fmt::format("L{}", handover.policy.targetLevel)},
                                    {"written", isoTime(nowMs)},
                                    {"rules", record::rulesVersion},
                                    {"ferrule", version()}});
    return written;
}

} // namespace

WrittenPackage writePackage(const workflow::OpenJob& open, const PackageRequest& request) {
    const Untranslated sameEverywhere;
    PackageWriter package(request.out, open.store);
    WrittenPackage written;
    open.readConsistently([&] {
        written = fill(package, {open.store, workflow::jobWithId(open.store, open.job.id).value()}, request);
    });
    return written;
}

std::string describe(const WrittenPackage& written, const std::string& folder) {
    return say("{}: {} in {} files. {}", folder, sayCounted("{} link", "{} links", written.links),
               written.files, written.standing.text());
}

Json packageJson(const WrittenPackage& written, const std::string& folder) {
    const Untranslated sameEverywhere;
    return {{"folder", folder},
            {"draft", written.standing.isDraft()},
            {"status", written.standing.text()},
            {"target_level", fmt::format("L{}", written.standing.targetLevel)},
            {"links", written.links},
            {"events", written.events},
            {"files", written.files},
            {"missing_evidence", written.missingEvidence},
            {"evidence_seconds", written.secondsOnEvidence}};
}

} // namespace ferrule::report
