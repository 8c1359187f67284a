#include "app/sheets/file_pieces.h"

// What is attached, and what each device is used for.
namespace ferrule::sheets {
namespace {

using app::KitDevice;
using drivers::Role;

void assign(Desk& desk, const std::string& address, Role role, std::optional<int> baud = {}) {
    desk.shift().kit().assign(address, role, baud);
    if (role == Role::Scope && desk.shift().practiceScope() == nullptr) {
        desk.shift().useScope("camera");
    }
    desk.shift().followDevices();
}

Sheet uses(const KitDevice& device) {
    Sheet sheet{device.name, device.trouble.empty() ? say("What is it used for?") : device.trouble};
    for (const auto role : device.possibleRoles()) {
        sheet.rows.push_back({app::titleOf(role),
                              {},
                              thenBack([=](Desk& it) { assign(it, device.address, role); }),
                              role == device.role ? "picked" : "unpicked"});
    }
    if (device.isSerial()) {
        sheet.rows.push_back(
            {say("Baud rate"), std::to_string(device.baud),
             thenBack(shows(oneOf(say("Baud rate"), {"9600", "19200", "38400", "57600", "115200"},
                                  [=](Desk& it, const std::string& rate) {
                                      assign(it, device.address, device.role, std::stoi(rate));
                                  })))});
    }
    return sheet;
}

Sheet scannerSetup(Desk& desk) {
    using drivers::ScannerSetup;
    const auto sets = [](std::string ScannerSetup::*field) {
        return [field](Desk& it, const std::string& text) {
            auto setup = it.shift().kit().scanner();
            setup.*field = text == say("None") ? "" : text;
            it.shift().kit().setScanner(setup);
        };
    };
    const auto orNone = [](const std::string& text) { return text.empty() ? say("None") : text; };
    const auto& setup = desk.shift().kit().scanner();
    const Texts layouts(drivers::scannerLayouts.begin(), drivers::scannerLayouts.end());
    return {say("Scanner"),
            say("How it is set up."),
            {{say("Keyboard layout"), setup.layout.empty() ? say("Asked when it matters") : setup.layout,
              shows(oneOf(say("Keyboard layout"), layouts, sets(&ScannerSetup::layout)))},
             {say("Before each label"), orNone(setup.prefix),
              shows(phrased(say("Before each label"), {say("None")}, sets(&ScannerSetup::prefix)))},
             {say("After each label"), orNone(setup.suffix),
              shows(phrased(say("After each label"), {say("None")}, sets(&ScannerSetup::suffix)))}}};
}

} // namespace

Sheet devices(Desk& desk) {
    desk.shift().followDevices();
    Sheet sheet{.title = say("Devices"), .showsDevices = true};
    for (const auto& device : desk.shift().kit().devices()) {
        const std::string works = device.role == Role::Unused ? "todo" : "pass";
        sheet.rows.push_back(
            {device.name, joined({device.description(), device.trouble}, "\n"),
             device.possibleRoles().size() > 1 || !device.isAttached ? shows(uses(device)) : nullptr,
             device.trouble.empty() ? works : "flag"});
    }
    sheet.hint = sheet.rows.empty() ? say("Nothing is attached.") : "";
    sheet.rows.push_back({say("Scanner"), say("Layout, prefix and suffix"), opens(scannerSetup)});
    sheet.rows.push_back({say("Watch a folder"), say("For a tester's files"),
                          browses({say("Watch a folder"), say("Watch this one"), false,
                                   [](Desk& it, const std::filesystem::path& folder) {
                                       assign(it, "folder:" + folder.string(), Role::Files);
                                   }})});
    return sheet;
}

} // namespace ferrule::sheets
