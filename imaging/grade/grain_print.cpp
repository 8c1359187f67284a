// The filler grains of an MT ferrule lie at random, so they tell one plug from another. Round each fiber,
// places on three rings give one bit each: whether the place is lighter than its neighbors on the ring. Such
// a bit does not depend on exposure or on uneven light.

#include "imaging/grade/grain_print.h"

#include "imaging/grade/fiber_frame.h"
#include "imaging/locate/statistics.h"

namespace ferrule::imaging {
namespace {

/// The rings lie outside the glue line, far enough apart to cross different grains. They are clear of the
/// next fiber at any pitch from 180 µm up.
constexpr std::array ringRadiiUm{80.F, 96.F, 112.F};
/// A ring's bits fill one 32-bit word.
constexpr int placesPerRing = 32;
/// Each place is averaged this far to each side, so that a slightly misplaced ring gives the same bits.
constexpr float grainUm = 4;

/// The mean of a small square of the face.
float levelAt(const cv::Mat1b& picture, int level, const FiberFrame& frame, cv::Point2f um) {
    float sum = 0;
    for (const float x : {-grainUm, 0.F, grainUm}) {
        for (const float y : {-grainUm, 0.F, grainUm}) {
            sum += sampleAt(picture, Pyramid::toLevel(frame.toPixel(um + cv::Point2f(x, y)), level));
        }
    }
    return sum / 9;
}

GrainPrint::Rings ringsAround(const Pyramid& picture, const FiberFrame& frame, int level) {
    const cv::Rect2f bounds({0, 0}, cv::Size2f(picture.size()));
    GrainPrint::Rings rings{};
    // A ring whose places differ from their neighbors by less than this share has no grain, only noise.
    constexpr float faintestTexture = 0.008F;
    for (std::size_t ring = 0; ring < rings.size(); ++ring) {
        std::array<float, placesPerRing> levels{};
        for (int place = 0; place < placesPerRing; ++place) {
            const auto um = bearing(place, placesPerRing) * ringRadiiUm[ring];
            if (!bounds.contains(frame.toPixel(um))) {
                return {};
            }
            levels[place] = levelAt(picture[level], level, frame, um);
        }
        float texture = 0;
        for (int place = 0; place < placesPerRing; ++place) {
            const auto at = [&](int offset) {
                return levels[(place + offset + placesPerRing) % placesPerRing];
            };
            const float around = (at(-3) + at(-2) + at(-1) + at(1) + at(2) + at(3)) / 6;
            rings[ring] |= static_cast<std::uint32_t>(at(0) > around) << static_cast<unsigned>(place);
            texture += std::abs(at(0) - around) / (around + 1) / placesPerRing;
        }
        if (texture < faintestTexture) {
            return {}; // Noise would make every picture of it another plug.
        }
    }
    return rings;
}

} // namespace

GrainPrint printOfGrain(const Pyramid& picture, const Grade& grade, Connector connector, bool mirrored) {
    GrainPrint print{std::vector<GrainPrint::Rings>(connector->layout.holes())};
    // The picture is shrunk until `grainUm` is about one pixel, so that samples average the face between
    // them.
    constexpr float leastPxPerGrain = 0.8F;
    const int level = picture.levelFor(static_cast<float>(grainUm / grade.scale->value), leastPxPerGrain);
    for (const auto& fiber : grade.fibers) {
        if (!isSingleFiber(connector) && fiber.position && fiber.center && fiber.verdict != Verdict::Retake) {
            print.holes.at(*fiber.position - 1) = ringsAround(picture, {grade, fiber, mirrored}, level);
        }
    }
    return print.indexWords().empty() ? GrainPrint{} : print;
}

} // namespace ferrule::imaging
