#include "formats/table/cable_text.h"

#include "formats/table/cable_words.h"
#include "formats/table/cell_values.h"

namespace ferrule::formats {
namespace {

class CableTextReader {
public:
    CableText read(std::string_view cell) {
        for (const auto& word : cableWordsIn(cell)) {
            take(word);
            previous_ = word;
        }
        finish();
        return std::move(text_);
    }

private:
    using Kind = CableWord::Kind;

    void take(const CableWord& word) {
        switch (word.kind) {
        case Kind::Plug:
        case Kind::Family: takePlug(word); break;
        case Kind::Angled:
        case Kind::Flat: lastPlug().polish = word.kind == Kind::Angled ? Polish::Angled : Polish::Flat; break;
        case Kind::Male:
        case Kind::Female: lastPlug().pinned = word.kind == Kind::Male; break;
        case Kind::Duplex: text_.isDuplex = true; break;
        case Kind::Simplex: text_.isDuplex = text_.isDuplex.value_or(false); break;
        case Kind::Sx: takeSx(); break;
        case Kind::SingleMode:
        case Kind::Multimode:
            modes_.push_back(word.kind == Kind::SingleMode ? FiberMode::Single : FiberMode::Multi);
            text_.namesFiber = true;
            break;
        case Kind::Fiber: text_.namesFiber = true; break;
        case Kind::FiberCount: text_.fibers = text_.fibers.value_or(word.number); break;
        case Kind::Base: text_.fibers = word.number > 0 ? word.number : text_.fibers; break;
        case Kind::Legs: text_.hasLegs = true; break;
        case Kind::Optic: text_.namesOptic = true; break;
        case Kind::FormFactor: text_.namesFormFactor = true; break;
        case Kind::Number:
        case Kind::Unknown:
            text_.hasUnknownWords = true;
            text_.hasIdentifier |=
                word.text.size() == 1 || word.text.find_first_of("0123456789") != std::string::npos;
            break;
        case Kind::Times:
        case Kind::Speed:
        case Kind::Not:
        case Kind::Filler: break;
        }
    }

    /// A polish or pins that come before any plug are kept for the first one.
    NamedPlug& lastPlug() { return text_.plugs.empty() ? beforeAnyPlug_ : text_.plugs.back(); }

    void takeSx() {
        // In "1000BASE-SX" and "SFP-SX" it names the optic.
        if (isOneOf(previous_.kind, {Kind::Base, Kind::Speed, Kind::FormFactor, Kind::Unknown})) {
            text_.namesOptic = true;
        } else {
            text_.isDuplex = text_.isDuplex.value_or(false);
        }
    }

    void takePlug(const CableWord& word) {
        if (!hasEndface(word.connector)) {
            if (previous_.kind != Kind::Not) {
                text_.noEndface = moreTelling(text_.noEndface, word.connector);
            }
            return;
        }
        auto plug = text_.plugs.empty() ? beforeAnyPlug_ : NamedPlug{};
        plug.family = familyOf(word.connector);
        if (word.kind == Kind::Plug) {
            plug.connector = word.connector;
        }
        // An ST is stored as an LC, but people do not call a duplex plug "ST".
        plug.mayBeDuplex = !word.connector->duplex.empty() && word.text == squeezed(word.connector->name);
        text_.plugs.push_back(plug);
        if (text_.plugs.size() == 1 && previous_.kind == Kind::Times) {
            timesOfFirst_ = previous_.number;
        }
    }

    void finish() {
        auto& plugs = text_.plugs;
        if (!modes_.empty() && std::ranges::count(modes_, modes_.front()) == std::ssize(modes_)) {
            text_.mode = modes_.front();
        }
        if (plugs.empty()) {
            text_.polish = beforeAnyPlug_.polish;
        }
        if (text_.fibers == 2 || (timesOfFirst_ == 2 && !plugs.empty() && plugs.front().mayBeDuplex)) {
            text_.isDuplex = text_.isDuplex.value_or(true);
        } else if (text_.fibers == 1) {
            text_.isDuplex = text_.isDuplex.value_or(false);
        }
        text_.hasSeveralPlugs = timesOfFirst_ > 1 && plugs.size() == 1 && !plugs.front().family.empty();
        for (auto& plug : plugs) {
            completeFromOthers(plug);
            if (text_.isDuplex) {
                plug.settleDuplex(*text_.isDuplex);
            }
            if (text_.fibers) {
                plug.settleSize(*text_.fibers);
            }
        }
    }

    /// In "MPO/MTP-12 APC" and "LC-LC duplex", what is said of one plug holds for the other.
    void completeFromOthers(NamedPlug& plug) const {
        for (const auto& other : text_.plugs) {
            if (!plug.isSameKind(other)) {
                continue;
            }
            plug.connector = plug.connector ? plug.connector : other.connector;
            plug.polish = plug.polish ? plug.polish : other.polish;
            plug.pinned = plug.pinned ? plug.pinned : other.pinned;
            if (other.connector && isDuplex(*other.connector)) {
                plug.settleDuplex(true);
            }
        }
    }

    CableText text_;
    CableWord previous_{Kind::Filler};
    NamedPlug beforeAnyPlug_;
    std::vector<FiberMode> modes_;
    int timesOfFirst_ = 1;
};

} // namespace

Connector duplexFormOf(Connector connector) {
    return named<Connector>(connector->duplex).value_or(connector);
}

void NamedPlug::settleDuplex(bool isDuplex) {
    if (connector && isDuplex) {
        connector = duplexFormOf(*connector);
    }
    mayBeDuplex = false;
}

void NamedPlug::settleSize(int fibers) {
    for (const auto& entry : connectorCatalog) {
        const Connector candidate(entry);
        const bool hasSameFerrule = !connector || (*connector)->layout == entry.layout;
        const bool isNoLarger = !connector || entry.emptyMiddleHoles >= (*connector)->emptyMiddleHoles;
        if (!family.empty() && familyOf(candidate) == family && hasSameFerrule && isNoLarger &&
            std::ssize(fibersOf(candidate)) == fibers) {
            connector = candidate;
            return;
        }
    }
}

bool NamedPlug::isSameKind(const NamedPlug& other) const {
    if (!family.empty() || !other.family.empty()) {
        return family == other.family;
    }
    return connector && other.connector && duplexFormOf(*connector) == duplexFormOf(*other.connector);
}

bool CableText::isConnector() const {
    if (hasSeveralPlugs) {
        return false;
    }
    if (namesFormFactor || (noEndface && plugs.empty())) {
        return true;
    }
    return !hasUnknownWords && (!plugs.empty() || isDuplex.has_value());
}

CableText readCableText(std::string_view text) {
    return CableTextReader().read(text);
}

std::optional<Connector> usualSizeOf(const std::string& family) {
    const auto bareName = " " + squeezed(family) + " ";
    for (const auto& entry : connectorCatalog) {
        if (!family.empty() && mentions(" " + std::string(entry.spellings) + " ", {bareName})) {
            return Connector(entry);
        }
    }
    return std::nullopt;
}

std::optional<Connector> moreTelling(std::optional<Connector> one, std::optional<Connector> other) {
    return !one || (other && one == Connector("copper")) ? other : one;
}

} // namespace ferrule::formats
