#include "drivers/practice_scope.h"

#include "drivers/practice_picture.h"

#include <thread>

namespace ferrule::drivers {

Result<Done, ScopeError> PracticeScope::open() {
    open_ = true;
    return Done{};
}

void PracticeScope::present(std::optional<PracticeFace> face) {
    const std::lock_guard lock(mutex_);
    presented_ = face;
}

Result<Frame, ScopeError> PracticeScope::next(std::chrono::milliseconds timeout) {
    using Clock = std::chrono::steady_clock;
    constexpr std::chrono::milliseconds frameInterval{80};
    if (!open_) {
        return ScopeError{ScopeError::Kind::Unavailable, "the practice scope is not open"};
    }
    std::this_thread::sleep_until(std::min(due_, Clock::now() + timeout));
    const auto now = Clock::now();
    if (now < due_) {
        return ScopeError{ScopeError::Kind::Timeout};
    }
    due_ = now + frameInterval;
    const auto face = [&] {
        const std::lock_guard lock(mutex_);
        return presented_;
    }();
    if (!face) {
        return ScopeError{ScopeError::Kind::Timeout};
    }
    if (face != drawn_) {
        picture_ = drawPracticeFace(*face);
        drawn_ = face;
        frames_ = 0;
    }
    picture_.taken = now;
    if (!face->panned) {
        return picture_;
    }
    constexpr int viewWidth = 720;
    constexpr int stepsEachWay = 60;
    const int step = stepsEachWay - std::abs(frames_++ % (2 * stepsEachWay) - stepsEachWay);
    return partOf(picture_, (picture_.width - viewWidth) * step / stepsEachWay, viewWidth);
}

} // namespace ferrule::drivers
