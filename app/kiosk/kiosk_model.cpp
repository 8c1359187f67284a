#include "app/kiosk/kiosk_model.h"

#include <QFileInfo>

namespace ferrule::kiosk {

KioskModel::KioskModel(app::ShiftOptions options)
    : mayClose_(!options.isAppliance), backend_(std::move(options)) {
    using namespace std::chrono_literals;
    connect(&backend_, &Backend::changed, this, &KioskModel::show);
    connect(&backend_, &Backend::busyChanged, this, &KioskModel::busyChanged);
    connect(&backend_, &Backend::acting, this, [this] { setNotice({}); });
    connect(&backend_, &Backend::failed, this,
            [this](const QString& cause) { setNotice(tr("Not done: %1").arg(cause)); });
    connect(&backend_, &Backend::stillIgnored, this, [this](const QString& file) {
        setNotice(tr("%1 was not graded. Take the picture when the screen asks for it.")
                      .arg(QFileInfo(file).fileName()));
    });
    connect(&sheet_, &SheetModel::changed, this, [this] { keys_.setTakesText(sheet_.takesText()); });
    connect(&sheet_, &SheetModel::typing, this, [this] { setNotice({}); });
    connect(&keys_, &KeyInput::textTyped, &sheet_, &SheetModel::type);
    connect(&keys_, &KeyInput::erased, &sheet_, &SheetModel::erase);
    connect(&keys_, &KeyInput::textEnded, &sheet_, &SheetModel::endText);
    connect(&keys_, &KeyInput::scanned, this, [this] { backend_.scan(keys_.lastScan()); });
    connect(&keys_, &KeyInput::textScanned, this, [this] { sheet_.endWithScan(keys_.lastScan()); });
    connect(&backend_, &Backend::buttonPressed, &keys_, &KeyInput::pressed);
    connect(&backend_, &Backend::left, this, &KioskModel::left);
    connect(&backend_, &Backend::told, this, &KioskModel::setNotice);
    // For the battery, the lock, and what the command line adds to the same store.
    connect(&refresh_, &QTimer::timeout, &backend_, &Backend::refresh);
    refresh_.start(10s);
    backend_.start();
}

void KioskModel::setNotice(const QString& notice) {
    notice_ = notice;
    emit noticeChanged();
}

void KioskModel::show(const Snapshot& snapshot) {
    started_ = true;
    jobs_.clear();
    for (const auto& job : snapshot.jobs) {
        jobs_.append(
            QVariantMap{{"id", QString::fromStdString(job.id)}, {"name", QString::fromStdString(job.name)}});
    }
    hasPractice_ = snapshot.hasPractice;
    job_ = snapshot.view ? QString::fromStdString(snapshot.view->job.name) : QString();
    practice_ = snapshot.view && snapshot.view->job.practice;
    unsent_ = static_cast<int>(snapshot.unsent);
    screenTurn_ = snapshot.screenTurn;
    battery_ = snapshot.battery.value_or(-1);
    lowStorageMb_ = snapshot.lowStorage ? static_cast<int>(*snapshot.lowStorage >> 20U) : -1;
    result_.show(snapshot.result);
    emit changed();
}

} // namespace ferrule::kiosk
