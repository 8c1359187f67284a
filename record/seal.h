#pragma once

#include "record/link_record.h"

namespace ferrule::record {

/// Adds to a hash of what a link is what its state makes of that, signatures apart: a held lot or a
/// revocation changes a link with no event of its own.
[[nodiscard]] std::string sealWith(const std::string& hash, const LinkState& state);

/// What a signature names. The cache keeps it only for links that have events, so that an import stays fast.
[[nodiscard]] std::string sealOf(const LinkRecord& record);

} // namespace ferrule::record
