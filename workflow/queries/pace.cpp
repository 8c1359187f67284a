#include "workflow/queries/pace.h"

#include "core/json.h"
#include "core/say.h"
#include "platform/clock.h"
#include "workflow/queries/place_queries.h"

namespace ferrule::workflow {
namespace {

using std::chrono::days;

/// A whole week, so that the crew's days off are in the rate.
constexpr int mostRateDays = 7;

struct RateWindow {
    int length = 0;
    std::int64_t done = 0;
};

RateWindow windowEndingOn(Day last, const std::map<Day, std::int64_t>& doneByDay) {
    if (doneByDay.empty() || doneByDay.begin()->first > last) {
        return {};
    }
    const auto first = std::max(last - days(mostRateDays - 1), doneByDay.begin()->first);
    RateWindow window{static_cast<int>((last - first).count()) + 1};
    for (auto it = doneByDay.lower_bound(first); it != doneByDay.upper_bound(last); ++it) {
        window.done += it->second;
    }
    return window;
}

Json dayJson(const std::optional<Day>& day) {
    return day ? Json(isoDay(*day)) : Json();
}

std::string finishingWords(const Pace& pace) {
    if (pace.isAllDone()) {
        return say("Every plug is done.");
    }
    if (pace.done == 0) {
        return say("No plug is done yet, so there is no finishing date.");
    }
    if (!pace.finishesOn) {
        return say("No plug was done in the last {} days, so there is no finishing date.", mostRateDays);
    }
    return say("At {:.{}f} plugs a day, the last plug is done on {}.", pace.perDay(),
               pace.perDay() < 10 ? 1 : 0, isoDay(*pace.finishesOn));
}

} // namespace

double Pace::perDay() const {
    return rateDays > 0 ? static_cast<double>(doneInRateDays) / rateDays : 0;
}

std::optional<std::int64_t> Pace::daysLate() const {
    return finishesOn && dueOn ? std::optional<std::int64_t>((*finishesOn - *dueOn).count()) : std::nullopt;
}

void Pace::project(bool isDayOver) {
    auto window = windowEndingOn(day, doneByDay);
    const auto before = windowEndingOn(day - days(1), doneByDay);
    if (!isDayOver && before.done * window.length > window.done * before.length) {
        window = before;
    }
    rateDays = window.length;
    doneInRateDays = window.done;
    finishesOn.reset();
    if (done == plugs && !doneByDay.empty()) {
        finishesOn = std::min(day, doneByDay.rbegin()->first);
    } else if (window.done > 0) {
        finishesOn = day + days(((plugs - done) * window.length + window.done - 1) / window.done);
    }
}

TimeZone timeZoneOf(const record::Policy& policy) {
    return TimeZone(policy.details.timeZone);
}

Pace paceOf(const OpenJob& open) {
    const auto policy = open.policy();
    const auto zone = timeZoneOf(policy);
    const auto progress = progressIn(open);
    Pace pace{.day = zone.dayOf(unixMsNow()),
              .plugs = progress.plugs(),
              .done = progress.done(),
              .dueOn = dayIn(policy.details.dueOn)};
    for (const auto& [key, plugs] : tallyOf(open, record::TallyBy::QuarterHour)) {
        pace.doneByDay[zone.dayOf(key.step * record::quarterHourMs)] += plugs;
    }
    pace.project(false);
    return pace;
}

Json paceJson(const Pace& pace) {
    return {{"day", isoDay(pace.day)},
            {"plugs", pace.plugs},
            {"done", pace.done},
            {"per_day", pace.perDay()},
            {"rate_days", pace.rateDays},
            {"finishes_on", dayJson(pace.finishesOn)},
            {"due_on", dayJson(pace.dueOn)},
            {"days_late", pace.daysLate()},
            {"text", words::of(pace)}};
}

std::string words::of(const Pace& pace) {
    std::string due;
    if (const auto late = pace.daysLate(); late > 0) {
        due = say("The due date is {}. Days late: {}.", isoDay(*pace.dueOn), *late);
    } else if (late) {
        due = say("That meets the due date, {}.", isoDay(*pace.dueOn));
    } else if (pace.dueOn) {
        due = say("The due date is {}.", isoDay(*pace.dueOn));
    }
    return joined({finishingWords(pace), due}, " ");
}

} // namespace ferrule::workflow
