#include "app/kiosk/models/trunk_model.h"

#include "core/say.h"
#include "workflow/present/wording.h"

namespace ferrule::kiosk {
namespace {

/// Shows the side where the technician stands, or else the worse of both.
LegItem legItemOf(const record::CableRecord& leg, const workflow::Bookmark& bookmark) {
    const auto& cable = leg.cable();
    auto status = record::Status::Mated;
    const record::End* first = nullptr;
    for (const auto& end : cable.ends) {
        if (end.name.starts_with(bookmark.trunkEnd)) {
            status = std::max(status, leg.stateOf(end).on(sideOf(bookmark.mode)).status);
            if (first == nullptr) {
                first = &end;
            }
        }
    }
    std::string serves;
    if (cable.isSpare) {
        serves = say("Spare");
    } else if (leg.whole.link.label != cable.label) {
        serves = leg.whole.link.label;
    }
    return {text(cable.label),
            QString::number(cable.leg),
            first != nullptr ? text(workflow::words::portOf(first->place)) : QString(),
            text(serves),
            Mark::of(status),
            text(workflow::words::of(status))};
}

} // namespace

void TrunkModel::show(const workflow::StationView& view) {
    const auto* next = workflow::nextLegOf(view);
    std::vector<LegItem> legs;
    legs.reserve(view.legs.size());
    for (const auto& leg : view.legs) {
        legs.emplace_back(legItemOf(leg, view.bookmark)).isNext = &leg == next;
    }
    const auto& end = view.bookmark.trunkEnd;
    label_ = text(view.bookmark.trunk);
    summary_ = text(joined({sayCounted("Trunk of {} leg", "Trunk of {} legs", std::ssize(view.legs)),
                            end.empty() ? "" : say("end {}", end)}));
    nextRow_ = next != nullptr ? static_cast<int>(next - view.legs.data()) : 0;
    legs_.show(std::move(legs));
    emit changed();
}

} // namespace ferrule::kiosk
