#pragma once

#include <array>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <string_view>

struct evp_md_ctx_st;

namespace ferrule::record {

/// Returns lower-case hex, the form of every hash and key in the record.
[[nodiscard]] std::string sha256(std::string_view bytes);

/// The same hash, of bytes that come piece by piece.
class Sha256 {
public:
    Sha256();

    void add(std::string_view bytes);
    /// Call this once, after the last piece.
    [[nodiscard]] std::string finish();

private:
    std::unique_ptr<evp_md_ctx_st, void (*)(evp_md_ctx_st*)> context_;
};

[[nodiscard]] std::string randomHex(std::size_t byteCount);
[[nodiscard]] bool isHex(std::string_view text, std::size_t digits);

/// Whether the text has the form of a hash or a public key.
[[nodiscard]] bool isHash(std::string_view text);

/// HMAC-SHA-256.
[[nodiscard]] std::string keyedHash(std::string_view key, std::string_view bytes);

/// Compares in constant time, so that timing does not reveal where two secrets differ.
[[nodiscard]] bool isSameSecret(std::string_view one, std::string_view other);

[[nodiscard]] std::string toHex(std::string_view bytes);
/// Empty if the text is not hex.
[[nodiscard]] std::string fromHex(std::string_view hex);

enum class Base64 { Usual, ForUrls };
[[nodiscard]] std::string toBase64(std::string_view bytes, Base64 alphabet);
[[nodiscard]] std::optional<std::string> fromBase64(std::string_view text, Base64 alphabet);

/// Argon2id with a new salt: "SALT:HASH".
[[nodiscard]] std::string hashPin(std::string_view pin);
[[nodiscard]] bool isPinOf(std::string_view hashed, std::string_view pin);

/// Bytes that only the holders of certain device keys can read.
struct Envelope {
    std::map<std::string, std::string>
        keys;            ///< By each reader's public key, the content's key in a sealed box.
    std::string content; ///< The nonce, followed by the secret box.
};

[[nodiscard]] Envelope envelopeFor(const std::set<std::string>& readers, std::string_view bytes);

/// A device's Ed25519 key. The secret half never leaves its file.
class DeviceKey {
public:
    [[nodiscard]] static DeviceKey generate();

    /// The random number from which both halves of a key follow, in hex.
    [[nodiscard]] static std::string newSeed();

    /// None if the text is not a seed.
    [[nodiscard]] static std::optional<DeviceKey> fromSeed(std::string_view seedHex);

    [[nodiscard]] const std::string& publicKey() const { return publicKey_; }
    [[nodiscard]] std::string sign(std::string_view bytes) const;

    /// None if the envelope is damaged or is not addressed to this key.
    [[nodiscard]] std::optional<std::string> open(const Envelope& envelope) const;

private:
    explicit DeviceKey(std::string_view seedHex);

    std::array<unsigned char, 64> secret_{};
    std::string publicKey_;
};

[[nodiscard]] bool isSignedBy(std::string_view publicKey, std::string_view bytes, std::string_view signature);

/// A public key as people compare it: eight groups of four hex digits.
[[nodiscard]] std::string fingerprintOf(std::string_view publicKey);

} // namespace ferrule::record
