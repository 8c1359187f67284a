#include "server/http/listener.h"

#include "core/say.h"
#include "core/text.h"
#include "platform/files.h"
#include "platform/machine.h"
#include "platform/sockets.h"
#include "server/http/connections.h"
#include "server/http/gate.h"
#include "server/http/metrics.h"
#include "server/storage/repair.h"

#include <httplib.h>
#include <spdlog/spdlog.h>

#include <future>

namespace ferrule::server {
namespace {

using namespace std::chrono_literals;

/// httplib serves each connection on one thread, but does not report when the connection ends. This pool
/// reports the end to `Connections`.
class WatchedThreads : public httplib::ThreadPool {
public:
    explicit WatchedThreads(Connections& connections)
        : ThreadPool(Connections::threadsNeeded), connections_(connections) {}

    void enqueue(std::function<void()> serve) override {
        ThreadPool::enqueue([this, serve = std::move(serve)] {
            serve();
            connections_.end();
        });
    }

private:
    Connections& connections_;
};

/// OpenSSL calls this on the connection's thread before it reads the first byte.
void onHandshake(const SSL* tls, int where, int /*result*/) {
    if ((where & SSL_CB_HANDSHAKE_START) != 0) {
        static_cast<Connections*>(SSL_CTX_get_app_data(SSL_get_SSL_CTX(tls)))->begin(SSL_get_fd(tls));
    }
}

const httplib::Headers safeguards{
    {"Content-Security-Policy",
     "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'; "
     "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"},
    {"X-Content-Type-Options", "nosniff"},
    {"Referrer-Policy", "same-origin"},
    {"Cross-Origin-Resource-Policy", "same-origin"}};

/// A request's body. Only a plain body with a Content-Length is read, as httplib limits the size of no other
/// kind.
class Body {
public:
    Body(Connections& connections, const httplib::Request& request, const httplib::ContentReader* reader)
        : connections_(connections), reader_(reader),
          size_(request.get_header_value<std::uint64_t>("Content-Length")),
          isPlain_(!request.has_header("Transfer-Encoding") && !request.has_header("Content-Encoding") &&
                   !request.is_multipart_form_data() &&
                   (reader == nullptr || request.get_header_value_count("Content-Length") == 1)) {}

    std::string read(std::size_t largest) {
        if (!isPlain_ || reader_ == nullptr) {
            throw Refusal(Refusal::WrongType,
                          say("the body must have a Content-Length, and be neither chunked nor compressed"));
        }
        if (size_ > largest) {
            throw Refusal(Refusal::TooLarge,
                          say("the body is over this route's limit of {} kB", largest >> 10U));
        }
        std::string bytes;
        bytes.reserve(size_);
        wasTried_ = true;
        connections_.awaitBytes(size_);
        isRead_ = (*reader_)(
            [&](const char* some, std::size_t size) { return bytes.append(some, size).size() <= largest; });
        connections_.work();
        if (!isRead_) {
            throw Failure(say("the body was cut off"));
        }
        return bytes;
    }

    /// Discards a small unread body. Returns false if some of the body stays unread, and would be taken for
    /// the next request.
    bool finish() {
        if (!wasTried_ && isPlain_ && reader_ != nullptr && size_ <= Route::usualBody) {
            connections_.awaitBytes(size_);
            return (*reader_)([](const char*, std::size_t) { return true; });
        }
        return isRead_ || (isPlain_ && size_ == 0);
    }

private:
    Connections& connections_;
    const httplib::ContentReader* reader_;
    std::uint64_t size_;
    bool isPlain_;
    bool wasTried_ = false;
    bool isRead_ = false;
};

void log(const httplib::Request& request, const Answered& answered, std::chrono::milliseconds took) {
    const auto& reply = answered.reply;
    const bool isRoutine =
        request.method == "GET" || (request.path.starts_with("/sync/") && !request.path.ends_with("/done"));
    const auto level = isRoutine ? spdlog::level::debug : spdlog::level::info;
    spdlog::log(reply.status == 200 ? level : spdlog::level::warn, "{}",
                printable(joined({request.remote_addr, answered.caller, request.method,
                                  request.path.substr(0, longestName), std::to_string(reply.status),
                                  fmt::format("{} ms", took.count()),
                                  reply.status == 200 ? "" : reply.body.substr(0, 2 * longestName)},
                                 " ")));
}

void sendFile(const Reply& reply, Connections& connections, httplib::Response& response) {
    connections.awaitBytes(reply.file->size);
    response.set_content_provider(
        reply.file->size, reply.type,
        [partAt = reply.file->partAt](std::size_t offset, std::size_t /*left*/, httplib::DataSink& sink) {
            // The status is sent by now, so a failure can only close the connection.
            try {
                const auto part = partAt(static_cast<std::int64_t>(offset));
                return !part.empty() && sink.write(part.data(), part.size());
            } catch (const std::exception& failure) {
                spdlog::warn("a download was cut off: {}", printable(failure.what()));
                return false;
            }
        });
}

void respond(Site& site, Connections& connections, Metrics& metrics, const httplib::Request& request,
             httplib::Response& response, const httplib::ContentReader* reader) {
    const auto started = std::chrono::steady_clock::now();
    // Without this, httplib would cut the reply into ranges, or spend seconds on compressing it.
    auto& own = const_cast<httplib::Request&>(request); // NOLINT(cppcoreguidelines-pro-type-const-cast)
    own.ranges.clear();
    own.headers.erase("Accept-Encoding");
    own.remote_addr = connections.address().value_or(request.remote_addr);
    connections.work();
    Body body(connections, request, reader);
    auto answered = answer(site, {request.method, request.path, request.params, request.remote_addr,
                                  [&](const char* name) { return request.get_header_value(name); },
                                  [&](std::size_t largest) { return body.read(largest); },
                                  [&] { connections.markKnown(); }});
    const auto took = std::chrono::steady_clock::now() - started;
    log(request, answered, std::chrono::duration_cast<std::chrono::milliseconds>(took));
    metrics.count(answered.route, answered.reply.status, took);
    auto& reply = answered.reply;
    reply.headers.try_emplace("Cache-Control", "no-store");
    response.headers.insert(reply.headers.begin(), reply.headers.end());
    const bool isBodyRead = body.finish();
    connections.awaitBytes(reply.body.size());
    if (isBodyRead && reply.file) {
        sendFile(reply, connections, response);
    } else if (isBodyRead) {
        response.set_header("Content-Type", reply.type);
        response.body = std::move(reply.body);
    } else {
        // A provider that fails after its last byte is the one way to make the library hang up.
        own.headers.emplace("Connection", "close");
        response.set_content_provider(reply.body.size(), reply.type,
                                      [text = reply.body](std::size_t, std::size_t, httplib::DataSink& sink) {
                                          sink.write(text.data(), text.size());
                                          return false;
                                      });
    }
    response.status = reply.status;
}

void configure(httplib::SSLServer& server, Site& site, Connections& connections, Metrics& metrics) {
    SSL_CTX_set_min_proto_version(server.ssl_context(), TLS1_2_VERSION);
    SSL_CTX_set_app_data(server.ssl_context(), &connections);
    SSL_CTX_set_info_callback(server.ssl_context(), onHandshake);
    server.new_task_queue = [&connections] { return new WatchedThreads(connections); };
    // The library calls its logger once a reply is written.
    server.set_logger(
        [&connections](const httplib::Request&, const httplib::Response&) { connections.awaitRequest(); });
    server.set_tcp_nodelay(true)
        .set_keep_alive_max_count(1000)
        .set_read_timeout(30s)
        .set_write_timeout(30s)
        .set_default_headers(safeguards);
    server.set_pre_routing_handler([&](const httplib::Request& request, httplib::Response& response) {
        if ((request.method == "POST" || request.method == "PUT") && request.path.size() <= longestName &&
            isName(request.path)) {
            return httplib::Server::HandlerResponse::Unhandled;
        }
        respond(site, connections, metrics, request, response, nullptr);
        return httplib::Server::HandlerResponse::Handled;
    });
    const auto withBody = [&](const httplib::Request& request, httplib::Response& response,
                              const httplib::ContentReader& reader) {
        respond(site, connections, metrics, request, response, &reader);
    };
    server.Post(".*", withBody).Put(".*", withBody);
}

/// Binds the server to the value of `option`, and returns the address with its port.
sync::Address bindTo(httplib::Server& server, const std::string& option, const std::string& text) {
    const bool anyPort = text.ends_with(":0");
    const auto parsed = sync::Address::parse("https://" + (anyPort ? text.substr(0, text.size() - 2) : text));
    if (!parsed) {
        throw Failure(say("{} takes an address and a port, such as 127.0.0.1:8443, not '{}'", option, text));
    }
    auto address = *parsed;
    int socket = -1;
    // The library's default would let a second server share the port.
    server.set_socket_options([&socket](int it) {
        socket = it;
        allowRebinding(socket);
    });
    if (anyPort) {
        address.port = server.bind_to_any_port(address.host);
    }
    if (address.port < 0 || (!anyPort && !server.bind_to_port(address.host, address.port))) {
        throw Failure(say("cannot listen on {}: {}", text, systemError()));
    }
    server.set_socket_options({});
    lengthenQueue(socket); // The library's queue of five drops a whole crew at the end of a shift.
    return address;
}

/// Serves `GET /metrics` in plain HTTP and with no sign-in, so that it answers while the database is down.
class MetricsListener {
public:
    MetricsListener(Metrics& metrics, const std::string& listen) {
        server_.set_keep_alive_max_count(1);
        // Answering before the routing means that no body is ever read.
        server_.set_pre_routing_handler(
            [&metrics](const httplib::Request& request, httplib::Response& response) {
                if (request.method == "GET" && request.path == "/metrics") {
                    response.set_content(metrics.text(), "text/plain; version=0.0.4; charset=utf-8");
                } else {
                    response.status = Refusal::NotFound;
                }
                return httplib::Server::HandlerResponse::Handled;
            });
        const auto secure = bindTo(server_, "--metrics", listen).url();
        url_ = "http" + secure.substr(secure.find(':')) + "/metrics";
        listening_ = std::async(std::launch::async, [this] { server_.listen_after_bind(); });
    }
    MetricsListener(const MetricsListener&) = delete;
    MetricsListener& operator=(const MetricsListener&) = delete;

    /// The library ignores a stop that comes before it has begun to listen.
    ~MetricsListener() {
        while (listening_.wait_for(20ms) != std::future_status::ready) {
            server_.stop();
        }
    }

    [[nodiscard]] const std::string& url() const { return url_; }

private:
    httplib::Server server_;
    std::string url_;
    std::future<void> listening_;
};

} // namespace

void serve(Site& site, const Serving& serving, const std::function<void(const Listening&)>& onListening) {
    const EndSignals endSignals;
    const auto files = site.useCertificate(serving.certificate);
    Connections connections{Balancers(serving.balancers)};
    Metrics metrics(site);
    httplib::SSLServer server(files.certificate.c_str(), files.key.c_str());
    if (!server.is_valid()) {
        throw Failure(say("{}: it holds no key that belongs to the certificate {}", files.key.string(),
                          files.certificate.string()));
    }
    configure(server, site, connections, metrics);
    Listening listening{bindTo(server, "--listen", serving.listen).url()};
    site.beginServing();
    std::optional<MetricsListener> forMetrics;
    if (!serving.metrics.empty()) {
        listening.metricsUrl = forMetrics.emplace(metrics, serving.metrics).url();
    }
    const auto check = watchForDamage(site);
    const BackupSchedule backups(site, serving.backup);
    onListening(listening);
    std::atomic<bool> hasEnded = false;
    const std::jthread stopper([&] {
        endSignals.wait();
        for (; !hasEnded; std::this_thread::sleep_for(20ms)) {
            server.stop();
        }
    });
    server.listen_after_bind();
    hasEnded = true;
    EndSignals::send();
}

} // namespace ferrule::server
