#pragma once

#include "core/grade.h"
#include "core/kept_sweep.h"

#include <nlohmann/json_fwd.hpp>

namespace ferrule {

class JsonReader;

/// The command line's output and the record share this JSON form.
void to_json(nlohmann::json& out, const Grade& grade);
void readJson(const JsonReader& field, Grade& grade);

void to_json(nlohmann::json& out, const KeptSweep& kept);
void readJson(const JsonReader& field, KeptSweep& kept);

void to_json(nlohmann::json& out, const Finding& finding);

} // namespace ferrule
