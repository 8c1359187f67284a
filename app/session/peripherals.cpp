#include "app/session/peripherals.h"

#include "core/say.h"
#include "core/text.h"
#include "drivers/device_troubles.h"
#include "drivers/linux/usb_storage.h"
#include "drivers/network/stream_address.h"
#include "formats/table/cell_values.h"

namespace ferrule::app {
namespace {

using drivers::Role;

const drivers::DeviceKind& folderKind() {
    static const drivers::DeviceKind kind{
        .scheme = "folder", .title = translatable("Folder"), .roles = {Role::Files}};
    return kind;
}

const drivers::DeviceKind& wifiKind() {
    static const drivers::DeviceKind kind{
        .scheme = "wifi", .title = translatable("Wi-Fi scope"), .roles = {Role::Scope}};
    return kind;
}

bool soundsLikeAScope(const drivers::Device& device) {
    return formats::mentions(lowerCase(device.name), {"scope", "probe", "fiber"});
}

Role usualRoleOf(const drivers::Device& device, bool hasScope) {
    if (device.kind == nullptr) {
        return Role::Unused;
    }
    const auto first = device.kind->roles.front();
    if (first == Role::Scope && !soundsLikeAScope(device) && (hasScope || device.isBuiltIn)) {
        return Role::Labels;
    }
    const bool soundsLikeAScanner =
        first == Role::Scanner && formats::mentions(lowerCase(device.name), {"scan", "barcode", "bar code"});
    return device.kind->isUsedUnasked || soundsLikeAScanner ? first : Role::Unused;
}

/// Describes a peripheral that detection did not find: it was added by its address, or is unplugged.
Peripheral unfound(const std::string& address, const std::string& name) {
    const drivers::Address parts(address);
    if (drivers::isStreamAddress(address)) {
        return {{address, drivers::withoutSecrets(address), &wifiKind(), parts.place}};
    }
    Peripheral device{{address, name,
                       parts.scheme == "folder" ? &folderKind() : drivers::kindNamed(parts.scheme),
                       parts.place}};
    std::error_code unknown;
    device.isAttached = device.kind != nullptr &&
                        (!parts.place.starts_with('/') || std::filesystem::exists(parts.place, unknown));
    device.trouble = device.isAttached ? "" : drivers::trouble::gone();
    return device;
}

void tryOut(const Peripheral& device) {
    if (device.kind->openCamera != nullptr || device.kind == &wifiKind()) {
        const auto scope = drivers::makeScope(device.address).orThrow();
        scope->open().orThrow();
        // The loop ends: a scope that sends no frame reports itself unavailable after some seconds.
        for (auto frame = scope->next({}); !frame; frame = scope->next(std::chrono::milliseconds(100))) {
            if (frame.error().kind == drivers::ScopeError::Kind::Unavailable) {
                throw Failure(frame.error().message);
            }
        }
    } else if (device.role == Role::Meter) {
        const drivers::PowerMeter meter(drivers::openLine(device.lineAddress()));
    } else if (device.kind->openLine != nullptr) {
        (void)drivers::openLine(device.lineAddress());
    }
}

} // namespace

std::string withAbsoluteFolder(const std::string& address) {
    const std::string prefix = "folder:";
    const bool isFolder = address.starts_with(prefix) && address != prefix;
    return isFolder ? prefix + std::filesystem::absolute(address.substr(prefix.size())).string() : address;
}

std::string titleOf(Role role) {
    switch (role) {
    case Role::Scope: return say("The scope");
    case Role::Labels: return say("Reads labels");
    case Role::Scanner: return say("Scans labels");
    case Role::Meter: return say("Power meter");
    case Role::Files: return say("A tester's files, attached as they appear");
    default: return say("Not used");
    }
}

std::vector<Role> Peripheral::possibleRoles() const {
    auto roles = kind != nullptr ? kind->roles : std::vector<Role>{};
    if (kind == nullptr || std::string_view(kind->scheme) != "keyboard") {
        roles.push_back(Role::Unused);
    }
    return roles;
}

std::string Peripheral::description() const {
    return joined({titleOf(role), kind != nullptr ? translated(kind->title) : "",
                   port.empty() ? "" : say("port {}", port), isSerial() ? say("{} baud", baud) : ""});
}

Peripherals::Peripherals(const std::filesystem::path& dataFolder, bool finds)
    : settings_(dataFolder), finds_(finds) {
    look();
}

const Peripherals::Use* Peripherals::useOf(const drivers::Device& device) const {
    // Two peripherals with the same serial number are saved as "address@port", so try that form first.
    auto found = kept_.uses.find(device.address + "@" + device.port);
    if (found == kept_.uses.end()) {
        found = kept_.uses.find(device.address);
    }
    return found == kept_.uses.end() ? nullptr : &found->second;
}

void Peripherals::giveRoles(std::vector<drivers::Device> found) {
    std::ranges::stable_sort(found, {}, [&](const drivers::Device& it) {
        return std::tuple(useOf(it) == nullptr, !soundsLikeAScope(it), it.isBuiltIn);
    });
    const auto before = kept_.uses.size();
    for (auto& each : found) {
        if (kept_.uses.contains(each.address + "@" + each.port)) {
            each.address += "@" + each.port;
        }
        const auto* known = useOf(each);
        const auto use =
            known != nullptr ? *known : Use{each.name, usualRoleOf(each, !all(Role::Scope).empty())};
        // Save the cameras' roles, so that the label camera does not become the scope when the scope is
        // unplugged.
        if (use.role == Role::Scope || use.role == Role::Labels) {
            kept_.uses.try_emplace(each.address, use);
        }
        devices_.push_back({each, use.role, true, use.baud});
    }
    try {
        if (kept_.uses.size() != before && settings_.hasFolder()) {
            settings_.setPeripherals(kept_);
        }
    } catch (const Failure&) { // The peripherals can be used even if a full disk keeps their roles unsaved.
    }
}

void Peripherals::look() {
    kept_ = settings_.peripherals();
    devices_.clear();
    giveRoles(finds_ ? drivers::attachedDevices() : std::vector<drivers::Device>{});
    for (const auto& [address, use] : kept_.uses) {
        if (use.role != Role::Unused && std::ranges::count(devices_, address, &Peripheral::address) == 0) {
            auto& device = devices_.emplace_back(unfound(address, use.name));
            device.role = use.role;
            device.baud = use.baud;
        }
    }
    for (auto& device : devices_) {
        const bool isStorage = device.role == Role::Files && !device.port.empty();
        if (device.trouble.empty() && device.role != Role::Unused) {
            device.trouble = isStorage && drivers::mountsOf(device.port).empty() ? say("it is not mounted")
                                                                                 : troubles_[device.address];
        }
    }
}

std::vector<Peripheral> Peripherals::all(Role role) const {
    std::vector<Peripheral> found;
    std::ranges::copy_if(devices_, std::back_inserter(found), [&](const Peripheral& it) {
        return it.role == role && it.isAttached && it.possibleRoles().size() > 1;
    });
    return found;
}

std::vector<std::filesystem::path> Peripherals::testerFolders() const {
    std::vector<std::filesystem::path> folders;
    for (const auto& device : all(Role::Files)) {
        std::ranges::move(device.kind == &folderKind() ? std::vector<std::filesystem::path>{device.place}
                                                       : drivers::mountsOf(device.place),
                          std::back_inserter(folders));
    }
    return folders;
}

drivers::PowerMeter Peripherals::openMeter() const {
    const auto meters = all(Role::Meter);
    if (meters.size() != 1) {
        throw Failure(meters.empty() ? say("no power meter is attached")
                                     : say("several power meters are attached; set all but one to unused"));
    }
    return drivers::PowerMeter(drivers::openLine(meters.front().lineAddress()));
}

PowerReading Peripherals::readMeter(int wavelengthNm) const {
    try {
        return openMeter().measure(wavelengthNm);
    } catch (const Failure& failure) {
        throw Failure(say("power meter: {}", failure.what()));
    }
}

void Peripherals::assign(const std::string& address, Role role, std::optional<int> baud) {
    if (drivers::isStreamAddress(address)) {
        drivers::parseStreamAddress(address).orThrow();
    }
    look();
    const auto found = std::ranges::find(devices_, address, &Peripheral::address);
    const drivers::Address parts(address);
    const auto device =
        found != devices_.end() ? *found : unfound(withAbsoluteFolder(address), printable(parts.place));
    if (found == devices_.end() && (!device.isAttached || parts.place.empty())) {
        throw Failure(say("there is no device '{}'", address));
    }
    if (std::ranges::count(device.possibleRoles(), role) == 0) {
        throw Failure(say("{} cannot have the role '{}'", device.name, nameOf(role)));
    }
    // Only one scope, label camera or meter is used at a time. Whatever had the role takes this peripheral's
    // old one if it can, so that two cameras swap.
    if (role == Role::Scope || role == Role::Labels || role == Role::Meter) {
        for (const auto& other : all(role)) {
            const bool swaps =
                device.role != role && std::ranges::count(other.possibleRoles(), device.role) > 0;
            kept_.uses[other.address] = {other.name, swaps ? device.role : Role::Unused, other.baud};
        }
    }
    kept_.uses[device.address] = {device.name, role, baud.value_or(device.baud)};
    settings_.setPeripherals(kept_);
    troubles_.erase(device.address);
    look();
}

void Peripherals::setScanner(const drivers::ScannerSetup& setup) {
    kept_ = settings_.peripherals();
    kept_.scanner = setup;
    settings_.setPeripherals(kept_);
}

void Peripherals::noteTrouble(const std::string& address, const std::string& trouble) {
    troubles_[address] = trouble;
}

void Peripherals::tryAll() {
    for (const auto& device : devices_) {
        try {
            if (device.role != Role::Unused && device.kind != nullptr && device.trouble.empty()) {
                tryOut(device);
            }
        } catch (const Failure& failure) {
            noteTrouble(device.address, failure.what());
        }
    }
    look();
}

} // namespace ferrule::app
