#pragma once

#include "formats/plans/schedule.h"
#include "formats/table/cable_text.h"

#include <unordered_map>

/// What kind of cable a schedule's row is about: its plugs and its fiber.
namespace ferrule::formats {

/// The cells of a row that describe its cable. They point into the row.
struct CableCells {
    struct End {
        std::string_view connector; ///< The side's own cell, or else the whole cable's.
        bool hasOwnConnector = false;
        std::string_view module;
        std::string_view portType;
    };

    std::array<End, 2> ends;
    std::string_view type;
    std::string_view fiber;
    std::string_view fiberCount;
    std::string_view polarity;
};

struct CableKind {
    std::array<ConnectorCell, 2> plugs;
    std::string fiber;
    std::optional<FiberMode> mode;
    std::string type; ///< Empty if `fiber` has the same text.
    bool hasLegs = false;
    std::vector<std::string> remarks; ///< They hold for every row of this kind.
    std::string unknownConnector;     ///< If it is not empty, the other fields say nothing.
    std::size_t sideOfUnknown = 0;
};

/// Works each kind out only once, because thousands of rows have the same cells.
class CableKinds {
public:
    explicit CableKinds(const RowChoices& choices) : choices_(choices) {}

    const CableKind& of(const CableCells& cells);

private:
    CableKind workOut(const CableCells& cells);
    const CableText& textOf(std::string_view cell);

    const RowChoices& choices_;
    std::unordered_map<std::string, CableKind> kinds_;
    std::unordered_map<std::string, CableText> texts_;
    std::string key_; ///< A member, so that its memory is used again for each row.
};

} // namespace ferrule::formats
