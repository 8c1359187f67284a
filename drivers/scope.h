#pragma once

#include "core/frame.h"
#include "core/result.h"

#include <memory>

namespace ferrule::drivers {

struct ScopeError {
    enum class Kind {
        Timeout,     ///< No frame yet.
        BadFrame,    ///< One frame was unusable; the scope still works.
        Unavailable, ///< The scope is closed now.
    };
    Kind kind = Kind::Unavailable;
    std::string message;
};

/// A source of endface pictures, for one thread at a time.
/// Closed -> open() -> Ready. An `Unavailable` error returns it to Closed, and it can be opened again.
class Scope {
public:
    enum class Delivery {
        Stream, ///< A live view, from which the user captures.
        Stills, ///< Each picture was captured on the probe itself.
    };

    Scope() = default;
    Scope(const Scope&) = delete;
    Scope& operator=(const Scope&) = delete;
    virtual ~Scope() = default;

    [[nodiscard]] virtual std::string name() const = 0;
    [[nodiscard]] virtual Delivery delivery() const { return Delivery::Stream; }
    [[nodiscard]] virtual bool isPractice() const { return false; }

    virtual Result<Done, ScopeError> open() = 0;

    /// The newest frame of a stream, or the next still. None is given twice.
    virtual Result<Frame, ScopeError> next(std::chrono::milliseconds timeout) = 0;

    /// Whether its button was pressed since this was last asked.
    [[nodiscard]] virtual bool wasPressed() { return false; }

    /// A frame that was taken then should have been so many times as bright. From the first such word on, the
    /// exposure is held. From any thread.
    virtual void correctExposure(double /*factor*/, std::chrono::steady_clock::time_point /*taken*/) {}
};

/// From "camera", "folder:DIR", or a camera's address in `devices.h`. The scope is not opened yet. A camera
/// keeps to `mostPixels` if it can.
Result<std::unique_ptr<Scope>> makeScope(const std::string& address, std::size_t mostPixels = SIZE_MAX);

} // namespace ferrule::drivers
