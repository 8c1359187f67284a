#pragma once

#include "record/test_result.h"

namespace ferrule::record {

/// The stretch of a trace that is the link, on the scale of its events.
struct TraceSpan {
    double fromM = 0;
    std::optional<double> toM; ///< Not known if the OTDR found no end.
};

[[nodiscard]] TraceSpan spanOf(const TraceFacts& trace);

/// One trace against the plan and the job's limits. What it did not record passes nothing.
[[nodiscard]] TestResult judgeTrace(const TraceFacts& trace, const Link& link, const LinkPolicy& policy);

/// Each fiber's latest trace, per wavelength and direction.
[[nodiscard]] TestResult judgeTraces(const TestedLink& tested, const Indices& indices);

} // namespace ferrule::record
