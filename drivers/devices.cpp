#include "drivers/devices.h"

#include "core/say.h"
#include "drivers/device_troubles.h"
#include "drivers/linux/udev.h"
#include "drivers/usb/known_probes.h"

#include <unistd.h>

#include <charconv>
#include <map>

namespace ferrule::drivers {
namespace {

std::string troubleAt(const std::string& node, const DeviceKind& kind) {
    return kind.group != nullptr && ::access(node.c_str(), R_OK | W_OK) != 0 && errno == EACCES
               ? trouble::denied(kind.group)
               : "";
}

Device describe(const UsbDevice& usb) {
    Device device{.name = nameOf(usb),
                  .port = usb.port,
                  .serial = KernelDevice(usb.sysfs()).attribute("serial"),
                  .isBuiltIn = KernelDevice(usb.sysfs()).attribute("removable") == "fixed"};
    auto serial = device.serial;
    std::ranges::replace_if(
        serial, [](unsigned char it) { return std::isalnum(it) == 0 && it != '.' && it != '-'; }, '_');
    device.address = fmt::format("device:{:04x}:{:04x}{}", usb.vendor, usb.product,
                                 serial.empty() ? "@" + usb.port : "/" + serial);
    for (const auto* kind : deviceKinds()) {
        if (const auto place = kind->find(usb)) {
            device.kind = kind;
            device.place = *place;
            device.trouble = troubleAt(place->starts_with("/dev/") ? *place : usb.node, *kind);
            break;
        }
    }
    return device;
}

void addOwnCameras(std::vector<Device>& devices) {
    const auto* kind = kindNamed("camera");
    for (const auto& camera : KernelDevice::allOf("video4linux")) {
        if (camera.name().starts_with("video") && camera.attribute("index") == "0" && !camera.isOnUsb()) {
            const auto title = camera.attribute("name");
            devices.push_back({.address = "device:own/" + title,
                               .name = title,
                               .kind = kind,
                               .place = camera.node(),
                               .port = camera.name(),
                               .isBuiltIn = true,
                               .trouble = troubleAt(camera.node(), *kind)});
        }
    }
}

std::pair<const DeviceKind*, std::string> resolve(const std::string& address) {
    const Address parts(address);
    if (parts.scheme != "device") {
        return {kindNamed(parts.scheme), parts.place};
    }
    const auto all = attachedDevices();
    // The address may end in "@port" because a device with the same serial was attached when it was saved.
    auto found = std::ranges::find_if(all, [&](const Device& it) {
        return it.address == address || it.address + "@" + it.port == address;
    });
    if (found == all.end()) {
        throw Failure(trouble::gone());
    }
    return {found->kind, found->place};
}

} // namespace

const DeviceKind* kindNamed(std::string_view scheme) {
    const auto found = std::ranges::find(deviceKinds(), scheme, &DeviceKind::scheme);
    return found == deviceKinds().end() ? nullptr : *found;
}

Address::Address(const std::string& text)
    : scheme(text.substr(0, text.find(':'))), place(text.substr(std::min(scheme.size() + 1, text.size()))) {}

std::string nameOf(const UsbDevice& device) {
    const KernelDevice kernel(device.sysfs());
    const auto name = kernel.attribute("product");
    const auto* probe = std::ranges::find_if(knownProbes, [&](const KnownProbe& it) {
        return it.vendor == device.vendor && it.product == device.product;
    });
    // Some of these IDs are a camera chip's, which is also built into laptops.
    if (probe != knownProbes.end() && kernel.attribute("removable") != "fixed") {
        return joined({say("{} probe", probe->maker), name.empty() ? "" : "(" + name + ")"}, " ");
    }
    return name.empty() ? fmt::format("USB {:04x}:{:04x}", device.vendor, device.product) : name;
}

std::vector<Device> attachedDevices() {
    constexpr int hub = 9;
    std::vector<Device> devices;
    for (const auto& usb : usbDevices()) {
        if (std::ranges::count(usb.interfaces, hub, &UsbInterface::usbClass) == 0) {
            devices.push_back(describe(usb));
        }
    }
    addOwnCameras(devices);
    // Cheap devices often share a serial number, so the port is added to tell them apart.
    std::map<std::string, int> counts;
    for (const auto& device : devices) {
        ++counts[device.address];
    }
    for (auto& device : devices) {
        if (counts[device.address] > 1) {
            device.address += "@" + device.port;
        }
    }
    return devices;
}

std::unique_ptr<Camera> openCamera(const std::string& address, std::size_t mostPixels) {
    const auto [kind, place] = resolve(address);
    if (kind == nullptr || kind->openCamera == nullptr) {
        throw Failure(say("'{}' is no camera", address));
    }
    return kind->openCamera(place, mostPixels);
}

std::unique_ptr<Line> openLine(const std::string& address) {
    const auto comma = std::min(address.rfind(','), address.size());
    int baud = usualBaud;
    if (comma < address.size()) {
        baud = 0; // A rate that is no number stays 0, which a serial port refuses.
        std::from_chars(&address[comma + 1], address.data() + address.size(), baud);
    }
    const auto [kind, place] = resolve(address.substr(0, comma));
    if (kind == nullptr || kind->openLine == nullptr) {
        throw Failure(say("'{}' is no instrument or serial port", address));
    }
    return kind->openLine(place, baud);
}

} // namespace ferrule::drivers
