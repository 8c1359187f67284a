#include "record/store/cache/end_index.h"

#include "core/text.h"
#include "record/store/names.h"

#include <fmt/core.h>

#include <unordered_map>

namespace ferrule::record {
namespace {

constexpr const char* endTables = R"sql(
DROP TABLE IF EXISTS cached_ends;
DROP TABLE IF EXISTS cached_places;
CREATE TABLE cached_ends (
    job TEXT NOT NULL, link TEXT NOT NULL, cable TEXT NOT NULL, label TEXT NOT NULL, name TEXT NOT NULL,
    hall TEXT NOT NULL, cabinet TEXT NOT NULL, rack_unit TEXT NOT NULL, device TEXT NOT NULL, port TEXT NOT NULL,
    plug TEXT NOT NULL, port_face TEXT NOT NULL, side TEXT NOT NULL, concern TEXT, owner TEXT, skipped TEXT NOT NULL,
    port_label TEXT NOT NULL, planned INTEGER NOT NULL, inspector TEXT NOT NULL, inspected INTEGER NOT NULL,
    first_time INTEGER NOT NULL, timed INTEGER NOT NULL, seconds INTEGER NOT NULL, slot TEXT NOT NULL,
    level INTEGER NOT NULL, second_concern TEXT, second_owner TEXT, details TEXT NOT NULL, moved INTEGER NOT NULL,
    other_names TEXT NOT NULL);
CREATE INDEX cached_ends_blocked ON cached_ends (job) WHERE skipped != '';
CREATE INDEX cached_ends_moved ON cached_ends (job) WHERE moved;
CREATE INDEX cached_ends_of_concern ON cached_ends (job) WHERE concern IS NOT NULL OR owner IS NOT NULL;
CREATE TABLE cached_places (
    job TEXT NOT NULL, hall TEXT NOT NULL, cabinet TEXT NOT NULL, device TEXT NOT NULL, todo INTEGER, passed INTEGER,
    failed INTEGER, held INTEGER, mated INTEGER, inspected INTEGER, first_time INTEGER, timed INTEGER, seconds INTEGER,
    PRIMARY KEY (job, hall, cabinet, device)) WITHOUT ROWID;
CREATE INDEX cached_devices ON cached_places (device COLLATE NOCASE);
CREATE INDEX cached_cabinets ON cached_places (cabinet COLLATE NOCASE);
)sql";

constexpr const char* indexes = R"sql(
CREATE INDEX cached_ends_by_link ON cached_ends (link);
CREATE INDEX cached_ends_by_place ON cached_ends (cabinet, device);
CREATE INDEX cached_ends_by_port ON cached_ends (port_label);
)sql";

constexpr const char* trigger = R"sql(
CREATE TRIGGER cached_ends_{0} AFTER {0} ON cached_ends WHEN {1}.planned BEGIN
    INSERT INTO cached_places SELECT {1}.job, {1}.hall, {1}.cabinet, {1}.device, 0, 0, 0, 0, 0, 0, 0, 0, 0 WHERE 1
        ON CONFLICT DO NOTHING;
    UPDATE cached_places SET
        todo = todo {2} ({1}.plug = 'todo'), passed = passed {2} ({1}.plug = 'passed'),
        failed = failed {2} ({1}.plug = 'failed'), held = held {2} ({1}.plug = 'held'),
        mated = mated {2} ({1}.plug = 'mated'), inspected = inspected {2} {1}.inspected,
        first_time = first_time {2} {1}.first_time, timed = timed {2} {1}.timed, seconds = seconds {2} {1}.seconds
        WHERE (job, hall, cabinet, device) = ({1}.job, {1}.hall, {1}.cabinet, {1}.device);
END)sql";

std::string triggers() {
    return fmt::format(trigger, "insert", "new", "+") + ";" + fmt::format(trigger, "delete", "old", "-");
}

const std::string lines =
    "SELECT cable, label, name, hall, cabinet, rack_unit, device, port, plug, port_face, side, "
    "concern, owner, skipped, slot, level, planned, link FROM cached_ends ";
/// Where an end's plug and its port both need somebody, the port is a second line.
const std::string linesOfConcern =
    "SELECT * FROM (" + lines +
    "WHERE job = ?1 AND (concern IS NOT NULL OR owner IS NOT NULL) UNION ALL "
    "SELECT cable, label, name, hall, cabinet, rack_unit, device, port, plug, "
    "port_face, 'port', second_concern, "
    "second_owner, skipped, slot, level, planned, link FROM cached_ends WHERE job = ?1 AND "
    "(concern IS NOT NULL OR owner IS NOT NULL)) ";
const std::string sums =
    "SELECT hall, cabinet, device, sum(todo), sum(passed), sum(failed), sum(held), sum(mated), "
    "sum(inspected), sum(first_time), sum(timed), sum(seconds) FROM cached_places WHERE job = ?1 "
    "AND todo + passed + failed + held + mated > 0 ";
const std::string inArea = "AND ?2 IN ('', hall) AND ?3 IN ('', cabinet) AND ?4 IN ('', device) ";

template <typename Item, typename Key>
void sortBy(std::vector<Item>& items, Key keyOf) {
    std::multimap<std::string, Item> sorted;
    for (auto& item : items) {
        auto key = inCountingOrder(keyOf(item));
        sorted.emplace(std::move(key), std::move(item));
    }
    std::ranges::transform(sorted, items.begin(), [](auto& it) { return std::move(it.second); });
}

EndSummary lineAt(const Rows& row) {
    return {CableKey(row.text(0)),
            row.text(1),
            row.text(2),
            {row.text(3), row.text(4), row.text(5), row.text(6), row.text(7), row.text(14)},
            named<Status>(row.text(8)).value_or(Status::Todo),
            named<Status>(row.text(9)).value_or(Status::Todo),
            named<Side>(row.text(10)).value_or(Side::Plug),
            named<Concern>(row.text(11)).value_or(Concern::None),
            row.textOrNull(12),
            row.text(13),
            static_cast<int>(row.integer(15)),
            row.integer(16) != 0,
            row.text(17)};
}

std::string sortKeyOf(const EndSummary& line) {
    return fmt::format("{}\t{}\t{}\t{}\t{}\t{}", line.place.hall, line.place.cabinet, line.place.device,
                       line.place.slotAndPort(), line.label, line.end);
}

std::vector<EndSummary> linesOf(Rows rows) {
    std::vector<EndSummary> all;
    while (rows.next()) {
        all.push_back(lineAt(rows));
    }
    sortBy(all, sortKeyOf);
    return all;
}

Rows countedEndsIn(Connection& sql, const JobId& job, const Area& area) {
    const std::string byIndex = area.cabinet.empty() && area.device.empty() ? "" : "cabinet = ?3 AND ";
    return sql.query(lines + "WHERE " + byIndex + "planned AND job = ?1 " + inArea, job, area.hall,
                     area.cabinet, area.device);
}

Progress progressAt(const Rows& row) {
    Progress progress{{row.text(0), row.text(1), row.text(2)},
                      {},
                      row.integer(8),
                      row.integer(9),
                      row.integer(10),
                      row.integer(11)};
    int column = 3;
    for (const auto& entry : namesOf(Status{})) {
        progress.ends[entry.first] = row.integer(column++);
    }
    return progress;
}

std::optional<std::string> concernOf(const FaceState& face) {
    return face.concern == Concern::None ? std::nullopt : std::optional(nameOf(face.concern));
}

/// Each detail is a line with a tab between its name and its value. Neither can hold those characters.
std::string detailsText(const std::vector<Detail>& details) {
    std::string text;
    for (const auto& detail : details) {
        text.append(text.empty() ? "\n" : "")
            .append(detail.name)
            .append("\t")
            .append(detail.value)
            .append("\n");
    }
    return text;
}

std::vector<Detail> detailsIn(std::string_view text) {
    std::vector<Detail> details;
    for (auto tab = text.find('\t'); tab != std::string_view::npos; tab = text.find('\t')) {
        const auto end = text.find('\n', tab);
        details.push_back(
            {std::string(text.substr(1, tab - 1)), std::string(text.substr(tab + 1, end - tab - 1))});
        text.remove_prefix(end);
    }
    return details;
}

std::string withoutSeparators(std::string text) {
    std::erase_if(text,
                  [](char it) { return std::string_view(" -_./:").find(it) != std::string_view::npos; });
    return text;
}

/// What else a search finds an end by: its parts' serials and lots, and its label as people type it in a
/// hurry.
std::string otherNamesOf(const Cable& cable, const CableState& state, std::size_t end) {
    std::vector<std::string> names{withoutSeparators(cable.label), cable.trunk, cable.ends[end].label};
    names.insert(names.end(), state.labels.begin(), state.labels.end());
    auto parts = state.ends[end].parts;
    if (state.part) {
        parts.push_back(*state.part);
    }
    for (const auto& part : parts) {
        names.insert(names.end(), {part.serial, withoutSeparators(part.serial), part.lot});
    }
    return folded(joined(names, "\n"));
}

std::int64_t asNumber(bool value) {
    return value ? 1 : 0;
}

} // namespace

void EndIndex::clear() {
    sql_.script(endTables);
    sql_.script(indexes);
    sql_.script(triggers());
}

void EndIndex::replaceAll(const JobId& job, const std::function<void()>& addAll) {
    // An index is made much faster by one sort than row by row.
    sql_.script("DROP TRIGGER cached_ends_insert; DROP TRIGGER cached_ends_delete; DROP INDEX "
                "cached_ends_by_link; DROP INDEX cached_ends_by_place; DROP INDEX cached_ends_by_port");
    sql_.run("DELETE FROM cached_ends WHERE job = ?", job);
    sql_.run("DELETE FROM cached_places WHERE job = ?", job);
    addAll();
    sql_.script(indexes);
    sql_.run(
        "INSERT INTO cached_places SELECT job, hall, cabinet, device, sum(plug = 'todo'), sum(plug = "
        "'passed'), "
        "sum(plug = 'failed'), sum(plug = 'held'), sum(plug = 'mated'), sum(inspected), sum(first_time), "
        "sum(timed), sum(seconds) FROM cached_ends WHERE job = ? AND planned GROUP BY cabinet, device, hall",
        job);
    sql_.script(triggers());
}

void EndIndex::removeLink(const JobId& job, const std::string& linkKey) {
    sql_.run("DELETE FROM cached_ends WHERE link = ? AND job = ?", linkKey, job);
}

void EndIndex::addLink(const JobId& job, const LinkRecord& record) {
    for (std::size_t index = 0; index < record.link.cables.size(); ++index) {
        const auto& cable = record.link.cables[index];
        const auto details = detailsText(cable.details);
        for (std::size_t number = 0; number < cable.ends.size(); ++number) {
            const auto& place = cable.ends[number].place;
            const auto& state = record.state.cables[index].ends[number];
            const auto& plug = state.plug;
            const auto needsSomebody = [](const FaceState& it) {
                return it.concern != Concern::None || it.owner;
            };
            const auto side = !needsSomebody(plug) && needsSomebody(state.port) ? Side::Port : Side::Plug;
            const auto& face = state.on(side);
            const auto second = side == Side::Plug ? state.port : FaceState{};
            const bool timed = plug.seconds && isPassed(plug.status);
            sql_.run("INSERT INTO cached_ends VALUES "
                     "(?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?)",
                     job, record.link.key, cable.key, cable.label, cable.ends[number].name, place.hall,
                     place.cabinet, place.rackUnit, place.device, place.port, nameOf(plug.status),
                     nameOf(state.port.status), nameOf(side), concernOf(face), face.owner,
                     plug.skipped.empty() ? state.port.skipped : plug.skipped, portLabel(place),
                     asNumber(record.isCounted()), plug.inspector, asNumber(plug.passedFirstTime.has_value()),
                     asNumber(plug.passedFirstTime == true), asNumber(timed),
                     std::int64_t{timed ? *plug.seconds : 0}, place.slot,
                     std::int64_t{record.state.level.value_or(0)}, concernOf(second), second.owner, details,
                     asNumber(plug.movedFrom.has_value()),
                     otherNamesOf(cable, record.state.cables[index], number));
        }
    }
}

void EndIndex::setLevel(const JobId& job, const std::string& linkKey, int level) {
    sql_.run("UPDATE cached_ends SET level = ? WHERE link = ? AND job = ?", std::int64_t{level}, linkKey,
             job);
}

Progress EndIndex::progress(const JobId& job, const Area& area) {
    auto rows = sql_.query(sums + inArea, job, area.hall, area.cabinet, area.device);
    rows.next();
    auto whole = progressAt(rows);
    whole.area = area;
    return whole;
}

std::vector<Progress> EndIndex::progressBy(const JobId& job, ProgressBy by, const Area& within) {
    const std::array groups{"hall", "hall, cabinet", "hall, cabinet, device"};
    auto rows = sql_.query(sums + inArea + "GROUP BY " + groups.at(static_cast<std::size_t>(by)), job,
                           within.hall, within.cabinet, within.device);
    std::vector<Progress> all;
    while (rows.next()) {
        auto& area = all.emplace_back(progressAt(rows)).area;
        area = {area.hall, by != ProgressBy::Hall ? area.cabinet : "",
                by == ProgressBy::Device ? area.device : ""};
    }
    sortBy(all,
           [](const Progress& it) { return it.area.hall + "\t" + it.area.cabinet + "\t" + it.area.device; });
    return all;
}

std::vector<DetailProgress> EndIndex::progressByDetail(const JobId& job) {
    std::map<Detail, DetailProgress> byDetail;
    for (auto rows = sql_.query("SELECT details, count(*), sum(plug IN ('passed', 'mated')) FROM cached_ends "
                                "WHERE job = ? AND planned AND details != '' GROUP BY details",
                                job);
         rows.next();) {
        for (const auto& detail : detailsIn(rows.text(0))) {
            auto& progress = byDetail.try_emplace(detail, DetailProgress{detail}).first->second;
            progress.plugs += rows.integer(1);
            progress.done += rows.integer(2);
        }
    }
    std::vector<DetailProgress> all;
    std::ranges::transform(byDetail, std::back_inserter(all), [](auto& it) { return std::move(it.second); });
    sortBy(all, [](const DetailProgress& it) { return it.detail.name + "\t" + it.detail.value; });
    return all;
}

std::vector<Area> EndIndex::areasNamed(const JobId& job, const std::string& name) {
    std::vector<Area> areas;
    for (const auto& [columns, column] :
         {std::pair("hall, cabinet, device", "device"), std::pair("DISTINCT hall, cabinet, ''", "cabinet")}) {
        // The indexes fold only ASCII.
        const auto place = isAscii(name)
                               ? fmt::format("INDEXED BY cached_{0}s WHERE {0} = ? COLLATE NOCASE", column)
                               : fmt::format("WHERE folded({}) = ?", column);
        auto rows = sql_.query(
            fmt::format(
                "SELECT {} FROM cached_places {} AND job = ? AND todo + passed + failed + held + mated > 0",
                columns, place),
            folded(name), job);
        while (!name.empty() && rows.next()) {
            areas.push_back({rows.text(0), rows.text(1), rows.text(2)});
        }
        if (!areas.empty()) {
            break;
        }
    }
    return areas;
}

std::vector<EndSummary> EndIndex::in(const JobId& job, const Area& area) {
    return linesOf(countedEndsIn(sql_, job, area));
}

void EndIndex::forEachFirstEndIn(const JobId& job, const Area& area,
                                 const std::function<void(const EndSummary&)>& visit) {
    struct Sorted {
        std::string key;
        EndSummary line;
    };
    std::unordered_map<std::string, Sorted> firstOfLink;
    for (auto rows = countedEndsIn(sql_, job, area); rows.next();) {
        auto line = lineAt(rows);
        auto key = inCountingOrder(sortKeyOf(line));
        if (auto& first = firstOfLink[line.linkKey]; first.key.empty() || key < first.key) {
            first = {std::move(key), std::move(line)};
        }
    }
    std::vector<const Sorted*> inOrder;
    inOrder.reserve(firstOfLink.size());
    for (const auto& entry : firstOfLink) {
        inOrder.push_back(&entry.second);
    }
    std::ranges::sort(inOrder, {}, [](const Sorted* it) { return std::tie(it->key, it->line.linkKey); });
    for (const auto* first : inOrder) {
        visit(first->line);
    }
}

std::vector<EndSummary> EndIndex::atPort(const JobId& job, const std::string& label) {
    return linesOf(
        sql_.query(lines + "WHERE port_label = ? AND port_label != '' AND job = ?", portLabel(label), job));
}

std::vector<EndSummary> EndIndex::search(const JobId& job, const std::string& words, int most) {
    return matching(job, {words}, most);
}

std::vector<EndSummary> EndIndex::matching(const JobId& job, const EndFilter& filter, int most, int skipped) {
    std::vector<std::string> parts{""};
    for (const char letter : folded(trimmed(filter.words))) {
        constexpr std::size_t mostWords = 4;
        if (letter != ' ') {
            parts.back().append(letter == '%' || letter == '_' || letter == '!' ? "!" : "") += letter;
        } else if (!parts.back().empty() && parts.size() < mostWords) {
            parts.emplace_back();
        }
    }
    parts.resize(4);
    const auto& area = filter.area;
    auto query = lines + "WHERE " + (area.cabinet.empty() ? "" : "cabinet = ?3 AND ") + "job = ?1 ";
    query += (area == Area{} ? "" : inArea) + (filter.plug ? "AND plug = ?5 " : "") +
             (filter.level ? "AND level = ?6 " : "");
    // A list behind a count holds what was counted.
    if (area != Area{} || filter.plug || filter.level || filter.detail || parts.front().empty()) {
        query += "AND planned ";
    }
    if (filter.detail) {
        query += "AND instr(details, ?13) ";
    }
    for (std::size_t index = 0; index < parts.size() && !parts[index].empty(); ++index) {
        // LIKE ignores case only in ASCII, so the slower folded() is used only for other text.
        query +=
            fmt::format("AND ({1}(label) {0} OR {1}(cabinet) {0} OR {1}(device) {0} OR {1}(slot) {0} OR "
                        "{1}(port) {0} OR {1}(details) {0} OR other_names {0}) ",
                        fmt::format("LIKE ?{} ESCAPE '!'", index + 7), isAscii(filter.words) ? "" : "folded");
        parts[index] = "%" + parts[index] + "%";
    }
    return linesOf(sql_.query(query + "AND ?13 NOT NULL LIMIT ?11 OFFSET ?12", job, area.hall, area.cabinet,
                              area.device, nameOf(filter.plug.value_or(Status::Todo)),
                              std::int64_t{filter.level.value_or(0)}, parts[0], parts[1], parts[2], parts[3],
                              std::int64_t{most}, std::int64_t{skipped},
                              filter.detail ? detailsText({*filter.detail}) : ""));
}

std::vector<EndSummary> EndIndex::waitingForLead(const JobId& job) {
    return linesOf(sql_.query(linesOfConcern + "WHERE concern NOT IN ('replace', 'lot')", job));
}

std::vector<EndSummary> EndIndex::rework(const JobId& job) {
    return linesOf(sql_.query(linesOfConcern + "WHERE owner IS NOT NULL", job));
}

std::vector<EndSummary> EndIndex::blocked(const JobId& job) {
    return linesOf(sql_.query(lines + "WHERE job = ? AND skipped != ''", job));
}

std::vector<EndSummary> EndIndex::moved(const JobId& job) {
    return linesOf(sql_.query(lines + "WHERE job = ? AND moved", job));
}

std::vector<EndSummary> EndIndex::inspectedBy(const JobId& job, const std::string& person,
                                              std::int64_t since) {
    return linesOf(
        sql_.query(lines + "INDEXED BY cached_ends_by_link WHERE job = ?1 AND inspector = ?2 AND link IN ("
                           "SELECT link FROM events NOT INDEXED CROSS JOIN cached_cables c ON c.job = ?1 AND "
                           "key = substr(subject, 7) "
                           "WHERE number > ?3 AND events.job = ?4 AND person = ?5)",
                   job, person, since, numberOfName(sql_, job), numberOfName(sql_, person)));
}

} // namespace ferrule::record
