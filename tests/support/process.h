#pragma once

#include "core/json.h"

#include <chrono>
#include <filesystem>
#include <string>
#include <vector>

namespace ferrule::test {

struct Outcome {
    int status = 0; ///< Negative for the signal that ended it.
    std::string out;
    std::string err;

    /// One object per whole line of output.
    [[nodiscard]] std::vector<Json> lines() const;
    [[nodiscard]] Json json() const { return lines().at(0); }
};

struct Launch {
    std::vector<std::string> words; ///< The program first.
    std::string input;
    std::vector<std::string> environment; ///< NAME=value, added to our own.
    std::optional<std::chrono::microseconds> killAfter;
};

Outcome run(const Launch& launch);

/// `ferrule-server` on a free port of loopback, for as long as this lives.
class RunningServer {
public:
    explicit RunningServer(std::filesystem::path data);
    RunningServer(const RunningServer&) = delete;
    RunningServer& operator=(const RunningServer&) = delete;
    ~RunningServer();

    [[nodiscard]] Outcome run(const std::vector<std::string>& words) const;
    [[nodiscard]] std::string invite() const { return run({"invite", "--url", url_}).json()["invitation"]; }

    /// It takes connections, and answers none.
    void freeze(bool isFrozen) const;

private:
    std::filesystem::path data_;
    pid_t process_ = 0;
    std::string url_;
};

/// Of this process: "VmRSS" for now, or "VmHWM" for its peak.
[[nodiscard]] double memoryMb(const std::string& field);

/// The `ferrule` program on a data folder, with `--json`.
Outcome ferrule(const std::filesystem::path& data, const std::vector<std::string>& words,
                const std::string& input = {});

} // namespace ferrule::test
