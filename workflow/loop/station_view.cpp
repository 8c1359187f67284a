#include "workflow/loop/station_view.h"

#include "record/rules/plug_state.h"
#include "record/rules/work_rules.h"
#include "workflow/actions/face_work.h"
#include "workflow/actions/plug_work.h"
#include "workflow/queries/label_match.h"
#include "workflow/queries/link_queries.h"

namespace ferrule::workflow {
namespace {

using record::Side;
using record::Status;

Action afterPass(StationView& view) {
    const auto& cable = *view.cable;
    const auto& state = cable.stateOf(*view.end());
    if (cable.isCord()) {
        return state.plug.mating ? Action::Next : Action::MateForTest;
    }
    if (cable.isLoosePart() || view.bookmark.mode == Mode::Receiving) {
        const bool otherIsDue = view.bookmark.side == Side::Plug && cable.state().ends.size() == 2 &&
                                std::ranges::any_of(cable.state().ends, [](const record::EndState& end) {
                                    return end.plug.status == Status::Todo;
                                });
        return otherIsDue ? Action::OtherEnd : Action::Next;
    }
    if (view.bookmark.mode == Mode::Ports || state.plug.status != Status::Passed || cable.cable().isSpare) {
        return Action::Next;
    }
    view.whyNoMating = record::whyNoMating(cable, *view.end(), view.policy, false);
    if (!view.whyNoMating && view.passIsOld) {
        return Action::Renew;
    }
    if (!view.whyNoMating && state.plug.isAtWrongPort) {
        return Action::ScanPort;
    }
    if (!view.whyNoMating) {
        return view.bookmark.confirmsLater ? Action::Next : Action::Mate;
    }
    const bool portIsDue =
        state.port.status == Status::Failed || (state.port.status == Status::Todo && state.port.isReopened) ||
        (state.port.status == Status::Todo && record::needsPortFace(cable, *view.end(), view.policy));
    return portIsDue ? Action::InspectPort : Action::Next;
}

Action afterVerdict(StationView& view) {
    const auto face = view.face();
    if (view.result && view.result->grade.verdict == Verdict::Retake) {
        return Action::LookAgain;
    }
    if (face.status == Status::Held) {
        return face.permit && !face.mating ? Action::MateForTest : Action::Next;
    }
    return face.status == Status::Failed ? Action::CleanAgain : afterPass(view);
}

Action withoutEndface(const record::FaceState& plug) {
    if (plug.status != Status::Todo) {
        return Action::Next;
    }
    return plug.isAtWrongPort ? Action::ScanPort : Action::Mate;
}

/// A duplex plug is looked at one ferrule after the other. After a RETAKE the same ferrule comes again.
void chooseFerrule(const StationView& view, Bookmark& bookmark) {
    const bool isLooking = isOneOf(bookmark.step, {Step::Look, Step::Verdict, Step::Mismatch});
    if (!isLooking || !isDuplex(view.end()->type.connector)) {
        bookmark.ferrule = 0;
    } else if (bookmark.step == Step::Look && bookmark.ferrule == 0) {
        bookmark.ferrule = std::max(1, record::dueFerrule(view.face()));
    }
}

bool hasWorkLeft(const record::CableRecord& leg, const record::End& end, const Bookmark& bookmark) {
    const auto& face = leg.stateOf(end).on(sideOf(bookmark.mode));
    const bool endsWithPass = leg.cable().isSpare || bookmark.confirmsLater || bookmark.mode != Mode::Plugs;
    return face.skipped.empty() && (isOneOf(face.status, {Status::Todo, Status::Failed}) ||
                                    (face.status == Status::Passed && !endsWithPass));
}

/// Sets `view.action`, and `view.whyNoMating` for a passed plug that may not be mated.
void chooseAction(StationView& view) {
    switch (view.step) {
    case Step::PickLeg: view.action = nextLegOf(view) != nullptr ? Action::NextLeg : Action::Next; break;
    case Step::PlugIn: view.action = withoutEndface(view.plug()); break;
    case Step::Unplug: view.action = Action::Unplug; break;
    case Step::Clean: view.action = Action::Cleaned; break;
    case Step::Look: view.action = Action::Capture; break;
    case Step::Verdict: view.action = afterVerdict(view); break;
    case Step::Mismatch: view.action = Action::Back; break;
    default: view.action = Action::None;
    }
}

bool resultStands(const StationView& view) {
    const auto face = view.face();
    return face.status == Status::Held || (view.result && (view.result->grade.verdict == Verdict::Retake ||
                                                           face.inspection == view.resultId));
}

/// A cable that is to be replaced goes with all its plugs, so that order shows at each of them.
std::optional<Order> orderForPlugInHand(const OpenJob& open, const record::CableRecord& cable,
                                        const record::End& inHand, record::Side side) {
    auto order = orderOn(open, cable, inHand, side);
    for (const auto& end : cable.cable().ends) {
        if (!order && cable.stateOf(end).plug.concern == record::Concern::Replace) {
            order = orderOn(open, cable, end, record::Side::Plug);
        }
    }
    return order;
}

} // namespace

bool LiveView::showsTheSameAs(const LiveView& other) const {
    const auto causeOf = [](const LiveView& it) {
        return it.trouble ? std::optional(it.trouble->cause) : std::nullopt;
    };
    return focus == other.focus && progress == other.progress && waitsForProbeOff == other.waitsForProbeOff &&
           isOnOtherFerrule == other.isOnOtherFerrule && causeOf(*this) == causeOf(other);
}

bool isFresh(const OpenJob& open, const record::FaceState& face) {
    const auto age = ageOfPass(open, face);
    return face.excepted || (age && *age <= 60 * open.policy().matingMinutes);
}

const record::CableRecord* nextLegOf(const StationView& view) {
    const auto& side = view.bookmark.trunkEnd;
    for (const auto& leg : view.legs) {
        for (const auto& end : leg.cable().ends) {
            if (end.name.starts_with(side) && hasWorkLeft(leg, end, view.bookmark)) {
                return &leg;
            }
        }
    }
    return nullptr;
}

StationView viewAt(const OpenJob& open, const std::string& person, Bookmark& bookmark) {
    StationView view{.job = open.job, .policy = open.policy(), .person = person, .bookmark = bookmark};
    view.probe = probeInUse(open, view.policy);
    if (bookmark.step == Step::PickLeg) {
        view.legs = legsOf(open, bookmark.trunk);
        bookmark.step = view.legs.empty() ? Step::Scan : Step::PickLeg;
    }
    if (hasCable(bookmark.step)) {
        view.cable = cableToWorkOn(open, bookmark.label);
    }
    if (holdsPlug(bookmark.step)) {
        view.endName = bookmark.end;
        if (view.end() == nullptr) {
            bookmark.step = Step::PickEnd;
        }
    }
    // A revision of the plan may have given the cable an endface, or taken it away.
    if (holdsPlug(bookmark.step) && bookmark.step != Step::Mismatch) {
        if (!hasEndface(view.end()->type.connector)) {
            bookmark.step = Step::PlugIn;
        } else if (bookmark.step == Step::PlugIn) {
            bookmark.step = Step::Clean;
        }
    }
    // Somebody else may have mated or unplugged the plug.
    if (leadsToVerdict(bookmark.step) && view.plug().mating.has_value() != (bookmark.step == Step::Unplug)) {
        bookmark.step = view.plug().mating ? Step::Unplug : Step::Clean;
    }
    if (bookmark.step == Step::Verdict) {
        view.passIsOld = !isFresh(open, view.plug());
        view.resultId = bookmark.result;
        view.result = inspectionWithId(open, bookmark.result);
        if (!resultStands(view)) {
            bookmark.step = Step::PickEnd;
            view.result.reset();
        }
    }
    if (view.result && !view.cable->isLoosePart()) {
        view.lookalikes = lookalikesOf(open, *view.result);
    }
    view.mayCarryLight = holdsPlug(bookmark.step) && record::mayCarryLight(*view.cable, *view.end());
    if (holdsPlug(bookmark.step)) {
        view.order = orderForPlugInHand(open, *view.cable, *view.end(), bookmark.side);
    }
    chooseFerrule(view, bookmark);
    view.step = bookmark.step;
    view.bookmark = bookmark;
    chooseAction(view);
    return view;
}

} // namespace ferrule::workflow
