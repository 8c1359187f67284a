#include "record/store/ledger.h"

#include "core/json.h"
#include "platform/files.h"
#include "record/store/event_log.h"
#include "record/store/packing.h"

namespace ferrule::record {
namespace {

constexpr std::size_t checksumDigits = 8;
/// This many digits of an ID are enough to tell the events of one link apart.
constexpr std::size_t shortId = 12;
constexpr std::size_t largestEntry = std::size_t{256} << 10U;
constexpr std::size_t usualRead = std::size_t{64} << 10U;

std::string checksumOf(std::string_view text) {
    return sha256(text).substr(0, checksumDigits);
}

constexpr std::size_t fieldsOfEntry = 13;

std::string bytesOf(const LedgerEntry& entry) {
    const auto& it = entry.event;
    const auto job = subject::cableKeyOf(it.subject) ? entry.job.substr(0, shortId) : std::string(entry.job);
    Json fields{it.id,     job,     it.subject, it.kind,         it.follows,         it.label, it.endName,
                it.endKey, it.side, it.test,    it.wavelengthNm, orNull(it.fromEnd), it.topic};
    while (fields.back().is_null()) {
        fields.erase(fields.size() - 1);
    }
    const auto text = textOf(fields);
    return packed(checksumOf(text) + text);
}

std::optional<LedgerEntry> entryIn(std::string_view bytes) {
    const auto text = unpacked(bytes);
    if (text.size() <= checksumDigits || !text.starts_with(checksumOf(text.substr(checksumDigits)))) {
        return std::nullopt;
    }
    auto fields = Json::parse(text.substr(checksumDigits));
    fields.insert(fields.end(), fieldsOfEntry - std::min(fields.size(), fieldsOfEntry), nullptr);
    return LedgerEntry{fields.at(1),
                       {fields.at(0), fields.at(2), fields.at(3), fields.at(4), fields.at(5), fields.at(6),
                        fields.at(7), fields.at(8).get<std::optional<Side>>(),
                        fields.at(9).get<std::optional<Test>>(), fields.at(10).get<std::optional<int>>(),
                        fields.at(11).get<std::optional<EndKey>>().value_or(EndKey()),
                        fields.at(12).get<std::optional<Topic>>()}};
}

/// Passes over whatever is no sound entry. Returns where the last sound one ends, as what follows may be the
/// start of another.
std::size_t visitEntries(std::string_view bytes, const std::function<void(const LedgerEntry&)>& visit) {
    std::size_t end = 0;
    for (auto start = bytes.find(startOfPacked); start != std::string_view::npos;
         start = bytes.find(startOfPacked, std::max(start + 1, end))) {
        const auto length = lengthOfFirstPacked(bytes.substr(start));
        if (const auto entry = entryIn(bytes.substr(start, length))) {
            visit(*entry);
            end = start + length;
        }
    }
    return end;
}

/// Fills in the outline's face or test, and returns the ID of the event that this one takes back, if any.
/// SQLite picks these few fields out of a payload many times faster than it can be decoded.
std::string addFaceOrTest(Connection& sql, std::string_view payload, EventOutline& outline) {
    auto row =
        sql.query("SELECT json_extract(p, '$.face.label', '$.face.end_name', '$.face.end', '$.face.side', "
                  "'$.test', '$.event', '$.wavelength_nm', '$.from', '$.topic') "
                  "FROM (SELECT ? AS p) "
                  "WHERE json_valid(p)",
                  payload);
    const auto fields = Json::parse(row.next() ? row.text(0) : "[]", nullptr, false);
    const auto text = [&](std::size_t index) {
        return fields.is_array() && index < fields.size() && fields[index].is_string()
                   ? fields[index].get<std::string>()
                   : "";
    };
    outline.label = text(0);
    outline.endName = text(1);
    outline.endKey = EndKey(text(2));
    outline.side = named<Side>(text(3));
    outline.test = named<Test>(text(4));
    if (outline.test && fields[6].is_number_integer()) {
        outline.wavelengthNm = fields[6].get<int>();
    }
    outline.fromEnd = EndKey(text(7));
    outline.topic = named<Topic>(text(8));
    return text(5);
}

EventOutline outlineOf(Connection& sql, const StoredEvent& event, const EventHeader& header) {
    EventOutline outline{event.id, header.subject, header.kind};
    if (!subject::cableKeyOf(header.subject)) {
        return outline;
    }
    for (const auto& followed : header.follows) {
        outline.follows.push_back(followed.substr(0, shortId));
    }
    if (const auto withdrawn = addFaceOrTest(sql, event.bytes.payload, outline);
        header.kind == Withdrawal::kind) {
        addFaceOrTest(sql, EventLog(sql).find(EventId(withdrawn)).value_or(Event{}).payload, outline);
    }
    return outline;
}

} // namespace

std::optional<LedgerEntry> Ledger::last() const {
    std::error_code absent;
    const auto size = std::filesystem::file_size(file_, absent);
    std::optional<LedgerEntry> found;
    for (std::uintmax_t reach = 1024; !absent && !found && reach < 4 * size + 1024; reach *= 4) {
        const auto from = size - std::min(reach, size);
        const auto text = readPart(file_, static_cast<std::int64_t>(from), size - from);
        visitEntries(text ? *text : "", [&](const LedgerEntry& it) { found = it; });
    }
    return found;
}

void Ledger::forEach(const std::function<void(const LedgerEntry&)>& visit) const {
    std::error_code absent;
    const auto size = std::filesystem::file_size(file_, absent);
    std::string text;
    for (std::uintmax_t from = 0; !absent && from < size; from += usualRead) {
        const auto part = readPart(file_, static_cast<std::int64_t>(from), usualRead);
        text += part ? *part : "";
        text.erase(0, visitEntries(text, visit));
        text.erase(0, text.size() - std::min(text.size(), largestEntry));
    }
}

void Ledger::catchUp(Connection& sql, const Spares& spares) const {
    constexpr std::size_t mostAtOnce = std::size_t{8} << 20U;
    const auto latest = last();
    const auto through =
        latest ? sql.integer("SELECT number FROM events WHERE id = ?", Hash{latest->event.id}) : 0;
    std::string entries;
    EventLog(sql).forEachAfter(through, -1, [&](const StoredEvent& event) {
        const auto header = parseHeader(event.bytes.header);
        if (!header) {
            return;
        }
        if (!subject::cableKeyOf(header->subject)) {
            spares.keep(event.id, event.bytes);
        }
        entries += bytesOf({event.job, outlineOf(sql, event, *header)});
        if (entries.size() > mostAtOnce) {
            appendDurably(file_, entries);
            entries.clear();
        }
    });
    if (!entries.empty()) {
        appendDurably(file_, entries);
    }
}

} // namespace ferrule::record
