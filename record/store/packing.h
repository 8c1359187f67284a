#pragma once

#include <string>
#include <string_view>

/// Compression by Zstandard. Most of an event is words that every event has, which packing_dictionary.txt
/// holds. That file is part of the store's format: with one byte of it changed, no stored event could be
/// read.
namespace ferrule::record {

[[nodiscard]] std::string packed(std::string_view bytes);

/// Empty if the damage keeps the bytes from being unpacked. Other damage shows only in their hash.
[[nodiscard]] std::string unpacked(std::string_view bytes);

/// Up to `most` bytes from `offset` on. It takes no more memory than that, however long the whole is.
[[nodiscard]] std::string unpackedPart(std::string_view bytes, std::size_t offset, std::size_t most);
/// 0 if the size is damaged.
[[nodiscard]] std::size_t unpackedSize(std::string_view bytes);

/// Where several packed texts follow each other, the length of the first. 0 if it is damaged.
[[nodiscard]] std::size_t lengthOfFirstPacked(std::string_view bytes);

} // namespace ferrule::record
