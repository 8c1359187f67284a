#include "record/rules/levels.h"

namespace ferrule::record {
namespace {

void addLacksOfCable(const Cable& cable, const CableState& state, std::vector<Lack>& lacks) {
    for (std::size_t index = 0; index < cable.ends.size(); ++index) {
        const auto& plug = state.ends[index].plug;
        const auto& name = cable.ends[index].name;
        const bool needsPass = hasEndface(cable.ends[index].type.connector) && !isPassed(plug.status);
        if (needsPass && (!plug.passedBefore || cable.isSpare)) {
            lacks.push_back({plug.passedBefore ? 3 : 2, Lack::Kind::Pass, cable.label, name});
        }
        if (!cable.isSpare && (plug.status != Status::Mated || !plug.matedFresh)) {
            lacks.push_back({3, plug.status == Status::Mated ? Lack::Kind::FreshPass : Lack::Kind::Mate,
                             cable.label, name});
        }
        if (isRejected(state.ends[index].port.status) || state.ends[index].port.isReopened) {
            lacks.push_back({3, Lack::Kind::Port, cable.label, name});
        }
    }
    if (state.lacksSerial || state.flags.contains(Flag::UnlistedPart)) {
        lacks.push_back({2, Lack::Kind::Serial, cable.label});
    }
    if (state.flags.contains(Flag::WrongModule)) {
        lacks.push_back({2, Lack::Kind::Module, cable.label});
    }
    if (state.flags.contains(Flag::WrongNic)) {
        lacks.push_back({2, Lack::Kind::Nic, cable.label});
    }
}

std::optional<Outcome> outcomeOf(const LinkState& state, Test test) {
    const auto found = state.tests.find(test);
    return found == state.tests.end() ? std::nullopt : std::optional(found->second.outcome);
}

bool hasOneFiber(const Link& link) {
    const auto& ends = link.cables.front().ends;
    return link.cables.size() == 1 && ends.size() == 2 && fibersOf(ends.front().type.connector).size() == 1;
}

} // namespace

bool appliesTo(const Link& link, Test test) {
    if (test == Test::Counters || test == Test::Workload) {
        return hasCounters(link);
    }
    return hasEndfaces(link) && !isSpare(link);
}

std::vector<Lack> lacksOf(const Link& link, const LinkState& state, const LinkPolicy& policy) {
    std::vector<Lack> lacks;
    if (!link.planned || link.lacksCable) {
        lacks.push_back({2, Lack::Kind::Planning});
    }
    for (std::size_t index = 0; index < link.cables.size(); ++index) {
        addLacksOfCable(link.cables[index], state.cables[index], lacks);
    }
    const auto& asked = policy.classOf(link);
    for (const auto& entry : namesOf(Test{})) {
        const auto test = entry.first;
        const auto outcome = outcomeOf(state, test);
        if (outcome == Outcome::Pass || test == Test::Factory ||
            (test == Test::Polarity && hasOneFiber(link))) {
            continue;
        }
        // A test that failed, or may have, counts even where the job does not ask for it.
        const bool mayHaveFailed =
            outcome == Outcome::Fail || (outcome && state.tests.at(test).has(Shortfall::Kind::LostReading));
        const bool applies = appliesTo(link, test);
        if (applies && asked.installed.contains(test)) {
            lacks.push_back({.level = 3, .kind = Lack::Kind::Testing, .test = test});
        } else if (mayHaveFailed || (applies && (asked.validated.contains(test) || test == Test::Workload))) {
            lacks.push_back(
                {.level = test == Test::Workload ? 5 : 4, .kind = Lack::Kind::Testing, .test = test});
        }
    }
    if (state.hasErrors) {
        lacks.push_back({4, Lack::Kind::Errors});
    }
    if (!state.isSigned) {
        lacks.push_back({5, Lack::Kind::Signatures});
    }
    std::ranges::stable_sort(lacks, {}, &Lack::level);
    return lacks;
}

std::optional<int> levelOf(const Link& link, const LinkState& state, const LinkPolicy& policy) {
    if (link.lacksCable) {
        return std::nullopt;
    }
    const auto lacks = lacksOf(link, state, policy);
    const int reached = lacks.empty() ? 5 : lacks.front().level - 1;
    return reached > 1 || outcomeOf(state, Test::Factory) == Outcome::Pass ? std::optional(reached)
                                                                           : std::nullopt;
}

bool isFlawless(const Link& link, const LinkState& state, const LinkPolicy& policy) {
    for (const auto& cable : state.cables) {
        const auto isExcepted = [](const EndState& it) { return it.plug.excepted || it.port.excepted; };
        if (cable.hasRejectedFace() || cable.flags.contains(Flag::UnauthorizedFail) ||
            std::ranges::any_of(cable.ends, isExcepted)) {
            return false;
        }
    }
    return std::ranges::all_of(state.tests,
                               [](const auto& it) { return it.second.outcome == Outcome::Pass; }) &&
           std::ranges::all_of(lacksOf(link, state, policy),
                               [](const Lack& it) { return it.kind == Lack::Kind::Signatures; });
}

} // namespace ferrule::record
