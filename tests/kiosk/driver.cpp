#include "tests/kiosk/driver.h"

#include "app/kiosk/items/rack_item.h"
#include "tests/kiosk/back_translation.h"

#include <QAccessible>
#include <QGuiApplication>
#include <QQmlIncubationController>
#include <QTest>
#include <catch2/catch.hpp>

namespace ferrule::test {
namespace {

constexpr int patienceMs = 10'000;

QStringList warnings;

QString testLanguage() {
    return qEnvironmentVariable("FERRULE_LANGUAGE", "en");
}

BackTranslation& backTranslation() {
    static BackTranslation only(testLanguage());
    return only;
}

QPointingDevice* touchScreen() {
    static auto* const device = [] {
        // The benchmark can draw as the appliance does, with OpenGL on a display.
        if (!qEnvironmentVariableIsSet("FERRULE_OPENGL")) {
            qputenv("QT_QPA_PLATFORM", "offscreen");
            qputenv("QT_QUICK_BACKEND", "software");
        }
        qputenv("QML_NO_TOUCH_COMPRESSION", "1"); // Else a busy machine merges the moves of a pinch.
        kiosk::KioskWindow::prepareEnvironment();
        static int count = 1;
        static std::string name = "window_tests";
        static std::array<char*, 2> words{name.data(), nullptr};
        new QGuiApplication(count, words.data()); // Lives as long as the process.
        qInstallMessageHandler([](QtMsgType type, const QMessageLogContext&, const QString& message) {
            if (type != QtDebugMsg && type != QtInfoMsg && message.contains(".qml")) {
                warnings.append(message);
            }
        });
        return QTest::createTouchDevice();
    }();
    return device;
}

void collect(QQuickItem* item, std::vector<QQuickItem*>& items) {
    if (item->isVisible()) {
        items.push_back(item);
        for (auto* child : item->childItems()) {
            collect(child, items);
        }
    }
}

QString accessibleName(QQuickItem* item) {
    const auto* accessible = QAccessible::queryAccessibleInterface(item);
    return accessible == nullptr ? QString() : accessible->text(QAccessible::Name);
}

QRectF onScreen(const QQuickItem& item) {
    return item.mapRectToScene({0, 0, item.width(), item.height()});
}

const QQuickItem* listOf(const QQuickItem* item) {
    return item == nullptr || item->inherits("QQuickFlickable") ? item : listOf(item->parentItem());
}

const QQuickItem* buttonOf(const QQuickItem* item) {
    return item == nullptr || item->inherits("QQuickAbstractButton") ? item : buttonOf(item->parentItem());
}

bool isNotice(const QQuickItem* item) {
    return item != nullptr && QString(item->metaObject()->className()).startsWith("NoticeBar");
}

/// With a short sleep, as Qt's own of 10 ms would blur a benchmark.
bool waitFor(const std::function<bool()>& condition) {
    for (const QDeadlineTimer deadline(patienceMs); !deadline.hasExpired(); QThread::usleep(500)) {
        QCoreApplication::processEvents();
        QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
        if (condition()) {
            return true;
        }
    }
    return false;
}

void checkText(const QQuickItem& item) {
    const auto text = item.property("text").toString();
    CHECK((!item.property("truncated").toBool() || item.objectName() == "mayBeShortened"));
    CHECK_FALSE(backTranslation().isUntranslated(text));
    CHECK(item.property("contentHeight").toDouble() <= item.height() + 1);
    CHECK(item.property("contentWidth").toDouble() <= item.width() + 1);
    if (const auto* button = buttonOf(&item)) {
        CHECK(onScreen(*button).adjusted(-1, -1, 1, 1).contains(onScreen(item)));
    }
}

/// Of the 5, 6, 7 and 10 inch screens.
double pixelsPerMm(QSize size) {
    const std::map<int, double> inchesByWidth{{480, 5}, {720, 6}, {800, 7}, {1280, 10}};
    return std::hypot(size.width(), size.height()) / (25.4 * inchesByWidth.at(size.width()));
}

} // namespace

KioskDriver::KioskDriver(app::ShiftOptions options, QSize size) : options_(std::move(options)), size_(size) {
    touchScreen();
    if (testLanguage() != "en") {
        app::DeviceSettings(options_.dataFolder).setLanguage(testLanguage().toStdString());
    }
    restart();
}

KioskDriver::~KioskDriver() {
    kiosk_.reset();
    CHECK_THAT(std::exchange(warnings, {}).join('\n').toStdString(), Catch::Equals(""));
}

void KioskDriver::restart() {
    kiosk_.reset();
    kiosk_ = std::make_unique<kiosk::KioskWindow>(options_);
    kiosk_->window().resize(size_);
    kiosk_->window().show();
    kiosk_->window().requestActivate();
    REQUIRE(QTest::qWaitForWindowActive(&kiosk_->window()));
}

void KioskDriver::refresh() {
    bool done = false;
    const auto watching =
        QObject::connect(&kiosk_->model(), &kiosk::KioskModel::changed, [&] { done = true; });
    kiosk_->model().refresh();
    waitFor([&] { return done; });
    QObject::disconnect(watching);
    settle();
}

QString KioskDriver::faceInHand() {
    const auto& ends = dynamic_cast<kiosk::ListOf<kiosk::EndItem>&>(*model().loop()->cable()->ends()).items();
    const auto end = std::ranges::find_if(ends, &kiosk::EndItem::current);
    return label() + (end == ends.end() ? "" : end->name) +
           model().loop()->duplex()->property("current").toString();
}

std::vector<QQuickItem*> KioskDriver::visibleItems() {
    std::vector<QQuickItem*> items;
    collect(kiosk_->window().contentItem(), items);
    return items;
}

void KioskDriver::settle() {
    REQUIRE(waitFor([&] { return !kiosk_->model().isBusy(); }));
    kiosk_->window().grabWindow(); // Lays out what has changed.
}

bool KioskDriver::shows(const QString& text) {
    return std::ranges::any_of(visibleItems(), [&](const QQuickItem* item) {
        return (item->inherits("QQuickText") || item->inherits("QQuickTextInput")) &&
               backTranslation().mentions(item->property("text").toString(), text);
    });
}

void KioskDriver::see(const QString& text) {
    const bool seen = waitFor([&] { return shows(text) && !kiosk_->model().isBusy(); });
    if (const auto folder = qEnvironmentVariable("FERRULE_SCREENSHOTS"); !seen && !folder.isEmpty()) {
        kiosk_->window().grabWindow().save(folder + "/stuck.png");
    }
    INFO("waiting for: " << text.toStdString()
                         << "; notice: " << kiosk_->model().property("notice").toString().toStdString()
                         << "; " << warnings.join('\n').toStdString());
    REQUIRE(seen);
}

QQuickItem* KioskDriver::inView(const QString& name) {
    const auto items = visibleItems();
    const auto match = std::ranges::find_if(items, [&](QQuickItem* it) {
        return backTranslation().englishOf(accessibleName(it)).contains(name) &&
               (listOf(it) == nullptr ||
                onScreen(*listOf(it)).adjusted(0, 2, 0, -2).contains(onScreen(*it).center()));
    });
    return match == items.end() ? nullptr : *match;
}

QQuickItem* KioskDriver::pagedTo(const QString& name) {
    for (const auto* way : {"Page down", "Page up"}) {
        while (inView(name) == nullptr && inView(way) != nullptr) {
            kiosk_->window().grabWindow(); // A pager that has only just appeared is not yet in its place.
            const auto* pager = inView(way);
            if (pager == nullptr || !pager->isEnabled()) {
                break;
            }
            touch(onScreen(*pager).center().toPoint());
        }
    }
    return inView(name);
}

QQuickItem& KioskDriver::item(const QString& name) {
    settle();
    if (!waitFor([&] { return pagedTo(name) != nullptr; })) {
        see("something named " + name);
    }
    settle();
    return *inView(name);
}

void KioskDriver::touch(QPoint point) {
    ++touches_;
    QTest::touchEvent(&kiosk_->window(), touchScreen()).press(0, point);
    QTest::touchEvent(&kiosk_->window(), touchScreen()).release(0, point);
    settle();
}

void KioskDriver::tap(const QString& name, double across) {
    const auto box = onScreen(item(name));
    touch(QPointF(box.left() + across * box.width(), box.center().y()).toPoint());
}

void KioskDriver::tapInDrawing(const QString& drawing, const std::string& part) {
    const auto* painting = item(drawing).findChild<kiosk::RackItem*>();
    REQUIRE(painting != nullptr);
    const auto center = painting->centerOf(part);
    REQUIRE(painting->contains(center));
    touch(painting->mapToScene(center).toPoint());
}

void KioskDriver::tapAll(const QStringList& names) {
    for (const auto& name : names) {
        tap(name);
    }
}

void KioskDriver::keyIn(const QString& digits) {
    tapAll(digits.split("", Qt::SkipEmptyParts) << "OK");
}

void KioskDriver::pinchOut(const QString& name) {
    const auto middle = onScreen(item(name)).center().toPoint();
    auto* window = &kiosk_->window();
    QTest::touchEvent(window, touchScreen())
        .press(0, middle - QPoint(20, 0))
        .press(1, middle + QPoint(20, 0));
    QPoint apart(20, 0);
    for (; apart.x() < 100; apart += {10, 0}) {
        QTest::touchEvent(window, touchScreen()).move(0, middle - apart).move(1, middle + apart);
        settle();
    }
    QTest::touchEvent(window, touchScreen()).release(0, middle - apart).release(1, middle + apart);
}

void KioskDriver::type(const QString& text) {
    for (const auto letter : text) {
        QTest::keyClick(&kiosk_->window(), letter.toLatin1());
    }
}

void KioskDriver::pressEnter() {
    settle();
    // As a person does: sooner, it would be the end of the last scan.
    waitFor([&] { return !sinceScan_.isValid() || sinceScan_.hasExpired(300); });
    QTest::keyClick(&kiosk_->window(), Qt::Key_Return);
    settle();
}

void KioskDriver::scan(const QString& label) {
    type(label);
    QTest::keyClick(&kiosk_->window(), Qt::Key_Return);
    QTest::keyClick(&kiosk_->window(), Qt::Key_Enter); // Scanners often end with CR LF.
    sinceScan_.start();
    settle();
}

void KioskDriver::inspectScreen(const QString& name) {
    settle();
    // A list makes its rows below the fold in idle time, and a half-made row has no size or name yet.
    auto* incubator = kiosk_->window().incubationController();
    CHECK(waitFor([&] {
        incubator->incubateFor(10);
        return incubator->incubatingObjectCount() == 0;
    }));
    settle(); // Lays out the rows that were only just made.
    const auto language = testLanguage() == "en" ? "" : "-" + testLanguage();
    const auto file =
        QString("%1-%2x%3%4.png").arg(name).arg(size_.width()).arg(size_.height()).arg(language);
    if (const auto folder = qEnvironmentVariable("FERRULE_SCREENSHOTS"); !folder.isEmpty()) {
        CHECK(kiosk_->window().grabWindow().save(folder + "/" + file));
    }
    const QRectF screen({-1, -1}, size_ + QSize(2, 2));
    std::vector<QRectF> taken;
    for (auto* item : visibleItems()) {
        const auto text = item->property("text").toString();
        const bool isButton = item->inherits("QQuickAbstractButton");
        const bool isText = item->inherits("QQuickText") && !text.isEmpty();
        INFO(file.toStdString() << ": " << text.toStdString());
        if (isButton) {
            CHECK(std::min(item->width(), item->height()) >=
                  (item->property("main").toBool() ? 20 : 12) * pixelsPerMm(size_));
            CHECK_FALSE(accessibleName(item).isEmpty());
        } else if (isText) {
            checkText(*item);
        }
        const bool standsAlone =
            listOf(item) == item
                ? item->height() > 0
                : listOf(item) == nullptr && (isButton || (isText && buttonOf(item) == nullptr));
        if (standsAlone && !isNotice(item)) {
            const auto box = onScreen(*item).adjusted(1, 1, -1, -1);
            CHECK(screen.contains(box));
            CHECK(std::ranges::none_of(taken, [&](const QRectF& other) { return other.intersects(box); }));
            taken.push_back(box);
        }
    }
}

} // namespace ferrule::test
