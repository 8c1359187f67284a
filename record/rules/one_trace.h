#pragma once

#include "record/rules/test_result.h"

namespace ferrule::record {

/// The stretch of a trace that is the link, on the scale of its events.
struct TraceSpan {
    double fromM = 0;
    std::optional<double> toM; ///< Not known if the OTDR found no end.
    /// The event that is marked as the end is the link's far connector, and the tail cord lies beyond it.
    bool endIsConnector = false;
};

[[nodiscard]] TraceSpan spanOf(const TraceFacts& trace);

/// Whether this element of `trace.events` lies in the link, and not in a test cord. A cord's stated length
/// may be a little off.
[[nodiscard]] bool isOfLink(const TraceEvent& event, const TraceFacts& trace, const TraceSpan& span);

/// Judges one trace against the link's limits. A value that the trace lacks never counts as a pass.
[[nodiscard]] TestResult judgeTrace(const TraceFacts& trace, const Link& link, const LinkPolicy& policy);

} // namespace ferrule::record
