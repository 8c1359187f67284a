#include "drivers/v4l2_scope.h"

#include "core/descriptor.h"
#include "core/files.h"
#include "core/text.h"

#include <fcntl.h>
#include <linux/videodev2.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <sys/mman.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstring>
#include <optional>
#include <vector>

namespace ferrule::drivers {
namespace {

using Clock = std::chrono::steady_clock;

/// At equal size, the later is preferred: raw pixels have no JPEG blocks.
constexpr std::array<std::uint32_t, 4> pixelFormats{V4L2_PIX_FMT_JPEG, V4L2_PIX_FMT_MJPEG, V4L2_PIX_FMT_YUYV,
                                                    V4L2_PIX_FMT_GREY};
constexpr unsigned bufferCount = 4;
constexpr unsigned largestSide = 8192;

struct Unmap {
    std::size_t length = 0;
    void operator()(char* memory) const { ::munmap(memory, length); }
};

} // namespace

/// An open camera that is streaming. Its methods throw Failure when the camera is of no further use.
class V4l2Scope::Stream {
public:
    explicit Stream(std::string path)
        : path_(std::move(path)), device_(::open(path_.c_str(), O_RDWR | O_NONBLOCK | O_CLOEXEC)) {
        if (!device_) {
            const bool denied = errno == EACCES;
            throw Failure(path_ + ": " + systemError() +
                          (denied ? "; add this user to the group 'video'" : ""));
        }
        identify();
        chooseFormat();
        mapBuffers();
        int type = V4L2_BUF_TYPE_VIDEO_CAPTURE;
        require(VIDIOC_STREAMON, &type, "cannot start the picture");
    }

    [[nodiscard]] const std::string& name() const { return name_; }

    Result<Frame, ScopeError> newest(std::chrono::milliseconds timeout) {
        pollfd waiting{device_.get(), POLLIN, 0};
        ::poll(&waiting, 1, static_cast<int>(timeout.count()));
        Result<Frame, ScopeError> frame = ScopeError{ScopeError::Kind::Timeout};
        for (std::size_t taken = 0; taken < buffers_.size(); ++taken) {
            auto buffer = bufferAt(0);
            if (!control(VIDIOC_DQBUF, &buffer)) {
                if (errno != EAGAIN) {
                    throw Failure(path_ + ": the camera is gone: " + systemError());
                }
                break;
            }
            if (auto copy = copyOf(buffer); copy || !frame) {
                frame = std::move(copy);
            }
            queuedAt_.at(buffer.index) = Clock::now();
            require(VIDIOC_QBUF, &buffer, "the camera is gone");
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
        if (!control(request, argument)) {
            throw Failure(
                path_ + ": " +
                (errno == EBUSY ? "another program is using the camera" : otherwise + ": " + systemError()));
        }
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
        require(VIDIOC_QUERYCAP, &about, "not a camera");
        const auto abilities =
            (about.capabilities & V4L2_CAP_DEVICE_CAPS) != 0 ? about.device_caps : about.capabilities;
        if ((abilities & V4L2_CAP_VIDEO_CAPTURE) == 0 || (abilities & V4L2_CAP_STREAMING) == 0) {
            throw Failure(path_ + ": not a camera that streams pictures");
        }
        const auto* card = reinterpret_cast<const char*>(about.card);
        name_ = printable({card, ::strnlen(card, sizeof about.card)});
    }

    /// A driver answers a request for a huge picture with the largest that it has.
    void chooseFormat() {
        std::optional<v4l2_format> best;
        for (const auto pixelFormat : pixelFormats) {
            v4l2_format format{};
            format.type = V4L2_BUF_TYPE_VIDEO_CAPTURE;
            format.fmt.pix = {.width = largestSide,
                              .height = largestSide,
                              .pixelformat = pixelFormat,
                              .field = V4L2_FIELD_ANY};
            const auto& offer = format.fmt.pix;
            if (control(VIDIOC_TRY_FMT, &format) && offer.pixelformat == pixelFormat &&
                (!best || offer.width * offer.height >= best->fmt.pix.width * best->fmt.pix.height)) {
                best = format;
            }
        }
        if (!best) {
            throw Failure(path_ + ": the camera offers none of MJPEG, YUYV and gray");
        }
        require(VIDIOC_S_FMT, &*best, "cannot set the picture's format");
        format_ = best->fmt.pix;
    }

    void mapBuffers() {
        v4l2_requestbuffers request{
            .count = bufferCount, .type = V4L2_BUF_TYPE_VIDEO_CAPTURE, .memory = V4L2_MEMORY_MMAP};
        require(VIDIOC_REQBUFS, &request, "cannot get picture buffers");
        for (unsigned index = 0; index < request.count; ++index) {
            auto buffer = bufferAt(index);
            require(VIDIOC_QUERYBUF, &buffer, "cannot get picture buffers");
            void* memory =
                ::mmap(nullptr, buffer.length, PROT_READ, MAP_SHARED, device_.get(), buffer.m.offset);
            if (memory == MAP_FAILED) {
                throw Failure(path_ + ": cannot map a picture buffer: " + systemError());
            }
            buffers_.emplace_back(static_cast<char*>(memory), Unmap{buffer.length});
            queuedAt_.push_back(Clock::now());
            require(VIDIOC_QBUF, &buffer, "cannot queue a picture buffer");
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
        const ScopeError partial{ScopeError::Kind::BadFrame, path_ + ": a frame arrived incomplete"};
        const auto& memory = buffers_.at(buffer.index);
        const std::string_view bytes(memory.get(),
                                     std::min<std::size_t>(buffer.bytesused, memory.get_deleter().length));
        if ((buffer.flags & V4L2_BUF_FLAG_ERROR) != 0) {
            return partial;
        }
        if (format_.pixelformat != V4L2_PIX_FMT_YUYV && format_.pixelformat != V4L2_PIX_FMT_GREY) {
            const auto end = bytes.rfind("\xFF\xD9"); // Padding may follow.
            if (!bytes.starts_with("\xFF\xD8") || end == std::string_view::npos) {
                return partial;
            }
            return Frame{.bytes = std::string(bytes.substr(0, end + 2)), .taken = timeOf(buffer)};
        }
        const std::size_t step = format_.pixelformat == V4L2_PIX_FMT_YUYV ? 2 : 1;
        const std::size_t stride = std::max<std::size_t>(format_.bytesperline, step * format_.width);
        if (bytes.size() < stride * (format_.height - 1) + step * format_.width) {
            return partial;
        }
        Frame frame{Frame::Encoding::Gray,
                    std::string(std::size_t{format_.width} * format_.height, '\0'),
                    static_cast<int>(format_.width),
                    static_cast<int>(format_.height),
                    {},
                    timeOf(buffer)};
        char* gray = frame.bytes.data();
        for (std::size_t y = 0; y < format_.height; ++y) {
            const char* row = bytes.data() + y * stride;
            for (std::size_t x = 0; x < format_.width; ++x) {
                *gray++ = row[x * step];
            }
        }
        return frame;
    }

    std::string path_;
    Descriptor device_; ///< Closing it stops the stream.
    std::string name_;
    v4l2_pix_format format_{};
    std::vector<std::unique_ptr<char, Unmap>> buffers_;
    std::vector<Clock::time_point> queuedAt_;
};

V4l2Scope::V4l2Scope(std::string path) : path_(std::move(path)) {}

V4l2Scope::~V4l2Scope() = default;

Result<Done, ScopeError> V4l2Scope::open() {
    constexpr int mostCameras = 64;
    stream_.reset();
    std::string trouble;
    for (int number = 0; number < (path_.empty() ? mostCameras : 1); ++number) {
        const auto path = path_.empty() ? "/dev/video" + std::to_string(number) : path_;
        try {
            if (!path_.empty() || ::access(path.c_str(), F_OK) == 0) {
                stream_ = std::make_unique<Stream>(path);
                name_ = stream_->name();
                return Done{};
            }
        } catch (const Failure& failure) {
            trouble = trouble.empty() ? failure.what() : trouble;
        }
    }
    return ScopeError{ScopeError::Kind::Unavailable, trouble.empty() ? "no camera is attached" : trouble};
}

Result<Frame, ScopeError> V4l2Scope::next(std::chrono::milliseconds timeout) {
    try {
        return stream_ ? stream_->newest(timeout)
                       : ScopeError{ScopeError::Kind::Unavailable, "the camera is not open"};
    } catch (const Failure& failure) {
        stream_.reset();
        return ScopeError{ScopeError::Kind::Unavailable, failure.what()};
    }
}

} // namespace ferrule::drivers
