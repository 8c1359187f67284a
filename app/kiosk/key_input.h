#pragma once

#include "drivers/keyboard_scanner.h"

#include <QObject>
#include <QTimer>
#include <QtQml/qqmlregistration.h>

class QKeyEvent;

namespace ferrule::kiosk {

/// Turns a window's keys into scans and presses, whatever has the focus. While it is off, keys go their usual
/// way.
class KeyInput : public QObject {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("Part of KioskModel")
    Q_PROPERTY(bool enabled MEMBER enabled_ NOTIFY enabledChanged)
    Q_PROPERTY(QString typed READ typed NOTIFY typedChanged)

public:
    KeyInput();

    [[nodiscard]] QString typed() const { return QString::fromStdString(scanner_.pending()); }
    bool eventFilter(QObject* watched, QEvent* event) override;

signals:
    void scanned(const QString& label);
    void pressed();
    void escaped();
    void enabledChanged();
    void typedChanged();

private:
    void handle(const QKeyEvent& key);

    drivers::KeyboardScanner scanner_;
    QTimer pause_;
    QTimer forget_;
    bool enabled_ = true;
};

} // namespace ferrule::kiosk
