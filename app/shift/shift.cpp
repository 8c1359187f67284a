#include "app/shift/shift.h"

#include "core/files.h"
#include "workflow/data_folder.h"
#include "workflow/practice.h"

namespace ferrule::app {
namespace {

std::unique_ptr<record::Store> openStore(const ShiftOptions& options) {
    return options.practice ? std::make_unique<record::Store>(workflow::practiceFolder(options.dataFolder))
                            : workflow::openExisting(options.dataFolder);
}

/// The same folder from whichever directory Ferrule is started next.
std::string withAbsoluteFolder(const std::string& address) {
    const std::string prefix = "folder:";
    const bool isFolder = address.starts_with(prefix) && address != prefix;
    return isFolder ? prefix + std::filesystem::absolute(address.substr(prefix.size())).string() : address;
}

void remember(record::Store& store, const char* name, const std::string& value) {
    if (store.database().note(name) != value) {
        store.database().setNote(name, value);
    }
}

} // namespace

Shift::Shift(const ShiftOptions& options)
    : store_(openStore(options)),
      station_({*store_, options.practice ? workflow::practiceJob(*store_)
                                          : workflow::pickJob(*store_, options.job)}) {
    auto& notes = store_->database();
    if (station_.job().job.practice && options.scope.empty()) {
        scope_ = std::make_shared<drivers::PracticeScope>();
    } else {
        useScope(options.scope.empty() ? notes.note("scope").value_or("camera") : options.scope);
        if (!options.scopeProfile.empty()) {
            scopeProfile_ = imaging::loadScopeProfile(options.scopeProfile).orThrow();
        }
    }
    if (const auto photos = options.photos.empty() ? notes.note("photos") : options.photos) {
        usePhotoCamera(*photos);
    }
    stagePractice();
}

std::filesystem::path Shift::profileFile(const std::string& address) const {
    return store_->folder() / ("scope-" + record::sha256(address).substr(0, 8) + ".toml");
}

void Shift::useScope(const std::string& address) {
    const auto chosen = withAbsoluteFolder(address);
    const auto file = profileFile(chosen);
    auto scope = drivers::makeScope(chosen).orThrow();
    auto profile = std::filesystem::exists(file) ? std::optional(imaging::loadScopeProfile(file).orThrow())
                                                 : std::nullopt;
    remember(*store_, "scope", chosen);
    scopeAddress_ = chosen;
    scope_ = std::move(scope);
    scopeProfile_ = std::move(profile);
}

void Shift::usePhotoCamera(const std::string& address) {
    auto camera = drivers::makeScope(withAbsoluteFolder(address)).orThrow();
    remember(*store_, "photos", withAbsoluteFolder(address));
    photoCamera_ = std::move(camera);
}

void Shift::useScopeProfile(const std::optional<imaging::ScopeProfile>& profile) {
    if (profile) {
        writeFileDurably(profileFile(scopeAddress_), profile->toToml());
    } else {
        std::filesystem::remove(profileFile(scopeAddress_));
    }
    scopeProfile_ = profile;
}

drivers::PracticeScope* Shift::practiceScope() const {
    return dynamic_cast<drivers::PracticeScope*>(scope_.get());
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

std::vector<record::Job> jobsIn(const std::filesystem::path& dataFolder) {
    return record::Store::existsIn(dataFolder) ? record::Store(dataFolder).cache().jobs()
                                               : std::vector<record::Job>{};
}

} // namespace ferrule::app
