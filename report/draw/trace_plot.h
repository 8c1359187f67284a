#pragma once

#include "formats/instruments/sor.h"
#include "record/rules/one_trace.h"

#include <opencv2/core/mat.hpp>

namespace ferrule::report {

/// Plots a trace with a little of what lies before and after its link, in meters from the link's start. Test
/// cords are shaded, and events are numbered and marked if `result` fails them.
[[nodiscard]] cv::Mat plotTrace(const formats::Trace& trace, const record::TraceFacts& facts,
                                const record::TestResult& result, cv::Size size = {960, 600});

class Canvas;

/// Draws the same plot into a box of a document.
void drawTrace(Canvas& canvas, const cv::Rect2d& box, double textSize, const formats::Trace& trace,
               const record::TraceFacts& facts, const record::TestResult& result);

/// Draws the stretch of a trace around its link, with its events, as a small SVG for a web page.
[[nodiscard]] std::string traceAsSvg(const formats::Trace& trace, const record::TraceFacts& facts);

/// Whether one of the result's failures is about this event of the trace.
[[nodiscard]] bool failsAt(const record::TestResult& result, const TraceEvent& event,
                           const record::TraceSpan& span);

} // namespace ferrule::report
