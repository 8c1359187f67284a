#pragma once

#include "record/authority.h"

namespace ferrule::record {

/// From the least alarming to the most. Of two that compete, the later one here stands.
enum class Status { Mated, Passed, Todo, Failed, Held };

/// For the crew lead's attention.
enum class Flag { Unplanned, Conflict, NotCleaned, OtherPlug, EventWithoutEffect };

constexpr Names<Status, 5> namesOf(Status /*unused*/) {
    return {{{Status::Todo, "todo"},
             {Status::Passed, "passed"},
             {Status::Failed, "failed"},
             {Status::Held, "held"},
             {Status::Mated, "mated"}}};
}

constexpr Names<Flag, 5> namesOf(Flag /*unused*/) {
    return {{{Flag::Unplanned, "unplanned"},
             {Flag::Conflict, "conflict"},
             {Flag::NotCleaned, "not_cleaned"},
             {Flag::OtherPlug, "other_plug"},
             {Flag::EventWithoutEffect, "event_without_effect"}}};
}

struct FaceState {
    Status status = Status::Todo;
    std::optional<EventId> inspection; ///< The one that the status rests on.
    int cleanings = 0;                 ///< Since the last pass, or since the part was new.
    bool freshlyCleaned = false;       ///< Cleaned, and no result since.
    bool operator==(const FaceState&) const = default;
};

struct EndState {
    FaceState plug;
    FaceState port;
    std::vector<Part> parts; ///< The module and the NIC there, where known.
    bool operator==(const EndState&) const = default;
};

struct CableState {
    std::vector<EndState> ends; ///< In the order of the cable's.
    std::optional<Part> part;
    std::set<Flag> flags;
    bool operator==(const CableState&) const = default;
};

struct LinkState {
    std::vector<CableState> cables; ///< In the order of the link's.
    std::optional<int> level;
    bool operator==(const LinkState&) const = default;
};

/// One event of a cable, and what came of it.
struct Entry {
    Event event;
    std::optional<Payload> payload;
    std::string withoutEffect; ///< Why it has none; empty if it counts.
    std::optional<std::string> withdrawnFor;
    std::size_t withdrawnAt = 0; ///< The withdrawal's index in the history.
};

/// The one function from events to state. It depends neither on their order nor on any clock.
/// `events` holds those of each of the link's cables.
[[nodiscard]] LinkState linkState(const Link& link, std::vector<std::vector<Event>> events,
                                  const Authority& authority);

/// A cable's events as the state function sees them, each after those that it follows.
[[nodiscard]] std::vector<Entry> historyOf(std::vector<Event> events, const Authority& authority);

/// The stand-in link for a cable that has work on record but is not in the plan.
[[nodiscard]] std::optional<Link> linkFromWork(const std::string& cableKey, std::span<const Entry> history);

/// The face of a cleaning or an inspection.
[[nodiscard]] const Face* faceOf(const Entry& entry);

void to_json(nlohmann::json& out, const LinkState& it);
void from_json(const nlohmann::json& in, LinkState& it);

} // namespace ferrule::record
