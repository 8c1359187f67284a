#include "server/storage/backup_schedule.h"

#include "core/dates.h"
#include "core/say.h"
#include "core/text.h"
#include "platform/clock.h"
#include "server/storage/backup.h"

#include <spdlog/spdlog.h>

namespace ferrule::server {
namespace {

using namespace std::chrono_literals;

Json backupEntryOf(Registry& registry) {
    auto entry = registry.get(kind::setting, setting::backup);
    return entry.is_null() ? Json::object() : entry;
}

void noteFailedBackup(Registry& registry, const std::string& why) {
    registry.together([&] {
        auto entry = backupEntryOf(registry);
        entry["failure"] = why;
        registry.put(kind::setting, setting::backup, entry);
    });
}

/// A backup made by hand, or under an earlier plan, has noted another interval than the one that now holds.
void noteInterval(Registry& registry, std::chrono::milliseconds every) {
    registry.together([&] {
        auto entry = backupEntryOf(registry);
        if (entry["every_ms"] != every.count()) {
            entry["every_ms"] = every.count();
            registry.put(kind::setting, setting::backup, entry);
        }
    });
}

} // namespace

BackupState backupStateOf(Registry& registry) {
    const auto entry = backupEntryOf(registry);
    BackupState state{entry.value("finished_ms", Json()).get<std::optional<std::int64_t>>()};
    const auto sinceMs =
        state.finishedMs.value_or(registry.get(kind::setting, setting::firstOpened).get<std::int64_t>());
    // Twice the interval leaves a slow backup the time to finish.
    const bool isOverdue = unixMsNow() - sinceMs > 2 * entry.value("every_ms", std::int64_t{24h / 1ms});
    if (entry.contains("failure")) {
        state.warning = say("The server's last backup failed: {}", entry.at("failure").get<std::string>());
    } else if (isOverdue && state.finishedMs) {
        state.warning = say("The server has not been backed up since {}.", isoTime(*state.finishedMs));
    } else if (isOverdue) {
        state.warning = say("The server has never been backed up. Start it with --backup FOLDER.");
    }
    return state;
}

void noteBackup(Registry& registry, std::chrono::milliseconds every) {
    registry.put(kind::setting, setting::backup, {{"finished_ms", unixMsNow()}, {"every_ms", every.count()}});
}

/// Goes by the backup in the folder, so that a new disk is filled at once. A backup that is dated far ahead
/// was made by a wrong clock, so the next is due then too.
bool BackupSchedule::isDue() const {
    const auto finishedMs = finishedMsOf(plan_.folder);
    return !finishedMs || std::abs(unixMsNow() - *finishedMs) >= plan_.every.count();
}

bool BackupSchedule::tryBackup(const std::stop_token& stop) {
    try {
        const auto copied = backUp(site_, plan_.folder, stop);
        noteBackup(site_.registry(), plan_.every);
        spdlog::info("backed up {} events and {} files in {}", copied.events, copied.files,
                     printable(plan_.folder.string()));
        for (const auto& problem : copied.problems) {
            spdlog::warn("not backed up: {}", printable(problem));
        }
        return true;
    } catch (const std::exception& failure) {
        if (!stop.stop_requested()) {
            spdlog::error("the backup failed: {}", printable(failure.what()));
            noteFailedBackup(site_.registry(), failure.what());
        }
        return false;
    }
}

void BackupSchedule::run(const std::stop_token& stop) {
    using Clock = std::chrono::steady_clock;
    const bool hasPlan = !plan_.folder.empty();
    const auto look = std::min<std::chrono::milliseconds>(plan_.every / 4, 1min);
    std::mutex mutex;
    std::unique_lock lock(mutex);
    std::condition_variable_any stopped;
    auto nextWarning = Clock::now();
    for (auto pause = 0ms; !stopped.wait_for(lock, stop, pause, [&] { return stop.stop_requested(); });) {
        pause = look;
        try {
            if (hasPlan && isDue() && !tryBackup(stop)) {
                pause = std::min<std::chrono::milliseconds>(plan_.every, 10min);
            }
            if (hasPlan) {
                noteInterval(site_.registry(), plan_.every);
            }
            if (const auto warning = backupStateOf(site_.registry()).warning;
                !warning.empty() && Clock::now() >= nextWarning) {
                spdlog::warn("{}", printable(warning));
                nextWarning = Clock::now() + 1h;
            }
        } catch (const std::exception& failure) {
            spdlog::warn("the state of the backups is not known: {}", printable(failure.what()));
        }
    }
}

} // namespace ferrule::server
