#include "drivers/practice/practice_picture.h"
#include "imaging/codecs/picture.h"
#include "imaging/grade/compare.h"
#include "record/codec/stored_json.h"
#include "record/store/key_file.h"
#include "record/store/store.h"
#include "tests/support/samples.h"
#include "workflow/queries/review_queue.h"

#include <catch2/catch.hpp>
#include <opencv2/imgproc.hpp>

#include <random>

using namespace ferrule;
using namespace ferrule::imaging;
using Flaw = PracticeFace::Flaw;
using record::Status;

namespace {

cv::Mat1b face(Flaw flaw, int position = 3, std::uint32_t seed = 1) {
    return decodeFrame(drivers::drawPracticeFace({Connector::Mpo12, flaw, position, seed})).orThrow();
}

Grade graded(const cv::Mat1b& picture, bool mirrored = false) {
    return grade(picture, loadProfile("iec2015-sm-apc").orThrow(),
                 {.connector = Connector::Mpo12, .mirrored = mirrored});
}

std::multiset<std::pair<Change, int>> changesOf(const Comparison& comparison) {
    std::multiset<std::pair<Change, int>> changes;
    for (const auto& finding : comparison.findings) {
        changes.emplace(finding.change, *finding.position);
    }
    return changes;
}

struct Inspecting : test::Site {
    workflow::Saved look(record::Store& device, const std::string& label, Flaw flaw,
                         std::uint32_t seed) const {
        const workflow::Capture capture{{.bytes = test::facePng(Connector::Mpo12, flaw, seed)}};
        return workflow::recordInspection(on(device), workflow::gradeFace(on(device), {label, "A"}, capture),
                                          "Kim");
    }

    std::vector<std::string> lookalikes(const workflow::Saved& saved) {
        return workflow::lookalikesOf(on(store),
                                      *record::decodeAs<record::Inspection>(*store.log().find(saved.event)));
    }
};

} // namespace

TEST_CASE("A comparison tells what stayed, what is gone and what is new") {
    const auto before = graded(face(Flaw::Pit));
    cv::Mat1b turned;
    cv::rotate(face(Flaw::Pit), turned, cv::ROTATE_180);
    const auto same = compare(before, graded(turned));
    CHECK(same.sameFerrule == true);
    CHECK(changesOf(same) == std::multiset{std::pair(Change::Stayed, 3)});
    CHECK(same.cleaningChangedNothing());

    const auto moved = compare(before, graded(face(Flaw::Pit, 4)));
    CHECK(changesOf(moved) == std::multiset{std::pair(Change::Gone, 3), std::pair(Change::New, 4)});
    CHECK_FALSE(moved.cleaningChangedNothing());

    const auto other = compare(before, graded(face(Flaw::Pit, 3, 2)));
    CHECK(other.sameFerrule == false);
    CHECK_FALSE(other.cleaningChangedNothing());
}

TEST_CASE("Faces with a finer pitch are compared too, though the probe was turned a little") {
    const auto snMt = [](std::uint32_t seed, double degrees) {
        cv::Mat1b picture =
            decodeFrame(drivers::drawPracticeFace({Connector("snmt16"), Flaw::Pit, 3, seed})).orThrow();
        cv::copyMakeBorder(picture, picture, 300, 300, 0, 0, cv::BORDER_CONSTANT, 170);
        const cv::Point2f middle(cv::Point(picture.size()) / 2);
        cv::warpAffine(picture.clone(), picture, cv::getRotationMatrix2D(middle, degrees, 1), picture.size(),
                       cv::INTER_CUBIC, cv::BORDER_REPLICATE);
        return grade(picture, *loadProfile("iec2015-sm-apc"), {Connector("snmt16")});
    };
    const auto same = compare(snMt(1, 0), snMt(1, 9));
    CHECK(same.sameFerrule == true);
    CHECK(changesOf(same) == std::multiset{std::pair(Change::Stayed, 3)});
    CHECK(compare(snMt(1, 0), snMt(2, 0)).sameFerrule == false);
}

TEST_CASE("Grades of some positions are compared by position") {
    const auto some = [](const cv::Mat1b& picture, const std::vector<int>& positions) {
        return grade(picture, *loadProfile("iec2015-sm-apc"),
                     {.connector = Connector::Mpo12, .positions = positions});
    };
    const auto before = some(face(Flaw::Pit), {3, 5});
    const auto same = compare(before, graded(face(Flaw::Pit)));
    CHECK(same.sameFerrule == true);
    CHECK(same.cleaningChangedNothing());

    cv::Mat1b turned;
    cv::rotate(face(Flaw::Pit), turned, cv::ROTATE_180);
    CHECK(compare(before, some(turned, {8, 10})).cleaningChangedNothing());
    const auto elsewhere = compare(before, some(turned, {3, 5}));
    CHECK_FALSE(elsewhere.complete);
    CHECK(elsewhere.findings.empty());
}

TEST_CASE("What is not seen after a cleaning is not gone") {
    cv::Mat1b blurred;
    cv::GaussianBlur(face(Flaw::None), blurred, {}, 3);
    const auto comparison = compare(graded(face(Flaw::Dust)), graded(blurred));
    CHECK_FALSE(comparison.complete);
    CHECK_FALSE(comparison.sameFerrule);
    CHECK(comparison.findings.empty());
}

TEST_CASE("A ferrule's fingerprint is the same through another scope") {
    const auto print = graded(face(Flaw::None)).grainPrint;
    CHECK(GrainPrint::fromHex(print.toHex()).holes == print.holes);
    cv::Mat1b other;
    cv::resize(~face(Flaw::None), other, {}, 1.3, 1.2, cv::INTER_CUBIC);
    cv::flip(other, other, 1);
    const auto again = graded(other, true).grainPrint;
    CHECK(likenessOf(print, again).same == true);
    const auto words = print.indexWords();
    CHECK(std::ranges::find_first_of(words, again.indexWords()) != words.end());
}

TEST_CASE_METHOD(Inspecting, "Two cleanings that change nothing hold a plug early") {
    look(store, "M1", Flaw::Pit, 1);
    clean(store);
    CHECK(look(store, "M1", Flaw::Pit, 1).state.status == Status::Failed);
    clean(store);
    const auto last = GENERATE(Flaw::Pit, Flaw::Dust);
    CHECK(look(store, "M1", last, 1).state.status == (last == Flaw::Pit ? Status::Held : Status::Failed));
}

TEST_CASE_METHOD(Inspecting, "A re-inspection that shows another plug is flagged, and its verdict stands") {
    const auto flagged = [&] {
        return workflow::findCable(on(store), "M1")->state().flags.contains(record::Flag::OtherPlug);
    };
    look(store, "M1", Flaw::Dust, 1);
    look(store, "M1", Flaw::Dust, 1);
    CHECK_FALSE(flagged());
    CHECK(look(store, "M1", Flaw::None, 2).state.status == Status::Passed);
    CHECK(flagged());
}

TEST_CASE_METHOD(Inspecting, "One plug that passes as two cables is found, across devices") {
    auto& other = admit("other");
    const auto first = look(store, "M1", Flaw::None, 1);
    look(store, "STRAY", Flaw::None, 2);
    const auto second = look(other, "M2", Flaw::None, 1);
    CHECK(lookalikes(first).empty());
    copyEvents(other, store);
    if (GENERATE(false, true)) {
        store.rebuildCache();
    }
    CHECK(lookalikes(first) == std::vector<std::string>{"M2 end A"});
    CHECK(lookalikes(second) == std::vector<std::string>{"M1 end A"});
    CHECK(plug(store, "M2").status == Status::Passed);
    const auto twice = workflow::plugsPassedTwice(on(store));
    REQUIRE(twice.size() == 1);
    CHECK(std::set{twice[0].first.label, twice[0].second.label} == std::set<std::string>{"M1", "M2"});
    workflow::withdraw(on(store), "M2", second.event, "Missed a scan", "Kim");
    CHECK(store.cache().passedTwice(job.id).empty());
    CHECK(lookalikes(first).empty());
}

TEST_CASE_METHOD(Inspecting, "A print is found by any one of its words, however many prints came after it") {
    const auto sample = *store.log().find(look(store, "M1", Flaw::None, 1).event);
    auto inspection = *record::decodeAs<record::Inspection>(sample);
    const auto key = record::loadOrCreateKey(store.folder() / "device.key");
    record::PrintIndex index(store.database().sql(), store.log());
    std::mt19937 random(7); // NOLINT(cert-msc32-c,cert-msc51-cpp)
    std::vector<std::pair<GrainPrint, EventId>> passes;
    store.atomically([&] {
        for (int count = 0; count < 5000; ++count) {
            for (auto& rings : inspection.grade.grainPrint.holes) {
                std::ranges::generate(rings, std::ref(random));
            }
            const auto bytes = record::signEvent(sample.header, record::encode(inspection), key);
            const record::Event event{EventId(record::sha256(bytes.header)), sample.header, bytes.payload};
            store.log().insert(event, bytes);
            index.add(event);
            passes.emplace_back(inspection.grade.grainPrint, event.id);
        }
    });
    if (GENERATE(false, true)) {
        store.atomically([&] { index.rebuild([](double) {}); });
    }
    inspection.face.endKey = EndKey("another");
    for (std::size_t number = 0; number < passes.size(); number += 7) {
        auto print = passes[number].first;
        for (std::size_t word = 0; word < 2 * print.holes.size(); ++word) {
            print.holes[word / 2][word % 2] ^= word == number % (2 * print.holes.size()) ? 0U : 1U;
        }
        if (number % 5 == 0) { // The plug is seen after half a turn.
            std::ranges::reverse(print.holes);
            for (auto& rings : print.holes) {
                rings = {std::rotl(rings[0], 16), std::rotl(rings[1], 16), std::rotl(rings[2], 16)};
            }
        }
        inspection.grade.grainPrint = print;
        const auto found = index.passesAsOthers(job.id, inspection);
        REQUIRE(found.size() == 1);
        CHECK(found.front().id == passes[number].second);
    }
}
