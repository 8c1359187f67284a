#include "app/dialogs/file_pieces.h"
#include "core/text.h"
#include "drivers/network/stream_address.h"
#include "imaging/codecs/picture.h"

// This device's scope and its camera for photos.
namespace ferrule::dialogs {
namespace {

void calibrateOn(Session& session, const Frame& frame) {
    auto& shift = session.shift();
    const auto old = shift.scopeProfileOrNew();
    auto measured = imaging::calibrate(imaging::decodeInColor(frame).orThrow(), old.name,
                                       std::chrono::system_clock::now())
                        .orThrow();
    measured.mirrored = old.mirrored;
    measured.guided = old.guided;
    shift.useScopeProfile(measured);
    session.station().expectProbeOff();
    session.stack().back();
}

Dialog calibration(Session& /*session*/) {
    return {.title = say("Calibrate"),
            .hint = say("Focus on a clean fiber."),
            .body = Viewfinder{Camera::Scope, calibrateOn}};
}

Dialog wifiProtocols(Session& /*session*/, const Answer& use) {
    const auto asksFor = [&](const std::string& scheme) {
        // The user need not type the scheme, but may.
        const Answer take = [use, scheme](Session& it, const std::string& text) {
            use(it, text.find("://") == std::string::npos ? scheme + text : text);
        };
        return thenBack(shows(typedAddress(say("Address after {}", scheme), take)));
    };
    return {say("A Wi-Fi scope"),
            say("Join its Wi-Fi first. Its manual gives the address of its stream."),
            {{say("MJPEG over HTTP"), say("The better one, if it has both"), asksFor("http://")},
             {say("RTSP"), {}, asksFor("rtsp://")}}};
}

Dialog addresses(Session& /*session*/, const std::string& title, const Answer& use) {
    Texts known{"camera"};
    std::error_code unreadable;
    for (const auto& device : std::filesystem::directory_iterator("/dev", unreadable)) {
        if (device.path().filename().string().starts_with("video")) {
            known.push_back("camera:" + device.path().string());
        }
    }
    std::ranges::sort(known);
    auto dialog = oneOf(title, known, use);
    dialog.rows.push_back(
        {say("A watched folder…"),
         {},
         thenBack(shows(typed(say("The folder"), [use](Session& it, const std::string& folder) {
             use(it, "folder:" + folder);
         })))});
    dialog.rows.push_back({say("A Wi-Fi scope…"), {}, thenBack(opens(wifiProtocols, use))});
    return dialog;
}

Row switchRow(const std::string& title, const imaging::ScopeProfile& profile,
              bool imaging::ScopeProfile::*field) {
    auto switched = profile;
    switched.*field = !(profile.*field);
    return {title,
            {},
            [switched](Session& it) { it.shift().useScopeProfile(switched); },
            profile.*field ? Mark::Picked : Mark::Unpicked};
}

} // namespace

Dialog scopes(Session& session) {
    const auto& shift = session.shift();
    if (shift.practiceScope() != nullptr) {
        return {say("Scope"), say("The practice scope has no settings.")};
    }
    const auto& profile = shift.scopeProfile();
    Dialog dialog{say("Scope")};
    dialog.rows = {
        {say("Pictures come from"), drivers::withoutSecrets(shift.scopeAddress()),
         opens(addresses, say("Scope"),
               Answer([](Session& it, const std::string& address) { it.shift().useScope(address); }))},
        {say("Try my scope"), say("Whether it will do, in two minutes"), triesScope(true)},
        {say("Calibrate"),
         profile ? say("{:.2f} µm a pixel, checked {}", profile->scale.value, profile->checkedOn())
                 : say("Not yet"),
         opens(calibration),
         profile && profile->isOverdue(std::chrono::system_clock::now()) ? Mark::Flag : Mark::None}};
    if (profile) {
        dialog.rows.push_back(
            switchRow(say("Fiber 1 is at the right"), *profile, &imaging::ScopeProfile::mirrored));
        dialog.rows.push_back(
            switchRow(say("One capture per fiber"), *profile, &imaging::ScopeProfile::guided));
        dialog.rows.push_back(
            {say("Forget the calibration"), {}, [](Session& it) { it.shift().useScopeProfile({}); }});
    }
    dialog.rows.push_back(
        {say("Camera for photos"), shift.photoCamera() ? shift.photoCamera()->name() : say("None"),
         opens(addresses, say("Camera for photos"),
               Answer([](Session& it, const std::string& address) { it.shift().usePhotoCamera(address); }))});
    return dialog;
}

} // namespace ferrule::dialogs
