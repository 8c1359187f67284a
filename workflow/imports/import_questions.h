#pragma once

#include "formats/plans/schedule.h"

/// What an import cannot tell from the file, put as questions that the user can answer in the preview. Rows
/// that are left out for one cause make one question.
namespace ferrule::workflow {

/// For each question's ID, the ID of the choice that was made.
using Answers = std::map<std::string, std::string>;

namespace question {
constexpr const char* bareLc = "lc";
constexpr const char* repeatedId = "repeated_id";
constexpr const char* struckOut = "struck_out";
constexpr const char* unreadSheet = "unread_sheet";
} // namespace question

namespace choice {
constexpr const char* duplex = "duplex";
constexpr const char* trunk = "trunk";
constexpr const char* separate = "separate";
constexpr const char* noCables = "no_cables";
} // namespace choice

struct ImportQuestion {
    struct Choice {
        std::string id;
        std::string text;
    };

    std::string id;
    std::string title;
    std::vector<Choice> choices;
    std::string answer; ///< The ID of a choice. Empty if none was made.
    /// The rows that it is about. Those that an answer has brought in are no longer known.
    std::vector<formats::RowProblem> rows;
    bool leavesRowsOut = false;  ///< As it is answered now, `rows` may be cables and will not be in the plan.
    bool mustBeAnswered = false; ///< The kiosk and the browser do not save until it is.

    /// The text of the choice that was made. Empty if none was.
    [[nodiscard]] std::string answerText() const;
};

[[nodiscard]] std::string answerTo(const Answers& answers, const std::string& question);

/// Throws Failure for an unknown question or choice.
void checkAnswers(const Answers& answers);

/// The answers that say what a spelling means, and so hold for the next issue of the schedule too.
[[nodiscard]] Answers lastingAnswers(const Answers& answers);

[[nodiscard]] formats::RowChoices rowChoicesOf(const Answers& answers);

/// Collects the questions while a schedule is turned into a plan.
class Questions {
public:
    explicit Questions(Answers answers);

    /// Takes the rows that are said to be no cables out of `leftOut`, so that they become no open items.
    void askAboutLeftOut(std::vector<formats::ScheduleRow>& leftOut);
    /// Takes the rows out if the answer is to leave them out.
    void askAboutStruckOut(std::vector<formats::ScheduleRow>& rows);
    /// Returns false if the sheet is said to hold no cables.
    bool askAboutSheet(const formats::Layout& sheet);
    /// `isSettled` says that the job already knows whether this row's plugs are duplex.
    void askAboutBareLc(const formats::ScheduleRow& row, bool isSettled);

    /// Those that leave rows out come first.
    [[nodiscard]] std::vector<ImportQuestion> all() const;

private:
    ImportQuestion& asked(const std::string& id);

    Answers answers_;
    std::map<std::string, ImportQuestion> asked_;
};

} // namespace ferrule::workflow
