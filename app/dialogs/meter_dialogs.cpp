#include "app/dialogs/pieces.h"
#include "app/dialogs/tested_link.h"
#include "workflow/actions/meter_work.h"

// Walking a link's fibers with the power meter.
namespace ferrule::dialogs {
namespace {

using workflow::MeteredFiber;

struct Walk {
    std::string label;
    int position = 0; ///< 0 once every fiber has its reading.
    std::string news;
    bool sawNoLight = false;
    bool hasWrongReference = false; ///< The last reading gave a negative loss.
};

using Walked = std::shared_ptr<Walk>;

PowerReading readMeter(Session& session, int wavelengthNm) {
    session.shift().followDevices();
    return session.shift().peripherals().readMeter(wavelengthNm);
}

Action references(const Walked& walk, int wavelengthNm) {
    return [=](Session& session) {
        const auto it = workflow::setReference(session.job(), readMeter(session, wavelengthNm),
                                               session.testSetup().reference);
        walk->hasWrongReference = false;
        walk->news = say("Reference: {:.2f} dBm. Now put the link between the cords.", it.dbm);
    };
}

Action reads(const Walked& walk, const workflow::FiberToMeasure& fiber, int wavelengthNm) {
    return [=](Session& session) {
        const auto metered = workflow::recordPower(session.job(), fiber, readMeter(session, wavelengthNm),
                                                   session.view().person);
        walk->news = metered.text;
        walk->sawNoLight = metered.outcome == MeteredFiber::Outcome::NoLight;
        walk->hasWrongReference = metered.outcome == MeteredFiber::Outcome::NegativeLoss;
        if (metered.saved) {
            const auto& missing = metered.saved->result.missing;
            const auto next = std::ranges::upper_bound(missing, fiber.position);
            walk->position = missing.empty() ? 0 : *(next == missing.end() ? missing.begin() : next);
        }
    };
}

Dialog walking(Session& session, const Walked& walk) {
    const TestedLink tested(session, walk->label);
    const int wavelengthNm = tested.wavelengthNm();
    const auto result = tested.resultOf(record::Test::Loss);
    Dialog dialog{say("Meter at {} nm", wavelengthNm), walk->news};
    auto& tiles = dialog.body.emplace<FiberReadings>().fibers;
    for (const int position : tested.path.positions) {
        auto& tile = tiles.emplace_back(tileOf(result, position));
        if (position == walk->position) {
            tile.mark = Mark::Next;
        }
        tile.action = [=](Session&) { *walk = {walk->label, position}; };
    }
    workflow::FiberToMeasure fiber{walk->label, walk->position, tested.fromEnd(),
                                   session.view().bookmark.cords};
    if (walk->position == 0) {
        dialog.hint = joined({walk->news, words::of(record::Test::Loss, result, tested.path)}, "\n");
        dialog.main = {say("Done"), goBack};
    } else if (const auto reference = workflow::referenceFor(session.job(), wavelengthNm); !reference) {
        dialog.hint = !walk->hasWrongReference ? say("{}. Join the source to the meter with the cords alone.",
                                                     reference.error().message)
                                               : walk->news;
        dialog.main = {say("Take the reference"), references(walk, wavelengthNm)};
    } else {
        dialog.main = {say("Measure {}", walk->position), reads(walk, fiber, wavelengthNm)};
        fiber.isDark = true;
        dialog.other = walk->sawNoLight ? Button{say("It is dark"), reads(walk, fiber, wavelengthNm)}
                                        : Button{say("New reference"), references(walk, wavelengthNm)};
    }
    return dialog;
}

} // namespace

Action measures(const std::string& label) {
    return [label](Session& session) {
        const TestedLink tested(session, label);
        const auto missing = tested.resultOf(record::Test::Loss).missing;
        const int first = missing.empty() ? tested.path.positions.front() : missing.front();
        opens(walking, std::make_shared<Walk>(Walk{label, first}))(session);
    };
}

} // namespace ferrule::dialogs
