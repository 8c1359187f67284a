#pragma once

#include <string>
#include <string_view>

/// Compression by Zstandard, with a dictionary in two files. packing_dictionary.txt holds the words that most
/// events have. packing_tables.txt holds, in hex, the head that Zstandard's ZDICT_finalizeDictionary made for
/// those words from sample events, with an ID of 0: its tables spare each short text tables of its own.
///
/// Both files are part of the store's format: with one byte changed, no stored event could be read.
namespace ferrule::record {

/// The bytes with which every packed text starts.
constexpr std::string_view startOfPacked = "\x28\xB5\x2F\xFD";

[[nodiscard]] std::string packed(std::string_view bytes);

/// Empty if the damage keeps the bytes from being unpacked. Other damage shows only in their hash.
[[nodiscard]] std::string unpacked(std::string_view bytes);

/// Up to `most` bytes from `offset` on. It takes no more memory than that, however long the whole is.
[[nodiscard]] std::string unpackedPart(std::string_view bytes, std::size_t offset, std::size_t most);
/// The SHA-256 of `unpacked(bytes)`, worked out in little memory.
[[nodiscard]] std::string hashOfUnpacked(std::string_view bytes);
/// 0 if the size is damaged.
[[nodiscard]] std::size_t unpackedSize(std::string_view bytes);

/// Where several packed texts follow each other, the length of the first. 0 if it is damaged.
[[nodiscard]] std::size_t lengthOfFirstPacked(std::string_view bytes);

} // namespace ferrule::record
