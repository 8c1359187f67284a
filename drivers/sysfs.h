#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace ferrule::drivers {

/// Empty if there is none.
[[nodiscard]] std::string attributeOf(const std::filesystem::path& device, const std::string& name);

/// The names in a folder that start so, in counting order. None if it cannot be read.
[[nodiscard]] std::vector<std::string> namesIn(const std::filesystem::path& folder,
                                               std::string_view start = {});

/// The kernel's devices of a class, such as "tty", that belong to this one.
[[nodiscard]] std::vector<std::string> classDevicesOf(const std::filesystem::path& device,
                                                      const std::string& className);

} // namespace ferrule::drivers
