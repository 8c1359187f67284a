#include "report/draw/document.h"

#include "core/text.h"

#include <fmt/core.h>

namespace ferrule::report {
namespace {

using Align = TextStyle::Align;

const cv::Size2d paperA4(595.3, 841.9);
const cv::Size2d paperLetter(612, 792);
constexpr double margin = 36;
constexpr double cellMargin = 3;
/// Text that would be taller than this is set smaller, so that it always fits on a page.
constexpr double tallestText = 300;
constexpr Color ink = inkOf(Tone::Plain);
constexpr Color quiet = inkOf(Tone::Quiet);

TextStyle styleOf(const Text& cell, const Column& column, Document::Fit fit) {
    return {.size = fit == Document::Fit::Tight ? 6.5 : 7,
            .color = inkOf(cell.tone),
            .bold = cell.tone != Tone::Plain && cell.tone != Tone::Quiet,
            .align = column.align,
            .isCutShort = fit == Document::Fit::OneLine};
}

std::vector<Column> scaledTo(double width, std::vector<Column> columns) {
    double sum = 0;
    for (const auto& column : columns) {
        sum += column.share;
    }
    for (auto& column : columns) {
        column.share *= width / sum;
    }
    return columns;
}

cv::Rect2d inset(const cv::Rect2d& box, double sideways) {
    return {box.x + sideways, box.y, box.width - 2 * sideways, box.height};
}

} // namespace

Document::Document(Letterhead letterhead, const std::string& title)
    : letterhead_(std::move(letterhead)), paper_(letterhead_.isLetterSize ? paperLetter : paperA4),
      canvas_(Canvas::Kind::Pdf, paper_), left_(margin), width_(paper_.width - 2 * margin),
      bottom_(paper_.height - margin - 2) {
    canvas_.setTitle(title);
}

void Document::turnPage() {
    if (page_ > 0) {
        canvas_.endPage();
    }
    const cv::Rect2d foot(margin, paper_.height - margin + 2, paper_.width - 2 * margin, 12);
    canvas_.write(
        fmt::format("Time zone: {} · Made with Ferrule, which grades in the style of IEC 61300-3-35 "
                    "and is not a certified instrument",
                    letterhead_.zone.name()),
        {foot.x, foot.y, foot.width - 40, foot.height}, {6, quiet});
    canvas_.write(fmt::format("Page {}", ++page_), foot, {6, quiet, false, Align::Right});
    y_ = margin - 6;
}

void Document::drawMark(const cv::Rect2d& box) {
    if (!mark_.empty()) {
        canvas_.fill(box, groundOf(Tone::Warn));
        canvas_.write(mark_, inset(box, 2), {8, inkOf(Tone::Warn), true, Align::Center});
    }
}

void Document::drawLetterhead() {
    constexpr double height = 34;
    constexpr double widestLogo = 120;
    const double half = width_ * 0.55;
    double x = margin;
    if (const auto& logo = letterhead_.logo; !logo.empty()) {
        const double scale = std::min(widestLogo / logo.cols, height / logo.rows);
        canvas_.drawRepeated(logo, {x, y_ + (height - scale * logo.rows) / 2, widestLogo, height}, "logo");
        x += scale * logo.cols + 8;
    }
    canvas_.write(letterhead_.contractor, {x, y_, margin + half - x - 6, height}, {11, ink, true});
    canvas_.write(kind_, {margin + half, y_, width_ - half, 20}, {15, brandColor, true, Align::Right});
    constexpr double markWidth = 58;
    const double reserved = mark_.empty() ? 0 : markWidth + 5;
    canvas_.write(subject_, {margin + half, y_ + 20, width_ - half - reserved, 14},
                  {.size = 8.5, .color = quiet, .align = Align::Right, .isCutShort = true});
    drawMark({margin + width_ - markWidth, y_ + 21, markWidth, 12});
    y_ += height + 4;
    canvas_.fill({margin, y_, width_, 1.5}, brandColor);
    y_ += 5;

    const auto& details = letterhead_.details;
    const double step = width_ / std::max(3.0, static_cast<double>(details.size()));
    const TextStyle style{8, ink};
    constexpr double tallest = 29;
    double lowest = 0;
    x = margin;
    for (const auto& [title, value] : details) {
        const double needed = std::min(canvas_.heightOf(value, step - 8, style), tallest);
        canvas_.write(title, {x, y_, step, 8}, {6, quiet});
        canvas_.write(value, {x, y_ + 8, step - 8, needed}, style);
        lowest = std::max(lowest, needed);
        x += step;
    }
    y_ += lowest + 10;
}

void Document::startPart(const std::string& kind, const std::string& subject, const std::string& mark) {
    kind_ = kind;
    subject_ = subject;
    mark_ = mark;
    turnPage();
    canvas_.bookmark(subject, page_);
    drawLetterhead();
}

void Document::newPage() {
    turnPage();
    const double across = paper_.width - 2 * margin;
    canvas_.write(joined({kind_, subject_, letterhead_.contractor}), {margin, y_, across - 64, 13},
                  {.size = 7, .color = quiet, .isCutShort = true});
    drawMark({margin + across - 58, y_, 58, 12});
    canvas_.fill({margin, y_ + 15, across, 0.75}, brandColor);
    y_ += 20;
}

void Document::makeRoom(double height) {
    if (height > roomLeft()) {
        newPage();
    }
}

cv::Rect2d Document::block(double height) {
    makeRoom(height);
    y_ += height;
    return {left_, y_ - height, width_, height};
}

void Document::beside(cv::Size2d size, const std::function<void(const cv::Rect2d&)>& draw,
                      const std::function<void()>& fill) {
    makeRoom(size.height);
    const cv::Rect2d box(left_, y_, size.width, size.height);
    draw(box);
    const int page = page_;
    left_ += size.width;
    width_ -= size.width;
    fill();
    left_ -= size.width;
    width_ += size.width;
    if (page == page_) {
        y_ = std::max(y_, box.br().y);
    }
}

void Document::verdict(const std::string& word, Tone tone, const std::string& title,
                       const std::string& detail) {
    constexpr double wordWidth = 168;
    const double textWidth = width_ - wordWidth - 20;
    const TextStyle detailStyle{8, ink};
    const double detailHeight = std::min(canvas_.heightOf(detail, textWidth, detailStyle), 48.0);
    auto box = block(std::max(46.0, detailHeight + 28) + 4);
    box = {box.x, box.y + 4, box.width, box.height - 4};
    canvas_.fill(box, groundOf(tone));
    canvas_.fill({box.x, box.y, wordWidth, box.height}, inkOf(tone));
    constexpr std::size_t shortWord = 6;
    canvas_.write(word, {box.x + 4, box.y + box.height / 2 - 20, wordWidth - 8, 40},
                  {word.size() <= shortWord ? 30.0 : 19.0, white, true, Align::Center});
    const double top = box.y + (box.height - detailHeight - 19) / 2;
    canvas_.write(title, {box.x + wordWidth + 10, top, textWidth, 18}, {13, ink, true});
    canvas_.write(detail, {box.x + wordWidth + 10, top + 18, textWidth, detailHeight}, detailStyle);
}

void Document::tiles(const std::vector<Tile>& all) {
    constexpr double gap = 5;
    const auto row = block(49);
    const double step = (row.width + gap) / static_cast<double>(all.size());
    cv::Rect2d box(row.x, row.y + gap, step - gap, row.height - gap);
    for (const auto& tile : all) {
        const bool isSolid = tile.tone == Tone::Fail;
        const Color color = isSolid ? white : inkOf(tile.tone);
        canvas_.fill(box, isSolid ? inkOf(tile.tone) : groundOf(tile.tone));
        canvas_.write(tile.figure, {box.x + 2, box.y + 4, box.width - 4, 23},
                      {17, color, true, Align::Center});
        canvas_.write(tile.title, {box.x + 2, box.y + 27, box.width - 4, 13},
                      {7, color, false, Align::Center});
        box.x += step;
    }
}

void Document::heading(const std::string& text, const Text& aside, double keptBelow) {
    makeRoom(headingHeight + keptBelow);
    const auto row = block(headingHeight);
    const double asideWidth = aside.text.empty() ? 0 : 84;
    canvas_.write(text, {row.x, row.y + 7, row.width - asideWidth, 13},
                  {.size = 9.5, .color = brandColor, .bold = true, .isCutShort = true});
    if (!aside.text.empty()) {
        const cv::Rect2d box(row.br().x - asideWidth, row.y + 7, asideWidth, 12);
        canvas_.fill(box, inkOf(aside.tone));
        canvas_.write(aside.text, inset(box, 2), {7.5, white, true, Align::Center});
    }
}

void Document::write(const std::string& text, const TextStyle& style) {
    if (!text.empty()) {
        const double height = std::min(canvas_.heightOf(text, width_, style), tallestText);
        canvas_.write(text, block(height + 3), style);
    }
}

void Document::paragraph(const std::string& text, Tone tone) {
    write(text, {8, inkOf(tone), tone == Tone::Fail});
}

void Document::smallPrint(const std::string& text) {
    write(text, {6.5, quiet});
}

double Document::heightOf(const std::vector<Column>& columns, const Line& row, Fit fit) {
    if (fit == Fit::OneLine) {
        return lineHeight;
    }
    double height = 0;
    for (std::size_t index = 0; index < row.size(); ++index) {
        const auto& column = columns.at(index);
        height = std::max(height, canvas_.heightOf(row[index].text, column.share - 2 * cellMargin,
                                                   styleOf(row[index], column, fit)));
    }
    return std::min(height, tallestText) + (fit == Fit::Tight ? 2 : 4.5);
}

void Document::drawCell(const Text& cell, const cv::Rect2d& box, TextStyle style) {
    if (cell.tone == Tone::Fail) {
        canvas_.fill({box.x, box.y + 0.5, box.width - 1, box.height - 1}, inkOf(Tone::Fail));
        style.color = white;
    }
    if (cell.bar) {
        constexpr double forText = 34;
        const cv::Rect2d track(box.x + 3 * cellMargin, box.y + box.height / 2 - 2.5,
                               box.width - forText - 3 * cellMargin, 5);
        canvas_.fill(track, ruleColor);
        canvas_.fill({track.x, track.y, track.width * *cell.bar, track.height}, inkOf(Tone::Pass));
    }
    canvas_.write(cell.text, inset(box, cellMargin), style);
}

void Document::drawRow(const std::vector<Column>& columns, const Line& row, Fit fit, double height) {
    double x = left_;
    for (std::size_t index = 0; index < row.size(); ++index) {
        const auto& column = columns.at(index);
        drawCell(row[index], {x, y_, column.share, height}, styleOf(row[index], column, fit));
        x += column.share;
    }
    y_ += height;
    canvas_.fill({left_, y_ - 0.2, width_, 0.4}, ruleColor);
}

void Document::table(const std::vector<Column>& columns, const std::vector<Line>& rows, Fit fit) {
    const auto sized = scaledTo(width_, columns);
    Line titles;
    for (const auto& column : columns) {
        titles.emplace_back(column.title, Tone::Quiet);
    }
    const bool hasTitles = std::ranges::any_of(columns, [](const Column& it) { return !it.title.empty(); });
    const double titlesHeight = hasTitles ? heightOf(sized, titles, fit) : 0;
    int titledPage = 0;
    for (const auto& row : rows) {
        const double height = heightOf(sized, row, fit);
        makeRoom(height + (titledPage == page_ ? 0 : titlesHeight));
        if (hasTitles && titledPage != page_) {
            canvas_.fill({left_, y_, width_, titlesHeight}, groundOf(Tone::Plain));
            drawRow(sized, titles, fit, titlesHeight);
            titledPage = page_;
        }
        drawRow(sized, row, fit, height);
    }
}

std::string Document::finish() {
    canvas_.endPage();
    return canvas_.finishPdf();
}

} // namespace ferrule::report
