#pragma once

#include "record/rules/link_record.h"

namespace ferrule::record {

/// A hall, one of its cabinets, or one device. An empty field does not narrow the area.
struct Area {
    std::string hall;
    std::string cabinet;
    std::string device;
    bool operator==(const Area&) const = default;

    /// Always false for an area whose fields are all empty.
    [[nodiscard]] bool contains(const Place& place) const;
};

/// One end, for lists.
struct EndSummary {
    CableKey cableKey;
    std::string label;
    std::string end;
    Place place;
    Status plug = Status::Todo;
    Status port = Status::Todo;
    Side side = Side::Plug; ///< The face that `concern` and `owner` are about.
    Concern concern = Concern::None;
    std::optional<std::string> owner;
    std::string skipped;
    int level = 0;         ///< The link's level, or 0 for none.
    bool isCounted = true; ///< False if its cable is not in the plan, or is another crew's work.
    std::string linkKey;
};

/// Selects ends. An empty field matches every end. Only `words` finds ends that are not counted.
struct EndFilter {
    /// Each word must occur in the cable's label, details or serials, or in the end's place.
    std::string words;
    Area area;
    std::optional<Status> plug;
    std::optional<int> level;
    std::optional<Detail> detail;
};

/// Counts of the planned plugs in an area.
struct Progress {
    Area area;
    std::map<Status, std::int64_t> ends;
    std::int64_t inspected = 0;
    std::int64_t passedFirstTime = 0;
    std::int64_t timed = 0; ///< How many plugs `seconds` is summed over.
    std::int64_t seconds = 0;

    [[nodiscard]] std::int64_t plugs() const;
    [[nodiscard]] std::int64_t done() const { return ends.at(Status::Passed) + ends.at(Status::Mated); }
};

/// Counts of the planned plugs whose cables share a detail, such as one bundle.
struct DetailProgress {
    Detail detail;
    std::int64_t plugs = 0;
    std::int64_t done = 0;
};

/// A job's halls, a hall's cabinets, or a cabinet's devices.
enum class ProgressBy { Hall, Cabinet, Device };

/// A job's totals. Work on labels outside the plan adds to `unplanned`, not to `links`, `cables` or `ends`.
struct Totals {
    std::int64_t links = 0;
    std::int64_t cables = 0;
    std::int64_t unplanned = 0;
    std::int64_t events = 0;
    std::int64_t unsent = 0;
    std::map<Status, std::int64_t> ends;
    std::int64_t withheld = 0; ///< Further events, of which only the header is here.
};

} // namespace ferrule::record
