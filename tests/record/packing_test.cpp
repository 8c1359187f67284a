#include "core/json_reader.h"
#include "platform/files.h"
#include "platform/pipeline.h"
#include "record/store/key_file.h"
#include "record/store/ledger.h"
#include "record/store/packing.h"
#include "record/store/store.h"
#include "tests/support/samples.h"

#include <catch2/catch.hpp>

#include <fstream>
#include <numeric>

using namespace ferrule;
using namespace ferrule::record;

TEST_CASE("Any part of a packed text comes back as it was") {
    std::string text;
    for (int number = 0; text.size() < 700'000; ++number) {
        text += sha256(std::to_string(number % 5000));
    }
    const auto bytes = packed(text);
    const std::size_t offset = GENERATE(0, 1, 131'072, 300'001, 699'000, 900'000);
    const std::size_t most = GENERATE(0, 10, 200'000, 5'000'000);
    CHECK(unpackedSize(bytes) == text.size());
    CHECK((unpackedPart(bytes, offset, most) == text.substr(std::min(offset, text.size()), most)));
}

TEST_CASE_METHOD(test::Site, "An event is checked to its last byte, however large it is") {
    std::string payload(GENERATE(std::size_t{10}, std::size_t{1} << 20U, std::size_t{3'000'001}), ' ');
    clean(store);
    auto header = *parseHeader(eventsOf(store).back().header);
    header.kind = "of_a_later_version";
    const auto event = signEvent(header, payload, loadOrCreateKey(store.folder() / "device.key"));
    REQUIRE(store.receive({&event, 1}).added == 1);
    const EventId id(sha256(event.header));
    CHECK_FALSE(store.log().isDamaged(id));

    payload.back() = '!';
    store.database().sql().run("UPDATE events SET payload = ? WHERE id = ?", Blob{packed(payload)}, Hash{id});
    CHECK(store.log().isDamaged(id));
}

TEST_CASE("A changed byte in the ledger costs at most its own entry, and invents none") {
    const TemporaryFolder folder;
    std::set<EventId> saved;
    {
        Store store(folder.path());
        for (const char* name : {"One", "Two", "Three", "Four"}) {
            saved.emplace(store.startJob({name}));
        }
    }
    const auto file = folder.path() / Ledger::fileName;
    const auto sound = readFile(file, 100'000).orThrow();
    for (std::size_t at = 0; at < sound.size(); ++at) {
        auto bytes = sound;
        bytes[at] ^= 0x55;
        std::ofstream(file, std::ios::binary) << bytes;
        std::set<EventId> listed;
        Ledger(folder.path()).forEach([&](const LedgerEntry& it) { listed.insert(it.event.id); });
        CAPTURE(at);
        REQUIRE(listed.size() >= saved.size() - 1);
        REQUIRE(std::ranges::includes(saved, listed));
    }
}

TEST_CASE("Stored JSON is refused unless it has the form that is asked for") {
    using Numbers = std::map<std::string, std::vector<int>>;
    CHECK(parsedAs<Numbers>(R"({"a": [1], "b": [], "a": [2.0, -3]})") == Numbers{{"a", {2, -3}}, {"b", {}}});
    const std::string text = GENERATE("", "[]", R"({"a": 1})", R"({"a": ["1"]})", R"({"a": [null]})",
                                      R"({"a": [1e30]})", R"({"a": [1]} x)", "{\"\xFF\": []}");
    CHECK_THROWS_AS(parsedAs<Numbers>(text), Failure);
}

TEST_CASE("Stored JSON may be nested 32 levels deep, whatever its size") {
    const std::string spaces(GENERATE(0, 1'000'000), ' ');
    const auto parse = [&](std::size_t depth) {
        withParsedJson(std::string(depth, '[') + "1" + spaces + std::string(depth, ']'),
                       [](const JsonReader&) {});
    };
    CHECK_NOTHROW(parse(32));
    CHECK_THROWS_WITH(parse(33), Catch::Contains("too deeply"));
}

TEST_CASE("A pipeline visits every item once, prepared and in order") {
    const int count = GENERATE(0, 3, 4, 8, 101);
    std::vector<int> visited;
    Pipeline<int> pipeline(
        4, [](int& it) { ++it; }, [&](int it) { visited.push_back(it); });
    for (int number = 0; number < count; ++number) {
        pipeline.add(number);
    }
    pipeline.finish();
    std::vector<int> expected(count);
    std::iota(expected.begin(), expected.end(), 1);
    CHECK(visited == expected);
}
