#pragma once

#include "record/store/evidence.h"
#include "server/site.h"

#include <stop_token>

/// What `backup`, `restore` and `move` have in common. Functions throw Failure.
namespace ferrule::server {

struct Copied {
    std::int64_t events = 0;
    std::int64_t files = 0;
    /// The events and files that are damaged or missing. Devices that have them send them again.
    std::vector<std::string> problems;
};

/// Where a copy differs from what the record lists. Both lists are sorted.
struct EvidenceCopy {
    std::vector<std::string> lost; ///< The files that the record lists as present, and that neither side has.
    std::vector<std::string> found; ///< Those that it lists as absent, and that the copy now has.
};

/// Copies the files that the record in `database` names, and counts its events. Each file is checked against
/// its hash: in `to` if it is there already, and otherwise as it is read.
EvidenceCopy copyEvidence(const std::filesystem::path& database, const record::Evidence& from,
                          const record::Evidence& to, Copied& copied, const std::stop_token& stop = {});

/// Copies the server's key and certificate.
void copySecrets(const std::filesystem::path& from, const std::filesystem::path& to);

/// Notes which files a finished backup has, as devices may then free them. `database` holds the record that
/// `copy` was made for.
void noteBackedUp(Registry& registry, const std::filesystem::path& database, const EvidenceCopy& copy);

/// The registry's entries of these kinds, by kind and key.
[[nodiscard]] Json entriesOf(Registry& registry, const std::vector<const char*>& kinds);

/// What a new site is filled from.
struct Source {
    std::filesystem::path folder; ///< Holds the key, the certificate and a record.db that nobody writes.
    record::Evidence evidence;
    std::function<Json()> entries; ///< Called last. Returns the registry's entries by kind and key.
    bool isBackup = false;
};

/// Refuses a location that is in use, and marks it so that no server starts there before `fill` has finished.
void beginFilling(const Location& location);
/// Can be run again if it was cut short.
Copied fill(const Location& location, const Source& source);

} // namespace ferrule::server
