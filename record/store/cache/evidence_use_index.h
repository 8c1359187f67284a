#pragma once

#include "record/rules/link_record.h"
#include "record/store/sqlite.h"

namespace ferrule::record {

/// A piece of evidence that counts for more than one plug, port or link.
struct SharedEvidence {
    EvidenceUse::Kind kind = EvidenceUse::Kind::Picture;
    std::set<std::string> linkKeys; ///< Only one, if its uses are all within one link.
};

/// Finds evidence that was used for more than one plug, port or link. Part of the cache.
class EvidenceUseIndex {
public:
    explicit EvidenceUseIndex(Connection& sql) : sql_(sql) {}

    void clear();
    void removeJob(const JobId& job);
    void removeLink(const JobId& job, const std::string& linkKey);
    void addLink(const JobId& job, const LinkRecord& record);

    [[nodiscard]] std::vector<SharedEvidence> shared(const JobId& job);

private:
    Connection& sql_;
};

} // namespace ferrule::record
