#pragma once

#include "app/dialogs/dialogs.h"
#include "core/say.h"
#include "workflow/present/wording.h"

/// What dialogs are made of.
namespace ferrule::dialogs {

namespace words = workflow::words;

using Texts = std::vector<std::string>;

/// Opens `build(session, values...)`.
template <typename Build, typename... Values>
Action opens(Build build, const Values&... values) {
    return [=](Session& session) { session.stack().open([=](Session& it) { return build(it, values...); }); };
}

/// Opens a dialog that does not change.
[[nodiscard]] Action shows(Dialog dialog);
/// Closes the top dialog, and then runs `action`.
[[nodiscard]] Action thenBack(Action action);
/// Closes all dialogs and then runs `step`, so that the loop shows the result.
[[nodiscard]] Action inLoop(std::function<void(workflow::Station&)> step);

// Each of these questions closes when it is answered, and stays if the answer is refused.
[[nodiscard]] Dialog typed(const std::string& title, Answer then);
[[nodiscard]] Dialog typedAddress(const std::string& title, Answer then);
[[nodiscard]] Dialog scanned(const std::string& title, Answer then);
[[nodiscard]] Dialog keyed(const std::string& title, const std::string& hint, Answer then);
[[nodiscard]] Dialog pinOf(const std::string& name, Answer then);
[[nodiscard]] Dialog oneOf(const std::string& title, const Texts& choices, const Answer& then);
/// Lets the user pick one of the phrases or type their own words. Pass the phrases in English: they are shown
/// translated and recorded as they are, so that each reader gets their own language.
[[nodiscard]] Dialog phrased(const std::string& title, const Texts& phrases, const Answer& then);

[[nodiscard]] Texts namesOfCrew(const Session& session);
/// Asks who does some rework. The answer is empty if anybody may.
[[nodiscard]] Dialog reworkOwners(const Session& session, const Answer& then);

/// A tile of a menu. Without an action it is grayed.
[[nodiscard]] Row tile(const char* icon, const std::string& title, Action action,
                       const std::string& detail = {});
/// A tile with the number of things that wait behind it, flagged unless that is zero.
[[nodiscard]] Row countingTile(const char* icon, const std::string& title, Action action,
                               std::size_t waiting);
/// `action` if it applies, and else none, so that its row stays in its place.
[[nodiscard]] Action onlyIf(bool applies, Action action);
/// A row with a bar.
[[nodiscard]] Row progressRow(const std::string& title, std::int64_t done, std::int64_t plugs, Action action);

/// "Mar 01, 14:05"
[[nodiscard]] std::string dayAndTime(std::int64_t unixMs);
/// "Kim · Mar 01, 14:05"
[[nodiscard]] std::string whenAndWho(const std::optional<std::string>& person, std::int64_t unixMs);

/// Closes all dialogs, and opens the face in the loop.
[[nodiscard]] Action opensFace(const workflow::FaceChoice& face);
/// "M1 A", or "M1 A, port".
[[nodiscard]] std::string nameOfFace(const workflow::FaceChoice& face);
/// A row for one end. Tapping the row opens that face in the loop.
[[nodiscard]] Row rowOf(const record::EndSummary& line);
[[nodiscard]] workflow::FaceChoice faceOf(const record::EndSummary& line);

[[nodiscard]] FiberReadings::Fiber tileOf(const record::TestResult& result, int position);

/// What the user has ticked. It lives as long as its dialog is open.
using Picks = std::shared_ptr<std::set<std::string>>;
[[nodiscard]] inline Picks newPicks(std::set<std::string> keys = {}) {
    return std::make_shared<std::set<std::string>>(std::move(keys));
}
/// Ticks the key, or takes its tick away.
[[nodiscard]] Action ticks(const Picks& picks, const std::string& key);
[[nodiscard]] Row tickable(Row row, const Picks& picks, const std::string& key);

struct Batch {
    std::string title;
    std::string hint;
    std::string verb;
    std::vector<record::EndSummary> lines;
    std::function<void(Session&, const std::vector<workflow::FaceChoice>&)> then;
};
[[nodiscard]] Dialog picker(const Batch& batch, const Picks& picks);

} // namespace ferrule::dialogs
