#include "drivers/sysfs.h"

#include "core/text.h"

#include <algorithm>
#include <fstream>

namespace ferrule::drivers {

namespace fs = std::filesystem;

std::string attributeOf(const fs::path& device, const std::string& name) {
    std::string line;
    std::getline(std::ifstream(device / name), line);
    return trimmed(printable(line.substr(0, longestName / 4)));
}

std::vector<std::string> namesIn(const fs::path& folder, std::string_view start) {
    std::vector<std::string> names;
    std::error_code trouble;
    for (fs::directory_iterator next(folder, trouble); !trouble && next != fs::directory_iterator();
         next.increment(trouble)) {
        if (auto name = next->path().filename().string(); name.starts_with(start)) {
            names.push_back(std::move(name));
        }
    }
    std::ranges::sort(names, {}, [](const std::string& it) { return std::pair(it.size(), it); });
    return names;
}

std::vector<std::string> classDevicesOf(const fs::path& device, const std::string& className) {
    const auto folder = fs::path("/sys/class") / className;
    auto names = namesIn(folder);
    std::erase_if(names, [&](const std::string& name) {
        std::error_code gone;
        return fs::read_symlink(folder / name, gone).string().find("/" + device.filename().string() + "/") ==
               std::string::npos;
    });
    return names;
}

} // namespace ferrule::drivers
