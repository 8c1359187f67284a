#include "app/dialogs/file_pieces.h"
#include "app/dialogs/remedy_dialogs.h"
#include "app/dialogs/tested_link.h"
#include "record/rules/trace_rules.h"
#include "report/draw/trace_plot.h"
#include "workflow/present/wording_of_files.h"
#include "workflow/queries/link_health.h"
#include "workflow/queries/link_queries.h"

// What a link's traces and its ports' readings show.
namespace ferrule::dialogs {
namespace {

using record::Measurement;
using record::Shortfall;
using record::Test;

/// The measurements that the link's result for this test rests on.
std::vector<Measurement> measurementsOf(const Session& session, const record::LinkRecord& whole, Test test) {
    std::vector<Measurement> all;
    const auto result = whole.state.tests.find(test);
    for (const auto& entry : workflow::historyOf(session.job(), whole.link).entries) {
        if (const auto* it = entry.as<Measurement>();
            it != nullptr && result != whole.state.tests.end() &&
            std::ranges::count(result->second.events, entry.event.id) > 0) {
            all.push_back(*it);
        }
    }
    return all;
}

Dialog resultOf(const TestedLink& tested, Test test, const std::string& label) {
    return {.title = words::of(test),
            .hint = tested.wordsOn(test),
            .main = {say("Attach a file"), attaches(label)}};
}

Dialog eventsOf(const record::TraceFacts& facts, const record::TestResult& result,
                const record::FiberPath& path) {
    Dialog dialog{say("Events")};
    for (const auto& shortfall : result.shortfalls) {
        dialog.rows.push_back({words::of(shortfall, path), {}, {}, markOf(shortfall.outcome())});
    }
    const auto span = record::spanOf(facts);
    int number = 0;
    for (const auto& event : facts.events) {
        const double atM = event.distanceM - span.fromM;
        dialog.rows.push_back({say("{}: at {:.1f} m", ++number, std::abs(atM) < 0.05 ? 0 : atM),
                               words::of(event),
                               {},
                               report::failsAt(result, event, span) ? Mark::Fail : Mark::None});
    }
    return dialog;
}

std::string titleOf(const Measurement& it) {
    return joined({it.trace->position > 0 ? say("Fiber {}", it.trace->position) : say("Trace"),
                   it.wavelengthNm ? say("{} nm", *it.wavelengthNm) : ""});
}

Dialog trace(Session& session, const record::Link& link, const Measurement& measurement) {
    const auto& policy = session.view().policy.links;
    const record::FiberPath path(link, policy);
    const auto result = record::judgeTrace(*measurement.trace, link, policy);
    const auto awaited = fetches(session, measurement.files);
    const auto bytes = measurement.files.empty()
                           ? Error{}
                           : workflow::readEvidence(session.job(), measurement.files.front());
    const auto points = bytes ? formats::readSor(*bytes) : Error{};
    return {.title = titleOf(measurement),
            .hint = joined({words::of(Test::Otdr, result, path), awaited}),
            .other = {say("Events"), shows(eventsOf(*measurement.trace, result, path))},
            .body = Still{report::plotTrace(points ? *points : formats::Trace{}, *measurement.trace, result)},
            .showsSync = !awaited.empty()};
}

Dialog lane(Session& session, const record::LinkRecord& whole, const Shortfall& shortfall) {
    Dialog dialog{say("Lane {}", shortfall.lane),
                  say("As last seen. Only a new look can tell if it is dirt.")};
    auto& pictures = dialog.body.emplace<Comparison>().pictures;
    for (const auto& it : workflow::suspectsOf(session.job(), whole, shortfall)) {
        const auto fiber = it.ferrule > 0 ? say("Ferrule {}", it.ferrule) : say("Fiber {}", it.position);
        const auto end = whole.link.cables.size() > 1 ? it.cable + " " + it.end : say("End {}", it.end);
        const auto caption =
            it.ferrule > 0 ? say("{}, ferrule {}", end, it.ferrule) : say("{}, fiber {}", end, it.position);
        pictures.push_back({caption, it.lastSeen ? pictureOfFiber(session.job(), it.lastSeen->inspection,
                                                                  it.ferrule > 0 ? 1 : it.position)
                                                 : cv::Mat()});
        dialog.rows.push_back({say("Inspect {} {}", it.cable, it.end), fiber, opensFace({it.cable, it.end})});
    }
    // There is room for two pictures: those of the plugs where the light comes out and goes in.
    if (pictures.size() > 2) {
        pictures.erase(pictures.begin() + 1, pictures.end() - 1);
    }
    return dialog;
}

std::string lightOf(const LanePowers& lanes) {
    Texts values;
    for (const auto& dbm : lanes) {
        values.push_back(dbm ? say("{:.1f}", *dbm) : "–");
    }
    return joined(values, " ");
}

Row readingRow(const Measurement& measurement) {
    const auto& it = *measurement.counters;
    const auto& health = it.health;
    return {joined({words::portOf(it.place), measurement.fileName}),
            joined({joined({it.speedGbps > 0 ? say("{:g} Gb/s", it.speedGbps) : "",
                            it.errors ? say("errors {}", *it.errors) : "",
                            it.flaps ? say("flaps {}", *it.flaps) : ""}),
                    joined({health.rawBer ? say("raw BER {:g}", *health.rawBer) : "",
                            health.effectiveBer ? say("effective {:g}", *health.effectiveBer) : ""}),
                    health.rxDbm.empty() ? "" : say("In: {} dBm", lightOf(health.rxDbm)),
                    health.txDbm.empty() ? "" : say("Out: {} dBm", lightOf(health.txDbm)),
                    joined({health.modulePart, health.moduleSerial}),
                    it.neighborDevice.empty() ? "" : say("Sees {} {}", it.neighborDevice, it.neighborPort)},
                   "\n")};
}

} // namespace

Dialog traces(Session& session, const std::string& label) {
    const TestedLink tested(session, label);
    const auto& whole = tested.whole;
    auto dialog = resultOf(tested, Test::Otdr, label);
    for (const auto& it : measurementsOf(session, whole, Test::Otdr)) {
        if (it.trace) {
            const auto result = record::judgeTrace(*it.trace, whole.link, tested.policy);
            dialog.rows.push_back({titleOf(it),
                                   joined({words::of(Test::Otdr, result, tested.path), it.fileName}),
                                   opens(trace, whole.link, it), markOf(result.outcome)});
        }
    }
    return dialog;
}

Dialog counters(Session& session, const std::string& label) {
    const TestedLink tested(session, label);
    const auto& whole = tested.whole;
    auto dialog = resultOf(tested, Test::Counters, label);
    if (const auto shortfalls = tested.resultOf(Test::Counters).shortfalls; !shortfalls.empty()) {
        dialog.hint = shortfalls.front().asksForInspection() && record::hasEndfaces(whole.link)
                          ? say("Inspect its plugs.")
                          : "";
        for (const auto& it : shortfalls) {
            const bool pointsAtFiber = !workflow::suspectsOf(session.job(), whole, it).empty();
            dialog.rows.push_back({words::of(it, tested.path), pointsAtFiber ? say("See its fiber") : "",
                                   pointsAtFiber ? opens(lane, whole, it) : nullptr, markOf(it.outcome())});
        }
    }
    for (const auto& it : measurementsOf(session, whole, Test::Counters)) {
        if (it.counters) {
            dialog.rows.push_back(readingRow(it));
        }
    }
    return dialog;
}

Dialog miswirings(Session& session) {
    Dialog dialog{say("Miswired links")};
    dialog.rows = remedyRows(session, workflow::remediesOf(session.job()), std::nullopt);
    for (const auto& it : workflow::miswiringsOf(session.job())) {
        dialog.rows.push_back({it.cable + " " + it.end, words::of(it), opens(link, it.cable), Mark::Fail});
    }
    dialog.hint = dialog.rows.empty() ? say("No port has reported a wrong neighbor.") : "";
    return dialog;
}

} // namespace ferrule::dialogs
