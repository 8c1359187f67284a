#pragma once

#include <stdexcept>
#include <string>
#include <utility>
#include <variant>

namespace ferrule {

/// Why something could not be done, in words for the user.
struct Error {
    std::string message;
};

/// Ends a whole action, such as a save on a full disk. Programs catch it once and show `what()`.
class Failure : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// A value or an error, for failures that the caller is expected to work around.
template <typename T, typename E = Error>
class [[nodiscard]] Result {
public:
    Result(T value) : content_(std::in_place_index<0>, std::move(value)) {}
    Result(E error) : content_(std::in_place_index<1>, std::move(error)) {}

    explicit operator bool() const { return content_.index() == 0; }
    T& operator*() { return std::get<0>(content_); }
    const T& operator*() const { return std::get<0>(content_); }
    T* operator->() { return &std::get<0>(content_); }
    const T* operator->() const { return &std::get<0>(content_); }
    [[nodiscard]] const E& error() const { return std::get<1>(content_); }

    /// The value; throws the error as a Failure, after `subject: ` if one is given.
    T orThrow(const std::string& subject = {}) && {
        if (!*this) {
            throw Failure(subject.empty() ? error().message : subject + ": " + error().message);
        }
        return std::move(**this);
    }

private:
    std::variant<T, E> content_;
};

/// The value of a Result that has nothing to give back.
struct Done {};

} // namespace ferrule
