#include "record/repair/salvage.h"

#include "platform/files.h"
#include "record/store/packing.h"

#include <algorithm>
#include <array>
#include <map>

namespace ferrule::record {
namespace {

using namespace std::string_view_literals;

/// SQLite's default, with which every store is made. The file's own header may be what is damaged.
constexpr std::int64_t pageSize = 4096;
constexpr std::int64_t logHeaderSize = 32;
constexpr std::int64_t frameHeaderSize = 24;
constexpr std::size_t pageNumberSize = 4;

/// The types of a row's first columns: the number, which is null there, and the ID as 32 bytes.
constexpr auto startOfPackedRow = "\x00\x4C"sv;
/// In a store of Ferrule 0.1, three hashes as text and the stream follow the number.
constexpr auto startOfUnpackedRow = "\x00\x81\x0D\x81\x0D\x81\x0D\x4D"sv;
constexpr std::size_t fewestColumns = 12;
constexpr std::size_t mostColumns = 13; ///< Ferrule 0.1 also had one for the event before.

std::uint32_t numberAt(std::string_view bytes, std::size_t at) {
    std::uint32_t number = 0;
    for (const unsigned char byte : bytes.substr(at, pageNumberSize)) {
        number = number << 8U | byte;
    }
    return number;
}

bool goesOn(char byte) {
    return (static_cast<unsigned char>(byte) & 0x80U) != 0;
}

/// Seven bits a byte, the highest first.
std::uint64_t takeVarint(std::string_view bytes, std::size_t& at) {
    std::uint64_t number = 0;
    for (bool more = true; more && at < bytes.size(); ++at) {
        number = number << 7U | (static_cast<unsigned char>(bytes[at]) & 0x7FU);
        more = goesOn(bytes[at]);
    }
    return number;
}

std::uint64_t sizeOfColumn(std::uint64_t type) {
    constexpr std::array<std::uint64_t, 12> sizesOfNumbers{0, 1, 2, 3, 4, 6, 8, 8, 0, 0, 0, 0};
    return type < sizesOfNumbers.size() ? sizesOfNumbers.at(type) : (type - sizesOfNumbers.size()) / 2;
}

/// How much of a row lies in its own page. The rest is in a chain of overflow pages.
std::size_t localSizeOf(std::uint64_t size) {
    constexpr std::uint64_t most = pageSize - 35;
    constexpr std::uint64_t least = (pageSize - 12) * 32 / 255 - 23;
    if (size <= most) {
        return size;
    }
    const auto fitting = least + (size - least) % (pageSize - pageNumberSize);
    return fitting <= most ? fitting : least;
}

/// Where one version of a page is.
struct PagePlace {
    bool isInLog = false;
    std::int64_t offset = 0;
    bool isCommitted = true;
};

struct RowPlace {
    std::uint64_t number = 0;
    PagePlace page;
    std::size_t start = 0; ///< The offset of the row's header in the page.
    bool isPacked = true;
};

/// The types that a row's header at `start` lists. Empty unless they can be an event's, which ends with its
/// header, its signature and its payload.
std::vector<std::uint64_t> typesOfEventAt(std::string_view page, std::size_t start) {
    constexpr std::uint64_t typeOfSignature = 12 + 2 * 64;
    auto at = start;
    const auto length = takeVarint(page, at);
    std::vector<std::uint64_t> types;
    while (at - start < length && types.size() < mostColumns) {
        types.push_back(takeVarint(page, at));
    }
    if (at - start != length || types.size() < fewestColumns || types[types.size() - 2] != typeOfSignature) {
        return {};
    }
    return types;
}

class Salvage {
public:
    explicit Salvage(const std::filesystem::path& database)
        : database_(database), log_(database.string() + "-wal") {
        for (std::int64_t offset = 0, size = sizeOf(database_); offset < size; offset += pageSize) {
            findRowsIn({false, offset});
        }
        readLog();
        std::ranges::stable_sort(rows_, {}, &RowPlace::number);
    }

    [[nodiscard]] const std::vector<RowPlace>& rows() const { return rows_; }

    /// None unless the row holds a whole, authentic event.
    [[nodiscard]] std::optional<SignedEvent> eventAt(const RowPlace& row) const {
        // The log has the later version of an overflow page, unless that is what is damaged.
        for (const bool usesLog : {true, false}) {
            if (auto event = read(row, usesLog); authenticate(event)) {
                return event;
            }
        }
        return std::nullopt;
    }

private:
    static std::int64_t sizeOf(const std::filesystem::path& file) {
        std::error_code absent;
        const auto size = std::filesystem::file_size(file, absent);
        return absent ? 0 : static_cast<std::int64_t>(size);
    }

    /// What the card cannot give, or what is cut off, reads as zeros.
    static std::string bytesAt(const std::filesystem::path& file, std::int64_t offset, std::size_t size) {
        auto found = readPart(file, offset, size);
        auto bytes = found ? std::move(*found) : "";
        bytes.resize(size);
        return bytes;
    }

    [[nodiscard]] std::string pageAt(const PagePlace& place) const {
        return bytesAt(place.isInLog ? log_ : database_, place.offset, pageSize);
    }

    void findRowsIn(const PagePlace& place) {
        const auto page = pageAt(place);
        // Before the types comes the header's length, and before that the row's number.
        for (const auto start : {startOfPackedRow, startOfUnpackedRow}) {
            for (auto at = page.find(start, 3); at != std::string::npos; at = page.find(start, at + 1)) {
                auto numberStart = at - 2;
                while (numberStart > 0 && goesOn(page[numberStart - 1])) {
                    --numberStart;
                }
                if (!typesOfEventAt(page, at - 1).empty()) {
                    rows_.push_back(
                        {takeVarint(page, numberStart), place, at - 1, start == startOfPackedRow});
                }
            }
        }
    }

    /// Each time that the log starts over, its frames get a new salt, and older ones may linger behind them.
    void readLog() {
        struct Frame {
            std::uint32_t page = 0;
            std::string salt;
            PagePlace place;
        };
        std::vector<Frame> frames;
        std::map<std::string, std::int64_t> lastCommitBySalt;
        for (std::int64_t offset = logHeaderSize, size = sizeOf(log_); offset < size;
             offset += frameHeaderSize + pageSize) {
            const auto header = bytesAt(log_, offset, frameHeaderSize);
            const auto& frame = frames.emplace_back(
                Frame{numberAt(header, 0), header.substr(8, 8), {true, offset + frameHeaderSize}});
            if (const bool commits = numberAt(header, 4) != 0; commits) {
                lastCommitBySalt[frame.salt] = frame.place.offset;
            }
        }
        const auto firstSound = std::ranges::find_if(frames, [](const Frame& it) { return it.page != 0; });
        for (auto frame : frames) {
            frame.place.isCommitted = frame.place.offset <= lastCommitBySalt[frame.salt];
            if (frame.page != 0 && frame.salt == firstSound->salt) {
                latestInLog_[frame.page] = frame.place;
            }
            findRowsIn(frame.place);
        }
    }

    [[nodiscard]] SignedEvent read(const RowPlace& row, bool usesLog) const {
        const auto page = pageAt(row.page);
        auto at = row.start;
        std::vector<std::uint64_t> starts{takeVarint(page, at)};
        for (const auto type : typesOfEventAt(page, row.start)) {
            starts.push_back(starts.back() + std::min<std::uint64_t>(sizeOfColumn(type), largestPayload));
        }
        const auto columnCount = starts.size() - 1;
        const auto size = starts.back();
        const auto local = localSizeOf(size);
        auto bytes = page.substr(row.start, local);
        auto next = local < size && row.start + local < page.size() ? numberAt(page, row.start + local) : 0;
        while (bytes.size() < size && next != 0 && size < 2 * largestPayload) {
            const auto inLog = usesLog ? latestInLog_.find(next) : latestInLog_.end();
            const auto overflow =
                pageAt(inLog != latestInLog_.end() ? inLog->second : PagePlace{false, (next - 1) * pageSize});
            bytes.append(overflow, pageNumberSize);
            next = numberAt(overflow, 0);
        }
        if (bytes.size() < size || columnCount < fewestColumns) {
            return {};
        }
        const auto column = [&](std::size_t index) {
            return bytes.substr(starts.at(index), starts.at(index + 1) - starts.at(index));
        };
        SignedEvent event{column(columnCount - 3), column(columnCount - 2), column(columnCount - 1)};
        if (row.isPacked) {
            event.header = unpacked(event.header);
            event.payload = unpacked(event.payload);
        }
        return event;
    }

    std::filesystem::path database_;
    std::filesystem::path log_;
    std::vector<RowPlace> rows_;
    std::map<std::uint32_t, PagePlace> latestInLog_; ///< By the page's number.
};

} // namespace

void salvageEvents(const std::filesystem::path& database, const std::function<bool(const EventId&)>& wasSaved,
                   const std::function<void(const SignedEvent&)>& visit) {
    const Salvage salvage(database);
    // The log holds a page again each time that a row is added to it.
    std::string lastHeader;
    for (const auto& row : salvage.rows()) {
        const auto event = salvage.eventAt(row);
        if (event && event->header != lastHeader &&
            (row.page.isCommitted || wasSaved(EventId(sha256(event->header))))) {
            visit(*event);
            lastHeader = event->header;
        }
    }
}

} // namespace ferrule::record
