#pragma once

#include "core/calendar.h"
#include "workflow/open_job.h"

#include <nlohmann/json_fwd.hpp>

/// How fast plugs get done, and when the last will be. A plug is done once it has passed or is mated.
namespace ferrule::workflow {

struct Pace {
    Day day; ///< The day that the figures are for.
    std::int64_t plugs = 0;
    std::int64_t done = 0;
    /// The plugs that are done, by the day of their pass, or of their mating if they have no endface.
    std::map<Day, std::int64_t> doneByDay;

    /// The rate is taken over the last seven days, or since the work began if that is less.
    int rateDays = 0;
    std::int64_t doneInRateDays = 0;
    /// None if no plug was done in those days. Once all are done, it is the day of the last.
    std::optional<Day> finishesOn;
    std::optional<Day> dueOn;

    [[nodiscard]] bool isAllDone() const { return plugs > 0 && done == plugs; }
    [[nodiscard]] double perDay() const;
    /// Negative if the job is ahead. None without a due date or a finishing date.
    [[nodiscard]] std::optional<std::int64_t> daysLate() const;

    /// Sets the rate and the finishing date from the counts. A day that is not over counts only if it raises
    /// the rate, so that the date does not slip every morning.
    void project(bool isDayOver);
};

/// The zone in which the job's days are cut.
[[nodiscard]] TimeZone timeZoneOf(const record::Policy& policy);

/// Today's pace of the whole job. It reads only totals, so it is quick on any site.
[[nodiscard]] Pace paceOf(const OpenJob& open);

[[nodiscard]] nlohmann::json paceJson(const Pace& pace);

namespace words {

/// "At 412 plugs a day, the last plug is done on 2027-03-01. That is 3 days after the due date, 2027-02-26."
[[nodiscard]] std::string of(const Pace& pace);

} // namespace words
} // namespace ferrule::workflow
