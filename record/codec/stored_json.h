#pragma once

#include "core/json.h"
#include "record/rules/link_state.h"

namespace ferrule {
class JsonReader;
}

/// The stored JSON of the types that other code also reads or writes. A change here changes the record's
/// format. `parsedAs` in core/json_reader.h reads them.
namespace ferrule::record {

void to_json(nlohmann::json& out, const NicSlot& it);
void readJson(const JsonReader& field, NicSlot& it);
void to_json(nlohmann::json& out, const Place& it);
void readJson(const JsonReader& field, Place& it);
void to_json(nlohmann::json& out, const FaceType& it);
void readJson(const JsonReader& field, FaceType& it);
void to_json(nlohmann::json& out, const Detail& it);
void readJson(const JsonReader& field, Detail& it);
void to_json(nlohmann::json& out, const Link& it);
void readJson(const JsonReader& field, Link& it);
void to_json(nlohmann::json& out, const Part& it);
void readJson(const JsonReader& field, Part& it);
void to_json(nlohmann::json& out, const LeftOutRow& it);
void readJson(const JsonReader& field, LeftOutRow& it);
void to_json(nlohmann::json& out, const PlanRevision& it);
void readJson(const JsonReader& field, PlanRevision& it);
void to_json(nlohmann::json& out, const ModuleType& it);
void readJson(const JsonReader& field, ModuleType& it);
void to_json(nlohmann::json& out, const Policy& it);
void readJson(const JsonReader& field, Policy& it);
void to_json(nlohmann::json& out, const DeviceSeen& it);
void readJson(const JsonReader& field, DeviceSeen& it);
void to_json(nlohmann::json& out, const ListedPart& it);
void readJson(const JsonReader& field, ListedPart& it);
void to_json(nlohmann::json& out, const TestResult& it);
void readJson(const JsonReader& field, TestResult& it);

[[nodiscard]] std::string jsonOf(const PlanRevision& revision);

/// A link's state as the cache packs it, which is without what `LinkBrief` holds.
[[nodiscard]] std::string jsonOf(const LinkState& state);
[[nodiscard]] LinkState linkStateIn(std::string_view text);

} // namespace ferrule::record
