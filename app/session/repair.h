#pragma once

#include "core/json.h"
#include "sync/client.h"
#include "workflow/present/lost_work_words.h"

namespace ferrule::app {

struct RepairReport {
    std::int64_t kept = 0;     ///< The events that the store holds now.
    std::int64_t regained = 0; ///< How many of `kept` came from the server or a bundle.
    /// The folder in which the damaged files were kept. Empty if the database was sound.
    std::filesystem::path damagedFiles;
    std::vector<workflow::LostItem> lost;
    std::vector<std::string> remarks; ///< What else was done, and what the user has to do next.
};

/// Whether the folder's record cannot be worked on until it is repaired. It changes nothing.
[[nodiscard]] bool needsRepair(const std::filesystem::path& folder);

/// Rescues all that is whole, gets back what the server or these bundles have, and records what is gone. Each
/// of `bundles` is a file or a folder of them. On a sound store it only makes the cache again. Throws
/// Failure.
RepairReport repair(const std::filesystem::path& folder, const std::vector<std::filesystem::path>& bundles,
                    const sync::Watcher& watcher = {});

/// Rebuilds the cache, which mends damage that is confined to it. A store that has lost work stays marked as
/// damaged.
void rebuildCacheIn(const std::filesystem::path& folder);

/// "Entries kept: 412. Nothing was lost."
[[nodiscard]] std::string describe(const RepairReport& report);
[[nodiscard]] Json repairJson(const RepairReport& report);

} // namespace ferrule::app
