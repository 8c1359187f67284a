#include "core/say.h"
#include "imaging/picture.h"
#include "workflow/station.h"

// From frames to a verdict.
namespace ferrule::workflow {
namespace {

bool isGuided(const Capture& capture) {
    return capture.source.profile && capture.source.profile->guided;
}

} // namespace

/// A probe's software may save an old picture again, long after it was taken.
void Station::refuseAnotherPlugsFile(const std::string& name, const record::Inspection& inspection) const {
    constexpr int recent = 50;
    for (const auto& event : open_.store.log().latest(open_.job.id, record::Inspection::kind, recent)) {
        const auto earlier = event.payload.find(inspection.pictures.front()) == std::string::npos
                                 ? std::nullopt
                                 : record::decodeAs<record::Inspection>(event);
        if (earlier && earlier->pictures == inspection.pictures && earlier->grade.verdict == Verdict::Pass &&
            (earlier->face.endKey != inspection.face.endKey || earlier->face.side != inspection.face.side)) {
            throw Failure(say("{} is the picture that passed {} end {}; take a new one", name,
                              earlier->face.label, earlier->face.endName));
        }
    }
}

bool Station::takes(const Capture& capture) const {
    return view_.step == Step::Look && capture.frame.taken >= since_;
}

std::string Station::faceInHand() const {
    return view_.end()->key + " " + nameOf(position_.side);
}

void Station::conclude(GradedFace graded) {
    if (!holdsPlug()) {
        return;
    }
    series_.reset(); // If the save fails, the look starts again.
    view_.live = {};
    probeOn_ = faceInHand();
    graded.inspection.seconds = secondsOfVisit();
    go(at(Step::Verdict), [&](Position& it) {
        it.result = recordInspection(open_, std::move(graded), person_).event;
        it.visit.push_back(it.result);
        return "";
    });
}

void Station::addToSeries(const Capture& capture, const imaging::ColorPicture& picture,
                          FaceSeries::Kind kind) {
    if (!series_) {
        series_.emplace(open_, choice(), capture.source, kind);
    }
    series_->series().add(picture, std::make_shared<const Frame>(capture.frame));
    const auto& progress = view_.live.progress.emplace(series_->series().progress());
    if (progress.advice == imaging::Advice::Done && progress.spansPictures) {
        conclude(series_->finish());
    }
}

void Station::followLive(const Capture& capture, const imaging::ColorPicture& picture,
                         const imaging::Sighting& sighting) {
    const auto connector = view_.end()->type.connector;
    const auto& progress = view_.live.progress;
    const bool isWhole =
        sighting.fibers >= std::ssize(positionsOf(connector)) || (progress && progress->wholeFaceInView);
    if (!isWhole) {
        if (!isGuided(capture) && connector != Connector::Lc) {
            addToSeries(capture, picture, FaceSeries::Kind::Sweep);
        }
    } else if (sighting.isReady) {
        viewfinder_.pause();
        auto graded = gradeLiveFrame(open_, choice(), capture, picture);
        if (const auto& grade = graded.inspection.grade; grade.verdict != Verdict::Retake) {
            conclude(std::move(graded));
        } else if (!grade.reasons.empty()) {
            view_.live.trouble = grade.reasons.front();
        }
    }
}

bool Station::watch(const Capture& capture) {
    exposureFactor_ = 1;
    // A stream's next frame is already on its way.
    const auto picture = wantsFrames() ? imaging::decodeInColor(capture.frame) : Error{};
    if (!picture) {
        return false;
    }
    const auto sighting = viewfinder_.see(picture->gray);
    if (sighting.fibers == 0) {
        probeOn_.clear();
    }
    if (!takes(capture)) {
        return false;
    }
    exposureFactor_ = sighting.exposureFactor;
    const auto before = view_.live;
    view_.live.focus = sighting.focus;
    view_.live.waitsForProbeOff = !probeOn_.empty() && probeOn_ != faceInHand();
    if (sighting.fibers == 0) {
        view_.live.trouble.reset();
    }
    if (!view_.live.waitsForProbeOff) {
        probeOn_ = sighting.fibers > 0 ? faceInHand() : "";
        followLive(capture, *picture, sighting);
    }
    const auto& live = view_.live;
    const auto causeOf = [](const LiveView& it) {
        return it.trouble ? std::optional(it.trouble->cause) : std::nullopt;
    };
    return view_.step != Step::Look || live.focus != before.focus || live.progress != before.progress ||
           live.waitsForProbeOff != before.waitsForProbeOff || causeOf(live) != causeOf(before);
}

bool Station::capture(const Capture& capture) {
    if (!takes(capture)) {
        return false;
    }
    const auto& progress = view_.live.progress;
    if (isGuided(capture) && view_.end()->type.connector != Connector::Lc) {
        addToSeries(capture, imaging::decodeInColor(capture.frame).orThrow(capture.frame.name),
                    FaceSeries::Kind::Guided);
    } else if (progress && progress->spansPictures) {
        conclude(series_->finish());
    } else if (view_.live.waitsForProbeOff) {
        probeOn_.clear(); // The press says that it is on this plug; the live view goes on from there.
        view_.live.waitsForProbeOff = false;
    } else {
        auto graded = gradeFace(open_, choice(), capture);
        if (!capture.frame.name.empty()) {
            refuseAnotherPlugsFile(capture.frame.name, graded.inspection);
        }
        conclude(std::move(graded));
    }
    return true;
}

} // namespace ferrule::workflow
