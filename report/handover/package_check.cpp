#include "core/say.h"
#include "core/text.h"
#include "core/version.h"
#include "record/store/store.h"
#include "report/handover/handover.h"
#include "report/handover/package.h"
#include "report/handover/package_folder.h"

// Reading a package back.
namespace ferrule::report {
namespace {

namespace fs = std::filesystem;

class PackageReader {
public:
    explicit PackageReader(fs::path folder) : folder_(std::move(folder)) {
        if (!fs::is_directory(folder_)) {
            throw Failure(folder_.string() + ": it is not a folder, as a handover package is");
        }
    }

    void check() {
        const Untranslated sameEverywhere;
        findFiles();
        if (!readManifest()) {
            return;
        }
        checkFiles();
        if (takeEvents()) {
            checkTables();
        }
    }

    [[nodiscard]] Result<std::string> evidence(const std::string& hash) const {
        const auto path = evidence_.find(hash);
        return path == evidence_.end() ? Error{"it is not in the package"} : read(path->second);
    }

    void copyEvidenceTo(record::Store& to) const {
        for (const auto& entry : evidence_) {
            (void)to.evidence().keep(evidence(entry.first).orThrow(entry.second));
        }
        to.atomically([&] {
            for (const auto& entry : evidence_) {
                to.citations().arrived(entry.first);
            }
        });
    }

    CheckedPackage result;
    TemporaryFolder scratch;
    record::Store store{scratch.path(), record::Guard::Off};

private:
    void report(const char* what, const std::string& id, const std::string& why) {
        result.verification.problems.push_back({what, id, id + ": " + why});
    }

    /// Opens only files that were found in the folder, whatever paths the manifest lists.
    [[nodiscard]] Result<std::string> read(const std::string& path) const {
        return found_.contains(path) ? readFile(folder_ / path, largestPackageFile) : Error{"it is absent"};
    }

    void findFiles() {
        for (const auto& entry : fs::recursive_directory_iterator(folder_)) {
            const auto path = entry.path().lexically_relative(folder_).string();
            if (entry.is_symlink() || (!entry.is_directory() && !entry.is_regular_file())) {
                report("added", path, "it is a link or a device, which no package holds");
            } else if (entry.is_regular_file()) {
                found_.insert(path);
            } else if (fs::is_empty(entry)) {
                emptyFolders_.push_back(path + "/");
            }
        }
    }

    bool readManifest() {
        const auto text = read(manifestFile);
        const auto signature = read(signatureFile);
        if (!text || !signature) {
            report("absent", text ? signatureFile : manifestFile, "it is absent, so nothing can be checked");
            return false;
        }
        manifest_ = objectIn(*text);
        const auto signer = manifest_["signer"].is_string() ? manifest_["signer"].get<std::string>() : "";
        const auto bytes = record::fromHex(signature->substr(0, signature->size() - 1));
        if (record::toHex(bytes) + "\n" != *signature ||
            !record::isSignedBy(signer, manifestText(*text), bytes)) {
            report("corrupt", manifestFile,
                   fmt::format("it does not match its signature in {}; one of the two was changed",
                               signatureFile));
            return false;
        }
        if (manifest_["format"] != 1 && manifest_["format"] != packageFormat) {
            throw Failure(
                fmt::format("{}: it is in format {}, and this Ferrule reads up to format {}; update Ferrule",
                            folder_.string(), manifest_["format"].dump(), packageFormat));
        }
        manifest_.at("files").get_to(listed_);
        return true;
    }

    void checkFiles() {
        for (const auto& [path, hash] : listed_) {
            const auto actual = found_.contains(path) ? hashOfFile(folder_ / path) : Error{"it is absent"};
            if (!actual || *actual != hash) {
                report(found_.contains(path) ? "corrupt" : "absent", path,
                       actual ? "it is not the file that was signed" : actual.error().message);
                unsound_.insert(path);
            }
            if (path.starts_with("evidence/")) {
                evidence_[hash] = path;
            }
        }
        for (const auto& path : found_) {
            if (!listed_.contains(path) && path != manifestFile && path != signatureFile) {
                report("added", path, "it was added; the signed list does not have it");
            }
        }
        for (const auto& path : emptyFolders_) {
            if (const auto next = listed_.lower_bound(path);
                next == listed_.end() || !next->first.starts_with(path)) {
                report("added", path, "it was added; the signed list has nothing in it");
            }
        }
        result.verification.evidence = std::ssize(evidence_);
    }

    bool takeEvents() {
        const auto isOfEvents = [](const std::string& path) { return path.starts_with("record/"); };
        if (std::ranges::any_of(unsound_, isOfEvents)) {
            return false;
        }
        const auto readAll = [&](const auto& take) {
            for (const auto& entry : listed_) {
                try {
                    readEvents(isOfEvents(entry.first) ? read(entry.first).orThrow() : "", take);
                } catch (const Failure& failure) {
                    report("event", entry.first, failure.what());
                }
            }
        };
        const auto arrival = store.fill(readAll, record::Citing::Off);
        auto chains = record::verifyChains(store);
        auto& verification = result.verification;
        std::ranges::move(chains.problems, std::back_inserter(verification.problems));
        verification.events = chains.events;
        verification.withheld = chains.withheld;
        verification.repairs = std::move(chains.repairs);
        for (const auto& why : arrival.refused) {
            report("event", "record", why);
        }
        const auto job = manifest_.at("job").get<JobId>();
        result.job = store.cache().job(job);
        if (!result.job) {
            report("event", "record", "the job's first event is not there");
        } else if (store.log().authorityOf(job).powerOf(manifest_.at("signer")) == record::Power::None) {
            report("signature", manifestFile, "its signer is no device or server of the job, or was revoked");
        }
        return result.job.has_value();
    }

    /// Reads the manifest's open items. The manifest may list more items than the package's own events show,
    /// but not fewer.
    std::vector<workflow::OpenItem> statedItems(const workflow::OpenJob& open, const record::Area& area) {
        std::vector<workflow::OpenItem> items;
        std::set<std::pair<workflow::OpenItem::What, std::string>> stated;
        for (const auto& it : manifest_.at("open_items")) {
            items.push_back({it.at("what"), it.at("id"), it.at("cable"), it.at("text"), it.at("link")});
            stated.emplace(items.back().what, items.back().cable);
        }
        for (const auto& item : workflow::openItemsIn(open, area)) {
            // The event that settled a waiting file may be withheld, and so may an updated device's work.
            using What = workflow::OpenItem::What;
            if (!isOneOf(item.what, {What::WaitingFile, What::OldDevice}) &&
                !stated.contains({item.what, item.cable})) {
                report("table", manifestFile,
                       "it leaves out the open item " + workflow::words::titleOf(item));
            }
        }
        return items;
    }

    void checkTables() {
        std::map<std::string, record::Sha256> hashes;
        std::vector<TableText> texts;
        for (const auto& layout : tableLayouts()) {
            texts.emplace_back(
                layout, [&](const std::string& path, std::string_view piece) { hashes[path].add(piece); });
        }
        const workflow::OpenJob open{store, *result.job};
        const record::Area area{manifest_.at("hall"), manifest_.at("cabinet")};
        const bool statesItems = area != record::Area{} && manifest_["open_items"].is_array();
        Handover handover(
            open, area,
            [this](const std::string& hash, const std::string&) {
                return evidence_.contains(hash) ? evidence_.at(hash) : "";
            },
            [&](Table table, const Row& row) { texts.at(static_cast<std::size_t>(table)).add(row); },
            statesItems ? std::optional(statedItems(open, area)) : std::nullopt);
        handover.keepsRows = false;
        if (statesItems) {
            handover.withheldFiles = manifest_.value("withheld_files", std::set<std::string>{});
        }
        store.database().read([&] { handover.run([](const LinkView&) {}); });
        const auto writer = manifest_.value("ferrule", "");
        result.status = handover.status();
        result.isDraft = result.isDraftNow = handover.isDraft();
        result.verification.elsewhere = std::ssize(handover.absent);
        // A package written under earlier rules is not compared with its events, as today's rules would give
        // other tables.
        if (manifest_.value("rules", Json(0)) < record::rulesVersion) {
            result.hasEarlierRules = true;
            result.isDraft = manifest_["draft"] != false;
            result.status = fmt::format(
                "{} when Ferrule {} wrote it, judged by earlier rules. By today's rules it is {}",
                result.isDraft ? "DRAFT" : "Final", printable(writer.substr(0, longestName)), result.status);
            return;
        }

        const auto why =
            "it is not what the events give" +
            (writer == version() ? ""
                                 : fmt::format(" in Ferrule {}; Ferrule {} wrote it", version(), writer));
        std::ranges::for_each(texts, &TableText::finish);
        for (auto& [path, hash] : hashes) {
            if (!listed_.contains(path) || listed_.at(path) != hash.finish()) {
                report("table", path, why);
            }
        }
        if (manifest_["draft"] != result.isDraft) {
            report("table", manifestFile, why);
        }
    }

    fs::path folder_;
    Json manifest_;
    std::set<std::string> found_;
    std::vector<std::string> emptyFolders_;
    std::set<std::string> unsound_;
    std::map<std::string, std::string> listed_;   ///< Hashes by path.
    std::map<std::string, std::string> evidence_; ///< Paths by hash.
};

} // namespace

CheckedPackage checkPackage(const fs::path& folder, bool regrades) {
    PackageReader reader(folder);
    reader.check();
    if (regrades) {
        reader.result.regrading =
            workflow::regrade(reader.store, [&](const std::string& hash) { return reader.evidence(hash); });
    }
    return reader.result;
}

LoadedPackage loadPackage(const fs::path& folder, const fs::path& dataFolder) {
    PackageReader reader(folder);
    reader.check();
    if (const auto& problems = reader.result.verification.problems; !problems.empty()) {
        throw Failure(say("{}: it fails its check, and nothing was loaded. The first of {} problems: {}",
                          folder.string(), problems.size(), problems.front().message));
    }
    const auto& job = *reader.result.job;
    const auto remark = reader.result.hasEarlierRules ? reader.result.status : "";
    record::Store store(dataFolder);
    reader.copyEvidenceTo(store);
    if (!store.cache().job(job.id) &&
        reader.store.log().authorityOf(job.id).powerOf(store.deviceKey()) == record::Power::None) {
        const auto [own, copied] = workflow::continueJob(store, {reader.store, job});
        return {own, true, copied.copied, copied.leftOut, remark};
    }
    const auto arrival = store.fill([&](const auto& take) {
        reader.store.log().forEach(job.id, take);
        reader.store.log().forEachWithheld(job.id, take);
    });
    return {job, false, arrival.added, {}, remark};
}

} // namespace ferrule::report
