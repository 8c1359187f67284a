#pragma once

#include <QQmlEngine>
#include <QQuickPaintedItem>

namespace ferrule::kiosk {

/// The ports of a cabinet or a device, each marked by its state. Painted, as a cabinet has hundreds.
class PortMapItem : public QQuickPaintedItem {
    Q_OBJECT
    QML_NAMED_ELEMENT(PortMap)
    /// In port order, each with `device` and `status`.
    Q_PROPERTY(QVariantList ports MEMBER ports_ NOTIFY changed)
    /// By status, and `text`.
    Q_PROPERTY(QVariantMap colors MEMBER colors_ NOTIFY changed)
    Q_PROPERTY(int textSize MEMBER textSize_ NOTIFY changed)

public:
    explicit PortMapItem(QQuickItem* parent = nullptr);

    void paint(QPainter* painter) override;

signals:
    void changed();

private:
    void paintPort(QPainter& painter, const QRectF& cell, const QString& status) const;

    QVariantList ports_;
    QVariantMap colors_;
    int textSize_ = 12;
};

} // namespace ferrule::kiosk
