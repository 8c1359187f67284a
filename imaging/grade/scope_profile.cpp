#include "imaging/grade/scope_profile.h"

#include "core/calendar.h"
#include "core/retell.h"
#include "core/say.h"
#include "core/toml_reading.h"
#include "imaging/grade/scope_limits.h"
#include "imaging/locate/fiber_measure.h"
#include "platform/files.h"

#include <sstream>

namespace ferrule::imaging {
namespace {

std::optional<Error> tooCoarse(const ScopeProfile& scope, double marginUmPerPx = 0) {
    const double coarsest = scope.scale.value * std::sqrt(std::max(scope.pixelAspect, 1 / scope.pixelAspect));
    if (coarsest > coarsestUmPerPx - marginUmPerPx || scope.blur.value > softestScopeUm) {
        return Error{
            say("the scope is too coarse to show a 2 µm defect: {:.2f} µm a pixel and {:.1f} µm of blur, "
                "where the limits are {} and {}",
                coarsest, scope.blur.value, coarsestUmPerPx, softestScopeUm)};
    }
    return std::nullopt;
}

bool flagAt(const toml::table& table, std::string_view key) {
    const auto* node = table.get(key);
    if (node != nullptr && !node->is_boolean()) {
        refuse(*node, say("'{}' must be true or false", key));
    }
    return node != nullptr && node->value_or(false);
}

double positiveAt(const toml::table& table, std::string_view key) {
    const double value = lengthOf(required(table, key)).value;
    if (value == 0) {
        refuse(required(table, key), say("'{}' must be above 0", key));
    }
    return value;
}

ScopeProfile scopeOf(const toml::table& table) {
    refuseUnknownKeys(table, {"name", "um_per_px", "pixel_aspect", "blur_um", "mirrored", "guided", "checked",
                              "valid_days"});
    const auto date = required(table, "checked").value<toml::date>();
    if (!date) {
        refuse(required(table, "checked"),
               say("'checked' must be a date such as 2026-12-25, without quotes"));
    }
    return {nameAt(table, "name"),
            {positiveAt(table, "um_per_px")},
            positiveAt(table, "pixel_aspect"),
            lengthOf(required(table, "blur_um")),
            flagAt(table, "mirrored"),
            flagAt(table, "guided"),
            std::chrono::year(date->year) / date->month / date->day,
            countOf(required(table, "valid_days"))};
}

} // namespace

bool ScopeProfile::isOverdue(std::chrono::system_clock::time_point now) const {
    const auto age = std::chrono::floor<std::chrono::days>(now) - std::chrono::sys_days(checked);
    // A mistyped year must not put off the check. One day allows for time zones.
    return age > std::chrono::days(validDays) || age < std::chrono::days(-1);
}

std::string ScopeProfile::checkedOn() const {
    return isoDay(checked);
}

std::string ScopeProfile::toToml() const {
    std::ostringstream quoted;
    quoted << toml::value<std::string>(name);
    return fmt::format(
        "name = {}\num_per_px = {:.3f}\npixel_aspect = {:.3f}\nblur_um = {:.1f}\nmirrored = {}\nguided = {}\n"
        "checked = {}\nvalid_days = {}\n",
        quoted.str(), scale.value, pixelAspect, blur.value, mirrored, guided, checkedOn(), validDays);
}

Result<ScopeProfile> loadScopeProfile(const std::filesystem::path& file) {
    const auto text = readFile(file, largestTomlFile);
    const auto naming = [&](const Error& error) { return Error{file.string() + ": " + error.message}; };
    if (!text) {
        return naming(text.error());
    }
    auto scope = readToml(*text, scopeOf);
    if (!scope) {
        return naming(scope.error());
    }
    if (const auto error = tooCoarse(*scope)) {
        return naming(*error);
    }
    return scope;
}

Result<ScopeProfile> calibrate(const ColorPicture& picture, const std::string& name,
                               std::chrono::system_clock::time_point now) {
    const auto result = grade(picture, *loadProfile("iec2015-mm"));
    const auto fiber =
        std::ranges::find_if(result.fibers, [](const FiberGrade& it) { return it.blur.has_value(); });
    if (fiber == result.fibers.end()) {
        return Error{say("no whole fiber in the picture")};
    }
    const ScopeProfile scope{.name = name,
                             .scale = *result.scale,
                             .pixelAspect = fiber->radiusYPx / fiber->radiusXPx,
                             .blur = *fiber->blur,
                             .checked = std::chrono::floor<std::chrono::days>(now)};
    if (auto error = tooCoarse(scope, roundingUmPerPx)) {
        return *error;
    }
    if (result.verdict != Verdict::Pass) {
        return Error{say("a calibration needs a sharp picture of a clean fiber. {}",
                         retold(describe(result.reasons.front())))};
    }
    return scope;
}

} // namespace ferrule::imaging
