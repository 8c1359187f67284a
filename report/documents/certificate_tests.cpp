#include "core/text.h"
#include "record/rules/link_limits.h"
#include "record/rules/one_trace.h"
#include "report/documents/certificate.h"
#include "report/documents/instruments.h"
#include "report/draw/trace_plot.h"
#include "workflow/present/wording.h"
#include "workflow/queries/link_queries.h"

#include <fmt/core.h>

// The tests on a certificate.
namespace ferrule::report {
namespace {

namespace words = workflow::words;
using record::Measurement;
using record::Outcome;
using record::Test;

Text outcomeCell(Outcome outcome) {
    if (outcome == Outcome::Incomplete) {
        return {"Incomplete", Tone::Warn};
    }
    return outcome == Outcome::Pass ? Text("PASS", Tone::Pass) : Text("FAIL", Tone::Fail);
}

/// "Kim, 2026-03-01 08:05 · Meter 7, 1310 nm". It gives the latest time for each person and instrument.
std::string whoTested(const LinkView& link, Test test, const TimeZone& zone) {
    std::map<std::pair<std::string, std::string>, std::int64_t> latest;
    for (const auto* entry : link.measurements(test)) {
        const auto& it = *entry->as<Measurement>();
        const auto how = joined({isOptical(test) ? instrumentOf(it).text() : it.fileName,
                                 it.reference.empty() ? "" : it.reference + " reference",
                                 it.wavelengthNm && !isOneOf(test, {Test::Continuity, Test::Polarity})
                                     ? fmt::format("{} nm", *it.wavelengthNm)
                                     : ""},
                                ", ");
        auto& unixMs = latest[{entry->event.header.person.value_or(""), how}];
        unixMs = std::max(unixMs, it.takenS ? 1000 * std::clamp<std::int64_t>(*it.takenS, 0, 1LL << 40U)
                                            : entry->event.header.unixMs);
    }
    std::vector<std::string> texts;
    texts.reserve(latest.size());
    for (const auto& [who, unixMs] : latest) {
        texts.push_back(joined({who.first, zone.timeOf(unixMs), who.second}, ", "));
    }
    return joined(texts, "; ");
}

std::string findingsOf(Test test, const record::TestResult& result, const record::FiberPath& path) {
    if (test == Test::Continuity && result.outcome == Outcome::Pass) {
        return "Light in fiber " + describePositions(path.positions);
    }
    return words::of(test, result, path);
}

std::vector<Document::Line> testRowsOf(const LinkView& link, const TimeZone& zone) {
    const auto& policy = link.handover.policy;
    const auto& whole = link.whole;
    const record::FiberPath path(whole.link, policy.links);
    const auto lacks = record::lacksOf(whole.link, whole.state, policy.links);
    std::vector<Document::Line> rows;
    for (const auto& entry : namesOf(Test{})) {
        const auto test = entry.first;
        const bool isDue = std::ranges::any_of(lacks, [&](const record::Lack& it) {
            return it.kind == record::Lack::Kind::Testing && it.test == test &&
                   it.level <= policy.targetLevel;
        });
        if (const auto found = whole.state.tests.find(test); found != whole.state.tests.end()) {
            rows.push_back({words::of(test), outcomeCell(found->second.outcome),
                            findingsOf(test, found->second, path), whoTested(link, test, zone)});
        } else if (isDue) {
            rows.push_back({words::of(test), {"Not tested", Tone::Quiet}});
        }
    }
    return rows;
}

void addLoss(Document& document, const LinkView& link, const record::TestResult& result) {
    constexpr std::size_t across = 12;
    const auto& policy = link.handover.policy.links;
    const double limitDb = record::LinkLimits(link.whole.link, policy).lossDb;
    std::set<int> all(result.missing.begin(), result.missing.end());
    std::ranges::transform(result.lossDb, std::inserter(all, all.end()),
                           [](const auto& it) { return it.first; });
    const std::vector<int> fibers(all.begin(), all.end());
    for (std::size_t first = 0; first < fibers.size(); first += across) {
        std::vector<Column> columns{{"Fiber", 200}};
        Document::Line losses{fmt::format("Loss in dB, with a limit of {:.2f}", limitDb)};
        Document::Line margins{"Margin in dB"};
        const auto count = std::min(across, fibers.size() - first);
        for (const int fiber : std::span(fibers).subspan(first, count)) {
            columns.push_back(
                {std::to_string(fiber), 324.0 / static_cast<double>(count), TextStyle::Align::Center});
            const auto loss = result.lossDb.find(fiber);
            const bool isRead = loss != result.lossDb.end();
            const auto tone = std::ranges::count(result.failing, fiber) > 0 ? Tone::Fail : Tone::Plain;
            losses.push_back(isRead ? Text(fmt::format("{:.2f}", loss->second), tone)
                                    : Text("?", Tone::Warn));
            margins.push_back(isRead ? Text(fmt::format("{:.2f}", limitDb - loss->second), Tone::Quiet)
                                     : Text());
        }
        (void)document.block(4);
        document.table(columns, {losses, margins}, Document::Fit::Tight);
    }
}

/// Draws the trace that failed, or else the one with the least margin.
void addWorstTrace(Document& document, const LinkView& link) {
    const auto& policy = link.handover.policy.links;
    std::vector<std::pair<const Measurement*, record::TestResult>> traces;
    for (const auto* entry : link.measurements(Test::Otdr)) {
        if (const auto* it = entry->as<Measurement>(); it->trace && !it->files.empty()) {
            traces.emplace_back(it, record::judgeTrace(*it->trace, link.whole.link, policy));
        }
    }
    if (traces.empty()) {
        return;
    }
    const auto worst = std::ranges::max_element(traces, {}, [](const auto& it) {
        return std::pair(it.second.outcome, -it.second.marginDb.value_or(HUGE_VAL));
    });
    const auto& measured = *worst->first;
    const auto& facts = *measured.trace;
    const auto& hash = measured.files.front();
    const auto bytes =
        link.handover.pathOf(hash).empty() ? Error{} : workflow::readEvidence(link.handover.open, hash);
    const auto trace = bytes ? formats::readSor(*bytes) : Error{};

    const auto number = [](std::optional<double> value, int decimals) {
        return value ? fmt::format("{:.{}f}", *value, decimals) : "";
    };
    const auto span = record::spanOf(facts);
    std::vector<Document::Line> rows;
    for (std::size_t index = 0; index < facts.events.size(); ++index) {
        const auto& event = facts.events[index];
        const double atM = event.distanceM - span.fromM;
        if (record::isOfLink(event, facts, span)) {
            rows.push_back(
                {{std::to_string(index + 1), failsAt(worst->second, event, span) ? Tone::Fail : Tone::Plain},
                 number(std::max(atM, 0.0), 1),
                 number(event.lossDb, 2),
                 number(event.reflectanceDb, 1)});
        }
    }
    (void)document.block(3);
    const auto plot = [&](const cv::Rect2d& box) {
        if (trace) {
            drawTrace(document.canvas(), box, 6, *trace, facts, worst->second);
        }
    };
    document.beside({0.54 * document.width(), 84}, plot, [&] {
        constexpr auto right = TextStyle::Align::Right;
        document.smallPrint(
            joined({traces.size() > 1 ? fmt::format("The worst of {} traces", traces.size()) : "Trace",
                    facts.position > 0 ? fmt::format("fiber {}", facts.position) : "",
                    facts.totalLossDb ? fmt::format("{:.2f} dB in all", *facts.totalLossDb) : "",
                    measured.fileName, trace ? "" : "its file is not here"},
                   ", "));
        document.table(
            {{"Event", 2}, {"At, m", 3, right}, {"Loss, dB", 3, right}, {"Reflectance, dB", 4, right}}, rows,
            Document::Fit::Tight);
        document.smallPrint("Limits: " + words::limitsOf(Test::Otdr, link.whole.link, policy));
    });
}

} // namespace

void addTests(Document& document, const LinkView& link) {
    const auto rows = testRowsOf(link, document.zone());
    if (rows.empty()) {
        return;
    }
    document.heading("Tests");
    document.table({{"Test", 66}, {"Result", 50}, {"Found", 170}, {"Who, when and with what", 238}}, rows,
                   Document::Fit::Tight);
    if (const auto loss = link.whole.state.tests.find(Test::Loss); loss != link.whole.state.tests.end()) {
        addLoss(document, link, loss->second);
    }
    addWorstTrace(document, link);
}

} // namespace ferrule::report
