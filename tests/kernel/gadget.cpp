#include "tests/kernel/gadget.h"

#include "drivers/bytes.h"

#include <fcntl.h>
#include <linux/usb/gadgetfs.h>
#include <sched.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <map>
#include <thread>

namespace ferrule::test {
namespace {

using namespace std::chrono_literals;
using drivers::bytesOf;
using drivers::numberAt;

bool send(int file, const std::string& bytes) {
    return ::write(file, bytes.data(), bytes.size()) >= 0;
}

std::optional<std::string> receive(int file, std::size_t most) {
    std::string bytes(most, '\0');
    const auto count = ::read(file, bytes.data(), most);
    return count < 0 ? std::nullopt : std::optional(bytes.substr(0, count));
}

[[noreturn]] void serveEndpoint(UsbFunction& function, int file, int address) {
    while (true) {
        const bool isIn = (address & USB_DIR_IN) != 0;
        auto bytes = isIn ? std::nullopt : receive(file, 512);
        std::unique_lock lock(function.mutex);
        bytes = isIn ? function.read(address) : bytes;
        if (bytes && !isIn) {
            function.write(*bytes);
        }
        lock.unlock();
        if (!bytes || (isIn && !send(file, *bytes))) {
            std::this_thread::sleep_for(2ms);
        }
    }
}

void startEndpoints(UsbFunction& function) {
    static const std::map<int, std::string> names{
        {0x81, "ep1in-bulk"}, {0x02, "ep2out-bulk"}, {0x85, "ep5in-int"}};
    const auto all = function.configuration();
    for (std::size_t at = 0; at < all.size(); at += numberAt(all, at)) {
        if (numberAt(all, at + 1) == USB_DT_ENDPOINT) {
            const int address = static_cast<int>(numberAt(all, at + 2));
            const int file = ::open(("/dev/gadget/" + names.at(address)).c_str(), O_RDWR);
            const auto descriptor = all.substr(at, USB_DT_ENDPOINT_SIZE);
            send(file, bytesOf(1, 4).append(descriptor).append(descriptor));
            std::thread(serveEndpoint, std::ref(function), file, address).detach();
        }
    }
}

std::optional<std::string> answerStandard(UsbFunction& function, const usb_ctrlrequest& request) {
    static std::once_flag started;
    if (request.bRequest == USB_REQ_SET_CONFIGURATION) {
        std::call_once(started, startEndpoints, function);
    }
    if (request.bRequest != USB_REQ_GET_DESCRIPTOR) {
        return bytesOf(0, request.wLength);
    }
    if (request.wValue >> 8U != USB_DT_STRING) {
        return std::nullopt;
    }
    const unsigned index = request.wValue & 0xFFU;
    auto text = index == 0 ? bytesOf(0x0409, 2) : "";
    for (const char letter : index == 1 ? function.name() : index == 2 ? function.serial : "") {
        text += bytesOf(letter, 2);
    }
    return bytesOf(text.size() + 2) + bytesOf(USB_DT_STRING) + text;
}

[[noreturn]] void serve(UsbFunction& function) {
    // gadgetfs acknowledges a request with data by itself, and stalls the next one if we have not yet read
    // it. On one processor, this priority puts us ahead of the host.
    const sched_param urgent{1};
    ::sched_setscheduler(0, SCHED_FIFO, &urgent);
    const int control = ::open("/dev/gadget/dummy_udc", O_RDWR);
    send(control,
         bytesOf(0, 4) + function.configuration() + function.configuration() + function.deviceDescriptor());
    for (usb_gadgetfs_event event{};;) {
        if (::read(control, &event, sizeof event) != sizeof event || event.type != GADGETFS_SETUP) {
            continue;
        }
        const auto& request = event.u.setup;
        const bool isIn = (request.bRequestType & USB_DIR_IN) != 0;
        const auto data = !isIn && request.wLength > 0 ? receive(control, request.wLength) : "";
        std::unique_lock lock(function.mutex);
        const auto answer = (request.bRequestType & USB_TYPE_MASK) == USB_TYPE_STANDARD
                                ? answerStandard(function, request)
                                : function.control(request, data.value_or(""));
        lock.unlock();
        // A transfer in the wrong direction stalls.
        if (isIn && answer) {
            send(control, answer->substr(0, request.wLength));
        } else if (isIn || request.wLength == 0) {
            receive(control, 0);
        }
    }
}

} // namespace

Gadget::Gadget(UsbFunction& function, const std::function<void()>& tick) : child_(::fork()) {
    if (child_ == 0) {
        ::close_range(3, ~0U, 0);
        std::thread(serve, std::ref(function)).detach();
        while (true) {
            std::this_thread::sleep_for(100ms);
            if (tick) {
                tick();
            }
        }
    }
}

Gadget::~Gadget() {
    ::kill(child_, SIGKILL);
    ::waitpid(child_, nullptr, 0);
}

} // namespace ferrule::test
