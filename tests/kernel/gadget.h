#pragma once

#include "tests/hardware/usb_function.h"

#include <functional>

namespace ferrule::test {

/// While it lives, the device is on the kernel's dummy host controller, through gadgetfs. A child process
/// serves it, and calls `tick` ten times a second.
class Gadget {
public:
    explicit Gadget(UsbFunction& function, const std::function<void()>& tick = {});
    Gadget(const Gadget&) = delete;
    Gadget& operator=(const Gadget&) = delete;
    ~Gadget();

private:
    int child_;
};

} // namespace ferrule::test
