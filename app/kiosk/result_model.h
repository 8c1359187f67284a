#pragma once

#include "app/kiosk/backend.h"

#include <QVariantList>
#include <QtQml/qqmlregistration.h>

namespace ferrule::kiosk {

/// One inspection: its verdict, its fibers and its pictures.
class ResultModel : public QObject {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("Part of KioskModel")
    Q_PROPERTY(QString verdict READ verdict NOTIFY changed)
    Q_PROPERTY(QString subject READ subject NOTIFY changed)
    Q_PROPERTY(QString whatIsWrong READ whatIsWrong NOTIFY changed)
    /// Each with `label` and `verdict`, which is "unseen" for one that is not in the picture.
    Q_PROPERTY(QVariantList fibers READ fibers NOTIFY changed)
    Q_PROPERTY(int worstFiber READ worstFiber NOTIFY changed)
    Q_PROPERTY(QVariant overview READ overview NOTIFY changed)
    /// The same fiber before the last cleaning.
    Q_PROPERTY(QVariant before READ before NOTIFY changed)
    Q_PROPERTY(bool hasBefore READ hasBefore NOTIFY changed)

public:
    void show(const std::optional<ShownResult>& result);

    /// "pass", "fail" or "retake"; empty while there is none.
    [[nodiscard]] QString verdict() const;
    [[nodiscard]] QString subject() const;
    [[nodiscard]] QString whatIsWrong() const;
    [[nodiscard]] QVariantList fibers() const;
    [[nodiscard]] int worstFiber() const { return static_cast<int>(worstFiberOf(grade())); }

    /// The fiber that failed, or else the whole face, with the overlay.
    [[nodiscard]] QVariant overview() const { return shown_.overview; }
    [[nodiscard]] QVariant before() const { return shown_.before; }
    [[nodiscard]] bool hasBefore() const { return !shown_.before.isNull(); }

    [[nodiscard]] Q_INVOKABLE QVariant fiberPicture(int fiber, bool withOverlay) const;
    [[nodiscard]] Q_INVOKABLE QString findingsOf(int fiber) const;

signals:
    void changed();

private:
    [[nodiscard]] const Grade& grade() const { return shown_.seen.inspection.grade; }

    ShownResult shown_;
};

} // namespace ferrule::kiosk
