#include "workflow/imports/site_files.h"

#include "core/say.h"
#include "core/text.h"
#include "platform/files.h"
#include "record/store/store.h"

namespace ferrule::workflow {
namespace {

namespace fs = std::filesystem;

std::int64_t msOf(std::int64_t seconds) {
    return 1000 * std::clamp<std::int64_t>(seconds, 0, std::int64_t{1} << 40U);
}

SiteFile fileAt(const fs::path& path, const fs::path& name) {
    return {path, printable(name.string()), modifiedMsOf(path)};
}

void addFolder(const fs::path& folder, const fs::path& name, int depth, std::vector<SiteFile>& files) {
    if (depth > deepestFolder) {
        throw Failure(
            say("{}: its folders are nested deeper than {} levels", folder.string(), deepestFolder));
    }
    std::error_code error;
    for (fs::directory_iterator entry(folder, error); !error && entry != fs::directory_iterator();
         entry.increment(error)) {
        const auto own = entry->path().filename();
        std::error_code unknown;
        if (isClutter(own.string())) {
            continue;
        }
        // A link to a folder may lead in a circle, and a pipe may never end.
        if (entry->is_directory(unknown) && !entry->is_symlink(unknown)) {
            addFolder(entry->path(), name / own, depth + 1, files);
        } else if (!entry->is_other(unknown)) {
            files.push_back(fileAt(entry->path(), name / own));
        }
        if (files.size() > mostFilesAtOnce) {
            throw Failure(
                say("{}: more than the limit of {} files at once", folder.string(), mostFilesAtOnce));
        }
    }
    if (error) {
        throw Failure(folder.string() + ": " + error.message());
    }
}

} // namespace

bool isClutter(const std::string& name) {
    constexpr std::array names{"thumbs.db",    "desktop.ini", "__macosx", "system volume information",
                               "$recycle.bin", "lost+found"};
    return name.starts_with('.') || name.starts_with("~$") || std::ranges::count(names, lowerCase(name)) > 0;
}

std::string nameToKeep(std::string name) {
    name.erase(0, name.size() - std::min(name.size(), longestName));
    while (!name.empty() && !isName(name)) {
        name.erase(0, 1);
    }
    return name.empty() ? "file" : name;
}

std::vector<SiteFile> filesAt(const fs::path& path) {
    if (std::error_code unknown; !fs::is_directory(path, unknown)) {
        return {fileAt(path, path.filename())};
    }
    std::vector<SiteFile> files;
    addFolder(path, (path / "").parent_path().filename(), 1, files);
    std::ranges::sort(files, {}, &SiteFile::name);
    return files;
}

SiteFile fileIn(const fs::path& folder, const fs::path& file) {
    return fileAt(file, file.lexically_relative(folder));
}

std::optional<std::int64_t> endOfSecondMs(std::optional<std::int64_t> seconds) {
    return seconds ? std::optional(msOf(*seconds) + 999) : std::nullopt;
}

std::vector<record::JobFile> waitingFiles(const OpenJob& open) {
    auto files = record::filesOf(open.store.log(), open.job.id);
    std::erase_if(files, [](const record::JobFile& it) { return it.filing != record::Filing::Waiting; });
    return files;
}

SiteFile asSiteFile(const OpenJob& open, const record::JobFile& file) {
    return {open.store.evidence().fileOf(file.file), file.name, endOfSecondMs(file.takenS)};
}

} // namespace ferrule::workflow
