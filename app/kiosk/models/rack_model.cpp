#include "app/kiosk/models/rack_model.h"

#include "app/dialogs/pieces.h"

namespace ferrule::kiosk {

void RackModel::show(const Snapshot& snapshot) {
    const auto* ofDialog = snapshot.dialog.top.body<workflow::RackView>();
    const auto before = std::exchange(view_, ofDialog != nullptr ? *ofDialog : snapshot.rack);
    const bool isSameDevice = device_ >= 0 && device_ < deviceCount() &&
                              before.layout.cabinet == view_.layout.cabinet &&
                              before.layout.devices.at(device_).name == view_.layout.devices.at(device_).name;
    if (!isSameDevice || pickedPort() == nullptr) {
        device_ = -1;
    }
    describeDevice();
}

bool RackModel::isMarked(const workflow::RackPort& port) const {
    return view_.marked && std::ranges::any_of(port.ends, [&](const record::EndSummary& it) {
               return it.cableKey == view_.marked->cableKey && it.end == view_.marked->end;
           });
}

int RackModel::markedDevice() const {
    if (!view_.marked) {
        return -1;
    }
    const auto& devices = view_.layout.devices;
    return static_cast<int>(
        std::ranges::find(devices, view_.marked->place.device, &workflow::RackDevice::name) -
        devices.begin());
}

void RackModel::setDevice(int device) {
    device_ = device >= 0 && device < deviceCount() ? device : -1;
    cage_ = -1;
    for (int cage = 0; device_ >= 0 && cage < std::ssize(view_.layout.devices[device_].cages); ++cage) {
        const auto& ports = view_.layout.devices[device_].cages[cage].ports;
        for (int port = 0; port < std::ssize(ports); ++port) {
            if (cage_ < 0 || isMarked(ports[port])) {
                cage_ = cage;
                port_ = port;
            }
        }
    }
    describeDevice();
}

const workflow::RackPort* RackModel::pickedPort() const {
    if (device_ < 0) {
        return nullptr;
    }
    const auto& cages = view_.layout.devices.at(device_).cages;
    const bool exists = cage_ >= 0 && cage_ < std::ssize(cages) && port_ < std::ssize(cages[cage_].ports);
    return exists ? &cages[cage_].ports[port_] : nullptr;
}

void RackModel::pickPort(int cage, int port) {
    cage_ = cage;
    port_ = port;
    describeDevice();
}

void RackModel::describeDevice() {
    namespace words = workflow::words;
    if (const auto* port = pickedPort()) {
        const auto& device = view_.layout.devices.at(device_);
        std::vector<std::string> lines;
        for (const auto& end : port->ends) {
            const auto status = words::of(view_.side == record::Side::Plug ? end.plug : end.port);
            lines.push_back(
                joined({end.label + " " + end.end,
                        end.skipped.empty() ? status : say("blocked: {}", translated(end.skipped.c_str()))}));
        }
        constexpr std::size_t mostLines = 2;
        lines.resize(std::min(lines.size(), mostLines));
        deviceName_ = text(device.name.empty() ? say("No name") : device.name);
        deviceDetail_ =
            text(joined({view_.layout.cabinet.cabinet, words::unitOf({.rackUnit = device.rackUnit})}));
        portName_ = text(port->name);
        portDetail_ = text(joined(lines, "\n"));
    }
    emit changed();
}

void RackModel::openPlug() {
    const auto* port = pickedPort();
    if (port == nullptr) {
        return;
    }
    // Of a panel's two plugs, this opens the one that needs more attention.
    auto line = std::ranges::max(port->ends, {}, &record::EndSummary::plug);
    line.side = view_.side;
    actions_.act([action = dialogs::opensFace(dialogs::faceOf(line))](dialogs::Session& session) {
        session.perform(action);
    });
}

void RackModel::openList() {
    if (device_ < 0) {
        return;
    }
    auto area = view_.layout.cabinet;
    area.device = view_.layout.devices.at(device_).name;
    actions_.act([area](dialogs::Session& session) {
        if (!session.view().person.empty()) {
            session.perform(dialogs::opens(dialogs::plugsIn, area));
        }
    });
}

} // namespace ferrule::kiosk
