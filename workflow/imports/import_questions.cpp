#include "workflow/imports/import_questions.h"

#include "core/say.h"
#include "core/text.h"

#include <algorithm>

namespace ferrule::workflow {
namespace {

using formats::LeftOutCause;

constexpr std::string_view ofConnector = "connector:";
constexpr const char* missingEnd = "missing_end";
constexpr const char* changedCell = "changed_cell";
constexpr const char* badCell = "bad_cell";
constexpr const char* badShape = "bad_shape";
constexpr const char* bringIn = "bring_in";

std::string questionAbout(const formats::ScheduleRow& row) {
    switch (row.cause) {
    case LeftOutCause::UnknownConnector:
        return std::string(ofConnector) + formats::squeezed(row.unknownConnector);
    case LeftOutCause::MissingEnd: return missingEnd;
    case LeftOutCause::ChangedBySpreadsheet: return changedCell;
    case LeftOutCause::BadCell: return badCell;
    case LeftOutCause::RepeatedId: return question::repeatedId;
    case LeftOutCause::BadShape: break;
    }
    return badShape;
}

ImportQuestion aboutConnector(const std::string& id, const std::string& spelling) {
    ImportQuestion asked{id, say("The connector '{}' is not known", spelling)};
    for (const auto& [connector, name] : namesOf(Connector{})) {
        asked.choices.push_back({std::string(name), say("It is {}", displayName(connector))});
    }
    asked.choices.push_back({choice::noCables, say("These rows are no cables")});
    return asked;
}

/// Throws Failure if there is no question with this ID.
ImportQuestion questionWith(const std::string& id) {
    if (id.starts_with(ofConnector)) {
        return aboutConnector(id, id.substr(ofConnector.size()));
    }
    const ImportQuestion::Choice noCables{choice::noCables, say("These rows are no cables")};
    const std::vector<ImportQuestion> all{
        {question::bareLc,
         say("Is a plain LC or SC simplex or duplex?"),
         {{choice::duplex, say("Duplex: two ferrules")}, {"simplex", say("Simplex: one ferrule")}}},
        {question::repeatedId,
         say("A cable ID is used again"),
         {{choice::separate, say("They are other cables: name them after their ports")},
          {choice::trunk, say("They are legs of one trunk")},
          noCables}},
        {missingEnd,
         say("An end has no device"),
         {{bringIn, say("Bring them in with that end unplanned")}, noCables}},
        {changedCell,
         say("A spreadsheet has changed an ID or a port"),
         {{bringIn, say("Bring them in as they are written")}, noCables}},
        {badCell,
         say("A cell cannot be read"),
         {{bringIn, say("Bring them in with that cell empty")}, noCables}},
        {badShape, say("A row does not fit the header"), {noCables}},
        {question::unreadSheet, say("A sheet cannot be read"), {{choice::noCables, say("It has no cables")}}},
        {question::struckOut, say("Rows are struck out"), {{bringIn, say("Bring them in")}, noCables}}};
    const auto found = std::ranges::find(all, id, &ImportQuestion::id);
    if (found == all.end()) {
        throw Failure(say("an import has no question '{}'; its preview lists them", id));
    }
    return *found;
}

} // namespace

std::string ImportQuestion::answerText() const {
    const auto found = std::ranges::find(choices, answer, &Choice::id);
    return found == choices.end() ? "" : found->text;
}

std::string answerTo(const Answers& answers, const std::string& question) {
    const auto found = answers.find(question);
    return found == answers.end() ? "" : found->second;
}

void checkAnswers(const Answers& answers) {
    for (const auto& [id, answer] : answers) {
        const auto choices = questionWith(isName(id) ? id : "").choices;
        std::vector<std::string> names;
        std::ranges::transform(choices, std::back_inserter(names), &ImportQuestion::Choice::id);
        if (std::ranges::count(names, answer) == 0) {
            throw Failure(say("{}: '{}' is not one of {}", id, answer, joined(names, ", ")));
        }
    }
}

Answers lastingAnswers(const Answers& answers) {
    auto lasting = answers;
    std::erase_if(lasting, [](const auto& it) {
        return it.first != question::bareLc &&
               (!it.first.starts_with(ofConnector) || it.second == choice::noCables);
    });
    return lasting;
}

formats::RowChoices rowChoicesOf(const Answers& answers) {
    formats::RowChoices choices{.takesMissingEnds = answerTo(answers, missingEnd) == bringIn,
                                .takesChangedCells = answerTo(answers, changedCell) == bringIn,
                                .emptiesBadCells = answerTo(answers, badCell) == bringIn};
    for (const auto& [id, answer] : answers) {
        if (const auto connector = named<Connector>(answer); connector && id.starts_with(ofConnector)) {
            choices.connectors[formats::squeezed(id.substr(ofConnector.size()))] = *connector;
        }
    }
    return choices;
}

Questions::Questions(Answers answers) : answers_(std::move(answers)) {
    // An answer may leave no row to ask about, and the user must still be able to change it.
    for (const auto& entry : answers_) {
        if (entry.first != question::bareLc) {
            asked(entry.first);
        }
    }
}

ImportQuestion& Questions::asked(const std::string& id) {
    if (!asked_.contains(id)) {
        (asked_[id] = questionWith(id)).answer = answerTo(answers_, id);
    }
    return asked_.at(id);
}

void Questions::askAboutLeftOut(std::vector<formats::ScheduleRow>& leftOut) {
    for (const auto& row : leftOut) {
        auto& about = asked(questionAbout(row));
        if (row.cause == LeftOutCause::UnknownConnector && about.rows.empty()) {
            about.title = aboutConnector(about.id, row.unknownConnector).title;
        }
        about.rows.push_back({row.number, row.whyLeftOut, row.sheet});
        about.leavesRowsOut = about.answer != choice::noCables;
    }
    std::erase_if(leftOut,
                  [&](const formats::ScheduleRow& it) { return !asked(questionAbout(it)).leavesRowsOut; });
}

void Questions::askAboutStruckOut(std::vector<formats::ScheduleRow>& rows) {
    for (const auto& row : rows) {
        if (row.isStruckOut) {
            asked(question::struckOut)
                .rows.push_back({row.number, joined({row.cable, say("Struck out")}), row.sheet});
        }
    }
    if (answerTo(answers_, question::struckOut) == choice::noCables) {
        std::erase_if(rows, [](const formats::ScheduleRow& it) { return it.isStruckOut; });
    }
}

bool Questions::askAboutSheet(const formats::Layout& sheet) {
    auto& about = asked(question::unreadSheet);
    about.rows.push_back({sheet.header.row, sheet.skipped, sheet.sheet});
    about.leavesRowsOut = about.answer != choice::noCables;
    return about.leavesRowsOut;
}

void Questions::askAboutBareLc(const formats::ScheduleRow& row, bool isSettled) {
    auto& about = asked(question::bareLc);
    about.rows.push_back({row.number, joined({row.cable, say("Simplex or duplex is not said")}), row.sheet});
    about.mustBeAnswered = about.mustBeAnswered || !isSettled;
}

std::vector<ImportQuestion> Questions::all() const {
    std::vector<ImportQuestion> questions;
    std::ranges::transform(asked_, std::back_inserter(questions), [](const auto& it) { return it.second; });
    std::ranges::stable_sort(questions, std::greater{}, [](const ImportQuestion& it) {
        return std::tuple(it.leavesRowsOut, it.mustBeAnswered, it.rows.size());
    });
    return questions;
}

} // namespace ferrule::workflow
