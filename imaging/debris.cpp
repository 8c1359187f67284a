#include "imaging/debris.h"

#include "imaging/statistics.h"

namespace ferrule::imaging {
namespace {

constexpr float smallestUm = 8; // Torn-out grains leave dark pits up to about this size.
constexpr float guideHoleUm = 400;
constexpr float darkerBy = 0.72F;

using Mark = std::vector<cv::Point>;

/// The face at about 2 µm a pixel.
class Face {
public:
    Face(const Pyramid& picture, const FiberGrid& grid)
        : grid_(grid), first_(grid.fibers.front().outline),
          level_(picture.levelFor(2 / first_.umPerPx(), 0.8F)),
          umPerPx_(first_.umPerPx() * Pyramid::shrinkage(level_)), pixels_(picture[level_]) {}

    [[nodiscard]] std::vector<Flaw> debris() const {
        const auto ferrule = ferruleMask();
        auto dark = darkPlaces(ferrule, ferrule);
        // Large dirt dims the estimate of the light round it, and so hides itself.
        if (cv::countNonZero(dark) > squareOf(40).area()) {
            cv::dilate(dark, dark, cv::Mat1b::ones(squareOf(20)));
            dark = darkPlaces(ferrule, ferrule & ~dark);
        }
        std::vector<Flaw> found;
        for (const auto& mark : marksIn(dark)) {
            if (const auto flaw = flawOf(mark); flaw.sizeUm >= smallestUm && liesOnFerrule(mark)) {
                found.push_back(flaw);
            }
        }
        return found;
    }

private:
    [[nodiscard]] cv::Size squareOf(float um) const {
        return {cvRound(um / umPerPx_) | 1, cvRound(um / umPerPx_) | 1};
    }

    static std::vector<Mark> marksIn(const cv::Mat1b& mask) {
        std::vector<Mark> marks;
        cv::findContours(mask, marks, cv::RETR_EXTERNAL, cv::CHAIN_APPROX_SIMPLE);
        return marks;
    }

    [[nodiscard]] Flaw flawOf(const Mark& mark) const {
        cv::Point2f center;
        float radius = 0;
        cv::minEnclosingCircle(mark, center, radius);
        const auto place = first_.toUm(Pyramid::fromLevel(center, level_));
        const auto distance = static_cast<float>(cv::norm(place));
        const float size = (2 * radius + 1) * umPerPx_;
        return {FindingKind::Defect, place, size, distance, distance + size};
    }

    /// A dark corner of the picture has no ferrule all round it, and a guide hole lies beyond the row's ends.
    [[nodiscard]] bool liesOnFerrule(const Mark& mark) const {
        const auto box = cv::boundingRect(mark);
        const auto flaw = flawOf(mark);
        const auto isBeyond = [&](float side) {
            return std::ranges::all_of(grid_.fibers, [&](const GridFiber& it) {
                return side * (flaw.center - first_.toUm(it.outline.center)).dot(grid_.along) > guideHoleUm;
            });
        };
        return (box & cv::Rect(1, 1, pixels_.cols - 2, pixels_.rows - 2)) == box &&
               (flaw.sizeUm < guideHoleUm || (!isBeyond(1) && !isBeyond(-1)));
    }

    /// Without the fibers, the guide holes, and what a sweep did not cover.
    [[nodiscard]] cv::Mat1b ferruleMask() const {
        cv::Mat1b ferrule = pixels_ > 0.1 * cv::mean(pixels_)[0];
        cv::morphologyEx(ferrule, ferrule, cv::MORPH_CLOSE, cv::Mat1b::ones(squareOf(120)));
        for (const auto& black : marksIn(~ferrule)) {
            // Opaque dirt is black too. What a pan along two rows left out between them is longer.
            if (liesOnFerrule(black) && flawOf(black).sizeUm < 2 * guideHoleUm) {
                cv::drawContours(ferrule, std::vector(1, black), 0, 255, cv::FILLED);
            }
        }
        for (const auto& fiber : grid_.fibers) {
            cv::circle(ferrule, Pyramid::toLevel(fiber.outline.center, level_),
                       cvRound((rimUm + 3) / umPerPx_), 0, cv::FILLED);
        }
        return ferrule;
    }

    /// Darker than resin and filler are in the `clean` parts nearby.
    [[nodiscard]] cv::Mat1b darkPlaces(const cv::Mat1b& ferrule, const cv::Mat1b& clean) const {
        cv::Mat1f levels;
        cv::Mat1f weights;
        cv::Mat1f light;
        pixels_.convertTo(levels, CV_32F);
        clean.convertTo(weights, CV_32F, 1.0 / 255);
        cv::blur(levels.mul(weights), light, squareOf(250));
        cv::blur(weights, weights, squareOf(250));
        levels = levels.mul(weights + 1e-4) / (light + 1e-2);

        std::vector<float> samples;
        for (std::size_t index = 0; index < levels.total(); index += 7) {
            if (clean[0][index] != 0) {
                samples.push_back(levels[0][index]);
            }
        }
        cv::Mat1b dark = (levels < darkerBy * quantile(samples, 0.08F)) & ferrule;
        cv::morphologyEx(dark, dark, cv::MORPH_OPEN, cv::Mat1b::ones(2, 2));
        return dark;
    }

    const FiberGrid& grid_;
    Outline first_;
    int level_;
    float umPerPx_;
    cv::Mat1b pixels_;
};

} // namespace

std::vector<Flaw> findDebris(const Pyramid& picture, const FiberGrid& grid) {
    return Face(picture, grid).debris();
}

} // namespace ferrule::imaging
