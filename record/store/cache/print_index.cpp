#include "record/store/cache/print_index.h"

#include "record/store/names.h"
#include "record/store/packing.h"

#include <boost/endian/conversion.hpp>

namespace ferrule::record {
namespace {

constexpr const char* printTables = R"sql(
DROP TABLE IF EXISTS cached_prints;
DROP TABLE IF EXISTS cached_print_words;
DROP TABLE IF EXISTS cached_recent_print_words;
DROP TABLE IF EXISTS cached_print_merge;
-- Some prints share a word by chance, so each is kept here, where it is read faster than from its event.
CREATE TABLE cached_prints (event INTEGER PRIMARY KEY, print BLOB NOT NULL, repeats INTEGER NOT NULL);
CREATE INDEX cached_repeats ON cached_prints (event) WHERE repeats;
-- A print has dozens of words, and a row for each would take twice the room. So the words that start with the same two
-- bytes share a row. It lists entries of six bytes, the oldest of each word first: the word's rest, and an event's number.
CREATE TABLE cached_print_words (start INTEGER PRIMARY KEY, entries BLOB NOT NULL);
-- A print's words lie on as many pages of that table, and a sync would write all of it again for each message. So
-- they wait in this small table. Each new print moves a few neighboring rows across, from `next_start` on.
CREATE TABLE cached_recent_print_words (start INTEGER PRIMARY KEY, entries BLOB NOT NULL);
CREATE TABLE cached_print_merge (next_start INTEGER NOT NULL);
INSERT INTO cached_print_merge VALUES (0);
)sql";

/// A part is seen once on receipt and again under its label, which is no repeat.
bool isOfLoosePart(const std::string& about) {
    return isPartKey(subject::cableKeyOf(about).value_or(CableKey()));
}

/// How many of the latest passes that share a word with a print are compared with it.
constexpr std::int64_t mostCompared = 32;

constexpr std::size_t restBytes = 2;
constexpr std::size_t entryBytes = restBytes + 4;
constexpr std::int64_t startCount = std::int64_t{1} << 15U;

/// The `start` of the row that lists the word.
std::int64_t startOf(std::uint32_t word) {
    return word >> 16U;
}

std::string entryFor(std::uint32_t word, std::int64_t event) {
    std::string entry(entryBytes, '\0');
    auto* bytes = reinterpret_cast<unsigned char*>(entry.data());
    boost::endian::store_big_u16(bytes, static_cast<std::uint16_t>(word));
    boost::endian::store_big_u32(bytes + restBytes, static_cast<std::uint32_t>(event));
    return entry;
}

const std::string appendToRow =
    " ON CONFLICT DO UPDATE SET entries = CAST(entries || excluded.entries AS BLOB)";

/// Moves the next few rows of recent words to the table of all. 4,096 prints get through every row.
void mergeSomeRecentWords(Connection& sql) {
    constexpr std::int64_t rowsPerPrint = 8;
    const auto first = sql.integer("SELECT next_start FROM cached_print_merge");
    const auto end = first + rowsPerPrint;
    sql.run("INSERT INTO cached_print_words SELECT * FROM cached_recent_print_words WHERE start >= ? AND "
            "start < ?" +
                appendToRow,
            first, end);
    sql.run("DELETE FROM cached_recent_print_words WHERE start >= ? AND start < ?", first, end);
    sql.run("UPDATE cached_print_merge SET next_start = ?", end % startCount);
}

/// The numbers of the latest passes whose print has this word, the latest first.
std::vector<std::int64_t> latestPassesWith(Connection& sql, std::uint32_t word) {
    auto row = sql.query("SELECT (SELECT entries FROM cached_print_words WHERE start = ?1), "
                         "(SELECT entries FROM cached_recent_print_words WHERE start = ?1)",
                         startOf(word));
    const auto entries = row.next() ? row.text(0) + row.text(1) : "";
    std::vector<std::int64_t> events;
    for (auto end = entries.size(); end >= entryBytes && std::ssize(events) < mostCompared;
         end -= entryBytes) {
        const auto* entry = reinterpret_cast<const unsigned char*>(&entries[end - entryBytes]);
        if (boost::endian::load_big_u16(entry) == static_cast<std::uint16_t>(word)) {
            events.push_back(boost::endian::load_big_u32(entry + restBytes));
        }
    }
    return events;
}

GrainPrint printOf(Connection& sql, std::int64_t event) {
    auto row = sql.query("SELECT print FROM cached_prints WHERE event = ?", event);
    return GrainPrint::fromHex(row.next() ? toHex(row.text(0)) : "");
}

struct PrintedPass {
    std::int64_t event = 0;
    std::int64_t job = 0;
    std::size_t face = 0; ///< A hash of the end's key and the side.
    GrainPrint print;
    bool repeats = false;
};

bool isPrintedPass(const std::optional<Inspection>& inspection, const std::string& about) {
    return inspection && inspection->grade.verdict == Verdict::Pass &&
           !inspection->grade.grainPrint.empty() && !isOfLoosePart(about);
}

/// Headers are not read. A damaged pass does no harm here, as each one that the index finds is checked before
/// it counts.
std::vector<PrintedPass> printedPassesIn(Connection& sql, const OnShare& onShare) {
    std::vector<PrintedPass> passes;
    const auto last = static_cast<double>(sql.integer("SELECT max(number) FROM events"));
    auto rows = sql.query("SELECT number, job, subject, payload FROM events WHERE kind = ? ORDER BY number",
                          Inspection::kind);
    while (rows.next()) {
        auto seen =
            decodeAs<Inspection>({.header = {.kind = Inspection::kind}, .payload = unpacked(rows.text(3))});
        if (isPrintedPass(seen, rows.text(2))) {
            passes.push_back({rows.integer(0), rows.integer(1),
                              std::hash<std::string>{}(seen->face.endKey + nameOf(seen->face.side)),
                              std::move(seen->grade.grainPrint)});
        }
        onShare(static_cast<double>(rows.integer(0)) / last);
    }
    return passes;
}

} // namespace

// Adding millions of words one by one would touch a page at random for each. Sorted, they are written in one
// pass, and the prints that share a word lie side by side.
void PrintIndex::rebuild(const OnShare& onShare) {
    sql_.script(printTables);
    auto passes = printedPassesIn(sql_, onShare);
    std::vector<std::pair<std::uint32_t, std::uint32_t>> words; // Each with the index of its pass.
    for (std::uint32_t index = 0; index < passes.size(); ++index) {
        for (const auto word : passes[index].print.indexWords()) {
            words.emplace_back(word, index);
        }
    }
    std::ranges::sort(words);
    words.erase(std::unique(words.begin(), words.end()), words.end());
    std::string entries;
    for (std::int64_t at = 0; at < std::ssize(words); ++at) {
        auto& pass = passes[words[at].second];
        for (auto before = at - 1; !pass.repeats && before >= std::max<std::int64_t>(at - mostCompared, 0) &&
                                   words[before].first == words[at].first;
             --before) {
            const auto& other = passes[words[before].second];
            pass.repeats = other.job == pass.job && other.face != pass.face &&
                           likenessOf(pass.print, other.print).same == true;
        }
        const auto start = startOf(words[at].first);
        entries += entryFor(words[at].first, pass.event);
        if (at + 1 == std::ssize(words) || startOf(words[at + 1].first) != start) {
            sql_.run("INSERT INTO cached_print_words VALUES (?, ?)", start, Blob{entries});
            entries.clear();
        }
    }
    for (const auto& pass : passes) {
        sql_.run("INSERT INTO cached_prints VALUES (?, ?, ?)", pass.event, Blob{fromHex(pass.print.toHex())},
                 std::int64_t{pass.repeats ? 1 : 0});
    }
}

void PrintIndex::add(const Event& event) {
    const auto inspection = decodeAs<Inspection>(event);
    if (!isPrintedPass(inspection, event.header.subject)) {
        return;
    }
    const auto& print = inspection->grade.grainPrint;
    const auto number = log_.numberOf(event.job(), event.id);
    const std::int64_t repeats =
        passAsOther(event.job(), *inspection, [](const Event&) { return true; }) ? 1 : 0;
    if (sql_.integer("INSERT OR IGNORE INTO cached_prints VALUES (?, ?, ?) RETURNING 1", number,
                     Blob{fromHex(print.toHex())}, repeats) == 0) {
        return; // A damaged event that has been mended keeps its number, and its print is listed already.
    }
    for (const auto word : print.indexWords()) {
        sql_.run("INSERT INTO cached_recent_print_words VALUES (?, ?)" + appendToRow, startOf(word),
                 Blob{entryFor(word, number)});
    }
    mergeSomeRecentWords(sql_);
}

std::optional<Event> PrintIndex::passAsOther(const JobId& job, const Inspection& inspection,
                                             const std::function<bool(const Event&)>& suitable) {
    const auto& print = inspection.grade.grainPrint;
    std::set<std::int64_t> seen;
    for (const auto word : print.indexWords()) {
        for (const auto number : latestPassesWith(sql_, word)) {
            if (!seen.insert(number).second || likenessOf(print, printOf(sql_, number)).same != true) {
                continue;
            }
            const auto id = log_.idAt(job, number);
            auto event = id ? log_.find(*id) : std::nullopt;
            const auto other = event ? decodeAs<Inspection>(*event) : std::nullopt;
            if (other &&
                (other->face.endKey != inspection.face.endKey || other->face.side != inspection.face.side) &&
                suitable(*event)) {
                return event;
            }
        }
    }
    return std::nullopt;
}

std::vector<Event> PrintIndex::passesAsOthers(const JobId& job, const Inspection& inspection) {
    std::map<std::int64_t, Event> byArrival;
    (void)passAsOther(job, inspection, [&](const Event& event) {
        byArrival[log_.numberOf(job, event.id)] = event;
        return false;
    });
    std::vector<Event> passes;
    std::ranges::transform(byArrival, std::back_inserter(passes),
                           [](auto& it) { return std::move(it.second); });
    return passes;
}

std::vector<Event> PrintIndex::repeats(const JobId& job, int most) {
    std::vector<Event> passes;
    auto rows = sql_.query("SELECT id FROM cached_prints CROSS JOIN events ON number = event "
                           "WHERE repeats AND job = ? ORDER BY event DESC LIMIT ?",
                           numberOfName(sql_, job), std::int64_t{most});
    while (rows.next()) {
        passes.push_back(*log_.find(EventId(rows.hash(0))));
    }
    return passes;
}

} // namespace ferrule::record
