#include "app/kiosk/wording.h"

#include <QLocale>

namespace ferrule::kiosk {

QString Wording::of(const Finding& finding) {
    const auto text =
        finding.kind == FindingKind::Defect ? tr("%1 µm spot in zone %2") : tr("%1 µm scratch in zone %2");
    return text.arg(QLocale().toString(finding.size.value, 'f', 1), QString::fromStdString(finding.zone));
}

QString Wording::cause(const Reason& reason) {
    switch (reason.cause) {
    case Cause::TooLarge: return of(Finding{reason.kind, reason.zone, reason.size});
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

} // namespace ferrule::kiosk
