#pragma once

#include "drivers/scope.h"

#include <functional>
#include <mutex>
#include <optional>
#include <vector>

/// The types and logic that all camera drivers share.
namespace ferrule::drivers {

struct CameraMode {
    /// At equal size and rate, later values are preferred, because raw pixels have no JPEG artifacts.
    enum class Pixels { Jpeg, Nv12, Uyvy, Yuyv, Gray };

    Pixels pixels = Pixels::Jpeg;
    std::size_t width = 0;
    std::size_t height = 0;
    std::uint32_t interval = 0; ///< The shortest frame interval, in units of 100 ns. 0 if unknown.
    std::uint32_t format = 0;   ///< This and `frame` are the driver's own IDs for the mode.
    std::uint32_t frame = 0;
    std::size_t stride = 0; ///< Bytes per row, if rows are padded.

    /// The size of a whole raw frame, without the padding of its last row.
    [[nodiscard]] std::size_t rawBytes() const;
};

/// Picks the mode to stream in. In order, it prefers at least five frames a second, at most `mostPixels`, the
/// largest picture and the highest rate. Throws Failure if `modes` is empty.
[[nodiscard]] CameraMode bestOf(const std::vector<CameraMode>& modes, std::size_t mostPixels);

/// Makes a frame from a camera's bytes. An incomplete picture gives a BadFrame error.
[[nodiscard]] Result<Frame, ScopeError> frameOf(const CameraMode& mode, std::string_view bytes,
                                                std::chrono::steady_clock::time_point taken);

/// An open, streaming camera. Methods throw Failure once the camera can no longer be used.
class Camera {
public:
    /// Exposure times, in units of 100 µs.
    struct Exposure {
        int now = 0;
        int least = 0;
        int most = 0;
    };

    Camera() = default;
    Camera(const Camera&) = delete;
    Camera& operator=(const Camera&) = delete;
    virtual ~Camera() = default;

    [[nodiscard]] virtual std::string name() const = 0;
    virtual Result<Frame, ScopeError> newest(std::chrono::milliseconds timeout) = 0;
    [[nodiscard]] virtual bool wasPressed() = 0;

    /// Turns automatic exposure off until the camera is closed. Returns nothing if the exposure cannot be
    /// set.
    virtual std::optional<Exposure> holdExposure() = 0;
    virtual void setExposure(int value) = 0;
};

/// Presents a camera as a scope. A camera that stops sending frames is reported as Unavailable, so that the
/// caller opens it again.
class CameraScope : public Scope {
public:
    /// `connect` throws Failure.
    explicit CameraScope(std::function<std::unique_ptr<Camera>()> connect) : connect_(std::move(connect)) {}

    [[nodiscard]] std::string name() const override { return name_; }
    Result<Done, ScopeError> open() override;
    Result<Frame, ScopeError> next(std::chrono::milliseconds timeout) override;
    [[nodiscard]] bool wasPressed() override { return camera_ && camera_->wasPressed(); }
    void correctExposure(double factor, std::chrono::steady_clock::time_point taken) override;

private:
    using Time = std::chrono::steady_clock::time_point;

    struct Correction {
        double factor;
        Time taken;
    };

    void followExposure();

    std::function<std::unique_ptr<Camera>()> connect_;
    std::unique_ptr<Camera> camera_;
    std::string name_ = "Camera";
    Time frameDueBy_;
    bool sawBadFrame_ = false; ///< A bad frame has come since the last good frame.

    int triesToHold_ = 0; ///< How many more times `holdExposure` may be tried.
    std::optional<Camera::Exposure> exposure_;
    Time settledAt_;
    std::mutex mutex_;
    std::optional<Correction> correction_; ///< The latest that has not been followed yet. `mutex_` guards it.
};

} // namespace ferrule::drivers
