#include "record/store/cache/part_index.h"

#include "core/json.h"
#include "core/json_reader.h"
#include "core/text.h"
#include "record/codec/stored_json.h"

namespace ferrule::record {

void PartIndex::clear() {
    sql_.script(R"sql(
DROP TABLE IF EXISTS cached_parts;
DROP TABLE IF EXISTS cached_seats;
DROP TABLE IF EXISTS cached_slots;
CREATE TABLE cached_slots (job TEXT NOT NULL, device TEXT NOT NULL, serial TEXT NOT NULL, slot TEXT NOT NULL);
CREATE INDEX cached_slots_by_device ON cached_slots (device);
CREATE INDEX cached_slots_by_serial ON cached_slots (serial);
CREATE TABLE cached_parts (
    job TEXT NOT NULL, serial TEXT NOT NULL, kind TEXT NOT NULL, lot TEXT NOT NULL, part TEXT NOT NULL,
    PRIMARY KEY (job, serial)) WITHOUT ROWID;
CREATE INDEX cached_part_kinds ON cached_parts (job, kind);
CREATE TABLE cached_seats (
    job TEXT NOT NULL, link TEXT NOT NULL, cable TEXT NOT NULL, end_key TEXT NOT NULL, serial TEXT NOT NULL,
    lot TEXT NOT NULL, number TEXT NOT NULL);
CREATE INDEX cached_seats_by_link ON cached_seats (job, link);
CREATE INDEX cached_seats_by_serial ON cached_seats (job, serial);
)sql");
}

void PartIndex::setList(const JobId& job, const ListedParts& parts) {
    sql_.run("DELETE FROM cached_parts WHERE job = ?", job);
    sql_.run("DELETE FROM cached_slots WHERE job = ?", job);
    for (const auto& [key, slot] : parts.nics) {
        sql_.run("INSERT INTO cached_slots VALUES (?, ?, ?, ?)", job, portLabel(slot.device),
                 folded(slot.serial), Json(slot).dump());
    }
    for (const auto& [serial, listed] : parts.bySerial) {
        sql_.run("INSERT INTO cached_parts VALUES (?, ?, ?, ?, ?)", job, serial, nameOf(listed.part.kind),
                 folded(listed.part.lot), Json(listed).dump());
    }
}

void PartIndex::removeLink(const JobId& job, const std::string& linkKey) {
    sql_.run("DELETE FROM cached_seats WHERE job = ? AND link = ?", job, linkKey);
}

void PartIndex::addLink(const JobId& job, const LinkRecord& record) {
    for (std::size_t index = 0; index < record.link.cables.size(); ++index) {
        const auto& cable = record.link.cables[index];
        const auto& state = record.state.cables[index];
        const auto seat = [&](const Part& part, const EndKey& endKey) {
            sql_.run("INSERT INTO cached_seats VALUES (?, ?, ?, ?, ?, ?, ?)", job, record.link.key, cable.key,
                     endKey, folded(part.serial), folded(part.lot), part.number);
        };
        if (state.part) {
            seat(*state.part, {});
        }
        for (std::size_t end = 0; end < cable.ends.size(); ++end) {
            for (const auto& part : state.ends[end].parts) {
                seat(part, cable.ends[end].key);
            }
        }
    }
}

std::optional<ListedPart> PartIndex::listed(const JobId& job, const std::string& serial) {
    auto rows = sql_.query("SELECT part FROM cached_parts WHERE job = ? AND serial = ?", job, folded(serial));
    return rows.next() ? std::optional(parsedAs<ListedPart>(rows.text(0))) : std::nullopt;
}

std::int64_t PartIndex::countListed(const JobId& job) {
    return sql_.integer("SELECT count(*) FROM cached_parts WHERE job = ?", job);
}

bool PartIndex::lists(const JobId& job, std::optional<PartKind> kind) {
    return (kind ? sql_.integer("SELECT 1 FROM cached_parts WHERE job = ? AND kind = ?", job, nameOf(*kind))
                 : sql_.integer("SELECT 1 FROM cached_parts WHERE job = ?", job)) != 0;
}

std::vector<Seat> PartIndex::seatsOf(const JobId& job, const std::string& serial) {
    std::vector<Seat> seats;
    auto rows = sql_.query("SELECT cable, end_key FROM cached_seats INDEXED BY cached_seats_by_serial "
                           "WHERE job = ? AND serial = ? AND serial != '' ORDER BY cable, end_key",
                           job, folded(serial));
    while (rows.next()) {
        if (!isPartKey(CableKey(rows.text(0)))) {
            seats.push_back({CableKey(rows.text(0)), EndKey(rows.text(1))});
        }
    }
    return seats;
}

std::set<CableKey> PartIndex::cablesWithLot(const JobId& job, const std::string& lot) {
    std::set<CableKey> keys;
    auto rows = sql_.query("SELECT cable FROM cached_seats WHERE job = ? AND lot = ?", job, folded(lot));
    while (rows.next()) {
        keys.emplace(rows.text(0));
    }
    return keys;
}

std::map<std::string, std::string> PartIndex::installed(const JobId& job) {
    std::map<std::string, std::string> numbers;
    auto rows =
        sql_.query("SELECT serial, number, cable FROM cached_seats WHERE job = ? AND serial != ''", job);
    while (rows.next()) {
        if (!isPartKey(CableKey(rows.text(2)))) {
            numbers[rows.text(0)] = rows.text(1);
        }
    }
    return numbers;
}

std::vector<NicSlot> PartIndex::slotsOf(const JobId& job, const std::string& device) {
    std::vector<NicSlot> slots;
    auto rows = sql_.query("SELECT slot FROM cached_slots WHERE device = ? AND job = ? ORDER BY rowid",
                           portLabel(device), job);
    while (rows.next()) {
        slots.push_back(parsedAs<NicSlot>(rows.text(0)));
    }
    return slots;
}

std::optional<NicSlot> PartIndex::slotAt(const JobId& job, const Place& place) {
    auto slots = slotsOf(job, place.device);
    std::erase_if(slots, [&](const NicSlot& it) { return !it.serves(place); });
    return slots.size() == 1 ? std::optional(slots.front()) : std::nullopt;
}

bool PartIndex::isRegisteredNic(const JobId& job, const std::string& serial) {
    return sql_.integer("SELECT 1 FROM cached_slots WHERE serial = ? AND serial != '' AND job = ?",
                        folded(serial), job) != 0;
}

std::vector<Lot> PartIndex::lots(const JobId& job) {
    std::vector<Lot> all;
    auto rows =
        sql_.query("SELECT lot, count(*) FROM (SELECT lot, serial FROM cached_parts WHERE job = ?1 UNION "
                   "SELECT lot, serial FROM cached_seats WHERE job = ?1) WHERE lot != '' GROUP BY lot",
                   job);
    while (rows.next()) {
        all.push_back({rows.text(0), rows.integer(1)});
    }
    return all;
}

} // namespace ferrule::record
