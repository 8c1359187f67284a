#include "workflow/imports/table_files.h"

#include "core/json.h"
#include "core/retell.h"
#include "core/say.h"
#include "record/codec/stored_json.h"
#include "record/store/store.h"
#include "workflow/outdated.h"

namespace ferrule::workflow {
namespace {

constexpr const char* mappingsValueName = "column_mappings";

std::map<std::string, formats::Mapping> keptMappings(record::Store& store) {
    try {
        return Json::parse(store.database().localValue(mappingsValueName).value_or("{}"));
    } catch (const Json::exception&) {
        return {}; // Kept mappings are only a convenience.
    }
}

std::string whyUnusable(const formats::TableNotes& notes) {
    if (!notes.trouble.empty()) {
        return notes.trouble;
    }
    return notes.problems.empty()
               ? say("no usable row")
               : say("no usable row; {}: {}", notes.problems.front().place(), notes.problems.front().message);
}

} // namespace

void checkBasis(const std::optional<std::string>& previewed, const std::string& now) {
    if (previewed && *previewed != now) {
        throw Outdated(
            say("the file, its options or the job have changed since the preview; look at it again"));
    }
}

UnusableTable::UnusableTable(const std::string& file, formats::TableNotes found)
    : Failure(file + ": " + whyUnusable(found)), notes(std::move(found)) {}

void retell(std::vector<formats::RowProblem>& problems) {
    for (auto& problem : problems) {
        problem.message = retold(problem.message);
    }
}

void retell(formats::TableNotes& notes) {
    retell(notes.problems);
    notes.trouble = retold(notes.trouble);
    for (auto& layout : notes.layouts) {
        layout.skipped = retold(layout.skipped);
        layout.header.trouble = retold(layout.header.trouble);
    }
}

formats::TableChoice withKeptMappings(record::Store& store, formats::TableChoice choice) {
    choice.remembered = keptMappings(store);
    return choice;
}

void keepMappings(record::Store& store, const std::vector<formats::Layout>& layouts) {
    const auto before = keptMappings(store);
    auto kept = before;
    for (const auto& layout : layouts) {
        if (layout.skipped.empty() && !layout.header.corrections.empty()) {
            kept[layout.header.signature] = layout.header.corrections;
        }
    }
    if (kept != before) {
        store.database().setLocalValue(mappingsValueName, textOf(Json(kept)));
    }
}

} // namespace ferrule::workflow
