#include "drivers/device_troubles.h"
#include "drivers/devices.h"
#include "drivers/linux/udev.h"
#include "platform/descriptor.h"
#include "platform/files.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/file.h>
#include <termios.h>

#include <map>

// A serial port at 8N1, with no flow control.
namespace ferrule::drivers {
namespace {

using Clock = std::chrono::steady_clock;

speed_t speedOf(int baud) {
    static const std::map<int, speed_t> speeds{{2400, B2400},    {4800, B4800},   {9600, B9600},
                                               {19200, B19200},  {38400, B38400}, {57600, B57600},
                                               {115200, B115200}};
    if (!speeds.contains(baud)) {
        throw Failure(say("{} is no usual rate from 2400 to 115200 baud", baud));
    }
    return speeds.at(baud);
}

std::string whyPortDidNotOpen() {
    switch (errno) {
    case EACCES: return trouble::denied("dialout");
    case EBUSY:
    case EWOULDBLOCK: return trouble::busy();
    case ENOENT: return trouble::gone();
    case ENOTTY: return say("it is no serial port");
    default: return systemError();
    }
}

class SerialLine final : public Line {
public:
    SerialLine(const std::string& path, int baud)
        : port_(::open(path.c_str(), O_RDWR | O_NOCTTY | O_NONBLOCK | O_CLOEXEC)) {
        termios settings{};
        if (!port_ || ::flock(port_.get(), LOCK_EX | LOCK_NB) != 0 ||
            ::tcgetattr(port_.get(), &settings) != 0) {
            throw Failure(path + ": " + whyPortDidNotOpen());
        }
        ::cfmakeraw(&settings);
        ::cfsetspeed(&settings, speedOf(baud));
        settings.c_cflag = (settings.c_cflag & ~tcflag_t{CRTSCTS | CSTOPB}) | tcflag_t{CLOCAL | CREAD};
        ::tcsetattr(port_.get(), TCSANOW, &settings);
        ::tcflush(port_.get(), TCIFLUSH);
    }

    void send(const std::string& text) override {
        ::tcflush(port_.get(), TCIFLUSH);
        pending_.clear();
        if (const auto line = text + "\n";
            ::write(port_.get(), line.data(), line.size()) != std::ssize(line)) {
            throw Failure(trouble::gone());
        }
    }

    std::optional<std::string> receive(std::chrono::milliseconds timeout) override {
        // A scanner may also end with a tab, or with ETX.
        constexpr const char* endings = "\r\n\t\x03";
        const auto until = Clock::now() + timeout;
        do {
            pending_.erase(0, pending_.find_first_not_of(endings));
            if (const auto end = pending_.find_first_of(endings); end != std::string::npos) {
                auto line = pending_.substr(0, end);
                pending_.erase(0, end + 1);
                return line;
            }
        } while (readMore(until));
        return std::nullopt;
    }

    std::string takeUnfinished() override {
        constexpr std::chrono::milliseconds silence{100};
        return Clock::now() - lastByte_ > silence ? std::exchange(pending_, {}) : "";
    }

private:
    bool readMore(Clock::time_point until) {
        pollfd waiting{port_.get(), POLLIN, 0};
        const auto left = std::chrono::ceil<std::chrono::milliseconds>(until - Clock::now()).count();
        if (left <= 0 || ::poll(&waiting, 1, static_cast<int>(left)) == 0) {
            return false;
        }
        std::array<char, 256> bytes{};
        const auto count = ::read(port_.get(), bytes.data(), bytes.size());
        if (count == 0 || (count < 0 && errno != EAGAIN && errno != EINTR)) {
            throw Failure(trouble::gone());
        }
        pending_.append(bytes.data(), std::max<ssize_t>(count, 0));
        lastByte_ = Clock::now();
        if (pending_.size() > longest) {
            throw Failure(say("it sends no lines of text; is its baud rate right?"));
        }
        return true;
    }

    Descriptor port_;
    std::string pending_;
    Clock::time_point lastByte_;
};

std::optional<std::string> findPort(const UsbDevice& device) {
    const auto ports = KernelDevice(device.sysfs()).childrenOf("tty");
    return ports.empty() ? std::nullopt : std::optional(ports.front().node());
}

} // namespace

// A serial port could lead to anything, so it is not used until the user gives it a role.
extern const DeviceKind serialKind{
    .scheme = "serial",
    .title = translatable("Serial port"),
    .roles = {Role::Scanner, Role::Meter},
    .isUsedUnasked = false,
    .group = "dialout",
    .find = findPort,
    .openLine = [](const std::string& path, int baud) -> std::unique_ptr<Line> {
        return std::make_unique<SerialLine>(path, baud);
    }};

} // namespace ferrule::drivers
