#include "platform/files.h"
#include "tests/support/samples.h"

#include <catch2/catch.hpp>

using namespace ferrule;

TEST_CASE("A durable file does not take over the partial file of a program with the same process ID") {
    namespace fs = std::filesystem;
    const test::Scratch scratch;
    const DurableFile first(scratch / "first");
    // The name ends in a serial number, so the next name is known.
    const auto name = fs::directory_iterator(scratch.path())->path().filename().string();
    const auto serialAt = name.rfind('-') + 1;
    const auto next = name.substr(0, serialAt) + std::to_string(std::stoul(name.substr(serialAt)) + 1);
    const auto theirs = scratch.write(next, "their work");

    writeFileDurably(scratch / "key", "secret", true);

    CHECK(test::contentOf(theirs) == "their work");
    CHECK(test::contentOf(scratch / "key") == "secret");
    CHECK((fs::status(scratch / "key").permissions() & fs::perms::others_read) == fs::perms::none);
}
