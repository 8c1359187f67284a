#pragma once

#include "drivers/scope.h"

namespace ferrule::drivers {

/// A camera behind a Video4Linux driver, which most USB microscopes are. MJPEG, YUYV or gray, at its
/// largest size.
class V4l2Scope final : public Scope {
public:
    /// With no path, the first camera that works.
    explicit V4l2Scope(std::string path);
    ~V4l2Scope() override;

    [[nodiscard]] std::string name() const override { return name_; }
    Result<Done, ScopeError> open() override;
    Result<Frame, ScopeError> next(std::chrono::milliseconds timeout) override;

private:
    class Stream;

    std::string path_;
    std::string name_ = "Camera";
    std::unique_ptr<Stream> stream_;
};

} // namespace ferrule::drivers
