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

/// While it lives, this process is told that every disk has only so much room left.
class LittleRoom {
public:
    explicit LittleRoom(std::uintmax_t bytes);
    LittleRoom(const LittleRoom&) = delete;
    LittleRoom& operator=(const LittleRoom&) = delete;
    ~LittleRoom();
};

} // namespace ferrule::test
