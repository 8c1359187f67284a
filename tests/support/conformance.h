#pragma once

#include "drivers/scope.h"

#include <functional>
#include <optional>

namespace ferrule::test {

/// False if it does not come true within some seconds.
[[nodiscard]] bool eventually(const std::function<bool()>& isTrue);

/// The next good one, opening the scope again where it was lost. Fails the test if none comes.
Frame frameOf(drivers::Scope& scope);

/// What every source promises. `produce` makes it deliver a picture, and `remove` takes the source away.
void checkConformance(drivers::Scope& scope, const std::function<void()>& produce,
                      const std::function<void()>& remove = {});

} // namespace ferrule::test
