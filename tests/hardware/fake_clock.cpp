#include "tests/hardware/fake_clock.h"

#include <atomic>
#include <ctime>

namespace {

std::atomic<std::time_t> secondsAhead = 0;

} // namespace

void ferrule::test::passTime(std::chrono::seconds span) {
    secondsAhead += span.count();
}

// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming): --wrap sets these names
extern "C" int __real_clock_gettime(clockid_t clock, timespec* now);

extern "C" int __wrap_clock_gettime(clockid_t clock, timespec* now) {
    const int status = __real_clock_gettime(clock, now);
    now->tv_sec += clock == CLOCK_BOOTTIME ? secondsAhead.load() : 0;
    return status;
}
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming)
