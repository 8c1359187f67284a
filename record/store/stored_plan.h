#pragma once

#include "record/codec/plan_text.h"
#include "record/model/plan_edits.h"
#include "record/model/upgrade_progress.h"
#include "record/store/event_log.h"

#include <memory>

namespace ferrule::record {

struct EditChain {
    EventId base;                ///< The event that the first edit changes.
    std::vector<PlanEdit> edits; ///< The oldest comes first.
};

/// Follows a revision's edits back to a whole plan, or to `until` if that comes first. None if one of them is
/// missing or cannot be read. An edit stands on its own signature, whoever signed its base.
[[nodiscard]] std::optional<EditChain> editsBehind(EventLog& log, const EventId& revision,
                                                   const std::optional<EventId>& until = {});

/// The plan that a revision stands for, whether it was saved whole or as an edit. It decodes one link at a
/// time.
class StoredPlan {
public:
    /// None unless the whole plan is here and is sound.
    [[nodiscard]] static std::optional<StoredPlan> read(EventLog& log, const EventId& revision);

    [[nodiscard]] const std::vector<LeftOutRow>& leftOut() const { return text_.rest.leftOut; }
    void forEachLink(const std::function<void(const Link&)>& visit, const OnShare& onShare = {}) const;
    [[nodiscard]] PlanRevision whole() const;

private:
    // The other members point into these two, which therefore stay in place when the plan is moved.
    std::unique_ptr<const Event> base_;
    std::unique_ptr<const EditChain> chain_;
    PlanText text_;
    std::vector<LinkOrigin> origins_;
};

} // namespace ferrule::record
