#include "tests/support/process.h"

#include "tests/support/samples.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>

#include <csignal>
#include <thread>

namespace ferrule::test {
namespace {

std::vector<char*> pointersTo(std::vector<std::string>& texts) {
    std::vector<char*> pointers;
    pointers.reserve(texts.size() + 1);
    for (auto& text : texts) {
        pointers.push_back(text.data());
    }
    pointers.push_back(nullptr);
    return pointers;
}

/// Its input and output are files in `scratch`.
pid_t start(const Launch& launch, const Scratch& scratch) {
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_addopen(&files, 0, scratch.write("in", launch.input).c_str(), O_RDONLY, 0);
    posix_spawn_file_actions_addopen(&files, 1, scratch.write("out", "").c_str(), O_WRONLY, 0);
    posix_spawn_file_actions_addopen(&files, 2, scratch.write("err", "").c_str(), O_WRONLY, 0);
    auto words = launch.words;
    auto environment = launch.environment;
    for (char** entry = environ; *entry != nullptr; ++entry) {
        environment.emplace_back(*entry);
    }
    pid_t child = 0;
    const int error = posix_spawnp(&child, words[0].c_str(), &files, nullptr, pointersTo(words).data(),
                                   pointersTo(environment).data());
    posix_spawn_file_actions_destroy(&files);
    if (error != 0) {
        throw Failure("cannot start " + words[0]);
    }
    return child;
}

} // namespace

std::vector<Json> Outcome::lines() const {
    std::vector<Json> objects;
    for (std::size_t start = 0, end = 0; (end = out.find('\n', start)) != std::string::npos;
         start = end + 1) {
        objects.push_back(Json::parse(out.substr(start, end - start)));
    }
    return objects;
}

Outcome run(const Launch& launch) {
    const Scratch scratch;
    const pid_t child = start(launch, scratch);
    if (launch.killAfter) {
        std::this_thread::sleep_for(*launch.killAfter);
        ::kill(child, SIGKILL);
    }
    int status = 0;
    ::waitpid(child, &status, 0);
    return {WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status), contentOf(scratch / "out"),
            contentOf(scratch / "err")};
}

RunningServer::RunningServer(std::filesystem::path data) : data_(std::move(data)) {
    const Scratch scratch;
    process_ =
        start({{FERRULE_SERVER, "--data", data_, "--json", "serve", "--listen", "127.0.0.1:0"}}, scratch);
    while (!contentOf(scratch / "out").ends_with('\n')) {
        if (::waitpid(process_, nullptr, WNOHANG) != 0) {
            throw Failure("the server did not start: " + contentOf(scratch / "err"));
        }
        std::this_thread::sleep_for(std::chrono::milliseconds(5));
    }
    url_ = Json::parse(contentOf(scratch / "out"))["url"];
}

RunningServer::~RunningServer() {
    ::kill(process_, SIGKILL);
    ::waitpid(process_, nullptr, 0);
}

Outcome RunningServer::run(const std::vector<std::string>& words) const {
    Launch launch{{FERRULE_SERVER, "--data", data_, "--json"}};
    launch.words.insert(launch.words.end(), words.begin(), words.end());
    return test::run(launch);
}

void RunningServer::freeze(bool isFrozen) const {
    ::kill(process_, isFrozen ? SIGSTOP : SIGCONT);
}

double memoryMb(const std::string& field) {
    const auto status = contentOf("/proc/self/status");
    return std::stod(status.substr(status.find(field) + field.size() + 1)) / 1024;
}

Outcome ferrule(const std::filesystem::path& data, const std::vector<std::string>& words,
                const std::string& input) {
    Launch launch{{FERRULE_PROGRAM, "--data", data, "--json"}, input};
    launch.words.insert(launch.words.end(), words.begin(), words.end());
    return run(launch);
}

} // namespace ferrule::test
