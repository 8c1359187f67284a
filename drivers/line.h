#pragma once

#include <chrono>
#include <optional>
#include <string>

namespace ferrule::drivers {

/// Lines of text to and from a device. Methods throw Failure when it is of no further use.
class Line {
public:
    static constexpr std::size_t longest = 4096;

    Line() = default;
    Line(const Line&) = delete;
    Line& operator=(const Line&) = delete;
    virtual ~Line() = default;

    /// What has come and was not read is dropped, so that it is not taken for the answer.
    virtual void send(const std::string& text) = 0;

    /// Without its ending. Nothing if no whole line comes in time.
    virtual std::optional<std::string> receive(std::chrono::milliseconds timeout) = 0;

    /// What has come of a line that has no ending yet. It is given once.
    virtual std::string takeUnfinished() { return {}; }
};

} // namespace ferrule::drivers
