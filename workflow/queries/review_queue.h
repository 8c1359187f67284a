#pragma once

#include "workflow/open_job.h"

/// What waits for the crew lead. The command line, the kiosk and the browser all show this.
namespace ferrule::workflow {

struct ReviewCase {
    enum class Reason {
        Concern,          ///< The line's `concern` says why.
        UnauthorizedFail, ///< The face shows PASS, but a device whose results do not count failed it.
        SamePlug,         ///< The picture shows a ferrule that passed under another label.
    };

    record::EndSummary line;
    Reason reason = Reason::Concern;
    std::optional<record::Face> otherFace; ///< For `SamePlug`: the face that passed under the other label.
    std::string pairId;                    ///< For `SamePlug`: what a resolution of it is about.
    /// For a plug with a test mating: the outcome of the optical test, once one has come in.
    std::optional<record::Outcome> tested;
    std::vector<EventId> passes; ///< For `SamePlug`: this plug's pass, and the other's.
};

/// A plug that the lead has sent to be replaced is rework, and no longer waits.
[[nodiscard]] std::vector<ReviewCase> casesForReview(const OpenJob& open);
[[nodiscard]] std::vector<record::EndSummary> reworkOf(const OpenJob& open);

/// For a plug with a test mating: the worst outcome of the optical tests that have come in since it was
/// allowed.
[[nodiscard]] std::optional<record::Outcome> testSinceTestMating(const OpenJob& open,
                                                                 const record::EndSummary& line);

/// Pairs each passed face with the earlier face whose pass showed the same ferrule, unless the crew lead has
/// checked that pair.
[[nodiscard]] std::vector<std::pair<record::Face, record::Face>> plugsPassedTwice(const OpenJob& open);

/// Counts the cables with each flag. Flags that no cable has are left out.
[[nodiscard]] std::map<record::Flag, std::int64_t> flagCountsOf(const OpenJob& open);

/// The cables that were worked on last come first.
[[nodiscard]] std::vector<std::string> labelsFlagged(const OpenJob& open, record::Flag flag, int most);

} // namespace ferrule::workflow
