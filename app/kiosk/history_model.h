#pragma once

#include "app/kiosk/result_model.h"

namespace ferrule::kiosk {

/// The record of the open cable, or else the job's latest inspections.
class HistoryModel : public QObject {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("Part of KioskModel")
    Q_PROPERTY(QString title MEMBER title_ NOTIFY changed)
    /// The newest first, each with `id`, `title`, `detail` and `verdict`, which only an inspection has.
    Q_PROPERTY(QVariantList entries MEMBER entries_ NOTIFY changed)
    Q_PROPERTY(ferrule::kiosk::ResultModel* result READ result CONSTANT)

public:
    explicit HistoryModel(Backend& backend) : backend_(backend) {}

    [[nodiscard]] ResultModel* result() { return &result_; }

    Q_INVOKABLE void load();
    Q_INVOKABLE void openResult(const QString& eventId);
    Q_INVOKABLE void closeResult() { result_.show({}); }

signals:
    void changed();

private:
    [[nodiscard]] static QVariantMap describe(const record::Entry& entry, bool withLabel);

    Backend& backend_;
    QString title_;
    QVariantList entries_;
    ResultModel result_;
};

} // namespace ferrule::kiosk
