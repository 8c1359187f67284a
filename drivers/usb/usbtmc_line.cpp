#include "drivers/usb/usbtmc_line.h"

#include "core/say.h"
#include "core/text.h"
#include "drivers/bytes.h"
#include "drivers/devices.h"

#include <thread>

// An instrument of the USB Test and Measurement Class.
namespace ferrule::drivers {
namespace {

using namespace std::chrono_literals;
using Type = UsbEndpoint::Type;

enum Message { Command = 1, Answer = 2 };
constexpr std::size_t headerBytes = 12;

const UsbInterface* interfaceOf(const UsbDevice& device) {
    const auto found = std::ranges::find_if(device.interfaces, [](const UsbInterface& it) {
        return it.usbClass == 0xFE && it.subclass == 3 && it.endpoint(Type::Bulk) != nullptr &&
               it.endpoint(Type::Bulk, false) != nullptr;
    });
    return found == device.interfaces.end() ? nullptr : &*found;
}

class UsbtmcLine final : public Line {
public:
    explicit UsbtmcLine(const std::string& port) : usb_(port), interface_(interfaceOf(usb_.device())) {
        if (interface_ == nullptr) {
            throw Failure(say("it is no USBTMC instrument"));
        }
        usb_.claim(interface_->number, true);
        clear(); // The previous program may have left an answer unread.
    }

    void send(const std::string& text) override {
        auto message = header(Command, text.size() + 1, 1) + text + "\n";
        message.resize((message.size() + 3) / 4 * 4);
        if (!usb_.write(endpoint(false), message, 1s)) {
            clear();
            throw Failure(say("it takes no command; try again, or plug it in again"));
        }
    }

    std::optional<std::string> receive(std::chrono::milliseconds timeout) override {
        const auto until = std::chrono::steady_clock::now() + timeout;
        for (std::string text; text.size() < longest && std::chrono::steady_clock::now() < until;) {
            // Ask for less than the buffer holds, leaving room for the header and padding, so that the device
            // always ends the transfer.
            constexpr std::size_t asked = 1000;
            const auto transfer = usb_.write(endpoint(false), header(Answer, asked, 0), 1s)
                                      ? usb_.read(endpoint(true), 1024, timeout)
                                      : std::nullopt;
            const auto reply = transfer ? usbtmc::replyIn(*transfer, tag_) : std::nullopt;
            if (!reply) {
                break;
            }
            text += reply->text;
            if (reply->isLast) {
                return trimmed(text);
            }
        }
        clear();
        return std::nullopt;
    }

private:
    [[nodiscard]] std::uint8_t endpoint(bool isIn) const {
        return interface_->endpoint(Type::Bulk, isIn)->address;
    }

    std::string header(Message message, std::size_t size, int flags) {
        tag_ = tag_ % 255 + 1;
        return bytesOf(message) + bytesOf(tag_) + bytesOf(255 - tag_, 2) + bytesOf(size, 4) +
               bytesOf(flags, 4);
    }

    /// Empties both directions, so that a late answer is not taken for the next one.
    void clear() {
        enum : std::uint8_t { Initiate = 5, CheckStatus = 6, Success = 1, Pending = 2, ToInterface = 0xA1 };
        const auto ask = [&](std::uint8_t code, std::size_t size) {
            return usb_.ask({ToInterface, code, 0, interface_->number}, size).value_or("");
        };
        constexpr int mostTries = 50;
        const bool hasBegun = numberAt(ask(Initiate, 1), 0) == Success;
        for (int tries = 0; hasBegun && tries < mostTries; ++tries) {
            const auto status = ask(CheckStatus, 2);
            if (numberAt(status, 0) != Pending) {
                break;
            }
            if ((numberAt(status, 1) & 1U) != 0) {
                usb_.read(endpoint(true), 1024, 10ms);
            }
            std::this_thread::sleep_for(10ms);
        }
        usb_.clearHalt(endpoint(false));
        usb_.clearHalt(endpoint(true));
    }

    UsbHandle usb_;
    const UsbInterface* interface_;
    std::uint8_t tag_ = 0;
};

} // namespace

std::optional<usbtmc::Reply> usbtmc::replyIn(std::string_view transfer, std::uint8_t tag) {
    const std::size_t size = numberAt(transfer, 4, 4);
    if (transfer.size() < headerBytes + size || numberAt(transfer, 0) != Answer ||
        numberAt(transfer, 1) != tag || numberAt(transfer, 2) != 255U - tag) {
        return std::nullopt;
    }
    return Reply{std::string(transfer.substr(headerBytes, size)), (numberAt(transfer, 8) & 1U) != 0};
}

extern const DeviceKind usbtmcKind{
    .scheme = "usbtmc",
    .title = translatable("Instrument"),
    .roles = {Role::Meter},
    .group = "plugdev",
    .find =
        [](const UsbDevice& it) {
            return interfaceOf(it) != nullptr ? std::optional(it.port) : std::nullopt;
        },
    .openLine = [](const std::string& port, int /*baud*/) -> std::unique_ptr<Line> {
        return std::make_unique<UsbtmcLine>(port);
    }};

} // namespace ferrule::drivers
