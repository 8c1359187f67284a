#include "app/kiosk/kiosk_window.h"

namespace ferrule::kiosk {

void KioskWindow::prepareEnvironment() {
    qputenv("QT_IM_MODULE", "qtvirtualkeyboard");
    qputenv("QT_QUICK_CONTROLS_STYLE", "Basic");
    auto format = QSurfaceFormat::defaultFormat();
    format.setSamples(4); // Shapes have no antialiasing of their own.
    QSurfaceFormat::setDefaultFormat(format);
}

KioskWindow::KioskWindow(app::ShiftOptions options) : model_(std::move(options)) {
    engine_.addImportPath("qrc:/qt/qml");
    engine_.setInitialProperties({{"kiosk", QVariant::fromValue(&model_)}});
    engine_.load("qrc:/qt/qml/Ferrule/Screens/Main.qml");
    window_ = qobject_cast<QQuickWindow*>(engine_.rootObjects().value(0));
    if (window_ == nullptr) {
        throw Failure("the screens cannot be loaded; './dev build' installs the Qt modules that they need");
    }
    window_->installEventFilter(model_.keys());
}

} // namespace ferrule::kiosk
