#include "app/kiosk/backend.h"

#include "drivers/power_supply.h"
#include "imaging/overlay.h"
#include "imaging/picture.h"
#include "workflow/data_folder.h"

#include <QTimer>
#include <opencv2/imgproc.hpp>

namespace ferrule::kiosk {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

constexpr const char* lastJobNote = "last_job";

} // namespace

QImage toImage(const cv::Mat& picture) {
    constexpr double mostPixels = 1280 * 800;
    if (picture.empty()) {
        return {};
    }
    cv::Mat shown = picture;
    if (const double factor = std::sqrt(mostPixels / static_cast<double>(picture.total())); factor < 1) {
        cv::resize(picture, shown, {cvCeil(picture.cols * factor), cvCeil(picture.rows * factor)}, 0, 0,
                   cv::INTER_AREA);
    }
    const auto format = shown.channels() == 1 ? QImage::Format_Grayscale8 : QImage::Format_BGR888;
    return QImage(shown.data, shown.cols, shown.rows, static_cast<qsizetype>(shown.step), format)
        .convertToFormat(QImage::Format_RGB32);
}

Backend::Backend(app::ShiftOptions options) : options_(std::move(options)) {
    worker_.moveToThread(&thread_);
    thread_.start();
}

Backend::~Backend() {
    // After whatever was asked for before: closing the window must not drop a save.
    QMetaObject::invokeMethod(
        &worker_, [this] { close(); }, Qt::BlockingQueuedConnection);
    thread_.quit();
    thread_.wait();
}

void Backend::onUiThread(std::function<void()> work) {
    QMetaObject::invokeMethod(this, std::move(work), Qt::QueuedConnection);
}

void Backend::post(std::function<void()> work, Asker asker) {
    // Only the user's own actions make the kiosk busy: a press must not be lost to a refresh.
    const int waiting = asker == Asker::User ? 1 : 0;
    if (asker == Asker::User) {
        ++pending_;
        emit acting();
        emit busyChanged();
    }
    QMetaObject::invokeMethod(&worker_, [this, waiting, work = std::move(work)] {
        QString trouble;
        std::optional<Snapshot> now;
        for (const auto& step : {work, std::function<void()>([&] { now = snapshot(); })}) {
            try {
                step();
            } catch (const std::exception& failure) {
                trouble = QString::fromUtf8(failure.what());
            }
        }
        onUiThread([this, waiting, trouble, now = std::move(now)] {
            pending_ -= waiting;
            if (now) {
                emit changed(*now);
            }
            if (!trouble.isEmpty()) {
                emit failed(trouble);
            }
            emit busyChanged();
        });
    });
}

void Backend::start() {
    post([this] {
        if (options_.practice || !options_.job.empty()) {
            open(options_.job, options_.practice);
            return;
        }
        const auto jobs = app::jobsIn(options_.dataFolder);
        if (jobs.size() == 1) {
            open(jobs.front().id, false);
        } else if (jobs.empty() && record::Store::existsIn(workflow::practiceFolder(options_.dataFolder))) {
            open({}, true);
        } else if (const auto last = jobs.empty()
                                         ? std::nullopt
                                         : record::Store(options_.dataFolder).database().note(lastJobNote)) {
            open(*last, false);
        }
    });
}

void Backend::openJob(const std::string& id) {
    post([this, id] { open(id, false); });
}

void Backend::openPractice(bool afresh) {
    post([this, afresh] {
        close();
        if (afresh) {
            workflow::discardPractice(options_.dataFolder);
        }
        open({}, true);
    });
}

void Backend::closeJob() {
    post([this] { close(); });
}

void Backend::refresh() {
    post(
        [this] {
            if (shift_) {
                shift_->station().reload();
            }
        },
        Asker::Timer);
}

void Backend::close() {
    feed_.reset();
    shift_.reset();
    shown_.reset();
}

void Backend::open(const std::string& job, bool practice) {
    close();
    shift_ = std::make_unique<app::Shift>(
        app::ShiftOptions{options_.dataFolder, job, options_.scope, practice, options_.scopeProfile});
    const bool stills = shift_->scope().delivery() == drivers::Scope::Delivery::Stills;
    const auto onStatus = [this](const drivers::ScopeStatus& status) {
        QMetaObject::invokeMethod(&worker_, [this, status] { scopeName_ = status.name; });
        onUiThread([this, status] {
            emit scopeChanged(QString::fromStdString(status.name), QString::fromStdString(status.trouble));
        });
    };
    const auto onBadFrame = [this, stills](const std::string& message) {
        if (stills) { // A stream's next frame is already on its way.
            onUiThread([this, message] { emit failed(QString::fromStdString(message)); });
        }
    };
    feed_ = std::make_unique<drivers::ScopeFeed>(
        shift_->scope(),
        drivers::ScopeFeed::Listener{[this, stills](Frame frame) { takeFrame(std::move(frame), stills); },
                                     onStatus, onBadFrame});
    const auto& id = shift_->station().view().job.id;
    if (auto& notes = shift_->store().database(); notes.note(lastJobNote) != id) {
        notes.setNote(lastJobNote, id);
    }
}

void Backend::act(std::function<void(app::Shift&)> action) {
    frameWantedAt_ = Clock::time_point{};
    post([this, action = std::move(action)] {
        if (shift_) {
            action(*shift_);
        }
    });
}

void Backend::fetch(std::function<std::function<void()>(app::Shift&)> read) {
    post([this, read = std::move(read)] {
        if (shift_) {
            onUiThread(read(*shift_));
        }
    });
}

void Backend::captureNextFrame() {
    const auto asked = Clock::now();
    frameWantedAt_ = asked;
    QTimer::singleShot(3s, this, [this, asked] {
        if (auto expected = asked; frameWantedAt_.compare_exchange_strong(expected, {})) {
            emit failed(tr("The scope sent no picture. Check its cable, then capture again."));
        }
    });
}

void Backend::takeFrame(Frame frame, bool isStill) {
    auto wanted = frameWantedAt_.load();
    const bool asked = wanted != Clock::time_point{} && frame.taken >= wanted &&
                       frameWantedAt_.compare_exchange_strong(wanted, {});
    if (!isStill && !asked) {
        preview(frame);
        watch(std::move(frame));
        return;
    }
    onUiThread([this, frame = std::move(frame)] {
        act([this, frame](app::Shift& shift) {
            if (!shift.station().capture(shift.captureOf(frame, scopeName_)) && !frame.name.empty()) {
                onUiThread([this, name = frame.name] { emit stillIgnored(QString::fromStdString(name)); });
            }
        });
    });
}

void Backend::watch(Frame frame) {
    if (!previewWanted_ || watchUnderWay_.exchange(true)) {
        return;
    }
    QMetaObject::invokeMethod(&worker_, [this, frame = std::move(frame)] {
        try {
            if (shift_ && shift_->station().watch(shift_->captureOf(frame, scopeName_))) {
                onUiThread([this, now = snapshot()] { emit changed(now); });
            }
        } catch (const std::exception& failure) {
            onUiThread([this, message = QString::fromUtf8(failure.what())] { emit failed(message); });
        }
        watchUnderWay_ = false;
    });
}

void Backend::preview(const Frame& frame) {
    // While the screen is behind, frames are dropped rather than queued.
    if (!previewWanted_ || previewUnderWay_.exchange(true)) {
        return;
    }
    const auto picture = imaging::decodeFrame(frame);
    onUiThread([this, image = picture ? toImage(*picture) : QImage()] {
        previewUnderWay_ = false;
        if (!image.isNull() && previewWanted_) {
            emit previewed(image);
        }
    });
}

ShownResult Backend::show(record::Store& store, const record::EventId& id, record::Inspection inspection) {
    ShownResult shown{id, std::move(inspection)};
    const auto& pictures = shown.inspection.pictures;
    const auto file = pictures.empty() ? Error{} : store.evidence().read(pictures.front());
    if (const auto picture = file ? imaging::decodePicture(*file) : Error{}) {
        shown.picture = *picture;
        shown.overlay = toImage(imaging::drawOverlay(*picture, shown.inspection.grade));
    }
    return shown;
}

Snapshot Backend::snapshot() {
    Snapshot now{.hasPractice = record::Store::existsIn(workflow::practiceFolder(options_.dataFolder)),
                 .lowStorage = workflow::lowStorage(options_.dataFolder),
                 .battery = drivers::batteryPercent()};
    previewWanted_ = shift_ && shift_->station().view().step == workflow::Step::Look;
    if (!shift_) {
        now.jobs = app::jobsIn(options_.dataFolder);
        return now;
    }
    shift_->stagePractice();
    auto& store = shift_->store();
    const auto& view = now.view.emplace(shift_->station().view());
    if (!view.result) {
        shown_.reset();
    } else if (!shown_ || shown_->id != view.resultId) {
        shown_ = show(store, view.resultId, *view.result);
    }
    now.result = shown_;
    if (view.job.practice) {
        now.practiceLabels = workflow::practiceLabels(shift_->station().job());
    }
    now.totals = store.cache().totals(view.job.id);
    now.unsent = store.log().countUnsent(view.job.id);
    now.takesStills = shift_->scope().delivery() == drivers::Scope::Delivery::Stills;
    return now;
}

} // namespace ferrule::kiosk
