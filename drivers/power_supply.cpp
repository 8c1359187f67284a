#include "drivers/power_supply.h"

#include "core/files.h"
#include "core/text.h"

#include <charconv>

namespace ferrule::drivers {

std::optional<int> batteryPercent(const std::filesystem::path& supplies) {
    std::error_code none;
    for (const auto& supply : std::filesystem::directory_iterator(supplies, none)) {
        const auto attribute = [&](const char* name) {
            const auto text = readFile(supply.path() / name, 1U << 20U);
            return text ? trimmed(*text) : "";
        };
        const auto capacity = attribute("capacity");
        int percent = 0;
        // A wireless scanner's battery is listed here too, with the scope "Device".
        if (attribute("type") == "Battery" && attribute("scope") != "Device" &&
            std::from_chars(capacity.data(), capacity.data() + capacity.size(), percent).ec == std::errc{}) {
            return percent;
        }
    }
    return std::nullopt;
}

} // namespace ferrule::drivers
