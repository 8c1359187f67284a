#include "core/text.h"
#include "report/documents/daily_report.h"
#include "report/documents/letterhead.h"
#include "report/draw/charts.h"

#include <fmt/core.h>

namespace ferrule::report {
namespace {

using workflow::CountsOf;
using workflow::DailyWork;

/// The plugs that are held or blocked for one reason.
struct Stoppage {
    bool isHeld = false;
    std::string reason;
    std::vector<const workflow::PlugOnDay*> plugs;
};

std::vector<Stoppage> stoppagesOf(const DailyWork& work) {
    std::map<std::pair<bool, std::string>, std::vector<const workflow::PlugOnDay*>> byReason;
    for (const auto& plug : work.plugs) {
        if (!plug.blockedBy.empty()) {
            byReason[{false, plug.blockedBy}].push_back(&plug);
        }
        if (plug.status == record::Status::Held) {
            byReason[{true, plug.heldFor}].push_back(&plug);
        }
    }
    std::vector<Stoppage> all;
    all.reserve(byReason.size());
    for (auto& [key, plugs] : byReason) {
        all.push_back({key.first, key.second, std::move(plugs)});
    }
    std::ranges::stable_sort(all, std::greater{}, [](const Stoppage& it) { return it.plugs.size(); });
    return all;
}

/// A few plugs are named one by one, and many are counted by cabinet.
std::string whereOf(const Stoppage& stoppage) {
    constexpr std::size_t few = 2;
    std::vector<std::string> texts;
    std::map<std::string, int> byCabinet;
    for (const auto* plug : stoppage.plugs) {
        const auto cabinet = joined({plug->place.hall, plug->place.cabinet}, " ");
        if (stoppage.plugs.size() <= few || cabinet.empty()) {
            texts.push_back(joined({plug->cable + " " + plug->end, cabinet}, " in "));
        } else {
            ++byCabinet[cabinet];
        }
    }
    for (const auto& [cabinet, count] : byCabinet) {
        texts.push_back(fmt::format("{} in {}", count, cabinet));
    }
    constexpr std::size_t moreThanFit = 20;
    texts.resize(std::min(texts.size(), moreThanFit));
    return joined(texts, ", ");
}

void addStoppages(Document& document, const std::vector<Stoppage>& all, std::size_t mostRows) {
    document.heading("Blocked and held", {}, 0);
    if (all.empty()) {
        document.paragraph("Nothing is blocked or held.");
        return;
    }
    const auto listed = all.size() <= mostRows ? all.size() : mostRows - 1;
    std::vector<Document::Line> rows;
    for (const auto& it : std::span(all).first(listed)) {
        rows.push_back(
            {{it.isHeld ? "Held" : "Blocked", Tone::Warn}, std::ssize(it.plugs), it.reason, whereOf(it)});
    }
    std::int64_t others = 0;
    for (const auto& it : std::span(all).subspan(listed)) {
        others += std::ssize(it.plugs);
    }
    if (others > 0) {
        rows.push_back({{"Other", Tone::Warn},
                        others,
                        fmt::format("{} more reasons", all.size() - listed),
                        "The workbook lists them all"});
    }
    document.table({{"State", 46}, {"Plugs", 34, TextStyle::Align::Right}, {"Why", 254}, {"Where", 190}},
                   rows, Document::Fit::OneLine);
}

/// Keeps the entries with the most work today, and then those that need attention, and sums up the rest.
std::vector<CountsOf> cutTo(const std::vector<CountsOf>& all, std::size_t mostRows, const char* others) {
    if (all.size() <= mostRows) {
        return all;
    }
    std::vector<const CountsOf*> ranked;
    std::ranges::transform(all, std::back_inserter(ranked), [](const CountsOf& it) { return &it; });
    std::ranges::stable_sort(ranked, std::greater{}, [](const CountsOf* it) {
        const auto& counts = it->counts;
        return std::tuple(counts.doneToday, counts.held + counts.blocked + counts.failed,
                          counts.done > 0 && counts.done < counts.plugs);
    });
    const std::set<const CountsOf*> chosen(ranked.begin(),
                                           ranked.begin() + static_cast<std::ptrdiff_t>(mostRows) - 1);
    std::vector<CountsOf> kept;
    CountsOf rest{fmt::format("{} {}", all.size() - chosen.size(), others)};
    for (const auto& it : all) {
        if (chosen.contains(&it)) {
            kept.push_back(it);
        } else {
            rest.counts += it.counts;
        }
    }
    kept.push_back(std::move(rest));
    return kept;
}

void addCabinets(Document& document, const std::vector<CountsOf>& cabinets) {
    constexpr auto right = TextStyle::Align::Right;
    std::vector<Document::Line> rows;
    rows.reserve(cabinets.size());
    for (const auto& [name, it] : cabinets) {
        rows.push_back({name,
                        it.doneToday,
                        it.done,
                        it.plugs,
                        percentOf(it.firstTime, it.inspected),
                        {it.failed, Tone::Warn},
                        {it.held, Tone::Warn},
                        {it.blocked, Tone::Warn},
                        progressCell(it.done, it.plugs)});
    }
    document.heading("By cabinet", {}, 0);
    document.table({{"Cabinet", 132},
                    {"Today", 38, right},
                    {"To date", 42, right},
                    {"Plugs", 40, right},
                    {"First time", 48, right},
                    {"Failed", 36, right},
                    {"Held", 32, right},
                    {"Blocked", 42, right},
                    {"Done", 114, right}},
                   rows, Document::Fit::OneLine);
}

void addTechnicians(Document& document, const std::vector<CountsOf>& technicians) {
    constexpr auto right = TextStyle::Align::Right;
    std::vector<Document::Line> rows;
    rows.reserve(technicians.size());
    for (const auto& [name, it] : technicians) {
        rows.push_back({name,
                        it.doneToday,
                        it.done,
                        percentOf(it.firstTimeToday, it.inspectedToday),
                        percentOf(it.firstTime, it.inspected),
                        {it.held, Tone::Warn}});
    }
    if (!rows.empty()) {
        document.heading("By technician", {}, 0);
        document.table({{"Technician", 226},
                        {"Today", 38, right},
                        {"To date", 42, right},
                        {"First time, today", 88, right},
                        {"First time, to date", 88, right},
                        {"Held", 42, right}},
                       rows, Document::Fit::OneLine);
    }
}

void addFinishingDate(Document& document, const DailyWork& work) {
    const auto& pace = work.pace;
    std::string word = pace.finishesOn ? "FORECAST" : "NO DATE";
    Tone tone = Tone::Quiet;
    if (pace.isAllDone()) {
        word = "PLUGS DONE";
        tone = Tone::Pass;
    } else if (const auto late = pace.daysLate()) {
        word = late > 0 ? "LATE" : "ON TIME";
        tone = late > 0 ? Tone::Fail : Tone::Pass;
    }
    document.verdict(word, tone,
                     pace.finishesOn ? "Finishing date: " + isoDay(*pace.finishesOn) : "No finishing date",
                     workflow::words::of(pace));
}

void addTotals(Document& document, const DailyWork& work) {
    const auto& total = work.total;
    const auto ofWhich = [](std::int64_t part, std::int64_t whole) {
        return fmt::format("{} of {}", part, whole);
    };
    const auto share = [](std::int64_t part, std::int64_t whole) {
        return whole > 0 ? percentOf(part, whole) : "–";
    };
    const auto alarm = [](std::int64_t count) { return count > 0 ? Tone::Warn : Tone::Quiet; };
    document.tiles({{std::to_string(total.doneToday), "Plugs done today"},
                    {std::to_string(total.done), fmt::format("Done to date, of {}", total.plugs)},
                    {share(total.firstTimeToday, total.inspectedToday), "First time, today"},
                    {std::to_string(total.held), "Held", alarm(total.held)},
                    {std::to_string(total.blocked), "Blocked", alarm(total.blocked)}});
    (void)document.block(3);
    document.paragraph(fmt::format(
        "Passed first time: {} today, {} to date. Links at L{} with no failure: {}.",
        ofWhich(total.firstTimeToday, total.inspectedToday), ofWhich(total.firstTime, total.inspected),
        work.level, ofWhich(work.linksAtLevel, work.links)));
}

void addLastDays(Document& document, const workflow::Pace& pace) {
    constexpr int days = 14;
    constexpr Color earlierColor = 0x8FB0D1;
    std::vector<Bar> bars;
    for (auto day = pace.day - std::chrono::days(days - 1); day <= pace.day; day += std::chrono::days(1)) {
        const auto found = pace.doneByDay.find(day);
        const auto date = isoDay(day);
        bars.push_back({date.substr(date.find('-') + 1), found == pace.doneByDay.end() ? 0 : found->second,
                        day == pace.day ? brandColor : earlierColor});
    }
    document.heading("Plugs done each day", {}, 0);
    drawBars(document.canvas(), document.block(62), bars);
}

/// Gives each list one row after another, until it has all that it wants or the room is used up.
std::array<std::size_t, 3> shareOut(const std::array<std::size_t, 3>& wanted, std::size_t room) {
    std::array<std::size_t, 3> given{};
    while (room > 0 && given != wanted) {
        for (std::size_t list = 0; list < given.size() && room > 0; ++list) {
            if (given.at(list) < wanted.at(list)) {
                ++given.at(list);
                --room;
            }
        }
    }
    return given;
}

} // namespace

std::string dailyReportPdf(const DailyWork& work, const Letterhead& letterhead, const std::string& mark) {
    const auto day = isoDay(work.pace.day);
    Document document(letterhead, "Daily report: " + day);
    document.startPart("Daily report", day, mark);
    addFinishingDate(document, work);
    addTotals(document, work);
    addLastDays(document, work.pace);

    const auto stoppages = stoppagesOf(work);
    constexpr double forNote = 30;
    const double forRows =
        document.roomLeft() - forNote - 3 * (Document::headingHeight + Document::lineHeight);
    const auto rows = shareOut({work.cabinets.size(), work.technicians.size(), stoppages.size()},
                               static_cast<std::size_t>(forRows / Document::lineHeight));
    addStoppages(document, stoppages, rows[2]);
    addCabinets(document, cutTo(work.cabinets, rows[0], "other cabinets"));
    addTechnicians(document, cutTo(work.technicians, rows[1], "others"));
    (void)document.block(4);
    document.smallPrint(
        "A plug is done once it has passed inspection, or is mated if it has no endface. It counts for "
        "the day and the technician of its latest inspection. The finishing date is for the plugs, "
        "at the rate of up to seven days; tests and signing may follow it.");
    return document.finish();
}

} // namespace ferrule::report
