#include "core/json.h"
#include "core/json_reader.h"
#include "core/say.h"
#include "core/text.h"
#include "record/model/event.h"

namespace ferrule::record {
namespace {

constexpr std::size_t largestHeader = std::size_t{1} << 20U;

constexpr std::size_t streamDigits = 32;

bool isWellFormed(const EventHeader& header) {
    const auto isHashOrNone = [](const auto& id) { return !id || isHash(*id); };
    const bool chained = header.sequence >= 1 && header.previous.has_value() == (header.sequence > 1);
    const bool startsJob = header.kind == "job";
    return header.format >= 1 && chained && startsJob == !header.job && isHashOrNone(header.job) &&
           isHash(header.device) && isHex(header.stream, streamDigits) && isHashOrNone(header.previous) &&
           isName(header.kind) && isName(header.subject) && std::ranges::all_of(header.follows, isHash) &&
           (!header.person || isName(*header.person)) && isHashOrNone(header.plan) &&
           isHashOrNone(header.policy) && isHash(header.payloadHash);
}

/// The header's fields under their names in the format, for writing and for reading.
template <typename Header, typename Visit>
void visitFields(Header& header, const Visit& visit) {
    visit("format", header.format);
    visit("job", header.job);
    visit("device", header.device);
    visit("stream", header.stream);
    visit("sequence", header.sequence);
    visit("previous", header.previous);
    visit("kind", header.kind);
    visit("subject", header.subject);
    visit("follows", header.follows);
    visit("person", header.person);
    visit("unix_ms", header.unixMs);
    visit("boot", header.boot);
    visit("uptime_ms", header.uptimeMs);
    visit("plan", header.plan);
    visit("policy", header.policy);
    visit("payload", header.payloadHash);
}

} // namespace

SignedEvent signEvent(EventHeader header, std::string payload, const DeviceKey& key) {
    header.device = key.publicKey();
    header.payloadHash = sha256(payload);
    Json fields;
    visitFields(header, [&](const char* name, const auto& value) { fields[name] = value; });
    for (const auto& [name, version] : {std::pair("rules", header.rules), std::pair("needs", header.needs)}) {
        if (version > 0) {
            fields[name] = version;
        }
    }
    auto bytes = fields.dump();
    auto signature = key.sign(bytes);
    return {std::move(bytes), std::move(signature), std::move(payload)};
}

Result<EventHeader> parseHeader(std::string_view bytes) {
    const Error malformed{translatable("its header is malformed")};
    if (bytes.size() > largestHeader) {
        return Error{translatable("its header is over the limit of 1 MB")};
    }
    EventHeader header;
    try {
        withParsedJson(bytes, [&](const JsonReader& field) {
            visitFields(header, field);
            field.optional("rules", header.rules);
            field.optional("needs", header.needs);
        });
    } catch (const Failure&) {
        return malformed;
    }
    return isWellFormed(header) ? Result<EventHeader>(std::move(header)) : malformed;
}

Result<Event> authenticateHeader(const SignedEvent& event) {
    auto header = parseHeader(event.header);
    if (!header) {
        return header.error();
    }
    if (!isSignedBy(header->device, event.header, event.signature)) {
        return Error{translatable("its signature does not match")};
    }
    return Event{EventId(sha256(event.header)), std::move(*header)};
}

Result<Event> authenticate(const SignedEvent& event) {
    auto checked = authenticateHeader(event);
    if (!checked) {
        return checked;
    }
    if (event.payload.size() > largestPayload) {
        return Error{translatable("its payload is over the limit of 512 MB")};
    }
    if (sha256(event.payload) != checked->header.payloadHash) {
        return Error{translatable("its payload does not match the hash that was signed")};
    }
    checked->payload = event.payload;
    return checked;
}

} // namespace ferrule::record
