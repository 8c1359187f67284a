// Pictures that look clean to a careless grader. Each stands beside a good twin that must pass.

#include "core/grade_json.h"
#include "core/json.h"
#include "core/json_reader.h"
#include "drivers/camera.h"
#include "drivers/practice/practice_picture.h"
#include "imaging/codecs/picture.h"
#include "imaging/grade/grader.h"
#include "imaging/series/series.h"
#include "imaging/series/viewfinder.h"
#include "tests/support/samples.h"
#include "workflow/loop/station.h"
#include "workflow/present/wording.h"

#include <catch2/catch.hpp>
#include <opencv2/imgproc.hpp>
#include <stb_image_write.h>

using namespace ferrule;
using namespace ferrule::imaging;
using Catch::Contains;

namespace {

constexpr float darkGlass = 80;
constexpr float brightGlass = 200;

/// A ceramic ferrule with one fiber, at 0.5 µm a pixel. Places are in µm from the fiber's center.
class Face {
public:
    static constexpr float pxPerUm = 2;
    static constexpr float fiberPx = 62.5F * pxPerUm;

    explicit Face(float glass = darkGlass, float ferrule = 140) : light_(720, 1300, ferrule) {
        disc({}, 62.5F, glass / ferrule);
    }

    static cv::Point pixelOf(cv::Point2f um) { return cv::Point2f(400, 360) + um * pxPerUm; }

    Face& disc(cv::Point2f center, float radiusUm, float gain, int thickness = cv::FILLED) {
        return shade(gain, [&](cv::Mat1b& it) {
            cv::circle(it, pixelOf(center), cvRound(radiusUm * pxPerUm), 255, thickness, cv::LINE_AA);
        });
    }
    Face& ring(cv::Point2f center, float radiusUm, float gain = 0.6F) {
        return disc(center, radiusUm, gain, 5);
    }
    Face& dust() { return disc({30, 25}, 7.5F, 0.5F); }

    /// About 1.5 µm wide.
    Face& line(const std::vector<cv::Point2f>& path, float gain) {
        return shade(gain,
                     [&](cv::Mat1b& it) { cv::polylines(it, pixelsOf(path), false, 255, 2, cv::LINE_AA); });
    }
    Face& area(const std::vector<cv::Point2f>& corners, float gain) {
        return shade(gain, [&](cv::Mat1b& it) { cv::fillConvexPoly(it, pixelsOf(corners), 255); });
    }

    /// With a scope's blur and noise.
    [[nodiscard]] cv::Mat1b picture(double exposure = 1) const {
        cv::Mat1f soft;
        cv::GaussianBlur(light_, soft, {}, 1.4);
        cv::Mat1f noise(soft.size());
        cv::RNG(1).fill(noise, cv::RNG::NORMAL, 0, 1.2);
        cv::Mat1b levels;
        cv::addWeighted(soft, exposure, noise, 1, 0, levels, CV_8U);
        return levels;
    }

private:
    static std::vector<cv::Point> pixelsOf(const std::vector<cv::Point2f>& places) {
        std::vector<cv::Point> pixels;
        std::ranges::transform(places, std::back_inserter(pixels), pixelOf);
        return pixels;
    }

    Face& shade(float gain, const std::function<void(cv::Mat1b&)>& draw) {
        cv::Mat1b cover = cv::Mat1b::zeros(light_.size());
        draw(cover);
        cv::Mat1f factor;
        cover.convertTo(factor, CV_32F, (gain - 1) / 255, 1);
        light_ = light_.mul(factor);
        return *this;
    }

    cv::Mat1f light_;
};

Grade graded(const ColorPicture& picture, std::optional<Connector> connector = {},
             const char* profile = "iec2015-mm") {
    return grade(picture, loadProfile(profile).orThrow(), {connector});
}

Grade gradedFile(const std::string& file, std::optional<Connector> connector = {}) {
    return graded(decodeInColor(file).orThrow(), connector);
}

/// The verdict and its causes, as "retake glare".
std::string outcomeOf(const Grade& grade) {
    std::string text = nameOf(grade.verdict);
    for (const auto& reason : grade.reasons) {
        text += std::string(" ") + nameOf(reason.cause);
    }
    return text;
}

/// Blue, green and red.
cv::Mat3b litBy(const cv::Mat1b& gray, const cv::Scalar& lamp = {1, 1, 1}) {
    cv::Mat3b color;
    cv::cvtColor(gray, color, cv::COLOR_GRAY2BGR);
    cv::multiply(color, lamp, color);
    return color;
}

std::string fileOf(const cv::Mat3b& picture, const std::string& format) {
    if (format == "PNG") {
        return encodePng(picture);
    }
    cv::Mat3b rgb;
    cv::cvtColor(picture, rgb, cv::COLOR_BGR2RGB);
    std::string file;
    const auto keep = [](void* text, void* bytes, int size) {
        static_cast<std::string*>(text)->append(static_cast<const char*>(bytes), size);
    };
    const int written = format == "BMP"
                            ? stbi_write_bmp_to_func(keep, &file, rgb.cols, rgb.rows, 3, rgb.data)
                            : stbi_write_jpg_to_func(keep, &file, rgb.cols, rgb.rows, 3, rgb.data, 88);
    REQUIRE(written != 0);
    return file;
}

cv::Mat3b painted(const cv::Mat3b& bare, cv::Point pixel, const cv::Scalar& color) {
    cv::Mat3b picture = bare.clone();
    cv::circle(picture, pixel, 12, color, cv::FILLED);
    return picture;
}

const cv::Scalar red(0, 0, 255); // Its gray is 76, about that of `darkGlass`.

/// With black at 16, as in video.
cv::Mat1b withWhiteAt(int white, const cv::Mat1b& picture) {
    cv::Mat1b limited;
    picture.convertTo(limited, CV_8U, (white - 16) / 255.0, 16);
    return limited;
}

Frame yuyvFrameOf(const cv::Mat1b& picture) {
    std::string bytes;
    for (const uchar level : withWhiteAt(235, picture)) {
        bytes += {static_cast<char>(level), '\x80'};
    }
    const drivers::CameraMode mode{drivers::CameraMode::Pixels::Yuyv, static_cast<std::size_t>(picture.cols),
                                   static_cast<std::size_t>(picture.rows)};
    return *drivers::frameOf(mode, bytes, {});
}

/// A technician who has cleaned an LC plug, and now looks at it.
struct Looking : test::Site {
    workflow::Station station{on(store)};

    Looking() {
        workflow::enroll(on(store), "Kim", "2468");
        station.signIn("Kim", "2468");
        station.scan("L1");
        station.pickEnd("A");
        station.press();
    }

    static workflow::Capture now(Frame frame) {
        frame.taken = std::chrono::steady_clock::now();
        return {std::move(frame), {"test"}};
    }

    void watchFor(int frames, const Frame& frame) {
        for (int count = 0; count < frames; ++count) {
            station.watch(now(frame));
        }
    }

    [[nodiscard]] bool hasPassed() { return plug(store, "L1").status == record::Status::Passed; }
};

} // namespace

TEST_CASE("A fiber that is washed out at video's white is a RETAKE") {
    const auto fixture = [](const std::string& name) {
        return gradedFile(test::contentOf(FERRULE_SOURCE "/tests/pictures/" + name));
    };
    CHECK(outcomeOf(fixture("over-yuyv.png")) == "retake glare");
    CHECK(outcomeOf(fixture("good-full.png")) == "fail too_large"); // The dirt that the glare hid.
}

TEST_CASE("Glare is found wherever a source has its white") {
    const int white = GENERATE(255, 245, 235, 218);
    const std::string format = GENERATE("PNG", "JPEG");
    CAPTURE(white, format);
    const auto seen = [&](const Face& face, double exposure) {
        return outcomeOf(gradedFile(fileOf(litBy(withWhiteAt(white, face.picture(exposure))), format)));
    };
    CHECK(seen(Face(150, 60), 1) == "pass");
    CHECK(seen(Face(150, 60).disc({5, 0}, 5, 0.75F), 2.5) == "retake glare");
    CHECK(seen(Face(150, 60).disc({}, 25, 1.9F), 1) == "retake glare"); // Only the lit core is clipped.
}

TEST_CASE("Bright glass that is not clipped passes") {
    CHECK(outcomeOf(graded(Face(GENERATE(210.F, 225.F, 245.F), 90).picture())) == "pass");
}

TEST_CASE("Glare is found under a colored lamp, whose white is dim") {
    const cv::Scalar blue(1, 0.75, 0.4);
    CHECK(outcomeOf(gradedFile(encodePng(litBy(Face(150, 60).picture(), blue)))) == "pass");
    CHECK(outcomeOf(gradedFile(encodePng(litBy(Face(150, 60).picture(2.5), blue)))) == "retake glare");
}

TEST_CASE_METHOD(Looking, "A YUYV camera's washed-out frames are not captured, and ask for less light") {
    const auto washedOut = yuyvFrameOf(Face(150, 60).picture(2.5));
    watchFor(8, washedOut);
    CHECK_FALSE(hasPassed());
    CHECK(Viewfinder().see(decodeFrame(washedOut).orThrow()).exposureFactor < 1);
    CHECK(outcomeOf(graded(decodeInColor(washedOut).orThrow())) == "retake glare");

    watchFor(8, yuyvFrameOf(Face(150, 60).picture()));
    CHECK(hasPassed());
}

TEST_CASE("The fiber is graded, and not a larger ring") {
    const auto [center, radiusUm] = GENERATE(
        table<cv::Point2f, float>({{{220, 0}, 75}, {{200, 60}, 62.5F}, {{20, -15}, 110}, {{0, 0}, 90}}));
    const float glass = GENERATE(darkGlass, brightGlass);
    const float ringGain = GENERATE(0.6F, 1.3F);
    CAPTURE(center, radiusUm, glass, ringGain);
    auto face = Face(glass).ring(center, radiusUm, ringGain);
    CHECK(outcomeOf(graded(face.picture())) == "pass");

    const auto dirty = graded(face.dust().picture());
    CHECK(outcomeOf(dirty) == "fail too_large");
    REQUIRE(dirty.fibers.size() == 1);
    CHECK(dirty.fibers[0].radiusXPx == Approx(Face::fiberPx).epsilon(0.02));
}

TEST_CASE("A dried ring in the cladding fails, where the dark ring round a core passes") {
    CHECK(outcomeOf(graded(Face().ring({}, 29, 0.85F).picture())) == "pass");
    CHECK(outcomeOf(graded(Face().ring({0.5F, 0}, 44, 0.85F).picture())) == "fail too_large");
}

TEST_CASE("A faint smear over half of the fiber fails, where slanted light passes") {
    const auto shadeBelow = [](Face& face, float y, float gain) {
        face.area({{-150, y}, {150, y}, {150, 150}, {-150, 150}}, gain);
    };
    Face slanted;
    for (int y = -70; y < 70; y += 2) {
        shadeBelow(slanted, static_cast<float>(y), 0.995F);
    }
    CHECK(outcomeOf(graded(slanted.picture())) == "pass");

    Face smeared;
    shadeBelow(smeared, 0, 0.88F);
    CHECK(outcomeOf(graded(smeared.picture())) == "fail too_large");
}

TEST_CASE("A ragged bright pit in the middle fails, where a lit core passes") {
    CHECK(outcomeOf(graded(Face().disc({0.5F, 0}, 4.5F, 1.35F).picture())) == "pass");
    const auto pitted = Face().area({{-4, -3}, {0, -5}, {4.5F, -3}, {3, 2}, {0, 5.5F}, {-3, 2}}, 1.35F);
    CHECK(outcomeOf(graded(pitted.picture())) == "fail too_large");
}

TEST_CASE("A ring with no fiber in view does not pass") {
    CHECK(outcomeOf(graded(Face(140, 140).ring({}, 70).picture())) == "retake no_fiber");
}

TEST_CASE("A lit core does not pass in place of glass that has the ferrule's gray") {
    const auto face = Face(140, 140).ring({}, 62.5F).disc({}, 31, 1.4F).disc({45, 0}, 7, 0.5F);
    CHECK(graded(face.picture()).verdict != Verdict::Pass);
}

TEST_CASE("Paint with the gray of the glass is a RETAKE that says to save the picture bare") {
    const auto color = GENERATE(values<cv::Scalar>({red, {0, 136, 0}, {255, 57, 57}, {60, 60, 127}}));
    const std::string format = GENERATE("PNG", "JPEG", "BMP");
    CAPTURE(color, format);
    const auto bare = litBy(Face().picture());
    CHECK(outcomeOf(gradedFile(fileOf(bare, format))) == "pass");

    const auto result = gradedFile(fileOf(painted(bare, Face::pixelOf({30, 25}), color), format));
    REQUIRE(outcomeOf(result) == "retake painted");
    CHECK_THAT(describe(result.reasons[0]), Contains("save the picture bare"));
    CHECK_THAT(workflow::words::whatToDo(result.reasons[0]), Contains("Save the picture bare"));
}

TEST_CASE("A picture has the same brightness with its color as without, whatever its size") {
    const auto size = GENERATE(cv::Size(1, 1), cv::Size(2, 17), cv::Size(33, 23), cv::Size(64, 32));
    const std::string format = GENERATE("PNG", "JPEG", "BMP");
    cv::Mat3b pixels(size);
    cv::RNG(1).fill(pixels, cv::RNG::UNIFORM, 0, 256);
    const auto file = fileOf(pixels, format);
    const auto picture = decodeInColor(file).orThrow();
    CHECK(cv::norm(picture.gray, decodePicture(file).orThrow(), cv::NORM_INF) == 0);
    CHECK(picture.color.size() == size / 2);
    CHECK_FALSE(decodeInColor(file.substr(0, file.size() - 8)));
}

TEST_CASE("A lamp's color is not paint, and does not hide it") {
    const auto lamp = GENERATE(cv::Scalar(1.6, 0.9, 0.3), cv::Scalar(0.4, 1, 1.3));
    const auto bare = litBy(Face().disc({}, 25, 1.6F).picture(), lamp);
    CHECK(outcomeOf(gradedFile(fileOf(bare, "JPEG"), Connector::Lc)) == "pass");
    CHECK(outcomeOf(gradedFile(fileOf(painted(bare, Face::pixelOf({-40, 0}), red), "JPEG"))) ==
          "retake painted");
}

TEST_CASE("Paint on the ferrule counts only where the ferrule is graded") {
    const cv::Scalar green(0, 238, 0);
    const auto bare = litBy(Face().picture());
    const auto inZoneD = encodePng(painted(bare, Face::pixelOf({95, 0}), green));
    CHECK(outcomeOf(gradedFile(inZoneD, Connector::Lc)) == "retake painted");
    CHECK(outcomeOf(gradedFile(inZoneD)) == "pass");
    CHECK(outcomeOf(gradedFile(encodePng(painted(bare, {30, 30}, green)), Connector::Lc)) == "pass");
}

TEST_CASE("Paint anywhere on an MT ferrule counts where the profile limits debris") {
    const auto bare =
        litBy(decodeFrame(drivers::drawPracticeFace({Connector::Mpo12})).orThrow(), {1, 0.8, 0.5});
    const auto seen = [](const cv::Mat3b& picture, const char* profile) {
        return outcomeOf(graded(decodeInColor(encodePng(picture)).orThrow(), Connector::Mpo12, profile));
    };
    const auto marked = painted(bare, {bare.cols / 2, 40}, {0, 230, 0});
    CHECK(seen(bare, "iec2022-mm") == "pass");
    CHECK(seen(marked, "iec2022-mm") == "retake painted");
    CHECK(seen(marked, "iec2015-mm") == "pass");
}

TEST_CASE("Dirt that is clear of the paint still fails") {
    const auto picture = painted(litBy(Face().dust().picture()), Face::pixelOf({-30, -25}), red);
    CHECK(outcomeOf(gradedFile(encodePng(picture))) == "fail too_large painted");
}

TEST_CASE("A sweep does not pass a painted fiber") {
    const auto bare = litBy(decodeFrame(drivers::drawPracticeFace({Connector::Mpo12})).orThrow());
    const auto swept = [](const cv::Mat3b& face) {
        const auto sweep = startSweep(loadProfile("iec2015-mm").orThrow(), {Connector::Mpo12});
        constexpr int width = 900;
        for (int left = 0; left + width <= face.cols; left += (face.cols - width) / 16) {
            const auto file = encodePng(face.colRange(left, left + width));
            sweep->add(decodeInColor(file).orThrow(), std::make_shared<const Frame>());
        }
        return sweep->finish().grade;
    };
    const auto clean = swept(bare);
    REQUIRE(outcomeOf(clean) == "pass");
    const cv::Point onFiber7(bare.cols / 2 + 160, bare.rows / 2);
    CHECK(outcomeOf(swept(painted(bare, onFiber7, red))) == "retake painted");
}

TEST_CASE_METHOD(Looking, "The station passes no painted picture, live or captured") {
    const auto bare = litBy(Face().picture());
    const Frame marked{.bytes = fileOf(painted(bare, Face::pixelOf({30, 25}), red), "JPEG")};
    watchFor(4, marked);
    CHECK(station.view().live.trouble.value().cause == Cause::Painted);
    CHECK_FALSE(hasPassed());

    SECTION("captured") {
        REQUIRE(station.capture(now(marked)));
        CHECK_FALSE(hasPassed());
    }
    SECTION("bare") {
        REQUIRE(station.capture(now({.bytes = fileOf(bare, "JPEG")})));
        CHECK(hasPassed());
    }
}

TEST_CASE("A second fiber of another size is a RETAKE") {
    const float radiusUm = GENERATE(20.F, 31.F, 50.F, 80.F);
    const auto connector = GENERATE(std::optional<Connector>(), std::optional(Connector::Lc));
    CAPTURE(radiusUm);
    CHECK(outcomeOf(graded(Face().picture(), connector)) == "pass");
    const auto two = Face().disc({260, 0}, radiusUm, darkGlass / 140);
    CHECK(outcomeOf(graded(two.picture(), connector)) == "retake stray_fiber");
}

TEST_CASE("A round speck of dust beyond the zones is not a second fiber") {
    CHECK(outcomeOf(graded(Face().disc({200, 0}, 18, 0.2F).picture(), Connector::Lc)) == "pass");
}

TEST_CASE("A crooked crack fails, where a straight scratch as deep passes") {
    const auto [offsetUm, zone] = GENERATE(table<float, std::string>({{0, "A"}, {42, "B"}}));
    const float gain = GENERATE(0.6F, 1.4F);
    const auto* profile = GENERATE("iec2015-mm", "iec2022-mm");
    CAPTURE(zone, gain, profile);
    const float y = offsetUm;
    CHECK(outcomeOf(graded(Face().line({{-42, y}, {42, y}}, gain).picture(), {}, profile)) == "pass");

    const std::vector<cv::Point2f> crooked{{-42, y},   {-25, y + 4}, {-8, y - 3},
                                           {9, y + 3}, {26, y - 3},  {42, y}};
    const auto result = graded(Face().line(crooked, gain).picture(), {}, profile);
    REQUIRE(outcomeOf(result) == "fail crack");
    CHECK(describe(result.reasons[0]) == "Crack in zone " + zone);
    CHECK(workflow::words::whatIsWrong(result.reasons[0]) == "Crack in zone " + zone + ".");
}

TEST_CASE("A straight crack is told by the step in brightness across it") {
    auto face = Face().line({{-61, 8}, {61, 8}}, 0.6F);
    CHECK(outcomeOf(graded(face.picture())) == "pass");
    face.area({{-70, 8}, {70, 8}, {70, 70}, {-70, 70}}, 0.94F);
    CHECK(outcomeOf(graded(face.picture())) == "fail crack");
}

TEST_CASE("A straight hairline that is nearly black is a crack") {
    CHECK(outcomeOf(graded(Face().line({{-55, 8}, {55, 8}}, 0.7F).picture())) == "pass");
    CHECK(outcomeOf(graded(Face().line({{-55, 8}, {55, 8}}, 0.25F).picture())) == "fail crack");
}

TEST_CASE("Scratches that cross or meet are not a crack") {
    auto face = Face().line({{-50, 10}, {50, 10}}, 0.75F);
    SECTION("crossing") {
        face.line({{-45, -15}, {40, 35}}, 0.75F);
    }
    SECTION("meeting") {
        face.line({{-35, -40}, {10, 10}}, 0.75F);
    }
    CHECK(outcomeOf(graded(face.picture())) == "pass");
}

TEST_CASE("A crack is stored as a defect, and a finding without the mark is still read") {
    const auto face = Face().line({{-55, 0}, {-25, 5}, {-8, -4}, {12, 4}, {30, -4}, {55, 0}}, 0.6F);
    Json stored = graded(face.picture());
    const auto isReadAsCrack = [&] {
        return parsedAs<Grade>(stored.dump()).fibers.at(0).findings.at(0).nature == Nature::Crack;
    };
    auto& finding = stored.at("fibers").at(0).at("findings").at(0);
    CHECK(finding.at("kind") == "defect");
    CHECK(isReadAsCrack());
    CHECK(outcomeOf(parsedAs<Grade>(stored.dump())) == "fail crack");

    // Ferrule 0.1 wrote no nature.
    finding["nature"] = nullptr;
    CHECK(isReadAsCrack());
    finding.erase("crack");
    CHECK_FALSE(isReadAsCrack());
    CHECK(Json(parsedAs<Grade>(stored.dump())) == stored);
}
