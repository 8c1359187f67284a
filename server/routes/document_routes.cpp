#include "core/say.h"
#include "core/text.h"
#include "report/documents/documents.h"
#include "report/handover/package.h"
#include "report/labels/labels.h"
#include "server/downloads/zip_file.h"
#include "server/http/route.h"
#include "workflow/actions/sign_off.h"
#include "workflow/data_folder.h"
#include "workflow/present/schedule_export.h"
#include "workflow/queries/job_queries.h"
#include "workflow/queries/place_queries.h"

// The package and the other documents, as downloads.
namespace ferrule::server {
namespace {

using workflow::OpenJob;

/// A name that every file system takes, and that cannot lead out of its folder.
std::string asFileName(const std::string& title) {
    constexpr std::size_t longest = 120;
    auto name = cutOnCharacter(printable(title), longest);
    std::ranges::replace_if(
        name, [](char it) { return std::string_view(R"(/\:*?"<>|.)").find(it) != std::string_view::npos; },
        '-');
    return trimmed(name);
}

Reply asAttachment(std::string bytes, const std::string& name) {
    const std::map<std::string, std::string> types{
        {".pdf", "application/pdf"},
        {".zip", "application/zip"},
        {".csv", "text/csv; charset=utf-8"},
        {".xlsx", "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"}};
    std::string encoded;
    for (const unsigned char byte : name) {
        const bool isPlain = byte == '.' || (byte < 128 && std::isalnum(byte) != 0);
        encoded += isPlain ? std::string(1, static_cast<char>(byte)) : fmt::format("%{:02X}", byte);
    }
    Reply reply(std::move(bytes), types.at(name.substr(name.rfind('.'))));
    reply.headers["Content-Disposition"] = "attachment; filename*=UTF-8''" + encoded;
    return reply;
}

Reply madeAtOnce(const Call& call, const std::function<report::DocumentFile(const OpenJob&)>& make) {
    report::DocumentFile made;
    call.read([&](const OpenJob& open) {
        made = make(open);
        return Json();
    });
    return asAttachment(std::move(made.bytes), made.name);
}

Reply certificate(Call& call) {
    return madeAtOnce(call, [&](const OpenJob& open) {
        return report::certificateOf(open, cableNamed(open, call.text("label")).cable().label);
    });
}

Reply dailyReport(Call& call) {
    const auto day = dayIn(call.text("day"));
    if (call.given("day") && !day) {
        throw Failure(say("the day must be a date such as 2027-03-31"));
    }
    const auto format =
        call.text("format") == "xlsx" ? report::ReportFormat::Xlsx : report::ReportFormat::Pdf;
    return madeAtOnce(call, [&](const OpenJob& open) { return report::dailyReportOf(open, format, day); });
}

Reply labelSheets(Call& call) {
    return madeAtOnce(call, [&](const OpenJob& open) {
        const auto paper =
            open.policy().details.paper == record::Paper::A4 ? report::Paper::A4 : report::Paper::Letter;
        const auto labels = report::labelsIn(open, {call.text("hall"), call.text("cabinet")});
        return report::DocumentFile{
            asFileName(joined({"Labels", call.text("hall"), call.text("cabinet")}, " ")) + ".pdf",
            report::labelsAsPdf(labels, {.paper = paper})};
    });
}

Reply scheduleFile(Call& call) {
    return madeAtOnce(call, [](const OpenJob& open) {
        return report::DocumentFile{asFileName(open.job.name + " schedule") + ".csv",
                                    workflow::exportSchedule(open)};
    });
}

/// Reports the links that are done as the first `part` of the whole work.
std::function<void(std::int64_t)> countingLinks(const OpenJob& open, const record::Area& area, double part,
                                                const Downloads::OnProgress& onProgress) {
    // Only the whole job's links are counted in advance. Most links of an area have one end in it, or two.
    const auto expected =
        area == record::Area{} ? workflow::totalsOf(open).links : workflow::progressIn(open, area).plugs();
    return [&onProgress, expected, part](std::int64_t links) {
        const auto share =
            static_cast<double>(links) / static_cast<double>(std::max({expected, links, std::int64_t{1}}));
        onProgress(part * share, say("Links written: {}", links));
    };
}

void readForDownload(Site& site, Download& download, const std::function<void(const OpenJob&)>& action) {
    site.archive().read([&](record::Store& store) {
        const OpenJob open{store, workflow::jobWithId(store, download.job).value()};
        download.events = workflow::totalsOf(open).events;
        action(open);
    });
}

Downloads::Maker packageMaker(Site& site, const report::PackageRequest& asked) {
    return [&site, asked](Download& download, const Downloads::OnProgress& onProgress) {
        constexpr double writingPart = 0.7;
        auto request = asked;
        request.out = download.folder->path() / "package";
        report::WrittenPackage written;
        std::string name;
        readForDownload(site, download, [&](const OpenJob& open) {
            request.onProgress = countingLinks(open, request.area, writingPart, onProgress);
            written = report::writePackage(open, request);
            name = asFileName(joined({open.job.name, request.area.hall, request.area.cabinet}, " ")) +
                   (written.standing.isDraft() ? " DRAFT"
                                               : fmt::format(" L{} final", written.standing.targetLevel));
        });
        zipFolder(request.out, name, download.file(), [&](double share) {
            onProgress(writingPart + (1 - writingPart) * share, say("Packing the files"));
        });
        std::filesystem::remove_all(request.out);
        download.fileName = name + ".zip";
        download.isDraft = written.standing.isDraft();
        download.text = written.standing.text();
    };
}

Downloads::Maker certificatesMaker(Site& site, const record::Area& cabinet) {
    return [&site, cabinet](Download& download, const Downloads::OnProgress& onProgress) {
        readForDownload(site, download, [&](const OpenJob& open) {
            const auto made =
                report::cabinetCertificatesOf(open, cabinet, countingLinks(open, cabinet, 1, onProgress));
            writeFile(download.file(), made.bytes);
            download.fileName = made.name;
            download.text.clear();
        });
    };
}

Json downloadJson(const Download& download, std::int64_t eventsNow) {
    const bool isReady = download.state == Download::State::Ready;
    return {{"id", download.id},
            {"what", download.what},
            {"hall", orNull(download.hall)},
            {"cabinet", orNull(download.cabinet)},
            {"title", joined({download.what == "package" ? say("Package") : say("Certificates"),
                              workflow::words::areaNameOf({download.hall, download.cabinet})})},
            {"by", download.by},
            {"time", isoTime(download.askedMs)},
            {"state", download.state},
            {"share", download.share},
            {"text", orNull(download.text)},
            {"name", orNull(download.fileName)},
            {"bytes", isReady ? Json(download.bytes) : Json()},
            {"draft", download.isDraft},
            {"outdated", isReady && download.events != eventsNow},
            {"url", isReady ? Json("/api/v1/jobs/" + download.job + "/downloads/" + download.id) : Json()}};
}

Reply listDownloads(Call& call) {
    const auto downloads = call.site.downloads().of(call.job());
    return call.read([&](const OpenJob& open) {
        const auto events = workflow::totalsOf(open).events;
        auto listed = Json::array();
        for (const auto& download : downloads) {
            listed.push_back(downloadJson(download, events));
        }
        return Json{{"downloads", listed}};
    });
}

Reply startDownload(Call& call) {
    const record::Area area{call.text("hall"), call.text("cabinet")};
    const bool isPackage = call.text("what") == "package";
    if (!isPackage && area.cabinet.empty()) {
        throw Failure(say("certificates come as one PDF for each cabinet, so name the cabinet"));
    }
    call.read([&](const OpenJob& open) {
        if (workflow::progressIn(open, area).plugs() == 0) {
            throw Failure(say("the plan has no plug in: {}", workflow::words::areaNameOf(area)));
        }
        return Json();
    });
    const report::PackageRequest request{.area = area,
                                         .allCertificates = call.text("certificates") == "links",
                                         .returnSheet = call.fields.value("returns", false),
                                         .cabinetCertificates = call.text("certificates") == "cabinets"};
    const Download asked{.job = call.job(),
                         .what = call.text("what"),
                         .hall = area.hall,
                         .cabinet = area.cabinet,
                         .by = call.account.name};
    const auto maker = isPackage ? packageMaker(call.site, request) : certificatesMaker(call.site, area);
    return downloadJson(call.site.downloads().start(asked, maker), 0);
}

Download downloadNamed(const Call& call) {
    const auto downloads = call.site.downloads().of(call.job());
    const auto found = std::ranges::find(downloads, call.text("download"), &Download::id);
    if (found == downloads.end()) {
        throw Refusal(Refusal::NotFound, say("that download is gone; make it again"));
    }
    return *found;
}

Reply fetchDownload(Call& call) {
    const auto download = downloadNamed(call);
    if (download.state != Download::State::Ready) {
        throw Refusal(Refusal::Conflict, say("that download is not ready"));
    }
    call.site.archive().checkBucket(); // Once the file has begun, no refusal can be sent.
    auto reply = asAttachment({}, download.fileName);
    reply.file = Reply::File{static_cast<std::size_t>(download.bytes),
                             [&downloads = call.site.downloads(), download](std::int64_t offset) {
                                 return downloads.partOf(download, offset);
                             }};
    return reply;
}

Reply removeDownload(Call& call) {
    const auto download = downloadNamed(call);
    if (download.by != call.account.name && call.account.roleIn(call.job()) < Role::Lead) {
        throw Refusal(Refusal::Forbidden, say("only a crew lead can remove another's download"));
    }
    call.site.downloads().remove(download);
    return listDownloads(call);
}

} // namespace

Routes documentRoutes() {
    const Field hall{"hall", "string", "Default: all"};
    const Field cabinet{"cabinet", "string", "Default: all"};
    const auto* listed = "downloads: each with id, what, hall, cabinet, title, by, time, state (waiting, "
                         "making, ready or failed), share, "
                         "text, name, bytes, draft, url, and outdated: whether the job has changed since";
    return {{"GET",
             "/api/v1/jobs/{job}/certificate",
             Access::Viewer,
             certificate,
             "One link's certificate",
             "A PDF",
             {{"label", "string", "Of one of its cables", true}}},
            {"GET",
             "/api/v1/jobs/{job}/daily-report",
             Access::Viewer,
             dailyReport,
             "The daily report",
             "A PDF or a workbook",
             {{"day", "string", "Default: today at the site"},
              {"format", "string", "Default: pdf", false, {"pdf", "xlsx"}}}},
            {"GET",
             "/api/v1/jobs/{job}/labels",
             Access::Viewer,
             labelSheets,
             "Sheets of cable labels",
             "A PDF",
             {hall, cabinet}},
            {"GET", "/api/v1/jobs/{job}/schedule", Access::Viewer, scheduleFile, "The plan as a schedule",
             "A CSV file"},
            {"POST",
             "/api/v1/jobs/{job}/downloads",
             Access::Viewer,
             startDownload,
             "Start to make a package, or a cabinet's certificates, in the background",
             "The download, as in the list",
             {{"what", "string", "", true, {"package", "certificates"}},
              hall,
              cabinet,
              {"certificates",
               "string",
               "In a package: a PDF for each cabinet or each link. Default: none",
               false,
               {"none", "cabinets", "links"}},
              {"returns", "boolean", "In a package: the sheet of rejected parts"}}},
            {"GET", "/api/v1/jobs/{job}/downloads", Access::Viewer, listDownloads,
             "The job's downloads, the latest first", listed},
            {"GET", "/api/v1/jobs/{job}/downloads/{download}", Access::Viewer, fetchDownload,
             "Fetch one that is ready", "A zip file or a PDF"},
            {"DELETE", "/api/v1/jobs/{job}/downloads/{download}", Access::Viewer, removeDownload,
             "Cancel or remove a download that one has asked for", listed}};
}

} // namespace ferrule::server
