#pragma once

#include "app/kiosk/kiosk_window.h"

#include <QQuickItem>

namespace ferrule::test {

/// Uses the real kiosk window as a technician would: by keys, by touch, and by what it shows.
class KioskDriver {
public:
    KioskDriver(app::ShiftOptions options, QSize size);
    KioskDriver(const KioskDriver&) = delete;
    KioskDriver& operator=(const KioskDriver&) = delete;
    ~KioskDriver();

    void restart();

    /// Waits until a visible text contains this, and the kiosk is idle. Fails the test if none comes.
    void see(const QString& text);
    [[nodiscard]] bool shows(const QString& text);

    /// Touches the control with this accessible name, `across` of the way along it.
    void tap(const QString& name, double across = 0.5);
    void pinchOut(const QString& name);
    void type(const QString& text);
    void pressEnter();
    void scan(const QString& label);

    /// The visible item with this accessible name. Fails the test if none comes.
    [[nodiscard]] QQuickItem& item(const QString& name);

    /// Checks the screen for small targets, clipped text and overlaps. With FERRULE_SCREENSHOTS set to a
    /// folder, saves it there.
    void inspectScreen(const QString& name);

private:
    [[nodiscard]] std::vector<QQuickItem*> visibleItems();
    void settle();

    app::ShiftOptions options_;
    QSize size_;
    std::unique_ptr<kiosk::KioskWindow> kiosk_;
};

} // namespace ferrule::test
