#include "app/kiosk/models/look_model.h"

#include "workflow/present/wording.h"

namespace ferrule::kiosk {
namespace {

LookModel::Direction directionOf(imaging::Advice advice) {
    switch (advice) {
    case imaging::Advice::PanLeft: return LookModel::Left;
    case imaging::Advice::PanRight: return LookModel::Right;
    case imaging::Advice::PanUp: return LookModel::Up;
    case imaging::Advice::PanDown: return LookModel::Down;
    default: return LookModel::NoDirection;
    }
}

LookModel::Steering steeringOf(drivers::PracticeScope::Steering steering) {
    switch (steering) {
    case drivers::PracticeScope::Steering::Focus: return LookModel::Focus;
    case drivers::PracticeScope::Steering::Pan: return LookModel::Pan;
    default: return LookModel::NoSteering;
    }
}

} // namespace

void LookModel::show(const Snapshot& snapshot) {
    const auto live = snapshot.view ? snapshot.view->live : workflow::LiveView{};
    focus_ = live.focus;
    sharp_ = focus_ >= imaging::Sighting::goodFocus;
    steering_ = steeringOf(snapshot.steering);
    advice_.clear();
    if (live.isOnOtherFerrule) {
        advice_ = tr("Lift the probe, then ferrule %1").arg(snapshot.view->bookmark.ferrule);
    } else if (live.waitsForProbeOff) {
        advice_ = tr("Take the probe off the last plug");
    } else if (live.trouble) {
        advice_ = text(workflow::words::whatIsWrong(*live.trouble));
    }
    if (live.isPanning() && snapshot.view->end() != nullptr) {
        showSeries(*snapshot.view);
    } else {
        fibersSoFar_.show({});
        panning_ = false;
        panDirection_ = NoDirection;
    }
    emit changed();
}

void LookModel::showSeries(const workflow::StationView& view) {
    const auto& progress = *view.live.progress;
    auto positions = view.policy.links.positionsOf(view.end()->type.connector);
    // Pictures of several fibers are graded on all of them, also where the job grades only the lit ones.
    if (positions.size() != progress.fibers.size()) {
        positions = positionsOf(view.end()->type.connector);
    }
    positions.resize(progress.fibers.size());
    // A pan's fibers have no numbers until both ends of the row are found.
    const bool hasNumbers = !imaging::asksToPan(progress.advice);
    std::vector<FiberItem> fibers;
    fibers.reserve(progress.fibers.size());
    for (const auto& verdict : progress.fibers) {
        fibers.push_back({hasNumbers ? QString::number(positions.at(fibers.size())) : QString(),
                          verdict ? Mark::of(*verdict) : Mark::Todo});
    }
    fibersSoFar_.show(std::move(fibers));
    advice_ = text(workflow::words::of(progress.advice));
    panDirection_ = directionOf(progress.advice);
    panning_ = progress.spansPictures && imaging::asksToPan(progress.advice);
}

void LookModel::capture() {
    if (!backend_.actions().isBusy()) {
        backend_.cameras().captureNextFrame();
    }
}

void LookModel::steer(int direction) {
    backend_.actions().act([direction](dialogs::Session& session) {
        if (auto* scope = session.shift().practiceScope()) {
            scope->nudge(direction);
        }
    });
}

} // namespace ferrule::kiosk
