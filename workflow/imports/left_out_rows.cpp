#include "workflow/imports/left_out_rows.h"

#include "core/text.h"

#include <unordered_set>

namespace ferrule::workflow {
namespace {

std::string nameOfSheet(const formats::Layout& layout) {
    return "sheet " + layout.sheet;
}

} // namespace

bool isLeftOut(const formats::Layout& sheet) {
    // A sheet of notes or of parts has one or two of a schedule's columns at most.
    constexpr int fewestFields = 4;
    return !sheet.skipped.empty() && sheet.skipped == sheet.header.trouble &&
           sheet.header.fieldCount() >= fewestFields;
}

std::vector<record::LeftOutRow> leftOutRowsOf(const formats::Schedule& schedule, Questions& questions) {
    std::vector<record::LeftOutRow> rows;
    for (const auto& row : schedule.leftOut) {
        auto& kept = rows.emplace_back(
            record::LeftOutRow{formats::placeOfRow(row.number, row.sheet), row.cable, {}, row.whyLeftOut});
        for (const auto& end : row.ends) {
            kept.ends.push_back({.hall = end.hall,
                                 .cabinet = end.cabinet,
                                 .device = end.device,
                                 .port = end.port,
                                 .slot = end.slot});
        }
    }
    for (const auto& layout : schedule.layouts) {
        if (isLeftOut(layout) && questions.askAboutSheet(layout)) {
            rows.push_back({.row = nameOfSheet(layout), .why = layout.skipped});
        }
    }
    return rows;
}

std::vector<record::LeftOutRow> stillLeftOut(std::vector<record::LeftOutRow> earlier,
                                             const record::Plan& added,
                                             const std::vector<formats::Layout>& sheets) {
    std::unordered_set<std::string> ports;
    std::unordered_set<std::string> labels;
    for (const auto& link : added) {
        for (const auto& cable : link.cables) {
            labels.insert(folded(cable.trunk.empty() ? cable.label : cable.trunk));
            for (const auto& end : cable.ends) {
                ports.insert(record::portLabel(end.place));
            }
        }
    }
    ports.erase("");
    std::erase_if(earlier, [&](const record::LeftOutRow& row) {
        if (row.ends.empty()) {
            return std::ranges::any_of(sheets, [&](const formats::Layout& it) {
                return it.skipped.empty() && nameOfSheet(it) == row.row;
            });
        }
        const auto isTaken = [&](const record::Place& it) { return ports.contains(record::portLabel(it)); };
        const bool hasBothPorts = std::ranges::none_of(
            row.ends, [](const record::Place& it) { return record::portLabel(it).empty(); });
        // For a row with ports, a matching cable ID is not enough, because two rows may have shared the ID.
        return std::ranges::all_of(row.ends, isTaken) ||
               (labels.contains(folded(row.cable)) &&
                (!hasBothPorts || std::ranges::any_of(row.ends, isTaken)));
    });
    return earlier;
}

} // namespace ferrule::workflow
