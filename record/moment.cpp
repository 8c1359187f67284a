#include "record/moment.h"

#include "core/files.h"
#include "core/text.h"
#include "record/crypto.h"

#include <fmt/chrono.h>

#include <algorithm>

namespace ferrule::record {

using namespace std::chrono;

Moment Moment::now() {
    static const auto thisBoot = [] {
        const auto id = readFile("/proc/sys/kernel/random/boot_id", longestName);
        return id ? trimmed(*id) : randomHex(16);
    }();
    timespec uptime{};
    clock_gettime(CLOCK_BOOTTIME, &uptime);
    return {thisBoot,
            duration_cast<milliseconds>(seconds(uptime.tv_sec) + nanoseconds(uptime.tv_nsec)).count()};
}

std::optional<milliseconds> Moment::age() const {
    const auto present = now();
    return present.boot == boot && uptimeMs >= 0 && uptimeMs <= present.uptimeMs
               ? std::optional(milliseconds(present.uptimeMs - uptimeMs))
               : std::nullopt;
}

std::int64_t unixMsNow() {
    return std::chrono::system_clock::now().time_since_epoch() / std::chrono::milliseconds(1);
}

std::time_t secondsOf(std::int64_t unixMs) {
    constexpr std::int64_t year10000 = 253'402'300'800;
    return std::clamp<std::int64_t>(unixMs / 1000, 0, year10000 - 1);
}

std::string isoTime(std::int64_t unixMs) {
    return fmt::format("{:%FT%TZ}", fmt::gmtime(secondsOf(unixMs)));
}

} // namespace ferrule::record
