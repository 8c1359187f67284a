#pragma once

#include "record/rules/signatures.h"
#include "record/store/sqlite.h"

namespace ferrule::record {

/// The seals that a link's state depends on: those that sign it at L5, and those of Ferrule 0.1. Part of the
/// cache.
class SignedIndex {
public:
    struct Changes {
        /// The links whose state may have changed, by key, each with the seals that it has now.
        std::map<std::string, std::vector<SignedSeal>> links;
        bool hasEarlierSeals = false; ///< The job has or had a signature by Ferrule 0.1.
    };

    explicit SignedIndex(Connection& sql) : sql_(sql) {}

    void clear();
    /// Replaces the job's seals with those of `signatures`.
    Changes replace(const JobId& job, const std::vector<Signature>& signatures);
    [[nodiscard]] std::vector<SignedSeal> sealsOn(const JobId& job, const std::string& link);

private:
    Connection& sql_;
};

} // namespace ferrule::record
