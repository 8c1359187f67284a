#include "core/say.h"
#include "core/text.h"
#include "record/work_rules.h"
#include "workflow/file_results.h"
#include "workflow/test_work.h"

// A tester's table as measurements.
namespace ferrule::workflow {
namespace {

using formats::LossResult;
using record::Reading;
using record::Test;

using Rows = std::vector<LossResult>;

/// The rows of one link, or of one cable's factory data.
class LinkRows {
public:
    LinkRows(const LabelMatch& match, const FileInJob& in, bool isFactory, FileResults& results)
        : match_(match), in_(in), isFactory_(isFactory), results_(results),
          path_(match.cable.whole.link, in.policy.links),
          positions_(positionsOf(path_.first->type.connector)) {}

    void add(Rows rows) {
        numberAsTheFerrule(rows);
        refuseAnotherCable(rows);
        std::map<std::pair<std::optional<int>, bool>, std::map<int, const LossResult*>> byLight;
        for (const auto& row : rows) {
            if ((row.lossDb || row.dark) && isPlaced(row)) {
                auto& kept = byLight[{row.wavelengthNm ? row.wavelengthNm : in_.hints.wavelengthNm,
                                      row.fromB}][*row.position];
                kept = kept == nullptr || replacesLoss(row, *kept) ? &row : kept;
            }
        }
        std::map<int, bool> lit;
        for (const auto& [light, fibers] : byLight) {
            addLoss(light.first, light.second, fibers, lit);
        }
        for (const auto& [light, fibers] : byLight) {
            if (fibers.size() < lit.size()) {
                report(*fibers.begin()->second,
                       say("Only {} of the {} fibers have a reading at this wavelength and direction",
                           fibers.size(), lit.size()));
            }
        }
        if (!isFactory_) {
            addContinuity(lit, rows.front());
            addPolarity(rows);
        }
    }

private:
    void report(const LossResult& row, std::string message) {
        if (reported_.emplace(row.sheet, row.row).second) {
            results_.problems.push_back({row.row, std::move(message), row.sheet});
        }
    }

    /// Some testers count an eight-fiber cable's fibers, not their holes.
    void numberAsTheFerrule(Rows& rows) {
        std::set<int> used;
        for (auto& row : rows) {
            row.position = !row.position && positions_.size() == 1 ? positions_.front() : row.position;
            used.insert(row.position.value_or(0));
        }
        used.erase(0);
        if (used.size() != positions_.size() || *used.rbegin() != std::ssize(used) ||
            positions_.back() == std::ssize(used)) {
            return;
        }
        report(rows.front(),
               say("Fibers 1–{} are taken to be positions {}", used.size(), describePositions(positions_)));
        for (auto& row : rows) {
            for (auto* number : {&row.position, &row.arrivesAt}) {
                *number = *number > 0 && *number <= std::ssize(used) ? positions_.at(**number - 1) : *number;
            }
        }
    }

    /// Readings that this cable cannot have given must not pass it.
    void refuseAnotherCable(const Rows& rows) const {
        constexpr int longestMultimodeNm = 1400;
        for (const auto& row : rows) {
            if (row.position > positions_.back() && !row.dark &&
                row.lossDb.value_or(brightestDarkDb) < brightestDarkDb) {
                throw Failure(say("{} has no fiber {}, where the table has light", match_.cable.cable().label,
                                  *row.position));
            }
            if (row.wavelengthNm > longestMultimodeNm && path_.first->type.mode == FiberMode::Multi) {
                throw Failure(say("{} is multimode, which is not tested at {} nm", match_.cable.cable().label,
                                  *row.wavelengthNm));
            }
        }
    }

    bool isPlaced(const LossResult& row) {
        if (row.position && std::ranges::binary_search(positions_, *row.position)) {
            return true;
        }
        if (!row.position) {
            report(row, say("It names no fiber of {}. The row was left out", match_.cable.cable().label));
        } else if (!row.dark && row.lossDb.value_or(0) < brightestDarkDb && row.arrivesAt != 0) {
            report(row, say("{} has no fiber at position {}. The row was left out",
                            match_.cable.cable().label, *row.position));
        }
        return false;
    }

    [[nodiscard]] bool isAsPlanned(char type) const { return path_.mapOfType(type) == path_.planned; }

    [[nodiscard]] bool arrivesAsPlanned(const LossResult& row) const {
        return path_.planned.contains(*row.position) && path_.planned.at(*row.position) == row.arrivesAt;
    }

    /// Of two readings of one fiber the later stands, and where the table does not tell, the worse.
    static bool replaces(const LossResult& row, const LossResult& kept, bool isWorse) {
        return row.takenS && kept.takenS && row.takenS != kept.takenS ? row.takenS > kept.takenS : isWorse;
    }

    static double lossOf(const LossResult& row) {
        return std::clamp(row.lossDb.value_or(record::mostLossDb), -record::mostLossDb, record::mostLossDb);
    }

    bool replacesLoss(const LossResult& row, const LossResult& kept) {
        if (lossOf(row) != lossOf(kept) && (!row.takenS || !kept.takenS || row.takenS == kept.takenS)) {
            report(row,
                   say("Fiber {} of {} is in row {} too, and no time tells which is later. The worse stands",
                       *row.position, match_.cable.cable().label, kept.row));
        }
        const auto badness = [](const LossResult& it) {
            return std::pair(lossOf(it) < -record::mostGainDb, lossOf(it));
        };
        return replaces(row, kept, badness(row) > badness(kept));
    }

    record::Measurement& addMeasurement(Test test, const LossResult& row) {
        const auto* from = in_.outerEnd(match_);
        from = row.fromB && !path_.isBreakout() ? path_.last.front() : from;
        results_.all.push_back({match_.cable.cable(),
                                record::Measurement{.test = test,
                                                    .fromEnd = from != nullptr ? from->key : "",
                                                    .instrument = row.instrument,
                                                    .takenS = row.takenS},
                                {row.row, {}, row.sheet}});
        return *results_.all.back().measurement;
    }

    void addLoss(std::optional<int> wavelengthNm, bool fromB, const std::map<int, const LossResult*>& fibers,
                 std::map<int, bool>& lit) {
        auto first = *fibers.begin()->second;
        first.fromB = fromB;
        auto& loss = addMeasurement(isFactory_ ? Test::Factory : Test::Loss, first);
        loss.wavelengthNm = wavelengthNm;
        loss.reference = in_.hints.reference.empty() ? first.reference : in_.hints.reference;
        for (const auto& [position, row] : fibers) {
            loss.readings.push_back({.position = position, .lossDb = lossOf(*row)});
            auto& isLit = lit.try_emplace(position, true).first->second;
            isLit = isLit && lossOf(*row) < brightestDarkDb;
        }
    }

    void addContinuity(const std::map<int, bool>& lit, const LossResult& first) {
        std::vector<Reading> readings;
        std::ranges::transform(lit, std::back_inserter(readings), [](const auto& it) {
            return Reading{it.first, it.second};
        });
        if (!readings.empty()) {
            addMeasurement(Test::Continuity, first).readings = std::move(readings);
        }
    }

    void addPolarity(const Rows& rows) {
        std::map<int, const LossResult*> arrivals;
        const LossResult* type = nullptr;
        for (const auto& row : rows) {
            if (row.polarity != 0 && !row.arrivesAt &&
                (type == nullptr || replaces(row, *type, !isAsPlanned(row.polarity)))) {
                type = &row;
            }
            if (row.arrivesAt && (row.position || row.arrivesAt != 0) && isPlaced(row)) {
                auto& kept = arrivals[*row.position];
                kept = kept == nullptr || replaces(row, *kept, !arrivesAsPlanned(row)) ? &row : kept;
            } else if (row.arrivesAt == 0 && !row.position) {
                std::ranges::for_each(path_.positions, [&](int it) { arrivals[it] = &row; });
            }
        }
        auto map =
            type != nullptr && !path_.isBreakout() ? path_.mapOfType(type->polarity) : record::FiberMap{};
        for (const auto& [position, row] : arrivals) {
            map[position] = *row->arrivesAt;
        }
        if (!map.empty()) {
            addMeasurement(Test::Polarity, rows.front()).readings = readingsOf(map);
        }
    }

    /// A meter that sees only its own noise still prints a loss.
    static constexpr double brightestDarkDb = 20;

    const LabelMatch& match_;
    const FileInJob& in_;
    bool isFactory_;
    FileResults& results_;
    record::FiberPath path_;
    std::vector<int> positions_;
    std::set<std::pair<std::string, int>> reported_;
};

/// In the table's order.
std::vector<Rows> byCable(const Rows& all) {
    std::vector<Rows> groups;
    std::map<std::string, std::size_t> indexOf;
    for (const auto& row : all) {
        const auto [known, isNew] = indexOf.try_emplace(upperCase(row.cable), groups.size());
        (isNew ? groups.emplace_back() : groups[known->second]).push_back(row);
    }
    return groups;
}

/// Throws Failure for an ID that is not in the job.
LabelMatch ownerOf(const std::string& id, bool isOnlyId, const FileInJob& in, FileResults& results) {
    auto match = matchFileName(in.open, id);
    if (!match && (id.empty() || (isOnlyId && in.given))) {
        return in.owner(id, results);
    }
    if (!match) {
        throw Failure(say("'{}' is not in the plan", id));
    }
    if (isOnlyId && !in.given) {
        (void)in.owner(id, results); // The file's name must not say otherwise.
    }
    return std::move(*match);
}

} // namespace

FileResults resultsIn(const formats::LossTable& table, const FileInJob& in) {
    FileResults results{.problems = table.problems};
    const bool isFactory = table.isFactoryData || in.hints.as == Test::Factory;
    std::vector<std::string> unmatched;
    std::vector<std::string> others;
    std::map<std::string, std::pair<LabelMatch, Rows>> owners;
    auto groups = byCable(table.results);
    for (auto& rows : groups) {
        const auto first = rows.front();
        try {
            auto match = ownerOf(first.cable, groups.size() == 1, in, results);
            if (match.cable.isLoosePart() && !isFactory) {
                throw Failure(say("{} is in no link yet", first.cable));
            }
            if (in.given && in.given->cable.whole.link.key != match.cable.whole.link.key) {
                others.push_back(first.cable);
                continue;
            }
            // Some testers name each fiber after its cable: "C1-07".
            for (auto& row : rows) {
                row.position = row.position || match.after.empty() || first.cable.empty()
                                   ? row.position
                                   : formats::parsePosition(match.after.substr(1));
            }
            const auto key = isFactory ? match.cable.cable().key : match.cable.whole.link.key;
            std::ranges::move(
                rows,
                std::back_inserter(owners.try_emplace(key, std::move(match), Rows{}).first->second.second));
        } catch (const Failure& failure) {
            unmatched.emplace_back(failure.what());
            results.problems.push_back({first.row, failure.what(), first.sheet});
        }
    }
    for (auto& entry : owners) {
        const auto first = entry.second.second.front();
        try {
            LinkRows(entry.second.first, in, isFactory, results).add(std::move(entry.second.second));
        } catch (const Failure& failure) {
            unmatched.emplace_back(failure.what());
            results.problems.push_back({first.row, failure.what(), first.sheet});
        }
    }
    std::ranges::stable_sort(results.all, {},
                             [](const FileResult& it) { return std::tie(it.from.sheet, it.from.row); });
    if (!others.empty()) {
        results.problems.push_back({0, say("The rows of {} were left alone", someOf(others))});
    }
    results.unmatched = someOf(unmatched);
    return results;
}

} // namespace ferrule::workflow
