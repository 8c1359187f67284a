#pragma once

#include <linux/videodev2.h>

#include <atomic>
#include <deque>
#include <filesystem>
#include <map>
#include <mutex>
#include <string>

namespace ferrule::test {

/// A camera's kernel driver. It answers the real `ioctl` calls on a plain file, which also holds the buffers
/// that the code under test maps. There can be one at a time.
class FakeCamera {
public:
    struct Size {
        unsigned width = 0;
        unsigned height = 0;
    };

    static constexpr unsigned rowPadding = 8;

    FakeCamera(std::filesystem::path node, std::map<std::uint32_t, Size> formats);
    FakeCamera(const FakeCamera&) = delete;
    FakeCamera& operator=(const FakeCamera&) = delete;
    ~FakeCamera();

    /// Fills the next queued buffer. False if there is none, as when the reader is behind.
    bool expose(const std::string& bytes, bool damaged = false);

    [[nodiscard]] std::uint32_t chosenFormat() const { return format_; }

    std::atomic<bool> unplugged = false;
    bool busy = false;

    /// 0, or an errno.
    int handle(unsigned long request, void* argument);

private:
    int negotiate(v4l2_pix_format& format, bool apply);

    std::mutex mutex_;
    std::filesystem::path node_;
    std::map<std::uint32_t, Size> formats_;
    std::uint32_t format_ = 0;
    bool streaming_ = false;
    std::deque<unsigned> queued_;
    std::deque<v4l2_buffer> filled_;
};

} // namespace ferrule::test
