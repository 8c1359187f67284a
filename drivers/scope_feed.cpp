#include "drivers/scope_feed.h"

#include <optional>

namespace ferrule::drivers {
namespace {

using namespace std::chrono_literals;

void feed(Scope& scope, const ScopeFeed::Listener& listener, const std::stop_token& stop) {
    std::optional<ScopeStatus> told;
    const auto tell = [&](const std::string& trouble) {
        if (const ScopeStatus status{scope.name(), trouble}; status != told) {
            listener.onStatus(told.emplace(status));
        }
    };
    while (!stop.stop_requested()) {
        const auto opened = scope.open();
        tell(opened ? "" : opened.error().message);
        while (opened && !stop.stop_requested()) {
            auto frame = scope.next(100ms);
            if (scope.wasPressed() && listener.onButton) {
                listener.onButton();
            }
            if (frame) {
                listener.onFrame(std::move(*frame));
            } else if (frame.error().kind == ScopeError::Kind::BadFrame) {
                listener.onBadFrame(frame.error().message);
            } else if (frame.error().kind == ScopeError::Kind::Unavailable) {
                tell(frame.error().message);
                break;
            }
        }
        std::this_thread::sleep_for(stop.stop_requested() ? 0ms : 250ms);
    }
}

} // namespace

ScopeFeed::ScopeFeed(Scope& scope, Listener listener)
    : thread_([&scope, listener = std::move(listener)](const std::stop_token& stop) {
          feed(scope, listener, stop);
      }) {}

} // namespace ferrule::drivers
