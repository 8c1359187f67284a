#include "core/grade_json.h"

#include "core/json.h"
#include "core/json_reader.h"

#include <algorithm>
#include <cmath>

namespace ferrule {
namespace {

double rounded(double value, double stepsPerUnit) {
    return std::round(value * stepsPerUnit) / stepsPerUnit;
}

} // namespace

void to_json(Json& out, const Microns& length) {
    out = rounded(length.value, 10);
}

void readJson(const JsonReader& field, Microns& length) {
    field.readInto(length.value);
}

void to_json(Json& out, const PixelPoint& point) {
    out = {rounded(point.x, 10), rounded(point.y, 10)};
}

void readJson(const JsonReader& field, PixelPoint& point) {
    point = {field.at(0).as<double>(), field.at(1).as<double>()};
}

void to_json(Json& out, const Finding& finding) {
    out = {{"kind", finding.kind},        {"zone", finding.zone},   {"size_um", finding.size},
           {"center_px", finding.center}, {"fails", finding.fails}, {"close_call", finding.closeCall},
           {"nature", finding.nature}};
    if (!finding.path.empty()) {
        out["path_px"] = finding.path;
    }
    if (finding.nature == Nature::Crack) {
        out["crack"] = true;
    }
}

void readJson(const JsonReader& field, Finding& finding) {
    field("kind", finding.kind);
    field("zone", finding.zone);
    field("size_um", finding.size);
    field("center_px", finding.center);
    field("fails", finding.fails);
    field.optional("close_call", finding.closeCall);
    field.optional("path_px", finding.path);
    std::optional<std::string> nature;
    bool isCrack = false;
    field.optional("nature", nature);
    field.optional("crack", isCrack);
    finding.nature = isCrack ? Nature::Crack : named<Nature>(nature.value_or(""));
}

void to_json(Json& out, const Reason& reason) {
    out = {{"cause", reason.cause}, {"positions", reason.positions}};
    if (!reason.zone.empty()) {
        out["kind"] = reason.kind;
        out["zone"] = reason.zone;
    }
    if (reason.size.value > 0) {
        out["size_um"] = reason.size;
    }
    if (reason.closeCall) {
        out["close_call"] = true;
    }
    if (reason.count > 0) {
        out["count"] = reason.count;
        out["allowed"] = reason.allowed;
    }
}

void readJson(const JsonReader& field, Reason& reason) {
    field("cause", reason.cause);
    field("positions", reason.positions);
    field.optional("kind", reason.kind);
    field.optional("zone", reason.zone);
    field.optional("size_um", reason.size);
    field.optional("close_call", reason.closeCall);
    field.optional("count", reason.count);
    field.optional("allowed", reason.allowed);
}

void to_json(Json& out, const FiberGrade& fiber) {
    out = {{"position", fiber.position}, {"center_px", fiber.center}, {"radius_px", nullptr},
           {"radii_px", nullptr},        {"blur_um", fiber.blur},     {"verdict", fiber.verdict},
           {"findings", fiber.findings}};
    if (fiber.center) {
        const PixelPoint radii{rounded(fiber.radiusXPx, 10), rounded(fiber.radiusYPx, 10)};
        out["radius_px"] = rounded((radii.x + radii.y) / 2, 10);
        out["radii_px"] = radii;
    }
}

void readJson(const JsonReader& field, FiberGrade& fiber) {
    field("position", fiber.position);
    field("center_px", fiber.center);
    field("blur_um", fiber.blur);
    field("verdict", fiber.verdict);
    field("findings", fiber.findings);
    if (fiber.center) {
        const auto radii = field.at("radii_px").as<PixelPoint>();
        fiber.radiusXPx = radii.x;
        fiber.radiusYPx = radii.y;
    }
}

void to_json(Json& out, const ZoneRing& zone) {
    out = {{"name", zone.name}, {"outer_um", zone.outerDiameter}};
}

void readJson(const JsonReader& field, ZoneRing& zone) {
    field("name", zone.name);
    field("outer_um", zone.outerDiameter);
}

// A sweep has dozens of looks, so each is a bare list: the corner, the center, the axes and the ferrule's
// level.
void to_json(Json& out, const KeptSweep& kept) {
    const auto exactly = [](PixelPoint point) { return Json::array({point.x, point.y}); };
    out = {{"fibers", Json::array()},
           {"pitch_um", kept.pitchUm},
           {"along", exactly(kept.along)},
           {"scope_dirt", Json::array()}};
    std::ranges::transform(kept.scopeDirt, std::back_inserter(out["scope_dirt"]), exactly);
    for (const auto& fiber : kept.fibers) {
        auto looks = Json::array();
        for (const auto& look : fiber.looks) {
            looks.push_back(
                Json::array({exactly(look.corner), exactly(look.center), look.axes, look.ferruleLevel}));
        }
        out["fibers"].push_back({{"column", fiber.column},
                                 {"row", fiber.row},
                                 {"center", exactly(fiber.center)},
                                 {"axes", fiber.axes},
                                 {"looks", looks}});
    }
}

void readJson(const JsonReader& field, KeptSweep::Look& look) {
    field.at(0).readInto(look.corner);
    field.at(1).readInto(look.center);
    field.at(2).readInto(look.axes);
    field.at(3).readInto(look.ferruleLevel);
}

void readJson(const JsonReader& field, KeptSweep::Fiber& fiber) {
    field("column", fiber.column);
    field("row", fiber.row);
    field("center", fiber.center);
    field("axes", fiber.axes);
    field("looks", fiber.looks);
}

void readJson(const JsonReader& field, KeptSweep& kept) {
    field("pitch_um", kept.pitchUm);
    field("along", kept.along);
    field("scope_dirt", kept.scopeDirt);
    field("fibers", kept.fibers);
}

void to_json(Json& out, const Grade& grade) {
    out = {{"verdict", grade.verdict}, {"reasons", Json::array()}, {"causes", grade.reasons},
           {"um_per_px", nullptr},     {"zones", grade.zones},     {"fibers", grade.fibers}};
    for (const auto& reason : grade.reasons) {
        out["reasons"].push_back(describe(reason));
    }
    out["debris"] = grade.debris;
    out["scope_dirty"] = grade.scopeDirty;
    out["fingerprint"] = grade.grainPrint.empty() ? Json() : Json(grade.grainPrint.toHex());
    if (grade.isLensed) {
        out["lensed"] = true;
    }
    if (grade.scale) {
        out["um_per_px"] = rounded(grade.scale->value, 1000);
    }
}

void readJson(const JsonReader& field, Grade& grade) {
    field("verdict", grade.verdict);
    field("zones", grade.zones);
    field("fibers", grade.fibers);
    field.at("causes").forEachItem([&](const JsonReader& reason) {
        // Skip a cause that only a later version knows, so that the verdict can still be read.
        if (named<Cause>(reason.at("cause").as<std::string>())) {
            grade.reasons.push_back(reason.as<Reason>());
        }
    });
    field.optional("debris", grade.debris);
    field.optional("scope_dirty", grade.scopeDirty);
    field.optional("lensed", grade.isLensed);
    std::optional<std::string> print;
    field.optional("fingerprint", print);
    grade.grainPrint = GrainPrint::fromHex(print.value_or(""));
    if (const auto scale = field.at("um_per_px").as<std::optional<double>>()) {
        grade.scale = MicronsPerPixel{*scale};
    }
}

} // namespace ferrule
