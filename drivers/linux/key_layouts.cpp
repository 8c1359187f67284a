#include "drivers/linux/key_layouts.h"

#include "core/say.h"
#include "core/text.h"
#include "drivers/devices.h"
#include "drivers/keyboard_scanner.h"

#include <xkbcommon/xkbcommon.h>

#include <map>

namespace ferrule::drivers {
namespace {

using Keymap = std::unique_ptr<xkb_keymap, void (*)(xkb_keymap*)>;

Keymap compile(const std::string& layout) {
    const std::unique_ptr<xkb_context, void (*)(xkb_context*)> context(
        xkb_context_new(XKB_CONTEXT_NO_ENVIRONMENT_NAMES), xkb_context_unref);
    const xkb_rule_names names{.layout = layout.c_str()};
    return {context ? xkb_keymap_new_from_names(context.get(), &names, XKB_KEYMAP_COMPILE_NO_FLAGS) : nullptr,
            xkb_keymap_unref};
}

std::optional<std::string> findKeyboard(const UsbDevice& device) {
    const bool types = std::ranges::any_of(
        device.interfaces, [](const UsbInterface& it) { return it.usbClass == 3 && it.protocol == 1; });
    return types ? std::optional(device.port) : std::nullopt;
}

/// The text that the keys type under an XKB layout. Empty if the layout is not known.
std::string typedUnder(const std::string& layout, const std::vector<Key>& keys) {
    thread_local std::map<std::string, Keymap> keymaps;
    auto known = keymaps.find(layout);
    if (known == keymaps.end()) {
        known = keymaps.emplace(layout, compile(layout)).first;
    }
    if (!known->second) {
        return {};
    }
    std::string text;
    for (const auto& key : keys) {
        const xkb_keysym_t* symbols = nullptr;
        std::array<char, 8> letter{};
        const unsigned level = (key.shift ? 1 : 0) + (key.altGr ? 2 : 0);
        if (xkb_keymap_key_get_syms_by_level(known->second.get(), key.code, 0, level, &symbols) == 1 &&
            xkb_keysym_to_utf8(*symbols, letter.data(), letter.size()) > 0 &&
            printable(letter.data()) == letter.data()) {
            text += letter.data();
        }
    }
    return text;
}

} // namespace

std::string ScannerSetup::labelOf(const Scan& scan) const {
    auto text = layout.empty() || layout == "same" || scan.keys.empty() ? "" : typedUnder(layout, scan.keys);
    if (text.empty()) {
        text = scan.text;
    }
    // The symbology code may come before or after the configured prefix.
    text = withoutSymbology(text);
    text = withoutSymbology(text.starts_with(prefix) ? text.substr(prefix.size()) : text);
    return text.ends_with(suffix) ? trimmed(text.substr(0, text.size() - suffix.size())) : text;
}

// A keyboard's keys go straight to the window, so this driver opens nothing.
extern const DeviceKind keyboardKind{.scheme = "keyboard",
                                     .title = translatable("Keyboard, or a scanner that types"),
                                     .roles = {Role::Scanner},
                                     .find = findKeyboard};

} // namespace ferrule::drivers
