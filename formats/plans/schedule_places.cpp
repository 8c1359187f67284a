#include "formats/plans/schedule_places.h"

#include "core/text.h"
#include "formats/table/letters.h"

namespace ferrule::formats {
namespace {

using PlacePart = PlacePattern::Part;

std::optional<PlacePart> placePartNamed(const std::string& word) {
    static const std::map<std::string, PlacePart> parts{
        {"loc", PlacePart::Hall},      {"location", PlacePart::Hall},     {"hall", PlacePart::Hall},
        {"dh", PlacePart::Hall},       {"room", PlacePart::Hall},         {"row", PlacePart::Aisle},
        {"aisle", PlacePart::Aisle},   {"cab", PlacePart::Cabinet},       {"cabinet", PlacePart::Cabinet},
        {"rack", PlacePart::Cabinet},  {"ru", PlacePart::RackUnit},       {"u", PlacePart::RackUnit},
        {"unit", PlacePart::RackUnit}, {"elevation", PlacePart::RackUnit}};
    const auto found = parts.find(word);
    return found == parts.end() ? std::nullopt : std::optional(found->second);
}

std::vector<PlacePart> placePartsIn(std::string_view header) {
    std::vector<PlacePart> parts;
    for (const auto& word : plainWordsIn(header)) {
        const auto part = placePartNamed(word);
        if (part && std::ranges::count(parts, *part) == 0) {
            parts.push_back(*part);
        }
    }
    return parts;
}

std::vector<std::string> piecesOfPlace(const std::string& cell, char separator) {
    std::vector<std::string> pieces;
    for (std::size_t start = 0; start <= cell.size();) {
        const auto end = std::min(cell.find(separator, start), cell.size());
        pieces.push_back(trimmed(std::string_view(cell).substr(start, end - start)));
        start = end + 1;
    }
    return pieces;
}

} // namespace

std::vector<std::string> plainWordsIn(std::string_view text) {
    std::vector<std::string> words;
    bool isInWord = false;
    for (const char letter : lowerCase(text)) {
        const bool belongs = isLower(letter) || isDigit(letter);
        if (belongs && !isInWord) {
            words.emplace_back();
        }
        if (belongs) {
            words.back() += letter;
        }
        isInWord = belongs;
    }
    return words;
}

bool looksLikeRackUnit(const std::string& cell) {
    const auto words = plainWordsIn(cell);
    const auto text = squeezed(cell);
    if (text.starts_with("u") || text.starts_with("ru")) {
        return text.find_first_of("0123456789") == text.find('u') + 1;
    }
    // A bare number may be followed by "U", or by more, as in "40-41" and "40 rear".
    return !words.empty() && words.front().find_first_not_of("0123456789u") == std::string::npos &&
           words.front().size() <= (words.front().ends_with('u') ? 3 : 2);
}

bool looksLikeHall(const std::string& cell) {
    const auto text = squeezed(cell);
    const bool isDataHall = text.starts_with("dh") && text.size() <= 4;
    return isDataHall || mentions(text, {"hall", "room", "floor", "suite", "cage", "building"});
}

bool looksLikeCabinet(const std::string& cell) {
    const auto text = squeezed(cell);
    const bool isCode =
        cell.find(' ') == std::string::npos && cell.find_first_of("0123456789") != std::string::npos;
    return isCode || text.starts_with("rack") || text.starts_with("cab");
}

PlacePattern::PlacePattern(const std::string& header) {
    // In "Location (Rack/U)" the brackets have the parts.
    const auto bracket = header.find_first_of("([");
    parts_ = placePartsIn(bracket == std::string::npos ? "" : header.substr(bracket));
    if (parts_.size() < 2) {
        parts_ = placePartsIn(header);
    }
    isNamedByHeader_ = parts_.size() >= 2;
    separators_ = ":/|\\.";
    if (!isNamedByHeader_) {
        parts_ = {Part::Hall, Part::Cabinet, Part::RackUnit};
    } else if (parts_.size() > 2 || !squeezed(header).ends_with("unit")) {
        // These are also found inside names, so they count only if the header says that there are parts.
        separators_ += "-_ ";
    }
    for (const auto& word : plainWordsIn(header)) {
        otherWords_ += placePartNamed(word) ? "" : word;
    }
}

std::optional<ScheduleEnd> PlacePattern::read(const std::string& cell) const {
    const auto separator =
        std::ranges::find_if(separators_, [&](char it) { return cell.find(it) != std::string::npos; });
    if (separator == separators_.end()) {
        return std::nullopt;
    }
    const auto pieces = piecesOfPlace(cell, *separator);
    const bool hasCabinet = std::ranges::count(parts_, Part::Cabinet) > 0;
    if (pieces.size() < parts_.size() || (pieces.size() > parts_.size() && !hasCabinet)) {
        return std::nullopt;
    }
    ScheduleEnd place;
    std::string aisle;
    auto piece = pieces.begin();
    for (const auto part : parts_) {
        if (part == Part::Hall) {
            place.hall = *piece++;
        } else if (part == Part::Aisle) {
            aisle = *piece++;
        } else if (part == Part::RackUnit) {
            place.rackUnit = *piece++;
        } else {
            // The cabinet takes any extra pieces, as its name is the likeliest to hold the separator.
            const auto end = piece + 1 + (std::ssize(pieces) - std::ssize(parts_));
            place.cabinet = joined({piece, end}, std::string(1, *separator));
            piece = end;
        }
    }
    place.cabinet = joined({aisle, place.cabinet}, "-");
    return place;
}

} // namespace ferrule::formats
