#include "app/kiosk/loop_model.h"

#include "app/kiosk/wording.h"

namespace ferrule::kiosk {
namespace {

QString joined(std::initializer_list<QString> parts, const QString& between) {
    QStringList known(parts);
    known.removeAll(QString());
    return known.join(between);
}

QString text(const std::string& utf8) {
    return QString::fromStdString(utf8);
}

QVariantList endsOf(const workflow::StationView& view) {
    QVariantList ends;
    for (const auto& end : view.cable->cable().ends) {
        const auto& place = end.place;
        const auto status = view.cable->stateOf(end).plug.status;
        const auto hall = place.hall.empty() ? QString() : LoopModel::tr("Hall %1").arg(text(place.hall));
        ends.append(QVariantMap{{"name", text(end.name)},
                                {"port", joined({text(place.device), text(place.port)}, " · ")},
                                {"place", joined({hall, text(place.cabinet), text(place.rackUnit)}, " · ")},
                                {"status", text(nameOf(status))},
                                {"statusText", Wording::of(status)},
                                {"current", end.name == view.endName}});
    }
    return ends;
}

} // namespace

LoopModel::LoopModel(Backend& backend) : backend_(backend) {
    connect(&backend, &Backend::changed, this, &LoopModel::show);
}

void LoopModel::show(const Snapshot& snapshot) {
    const auto view = snapshot.view.value_or(workflow::StationView{});
    step_ = snapshot.view ? text(nameOf(view.step)) : QString();
    person_ = text(view.person);
    people_.clear();
    std::ranges::transform(view.people, std::back_inserter(people_), text);
    label_ = view.cable ? text(view.cable->cable().label) : QString();
    planned_ = !view.cable || view.cable->whole.link.planned;
    ends_ = view.cable ? endsOf(view) : QVariantList();
    if (view.cable) {
        const auto& cable = view.cable->cable();
        cableType_ = joined(
            {Wording::of((view.end() != nullptr ? *view.end() : cable.ends.front()).type), text(cable.fiber)},
            " · ");
    }
    held_ = view.plug().status == record::Status::Held;
    cleanings_ = view.plug().cleanings;
    allowedCleanings_ = view.allowedCleanings;
    showProgress(view);
    remark_ = Wording::remarkOn(view);
    practiceLabels_.clear();
    nextPracticeLabel_.clear();
    for (const auto& label : snapshot.practiceLabels) {
        practiceLabels_.append(text(label.text));
        nextPracticeLabel_ =
            nextPracticeLabel_.isEmpty() && label.untouched ? text(label.text) : nextPracticeLabel_;
    }
    emit changed();
}

void LoopModel::showProgress(const workflow::StationView& view) {
    const auto& progress = view.progress;
    using imaging::Advice;
    fibersSoFar_.clear();
    advice_.clear();
    arrow_.clear();
    panning_ = false;
    if (!progress || view.end() == nullptr || progress->wholeFaceInView ||
        progress->advice == Advice::FindFiber) {
        return;
    }
    auto positions = view.end()->positions;
    positions.resize(progress->fibers.size());
    for (const auto& verdict : progress->fibers) {
        // A pan's fibers have no numbers until both ends are found.
        const auto label = progress->advice >= Advice::NextFiber
                               ? QString::number(positions.at(fibersSoFar_.size()))
                               : QString();
        fibersSoFar_.append(
            QVariantMap{{"label", label}, {"verdict", verdict ? text(nameOf(*verdict)) : "unseen"}});
    }
    advice_ = Wording::of(progress->advice);
    static const QMap<Advice, QString> arrows{{Advice::PanLeft, "previous"},
                                              {Advice::PanRight, "next"},
                                              {Advice::PanUp, "up"},
                                              {Advice::PanDown, "down"}};
    arrow_ = arrows.value(progress->advice);
    panning_ = progress->spansPictures && progress->advice < Advice::NextFiber;
}

void LoopModel::signIn(const QString& name) {
    backend_.act([name](app::Shift& shift) { shift.station().signIn(name.toStdString()); });
}

void LoopModel::signOut() {
    backend_.act([](app::Shift& shift) { shift.station().signOut(); });
}

void LoopModel::scan(const QString& label) {
    backend_.act([label](app::Shift& shift) { shift.station().enter(label.toStdString()); });
}

void LoopModel::pickEnd(const QString& name) {
    if (!backend_.isBusy()) {
        backend_.act([name](app::Shift& shift) { shift.station().pickEnd(name.toStdString()); });
    }
}

void LoopModel::askForEnd() {
    backend_.act([](app::Shift& shift) { shift.station().askForEnd(); });
}

void LoopModel::press() {
    // A press answers what is on the screen, so none is kept for a step that has not been shown yet.
    if (!backend_.isBusy()) {
        backend_.act([](app::Shift& shift) { shift.station().press(); });
    }
}

void LoopModel::capture() {
    if (!backend_.isBusy()) {
        backend_.captureNextFrame();
    }
}

void LoopModel::leavePlug() {
    backend_.act([](app::Shift& shift) { shift.station().leavePlug(); });
}

} // namespace ferrule::kiosk
