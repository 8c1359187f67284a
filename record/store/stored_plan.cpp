#include "record/store/stored_plan.h"

namespace ferrule::record {

std::optional<EditChain> editsBehind(EventLog& log, const EventId& revision,
                                     const std::optional<EventId>& until) {
    EditChain chain{revision};
    const auto job = log.headerOf(revision).value_or(EventHeader{}).job;
    while (chain.base != until) {
        const auto header = log.headerOf(chain.base);
        if (!header || header->job != job || header->subject != subject::plan) {
            return std::nullopt;
        }
        if (header->kind == PlanRevision::kind) {
            break;
        }
        auto edit = decodeAs<PlanEdit>(log.find(chain.base).value_or(Event{}));
        if (!edit) {
            return std::nullopt;
        }
        chain.base = chain.edits.emplace_back(std::move(*edit)).base;
    }
    std::ranges::reverse(chain.edits);
    return chain;
}

std::optional<StoredPlan> StoredPlan::read(EventLog& log, const EventId& revision) {
    auto chain = editsBehind(log, revision);
    auto base = chain ? log.find(chain->base) : std::nullopt;
    if (!base || base->damaged || base->header.format > formatVersion) {
        return std::nullopt;
    }
    StoredPlan plan;
    plan.base_ = std::make_unique<const Event>(std::move(*base));
    plan.chain_ = std::make_unique<const EditChain>(std::move(*chain));
    const auto& edits = plan.chain_->edits;
    try {
        plan.text_ = splitPlan(plan.base_->payload);
        plan.origins_ = originsAfter(plan.text_.links.size(), edits).value();
        UniqueLinks seen;
        plan.forEachLink([&](const Link& link) { seen.add(link); });
    } catch (const std::bad_alloc&) {
        throw;
    } catch (const std::exception&) { // Nothing in there reads the disk, so the plan itself is at fault.
        return std::nullopt;
    }
    auto& rest = plan.text_.rest;
    if (!edits.empty()) {
        rest.source = edits.back().source;
        rest.leftOut = edits.back().leftOut;
    }
    return !rest.source || isHash(*rest.source) ? std::optional(std::move(plan)) : std::nullopt;
}

void StoredPlan::forEachLink(const std::function<void(const Link&)>& visit, const OnShare& onShare) const {
    double done = 0;
    for (const auto& origin : origins_) {
        if (origin.edited != nullptr) {
            visit(*origin.edited);
        } else {
            visit(linkIn(text_.links[origin.index]));
        }
        if (onShare) {
            onShare(++done / static_cast<double>(origins_.size()));
        }
    }
}

PlanRevision StoredPlan::whole() const {
    auto revision = text_.rest;
    forEachLink([&](const Link& link) { revision.links.push_back(link); });
    return revision;
}

} // namespace ferrule::record
