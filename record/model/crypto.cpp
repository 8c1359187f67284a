#include "record/model/crypto.h"

#include "core/result.h"
#include "core/text.h"

#include <openssl/evp.h>
#include <sodium.h>

#include <algorithm>
#include <atomic>
#include <cerrno>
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

unsigned char* raw(char* bytes) {
    return reinterpret_cast<unsigned char*>(bytes);
}

int variantOf(Base64 alphabet) {
    return alphabet == Base64::Usual ? sodium_base64_VARIANT_ORIGINAL
                                     : sodium_base64_VARIANT_URLSAFE_NO_PADDING;
}

template <typename Bytes>
std::string hexOf(const Bytes& bytes) {
    std::string hex(2 * bytes.size(), '\0');
    sodium_bin2hex(hex.data(), hex.size() + 1, reinterpret_cast<const unsigned char*>(bytes.data()),
                   bytes.size());
    return hex;
}

Key keyOf(std::string_view hex) {
    Key key{};
    sodium_hex2bin(key.data(), key.size(), hex.data(), hex.size(), nullptr, nullptr, nullptr);
    return key;
}

void checkHashing(int status) {
    if (status != 1) {
        throw Failure("the cryptography library cannot hash");
    }
}

/// Finding the algorithm takes longer than hashing an event, so that is done once.
bool hashWithOpenSsl(std::string_view bytes, Key& hash) {
    static const EVP_MD* const algorithm = EVP_MD_fetch(nullptr, "SHA256", nullptr);
    return EVP_Digest(bytes.data(), bytes.size(), hash.data(), nullptr, algorithm, nullptr) == 1;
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
    return isSameSecret(expected, hashed);
}

bool isSameSecret(std::string_view one, std::string_view other) {
    return one.size() == other.size() && sodium_memcmp(one.data(), other.data(), one.size()) == 0;
}

std::string keyedHash(std::string_view key, std::string_view bytes) {
    startSodium();
    crypto_auth_hmacsha256_state state{};
    Key hash{};
    crypto_auth_hmacsha256_init(&state, raw(key), key.size());
    crypto_auth_hmacsha256_update(&state, raw(bytes), bytes.size());
    crypto_auth_hmacsha256_final(&state, hash.data());
    return hexOf(hash);
}

std::string toHex(std::string_view bytes) {
    return hexOf(bytes);
}

std::string fromHex(std::string_view hex) {
    std::string bytes(hex.size() / 2, '\0');
    return sodium_hex2bin(raw(bytes.data()), bytes.size(), hex.data(), hex.size(), nullptr, nullptr,
                          nullptr) == 0
               ? bytes
               : "";
}

std::string toBase64(std::string_view bytes, Base64 alphabet) {
    std::string text(sodium_base64_encoded_len(bytes.size(), variantOf(alphabet)) - 1, '\0');
    sodium_bin2base64(text.data(), text.size() + 1, raw(bytes), bytes.size(), variantOf(alphabet));
    return text;
}

std::optional<std::string> fromBase64(std::string_view text, Base64 alphabet) {
    std::string bytes(text.size(), '\0');
    std::size_t size = 0;
    if (sodium_base642bin(raw(bytes.data()), bytes.size(), text.data(), text.size(), "\r\n", &size, nullptr,
                          variantOf(alphabet)) != 0) {
        return std::nullopt;
    }
    bytes.resize(size);
    return bytes;
}

std::string sha256(std::string_view bytes) {
    startSodium();
    std::array<unsigned char, crypto_hash_sha256_BYTES> hash{};
    // OpenSSL uses the processor's own instructions, but takes milliseconds to start.
    constexpr std::size_t worthStarting = std::size_t{256} << 10U;
    static std::atomic<std::size_t> hashed = 0;
    const bool isWorthIt = hashed > worthStarting || (hashed += bytes.size()) > worthStarting;
    if (!isWorthIt || !hashWithOpenSsl(bytes, hash)) {
        crypto_hash_sha256(hash.data(), raw(bytes), bytes.size());
    }
    return hexOf(hash);
}

Sha256::Sha256() : context_(EVP_MD_CTX_new(), EVP_MD_CTX_free) {
    checkHashing(context_ ? EVP_DigestInit(context_.get(), EVP_sha256()) : 0);
}

void Sha256::add(std::string_view bytes) {
    checkHashing(EVP_DigestUpdate(context_.get(), bytes.data(), bytes.size()));
}

std::string Sha256::finish() {
    Key hash{};
    checkHashing(EVP_DigestFinal(context_.get(), hash.data(), nullptr));
    return hexOf(hash);
}

std::string randomHex(std::size_t byteCount) {
    startSodium();
    std::vector<unsigned char> bytes(byteCount);
    randombytes_buf(bytes.data(), bytes.size());
    return hexOf(bytes);
}

bool isHex(std::string_view text, std::size_t digits) {
    // Counting has no branch that depends on a digit, and so is many times faster than searching.
    std::size_t count = 0;
    for (const char letter : text) {
        count += static_cast<std::size_t>(letter >= '0' && letter <= '9') +
                 static_cast<std::size_t>(letter >= 'a' && letter <= 'f');
    }
    return text.size() == digits && count == digits;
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
    return DeviceKey(newSeed());
}

std::string DeviceKey::newSeed() {
    return randomHex(crypto_sign_SEEDBYTES);
}

std::optional<DeviceKey> DeviceKey::fromSeed(std::string_view seedHex) {
    if (!isHash(seedHex)) {
        return std::nullopt;
    }
    return DeviceKey(seedHex);
}

Envelope envelopeFor(const std::set<std::string>& readers, std::string_view bytes) {
    startSodium();
    Key key{};
    crypto_secretbox_keygen(key.data());
    Envelope envelope;
    auto& content = envelope.content;
    content.resize(crypto_secretbox_NONCEBYTES + crypto_secretbox_MACBYTES + bytes.size());
    randombytes_buf(content.data(), crypto_secretbox_NONCEBYTES);
    crypto_secretbox_easy(raw(&content[crypto_secretbox_NONCEBYTES]), raw(bytes), bytes.size(),
                          raw(content.data()), key.data());
    for (const auto& reader : readers) {
        Key forEncrypting{};
        std::string box(crypto_box_SEALBYTES + key.size(), '\0');
        if (crypto_sign_ed25519_pk_to_curve25519(forEncrypting.data(), keyOf(reader).data()) == 0 &&
            crypto_box_seal(raw(box.data()), key.data(), key.size(), forEncrypting.data()) == 0) {
            envelope.keys[reader] = std::move(box);
        }
    }
    return envelope;
}

std::optional<std::string> DeviceKey::open(const Envelope& envelope) const {
    constexpr std::size_t overhead = crypto_secretbox_NONCEBYTES + crypto_secretbox_MACBYTES;
    const auto box = envelope.keys.find(publicKey_);
    const std::string_view content = envelope.content;
    Key key{};
    if (box == envelope.keys.end() || box->second.size() != crypto_box_SEALBYTES + key.size() ||
        content.size() < overhead) {
        return std::nullopt;
    }
    Key publicHalf{};
    Key secretHalf{};
    const auto secretBox = content.substr(crypto_secretbox_NONCEBYTES);
    std::string bytes(content.size() - overhead, '\0');
    const bool opens =
        crypto_sign_ed25519_pk_to_curve25519(publicHalf.data(), keyOf(publicKey_).data()) == 0 &&
        crypto_sign_ed25519_sk_to_curve25519(secretHalf.data(), secret_.data()) == 0 &&
        crypto_box_seal_open(key.data(), raw(box->second), box->second.size(), publicHalf.data(),
                             secretHalf.data()) == 0 &&
        crypto_secretbox_open_easy(raw(bytes.data()), raw(secretBox), secretBox.size(), raw(content),
                                   key.data()) == 0;
    return opens ? std::optional(std::move(bytes)) : std::nullopt;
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
