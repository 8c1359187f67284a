#include "app/sheets/file_pieces.h"
#include "record/trace_rules.h"
#include "report/trace_plot.h"
#include "workflow/link_health.h"
#include "workflow/wording_of_files.h"

// What a link's traces and its ports' readings show.
namespace ferrule::sheets {
namespace {

using record::Measurement;
using record::Shortfall;
using record::Test;

/// Those that the link's result rests on.
std::vector<Measurement> measurementsOf(const Desk& desk, const record::LinkRecord& whole, Test test) {
    std::vector<Measurement> all;
    const auto result = whole.state.tests.find(test);
    for (const auto& entry : desk.job().store.history(desk.jobId(), whole.link).entries) {
        if (const auto* it = entry.as<Measurement>();
            it != nullptr && result != whole.state.tests.end() &&
            std::ranges::count(result->second.events, entry.event.id) > 0) {
            all.push_back(*it);
        }
    }
    return all;
}

Sheet resultOf(const Desk& desk, const record::LinkRecord& whole, Test test, const std::string& label) {
    const auto result = whole.state.tests.find(test);
    return {.title = words::of(test),
            .hint = result == whole.state.tests.end()
                        ? say("Not measured")
                        : words::of(test, result->second, {whole.link, desk.view().policy.links}),
            .main = {say("Attach a file"), attaches(label)}};
}

Sheet eventsOf(const record::TraceFacts& facts, const record::TestResult& result,
               const record::FiberPath& path) {
    Sheet sheet{say("Events")};
    for (const auto& shortfall : result.shortfalls) {
        sheet.rows.push_back({words::of(shortfall, path), {}, {}, markOf(shortfall.outcome())});
    }
    int number = 0;
    for (const auto& event : facts.events) {
        const double atM = event.distanceM - record::spanOf(facts).fromM;
        sheet.rows.push_back({say("{}: at {:.1f} m", ++number, std::abs(atM) < 0.05 ? 0 : atM),
                              words::of(event),
                              {},
                              !event.isEnd && report::failsAt(result, atM) ? "fail" : ""});
    }
    return sheet;
}

std::string titleOf(const Measurement& it) {
    return joined({it.trace->position > 0 ? say("Fiber {}", it.trace->position) : say("Trace"),
                   it.wavelengthNm ? say("{} nm", *it.wavelengthNm) : ""});
}

Sheet trace(Desk& desk, const record::Link& link, const Measurement& measurement) {
    const auto& policy = desk.view().policy.links;
    const record::FiberPath path(link, policy);
    const auto result = record::judgeTrace(*measurement.trace, link, policy);
    const auto awaited = fetches(desk, measurement.files);
    const auto bytes =
        measurement.files.empty() ? Error{} : desk.job().store.evidence().read(measurement.files.front());
    const auto points = bytes ? formats::readSor(*bytes) : Error{};
    return {
        .title = titleOf(measurement),
        .hint = joined({words::of(Test::Otdr, result, path), awaited}),
        .other = {say("Events"), shows(eventsOf(*measurement.trace, result, path))},
        .kind = Sheet::Kind::Picture,
        .pictures = {{{},
                      {},
                      report::plotTrace(points ? *points : formats::Trace{}, *measurement.trace, result)}},
        .showsSync = !awaited.empty()};
}

Sheet lane(Desk& desk, const record::LinkRecord& whole, const Shortfall& shortfall) {
    Sheet sheet{say("Lane {}", shortfall.lane), say("As last seen. Only a new look can tell if it is dirt.")};
    for (const auto& it : workflow::suspectsOf(desk.job(), whole, shortfall)) {
        const auto caption = say("End {}, fiber {}", it.end, it.position);
        sheet.pictures.push_back(
            {caption,
             {},
             it.lastSeen ? pictureOfFiber(desk.job(), it.lastSeen->inspection, it.position) : cv::Mat()});
        sheet.rows.push_back({say("Inspect {} {}", it.cable, it.end), say("Fiber {}", it.position),
                              inLoop([face = workflow::FaceChoice{it.cable, it.end}](
                                         workflow::Station& station) { station.open(face); })});
    }
    return sheet;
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

Sheet traces(Desk& desk, const std::string& label) {
    const auto whole = workflow::cableToWorkOn(desk.job(), label).whole;
    const auto& policy = desk.view().policy.links;
    auto sheet = resultOf(desk, whole, Test::Otdr, label);
    for (const auto& it : measurementsOf(desk, whole, Test::Otdr)) {
        if (it.trace) {
            const auto result = record::judgeTrace(*it.trace, whole.link, policy);
            sheet.rows.push_back({titleOf(it),
                                  joined({words::of(Test::Otdr, result, {whole.link, policy}), it.fileName}),
                                  opens(trace, whole.link, it), markOf(result.outcome)});
        }
    }
    return sheet;
}

Sheet counters(Desk& desk, const std::string& label) {
    const auto whole = workflow::cableToWorkOn(desk.job(), label).whole;
    const record::FiberPath path(whole.link, desk.view().policy.links);
    auto sheet = resultOf(desk, whole, Test::Counters, label);
    if (const auto result = whole.state.tests.find(Test::Counters);
        result != whole.state.tests.end() && !result->second.shortfalls.empty()) {
        sheet.hint = result->second.shortfalls.front().asksForInspection() ? say("Inspect its plugs.") : "";
        for (const auto& it : result->second.shortfalls) {
            const bool pointsAtFiber = !workflow::suspectsOf(desk.job(), whole, it).empty();
            sheet.rows.push_back({words::of(it, path), pointsAtFiber ? say("See its fiber") : "",
                                  pointsAtFiber ? opens(lane, whole, it) : nullptr, markOf(it.outcome())});
        }
    }
    for (const auto& it : measurementsOf(desk, whole, Test::Counters)) {
        if (it.counters) {
            sheet.rows.push_back(readingRow(it));
        }
    }
    return sheet;
}

Sheet miswirings(Desk& desk) {
    Sheet sheet{say("Miswired links")};
    for (const auto& it : workflow::miswiringsOf(desk.job())) {
        sheet.rows.push_back({it.cable + " " + it.end, words::of(it), opens(link, it.cable), "fail"});
    }
    sheet.hint = sheet.rows.empty() ? say("No port has reported a wrong neighbor.") : "";
    return sheet;
}

} // namespace ferrule::sheets
