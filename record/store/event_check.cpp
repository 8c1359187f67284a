#include "record/store/event_check.h"

#include "record/model/crypto.h"

namespace ferrule::record {

bool isEventDamaged(EventLog& log, const JobId& job, const EventId& id) {
    constexpr std::int64_t sliceBytes = std::int64_t{16} << 20U;
    Sha256 payloadHash;
    for (std::int64_t offset = 0;; offset += sliceBytes) {
        const auto slice = log.slice(job, id, offset, sliceBytes).value();
        payloadHash.add(slice.bytes.payload);
        if (offset + sliceBytes >= slice.payloadSize) {
            const auto header = parseHeader(slice.bytes.header);
            return !header || EventId(sha256(slice.bytes.header)) != id ||
                   payloadHash.finish() != header->payloadHash;
        }
    }
}

} // namespace ferrule::record
