#include "app/kiosk/wording.h"

#include <QLocale>

namespace ferrule::kiosk {

QString Wording::of(const Finding& finding) {
    const auto text =
        finding.kind == FindingKind::Defect ? tr("%1 µm spot in zone %2") : tr("%1 µm scratch in zone %2");
    const auto size = QLocale().toString(finding.size.value, 'f', 1);
    const auto what = finding.zone == faceZone ? tr("%1 µm of debris on the ferrule").arg(size)
                                               : text.arg(size, QString::fromStdString(finding.zone));
    return finding.closeCall ? tr("%1 (close call)").arg(what) : what;
}

QString Wording::cause(const Reason& reason) {
    switch (reason.cause) {
    case Cause::TooLarge:
        return of(Finding{
            .kind = reason.kind, .zone = reason.zone, .size = reason.size, .closeCall = reason.closeCall});
    case Cause::TooMany:
        return (reason.kind == FindingKind::Defect ? tr("%1 spots in zone %2")
                                                   : tr("%1 scratches in zone %2"))
            .arg(QString::number(reason.count), QString::fromStdString(reason.zone));
    case Cause::OutOfFocus: return tr("Out of focus");
    case Cause::Glare: return tr("Glare hides the glass");
    case Cause::TooDark: return tr("Too dark");
    case Cause::TooNoisy: return tr("Too grainy to rule out dirt");
    case Cause::TooCoarse: return tr("Too small in the picture");
    case Cause::Covered: return tr("Covered or broken");
    case Cause::CutOff: return tr("Cut off by the picture’s edge");
    case Cause::NoFiber: return tr("No whole fiber in view");
    case Cause::FiberMissing: return tr("Not found");
    case Cause::Incomplete: return tr("Only %1 of %2 fibers in view").arg(reason.count).arg(reason.allowed);
    case Cause::OtherConnector:
        return tr("%1 fibers in view, but the plan has %2").arg(reason.count).arg(reason.allowed);
    case Cause::ScopeDirt: return tr("Hidden by dirt on the scope");
    case Cause::WrongScale: return tr("The picture does not match the scope’s calibration");
    }
    return {};
}

QString Wording::whatIsWrong(const Reason& reason) {
    if (reason.positions.empty()) {
        return tr("%1.").arg(cause(reason));
    }
    const auto text = reason.positions.size() == 1 ? tr("Fiber %1: %2.") : tr("Fibers %1: %2.");
    return text.arg(QString::fromStdString(describePositions(reason.positions)), cause(reason));
}

QString Wording::whatToDo(const Reason& reason) {
    switch (reason.cause) {
    case Cause::TooLarge:
    case Cause::TooMany:
    case Cause::Covered:
    case Cause::FiberMissing: return tr("Dry clean and look again.");
    case Cause::OutOfFocus: return tr("Focus, hold still and look again.");
    case Cause::Glare: return tr("Turn the light down and look again.");
    case Cause::TooDark:
    case Cause::TooNoisy: return tr("Check the scope’s light and look again.");
    case Cause::TooCoarse: return tr("Use more magnification.");
    case Cause::CutOff:
    case Cause::NoFiber: return tr("Seat the probe on the plug and look again.");
    case Cause::Incomplete: return tr("Get every fiber into the picture.");
    case Cause::OtherConnector: return tr("Check the label and the plug.");
    case Cause::ScopeDirt: return tr("Clean the scope and look again.");
    case Cause::WrongScale: return tr("Check the probe’s tip.");
    }
    return {};
}

QString Wording::of(record::Status status) {
    switch (status) {
    case record::Status::Todo: return tr("To do");
    case record::Status::Passed: return tr("Passed");
    case record::Status::Failed: return tr("Failed");
    case record::Status::Held: return tr("Held");
    case record::Status::Mated: return tr("Mated");
    }
    return {};
}

QString Wording::of(const record::FaceType& type) {
    return QString::fromStdString(displayName(type.connector) +
                                  (type.polish == Polish::Angled ? "/APC" : ""));
}

QString Wording::of(imaging::Advice advice) {
    using imaging::Advice;
    switch (advice) {
    case Advice::FindFiber: return tr("Find a fiber");
    case Advice::PanLeft: return tr("Pan left");
    case Advice::PanRight: return tr("Pan right");
    case Advice::PanUp: return tr("Pan up");
    case Advice::PanDown: return tr("Pan down");
    case Advice::PanBack: return tr("Too fast. Pan back.");
    case Advice::RowTooShort: return tr("A fiber is missing");
    case Advice::NextFiber: return tr("Go to the next fiber");
    case Advice::SameFiber: return tr("Not a new fiber. Move on.");
    case Advice::NotUsable: return tr("Not usable. Again.");
    case Advice::Done: return tr("Done");
    }
    return {};
}

QString Wording::remarkOn(const workflow::StationView& view) {
    if (!view.result) {
        return {};
    }
    if (!view.lookalikes.empty()) {
        return tr("Looks like the plug of %1. Did you scan?")
            .arg(QString::fromStdString(view.lookalikes.front()));
    }
    if (view.cable->state().flags.contains(record::Flag::OtherPlug)) {
        return tr("This cable’s pictures show different plugs.");
    }
    if (view.result->grade.scopeDirty) {
        return tr("There is dirt on the scope. Clean it.");
    }
    if (view.result->unchanged) {
        return tr("The cleaning changed nothing.");
    }
    return view.result->calibrationOverdue ? tr("The scope’s calibration is overdue.") : QString();
}

} // namespace ferrule::kiosk
