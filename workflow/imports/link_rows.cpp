#include "workflow/imports/link_rows.h"

#include "core/say.h"
#include "core/text.h"
#include "record/rules/work_rules.h"
#include "workflow/actions/test_work.h"

namespace ferrule::workflow {
namespace {

using formats::LossResult;
using record::Reading;
using record::Test;

using Rows = std::vector<LossResult>;

/// The row that stands for each position.
using Fibers = std::map<int, LossResult>;

bool hasLoss(const LossResult& row) {
    return row.lossDb || row.dark;
}

bool hasPolarity(const LossResult& row) {
    return row.arrivesAt || row.polarity != 0;
}

double lossOf(const LossResult& row) {
    return std::clamp(row.lossDb.value_or(record::mostLossDb), -record::mostLossDb, record::mostLossDb);
}

bool isLater(const LossResult& row, const LossResult& other) {
    // A cell that was not understood, such as a direction, may mean that `row` is not a retest of `other`.
    return row.unread.empty() && row.taken && other.taken &&
           row.taken->seconds >= other.taken->seconds + other.taken->stepS;
}

/// Copies the tester's FAIL, a worse return loss and unread cells from `other` to `kept`, unless `kept` is
/// known to be later.
void takeDoubts(const LossResult& other, LossResult& kept) {
    if (isLater(kept, other)) {
        return;
    }
    kept.testerFails = kept.testerFails || other.testerFails;
    if (other.returnLossDb) {
        kept.returnLossDb = std::min(kept.returnLossDb.value_or(*other.returnLossDb), *other.returnLossDb);
    }
    for (const auto& name : other.unread) {
        formats::addUnread(kept.unread, name);
    }
}

/// Keeps the later of two readings of one fiber, or the worse if the table does not say which is later.
void keep(const LossResult& row, bool isWorse, LossResult& kept) {
    auto other = row;
    if (isLater(row, kept) || (isWorse && !isLater(kept, row))) {
        std::swap(other, kept);
    }
    takeDoubts(other, kept);
}

class LinkRows {
public:
    LinkRows(const LabelMatch& match, const FileInJob& in, bool isFactory, FileResults& results)
        : match_(match), in_(in), isFactory_(isFactory), results_(results),
          path_(match.cable.whole.link, in.policy.links), positions_(path_.fibers),
          usualNm_(wavelengthNmOf(match.cable.whole.link, in.policy.links)) {
        const auto* named = in.outerEnd(match);
        usualEnd_ = named != nullptr ? named->key : path_.first->key;
    }

    void add(Rows rows) {
        if (!record::hasEndfaces(match_.cable.whole.link)) {
            throw Failure(say("{} has no fibers to test", match_.cable.cable().label));
        }
        numberAsTheFerrule(rows);
        refuseAnotherCable(rows);
        Rows doubts;
        for (auto& row : rows) {
            if (hasLoss(row) && isPlaced(row)) {
                keepLoss(row);
            } else if (hasLoss(row) && !row.position) {
                formats::addUnread(row.unread, formats::placeOfRow(row.row, row.sheet));
                doubts.push_back(row);
            } else if (!hasLoss(row) && (!hasPolarity(row) || isFactory_)) {
                doubts.push_back(row);
            }
        }
        if (!isFactory_) {
            keepArrivals(rows);
        }
        const auto lit = lastLightOfEachFiber();
        std::ranges::for_each(doubts, [&](const LossResult& it) { placeDoubt(it); });
        if (byLight_.empty() && arrivals_.empty()) {
            throw Failure(say("no row gives a reading of a fiber of {}", match_.cable.cable().label));
        }
        for (const auto& [light, fibers] : byLight_) {
            addLoss(light, fibers);
        }
        if (!lit.empty() && !isFactory_) {
            addMeasurement(Test::Continuity, lit, usualEnd_);
        }
        if (!arrivals_.empty()) {
            addMeasurement(Test::Polarity, arrivals_, usualEnd_);
        }
    }

private:
    /// A wavelength, and the key of the end where the light went in.
    using Light = std::pair<std::optional<int>, EndKey>;

    void report(const LossResult& row, std::string message) {
        if (reported_.emplace(row.sheet, row.row).second) {
            results_.problems.push_back({row.row, std::move(message), row.sheet});
        }
    }

    /// Some testers number an eight-fiber cable's fibers 1 to 8 instead of by their positions in the ferrule.
    void numberAsTheFerrule(Rows& rows) {
        std::set<int> used;
        for (auto& row : rows) {
            if (!row.position && positions_.size() == 1) {
                row.position = positions_.front();
            }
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
                if (*number > 0 && *number <= std::ssize(used)) {
                    *number = positions_.at(**number - 1);
                }
            }
        }
    }

    /// Readings that this cable cannot have given must not pass it.
    void refuseAnotherCable(const Rows& rows) const {
        constexpr int longestMultimodeNm = 1400;
        for (const auto& row : rows) {
            if (row.position > positions_.back() && !row.dark &&
                row.lossDb.value_or(record::darkLossDb) < record::darkLossDb) {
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
        } else if (!row.dark && row.lossDb.value_or(0) < record::darkLossDb && row.arrivesAt != 0) {
            report(row, say("{} has no fiber at position {}. The row was left out",
                            match_.cable.cable().label, *row.position));
        }
        return false;
    }

    /// Fills in the wavelength and direction that a row leaves open, so that two columns for the same light
    /// become one reading.
    [[nodiscard]] Light lightOf(const LossResult& row) const {
        auto wavelengthNm = row.wavelengthNm ? row.wavelengthNm : in_.hints.wavelengthNm;
        if (!wavelengthNm && !isFactory_) {
            wavelengthNm = usualNm_;
        }
        return {wavelengthNm, row.fromB && !path_.isBreakout() ? path_.last.front()->key : usualEnd_};
    }

    void keepLoss(const LossResult& row) {
        auto& kept = byLight_[lightOf(row)].try_emplace(*row.position, row).first->second;
        if (lossOf(row) != lossOf(kept) && row.row != kept.row && !isLater(row, kept) &&
            !isLater(kept, row)) {
            report(row,
                   say("Fiber {} of {} is in row {} too, and no time tells which is later. The worse counts",
                       *row.position, match_.cable.cable().label, kept.row));
        }
        const auto badness = [](const LossResult& it) {
            return std::pair(lossOf(it) < -record::mostGainDb, lossOf(it));
        };
        keep(row, badness(row) > badness(kept), kept);
    }

    void keepArrival(LossResult row, int position, int arrivesAt) {
        if (hasLoss(row)) { // The row's FAIL and unread cells are recorded with its loss.
            row.testerFails = false;
            row.unread.clear();
        }
        row.arrivesAt = arrivesAt;
        const bool isWrong = !path_.planned.contains(position) || path_.planned.at(position) != arrivesAt;
        keep(row, isWrong, arrivals_.try_emplace(position, row).first->second);
    }

    void keepArrivals(const Rows& rows) {
        for (const auto& row : rows) {
            if (row.arrivesAt == 0 && !row.position) {
                std::ranges::for_each(path_.positions, [&](int it) { keepArrival(row, it, 0); });
            } else if (row.arrivesAt && isPlaced(row)) {
                keepArrival(row, *row.position, *row.arrivesAt);
            } else if (!row.arrivesAt && row.polarity != 0 && !path_.isBreakout()) {
                for (const auto& [position, arrivesAt] : path_.mapOfType(row.polarity)) {
                    keepArrival(row, position, arrivesAt);
                }
            }
        }
    }

    /// Picks each fiber's latest row, except that a fiber counts as dark if it is dark at any wavelength.
    [[nodiscard]] Fibers lastLightOfEachFiber() const {
        Fibers all;
        for (const auto& [light, fibers] : byLight_) {
            for (const auto& [position, row] : fibers) {
                auto& kept = all.try_emplace(position, row).first->second;
                const bool isDark = std::max(lossOf(row), lossOf(kept)) >= record::darkLossDb;
                if (isDark ? lossOf(row) > lossOf(kept) : isLater(row, kept)) {
                    kept = row;
                }
            }
        }
        return all;
    }

    /// A row with no reading of its own may still hold a verdict, or something that was not understood.
    void placeDoubt(const LossResult& row) {
        const bool isOfOneFiber = row.position && std::ranges::binary_search(positions_, *row.position);
        const auto place = [&](Fibers& fibers) {
            for (const int position : isOfOneFiber ? std::vector{*row.position} : path_.positions) {
                auto empty = row;
                empty.lossDb.reset();
                empty.dark = false;
                takeDoubts(row, fibers.try_emplace(position, std::move(empty)).first->second);
            }
        };
        if (!row.testerFails && row.unread.empty()) {
            return;
        }
        if (byLight_.empty() && row.testerFails) {
            byLight_.try_emplace(lightOf(row));
        }
        for (auto& [light, fibers] : byLight_) {
            place(fibers);
        }
        if (byLight_.empty() && !arrivals_.empty()) {
            place(arrivals_);
        }
    }

    static Reading readingOf(Test test, int position, const LossResult& row) {
        Reading reading{position};
        if (test == Test::Continuity) {
            reading.lit = lossOf(row) < record::darkLossDb;
            return reading;
        }
        if (test == Test::Polarity) {
            reading.arrivesAt = row.arrivesAt;
        } else if (hasLoss(row)) {
            reading.lossDb = lossOf(row);
        }
        if (test != Test::Polarity || !hasLoss(row)) {
            reading.returnLossDb = row.returnLossDb;
        }
        reading.testerFails = row.testerFails;
        reading.hasUnread = !row.unread.empty();
        return reading;
    }

    record::Measurement& addMeasurement(Test test, const Fibers& fibers, const EndKey& fromEnd) {
        const auto& first =
            std::ranges::min_element(fibers, {}, [](const auto& it) { return it.second.row; })->second;
        record::Measurement measurement{.test = test, .fromEnd = fromEnd, .instrument = first.instrument};
        if (std::ranges::all_of(fibers, [](const auto& it) { return it.second.taken.has_value(); })) {
            measurement.takenS = first.taken->seconds;
        }
        for (const auto& [position, row] : fibers) {
            auto& reading = measurement.readings.emplace_back(readingOf(test, position, row));
            if (row.taken && row.taken->seconds != measurement.takenS) {
                reading.takenS = row.taken->seconds;
            }
            measurement.timeStepS = std::max(measurement.timeStepS, row.taken ? row.taken->stepS : 0);
            for (const auto& name : reading.hasUnread ? row.unread : std::vector<std::string>{}) {
                formats::addUnread(measurement.unread, name);
            }
        }
        results_.all.push_back({match_.cable.cable(), std::move(measurement), {first.row, {}, first.sheet}});
        return *results_.all.back().measurement;
    }

    void addLoss(const Light& light, const Fibers& fibers) {
        auto& loss = addMeasurement(isFactory_ ? Test::Factory : Test::Loss, fibers, light.second);
        loss.wavelengthNm = light.first;
        loss.reference = in_.hints.reference.empty() ? fibers.begin()->second.reference : in_.hints.reference;
        const auto most = std::ranges::max_element(byLight_, {}, [](const auto& it) {
                              return it.second.size();
                          })->second.size();
        if (fibers.size() < most) {
            report(fibers.begin()->second,
                   say("Only {} of the {} fibers have a reading at this wavelength and direction",
                       fibers.size(), most));
        }
    }

    const LabelMatch& match_;
    const FileInJob& in_;
    bool isFactory_;
    FileResults& results_;
    record::FiberPath path_;
    std::vector<int> positions_;
    int usualNm_;
    EndKey usualEnd_;

    std::map<Light, Fibers> byLight_;
    Fibers arrivals_;
    std::set<std::pair<std::string, int>> reported_;
};

} // namespace

void addLinkRows(Rows rows, const LabelMatch& match, const FileInJob& in, bool isFactory,
                 FileResults& results) {
    LinkRows(match, in, isFactory, results).add(std::move(rows));
}

} // namespace ferrule::workflow
