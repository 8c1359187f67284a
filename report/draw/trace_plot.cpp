#include "report/draw/trace_plot.h"

#include "core/say.h"
#include "report/draw/canvas.h"

// The plot is our own code so that the kiosk, the package and the server can share it. Only the kiosk has Qt.
namespace ferrule::report {
namespace {

using Align = TextStyle::Align;

constexpr Color grid = 0xD9DEE3;
constexpr Color axisColor = 0x44505C;
constexpr Color curve = 0x0B5CAD;
constexpr Color failing = 0xB3200A;

struct Range {
    double least = 0;
    double most = 1;

    [[nodiscard]] bool has(double value) const { return value >= least - 0.01 && value <= most; }
    [[nodiscard]] double shareOf(double value) const {
        return std::clamp((value - least) / (most - least), 0.0, 1.0);
    }

    /// Round values within the range for an axis's ticks, at most about five.
    [[nodiscard]] std::vector<double> ticks() const {
        const double rough = (most - least) / 5;
        const double decade = std::pow(10, std::floor(std::log10(rough)));
        double step = 10 * decade;
        for (const double factor : {5, 2, 1}) {
            if (factor * decade >= rough) {
                step = factor * decade;
            }
        }
        std::vector<double> all;
        for (auto count = std::llround(std::ceil(least / step)); static_cast<double>(count) * step <= most;
             ++count) {
            all.push_back(static_cast<double>(count) * step);
        }
        return all;
    }
};

/// The stretch of a trace that is worth showing, and where its points lie in a box.
class Stretch {
public:
    Stretch(const formats::Trace& trace, const record::TraceFacts& facts, const cv::Rect2d& area)
        : span_(record::spanOf(facts)), area_(area) {
        const double startM = trace.firstPointM - span_.fromM;
        const double lastM = facts.events.empty() || !span_.toM
                                 ? startM + trace.stepM * static_cast<double>(trace.levelsDb.size())
                                 : *span_.toM + facts.tailM - span_.fromM;
        // A long cord would squeeze a short link into a line.
        const double linkM = span_.toM ? *span_.toM - span_.fromM : 0;
        const double aroundM = linkM > 0 ? std::max(linkM / 2, 10.0) : std::abs(lastM - startM);
        meters_ = {std::clamp(startM, -aroundM, 0.0),
                   std::max(std::min(lastM + 0.15 * (lastM - startM), std::max(linkM, 0.0) + aroundM), 1.0)};
        for (std::size_t index = 0; index < trace.levelsDb.size(); ++index) {
            if (const double atM = startM + trace.stepM * static_cast<double>(index); meters_.has(atM)) {
                points_.emplace_back(atM, trace.levelsDb[index]);
            }
        }
        fitLevels(lastM);
    }

    /// The curve to draw. Each column of pixels spans its lowest and highest point, so that no spike is lost.
    [[nodiscard]] std::vector<cv::Point2d> path() const {
        std::vector<cv::Point2d> path;
        for (const auto& point : points_) {
            const cv::Point2d next(std::round(x(point.x)), y(point.y));
            if (path.empty() || path.back().x != next.x) {
                path.insert(path.end(), 2, next);
            }
            path[path.size() - 2].y = std::min(path[path.size() - 2].y, next.y);
            path.back().y = std::max(path.back().y, next.y);
        }
        return path;
    }

    [[nodiscard]] std::string svg(const std::vector<TraceEvent>& events) const {
        std::string marks;
        for (const auto& event : events) {
            const double atM = event.distanceM - span_.fromM;
            marks += meters_.has(atM) ? fmt::format("M{:.0f} 0V{:.0f}", x(atM), area_.height) : "";
        }
        std::string line;
        cv::Point last(-1, -1);
        for (const cv::Point point : path()) {
            line += std::exchange(last, point) == point ? "" : fmt::format(" {} {}", point.x, point.y);
        }
        return fmt::format(
            R"(<svg viewBox="0 0 {:.0f} {:.0f}" role="img"><path class="events" d="{}"/><path d="M{}"/><text x="4" y="{:.0f}">{:.0f} to {:.0f} m, {:.1f} to {:.1f} dB</text></svg>)",
            area_.width, area_.height + 16, marks, line.empty() ? "0 0" : line, area_.height + 12,
            meters_.least, meters_.most, decibels_.least, decibels_.most);
    }

protected:
    /// Fits the dB axis to the fiber's levels. Including the noise after the fiber's end would flatten the
    /// curve.
    void fitLevels(double lastM) {
        std::vector<double> levels;
        for (const auto& point : points_) {
            if (point.x <= lastM) {
                levels.push_back(point.y);
            }
        }
        if (!levels.empty()) {
            std::ranges::sort(levels);
            decibels_ = {levels[levels.size() / 20] - 6,
                         std::ranges::max(points_, {}, &cv::Point2d::y).y + 1};
        }
    }

    [[nodiscard]] double x(double atM) const { return area_.x + area_.width * meters_.shareOf(atM); }
    [[nodiscard]] double y(double db) const { return area_.br().y - area_.height * decibels_.shareOf(db); }

    record::TraceSpan span_;
    cv::Rect2d area_;
    Range meters_;
    Range decibels_;
    std::vector<cv::Point2d> points_;
};

class Plot : private Stretch {
public:
    Plot(Canvas& canvas, const cv::Rect2d& box, double text, const formats::Trace& trace,
         const record::TraceFacts& facts)
        : Stretch(trace, facts,
                  {box.x + 2.8 * text, box.y + 2.2 * text, box.width - 4.6 * text, box.height - 4 * text}),
          canvas_(canvas), corner_(box.tl()), text_(text) {}

    void drawFrame(bool hasTail) {
        canvas_.fill({area_.x, area_.y, x(0) - area_.x, area_.height}, axisColor, 0.15);
        if (span_.toM && hasTail) {
            const double end = x(*span_.toM - span_.fromM);
            canvas_.fill({end, area_.y, area_.br().x - end, area_.height}, axisColor, 0.15);
        }
        const bool inKm = meters_.most > 2000;
        for (const double tick : meters_.ticks()) {
            canvas_.line({{x(tick), area_.y}, {x(tick), area_.br().y}}, grid, std::min(1.0, text_ / 14));
            canvas_.write(inKm ? say("{:g} km", tick / 1000) : say("{:g} m", tick),
                          {x(tick) - 2.4 * text_, area_.br().y, 4.8 * text_, 1.6 * text_},
                          {text_, axisColor, false, Align::Center});
        }
        for (const double tick : decibels_.ticks()) {
            canvas_.line({{area_.x, y(tick)}, {area_.br().x, y(tick)}}, grid, std::min(1.0, text_ / 14));
            canvas_.write(say("{:g}", tick), {corner_.x, y(tick) - 0.7 * text_, 2.5 * text_, 1.4 * text_},
                          {text_, axisColor, false, Align::Right});
        }
        canvas_.write(say("dB"), {corner_.x, corner_.y, 1.8 * text_, 1.4 * text_},
                      {text_, axisColor, false, Align::Right});
    }

    void drawCurve() { canvas_.line(path(), curve, text_ / 12); }

    void drawEvents(const std::vector<TraceEvent>& events, const record::TestResult& result) {
        // Failing events are drawn first, so that theirs is the number shown where numbers would overlap.
        std::vector<double> numbered;
        for (const bool fails : {true, false}) {
            for (std::size_t index = 0; index < events.size(); ++index) {
                const double atM = events[index].distanceM - span_.fromM;
                if (!meters_.has(atM) || fails != failsAt(result, events[index], span_)) {
                    continue;
                }
                canvas_.line({{x(atM), area_.y - 0.4 * text_}, {x(atM), area_.br().y}},
                             fails ? failing : axisColor, text_ / (fails ? 7 : 25));
                if (std::ranges::none_of(numbered,
                                         [&](double it) { return std::abs(it - x(atM)) < 1.7 * text_; })) {
                    const cv::Rect2d box(x(atM) - 0.8 * text_, area_.y - 1.8 * text_, 1.6 * text_,
                                         1.4 * text_);
                    canvas_.fill(box, fails ? failing : grid);
                    canvas_.write(std::to_string(index + 1), box,
                                  {text_, fails ? white : black, true, Align::Center});
                    numbered.push_back(x(atM));
                }
            }
        }
    }

private:
    Canvas& canvas_;
    cv::Point2d corner_;
    double text_;
};

} // namespace

bool failsAt(const record::TestResult& result, const TraceEvent& event, const record::TraceSpan& span) {
    using Kind = record::Shortfall::Kind;
    if (event.isEnd && !span.endIsConnector) {
        return false;
    }
    const double atM = event.distanceM - span.fromM;
    return std::ranges::any_of(result.shortfalls, [&](const record::Shortfall& it) {
        return (it.kind == Kind::EventLoss || it.kind == Kind::Reflectance) && atM > -10 &&
               std::abs(it.atM - std::max(atM, 0.0)) < 0.005;
    });
}

void drawTrace(Canvas& canvas, const cv::Rect2d& box, double textSize, const formats::Trace& trace,
               const record::TraceFacts& facts, const record::TestResult& result) {
    Plot plot(canvas, box, textSize, trace, facts);
    plot.drawFrame(facts.tailM > 0);
    plot.drawEvents(facts.events, result);
    plot.drawCurve();
}

cv::Mat plotTrace(const formats::Trace& trace, const record::TraceFacts& facts,
                  const record::TestResult& result, cv::Size size) {
    Canvas canvas(Canvas::Kind::Picture, size);
    const cv::Rect2d whole({0, 0}, cv::Size2d(size));
    canvas.fill(whole, white);
    drawTrace(canvas, whole, size.width / 32.0, trace, facts, result);
    return canvas.picture();
}

std::string traceAsSvg(const formats::Trace& trace, const record::TraceFacts& facts) {
    return Stretch(trace, facts, {0, 0, 320, 110}).svg(facts.events);
}

} // namespace ferrule::report
