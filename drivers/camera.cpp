#include "drivers/camera.h"

#include "core/say.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace ferrule::drivers {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

namespace {

/// From one pixel's brightness to the next in a raw frame.
std::size_t bytesPerPixel(CameraMode::Pixels pixels) {
    return pixels == CameraMode::Pixels::Yuyv || pixels == CameraMode::Pixels::Uyvy ? 2 : 1;
}

} // namespace

std::size_t CameraMode::rawBytes() const {
    if (width * height == 0) {
        return 0;
    }
    // In NV12 the rows of brightness are followed by half as many rows of color.
    const std::size_t rows = pixels == Pixels::Nv12 ? height + (height + 1) / 2 : height;
    const std::size_t rowBytes = bytesPerPixel(pixels) * width;
    return std::max(stride, rowBytes) * (rows - 1) + rowBytes;
}

CameraMode bestOf(const std::vector<CameraMode>& modes, std::size_t mostPixels) {
    if (modes.empty()) {
        throw Failure(say("the camera offers none of MJPEG, YUYV, UYVY, NV12 and gray"));
    }
    return std::ranges::max(modes, {}, [&](const CameraMode& it) {
        constexpr std::uint32_t fiveASecond = 2'000'000;
        const auto pixels = static_cast<std::int64_t>(it.width * it.height);
        const bool fits = it.width * it.height <= mostPixels;
        return std::tuple(it.interval <= fiveASecond, fits, fits ? pixels : -pixels,
                          -std::int64_t{it.interval}, it.pixels);
    });
}

Result<Frame, ScopeError> frameOf(const CameraMode& mode, std::string_view bytes, Clock::time_point taken) {
    const ScopeError partial{ScopeError::Kind::BadFrame, say("a frame arrived incomplete")};
    if (mode.pixels == CameraMode::Pixels::Jpeg) {
        const auto end = bytes.rfind("\xFF\xD9"); // Padding may follow.
        if (!bytes.starts_with("\xFF\xD8") || end == std::string_view::npos) {
            return partial;
        }
        return Frame{.bytes = std::string(bytes.substr(0, end + 2)), .taken = taken};
    }
    const std::size_t step = bytesPerPixel(mode.pixels);
    const std::size_t firstBrightness = mode.pixels == CameraMode::Pixels::Uyvy ? 1 : 0;
    const std::size_t stride = std::max(mode.stride, step * mode.width);
    if (mode.width * mode.height == 0 || bytes.size() < mode.rawBytes()) {
        return partial;
    }
    Frame frame{Frame::Encoding::Gray,
                std::string(mode.width * mode.height, '\0'),
                static_cast<int>(mode.width),
                static_cast<int>(mode.height),
                {},
                taken};
    char* gray = frame.bytes.data();
    for (std::size_t y = 0; y < mode.height; ++y) {
        const char* row = bytes.data() + y * stride + firstBrightness;
        for (std::size_t x = 0; x < mode.width; ++x) {
            *gray++ = row[x * step];
        }
    }
    return frame;
}

Result<Done, ScopeError> CameraScope::open() {
    camera_.reset();
    try {
        camera_ = connect_();
    } catch (const Failure& failure) {
        return ScopeError{ScopeError::Kind::Unavailable, failure.what()};
    }
    name_ = camera_->name();
    frameDueBy_ = Clock::now() + 3s;
    sawBadFrame_ = false;
    exposure_.reset();
    triesToHold_ = 3;
    return Done{};
}

Result<Frame, ScopeError> CameraScope::next(std::chrono::milliseconds timeout) {
    if (!camera_) {
        return ScopeError{ScopeError::Kind::Unavailable, say("the camera is not open")};
    }
    try {
        followExposure();
        auto frame = camera_->newest(timeout);
        sawBadFrame_ = !frame && (sawBadFrame_ || frame.error().kind == ScopeError::Kind::BadFrame);
        if (frame) {
            frameDueBy_ = Clock::now() + 1s;
        } else if (Clock::now() > frameDueBy_) {
            throw Failure(
                sawBadFrame_
                    ? say("its frames arrive damaged; try another cable, or a port with no other camera")
                    : say("it sends no picture; plug it in again"));
        }
        return frame;
    } catch (const Failure& failure) {
        camera_.reset();
        return ScopeError{ScopeError::Kind::Unavailable, failure.what()};
    }
}

void CameraScope::correctExposure(double factor, Clock::time_point taken) {
    const std::lock_guard lock(mutex_);
    correction_ = Correction{factor, taken};
}

void CameraScope::followExposure() {
    const auto correction = [&] {
        const std::lock_guard lock(mutex_);
        return std::exchange(correction_, {});
    }();
    if (correction && !exposure_ && triesToHold_ > 0) {
        --triesToHold_;
        exposure_ = camera_->holdExposure();
    }
    // Ignore a correction for a frame taken before the last change settled, or it would be applied twice.
    if (!correction || !exposure_ || correction->taken < settledAt_ || correction->factor == 1) {
        return;
    }
    constexpr int longestWithoutSmear = 600;
    const double wanted = std::clamp(correction->factor, 0.25, 4.0) * std::max(exposure_->now, 1);
    const double most = std::max(exposure_->least, std::min(exposure_->most, longestWithoutSmear));
    const int value = static_cast<int>(
        std::clamp<double>(correction->factor > 1 ? std::ceil(wanted) : wanted, exposure_->least, most));
    if (std::exchange(exposure_->now, value) != value) {
        camera_->setExposure(value);
        settledAt_ = Clock::now() + 100ms;
    }
}

} // namespace ferrule::drivers
