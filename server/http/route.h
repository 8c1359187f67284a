#pragma once

#include "server/http/refusal.h"
#include "server/site.h"
#include "workflow/actions/people.h"
#include "workflow/present/record_json.h"
#include "workflow/queries/face_target.h"

/// One table of routes decides who may call what, limits each body, checks each field, and is the API's
/// description.
namespace ferrule::server {

constexpr const char* jsonType = "application/json";
constexpr const char* sessionCookie = "__Host-ferrule";

struct Reply {
    Reply(const Json& value) : body(textOf(value)) {}
    Reply(std::string bytes, std::string contentType)
        : type(std::move(contentType)), body(std::move(bytes)) {}

    int status = 200;
    std::string type = jsonType;
    std::string body;
    std::map<std::string, std::string> headers;

    struct File {
        std::size_t size = 0;
        std::function<std::string(std::int64_t offset)> partAt; ///< Throws Failure.
    };
    std::optional<File> file; ///< Sent in place of `body`, piece by piece, as it may not fit into memory.
};

/// A request that has passed the gate.
struct Call {
    Site& site;
    std::string address;
    Json fields = Json::object(); ///< The fields from the path, and from the query or the body.
    std::string pieces;
    Account account;
    std::string session; ///< The session's secret. Empty if the caller used a token.
    Device device;

    /// Empty if the field was not given.
    [[nodiscard]] std::string text(const char* name) const { return fields.value(name, ""); }
    /// The job that the path names.
    [[nodiscard]] JobId job() const { return JobId(text("job")); }
    /// As `job`, but throws Refusal if the record has no such job.
    [[nodiscard]] JobId existingJob() const;
    [[nodiscard]] std::optional<std::string> given(const char* name) const;

    template <NamedEnum Enum>
    [[nodiscard]] std::optional<Enum> choice(const char* name) const {
        return named<Enum>(text(name));
    }

    /// `read` and `write` run `action` on the job that the path names, and return the action's answer.
    Json read(const std::function<Json(const workflow::OpenJob&)>& action) const;
    Json write(const std::function<Json(const workflow::OpenJob&, const workflow::Lead&)>& action) const;
    [[nodiscard]] workflow::FileNamer fileNamer() const;
};

enum class Access {
    Anyone,
    Device,
    SignedIn,
    Session, ///< Signed in with a browser's session, not with a token.
    /// This and the roles below must be held in the path's job, or in all jobs if the path names none.
    Viewer,
    Signer,
    Lead,
    Admin,
};

struct Field {
    std::string name;
    std::string type; ///< As in JSON Schema.
    std::string description;
    bool required = false;
    std::vector<std::string> choices;
};

template <NamedEnum Enum>
[[nodiscard]] std::vector<std::string> choicesOf() {
    std::vector<std::string> names;
    for (const auto& entry : namesOf(Enum{})) {
        names.emplace_back(entry.second);
    }
    return names;
}

struct Route {
    static constexpr std::size_t usualBody = std::size_t{64} << 10U;

    std::string method;
    std::string path; ///< Each {name} in the path stands for a hash.
    Access access = Access::Admin;
    std::function<Reply(Call&)> answer;
    std::string summary;
    std::string returns;
    std::vector<Field> fields;
    std::size_t largestBody = usualBody;
    std::string bodyType = jsonType;

    [[nodiscard]] bool hasBody() const { return method == "POST" || method == "PUT"; }
};

using Routes = std::vector<Route>;

[[nodiscard]] Routes pageRoutes();
[[nodiscard]] Routes syncRoutes();
[[nodiscard]] Routes accessRoutes();
[[nodiscard]] Routes backupRoutes();
[[nodiscard]] Routes deviceRoutes();
[[nodiscard]] Routes jobRoutes();
[[nodiscard]] Routes reviewRoutes();
[[nodiscard]] Routes setupRoutes();
[[nodiscard]] Routes signoffRoutes();
[[nodiscard]] Routes uploadRoutes();
[[nodiscard]] Routes attentionRoutes();
[[nodiscard]] Routes workRoutes();
[[nodiscard]] Routes documentRoutes();
[[nodiscard]] const Routes& allRoutes();

/// The OpenAPI description of the routes under /api and /health.
[[nodiscard]] Json openApi();

/// The token that a page sends with each change, to show that the page came from this server.
[[nodiscard]] std::string csrfTokenOf(const std::string& session);

/// The face that the fields `cable`, `end` and `face` name.
[[nodiscard]] workflow::FaceChoice faceIn(const Call& call);

/// Throws Refusal if the job has no cable with that label.
[[nodiscard]] record::CableRecord cableNamed(const workflow::OpenJob& open, const std::string& label);

/// The job's status. Its list of other jobs for the same site omits the jobs that the caller may not see.
[[nodiscard]] Json statusFor(const Call& call, const workflow::OpenJob& open);

} // namespace ferrule::server
