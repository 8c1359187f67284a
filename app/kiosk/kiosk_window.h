#pragma once

#include "app/kiosk/kiosk_model.h"

#include <QQmlApplicationEngine>
#include <QQuickWindow>

namespace ferrule::kiosk {

/// The screens, wired to their models. Throws Failure if they cannot be loaded.
class KioskWindow {
public:
    /// Call before the QGuiApplication is made.
    static void prepareEnvironment();

    explicit KioskWindow(app::ShiftOptions options);

    [[nodiscard]] QQuickWindow& window() { return *window_; }
    [[nodiscard]] KioskModel& model() { return model_; }

private:
    KioskModel model_;
    QQmlApplicationEngine engine_;
    QQuickWindow* window_ = nullptr;
};

} // namespace ferrule::kiosk
