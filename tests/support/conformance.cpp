#include "tests/support/conformance.h"

#include <catch2/catch.hpp>

#include <thread>

namespace ferrule::test {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;
using Kind = drivers::ScopeError::Kind;

bool eventually(const std::function<bool()>& isTrue) {
    for (const auto until = Clock::now() + 20s; Clock::now() < until; std::this_thread::sleep_for(2ms)) {
        if (isTrue()) {
            return true;
        }
    }
    return false;
}

Frame frameOf(drivers::Scope& scope) {
    Result<Frame, drivers::ScopeError> frame = drivers::ScopeError{};
    const bool came = eventually([&] {
        frame = scope.next(100ms);
        if (const auto opened = !frame && frame.error().kind == Kind::Unavailable ? scope.open() : Done{};
            !opened) {
            frame = opened.error();
        }
        return static_cast<bool>(frame);
    });
    INFO((frame ? "" : frame.error().message));
    REQUIRE(came);
    return *frame;
}

void checkConformance(drivers::Scope& scope, const std::function<void()>& produce,
                      const std::function<void()>& remove) {
    const auto gives = [&](Kind kind) {
        const auto frame = scope.next(20ms);
        return !frame && frame.error().kind == kind;
    };
    CHECK(gives(Kind::Unavailable));
    const auto before = Clock::now();
    REQUIRE(eventually([&] { return static_cast<bool>(scope.open()); }));
    CHECK_FALSE(scope.name().empty());
    if (produce) {
        CHECK(gives(Kind::Timeout));
        produce();
    }
    const auto frame = frameOf(scope);
    CHECK_FALSE(frame.bytes.empty());
    CHECK((frame.encoding == Frame::Encoding::File ||
           std::ssize(frame.bytes) == std::int64_t{frame.width} * frame.height));
    // It may err toward the past by a frame, and never toward the future.
    CHECK(frame.taken >= before - 200ms);
    CHECK(frame.taken <= Clock::now());
    if (const auto next = scope.next(200ms)) {
        CHECK(next->taken >= frame.taken);
    }
    scope.correctExposure(1, frame.taken);
    CHECK(scope.open());
    if (remove) {
        remove();
        CHECK(eventually([&] { return gives(Kind::Unavailable); }));
        CHECK(gives(Kind::Unavailable));
        CHECK_FALSE(scope.open());
    }
}

} // namespace ferrule::test
