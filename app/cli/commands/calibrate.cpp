#include "app/cli/commands.h"
#include "app/cli/grading_setup.h"
#include "imaging/grade/scope_profile.h"
#include "workflow/queries/face_target.h"

#include <iostream>

namespace ferrule::cli {
namespace {

struct CalibrateOptions : CommonOptions {
    std::vector<std::string> files;
    std::string name;
};

Exit runCalibrate(const CalibrateOptions& options) {
    return forEachInput(options.files, options.json, [&](const std::string& file) {
        const auto name = workflow::checkedName(options.name, "a scope's name");
        const auto scope =
            imaging::calibrate(pictureIn(file), name, std::chrono::system_clock::now()).orThrow();
        if (options.json) {
            printJson({{"file", file},
                       {"um_per_px", scope.scale.value},
                       {"pixel_aspect", scope.pixelAspect},
                       {"text", scope.toToml()}});
        } else {
            std::cout << scope.toToml();
        }
        return Exit::Done;
    });
}

} // namespace

void addCalibrateCommand(Grammar& grammar) {
    auto [command, options] =
        grammar.add("calibrate", runCalibrate, "Measure a scope on a clean fiber, and print its profile",
                    "clean.jpg --name 'Probe 3' > probe3.toml");
    command.add_option("IMAGE", options.files, "JPEG, PNG or BMP")->expected(1)->required();
    command.add_option("--name", options.name, "The scope's name")->required();
}

} // namespace ferrule::cli
