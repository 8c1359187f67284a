#pragma once

#include "core/calendar.h"
#include "report/draw/canvas.h"

#include <functional>

namespace ferrule::report {

/// What every document of a job is headed with.
struct Letterhead {
    bool isLetterSize = false;
    TimeZone zone;
    cv::Mat3b logo; ///< Empty if there is none.
    std::string contractor;
    /// Such as the customer and the site, each with its title. What nobody has given is left out.
    std::vector<std::pair<std::string, std::string>> details;
};

/// One cell of a table.
struct Text {
    Text(std::string words = {}, Tone meaning = Tone::Plain) : text(std::move(words)), tone(meaning) {}
    Text(const char* words) : text(words) {}
    /// A count of zero is always quiet.
    Text(std::int64_t count, Tone meaning = Tone::Plain)
        : text(std::to_string(count)), tone(count == 0 ? Tone::Quiet : meaning) {}

    std::string text;
    Tone tone = Tone::Plain;
    std::optional<double> bar; ///< A share from 0 to 1, which is drawn to the left of the text.
};

struct Column {
    std::string title;
    double share = 0; ///< The column's width, in proportion to the others.
    TextStyle::Align align = TextStyle::Align::Left;
};

/// A large figure with what it counts.
struct Tile {
    std::string figure;
    std::string title;
    Tone tone = Tone::Plain;
};

/// A PDF that is written from the top down, and breaks its own pages. Sizes are in points.
class Document {
public:
    using Line = std::vector<Text>;

    enum class Fit {
        Wrap,    ///< A row grows with its text.
        OneLine, ///< Every row has `lineHeight`, and a text that is too long is cut short.
        Tight,   ///< For a grid of figures, with less room around them.
    };

    static constexpr double lineHeight = 13;
    static constexpr double headingHeight = 21;

    /// `title` is for the reader's window.
    Document(Letterhead letterhead, const std::string& title);

    /// Starts a page with the whole letterhead. Further pages repeat `kind`, `subject` and `mark`, which is a
    /// word such as DRAFT, or empty.
    void startPart(const std::string& kind, const std::string& subject, const std::string& mark);
    void newPage();

    /// The one large word that a reader looks for first.
    void verdict(const std::string& word, Tone tone, const std::string& title, const std::string& detail);
    void tiles(const std::vector<Tile>& all);
    /// `aside` stands at the right. The heading moves to the next page unless `keptBelow` fits under it.
    void heading(const std::string& text, const Text& aside = {}, double keptBelow = 3 * lineHeight);
    void paragraph(const std::string& text, Tone tone = Tone::Plain);
    void smallPrint(const std::string& text);
    /// The columns' titles, if there are any, are repeated on each page.
    void table(const std::vector<Column>& columns, const std::vector<Line>& rows, Fit fit = Fit::Wrap);

    /// Takes room across the page, for the caller to draw in.
    [[nodiscard]] cv::Rect2d block(double height);
    /// Has `draw` draw in a box of this size, and puts what `fill` writes to the right of it. That may run on
    /// to the next page.
    void beside(cv::Size2d size, const std::function<void(const cv::Rect2d&)>& draw,
                const std::function<void()>& fill);
    [[nodiscard]] double roomLeft() const { return bottom_ - y_; }
    [[nodiscard]] double width() const { return width_; }
    [[nodiscard]] Canvas& canvas() { return canvas_; }
    [[nodiscard]] const TimeZone& zone() const { return letterhead_.zone; }

    [[nodiscard]] std::string finish();

private:
    void turnPage();
    void drawLetterhead();
    void drawMark(const cv::Rect2d& box);
    void makeRoom(double height);
    void write(const std::string& text, const TextStyle& style);
    [[nodiscard]] double heightOf(const std::vector<Column>& columns, const Line& row, Fit fit);
    void drawRow(const std::vector<Column>& columns, const Line& row, Fit fit, double height);
    void drawCell(const Text& cell, const cv::Rect2d& box, TextStyle style);

    Letterhead letterhead_;
    cv::Size2d paper_;
    Canvas canvas_;
    double left_;
    double width_;
    double bottom_;
    double y_ = 0;
    int page_ = 0;
    std::string kind_;
    std::string subject_;
    std::string mark_;
};

} // namespace ferrule::report
