#pragma once

#include "core/grade.h"
#include "platform/terminal.h"

#include <nlohmann/json_fwd.hpp>

#include <functional>
#include <string>
#include <vector>

namespace ferrule::cli {

enum class Exit { Done = 0, Fail = 1, Trouble = 2, Retake = 3 };

/// What every command takes.
struct CommonOptions {
    std::string data;
    std::string job;
    bool json = false;
};

/// Combines the exit codes of two inputs. Trouble outranks Fail, which outranks Retake.
[[nodiscard]] Exit worse(Exit one, Exit other);
[[nodiscard]] Exit exitOf(Verdict verdict);

void printMessage(const std::string& message);

/// Reports an unreadable input, with `json` also as a line of JSON, and returns Exit::Trouble.
Exit printUnreadable(const std::string& file, const std::string& cause, bool json);

/// Runs `action` on each file. One that cannot be read does not stop the others.
Exit forEachInput(const std::vector<std::string>& files, bool json,
                  const std::function<Exit(const std::string&)>& action);

/// `more` adds fields to the JSON.
Exit printGrade(const std::string& file, const Grade& grade, bool json, const nlohmann::json& more);

} // namespace ferrule::cli
