#include "app/cli/commands.h"
#include "app/cli/job_access.h"
#include "core/say.h"
#include "platform/files.h"
#include "report/documents/documents.h"
#include "sync/client.h"
#include "workflow/queries/place_queries.h"

namespace ferrule::cli {
namespace {

struct CertificateOptions : CommonOptions {
    std::string out;
    std::vector<std::string> cables;
    record::Area area;
    bool offline = false;
};

/// The cabinets to write, or those whose files the named cables need.
std::vector<record::Area> cabinetsFor(const CertificateOptions& options, const workflow::OpenJob& open) {
    std::vector<record::Area> cabinets;
    for (const auto& label : options.cables) {
        const auto cabinet = report::cabinetOfCable(open, label);
        if (std::ranges::count(cabinets, cabinet) == 0) {
            cabinets.push_back(cabinet);
        }
    }
    if (!options.cables.empty()) {
        return cabinets;
    }
    for (const auto& it : workflow::progressBy(open, record::ProgressBy::Cabinet, options.area)) {
        if (!it.area.cabinet.empty()) {
            cabinets.push_back(it.area);
        }
    }
    if (cabinets.empty()) {
        throw Failure("the plan has no such cabinet; name a cable, or see 'ferrule progress'");
    }
    return cabinets;
}

Exit runCertificate(const CertificateOptions& options) {
    const NamedJob job(options);
    const auto cabinets = cabinetsFor(options, job.open);
    const std::filesystem::path out(options.out);
    const bool isOneFile = lowerCase(out.extension().string()) == ".pdf";
    if (const auto count = options.cables.empty() ? cabinets.size() : options.cables.size();
        isOneFile && count > 1) {
        throw Failure(fmt::format("{}: that makes {} files, so name a folder", options.out, count));
    }
    for (const auto& area : options.cables.empty() ? std::vector{options.area} : cabinets) {
        if (const auto trouble = options.offline ? "" : sync::gatherFiles(*job.store, job.open.job.id, area);
            !trouble.empty()) {
            printMessage(trouble + "; the certificates have what this device has");
            break;
        }
    }
    if (!isOneFile) {
        makeFolderDurably(out);
    }
    const auto save = [&](const report::DocumentFile& file) {
        const std::string path = isOneFile ? out : out / file.name;
        writeFileDurably(path, file.bytes);
        if (options.json) {
            printJson({{"file", path}});
        } else {
            printLine(path);
        }
    };
    for (const auto& label : options.cables) {
        save(report::certificateOf(job.open, label));
    }
    if (options.cables.empty()) {
        for (const auto& cabinet : cabinets) {
            save(report::cabinetCertificatesOf(job.open, cabinet));
        }
    }
    return Exit::Done;
}

} // namespace

void addCertificateCommand(Grammar& grammar) {
    auto [command, options] = grammar.add("certificate", runCertificate,
                                          "Write the certificates of some links, or one PDF for each cabinet",
                                          "/media/stick --cabinet R12");
    command.add_option("OUT", options.out, "A folder, or one file that ends in .pdf")->required();
    addArea(command, options.area);
    command.add_option("CABLE", options.cables, "Only these cables' links, with a PDF for each")
        ->excludes("--hall", "--cabinet");
    command.add_flag("--offline", options.offline, "Do not sync first, nor fetch others' pictures");
}

} // namespace ferrule::cli
