#include "record/model/upgrade_progress.h"

#include <algorithm>
#include <mutex>

namespace ferrule::record {
namespace {

struct UpgradeWatch {
    std::mutex mutex;
    std::function<void(int)> watcher;
};

UpgradeWatch& upgradeWatch() {
    static UpgradeWatch watch;
    return watch;
}

void tellWatcher(int percent) {
    auto& watch = upgradeWatch();
    const std::lock_guard lock(watch.mutex);
    if (watch.watcher) {
        watch.watcher(percent);
    }
}

} // namespace

void watchUpgrades(std::function<void(int)> watcher) {
    auto& watch = upgradeWatch();
    const std::lock_guard lock(watch.mutex);
    watch.watcher = std::move(watcher);
}

UpgradeProgress::~UpgradeProgress() {
    if (told_ >= 0 && std::uncaught_exceptions() == failuresAtStart_) {
        tellWatcher(100);
    }
}

void UpgradeProgress::tell(double share) {
    constexpr int step = 5;
    const int percent = std::clamp(static_cast<int>(100 * share), 0, 99) / step * step;
    if (percent > told_ && std::chrono::steady_clock::now() - start_ > std::chrono::seconds(1)) {
        told_ = percent;
        tellWatcher(percent);
    }
}

} // namespace ferrule::record
