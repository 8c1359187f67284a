#include "app/cli/commands.h"
#include "app/cli/job_access.h"
#include "app/cli/table_output.h"
#include "core/json.h"
#include "core/say.h"
#include "formats/instruments/fabric_table.h"
#include "formats/instruments/instrument_file.h"
#include "formats/instruments/sor.h"
#include "formats/table/table_header.h"
#include "imaging/codecs/picture.h"
#include "platform/files.h"
#include "report/draw/trace_plot.h"
#include "workflow/imports/attaching.h"
#include "workflow/imports/file_results.h"
#include "workflow/present/instrument_json.h"
#include "workflow/present/wording_of_files.h"

#include <fmt/core.h>

namespace ferrule::cli {
namespace {

struct ReadOptions : CommonOptions {
    std::vector<std::string> files;
    std::string plotFolder;
    formats::TableChoice table;
};

std::string textOf(const Json& value) {
    if (value.is_number_float()) {
        return fmt::format("{:.7g}", value.get<double>());
    }
    if (value.is_string()) {
        return value.get<std::string>();
    }
    if (!value.is_structured()) {
        return value.is_null() ? "-" : value.dump();
    }
    std::vector<std::string> parts;
    for (const auto& entry : value.items()) {
        if (value.is_array()) {
            parts.push_back(textOf(entry.value()));
        } else if (!entry.value().empty() && entry.value() != false) {
            parts.push_back(entry.key() + " " + textOf(entry.value()));
        }
    }
    return joined(parts, ", ");
}

void printFields(const Json& fields) {
    for (const auto& entry : fields.items()) {
        const auto& value = entry.value();
        if (value.is_array() && !value.empty() && value.front().is_object()) {
            printLine("  " + entry.key() + ":");
            for (const auto& row : value) {
                printLine("    " + textOf(row));
            }
        } else if (!value.empty()) {
            printLine("  " + entry.key() + ": " + textOf(value));
        }
    }
}

void readOne(const ReadOptions& options, const std::string& file) {
    const auto content =
        formats::readInstrumentFile(readFile(file, formats::largestAttachment).orThrow(), options.table)
            .orThrow();
    const auto* notes = formats::notesOf(content);
    if (notes != nullptr && !notes->trouble.empty()) {
        throw Failure(notes->trouble);
    }
    auto line = workflow::instrumentFileJson(content);
    if (const auto* trace = std::get_if<formats::Trace>(&content);
        trace != nullptr && !options.plotFolder.empty()) {
        const auto plot = options.plotFolder / std::filesystem::path(file).filename().concat(".png");
        makeFolderDurably(options.plotFolder);
        writeFileDurably(plot,
                         imaging::encodePng(report::plotTrace(*trace, workflow::factsOf(*trace, 0, 0), {})));
        line["plot"] = plot.string();
    }
    if (!options.json) {
        printLine(file + ": " + workflow::kindOf(content));
        printFields(line);
    }
    if (notes != nullptr) {
        const auto* fabric = std::get_if<formats::FabricTable>(&content);
        const bool hasColumns = fabric == nullptr || !fabric->isListing;
        line["mapping"] = hasColumns ? printLayouts(options.json, notes->layouts) : Json::array();
        line["problems"] = printProblems(options.json, file, notes->problems);
    }
    if (options.json) {
        line.update({{"file", file}, {"kind", workflow::kindOf(content)}});
        printJson(line);
    }
}

Exit runRead(const ReadOptions& options) {
    auto status = Exit::Done;
    for (const auto& file : options.files) {
        try {
            readOne(options, file);
        } catch (const Failure& failure) {
            status = printUnreadable(file, causeOf(failure, file), options.json);
        }
    }
    return status;
}

} // namespace

void addReadCommand(Grammar& grammar) {
    auto [command, options] = grammar.add(
        "read", runRead, "Read an OTDR's trace, a loss table, or what a fabric tool or a switch prints",
        "trace.sor --plot plots");
    command.add_option("FILE", options.files, "Its kind is told from its content")->required();
    command.add_option("--plot", options.plotFolder, "Draw each trace there")->type_name("DIR");
    addTestTableOptions(command, options.table);
}

} // namespace ferrule::cli
