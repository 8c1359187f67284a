#include "record/model/port_names.h"

#include "core/text.h"

#include <algorithm>

namespace ferrule::record {
namespace {

constexpr const char* portDigits = "0123456789";

/// "ETH" and "2-1" of "Eth 2/1".
std::pair<std::string, std::string> wordAndNumbersOf(const std::string& port) {
    const auto label = portLabel(port);
    const auto firstDigit = std::min(label.find_first_of(portDigits), label.size());
    auto word = label.substr(0, firstDigit);
    std::erase(word, '-');
    return {word, label.substr(firstDigit)};
}

} // namespace

std::string hostNameIn(const std::string& device) {
    const auto semicolon = device.find(';');
    const auto start = semicolon == std::string::npos ? 0 : semicolon + 1;
    return device.substr(start, device.find_first_of(":. (", start) - start);
}

bool isSamePort(const std::string& one, const std::string& other) {
    auto [shorter, numbers] = wordAndNumbersOf(one);
    auto [longer, otherNumbers] = wordAndNumbersOf(other);
    if (numbers != otherNumbers) {
        return false;
    }
    if (shorter.size() > longer.size()) {
        std::swap(shorter, longer);
    }
    if (shorter == longer || numbers.empty()) {
        return shorter == longer;
    }
    // These words say only "port". Others, such as "mgmt", tell one port 1 from another.
    constexpr std::array plainWords{"P", "PORT", "ET", "ETH", "ETHERNET", "IB", "SWP"};
    if (shorter.empty()) {
        return std::ranges::count(plainWords, longer) > 0;
    }
    return longer.starts_with(shorter) &&
           (shorter.size() > 1 || longer == "PORT" || longer.starts_with("ETH"));
}

bool isPlace(const std::string& device, const std::string& port, const Place& planned) {
    if (portLabel(planned) == portLabel(device + " " + port)) {
        return true;
    }
    const auto name = portLabel(planned.device);
    const bool isDevice = name == portLabel(device) || name == portLabel(hostNameIn(device));
    return isDevice && (planned.port.empty() || isSamePort(port, planned.slotAndPort()));
}

bool isNamedLikeAPanel(const std::string& device) {
    const auto name = " " + lowerCase(device);
    return std::ranges::any_of(std::array{"panel", "odf", "cassette", " pp", "-pp", "_pp", ".pp"},
                               [&](const char* word) { return name.find(word) != std::string::npos; });
}

bool isSurelyAPanel(const std::string& device) {
    auto words = "-" + portLabel(device) + "-";
    std::ranges::replace_if(
        words, [](char it) { return it >= '0' && it <= '9'; }, '-');
    return std::ranges::any_of(std::array{"-PP-", "-PANEL-", "-PATCHPANEL-", "-ODF-", "-CASSETTE-"},
                               [&](const char* word) { return words.find(word) != std::string::npos; });
}

std::optional<PortOfCage> portOfCage(const Place& place) {
    const auto label = portLabel(place.slotAndPort());
    constexpr std::size_t shortest = 3;
    if (label.size() < shortest) {
        return std::nullopt;
    }
    const char last = label.back();
    const char mark = label[label.size() - 2];
    const auto cage = label.substr(0, label.size() - 2);
    if (mark == '-' && last >= 'A' && last <= 'D') {
        return PortOfCage{cage, last - 'A', true};
    }
    if (std::isdigit(static_cast<unsigned char>(last)) == 0 ||
        std::isdigit(static_cast<unsigned char>(cage.back())) == 0) {
        return std::nullopt;
    }
    const int number = last - '0';
    if (mark == 'S') {
        return PortOfCage{cage, number, true};
    }
    if (number > 0 && (mark == 'P' || mark == '-')) {
        return PortOfCage{cage, number - 1, mark == 'P'};
    }
    return std::nullopt;
}

std::string moduleCageOf(const Place& place) {
    auto label = portLabel(place.slotAndPort());
    const auto port = portOfCage(place);
    if (!port || !port->isSure) {
        return label;
    }
    constexpr std::array cardWords{"NIC", "HCA", "DPU", "CARD", "SLOT", "PCI", "OCP", "MLX", "CX", "BF"};
    const auto isInName = [&](const char* word) { return port->cage.find(word) != std::string::npos; };
    const bool isPortOfCard = label[port->cage.size()] == 'P' && std::ranges::any_of(cardWords, isInName);
    return isPortOfCard ? label : port->cage;
}

} // namespace ferrule::record
