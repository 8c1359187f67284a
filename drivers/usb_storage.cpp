#include "drivers/usb_storage.h"

#include <mntent.h>

#include <array>
#include <memory>
#include <set>

namespace ferrule::drivers {

std::vector<std::filesystem::path> mountedSticks(const std::filesystem::path& mountTable) {
    const std::unique_ptr<FILE, int (*)(FILE*)> table(::setmntent(mountTable.c_str(), "re"), ::endmntent);
    std::set<std::filesystem::path> found;
    mntent entry{};
    std::array<char, 8192> text{};
    while (table && ::getmntent_r(table.get(), &entry, text.data(), text.size()) != nullptr) {
        const auto folder = std::string(entry.mnt_dir) + "/";
        const bool isThere =
            folder.starts_with("/media/") || folder.starts_with("/run/media/") || folder.starts_with("/mnt/");
        if (isThere && std::string_view(entry.mnt_type) != "tmpfs") {
            found.insert(entry.mnt_dir);
        }
    }
    return {found.begin(), found.end()};
}

} // namespace ferrule::drivers
