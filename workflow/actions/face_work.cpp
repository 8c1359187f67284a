#include "workflow/actions/face_work.h"

#include "core/say.h"
#include "core/text.h"
#include "imaging/codecs/picture.h"
#include "imaging/grade/compare.h"
#include "record/rules/plug_state.h"
#include "record/store/breach_words.h"
#include "record/store/store.h"
#include "workflow/queries/link_queries.h"

#include <future>

namespace ferrule::workflow {
namespace {

struct Setup {
    imaging::Profile profile;
    imaging::GradeOptions options;
    record::Inspection inspection; ///< Complete except for the pictures and the grade.
};

imaging::Profile limitsFor(const OpenJob& open, const record::Policy& policy, const record::FaceType& type) {
    const auto& id = policy.profileFor(type);
    if (const auto own = policy.ownProfiles.find(id); own != policy.ownProfiles.end()) {
        return imaging::parseProfile(open.store.evidence().read(own->second).orThrow(id)).orThrow(id);
    }
    if (std::ranges::count(imaging::shippedProfileIds(), id) == 0) {
        throw Failure(say("the job's policy names the limits '{}', which this device does not have", id));
    }
    return imaging::loadProfile(id).orThrow();
}

record::Purpose purposeOf(const record::CableRecord& cable) {
    if (cable.isLoosePart() && !cable.isCord()) {
        return record::Purpose::Receipt;
    }
    return cable.whole.state.hasErrors ? record::Purpose::FaultFinding : record::Purpose::BeforeMating;
}

/// The ferrule that is due, or if both have passed, the one that passed first.
int nextFerrule(const OpenJob& open, const Target& target) {
    const auto& state = target.state();
    if (const int due = record::dueFerrule(state); due > 0 || state.ferrules.empty()) {
        return std::max(due, 1);
    }
    const auto history = open.store.history(open.job.id, target.cable.whole.link);
    return history.indexOf(*state.of(1).inspection) < history.indexOf(*state.of(2).inspection) ? 1 : 2;
}

/// A picture that was saved again without loss has another hash, so the last one is compared by its pixels.
void refuseOtherFerrulesPicture(const OpenJob& open, Target target, const record::Inspection& now) {
    if (now.face.ferrule == 0 || now.pictures.empty() || now.grade.verdict == Verdict::Retake) {
        return;
    }
    target.face.ferrule = now.face.ferrule == 1 ? 2 : 1;
    auto others = attemptsOn(open, target);
    std::erase_if(others, [](const Attempt& it) {
        return it.inspection.face.ferrule == 0 || it.inspection.pictures.empty();
    });
    bool isSame = std::ranges::any_of(
        others, [&](const Attempt& it) { return it.inspection.pictures == now.pictures; });
    if (!isSame && !others.empty()) {
        const auto before = evidencePicture(open, others.back().inspection.pictures.front());
        const auto picture = evidencePicture(open, now.pictures.front());
        isSame = imaging::hasSamePixels(before, picture);
    }
    if (isSame) {
        throw Failure(say("that is the picture of ferrule {}; take one of ferrule {}", target.face.ferrule,
                          now.face.ferrule));
    }
}

bool hasLens(const Target& target, const record::Policy& policy) {
    const auto* end = target.cable.cable().end(target.face.endName);
    const auto* module = end != nullptr ? record::moduleTypeOf(end->module, policy.links.modules) : nullptr;
    return target.face.side == record::Side::Port && module != nullptr && module->isLensed;
}

/// The marks that one cleaning has not moved, if the face has just had another. One that is still there is
/// not loose dirt. Where the job allows a wet cleaning, one of the two must be wet.
std::vector<imaging::FixedMark> marksThatStayed(const OpenJob& open, const record::FaceState& face) {
    const auto last = face.freshlyCleaned ? inspectionWithId(open, face.inspection) : std::nullopt;
    if (!last || !last->unchanged || (last->wetAllowed && !last->wetFirst && !face.freshlyWet)) {
        return {};
    }
    auto failed = last->grade;
    for (auto& fiber : failed.fibers) {
        std::erase_if(fiber.findings, [](const Finding& it) { return !it.fails; });
    }
    return imaging::marksOf(failed, {Nature::Dust, Nature::Pit});
}

Setup setUp(const OpenJob& open, const FaceChoice& choice, const Source& source) {
    if (source.isPractice && !open.job.practice) {
        throw Failure(say("the practice scope's pictures cannot enter a real job"));
    }
    const auto target = targetOf(open, choice);
    auto face = target.face;
    if (!hasEndface(face.type.connector)) {
        record::refuse(record::Breach{record::BrokenRule::NoEndface});
    }
    if (isDuplex(face.type.connector) && face.ferrule == 0) {
        face.ferrule = nextFerrule(open, target);
    }
    const auto policy = open.policy();
    const auto profile = limitsFor(open, policy, face.type);
    const auto& scope = source.profile;
    auto options =
        scope ? scope->optionsFor(face.type.connector) : imaging::GradeOptions{face.type.connector};
    if (source.calibration) {
        options.calibration = source.calibration;
    }
    if (policy.links.litPositions.contains(face.type.connector)) {
        options.positions = policy.links.positionsOf(face.type.connector);
    }
    options.isLensed = hasLens(target, policy);
    options.fixedMarks = marksThatStayed(open, target.state().of(face.ferrule));
    return {
        profile,
        options,
        {.face = face,
         .purpose = source.purpose.value_or(purposeOf(target.cable)),
         .inspectFirst = policy.inspectFirst,
         .wetAllowed = policy.wetCleaning && face.side == record::Side::Plug,
         .allowedCleanings = policy.allowedCleanings,
         .profileId = profile.id,
         .profileFile = open.store.evidence().keep(profile.text),
         .scope = printable(scope ? scope->name : source.scope),
         .calibrationUmPerPx = options.calibration ? std::optional(options.calibration->value) : std::nullopt,
         .calibratedOn = scope ? std::optional(scope->checkedOn()) : std::nullopt,
         .calibrationOverdue = scope && scope->isOverdue(std::chrono::system_clock::now()),
         .mirrored = options.mirrored,
         .litPositions = options.positions,
         .graderVersion = imaging::graderVersion}};
}

bool cleaningChangedNothing(const OpenJob& open, const record::FaceState& before, const Grade& now) {
    const auto earlier = before.freshlyCleaned ? inspectionWithId(open, before.inspection) : std::nullopt;
    return earlier && !earlier->outside && !now.fibers.empty() && now.verdict == Verdict::Fail &&
           imaging::compare(earlier->grade, now).cleaningChangedNothing();
}

GradedFace gradePicture(const OpenJob& open, const FaceChoice& choice, const Capture& capture,
                        const imaging::ColorPicture& picture, bool keepsRetake) {
    auto setup = setUp(open, choice, capture.source);
    // Encoding takes as long as grading, so the two run in parallel.
    auto file = std::async(std::launch::async, [&] { return imaging::frameAsFile(capture.frame); });
    setup.inspection.grade = imaging::grade(picture, setup.profile, setup.options);
    if (keepsRetake || setup.inspection.grade.verdict != Verdict::Retake) {
        setup.inspection.pictures = {open.store.evidence().keep(file.get())};
    }
    return {choice, std::move(setup.inspection)};
}

} // namespace

cv::Mat1b evidencePicture(const OpenJob& open, const std::string& hash) {
    const auto file = open.store.evidence().read(hash);
    const auto picture = file ? imaging::decodePicture(*file) : Error{};
    return picture ? *picture : cv::Mat1b();
}

bool isLensedPort(const OpenJob& open, const FaceChoice& choice) {
    return hasLens(targetOf(open, choice), open.policy());
}

GradedFace gradeFace(const OpenJob& open, const FaceChoice& choice, const Capture& capture) {
    return gradePicture(open, choice, capture,
                        imaging::decodeInColor(capture.frame).orThrow(capture.frame.name), true);
}

GradedFace gradeLiveFrame(const OpenJob& open, const FaceChoice& choice, const Capture& capture,
                          const imaging::ColorPicture& picture) {
    return gradePicture(open, choice, capture, picture, false);
}

GradedFace outsideVerdict(const OpenJob& open, const FaceChoice& choice, Verdict verdict,
                          const std::string& source) {
    auto inspection = setUp(open, choice, {checkedName(source, "the verdict's source")}).inspection;
    inspection.outside = true;
    inspection.graderVersion = 0;
    inspection.grade.verdict = verdict;
    return {choice, std::move(inspection)};
}

FaceSeries::FaceSeries(const OpenJob& open, const FaceChoice& choice, const Source& source, Kind kind)
    : evidence_(open.store.evidence()) {
    auto setup = setUp(open, choice, source);
    if (isSingleFiber(setup.inspection.face.type.connector)) {
        throw Failure(say("a single fiber needs only one picture"));
    }
    constexpr std::array names{"sweep", "guided", "stills"};
    setup.inspection.series = names.at(static_cast<std::size_t>(kind));
    series_ = start(setup.inspection.series, setup.profile, setup.options);
    graded_ = {choice, std::move(setup.inspection)};
}

std::unique_ptr<imaging::Series> FaceSeries::start(const std::string& name, const imaging::Profile& profile,
                                                   const imaging::GradeOptions& options) {
    if (name == "sweep") {
        return imaging::startSweep(profile, options);
    }
    return name == "stills" ? imaging::startStills(profile, options) : imaging::startGuided(profile, options);
}

GradedFace FaceSeries::finish() {
    auto result = series_->finish();
    auto graded = graded_;
    graded.inspection.grade = std::move(result.grade);
    if (result.kept) {
        for (const auto& file : imaging::filesOfSweep(result)) {
            graded.inspection.pictures.push_back(evidence_.keep(file));
        }
        graded.inspection.sweep = std::move(result.kept);
        return graded;
    }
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
        names.push_back(say("{} end {}", face.label, face.endName));
    }
    std::ranges::sort(names);
    return names;
}

std::vector<std::string> lookalikesOf(const OpenJob& open, const record::CableState& state) {
    std::vector<std::string> names;
    for (const auto& pass : state.passes()) {
        if (const auto inspection = inspectionWithId(open, pass)) {
            std::ranges::copy(lookalikesOf(open, *inspection), std::back_inserter(names));
        }
    }
    return names;
}

std::vector<Attempt> attemptsOn(const OpenJob& open, const Target& target) {
    const auto& face = target.face;
    std::vector<Attempt> attempts;
    for (const auto& entry : open.store.history(open.job.id, target.cable.whole.link).entries) {
        const auto* seen = entry.standing<record::Inspection>();
        const auto* change = entry.effective<record::Installation>();
        const bool isOfFerrule = seen != nullptr && (face.ferrule == 0 || seen->face.ferrule == 0 ||
                                                     seen->face.ferrule == face.ferrule);
        if (isOfFerrule && seen->face.endKey == face.endKey && seen->face.side == face.side &&
            seen->grade.verdict != Verdict::Retake) {
            attempts.push_back({entry.event.id, *seen});
        } else if (change != nullptr && change->replaces && entry.cable == target.cable.index &&
                   change->endKey == (face.side == record::Side::Port ? face.endKey : EndKey())) {
            attempts.clear();
        }
    }
    return attempts;
}

Saved recordInspection(const OpenJob& open, GradedFace graded, const std::string& person) {
    graded.choice.ferrule = graded.inspection.face.ferrule;
    return save(open, graded.choice, person, [&](const Target& target) {
        if (target.face.endKey != graded.inspection.face.endKey) {
            throw Failure(say("the plan changed while the picture was graded; inspect again"));
        }
        if (!graded.inspection.overrules.empty()) {
            // A FAIL that overrules a PASS is of the same look, so no cleaning lies between the two.
            return std::move(graded.inspection);
        }
        refuseOtherFerrulesPicture(open, target, graded.inspection);
        const auto& before = target.state().of(graded.inspection.face.ferrule);
        graded.inspection.cleanedFirst = before.freshlyCleaned;
        graded.inspection.wetFirst = before.freshlyWet;
        graded.inspection.unchanged = cleaningChangedNothing(open, before, graded.inspection.grade);
        return std::move(graded.inspection);
    });
}

} // namespace ferrule::workflow
