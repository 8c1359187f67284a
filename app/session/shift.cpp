#include "app/session/shift.h"

#include "core/text.h"
#include "drivers/linux/folder_scope.h"
#include "drivers/network/stream_address.h"
#include "record/store/store.h"
#include "workflow/actions/practice.h"
#include "workflow/data_folder.h"

namespace ferrule::app {
namespace {

constexpr const char* anyCamera = "camera";
constexpr const char* noCamera = "device:none";

std::shared_ptr<record::Store> openStore(const ShiftOptions& options) {
    return options.practice ? workflow::openOrMake(workflow::practiceFolder(options.dataFolder))
                            : workflow::openExisting(options.dataFolder);
}

} // namespace

Shift::Shift(const ShiftOptions& options)
    : store_(openStore(options)), settings_(store_->folder()),
      station_({*store_,
                options.practice ? workflow::practiceJob(*store_) : workflow::pickJob(*store_, options.job)}),
      peripherals_(options.dataFolder, options.findsDevices), isAppliance_(options.isAppliance) {
    if (station_.job().job.practice && options.scope.empty()) {
        scope_ = std::make_shared<drivers::PracticeScope>();
    } else {
        useScope(options.scope.empty()
                     ? DeviceSettings::lastUsed(*store_, LastUsed::Scope).value_or(anyCamera)
                     : options.scope);
        if (!options.scopeProfile.empty()) {
            scopeProfile_ = imaging::loadScopeProfile(options.scopeProfile).orThrow();
            profileIsGiven_ = true;
        }
    }
    if (const auto photos = options.photos.empty() ? DeviceSettings::lastUsed(*store_, LastUsed::PhotoCamera)
                                                   : options.photos) {
        usePhotoCamera(*photos);
    }
    followDevices();
    stagePractice();
}

void Shift::connectScope(const std::string& address) {
    auto scope = drivers::makeScope(address).orThrow();
    if (!profileIsGiven_) {
        scopeProfile_ = settings_.scopeProfile(address);
    }
    scopeAddress_ = address;
    scope_ = std::move(scope);
}

void Shift::useScope(const std::string& address) {
    const auto chosen = withAbsoluteFolder(address);
    profileIsGiven_ = false;
    connectScope(chosen);
    DeviceSettings::setLastUsed(*store_, LastUsed::Scope, chosen);
    scopeIsByRole_ = chosen == anyCamera;
    followDevices();
}

void Shift::followDevices() {
    using drivers::Role;
    peripherals_.look();
    const auto scopes = peripherals_.all(Role::Scope);
    if (scopeIsByRole_ && !scopes.empty() &&
        std::ranges::count(scopes, scopeAddress_, &Peripheral::address) == 0) {
        // A calibration saved under the generic address "camera" goes to the first scope that is identified.
        settings_.moveScopeProfile(anyCamera, scopes.front().address);
        connectScope(scopes.front().address);
    } else if (scopeIsByRole_ && scopes.empty() &&
               std::ranges::any_of(peripherals_.devices(), [&](const Peripheral& it) {
                   return it.isAttached && it.kind != nullptr && it.kind->openCamera != nullptr &&
                          (scopeAddress_ == anyCamera || scopeAddress_ == it.address);
               })) {
        connectScope(noCamera); // "camera" would open a camera that has another role.
    }
    auto cameras = peripherals_.all(Role::Labels);
    std::erase_if(cameras, [&](const Peripheral& it) {
        return it.address == scopeAddress_ || "camera:" + it.place == scopeAddress_;
    });
    if (const auto address = cameras.empty() ? "" : cameras.front().address;
        std::exchange(labelCameraAddress_, address) != address) {
        constexpr std::size_t enoughForALabel = std::size_t{1280} * 960;
        labelCamera_ = address.empty() ? nullptr : drivers::makeScope(address, enoughForALabel).orThrow();
    }
}

void Shift::usePhotoCamera(const std::string& address) {
    auto camera = drivers::makeScope(withAbsoluteFolder(address)).orThrow();
    DeviceSettings::setLastUsed(*store_, LastUsed::PhotoCamera, withAbsoluteFolder(address));
    photoCamera_ = std::move(camera);
}

void Shift::useScopeProfile(const std::optional<imaging::ScopeProfile>& profile) {
    settings_.setScopeProfile(scopeAddress_, profile);
    scopeProfile_ = profile;
}

imaging::ScopeProfile Shift::scopeProfileOrNew() const {
    return scopeProfile_.value_or(imaging::ScopeProfile{printable(drivers::withoutSecrets(scopeAddress_))});
}

std::string Shift::scopeName() const {
    const auto& devices = peripherals_.devices();
    const auto found = std::ranges::find(devices, scopeAddress_, &Peripheral::address);
    return found == devices.end() ? "" : found->name;
}

drivers::PracticeScope* Shift::practiceScope() const {
    return dynamic_cast<drivers::PracticeScope*>(scope_.get());
}

void Shift::followProbe() {
    if (auto* folder = dynamic_cast<drivers::FolderScope*>(scope_.get())) {
        folder->setDeliversReports(station_.view().probe.has_value());
    }
}

void Shift::stagePractice() {
    if (auto* practice = practiceScope()) {
        const auto& view = station_.view();
        practice->present(view.step == workflow::Step::Look ? workflow::practiceFace(view) : std::nullopt);
    }
}

workflow::Capture Shift::captureOf(Frame frame, const std::string& scopeName) const {
    return {std::move(frame), {scopeName, scope_->isPractice(), scopeProfile_}};
}

void Shift::rememberJob() {
    DeviceSettings::setLastUsed(*store_, LastUsed::Job, station_.job().job.id);
}

JobId lastJobIn(const std::filesystem::path& dataFolder) {
    record::Store store(dataFolder);
    return JobId(DeviceSettings::lastUsed(store, LastUsed::Job).value_or(""));
}

std::vector<record::Job> jobsIn(const std::filesystem::path& dataFolder) {
    if (!record::Store::existsIn(dataFolder)) {
        return {};
    }
    record::Store store(dataFolder);
    return workflow::currentJobs(store);
}

} // namespace ferrule::app
