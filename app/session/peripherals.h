#pragma once

#include "app/session/device_settings.h"
#include "drivers/power_meter.h"

#include <map>

namespace ferrule::app {

struct Peripheral : drivers::Device {
    drivers::Role role = drivers::Role::Unused;
    bool isAttached = true;
    int baud = drivers::usualBaud;

    [[nodiscard]] std::vector<drivers::Role> possibleRoles() const;
    [[nodiscard]] bool isSerial() const {
        return kind != nullptr && std::string_view(kind->scheme) == "serial";
    }
    [[nodiscard]] std::string lineAddress() const { return address + "," + std::to_string(baud); }
    /// The peripheral's role, kind, port and baud rate, in the user's language.
    [[nodiscard]] std::string description() const;
};

[[nodiscard]] std::string titleOf(drivers::Role role);

/// Makes a "folder:" address absolute, so that it still holds when Ferrule starts in another directory.
[[nodiscard]] std::string withAbsoluteFolder(const std::string& address);

/// This handheld's scopes, cameras, scanners and meters, and what each is used for. Methods throw
/// Failure.
class Peripherals {
public:
    /// If `finds` is false, nothing is detected, and only peripherals saved in the settings are listed.
    Peripherals(const std::filesystem::path& dataFolder, bool finds);

    /// Refreshes `devices()` from what is plugged in and from the saved settings, which another program may
    /// have changed. A new peripheral gets its usual role.
    void look();

    [[nodiscard]] const std::vector<Peripheral>& devices() const { return devices_; }
    /// The attached peripherals with this role, the preferred one first. Scanners that act as keyboards are
    /// left out, as they need no opening.
    [[nodiscard]] std::vector<Peripheral> all(drivers::Role role) const;
    /// Where testers' files appear.
    [[nodiscard]] std::vector<std::filesystem::path> testerFolders() const;
    [[nodiscard]] drivers::PowerMeter openMeter() const;
    /// Opens the power meter for one reading.
    [[nodiscard]] PowerReading readMeter(int wavelengthNm) const;

    /// Gives a peripheral its role and saves the choice. An address that cannot be detected is added to the
    /// list, such as "serial:/dev/ttyS0", "camera:/dev/video2" or "folder:DIR".
    void assign(const std::string& address, drivers::Role role, std::optional<int> baud = {});

    [[nodiscard]] const drivers::ScannerSetup& scanner() const { return kept_.scanner; }
    void setScanner(const drivers::ScannerSetup& setup);

    /// Records an error that the caller met while using the peripheral at `address`; `devices()` shows it
    /// after the next `look`. Pass an empty `trouble` to clear the error once the peripheral works again.
    void noteTrouble(const std::string& address, const std::string& trouble);
    /// Briefly opens each peripheral that has a role, and records any error as its trouble.
    void tryAll();

private:
    using Use = PeripheralSettings::Use;

    void giveRoles(std::vector<drivers::Device> found);
    [[nodiscard]] const Use* useOf(const drivers::Device& device) const;

    DeviceSettings settings_;
    bool finds_;
    PeripheralSettings kept_;
    std::vector<Peripheral> devices_;
    std::map<std::string, std::string> troubles_;
};

} // namespace ferrule::app
