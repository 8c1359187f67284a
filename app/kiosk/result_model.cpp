#include "app/kiosk/result_model.h"

#include "app/kiosk/wording.h"
#include "imaging/overlay.h"

namespace ferrule::kiosk {

void ResultModel::show(const std::optional<ShownResult>& result) {
    if (result.value_or(ShownResult{}).id != shown_.id) {
        shown_ = result.value_or(ShownResult{});
        emit changed();
    }
}

QString ResultModel::verdict() const {
    return shown_.id.empty() ? QString() : QString::fromStdString(nameOf(grade().verdict));
}

QString ResultModel::subject() const {
    const auto& face = shown_.inspection.face;
    return tr("%1, end %2").arg(QString::fromStdString(face.label), QString::fromStdString(face.endName));
}

QString ResultModel::whatIsWrong() const {
    const auto& reasons = grade().reasons;
    if (reasons.empty()) {
        return grade().fibers.size() == 1
                   ? tr("The fiber is within the limits.")
                   : tr("All %1 fibers are within the limits.").arg(grade().fibers.size());
    }
    const auto first = Wording::whatIsWrong(reasons.front());
    return reasons.size() == 1 ? first
                               : tr("%1 And %2 more.").arg(first, QString::number(reasons.size() - 1));
}

QString ResultModel::whatToDo() const {
    return grade().reasons.empty() ? tr("Cap the plug.") : Wording::whatToDo(grade().reasons.front());
}

QVariantList ResultModel::fibers() const {
    QVariantList cells;
    const auto add = [&](const QString& label, const std::string& verdict) {
        cells.append(QVariantMap{{"label", label}, {"verdict", QString::fromStdString(verdict)}});
    };
    for (const auto& fiber : grade().fibers) {
        add(fiber.position ? QString::number(*fiber.position) : "?",
            fiber.center ? nameOf(fiber.verdict) : "unseen");
    }
    while (!shown_.id.empty() &&
           cells.size() < std::ssize(positionsOf(shown_.inspection.face.type.connector))) {
        add({}, "unseen");
    }
    return cells;
}

int ResultModel::worstFiber() const {
    const auto& fibers = grade().fibers;
    for (const auto verdict : {Verdict::Fail, Verdict::Retake}) {
        if (const auto found = std::ranges::find(fibers, verdict, &FiberGrade::verdict);
            found != fibers.end()) {
            return static_cast<int>(found - fibers.begin());
        }
    }
    return 0;
}

QVariant ResultModel::overview() const {
    const auto& fibers = grade().fibers;
    return std::ranges::count(fibers, Verdict::Fail, &FiberGrade::verdict) > 0 || fibers.size() == 1
               ? fiberPicture(worstFiber(), true)
               : shown_.overlay;
}

QVariant ResultModel::fiberPicture(int fiber, bool withOverlay) const {
    constexpr int side = 640;
    if (shown_.picture.empty() || fiber < 0) {
        return QImage();
    }
    return toImage(imaging::drawFiber(shown_.picture, grade(), fiber, side,
                                      withOverlay ? imaging::Marks::Drawn : imaging::Marks::None));
}

QString ResultModel::findingsOf(int fiber) const {
    constexpr int mostListed = 2;
    if (fiber < 0 || fiber >= std::ssize(grade().fibers) || !grade().fibers[fiber].center) {
        return tr("Not in the picture.");
    }
    const auto& shown = grade().fibers[fiber];
    if (shown.findings.empty()) {
        return shown.verdict == Verdict::Pass ? tr("Nothing found.") : tr("Not seen well enough to tell.");
    }
    QStringList lines;
    for (const auto& finding : shown.findings) {
        lines.append(finding.fails ? Wording::of(finding) : tr("%1 (allowed)").arg(Wording::of(finding)));
    }
    if (lines.size() > mostListed + 1) {
        lines = lines.first(mostListed) << tr("and %1 more").arg(lines.size() - mostListed);
    }
    return lines.join('\n');
}

} // namespace ferrule::kiosk
