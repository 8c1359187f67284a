#pragma once

#include <chrono>
#include <exception>
#include <functional>

/// After an update of Ferrule, whatever opens a store first has to bring it up to date. That takes minutes on
/// a large site, so each program says once how it shows the progress.
namespace ferrule::record {

/// Is told the share of the work that is done, from 0 to 1.
using OnShare = std::function<void(double share)>;

/// `watcher` is called on the thread that opens the store, in steps of 5 percent, and with 100 if the upgrade
/// succeeds. One that ends within a second is not reported. An empty function stops the watching.
void watchUpgrades(std::function<void(int percent)> watcher);

/// Reports one upgrade to the watcher, and its end when it is destroyed.
class UpgradeProgress {
public:
    UpgradeProgress() = default;
    UpgradeProgress(const UpgradeProgress&) = delete;
    UpgradeProgress& operator=(const UpgradeProgress&) = delete;
    ~UpgradeProgress();

    void tell(double share);

private:
    std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
    int failuresAtStart_ = std::uncaught_exceptions();
    int told_ = -1;
};

} // namespace ferrule::record
