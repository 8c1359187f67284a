#pragma once

#include "core/result.h"

#include <string>
#include <string_view>

namespace ferrule::formats {

/// A text file's content as UTF-8, from UTF-8, UTF-16 or, failing those, Windows-1252.
Result<std::string> asUtf8(std::string_view file);

} // namespace ferrule::formats
