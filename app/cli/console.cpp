#include "app/cli/console.h"

#include "core/grade_json.h"
#include "core/json.h"
#include "core/text.h"

#include <fmt/core.h>

#include <iostream>

namespace ferrule::cli {
namespace {

/// "1✓ 2✓ 3✗ 4?"
std::string fiberStrip(const Grade& grade) {
    std::string strip;
    for (const auto& fiber : grade.fibers) {
        const char* mark = fiber.verdict == Verdict::Fail ? "✗" : "?";
        strip += fmt::format("{}{}{}", strip.empty() ? "" : " ",
                             fiber.position ? std::to_string(*fiber.position) : "",
                             fiber.verdict == Verdict::Pass ? "✓" : mark);
    }
    return strip;
}

} // namespace

Exit worse(Exit one, Exit other) {
    for (const auto status : {Exit::Trouble, Exit::Fail, Exit::Retake}) {
        if (one == status || other == status) {
            return status;
        }
    }
    return Exit::Done;
}

Exit exitOf(Verdict verdict) {
    if (verdict == Verdict::Pass) {
        return Exit::Done;
    }
    return verdict == Verdict::Fail ? Exit::Fail : Exit::Retake;
}

void printMessage(const std::string& message) {
    std::cerr << "ferrule: " << printable(message) << '\n';
}

Exit printUnreadable(const std::string& file, const std::string& cause, bool json) {
    if (json) {
        printJson({{"file", file}, {"error", cause}});
    }
    printMessage(file + ": " + cause);
    return Exit::Trouble;
}

Exit forEachInput(const std::vector<std::string>& files, bool json,
                  const std::function<Exit(const std::string&)>& action) {
    auto status = Exit::Done;
    for (const auto& file : files) {
        try {
            status = worse(status, action(file));
        } catch (const std::exception& failure) {
            status = worse(status, printUnreadable(file, failure.what(), json));
        }
    }
    return status;
}

Exit printGrade(const std::string& file, const Grade& grade, bool json, const Json& more) {
    if (json) {
        Json line = grade;
        line["file"] = file;
        line.update(more);
        printJson(line);
        return exitOf(grade.verdict);
    }
    printLine(fmt::format("{}: {}", file, upperCase(nameOf(grade.verdict))));
    if (grade.fibers.size() > 1) {
        printLine("  " + fiberStrip(grade));
    }
    for (const auto& reason : grade.reasons) {
        printLine("  " + describe(reason));
    }
    if (grade.scopeDirty) {
        printLine("  There is dirt on the scope. Clean its lens.");
    }
    return exitOf(grade.verdict);
}

} // namespace ferrule::cli
