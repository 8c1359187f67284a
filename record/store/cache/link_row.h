#pragma once

#include "record/rules/link_record.h"
#include "record/store/sqlite.h"

namespace ferrule::record {

/// The part of a link's state that signing needs. It has columns of its own, as signing a site would take
/// seconds longer if every link's whole state had to be unpacked. The fields are those of `LinkState`.
struct LinkBrief {
    std::optional<int> level;
    bool isSigned = false;
    bool isFlawless = false;
    std::string seal;
    std::string eventsHash;
};

/// One link as `cached_links` holds it. Methods throw Failure if the row is damaged.
class LinkRow {
public:
    /// The columns that a query must start with.
    static constexpr const char* columns = "level, signed, flawless, seal, events_hash, planned_link, state";

    explicit LinkRow(const Rows& row);

    [[nodiscard]] const LinkBrief& brief() const { return brief_; }
    [[nodiscard]] Link link() const;
    [[nodiscard]] LinkRecord record() const;

private:
    LinkBrief brief_;
    std::string link_;
    std::string state_;
};

} // namespace ferrule::record
