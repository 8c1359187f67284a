#include "app/cli/commands.h"
#include "core/files.h"
#include "core/grade_json.h"
#include "core/json.h"
#include "imaging/barcode.h"
#include "imaging/compare.h"
#include "imaging/overlay.h"
#include "imaging/picture.h"
#include "imaging/scope_profile.h"
#include "workflow/face_work.h"
#include "workflow/series_folder.h"

#include <fmt/core.h>

#include <iostream>
#include <set>

namespace ferrule::cli {
namespace {

namespace fs = std::filesystem;

imaging::ColorPicture pictureIn(const std::string& file) {
    return imaging::decodeInColor(readFile(file, largestPictureFile).orThrow()).orThrow();
}

/// One unreadable input does not stop the others.
Exit forEachInput(const Arguments& arguments, const std::function<Exit(const std::string&)>& action) {
    auto status = Exit::Done;
    for (const auto& file : arguments.files) {
        try {
            status = worse(status, action(file));
        } catch (const std::exception& failure) {
            status = worse(status, printUnreadable(file, failure.what(), arguments.json));
        }
    }
    return status;
}

/// The limits and the scope that the command line names.
struct Setup {
    imaging::Profile profile;
    imaging::GradeOptions options;
    Json fields;

    explicit Setup(const Arguments& arguments)
        : profile(imaging::loadProfile(arguments.profile).orThrow()), options{arguments.connector},
          fields{{"profile", profile.id}} {
        if (!arguments.scopeProfile.empty()) {
            const auto scope = imaging::loadScopeProfile(arguments.scopeProfile).orThrow();
            options = scope.optionsFor(arguments.connector);
            fields["calibration_overdue"] = scope.isOverdue(std::chrono::system_clock::now());
            if (fields["calibration_overdue"]) {
                printMessage("the scope's calibration check of " + scope.checkedOn() + " has run out");
            }
        }
        if (arguments.umPerPx) {
            options.calibration = MicronsPerPixel{*arguments.umPerPx};
        }
    }
};

/// Pictures of one name from several folders each get their own overlay.
fs::path overlayPath(const fs::path& folder, const fs::path& picture, std::set<fs::path>& taken) {
    const auto stem = picture.stem().string();
    auto path = folder / (stem + ".overlay.png");
    for (int copy = 2; !taken.insert(path).second; ++copy) {
        path = folder / fmt::format("{}-{}.overlay.png", stem, copy);
    }
    return path;
}

} // namespace

Exit grade(const Arguments& arguments) {
    const Setup setup(arguments);
    const bool isSeries = arguments.sweep || arguments.guided;
    if (isSeries && arguments.connector.value_or(Connector::Lc) == Connector::Lc) {
        throw Failure("--sweep and --guided need an MPO --connector");
    }
    if (!arguments.overlayFolder.empty()) {
        makeFolderDurably(arguments.overlayFolder);
    }
    std::set<fs::path> overlays;
    return forEachInput(arguments, [&](const std::string& file) {
        imaging::SeriesResult result;
        auto fields = setup.fields;
        if (isSeries) {
            const auto series =
                (arguments.sweep ? imaging::startSweep : imaging::startGuided)(setup.profile, setup.options);
            workflow::addFolder(*series, file);
            result = series->finish();
            fields["frames_used"] = Json::array();
            for (const auto& frame : result.frames) {
                fields["frames_used"].push_back(frame->name);
            }
        } else {
            const auto picture = pictureIn(file);
            result.stitched = picture.gray;
            result.grade = imaging::grade(picture, setup.profile, setup.options);
        }
        if (!arguments.overlayFolder.empty() && !result.stitched.empty()) {
            const auto path =
                overlayPath(arguments.overlayFolder,
                            file.ends_with('/') ? fs::path(file).parent_path() : fs::path(file), overlays);
            writeFileDurably(path, imaging::encodePng(imaging::drawOverlay(result.stitched, result.grade)));
            fields["overlay"] = path.string();
        }
        return printGrade(file, result.grade, arguments.json, fields);
    });
}

Exit compare(const Arguments& arguments) {
    const Setup setup(arguments);
    std::vector<Grade> grades;
    const auto status = forEachInput(arguments, [&](const std::string& file) {
        grades.push_back(imaging::grade(pictureIn(file), setup.profile, setup.options));
        return Exit::Done;
    });
    if (status != Exit::Done) {
        return status;
    }
    const auto comparison = imaging::compare(grades.at(0), grades.at(1));
    Json line{{"same_ferrule", comparison.sameFerrule},
              {"complete", comparison.complete},
              {"before", grades[0].verdict},
              {"after", grades[1].verdict},
              {"findings", Json::array()}};
    for (const auto& changed : comparison.findings) {
        Json finding = changed.finding;
        finding.update({{"change", changed.change}, {"position", changed.position}});
        line["findings"].push_back(finding);
        if (!arguments.json) {
            printLine(
                fmt::format("{:6} {}", nameOf(changed.change),
                            describe({Cause::TooLarge,
                                      changed.position ? std::vector{*changed.position} : std::vector<int>{},
                                      changed.finding.kind, changed.finding.zone, changed.finding.size})));
        }
    }
    if (arguments.json) {
        printJson(line);
    } else {
        printLine(std::string("Same ferrule: ") + (!comparison.sameFerrule   ? "cannot tell"
                                                   : *comparison.sameFerrule ? "yes"
                                                                             : "NO"));
    }
    if (!comparison.complete) {
        printMessage("some fibers were not seen well in both pictures, and are left out");
    }
    return comparison.complete ? Exit::Done : Exit::Retake;
}

Exit calibrate(const Arguments& arguments) {
    return forEachInput(arguments, [&](const std::string& file) {
        const auto name = workflow::checkedName(arguments.name, "a scope's name");
        const auto scope =
            imaging::calibrate(pictureIn(file).gray, name, std::chrono::system_clock::now()).orThrow();
        if (arguments.json) {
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

Exit scan(const Arguments& arguments) {
    return forEachInput(arguments, [&](const std::string& file) {
        const auto codes = imaging::readBarcodes(pictureIn(file).gray);
        auto listed = Json::array();
        for (const auto& code : codes) {
            listed.push_back({{"format", code.format}, {"text", code.text}});
            if (!arguments.json) {
                printLine(fmt::format("{}: {} {}", file, code.format, code.text));
            }
        }
        if (arguments.json) {
            printJson({{"file", file}, {"codes", listed}});
        } else if (codes.empty()) {
            printLine(file + ": no code found");
        }
        return Exit::Done;
    });
}

Exit profiles(const Arguments& arguments) {
    const auto ids =
        arguments.profile.empty() ? imaging::shippedProfileIds() : std::vector{arguments.profile};
    for (const auto& id : ids) {
        const auto profile = imaging::loadProfile(id).orThrow();
        if (arguments.json) {
            printJson({{"id", profile.id},
                       {"version", profile.version},
                       {"title", profile.title},
                       {"confidence", profile.confidence},
                       {"text", profile.text}});
        } else if (arguments.profile.empty()) {
            printLine(fmt::format("{:16} {}", profile.id, profile.title));
        } else {
            std::cout << profile.text;
        }
    }
    return Exit::Done;
}

} // namespace ferrule::cli
