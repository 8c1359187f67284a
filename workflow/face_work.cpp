#include "workflow/face_work.h"

#include "core/text.h"
#include "imaging/compare.h"
#include "imaging/picture.h"
#include "record/plan_revision.h"

#include <fmt/format.h>

namespace ferrule::workflow {
namespace {

struct Target {
    std::string cableKey;
    record::Face face;
    record::FaceState state;
    bool planned = true;
};

Target targetOf(const OpenJob& open, const FaceChoice& choice) {
    const auto record = cableToWorkOn(open, choice.label);
    const auto& cable = record.cable();
    const auto* end = cable.end(upperCase(trimmed(choice.end)));
    if (end == nullptr) {
        std::vector<std::string> names;
        std::ranges::transform(cable.ends, std::back_inserter(names), &record::End::name);
        throw Failure(fmt::format("cable {} has no end '{}', only {}", cable.label, choice.end,
                                  fmt::join(names, ", ")));
    }
    auto type = end->type;
    const bool planned = record.whole.link.planned;
    if (planned && choice.connector && choice.connector != type.connector) {
        throw Failure(
            fmt::format("the plan has {} at end {} of {}; --connector is for cables that are not in it",
                        displayName(type.connector), end->name, cable.label));
    }
    type.connector = choice.connector.value_or(type.connector);
    const auto& state = record.stateOf(*end);
    return {cable.key,
            {cable.label, end->name, end->key, choice.side, type, end->place},
            choice.side == record::Side::Plug ? state.plug : state.port,
            planned};
}

struct Setup {
    imaging::Profile profile;
    imaging::GradeOptions options;
    record::Inspection inspection; ///< All but its pictures and its grade.
};

Setup setUp(const OpenJob& open, const FaceChoice& choice, const Source& source) {
    if (source.isPractice && !open.job.practice) {
        throw Failure("the practice scope's pictures cannot enter a real job");
    }
    const auto face = targetOf(open, choice).face;
    const auto policy = open.store.policyOf(open.job.id);
    const auto profile = imaging::loadProfile(policy.profileFor(face.type)).orThrow();
    const auto& scope = source.profile;
    auto options =
        scope ? scope->optionsFor(face.type.connector) : imaging::GradeOptions{face.type.connector};
    options.calibration = source.calibration ? source.calibration : options.calibration;
    return {
        profile,
        options,
        {.face = face,
         .purpose = source.purpose,
         .allowedCleanings = policy.allowedCleanings,
         .profileId = profile.id,
         .profileFile = open.store.evidence().keep(profile.text),
         .scope = printable(scope ? scope->name : source.scope),
         .calibrationUmPerPx = options.calibration ? std::optional(options.calibration->value) : std::nullopt,
         .calibratedOn = scope ? std::optional(scope->checkedOn()) : std::nullopt,
         .calibrationOverdue = scope && scope->isOverdue(std::chrono::system_clock::now()),
         .mirrored = options.mirrored,
         .graderVersion = imaging::graderVersion}};
}

bool cleaningChangedNothing(const OpenJob& open, const record::FaceState& before, const Grade& now) {
    const auto event =
        before.inspection && before.freshlyCleaned ? open.store.log().find(*before.inspection) : std::nullopt;
    const auto earlier = event ? record::decodeAs<record::Inspection>(*event) : std::nullopt;
    return earlier && now.verdict == Verdict::Fail &&
           imaging::compare(earlier->grade, now).cleaningChangedNothing();
}

Saved save(const OpenJob& open, const FaceChoice& choice, const std::string& person,
           const std::function<record::Payload(const Target&)>& payloadFor) {
    Saved saved;
    open.store.atomically([&] {
        const auto target = targetOf(open, choice);
        const auto event = open.store.append(open.job.id, record::subject::ofCable(target.cableKey),
                                             checkedName(person, "a name"), payloadFor(target));
        saved = {event.id, target.face, targetOf(open, choice).state, target.planned};
    });
    return saved;
}

} // namespace

std::string checkedName(const std::string& text, const std::string& what) {
    auto name = trimmed(text);
    if (!isName(name)) {
        throw Failure(fmt::format("{} must be one line of text, of 1 to {} bytes", what, longestName));
    }
    return name;
}

std::optional<record::CableRecord> findCable(const OpenJob& open, const std::string& label) {
    const auto wanted = checkedName(label, "a label");
    auto found = open.store.cache().cablesLabelled(open.job.id, wanted);
    const auto preferring = [&](const auto& isBetter) {
        if (std::ranges::any_of(found, isBetter)) {
            std::erase_if(found, std::not_fn(isBetter));
        }
    };
    preferring([](const record::CableRecord& it) { return it.whole.link.planned; });
    preferring([&](const record::CableRecord& it) { return it.cable().label == wanted; });
    if (found.size() > 1 && found.front().whole.link.planned) {
        throw Failure(
            fmt::format("'{}' could be {} or {}", wanted, found[0].cable().label, found[1].cable().label));
    }
    return found.empty() ? std::nullopt : std::optional(std::move(found.front()));
}

record::CableRecord cableToWorkOn(const OpenJob& open, const std::string& label) {
    if (auto known = findCable(open, label)) {
        return std::move(*known);
    }
    const auto key = record::keyForLabel(trimmed(label), [&](const std::string& it) {
        return open.store.cache().cable(open.job.id, it).has_value();
    });
    auto link = record::unplannedLink(key, trimmed(label), open.store.policyOf(open.job.id).defaultType);
    auto state = record::linkState(link, {{}}, {});
    return {{std::move(link), std::move(state)}};
}

Saved recordCleaning(const OpenJob& open, const FaceChoice& choice, const std::string& person) {
    return save(open, choice, person, [](const Target& target) { return record::Cleaning{target.face}; });
}

GradedFace gradeFace(const OpenJob& open, const FaceChoice& choice, const Capture& capture) {
    const auto picture = imaging::decodeFrame(capture.frame).orThrow(capture.frame.name);
    auto setup = setUp(open, choice, capture.source);
    setup.inspection.grade = imaging::grade(picture, setup.profile, setup.options);
    setup.inspection.pictures = {open.store.evidence().keep(imaging::frameAsFile(capture.frame))};
    return {choice, std::move(setup.inspection)};
}

FaceSeries::FaceSeries(const OpenJob& open, const FaceChoice& choice, const Source& source, Kind kind)
    : evidence_(open.store.evidence()) {
    auto setup = setUp(open, choice, source);
    if (setup.options.connector == Connector::Lc) {
        throw Failure("a single fiber needs only one picture");
    }
    series_ =
        (kind == Kind::Sweep ? imaging::startSweep : imaging::startGuided)(setup.profile, setup.options);
    setup.inspection.series = kind == Kind::Sweep ? "sweep" : "guided";
    graded_ = {choice, std::move(setup.inspection)};
}

GradedFace FaceSeries::finish() {
    auto result = series_->finish();
    auto graded = graded_;
    graded.inspection.grade = std::move(result.grade);
    if (!result.stitched.empty()) {
        graded.inspection.pictures.push_back(evidence_.keep(imaging::encodePng(result.stitched)));
    }
    for (const auto& frame : result.frames) {
        graded.inspection.pictures.push_back(evidence_.keep(imaging::frameAsFile(*frame)));
    }
    return graded;
}

std::vector<std::string> lookalikesOf(const OpenJob& open, const record::Inspection& inspection) {
    std::vector<std::string> names;
    for (const auto& face : open.store.cache().lookalikes(open.job.id, inspection)) {
        names.push_back(face.label + " end " + face.endName);
    }
    std::ranges::sort(names);
    return names;
}

Saved recordInspection(const OpenJob& open, GradedFace graded, const std::string& person) {
    return save(open, graded.choice, person, [&](const Target& target) {
        if (target.face.endKey != graded.inspection.face.endKey) {
            throw Failure("the plan changed while the picture was graded; inspect again");
        }
        graded.inspection.cleanedFirst = target.state.freshlyCleaned;
        graded.inspection.unchanged = cleaningChangedNothing(open, target.state, graded.inspection.grade);
        return std::move(graded.inspection);
    });
}

Saved withdraw(const OpenJob& open, const std::string& label, const std::string& eventId,
               const std::string& reason, const std::string& person) {
    constexpr std::size_t shortestId = 6;
    const auto cable = cableToWorkOn(open, label).cable();
    auto entries = open.store.history(open.job.id, cable.key);
    std::erase_if(entries, [&](const record::Entry& it) {
        return !it.event.id.starts_with(eventId) || faceOf(it) == nullptr;
    });
    if (entries.size() != 1 || eventId.size() < shortestId) {
        throw Failure(fmt::format(
            "'{}' is not the start of the ID of one cleaning or inspection of {}; 'ferrule show' lists them",
            eventId, cable.label));
    }
    const auto& entry = entries.front();
    const auto end = std::ranges::find(cable.ends, faceOf(entry)->endKey, &record::End::key);
    if (entry.withdrawnFor || end == cable.ends.end()) {
        throw Failure("event " + entry.event.id + " no longer counts");
    }
    return save(open, {label, end->name, faceOf(entry)->side}, person, [&](const Target&) {
        return record::Withdrawal{entry.event.id, checkedName(reason, "a reason")};
    });
}

} // namespace ferrule::workflow
