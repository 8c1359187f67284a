#pragma once

#include "app/kiosk/backend.h"

#include <QVariantList>
#include <QtQml/qqmlregistration.h>

namespace ferrule::kiosk {

/// The loop at the rack: its step, the open cable, and what the technician can do.
class LoopModel : public QObject {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("Part of KioskModel")
    /// "who", "scan", "pick_end", "clean", "look" or "verdict"; empty while no job is open.
    Q_PROPERTY(QString step MEMBER step_ NOTIFY changed)
    Q_PROPERTY(QString person MEMBER person_ NOTIFY changed)
    Q_PROPERTY(QStringList people MEMBER people_ NOTIFY changed)
    Q_PROPERTY(QString label MEMBER label_ NOTIFY changed)
    Q_PROPERTY(QString cableType MEMBER cableType_ NOTIFY changed)
    Q_PROPERTY(bool planned MEMBER planned_ NOTIFY changed)
    /// Each with `name`, `port`, `place`, `status`, `statusText` and `current`.
    Q_PROPERTY(QVariantList ends MEMBER ends_ NOTIFY changed)
    Q_PROPERTY(bool held MEMBER held_ NOTIFY changed)
    Q_PROPERTY(int cleanings MEMBER cleanings_ NOTIFY changed)
    Q_PROPERTY(int allowedCleanings MEMBER allowedCleanings_ NOTIFY changed)
    /// While a plug is seen piece by piece: the strip so far, as in ResultModel, and what to do next.
    Q_PROPERTY(QVariantList fibersSoFar MEMBER fibersSoFar_ NOTIFY changed)
    Q_PROPERTY(QString advice MEMBER advice_ NOTIFY changed)
    /// "previous", "next", "up" or "down"; empty if there is no way to pan.
    Q_PROPERTY(QString arrow MEMBER arrow_ NOTIFY changed)
    Q_PROPERTY(bool panning MEMBER panning_ NOTIFY changed)
    /// What else the technician should know about the verdict.
    Q_PROPERTY(QString remark MEMBER remark_ NOTIFY changed)
    Q_PROPERTY(QStringList practiceLabels MEMBER practiceLabels_ NOTIFY changed)
    Q_PROPERTY(QString nextPracticeLabel MEMBER nextPracticeLabel_ NOTIFY changed)

public:
    explicit LoopModel(Backend& backend);

    Q_INVOKABLE void signIn(const QString& name);
    Q_INVOKABLE void signOut();
    Q_INVOKABLE void scan(const QString& label);
    Q_INVOKABLE void pickEnd(const QString& name);
    Q_INVOKABLE void askForEnd();
    Q_INVOKABLE void press();
    Q_INVOKABLE void capture();
    Q_INVOKABLE void leavePlug();

signals:
    void changed();

private:
    void show(const Snapshot& snapshot);
    void showProgress(const workflow::StationView& view);

    Backend& backend_;
    QString step_;
    QString person_;
    QStringList people_;
    QString label_;
    QString cableType_;
    bool planned_ = true;
    QVariantList ends_;
    bool held_ = false;
    int cleanings_ = 0;
    int allowedCleanings_ = 0;
    QVariantList fibersSoFar_;
    QString advice_;
    QString arrow_;
    bool panning_ = false;
    QString remark_;
    QStringList practiceLabels_;
    QString nextPracticeLabel_;
};

} // namespace ferrule::kiosk
