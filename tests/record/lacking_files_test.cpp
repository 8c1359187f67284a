#include "record/store/store.h"
#include "sync/bundle.h"
#include "tests/support/samples.h"

#include <catch2/catch.hpp>

using namespace ferrule;
using record::Custody;
using test::Site;

TEST_CASE_METHOD(Site, "A list of lacking files that is cut off leaves every later file in doubt") {
    const auto event = *store.log().find(clean(store));
    const auto hashOf = [](char digit) { return std::string(64, digit); };
    const auto hold = [&](char digit, Custody custody) {
        store.atomically([&] {
            store.citations().add(event, hashOf(digit), false);
            store.citations().set(job.id, hashOf(digit), custody);
        });
    };
    hold('2', Custody::Elsewhere);
    hold('4', Custody::Elsewhere);
    hold('6', Custody::Elsewhere);
    const auto whole = sync::lackingFilesJson(store, {job.id}, 3);
    const auto cut = sync::lackingFilesJson(store, {job.id}, 2);
    const auto empty = sync::lackingFilesJson(store, {job.id}, 0);
    CHECK(whole.at("lacking").at(job.id).size() == 3);
    CHECK(cut.at("lacking").empty());
    CHECK(cut.at("first_lacking").at(job.id).size() == 2);

    hold('3', Custody::Here);
    hold('6', Custody::Sent);
    hold('7', Custody::Here);
    const auto doubted = [&](const Json& manifest) {
        const auto hashes = sync::filesInDoubt(store, manifest, job.id);
        std::string digits;
        for (const char digit : {'2', '3', '4', '6', '7'}) {
            if (hashes.contains(hashOf(digit))) {
                digits += digit;
            }
        }
        return digits;
    };
    CHECK(doubted(whole) == "246");
    CHECK(doubted(cut) == "2467");
    CHECK(doubted(empty) == "367");
}
