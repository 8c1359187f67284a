#include "app/dialogs/pieces.h"
#include "app/dialogs/tested_link.h"
#include "record/rules/link_limits.h"
#include "workflow/actions/settings.h"
#include "workflow/actions/test_work.h"

// The test step: what a link still needs, and readings typed in.
namespace ferrule::dialogs {
namespace {

using record::Reading;
using record::Test;

workflow::SavedTest save(Session& session, const std::string& label, Test test,
                         std::vector<Reading> readings) {
    const TestedLink tested(session, label);
    record::Measurement measurement{
        .test = test, .cords = session.view().bookmark.cords, .readings = std::move(readings)};
    if (test == Test::Loss) {
        measurement.wavelengthNm = tested.setup.wavelengthNm;
        measurement.reference = tested.setup.reference;
        measurement.fromEnd = tested.fromEnd();
    }
    return workflow::recordTest(session.job(), label, std::move(measurement), session.view().person);
}

Dialog continuity(Session& session, const std::string& label, const Picks& dark) {
    Dialog dialog{say("Continuity"), say("Tap any fiber that is dark.")};
    auto& tiles = dialog.body.emplace<FiberReadings>().fibers;
    std::vector<Reading> readings;
    const TestedLink tested(session, label);
    for (const int position : tested.path.positions) {
        const auto key = std::to_string(position);
        const bool isDark = dark->contains(key);
        tiles.push_back(
            {position, isDark ? say("dark") : "", isDark ? Mark::Fail : Mark::None, ticks(dark, key)});
        readings.push_back({position, !isDark});
    }
    dialog.main = {dark->empty() ? say("All lit") : say("Save: {} dark", dark->size()),
                   thenBack([=](Session& it) { save(it, label, Test::Continuity, readings); })};
    return dialog;
}

std::string marginOf(double lossDb, double budgetDb) {
    return lossDb <= budgetDb ? say("margin {:.2f} dB", budgetDb - lossDb)
                              : say("{:.2f} dB over", lossDb - budgetDb);
}

/// Asks for one fiber's reading and saves it at once, then moves on to the next fiber that has none.
Dialog fiberValue(Session& session, const std::string& label, Test test, int position) {
    const TestedLink tested(session, label);
    const double budget = record::LinkLimits(tested.whole.link, session.view().policy.links).lossDb;
    const auto take = [=](Session& it, const std::string& text) {
        Reading reading{position};
        if (test == Test::Loss) {
            reading.lossDb = workflow::numberIn(text, -99, 99, say("loss"));
        } else {
            reading.arrivesAt = workflow::wholeNumberIn(text, 0, 32, say("position"));
        }
        const auto missing = save(it, label, test, {reading}).result.missing;
        if (const auto next = std::ranges::upper_bound(missing, position); next != missing.end()) {
            it.stack().tell(reading.lossDb ? say("Fiber {}: {:.2f} dB, {}", position, *reading.lossDb,
                                                 marginOf(*reading.lossDb, budget))
                                           : say("Fiber {} arrives at {}", position, *reading.arrivesAt));
            opens(fiberValue, label, test, *next)(it);
        }
    };
    if (test == Test::Loss) {
        return keyed(say("Loss of fiber {} in dB", position),
                     say("Budget {}", words::limitsOf(test, tested.whole.link, session.view().policy.links)),
                     take);
    }
    return keyed(tested.path.isBreakout() ? say("Fiber {} arrives at leg", position)
                                          : say("Fiber {} arrives at", position),
                 say("Enter 0 for no light."), take);
}

Dialog lossSetup(Session& session, const std::string& label) {
    const TestedLink tested(session, label);
    const auto* from = tested.isLitFromFarEnd() ? tested.path.last.front() : tested.path.first;
    return {say("How loss is measured"),
            joined(session.view().bookmark.cords),
            {{say("Wavelength"), say("{} nm", tested.wavelengthNm()),
              shows(oneOf(say("Wavelength in nm"), {"850", "1300", "1310", "1550"},
                          [](Session& it, const std::string& text) {
                              it.testSetup().wavelengthNm = std::stoi(text);
                          }))},
             {say("Reference"), tested.setup.reference,
              shows(oneOf(say("Reference"), {"one-cord", "two-cord", "three-cord"},
                          [](Session& it, const std::string& text) { it.testSetup().reference = text; }))},
             {say("Light goes in at"), joined({from->name, words::portOf(from->place)}),
              [](Session& it) { it.testSetup().fromFarEnd = !it.testSetup().fromFarEnd; }}}};
}

Dialog fibers(Session& session, const std::string& label, Test test) {
    const TestedLink tested(session, label);
    const auto result = tested.resultOf(test);
    Dialog dialog{words::of(test), tested.wordsOn(test)};
    auto& tiles = dialog.body.emplace<FiberReadings>().fibers;
    for (const int position : tested.path.positions) {
        tiles.emplace_back(tileOf(result, position)).action = opens(fiberValue, label, test, position);
    }
    dialog.main = result.missing.empty() ? Button{say("Done"), goBack}
                                         : Button{say("Fiber {}", result.missing.front()),
                                                  opens(fiberValue, label, test, result.missing.front())};
    if (test == Test::Loss) {
        dialog.title = say("Loss at {} nm, {}", tested.wavelengthNm(), tested.setup.reference);
        dialog.other = {say("Setup"), opens(lossSetup, label)};
        dialog.showsDevices = true;
        if (!session.shift().peripherals().all(drivers::Role::Meter).empty()) {
            dialog.main = {say("Use the meter"), measures(label)};
        }
    } else if (!tested.path.isBreakout()) {
        const bool isDuplexLink = isDuplex(tested.path.first->type.connector);
        const std::map<char, std::string> duplexNames{{'A', say("A to A")}, {'B', say("A to B")}};
        Dialog types{say("The tester shows")};
        for (const char type : isDuplexLink ? std::string("BA") : std::string("ABC")) {
            const auto map = tested.path.mapOfType(type);
            types.rows.push_back(
                {isDuplexLink ? duplexNames.at(type) : say("Type {}", type),
                 say("Fiber {} arrives at {}", map.begin()->first, map.begin()->second),
                 thenBack([=](Session& it) { save(it, label, test, workflow::readingsOf(map)); })});
        }
        dialog.other = {say("By type"), shows(types)};
    }
    return dialog;
}

Dialog limits(Session& session, const std::string& label) {
    const auto link = TestedLink(session, label).whole.link;
    Dialog dialog{say("Limits of {}", link.label)};
    for (const auto test : {Test::Polarity, Test::Loss, Test::Otdr, Test::Counters}) {
        for (const auto& limit :
             workflow::splitAt(words::limitsOf(test, link, session.view().policy.links), ';')) {
            if (!limit.empty()) {
                dialog.rows.push_back({words::of(test), limit});
            }
        }
    }
    return dialog;
}

Action entryOf(const std::string& label, Test test) {
    if (test == Test::Continuity) {
        return [label](Session& session) {
            const auto dark = newPicks();
            for (const int position : TestedLink(session, label).resultOf(Test::Continuity).failing) {
                dark->insert(std::to_string(position));
            }
            opens(continuity, label, dark)(session);
        };
    }
    if (test == Test::Otdr || test == Test::Counters) {
        return opens(test == Test::Otdr ? traces : counters, label);
    }
    return isReadPerFiber(test) ? opens(fibers, label, test) : attaches(label, test);
}

} // namespace

Dialog tests(Session& session, const std::string& label) {
    const TestedLink tested(session, label);
    const auto& whole = tested.whole;
    const auto lacks = record::lacksOf(whole.link, whole.state, session.view().policy.links);
    Dialog dialog{say("Tests of {}", whole.link.label), words::ofLevel(whole.state.level)};
    for (const auto& entry : namesOf(Test{})) {
        const auto test = entry.first;
        const auto lack = std::ranges::find_if(lacks, [&](const record::Lack& it) {
            return it.kind == record::Lack::Kind::Testing && it.test == test;
        });
        const bool isOffered = test == Test::Loss && record::hasEndfaces(whole.link);
        if (lack == lacks.end() && !whole.state.tests.contains(test) && !isOffered) {
            continue;
        }
        dialog.rows.push_back(
            {lack == lacks.end() ? words::of(test) : say("{}, for L{}", words::of(test), lack->level),
             tested.wordsOn(test), entryOf(label, test), markOf(tested.resultOf(test).outcome)});
    }
    dialog.rows.push_back({say("Attach a file"), say("From a USB stick"), attaches(label)});
    dialog.rows.push_back({say("This link"), {}, opens(link, label)});
    dialog.rows.push_back({say("Its limits"), say("Which apply, and why"), opens(limits, label)});
    return dialog;
}

} // namespace ferrule::dialogs
