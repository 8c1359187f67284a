#pragma once

#include <string>

namespace ferrule {

[[nodiscard]] std::string version();

} // namespace ferrule
