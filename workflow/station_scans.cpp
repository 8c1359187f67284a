#include "core/say.h"
#include "core/text.h"
#include "workflow/label_match.h"
#include "workflow/part_work.h"
#include "workflow/people.h"
#include "workflow/station.h"

// What a scan means.
namespace ferrule::workflow {
namespace {

using record::End;
using record::Side;

std::vector<const End*> endsWhere(const record::Cable& cable, const std::function<bool(const End&)>& fits) {
    std::vector<const End*> ends;
    for (const auto& end : cable.ends) {
        if (fits(end)) {
            ends.push_back(&end);
        }
    }
    return ends;
}

} // namespace

const End* Station::endInHand(const record::CableRecord& cable) const {
    const auto side = position_.mode == Mode::Ports ? Side::Port : Side::Plug;
    const auto isNew = [&](const End& end) {
        const auto& state = cable.stateOf(end);
        return state.on(side).status == record::Status::Todo &&
               (!cable.isLoosePart() || state.port.status == record::Status::Todo);
    };
    if (position_.mode == Mode::Receiving && !cable.isCord()) {
        // The ends of a loose cable have no names but those that this gives them.
        const auto due = endsWhere(cable.cable(), isNew);
        return cable.isLoosePart() && due.size() == cable.cable().ends.size() ? due.front() : nullptr;
    }
    const auto inArea =
        endsWhere(cable.cable(), [&](const End& end) { return position_.area.contains(end.place); });
    if (inArea.size() == 1 || (inArea.empty() && position_.area != record::Area{})) {
        return inArea.empty() ? nullptr : inArea.front();
    }
    auto near = endsWhere(cable.cable(), [&](const End& end) {
        return !end.place.device.empty() && end.place.device == position_.lastDevice;
    });
    if (near.size() != 1) {
        near = endsWhere(cable.cable(), [&](const End& end) {
            return !end.place.cabinet.empty() && end.place.cabinet == position_.lastCabinet;
        });
    }
    // The same label again, or an end with a result, may well mean that the other end is in hand.
    return near.size() == 1 && isNew(*near.front()) && cable.cable().label != position_.label ? near.front()
                                                                                              : nullptr;
}

/// Whoever printed the labels may have called the other end A.
const End* Station::endByLabel(const record::CableRecord& cable, const End& named) const {
    const auto* byPlace = endInHand(cable);
    return position_.area.contains(named.place) && (byPlace == nullptr || byPlace == &named) ? &named
                                                                                             : nullptr;
}

void Station::scan(const std::string& label) {
    if (person_.empty()) {
        return;
    }
    // First, so that even a scan that fails cannot leave the next picture to the last plug.
    position_.step = Step::Scan;
    view_ = {.step = Step::Scan,
             .job = view_.job,
             .policy = view_.policy,
             .person = person_,
             .position = position_};
    try {
        go(position_, [&](Position& it) {
            const auto match = matchLabel(open_, label);
            if (it.mode >= Mode::Receiving && !(match && match->cable.whole.link.planned)) {
                const auto kind = it.mode == Mode::Cords ? record::PartKind::Cord : record::PartKind::Cable;
                receivePart(open_, {.kind = kind, .serial = label}, person_);
            }
            const auto cable = cableToWorkOn(open_, label);
            const auto* named = match ? cable.cable().end(match->end) : nullptr;
            if (const auto* end = named != nullptr ? endByLabel(cable, *named) : endInHand(cable)) {
                it = opening(
                    targetIn(cable, {label, end->name, it.mode == Mode::Ports ? Side::Port : Side::Plug}));
                return std::string();
            }
            it.step = Step::PickEnd;
            if (std::exchange(it.label, cable.cable().label) != cable.cable().label) {
                it.visit.clear();
            }
            const bool isElsewhere =
                it.area != record::Area{} && cable.whole.link.planned &&
                endsWhere(cable.cable(), [&](const End& end) { return it.area.contains(end.place); }).empty();
            return isElsewhere ? say("No end of it belongs here") : std::string();
        });
    } catch (const Failure&) {
        go(position_); // So that a restart does not go back to the last plug either.
        throw;
    }
}

void Station::showCheck(std::optional<record::PartKind> kind, const std::string& text) {
    go(position_, [&](Position& it) {
        const auto check =
            kind ? workflow::checkModule(open_, choice(), {.kind = *kind, .serial = text}, person_)
                 : checkPort(open_, choice(), text, person_);
        it.visit.push_back(check.saved.event);
        it.beforeMismatch = it.step == Step::Mismatch ? it.beforeMismatch : it.step;
        it.step = check.matches ? it.beforeMismatch : Step::Mismatch;
        it.wrongModule = kind.has_value();
        it.wrongNic = kind == record::PartKind::Nic;
        it.found = check.found;
        if (check.saved.state.status != view_.face().status) {
            start(it, targetOf(open_, choice()));
            it.beforeMismatch = std::exchange(it.step, check.matches ? it.step : Step::Mismatch);
        }
        if (!check.matches) {
            return std::string();
        }
        if (it.wrongNic) {
            return say("NIC {} noted", check.found);
        }
        return kind ? say("Module {} noted", check.found) : say("Right port");
    });
}

void Station::checkModule(const std::string& serial, record::PartKind kind) {
    if (holdsPlug()) {
        showCheck(kind, serial);
    }
}

bool Station::takeAsCheck(const std::string& text) {
    if (!view_.cable || (!holdsPlug() && !view_.cable->isLoosePart())) {
        return false;
    }
    const auto match = matchLabel(open_, text);
    const auto* scanned = match ? &match->cable : nullptr;
    const auto& inHand = *view_.cable;
    if (inHand.isLoosePart()) {
        if (position_.mode != Mode::Receiving || inHand.state().part->kind != record::PartKind::Cable ||
            scanned == nullptr || !scanned->whole.link.planned ||
            !open_.parts().seatsOf(open_.job.id, trimmed(text)).empty()) {
            return false;
        }
        go(at(Step::Scan), [&](Position& it) {
            it.visit = {labelPart(open_, scanned->cable().label, it.label, person_).event};
            const auto serial = std::exchange(it.label, scanned->cable().label);
            return say("{} is now {}", serial, it.label);
        });
        return true;
    }
    auto kind =
        scanned != nullptr && scanned->isLoosePart() ? scanned->state().part->kind : record::PartKind::Cable;
    kind = open_.parts().isRegisteredNic(open_.job.id, trimmed(text)) ? record::PartKind::Nic : kind;
    if (record::hasPorts(kind) && position_.mode != Mode::Receiving) {
        showCheck(kind, text);
        return true;
    }
    // A spare port is in no plan, but its label starts with the device's name.
    const auto& place = view_.end()->place;
    const bool isOnThisDevice = !place.device.empty() && !place.port.empty() &&
                                record::portLabel(text).starts_with(record::portLabel(place.device) + "-") &&
                                open_.ends().areasNamed(open_.job.id, trimmed(text)).empty();
    if (scanned != nullptr || position_.mode != Mode::Plugs ||
        (!isOnThisDevice && open_.ends().atPort(open_.job.id, text).empty())) {
        return false;
    }
    showCheck({}, text);
    return true;
}

bool Station::takeAsPlace(const std::string& text) {
    if (matchLabel(open_, text)) {
        return false;
    }
    auto areas = open_.ends().areasNamed(open_.job.id, trimmed(text));
    if (const auto ports = open_.ends().atPort(open_.job.id, text); areas.empty() && !ports.empty()) {
        if (position_.mode == Mode::Ports && ports.size() == 1) {
            open({ports.front().label, ports.front().end, Side::Port});
            return true;
        }
        // A port's label does not tell which cable is in the hand.
        areas = open_.ends().areasNamed(open_.job.id, ports.front().place.device);
    }
    if (areas.size() > 1) {
        leavePlug();
        throw Failure(say("several places are named {}; pick one under Where I work", text));
    }
    if (!areas.empty()) {
        arrange([&](Position& it) { it.area = areas.front(); });
    }
    return !areas.empty();
}

void Station::enter(const std::string& text) {
    if (const auto wearer = wearerOf(open_, text)) {
        admit(wearer->name);
    } else if (person_.empty()) {
        throw Failure(say("that is nobody's badge; pick who is working, then scan"));
    } else if (view_.step == Step::PickEnd && view_.cable->cable().end(upperCase(trimmed(text))) != nullptr) {
        pickEnd(text);
    } else {
        try {
            if (!takeAsCheck(text) && !takeAsPlace(text)) {
                scan(text);
            }
        } catch (const Failure&) {
            // What could not be taken may have been the next cable.
            position_.step = Step::Scan;
            view_ = viewAt(position_);
            throw;
        }
    }
}

} // namespace ferrule::workflow
