#include "drivers/devices.h"

namespace ferrule::drivers {

extern const DeviceKind v4l2Kind, uvcKind, usbtmcKind, serialKind, storageKind, keyboardKind;

const std::vector<const DeviceKind*>& deviceKinds() {
    static const std::vector kinds{&v4l2Kind,   &uvcKind,     &usbtmcKind,
                                   &serialKind, &storageKind, &keyboardKind};
    return kinds;
}

} // namespace ferrule::drivers
