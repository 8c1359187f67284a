#include "record/crypto.h"

#include "core/files.h"
#include "core/text.h"

#include <sodium.h>

#include <vector>

namespace ferrule::record {
namespace {

using Key = std::array<unsigned char, crypto_sign_PUBLICKEYBYTES>;

void startSodium() {
    static const bool started = sodium_init() >= 0;
    if (!started) {
        throw Failure("the cryptography library cannot start");
    }
}

const unsigned char* raw(std::string_view bytes) {
    return reinterpret_cast<const unsigned char*>(bytes.data());
}

template <typename Bytes>
std::string hexOf(const Bytes& bytes) {
    std::string hex(2 * bytes.size(), '\0');
    sodium_bin2hex(hex.data(), hex.size() + 1, bytes.data(), bytes.size());
    return hex;
}

Key keyOf(std::string_view hex) {
    Key key{};
    sodium_hex2bin(key.data(), key.size(), hex.data(), hex.size(), nullptr, nullptr, nullptr);
    return key;
}

/// The cost is fixed, so that no event can make a device work for long.
std::string saltedHash(const std::string& saltHex, std::string_view pin) {
    constexpr unsigned passes = 2;
    constexpr std::size_t memory = std::size_t{19} << 20U;
    startSodium();
    Key hash{};
    if (crypto_pwhash(hash.data(), hash.size(), pin.data(), pin.size(), keyOf(saltHex).data(), passes, memory,
                      crypto_pwhash_ALG_ARGON2ID13) != 0) {
        throw Failure("there is not enough memory to check a PIN");
    }
    return saltHex + ":" + hexOf(hash);
}

} // namespace

std::string hashPin(std::string_view pin) {
    return saltedHash(randomHex(crypto_pwhash_SALTBYTES), pin);
}

bool isPinOf(std::string_view hashed, std::string_view pin) {
    const auto expected = saltedHash(std::string(hashed.substr(0, hashed.find(':'))), pin);
    return expected.size() == hashed.size() &&
           sodium_memcmp(expected.data(), hashed.data(), hashed.size()) == 0;
}

std::string sha256(std::string_view bytes) {
    startSodium();
    std::array<unsigned char, crypto_hash_sha256_BYTES> hash{};
    crypto_hash_sha256(hash.data(), raw(bytes), bytes.size());
    return hexOf(hash);
}

std::string randomHex(std::size_t byteCount) {
    startSodium();
    std::vector<unsigned char> bytes(byteCount);
    randombytes_buf(bytes.data(), bytes.size());
    return hexOf(bytes);
}

bool isHex(std::string_view text, std::size_t digits) {
    return text.size() == digits && text.find_first_not_of("0123456789abcdef") == std::string_view::npos;
}

bool isHash(std::string_view text) {
    return isHex(text, 64);
}

DeviceKey::DeviceKey(std::string_view seedHex) {
    startSodium();
    Key publicHalf{};
    crypto_sign_seed_keypair(publicHalf.data(), secret_.data(), keyOf(seedHex).data());
    publicKey_ = hexOf(publicHalf);
}

DeviceKey DeviceKey::generate() {
    return DeviceKey(randomHex(crypto_sign_SEEDBYTES));
}

DeviceKey DeviceKey::loadOrCreate(const std::filesystem::path& file) {
    if (!std::filesystem::exists(file)) {
        writeFileDurably(file, randomHex(crypto_sign_SEEDBYTES) + "\n", true);
    }
    const auto seed = trimmed(readFile(file, 1U << 20U).orThrow(file.string()));
    if (!isHash(seed)) {
        throw Failure(file.string() + ": the device's key is damaged; restore it from a backup");
    }
    return DeviceKey(seed);
}

std::string DeviceKey::sign(std::string_view bytes) const {
    std::array<unsigned char, crypto_sign_BYTES> signature{};
    crypto_sign_detached(signature.data(), nullptr, raw(bytes), bytes.size(), secret_.data());
    return {signature.begin(), signature.end()};
}

bool isSignedBy(std::string_view publicKey, std::string_view bytes, std::string_view signature) {
    startSodium();
    return isHash(publicKey) && signature.size() == crypto_sign_BYTES &&
           crypto_sign_verify_detached(raw(signature), raw(bytes), bytes.size(), keyOf(publicKey).data()) ==
               0;
}

std::string fingerprintOf(std::string_view publicKey) {
    const auto hash = sha256(publicKey);
    std::string groups = hash.substr(0, 4);
    for (std::size_t start = 4; start < 32; start += 4) {
        groups += "-" + hash.substr(start, 4);
    }
    return groups;
}

} // namespace ferrule::record
