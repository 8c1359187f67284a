// Ferrule has its own .xlsx reader because Debian 12 packages none for C or C++.

#include "formats/table/xlsx.h"

#include "core/say.h"
#include "core/text.h"
#include "formats/table/number_format.h"
#include "formats/table/xml_archive.h"

#include <algorithm>
#include <charconv>
#include <filesystem>
#include <functional>
#include <map>
#include <set>

namespace ferrule::formats {
namespace {

constexpr std::size_t mostSheets = 1000;
constexpr std::size_t mostStyles = 100'000;

/// Returns -1 if the text is not a whole number.
int wholeNumber(std::string_view text, int base = 10) {
    int number = -1;
    const auto* end = text.data() + text.size();
    return std::from_chars(text.data(), end, number, base).ptr == end ? number : -1;
}

struct Reference {
    std::size_t column = 0;
    int row = 0;
};

/// Parses a cell reference such as "J14". Throws Failure if it is malformed.
Reference referenceIn(std::string_view text) {
    std::size_t column = 0;
    std::size_t letters = 0;
    for (; letters < std::min<std::size_t>(text.size(), 3) && text[letters] >= 'A' && text[letters] <= 'Z';
         ++letters) {
        column = column * 26 + (text[letters] - 'A' + 1);
    }
    const int row = wholeNumber(text.substr(letters));
    if (letters == 0 || row < 1) {
        throw Failure(say("'{}' names no cell", printable(text.substr(0, 20))));
    }
    return {column - 1, row};
}

/// Control characters are stored as _x000D_, and the underscore before such a text as _x005F_.
std::string unescaped(std::string_view text) {
    constexpr std::size_t length = 7;
    std::string plain;
    for (auto at = text.find("_x00"); at != std::string::npos; at = text.find("_x00")) {
        const int code =
            text.size() - at >= length && text[at + 6] == '_' ? wholeNumber(text.substr(at + 4, 2), 16) : -1;
        const bool isEscape = code >= 0 && code < 0x80;
        plain.append(text.substr(0, at)) += isEscape ? static_cast<char>(code) : '_';
        text.remove_prefix(at + (isEscape ? length : 1));
    }
    return plain.empty() ? trimmed(text) : trimmed(plain.append(text));
}

struct Elements : XmlListener {
    explicit Elements(std::function<void(const XmlElement&)> each) : visit(std::move(each)) {}
    void open(const XmlElement& element) override { visit(element); }

    std::function<void(const XmlElement&)> visit;
};

/// Reads an attribute that is a yes or a no.
bool isOn(std::string_view value) {
    return value == "1" || value == "true";
}

struct CellStyle {
    NumberFormat format;
    bool isStruckOut = false;
};

/// What all sheets share.
struct Workbook {
    std::vector<std::string> strings;
    std::vector<CellStyle> styles;
    bool countsFrom1904 = false;
    std::size_t cells = 0;
    std::size_t bytes = 0;

    /// Counts cells and text against the limits. A small file can exceed them, because one shared string or
    /// merged range can fill any number of cells.
    void spend(std::size_t moreCells, std::size_t moreBytes) {
        cells += moreCells;
        bytes += moreBytes;
        if (cells > mostCells || bytes > largestTableFile) {
            throw Failure(say("more than the limit of {} cells, or of {} MB of text", mostCells,
                              largestTableFile >> 20U));
        }
    }
};

/// Gathers the text of a string or a cell, without its phonetic guide.
class TextListener : public XmlListener {
public:
    explicit TextListener(Workbook& book) : book_(book) {}

    void open(const XmlElement& element) override {
        inGuide_ = inGuide_ || element.name == "rPh";
        gathers_ = !inGuide_ && (element.name == "t" || element.name == "v");
    }

    void close(std::string_view name) override {
        inGuide_ = inGuide_ && name != "rPh";
        gathers_ = false;
    }

    void text(std::string_view piece) override {
        if (gathers_) {
            book_.spend(0, piece.size());
            text_ += piece;
        }
    }

protected:
    Workbook& book_;
    std::string text_;

private:
    bool gathers_ = false;
    bool inGuide_ = false;
};

class StringsListener : public TextListener {
public:
    using TextListener::TextListener;

    void close(std::string_view name) override {
        TextListener::close(name);
        if (name == "si") {
            book_.spend(1, 0);
            book_.strings.push_back(unescaped(text_));
            text_.clear();
        }
    }
};

class SheetListener : public TextListener {
public:
    SheetListener(Workbook& book, std::vector<Row>& rows) : TextListener(book), rows_(rows) {}

    void open(const XmlElement& element) override {
        TextListener::open(element);
        if (element.name == "c") {
            const auto reference = element["r"];
            column_ = reference.empty() ? nextColumn_ : referenceIn(reference).column;
            nextColumn_ = column_ + 1;
            type_ = element["t"];
            style_ = wholeNumber(element["s"]);
            isFormula_ = false;
            text_.clear();
        } else if (element.name == "f") {
            isFormula_ = true;
        } else if (element.name == "row") {
            const int number = element["r"].empty() ? row_ + 1 : wholeNumber(element["r"]);
            if (number <= row_ || number > 2 * mostRows) {
                throw Failure(say("the row after row {} has a wrong number", row_));
            }
            row_ = number;
            isHidden_ = isOn(element["hidden"]);
            filledCells_ = 0;
            struckCells_ = 0;
            nextColumn_ = 0;
        } else if (element.name == "mergeCell") {
            fillDown(element["ref"]);
        }
    }

    void close(std::string_view name) override {
        TextListener::close(name);
        auto cell = name == "c" ? value() : "";
        if (cell.empty()) {
            return;
        }
        if (row_ > mostRows || column_ >= mostColumns) {
            throw Failure(
                say("row {}: more than the limit of {} rows or {} columns", row_, mostRows, mostColumns));
        }
        if (rows_.empty() || rows_.back().number != row_) {
            const auto usualWidth = rows_.empty() ? 0 : rows_.back().cells.size();
            rows_.emplace_back(Row{row_}).cells.reserve(usualWidth);
        }
        auto& row = rows_.back();
        put(row, column_, std::move(cell));
        ++filledCells_;
        struckCells_ += style().isStruckOut ? 1 : 0;
        row.isStruckOut = 2 * struckCells_ > filledCells_;
        row.isHidden = isHidden_;
    }

private:
    [[nodiscard]] const CellStyle& style() const {
        static const CellStyle plain;
        return style_ >= 0 && style_ < std::ssize(book_.styles) ? book_.styles[style_] : plain;
    }

    [[nodiscard]] std::string value() const {
        if (text_.empty()) {
            return isFormula_ && type_ != "str" ? std::string(noValue) : "";
        }
        if (type_ == "s") {
            const auto index = static_cast<std::size_t>(wholeNumber(text_));
            if (index >= book_.strings.size()) {
                throw Failure(say("cell {}{} has lost its text", columnLetters(column_), row_));
            }
            book_.spend(0, book_.strings[index].size());
            return book_.strings[index];
        }
        if (type_ == "b") {
            return text_ == "0" ? "FALSE" : "TRUE";
        }
        if (!type_.empty() && type_ != "n") {
            return unescaped(text_);
        }
        return trimmed(style().format.shown(text_, book_.countsFrom1904));
    }

    void put(Row& row, std::size_t column, std::string cell) {
        if (column >= row.cells.size()) {
            book_.spend(column + 1 - row.cells.size(), 0);
            row.cells.resize(column + 1);
        }
        row.cells[column] = std::move(cell);
    }

    /// Copies a merged cell into the rows that it covers. It is not copied sideways, because such a merge is
    /// a heading.
    void fillDown(std::string_view range) {
        const auto colon = range.find(':');
        const auto first = referenceIn(range.substr(0, colon));
        const int lastRow = referenceIn(range.substr(colon + 1)).row;
        const auto top = std::ranges::lower_bound(rows_, first.row, {}, &Row::number);
        if (top == rows_.end() || top->number != first.row || first.column >= top->cells.size()) {
            return;
        }
        const auto& cell = top->cells[first.column];
        for (auto row = top + 1; !cell.empty() && row != rows_.end() && row->number <= lastRow; ++row) {
            book_.spend(1, cell.size());
            put(*row, first.column, cell);
        }
    }

    std::vector<Row>& rows_;
    int row_ = 0;
    bool isHidden_ = false;
    int filledCells_ = 0;
    int struckCells_ = 0;
    std::size_t column_ = 0;
    std::size_t nextColumn_ = 0;
    std::string type_;
    int style_ = -1;
    bool isFormula_ = false;
};

/// The parts that one part refers to, by their ID and by the last word of their type.
std::map<std::string, std::string> relationsOf(XmlArchive& archive, const std::filesystem::path& part) {
    const auto folder = part.parent_path();
    std::map<std::string, std::string> parts;
    Elements listener([&](const XmlElement& it) {
        if (it.name == "Relationship" && parts.size() < 4 * mostSheets) {
            const auto target = (folder / it["Target"]).lexically_normal().relative_path().string();
            const auto type = it["Type"];
            parts[std::string(it["Id"])] = parts[std::string(type.substr(type.rfind('/') + 1))] = target;
        }
    });
    if (const auto list = (folder / "_rels" / part.filename()).string() + ".rels"; archive.has(list)) {
        archive.read(list, listener);
    }
    return parts;
}

class StylesListener : public XmlListener {
public:
    explicit StylesListener(std::vector<CellStyle>& styles) : styles_(styles) {}

    void open(const XmlElement& element) override {
        const int id = wholeNumber(element["numFmtId"]);
        if (element.name == "fonts" || element.name == "cellXfs") {
            list_ = element.name;
        } else if (element.name == "numFmt" && ownFormats_.size() < mostStyles) {
            ownFormats_.try_emplace(id, id, element["formatCode"]);
        } else if (element.name == "font" && list_ == "fonts") {
            ++font_;
        } else if (element.name == "strike" && list_ == "fonts" && struckFonts_.size() < mostStyles) {
            if (element["val"].empty() || isOn(element["val"])) {
                struckFonts_.insert(font_);
            }
        } else if (element.name == "xf" && list_ == "cellXfs" && styles_.size() < mostStyles) {
            styles_.push_back({ownFormats_.contains(id) ? ownFormats_[id] : NumberFormat(id, {}),
                               struckFonts_.contains(wholeNumber(element["fontId"]))});
        }
    }

    void close(std::string_view name) override {
        if (name == list_) {
            list_.clear();
        }
    }

private:
    std::vector<CellStyle>& styles_;
    std::string list_; ///< The list that is being read. Other lists have elements of the same names.
    std::map<int, NumberFormat> ownFormats_;
    int font_ = -1;
    std::set<int> struckFonts_;
};

std::vector<Grid> gridsIn(XmlArchive& archive) {
    auto main = relationsOf(archive, {})["officeDocument"];
    if (main.empty()) {
        main = "xl/workbook.xml";
    }
    auto parts = relationsOf(archive, main);
    Workbook book;
    std::vector<Grid> grids;
    std::vector<std::string> sheetParts;
    Elements listener([&](const XmlElement& it) {
        if (it.name == "workbookPr" && !it["date1904"].empty()) {
            book.countsFrom1904 = isOn(it["date1904"]);
        } else if (it.name == "sheet") {
            grids.push_back({.name = printable(it["name"].substr(0, longestName)),
                             .hidden = !it["state"].empty() && it["state"] != "visible"});
            sheetParts.push_back(parts[std::string(it["id"])]);
        }
        if (grids.size() > mostSheets) {
            throw Failure(say("more than the limit of {} sheets", mostSheets));
        }
    });
    if (archive.has(main) && !main.ends_with(".bin")) {
        archive.read(main, listener);
    }
    if (!grids.empty() && parts.contains("sharedStrings")) {
        StringsListener strings(book);
        archive.read(parts["sharedStrings"], strings);
    }
    if (!grids.empty() && parts.contains("styles")) {
        StylesListener styles(book.styles);
        archive.read(parts["styles"], styles);
    }
    for (std::size_t index = 0; index < grids.size(); ++index) {
        try {
            SheetListener sheet(book, grids[index].rows);
            archive.read(sheetParts[index], sheet);
        } catch (const Failure& failure) {
            throw Failure(say("sheet {}: {}", grids[index].name, failure.what()));
        }
    }
    return grids;
}

} // namespace

Result<std::vector<Grid>> readWorkbook(std::string_view file) {
    try {
        XmlArchive archive(file);
        return gridsIn(archive);
    } catch (const Failure& failure) {
        return Error{failure.what()};
    }
}

} // namespace ferrule::formats
