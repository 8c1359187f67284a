#include "app/dialogs/session.h"

#include "app/dialogs/dialogs.h"
#include "core/say.h"
#include "drivers/linux/usb_storage.h"

namespace ferrule::dialogs {
namespace {

/// Whether a touch on the one dialog means the same on the other.
bool offersTheSame(const Dialog& one, const Dialog& other) {
    return one.main.text == other.main.text && one.other.text == other.other.text &&
           std::ranges::equal(one.rows, other.rows, {}, &Row::title, &Row::title);
}

} // namespace

Session::Session(app::Shift& shift, app::Syncer& syncer, std::filesystem::path files)
    : shift_(&shift), syncer_(&syncer), dataFolder_(shift.station().job().dataFolder()),
      files_(std::move(files)), person_(view().person) {
    followLanguage();
    rebuild();
}

Session::Session(app::Syncer& syncer, std::filesystem::path files, Builder underneath)
    : syncer_(&syncer), dataFolder_(syncer.folder()), files_(std::move(files)),
      underneath_(std::move(underneath)) {
    followLanguage();
    rebuild();
}

app::Shift& Session::shift() const {
    if (!hasJob()) {
        throw Failure(say("no job is open"));
    }
    return *shift_;
}

std::vector<std::filesystem::path> Session::sticks() const {
    auto folders = drivers::mountedSticks();
    if (!files_.empty()) {
        folders.insert(folders.begin(), files_);
    }
    return folders;
}

void Session::followLanguage() const {
    const auto chosen = hasJob() && !person_.empty() ? workflow::languageOf(job(), person_) : "";
    useLanguage(chosen.empty() ? app::DeviceSettings(syncer_->folder()).language() : chosen);
}

void Session::rebuild() {
    // The next person must not find the last one's dialogs open, least of all a crew lead's.
    if (hasJob() && person_ != view().person) {
        person_ = view().person;
        stack_.close();
        testSetup_ = {};
        followLanguage();
    }
    stack_.rebuild(*this, hasJob() && person_.empty() ? who : underneath_);
}

void Session::perform(const Action& action) {
    lastUsed_ = Moment::now();
    if (hasJob()) {
        station().stayAwake();
    }
    try {
        stack_.undoOnFailure([&] {
            action(*this);
            rebuild();
        });
    } catch (...) {
        rebuild();
        throw;
    }
}

void Session::performOn(int serial, const std::function<Action(const Dialog&)>& actionOf) {
    if (!shown().dialog || serial != shown().serial) {
        return;
    }
    if (const auto action = actionOf(*shown().dialog)) {
        perform(action);
    }
}

bool Session::watchesScope() const {
    const auto* trial = shown().body<ScopeTrialView>();
    return trial != nullptr && trial->onFrame;
}

void Session::takeFrame(const Frame& frame) {
    if (const auto before = shown(); watchesScope()) {
        before.body<ScopeTrialView>()->onFrame(*this, frame);
        rebuild();
        stack_.keepTouchesOf(before);
    }
}

void Session::followDevices() {
    if (const auto before = shown(); before.dialog && before.dialog->showsDevices) {
        rebuild();
        if (shown().dialog && offersTheSame(*before.dialog, *shown().dialog)) {
            stack_.keepTouchesOf(before);
        }
    }
}

void Session::followSync() {
    if (const auto before = shown(); before.dialog && before.dialog->showsSync) {
        rebuild();
        stack_.keepTouchesOf(before);
    }
}

void Session::takeStep() {
    if (const auto before = shown(); hasStep()) {
        perform(before.dialog->step);
        stack_.keepTouchesOf(before);
    }
}

void Session::reload() {
    const bool isIdle =
        !stack_.isEmpty() && lastUsed_.age() > std::chrono::minutes(view().policy.idleMinutes);
    const auto follow = [&] {
        if (isIdle || person_ != view().person) {
            stack_.close();
            rebuild();
        }
    };
    try {
        station().reload();
    } catch (...) {
        follow();
        throw;
    }
    follow();
}

} // namespace ferrule::dialogs
