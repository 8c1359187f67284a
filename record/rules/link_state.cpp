#include "record/rules/link_state.h"

#include "core/text.h"
#include "record/rules/doubts.h"
#include "record/rules/evidence_use.h"
#include "record/rules/factory_data.h"
#include "record/rules/fault_search.h"
#include "record/rules/levels.h"
#include "record/rules/lost_work.h"
#include "record/rules/plug_state.h"
#include "record/rules/seal.h"

namespace ferrule::record {
namespace {

void install(const Installation& installation, const Cable& cable, CableState& state) {
    if (installation.endKey.empty()) {
        state.part = installation.part;
    } else if (const auto end = std::ranges::find(cable.ends, installation.endKey, &End::key);
               end != cable.ends.end() && !hasMoved(installation.place, end->place)) {
        auto& parts = state.ends[end - cable.ends.begin()].parts;
        std::erase_if(parts, [&](const Part& part) { return part.kind == installation.part.kind; });
        parts.push_back(installation.part);
    }
}

/// Ferrule 0.1 knows no trunks, so it replaces one leg and leaves the other legs' passes standing.
void flagLegReplacedAlone(const Installation& installation, const EventHeader& header, const Cable& cable,
                          std::set<Flag>& flags) {
    if (cable.trunk.empty() || !installation.replaces || !installation.endKey.empty()) {
        return;
    }
    if (header.rules == 0) {
        flags.insert(Flag::LegReplacedAlone);
    } else {
        flags.erase(Flag::LegReplacedAlone);
    }
}

/// Fills in what the parts list knows of the part. True if its lot is held.
bool checkPart(Part& part, const Place& place, const JobContext& context, std::set<Flag>& flags) {
    const auto slot = part.kind == PartKind::Nic ? context.slotAt(place) : std::nullopt;
    const auto listed = part.serial.empty() ? std::nullopt : context.listed(part.serial);
    if (listed) {
        part = listed->part;
    } else if (context.listsParts && part.kind != PartKind::Cord && !part.serial.empty() && !slot) {
        flags.insert(Flag::UnlistedPart);
    }
    if (slot && !slot->fits(part)) {
        flags.insert(Flag::WrongNic);
    }
    return context.heldLots.contains(folded(part.lot));
}

void holdForLot(FaceState& face) {
    face.status = Status::Held;
    face.concern = Concern::Lot;
    face.permit.reset();
    face.passedBefore = false;
    std::ranges::for_each(face.ferrules, holdForLot);
}

/// Whether both plugs of a cable passed before it had a label. A part on receipt has only two plugs, so that
/// says nothing of a breakout or a trunk.
bool passedOnReceipt(const Part& part, const Cable& cable, const JobContext& context) {
    if (cable.ends.size() != 2 || !cable.trunk.empty()) {
        return false;
    }
    const auto link = linkFromWork(partKey(part.serial), context);
    const auto ferrulesOf = [](const End& end) { return end.type.connector->ferrules; };
    return link && std::ranges::equal(link->cables.front().ends, cable.ends, {}, ferrulesOf, ferrulesOf) &&
           std::ranges::all_of(linkState(*link, context).cables.front().ends,
                               [](const EndState& end) { return end.plug.status == Status::Passed; });
}

void takeParts(const Cable& cable, const JobContext& context, CableState& state) {
    const bool isLoose = isPartKey(cable.key);
    if (isLoose && !state.part) {
        state.part = Part{.serial = cable.label};
    }
    const bool lotHeld = state.part && checkPart(*state.part, {}, context, state.flags);
    const bool hasSerial = state.part && !state.part->serial.empty();
    const bool received = hasSerial && !isLoose && passedOnReceipt(*state.part, cable, context);
    // A list of fiber cables does not make the crew scan every power cord's serial, which most do not have.
    state.lacksSerial = context.listsCables && !hasSerial && hasEndface(cable.ends.front().type.connector);
    for (std::size_t index = 0; index < cable.ends.size(); ++index) {
        auto& end = state.ends[index];
        if (lotHeld) {
            holdForLot(isLoose && hasPorts(state.part->kind) ? end.port : end.plug);
        } else if (received && end.plug.isUntouched()) {
            end.plug.passedBefore = true;
        }
        for (auto& part : end.parts) {
            if (checkPart(part, cable.ends[index].place, context, state.flags)) {
                holdForLot(end.port);
            }
        }
        if (const auto* module = end.part(PartKind::Module);
            module != nullptr && !fits(*module, cable.ends[index])) {
            state.flags.insert(Flag::WrongModule);
        }
    }
}

/// A replaced part's failures stay with its own lot, and say nothing of the lot that came in its place.
std::vector<FirstLook> firstLooksAt(const Cable& cable, std::size_t index, const History& history,
                                    const JobContext& context) {
    const bool isLoose = isPartKey(cable.key);
    std::vector<FirstLook> looks;
    Part part{.serial = isLoose ? cable.label : ""};
    std::map<std::string, FirstLook> byFace;
    const auto countPart = [&] {
        const auto listed = part.serial.empty() ? std::nullopt : context.listed(part.serial);
        for (const auto& face : std::exchange(byFace, {})) {
            looks.emplace_back(face.second).lot = folded(listed ? listed->part.lot : part.lot);
        }
    };
    for (const auto& entry : history.entries) {
        const auto* installed = entry.cable == index ? entry.standing<Installation>() : nullptr;
        const auto* seen = entry.cable == index ? entry.standing<Inspection>() : nullptr;
        if (installed != nullptr && installed->endKey.empty()) {
            if (installed->replaces) {
                countPart();
            }
            part = installed->part;
        } else if (seen != nullptr && seen->grade.verdict != Verdict::Retake &&
                   (isLoose || seen->face.side == Side::Plug)) {
            constexpr std::size_t keyDigits = 8;
            const auto end = std::ranges::find(cable.ends, seen->face.endKey, &End::key);
            byFace.try_emplace(
                seen->face.endKey + std::to_string(seen->face.ferrule),
                FirstLook{.passed = seen->grade.verdict == Verdict::Pass,
                          .end = end == cable.ends.end() ? 0 : static_cast<int>(end - cable.ends.begin()),
                          .scope = joined({seen->scope, seen->probeSerial}, " "),
                          .device = entry.event.header.device.substr(0, keyDigits)});
        }
    }
    if (part.kind != PartKind::Cord) {
        countPart();
    }
    return looks;
}

void flagCounters(const Cable& cable, const TestResults& tests, std::set<Flag>& flags) {
    const auto counters = tests.find(Test::Counters);
    if (counters == tests.end()) {
        return;
    }
    for (const auto& shortfall : counters->second.shortfalls) {
        if (!shortfall.endKey.empty() && std::ranges::count(cable.ends, shortfall.endKey, &End::key) == 0) {
            continue;
        }
        if (shortfall.kind == Shortfall::Kind::Miswired) {
            flags.insert(Flag::Miswired);
        } else if (shortfall.asksForInspection() && hasEndface(cable.ends.front().type.connector)) {
            flags.insert(Flag::AsksForInspection);
        }
    }
}

/// The maker's data may have been attached to a cable's serial before it had a label.
std::vector<History> historiesOnReceipt(const LinkState& state, const JobContext& context) {
    std::vector<History> histories;
    for (const auto& cable : state.cables) {
        const bool hasSerial = cable.part && !cable.part->serial.empty();
        histories.emplace_back(
            std::vector<std::vector<Event>>{hasSerial ? context.eventsOf(partKey(cable.part->serial))
                                                      : std::vector<Event>{}},
            context.authority);
    }
    return histories;
}

CableState cableState(const Link& link, std::size_t index, const History& history, const TestResults& tests,
                      const JobContext& context) {
    const auto& cable = link.cables[index];
    CableState state;
    for (const auto& end : cable.ends) {
        state.ends.push_back(
            {plugState({history, tests, index, end, Side::Plug, link.planned}, state.flags),
             plugState({history, tests, index, end, Side::Port, link.planned}, state.flags)});
    }
    for (const auto& entry : history.entries) {
        if (entry.cable != index) {
            continue;
        }
        if (const auto* installation = entry.standing<Installation>()) {
            install(*installation, cable, state);
            flagLegReplacedAlone(*installation, entry.event.header, cable, state.flags);
        }
        if (const auto* measured = entry.standing<Measurement>();
            measured != nullptr && measured->calibrationOverdue) {
            state.flags.insert(Flag::CalibrationOverdue);
        }
        if (const auto* binding = entry.standing<LabelBinding>()) {
            state.labels.push_back(binding->label);
        }
        if (!entry.hasEffect()) {
            state.flags.insert(Flag::EventWithoutEffect);
        }
    }
    takeParts(cable, context, state);
    state.firstLooks = firstLooksAt(cable, index, history, context);
    flagCounters(cable, tests, state.flags);
    if (lacksLostFile(history, index)) {
        state.flags.insert(Flag::LostWork);
    }
    if (!link.planned && !isPartKey(cable.key)) {
        state.flags.insert(Flag::Unplanned);
    }
    return state;
}

/// A cable that was once planned keeps its ends as they were then, swapped or not.
void takeFace(const Face& face, Link& link) {
    auto& cable = link.cables.front();
    link.label = cable.label = face.label;
    auto same = std::ranges::find(cable.ends, face.endKey, &End::key);
    if (same == cable.ends.end()) {
        same = cable.ends.insert(same, End{face.endKey});
    }
    if (const auto namesake = std::ranges::find(cable.ends, face.endName, &End::name);
        namesake != cable.ends.end()) {
        namesake->name = same->name;
    }
    *same = {face.endKey, face.endName, face.place, face.type, {}, fibersOf(face.type.connector)};
    std::erase_if(cable.ends, [](const End& end) { return end.name.empty(); });
    std::ranges::sort(cable.ends, {}, &End::name);
}

} // namespace

const Part* EndState::part(PartKind kind) const {
    const auto found = std::ranges::find(parts, kind, &Part::kind);
    return found == parts.end() ? nullptr : &*found;
}

bool CableState::hasRejectedFace() const {
    return std::ranges::any_of(ends, &EndState::hasRejectedFace);
}

std::vector<EventId> CableState::passes() const {
    std::vector<EventId> ids;
    for (const auto& end : ends) {
        for (const auto& face : end.plug.faces()) {
            if (isPassed(face.status) && face.inspection) {
                ids.push_back(*face.inspection);
            }
        }
    }
    return ids;
}

History JobContext::historyOf(const Link& link) const {
    std::vector<std::vector<Event>> events;
    events.reserve(link.cables.size());
    for (const auto& cable : link.cables) {
        events.push_back(eventsOf(cable.key));
    }
    return {std::move(events), authority};
}

LinkState linkState(const Link& link, const JobContext& context) {
    const auto history = context.historyOf(link);
    LinkState state{.tests = judgeTests(link, history, context.policy.links)};
    for (std::size_t index = 0; index < link.cables.size(); ++index) {
        state.cables.push_back(cableState(link, index, history, state.tests, context));
    }
    if (!history.entries.empty()) {
        addFactoryData(link, history, historiesOnReceipt(state, context), context.policy.links, state.tests);
    }
    state.isOutOfScope = !context.policy.isInScope(link);
    state.hasErrors = openFault(history).has_value();
    if (history.entries.empty()) {
        return state;
    }
    if (link.planned) {
        flagDoubts(link, history, context.policy, state);
        state.evidence = evidenceUsedBy(link, history, state);
    }
    state.eventsHash = eventsHashOf(link, history);
    state.seal = sealOf(history, state);
    state.isFlawless = isFlawless(link, state, context.policy.links);
    takeSignatures(link, context, state);
    return state;
}

void takeSignatures(const Link& link, const JobContext& context, LinkState& state) {
    if (state.seal.empty()) {
        return;
    }
    state.earlierSeals.clear();
    auto seals = context.sealsOn(link.key);
    for (const auto& it : seals) {
        if (it.isEarlier && !state.earlierSeals.contains(it.seal) && fitsEarlierSeal(link, state, it.seal)) {
            state.earlierSeals.insert(it.seal);
        }
    }
    std::erase_if(seals, [&](const SignedSeal& it) {
        return it.seal != state.seal && !state.earlierSeals.contains(it.seal);
    });
    state.isSigned = isSignedByAll(link, seals, context);
    state.level = levelOf(link, state, context.policy.links);
}

bool isSignedByAll(const Link& link, const std::vector<SignedSeal>& seals, const JobContext& context) {
    std::set<Party> parties;
    for (const auto& it : seals) {
        const auto then = it.party ? context.earlierPolicy(it.policy) : std::nullopt;
        if (then && then->judgesAsDoes(context.policy, link)) {
            parties.insert(*it.party);
        }
    }
    return parties.size() == namesOf(Party{}).size();
}

std::optional<Link> linkFromWork(const CableKey& cableKey, const JobContext& context) {
    std::optional<Link> link;
    for (const auto& entry : History({context.eventsOf(cableKey)}, context.authority).entries) {
        if (const auto* face = entry.face(); face != nullptr && entry.hasEffect()) {
            if (!link) {
                link = unplannedLink(cableKey, face->label, face->type);
            }
            takeFace(*face, *link);
        }
    }
    return link;
}

} // namespace ferrule::record
