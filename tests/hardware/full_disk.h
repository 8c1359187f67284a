#pragma once

#include <filesystem>

namespace ferrule::test {

/// While it lives, every write of this process to a file in the folder finds no space.
class FullDisk {
public:
    explicit FullDisk(const std::filesystem::path& folder);
    FullDisk(const FullDisk&) = delete;
    FullDisk& operator=(const FullDisk&) = delete;
    ~FullDisk();
};

} // namespace ferrule::test
