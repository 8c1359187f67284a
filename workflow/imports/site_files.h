#pragma once

#include "workflow/imports/file_results.h"

/// Lists the files to attach, from a folder or from the job's waiting files.
namespace ferrule::workflow {

constexpr std::size_t mostFilesAtOnce = 200'000;
constexpr int deepestFolder = 16;

/// Whether this is a file that a file manager or a spreadsheet program leaves behind.
[[nodiscard]] bool isClutter(const std::string& name);

/// The name that the record keeps. Of a long path it is the end: the file's name says more than its folders.
[[nodiscard]] std::string nameToKeep(std::string name);

/// Returns the file at `path`, or all files below that folder sorted by name. Throws Failure beyond
/// `mostFilesAtOnce` or `deepestFolder`.
[[nodiscard]] std::vector<SiteFile> filesAt(const std::filesystem::path& path);

/// Describes `file`, naming it by its path relative to `folder`.
[[nodiscard]] SiteFile fileIn(const std::filesystem::path& folder, const std::filesystem::path& file);

/// The latest that a file can have been written, if only the second is known.
[[nodiscard]] std::optional<std::int64_t> endOfSecondMs(std::optional<std::int64_t> seconds);

[[nodiscard]] std::vector<record::JobFile> waitingFiles(const OpenJob& open);
[[nodiscard]] SiteFile asSiteFile(const OpenJob& open, const record::JobFile& file);

} // namespace ferrule::workflow
