#include "app/shift/shift.h"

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

std::unique_ptr<drivers::Scope> chooseScope(const std::string& address, const workflow::OpenJob& open) {
    if (open.job.practice && address.empty()) {
        return std::make_unique<drivers::PracticeScope>();
    }
    auto& notes = open.store.database();
    const auto last = notes.note("scope").value_or("camera");
    const auto chosen = address.empty() ? last : withAbsoluteFolder(address);
    auto scope = drivers::makeScope(chosen).orThrow();
    if (chosen != last) {
        notes.setNote("scope", chosen);
    }
    return scope;
}

} // namespace

Shift::Shift(const ShiftOptions& options)
    : scopeProfile_(options.scopeProfile.empty() || (options.practice && options.scope.empty())
                        ? std::nullopt
                        : std::optional(imaging::loadScopeProfile(options.scopeProfile).orThrow())),
      store_(openStore(options)),
      station_({*store_,
                options.practice ? workflow::practiceJob(*store_) : workflow::pickJob(*store_, options.job)}),
      scope_(chooseScope(options.scope, station_.job())) {
    stagePractice();
}

void Shift::stagePractice() {
    if (auto* practice = dynamic_cast<drivers::PracticeScope*>(scope_.get())) {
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
