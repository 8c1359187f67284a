#include "workflow/imports/known_files.h"

#include "record/rules/doubts.h"
#include "record/rules/timeline.h"

namespace ferrule::workflow {
namespace {

using record::Measurement;
using Kind = record::Shortfall::Kind;

bool isSameReadingOfPort(const Measurement& then, const Measurement& now) {
    const bool isSameEnd = then.counters->endKey == now.counters->endKey || now.counters->endKey.empty();
    const bool isSameLeg = then.counters->leg == now.counters->leg || now.counters->leg == 0;
    // A measurement with no row number, such as one port's report, is compared by its time.
    const bool isSameRow = then.rows.empty() ? then.takenS == now.takenS : then.rows == now.rows;
    return isSameEnd && isSameLeg && isSameRow;
}

bool isSameResult(const Measurement& then, const Measurement& now) {
    if (then.test != now.test) {
        return false;
    }
    if (then.counters && now.counters) {
        return isSameReadingOfPort(then, now);
    }
    if (now.trace) {
        return true;
    }
    // The same rows, attached again with another end named, are no second measurement.
    const bool isSameLight =
        then.fromEnd == now.fromEnd || (then.batch != now.batch && then.readings == now.readings);
    return then.wavelengthNm == now.wavelengthNm && then.cables == now.cables && isSameLight;
}

bool countsDifferently(const record::Counters& then, const record::Counters& now) {
    const auto values = [](const record::Counters& it) {
        return std::tie(it.speedGbps, it.errors, it.flaps, it.recoveries, it.health);
    };
    const auto neighbor = [](const record::Counters& it) {
        return std::tie(it.neighborDevice, it.neighborPort);
    };
    return values(then) != values(now) || (!now.neighborDevice.empty() && neighbor(then) != neighbor(now));
}

} // namespace

std::optional<std::size_t> sameResultIn(const record::History& history, const std::string& fileHash,
                                        const FileResult& result, const FileHints& hints) {
    std::optional<std::size_t> found;
    bool isFromSameEnd = false;
    for (std::size_t index = 0; index < history.entries.size(); ++index) {
        const auto& entry = history.entries[index];
        // What was taken back comes in again only where the user names the cable.
        if (entry.withdrawnFor && !hints.cable.empty()) {
            continue;
        }
        const auto* kept = entry.effective<record::Attachment>();
        const auto* measured = entry.effective<Measurement>();
        const bool hasFile = measured != nullptr && std::ranges::count(measured->files, fileHash) > 0;
        if (!result.measurement) {
            if (hasFile || (kept != nullptr && kept->file == fileHash)) {
                found = index;
            }
            continue;
        }
        if (!hasFile || !isSameResult(*measured, *result.measurement)) {
            continue;
        }
        const bool hasSameEnd =
            measured->readings.empty() || measured->fromEnd == result.measurement->fromEnd;
        if (hasSameEnd || !isFromSameEnd) {
            found = index;
            isFromSameEnd = hasSameEnd;
        }
    }
    return found;
}

bool readsDifferently(const Measurement& then, const Measurement& now, const FileHints& hints) {
    if (now.trace) {
        const bool saysMore = hints.position != 0 || hints.launchM || hints.tailM || !hints.end.empty();
        return saysMore && (then.trace != now.trace || then.fromEnd != now.fromEnd);
    }
    // A device that has not been told of the mapping must not undo it.
    if (then.isMapped && !now.isMapped) {
        return false;
    }
    if (then.unread != now.unread || (!then.takenS && now.takenS)) {
        return true;
    }
    return then.counters && now.counters ? countsDifferently(*then.counters, *now.counters)
                                         : then.readings != now.readings;
}

void takePlaceOf(const record::Entry& earlier, Measurement& now) {
    const auto& then = *earlier.as<Measurement>();
    now.corrects = {earlier.event.id};
    now.fileMs = record::fileTimeOf(then);
    if (then.counters && now.counters) {
        auto& read = *now.counters;
        read.takenS = now.takenS ? now.takenS : then.counters->takenS;
        now.fromEnd = then.fromEnd;
        read.endKey = then.counters->endKey;
        read.place = then.counters->place;
        read.leg = then.counters->leg;
        if (read.neighborDevice.empty()) {
            read.neighborDevice = then.counters->neighborDevice;
            read.neighborPort = then.counters->neighborPort;
        }
    }
}

bool mayBeTheRetest(const record::History& history, std::size_t index, const record::LinkState& state) {
    const auto& then = *history.entries[index].as<Measurement>();
    for (auto later = index + 1; later < history.entries.size(); ++later) {
        const auto* change = history.entries[later].effective<record::Installation>();
        const bool isMating = history.entries[later].standing<record::Mating>() != nullptr;
        if (((change != nullptr && record::voids(*change, then.test)) || (isMating && then.counters)) &&
            history.order.precedes(index, later)) {
            return false;
        }
    }
    const auto result = state.tests.find(then.test);
    if (then.isRetest || result == state.tests.end()) {
        return false;
    }
    return result->second.has(Kind::NotTheRetest) || result->second.has(Kind::BeforeReplacement) ||
           result->second.has(Kind::BeforeMating) ||
           std::ranges::count(record::testsOfDoubtfulDate(history, state.tests), index) > 0;
}

bool repeatsOldRows(const record::History& history, const Measurement& loss) {
    bool hasSeenThem = false;
    for (const auto& entry : history.entries) {
        const auto* measured = entry.effective<Measurement>();
        const auto* change = entry.effective<record::Installation>();
        const bool isOther = measured != nullptr && measured->files != loss.files;
        if (isOther && measured->test == loss.test && measured->readings == loss.readings) {
            hasSeenThem = true;
        } else if (hasSeenThem &&
                   ((change != nullptr && change->replaces) || (isOther && measured->test == loss.test))) {
            return true;
        }
    }
    return false;
}

} // namespace ferrule::workflow
