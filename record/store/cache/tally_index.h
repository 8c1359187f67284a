#pragma once

#include "record/model/tally.h"
#include "record/rules/link_record.h"
#include "record/store/sqlite.h"

namespace ferrule::record {

/// `each` is 1 to count a link's plugs in, and -1 to count them out.
void countPlugs(const LinkRecord& record, int each, Tally& tally);

/// The part of `countPlugs` that a signature can change.
void countLevel(const Link& link, int level, int each, Tally& tally);

/// Running counts for maps and plots. Part of the cache.
class TallyIndex {
public:
    explicit TallyIndex(Connection& sql) : sql_(sql) {}

    void clear();
    void add(const JobId& job, const Tally& change);
    [[nodiscard]] Tally of(const JobId& job, TallyBy by);

private:
    Connection& sql_;
};

} // namespace ferrule::record
