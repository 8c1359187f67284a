#include "app/dialogs/file_pieces.h"
#include "core/text.h"
#include "workflow/imports/site_files.h"

// Finding a file or a folder on a USB stick.
namespace ferrule::dialogs {
namespace {

namespace fs = std::filesystem;

struct Browser {
    FileQuestion question;
    fs::path folder;
    std::string filter;
    int depth = 1; ///< The browser's open dialogs, this one among them.

    [[nodiscard]] Action answers(const fs::path& path) const {
        return [*this, path](Session& session) {
            for (int left = depth; left > 0; --left) {
                session.stack().back();
            }
            question.then(session, path);
        };
    }
};

std::string nameOf(const fs::path& folder) {
    return printable((fs::absolute(folder).lexically_normal() / "").parent_path().filename().string());
}

/// The folder's entries: folders first, then files, each sorted by name.
std::set<std::pair<bool, std::string>> entriesOf(const Browser& browser, std::error_code& trouble) {
    std::set<std::pair<bool, std::string>> entries;
    for (fs::directory_iterator next(browser.folder, trouble); !trouble && next != fs::directory_iterator();
         next.increment(trouble)) {
        std::error_code unknown;
        const auto name = next->path().filename().string();
        const bool isFile = browser.question.listsFiles && next->is_regular_file(unknown);
        if ((isFile || next->is_directory(unknown)) && !workflow::isClutter(name) &&
            folded(name).find(folded(browser.filter)) != std::string::npos) {
            entries.emplace(isFile, name);
        }
    }
    return entries;
}

Dialog folder(Session& /*session*/, const Browser& browser) {
    constexpr std::size_t most = 200;
    std::error_code trouble;
    const auto entries = entriesOf(browser, trouble);
    Dialog dialog{browser.question.title,
                  joined({nameOf(browser.folder), browser.filter, trouble ? trouble.message() : ""})};
    if (entries.size() > most) {
        dialog.rows.push_back(
            {say("Find by name"), say("These are the first {} of {}", most, entries.size()),
             shows(typed(say("Part of its name"), [browser](Session& it, const std::string& text) {
                 opens(folder, Browser{browser.question, browser.folder, text, browser.depth + 1})(it);
             }))});
    }
    for (auto entry = entries.begin(); entry != entries.end() && dialog.rows.size() <= most; ++entry) {
        const auto path = browser.folder / entry->second;
        const bool isFile = entry->first;
        dialog.rows.push_back({printable(entry->second), isFile ? "" : say("Folder"),
                               isFile
                                   ? browser.answers(path)
                                   : opens(folder, Browser{browser.question, path, {}, browser.depth + 1})});
    }
    if (!browser.question.folderButton.empty() && browser.filter.empty() && !trouble) {
        dialog.main = {browser.question.folderButton, browser.answers(browser.folder)};
    }
    return dialog;
}

Dialog sticks(Session& session, const FileQuestion& question) {
    const auto roots = session.sticks();
    Dialog dialog{question.title, roots.empty() ? say("Plug in a USB stick.") : say("Where?")};
    for (const auto& root : roots) {
        dialog.rows.push_back({nameOf(root), {}, opens(folder, Browser{question, root, {}, 2})});
    }
    dialog.other = {say("Look again"), [](Session&) {}};
    return dialog;
}

} // namespace

Action browses(const FileQuestion& question) {
    return opens(sticks, question);
}

} // namespace ferrule::dialogs
