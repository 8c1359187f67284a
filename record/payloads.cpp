#include "record/payloads.h"

#include "core/grade_json.h"
#include "record/json_fields.h"

namespace ferrule::record {

FERRULE_JSON_FIELDS(JobStart, {
    field("name", it.name);
    field("practice", it.practice);
})

FERRULE_JSON_FIELDS(PlanRevision, {
    field("links", it.links);
    field.optional("source", it.source);
})

FERRULE_JSON_FIELDS(Policy, {
    field("allowed_cleanings", it.allowedCleanings);
    field("profile_sm_pc", it.singleModeProfile);
    field("profile_sm_apc", it.singleModeAngledProfile);
    field("profile_mm", it.multimodeProfile);
    field("default_type", it.defaultType);
})

FERRULE_JSON_FIELDS(Grant, {
    field("device", it.device);
    field("power", it.power);
})

FERRULE_JSON_FIELDS(Revocation, {
    field("device", it.device);
    field("last_trusted", it.lastTrusted);
})

FERRULE_JSON_FIELDS(Admission, { field("name", it.name); })

FERRULE_JSON_FIELDS(Face, {
    field("label", it.label);
    field("end_name", it.endName);
    field("end", it.endKey);
    field("side", it.side);
    field("type", it.type);
    field.optional("place", it.place);
})

FERRULE_JSON_FIELDS(Cleaning, {
    field("face", it.face);
    field("method", it.method);
})

FERRULE_JSON_FIELDS(Inspection, {
    field("face", it.face);
    field("purpose", it.purpose);
    field("cleaned_first", it.cleanedFirst);
    field("allowed_cleanings", it.allowedCleanings);
    field("pictures", it.pictures);
    field("profile", it.profileId);
    field("profile_file", it.profileFile);
    field("scope", it.scope);
    field("calibration_um_per_px", it.calibrationUmPerPx);
    field.optional("calibrated_on", it.calibratedOn);
    field.optional("calibration_overdue", it.calibrationOverdue);
    field.optional("mirrored", it.mirrored);
    field.optional("series", it.series);
    field.optional("unchanged", it.unchanged);
    field("grader", it.graderVersion);
    field("grade", it.grade);
})

FERRULE_JSON_FIELDS(Withdrawal, {
    field("event", it.event);
    field("reason", it.reason);
})

FERRULE_JSON_FIELDS(Installation, {
    field("part", it.part);
    field.optional("end", it.endKey);
    field("replaces", it.replaces);
})

namespace {

/// The library's own walks over a value recurse, so the depth is checked first.
bool nestsTooDeeply(std::string_view text) {
    constexpr int deepest = 32;
    int depth = 0;
    bool inString = false;
    for (std::size_t index = 0; index < text.size() && depth <= deepest; ++index) {
        const char letter = text[index];
        if (inString && letter == '\\') {
            ++index;
        } else if (letter == '"') {
            inString = !inString;
        } else if (!inString) {
            depth += static_cast<int>(letter == '[' || letter == '{') -
                     static_cast<int>(letter == ']' || letter == '}');
        }
    }
    return depth > deepest;
}

template <std::size_t Index = 0>
Result<Payload> decodeKind(const Event& event) {
    if constexpr (Index == std::variant_size_v<Payload>) {
        return Error{"it is of a kind that this version does not know"};
    } else {
        using Kind = std::variant_alternative_t<Index, Payload>;
        return event.header.kind == Kind::kind ? Payload(Json::parse(event.payload).get<Kind>())
                                               : decodeKind<Index + 1>(event);
    }
}

} // namespace

const std::string& Policy::profileFor(const FaceType& type) const {
    if (type.mode == FiberMode::Multi) {
        return multimodeProfile;
    }
    return type.polish == Polish::Angled ? singleModeAngledProfile : singleModeProfile;
}

std::string kindOf(const Payload& payload) {
    return std::visit([](const auto& it) { return it.kind; }, payload);
}

Power powerNeededFor(const Payload& payload) {
    if (std::holds_alternative<Grant>(payload) || std::holds_alternative<Revocation>(payload)) {
        return Power::Admit;
    }
    const auto* installation = std::get_if<Installation>(&payload);
    const bool leads = std::holds_alternative<PlanRevision>(payload) ||
                       std::holds_alternative<Policy>(payload) ||
                       (installation != nullptr && installation->replaces);
    return leads ? Power::Lead : Power::Work;
}

std::vector<std::string> evidenceOf(const Payload& payload) {
    std::vector<std::string> hashes;
    if (const auto* inspection = std::get_if<Inspection>(&payload)) {
        hashes = inspection->pictures;
        hashes.push_back(inspection->profileFile);
    } else if (const auto* revision = std::get_if<PlanRevision>(&payload);
               revision != nullptr && revision->source) {
        hashes.push_back(*revision->source);
    }
    return hashes;
}

std::string encode(const Payload& payload) {
    return std::visit([](const auto& it) { return Json(it).dump(); }, payload);
}

Result<Payload> decode(const Event& event) {
    if (event.damaged) {
        return Error{"its stored bytes are damaged"};
    }
    if (event.header.format > formatVersion) {
        return Error{"it is in a newer format"};
    }
    if (nestsTooDeeply(event.payload)) {
        return Error{"its payload is nested too deeply"};
    }
    try {
        auto payload = decodeKind(event);
        if (const auto* revision = payload ? std::get_if<PlanRevision>(&*payload) : nullptr) {
            checkUnique(revision->links);
        }
        if (payload && !std::ranges::all_of(evidenceOf(*payload), isHash)) {
            return Error{"it names evidence by something other than a hash"};
        }
        return payload;
    } catch (const std::exception& failure) {
        return Error{std::string("its payload is malformed: ") + failure.what()};
    }
}

} // namespace ferrule::record
