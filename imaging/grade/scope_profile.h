#pragma once

#include "imaging/grade/grader.h"

#include <chrono>
#include <filesystem>

namespace ferrule::imaging {

/// What is known of one scope with one tip, read from a TOML file (docs/reference/grading.md).
struct ScopeProfile {
    std::string name;
    MicronsPerPixel scale;
    double pixelAspect = 1;
    Microns blur;
    bool mirrored = false;
    bool guided = false; ///< Use guided capture: the scope shows too little ferrule for a sweep.
    std::chrono::year_month_day checked{};
    int validDays = 365;

    [[nodiscard]] GradeOptions optionsFor(std::optional<Connector> connector) const {
        return {connector, scale, pixelAspect, mirrored};
    }

    /// Whether the calibration has expired. An overdue scope still grades, and the result says that it is
    /// overdue.
    [[nodiscard]] bool isOverdue(std::chrono::system_clock::time_point now) const;
    [[nodiscard]] std::string checkedOn() const;
    [[nodiscard]] std::string toToml() const;
};

/// Refuses a scope that is too coarse to show the smallest defect that counts. The error names the file.
Result<ScopeProfile> loadScopeProfile(const std::filesystem::path& file);

/// Measures a scope on its picture of a clean 125 µm fiber.
Result<ScopeProfile> calibrate(const ColorPicture& picture, const std::string& name,
                               std::chrono::system_clock::time_point now);

} // namespace ferrule::imaging
