#include "app/sheets/pieces.h"
#include "record/link_limits.h"
#include "workflow/settings.h"
#include "workflow/test_work.h"

// The test step: what a link still needs, and readings typed in.
namespace ferrule::sheets {
namespace {

using record::Reading;
using record::Test;

/// A link as its tests see it. The path points into the link, so it cannot be copied.
struct Tested {
    Tested(const Desk& desk, const std::string& label)
        : whole(workflow::cableToWorkOn(desk.job(), label).whole),
          path(whole.link, desk.view().policy.links) {}
    Tested(const Tested&) = delete;
    Tested& operator=(const Tested&) = delete;

    [[nodiscard]] record::TestResult resultOf(Test test) const {
        const auto found = whole.state.tests.find(test);
        return found == whole.state.tests.end() ? record::TestResult{.missing = path.positions}
                                                : found->second;
    }
    [[nodiscard]] std::string wordsOn(Test test) const {
        return whole.state.tests.contains(test) ? words::of(test, resultOf(test), path) : say("Not measured");
    }

    record::LinkRecord whole;
    record::FiberPath path;
};

workflow::SavedTest save(Desk& desk, const std::string& label, Test test, std::vector<Reading> readings) {
    const Tested tested(desk, label);
    record::Measurement measurement{
        .test = test, .cords = desk.view().position.cords, .readings = std::move(readings)};
    if (const auto& setup = desk.testSetup(); test == Test::Loss) {
        measurement.wavelengthNm = setup.wavelengthNm;
        measurement.reference = setup.reference;
        measurement.fromEnd =
            setup.fromFarEnd && !tested.path.isBreakout() ? tested.path.last.front()->key : "";
    }
    return workflow::recordTest(desk.job(), label, std::move(measurement), desk.view().person);
}

Sheet continuity(Desk& desk, const std::string& label, const Picks& dark) {
    Sheet sheet{
        .title = say("Continuity"), .hint = say("Tap any fiber that is dark."), .kind = Sheet::Kind::Tiles};
    std::vector<Reading> readings;
    const Tested tested(desk, label);
    for (const int position : tested.path.positions) {
        const auto key = std::to_string(position);
        const bool isDark = dark->contains(key);
        auto& tile = sheet.rows.emplace_back(tickable({key, isDark ? say("dark") : ""}, dark, key));
        tile.mark = isDark ? "fail" : "";
        readings.push_back({position, !isDark});
    }
    sheet.main = {dark->empty() ? say("All lit") : say("Save: {} dark", dark->size()),
                  thenBack([=](Desk& it) { save(it, label, Test::Continuity, readings); })};
    return sheet;
}

std::string marginOf(double lossDb, double budgetDb) {
    return lossDb <= budgetDb ? say("margin {:.2f} dB", budgetDb - lossDb)
                              : say("{:.2f} dB over", lossDb - budgetDb);
}

/// Each value is saved as it is entered. Then comes the next fiber that has none.
Sheet fiberValue(Desk& desk, const std::string& label, Test test, int position) {
    const Tested tested(desk, label);
    const double budget = record::LinkLimits(tested.whole.link, desk.view().policy.links).lossDb;
    const auto take = [=](Desk& it, const std::string& text) {
        Reading reading{position};
        if (test == Test::Loss) {
            reading.lossDb = workflow::numberIn(text, -99, 99, say("loss"));
        } else {
            reading.arrivesAt = workflow::wholeNumberIn(text, 0, 32, say("position"));
        }
        const auto missing = save(it, label, test, {reading}).result.missing;
        if (const auto next = std::ranges::upper_bound(missing, position); next != missing.end()) {
            it.tell(reading.lossDb ? say("Fiber {}: {:.2f} dB, {}", position, *reading.lossDb,
                                         marginOf(*reading.lossDb, budget))
                                   : say("Fiber {} arrives at {}", position, *reading.arrivesAt));
            opens(fiberValue, label, test, *next)(it);
        }
    };
    if (test == Test::Loss) {
        return keyed(say("Loss of fiber {} in dB", position),
                     say("Budget {}", words::limitsOf(test, tested.whole.link, desk.view().policy.links)),
                     take);
    }
    return keyed(tested.path.isBreakout() ? say("Fiber {} arrives at leg", position)
                                          : say("Fiber {} arrives at", position),
                 say("0 is nowhere."), take);
}

Sheet lossSetup(Desk& desk, const std::string& label) {
    const Tested tested(desk, label);
    const auto& setup = desk.testSetup();
    const auto* from =
        setup.fromFarEnd && !tested.path.isBreakout() ? tested.path.last.front() : tested.path.first;
    return {say("How loss is measured"),
            joined(desk.view().position.cords),
            {{say("Wavelength"),
              say("{} nm", setup.wavelengthNm.value_or(
                               workflow::wavelengthNmOf(tested.whole.link, desk.view().policy.links))),
              shows(oneOf(
                  say("Wavelength in nm"), {"850", "1300", "1310", "1550"},
                  [](Desk& it, const std::string& text) { it.testSetup().wavelengthNm = std::stoi(text); }))},
             {say("Reference"), setup.reference,
              shows(oneOf(say("Reference"), {"one-cord", "two-cord", "three-cord"},
                          [](Desk& it, const std::string& text) { it.testSetup().reference = text; }))},
             {say("Light goes in at"), joined({from->name, words::portOf(from->place)}),
              [](Desk& it) { it.testSetup().fromFarEnd = !it.testSetup().fromFarEnd; }}}};
}

Sheet fibers(Desk& desk, const std::string& label, Test test) {
    const Tested tested(desk, label);
    const auto result = tested.resultOf(test);
    Sheet sheet{.title = words::of(test), .hint = tested.wordsOn(test), .kind = Sheet::Kind::Tiles};
    for (const int position : tested.path.positions) {
        sheet.rows.emplace_back(tileOf(result, position)).action = opens(fiberValue, label, test, position);
    }
    sheet.main = result.missing.empty() ? Button{say("Done"), &Desk::back}
                                        : Button{say("Fiber {}", result.missing.front()),
                                                 opens(fiberValue, label, test, result.missing.front())};
    if (test == Test::Loss) {
        const auto& setup = desk.testSetup();
        sheet.title = say("Loss at {} nm, {}",
                          setup.wavelengthNm.value_or(
                              workflow::wavelengthNmOf(tested.whole.link, desk.view().policy.links)),
                          setup.reference);
        sheet.other = {say("Setup"), opens(lossSetup, label)};
        sheet.showsDevices = true;
        if (!desk.shift().kit().all(drivers::Role::Meter).empty()) {
            sheet.main = {say("Use the meter"), measures(label)};
        }
    } else if (!tested.path.isBreakout()) {
        Sheet types{say("The tester shows")};
        for (const char type : {'A', 'B', 'C'}) {
            const auto map = tested.path.mapOfType(type);
            types.rows.push_back(
                {say("Type {}", type), say("Fiber {} arrives at {}", map.begin()->first, map.begin()->second),
                 thenBack([=](Desk& it) { save(it, label, test, workflow::readingsOf(map)); })});
        }
        sheet.other = {say("By type"), shows(types)};
    }
    return sheet;
}

Sheet limits(Desk& desk, const std::string& label) {
    const auto link = Tested(desk, label).whole.link;
    Sheet sheet{say("Limits of {}", link.label)};
    for (const auto test : {Test::Polarity, Test::Loss, Test::Otdr, Test::Counters}) {
        for (const auto& limit :
             workflow::splitAt(words::limitsOf(test, link, desk.view().policy.links), ';')) {
            if (!limit.empty()) {
                sheet.rows.push_back({words::of(test), limit});
            }
        }
    }
    return sheet;
}

Action entryOf(const std::string& label, Test test) {
    if (test == Test::Continuity) {
        return [label](Desk& desk) {
            const auto dark = newPicks();
            for (const int position : Tested(desk, label).resultOf(Test::Continuity).failing) {
                dark->insert(std::to_string(position));
            }
            opens(continuity, label, dark)(desk);
        };
    }
    if (test == Test::Otdr || test == Test::Counters) {
        return opens(test == Test::Otdr ? traces : counters, label);
    }
    return test <= Test::Loss ? opens(fibers, label, test) : attaches(label, test);
}

} // namespace

Sheet tests(Desk& desk, const std::string& label) {
    const Tested tested(desk, label);
    const auto& whole = tested.whole;
    const auto lacks = record::lacksOf(whole.link, whole.state, desk.view().policy.links);
    Sheet sheet{say("Tests of {}", whole.link.label), words::ofLevel(whole.state.level)};
    for (const auto& entry : namesOf(Test{})) {
        const auto test = entry.first;
        const auto lack = std::ranges::find_if(lacks, [&](const record::Lack& it) {
            return it.kind == record::Lack::Kind::Testing && it.test == test;
        });
        if (lack == lacks.end() && !whole.state.tests.contains(test) && test != Test::Loss) {
            continue;
        }

        sheet.rows.push_back(
            {lack == lacks.end() ? words::of(test) : say("{}, for L{}", words::of(test), lack->level),
             tested.wordsOn(test), entryOf(label, test), markOf(tested.resultOf(test).outcome)});
    }
    sheet.rows.push_back({say("Attach a file"), say("From a USB stick"), attaches(label)});
    sheet.rows.push_back({say("This link"), {}, opens(link, label)});
    sheet.rows.push_back({say("Its limits"), say("Which apply, and why"), opens(limits, label)});
    return sheet;
}

} // namespace ferrule::sheets
