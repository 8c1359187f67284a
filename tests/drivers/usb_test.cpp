#include "app/session/shift.h"
#include "drivers/linux/power_supply.h"
#include "drivers/linux/udev.h"
#include "drivers/scope_feed.h"
#include "record/store/store.h"
#include "tests/hardware/fake_meter.h"
#include "tests/hardware/usb_plug.h"
#include "tests/hardware/uvc_function.h"
#include "tests/support/conformance.h"
#include "tests/support/process.h"
#include "tests/support/samples.h"

#include <catch2/catch.hpp>
#include <malloc.h>

using namespace ferrule;
using namespace ferrule::drivers;
using namespace ferrule::test;
using namespace std::chrono_literals;
using Catch::Contains;
using Format = UvcModel::Format;

namespace {

const std::string jpeg = "\xFF\xD8" + std::string(9000, 'p') + "\xFF\xD9";
const std::string atPort1 = "device:1209:0001@1-1";

struct Plugged {
    explicit Plugged(const UvcModel& model = {}) : camera(model) { camera.show(jpeg); }

    UvcFunction camera;
    std::optional<UsbPlug> plug{std::in_place, camera};
    std::unique_ptr<Scope> scope = makeScope(atPort1).orThrow();
};

bool attachedAre(std::size_t count) {
    return eventually([&] { return attachedDevices().size() == count; });
}

} // namespace

TEST_CASE("A UVC camera with no kernel driver keeps to the scope interface", "[usb]") {
    const auto model = GENERATE(
        UvcModel{}, UvcModel{.isBulk = true}, UvcModel{Format::Yuyv, 64, 48, false, true},
        UvcModel{Format::Gray, 64, 48, true}, UvcModel{.marksEnds = false}, UvcModel{.flipsFrameId = false});
    UvcFunction camera(model);
    std::optional<UsbPlug> plug(std::in_place, camera);
    const auto scope = makeScope(atPort1).orThrow();
    const auto raw = std::string(std::size_t{64} * 48 * (model.format == Format::Yuyv ? 2 : 1), 'g');
    checkConformance(
        *scope, [&] { camera.show(model.format == Format::Mjpeg ? jpeg : raw); }, [&] { plug.reset(); });
    CHECK(camera.frameIndex == 2);
}

TEST_CASE("A UVC camera's UYVY and NV12 frames give their brightness", "[usb]") {
    const auto format = GENERATE(Format::Uyvy, Format::Nv12);
    Plugged it({format, 2, 2});
    it.camera.show(format == Format::Uyvy ? "uAvBuCvD" : "ABCDuv");
    CHECK(frameOf(*it.scope).bytes == "ABCD");
}

TEST_CASE("A UVC camera works with each wrong payload size that Linux forgives", "[usb]") {
    const bool isBulk = GENERATE(false, true);
    const std::uint32_t claimed = GENERATE(0xFFFF0000U + UvcFunction::payloadBytes, 5000U, 40'000'000U);
    CAPTURE(isBulk, claimed);
    Plugged it({.isBulk = isBulk, .claimedPayloadBytes = claimed});
    CHECK(frameOf(*it.scope).bytes == jpeg);
}

TEST_CASE("A probe is known by its USB ID, and becomes the scope beside another camera", "[usb]") {
    UvcFunction camera({.name = "USB Camera"});
    UvcFunction probe({.name = "USB Camera"});
    std::tie(probe.vendor, probe.product) =
        GENERATE(table<int, int>({{0x0AC8, 0x3410}, {0x0AC8, 0x3420}, {0x0AC8, 0xC100}, {0x2AAD, 0x6503}}));
    const UsbPlug first(camera, 1);
    const UsbPlug second(probe, 2);
    REQUIRE(attachedAre(2));
    const Scratch data;
    const auto scopes = app::Peripherals(data.path(), true).all(Role::Scope);
    REQUIRE(scopes.size() == 1);
    CHECK(scopes.front().name == "Lightel probe (USB Camera)");
}

TEST_CASE_METHOD(Plugged,
                 "A UVC camera's button and exposure work, and a frame with a lost packet is dropped",
                 "[usb]") {
    CHECK(frameOf(*scope).bytes == jpeg);
    CHECK(camera.alternateInUse == 2);
    CHECK_FALSE(scope->wasPressed());
    camera.press();
    CHECK(eventually([&] { return scope->wasPressed(); }));

    const auto before = frameOf(*scope).taken;
    for (int times = 0; times < 3; ++times) {
        scope->correctExposure(2, before);
        frameOf(*scope);
    }
    CHECK(camera.exposure == 200);
    CHECK_FALSE(scope->wasPressed());

    for (int round = 0; round < 10; ++round) {
        plug->losePacket();
        CHECK(frameOf(*scope).bytes == jpeg);
    }
    scope.reset();
    CHECK_FALSE(camera.isManual);
}

TEST_CASE("A UVC frame is never dated later than it was made, and the newest is given", "[usb]") {
    Plugged it({.isBulk = GENERATE(false, true)});
    const auto now = [] { return std::chrono::steady_clock::now().time_since_epoch().count(); };
    it.camera.show([&](int) { return "\xFF\xD8" + std::to_string(now()) + jpeg.substr(2); });
    for (int round = 0; round < 5; ++round) {
        frameOf(*it.scope);
        const auto before = now();
        const int sent = it.camera.framesSent;
        REQUIRE(eventually([&] { return it.camera.framesSent > sent + 9; }));
        const auto frame = frameOf(*it.scope);
        const auto made = std::stoll(frame.bytes.substr(2));
        CHECK(frame.taken.time_since_epoch().count() <= made);
        CHECK(made > before);
    }
}

TEST_CASE("A stream that stalls, falls silent or is unplugged mid-frame comes back whole", "[usb]") {
    Plugged it({.isBulk = GENERATE(false, true)});
    frameOf(*it.scope);
    const auto isLost = [&] {
        return eventually([&] {
            const auto frame = it.scope->next(20ms);
            REQUIRE((!frame || frame->bytes == jpeg));
            return !frame && frame.error().kind == ScopeError::Kind::Unavailable;
        });
    };
    it.camera.isHalted = true;
    CHECK(isLost());
    CHECK(frameOf(*it.scope).bytes == jpeg);

    it.camera.isMute = true;
    CHECK(isLost());
    it.camera.isMute = false;
    CHECK(frameOf(*it.scope).bytes == jpeg);

    it.camera.payloadsLeft = 7;
    REQUIRE(eventually([&] { return it.camera.payloadsLeft == 0; }));
    it.plug.reset();
    CHECK(isLost());
    it.camera.payloadsLeft = -1;
    it.plug.emplace(it.camera);
    CHECK(frameOf(*it.scope).bytes == jpeg);
}

TEST_CASE_METHOD(Plugged, "200 replugs leave no descriptor, thread or memory behind", "[usb]") {
    const auto inUse = [] {
        return std::pair(std::distance(std::filesystem::directory_iterator("/proc/self/fd"), {}) +
                             std::distance(std::filesystem::directory_iterator("/proc/self/task"), {}),
                         mallinfo2().uordblks + mallinfo2().hblkhd);
    };
    auto early = inUse();
    for (int round = 0; round < 200; ++round) {
        REQUIRE(frameOf(*scope).bytes == jpeg);
        early = round == 10 ? inUse() : early;
        plug.reset();
        REQUIRE(eventually([&] {
            const auto frame = scope->next({});
            return !frame && frame.error().kind == ScopeError::Kind::Unavailable;
        }));
        plug.emplace(camera);
    }
    frameOf(*scope);
    CHECK(inUse().first <= early.first + 4);
    CHECK(inUse().second < early.second + (std::size_t{3} << 20U));
}

TEST_CASE_METHOD(Plugged, "The devices command says what keeps a device from working", "[usb]") {
    const Scratch scratch;
    const auto listed = [&] { return test::ferrule(scratch.path(), {"devices"}).json(); };
    CHECK(listed() == Json{{"address", atPort1},
                           {"name", "USB Microscope"},
                           {"kind", "uvc"},
                           {"role", "scope"},
                           {"port", "1-1"},
                           {"serial", nullptr},
                           {"attached", true},
                           {"trouble", nullptr}});
    camera.lacksBandwidth = true;
    CHECK_THAT(listed()["trouble"], Contains("too little bandwidth"));
    camera.lacksBandwidth = false;
    frameOf(*scope);
    CHECK_THAT(listed()["trouble"], Contains("another program"));
    plug.reset();
    CHECK(listed()["attached"] == false);
}

TEST_CASE_METHOD(Hall, "A device keeps its role and calibration by its serial number or its port", "[usb]") {
    UvcFunction first({.name = "USB Camera"});
    UvcFunction second({.name = "USB Camera"});
    first.serial = "A 1";
    std::optional<UsbPlug> one(std::in_place, first, 1);
    const UsbPlug two(second, 2);
    REQUIRE(attachedAre(2));
    app::Shift shift({.dataFolder = store.folder(), .findsDevices = true});
    CHECK(shift.scopeAddress() == "device:1209:0001/A_1");
    CHECK(shift.labelCameraAddress() == "device:1209:0001@1-2");
    shift.useScopeProfile(
        imaging::ScopeProfile{.name = "First", .scale = {0.9}, .checked = std::chrono::year(2026) / 1 / 1});

    one.reset();
    REQUIRE(attachedAre(1));
    CHECK_FALSE(app::Shift({.dataFolder = store.folder(), .findsDevices = true}).scope()->open());
    one.emplace(first, 3);
    REQUIRE(attachedAre(2));
    CHECK(app::Shift({.dataFolder = store.folder(), .findsDevices = true}).scopeProfile().value().name ==
          "First");

    CHECK(test::ferrule(store.folder(), {"devices", "device:1209:0001@1-2=meter"}).status == 2);
    CHECK(test::ferrule(store.folder(), {"devices", "device:1209:0001@1-2=scope"}).status == 0);
    shift.followDevices();
    CHECK(shift.labelCameraAddress() == "device:1209:0001/A_1");
    CHECK_FALSE(shift.scopeProfile());
}

TEST_CASE("A USBTMC meter measures, and gets over a stall, a time-out and a replug", "[usb]") {
    UsbtmcFunction device;
    device.meter.setDbm(-3);
    std::optional<UsbPlug> plug(std::in_place, device);
    REQUIRE(attachedAre(1));
    const Scratch scratch;
    const app::Peripherals peripherals(scratch.path(), true);
    {
        auto meter = peripherals.openMeter();
        CHECK(meter.measure(1310).meter.sensor == "S154C 1907");
        for (int round = 0; round < 30; ++round) { // Its tags go round.
            REQUIRE(meter.measure(1310).dbm.value() == Approx(-3));
        }
        device.isHalted = true;
        CHECK_THROWS_WITH(meter.measure(1310), Contains("takes no command"));
        device.isMute = true;
        CHECK_THROWS_WITH(meter.measure(850), Contains("does not answer"));
        device.isMute = false;
        CHECK(meter.measure(1310).dbm.value() == Approx(-3));
        plug.reset();
        CHECK_THROWS_WITH(meter.measure(1310), Contains("not attached"));
    }
    REQUIRE(attachedAre(0));
    plug.emplace(device, 4);
    REQUIRE(attachedAre(1));
    CHECK(peripherals.openMeter().measure(850).dbm.value() == Approx(-3));
    CHECK(device.malformed == 0);
}

TEST_CASE("The battery is the device's own, not a scanner's", "[usb]") {
    test::addKernelDevice("P: /devices/hid/battery\nE: SUBSYSTEM=power_supply\nA: type=Battery\\n\nA: "
                          "capacity=5\\n\nA: scope=Device\\n\n");
    CHECK_FALSE(batteryPercent());
    test::addKernelDevice(
        "P: /devices/board/BAT0\nE: SUBSYSTEM=power_supply\nA: type=Battery\\n\nA: capacity=81\\n\n");
    CHECK(batteryPercent() == 81);
}

TEST_CASE("A built-in camera is found, and a USB camera's nodes are told from its other ones", "[usb]") {
    const auto addCamera = [](const std::string& parent, const std::string& name, const std::string& index) {
        test::addKernelDevice("P: /devices/" + parent + "/video4linux/" + name + "\nN: " + name +
                              "\nE: SUBSYSTEM=video4linux\nE: DEVNAME=/dev/" + name +
                              "\nA: name=Rear\\n\nA: index=" + index + "\\n\n");
    };
    test::addKernelDevice("P: /devices/usb2/2-1\nE: SUBSYSTEM=usb\n");
    addCamera("board", "video0", "0");
    addCamera("usb2/2-1/2-1:1.0", "video10", "1");
    addCamera("usb2/2-1/2-1:1.0", "video9", "0");
    const auto nodes = KernelDevice("/sys/bus/usb/devices/2-1").childrenOf("video4linux");
    REQUIRE(nodes.size() == 2);
    CHECK(nodes[0].node() == "/dev/video9");
    CHECK(nodes[1].attribute("index") == "1");
    const auto found = attachedDevices();
    REQUIRE(found.size() == 1);
    CHECK(found[0].address == "device:own/Rear");
    CHECK(found[0].place == "/dev/video0");
    CHECK(KernelDevice("/sys/bus/usb/devices/2-2").childrenOf("video4linux").empty());
}
