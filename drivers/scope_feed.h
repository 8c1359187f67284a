#pragma once

#include "drivers/scope.h"

#include <functional>
#include <thread>

namespace ferrule::drivers {

struct ScopeStatus {
    std::string name;
    std::string trouble; ///< Empty while the scope is open.
    bool operator==(const ScopeStatus&) const = default;
};

/// Reads a scope on a thread of its own, and opens it again whenever it was lost. Calls back on that thread.
class ScopeFeed {
public:
    struct Listener {
        std::function<void(Frame)> onFrame;
        std::function<void(const ScopeStatus&)> onStatus;
        std::function<void(const std::string&)> onBadFrame;
        std::function<void()> onButton;
    };

    /// The scope must outlive the feed.
    ScopeFeed(Scope& scope, Listener listener);

private:
    std::jthread thread_;
};

} // namespace ferrule::drivers
