#pragma once

#include "record/rules/link_state.h"

namespace ferrule::record {

/// Flags what does not keep a link from its level, but has to be settled before it is signed: a test whose
/// date is in doubt, a test file that was not understood, and plugs that passed under other rules than
/// today's.
void flagDoubts(const Link& link, const History& history, const Policy& policy, LinkState& state);

/// Whether the inspection was graded under the limits that this policy has for its face.
[[nodiscard]] bool usedLimitsOf(const Policy& policy, const Inspection& seen);

/// The measurements that a result rests on and whose instrument dates them long before the link was first
/// inspected, or long after they were attached.
[[nodiscard]] Indices testsOfDoubtfulDate(const History& history, const TestResults& tests);

/// The attachments that look like tests but were not understood, and have not been judged since.
[[nodiscard]] Indices unreadFiles(const History& history);

} // namespace ferrule::record
