#include "workflow/practice.h"

#include "record/plan_revision.h"
#include "workflow/import.h"

#include <fmt/core.h>

namespace ferrule::workflow {
namespace {

using Flaw = PracticeFace::Flaw;

struct Lesson {
    std::string_view label;
    Connector connector;
    Flaw flaw;
    int position;
    int cleaningsNeeded;
    bool panned = false;
};

constexpr int never = 1000;
constexpr std::array<Lesson, 4> lessons{{
    {"PRACTICE-1", Connector::Mpo12, Flaw::Dust, 7, 2},
    {"PRACTICE-2", Connector::Mpo12, Flaw::None, 1, 0, true},
    {"PRACTICE-3", Connector::Lc, Flaw::Oil, 1, 2},
    {"PRACTICE-4", Connector::Mpo12, Flaw::Pit, 3, never},
}};

record::Plan practicePlan() {
    record::Plan plan;
    for (const auto& lesson : lessons) {
        const auto number = plan.size() + 1;
        const record::FaceType type{lesson.connector, Polish::Angled, FiberMode::Single};
        const auto positions = positionsOf(lesson.connector);
        const record::End server{"",   "A", {"A", "R01", "", "SERVER-01", fmt::format("NIC{}", number)},
                                 type, {},  positions};
        const record::End leaf{"",   "B", {"A", "R09", "", "LEAF-01", fmt::format("J{:02}-A", number)},
                               type, {},  positions};
        const std::string label(lesson.label);
        plan.push_back({"", label, 400, {{"", label, "OS2", "B", 15, {server, leaf}}}});
    }
    return record::revise({}, plan).plan;
}

} // namespace

std::filesystem::path practiceFolder(const std::filesystem::path& dataFolder) {
    return dataFolder / "practice";
}

record::Job practiceJob(record::Store& store) {
    store.atomically([&] {
        if (!store.cache().jobs().empty()) {
            return;
        }
        const auto job = startJobWithPlan(store, {"Practice", true}, {practicePlan()});
        store.append(job, record::subject::people, "Trainee", record::Admission{"Trainee"});
    });
    const auto jobs = store.cache().jobs();
    if (!std::ranges::all_of(jobs, &record::Job::practice)) {
        throw Failure(store.folder().string() + " holds a real job, so it cannot be used for practice");
    }
    return jobs.front();
}

void discardPractice(const std::filesystem::path& dataFolder) {
    const auto folder = practiceFolder(dataFolder);
    if (record::Store::existsIn(folder)) {
        record::Store store(folder);
        (void)practiceJob(store); // Throws rather than let a real job be removed.
    }
    std::filesystem::remove_all(folder);
}

std::vector<PracticeLabel> practiceLabels(const OpenJob& open) {
    std::vector<PracticeLabel> labels;
    for (const auto& lesson : lessons) {
        const auto cable = cableToWorkOn(open, std::string(lesson.label));
        const bool untouched = std::ranges::all_of(cable.state().ends, [](const record::EndState& end) {
            return end.plug.status == record::Status::Todo;
        });
        labels.push_back({std::string(lesson.label), lesson.connector, untouched});
    }
    return labels;
}

std::optional<PracticeFace> practiceFace(const StationView& view) {
    const auto* end = view.end();
    if (end == nullptr) {
        return std::nullopt;
    }
    PracticeFace face{.connector = end->type.connector,
                      .seed = static_cast<std::uint32_t>(std::hash<std::string>{}(end->key))};
    const auto* const lesson = std::ranges::find(lessons, view.cable->cable().label, &Lesson::label);
    face.panned = lesson != lessons.end() && lesson->panned;
    if (lesson != lessons.end() && view.plug().cleanings < lesson->cleaningsNeeded) {
        face.flaw = lesson->flaw;
        face.position = lesson->position;
    }
    return face;
}

} // namespace ferrule::workflow
