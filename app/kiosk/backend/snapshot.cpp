#include "app/kiosk/backend/snapshot.h"

#include "app/dialogs/dialogs.h"
#include "core/say.h"
#include "drivers/linux/power_supply.h"
#include "sync/backlog.h"
#include "sync/enrollment.h"
#include "workflow/data_folder.h"
#include "workflow/present/wording.h"
#include "workflow/queries/place_queries.h"

#include <opencv2/imgproc.hpp>

namespace ferrule::kiosk {
namespace {

ShownResult withImages(const dialogs::SeenResult& seen) {
    return {seen, toImage(seen.overview), toImage(seen.before)};
}

ShownDialog withImages(const dialogs::Shown& top) {
    ShownDialog shown{top};
    if (const auto* comparison = top.body<dialogs::Comparison>()) {
        for (const auto& thumbnail : comparison->pictures) {
            shown.pictures.push_back(toImage(thumbnail.picture));
        }
    } else if (const auto* still = top.body<dialogs::Still>()) {
        shown.pictures.push_back(toImage(still->picture));
    } else if (const auto* result = top.body<dialogs::SeenResult>()) {
        shown.result = withImages(*result);
    }
    return shown;
}

void addPlaces(const dialogs::Session& session, bool hasTwoPanes, Snapshot& now) {
    const auto& open = session.job();
    const auto& view = *now.view;
    const auto place = workflow::placeOfWork(view.bookmark);
    now.rack = workflow::rackWithNextPlug(open, place, view.bookmark);
    now.progress = workflow::progressIn(open, place);
    if (now.rack.layout.devices.empty() || hasTwoPanes) {
        now.work = dialogs::myWorkRows(session);
    }
    now.plugsToRedo = dialogs::countToRedo(session);
    if (view.job.practice) {
        now.lessons = workflow::lessonsOf(open);
    }
}

void addCameras(const app::Shift& shift, dialogs::Camera live, Snapshot& now) {
    using dialogs::Camera;
    if (auto* scope = shift.practiceScope()) {
        now.steering = scope->steering();
    }
    now.readsLabels = shift.labelCamera() != nullptr;
    now.showsLive = live != Camera::None;
    const auto& camera = live == Camera::Photos ? shift.photoCamera() : shift.scope();
    now.takesStills =
        live != Camera::Labels && camera && camera->delivery() == drivers::Scope::Delivery::Stills;
}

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

void SnapshotMaker::followResult(dialogs::Session& session) {
    const auto& view = session.view();
    if (!view.result) {
        result_.reset();
        return;
    }
    const bool isAnother = !result_ || result_->seen.id != view.resultId;
    // A colleague's picture can come by sync after its result.
    if (isAnother ||
        (result_->seen.picture.empty() && dialogs::fetches(session, view.result->pictures).empty())) {
        const auto target = workflow::targetIn(
            *view.cable, {{}, view.endName, view.bookmark.side, {}, view.result->face.ferrule});
        const auto attempts = workflow::attemptsOn(session.job(), target);
        result_ = withImages(dialogs::seeResult(session.job(), {view.resultId, *view.result}, attempts));
    }
}

void SnapshotMaker::setTwoPanes(bool hasTwoPanes) {
    hasTwoPanes_ = hasTwoPanes;
    dialog_ = {};
}

void SnapshotMaker::followDialog(dialogs::Session& session) {
    const auto before = dialog_;
    if (before.top.dialog == session.shown().dialog) {
        return;
    }
    dialog_ = withImages(session.shown());
    if (before.top.serial == dialog_.top.serial) {
        dialog_.parent = before.parent; // Only a sync's progress has changed.
    } else if (hasTwoPanes_) {
        dialog_.parent = session.stack().buildParent(session);
    }
}

Snapshot SnapshotMaker::take(Workspace& workspace, dialogs::Camera live) {
    const auto& folder = workspace.options().dataFolder;
    auto& session = workspace.session();
    followDialog(session);
    Snapshot now{.dialog = dialog_,
                 .language = languageInUse(),
                 .hasPractice = workflow::hasStoreIn(workflow::practiceFolder(folder)),
                 .lowStorage = workflow::lowStorage(folder),
                 .battery = drivers::batteryPercent(),
                 .screenTurn = app::DeviceSettings(folder).screenTurn()};
    if (!workspace.hasJob()) {
        result_.reset();
        if (!workspace.isStoppedForRepair()) {
            now.jobs = app::jobsIn(folder);
        }
        return now;
    }
    now.view = session.view();
    followResult(session);
    now.result = result_;
    if (now.view->step == workflow::Step::Scan) {
        addPlaces(session, hasTwoPanes_, now);
    } else if (!workflow::words::destinationOf(*now.view).empty()) {
        now.rack = workflow::rackWithPlugInHand(session.job(), *now.view);
    }
    addCameras(workspace.shift(), live, now);
    if (!now.view->job.practice && sync::Enrollment::of(session.job().store)) {
        now.unsent = sync::unsentEvents(session.job().store);
    }
    return now;
}

} // namespace ferrule::kiosk
