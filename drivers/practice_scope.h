#pragma once

#include "core/practice_face.h"
#include "drivers/scope.h"

#include <mutex>
#include <optional>

namespace ferrule::drivers {

/// Streams a drawn face, so that the loop can be learned with no hardware.
class PracticeScope final : public Scope {
public:
    [[nodiscard]] std::string name() const override { return "Practice scope"; }
    [[nodiscard]] bool isPractice() const override { return true; }
    Result<Done, ScopeError> open() override;
    Result<Frame, ScopeError> next(std::chrono::milliseconds timeout) override;

    /// Puts a face under the scope, or takes it away. From any thread.
    void present(std::optional<PracticeFace> face);

private:
    std::mutex mutex_;
    std::optional<PracticeFace> presented_;

    bool open_ = false;
    std::optional<PracticeFace> drawn_;
    Frame picture_;
    int frames_ = 0;
    std::chrono::steady_clock::time_point due_;
};

} // namespace ferrule::drivers
