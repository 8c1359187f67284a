#include "sync/protocol.h"

#include "core/say.h"
#include "core/text.h"

#include <charconv>

namespace ferrule::sync {
namespace {

constexpr std::string_view scheme = "https://";
constexpr std::size_t halfHash = 32;

} // namespace

Result<Address> Address::parse(const std::string& url) {
    const Error malformed{say("'{}' is no address like https://host:8443", url)};
    if (!lowerCase(url).starts_with(scheme) || url.size() > longestName) {
        return malformed;
    }
    Address address{url.substr(scheme.size(), url.find_last_not_of('/') + 1 - scheme.size())};
    auto& host = address.host;
    if (const auto colon = host.rfind(':'); colon != std::string::npos && !host.ends_with(']')) {
        const auto read = std::from_chars(&host[colon + 1], host.data() + host.size(), address.port);
        if (read.ec != std::errc{} || *read.ptr != '\0' || address.port < 1 || address.port > 65535) {
            return malformed;
        }
        host.resize(colon);
    }
    const bool isIpv6 = host.starts_with('[') && host.ends_with(']');
    host = lowerCase(isIpv6 ? host.substr(1, host.size() - 2) : host);
    const auto* letters = isIpv6 ? "0123456789abcdef:." : "0123456789abcdefghijklmnopqrstuvwxyz-._";
    return host.empty() || host.find_first_not_of(letters) != std::string::npos ? malformed
                                                                                : Result<Address>(address);
}

std::string Address::url() const {
    return fmt::format("{}{}:{}", scheme, host.find(':') == std::string::npos ? host : "[" + host + "]",
                       port);
}

Result<Invitation> Invitation::parse(const std::string& text) {
    const auto whole = trimmed(text);
    const auto mark = whole.find("/#");
    const auto bytes = mark == std::string::npos
                           ? std::nullopt
                           : record::fromBase64(whole.substr(mark + 2), record::Base64::ForUrls);
    const auto hex = record::toHex(bytes.value_or(""));
    const auto address = Address::parse(whole.substr(0, mark));
    if (!address || hex.size() != 4 * halfHash) {
        return Error{say("that is not a whole invitation; 'ferrule-server invite' makes one")};
    }
    return Invitation{address->url(), hex.substr(0, halfHash), hex.substr(halfHash, halfHash),
                      hex.substr(2 * halfHash)};
}

std::string Invitation::text() const {
    return url + "/#" +
           record::toBase64(record::fromHex(secret + certificate.substr(0, halfHash) + server),
                            record::Base64::ForUrls);
}

std::string claimOf(const std::string& secretHash, const std::string& device) {
    return record::keyedHash(secretHash, device);
}

std::string vouchingText(const std::string& nonce, const std::string& certificate) {
    return "ferrule server\n" + nonce + "\n" + certificate;
}

std::string signInText(const std::string& server, const std::string& challenge) {
    return "ferrule device\n" + server + "\n" + challenge;
}

std::string ticketText(const std::string& terms) {
    return "ferrule ticket\n" + terms;
}

std::string bundleText(const std::string& hash) {
    return "ferrule bundle\n" + hash;
}

} // namespace ferrule::sync
