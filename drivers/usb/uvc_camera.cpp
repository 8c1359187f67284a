#include "core/say.h"
#include "drivers/bytes.h"
#include "drivers/device_troubles.h"
#include "drivers/devices.h"
#include "drivers/usb/usb_reader.h"
#include "drivers/usb/uvc_protocol.h"

#include <atomic>
#include <condition_variable>
#include <map>

// A UVC camera that no kernel driver has taken. libuvc is not used: it gives frames with lost packets as
// whole ones, and does not say when a camera is gone.
namespace ferrule::drivers {
namespace {

using Type = UsbEndpoint::Type;

enum Code : std::uint8_t { SetCurrent = 1, GetCurrent = 0x81, GetLeast = 0x82, GetMost = 0x83 };
enum Selector { Probe = 1, Commit = 2, ExposureMode = 2, ExposureTime = 4 };

struct Interfaces {
    UsbInterface control;
    UsbInterface stream;
};

std::optional<Interfaces> interfacesOf(const UsbDevice& device) {
    // Some microscopes declare an ordinary video interface as vendor-specific (class 255).
    const auto isVideo = [](const UsbInterface& it, int subclass) {
        return (it.usbClass == 14 || it.usbClass == 255) && it.subclass == subclass;
    };
    const auto& all = device.interfaces;
    const auto control = std::ranges::find_if(
        all, [&](const UsbInterface& it) { return isVideo(it, 1) && uvc::controlsIn(it.extra).version > 0; });
    const auto stream = std::ranges::find_if(
        all, [&](const UsbInterface& it) { return isVideo(it, 2) && !it.extra.empty(); });
    return control == all.end() || stream == all.end() ? std::nullopt
                                                       : std::optional(Interfaces{*control, *stream});
}

constexpr std::size_t shortestProbeBytes = 26;

/// The length of the message by which a mode is agreed on. It grew in UVC 1.1, and again in 1.5.
std::size_t probeBytesOf(int version) {
    if (version >= 0x0150) {
        return 48;
    }
    return version >= 0x0110 ? 34 : shortestProbeBytes;
}

class UvcCamera final : public Camera {
public:
    UvcCamera(const std::string& port, std::size_t mostPixels) : usb_(port) {
        const auto found = interfacesOf(usb_.device());
        if (!found) {
            throw Failure(say("it is no UVC camera"));
        }
        interfaces_ = *found;
        controls_ = uvc::controlsIn(found->control.extra);
        usb_.claim(found->control.number);
        usb_.claim(found->stream.number);
        const auto mode = bestOf(uvc::modesIn(found->stream.extra), mostPixels);
        assembler_.emplace(mode, [this](Result<Frame, ScopeError> frame) { keep(std::move(frame)); });
        start(negotiate(mode));
        if (const auto* status = found->control.endpoint(Type::Interrupt)) {
            button_.emplace(usb_, *status, status->packetBytes,
                            [this](std::optional<std::string_view> packet, UsbReader::Time) {
                                if (packet && uvc::isButtonPress(*packet)) {
                                    pressed_ = true;
                                }
                            });
        }
    }

    ~UvcCamera() override {
        video_.reset();
        try {
            // Clearing the halt stops a bulk stream. An isochronous stream stops when the interface is
            // released.
            if (const auto* bulk = interfaces_.stream.endpoint(Type::Bulk)) {
                usb_.clearHalt(bulk->address);
            }
            if (automatic_) {
                usb_.tell(ofSensor(SetCurrent, ExposureMode), *automatic_);
            }
        } catch (const Failure&) { // The camera is gone, so there is nothing to restore.
        }
    }

    [[nodiscard]] std::string name() const override { return nameOf(usb_.device()); }
    bool wasPressed() override { return pressed_.exchange(false); }

    Result<Frame, ScopeError> newest(std::chrono::milliseconds timeout) override {
        if (const auto trouble = video_->trouble(); !trouble.empty()) {
            throw Failure(trouble);
        }
        std::unique_lock lock(mutex_);
        arrived_.wait_for(lock, timeout, [&] { return newest_.has_value(); });
        return std::exchange(newest_, {}).value_or(ScopeError{ScopeError::Kind::Timeout});
    }

    std::optional<Exposure> holdExposure() override {
        if (controls_.terminal == 0) {
            return std::nullopt;
        }
        const auto timeBy = [&](Code code) {
            return static_cast<int>(numberAt(usb_.ask(ofSensor(code, ExposureTime), 4).value_or(""), 0, 4) &
                                    INT32_MAX);
        };
        const Exposure exposure{timeBy(GetCurrent), timeBy(GetLeast), timeBy(GetMost)};
        if (exposure.most == 0) {
            return std::nullopt;
        }
        constexpr int manual = 1;
        automatic_ = usb_.ask(ofSensor(GetCurrent, ExposureMode), 1);
        usb_.tell(ofSensor(SetCurrent, ExposureMode), bytesOf(manual));
        return exposure;
    }

    void setExposure(int value) override { usb_.tell(ofSensor(SetCurrent, ExposureTime), bytesOf(value, 4)); }

private:
    static UsbHandle::Request request(Code code, Selector selector, int index) {
        return {static_cast<std::uint8_t>(code == SetCurrent ? 0x21 : 0xA1), code, selector * 256, index};
    }

    [[nodiscard]] UsbHandle::Request ofSensor(Code code, Selector selector) const {
        return request(code, selector, controls_.terminal * 256 + interfaces_.control.number);
    }

    /// Agrees on the mode with the camera, and returns the size of the largest payload that it will send.
    std::size_t negotiate(const CameraMode& mode) {
        const int stream = interfaces_.stream.number;
        constexpr int keepsInterval = 1;
        auto wanted = bytesOf(keepsInterval, 2) + bytesOf(mode.format) + bytesOf(mode.frame) +
                      bytesOf(mode.interval, 4);
        wanted.resize(probeBytesOf(controls_.version));
        usb_.setAlternate(stream, 0);
        auto offer = usb_.tell(request(SetCurrent, Probe, stream), wanted)
                         ? usb_.ask(request(GetCurrent, Probe, stream), wanted.size())
                         : std::nullopt;
        const auto refusal = say("it does not agree to {}×{}; plug it in again", mode.width, mode.height);
        if (!offer || offer->size() < shortestProbeBytes || offer->substr(2, 2) != wanted.substr(2, 2)) {
            throw Failure(refusal);
        }
        constexpr std::size_t payloadField = 22;
        const auto settings = isochronousSettings();
        const auto payloadBytes = uvc::payloadBytesOf(numberAt(*offer, payloadField, 4),
                                                      settings.empty() ? 0 : settings.rbegin()->first);
        offer->replace(payloadField, 4, bytesOf(payloadBytes, 4));
        if (!usb_.tell(request(SetCurrent, Commit, stream), *offer)) {
            throw Failure(refusal);
        }
        return payloadBytes;
    }

    /// The stream's alternate settings, by the size of their packets.
    [[nodiscard]] std::map<std::size_t, const UsbInterface*> isochronousSettings() const {
        std::map<std::size_t, const UsbInterface*> bySize;
        for (const auto& it : usb_.device().interfaces) {
            if (const auto* endpoint = it.endpoint(Type::Isochronous);
                endpoint != nullptr && it.number == interfaces_.stream.number) {
                bySize[endpoint->packetBytes] = &it;
            }
        }
        return bySize;
    }

    void start(std::size_t payloadBytes) {
        if (const auto* bulk = interfaces_.stream.endpoint(Type::Bulk)) {
            bulkPayloads_.emplace(payloadBytes, *assembler_);
            video_.emplace(usb_, *bulk, bulkPayloads_->transferBytes(),
                           [this](std::optional<std::string_view> transfer, UsbReader::Time time) {
                               bulkPayloads_->add(transfer.value_or(""), time);
                           });
            return;
        }
        // Choose the smallest packet size that fits a payload, to leave bandwidth for other devices.
        const auto bySize = isochronousSettings();
        const auto chosen = bySize.lower_bound(payloadBytes);
        if (chosen == bySize.end()) {
            throw Failure(trouble::bandwidth());
        }
        usb_.setAlternate(chosen->second->number, chosen->second->alternate);
        video_.emplace(usb_, *chosen->second->endpoint(Type::Isochronous), chosen->first,
                       [this](std::optional<std::string_view> payload, UsbReader::Time time) {
                           assembler_->add(payload, time);
                       });
    }

    void keep(Result<Frame, ScopeError> frame) {
        const std::lock_guard lock(mutex_);
        if (frame || !newest_) {
            newest_ = std::move(frame);
        }
        arrived_.notify_all();
    }

    UsbHandle usb_;
    Interfaces interfaces_;
    uvc::Controls controls_;
    std::optional<std::string> automatic_; ///< The original exposure mode, restored on closing.
    std::mutex mutex_;
    std::condition_variable arrived_;
    std::optional<Result<Frame, ScopeError>> newest_;
    std::atomic<bool> pressed_ = false;
    std::optional<uvc::Assembler> assembler_;
    std::optional<uvc::BulkPayloads> bulkPayloads_;
    std::optional<UsbReader> button_;
    std::optional<UsbReader> video_;
};

} // namespace

extern const DeviceKind uvcKind{
    .scheme = "uvc",
    .title = translatable("Camera with no kernel driver"),
    .roles = {Role::Scope, Role::Labels},
    .group = "plugdev",
    .find = [](const UsbDevice& it) { return interfacesOf(it) ? std::optional(it.port) : std::nullopt; },
    .openCamera = [](const std::string& port, std::size_t mostPixels) -> std::unique_ptr<Camera> {
        return std::make_unique<UvcCamera>(port, mostPixels);
    }};

} // namespace ferrule::drivers
