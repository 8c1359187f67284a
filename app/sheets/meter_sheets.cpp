#include "app/sheets/pieces.h"
#include "workflow/meter_work.h"

// Walking a link's fibers with the power meter.
namespace ferrule::sheets {
namespace {

using workflow::MeteredFiber;

struct Walk {
    std::string label;
    int position = 0; ///< 0 once every fiber has its reading.
    std::string news;
    bool sawNoLight = false;
    bool spoiledIt = false; ///< The last reading showed the reference to be wrong.
};

using Walked = std::shared_ptr<Walk>;

PowerReading readMeter(Desk& desk, int wavelengthNm) {
    try {
        desk.shift().followDevices();
        return desk.shift().kit().openMeter().measure(wavelengthNm);
    } catch (const Failure& failure) {
        throw Failure(say("power meter: {}", failure.what()));
    }
}

Action references(const Walked& walk, int wavelengthNm) {
    return [=](Desk& desk) {
        const auto it =
            workflow::setReference(desk.job(), readMeter(desk, wavelengthNm), desk.testSetup().reference);
        walk->spoiledIt = false;
        walk->news = say("Reference: {:.2f} dBm. Now put the link between the cords.", it.dbm);
    };
}

Action reads(const Walked& walk, const workflow::FiberToMeasure& fiber, int wavelengthNm) {
    return [=](Desk& desk) {
        const auto metered =
            workflow::recordPower(desk.job(), fiber, readMeter(desk, wavelengthNm), desk.view().person);
        walk->news = metered.text;
        walk->sawNoLight = metered.outcome == MeteredFiber::Outcome::NoLight;
        walk->spoiledIt = metered.outcome == MeteredFiber::Outcome::NegativeLoss;
        if (metered.saved) {
            const auto& missing = metered.saved->result.missing;
            const auto next = std::ranges::upper_bound(missing, fiber.position);
            walk->position = missing.empty() ? 0 : *(next == missing.end() ? missing.begin() : next);
        }
    };
}

Sheet walking(Desk& desk, const Walked& walk) {
    const auto whole = workflow::cableToWorkOn(desk.job(), walk->label).whole;
    const record::FiberPath path(whole.link, desk.view().policy.links);
    const auto& setup = desk.testSetup();
    const int wavelengthNm =
        setup.wavelengthNm.value_or(workflow::wavelengthNmOf(whole.link, desk.view().policy.links));
    const auto found = whole.state.tests.find(record::Test::Loss);
    const auto result =
        found == whole.state.tests.end() ? record::TestResult{.missing = path.positions} : found->second;
    Sheet sheet{.title = say("Meter at {} nm", wavelengthNm), .hint = walk->news, .kind = Sheet::Kind::Tiles};
    for (const int position : path.positions) {
        auto& tile = sheet.rows.emplace_back(tileOf(result, position));
        tile.mark = position == walk->position ? "next" : tile.mark;
        tile.action = [=](Desk&) { *walk = {walk->label, position}; };
    }
    workflow::FiberToMeasure fiber{walk->label, walk->position,
                                   setup.fromFarEnd && !path.isBreakout() ? path.last.front()->key : "",
                                   desk.view().position.cords};
    if (walk->position == 0) {
        sheet.hint = joined({walk->news, words::of(record::Test::Loss, result, path)}, "\n");
        sheet.main = {say("Done"), &Desk::back};
    } else if (const auto reference = workflow::referenceFor(desk.job(), wavelengthNm); !reference) {
        sheet.hint = !walk->spoiledIt ? say("{}. Join the source to the meter with the cords alone.",
                                            reference.error().message)
                                      : walk->news;
        sheet.main = {say("Take the reference"), references(walk, wavelengthNm)};
    } else {
        sheet.main = {say("Measure {}", walk->position), reads(walk, fiber, wavelengthNm)};
        fiber.isDark = true;
        sheet.other = walk->sawNoLight ? Button{say("It is dark"), reads(walk, fiber, wavelengthNm)}
                                       : Button{say("New reference"), references(walk, wavelengthNm)};
    }
    return sheet;
}

} // namespace

Action measures(const std::string& label) {
    return [label](Desk& desk) {
        const auto whole = workflow::cableToWorkOn(desk.job(), label).whole;
        const auto found = whole.state.tests.find(record::Test::Loss);
        const auto open = found == whole.state.tests.end() || found->second.missing.empty()
                              ? record::FiberPath(whole.link, desk.view().policy.links).positions
                              : found->second.missing;
        opens(walking, std::make_shared<Walk>(Walk{label, open.front()}))(desk);
    };
}

} // namespace ferrule::sheets
