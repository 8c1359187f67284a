#pragma once

#include "sync/bundle_file.h"

/// A device's side of a sync by USB stick. Functions throw Failure.
namespace ferrule::sync {

constexpr const char* bundleEnding = ".ferrule";

/// Returns `path`, or this writer's own bundle file in it if `path` is a folder.
[[nodiscard]] std::filesystem::path bundlePath(const std::filesystem::path& path, const std::string& writer);

[[nodiscard]] std::vector<std::filesystem::path> bundlesIn(const std::filesystem::path& folder);
[[nodiscard]] std::vector<std::filesystem::path> othersBundlesIn(const std::filesystem::path& folder,
                                                                 const std::string& reader);

/// Returns `path`, or the bundles that others wrote in it if `path` is a folder. Throws if the folder has
/// none.
[[nodiscard]] std::vector<std::filesystem::path> bundlesAt(const std::filesystem::path& path,
                                                           const std::string& reader);

/// The name under which the device writes its bundles: its public key, or a new random name each time if it
/// has lost its key.
[[nodiscard]] std::string writerOf(record::Store& store);

/// Writes every event in the store, the unsent files and the `essentialFiles`; nothing counts as sent
/// afterward. Works even if the device's disk is full or its key is lost.
Carried writeBundle(record::Store& store, const std::filesystem::path& file);

/// Takes in a bundle's events and files. A bundle from this device's own server also serves as the receipt
/// for the events that it holds.
Carried readBundle(record::Store& store, BundleReader& bundle);

/// "12 events and 4 files"
[[nodiscard]] std::string describe(const Carried& carried);
[[nodiscard]] Json carriedJson(const Carried& carried, const std::string& file);

/// The fields of the server's manifest that name the files which it lacks, `most` of them in all, so that a
/// reader can hold the manifest. A list that is cut off goes under a key of its own, where no reader can take
/// it for whole.
[[nodiscard]] Json lackingFilesJson(record::Store& store, const std::set<JobId>& jobs,
                                    std::int64_t most = 200'000);

/// The job's files that the server may lack, by its manifest. Past the end of a list that was cut off, those
/// are all that this device has.
[[nodiscard]] std::set<std::string> filesInDoubt(record::Store& store, const Json& manifest,
                                                 const JobId& job);

} // namespace ferrule::sync
