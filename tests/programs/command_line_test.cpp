#include "drivers/practice/practice_picture.h"
#include "imaging/codecs/picture.h"
#include "tests/support/process.h"
#include "tests/support/samples.h"

#include <catch2/catch.hpp>

using namespace ferrule;
using Catch::Contains;
using Flaw = PracticeFace::Flaw;

namespace {

struct Shell : test::Scratch {
    const std::string good = write("good.png", test::facePng(Connector::Lc));
    const std::string dirty = write("dirty.png", test::facePng(Connector::Lc, Flaw::Oil));
    const std::string blank = write("blank.png", imaging::encodePng(cv::Mat1b(300, 400, 128)));
    const std::string broken = write("broken.png", test::contentOf(good).substr(0, 999));

    test::Outcome operator()(const std::vector<std::string>& words) const {
        return test::ferrule(*this / "data", words);
    }
    void importSmall() const {
        REQUIRE((*this)({"import", write("site.csv", test::smallSchedule)}).status == 0);
    }
};

} // namespace

TEST_CASE("grade answers each input in order, and exits with the worst") {
    const Shell ferrule;
    const auto statusOf = [&](std::vector<std::string> words) {
        words.insert(words.begin(), {"grade", "--profile", "iec2015-mm"});
        return ferrule(words).status;
    };
    CHECK(statusOf({ferrule.good}) == 0);
    CHECK(statusOf({ferrule.good, ferrule.blank}) == 3);
    CHECK(statusOf({ferrule.blank, ferrule.dirty}) == 1);

    const auto outcome = ferrule({"grade", ferrule.dirty, ferrule.broken, "--connector", "lc", ferrule.blank,
                                  "--profile", "iec2015-mm", "--overlay", ferrule / "out"});
    CHECK(outcome.status == 2);
    const auto lines = outcome.lines();
    REQUIRE(lines.size() == 3);
    CHECK(lines[0]["verdict"] == "fail");
    CHECK(lines[0]["fibers"][0]["position"] == 1);
    CHECK(lines[0]["fibers"][0]["findings"][0]["size_um"].get<double>() == Approx(34).margin(3));
    CHECK(imaging::decodePicture(test::contentOf(lines[0]["overlay"].get<std::string>())));
    CHECK(lines[1] == Json{{"file", ferrule.broken}, {"error", "the PNG file is cut off"}});
    CHECK(lines[2]["um_per_px"].is_null());
    CHECK_FALSE(std::filesystem::exists(ferrule / "data"));
}

TEST_CASE("Bad usage exits with 2 and says why") {
    const Shell ferrule;
    const auto [words, message] = GENERATE_REF(table<std::vector<std::string>, std::string>({
        {{"grade", "a.png"}, "--profile"},
        {{"grade", "a.png", "--profile", "nonesuch"}, "not a shipped profile"},
        {{"grade", "a.png", "--profile", "strict-mm", "--connector", "mpo13"}, "mpo13"},
        {{"status"}, "no job here yet"},
        {{"import", "nowhere.csv"}, "nowhere.csv: cannot open"},
        {{"frobnicate"}, "subcommand"},
    }));
    const auto outcome = ferrule(words);
    CHECK(outcome.status == 2);
    CHECK_THAT(outcome.err, Contains(message));
}

TEST_CASE("A plug is cleaned, inspected and found in the record") {
    const Shell ferrule;
    ferrule.importSmall();
    CHECK(ferrule({"inspect", "L1", "--end", "A", "--by", "Kim", ferrule.dirty}).status == 1);
    CHECK(ferrule({"clean", "L1", "--end", "A", "--by", "Zoë \"Z\" O'Neil"}).status == 0);
    CHECK(ferrule({"inspect", "L1", "--end", "A", "--by", "Kim", ferrule.blank}).status == 3);
    CHECK(ferrule({"inspect", "L1", "--end", "A", "--by", "Kim", ferrule.broken}).status == 2);
    CHECK(ferrule({"inspect", "L1", "--end", "C", "--by", "Kim", ferrule.good}).status == 2);
    CHECK(ferrule({"inspect", "L1", "--end", "A", "--by", "Kim", ferrule.good}).json()["profile"] ==
          "iec2015-mm");
    CHECK(ferrule({"inspect", "L1", "--end", "B", "--port", "--by", "Kim", ferrule.good}).status == 0);

    const auto shown = ferrule({"show", "L1"}).json();
    CHECK(shown["level"].is_null());
    CHECK(shown["ends"]["A"]["state"] == "passed");
    CHECK(shown["ends"]["B"]["state"] == "todo");
    CHECK(shown["ends"]["B"]["port_state"] == "passed");
    const auto& events = shown["events"];
    REQUIRE(events.size() == 5);
    CHECK(events[0]["cleaned_first"] == false);
    CHECK(events[1]["by"] == "Zoë \"Z\" O'Neil");
    CHECK(events[3]["cleaned_first"] == true);
    CHECK(test::contentOf(events[3]["pictures"][0].get<std::string>()) == test::contentOf(ferrule.good));

    const auto status = ferrule({"status"}).json();
    CHECK(status["ends"] == Json{{"todo", 5}, {"passed", 1}, {"failed", 0}, {"held", 0}, {"mated", 0}});
    CHECK(status["unsent"] == 8);
    CHECK(ferrule({"cables"}).lines().size() == 3);
    CHECK(ferrule({"show", "NOPE"}).status == 2);
}

TEST_CASE("A sweep's folder is graded, compared and recorded") {
    const Shell ferrule;
    ferrule.importSmall();
    std::filesystem::create_directory(ferrule / "pan");
    const auto face = drivers::drawPracticeFace({Connector::Mpo12, Flaw::Dust, 7});
    for (int number = 0; number <= 30; ++number) {
        ferrule.write("pan/" + std::to_string(number) + ".png",
                      imaging::frameAsFile(drivers::partOf(face, (face.width - 700) * number / 30, 700)));
    }
    const auto graded = ferrule({"grade", "--sweep", ferrule / "pan", ferrule / "none", "--connector",
                                 "mpo12", "--profile", "iec2015-mm"})
                            .lines();
    CHECK_THAT(graded.at(0)["reasons"][0], Contains("Fiber 7"));
    CHECK_THAT(graded.at(1)["error"], Contains("cannot open the folder"));
    CHECK(ferrule({"inspect", "M1", "--end", "A", "--by", "Kim", "--sweep", ferrule / "pan"}).status == 1);

    const std::string stitched = ferrule({"show", "M1"}).json()["events"][0]["pictures"][0];
    const auto after = ferrule.write("after.png", test::facePng(Connector::Mpo12));
    const auto compared =
        ferrule({"compare", stitched, after, "--connector", "mpo12", "--profile", "iec2015-mm"}).json();
    CHECK(compared["same_ferrule"] == true);
    CHECK(compared["findings"][0]["change"] == "gone");
    CHECK(compared["findings"][0]["position"] == 7);
}

TEST_CASE("verify checks the root against --trust") {
    const Shell ferrule;
    ferrule.importSmall();
    const std::string root = ferrule({"verify"}).json()["jobs"][0]["root"];
    CHECK(ferrule({"verify", "--trust", root}).status == 0);
    CHECK(ferrule({"verify", "--trust", root.substr(0, 4)}).status == 1);
}

TEST_CASE("A store holds several jobs") {
    const Shell ferrule;
    ferrule.importSmall();
    CHECK(ferrule({"import", ferrule / "site.csv", "--job", "second", "--dry-run"}).json()["added"] == 3);
    CHECK(ferrule({"status"}).status == 0);
    CHECK(ferrule({"import", ferrule / "site.csv", "--job", "second"}).status == 0);
    CHECK_THAT(ferrule({"status"}).err, Contains("--job"));
    CHECK(ferrule({"clean", "L1", "--end", "A", "--by", "Kim", "--job", "second"}).status == 0);
    CHECK(ferrule({"show", "L1", "--job", "site"}).json()["events"].empty());
}

TEST_CASE("The reference site imports, with and without panels") {
    const Shell ferrule;
    const bool panels = GENERATE(false, true);
    test::Launch write{
        {"/usr/bin/python3", FERRULE_SOURCE "/tests/tools/reference_site.py", ferrule / "site.csv"}};
    if (panels) {
        write.words.emplace_back("--panels");
    }
    REQUIRE(test::run(write).status == 0);
    const auto report = ferrule({"import", ferrule / "site.csv"}).json();
    const int cables = panels ? 15'360 + 2 * 4096 : 15'360;
    CHECK(report["links"] == 15'360);
    CHECK(report["cables"] == cables);
    CHECK(report["problems"].empty());
    CHECK(ferrule({"status"}).json()["ends"]["todo"] == 2 * cables);
    const auto cable = ferrule({"show", panels ? "P1-A01-C01-1-01-T" : "P1-A01-C01-1-01"}).json();
    CHECK(cable["link"] == "P1-A01-C01-1-01");
    CHECK(cable["ends"]["B"]["device"] == (panels ? "C-PP01" : "C01-1"));
}

TEST_CASE("With no job, Enter alone takes the terminal through a FAIL and a PASS in practice") {
    const Shell ferrule;
    const auto outcome =
        test::run({{FERRULE_PROGRAM, "loop", "--data", ferrule / "data"}, std::string(9, '\n')});
    CHECK(outcome.status == 0);
    CHECK_THAT(outcome.out, Contains("Fiber 7") && Contains("Saved: PASS"));
    CHECK(outcome.out.find("Saved: FAIL") < outcome.out.find("Saved: PASS"));
    CHECK(ferrule({"status"}).status == 2);
    CHECK(test::ferrule(ferrule / "data/practice", {"status"}).json()["ends"]["mated"] == 1);
}

TEST_CASE("A command offers only the tests that it takes, and verify counts in the singular") {
    const Shell ferrule;
    CHECK_THAT(ferrule({"attach", "--as", "bogus", "x", "--by", "Kim"}).err,
               Contains("workload") && !Contains("continuity"));
    CHECK_THAT(ferrule({"test", "M1", "otdr", "1=0.4", "--by", "Kim"}).err,
               Contains("continuity") && !Contains("workload"));
    ferrule.importSmall();
    CHECK_THAT(test::run({{FERRULE_PROGRAM, "verify", "--data", ferrule / "data"}}).out,
               Contains(" of evidence checked, 0 problems") && !Contains(" 1 files"));
}
