#pragma once

#include "core/grade.h"

#include <nlohmann/json_fwd.hpp>

namespace ferrule {

/// One form for the command line's output and for the record.
void to_json(nlohmann::json& out, const Grade& grade);
void from_json(const nlohmann::json& in, Grade& grade);

void to_json(nlohmann::json& out, const Finding& finding);

} // namespace ferrule
