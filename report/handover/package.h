#pragma once

#include "record/repair/verify.h"
#include "report/handover/package_standing.h"
#include "workflow/actions/twin_jobs.h"
#include "workflow/queries/regrading.h"

#include <nlohmann/json_fwd.hpp>

/// The handover package. docs/reference/handover.md lists its files and says what its check proves. Functions
/// throw Failure.
namespace ferrule::report {

struct PackageRequest {
    std::filesystem::path out;
    record::Area area;
    bool allCertificates = false;
    std::vector<std::string> certificates; ///< Labels of the cables whose links get a certificate.
    bool returnSheet = false;
    /// Gets the number of links that are done. It may throw to cancel the writing.
    std::function<void(std::int64_t links)> onProgress;
    bool cabinetCertificates = false; ///< Adds one PDF for each cabinet, with its links' certificates.
};

struct WrittenPackage {
    std::int64_t links = 0;
    std::int64_t events = 0;
    std::size_t files = 0;
    std::size_t missingEvidence = 0;
    double secondsOnEvidence = 0;
    PackageStanding standing;
};

/// Writes the package into a new folder, which appears whole or not at all.
WrittenPackage writePackage(const workflow::OpenJob& open, const PackageRequest& request);
[[nodiscard]] std::string describe(const WrittenPackage& written, const std::string& folder);
[[nodiscard]] nlohmann::json packageJson(const WrittenPackage& written, const std::string& folder);

struct CheckedPackage {
    /// A problem's `what` is absent, corrupt, added, signature, event or table. Its `id` is a path or an
    /// event's ID.
    record::Verification verification;
    std::optional<record::Job> job;
    std::string status;
    bool isDraft = true; ///< Whether the package is a DRAFT by the rules it was written under.
    /// The package was judged by earlier rules, so its tables cannot be worked out again.
    bool hasEarlierRules = false;
    bool isDraftNow = true; ///< Whether the package is a DRAFT by today's rules.
    std::optional<workflow::Regrading> regrading;
};

/// Checks a package without a store. Needs room for the package's events in the system's temporary folder.
[[nodiscard]] CheckedPackage checkPackage(const std::filesystem::path& folder, bool regrades);

struct LoadedPackage {
    record::Job job;
    bool isContinuation = false;
    std::int64_t events = 0;
    std::vector<std::string> leftOut; ///< Passes that are in doubt.
    std::string remark;               ///< The package's status if earlier rules judged it. Otherwise empty.
};

/// Refuses a package that fails its check. A device that already has the job, or may work on it, takes in the
/// events; any other device continues it as a new job of its own.
LoadedPackage loadPackage(const std::filesystem::path& folder, const std::filesystem::path& dataFolder);

} // namespace ferrule::report
