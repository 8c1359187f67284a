#pragma once

#include "record/rules/fiber_path.h"
#include "record/rules/history.h"

#include <cmath>

namespace ferrule::record {

enum class Outcome { Pass, Incomplete, Fail };

constexpr Names<Outcome, 3> namesOf(Outcome /*unused*/) {
    return {{{Outcome::Pass, "pass"}, {Outcome::Incomplete, "incomplete"}, {Outcome::Fail, "fail"}}};
}

constexpr Outcome worseOf(Outcome one, Outcome other) {
    if (one == Outcome::Fail || other == Outcome::Fail) {
        return Outcome::Fail;
    }
    return one == Outcome::Pass ? other : one;
}

/// One reason why a test does not pass.
struct Shortfall {
    /// In the order in which they are listed for the user.
    enum class Kind {
        Miswired,
        WrongModule,
        WrongSerial,
        Down,
        Speed,
        WeakLane,
        DarkLane,
        Errors,
        Flaps,
        Recoveries,
        Ber,
        SymbolBer,
        ToolWarns,
        RawBer,
        StrongLane,
        Length,
        EventLoss,
        Reflectance,
        TotalLoss,
        TesterFails,
        ReturnLoss,
        Unread,
        LostReading,
        FailureWithdrawn,
        NotTheRetest,
        FiberNotNamed,
        BeforeReplacement,
        BeforeMating,
        Loopback,
        StuckCounter,
        OtherWavelength,
        NotTracedAgain,
        WiringNotKnown,
        NoEnd,
        NoConnector,
        NearEndNotMeasured,
        FarEndNotMeasured,
        NoEventLoss,
        NoReflectance,
        NoTotal,
        NoLeg,
        NoReading,
        NoSpeed,
        NoCounts,
        NoTime,
        NoSecondReading,
        NoNeighbor
    };

    Kind kind = Kind::NoReading;
    double value = 0;
    double limit = 0;
    double atM = 0;   ///< The distance from the link's start.
    int position = 0; ///< The fiber's position; for a lane, in the plug at `endKey`. 0 if not known.
    EndKey endKey;
    int lane = 0;
    std::string text; ///< What was found: a neighbor, a module, a tool's warning, the names of columns.
    int leg = 0;      ///< The leg, at the split port of a breakout.
    bool operator==(const Shortfall&) const = default;

    /// Whether the shortfall is a fault of the link. Every other kind only says that something is not known.
    [[nodiscard]] bool isFault() const {
        return asksForInspection() ||
               isOneOf(kind, {Kind::Miswired, Kind::WrongModule, Kind::WrongSerial, Kind::StrongLane,
                              Kind::Length, Kind::EventLoss, Kind::Reflectance, Kind::TotalLoss,
                              Kind::TesterFails, Kind::ReturnLoss});
    }

    [[nodiscard]] Outcome outcome() const { return isFault() ? Outcome::Fail : Outcome::Incomplete; }

    /// Whether dirt is a possible cause, which only an inspection can confirm or rule out.
    [[nodiscard]] bool asksForInspection() const {
        return isOneOf(kind,
                       {Kind::Down, Kind::Speed, Kind::WeakLane, Kind::DarkLane, Kind::Errors, Kind::Flaps,
                        Kind::Recoveries, Kind::Ber, Kind::SymbolBer, Kind::ToolWarns, Kind::RawBer});
    }
};

constexpr Names<Shortfall::Kind, 47> namesOf(Shortfall::Kind /*unused*/) {
    using Kind = Shortfall::Kind;
    return {{{Kind::Miswired, "miswired"},
             {Kind::WrongModule, "wrong_module"},
             {Kind::WrongSerial, "wrong_serial"},
             {Kind::Down, "down"},
             {Kind::Speed, "speed"},
             {Kind::WeakLane, "weak_lane"},
             {Kind::DarkLane, "dark_lane"},
             {Kind::Errors, "errors"},
             {Kind::Flaps, "flaps"},
             {Kind::Ber, "ber"},
             {Kind::Recoveries, "recoveries"},
             {Kind::SymbolBer, "symbol_ber"},
             {Kind::ToolWarns, "tool_warns"},
             {Kind::RawBer, "raw_ber"},
             {Kind::StrongLane, "strong_lane"},
             {Kind::Length, "length"},
             {Kind::EventLoss, "event_loss"},
             {Kind::Reflectance, "reflectance"},
             {Kind::TotalLoss, "total_loss"},
             {Kind::TesterFails, "tester_fails"},
             {Kind::ReturnLoss, "return_loss"},
             {Kind::Unread, "unread"},
             {Kind::LostReading, "lost_reading"},
             {Kind::FailureWithdrawn, "failure_withdrawn"},
             {Kind::NotTheRetest, "not_the_retest"},
             {Kind::FiberNotNamed, "fiber_not_named"},
             {Kind::BeforeReplacement, "before_replacement"},
             {Kind::BeforeMating, "before_mating"},
             {Kind::Loopback, "loopback"},
             {Kind::StuckCounter, "stuck_counter"},
             {Kind::OtherWavelength, "other_wavelength"},
             {Kind::NotTracedAgain, "not_traced_again"},
             {Kind::WiringNotKnown, "wiring_not_known"},
             {Kind::NoConnector, "no_connector"},
             {Kind::NearEndNotMeasured, "near_end_not_measured"},
             {Kind::FarEndNotMeasured, "far_end_not_measured"},
             {Kind::NoLeg, "no_leg"},
             {Kind::NoTime, "no_time"},
             {Kind::NoEnd, "no_end"},
             {Kind::NoEventLoss, "no_event_loss"},
             {Kind::NoReflectance, "no_reflectance"},
             {Kind::NoTotal, "no_total"},
             {Kind::NoReading, "no_reading"},
             {Kind::NoSpeed, "no_speed"},
             {Kind::NoCounts, "no_counts"},
             {Kind::NoSecondReading, "no_second_reading"},
             {Kind::NoNeighbor, "no_neighbor"}}};
}

/// What the measurements that stand say of one test, under today's plan and policy.
struct TestResult {
    Outcome outcome = Outcome::Incomplete;
    std::vector<int> missing; ///< The positions that lack a usable reading.
    std::vector<int> failing;
    std::map<int, double> lossDb; ///< Each position's worst loss.
    std::optional<double> marginDb;
    FiberMap arrivals;
    std::vector<EventId> events;
    std::vector<Shortfall> shortfalls; ///< The gravest first.
    std::map<int, double> driftDb;     ///< How much each position's loss has grown since the factory.
    bool operator==(const TestResult&) const = default;

    void add(Shortfall shortfall) {
        outcome = worseOf(outcome, shortfall.outcome());
        if (std::ranges::count(shortfalls, shortfall) > 0) {
            return;
        }
        const auto place = std::ranges::upper_bound(shortfalls, shortfall.kind, {}, &Shortfall::kind);
        shortfalls.insert(place, std::move(shortfall));
    }

    /// Takes in what another part of the same test has shown.
    void merge(const TestResult& part) {
        outcome = worseOf(outcome, part.outcome);
        for (const auto& shortfall : part.shortfalls) {
            add(shortfall);
        }
        if (part.marginDb) {
            addMargin(*part.marginDb);
        }
    }

    [[nodiscard]] bool has(Shortfall::Kind kind) const {
        return std::ranges::count(shortfalls, kind, &Shortfall::kind) > 0;
    }

    /// Keeps the smallest margin, rounded to a thousandth of a dB.
    void addMargin(double db) {
        const double rounded = std::round(db * 1000) / 1000;
        marginDb = std::min(marginDb.value_or(rounded), rounded);
    }
};

/// Holds only the tests that have a measurement.
using TestResults = std::map<Test, TestResult>;

/// A fiber that loses this much is dark. A meter that sees only its own noise still prints a loss.
constexpr double darkLossDb = 20;

/// A fiber cannot amplify light, so a gain beyond the meter's uncertainty means that the reference was bad.
constexpr double mostGainDb = 0.2;

} // namespace ferrule::record
