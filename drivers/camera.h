#pragma once

#include "drivers/scope.h"

#include <functional>
#include <mutex>
#include <optional>
#include <vector>

/// What every camera shares, whichever way it is reached.
namespace ferrule::drivers {

struct CameraMode {
    /// At equal size and rate the later is preferred: raw pixels have no JPEG blocks.
    enum class Pixels { Jpeg, Yuyv, Gray };

    Pixels pixels = Pixels::Jpeg;
    std::size_t width = 0;
    std::size_t height = 0;
    std::uint32_t interval = 0; ///< Its shortest, in 100 ns. 0 if it is not known.
    std::uint32_t format = 0;   ///< The driver's own numbers, as is the next.
    std::uint32_t frame = 0;
    std::size_t stride = 0; ///< Where rows are padded.
};

/// The largest that is quick enough to focus by, and of those the quickest. Throws Failure if there is none.
[[nodiscard]] CameraMode bestOf(const std::vector<CameraMode>& modes, std::size_t mostPixels);

/// Refuses what is not a whole picture.
[[nodiscard]] Result<Frame, ScopeError> frameOf(const CameraMode& mode, std::string_view bytes,
                                                std::chrono::steady_clock::time_point taken);

/// One that is open and streams. Methods throw Failure when it is of no further use.
class Camera {
public:
    /// In 100 µs.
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

    /// Turns its own control off until it is closed. Nothing if it has no such setting.
    virtual std::optional<Exposure> holdExposure() = 0;
    virtual void setExposure(int value) = 0;
};

/// A camera as a scope. One that falls silent counts as lost, so that it is opened again.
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

    void followExposure();

    std::function<std::unique_ptr<Camera>()> connect_;
    std::unique_ptr<Camera> camera_;
    std::string name_ = "Camera";
    Time frameDueBy_;
    bool sawBadFrame_ = false; ///< Since the last good one.

    int triesToHold_ = 0; ///< Those that are left.
    std::optional<Camera::Exposure> exposure_;
    Time settledAt_;
    std::mutex mutex_;
    std::optional<std::pair<double, Time>> wish_;
};

} // namespace ferrule::drivers
