#pragma once

#include "core/grade.h"
#include "record/event.h"
#include "record/plan.h"

#include <algorithm>
#include <variant>

/// What each kind of event says. docs/record.md has their stored form.
namespace ferrule::record {

namespace subject {
constexpr const char* job = "job";
constexpr const char* plan = "plan";
constexpr const char* policy = "policy";
constexpr const char* authority = "authority";
constexpr const char* people = "people";
constexpr std::string_view cablePrefix = "cable:";

[[nodiscard]] inline std::string ofCable(const std::string& key) {
    return std::string(cablePrefix) + key;
}
} // namespace subject

/// What a device may sign. Each includes those before it.
enum class Power { None, Work, Lead, Admit };
enum class Side { Plug, Port };
enum class Method { Dry, Wet };
enum class Purpose { Receipt, BeforeMating, FaultFinding };

constexpr Names<Power, 4> namesOf(Power /*unused*/) {
    return {{{Power::None, "none"}, {Power::Work, "work"}, {Power::Lead, "lead"}, {Power::Admit, "admit"}}};
}

constexpr Names<Side, 2> namesOf(Side /*unused*/) {
    return {{{Side::Plug, "plug"}, {Side::Port, "port"}}};
}

constexpr Names<Method, 2> namesOf(Method /*unused*/) {
    return {{{Method::Dry, "dry"}, {Method::Wet, "wet"}}};
}

constexpr Names<Purpose, 3> namesOf(Purpose /*unused*/) {
    return {{{Purpose::Receipt, "receipt"},
             {Purpose::BeforeMating, "before_mating"},
             {Purpose::FaultFinding, "fault_finding"}}};
}

struct JobStart {
    static constexpr const char* kind = "job";
    std::string name;
    bool practice = false;
};

/// The whole plan, so that of two rival revisions one stands as it was written.
struct PlanRevision {
    static constexpr const char* kind = "plan";
    Plan links;
    std::optional<std::string> source; ///< The schedule's file, as evidence.
};

struct Policy {
    static constexpr const char* kind = "policy";
    int allowedCleanings = 3;
    std::string singleModeProfile = "iec2015-sm-pc";
    std::string singleModeAngledProfile = "iec2015-sm-apc";
    std::string multimodeProfile = "iec2015-mm";
    FaceType defaultType; ///< Of a cable that is not in the plan.

    /// What is not known about a face gets the stricter limits.
    [[nodiscard]] const std::string& profileFor(const FaceType& type) const;
};

struct Grant {
    static constexpr const char* kind = "grant";
    std::string device;
    Power power = Power::Work;
};

struct Revocation {
    static constexpr const char* kind = "revocation";
    std::string device;
    std::vector<EventId> lastTrusted; ///< One per stream. Nothing else from the device counts.
};

/// Admits a technician: the person in the event's header.
struct Admission {
    static constexpr const char* kind = "person";
    std::string name;
};

/// Label, name and place are as they were then; the end's key is what counts.
struct Face {
    std::string label;
    std::string endName;
    std::string endKey;
    Side side = Side::Plug;
    FaceType type;
    Place place;
};

struct Cleaning {
    static constexpr const char* kind = "cleaning";
    Face face;
    Method method = Method::Dry;
};

struct Inspection {
    static constexpr const char* kind = "inspection";
    Face face;
    Purpose purpose = Purpose::BeforeMating;
    bool cleanedFirst = false;
    int allowedCleanings = 0;          ///< The policy's then, so that a later policy holds or frees no plug.
    std::vector<std::string> pictures; ///< Evidence, as is `profileFile`.
    std::string profileId;
    std::string profileFile;
    std::string scope;
    std::optional<double> calibrationUmPerPx;
    std::optional<std::string> calibratedOn;
    bool calibrationOverdue = false;
    bool mirrored = false;
    std::string series;     ///< "sweep" or "guided". Then the first picture is stitched from the others.
    bool unchanged = false; ///< All that failed the time before is still there after a cleaning.
    int graderVersion = 0;
    Grade grade;
};

struct Withdrawal {
    static constexpr const char* kind = "withdrawal";
    EventId event; ///< A cleaning or an inspection of the same cable.
    std::string reason;
};

struct Installation {
    static constexpr const char* kind = "installation";
    Part part;
    std::string endKey;    ///< Where a module or a NIC sits.
    bool replaces = false; ///< Another part was there, and its results are void.
};

using Payload = std::variant<JobStart, PlanRevision, Policy, Grant, Revocation, Admission, Cleaning,
                             Inspection, Withdrawal, Installation>;

[[nodiscard]] std::string kindOf(const Payload& payload);
[[nodiscard]] Power powerNeededFor(const Payload& payload);
[[nodiscard]] std::vector<std::string> evidenceOf(const Payload& payload);
[[nodiscard]] std::string encode(const Payload& payload);

/// Fails for what this version does not understand. Such an event is kept and passed on, with no effect.
Result<Payload> decode(const Event& event);

/// The payload, if the event is a well-formed one of this kind.
template <typename Kind>
[[nodiscard]] std::optional<Kind> decodeAs(const Event& event) {
    if (event.header.kind != Kind::kind) {
        return std::nullopt;
    }
    auto payload = decode(event);
    return payload ? std::optional(std::get<Kind>(std::move(*payload))) : std::nullopt;
}

} // namespace ferrule::record
