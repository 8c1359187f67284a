#include "record/store/cache/print_index.h"

#include "record/store/names.h"
#include "record/store/packing.h"

#include <boost/endian/conversion.hpp>

namespace ferrule::record {
namespace {

constexpr const char* printTables = R"sql(
DROP TABLE IF EXISTS cached_prints;
DROP TABLE IF EXISTS cached_print_words;
-- Many prints share a word by chance, so each is kept here, where it is read faster than from its event.
CREATE TABLE cached_prints (event INTEGER PRIMARY KEY, print BLOB NOT NULL, repeats INTEGER NOT NULL);
CREATE INDEX cached_repeats ON cached_prints (event) WHERE repeats;
-- A print has dozens of words, and a row for each would take twice the room. So the words that differ only in their
-- last byte share a row. It lists entries of five bytes, the oldest of each word first: that byte, and an event's number.
CREATE TABLE cached_print_words (start INTEGER PRIMARY KEY, entries BLOB NOT NULL);
)sql";

/// A part is seen once on receipt and again under its label, which is no repeat.
bool isOfLoosePart(const std::string& about) {
    return isPartKey(subject::cableKeyOf(about).value_or(CableKey()));
}

/// How many of the latest passes that share a word with a print are compared with it.
constexpr std::int64_t mostCompared = 32;

constexpr std::size_t entryBytes = 5;

/// The `start` of the row that lists the word.
std::int64_t rowKeyOf(std::uint32_t word) {
    return word >> 8U;
}

std::string entryFor(std::uint32_t word, std::int64_t event) {
    std::string entry(entryBytes, static_cast<char>(word));
    boost::endian::store_big_u32(reinterpret_cast<unsigned char*>(&entry[1]),
                                 static_cast<std::uint32_t>(event));
    return entry;
}

void addEntries(Connection& sql, std::int64_t start, const std::string& entries) {
    sql.run("INSERT INTO cached_print_words VALUES (?, ?) ON CONFLICT DO UPDATE SET entries = CAST(entries "
            "|| excluded.entries AS BLOB)",
            start, Blob{entries});
}

/// The numbers of the latest passes whose print has this word, the latest first.
std::vector<std::int64_t> latestPassesWith(Connection& sql, std::uint32_t word) {
    auto row = sql.query("SELECT entries FROM cached_print_words WHERE start = ?", rowKeyOf(word));
    const auto entries = row.next() ? row.text(0) : "";
    std::vector<std::int64_t> events;
    for (auto end = entries.size(); end >= entryBytes && std::ssize(events) < mostCompared;
         end -= entryBytes) {
        if (const auto* entry = &entries[end - entryBytes]; *entry == static_cast<char>(word)) {
            events.push_back(boost::endian::load_big_u32(reinterpret_cast<const unsigned char*>(entry + 1)));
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
        const auto start = rowKeyOf(words[at].first);
        entries += entryFor(words[at].first, pass.event);
        if (at + 1 == std::ssize(words) || rowKeyOf(words[at + 1].first) != start) {
            addEntries(sql_, start, std::exchange(entries, {}));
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
    if (sql_.integer("SELECT 1 FROM cached_prints WHERE event = ?", number) != 0) {
        return; // A damaged event that has been mended keeps its number, and its print is listed already.
    }
    const std::int64_t repeats =
        passAsOther(event.job(), *inspection, [](const Event&) { return true; }) ? 1 : 0;
    sql_.run("INSERT INTO cached_prints VALUES (?, ?, ?)", number, Blob{fromHex(print.toHex())}, repeats);
    for (const auto word : print.indexWords()) {
        addEntries(sql_, rowKeyOf(word), entryFor(word, number));
    }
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
