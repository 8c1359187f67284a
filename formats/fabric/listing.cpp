#include "formats/fabric/listing.h"

#include "core/say.h"
#include "core/text.h"
#include "formats/instruments/tool_output.h"
#include "formats/table/letters.h"

#include <algorithm>

namespace ferrule::formats {
namespace {

/// Undoes what a terminal, a mail program or a word processor does to a tool's output.
std::string asPrinted(std::string_view utf8) {
    constexpr std::array<std::pair<std::string_view, char>, 7> typeset{
        {{"\u00A0", ' '}, {"‘", '\''}, {"’", '\''}, {"“", '"'}, {"”", '"'}, {"–", '-'}, {"−", '-'}}};
    auto text = withoutColors(utf8);
    // In JSON, a typeset quote is part of a string.
    if (isAscii(text) || mentions(text, {"\":"})) {
        return text;
    }
    std::string plain;
    for (std::string_view rest = text; !rest.empty();) {
        const auto* sign =
            std::ranges::find_if(typeset, [&](const auto& it) { return rest.starts_with(it.first); });
        plain += sign == typeset.end() ? rest.front() : sign->second;
        rest.remove_prefix(sign == typeset.end() ? 1 : sign->first.size());
    }
    return plain;
}

} // namespace

bool Listing::canHold(std::string_view utf8) {
    constexpr std::ptrdiff_t mostLines = 5'000'000;
    return std::ranges::count(utf8, '\n') <= mostLines && std::ranges::count(utf8, '\r') <= mostLines;
}

Listing::Listing(std::string_view utf8) : text_(asPrinted(utf8)) {
    std::string_view text = text_;
    for (int number = 1; !text.empty(); ++number) {
        const auto end = std::ranges::find_if(text, [](char it) { return it == '\r' || it == '\n'; });
        const auto line = text.substr(0, end - text.begin());
        text.remove_prefix(line.size());
        skipLineEnding(text);
        if (const auto last = line.find_last_not_of(" \t"); last != std::string_view::npos) {
            lines_.push_back({line.substr(0, last + 1), number});
        }
    }
}

std::string_view Listing::line(std::size_t ahead) const {
    return at_ + ahead < lines_.size() ? lines_[at_ + ahead].text : std::string_view();
}

int Listing::lineNumber() const {
    return isAtEnd() ? 0 : lines_[at_].number;
}

std::string_view Listing::rest() const {
    return isAtEnd() ? std::string_view() : std::string_view(text_).substr(line().data() - text_.data());
}

void Listing::skipPast(std::string_view piece) {
    while (!isAtEnd() && line().data() < piece.data() + piece.size()) {
        skip();
    }
}

PortReport& Listing::add(const std::string& tool, const std::string& port) {
    if (std::ssize(ports) >= mostRows) {
        throw Failure(say("more than the limit of {} readings", mostRows));
    }
    auto& added = ports.emplace_back(
        PortReport{.tool = tool, .row = lineNumber(), .device = device, .port = port, .taken = time});
    latest_[{tool, device, port}] = &added;
    return added;
}

PortReport* Listing::latest(const std::string& tool, const std::string& port) {
    const auto found = latest_.find({tool, device, port});
    return found != latest_.end() && found->second->taken == time ? found->second : nullptr;
}

void Listing::addNeighbor(const std::string& tool, const std::string& port, const PortReport& heard) {
    auto* report = latest(tool, port);
    // A NIC's firmware speaks LLDP beside its host, and gives no name.
    if (report != nullptr && heard.neighborDevice.empty()) {
        return;
    }
    if (report == nullptr) {
        report = &add(tool, port);
    }
    const bool isSamePort =
        report->neighborPort == heard.neighborPort || report->neighborPortAlias == heard.neighborPort;
    const bool hasOther =
        !report->neighborDevice.empty() && (report->neighborDevice != heard.neighborDevice || !isSamePort);
    if (hasOther || !report->unread.empty()) {
        addUnread(report->unread, say("several neighbors on one port"));
        report->neighborDevice.clear();
        report->neighborPort.clear();
        return;
    }
    report->neighborDevice = heard.neighborDevice;
    report->neighborPort = heard.neighborPort;
    report->neighborPortAlias = heard.neighborPortAlias;
    // Linux gives a port's MAC address as its ID, and its name as its description.
    if (isMacAddress(heard.neighborPort) && !heard.neighborPortAlias.empty()) {
        std::swap(report->neighborPort, report->neighborPortAlias);
    }
}

void Listing::complain(const std::string& message) {
    constexpr std::size_t most = 100;
    if (problems.size() < most) {
        problems.push_back({lineNumber(), message});
    }
}

std::vector<std::string_view> tokensOf(std::string_view line) {
    std::vector<std::string_view> tokens;
    for (auto start = indentOf(line); start < line.size() && tokens.size() < mostColumns;) {
        tokens.push_back(line.substr(start, line.find_first_of(" \t", start) - start));
        start += tokens.back().size();
        start += indentOf(line.substr(start));
    }
    return tokens;
}

std::size_t indentOf(std::string_view line) {
    return std::min(line.find_first_not_of(" \t"), line.size());
}

std::pair<std::string, std::string> nameAndValueOf(std::string_view line) {
    const auto colon = line.find(':');
    if (colon == std::string_view::npos) {
        return {trimmed(line), {}};
    }
    return {trimmed(line.substr(0, colon)), trimmed(line.substr(colon + 1))};
}

bool isMacAddress(std::string_view text) {
    constexpr std::size_t digitsOfMac = 12;
    const auto digits = squeezed(text);
    return digits.size() == digitsOfMac && text.size() > digitsOfMac &&
           digits.find_first_not_of("0123456789abcdef") == std::string::npos;
}

} // namespace ferrule::formats
