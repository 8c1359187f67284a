#include "drivers/linux/usb_storage.h"

#include "core/say.h"
#include "drivers/devices.h"
#include "drivers/linux/udev.h"

#include <mntent.h>

#include <array>
#include <set>

namespace ferrule::drivers {
namespace {

std::vector<std::filesystem::path> mountsWhere(const std::filesystem::path& mountTable,
                                               const std::function<bool(const mntent&)>& fits) {
    const std::unique_ptr<FILE, int (*)(FILE*)> table(::setmntent(mountTable.c_str(), "re"), ::endmntent);
    std::set<std::filesystem::path> found;
    mntent entry{};
    std::array<char, 8192> text{};
    while (table && ::getmntent_r(table.get(), &entry, text.data(), text.size()) != nullptr) {
        if (fits(entry)) {
            found.insert(entry.mnt_dir);
        }
    }
    return {found.begin(), found.end()};
}

bool isForSticks(const mntent& mount) {
    const auto folder = std::string(mount.mnt_dir) + "/";
    return folder.starts_with("/media/") || folder.starts_with("/run/media/") || folder.starts_with("/mnt/");
}

} // namespace

std::vector<std::filesystem::path> mountedSticks(const std::filesystem::path& mountTable) {
    return mountsWhere(mountTable, [](const mntent& it) {
        return isForSticks(it) && std::string_view(it.mnt_type) != "tmpfs";
    });
}

std::vector<std::filesystem::path> mountsOf(const std::string& port) {
    const auto disks = KernelDevice("/sys/bus/usb/devices/" + port).childrenOf("block");
    std::vector<std::string> nodes;
    std::ranges::transform(disks, std::back_inserter(nodes), &KernelDevice::node);
    return mountsOfDisks(nodes, systemMountTable);
}

std::vector<std::filesystem::path> mountsOfDisks(const std::vector<std::string>& nodes,
                                                 const std::filesystem::path& mountTable) {
    const auto isOfDisk = [&](const mntent& it) { return std::ranges::count(nodes, it.mnt_fsname) > 0; };
    if (auto mounted = mountsWhere(mountTable, isOfDisk); !mounted.empty() || nodes.empty()) {
        return mounted;
    }
    // An automount is listed with no disk until somebody opens its folder.
    const auto isWaiting = [](const mntent& it) {
        return std::string_view(it.mnt_type) == "autofs" && isForSticks(it);
    };
    for (const auto& folder : mountsWhere(mountTable, isWaiting)) {
        std::error_code unreadable;
        const std::filesystem::directory_iterator opened(folder, unreadable);
    }
    return mountsWhere(mountTable, isOfDisk);
}

// A stick could hold another job's results, so it is not read until the user chooses it.
extern const DeviceKind storageKind{.scheme = "storage",
                                    .title = translatable("USB storage"),
                                    .roles = {Role::Files},
                                    .isUsedUnasked = false,
                                    .find = [](const UsbDevice& it) {
                                        constexpr int massStorage = 8;
                                        return std::ranges::count(it.interfaces, massStorage,
                                                                  &UsbInterface::usbClass) > 0
                                                   ? std::optional(it.port)
                                                   : std::nullopt;
                                    }};

} // namespace ferrule::drivers
