#pragma once

#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

namespace ferrule::server {

/// A bucket of an S3-compatible store, through libcurl, which also signs the requests.
///
/// The store's address and keys come from the AWS_ variables and from nowhere else. Any thread may call the
/// methods. They throw Refusal if the store refuses or does not answer.
class Bucket {
public:
    /// Checks "s3://BUCKET" or "s3://BUCKET/PREFIX", and returns it without a final slash. Throws Failure.
    [[nodiscard]] static std::string checkedName(const std::string& text);

    /// Throws Failure if a variable is missing.
    explicit Bucket(const std::string& name);

    [[nodiscard]] const std::string& name() const { return name_; }

    void put(const std::string& key, std::string_view bytes);
    /// Does nothing if the object is missing.
    void remove(const std::string& key);

    /// `get`, `getPart` and `sizeOf` return none if the object, or the whole bucket, is missing.
    [[nodiscard]] std::optional<std::string> get(const std::string& key);
    [[nodiscard]] std::optional<std::string> getPart(const std::string& key, std::int64_t offset,
                                                     std::int64_t most);
    [[nodiscard]] std::optional<std::int64_t> sizeOf(const std::string& key);

private:
    enum class Method { Get, Head, Put, Delete };
    struct Answer {
        long status = 0;
        std::int64_t size = 0;
        std::string body;
    };
    using Handle = std::unique_ptr<void, void (*)(void*)>;

    /// The answer is a success, or says that something is missing.
    Answer ask(Method method, const std::string& key, std::string_view body = {},
               const std::string& range = {});
    [[nodiscard]] Handle takeHandle();
    void setUp(void* handle, const std::string& key) const;
    [[noreturn]] void failFor(const Answer& answer) const;

    std::string name_;
    std::string url_;
    std::string region_;
    std::string accessKey_;
    std::string secretKey_;
    std::string sessionToken_;
    std::string authorities_;

    std::mutex choosing_;
    std::vector<Handle> idle_; ///< Each keeps its connection open for the next request.
};

} // namespace ferrule::server
