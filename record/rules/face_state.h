#pragma once

#include "record/model/tally.h"
#include "record/rules/breach.h"
#include "record/rules/link_tests.h"

#include <span>

namespace ferrule::record {

/// Ordered from the least alarming to the most. Of two competing results, the more alarming stands.
enum class Status { Mated, Passed, Todo, Failed, Held };

/// Why a face is with the crew lead.
enum class Concern { None, Held, Rejected, Disputed, Conflict, LostRuling, Testing, Replace, Lot };

constexpr bool isPassed(Status status) {
    return status == Status::Passed || status == Status::Mated;
}

constexpr bool isRejected(Status status) {
    return status == Status::Failed || status == Status::Held;
}

/// Whether the crew lead has decided to replace the part or has held its lot.
constexpr bool isCondemned(Concern concern) {
    return concern == Concern::Replace || concern == Concern::Lot;
}

/// Whether a crew lead's decision on the face still holds.
constexpr bool hasRuling(Concern concern) {
    return concern == Concern::Testing || isCondemned(concern);
}

/// For the crew lead's attention. No flag changes a face's state.
enum class Flag {
    Unplanned,
    Conflict,
    NotCleaned,
    OtherPlug,
    EventWithoutEffect,
    LateMating,
    MatingOfUnknownAge,
    OutsideVerdict,
    Exception,
    WrongPort,
    WrongModule,
    UnlistedPart,
    CalibrationOverdue,
    WrongNic,
    Miswired,
    AsksForInspection,
    UnauthorizedFail,
    MatedAtWrongPort,
    OldTest,
    UnreadFile,
    OtherLimits,
    PortNotInspected,
    LostWork,
    LegReplacedAlone,
};

constexpr Names<Status, 5> namesOf(Status /*unused*/) {
    return {{{Status::Todo, "todo"},
             {Status::Passed, "passed"},
             {Status::Failed, "failed"},
             {Status::Held, "held"},
             {Status::Mated, "mated"}}};
}

constexpr Names<Concern, 9> namesOf(Concern /*unused*/) {
    return {{{Concern::None, "none"},
             {Concern::Held, "held"},
             {Concern::Rejected, "rejected"},
             {Concern::Disputed, "disputed"},
             {Concern::Conflict, "conflict"},
             {Concern::LostRuling, "lost_ruling"},
             {Concern::Testing, "testing"},
             {Concern::Replace, "replace"},
             {Concern::Lot, "lot"}}};
}

constexpr Names<Flag, 24> namesOf(Flag /*unused*/) {
    return {{{Flag::Unplanned, "unplanned"},
             {Flag::Conflict, "conflict"},
             {Flag::NotCleaned, "not_cleaned"},
             {Flag::OtherPlug, "other_plug"},
             {Flag::EventWithoutEffect, "event_without_effect"},
             {Flag::LateMating, "late_mating"},
             {Flag::MatingOfUnknownAge, "mating_of_unknown_age"},
             {Flag::OutsideVerdict, "outside_verdict"},
             {Flag::Exception, "exception"},
             {Flag::WrongPort, "wrong_port"},
             {Flag::WrongModule, "wrong_module"},
             {Flag::UnlistedPart, "unlisted_part"},
             {Flag::CalibrationOverdue, "calibration_overdue"},
             {Flag::WrongNic, "wrong_nic"},
             {Flag::Miswired, "miswired"},
             {Flag::AsksForInspection, "asks_for_inspection"},
             {Flag::UnauthorizedFail, "unheeded_fail"},
             {Flag::MatedAtWrongPort, "mated_at_wrong_port"},
             {Flag::OldTest, "old_test"},
             {Flag::UnreadFile, "unread_file"},
             {Flag::OtherLimits, "other_limits"},
             {Flag::PortNotInspected, "port_not_inspected"},
             {Flag::LostWork, "lost_work"},
             {Flag::LegReplacedAlone, "leg_replaced_alone"}}};
}

struct FaceState {
    Status status = Status::Todo;
    Concern concern = Concern::None;
    std::optional<EventId> inspection; ///< The latest inspection that the status rests on.
    std::optional<EventId> permit;     ///< What a mating would cite: the pass, or the crew lead's decision.
    std::optional<EventId> mating;     ///< Set while the plug is in, for good or for a test.
    bool matedFresh = false;
    bool passedBefore = false;   ///< The face is `Todo` only because its pass ended or was on receipt.
    bool excepted = false;       ///< The face's pass is the crew lead's exception.
    int cleanings = 0;           ///< The cleanings of this visit.
    bool freshlyCleaned = false; ///< Cleaned, and no result since.
    bool freshlyWet = false;
    std::optional<std::string> owner; ///< Who does the open rework. An empty name means anybody.
    std::string skipped;              ///< Why the plug is blocked, if no work has followed that.
    /// Where the plug still is, if the plan has moved it since it was plugged in.
    std::optional<Place> movedFrom;
    std::string inspector;
    std::optional<bool> passedFirstTime;
    std::optional<int> seconds;
    /// The face shows PASS, but a device whose results do not count failed it.
    bool hasUnauthorizedFail = false;
    bool isReopened = false;    ///< Some of the face's events were lost, and it has had no result since.
    bool isAtWrongPort = false; ///< The last port that was scanned for this plug was not the planned one.
    bool lacksReport = false;   ///< The pass is a probe's own, and that probe's report is not on record.
    std::string firstScope;
    /// When `inspection` was made, or a plug with no endface was mated, in quarters of an hour since 1970 by
    /// its device's clock. Only for counting by day.
    std::optional<std::int64_t> seenQuarterHour;
    /// The two ferrules of a duplex plug or port, whose own state is that of the worse. Empty for any other.
    std::vector<FaceState> ferrules;

    bool operator==(const FaceState&) const = default;

    /// Whether no work at all is on record for it.
    [[nodiscard]] bool isUntouched() const {
        return std::ranges::all_of(faces(), [](const FaceState& it) { return it == FaceState{}; });
    }

    /// The state of ferrule 1 or 2, or with 0 of the whole.
    [[nodiscard]] const FaceState& of(int ferrule) const {
        return ferrule > 0 && !ferrules.empty() ? ferrules.at(ferrule - 1) : *this;
    }

    /// The states that each rest on one picture: the two ferrules', or else this one.
    [[nodiscard]] std::span<const FaceState> faces() const {
        return ferrules.empty() ? std::span(this, 1) : std::span(ferrules);
    }
};

/// One face within its link's history.
struct FaceInLink {
    const History& history;
    const TestResults& tests;
    std::size_t cable = 0;
    const End& end;
    Side side = Side::Plug;
    bool planned = true;
    int ferrule = 0; ///< As in `Face`.
};

/// Works out one face's state, and adds any flags that it raises to `flags`. For a whole plug, which may have
/// two ferrules, see `plugState`.
[[nodiscard]] FaceState faceState(const FaceInLink& face, std::set<Flag>& flags);

/// The FAILs and the rejected PASSes that the crew lead has not yet settled, oldest first.
[[nodiscard]] std::vector<EventId> openInspections(const FaceInLink& face);

/// Why this exception by this person would not count if it came next. None if it would.
[[nodiscard]] std::optional<Breach> whyNoException(const FaceInLink& face, const Decision& decision,
                                                   const std::string& person);

} // namespace ferrule::record
