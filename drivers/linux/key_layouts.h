#pragma once

#include <array>
#include <string>
#include <vector>

/// A scanner sends keys, not letters. If it and the handheld are set to different layouts, the letters come
/// out wrong.
namespace ferrule::drivers {

struct Key {
    unsigned code = 0; ///< The key code as X11 and Wayland number it.
    bool shift = false;
    bool altGr = false;
};

struct Scan {
    std::string text;      ///< As the handheld's layout reads it.
    std::vector<Key> keys; ///< Empty unless a scanner typed the text.
};

/// "same" means the handheld's own layout. The rest are XKB's names for the layouts that scanners usually
/// have.
inline constexpr std::array scannerLayouts{"same", "us", "gb", "de", "fr", "es", "it"};

struct ScannerSetup {
    std::string layout; ///< Empty until the user chooses a layout.
    std::string prefix;
    std::string suffix;
    bool operator==(const ScannerSetup&) const = default;

    [[nodiscard]] std::string labelOf(const Scan& scan) const;
};

} // namespace ferrule::drivers
