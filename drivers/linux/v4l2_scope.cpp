// A camera through Video4Linux, which handles most USB microscopes.

#include "core/say.h"
#include "core/text.h"
#include "drivers/device_troubles.h"
#include "drivers/devices.h"
#include "drivers/linux/udev.h"
#include "platform/descriptor.h"
#include "platform/files.h"

#include <fcntl.h>
#include <linux/input.h>
#include <linux/videodev2.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <sys/mman.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cmath>
#include <cstring>
#include <optional>
#include <vector>

namespace ferrule::drivers {
namespace {

using Clock = std::chrono::steady_clock;

using Pixels = CameraMode::Pixels;

constexpr std::array<std::pair<std::uint32_t, Pixels>, 6> pixelFormats{{{V4L2_PIX_FMT_MJPEG, Pixels::Jpeg},
                                                                        {V4L2_PIX_FMT_JPEG, Pixels::Jpeg},
                                                                        {V4L2_PIX_FMT_YUYV, Pixels::Yuyv},
                                                                        {V4L2_PIX_FMT_UYVY, Pixels::Uyvy},
                                                                        {V4L2_PIX_FMT_NV12, Pixels::Nv12},
                                                                        {V4L2_PIX_FMT_GREY, Pixels::Gray}}};
constexpr std::uint32_t intervalsASecond = 10'000'000;
constexpr unsigned mostListed = 100; // The most frame sizes, or frame rates, read from a driver's list.
constexpr unsigned bufferCount = 4;
constexpr unsigned largestSide = 8192;

struct Unmap {
    std::size_t length = 0;
    void operator()(char* memory) const { ::munmap(memory, length); }
};

/// The kernel reports a camera's button through an input device of its own.
Descriptor openButton(const std::filesystem::path& node) {
    std::error_code unknown;
    const KernelDevice camera("/sys/class/video4linux" /
                              std::filesystem::weakly_canonical(node, unknown).filename() / "device");
    for (const auto& input : camera.childrenOf("input")) {
        if (input.name().starts_with("event")) {
            return Descriptor(::open(input.node().c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC));
        }
    }
    return {};
}

class V4l2Camera final : public Camera {
public:
    V4l2Camera(std::string path, std::size_t mostPixels)
        : path_(std::move(path)), device_(::open(path_.c_str(), O_RDWR | O_NONBLOCK | O_CLOEXEC)) {
        if (!device_) {
            throw Failure(path_ + ": " + (errno == EACCES ? trouble::denied("video") : systemError()));
        }
        identify();
        setMode(bestOf(modes(mostPixels), mostPixels));
        mapBuffers();
        int type = V4L2_BUF_TYPE_VIDEO_CAPTURE;
        require(VIDIOC_STREAMON, &type, say("cannot start the picture"));
        button_ = openButton(path_);
    }

    ~V4l2Camera() override {
        if (automatic_) {
            control(VIDIOC_S_CTRL, &*automatic_);
        }
    }

    [[nodiscard]] std::string name() const override { return name_; }

    bool wasPressed() override {
        bool pressed = false;
        for (input_event event{}; button_ && ::read(button_.get(), &event, sizeof event) == sizeof event;) {
            pressed = pressed || (event.type == EV_KEY && event.code == KEY_CAMERA && event.value == 1);
        }
        return pressed;
    }

    std::optional<Exposure> holdExposure() override {
        v4l2_queryctrl range{.id = V4L2_CID_EXPOSURE_ABSOLUTE};
        v4l2_control now{range.id};
        if (!control(VIDIOC_QUERYCTRL, &range) || !control(VIDIOC_G_CTRL, &now)) {
            return std::nullopt;
        }
        v4l2_control before{V4L2_CID_EXPOSURE_AUTO};
        if (v4l2_control manual{before.id, V4L2_EXPOSURE_MANUAL};
            control(VIDIOC_G_CTRL, &before) && control(VIDIOC_S_CTRL, &manual)) {
            automatic_ = before;
        }
        return Exposure{now.value, range.minimum, range.maximum};
    }

    void setExposure(int value) override {
        v4l2_control setting{V4L2_CID_EXPOSURE_ABSOLUTE, value};
        control(VIDIOC_S_CTRL, &setting);
    }

    Result<Frame, ScopeError> newest(std::chrono::milliseconds timeout) override {
        pollfd waiting{device_.get(), POLLIN, 0};
        ::poll(&waiting, 1, static_cast<int>(timeout.count()));
        Result<Frame, ScopeError> frame = ScopeError{ScopeError::Kind::Timeout};
        for (std::size_t taken = 0; taken < buffers_.size(); ++taken) {
            auto buffer = bufferAt(0);
            if (!control(VIDIOC_DQBUF, &buffer)) {
                if (errno != EAGAIN) {
                    throw Failure(say("{}: the camera is gone: {}", path_, systemError()));
                }
                break;
            }
            if (auto copy = copyOf(buffer); copy || !frame) {
                frame = std::move(copy);
            }
            queuedAt_.at(buffer.index) = Clock::now();
            require(VIDIOC_QBUF, &buffer, say("the camera is gone"));
        }
        return frame;
    }

private:
    bool control(unsigned long request, void* argument) const {
        int status = 0;
        do {
            status = ::ioctl(device_.get(), request, argument);
        } while (status != 0 && errno == EINTR);
        return status == 0;
    }

    void require(unsigned long request, void* argument, const std::string& otherwise) const {
        if (control(request, argument)) {
            return;
        }
        if (errno == EBUSY || errno == ENOSPC) {
            throw Failure(path_ + ": " + (errno == EBUSY ? trouble::busy() : trouble::bandwidth()));
        }
        throw Failure(path_ + ": " + otherwise + ": " + systemError());
    }

    static v4l2_buffer bufferAt(unsigned index) {
        v4l2_buffer buffer{};
        buffer.index = index;
        buffer.type = V4L2_BUF_TYPE_VIDEO_CAPTURE;
        buffer.memory = V4L2_MEMORY_MMAP;
        return buffer;
    }

    void identify() {
        v4l2_capability about{};
        require(VIDIOC_QUERYCAP, &about, say("not a camera"));
        const auto abilities =
            (about.capabilities & V4L2_CAP_DEVICE_CAPS) != 0 ? about.device_caps : about.capabilities;
        if ((abilities & V4L2_CAP_VIDEO_CAPTURE) == 0 || (abilities & V4L2_CAP_STREAMING) == 0) {
            throw Failure(say("{}: not a camera that streams pictures", path_));
        }
        const auto* card = reinterpret_cast<const char*>(about.card);
        name_ = printable({card, ::strnlen(card, sizeof about.card)});
    }

    static v4l2_format formatOf(std::uint32_t pixelFormat, std::size_t width, std::size_t height) {
        v4l2_format format{};
        format.type = V4L2_BUF_TYPE_VIDEO_CAPTURE;
        format.fmt.pix = {.width = static_cast<unsigned>(width),
                          .height = static_cast<unsigned>(height),
                          .pixelformat = pixelFormat,
                          .field = V4L2_FIELD_ANY};
        return format;
    }

    [[nodiscard]] std::uint32_t shortestInterval(const CameraMode& mode) const {
        std::optional<std::uint64_t> shortest;
        v4l2_frmivalenum rate{0, mode.format, static_cast<unsigned>(mode.width),
                              static_cast<unsigned>(mode.height)};
        for (; rate.index < mostListed && control(VIDIOC_ENUM_FRAMEINTERVALS, &rate); ++rate.index) {
            const auto& part = rate.type == V4L2_FRMIVAL_TYPE_DISCRETE ? rate.discrete : rate.stepwise.min;
            shortest = std::min<std::uint64_t>(shortest.value_or(UINT32_MAX),
                                               std::uint64_t{intervalsASecond} * part.numerator /
                                                   std::max(part.denominator, 1U));
        }
        return shortest.value_or(0);
    }

    [[nodiscard]] std::vector<CameraMode> modes(std::size_t mostPixels) const {
        std::vector<CameraMode> all;
        for (const auto& [pixelFormat, pixels] : pixelFormats) {
            v4l2_frmsizeenum size{0, pixelFormat};
            for (; size.index < mostListed && control(VIDIOC_ENUM_FRAMESIZES, &size) &&
                   size.type == V4L2_FRMSIZE_TYPE_DISCRETE;
                 ++size.index) {
                all.push_back({pixels, size.discrete.width, size.discrete.height, 0, pixelFormat});
            }
            // A driver with no list answers a request with the nearest size that it has.
            const auto width = std::min<std::size_t>(
                largestSide, std::lround(std::sqrt(static_cast<double>(mostPixels) * 4 / 3)));
            if (auto format = formatOf(pixelFormat, width, width * 3 / 4);
                size.index == 0 && control(VIDIOC_TRY_FMT, &format) &&
                format.fmt.pix.pixelformat == pixelFormat) {
                all.push_back({pixels, format.fmt.pix.width, format.fmt.pix.height, 0, pixelFormat});
            }
        }
        for (auto& mode : all) {
            mode.interval = shortestInterval(mode);
        }
        return all;
    }

    void setMode(const CameraMode& mode) {
        auto format = formatOf(mode.format, mode.width, mode.height);
        require(VIDIOC_S_FMT, &format, say("cannot set the picture's format"));
        const auto& given = format.fmt.pix;
        if (given.pixelformat != mode.format) {
            throw Failure(say("{}: the camera does not keep to its own formats", path_));
        }
        mode_ = {.pixels = mode.pixels,
                 .width = given.width,
                 .height = given.height,
                 .stride = given.bytesperline};
        if (v4l2_streamparm rate{.type = V4L2_BUF_TYPE_VIDEO_CAPTURE}; mode.interval > 0) {
            rate.parm.capture.timeperframe = {mode.interval, intervalsASecond};
            control(VIDIOC_S_PARM, &rate);
        }
    }

    void mapBuffers() {
        v4l2_requestbuffers request{
            .count = bufferCount, .type = V4L2_BUF_TYPE_VIDEO_CAPTURE, .memory = V4L2_MEMORY_MMAP};
        require(VIDIOC_REQBUFS, &request, say("cannot get picture buffers"));
        for (unsigned index = 0; index < request.count; ++index) {
            auto buffer = bufferAt(index);
            require(VIDIOC_QUERYBUF, &buffer, say("cannot get picture buffers"));
            void* memory =
                ::mmap(nullptr, buffer.length, PROT_READ, MAP_SHARED, device_.get(), buffer.m.offset);
            if (memory == MAP_FAILED) {
                throw Failure(say("{}: cannot map a picture buffer: {}", path_, systemError()));
            }
            buffers_.emplace_back(static_cast<char*>(memory), Unmap{buffer.length});
            queuedAt_.push_back(Clock::now());
            require(VIDIOC_QBUF, &buffer, say("cannot queue a picture buffer"));
        }
    }

    [[nodiscard]] Clock::time_point timeOf(const v4l2_buffer& buffer) const {
        if ((buffer.flags & V4L2_BUF_FLAG_TIMESTAMP_MASK) != V4L2_BUF_FLAG_TIMESTAMP_MONOTONIC) {
            return queuedAt_.at(buffer.index);
        }
        const Clock::time_point stamp(std::chrono::seconds(buffer.timestamp.tv_sec) +
                                      std::chrono::microseconds(buffer.timestamp.tv_usec));
        return std::min(stamp, Clock::now());
    }

    [[nodiscard]] Result<Frame, ScopeError> copyOf(const v4l2_buffer& buffer) const {
        const auto& memory = buffers_.at(buffer.index);
        const bool isDamaged = (buffer.flags & V4L2_BUF_FLAG_ERROR) != 0;
        return frameOf(mode_,
                       {memory.get(),
                        isDamaged ? 0 : std::min<std::size_t>(buffer.bytesused, memory.get_deleter().length)},
                       timeOf(buffer));
    }

    std::string path_;
    Descriptor device_; ///< Closing it stops the stream.
    Descriptor button_;
    std::string name_;
    CameraMode mode_;
    std::optional<v4l2_control> automatic_; ///< The original exposure mode, restored on closing.
    std::vector<std::unique_ptr<char, Unmap>> buffers_;
    std::vector<Clock::time_point> queuedAt_;
};

std::optional<std::string> findNode(const UsbDevice& device) {
    // Only the node with index 0 gives pictures. A camera's other nodes give metadata.
    for (const auto& camera : KernelDevice(device.sysfs()).childrenOf("video4linux")) {
        if (camera.attribute("index") == "0") {
            return camera.node();
        }
    }
    return std::nullopt;
}

/// An empty path opens the first camera that works.
std::unique_ptr<Camera> openV4l2(const std::string& path, std::size_t mostPixels) {
    if (!path.empty()) {
        return std::make_unique<V4l2Camera>(path, mostPixels);
    }
    std::string trouble;
    for (const auto& camera : KernelDevice::allOf("video4linux")) {
        if (!camera.name().starts_with("video")) {
            continue;
        }
        try {
            return std::make_unique<V4l2Camera>(camera.node(), mostPixels);
        } catch (const Failure& failure) {
            if (trouble.empty()) {
                trouble = failure.what();
            }
        }
    }
    throw Failure(trouble.empty() ? say("no camera is attached") : trouble);
}

} // namespace

extern const DeviceKind v4l2Kind{.scheme = "camera",
                                 .title = translatable("Camera"),
                                 .roles = {Role::Scope, Role::Labels},
                                 .group = "video",
                                 .find = findNode,
                                 .openCamera = openV4l2};

} // namespace ferrule::drivers
