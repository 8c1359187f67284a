#pragma once

#include "core/json.h"
#include "platform/files.h"
#include "record/model/payloads.h"
#include "record/model/store_fwd.h"

#include <functional>

/// A handover package as files: its signed list, its events and its evidence.
namespace ferrule::report {

constexpr int packageFormat = 2;
constexpr const char* manifestFile = "manifest.json";
constexpr const char* signatureFile = "manifest.sig";
constexpr std::size_t largestPackageFile = std::size_t{2} << 30U;

[[nodiscard]] std::string manifestText(std::string_view manifest);

/// Reads the file in pieces, and refuses one over `largestPackageFile`. The error does not name it.
[[nodiscard]] Result<std::string> hashOfFile(const std::filesystem::path& file);

/// Writes a package into a temporary folder, and moves it to its destination once it is complete and on disk.
/// Throws Failure.
class PackageWriter {
public:
    /// Refuses a folder that holds anything.
    PackageWriter(const std::filesystem::path& out, record::Store& store);

    void add(const std::string& path, std::string_view bytes);

    /// Where to put a file that is written by other means. Call `added` afterward to list the file
    /// in the manifest.
    [[nodiscard]] std::filesystem::path placeFor(const std::string& path) const { return folder_ / path; }
    void added(const std::string& path);

    /// Copies a file of evidence into the package, only once, and returns its path there. The path is empty
    /// if the store lacks the file or has it damaged.
    std::string addEvidence(const std::string& hash, const std::string& name);
    [[nodiscard]] double secondsOnEvidence() const { return secondsOnEvidence_.count(); }

    /// Writes the job's events and returns their number. For an event that `shows` refuses, only the header
    /// is written.
    std::int64_t addEvents(const JobId& job, const std::function<bool(const record::Event&)>& shows);

    /// Returns the number of files.
    std::size_t finish(Json manifest);

private:
    void write(const std::string& path, std::string_view bytes);

    std::filesystem::path out_;
    record::Store& store_;
    const record::DeviceKey& key_;
    std::optional<TemporaryFolder> scratch_;
    std::filesystem::path folder_;
    std::set<std::filesystem::path> folders_;
    std::map<std::string, std::string> hashes_;           ///< Each file's hash, by its path.
    std::unordered_map<std::string, std::string> placed_; ///< Evidence paths, by hash.
    std::chrono::duration<double> secondsOnEvidence_{};
};

/// Visits the events in one file of `record/`. Throws Failure if the file is malformed.
void readEvents(std::string_view file, const std::function<void(const record::SignedEvent&)>& visit);

} // namespace ferrule::report
