#include "app/dialogs/pieces.h"

#include "core/dates.h"
#include "record/rules/work_rules.h"

#include <fmt/chrono.h>

namespace ferrule::dialogs {
namespace {

/// The dialog closes before the answer is taken, so that the answer can open the next one.
Dialog promptDialog(const std::string& title, Prompt prompt) {
    prompt.onText = [then = std::move(prompt.onText)](Session& session, const std::string& text) {
        session.stack().back();
        then(session, text);
    };
    return {.title = title, .body = std::move(prompt)};
}

std::string keyOf(const record::EndSummary& line) {
    return line.cableKey + " " + line.end + " " + nameOf(line.side);
}

} // namespace

void goBack(Session& session) {
    session.stack().back();
}

Action shows(Dialog dialog) {
    return [kept = std::make_shared<const Dialog>(std::move(dialog))](Session& session) {
        session.stack().open([kept](Session&) { return *kept; });
    };
}

Action thenBack(Action action) {
    return [action = std::move(action)](Session& session) {
        session.stack().back();
        action(session);
    };
}

Action inLoop(std::function<void(workflow::Station&)> step) {
    return [step = std::move(step)](Session& session) {
        session.stack().close();
        step(session.station());
    };
}

Dialog typed(const std::string& title, Answer then) {
    return promptDialog(title, {.keys = Prompt::Keys::Letters, .onText = std::move(then)});
}

Dialog typedAddress(const std::string& title, Answer then) {
    return promptDialog(title, {.keys = Prompt::Keys::Address, .onText = std::move(then)});
}

Dialog scanned(const std::string& title, Answer then) {
    return promptDialog(title,
                        {.keys = Prompt::Keys::Letters, .onText = std::move(then), .asksForScan = true});
}

Dialog keyed(const std::string& title, const std::string& hint, Answer then) {
    auto dialog = promptDialog(title, {.keys = Prompt::Keys::Digits, .onText = std::move(then)});
    dialog.hint = hint;
    return dialog;
}

Dialog pinOf(const std::string& name, Answer then) {
    return promptDialog(say("PIN of {}", name),
                        {.keys = Prompt::Keys::Digits, .onText = std::move(then), .isSecret = true});
}

Dialog oneOf(const std::string& title, const Texts& choices, const Answer& then) {
    Dialog dialog{title};
    for (const auto& choice : choices) {
        dialog.rows.push_back({choice, {}, thenBack([=](Session& session) { then(session, choice); })});
    }
    return dialog;
}

Dialog phrased(const std::string& title, const Texts& phrases, const Answer& then) {
    auto dialog = oneOf(title, phrases, then);
    for (auto& row : dialog.rows) {
        row.title = translated(row.title.c_str());
    }
    dialog.rows.push_back({say("Type it…"), {}, thenBack(shows(typed(title, then)))});
    return dialog;
}

Texts namesOfCrew(const Session& session) {
    Texts names;
    std::ranges::transform(workflow::activePeople(session.job()), std::back_inserter(names),
                           &record::Admission::name);
    return names;
}

Dialog reworkOwners(const Session& session, const Answer& then) {
    auto dialog = oneOf(say("Who does the rework?"), namesOfCrew(session), then);
    dialog.rows.insert(dialog.rows.begin(),
                       {say("Anybody"), {}, thenBack([then](Session& it) { then(it, {}); })});
    return dialog;
}

Row tile(const char* icon, const std::string& title, Action action, const std::string& detail) {
    return {.title = title, .detail = detail, .action = std::move(action), .icon = icon};
}

Row countingTile(const char* icon, const std::string& title, Action action, std::size_t waiting) {
    auto row = tile(icon, title, std::move(action));
    if (waiting > 0) {
        row.detail = say("Waiting: {}", waiting);
        row.mark = Mark::Flag;
    }
    return row;
}

Action onlyIf(bool applies, Action action) {
    return applies ? std::move(action) : nullptr;
}

Row progressRow(const std::string& title, std::int64_t done, std::int64_t plugs, Action action) {
    return {title, say("{} of {} done", done, plugs), std::move(action),
            done == plugs ? Mark::Pass : Mark::Todo,
            static_cast<double>(done) / static_cast<double>(std::max<std::int64_t>(plugs, 1))};
}

std::string dayAndTime(std::int64_t unixMs) {
    // Translators: %b is a month's name in English. Write the date in numbers, such as %d/%m.
    return say("{:%b %d, %H:%M}", fmt::localtime(secondsOf(unixMs)));
}

std::string whenAndWho(const std::optional<std::string>& person, std::int64_t unixMs) {
    return joined({person.value_or(""), dayAndTime(unixMs)});
}

workflow::FaceChoice faceOf(const record::EndSummary& line) {
    return {line.label, line.end, line.side};
}

Action opensFace(const workflow::FaceChoice& face) {
    return inLoop([face](workflow::Station& station) { station.open(face); });
}

std::string nameOfFace(const workflow::FaceChoice& face) {
    return face.side == record::Side::Port ? say("{} {}, port", face.label, face.end)
                                           : face.label + " " + face.end;
}

Row rowOf(const record::EndSummary& line) {
    const auto status = line.side == record::Side::Port ? line.port : line.plug;
    const auto name = nameOfFace(faceOf(line));
    const auto port = words::portOf(line.place);
    const auto owner = line.owner.value_or("");
    return {
        port.empty() ? name : port,
        joined({words::unitOf(line.place), port.empty() ? "" : name,
                line.concern == record::Concern::None ? words::of(status) : words::of(line.concern),
                line.owner && owner.empty() ? say("rework") : "", owner.empty() ? "" : say("for {}", owner),
                line.skipped.empty() ? "" : say("blocked: {}", translated(line.skipped.c_str()))}),
        opensFace(faceOf(line)), markOf(status)};
}

FiberReadings::Fiber tileOf(const record::TestResult& result, int position) {
    FiberReadings::Fiber tile{position};
    if (result.lossDb.contains(position)) {
        const double lossDb = result.lossDb.at(position);
        tile.reading = lossDb < record::mostLossDb ? say("{:.2f}", lossDb) : say("dark");
    } else if (result.arrivals.contains(position)) {
        tile.reading = say("to {}", result.arrivals.at(position));
    }
    if (std::ranges::count(result.missing, position) == 0) {
        tile.mark = std::ranges::count(result.failing, position) > 0 ? Mark::Fail : Mark::Pass;
    }
    return tile;
}

Action ticks(const Picks& picks, const std::string& key) {
    return [picks, key](Session&) {
        if (picks->erase(key) == 0) {
            picks->insert(key);
        }
    };
}

Row tickable(Row row, const Picks& picks, const std::string& key) {
    row.mark = picks->contains(key) ? Mark::Picked : Mark::Unpicked;
    row.action = ticks(picks, key);
    return row;
}

Dialog picker(const Batch& batch, const Picks& picks) {
    Dialog dialog{batch.title, batch.hint};
    std::set<std::string> all;
    std::vector<workflow::FaceChoice> picked;
    for (const auto& line : batch.lines) {
        dialog.rows.push_back(tickable(rowOf(line), picks, keyOf(line)));
        all.insert(keyOf(line));
        if (picks->contains(keyOf(line))) {
            picked.push_back(faceOf(line));
        }
    }
    if (all.empty()) {
        return dialog;
    }
    dialog.other = picked.size() == all.size() ? Button{say("None"), [picks](Session&) { picks->clear(); }}
                                               : Button{say("All"), [picks, all](Session&) { *picks = all; }};
    dialog.main.text = say("{} {}", batch.verb, picked.size());
    if (!picked.empty()) {
        dialog.main.action = [then = batch.then, picked](Session& session) { then(session, picked); };
    }
    return dialog;
}

} // namespace ferrule::dialogs
