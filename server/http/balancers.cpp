#include "server/http/balancers.h"

#include "core/say.h"
#include "platform/sockets.h"
#include "sync/pieces.h"
#include "workflow/actions/settings.h"

#include <algorithm>

namespace ferrule::server {
namespace {

using Deadline = std::chrono::steady_clock::time_point;

constexpr std::string_view startOfVersion2{"\r\n\r\n\0\r\nQUIT\n", 12};

// Both readers return none for a malformed header, and no address for the balancer's own connection, such as
// a health check.

/// "PROXY TCP4 CLIENT SERVER CLIENT-PORT SERVER-PORT\r\n", of which `line` is the start.
std::optional<std::string> readVersion1(int socket, std::string line, Deadline deadline) {
    constexpr std::size_t longest = 107;
    while (!line.ends_with("\r\n")) {
        const auto byte = line.size() < longest ? receiveExactly(socket, 1, deadline) : std::nullopt;
        if (!byte) {
            return std::nullopt;
        }
        line += *byte;
    }
    if (line.starts_with("PROXY UNKNOWN")) {
        return "";
    }
    const auto words = workflow::splitAt(line, ' ');
    return words.size() == 6 && Network::parse(words[2]) ? std::optional(words[2]) : std::nullopt;
}

/// After its start come the command, the address family, two bytes for the length of the rest, and the rest,
/// which begins with the client's address.
std::optional<std::string> readVersion2(int socket, Deadline deadline) {
    constexpr char ownConnection = 0x20;
    constexpr char passedOn = 0x21;
    constexpr char tcpOverVersion4 = 0x11;
    constexpr char tcpOverVersion6 = 0x21;
    const auto head = receiveExactly(socket, 4, deadline);
    if (!head || (head->at(0) != ownConnection && head->at(0) != passedOn)) {
        return std::nullopt;
    }
    const auto rest = receiveExactly(socket, sync::numberIn(head->substr(2)), deadline);
    if (!rest) {
        return std::nullopt;
    }
    const char family = head->at(1);
    if (head->at(0) == ownConnection || (family != tcpOverVersion4 && family != tcpOverVersion6)) {
        return "";
    }
    const std::size_t size = family == tcpOverVersion4 ? 4 : 16;
    return rest->size() < size ? std::nullopt : std::optional(addressOfBytes(rest->substr(0, size)));
}

} // namespace

Balancers::Balancers(const std::vector<std::string>& texts) {
    for (const auto& text : texts) {
        const auto network = Network::parse(text);
        if (!network) {
            throw Failure(say(
                "--balancer takes an address or a range, such as 10.0.0.2 or 10.0.0.0/24, not '{}'", text));
        }
        networks_.push_back(*network);
    }
}

Result<std::string> Balancers::clientOf(int socket) const {
    const auto peer = peerAddressOf(socket);
    if (std::ranges::none_of(networks_, [&](const Network& it) { return it.contains(peer); })) {
        return peer;
    }
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(5);
    const auto start = receiveExactly(socket, startOfVersion2.size(), deadline);
    if (!start) { // A health check may connect and send nothing. The error is empty, so that it is not
                  // logged.
        return Error{};
    }
    std::optional<std::string> client;
    if (*start == startOfVersion2) {
        client = readVersion2(socket, deadline);
    } else if (start->starts_with("PROXY ")) {
        client = readVersion1(socket, *start, deadline);
    }
    if (!client) {
        return Error{say("{} is a balancer, but did not name its client. Turn on its PROXY protocol", peer)};
    }
    return client->empty() ? peer : *client;
}

} // namespace ferrule::server
