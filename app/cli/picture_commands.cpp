#include "app/cli/commands.h"
#include "core/files.h"
#include "core/json.h"
#include "imaging/barcode.h"
#include "imaging/grader.h"
#include "imaging/overlay.h"
#include "imaging/picture.h"

#include <fmt/core.h>

#include <iostream>
#include <set>

namespace ferrule::cli {
namespace {

namespace fs = std::filesystem;

/// One unreadable file does not stop the others.
template <typename Action>
Exit forEachPicture(const Arguments& arguments, const Action& action) {
    auto status = Exit::Done;
    for (const auto& file : arguments.files) {
        try {
            const auto picture =
                imaging::decodePicture(readFile(file, largestPictureFile).orThrow()).orThrow();
            status = worse(status, action(file, picture));
        } catch (const std::exception& failure) {
            status = worse(status, printUnreadable(file, failure.what(), arguments.json));
        }
    }
    return status;
}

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
    const auto profile = imaging::loadProfile(arguments.profile).orThrow();
    imaging::GradeOptions options{arguments.connector};
    if (arguments.umPerPx) {
        options.calibration = MicronsPerPixel{*arguments.umPerPx};
    }
    if (!arguments.overlayFolder.empty()) {
        makeFolderDurably(arguments.overlayFolder);
    }
    std::set<fs::path> overlays;
    return forEachPicture(arguments, [&](const std::string& file, const cv::Mat1b& picture) {
        const auto result = imaging::grade(picture, profile, options);
        Json more{{"profile", profile.id}};
        if (!arguments.overlayFolder.empty()) {
            const auto path = overlayPath(arguments.overlayFolder, file, overlays);
            writeFileDurably(path, imaging::encodePng(imaging::drawOverlay(picture, result)));
            more["overlay"] = path.string();
        }
        return printGrade(file, result, arguments.json, more);
    });
}

Exit scan(const Arguments& arguments) {
    return forEachPicture(arguments, [&](const std::string& file, const cv::Mat1b& picture) {
        const auto codes = imaging::readBarcodes(picture);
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
