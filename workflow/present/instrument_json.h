#pragma once

#include "core/json.h"
#include "formats/instruments/instrument_file.h"

namespace ferrule::workflow {

/// What an instrument's file says, as `ferrule read` prints it. Throws Failure for any other kind of file.
[[nodiscard]] Json instrumentFileJson(const formats::InstrumentFile& content);

} // namespace ferrule::workflow
