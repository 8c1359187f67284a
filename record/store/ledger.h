#pragma once

#include "record/model/work_payloads.h"
#include "record/store/spares.h"

namespace ferrule::record {

struct LedgerEntry {
    JobId job; ///< For work on a cable, the file has only the start of the ID.
    EventOutline event;
};

/// A file beside the database with one short entry for each event that was saved in it. It holds no
/// result. It shows that an event has gone, and which face or test that event was about.
///
/// Each entry is packed by itself and has a checksum. One that a power cut or a worn card has spoiled is
/// passed over. Changes need the folder's lock. Methods throw Failure.
class Ledger {
public:
    static constexpr const char* fileName = "record.ledger";

    explicit Ledger(const std::filesystem::path& dataFolder) : file_(dataFolder / fileName) {}

    [[nodiscard]] std::optional<LedgerEntry> last() const;
    void forEach(const std::function<void(const LedgerEntry&)>& visit) const;

    /// Enters the events that came after the last entry, and keeps spares of those that need one.
    void catchUp(Connection& sql, const Spares& spares) const;

private:
    std::filesystem::path file_;
};

} // namespace ferrule::record
