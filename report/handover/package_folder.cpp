#include "report/handover/package_folder.h"

#include "core/say.h"
#include "core/text.h"
#include "record/store/store.h"

#include <fmt/core.h>

#include <charconv>

namespace ferrule::report {
namespace {

namespace fs = std::filesystem;

fs::path checkedPlace(const fs::path& out) {
    const auto path = (fs::absolute(out).lexically_normal() / "").parent_path();
    if (fs::exists(path) && (!fs::is_directory(path) || !fs::is_empty(path))) {
        throw Failure(out.string() + ": it is there already; a package is written into a new folder");
    }
    makeFolderDurably(path.parent_path());
    return path;
}

/// The extension for a file of evidence. It is never an extension that a browser or a desktop would run.
std::string endingOf(std::string_view bytes, const std::string& name) {
    static const std::set<std::string> harmless{".sor", ".csv",  ".tsv",  ".txt",
                                                ".log", ".json", ".xlsx", ".pdf"};
    if (const auto picture = pictureEndingOf(bytes); !picture.empty()) {
        return "." + picture;
    }
    if (const auto ending = lowerCase(fs::path(name).extension().string()); harmless.contains(ending)) {
        return ending;
    }
    return isUtf8(bytes) ? ".txt" : ".dat";
}

} // namespace

std::string manifestText(std::string_view manifest) {
    return "ferrule package\n" + record::sha256(manifest);
}

Result<std::string> hashOfFile(const fs::path& file) {
    constexpr std::size_t pieceBytes = std::size_t{256} << 10U;
    if (std::error_code unknown; fs::file_size(file, unknown) > largestPackageFile && !unknown) {
        return Error{say("the file is over the limit of {} MB", largestPackageFile >> 20U)};
    }
    record::Sha256 hash;
    for (std::int64_t offset = 0;; offset += pieceBytes) {
        const auto piece = readPart(file, offset, pieceBytes);
        if (!piece) {
            return piece.error();
        }
        hash.add(*piece);
        if (piece->size() < pieceBytes) {
            return hash.finish();
        }
    }
}

PackageWriter::PackageWriter(const fs::path& out, record::Store& store)
    : out_(checkedPlace(out)), store_(store), key_(store.key()), scratch_(out_.parent_path()),
      folder_(scratch_->path() / "package") {
    fs::create_directory(folder_);
}

void PackageWriter::write(const std::string& path, std::string_view bytes) {
    if (const auto [folder, isNew] = folders_.insert(placeFor(path).parent_path()); isNew) {
        fs::create_directories(*folder);
    }
    writeFile(placeFor(path), bytes);
}

void PackageWriter::add(const std::string& path, std::string_view bytes) {
    write(path, bytes);
    hashes_[path] = record::sha256(bytes);
}

void PackageWriter::added(const std::string& path) {
    hashes_[path] = hashOfFile(placeFor(path)).orThrow(path);
}

std::string PackageWriter::addEvidence(const std::string& hash, const std::string& name) {
    const auto [place, isNew] = placed_.try_emplace(hash);
    if (isNew) {
        const auto start = std::chrono::steady_clock::now();
        if (const auto bytes = store_.evidence().read(hash)) {
            place->second = fmt::format("evidence/{:.2}/{}{}", hash, hash, endingOf(*bytes, name));
            write(place->second, *bytes);
            hashes_[place->second] = hash;
        }
        secondsOnEvidence_ += std::chrono::steady_clock::now() - start;
    }
    return place->second;
}

std::int64_t PackageWriter::addEvents(const JobId& job,
                                      const std::function<bool(const record::Event&)>& shows) {
    constexpr std::size_t perFile = std::size_t{32} << 20U;
    std::string text;
    std::int64_t count = 0;
    int files = 0;
    const auto flush = [&] {
        add(fmt::format("record/events-{:04}.txt", ++files), text);
        text.clear();
    };
    const auto write = [&](const record::SignedEvent& it, std::string_view payload) {
        if (text.size() > perFile) {
            flush();
        }
        fmt::format_to(std::back_inserter(text), "{} {} {}\n", it.header.size(), payload.size(),
                       record::toHex(it.signature));
        text.append(it.header).append("\n").append(payload).append("\n");
        ++count;
    };
    store_.log().forEach(job, [&](const record::SignedEvent& it) {
        auto header = record::parseHeader(it.header);
        const bool isShown =
            header && shows({EventId(record::sha256(it.header)), std::move(*header), it.payload});
        write(it, isShown ? std::string_view(it.payload) : "");
    });
    store_.log().forEachWithheld(job, [&](const record::SignedEvent& it) { write(it, ""); });
    flush();
    return count;
}

std::size_t PackageWriter::finish(Json manifest) {
    manifest.update({{"format", packageFormat}, {"signer", key_.publicKey()}});
    manifest["files"] = hashes_;
    const auto text = manifest.dump(1, ' ', false, Json::error_handler_t::replace) + "\n";
    write(manifestFile, text);
    write(signatureFile, record::toHex(key_.sign(manifestText(text))) + "\n");
    syncFileSystemOf(folder_);
    fs::rename(folder_, out_);
    // A USB stick may be pulled right after the last flush. FAT frees a folder's room only once the folder is
    // both removed and closed, so both must come first.
    scratch_.reset();
    syncFileSystemOf(out_);
    return hashes_.size() + 2;
}

void readEvents(std::string_view file, const std::function<void(const record::SignedEvent&)>& visit) {
    const auto size = file.size();
    const auto take = [&](std::size_t length) {
        if (length >= file.size()) {
            throw Failure(fmt::format("it is malformed at byte {}", size - file.size()));
        }
        const auto part = file.substr(0, length);
        file.remove_prefix(length + 1);
        return part;
    };
    const auto number = [&] {
        const auto digits = take(file.find(' '));
        std::size_t value = SIZE_MAX;
        std::from_chars(digits.begin(), digits.end(), value);
        return value;
    };
    while (!file.empty()) {
        const auto headerSize = number();
        const auto payloadSize = number();
        auto signature = record::fromHex(take(file.find('\n')));
        const auto header = take(headerSize);
        visit({std::string(header), std::move(signature), std::string(take(payloadSize))});
    }
}

} // namespace ferrule::report
