#pragma once

#include "app/kiosk/key_input.h"
#include "app/kiosk/loop_model.h"
#include "app/kiosk/scope_model.h"
#include "app/kiosk/sheet_model.h"

namespace ferrule::kiosk {

/// The job and the device, which every screen shows, and the way to each screen's own model.
class KioskModel : public QObject {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("Made by KioskWindow")
    Q_PROPERTY(ferrule::kiosk::LoopModel* loop READ loop CONSTANT)
    Q_PROPERTY(ferrule::kiosk::ResultModel* result READ result CONSTANT)
    Q_PROPERTY(ferrule::kiosk::ScopeModel* scope READ scope CONSTANT)
    Q_PROPERTY(ferrule::kiosk::SheetModel* sheet READ sheet CONSTANT)
    Q_PROPERTY(ferrule::kiosk::KeyInput* keys READ keys CONSTANT)
    Q_PROPERTY(bool started MEMBER started_ NOTIFY changed)
    Q_PROPERTY(bool busy READ isBusy NOTIFY busyChanged)
    /// Each with `id` and `name`, while none is open.
    Q_PROPERTY(QVariantList jobs MEMBER jobs_ NOTIFY changed)
    Q_PROPERTY(bool hasPractice MEMBER hasPractice_ NOTIFY changed)
    Q_PROPERTY(QString job MEMBER job_ NOTIFY changed)
    Q_PROPERTY(bool practice MEMBER practice_ NOTIFY changed)
    Q_PROPERTY(int unsent MEMBER unsent_ NOTIFY changed)
    /// These two are -1 where there is nothing to say.
    Q_PROPERTY(int battery MEMBER battery_ NOTIFY changed)
    Q_PROPERTY(int lowStorageMb MEMBER lowStorageMb_ NOTIFY changed)
    Q_PROPERTY(int screenTurn MEMBER screenTurn_ NOTIFY changed)
    Q_PROPERTY(bool mayClose MEMBER mayClose_ CONSTANT)
    Q_PROPERTY(QString notice MEMBER notice_ NOTIFY noticeChanged)

public:
    explicit KioskModel(app::ShiftOptions options);

    [[nodiscard]] LoopModel* loop() { return &loop_; }
    [[nodiscard]] ResultModel* result() { return &result_; }
    [[nodiscard]] ScopeModel* scope() { return &scope_; }
    [[nodiscard]] SheetModel* sheet() { return &sheet_; }
    [[nodiscard]] KeyInput* keys() { return &keys_; }
    [[nodiscard]] bool isBusy() const { return backend_.isBusy(); }

    Q_INVOKABLE void openJob(const QString& id) { backend_.openJob(id.toStdString()); }
    Q_INVOKABLE void openPractice(bool afresh) { backend_.openPractice(afresh); }
    /// Now, and not at the next tick.
    void refresh() { backend_.refresh(); }

signals:
    void changed();
    void busyChanged();
    void noticeChanged();
    void left();

private:
    void show(const Snapshot& snapshot);
    void setNotice(const QString& notice);

    bool mayClose_;
    Backend backend_;
    LoopModel loop_{backend_};
    ResultModel result_;
    ScopeModel scope_{backend_};
    SheetModel sheet_{backend_};
    KeyInput keys_;
    QTimer refresh_;

    bool started_ = false;
    QVariantList jobs_;
    bool hasPractice_ = false;
    QString job_;
    bool practice_ = false;
    int unsent_ = 0;
    int battery_ = -1;
    int screenTurn_ = 0;
    int lowStorageMb_ = -1;
    QString notice_;
};

} // namespace ferrule::kiosk
