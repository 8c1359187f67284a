#include "app/kiosk/backend.h"
#include "app/sheets/sheets.h"
#include "workflow/wording_of_files.h"

// The devices besides the scope: what comes and goes, label readers, and testers' files.
namespace ferrule::kiosk {

using namespace std::chrono_literals;

void Backend::watchDevices() {
    // The kernel makes a device's nodes, and udev its permissions, a little after it has come.
    devicesChanged_.setSingleShot(true);
    connect(&devicesChanged_, &QTimer::timeout, this, [this] {
        lookAtDevices();
        if (devicesChanged_.intervalAsDuration() < 2s) {
            devicesChanged_.start(3 * devicesChanged_.intervalAsDuration());
        }
    });
    if (options_.findsDevices) {
        usbWatch_.emplace([this] { onUiThread([this] { devicesChanged_.start(150ms); }); });
    }
    testerFilesDue_.setSingleShot(true);
    connect(&testerFilesDue_, &QTimer::timeout, this,
            [this] { QMetaObject::invokeMethod(&worker_, [this] { attachTesterFiles(); }); });
    testerFilesDue_.start(1s);
}

void Backend::lookAtDevices() {
    post(
        [this] {
            if (desk_) {
                shift_->followDevices();
                desk_->redraw();
            }
        },
        Asker::Timer);
}

void Backend::noteTrouble(const std::string& address, const std::string& trouble) {
    post(
        [this, address, trouble] {
            if (desk_) {
                shift_->kit().noteTrouble(address, trouble);
                shift_->kit().look();
                desk_->redraw();
            }
        },
        Asker::Timer);
}

void Backend::followKit() {
    // It stays open so that aiming starts at once, but it may be the camera for photos too.
    const bool isWanted = !desk_->view().person.empty() && liveLens_ != Lens::PhotoCamera;
    connectFeed(labelFeed_, isWanted ? shift_->labelCamera() : nullptr, Lens::LabelCamera);
    labelReader_.start(liveLens_ == Lens::LabelCamera ? desk_->shown().page : 0);

    // Also those that are unplugged, so that each is read the moment that it is back.
    auto scanners = shift_->kit().devices();
    std::erase_if(scanners, [](const app::KitDevice& it) {
        return it.role != drivers::Role::Scanner || (it.kind != nullptr && it.kind->openLine == nullptr);
    });
    std::erase_if(scanners_, [&](const auto& it) {
        return std::ranges::count(scanners, it.first, &app::KitDevice::lineAddress) == 0;
    });
    for (const auto& device : scanners) {
        scanners_.try_emplace(
            device.lineAddress(), device.lineAddress(),
            [this](const std::string& text) { onUiThread([this, text] { scan({text}); }); },
            [this, address = device.address](const std::string& trouble) { noteTrouble(address, trouble); });
    }
}

void Backend::scan(const drivers::Scan& scan, const std::string& draft) {
    actOnSheets([scan, draft](sheets::Desk& desk) { sheets::takeScan(desk, scan, draft); });
}

void Backend::takeAimed(const imaging::AimedLabels& labels, int page) {
    onUiThread([this, labels, page] {
        act([labels, page](sheets::Desk& desk) {
            if (desk.shown().page == page) {
                sheets::takeAimed(desk, labels);
            }
        });
    });
}

void Backend::attachTesterFiles() {
    const auto started = std::chrono::steady_clock::now();
    QString news;
    try {
        // Not while a plug is under the scope, and never into a practice job.
        if (desk_ && !desk_->view().person.empty() && !desk_->view().job.practice &&
            liveLens_ == Lens::None) {
            auto files = testerFiles_.step(desk_->job(), shift_->kit().testerFolders(), desk_->view().person);
            std::erase_if(files, [](const workflow::AttachedFile& it) {
                return it.fate == workflow::AttachedFile::Fate::Known;
            });
            news = files.empty()
                       ? ""
                       : tr("Tester's files: %1").arg(QString::fromStdString(workflow::words::of(files)));
        }
    } catch (const std::exception& failure) {
        news = tr("Tester's files were not attached: %1").arg(QString::fromUtf8(failure.what()));
    }
    // A large folder is looked at less often.
    const auto took =
        std::chrono::duration_cast<std::chrono::milliseconds>(std::chrono::steady_clock::now() - started);
    const auto pause = testerFiles_.isUnderWay() && liveLens_ == Lens::None
                           ? 10ms
                           : std::max<std::chrono::milliseconds>(1s, 20 * took);
    onUiThread([this, news, pause] {
        testerFilesDue_.start(pause);
        if (!news.isEmpty()) {
            refresh();
            emit told(news);
        }
    });
}

} // namespace ferrule::kiosk
