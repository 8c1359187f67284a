#include "workflow/actions/part_work.h"

#include "core/say.h"
#include "core/text.h"
#include "record/model/port_names.h"
#include "record/store/store.h"
#include "workflow/present/wording.h"
#include "workflow/queries/label_match.h"

namespace ferrule::workflow {
namespace {

using record::Part;
using record::PartKind;

/// Returns the part as the parts list or its receipt describes it, or else as given. Throws Failure if the
/// part is of another kind, was rejected, or was taken out of a link.
Part asListed(const OpenJob& open, const Part& part) {
    Part given{part.kind, checkedText(part.number, "a part number"),
               serialAsKnown(open, checkedText(part.serial, "a serial")), checkedText(part.lot, "a lot")};
    const auto listed = open.store.cache().parts().listed(open.job.id, given.serial);
    if (listed && listed->part.kind != part.kind) {
        throw Failure(say("the parts list has {} as another kind of part: {}", given.serial,
                          words::of(listed->part.kind)));
    }
    const auto loose = open.store.cache().cable(open.job.id, record::partKey(given.serial));
    if (loose && loose->state().hasRejectedFace()) {
        throw Failure(
            say("{} failed on receipt, or is held; it has to pass under its serial first", given.serial));
    }
    if (loose && loose->whole.state.hasErrors) {
        throw Failure(say("{} was taken out of a link; if it is sound, first record under its serial that "
                          "its errors are gone",
                          given.serial));
    }
    if (listed) {
        return listed->part;
    }
    if (loose && given.number.empty() && given.lot.empty() && loose->state().part->kind == part.kind) {
        return *loose->state().part;
    }
    return given;
}

/// The label on the cable's jacket.
const std::string& jacketOf(const record::Cable& cable) {
    return cable.trunk.empty() ? cable.label : cable.trunk;
}

void refuseSecondSeat(const OpenJob& open, const std::string& serial, const record::Cable& cable) {
    for (const auto& seat : open.store.cache().parts().seatsOf(open.job.id, serial)) {
        const auto other = open.store.cache().cable(open.job.id, seat.cableKey)->cable();
        if (jacketOf(other) != jacketOf(cable)) {
            throw Failure(say("{} is already labelled {}", serial, jacketOf(other)));
        }
    }
}

void refuseOtherType(const OpenJob& open, const std::string& serial, const record::Cable& cable) {
    const auto listed = open.store.cache().parts().listed(open.job.id, serial);
    const auto fits = [&](const record::End& end) {
        const auto& type = *listed->type;
        const auto agree = [](const auto& one, const auto& other) { return !one || !other || one == other; };
        // A list that says only "LC" or "MPO-12" may mean a duplex plug, or one with eight fibers.
        const auto planned = end.type.connector;
        const bool isSamePlug = type.connector == planned || type.connector->duplex == planned->id ||
                                type.connector->id == planned->fullPlug ||
                                (type.connector == Connector::Lc && isSingleFiber(planned));
        return isSamePlug && agree(type.polish, end.type.polish) && agree(type.mode, end.type.mode);
    };
    if (listed && listed->type && std::ranges::none_of(cable.ends, fits)) {
        throw Failure(say("by the parts list, {} has another connector or fiber than the plan has for {}",
                          serial, cable.label));
    }
}

/// Records a part that has no place. The note is what gives the part its faces.
void notePart(const OpenJob& open, const Part& part, record::Topic topic, const std::string& text,
              const std::string& person) {
    const auto target = targetIn(loosePart(open, part.serial), {part.serial, "A"});
    const auto subject = record::subject::ofCable(target.cable.cable().key);
    const auto name = checkedName(person, "a name");
    open.store.append(open.job.id, subject, name, record::Remark{target.face, topic, text});
    open.store.append(open.job.id, subject, name, record::Installation{part});
}

/// A name that the ports of one module or NIC share: "J01" for "J01-A" and "J01-B".
std::string portGroupOf(const record::Place& place, PartKind kind) {
    const auto port = record::portOfCage(place);
    return kind == PartKind::Nic && port && port->isSure ? port->cage : record::moduleCageOf(place);
}

/// Lists every end that is served by the module or NIC at the target's end, including that end.
std::vector<FaceChoice> endsServedWith(const OpenJob& open, const Target& target, PartKind kind) {
    std::set<std::pair<std::string, std::string>> ends{{target.face.label, target.face.endName}};
    const auto& place = target.end().place;
    for (const auto& line :
         place.device.empty()
             ? std::vector<record::EndSummary>{}
             : open.store.cache().ends().in(open.job.id, {place.hall, place.cabinet, place.device})) {
        if (!place.port.empty() && portGroupOf(line.place, kind) == portGroupOf(place, kind)) {
            ends.emplace(line.label, line.end);
        }
    }
    const auto* old = target.cable.stateOf(target.end()).part(kind);
    for (const auto& seat :
         open.store.cache().parts().seatsOf(open.job.id, old != nullptr ? old->serial : "")) {
        const auto cable = open.store.cache().cable(open.job.id, seat.cableKey)->cable();
        const auto end = std::ranges::find(cable.ends, seat.endKey, &record::End::key);
        if (end != cable.ends.end() && end->place.device == place.device) {
            ends.emplace(cable.label, end->name);
        }
    }
    std::vector<FaceChoice> choices;
    std::ranges::transform(ends, std::back_inserter(choices), [](const auto& it) {
        return FaceChoice{it.first, it.second};
    });
    return choices;
}

/// A trunk's legs are one part. The leg that the crew lead has had replaced comes first, or else one that
/// waits for the crew lead, because the work rules are asked about the first alone.
std::vector<FaceChoice> legsReplacedWith(const OpenJob& open, const Target& target) {
    auto legs = legsOf(open, target.cable.cable().trunk);
    const auto urgency = [](const record::CableRecord& leg) {
        int most = 0;
        for (const auto& end : leg.state().ends) {
            if (end.plug.concern == record::Concern::Replace) {
                return 2;
            }
            if (end.plug.concern != record::Concern::None && !isCondemned(end.plug.concern)) {
                most = 1;
            }
        }
        return most;
    };
    std::ranges::stable_sort(legs, std::greater{}, urgency);
    std::vector<FaceChoice> choices;
    for (const auto& leg : legs) {
        const bool isChosen = leg.cable().key == target.cable.cable().key;
        choices.push_back(
            {leg.cable().label, isChosen ? target.face.endName : leg.cable().ends.front().name});
    }
    return choices;
}

/// A trunk's label or serial stands for its first leg here, as all legs get the part.
std::string oneLegOf(const OpenJob& open, const std::string& label) {
    const auto match = matchLabelOrTrunk(open, label);
    return match && match->isWholeTrunk ? legsOf(open, match->cable.cable().trunk).front().cable().label
                                        : label;
}

/// Records the part at every end that it serves, and returns what was saved for the chosen end.
Saved seat(const OpenJob& open, const FaceChoice& choice, const Part& part, bool replaces,
           const std::string& person) {
    Saved saved;
    open.store.atomically([&] {
        const auto chosen = targetOf(open, choice);
        if (!chosen.cable.whole.link.planned && !findCable(open, choice.label)) {
            throw Failure(say("{} is not in the plan; inspect it first", choice.label));
        }
        const bool isCable = !record::hasPorts(part.kind);
        const bool isTrunk = isCable && !chosen.cable.cable().trunk.empty();
        auto served = isTrunk ? legsReplacedWith(open, chosen) : std::vector{choice};
        if (!isCable) {
            served = endsServedWith(open, chosen, part.kind);
        }
        for (const auto& each : served) {
            auto one = save(open, each, person, [&](const Target& target) {
                return record::Installation{part, isCable ? EndKey() : target.face.endKey, replaces,
                                            isCable ? record::Place{} : target.end().place,
                                            isTrunk && &each != served.data()};
            });
            if (one.face.endKey == chosen.face.endKey) {
                saved = std::move(one);
            }
        }
    });
    return saved;
}

} // namespace

void receivePart(const OpenJob& open, const Part& part, const std::string& person) {
    open.store.atomically([&] {
        const auto serial = checkedName(part.serial, "a serial");
        if (const auto known = findCable(open, serial);
            known && (known->isLoosePart() || known->whole.link.planned)) {
            return;
        }
        notePart(open, asListed(open, part), record::Topic::Note, translatable("Received"), person);
    });
}

Receipts receiptsOf(const OpenJob& open) {
    Receipts receipts{open.store.cache().parts().countListed(open.job.id)};
    open.store.cache().forEachLoosePart(open.job.id, [&](const record::LinkRecord& record) {
        const auto& state = record.state.cables.front();
        if (state.part->kind == PartKind::Cord) {
            return;
        }
        const bool isModule = record::hasPorts(state.part->kind);
        std::set<record::Status> faces;
        for (const auto& end : state.ends) {
            faces.insert(isModule ? end.port.status : end.plug.status);
        }
        // A cable needs a pass at both ends. Most modules have one port only, so one pass does for them.
        const bool hasPassed =
            isModule ? faces.contains(record::Status::Passed) : !faces.contains(record::Status::Todo);
        if (std::ranges::any_of(faces, record::isRejected)) {
            ++receipts.rejected;
        } else if (hasPassed) {
            ++receipts.passed;
        } else {
            ++receipts.begun;
        }
        receipts.unlisted += state.flags.contains(record::Flag::UnlistedPart) ? 1 : 0;
    });
    return receipts;
}

Saved labelPart(const OpenJob& open, const std::string& label, const std::string& serial,
                const std::string& person) {
    Saved saved;
    open.store.atomically([&] {
        const auto cable = cableToWorkOn(open, oneLegOf(open, label));
        const auto part = asListed(open, {.serial = checkedName(serial, "a serial")});
        if (!cable.whole.link.planned) {
            throw Failure(say("{} is no label of the plan", label));
        }
        if (const auto& known = cable.state().part; known && !known->serial.empty()) {
            throw Failure(
                say("{} is on {} already; to change that, replace the cable", label, known->serial));
        }
        refuseSecondSeat(open, part.serial, cable.cable());
        refuseOtherType(open, part.serial, cable.cable());
        saved = seat(open, {cable.cable().label, cable.cable().ends.front().name}, part, false, person);
    });
    return saved;
}

Check checkPort(const OpenJob& open, const FaceChoice& choice, const std::string& portLabel,
                const std::string& person) {
    Check check{false, checkedName(portLabel, "a label")};
    check.saved = save(open, choice, person, [&](const Target& target) {
        const auto& place = target.end().place;
        if (place.port.empty()) {
            throw Failure(say("the plan has no port for this end"));
        }
        const auto& routes = target.cable.cable().routes;
        const auto isScanned = [&](const std::string& end, const std::string& port) {
            return end == target.face.endName &&
                   record::portLabel(portLabel) == record::portLabel(place.device + " " + port);
        };
        check.matches = isScanned(target.face.endName, place.slotAndPort()) ||
                        std::ranges::any_of(routes, [&](const record::Route& it) {
                            return isScanned(it.fromEnd, it.fromPort) || isScanned(it.toEnd, it.toPort);
                        });
        return record::PortCheck{target.face, check.found, check.matches};
    });
    return check;
}

Check checkModule(const OpenJob& open, const FaceChoice& choice, Part module, const std::string& person) {
    Check check;
    open.store.atomically([&] {
        if (module.kind != PartKind::Nic) {
            module.kind = PartKind::Module;
        }
        module.serial = checkedName(module.serial, "a serial");
        module = asListed(open, module);
        const auto target = targetOf(open, choice);
        const auto* there = target.cable.stateOf(target.end()).part(module.kind);
        const auto slot = open.store.cache().parts().slotAt(open.job.id, target.end().place);
        const auto fits = [&](const Part& it) {
            return it.kind == PartKind::Nic ? !slot || slot->fits(it) : record::fits(it, target.end());
        };
        const auto kind = module.kind == PartKind::Nic ? say("NIC") : say("module");

        for (const auto& other : open.store.cache().parts().seatsOf(open.job.id, module.serial)) {
            const auto cable = open.store.cache().cable(open.job.id, other.cableKey)->cable();
            const auto end = std::ranges::find(cable.ends, other.endKey, &record::End::key);
            if (end != cable.ends.end() && end->place.device != target.end().place.device) {
                throw Failure(
                    say("the record has {} {} at {} end {}", kind, module.serial, cable.label, end->name));
            }
        }
        // A part that did not fit here can be swapped without `replacePart`.
        const bool isOther = there != nullptr && folded(there->serial) != folded(module.serial);
        if (isOther && fits(*there) && !there->serial.empty()) {
            throw Failure(
                say("the record has {} {} here; if it was changed, replace it", kind, there->serial));
        }
        check = {fits(module), joined({module.number, module.serial}),
                 seat(open, choice, module, isOther && !there->serial.empty(), person)};
    });
    return check;
}

Saved replacePart(const OpenJob& open, FaceChoice choice, Part part, const std::string& person) {
    Saved saved;
    open.store.atomically([&] {
        if (!record::hasPorts(part.kind)) {
            choice.label = oneLegOf(open, choice.label);
        }
        if (choice.end.empty()) {
            choice.end = cableToWorkOn(open, choice.label).cable().ends.front().name;
        }
        const auto target = targetOf(open, choice);
        if (target.cable.isLoosePart()) {
            throw Failure(say("a part with no place is not replaced; put it aside"));
        }
        part = asListed(open, part);
        const record::Part* old = nullptr;
        if (record::hasPorts(part.kind)) {
            old = target.cable.stateOf(target.end()).part(part.kind);
        } else if (const auto& cablePart = target.cable.state().part) {
            old = &*cablePart;
        }
        const bool isSame =
            old != nullptr && !part.serial.empty() && folded(old->serial) == folded(part.serial);
        if (isSame && !target.cable.state().flags.contains(record::Flag::LegReplacedAlone)) {
            throw Failure(say("{} is the part that is there now", part.serial));
        }
        if (!record::hasPorts(part.kind)) {
            refuseSecondSeat(open, part.serial, target.cable.cable());
            refuseOtherType(open, part.serial, target.cable.cable());
        }
        saved = seat(open, choice, part, true, person);
        if (old != nullptr && !old->serial.empty() && !isSame) {
            notePart(open, *old, record::Topic::Fault,
                     fmt::format(translatable("Taken out of {}"), jacketOf(target.cable.cable())), person);
        }
    });
    return saved;
}

} // namespace ferrule::workflow
