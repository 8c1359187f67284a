#include "server/storage/bucket.h"

#include "core/say.h"
#include "record/model/crypto.h"
#include "record/store/evidence.h"
#include "server/http/refusal.h"

#include <curl/curl.h>

#include <cstdlib>
#include <regex>

namespace ferrule::server {
namespace {

constexpr std::string_view bucketScheme = "s3://";
constexpr long foundWhole = 200;
constexpr long noContent = 204;
constexpr long foundPart = 206;
constexpr long notFound = 404;
constexpr long secondsOfSilence = 10;

/// The value of the first of these variables that is set.
std::string variable(std::initializer_list<const char*> names) {
    for (const char* name : names) {
        if (const char* value = std::getenv(name); value != nullptr && *value != '\0') {
            return value;
        }
    }
    return {};
}

std::string withoutFinalSlashes(const std::string& text) {
    return text.substr(0, text.find_last_not_of('/') + 1);
}

std::size_t collect(const char* bytes, std::size_t /*one*/, std::size_t count, void* target) {
    auto& body = *static_cast<std::string*>(target);
    if (body.size() + count > record::Evidence::largestFile) {
        return 0;
    }
    body.append(bytes, count);
    return count;
}

template <typename Value>
void setOption(CURL* handle, CURLoption option, Value value) {
    if (const auto code = curl_easy_setopt(handle, option, value); code != CURLE_OK) {
        throw Failure(std::string("libcurl: ") + curl_easy_strerror(code));
    }
}

using CurlHeaders = std::unique_ptr<curl_slist, void (*)(curl_slist*)>;

CurlHeaders headersOf(const std::vector<std::string>& lines) {
    CurlHeaders list(nullptr, curl_slist_free_all);
    for (const auto& line : lines) {
        list.reset(curl_slist_append(list.release(), line.c_str()));
    }
    return list;
}

} // namespace

std::string Bucket::checkedName(const std::string& text) {
    constexpr std::size_t longest = 300;
    static const std::regex form(R"(s3://[a-z0-9][a-z0-9.-]+[a-z0-9](/[\w-][\w.-]*)*)");
    auto name = withoutFinalSlashes(text);
    if (name.size() > longest || !std::regex_match(name, form)) {
        throw Failure(say("a bucket is named as s3://BUCKET or s3://BUCKET/PREFIX, in letters, digits, dots "
                          "and dashes, not as '{}'",
                          text));
    }
    return name;
}

Bucket::Bucket(const std::string& name)
    : name_(checkedName(name)), region_(variable({"AWS_REGION", "AWS_DEFAULT_REGION"})),
      accessKey_(variable({"AWS_ACCESS_KEY_ID"})), secretKey_(variable({"AWS_SECRET_ACCESS_KEY"})),
      sessionToken_(variable({"AWS_SESSION_TOKEN"})), authorities_(variable({"AWS_CA_BUNDLE"})) {
    const auto endpoint = variable({"AWS_ENDPOINT_URL_S3", "AWS_ENDPOINT_URL"});
    if (!endpoint.starts_with("http://") && !endpoint.starts_with("https://")) {
        throw Failure(
            say("{}: set AWS_ENDPOINT_URL to the store's address, starting with https:// or http://", name_));
    }
    if (accessKey_.empty() || secretKey_.empty()) {
        throw Failure(say("{}: set AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY", name_));
    }
    if (region_.empty()) {
        region_ = "us-east-1";
    }
    url_ = withoutFinalSlashes(endpoint) + "/" + name_.substr(bucketScheme.size()) + "/";
    curl_global_init(CURL_GLOBAL_DEFAULT);
}

Bucket::Handle Bucket::takeHandle() {
    const std::lock_guard lock(choosing_);
    if (idle_.empty()) {
        return {curl_easy_init(), curl_easy_cleanup};
    }
    auto handle = std::move(idle_.back());
    idle_.pop_back();
    return handle;
}

void Bucket::setUp(void* handle, const std::string& key) const {
    setOption(handle, CURLOPT_URL, (url_ + key).c_str());
    setOption(handle, CURLOPT_AWS_SIGV4, ("aws:amz:" + region_ + ":s3").c_str());
    setOption(handle, CURLOPT_USERNAME, accessKey_.c_str());
    setOption(handle, CURLOPT_PASSWORD, secretKey_.c_str());
    setOption(handle, CURLOPT_NOSIGNAL, 1L);
    setOption(handle, CURLOPT_CONNECTTIMEOUT, secondsOfSilence);
    setOption(handle, CURLOPT_LOW_SPEED_TIME, secondsOfSilence);
    setOption(handle, CURLOPT_LOW_SPEED_LIMIT, 1L);
    setOption(handle, CURLOPT_WRITEFUNCTION, collect);
    if (!authorities_.empty()) {
        setOption(handle, CURLOPT_CAINFO, authorities_.c_str());
    }
}

void Bucket::failFor(const Answer& answer) const {
    constexpr std::size_t mostSearched = 1000;
    static const std::regex codeInXml(R"(<Code>(\w+)</Code>)");
    const auto start = answer.body.substr(0, mostSearched);
    std::smatch code;
    throw Refusal(
        Refusal::Unavailable,
        say("{}: the store answers {}", name_,
            std::regex_search(start, code, codeInXml) ? code.str(1) : std::to_string(answer.status)));
}

Bucket::Answer Bucket::ask(Method method, const std::string& key, std::string_view body,
                           const std::string& range) {
    // The store refuses a body that does not arrive with this hash.
    std::vector<std::string> lines{"x-amz-content-sha256: " + record::sha256(body)};
    if (!sessionToken_.empty()) {
        lines.push_back("x-amz-security-token: " + sessionToken_);
    }
    auto owned = takeHandle();
    auto* handle = owned.get();
    setUp(handle, key);
    if (method == Method::Put) {
        lines.emplace_back("Content-Type: application/octet-stream");
        setOption(handle, CURLOPT_CUSTOMREQUEST, "PUT");
        setOption(handle, CURLOPT_POSTFIELDSIZE_LARGE, static_cast<curl_off_t>(body.size()));
        setOption(handle, CURLOPT_POSTFIELDS, body.empty() ? "" : body.data());
    } else if (method == Method::Head) {
        setOption(handle, CURLOPT_NOBODY, 1L);
    } else if (method == Method::Delete) {
        setOption(handle, CURLOPT_CUSTOMREQUEST, "DELETE");
    } else if (!range.empty()) {
        setOption(handle, CURLOPT_RANGE, range.c_str());
    }
    Answer answer;
    const auto headers = headersOf(lines);
    setOption(handle, CURLOPT_HTTPHEADER, headers.get());
    setOption(handle, CURLOPT_WRITEDATA, &answer.body);
    if (const auto code = curl_easy_perform(handle); code != CURLE_OK) {
        throw Refusal(Refusal::Unavailable,
                      say("{}: the store does not answer: {}", name_, curl_easy_strerror(code)));
    }
    curl_off_t size = 0;
    curl_easy_getinfo(handle, CURLINFO_RESPONSE_CODE, &answer.status);
    curl_easy_getinfo(handle, CURLINFO_CONTENT_LENGTH_DOWNLOAD_T, &size);
    answer.size = size;
    curl_easy_reset(handle);
    {
        const std::lock_guard lock(choosing_);
        idle_.push_back(std::move(owned));
    }
    const bool isDeleted = method == Method::Delete && answer.status == noContent;
    if (!isDeleted && answer.status != foundWhole && answer.status != foundPart &&
        answer.status != notFound) {
        failFor(answer);
    }
    return answer;
}

void Bucket::put(const std::string& key, std::string_view bytes) {
    if (const auto answer = ask(Method::Put, key, bytes); answer.status != foundWhole) {
        failFor(answer);
    }
}

void Bucket::remove(const std::string& key) {
    ask(Method::Delete, key);
}

std::optional<std::string> Bucket::get(const std::string& key) {
    auto answer = ask(Method::Get, key);
    return answer.status == notFound ? std::nullopt : std::optional(std::move(answer.body));
}

std::optional<std::string> Bucket::getPart(const std::string& key, std::int64_t offset, std::int64_t most) {
    if (most == 0) { // HTTP has no empty range.
        return "";
    }
    auto answer = ask(Method::Get, key, {}, fmt::format("{}-{}", offset, offset + most - 1));
    if (answer.status == foundWhole) { // A store may ignore the range.
        return answer.body.substr(std::min(offset, std::ssize(answer.body)), most);
    }
    return answer.status == notFound ? std::nullopt : std::optional(std::move(answer.body));
}

std::optional<std::int64_t> Bucket::sizeOf(const std::string& key) {
    const auto answer = ask(Method::Head, key);
    return answer.status == notFound ? std::nullopt : std::optional(answer.size);
}

} // namespace ferrule::server
