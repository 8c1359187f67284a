#pragma once

#include <filesystem>
#include <vector>

namespace ferrule::drivers {

constexpr const char* systemMountTable = "/proc/self/mounts";

/// The mount points under /media, /run/media and /mnt, where USB sticks usually appear.
[[nodiscard]] std::vector<std::filesystem::path>
mountedSticks(const std::filesystem::path& mountTable = systemMountTable);

/// Where the storage at this USB port is mounted.
[[nodiscard]] std::vector<std::filesystem::path> mountsOf(const std::string& port);

/// Where the disks with these nodes, such as "/dev/sda1", are mounted. It sets off a waiting automount.
[[nodiscard]] std::vector<std::filesystem::path> mountsOfDisks(const std::vector<std::string>& nodes,
                                                               const std::filesystem::path& mountTable);

} // namespace ferrule::drivers
