#include "report/documents/documents.h"

#include "core/say.h"
#include "core/text.h"
#include "report/documents/certificate.h"
#include "report/documents/daily_report.h"
#include "report/documents/letterhead.h"
#include "workflow/present/wording.h"
#include "workflow/queries/label_match.h"
#include "workflow/queries/link_queries.h"

namespace ferrule::report {
namespace {

/// Keeps the letters of any script, and replaces what a USB stick's file system does not allow.
std::string fileNameOf(const std::string& kind, const std::string& subject, const char* ending) {
    constexpr std::size_t longest = 100;
    auto name = cutOnCharacter(printable(subject), longest);
    std::ranges::replace_if(
        name, [](char it) { return std::string_view("/\\:*?\"<>|\n\t").find(it) != std::string_view::npos; },
        '_');
    // Two labels that differ only in what was lost must not share a file.
    const auto suffix = name == subject ? "" : " " + record::sha256(subject).substr(0, 6);
    return kind + " " + name + suffix + ending;
}

/// Outside a package, a file's place only says whether this store has it.
PlaceFile placeInStore(const workflow::OpenJob& open) {
    return
        [&open, known = std::map<std::string, bool>()](const std::string& hash, const std::string&) mutable {
            const auto [entry, isNew] = known.try_emplace(hash);
            if (isNew) {
                entry->second = static_cast<bool>(workflow::readEvidence(open, hash));
            }
            return entry->second ? hash : std::string();
        };
}

record::CableRecord cableToCertify(const workflow::OpenJob& open, const std::string& label) {
    auto match = workflow::matchLabel(open, label);
    if (!match || !match->cable.whole.isCounted()) {
        throw Failure(say("job {} has no cable '{}'", open.job.name, label));
    }
    return std::move(match->cable);
}

} // namespace

record::Area cabinetOfCable(const workflow::OpenJob& open, const std::string& label) {
    const auto place = cableToCertify(open, label).cable().ends.front().place;
    return {place.hall, place.cabinet};
}

DocumentFile certificateOf(const workflow::OpenJob& open, const std::string& label) {
    DocumentFile file;
    open.readConsistently([&] {
        const auto cable = cableToCertify(open, label);
        const Untranslated sameEverywhere;
        Handover handover(open, {}, placeInStore(open), {});
        const auto& whole = cable.whole;
        file = {fileNameOf("Certificate", whole.link.label, ".pdf"),
                certificatePdf(handover.viewOf(whole), letterheadOf(open))};
    });
    return file;
}

DocumentFile cabinetCertificatesOf(const workflow::OpenJob& open, const record::Area& cabinet,
                                   const std::function<void(std::int64_t)>& onProgress) {
    if (cabinet.cabinet.empty()) {
        throw Failure(say("name the cabinet whose certificates you want"));
    }
    DocumentFile file;
    open.readConsistently([&] {
        const Untranslated sameEverywhere;
        Handover handover(open, cabinet, placeInStore(open), {});
        file = {fileNameOf("Certificates", joined({cabinet.hall, cabinet.cabinet}, " "), ".pdf"),
                cabinetCertificatesPdf(handover, cabinet, letterheadOf(open), onProgress)};
    });
    return file;
}

DocumentFile dailyReportOf(const workflow::OpenJob& open, ReportFormat format, std::optional<Day> day) {
    const Untranslated sameEverywhere;
    return dailyReportOf(open, format, workflow::dailyWorkOf(open, day));
}

DocumentFile dailyReportOf(const workflow::OpenJob& open, ReportFormat format,
                           const workflow::DailyWork& work) {
    const Untranslated sameEverywhere;
    const auto letterhead = letterheadOf(open);
    const auto day = isoDay(work.pace.day);
    if (format == ReportFormat::Pdf) {
        return {fileNameOf("Daily report", day, ".pdf"),
                dailyReportPdf(work, letterhead, markOf(open.job, false))};
    }
    return {fileNameOf("Daily report", day, ".xlsx"),
            dailyReportXlsx(work, letterhead, markOf(open.job, false))};
}

} // namespace ferrule::report
