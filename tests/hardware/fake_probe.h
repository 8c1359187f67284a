#pragma once

#include "core/frame.h"
#include "core/practice_face.h"
#include "tests/hardware/fake_camera.h"

#include <thread>

namespace ferrule::test {

[[nodiscard]] std::string jpegOf(const Frame& gray);

/// A scope that streams MJPEG through the camera's driver at 30 frames a second.
class FakeProbe {
public:
    explicit FakeProbe(const std::filesystem::path& node);

    void putOn(const PracticeFace& face);
    void takeOff();
    void setPluggedIn(bool pluggedIn) { camera_.unplugged = !pluggedIn; }

    /// When each frame was sent since the picture last changed.
    [[nodiscard]] std::vector<std::chrono::steady_clock::time_point> framesSent();

private:
    void show(const std::string& jpeg);

    FakeCamera camera_;
    std::mutex mutex_;
    std::string jpeg_;
    std::vector<std::chrono::steady_clock::time_point> sent_;
    std::vector<std::pair<PracticeFace, std::string>> drawn_;
    std::jthread stream_;
};

} // namespace ferrule::test
