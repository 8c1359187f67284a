#include "tests/hardware/fake_meter.h"

#include "core/result.h"
#include "drivers/bytes.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <termios.h>

#include <cmath>
#include <filesystem>
#include <map>

namespace ferrule::test {

using drivers::bytesOf;
using drivers::numberAt;

void ScpiMeter::setDbm(double dbm) {
    watts = std::pow(10, dbm / 10) / 1000;
}

std::optional<std::string> ScpiMeter::answer(const std::string& line) {
    const auto command = line.substr(0, line.find(' '));
    const auto value = line.substr(std::min(command.size() + 1, line.size()));
    if (command == "SENS:CORR:WAV" && std::stod(value) >= 800 && std::stod(value) <= 1400) {
        wavelengthNm_ = std::stod(value);
    }
    unit_ = command == "SENS:POW:UNIT" ? value : unit_;
    isRelative_ = command == "SENS:POW:REF:STAT" ? value != "0" : isRelative_;
    const std::map<std::string, std::string> answers{
        {"*IDN?", identity},
        {"SYST:SENS:IDN?", "S154C,1907,\"" + sensorDate + "\",1,18,289"},
        {"SENS:CORR:WAV?", fmt::format("{:+E}", wavelengthNm_)},
        {"SENS:POW:UNIT?", unit_},
        {"MEAS:POW?", fmt::format("{:E}", unit_ == "W" && !isRelative_ ? watts.load() : 0.5)}};
    if (command == "CAL:STR?" && identity.starts_with("Thorlabs")) {
        return "\"25-Mar-2099\"";
    }
    return answers.contains(command) ? std::optional(answers.at(command)) : std::nullopt;
}

std::pair<int, std::string> UsbtmcFunction::interfaces() const {
    return {1, descriptor(USB_DT_INTERFACE, bytes({0, 0, 2, USB_CLASS_APP_SPEC, 3, 0, 0})) +
                   endpoint(0x81, USB_ENDPOINT_XFER_BULK, 512) + endpoint(0x02, USB_ENDPOINT_XFER_BULK, 512)};
}

std::optional<std::string> UsbtmcFunction::control(const usb_ctrlrequest& request,
                                                   const std::string& /*data*/) {
    constexpr int initiateClear = 5;
    if (request.bRequest == initiateClear) {
        answer_.clear();
        askedTag_.reset();
        lastTag_ = 0;
    }
    return bytesOf(1, request.wLength);
}

void UsbtmcFunction::write(const std::string& message) {
    const auto tag = numberAt(message, 1);
    const bool isCommand = numberAt(message, 0) == 1;
    const std::size_t size = isCommand ? numberAt(message, 4, 4) : 0;
    if (tag == 0 || std::exchange(lastTag_, tag) == tag || numberAt(message, 2, 2) != 255 - tag ||
        message.size() != (12 + size + 3) / 4 * 4 || (isCommand && numberAt(message, 8, 4) != 1)) {
        ++malformed;
    } else if (!isCommand) {
        askedTag_ = tag;
    } else if (const auto text = meter.answer(message.substr(12, size - 1))) {
        answer_ += *text + "\n";
    }
}

std::optional<std::string> UsbtmcFunction::read(int /*endpoint*/) {
    if (!askedTag_ || answer_.empty()) {
        return std::nullopt;
    }
    const auto tag = *std::exchange(askedTag_, {});
    const auto piece = answer_.substr(0, 19);
    answer_.erase(0, piece.size());
    return bytesOf(2) + bytesOf(tag) + bytesOf(255 - tag, 2) + bytesOf(piece.size(), 4) +
           bytesOf(answer_.empty() ? 1 : 0, 4) + piece + bytesOf(0);
}

FakePort::FakePort(std::string path, std::function<std::optional<std::string>(const std::string&)> answer)
    : path_(std::move(path)), device_(::posix_openpt(O_RDWR | O_NOCTTY | O_NONBLOCK | O_CLOEXEC)) {
    std::array<char, 64> name{};
    if (::unlockpt(device_.get()) != 0 || ::ptsname_r(device_.get(), name.data(), name.size()) != 0) {
        throw Failure("no pseudo-terminal");
    }
    std::filesystem::create_symlink(name.data(), path_);
    thread_ = std::jthread([this, answer = std::move(answer)](const std::stop_token& stop) {
        for (std::string line; answer && !stop.stop_requested();) {
            if (char letter = 0; ::read(device_.get(), &letter, 1) != 1) {
                std::this_thread::sleep_for(std::chrono::milliseconds(1));
            } else if (letter != '\n') {
                line += letter;
            } else if (const auto text = answer(std::exchange(line, {}))) {
                send(*text + "\r\n");
            }
        }
    });
}

FakePort::~FakePort() {
    ::unlink(path_.c_str());
}

void FakePort::send(const std::string& bytes) const {
    [[maybe_unused]] const auto written = ::write(device_.get(), bytes.data(), bytes.size());
}

bool FakePort::isOpened() const {
    termios settings{};
    ::tcgetattr(device_.get(), &settings);
    return (settings.c_lflag & tcflag_t{ICANON}) == 0;
}

} // namespace ferrule::test
