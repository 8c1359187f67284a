#include "app/dialogs/dialogs.h"
#include "drivers/practice/practice_picture.h"
#include "record/codec/stored_json.h"
#include "tests/hardware/fake_meter.h"
#include "tests/hardware/usb_plug.h"
#include "tests/hardware/uvc_function.h"
#include "tests/kiosk/rack.h"
#include "tests/support/conformance.h"
#include "tests/support/label_pictures.h"
#include "tests/support/made_files.h"

#include <QTest>
#include <fmt/core.h>

#include <iostream>

using namespace ferrule;
using namespace ferrule::test;
using Clock = std::chrono::steady_clock;

namespace {

std::string jpegOf(const cv::Mat1b& it) {
    return test::jpegOf({Frame::Encoding::Gray, {it.begin(), it.end()}, it.cols, it.rows});
}

const std::string& darkness() {
    static const auto jpeg = jpegOf(cv::Mat1b(720, 1280, 16));
    return jpeg;
}

/// A kiosk that finds its own devices, with Kim signed in.
struct UsbRack : Scratch {
    explicit UsbRack(QSize size) : kiosk(prepare(), size) {
        scope.show(darkness());
        labels.show(darkness());
        kiosk.see("Who is working?");
        kiosk.scan("BADGE-KIM");
    }

    app::ShiftOptions prepare() const {
        UsbPlug::prepareBus();
        const Crew crew(*this / "data", write("Hall A.csv", siteSchedule));
        workflow::changePerson(crew.open, crew.lead, "Kim", {.badge = "BADGE-KIM"});
        return {.dataFolder = *this / "data", .findsDevices = true};
    }

    [[nodiscard]] Json events() const {
        return test::ferrule(*this / "data", {"show", "M1"}).json()["events"];
    }

    /// To and fro along the row, with a narrow view.
    void pan(Flaw flaw) {
        const auto face = drivers::drawPracticeFace({Connector::Mpo12, flaw, 7});
        std::vector<std::string> frames;
        for (int left = 0; left < face.width - 720 + 56; left += 56) {
            frames.push_back(test::jpegOf(drivers::partOf(face, std::min(left, face.width - 720), 720)));
        }
        frames.insert(frames.end(), frames.rbegin(), frames.rend());
        scope.show(
            [frames, count = std::size_t{0}](int) mutable { return frames[count++ / 2 % frames.size()]; });
    }

    UvcFunction scope;
    UvcFunction labels{{.isBulk = true, .name = "USB Camera"}};
    KioskDriver kiosk;
};

double msUntil(const std::function<bool()>& isTrue) {
    const auto start = Clock::now();
    while (!isTrue() && Clock::now() - start < std::chrono::seconds(20)) {
        QTest::qWait(1);
    }
    REQUIRE(isTrue());
    return std::chrono::duration<double, std::milli>(Clock::now() - start).count();
}

/// Keys by their place, each with what the handheld's layout makes of it.
void sendKeys(KioskDriver& kiosk, const std::vector<std::pair<quint32, QString>>& keys) {
    for (const auto& [code, text] : keys) {
        QKeyEvent press(QEvent::KeyPress, code == 36 ? Qt::Key_Return : Qt::Key_unknown, {}, code, 0, 0,
                        text);
        QCoreApplication::sendEvent(&kiosk.window(), &press);
    }
}

} // namespace

TEST_CASE("A USB scope is plugged in, pans an MPO, and its button takes the plug to the right verdict",
          "[usb]") {
    UsbRack rack({480, 800});
    auto& kiosk = rack.kiosk;
    kiosk.see("No scope");
    std::optional<UsbPlug> plug(std::in_place, rack.scope);
    (void)kiosk.item("USB Microscope");
    kiosk.scan("M1");
    kiosk.tap("End A");
    rack.scope.press();
    kiosk.see("Put the probe");
    rack.pan(Flaw::Dust);
    kiosk.see("FAIL");
    kiosk.see("Fiber 7");

    rack.scope.show(darkness());
    kiosk.see("Cleaned");
    rack.scope.press();
    kiosk.see("Put the probe");
    plug.reset();
    kiosk.see("Connect the scope");
    plug.emplace(rack.scope);
    rack.pan(Flaw::None);
    kiosk.see("Plug it into");
    rack.scope.press();
    kiosk.see("Scan a label");
    std::vector<std::string> saved;
    for (const auto& event : rack.events()) {
        saved.push_back(event.value("verdict", event["kind"].get<std::string>()));
    }
    CHECK(saved == std::vector<std::string>{"cleaning", "fail", "cleaning", "pass", "mating"});
}

TEST_CASE("The exposure is brought to where the glass can be read, and held", "[usb]") {
    UsbRack rack({480, 800});
    const UsbPlug plug(rack.scope);
    rack.scope.exposure = GENERATE(12, 500);
    const auto face = drivers::drawPracticeFace({});
    rack.scope.show([face, known = std::map<int, std::string>{}](int exposure) mutable {
        if (!known.contains(exposure)) {
            known[exposure] = jpegOf(
                cv::Mat1b(cv::Mat1b(std::vector<unsigned char>(face.bytes.begin(), face.bytes.end()), true)
                              .reshape(1, face.height) *
                          (exposure / 100.0)));
        }
        return known[exposure];
    });
    rack.kiosk.scan("M1");
    rack.kiosk.tapAll({"End A", "Cleaned"});
    rack.kiosk.see("PASS");
    CHECK(rack.scope.isManual);
    CHECK(rack.events().size() == 2);
}

TEST_CASE("A second camera reads the label that is aimed at, and the devices screen shows both", "[usb]") {
    UsbRack rack(anyScreen());
    auto& kiosk = rack.kiosk;
    rack.scope.lacksBandwidth = true;
    const UsbPlug scope(rack.scope, 1);
    const UsbPlug camera(rack.labels, 2);
    kiosk.tapAll({"Menu", "Settings", "Devices"});
    kiosk.see("too little bandwidth");
    kiosk.see("Reads labels");
    kiosk.inspectScreen("devices");
    kiosk.tap("USB Camera");
    kiosk.inspectScreen("device-role");
    kiosk.tapAll({"Back", "Scanner"});
    kiosk.inspectScreen("scanner-setup");
    kiosk.tapAll({"Back", "Back", "Back", "Back"});
    kiosk.inspectScreen("scan-with-camera");

    rack.labels.show(jpegOf(photographOf({{.text = "M1", .isSmudged = true}})));
    kiosk.tap("Read a label");
    msUntil([&] { return !kiosk.item("Aim at the label").property("empty").toBool(); });
    QTest::qWait(300);
    kiosk.inspectScreen("aim");
    rack.labels.show(
        jpegOf(photographOf({{.text = "M1", .place = {500, 360}}, {.text = "M2", .place = {780, 360}}})));
    kiosk.see("Which label?");
    kiosk.inspectScreen("aim-pick");
    rack.labels.show(jpegOf(photographOf({{.text = "M1", .place = {380, 360}}, {.text = "M2"}})));
    kiosk.tapAll({"Aim again", "End A"});
    CHECK(kiosk.faceInHand() == "M2A");
}

TEST_CASE("A touch counts when the devices are looked for again, unless its row has moved") {
    const Scratch folder;
    const Crew crew(folder / "data", folder.write("Hall A.csv", siteSchedule));
    app::Shift shift({.dataFolder = folder / "data"});
    shift.station().signIn("Lee", "1234");
    app::Syncer syncer(folder / "data", std::chrono::hours(1), [](bool) {});
    dialogs::Session session(shift, syncer, {});
    session.perform([](dialogs::Session& it) { it.stack().open(dialogs::devices); });
    const auto seen = session.shown();
    const auto row =
        std::ranges::find(seen.dialog->rows, "Scanner", &dialogs::Row::title) - seen.dialog->rows.begin();

    const bool rowMoves = GENERATE(false, true);
    if (rowMoves) {
        shift.peripherals().assign("folder:" + (folder / "data").string(), drivers::Role::Files);
    }
    session.followDevices();
    session.performOn(seen.serial, [&](const dialogs::Dialog& it) { return it.rows.at(row).action; });
    CHECK(session.shown().dialog->title == (rowMoves ? "Devices" : "Scanner"));
}

TEST_CASE("The kiosk walks a link's fibers with a USB power meter", "[usb]") {
    UsbRack rack(anyScreen());
    auto& kiosk = rack.kiosk;
    UsbtmcFunction device;
    const UsbPlug plug(device);
    kiosk.scan("M1");
    kiosk.tapAll({"End A", "More", "This link", "Tests", "Loss, for L4", "Use the meter"});
    kiosk.see("no reference at 1310 nm");
    device.meter.setDbm(-7);
    kiosk.tap("Take the reference");
    device.meter.setDbm(-7.5);
    kiosk.tap("Measure 1");
    kiosk.see("Fiber 1: 0.50 dB, margin 1.20 dB");
    kiosk.inspectScreen("meter");
    device.meter.watts = 0;
    kiosk.tap("Measure 2");
    kiosk.see("No light in fiber 2");
    kiosk.tap("It is dark");
    device.meter.setDbm(-6);
    kiosk.tap("Measure 3");
    kiosk.see("Negative loss");
    kiosk.inspectScreen("meter-negative");
    // The fifth takes back fiber 1, whose margin the bad reference may have made.
    CHECK(rack.events().size() == 5);
}

TEST_CASE("A serial scanner works on any screen, and again after it was unplugged") {
    Rack rack({480, 800});
    std::optional<FakePort> port(std::in_place, rack / "tty");
    REQUIRE(rack.run({"devices", "serial:" + (rack / "tty").string() + "=scanner", "--scanner-prefix", "Q"})
                .status == 0);
    port.emplace(rack / "tty");
    rack.kiosk.scan("R1");
    rack.kiosk.refresh();
    for (const std::string bytes : {"\x02Q]C0M1\r\n", "QM4"}) {
        msUntil([&] { return port->isOpened(); });
        rack.kiosk.tapAll({"Menu", "This shift", "Search"});
        port->send(bytes);
        rack.kiosk.see("Cleaned");
        CHECK(rack.kiosk.faceInHand().toStdString() == bytes.substr(bytes.find('M'), 2) + "A");
        port.emplace(rack / "tty");
    }
}

TEST_CASE("A label that is scanned into a text box opens its cable") {
    Rack rack({480, 800});
    rack.open("M1");
    rack.kiosk.tapAll({"More", "Note or photo", "Type it…"});
    rack.open("P1-T");
    CHECK(rack.kiosk.faceInHand() == "P1-TA");
    CHECK(rack.show("M1")["events"].empty());
}

TEST_CASE("A scanner on another keyboard layout is noticed, asked about once, and then read right") {
    Rack rack(anyScreen());
    // A US scanner's "p1-t" and "p1-a" on a German handheld.
    sendKeys(rack.kiosk, {{33, "p"}, {10, "1"}, {20, "ß"}, {28, "t"}, {36, "\r"}});
    rack.kiosk.see("Which label was it?");
    rack.kiosk.inspectScreen("scanner-layout");
    rack.kiosk.tapAll({"P1-T", "End A"});
    CHECK(rack.kiosk.faceInHand() == "P1-TA");
    sendKeys(rack.kiosk, {{33, "p"}, {10, "1"}, {20, "ß"}, {38, "a"}, {36, "\r"}});
    rack.kiosk.see("P1-A");
    CHECK_FALSE(rack.kiosk.shows("Which label"));
}

TEST_CASE("A tester's file is picked up when it appears in a watched folder") {
    Rack rack({480, 800});
    rack.kiosk.tapAll({"Menu", "Settings", "Devices", "Watch a folder", "STICK", "Watch this one"});
    rack.write("STICK/results.csv", lossTable({"M1"}, 0.3, 4));
    rack.kiosk.see("Tester's files: 1 attached · 1 with a fail");
    CHECK(rack.show("M1")["tests"]["loss"]["failing"] == Json{7});
}

TEST_CASE("The speed of the preview, of reading a label, and of getting a picture back", "[.][devices]") {
    UsbRack rack({1280, 800});
    auto& kiosk = rack.kiosk;
    auto* model = kiosk.window().property("kiosk").value<kiosk::KioskModel*>()->scope();
    const auto shown = [&] { return model->property("preview").value<QImage>(); };
    const auto report = [](const char* what, std::vector<double> times) {
        std::ranges::sort(times);
        std::cout << fmt::format("{}: median {:.0f} ms, worst {:.0f} ms, of {}\n", what,
                                 times[times.size() / 2], times.back(), times.size());
    };
    // Each frame tells its number by the gray of its corner. The fibers are out of focus, so the look never
    // ends.
    const auto face = drivers::defocused(drivers::partOf(drivers::drawPracticeFace({}), 0, 1280), 8);
    std::vector<std::string> frames;
    for (int number = 0; number < 16; ++number) {
        cv::Mat1b picture(720, 1280, static_cast<unsigned char>(face.bytes[0]));
        std::copy_n(face.bytes.begin(), std::min(face.bytes.size(), picture.total()), picture.begin());
        picture({0, 0, 32, 32}) = 16 * number + 8;
        frames.push_back(jpegOf(picture));
    }
    std::optional<UsbPlug> plug(std::in_place, rack.scope);
    rack.scope.show([&](int) { return frames[rack.scope.framesSent % 16]; });
    kiosk.scan("M1");
    kiosk.tapAll({"End A", "Cleaned"});
    msUntil([&] { return !shown().isNull(); });
    std::vector<int> behind;
    const auto counting =
        QObject::connect(&kiosk.window(), &QQuickWindow::frameSwapped, [&, last = -1]() mutable {
            if (const int number = shown().isNull() ? last : qGray(shown().pixel(8, 8)) / 16;
                std::exchange(last, number) != number) {
                behind.push_back((rack.scope.framesSent - 1 - number) % 16);
            }
        });
    const int first = rack.scope.framesSent;
    QEventLoop loop;
    QTimer::singleShot(10'000, &loop, &QEventLoop::quit);
    loop.exec();
    QObject::disconnect(counting);
    std::ranges::sort(behind);
    std::cout << fmt::format("Preview: {} of the camera's {} frames were drawn in 10 s; newer frames sent "
                             "meanwhile: median {}, most {}\n",
                             behind.size(), rack.scope.framesSent - first, behind.at(behind.size() / 2),
                             behind.back());

    std::map<std::string, std::vector<double>> backAfter;
    for (int round = 0; round < 10; ++round) {
        plug.reset();
        msUntil([&] { return shown().isNull(); });
        plug.emplace(rack.scope);
        backAfter["Picture back after a replug"].push_back(msUntil([&] { return !shown().isNull(); }));
        rack.scope.isHalted = true;
        backAfter["Picture back after a stall"].push_back(msUntil([&] { return shown().isNull(); }) +
                                                          msUntil([&] { return !shown().isNull(); }));
        rack.scope.isMute = true;
        const double noticed = msUntil([&] { return shown().isNull(); });
        rack.scope.isMute = false;
        backAfter["Picture back after a time-out"].push_back(noticed +
                                                             msUntil([&] { return !shown().isNull(); }));
    }
    for (const auto& [what, times] : backAfter) {
        report(what.c_str(), times);
    }

    rack.scope.show(darkness());
    const UsbPlug camera(rack.labels, 2);
    std::vector<double> times;
    for (int round = 0; round < 21; ++round) {
        using Format = ZXing::BarcodeFormat;
        const auto format = std::array{Format::QRCode, Format::Code128, Format::DataMatrix}.at(round % 3);
        const auto bundle = jpegOf(photographOf({{"Cable M2", format, {640, 360}, 3.0 * (round % 4)},
                                                 {"M3", Format::QRCode, {600, 610}},
                                                 {"M4", Format::QRCode, {700, 105}}}));
        rack.labels.show(darkness());
        kiosk.tapAll({"More", "Next cable", "Read a label"});
        QTest::qWait(400 + 7 * round);
        CAPTURE(round);
        rack.labels.show(bundle);
        bool isDrawn = false;
        const auto drawing = QObject::connect(&kiosk.window(), &QQuickWindow::frameSwapped,
                                              [&] { isDrawn = kiosk.step() != workflow::Step::Scan; });
        times.push_back(msUntil([&] { return isDrawn; }));
        QObject::disconnect(drawing);
        if (kiosk.shows("Which end")) {
            kiosk.tap("End A");
        }
    }
    report("Label in view to cable on screen", times);
}
