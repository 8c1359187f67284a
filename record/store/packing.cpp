#include "record/store/packing.h"

#include "record/model/crypto.h"
#include "record/model/event.h"

#include <zstd.h>

#include <memory>

namespace ferrule::record {
namespace {

/// Each file's name, and its text.
constexpr std::array<std::pair<std::string_view, std::string_view>, 2> dictionaryFiles{{
#include "packing_dictionary.inc"
}};
constexpr int packingLevel = 3;

template <typename Thing>
using Owned = std::unique_ptr<Thing, std::size_t (*)(Thing*)>;

const std::string& dictionary() {
    static const auto bytes = fromHex(dictionaryFiles[1].second).append(dictionaryFiles[0].second);
    return bytes;
}

const ZSTD_DDict* unpackingWords() {
    static const Owned<ZSTD_DDict> words(ZSTD_createDDict(dictionary().data(), dictionary().size()),
                                         ZSTD_freeDDict);
    return words.get();
}

/// Unpacks a text part by part.
class Unpacker {
public:
    explicit Unpacker(std::string_view bytes) : in_{bytes.data(), bytes.size(), 0} {
        ZSTD_DCtx_refDDict(context_.get(), unpackingWords());
    }

    /// Shorter than `length` at the end, and where the text is damaged.
    std::string next(std::size_t length) {
        std::string part(length, '\0');
        ZSTD_outBuffer out{part.data(), length, 0};
        ZSTD_decompressStream(context_.get(), &out, &in_);
        part.resize(out.pos);
        return part;
    }

private:
    Owned<ZSTD_DCtx> context_{ZSTD_createDCtx(), ZSTD_freeDCtx};
    ZSTD_inBuffer in_;
};

} // namespace

std::string packed(std::string_view bytes) {
    static const Owned<ZSTD_CDict> words(
        ZSTD_createCDict(dictionary().data(), dictionary().size(), packingLevel), ZSTD_freeCDict);
    thread_local const Owned<ZSTD_CCtx> context(ZSTD_createCCtx(), ZSTD_freeCCtx);
    // The room for the worst case is left untouched, so that a large plan does not take its size in memory
    // twice.
    const auto room = ZSTD_compressBound(bytes.size());
    const auto result = std::make_unique_for_overwrite<char[]>(room); // NOLINT(*-avoid-c-arrays)
    const auto size =
        ZSTD_compress_usingCDict(context.get(), result.get(), room, bytes.data(), bytes.size(), words.get());
    if (ZSTD_isError(size) != 0) {
        throw Failure(std::string("cannot compress an event: ") + ZSTD_getErrorName(size));
    }
    return {result.get(), size};
}

std::size_t unpackedSize(std::string_view bytes) {
    const auto size = ZSTD_getFrameContentSize(bytes.data(), bytes.size());
    // No block of at least 4 bytes gives more than 128 kB, which keeps a damaged size from taking much
    // memory.
    return size > largestPayload || size > bytes.size() * (ZSTD_BLOCKSIZE_MAX / 4) ? 0 : size;
}

std::string unpacked(std::string_view bytes) {
    thread_local const Owned<ZSTD_DCtx> context(ZSTD_createDCtx(), ZSTD_freeDCtx);
    std::string result(unpackedSize(bytes), '\0');
    if (ZSTD_decompress_usingDDict(context.get(), result.data(), result.size(), bytes.data(), bytes.size(),
                                   unpackingWords()) != result.size()) {
        return {};
    }
    return result;
}

std::string unpackedPart(std::string_view bytes, std::size_t offset, std::size_t most) {
    const auto size = unpackedSize(bytes);
    if (offset == 0 && most >= size) {
        return unpacked(bytes);
    }
    Unpacker unpacker(bytes);
    offset = std::min(offset, size);
    for (std::size_t skipped = 0; skipped < offset; skipped += ZSTD_BLOCKSIZE_MAX) {
        unpacker.next(std::min<std::size_t>(ZSTD_BLOCKSIZE_MAX, offset - skipped));
    }
    return unpacker.next(std::min(most, size - offset));
}

std::string hashOfUnpacked(std::string_view bytes) {
    const auto size = unpackedSize(bytes);
    if (size <= ZSTD_BLOCKSIZE_MAX) {
        return sha256(unpacked(bytes));
    }
    Unpacker unpacker(bytes);
    Sha256 hash;
    for (std::size_t done = 0; done < size; done += ZSTD_BLOCKSIZE_MAX) {
        hash.add(unpacker.next(ZSTD_BLOCKSIZE_MAX));
    }
    return hash.finish();
}

std::size_t lengthOfFirstPacked(std::string_view bytes) {
    const auto length = ZSTD_findFrameCompressedSize(bytes.data(), bytes.size());
    return ZSTD_isError(length) != 0 ? 0 : length;
}

} // namespace ferrule::record
