#pragma once

#include "record/plan.h"

#include <map>
#include <set>

namespace ferrule::record {

/// What is measured on a whole link.
enum class Test { Continuity, Polarity, Loss, Otdr, Counters, Factory, Workload };

constexpr Names<Test, 7> namesOf(Test /*unused*/) {
    return {{{Test::Continuity, "continuity"},
             {Test::Polarity, "polarity"},
             {Test::Loss, "loss"},
             {Test::Otdr, "otdr"},
             {Test::Counters, "counters"},
             {Test::Factory, "factory"},
             {Test::Workload, "workload"}}};
}

/// What the levels ask of one class of link.
struct ClassPolicy {
    std::set<Test> installed{Test::Continuity, Test::Polarity};
    std::set<Test> validated{Test::Loss, Test::Otdr, Test::Counters};
    std::optional<double> budgetDb; ///< If none, the fiber's type decides, as for the next.
    std::optional<double> reflectanceDb;
    bool operator==(const ClassPolicy&) const = default;
};

struct TraceLimits {
    double eventLossDb = 0.35;
    int lengthPercent = 10;
    bool everyFiber = false;
    bool sumsTotal = false; ///< Where a trace has no total loss, add up its events and slopes.
    bool operator==(const TraceLimits&) const = default;
};

struct CounterLimits {
    double effectiveBer = 1e-12; ///< And the symbol BER.
    std::optional<double> rawBer;
    double laneSpreadDb = 3;
    bool needsNeighbor = true;
    bool operator==(const CounterLimits&) const = default;
};

/// For what a schedule does not say.
struct PlanDefaults {
    std::optional<Connector> connector;
    std::optional<Polish> polish;
    std::string fiber;
    bool operator==(const PlanDefaults&) const = default;
};

/// The part of a policy that a link's state is judged by again whenever it changes.
struct LinkPolicy {
    ClassPolicy multimode;
    ClassPolicy singleMode;
    std::string defaultPolarity = "B";
    int countersApartMinutes = 60;
    std::map<Connector, std::vector<int>> litPositions; ///< Where only these are graded and tested.
    TraceLimits traces;
    CounterLimits counters;
    double factoryLossDb = 0.7;
    bool operator==(const LinkPolicy&) const = default;

    [[nodiscard]] const ClassPolicy& classOf(const Link& link) const;
    [[nodiscard]] double budgetDbOf(const Link& link) const;
    [[nodiscard]] double reflectanceDbOf(const Link& link) const;
    [[nodiscard]] std::vector<int> positionsOf(Connector connector) const;
};

struct Policy {
    static constexpr const char* kind = "policy";
    int allowedCleanings = 3;
    std::string singleModeProfile = "iec2015-sm-pc";
    std::string singleModeAngledProfile = "iec2015-sm-apc";
    std::string multimodeProfile = "iec2015-mm";
    FaceType defaultType;                           ///< Of a cable that is not in the plan.
    std::map<std::string, std::string> ownProfiles; ///< The site's own limits: by ID, the file as evidence.
    bool inspectFirst = false;
    bool wetCleaning = false;
    bool portFaces = false;
    bool outsideVerdicts = false;
    int matingMinutes = 10;
    int idleMinutes = 10;
    LinkPolicy links;
    PlanDefaults planDefaults;
    double launchCordM = 0;
    double tailCordM = 0;
    int referenceMinutes = 120;
    int meterCalibrationDays = 365;
    bool operator==(const Policy&) const = default;

    /// What is not known about a face gets the stricter limits.
    [[nodiscard]] const std::string& profileFor(const FaceType& type) const;
};

void to_json(nlohmann::json& out, const Policy& it);
void from_json(const nlohmann::json& in, Policy& it);

} // namespace ferrule::record
