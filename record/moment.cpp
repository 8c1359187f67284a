#include "record/moment.h"

#include "core/files.h"
#include "core/text.h"
#include "record/crypto.h"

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

} // namespace ferrule::record
