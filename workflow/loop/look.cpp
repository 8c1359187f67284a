#include "workflow/loop/look.h"

#include "core/say.h"
#include "imaging/codecs/picture.h"
#include "record/model/crypto.h"
#include "record/store/store.h"

namespace ferrule::workflow {
namespace {

bool isGuided(const Capture& capture) {
    return capture.source.profile && capture.source.profile->guided;
}

std::string plugInHand(const StationView& view) {
    return view.end()->key + " " + nameOf(view.bookmark.side);
}

std::string faceInHand(const StationView& view) {
    return plugInHand(view) + (view.bookmark.ferrule > 0 ? " " + std::to_string(view.bookmark.ferrule) : "");
}

/// A probe's software may save an old picture again, long after it was taken.
void refuseAnotherPlugsFile(const OpenJob& open, const StationView& view, const Frame& file) {
    constexpr int recent = 50;
    const auto hash = record::sha256(file.bytes);
    for (const auto& event : open.store.log().latest(open.job.id, record::Inspection::kind, recent)) {
        if (event.payload.find(hash) == std::string::npos) {
            continue;
        }
        const auto earlier = record::decodeAs<record::Inspection>(event);
        if (earlier && earlier->grade.verdict == Verdict::Pass &&
            (earlier->face.endKey != view.end()->key || earlier->face.side != view.bookmark.side)) {
            throw Failure(say("{} is the picture that passed {} end {}; take a new one", file.name,
                              earlier->face.label, earlier->face.endName));
        }
    }
}

bool lacksFibers(const Grade& grade) {
    return std::ranges::count(grade.reasons, Cause::Incomplete, &Reason::cause) > 0;
}

} // namespace

void Look::restart(std::chrono::steady_clock::time_point since) {
    series_.reset();
    viewfinder_ = {};
    since_ = since;
}

void Look::end(StationView& view) {
    series_.reset();
    view.live = {};
    probeOn_ = faceInHand(view);
}

bool Look::isOnOtherFerrule(const StationView& view) const {
    return probeOn_.starts_with(plugInHand(view) + " ") && probeOn_ != faceInHand(view);
}

bool Look::takes(const StationView& view, const Capture& capture) const {
    return view.step == Step::Look && capture.frame.taken >= since_;
}

std::optional<GradedFace> Look::addToSeries(const OpenJob& open, StationView& view, const Capture& capture,
                                            const imaging::ColorPicture& picture, FaceSeries::Kind kind) {
    if (!series_) {
        series_.emplace(open, view.bookmark.faceInView(), capture.source, kind);
    }
    series_->series().add(picture, std::make_shared<const Frame>(capture.frame));
    const auto& progress = view.live.progress.emplace(series_->series().progress());
    if (progress.advice == imaging::Advice::Done && progress.spansPictures) {
        return series_->finish();
    }
    return std::nullopt;
}

std::optional<GradedFace> Look::followLive(const OpenJob& open, StationView& view, const Capture& capture,
                                           const imaging::ColorPicture& picture,
                                           const imaging::Sighting& sighting) {
    const auto connector = view.end()->type.connector;
    const auto& progress = view.live.progress;
    const bool isWhole =
        sighting.fibers >= std::ssize(positionsOf(connector)) || (progress && progress->wholeFaceInView);
    if (!isWhole && !isGuided(capture) && !isSingleFiber(connector)) {
        return addToSeries(open, view, capture, picture, FaceSeries::Kind::Sweep);
    }
    if (!isWhole || !sighting.isReady) {
        return std::nullopt;
    }
    viewfinder_.pause();
    auto graded = gradeLiveFrame(open, view.bookmark.faceInView(), capture, picture);
    const auto& grade = graded.inspection.grade;
    if (grade.verdict != Verdict::Retake) {
        return graded;
    }
    if (!grade.reasons.empty()) {
        view.live.trouble = grade.reasons.front();
    }
    return std::nullopt;
}

std::optional<GradedFace> Look::watch(const OpenJob& open, StationView& view, const Capture& capture) {
    exposureFactor_ = 1;
    if (!wantsFrames(view)) {
        return std::nullopt;
    }
    const auto picture = imaging::decodeInColor(capture.frame);
    if (!picture) {
        return std::nullopt; // A stream's next frame is already on its way.
    }
    const auto sighting = viewfinder_.see(picture->gray);
    if (sighting.fibers == 0) {
        probeOn_.clear();
    }
    if (!takes(view, capture)) {
        return std::nullopt;
    }
    exposureFactor_ = sighting.exposureFactor;
    view.live.focus = sighting.focus;
    view.live.waitsForProbeOff = !probeOn_.empty() && probeOn_ != faceInHand(view);
    view.live.isOnOtherFerrule = isOnOtherFerrule(view);
    if (view.live.waitsForProbeOff) {
        return std::nullopt;
    }
    if (sighting.fibers == 0) {
        view.live.trouble.reset();
    } else {
        probeOn_ = faceInHand(view);
    }
    return followLive(open, view, capture, *picture, sighting);
}

bool Look::showsPartOfPlug(const OpenJob& open, const StationView& view, const Capture& capture) {
    const auto picture = imaging::decodeInColor(capture.frame);
    return picture && !isSingleFiber(view.end()->type.connector) &&
           lacksFibers(gradeLiveFrame(open, view.bookmark.faceInView(), capture, *picture).inspection.grade);
}

/// A saved picture of the whole face has its verdict at once. One of a few fibers adds to those before it.
std::optional<GradedFace> Look::takeStill(const OpenJob& open, StationView& view, const Capture& capture) {
    const auto picture = imaging::decodeInColor(capture.frame).orThrow(capture.frame.name);
    auto alone = gradeLiveFrame(open, view.bookmark.faceInView(), capture, picture);
    const auto& grade = alone.inspection.grade;
    // One bad picture must not undo the fibers that were seen so far.
    if (!lacksFibers(grade) && (!series_ || grade.verdict != Verdict::Retake)) {
        if (alone.inspection.pictures.empty()) {
            alone.inspection.pictures = {open.store.evidence().keep(capture.frame.bytes)};
        }
        return alone;
    }
    auto together = addToSeries(open, view, capture, picture, FaceSeries::Kind::Stills);
    // Dirt fails the plug even if the picture could not be fitted in with the others.
    const bool isLeftOut = together ? together->inspection.grade.verdict == Verdict::Retake
                                    : view.live.progress->advice == imaging::Advice::NotUsable;
    if (grade.verdict == Verdict::Fail && isLeftOut) {
        return alone;
    }
    return together;
}

std::optional<GradedFace> Look::capture(const OpenJob& open, StationView& view, const Capture& capture) {
    const bool isLive = capture.frame.name.empty();
    if (!isLive) {
        refuseAnotherPlugsFile(open, view, capture.frame);
    }
    if (isGuided(capture) && !isSingleFiber(view.end()->type.connector) &&
        !isLensedPort(open, view.bookmark.faceInView())) {
        return addToSeries(open, view, capture,
                           imaging::decodeInColor(capture.frame).orThrow(capture.frame.name),
                           FaceSeries::Kind::Guided);
    }
    if (!isLive) {
        return takeStill(open, view, capture);
    }
    if (view.live.progress && view.live.progress->spansPictures) {
        return series_->finish();
    }
    // A press can confirm that the probe is on a new plug, but not that it is on the other ferrule of a
    // duplex plug: the two are so close that the technician may be mistaken.
    if (isOnOtherFerrule(view)) {
        view.live.waitsForProbeOff = view.live.isOnOtherFerrule = true;
        return std::nullopt;
    }
    if (view.live.waitsForProbeOff) {
        probeOn_.clear(); // The press confirms that the probe is on this plug.
        view.live.waitsForProbeOff = false;
        return std::nullopt;
    }
    return gradeFace(open, view.bookmark.faceInView(), capture);
}

} // namespace ferrule::workflow
