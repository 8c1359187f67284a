#pragma once

#include "core/result.h"

#include <filesystem>
#include <string>
#include <string_view>

namespace ferrule {

/// What the last system call's failure means.
[[nodiscard]] std::string systemError();

/// A JPEG, PNG or BMP file by its ending, and not a hidden one.
[[nodiscard]] bool isPictureName(const std::filesystem::path& path);

/// A whole file or pipe. The error leaves naming the file to the caller.
Result<std::string> readFile(const std::filesystem::path& path, std::size_t largestSize);

/// After a power cut the file is either as before or whole. Throws Failure.
void writeFileDurably(const std::filesystem::path& path, std::string_view bytes, bool secret = false);

/// Makes the folder and those above it, so that they outlast a power cut. Throws Failure.
void makeFolderDurably(const std::filesystem::path& folder);

/// Flushes a file's content, or a folder's list of names. Throws Failure.
void syncToDisk(const std::filesystem::path& path);

} // namespace ferrule
